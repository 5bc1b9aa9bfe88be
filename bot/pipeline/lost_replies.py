"""A lost reply must not double the damage: the same command within a minute shows what the first one did."""

import json
from collections.abc import Collection
from contextlib import suppress
from copy import copy
from hashlib import blake2b
from typing import Any, NamedTuple

from bot.replies.reply import Body, Button, Reply, Rerun, Undo, lines, small
from bot.replies.spans import Name, Text, bold, dotted, parts_of, prose
from bot.replies.walk import people_in
from bot.storage.database import Reader
from bot.storage.entry import Edited, Entry, as_json, subject_key
from bot.storage.errors import Unavailable
from bot.storage.journal_queries import UNANSWERED
from bot.table import visibility
from bot.table.call import Call, Gist, Receipt, Upload
from bot.table.codec import KINDS
from bot.table.fights.turns import anyone_has_acted
from bot.table.records import Campaign, Fight, Seat, Task
from bot.table.table import Table

SECONDS = 60
_KEPT = 20
_NAMING_OPTIONS = ("character", "target")
_NOTE = "Already done: the first reply was lost."


class LostReply(NamedTuple):
    receipt: Receipt
    digests: frozenset[str]
    reply: Reply | None
    """None after a restart, or where what was lost was itself the recall of an earlier reply."""


class LostReplies:
    """Each member's, for a minute. The journal marks a change as unanswered, so that they outlive the process."""

    def __init__(self) -> None:
        self._lost: dict[tuple[int, int], list[LostReply]] = {}
        self.recovered = False

    async def recover(self, reader: Reader, now: float) -> None:
        """For before the first command: whatever is unanswered then was left so by an earlier process."""
        with suppress(Unavailable):
            rows = await reader.rows(UNANSWERED, {"since": int(now) - SECONDS})
            if not self.recovered:
                for server, member, entry, at, mark in rows:
                    self._lost.setdefault((server, member), []).append(_read_mark(entry, at, mark))
        self.recovered = True

    def add(self, call: Call, receipt: Receipt, reply: Reply, now: float) -> None:
        for member, replies in list(self._lost.items()):
            if not any(_is_recent(lost, now) for lost in replies):
                del self._lost[member]
        self.remove(call, receipt.entry)
        is_first_reply = receipt.entry == call.id
        replies = self._lost.setdefault((call.server, call.member), [])
        replies.append(LostReply(receipt, _digests_of(call, receipt), reply if is_first_reply else None))
        del replies[:-_KEPT]

    def remove(self, call: Call, entry_id: int) -> None:
        if replies := self._lost.get((call.server, call.member)):
            replies[:] = [lost for lost in replies if lost.receipt.entry != entry_id]

    def of(self, call: Call, now: float) -> list[LostReply]:
        """The newest first."""
        replies = self._lost.get((call.server, call.member), ())
        return [lost for lost in reversed(replies) if _is_recent(lost, now)]


def mark_of(call: Call, receipt: Receipt) -> str:
    """What the journal keeps of it until it is answered: a line of digests, and a line of defaults."""
    return f"{' '.join(_digests_of(call, receipt))}\n{as_json(receipt.defaults)}"


def _read_mark(entry_id: int, at: int, mark: str) -> LostReply:
    first_line, _, defaults = mark.partition("\n")
    digests = frozenset(first_line.split())
    return LostReply(Receipt(entry_id, at, digests, json.loads(defaults or "{}")), digests, None)


def gist_of(table: Table, summary: Text = "") -> Gist:
    seat = table.records.get(Seat, str(table.member))
    return Gist(seat.characters if seat else None, table.entry.meaning, summary)


def _digests_of(call: Call, receipt: Receipt) -> frozenset[str]:
    if isinstance(receipt.digests, Gist):
        return as_typed(call, receipt.digests) | as_meant(call, receipt.digests)
    return receipt.digests


def as_typed(call: Call, gist: Gist) -> frozenset[str]:
    """Digests of the call, case and spacing aside, with whom the member plays once it has run."""
    return _digests(call, gist.playing)


def as_meant(call: Call, gist: Gist) -> frozenset[str]:
    """Digests of the call with the characters that it came to, however it named them."""
    if gist.meaning:
        return _digests(call, gist.meaning, ignoring=call.options)
    # The order of a list does not matter, but who attacked whom does.
    named_in_parts = filter(None, map(_characters_in, parts_of(gist.summary)))
    deeds = [[actor, *sorted(others)] for actor, *others in named_in_parts]
    if deeds:
        return _digests(call, sorted(deeds), ignoring=_NAMING_OPTIONS)
    return _digests(call, deeds)


async def recall(table: Table, lost: LostReply, *, erased_at: int | None) -> Reply | None:
    """What the first command did, or None if a repeat is meant to apply afresh."""
    entry = await table.journal.entry(lost.receipt.entry)
    if entry is None or entry.undone:
        return None
    overtaken = await table.journal.touched_since(entry.id)
    if overtaken and not _moved_something_shared(table, entry):
        return None
    first = lost.reply
    if (erased_at or 0) >= entry.at:  # Its words may name someone who is erased.
        first = None
    began_this_turn = await _began_this_turn(table, entry)
    table.entry.owes_card = began_this_turn and (overtaken or first is None)
    if first is None:
        buttons = [Button("Undo", Undo(entry.id).id)] if entry.can_be_undone else []
        first = Reply(_as_it_stands(table, entry), buttons, visibility.keep_audience(table, entry))
    buttons, call = list(first.buttons), table.call
    if call.command and not any(isinstance(value, Upload) for value in call.options.values()):
        again = Rerun(call.command, dict(call.options), defaults=lost.receipt.defaults)
        buttons.append(table.offer("Do it again", again, "secondary"))
    reply = Reply(buttons=buttons, private=first.private, summary="", menus=first.menus)
    if began_this_turn or not overtaken:  # It must not call someone to a turn that is over.
        reply.pings = first.pings
    if overtaken:  # Nor must it replace a newer card.
        reply.body = lines(first.body, small(_NOTE, "More has happened since."))
    else:
        reply.body, reply.in_place = lines(first.body, small(_NOTE)), first.in_place
        # Finishing rewrites each message in place, and these may be needed again.
        reply.following = [copy(message) for message in first.following]
    return reply


def _moved_something_shared(table: Table, entry: Entry) -> bool:
    """Whether it changed a counter, or a fight, task or campaign that goes on. Later changes say nothing of those."""
    for change in entry.details.changes:
        kind = KINDS[change.kind]
        if kind in (Fight, Task, Campaign) and table.records.get(kind, change.key):
            return True
        if isinstance(change, Edited) and all("counters" in edit.path for edit in change.edits):
            return True
    return False


async def _began_this_turn(table: Table, entry: Entry) -> bool:
    """Whether the entry began the turn of this channel's fight, and nothing has brought up its card since."""
    fight = table.fight
    keys = [subject_key(change) for change in entry.details.changes if change.kind == Fight.KIND]
    if fight is None or not keys or fight.since != entry.at or anyone_has_acted(table, fight):
        return False
    return await table.journal.standing_about(keys, after=entry) is None


def _as_it_stands(table: Table, entry: Entry) -> Body:
    states = []
    for character in table.existing(_characters_in(entry.summary)):
        health = table.game_of(character).health(character)
        states.append(dotted(visibility.named(character), visibility.secret(character, health.numbers, health.word)))
    if table.fight and any(change.kind == Fight.KIND for change in entry.details.changes) and not table.entry.owes_card:
        states.append(prose("`/initiative show` brings up this turn's card."))
    return lines(bold(entry.summary), *states)


def _characters_in(summary: Text) -> list[str]:
    return list({person.character: None for person in people_in(summary) if isinstance(person, Name)})


def _is_recent(lost: LostReply, now: float) -> bool:
    return now - lost.receipt.at <= SECONDS


def _digests(call: Call, context: object, ignoring: Collection[str] = ()) -> frozenset[str]:
    """A button that ran a command has one for each, since either may be repeated."""
    ways = []
    if call.press:
        ways.append(repr((call.press.id, call.press.answers, call.press.chosen)))
    if call.command:
        way = call.command
        for name, value in sorted(call.options.items()):
            if value is not None and name not in ignoring:
                way += f" {name}:{_loosely(value)!r}"
        ways.append(way)
    return frozenset([blake2b(f"{call.channel} {way} {context!r}".encode(), digest_size=8).hexdigest() for way in ways])


def _loosely(value: Any) -> object:
    if isinstance(value, str):
        return " ".join(value.casefold().split())
    if isinstance(value, Upload):
        return blake2b(value.content).digest()
    return value
