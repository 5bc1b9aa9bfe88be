"""Between the table's characters and the trackers that the rules work on."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from bot.replies.spans import Text, listed
from bot.table.fights.turns import fight_of
from bot.table.records.characters import Character
from bot.table.scope import Scope
from bot.table.visibility import named, secret
from engine.avalore.grapples import Scene
from engine.avalore.sheet import Sheet
from engine.avalore.tracker import Tracker

Adventurer: TypeAlias = Character[Sheet, Tracker]


def put(scope: Scope, character: Adventurer, tracker: Tracker) -> None:
    character = scope.current(character)
    if tracker != character.tracker:
        scope.records.put(character.updated(tracker=tracker))


def change(scope: Scope, characters: Sequence[Adventurer], rule: Callable[[Scene], Scene]) -> None:
    """Apply a rule that may reach whoever is in a grapple with these characters."""
    present = [scope.current(character) for character in characters]
    everyone = {character.id: character for character in present}
    others = [key for character in present for key in character.tracker.grapples if key not in everyone]
    everyone |= {other.id: other for other in scope.existing(others)}
    scene = {key: character.tracker for key, character in everyone.items()}
    for key, tracker in rule(scene).items():
        put(scope, everyone[key], tracker)


def turn_for(scope: Scope, who: Adventurer) -> str:
    """The turn under way in the character's fight, whoever has it. Empty outside a fight."""
    fight = fight_of(scope, who)
    return fight.turn if fight else ""


def item_name(owner: Adventurer, item: str) -> Text:
    return secret(owner, item, "item")


def names(scope: Scope, ids: Iterable[str]) -> Text:
    return listed(map(named, scope.existing(ids)))
