"""Rolling dice, and their odds."""

from typing import Annotated, Literal

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs.system_option import SystemKey
from bot.commands.buttons import Offered, on_offer
from bot.commands.command import at_table
from bot.commands.option_types import OneOf
from bot.commands.rolls import read_roll
from bot.commands.shared_options import Anyone, Faces, Roll, Several
from bot.layouts.charts import show_odds
from bot.layouts.rolls import roll_reply, rolls_reply
from bot.replies.blocks import lines, small
from bot.replies.common_actions import Reveal, Share, View
from bot.replies.reply import Button, Reply
from bot.replies.text import mention, prose, say
from bot.table import visibility
from bot.table.table import Table
from engine.dice.limits import check_dice
from engine.refusal import Refusal

Veil = Annotated[Literal["public", "secret", "gm"], OneOf("Who sees the result", ("public", "secret", "gm"))]


class Rolling(Cog):
    @app_commands.command()
    @at_table(anywhere=True)
    def roll(
        self,
        table: Table,
        dice: Roll,
        character: Several = None,
        system: SystemKey = None,
        visibility: Veil = "public",
        faces: Faces = None,
    ) -> Reply:
        """Roll a pool, a trait, general notation or a macro"""
        rollers = (
            table.characters.controlled_targets(character, table.game(system) if system else None)
            if character
            else [None]
        )
        readings = [read_roll(table, dice, roller, system) for roller in rollers]
        check_dice(sum([reading.request.repeats * reading.test.dice for reading in readings]))
        table.take_faces(faces)
        table.entry.visibility, table.entry.rolled = visibility, dice.strip()
        first = readings[0]
        remark = "" if first.system is first.game else prose(first.game.remark_on_notation(first.request.body))
        if len(readings) == first.request.repeats == 1:
            byline = first.byline(by_name=bool(character))
            return roll_reply(first.test.roll("single", byline), byline, remark)
        bylines = [(reading, reading.byline(by_name=bool(character))) for reading in readings]
        return rolls_reply(
            [(it.test.roll("several", by), by) for it, by in bylines for _ in range(it.request.repeats)], remark
        )

    @on_offer(Reveal)
    def reveal(self, table: Table, offered: Offered[Reveal]) -> Reply:
        if table.member != offered.entry.member:
            raise Refusal("Only the member who rolled can reveal it.")
        table.entry.visibility = "public"
        table.amend(offered.entry, visibility="public", channel=table.call.channel)
        body = lines(offered.data.body, small(say("Revealed by ", mention(table.member))))
        return Reply(body, offered.data.buttons, paged=True)

    @on_offer(View, once=False)
    def view(self, table: Table, offered: Offered[View]) -> Reply:
        if not visibility.sees_secret_dice_of(table, offered.entry.member):
            raise Refusal("Only the member who rolled, and GMs, can view that roll.")
        return Reply(offered.data.body, offered.data.buttons, private=True, paged=True)

    @app_commands.command()
    @at_table(anywhere=True)
    def odds(self, table: Table, dice: Roll, character: Anyone = None, system: SystemKey = None) -> Reply:
        """The exact chances of a roll"""
        chosen = visibility.check_readable(table, table.characters.find(character)) if character else None
        reading = read_roll(table, dice, chosen, system)
        heavy = reading.test.has_heavy_odds()
        byline = reading.byline(by_name=bool(character))
        if reading.request.repeats > 1:
            byline = byline._replace(label=f"{byline.label} (each of the {reading.request.repeats} rolls)".strip())
        tells_secrets = byline.who and visibility.is_secret(reading.character)
        buttons = [] if tells_secrets else [Button("Share", Share(table.member).id)]

        def charted() -> Reply:
            return Reply(show_odds(reading.test.odds(), byline), buttons, private=True)

        return Reply(private=True, later=charted) if heavy else charted()
