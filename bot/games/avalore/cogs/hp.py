"""Avalore's HP: losing it and regaining it."""

from discord.ext.commands import Cog

from bot.commands.command import at_table
from bot.commands.groups import group
from bot.commands.shared_options import Amount, Several
from bot.games.avalore.game import AVALORE
from bot.games.avalore.scene import put
from bot.layouts.trackers import Outcome, report
from bot.replies.reply import Reply
from bot.replies.text import say
from bot.table.table import Table
from bot.table.visibility import named, secret
from engine.avalore.tracker import heal, hurt


class AvaloreHp(Cog):
    damage = group("damage")
    heal = group("heal")

    @damage.command(name="hp")
    @at_table()
    def damage_hp(self, table: Table, amount: Amount, target: Several = None) -> Reply:
        """Avalore: take HP away, with no armour roll"""
        victims = table.characters.controlled_targets(target, AVALORE)
        for character in victims:
            put(table, character, hurt(character.sheet, character.tracker, amount))
        return report(table, [Outcome(it, say(named(it), f" takes {amount} damage")) for it in victims])

    @heal.command(name="hp")
    @at_table()
    def heal_hp(self, table: Table, amount: Amount, target: Several = None) -> Reply:
        """Avalore: restore HP"""
        outcomes = []
        for character in table.characters.controlled_targets(target, AVALORE):
            put(table, character, heal(character.sheet, character.tracker, amount))
            healed = min(amount, character.tracker.damage, character.sheet.hp)
            outcomes.append(
                Outcome(
                    character,
                    say(named(character), " heals ", secret(character, str(healed or "no"), str(amount)), " damage"),
                )
            )
        return report(table, outcomes)
