"""Presses that carry an earlier roll on, by changing it or by answering it.

The roll's first entry lists them all, so that several rollers can each press their own button, on any of its messages.
"""

from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from bot.commands.handlers import check_not_undone, entry_of
from bot.replies.reply import Action
from bot.storage.entry import Entry, Offer
from bot.table import visibility
from bot.table.records import Rolls
from bot.table.rolls import Result, Revision
from bot.table.table import Table
from engine.refusal import Refusal


class Sequel(Action, frozen=True, tag="sequel"):
    """Stands among the first entry's offers, with no button."""

    entry: int


@dataclass(frozen=True)
class Series:
    """A roll's entries up to this press."""

    first: Entry
    sequels: list[int]

    @property
    def latest(self) -> int:
        return self.sequels[-1] if self.sequels else self.first.id


async def carry_on(table: Table, pressed: Entry, first_id: int | None) -> Series:
    """Makes this press the roll's next entry, as veiled as the pressed one. None says that that was the first."""
    first = await entry_of(table, first_id) if first_id else pressed
    check_not_undone(first)
    check_not_undone(pressed)
    # The pressed button may have been claimed just now.
    details = table.entry.amended.get(first.id, first).details
    table.amend(first, details=replace(details, offers=(*details.offers, Offer(Sequel(table.call.id)))))
    table.entry.by_hand = pressed.details.by_hand
    if pressed.visibility in ("secret", "gm"):
        table.entry.visibility = pressed.visibility
    sequels = [msgspec.convert(offer.action, Sequel).entry for offer in offers_of(first, Sequel)]
    return Series(first, sequels)


def offers_of(entry: Entry, kind: type[Action]) -> list[Offer]:
    """The offers of one kind, in an entry that was read from the journal."""
    return [offer for offer in entry.details.offers if offer.action and offer.action.get("kind") == kind.tag()]


async def check_may_revise(table: Table, series: Series, roller: int, character_id: str | None) -> None:
    """A roll is for the member who made it, and for whoever plays its character, until they next roll."""
    character = table.character(character_id)
    plays = character is not None and table.plays(character)
    if table.member != roller and not plays:
        raise Refusal("Only the member who rolled, or whoever plays that character, can press that.")
    if character:
        visibility.check_control(table, character)
    if await _has_rolled_since(table, series):
        raise Refusal("You have rolled since, so that roll stands as it is.")


async def _has_rolled_since(table: Table, series: Series) -> bool:
    """Whether the caller has made another roll since this one, in any campaign."""
    rolls = table.records.get(Rolls, str(table.member))
    if rolls is None or rolls.last in series.sequels:
        return False
    with table.visiting(rolls.campaign):
        last = await table.journal.entry(rolls.last)
    if last is None:
        # Its campaign is gone. Ids grow with time, though less exactly than revisions do.
        return rolls.last > series.first.id
    return last.revision > series.first.revision


def revised(table: Table, revision: Revision) -> Result:
    return table.game(revision.game).revise(table, revision.roll)
