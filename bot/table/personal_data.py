"""Dropping all that a server keeps of one member. Storage takes their part out of the journal."""

from bot.storage.erasure.extent import Erasure
from bot.table.codec import KINDS
from bot.table.fights import order_changes
from bot.table.fights.order_changes import remove_character
from bot.table.pacing import paced_on_loop
from bot.table.records import AnyCharacter, Awaited, Campaign, Character, Task
from bot.table.table import Table


def characters_of_member(table: Table) -> list[AnyCharacter]:
    """The caller's, in every campaign."""
    return [character for character in _everyone(table) if character.owner == table.member]


async def erase_member(table: Table) -> None:
    """The caller, in every campaign."""
    if table.call.kind == "outside":  # All of it is their own.
        table.entry.erasure = Erasure()
        return
    given_away = {character.id for character in _everyone(table) if character.owner != table.member}
    theirs = {character.id for character in characters_of_member(table)}
    theirs.update(await table.journal.characters_of(table.member))
    for number in table.campaigns:
        with table.visiting(number):
            await _leave_campaign(table)
    for campaign in list(table.records.all(Campaign).values()):
        if table.member in campaign.gms:
            table.records.put(campaign.updated(gms=tuple(gm for gm in campaign.gms if gm != table.member)))
    table.entry.erasure = Erasure(table.member, tuple(theirs - given_away))


async def _leave_campaign(table: Table) -> None:
    owned = [character for character in table.records.all(Character).values() if character.owner == table.member]
    async for character in paced_on_loop(owned):
        remove_character(table, character)
    order_changes.forget_member(table, table.member)
    for character in list(table.records.all(Character).values()):
        if character.lent_to == table.member:
            table.records.put(character.updated(lent_to=None))
    for awaited in list(table.records.all(Awaited).values()):
        if awaited.member == table.member or len(table.existing(awaited.characters)) < len(awaited.characters):
            table.records.drop(Awaited, awaited.id)
    for task in list(table.records.all(Task).values()):
        if task.owner == table.member:
            table.records.put(task.updated(owner=None))
    for kind in KINDS.values():
        if kind.PERSONAL:
            table.records.drop(kind, str(table.member))


def _everyone(table: Table) -> list[AnyCharacter]:
    shelves = (table.records.of_campaign(number).all(Character) for number in table.campaigns)
    return [character for shelf in shelves for character in shelf.values()]
