"""The options of Avalore's commands: whom to act against, and with what."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Annotated, Any

from bot.commands.option_types import NAMES_LENGTH, Number, Suggest, Suggested, Suggestion, among, suggest_known
from bot.fights.repertoire import about
from bot.games.avalore.avalore_game import AVALORE
from bot.games.avalore.sneaking import is_known_to_sneak
from bot.games.avalore.states import Adventurer
from bot.table import limits, visibility
from bot.table.table import Table
from engine.avalore.equipment import WEAPONS
from engine.refusal import Refusal


def _others(fit: Callable[[Table, Adventurer, str], bool]) -> Suggest:
    """Suggests the Avalore characters who `fit`, which is also given the id of whoever acts."""

    def suggest(table: Table, typed: str, others: Mapping[str, Any]) -> Iterable[str]:
        actor = _actor(table, others)
        acting = actor.id if actor else ""
        fitting = set()
        for other in visibility.known(table).values():
            if other.game == AVALORE.key and other.id != acting and fit(table, other, acting):
                fitting.add(visibility.called(table, other))
        return (name for name in suggest_known(table, typed, others) if name in fitting)

    return suggest


def weapons(kinds: Collection[str]) -> Suggest:
    """The character's own come first."""

    def suggest(table: Table, typed: str, others: Mapping[str, Any]) -> Iterator[Suggestion]:
        if actor := _actor(table, others):
            fitting = {
                weapon.name: weapon for weapon in (*actor.sheet.weapons, *WEAPONS.values()) if weapon.model in kinds
            }
            for name in among(typed, fitting):
                yield f"{name} · {about(table, actor, fitting[name])}", name

    return suggest


def _lost_items(table: Table, typed: str, others: Mapping[str, Any]) -> list[str]:
    actor = _actor(table, others)
    return among(typed, [lost.item for lost in actor.tracker.lost]) if actor else []


def _actor(table: Table, others: Mapping[str, Any]) -> Adventurer | None:
    try:
        return table.characters.controlled_one(others.get("character"), AVALORE)
    except Refusal:
        return None


def _is_held(_table: Table, other: Adventurer, acting: str) -> bool:
    return acting in other.tracker.held_by


def _is_sneaking(table: Table, other: Adventurer, _acting: str) -> bool:
    return is_known_to_sneak(table, other)


Opponent = Annotated[str, Suggested("A name or an @mention", _others(lambda *_: True))]
Held = Annotated[str, Suggested("Someone you are grappling", _others(_is_held))]
Sneaking = Annotated[
    str, Suggested("Who is sneaking: names with commas, or party", _others(_is_sneaking), NAMES_LENGTH)
]
LostItem = Annotated[str | None, Suggested("Which, if you dropped several", _lost_items)]
Modifier = Annotated[int, Number("Added to your roll, as for a feat", -limits.MODIFIER, limits.MODIFIER)]
AttackModifier = Annotated[int, Number("Added to the opening attack", -limits.MODIFIER, limits.MODIFIER)]
ContestModifier = Annotated[int, Number("Added to your side of the contest", -limits.MODIFIER, limits.MODIFIER)]
