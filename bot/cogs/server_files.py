"""Exporting and importing a whole server."""

import asyncio
from typing import Annotated

from discord.ext.commands import Cog

from bot.commands.command import at_table
from bot.commands.groups import group
from bot.commands.macros import macros_of, read_macro_name, set_macros
from bot.commands.option_types import Attachment
from bot.exports.characters import game_named, restore_character, save_character
from bot.exports.formats import OwnedCharacter, SavedSettings, ServerFile, read_file, write_file
from bot.replies.blocks import heading, lines, small
from bot.replies.reply import File, Reply
from bot.table import limits
from bot.table.call import Rank, Upload
from bot.table.characters import add_characters, seat
from bot.table.records.characters import AnyCharacter, Character
from bot.table.records.members import Macros
from bot.table.roster import in_order
from bot.table.table import Table
from engine.dice.request import read_request
from engine.refusal import Refusal, listing
from engine.text import counted, fold, quote


class ServerFiles(Cog):
    data = group("data")

    @data.command(name="export")
    @at_table(Rank.GM)
    def export_server(self, table: Table) -> Reply:
        """Save this server's characters, macros and settings as a file"""
        characters = [_with_owner(table, character) for character in in_order(table.records.all(Character).values())]
        macros = {member: dict(saved.rolls) for member, saved in sorted(table.records.all(Macros).items())}
        settings = SavedSettings(
            table.settings.system, dict(table.settings.channel_systems), dict(table.settings.rules)
        )
        content = write_file(ServerFile(characters, macros, settings))
        if len(content) > min(table.call.file_limit, limits.SERVER_FILE_BYTES):
            raise Refusal("The file would be too large for Discord. The bot's host can run `tallybones backup`.")
        body = lines(
            heading(f"Exported {counted(len(characters), 'character')}"),
            small("NPCs are in it, so keep it from the players."),
        )
        return Reply(body, private=True, file=File("tallybones-server.json", content))

    @data.command(name="import")
    @at_table(Rank.GM)
    async def import_server(
        self, table: Table, file: Annotated[Upload, Attachment("A file from /data export", limits.SERVER_FILE_BYTES)]
    ) -> Reply:
        """Add all that is in a server's file, or nothing"""
        saved = read_file(file.content, ServerFile)
        restored = []
        for it in saved.characters:
            restored.append(restore_character(table, it, _owner(it)))
            await asyncio.sleep(0)  # A thousand long sheets would otherwise hold up every other server.
        added = add_characters(table, restored)
        for _, character in sorted(zip(saved.characters, added, strict=True), key=lambda pair: not pair[0].active):
            if character.owner:
                seat(table, character.owner, character, active=False)
        for member, rolls in saved.macros.items():
            _add_macros(table, int(member), rolls)
        kept = _add_settings(table, saved.settings)
        macros = counted(sum(map(len, saved.macros.values())), "macro")
        table.entry.visibility = "npc"
        note = kept and f"This server keeps its own setting for {listing(kept, 'and')}."
        return Reply(
            lines(heading(f"Imported {counted(len(added), 'character')} and {macros}"), small(note or "")), private=True
        )


def _with_owner(table: Table, character: AnyCharacter) -> OwnedCharacter:
    active = not character.npc and table.characters.active(table.game_of(character), character.owner) is character
    return OwnedCharacter(
        **vars(save_character(table, character)),
        owner=str(character.owner) if character.owner else None,
        active=active,
    )


def _owner(saved: OwnedCharacter) -> int | None:
    if saved.npc != (saved.owner is None):
        raise Refusal(f"{quote(saved.name)} must have an `owner` or be an `npc`, and not both.")
    return int(saved.owner) if saved.owner else None


def _add_macros(table: Table, member: int, rolls: dict[str, str]) -> None:
    macros = {fold(name): (name, roll) for name, roll in macros_of(table, member).items()}
    for typed, text in rolls.items():
        name, roll = read_macro_name(table, typed), str(read_request(text))
        if macros.setdefault(fold(name), (name, roll))[1] != roll:
            raise Refusal(f"A member already has another macro called {quote(name)}. Rename it in the file.")
    set_macros(table, member, dict(macros.values()))


def _add_settings(table: Table, saved: SavedSettings) -> list[str]:
    """Fills in only what is not set here, and returns what differed."""
    for name, value in saved.rules.items():
        rule = table.library.house_rules.get(name)
        if rule is None or value not in rule.values:
            raise Refusal(f"{quote(name)} set to {quote(value)} is no house rule. `/setup show` lists them.")
    system = saved.system and game_named(table, saved.system).key
    channels = {channel: game_named(table, key).key for channel, key in saved.channel_systems.items()}
    own = table.settings
    merged = own.updated(
        system=own.system or system or None,
        channel_systems={**channels, **own.channel_systems},
        rules={**saved.rules, **own.rules},
    )
    if merged != own:
        table.records.put(merged)
    kept = [name for name, value in saved.rules.items() if merged.rules[name] != value]
    if not channels.items() <= merged.channel_systems.items():
        kept.append("a channel's game")
    if system and system != merged.system:
        kept.append("the game")
    return kept
