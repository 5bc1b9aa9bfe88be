"""Exporting and importing one character."""

import re
from typing import Annotated

from discord.ext.commands import Cog

from bot.commands.command import at_table
from bot.commands.groups import group
from bot.commands.option_types import Attachment, FreeText
from bot.commands.shared_options import Own
from bot.exports.characters import restore_character, save_character
from bot.exports.formats import CharacterFile, read_file, write_file
from bot.layouts.trackers import introduce
from bot.replies.blocks import heading, hint, lines
from bot.replies.reply import File, Reply
from bot.replies.text import say
from bot.table import limits
from bot.table.call import Upload
from bot.table.characters import add_characters, welcome
from bot.table.table import Table
from bot.table.visibility import named
from engine.text import fold


class CharacterFiles(Cog):
    character = group("character")

    @character.command(name="export")
    @at_table()
    def export_character(self, table: Table, character: Own = None) -> Reply:
        """Save a character as a file, damage included"""
        who = table.characters.controlled_one(character)
        name = "-".join(re.findall(r"[a-z0-9]+", fold(who.name))) or "character"
        file = File(f"{name}.json", write_file(CharacterFile(save_character(table, who))))
        return Reply(
            lines(heading(named(who)), hint("`/character import` opens this on any server.")), private=True, file=file
        )

    @character.command(name="import")
    @at_table()
    def import_character(
        self,
        table: Table,
        file: Annotated[Upload, Attachment("A file from /character export", limits.CHARACTER_FILE_BYTES)],
        name: Annotated[str | None, FreeText("Another name, if its own is taken", limits.NAME_LENGTH)] = None,
    ) -> Reply:
        """Add a character from a file"""
        saved = read_file(file.content, CharacterFile).character
        owner = None if saved.npc and table.gm else table.member
        (character,) = add_characters(table, [restore_character(table, saved, owner, name)])
        welcome(table, character)
        return introduce(table, character, say("Imported ", named(character), f" · {table.game_of(character).title}"))
