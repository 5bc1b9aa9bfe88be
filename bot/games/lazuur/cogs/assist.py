"""Lazuur's Assisting."""

from dataclasses import replace
from zlib import crc32

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs.command import at_table
from bot.cogs.options import Faces, Own, Roll, Target
from bot.games.lazuur.game import LAZUUR
from bot.replies.rolls import side
from bot.table.markdown import lines, mention
from bot.table.reading import read_once
from bot.table.reply import Reply
from bot.table.table import Table
from engine.refusal import Refusal
from engine.text import counted


class LazuurAssist(Cog):
    @app_commands.command()
    @at_table()
    def assist(self, table: Table, dice: Roll, target: Target, character: Own = None, faces: Faces = None) -> Reply:
        """Lazuur: your hits become bonus dice on the target's next sheet test"""
        helped = table.characters.find(target, LAZUUR)
        reading = read_once(table, dice, table.characters.acting(character, LAZUUR) if character else None, LAZUUR.key)
        if reading.system is not LAZUUR:
            raise Refusal("An assist counts hits. Roll a trait, or a pool such as `4d`.")
        table.take_faces(faces)
        byline = reading.byline(table, named=bool(character))
        result = reading.test.roll("applied", byline)
        # A helper with no character is told apart by a checksum, so that no member's id lodges on another's tracker.
        helper = reading.character.id if reading.character and byline.who else f"{crc32(str(table.member).encode()):x}"
        helped = table.characters.again(helped)
        assists = {key: hits for key, hits in {**helped.tracker.assists, helper: result.score}.items() if hits}
        table.records.put(replace(helped, tracker=replace(helped.tracker, assists=assists)))
        table.draft.by_dice = True
        who = byline.who or mention(table.member)
        text = lines(
            f"### {who} assists {table.name(helped)} · +{counted(result.score, 'die', 'dice')}",
            side(result, byline.italic_label),
            f"-# The next sheet test gets +{sum(assists.values())} in all." * (len(assists) > 1),
        )
        return Reply(text, result.buttons)
