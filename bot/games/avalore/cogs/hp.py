"""Avalore's HP: losing it and regaining it."""

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs.command import at_table
from bot.cogs.options import Amount, Several
from bot.games.avalore.game import AVALORE
from bot.games.avalore.scene import put
from bot.replies.trackers import Outcome, report
from bot.table.reply import Reply
from bot.table.table import Table
from engine.avalore.tracker import heal, hurt


class AvaloreHp(Cog):
    damage = app_commands.Group(name="damage", description="Deal damage")
    heal = app_commands.Group(name="heal", description="Erase damage")

    @damage.command(name="hp")
    @at_table()
    def damage_hp(self, table: Table, amount: Amount, target: Several = None) -> Reply:
        """Avalore: take HP away, with no armour roll"""
        victims = table.characters.targets(target, AVALORE)
        for character in victims:
            put(table, character, hurt(character.sheet, character.tracker, amount))
        return report(table, [Outcome(it, f"{table.name(it)} takes {amount} damage") for it in victims])

    @heal.command(name="hp")
    @at_table()
    def heal_hp(self, table: Table, amount: Amount, target: Several = None) -> Reply:
        """Avalore: restore HP"""
        outcomes = []
        for character in table.characters.targets(target, AVALORE):
            put(table, character, heal(character.sheet, character.tracker, amount))
            healed = amount if character.npc else min(amount, character.tracker.damage, character.sheet.hp)
            outcomes.append(Outcome(character, f"{table.name(character)} heals {healed or 'no'} damage"))
        return report(table, outcomes)
