"""Avalore's buttons that belong to no command: Death save and Overcast."""

from discord.ext.commands import Cog

from bot.commands.handlers import Offered, on_offer
from bot.games.avalore.checks import CheckTest, checks_reply
from bot.games.avalore.overcasting import Overcast, overcast
from bot.games.avalore.states import DeathSave
from bot.replies.reply import Reply
from bot.table.table import Table
from bot.table.visibility import check_control
from engine.avalore.check import DEATH_SAVE, Check
from engine.avalore.dying import saves_due
from engine.refusal import Refusal


class AvaloreButtons(Cog):
    @on_offer(DeathSave, once=False)
    def death_save(self, table: Table, offered: Offered[DeathSave]) -> Reply:
        """A GM stands in for players only once the NPCs and their own characters have rolled."""
        due = [character for character in table.existing(offered.data.characters) if saves_due(character)]
        if not due:
            raise Refusal("No death save is due any more.")
        controlled = [character for character in due if table.controls(character)] or [check_control(table, due[0])]
        rollers = [character for character in controlled if table.plays(character)] or controlled
        save = Check(DEATH_SAVE, ())
        return checks_reply([(CheckTest(table, roller, save).roll("single"), roller) for roller in rollers])

    @on_offer(Overcast, only_asker="That spell is someone else's.")
    def overcast(self, table: Table, offered: Offered[Overcast]) -> Reply:
        return overcast(table, offered.data)
