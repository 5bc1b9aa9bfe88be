"""Lazuur's Assisting."""

from zlib import crc32

from discord import app_commands
from discord.ext.commands import Cog

from bot.commands.command import at_table
from bot.commands.rolls import read_once
from bot.commands.shared_options import Faces, Own, Roll, Target
from bot.games.lazuur.game import LAZUUR
from bot.layouts.rolls import side
from bot.replies.blocks import heading, lines, small
from bot.replies.reply import Reply
from bot.replies.text import mention
from bot.table.table import Table
from bot.table.visibility import named
from engine.lazuur.tracker import assisted
from engine.refusal import Refusal
from engine.text import counted


class LazuurAssist(Cog):
    @app_commands.command()
    @at_table()
    def assist(self, table: Table, dice: Roll, target: Target, character: Own = None, faces: Faces = None) -> Reply:
        """Lazuur: your hits become bonus dice on the target's next sheet test"""
        helped = table.characters.find(target, LAZUUR)
        reading = read_once(
            table, dice, table.characters.controlled_one(character, LAZUUR) if character else None, LAZUUR.key
        )
        if reading.system is not LAZUUR:
            raise Refusal("An assist counts hits. Roll a trait, or a pool such as `4d`.")
        table.take_faces(faces)
        byline = reading.byline(by_name=bool(character))
        result = reading.test.roll("applied", byline)
        # A helper with no character is told apart by a checksum, so that no member's id lodges on another's tracker.
        helper = reading.character.id if reading.character and byline.who else f"{crc32(str(table.member).encode()):x}"
        helped = table.current(helped)
        tracker = assisted(helped.tracker, helper, result.score)
        table.records.put(helped.updated(tracker=tracker))
        table.entry.by_dice = True
        who, gain = byline.who or mention(table.member), counted(result.score, "die", "dice")
        body = lines(heading(who, " assists ", named(helped), f" · +{gain}"), side(result, byline.italic_label))
        if len(tracker.assists) > 1:
            body = lines(body, small(f"The next sheet test gets +{sum(tracker.assists.values())} in all."))
        return Reply(body, result.buttons)
