"""Putting conditions on characters."""

from dataclasses import replace

from bot.table import limits
from bot.table.records.characters import AnyCharacter
from bot.table.records.fights import Fight
from bot.table.scope import Scope
from engine.conditions import Condition
from engine.text import fold


def condition_named(character: AnyCharacter, name: str) -> Condition | None:
    return next((it for it in character.conditions if fold(it.name) == fold(name)), None)


def put_condition(scope: Scope, character: AnyCharacter, condition: Condition) -> None:
    """It replaces one of the same name. Rounds that are new count from this turn."""
    character = scope.current(character)
    before = condition_named(character, condition.name)
    others = [it for it in character.conditions if it is not before]
    limits.check_room(len(others) + 1, limits.CONDITIONS, "conditions a character", "/condition remove")
    if condition.rounds and not condition.since and (fight := _fight_with(scope, character)):
        condition = replace(condition, anchor=fight.order.acting, since=fight.order.round)
    scope.records.put(character.updated(conditions=(*others, condition)))


def _fight_with(scope: Scope, character: AnyCharacter) -> Fight | None:
    """The character's fight, wherever it is. This channel's comes first."""
    fights = [scope.fight, *scope.records.all(Fight).values()]
    return next((fight for fight in fights if fight and character.id in fight.order.ids), None)
