"""Between the table's characters and the trackers that the rules work on."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias

from bot.table.records import Character, Fight
from bot.table.table import Table
from engine.avalore.grapples import Scene
from engine.avalore.sheet import Sheet
from engine.avalore.tracker import Tracker
from engine.text import listing

Adventurer: TypeAlias = Character[Sheet, Tracker]


def put(table: Table, character: Adventurer, tracker: Tracker) -> None:
    table.records.put(replace(character, tracker=tracker))


def change(table: Table, characters: Sequence[Adventurer], rule: Callable[[Scene], Scene]) -> None:
    """Apply a rule that may reach whoever is in a grapple with these characters."""
    present = [table.characters.again(character) for character in characters]
    everyone = {it.id: it for it in with_grapples(table, present)}
    for key, tracker in rule({key: it.tracker for key, it in everyone.items()}).items():
        if tracker != everyone[key].tracker:
            put(table, everyone[key], tracker)


def with_grapples(table: Table, characters: Sequence[Adventurer]) -> list[Adventurer]:
    """These characters as given, then the others who hold them or are held by them."""
    given = {character.id for character in characters}
    others = dict.fromkeys(key for it in characters for key in it.tracker.grapples if key not in given)
    return [*characters, *table.characters.existing(others)]


def fight_of(table: Table, character: Adventurer) -> Fight | None:
    """This channel's fight, if the character is in it."""
    fight = table.fight
    return fight if fight and character.id in fight.order.ids else None


def names(table: Table, ids: Iterable[str]) -> str:
    return listing((table.name(it, aside=True) for it in table.characters.existing(ids)), "and")


def called(table: Table, character: Adventurer) -> str:
    """A name for a refusal."""
    return table.characters.known_as(character) or "Someone"
