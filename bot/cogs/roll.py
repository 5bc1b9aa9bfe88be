"""Rolling dice, and their odds."""

from typing import Annotated, Literal

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs.command import at_table
from bot.cogs.option import OneOf
from bot.cogs.options import Anyone, Faces, Roll, Several, SystemKey
from bot.cogs.press import Offered, Press, on_offer, on_press
from bot.replies.charts import show_odds
from bot.replies.rolls import roll_reply, rolls_reply
from bot.table.conclusion import Veiled
from bot.table.markdown import escape, lines, mention
from bot.table.reading import read_roll
from bot.table.reply import Button, Reply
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
        rollers = table.characters.targets(character, table.game(system) if system else None) if character else [None]
        readings = [read_roll(table, dice, roller, system) for roller in rollers]
        check_dice(sum([reading.request.repeats * reading.test.dice for reading in readings]))
        table.take_faces(faces)
        table.draft.visibility, table.draft.rolled = visibility, dice.strip()
        first = readings[0]
        remark = "" if first.system is first.game else first.game.remark_on_notation(first.request.body)
        if len(readings) == first.request.repeats == 1:
            byline = first.byline(table, named=bool(character))
            return roll_reply(first.test.roll("single", byline), byline, remark)
        bylines = [(reading, reading.byline(table, named=bool(character))) for reading in readings]
        return rolls_reply(
            [(it.test.roll("several", by), by) for it, by in bylines for _ in range(it.request.repeats)], remark
        )

    @on_offer("reveal", Veiled)
    def reveal(self, table: Table, offered: Offered[Veiled]) -> Reply:
        if table.member != offered.entry.member:
            raise Refusal("Only the member who rolled can reveal it.")
        table.draft.visibility = "public"
        table.amend(offered.entry, visibility="public")
        for character in table.characters.existing(offered.entry.subjects):
            if escape(character.name) in offered.data.text:  # An NPC may have been renamed since.
                table.name(character)
        text = lines(offered.data.text, f"-# Revealed by {mention(table.member)}")
        return Reply(text, offered.data.buttons)

    @on_offer("view", Veiled, once=False)
    def view(self, table: Table, offered: Offered[Veiled]) -> Reply:
        if table.member != offered.entry.member and not table.gm:
            raise Refusal("Only the member who rolled, and GMs, can view that roll.")
        return Reply(offered.data.text, offered.data.buttons, private=True)

    @app_commands.command()
    @at_table(anywhere=True)
    def odds(self, table: Table, dice: Roll, character: Anyone = None, system: SystemKey = None) -> Reply:
        """The exact chances of a roll"""
        named = table.characters.readable(table.characters.find(character)) if character else None
        reading = read_roll(table, dice, named, system)
        reading.test.check_odds()
        byline = reading.byline(table, named=bool(character))
        if reading.request.repeats > 1:
            byline = byline._replace(label=f"{byline.label} (each of the {reading.request.repeats} rolls)".strip())
        secret = byline.who and reading.character and reading.character.npc
        buttons = [] if secret else [Button("Share", f"share:{table.member}")]
        return Reply(private=True, later=lambda: Reply(show_odds(reading.test.odds(), byline), buttons, private=True))

    @on_press("share")
    def share(self, table: Table, press: Press) -> Reply:
        if press.argument != str(table.member):
            raise Refusal("Only the member who asked can share that.")
        return Reply(press.text)
