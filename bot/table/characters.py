"""Adding, seating and removing characters."""

from collections.abc import Collection, Iterable

from bot.replies.text import Text
from bot.table import limits, visibility
from bot.table.fights import leave_fight
from bot.table.records.campaigns import Seat, Sighting
from bot.table.records.characters import AnyCharacter, Character
from bot.table.records.fights import Fight
from bot.table.roster import MENTION, PARTY
from bot.table.table import Table
from engine.refusal import Refusal
from engine.text import clean, fold, quote

_REMEMBERED = 50


def read_name(typed: str, what: str = "name") -> str:
    """The name of a character, a condition, a task or a macro."""
    name = clean(typed)
    if not fold(name):
        raise Refusal(f"The {what} is empty. Give it a letter or two.")
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"{quote(name)} is too long: a {what} has at most {limits.NAME_LENGTH} characters.")
    return name


def check_names(table: Table, names: Iterable[str], *, renaming: Collection[str] = ()) -> None:
    taken = {fold(it.name): it for it in table.records.all(Character).values() if it.id not in renaming}
    seen = set()
    for name in names:
        key = fold(name)
        if key == PARTY or MENTION.fullmatch(name):
            raise Refusal(f"{quote(name)} already means something as a target. Choose another name.")
        if key in taken and visibility.known_as(table, taken[key]) != taken[key].name:
            raise Refusal("That name is not available here. Choose another.")
        if key in taken or key in seen:
            raise Refusal(f"There is already a character called {quote(name)}. Choose another name.")
        seen.add(key)


def check_newcomers(table: Table, names: list[str]) -> None:
    check_room_for(table, len(names))
    check_names(table, names)


def add_characters(table: Table, characters: list[AnyCharacter]) -> list[AnyCharacter]:
    """Gives each its id."""
    check_newcomers(table, [character.name for character in characters])
    added = [character.updated(id=f"{table.call.id:x}.{number}") for number, character in enumerate(characters)]
    for character in added:
        table.records.put(character)
    return added


def check_room_for(table: Table, more: int) -> None:
    count = len(table.records.all(Character)) + more
    limits.check_room(count, limits.CHARACTERS, "characters a server", "/character delete")


def seat(table: Table, member: int, character: AnyCharacter, *, active: bool = True) -> None:
    """Without `active`, the character takes over only if the member has no other in that game."""
    before = table.records.get(Seat, str(member)) or Seat(str(member))
    others = [it for it in before.characters if it != character.id][: _REMEMBERED - 1]
    characters = (character.id, *others) if active else (*others, character.id)
    table.records.put(Seat(before.id, characters, character.game if active else before.game or character.game))


def welcome(table: Table, character: AnyCharacter) -> None:
    """A new player character becomes the caller's active one. A new NPC only sets the game that they last used."""
    if not character.npc:
        seat(table, table.member, character)
    else:
        before = table.records.get(Seat, str(table.member)) or Seat(str(table.member))
        table.records.put(before.updated(game=character.game))


def remove_character(table: Table, character: AnyCharacter) -> list[Text]:
    """Returns what a turn that this passes on should announce.

    Seats keep the id, so that undoing this makes the character active again.
    """
    notes: list[Text] = []
    table.game_of(character).release(table, table.current(character))
    for fight in list(table.records.all(Fight).values()):
        if character.id in fight.order.ids:
            notes += leave_fight(table, fight, [character.id])
    table.records.drop(Character, character.id)
    table.records.drop(Sighting, character.id)
    return notes
