"""Avalore's attacks, and the two defences against them."""

from dataclasses import replace
from typing import Annotated

from discord import app_commands
from discord.ext.commands import Cog

from bot.commands.command import at_table
from bot.commands.groups import group
from bot.commands.option_types import Flag, Number, Suggested
from bot.commands.shared_options import Faces, Own
from bot.games.avalore.cogs.consent import needs_consent, settle
from bot.games.avalore.cogs.targets import Opponent, opponents, weapons
from bot.games.avalore.faces import dice_against
from bot.games.avalore.game import AVALORE
from bot.games.avalore.scene import Adventurer, fight_of, put
from bot.replies.blocks import heading, hint, lines
from bot.replies.reply import Reply
from bot.table import limits
from bot.table.table import Table
from bot.table.visibility import named
from engine.avalore.attack import Attack
from engine.avalore.equipment import BLOCK, find_weapon
from engine.avalore.exchange import roll_attack
from engine.avalore.tracker import Stance
from engine.refusal import Refusal


class AvaloreAttack(Cog):
    defend = group("defend")

    @app_commands.command()
    @at_table()
    def attack(
        self,
        table: Table,
        target: Opponent,
        character: Own = None,
        weapon: Annotated[str | None, Suggested("If not the weapon on the sheet", weapons())] = None,
        modifier: Annotated[int, Number("Added to the attack roll", -limits.MODIFIER, limits.MODIFIER)] = 0,
        damage: Annotated[int | None, Number("In place of the weapon's damage", 0, limits.AMOUNT)] = None,
        area: Annotated[bool, Flag("An area attack, which reaches a target in hiding")] = False,
        faces: Faces = None,
    ) -> Reply:
        """Avalore: roll an attack, the defence and the armour, and deal the damage"""
        attacker, victim = opponents(table, character, target, area=area)
        attack = Attack(find_weapon(weapon or attacker.sheet.weapon), modifier, damage)
        with dice_against(table, victim, faces) as dice:
            exchange = roll_attack(dice, attacker, victim, attack)
        ask = needs_consent(table, attacker, victim, by_the_book=damage is None)
        return settle(table, attacker, victim, exchange, ask=ask)

    @defend.command()
    @at_table()
    def evade(self, table: Table, character: Own = None) -> Reply:
        """Avalore: roll DEX: Acrobatics against each attack until your next turn"""
        return _defend(table, table.characters.controlled_one(character, AVALORE), "evade", "Evading")

    @defend.command()
    @at_table()
    def block(self, table: Table, character: Own = None) -> Reply:
        """Avalore: raise a shield against each attack until your next turn"""
        who = table.characters.controlled_one(character, AVALORE)
        if who.sheet.shield not in BLOCK:
            raise Refusal(f"{who.name} has no shield. Add one with `/character set shield small`, or `/defend evade`.")
        return _defend(table, who, "block", "Blocking")


def _defend(table: Table, who: Adventurer, stance: Stance, state: str) -> Reply:
    put(table, who, replace(who.tracker, stance=stance))
    until = "their next turn" if fight_of(table, who) else f"`/condition remove {state.lower()}`, or a turn in a fight"
    return Reply(lines(heading(named(who), f" is {state}"), hint(f"Until {until}")))
