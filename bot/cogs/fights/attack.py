"""Attacking and defending, in every game that has them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any

from discord import app_commands
from discord.ext.commands import Cog

from bot.commands.handlers import slash_command
from bot.commands.option_types import Described, Flag, FreeText, Number, Own, Several, Suggestion, Targets, among
from bot.fights.combat import combat_of, require_combat
from bot.fights.deeds import deeds_reply, one_reply
from bot.fights.repertoire import about, usual_weapon
from bot.fights.using import declare_typed, perform
from bot.replies.reply import Reply
from bot.rolls.typed_rolls import RealDice
from bot.table import limits
from bot.table.records import AnyCharacter
from bot.table.table import Table
from engine.refusal import Refusal, listing

DefenceModifier = Annotated[int, Number("Avalore: added to each roll of it", -limits.MODIFIER, limits.MODIFIER)]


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

    @slash_command(group=defend)
    def basic(self, table: Table, character: Several = None) -> Reply:
        """Lazuur: defend with Reaction alone"""
        return _defend(table, character, "basic")

    @slash_command(group=defend)
    def dodge(self, table: Table, character: Several = None) -> Reply:
        """Lazuur: defend with Defense and Reaction"""
        return _defend(table, character, "dodge")

    @slash_command(group=defend)
    def parry(self, table: Table, character: Several = None) -> Reply:
        """Lazuur: defend with Defense and Intuition"""
        return _defend(table, character, "parry")

    @slash_command(group=defend)
    def block(self, table: Table, character: Several = None, modifier: DefenceModifier = 0) -> Reply:
        """Take blows on a shield: in Lazuur to resist them better, in Avalore until your next turn"""
        return _defend(table, character, "block", modifier)

    @slash_command(group=defend)
    def evade(self, table: Table, character: Several = None, modifier: DefenceModifier = 0) -> Reply:
        """Avalore: roll DEX: Acrobatics against each attack until your next turn"""
        return _defend(table, character, "evade", modifier)


def _attacker(table: Table, typed: str | None, target: str = "") -> AnyCharacter:
    """With nobody named: the caller's character whose turn it is, or their active one in the target's game."""
    if typed:
        return table.characters.controlled_one(typed)
    if attacker := table.character_by_default("attacker", table.characters.with_the_turn(None)):
        return attacker
    game = table.game_of(table.characters.find_several(target)[0]) if target else None
    return (game and table.characters.default(game)) or table.characters.controlled_one(None)


def _defend(table: Table, typed: str | None, defence: str, modifier: int = 0) -> Reply:
    replies = []
    for character in table.characters.controlled_actors(typed) if typed else [_defender(table, defence)]:
        combat, title = require_combat(table, character, attacks=True), table.game_of(character).title
        if not combat.defences:
            raise Refusal(f"{character.name} plays {title}, which has no defence to choose.")
        if defence not in combat.defences:
            options = listing(f"`/defend {kind}`" for kind in combat.defences)
            raise Refusal(f"{character.name} plays {title}, which has no {defence}. Use {options}.")
        replies.append((character, combat.defend(table, character, defence, modifier)))
    return one_reply(replies)


def _defender(table: Table, defence: str) -> AnyCharacter:
    """The caller's usual character, unless only one in another game has this defence."""
    usual = table.characters.controlled_one(None)
    for character in (usual, *map(table.characters.default, table.library.games.values())):
        combat = combat_of(table, character) if character else None
        if character and combat and defence in combat.defences:
            return character
    return usual
