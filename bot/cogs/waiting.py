"""Waiting: the turns, offers and challenges that wait for the caller, with their buttons, so that nobody scrolls back.

No list of the ways in which an offer can lapse is kept here. Each button is pressed on a table that is thrown away, and
is shown only if that would be accepted.
"""

from collections.abc import Iterator
from typing import NamedTuple

from bot.catalogue import handler_of
from bot.fights.cards import CardLog, turn_card
from bot.fights.order_rows import acting_name
from bot.layouts.roll_layout import told_apart
from bot.replies.reply import Button, Reply, bullet, heading, lines, ready
from bot.replies.spans import Reference, Text, dotted, say
from bot.replies.walk import shortened
from bot.storage.entry import Entry
from bot.table import visibility
from bot.table.call import Press
from bot.table.fights.turns import acting_characters, under_way
from bot.table.records import AnyCharacter, Awaited, Fight
from bot.table.table import Table
from engine.refusal import Refusal

_MOST_LISTED = 5
_MOST_TRIED = 20
_SUMMARY_LENGTH = 160


class _Open(NamedTuple):
    """An offer that can still be answered."""

    entry: Entry
    channel: int
    buttons: list[Button]


async def with_waiting(table: Table, reply: Reply) -> Reply:
    """Adds the section to a private reply, if anything waits. What waits elsewhere is only pointed to."""
    if not table.records.all(Fight) and not table.records.all(Awaited):
        return reply
    rows: list[Text] = []
    if table.fight and _own_holders(table, table.fight):
        rows.append(dotted(say(acting_name(table, table.fight), "'s turn"), f"Round {table.fight.order.round}"))
        _add_turn_controls(table, table.fight, reply)
    offers = await _open_offers(table)
    here = [offer for offer in offers if offer.channel == table.call.channel]
    for number, offer in enumerate(here[-_MOST_LISTED:], start=1):
        summary = shortened(visibility.summary_seen(table, offer.entry), _SUMMARY_LENGTH)
        told = dotted(summary, Reference("time", offer.entry.at))
        if len(offer.buttons) == 1:  # Such as a death save, of which the summary gives only the cause.
            told = dotted(offer.buttons[0].label, told)
        if len(here) == 1:
            rows.append(told)
            reply.buttons = [*reply.buttons, *offer.buttons]
        else:
            rows.append(say(f"({number}) ", told))
            reply.buttons = [*reply.buttons, *told_apart(offer.buttons, str(number))]
    if len(here) > _MOST_LISTED:
        rows.append("Older ones, once these are answered")
    channels = dict.fromkeys([*_turns_elsewhere(table), *(offer.channel for offer in offers)])
    rows += [say("Something in ", Reference("channel", other)) for other in channels if other != table.call.channel]
    if rows:
        # It goes first, since a long reply's first page has the buttons.
        reply.body = lines(heading("Waiting"), *map(bullet, rows), reply.body)
    return reply


def _own_holders(table: Table, fight: Fight) -> list[AnyCharacter]:
    return [character for character in acting_characters(table, fight) if table.plays(character)]


def _add_turn_controls(table: Table, fight: Fight, reply: Reply) -> None:
    """A reply that has menus is a card for the turn already."""
    card = turn_card(table, CardLog())
    shown = {button.id for button in reply.buttons}
    for_the_turn = [button for button in card.buttons if fight.turn in button.id and button.id not in shown]
    reply.buttons = [*reply.buttons, *for_the_turn]
    reply.menus = reply.menus or card.menus


def _turns_elsewhere(table: Table) -> Iterator[int]:
    """The channels of the caller's turns. A fight that has yet to begin may be a GM's surprise."""
    for fight in table.records.all(Fight).values():
        if _own_holders(table, fight) and (table.gm or under_way(table, fight)):
            yield int(fight.id)


async def _open_offers(table: Table) -> list[_Open]:
    """Enough of the newest to fill the list, in the order in which they were made."""
    theirs = [awaited for awaited in table.records.all(Awaited).values() if _is_for_caller(table, awaited)]
    theirs.sort(key=lambda awaited: (awaited.channel == table.call.channel, awaited.entry), reverse=True)
    del theirs[_MOST_TRIED:]
    if theirs:
        await table.journal.read_ahead([awaited.entry for awaited in theirs])
    offers: list[_Open] = []
    repeatable = []
    for awaited in theirs:
        enough = _MOST_LISTED + 1 if awaited.channel == table.call.channel else 1
        if [found.channel for found in offers].count(awaited.channel) == enough:
            continue
        entry = await table.journal.entry(awaited.entry)
        if entry is None or entry.undone or not entry.details.offers or not visibility.may_answer(table, entry):
            continue
        offer = entry.details.offers[awaited.slot]
        if offer.action in repeatable:
            continue
        working = []
        for button in offer.buttons:
            if trial := await _pressed_in_trial(table, button):
                working.append(button)
                # An offer that a press does not use up, such as a death save, does all that its like would.
                if not trial.entry.used_offers:
                    repeatable.append(offer.action)
        if working:
            offers.append(_Open(entry, awaited.channel, working))
    return sorted(offers, key=lambda found: found.entry.revision)


def _is_for_caller(table: Table, awaited: Awaited) -> bool:
    if awaited.settled:
        return False
    return awaited.member == table.member or any(map(table.plays, table.existing(awaited.characters)))


async def _pressed_in_trial(table: Table, button: Button) -> Table | None:
    """A spare table as pressing the button leaves it. None if that is refused."""
    trial, press = table.trial(), Press(button.id, private=True, campaign=table.campaign)
    try:
        await ready(handler_of(press)(trial, press))
    except Refusal:
        return None
    return trial
