"""Avalore's HP: losing it and regaining it."""

from discord.ext.commands import Cog

from bot.commands.amounts import AmountText, read_amount
from bot.commands.command import at_table
from bot.commands.groups import group
from bot.commands.shared_options import AnySeveral, Several
from bot.fights.healing import heal_or_offer, patients_named
from bot.games.avalore.game import AVALORE
from bot.games.avalore.scene import put
from bot.layouts.trackers import Outcome, report
from bot.replies.blocks import lines
from bot.replies.reply import Reply
from bot.replies.text import say
from bot.table.table import Table
from bot.table.visibility import named
from engine.avalore.tracker import hurt


class AvaloreHp(Cog):
    damage = group("damage")
    heal = group("heal")

    @damage.command(name="hp")
    @at_table()
    def damage_hp(self, table: Table, amount: AmountText, target: Several = None) -> Reply:
        """Avalore: take HP away, with no armour roll"""
        harm = read_amount(table, amount, target)
        victims = table.characters.controlled_targets(harm.target, AVALORE)
        for character in victims:
            put(table, character, hurt(character.sheet, character.tracker, harm.value))
        reply = report(table, [Outcome(it, say(named(it), f" takes {harm.value} damage")) for it in victims])
        reply.body = lines(reply.body, harm.dice)
        return reply

    @heal.command(name="hp")
    @at_table()
    def heal_hp(self, table: Table, amount: AmountText, target: AnySeveral = None) -> Reply:
        """Avalore: restore HP"""
        gain = read_amount(table, amount, target)
        return heal_or_offer(table, patients_named(table, gain.target, AVALORE), "hp", gain.value, gain.dice)
