"""What happens to every reply after its command has run, and the commit that goes with it."""

from dataclasses import dataclass

from bot.storage.commit import Commit, Snapshot
from bot.storage.entry import Change, Entry
from bot.table import markdown
from bot.table.call import Rank
from bot.table.records import Sighting
from bot.table.reply import Button, Reply, RichRefusal
from bot.table.statistics import note_roll
from bot.table.table import Table
from engine.dice.faces import TypedFaces
from engine.refusal import Refusal

_OWN_BUTTONS = 22
"""A message holds 25, and Undo, More and Reveal may yet be added."""
_SUMMARY_LENGTH = 400


@dataclass(frozen=True)
class Veiled:
    """A roll that only some may see, as it waits for Reveal or View."""

    text: str
    buttons: tuple[Button, ...]


@dataclass(frozen=True)
class Pages:
    texts: tuple[str, ...]


def refusal_reply(refusal: Refusal | str) -> Reply:
    text = "⚠ " + markdown.escape_around_code(str(refusal))
    more, buttons = (refusal.more, refusal.buttons) if isinstance(refusal, RichRefusal) else ("", ())
    return Reply(markdown.pages(markdown.lines(text, more))[0], buttons, private=True)


def conclude(table: Table, reply: Reply, snapshot: Snapshot) -> Commit | None:
    """Finishes the reply in place. None if there is nothing to save."""
    if reply.form:
        return None
    draft = table.draft
    if isinstance(table.dice.source, TypedFaces):
        table.dice.source.finish()
    changes = table.records.changes() if table.records.pending else []
    rolled = bool(table.dice.thrown) or draft.rolled is not None
    summary = _summary(reply, happened=rolled or bool(changes))
    reply.buttons = reply.buttons[:_OWN_BUTTONS]
    if draft.by_hand:
        in_small_print = reply.text.rpartition("\n")[2].startswith("-# ")
        reply.text += " · entered by hand" if in_small_print else "\n-# entered by hand"
        summary += " · entered by hand" * bool(summary)
    if changes and draft.undoable and draft.rolled is None:
        reply.buttons = [*reply.buttons, Button("Undo", f"undo:{table.call.id}")]
    _settle_audience(table, reply)
    if rolled:
        note_roll(table)
    if not (summary or draft.offers or table.records.pending or draft.amended or draft.erases_server):
        return None
    commit = Commit(snapshot, table.call.kind, int(table.now), table.records.pending)
    commit.amended = list(draft.amended.values())
    commit.forgotten, commit.erases_server = draft.forgotten, draft.erases_server
    if not commit.erases and (summary or draft.offers):
        commit.entry = _entry(table, snapshot.revision + 1, summary, changes)
    return commit


def _entry(table: Table, revision: int, summary: str, changes: list[Change]) -> Entry:
    draft = table.draft
    owners = [str(character.owner) for character in draft.named.values() if character.owner]
    return Entry(
        table.call.id,
        revision,
        int(table.now),
        table.member,
        draft.visibility,
        summary,
        rank=max(draft.required, min(table.rank, Rank.GM)),
        subjects=list(draft.subjects),
        traces=list({*draft.traces, *draft.named, *owners}),
        dice=table.dice.thrown,
        by_dice=draft.by_dice or bool(table.dice.thrown),
        by_hand=draft.by_hand,
        changes=changes if draft.undoable else (),
        offers=draft.offers,
    )


def _summary(reply: Reply, *, happened: bool) -> str:
    summary = reply.summary
    if summary is None:
        summary = reply.text.partition("\n")[0].removeprefix("### ") if happened else ""
    return summary if len(summary) <= _SUMMARY_LENGTH else summary[:_SUMMARY_LENGTH].rpartition(" ")[0] + " …"


def _settle_audience(table: Table, reply: Reply) -> None:
    """Who sees the reply, how much of it at once, and what they have learned by it."""
    draft = table.draft
    if not markdown.fits(reply.text, markdown.MESSAGE_LENGTH - 50):
        first, *_ = texts = tuple(markdown.pages(reply.text))
        reply.text = f"{first}\n-# Page 1 of {len(texts)}"
        more = table.offer("More", "page", Pages(texts), "secondary")
        reply.buttons = [*reply.buttons, more.choosing("1")]
    if draft.visibility in ("secret", "gm"):
        _veil(table, reply)
    elif draft.visibility != "public":
        reply.private = True
    elif not reply.private:
        _note_sightings(table)
    else:
        draft.visibility = "npc" if table.gm and any(character.npc for character in draft.named.values()) else "private"


def _veil(table: Table, reply: Reply) -> None:
    veiled = Veiled(reply.text, tuple(reply.buttons))
    if table.draft.visibility == "secret":
        reply.private, reply.buttons = True, [*reply.buttons, table.offer("Reveal", "reveal", veiled, "secondary")]
    else:
        reply.text = f"🎲 {markdown.mention(table.member)} rolled for the GM."
        reply.buttons = [table.offer("View", "view", veiled)]


def _note_sightings(table: Table) -> None:
    if table.gm:  # A player's reply can hold only names that were already public.
        for character in table.draft.named.values():
            if (
                character.npc
                and table.characters.get(character.id)
                and table.records.get(Sighting, character.id) != (seen := Sighting(character.id, character.name))
            ):
                table.records.put(seen)
