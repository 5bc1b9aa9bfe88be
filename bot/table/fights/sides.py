"""Who is in a fight with whom: the sides, and who can be a target."""

from collections.abc import Iterator, Sequence

from bot.table.characters.newcomers import read_name
from bot.table.fights.turns import is_down, is_out
from bot.table.records import AnyCharacter, Fight
from bot.table.scope import Scope
from bot.table.table import Table
from bot.table.visibility import in_view, players_know
from bot.table.visibility.knowledge import has_appeared
from engine.fights.initiative import Fighter
from engine.refusal import Refusal
from engine.text import fold, near_miss, only_match, quote
from engine.traits import titled

PARTY_SIDE, NPC_SIDE = "party", "foes"
_OTHER_NAMES = {
    **dict.fromkeys(("party", "the party", "players", "ally", "allies", "allied", "friend", "friendly"), PARTY_SIDE),
    **dict.fromkeys(("foes", "foe", "enemy", "enemies", "hostile", "npcs"), NPC_SIDE),
}


def usual_side(typed: str) -> str | None:
    """The party or its foes, if the word means either."""
    return _OTHER_NAMES.get(fold(typed))


def read_side(typed: str, existing: Sequence[str] = ()) -> str:
    """A side's name. `blue` means one that is already there as `The Blues` or `Blue Team`, and `"Blue"` a new one."""
    name = typed.strip().strip('"“”')
    sides = {_bare(side): side for side in existing}
    if side := sides.get(_bare(name)) or usual_side(name):
        return side
    if name == typed.strip():
        if side := only_match(name, {fold(side): side for side in existing}):
            return side
        if slip := near_miss(_bare(name), sides):
            cause, meant = f"There is no side called {quote(name)}.", [sides[slip], f'"{name}"']
            raise Refusal(cause, typed=typed, meant=meant, hint="For a new side, put its name in quotes.")
    return titled(read_name(name, "side"))


def _bare(side: str) -> str:
    return fold(side).removeprefix("the ").removesuffix("s")


def sides_in(scope: Scope, fight: Fight) -> dict[str, str]:
    """The folded name of each character's side. Until there is an NPC or a party, a player with none stands alone."""
    npcs = {character.id for character in scope.existing(fight.order.ids) if character.npc}
    has_party = any(fighter.id in npcs or fighter.side == PARTY_SIDE for fighter in fighters_known(scope, fight))
    sides = {}
    for fighter in fight.order.fighters:
        if fighter.side:
            sides[fighter.id] = fold(fighter.side)
        elif fighter.id in npcs:
            sides[fighter.id] = NPC_SIDE
        else:
            sides[fighter.id] = PARTY_SIDE if has_party else fighter.id
    return sides


def fighters_known(scope: Scope, fight: Fight) -> Iterator[Fighter]:
    """All but the hidden."""
    return (fighter for fighter in fight.order.fighters if players_know(scope.character(fighter.id), "name"))


def named_sides(scope: Scope, fight: Fight) -> list[str]:
    """The sides that everyone knows the fight to have, besides the usual two."""
    names: dict[str, str] = {}
    for side in (*fight.sides, *(fighter.side for fighter in fighters_known(scope, fight))):
        if side in fight.sides or side not in ("", PARTY_SIDE, NPC_SIDE):
            names.setdefault(fold(side), side)
    return list(names.values())


def is_decided(table: Table, fight: Fight) -> bool:
    """Whether someone has fallen or left and at most one side stands, as far as the players can see."""
    side_of, seen = sides_in(table, fight), in_view(table.existing(fight.order.ids))
    sides = {side_of[character.id] for character in seen}
    standing = {side_of[character.id] for character in seen if not (is_down(table, character) or is_out(character))}
    anyone_left = any(not other.npc or has_appeared(table, other) for other in table.existing(fight.left))
    return (standing != sides or (anyone_left and fight.order.turns > 0)) and len(standing) < 2


def fighters_like(scope: Scope, character: AnyCharacter) -> list[AnyCharacter]:
    """Everyone in this channel's fight who plays the character's game."""
    fighting = scope.existing(scope.fight.order.ids) if scope.fight else []
    return [other for other in fighting if other.game == character.game]


def allies_and_foes(scope: Scope, character: AnyCharacter) -> tuple[list[AnyCharacter], list[AnyCharacter]]:
    """The character's side of this channel's fight, themselves included, and those on every other side."""
    fight = scope.fight
    if fight is None:
        return [], []
    side_of = sides_in(scope, fight)
    side = side_of.get(character.id, NPC_SIDE if character.npc else PARTY_SIDE)
    allies, foes = [], []
    for other in fighters_like(scope, character):
        if side_of[other.id] == side:
            allies.append(other)
        else:
            foes.append(other)
    return allies, foes


def allies_of(scope: Scope, character: AnyCharacter) -> list[AnyCharacter]:
    return allies_and_foes(scope, character)[0]


def foes_of(scope: Scope, character: AnyCharacter) -> list[AnyCharacter]:
    """Whether or not they stand or can be seen."""
    return allies_and_foes(scope, character)[1]


def can_be_targeted(table: Scope, character: AnyCharacter) -> bool:
    """Whether a menu may offer the character, or an attack reach them. The Out and the hidden are no target."""
    character = table.current(character)
    return players_know(character, "name") and not is_out(character)


def reveal(table: Scope, character: AnyCharacter) -> None:
    """Brings a hidden NPC into the open, as it acts. Fetch it anew with `table.current` before changing it."""
    character = table.current(character)
    if character.hidden:
        table.records.put(character.updated(hidden=False))
