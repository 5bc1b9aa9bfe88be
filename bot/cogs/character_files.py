"""Exporting a character, and importing characters from files."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Annotated

from discord.ext.commands import Cog

from bot.commands.handlers import shared_group, slash_command
from bot.commands.option_types import Attachment, Flag, FreeText, Own
from bot.exports.formats import CharacterFile, read_file, write_file
from bot.exports.saved_characters import restore_character, save_character
from bot.games.registry import SystemKey
from bot.layouts.sheet_layout import introduce, with_remarks
from bot.replies.reply import File, Reply, heading, hint, lines
from bot.replies.spans import listed, say
from bot.sheets.drafts import Draft
from bot.sheets.files import is_export, read_sheets
from bot.table import limits
from bot.table.call import Rank, Upload
from bot.table.characters.newcomers import add_characters, check_room_for, welcome
from bot.table.records import AnyCharacter
from bot.table.table import Table
from bot.table.visibility import confided, named
from engine.reading.sheets.printout import IMPORTED_LABEL
from engine.text import fold


class CharacterFiles(Cog):
    character = shared_group("character")

    @slash_command(group=character, name="export")
    def export_character(self, table: Table, character: Own = None) -> Reply:
        """Save a character as a file, damage included"""
        who = table.characters.controlled_one(character)
        name = "-".join(re.findall(r"[a-z0-9]+", fold(who.name))) or "character"
        file = File(f"{name}.json", write_file(CharacterFile(save_character(table, who))))
        return Reply(
            lines(heading(named(who)), hint("`/character import` opens this on any server.")), private=True, file=file
        )

    @slash_command(group=character, name="import")
    async def import_character(
        self,
        table: Table,
        file: Annotated[
            Upload, Attachment("An export, a sheet or a table: .txt, .md, .csv", limits.CHARACTER_FILE_BYTES)
        ],
        name: Annotated[str | None, FreeText("Another name, if its own is taken", limits.NAME_LENGTH)] = None,
        system: SystemKey = None,
        npc: Annotated[bool | None, Flag("Hidden from players, as a GM's sheets are unless this is false")] = None,
    ) -> Reply:
        """Add characters from a file"""
        if npc:
            table.require(Rank.GM, "make an NPC")
        if is_export(file):
            saved = read_file(file.content, CharacterFile).character
            restored = restore_character(table, saved, _owner(table, npc, by_default=saved.npc), name)
            return _arrive(table, add_characters(table, [restored], from_file=not name), ())
        drafts = await read_sheets(table, file, name, system, partial(check_room_for, table))
        owner = _owner(table, npc, by_default=True)
        made = add_characters(table, [draft.character(draft.name, owner) for draft in drafts])
        return _arrive(table, made, drafts)


def _owner(table: Table, npc: bool | None, *, by_default: bool) -> int | None:
    """Whose an import is. `by_default` says whether a GM's is an NPC when the option is left out."""
    if npc is None:
        npc = table.gm and by_default
    if npc:
        return None
    return table.member


def _arrive(table: Table, made: list[AnyCharacter], drafts: Sequence[Draft]) -> Reply:
    first = made[0]
    welcome(table, first)
    game = table.game_of(first).title
    if len(made) == 1:
        return introduce(table, first, say(f"{IMPORTED_LABEL} ", named(first), f" · {game}"), drafts)
    table.entry.listed += map(named, made)
    kind = "NPCs" if first.npc else "characters"
    names = [named(character) for character in made]
    body = lines(heading(f"Imported {len(made)} {game} {kind}"), listed(names, most=50))
    reply = confided(Reply(body, summary=say("Imported ", listed(names))), made)
    return with_remarks(reply, drafts, made)
