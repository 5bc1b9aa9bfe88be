"""Whose turn it is, and the actions that they have spent in it."""

from bot.table.records.characters import AnyCharacter
from bot.table.records.fights import Fight, Spent
from bot.table.scope import Scope


def fight_of(scope: Scope, character: AnyCharacter) -> Fight | None:
    """This channel's fight, if the character is in it."""
    fight = scope.fight
    return fight if fight and character.id in fight.order.ids else None


def has_the_turn(scope: Scope, character: AnyCharacter) -> bool:
    fight = scope.fight
    return fight is not None and any(fighter.id == character.id for fighter in fight.order.acting_pack)


def actions_spent(scope: Scope, fight: Fight, character_id: str) -> int:
    spent = scope.records.get(Spent, character_id)
    return spent.actions if spent and spent.turn == fight.turn else 0


def spend_actions(scope: Scope, character: AnyCharacter, actions: int, weapon: str = "") -> None:
    """Only what a character does on their own turn is counted."""
    fight = scope.fight
    if fight and has_the_turn(scope, character):
        total = actions_spent(scope, fight, character.id) + actions
        scope.records.put(Spent(character.id, fight.turn, total, weapon or last_weapon(scope, character)))


def last_weapon(scope: Scope, character: AnyCharacter) -> str:
    spent = scope.records.get(Spent, character.id)
    return spent.weapon if spent else ""


def anyone_has_acted(scope: Scope, fight: Fight) -> bool:
    """In this turn."""
    return any(actions_spent(scope, fight, fighter.id) for fighter in fight.order.acting_pack)


def under_way(scope: Scope, fight: Fight) -> bool:
    """Until it is, the first turn goes to whoever ranks highest."""
    return fight.order.turns > 0 or anyone_has_acted(scope, fight)
