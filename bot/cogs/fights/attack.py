"""Attacking and defending, in every game that has them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any

from discord import app_commands
from discord.ext.commands import Cog

from bot.commands.handlers import Method, slash_command
from bot.commands.option_types import Described, Flag, FreeText, Number, Own, Several, Suggestion, Targets, among
from bot.fights.combat import Combat, combat_of, require_combat
from bot.fights.deeds import deeds_reply, one_reply
from bot.fights.repertoire import about, usual_weapon
from bot.fights.using import declare_typed, perform
from bot.games.registry import GAMES
from bot.replies.reply import Reply
from bot.rolls.typed_rolls import RealDice
from bot.table import limits
from bot.table.records import AnyCharacter
from bot.table.table import Table
from engine.refusal import Refusal, listing
from engine.text import shorten

_COMBATS = [game for game in GAMES if isinstance(game, Combat)]
_MODIFYING = listing((game.title for game in _COMBATS if game.modifies_defences), "and")

DefenceModifier = Annotated[int, Number(f"{_MODIFYING}: added to each roll of it", -limits.MODIFIER, limits.MODIFIER)]


def _weapons(table: Table, typed: str, others: Mapping[str, Any]) -> list[Suggestion]:
    attacker = _attacker(table, others.get("character"))
    combat = require_combat(table, attacker, attacks=True)
    weapons = {each.name: each for each in combat.abilities(table, attacker) if each.is_weapon_or_spell}
    suggested: list[Suggestion] = []
    for name in among(typed, [*weapons, *combat.common_weapons]):
        with suppress(Refusal):  # It has been knocked from their hand.
            weapon = weapons.get(name) or combat.weapon_named(table, attacker, name)
            suggested.append((f"{name} · {about(table, attacker, weapon)}", name))
    return suggested


class Attacking(Cog):
    defend = app_commands.Group(name="defend", description="Choose how to meet attacks")

    def __init__(self) -> None:
        for key in dict.fromkeys(key for game in _COMBATS for key in game.defences):
            _DefenceCommand(key).add_to(self.defend)

    @slash_command()
    def attack(
        self,
        table: Table,
        target: Targets,
        character: Own = None,
        weapon: Annotated[str | None, Described("A weapon or spell, if not the sheet's first", _weapons)] = None,
        modifier: Annotated[str | None, FreeText("Added to the attack roll: +2, or -1 bane", 50)] = None,
        damage: Annotated[int | None, Number("In place of the weapon's damage", 0, limits.AMOUNT)] = None,
        area: Annotated[bool, Flag("An area attack, which reaches a target in hiding")] = False,
        unavoidable: Annotated[bool, Flag("It cannot be evaded, dodged or blocked")] = False,
        faces: RealDice = None,
    ) -> Reply:
        """Roll an attack, the defence and the armour, and deal the damage"""
        attacker = _attacker(table, character, target)
        combat = require_combat(table, attacker, attacks=True)
        ability = combat.weapon_named(table, attacker, weapon) if weapon else usual_weapon(table, attacker)
        if not (ability.attacks or ability.track):
            raise Refusal(f"{ability.name} is no attack. Try `/use {ability.name}`.")
        use = declare_typed(table, attacker, ability, target, modifier)
        use = use._replace(damage=damage, area=area, unavoidable=unavoidable)
        return deeds_reply(table, [perform(table, use, faces)])


def _attacker(table: Table, typed: str | None, target: str = "") -> AnyCharacter:
    """With nobody named: the caller's character whose turn it is, or their active one in the target's game."""
    if typed:
        return table.characters.controlled_one(typed)
    if attacker := table.character_by_default("attacker", table.characters.with_the_turn(None)):
        return attacker
    game = table.game_of(table.characters.find_several(target)[0]) if target else None
    return (game and table.characters.default(game)) or table.characters.controlled_one(None)


class _DefenceCommand:
    """`/defend KEY`, for all the games that declare that defence."""

    def __init__(self, key: str) -> None:
        self._key = key

    def add_to(self, group: app_commands.Group) -> None:
        games = [game for game in _COMBATS if self._key in game.defences]
        description = shorten(". ".join(f"{game.title}: {game.defences[self._key]}" for game in games), 100)
        method: Method = _DefenceCommand.choose
        if any(game.modifies_defences for game in games):
            method = _DefenceCommand.choose_modified
        command = slash_command(group=group, name=self._key, description=description)(method)
        command.binding = self

    def choose(self, table: Table, character: Several = None) -> Reply:
        return self.choose_modified(table, character)

    def choose_modified(self, table: Table, character: Several = None, modifier: DefenceModifier = 0) -> Reply:
        replies = []
        defenders = table.characters.controlled_actors(character) if character else [self._defender(table)]
        for defender in defenders:
            combat, title = require_combat(table, defender, attacks=True), table.game_of(defender).title
            if not combat.defences:
                raise Refusal(f"{defender.name} plays {title}, which has no defence to choose.")
            if self._key not in combat.defences:
                options = listing(f"`/defend {key}`" for key in combat.defences)
                raise Refusal(f"{defender.name} plays {title}, which has no {self._key}. Use {options}.")
            replies.append((defender, combat.defend(table, defender, self._key, modifier)))
        return one_reply(replies)

    def _defender(self, table: Table) -> AnyCharacter:
        """The caller's usual character, unless only one in another game has this defence."""
        usual = table.characters.controlled_one(None)
        for character in (usual, *map(table.characters.default, table.library.games.values())):
            combat = combat_of(table, character) if character else None
            if character and combat and self._key in combat.defences:
                return character
        return usual
