"""Avalore's buttons that belong to no command: Death save and Overcast."""

from discord.ext.commands import Cog

from bot.commands.handlers import Offered, on_offer
from bot.fights.deeds import deeds_reply
from bot.fights.repertoire import is_used_up, use_up
from bot.fights.using import declare, perform
from bot.games.avalore.avalore_combat import OVERCAST, Overcast
from bot.games.avalore.checks import AvaloreTest, checks_reply
from bot.games.avalore.states import DeathSave
from bot.replies.reply import Reply
from bot.table import visibility
from bot.table.table import Table
from bot.table.visibility import called
from engine.avalore.check import DEATH_SAVE, Check
from engine.avalore.dying import saves_due
from engine.avalore.figures import can_overcast
from engine.fights.resolver import shortage_of
from engine.refusal import Refusal


class AvaloreButtons(Cog):
    @on_offer(DeathSave, once=False)
    def death_save(self, table: Table, offered: Offered[DeathSave]) -> Reply:
        due = [character for character in table.existing(offered.data.characters) if saves_due(character)]
        if not due:
            raise Refusal("No death save is due any more.")
        rollers = visibility.rolling_for(table, due)
        save = Check(DEATH_SAVE, ())
        return checks_reply([(AvaloreTest(table, roller, save).roll("single"), roller) for roller in rollers])

    @on_offer(Overcast, only_asker="That spell is someone else's.")
    def overcast(self, table: Table, offered: Offered[Overcast]) -> Reply:
        """If the anima has since come back, it is an ordinary cast."""
        asked = offered.data
        caster = visibility.controlled(table, asked.character)
        spell = next((ability for ability in caster.sheet.abilities if ability.name == asked.spell), None)
        if spell is None:
            raise Refusal("That spell is no longer on the sheet.")
        targets = [table.character_or_refuse(key) for key in asked.targets]
        use = declare(table, caster, spell, targets)._replace(modifier=asked.modifier)
        if shortage_of(use) and is_used_up(table, caster, OVERCAST):
            raise Refusal(
                f"{called(table, caster)} has already overcast today. A GM starts the next day with `/gm new-day`."
            )
        if shortage_of(use) and can_overcast(use):
            use = use._replace(overdraws=True)
            use_up(table, caster, OVERCAST)
        return deeds_reply(table, [perform(table, use, asked.faces)])
