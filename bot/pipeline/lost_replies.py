"""A lost reply must not double the damage: the same command within a minute shows what the first one did."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2b
from typing import Any, NamedTuple

from bot.replies.blocks import Body, lines, small
from bot.replies.common_actions import Rerun, Undo
from bot.replies.reply import Button, Reply
from bot.replies.text import Name, Text, bold, dotted, parts_of
from bot.replies.walk import people_in
from bot.storage.entry import Entry
from bot.storage.errors import Unavailable
from bot.storage.journal import unanswered_since
from bot.storage.reader import Reader
from bot.table import visibility
from bot.table.call import Call, Receipt, Upload
from bot.table.records.campaigns import Seat
from bot.table.table import Table

SECONDS = 60
_KEPT = 20
_NAMING_OPTIONS = ("character", "target")
_NOTE = "Already done: the first reply was lost."


class LostReply(NamedTuple):
    receipt: Receipt
    reply: Reply | None
    """None after a restart, or where what was lost was itself the recall of an earlier reply."""


class LostReplies:
    """Each member's, for a minute. The journal marks a change as unanswered, so that they outlive the process."""

    def __init__(self) -> None:
        self._lost: dict[tuple[int, int], list[LostReply]] = {}
        self._recovered = False

    async def recover(self, reader: Reader, now: float) -> None:
        """Once, before the first command: whatever is unanswered then was left so by an earlier process."""
        if not self._recovered:
            with suppress(Unavailable):
                rows = await unanswered_since(reader, int(now) - SECONDS)
                if not self._recovered:
                    for server, member, entry, at, meaning in rows:
                        typed, meant = meaning.split()
                        receipt = Receipt(entry, at, typed, meant)
                        self._lost.setdefault((server, member), []).append(LostReply(receipt, None))
            self._recovered = True

    def add(self, call: Call, receipt: Receipt, reply: Reply, now: float) -> None:
        self._lost = {who: lost for who, lost in self._lost.items() if any(_is_recent(it, now) for it in lost)}
        self.remove(call, receipt.entry)
        lost = self._lost.setdefault((call.server, call.member), [])
        lost[:] = [*lost, LostReply(receipt, reply if receipt.entry == call.id else None)][-_KEPT:]

    def remove(self, call: Call, entry_id: int) -> None:
        if lost := self._lost.get((call.server, call.member)):
            lost[:] = [it for it in lost if it.receipt.entry != entry_id]

    def of(self, call: Call, now: float) -> list[LostReply]:
        """The newest first."""
        return [it for it in reversed(self._lost.get((call.server, call.member), ())) if _is_recent(it, now)]


def as_typed(table: Table) -> str:
    """A digest of the command, case and spacing aside, and of whom the member plays once it has run."""
    seat = table.records.get(Seat, str(table.member))
    return _digest(table.call, seat and seat.characters, lambda _: True)


def as_meant(call: Call, summary: Text) -> str:
    """A digest of the command and of the characters that it came to, however it named them."""
    # The order of a list does not matter, but who attacked whom does.
    deeds = [_characters_in(part) for part in parts_of(summary)]
    characters = sorted((named[0], sorted(named[1:])) for named in deeds if named)
    return _digest(call, characters, lambda option: not characters or option not in _NAMING_OPTIONS)


async def recall(table: Table, lost: LostReply, *, erased_at: int | None) -> Reply | None:
    """What the first command did, as things stand. None if anything has touched its characters since."""
    entry = await table.journal.entry(lost.receipt.entry)
    if entry is None or entry.undone or await table.journal.touched_since(entry.id):
        return None
    first = lost.reply
    if first is None or (erased_at or 0) >= entry.at:  # Its words may name someone who is erased.
        buttons = [Button("Undo", Undo(entry.id).id)] if entry.can_be_undone else []
        first = Reply(_as_it_stands(table, entry), buttons, visibility.keep_audience(table, entry))
    buttons, call = list(first.buttons), table.call
    if call.command and not any(isinstance(value, Upload) for value in call.options.values()):
        buttons.append(table.offer("Do it again", Rerun(call.command, dict(call.options)), "secondary"))
    body = lines(first.body, small(_NOTE))
    return Reply(
        body, buttons, first.private, summary="", menus=first.menus, pings=first.pings, in_place=first.in_place
    )


def _as_it_stands(table: Table, entry: Entry) -> Body:
    states = []
    for character in table.existing(_characters_in(entry.summary)):
        health = table.game_of(character).health(character)
        states.append(dotted(visibility.named(character), visibility.secret(character, health.numbers, health.word)))
    return lines(bold(entry.summary), *states)


def _characters_in(summary: Text) -> list[str]:
    return list(dict.fromkeys(it.character for it in people_in(summary) if isinstance(it, Name)))


def _is_recent(lost: LostReply, now: float) -> bool:
    return now - lost.receipt.at <= SECONDS


def _digest(call: Call, context: object, counts: Callable[[str], bool]) -> str:
    options = sorted((name, _loosely(it)) for name, it in call.options.items() if it is not None and counts(name))
    press = call.press and (call.press.id, call.press.answers, call.press.chosen)
    return blake2b(repr((call.channel, call.command, options, press, context)).encode(), digest_size=8).hexdigest()


def _loosely(value: Any) -> object:
    if isinstance(value, Upload):
        return blake2b(value.content).digest()
    return " ".join(value.casefold().split()) if isinstance(value, str) else value
