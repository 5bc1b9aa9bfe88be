"""Choosing whom to act against, and with what."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Annotated, Any

from bot.commands import suggestions
from bot.commands.option_types import Suggest, Suggested, Suggestion
from bot.games.avalore.combat import check_in_sight
from bot.games.avalore.game import AVALORE
from bot.games.avalore.scene import Adventurer
from bot.table import visibility
from bot.table.table import Table
from engine.avalore.equipment import UNARMED, WEAPONS, Weapon
from engine.refusal import Refusal
from engine.text import fold


def opponents(table: Table, character: str | None, target: str) -> tuple[Adventurer, Adventurer]:
    """Who acts, and the target that they can see."""
    attacker, victim = table.characters.controlled_one(character, AVALORE), table.characters.find(target, AVALORE)
    if victim.id == attacker.id:
        raise Refusal(f"{attacker.name} cannot be on both sides. Name another `target` or `character`.")
    check_in_sight(table, attacker, victim)
    return attacker, victim


def _others(fit: Callable[[Adventurer, str], bool]) -> Suggest:
    """Suggests the Avalore characters who `fit`, which is also given the id of whoever acts."""

    def suggest(table: Table, typed: str, others: Mapping[str, Any]) -> Iterator[str]:
        actor, known = _actor(table, others), visibility.known(table)
        acting = actor.id if actor else ""
        for name in suggestions.known(table, typed, others):
            it = known[fold(name)]
            if it.game == AVALORE.key and it.id != acting and fit(it, acting):
                yield name

    return suggest


def weapons(names: Iterable[str] = WEAPONS) -> Suggest:
    """The character's own weapon comes first."""

    def suggest(table: Table, typed: str, others: Mapping[str, Any]) -> list[Suggestion]:
        actor = _actor(table, others)
        own = actor.sheet.weapon if actor else None
        found = sorted(suggestions.among(typed, names), key=lambda name: name != own)
        return [(_label(WEAPONS[name]), name) for name in found]

    return suggest


def _actor(table: Table, others: Mapping[str, Any]) -> Adventurer | None:
    try:
        return table.characters.controlled_one(others.get("character"), AVALORE)
    except Refusal:
        return None


def _label(weapon: Weapon) -> str:
    damage = "damage by STR: Athletics" if weapon is UNARMED else f"damage {weapon.damage}"
    label = f"{weapon.name} · aim {weapon.aim:+}, {damage}"
    return f"{label}, piercing" if weapon.piercing else label


Opponent = Annotated[str, Suggested("A name or an @mention", _others(lambda _it, _acting: True))]
Held = Annotated[str, Suggested("Someone you are grappling", _others(lambda it, acting: acting in it.tracker.held_by))]
Sneaking = Annotated[
    str, Suggested("Who is sneaking", _others(lambda it, _acting: bool(it.tracker.hidden or it.tracker.concealing)))
]
