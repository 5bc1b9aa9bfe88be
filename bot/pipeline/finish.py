"""What happens after every command has run.

Its reply gains Undo, is put as its audience may see it, is paged, and may go behind Reveal or View. What it has done is
gathered into one commit: its rows, its journal entry, and whom that concerns.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.pipeline.roll_tallies import note_roll
from bot.replies.reply import Body, Button, Captioned, Line, Pages, Reply, Reveal, Undo, View, lines, small
from bot.replies.spans import LIST, Name, Reference, Text, dotted, joined, listed, mention, parts_of, say
from bot.replies.walk import people_in
from bot.storage.entry import (
    NOBODY,
    Change,
    Created,
    Details,
    Entry,
    Standing,
    Subject,
    as_json,
    follower_key,
    subject_key,
)
from bot.storage.erasure.extent import Erasure
from bot.storage.snapshot import SET_ASIDE, Commit, Place, Snapshot
from bot.table import visibility
from bot.table.call import Rank, in_campaign
from bot.table.codec import KINDS, row_kinds
from bot.table.fights.bearers import end_for_the_downed
from bot.table.journal.changes import change_of
from bot.table.records import Character, Fight, Sighting
from bot.table.table import Table

_BY_HAND = "entered by hand"


def finish(table: Table, reply: Reply, snapshot: Snapshot) -> Commit | None:
    """Finishes the reply in place. Returns what must be saved before it is sent, if anything."""
    if reply.form:
        _tie_to_campaign(table, reply)
        return None
    entry = table.entry
    if entry.erasure:
        visibility.disclose(table, reply)  # A card may follow, for the turn that an erased fighter has left.
        _tie_to_campaign(table, reply)
        return _erasing_commit(table, snapshot, entry.erasure)
    _end_conditions_of_the_downed(table, reply)
    visibility.guard_hidden(table, reply)
    changes = _changes_of(table)
    rolled = bool(table.dice.thrown) or entry.rolled is not None
    if entry.by_hand:
        _mark_by_hand(reply)
        _let_others_undo_typed_dice(table, changes)
    if changes and entry.undoable:
        reply.buttons = [*reply.buttons, Button("Undo", Undo(table.call.id).id)]
    people = visibility.disclose(table, reply)
    summary = reply.summary
    if summary is None and (rolled or changes or entry.awaited):
        summary = _first_text(reply.body)
    if summary and entry.by_hand:
        summary = _with_by_hand(summary)
    _keep_awaited_buttons(table, reply)
    _page(table, reply)
    _veil(table, reply)
    for following in reply.following:
        _page(table, following)
    _tie_to_campaign(table, reply)
    if reply.pings and not reply.private:
        _repeat_paged_pings(reply)
    if rolled:
        note_roll(table)
    return _commit_of(table, snapshot, summary or "", changes, people)


def numbered_page(pages: Sequence[Body], place: int) -> Body:
    return lines(pages[place], small(f"Page {place + 1} of {len(pages)}"))


def _end_conditions_of_the_downed(table: Table, reply: Reply) -> None:
    """An undo puts back what was, and no more."""
    if not table.records.pending or table.entry.reverses is not None:
        return
    if notes := end_for_the_downed(table):
        reply.body = lines(reply.body, *map(small, notes))


def _mark_by_hand(reply: Reply) -> None:
    match reply.body:
        case (*others, Line(small_print, "small")):
            reply.body = lines(*others, small(small_print, _BY_HAND))
        case _:
            reply.body = lines(reply.body, small(_BY_HAND))


def _let_others_undo_typed_dice(table: Table, changes: Iterable[Change]) -> None:
    """Dice that were typed in bind another player only for as long as that player lets them."""
    if table.dice.thrown:
        for character in table.existing(change.key for change in changes if change.kind == Character.KIND):
            if not (character.npc or table.controls(character)):
                table.entry.let_player_undo(character)


def _first_text(body: Body) -> Text:
    if body and isinstance(body[0], Line | Captioned):
        return body[0].text
    return ""


def _with_by_hand(summary: Text) -> Text:
    """A list stays a list, so that one character's part can still be taken out of it."""
    *others, last = parts_of(summary)
    return joined([*others, dotted(last, _BY_HAND)], LIST)


def _keep_awaited_buttons(table: Table, reply: Reply) -> None:
    offers = table.entry.offers
    for slot in table.entry.awaited:
        buttons = (button for message in (reply, *reply.following) for button in message.buttons)
        link = [offers[slot].action.tag(), str(table.call.id), str(slot)]
        own = tuple(button for button in buttons if button.id.split(":")[:3] == link)
        offers[slot] = replace(offers[slot], buttons=own)


def _page(table: Table, reply: Reply) -> None:
    if reply.paged:
        return
    pages = table.call.paginate(reply.body)
    if len(pages) == 1:
        reply.body = pages[0]
    else:
        reply.body = numbered_page(pages, 0)
        reply.buttons = [*reply.buttons, table.offer("More", Pages(tuple(pages)), "secondary").choosing("1")]


def _veil(table: Table, reply: Reply) -> None:
    if table.entry.visibility == "secret":
        reveal = table.offer("Reveal", Reveal(reply.body, tuple(reply.buttons), tuple(reply.pings)), "secondary")
        reply.private, reply.buttons, reply.pings = True, [*reply.buttons, reveal], ()
    elif table.entry.visibility == "gm":
        reply.buttons = [table.offer("View", View(reply.body, tuple(reply.buttons)))]
        reply.body = lines(say("🎲 ", mention(table.member), " rolled for the GM."), small(*map(mention, reply.pings)))


def _tie_to_campaign(table: Table, reply: Reply) -> None:
    if campaign := table.campaign:
        reply.buttons = [replace(button, id=in_campaign(button.id, campaign)) for button in reply.buttons]
        reply.menus = [replace(menu, id=in_campaign(menu.id, campaign)) for menu in reply.menus]
        if reply.form:
            reply.form = replace(reply.form, id=in_campaign(reply.form.id, campaign))
        for following in reply.following:
            _tie_to_campaign(table, following)


def _repeat_paged_pings(reply: Reply) -> None:
    """A mention on a later page calls nobody."""
    texts = [block.text for block in reply.body if isinstance(block, Line | Captioned)]
    shown = {person for text in texts for person in people_in(text)}
    missed = [member for member in dict.fromkeys(reply.pings) if mention(member) not in shown]
    if missed:
        call = Reply(lines(say(listed(map(mention, missed), len(missed)), ", see above.")), pings=missed)
        reply.following = [call, *reply.following]


def _changes_of(table: Table) -> tuple[Change, ...]:
    """What would have to be undone. Where an NPC has been seen is bookkeeping, but comes back with a deleted one."""
    records, changes = table.records, []
    for place, after in records.pending.items():
        kind = KINDS[place[1]]
        if kind.JOURNALED or (kind is Sighting and after is None):
            before = records.committed(place)
            if before != after:
                changes.append(change_of(table.library.codec, place, before, after))
    return tuple(changes)


def _commit_of(
    table: Table, snapshot: Snapshot, summary: Text, changes: tuple[Change, ...], people: Sequence[Name | Reference]
) -> Commit | None:
    """None if there is nothing to save. `people` are those whom the reply names."""
    pending = table.entry
    in_use_again = snapshot.counting_down and table.call.kind == "guild"
    if not (summary or pending.offers or table.records.pending or pending.amended or in_use_again):
        return None
    commit = Commit(snapshot, table.call.kind, int(table.now), table.records.pending, _rows(table, snapshot))
    commit.amended = list(pending.amended.values())
    if summary or pending.offers or changes:
        commit.entry = _entry(table, snapshot, summary, changes)
        # An offer may hold any of the reply's words.
        commit.subjects = _subjects(table, commit.entry, people if pending.offers else ())
    return commit


def _erasing_commit(table: Table, snapshot: Snapshot, erasure: Erasure) -> Commit:
    """It leaves no line in the history. Where it takes fighters out of a fight, older undos must not pass over that."""
    rows = _rows(table, snapshot)
    if erasure.member is not None:
        rows |= dict.fromkeys(_unreadable_rows_of(erasure, snapshot))
    commit = Commit(snapshot, table.call.kind, int(table.now), {}, rows, erasure=erasure)
    reordered = []
    for place, fight in table.records.pending.items():
        before = table.records.committed(place)
        if isinstance(fight, Fight) and isinstance(before, Fight) and fight.order != before.order:
            reordered.append(Subject(subject_key(Created(*place)), None, change="lasting"))
    if reordered:
        entry = _entry(table, snapshot, "", ())
        commit.entry = replace(entry, member=NOBODY, channel=None, details=Details(undoable=False))
        commit.subjects = reordered
    return commit


def _unreadable_rows_of(erasure: Erasure, snapshot: Snapshot) -> list[Place]:
    """Those that hold the member's id, with the other rows of the same records."""
    keys = {place: place[2].rpartition("/")[2] for place in snapshot.unreadable}
    theirs = {key for place, key in keys.items() if erasure.is_in_row(snapshot.unreadable[place])}
    return [place for place, key in keys.items() if key in theirs or key in erasure.keys]


def _rows(table: Table, snapshot: Snapshot) -> dict[Place, str | None]:
    rows: dict[Place, str | None] = {}
    for place, record in table.records.pending.items():
        campaign, kind, key = place
        if record is None:
            rows |= {(campaign, row, key): None for row in row_kinds(kind)}
        else:
            for row, shape in table.library.codec.rows(record, table.records.committed(place)).items():
                rows[campaign, row, key] = as_json(shape)
    for campaign, kind, key in snapshot.unreadable.keys() & rows.keys():
        if rows[campaign, kind, key] is not None:
            rows[campaign, SET_ASIDE, f"{kind}/{key}"] = snapshot.unreadable[campaign, kind, key]
    return rows


def _entry(table: Table, snapshot: Snapshot, summary: Text, changes: tuple[Change, ...]) -> Entry:
    pending = table.entry
    details = Details(
        rank=int(max(pending.required, min(table.rank, Rank.GM))),
        dice=tuple(table.dice.thrown),
        by_dice=pending.by_dice or bool(table.dice.thrown),
        by_hand=pending.by_hand,
        undoable=pending.undoable,
        changes=changes,
        quotes=pending.quotes,
        offers=tuple(pending.offers),
    )
    if changes and pending.undoable:
        details = replace(
            details,
            follows=tuple(pending.follows),
            used_offers=tuple(pending.used_offers),
            undoable_for=tuple(pending.undoable_for),
        )
    return Entry(
        id=table.call.id,
        campaign=table.campaign,
        revision=snapshot.revision + 1,
        at=int(table.now),
        member=table.member,
        channel=pending.channel,
        visibility=pending.visibility or "public",
        undone=False,
        summary=summary,
        details=details,
        reverses=pending.reverses,
    )


def _subjects(table: Table, entry: Entry, others: Iterable[Name | Reference]) -> list[Subject]:
    subjects = {key: Subject(key, None) for key in map(follower_key, entry.details.follows)}
    for in_history, people in ((False, others), (True, table.entry.listed), (True, people_in(entry.summary))):
        for person in people:
            if isinstance(person, Name):
                subjects[person.character] = Subject(person.character, person.owner, in_history)
            elif person.id != table.member:
                subjects[f"member:{person.id}"] = Subject(f"member:{person.id}", person.id)
    for change in entry.details.changes:
        key = subject_key(change)
        in_history = key in subjects and subjects[key].listed
        subjects[key] = Subject(key, _owner(table, change), in_history, _standing(table, key))
    return list(subjects.values())


def _owner(table: Table, change: Change) -> int | None:
    if KINDS[change.kind].PERSONAL:
        return int(change.key)
    place = change.campaign, change.kind, change.key
    record = table.records.committed(place) or table.records.pending[place]
    if isinstance(record, Character):
        return record.owner
    return None


def _standing(table: Table, key: str) -> Standing:
    if table.entry.undoable:
        return "undoable"
    if key in table.entry.taken_back:
        return "reversal"
    return "lasting"
