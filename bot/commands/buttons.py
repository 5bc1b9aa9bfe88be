"""Buttons and forms. All that they need is in their id or in the journal, so they outlive a restart."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, Generic, NamedTuple, TypeVar

from bot.cogs.command import Method
from bot.storage.entry import Entry
from bot.table.codec import validate
from bot.table.records import Rolls
from bot.table.reply import Form, Reply, RichRefusal
from bot.table.table import Table
from engine.refusal import Refusal

T = TypeVar("T")

GONE = "That button has expired. Type the command again."


class Press(NamedTuple):
    id: str
    answers: Sequence[str] | None = None
    """What a form's fields held. None for a button."""
    text: str = ""
    """Of the message that the button is on."""
    private: bool = False

    @property
    def action(self) -> str:
        return self.id.partition(":")[0]

    @property
    def argument(self) -> str:
        return self.id.partition(":")[2]


@dataclass(frozen=True)
class Offered(Generic[T]):
    """A press of a button that `Table.offer` made."""

    entry: Entry
    data: T
    id: str
    """For a form that leads back here."""
    choice: str
    """Anything that was added to the id, which lets several buttons share one offer."""
    press: Press


def on_press(action: str) -> Callable[[Method], Method]:
    """Marks a cog's method, which takes the table and a Press."""

    def decorate(method: Method) -> Method:
        method.action = action  # type: ignore[attr-defined]
        return method

    return decorate


def on_offer(
    action: str, kind: type[T], *, once: bool = True, changes_roll: bool = False
) -> Callable[[Callable[[Any, Table, Offered[T]], Reply]], Method]:
    """Marks a cog's method, which takes the table and an Offered, and checks who is pressing.

    A button that acts `once` is claimed in the transaction that it causes, and is answered as publicly as its command.
    One that `changes_roll` is for the roller alone, until their next roll.
    """

    def decorate(method: Callable[[Any, Table, Offered[T]], Reply]) -> Method:
        @wraps(method)
        async def pressed(cog: object, table: Table, press: Press) -> Reply:
            entry_id, slot, *choice = press.argument.split(":")
            entry, place = await entry_of(table, entry_id), int(slot)
            offer = entry.offers[place]
            table.draft.traces += entry.traces
            if changes_roll:
                _carry_roll_on(table, entry, used=offer.used)
            if once:
                _claim(table, entry, place)
                if entry.visibility in ("secret", "gm"):
                    table.draft.visibility = entry.visibility if changes_roll else "private"
            offered = Offered(entry, validate(kind, offer.data), f"{action}:{entry_id}:{slot}", "".join(choice), press)
            return method(cog, table, offered)

        return on_press(action)(pressed)

    return decorate


async def entry_of(table: Table, entry_id: str) -> Entry:
    if entry := await table.journal.entry(int(entry_id)):
        return entry
    raise Refusal("That button is someone else's, or has expired." if table.call.kind == "outside" else GONE)


@contextmanager
def keeping(form: Form, answers: Sequence[str]) -> Iterator[None]:
    """A refusal inside brings a button that reopens the form as it was filled in."""
    try:
        yield
    except Refusal as refusal:
        fields = [
            replace(field, value=answer[: field.length]) for field, answer in zip(form.fields, answers, strict=False)
        ]
        raise RichRefusal(str(refusal), form=replace(form, fields=fields)) from None


def _claim(table: Table, entry: Entry, place: int) -> None:
    if entry.undone:
        raise Refusal("That was undone, so its buttons no longer work.")
    if entry.offers[place].used:
        raise Refusal("That button has already been used.")
    table.amend(entry, offers=[replace(offer, used=offer.used or at == place) for at, offer in enumerate(entry.offers)])


def _carry_roll_on(table: Table, entry: Entry, *, used: bool) -> None:
    if table.member != entry.member:
        raise Refusal("Only the member who rolled can press that.")
    rolls = table.records.get(Rolls, str(table.member))
    if not used and (rolls is None or rolls.last != entry.id):
        raise Refusal("You have rolled since, so that roll stands as it is.")
    table.draft.continues(entry)
    table.draft.by_hand = entry.by_hand
