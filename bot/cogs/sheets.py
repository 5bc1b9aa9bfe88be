"""Making characters and changing their sheets, by one line or in a form."""

import re
from dataclasses import replace
from typing import Annotated
from zlib import crc32

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs.command import at_table
from bot.cogs.option import Flag, Number, Text
from bot.cogs.options import Own, SystemKey
from bot.cogs.press import Press, keeping, on_press
from bot.replies.trackers import Outcome, introduce, report
from bot.table import limits
from bot.table.call import Rank
from bot.table.cast import add_characters, check_newcomers, read_name, welcome
from bot.table.game import AnyGame
from bot.table.markdown import escape, lines
from bot.table.records import AnyCharacter, Character
from bot.table.reply import Field, Form, Reply
from bot.table.sheets import read_stats, write_stats
from bot.table.table import Table
from engine.refusal import Refusal
from engine.text import fold, shorten
from engine.traits import SHEET_LENGTH


class Sheets(Cog):
    character = app_commands.Group(name="character", description="Characters and their sheets")

    @character.command()
    @at_table()
    def create(
        self,
        table: Table,
        name: Annotated[str, Text("The character's name", limits.NAME_LENGTH)],
        stats: Annotated[str | None, Text("Traits: body 4, willpower 3. Leave it out for a form", SHEET_LENGTH)] = None,
        system: SystemKey = None,
        npc: Annotated[bool | None, Flag("A GM's character, hidden from players")] = None,
        copies: Annotated[int | None, Number("Make several: Wolf 1, Wolf 2, ...", 1, limits.COPIES)] = None,
    ) -> Reply:
        """Make a character, in one line or with a form"""
        name = read_name(name)
        model = _first_copy(table, name) if copies else None
        if npc is None:
            npc = bool(copies and table.gm)
        game = table.game(system or (model.game if model else None))
        if stats is None and model and model.game == game.key:
            return _create(table, game, name, model.sheet, npc=npc, copies=copies)
        if stats is None:
            # Refuse now, before a whole sheet is typed.
            check_newcomers(table, _names(table, name, npc=npc, copies=copies))
            return Reply(form=_create_form(game, name, npc=npc, copies=copies))
        return _create(table, game, name, _read(table, game, stats), npc=npc, copies=copies)

    @on_press("create")
    def create_by_form(self, table: Table, press: Press) -> Reply:
        system, npc, count = press.argument.split(":")
        game, copies = table.game(system), int(count) if count else None
        form = _create_form(game, "", npc=bool(npc), copies=copies)
        if press.answers is None:
            return Reply(form=form)
        with keeping(form, press.answers):
            stats, name = press.answers
            return _create(table, game, read_name(name), _read(table, game, stats), npc=bool(npc), copies=copies)

    @character.command(name="set")
    @at_table()
    def set_(
        self,
        table: Table,
        stats: Annotated[str, Text("The traits to change: body 5", SHEET_LENGTH)],
        character: Own = None,
    ) -> Reply:
        """Change some traits"""
        who = table.characters.acting(character)
        return _change(table, who, read_stats(table.game_of(who), stats, who.sheet))

    @character.command()
    @at_table()
    def edit(self, table: Table, character: Own = None) -> Reply:
        """Change the whole sheet in a form"""
        return Reply(form=_edit_form(table, table.characters.acting(character)))

    @on_press("edit")
    def edit_by_form(self, table: Table, press: Press) -> Reply:
        who = table.characters.controlled(table.characters.still(press.argument.partition(":")[0]))
        form, answers = _edit_form(table, who), press.answers or [""]
        with keeping(form, answers):
            if form.id != press.id:
                raise Refusal(f"{who.name}'s sheet changed while the form was open. Submit yours again to replace it.")
            return _change(table, who, read_stats(table.game_of(who), answers[0]))


def _read(table: Table, game: AnyGame, stats: str) -> object:
    try:
        sheet = read_stats(game, stats)
    except Refusal as refusal:
        raise Refusal(f"{refusal} (I read this as {game.title}. For another game, add `system`.)") from None
    game.check_sheet(table, sheet, None)
    return sheet


def _first_copy(table: Table, name: str) -> AnyCharacter | None:
    """Whose sheet more copies take: the lowest-numbered, or else the one with no number."""
    models = [*(it for _, it in sorted(_copies(table, name).items())), table.characters.known().get(fold(name))]
    return next((it for it in models if it and table.characters.controls(it)), None)


def _copies(table: Table, name: str) -> dict[int, AnyCharacter]:
    numbered = re.compile(rf"{re.escape(fold(name))} ([0-9]+)")
    return {int(found[1]): it for key, it in table.characters.known().items() if (found := numbered.fullmatch(key))}


def _names(table: Table, name: str, *, npc: bool, copies: int | None) -> list[str]:
    if npc:
        table.require(Rank.GM, "make an NPC")
    start = max(_copies(table, name), default=0) + 1 if copies else 0
    return [read_name(f"{name} {number}") for number in range(start, start + copies)] if copies else [name]


def _create(table: Table, game: AnyGame, name: str, sheet: object, *, npc: bool, copies: int | None) -> Reply:
    owner = None if npc else table.member
    names = _names(table, name, npc=npc, copies=copies)
    made = add_characters(table, [Character("", it, game.key, owner, sheet, game.tracker_type()) for it in names])
    for character in reversed(made):
        welcome(table, character)
    shown = [table.name(character) for character in made]
    who = shown[0] if len(made) == 1 else f"{shown[0]} to {shown[-1]}"
    heading = f"{who} · new {game.title} {'NPC' if npc else 'character'}{'s' * (len(made) > 1)}"
    return introduce(table, made[0], heading)


def _change(table: Table, character: AnyCharacter, sheet: object) -> Reply:
    game = table.game_of(character)
    game.check_sheet(table, sheet, character.sheet)
    before, after = game.write_sheet(character.sheet), game.write_sheet(sheet)
    table.records.put(replace(character, sheet=sheet))
    heading = f"{table.name(character)}'s sheet {'is unchanged' if sheet == character.sheet else 'changes'}"
    was, now = ([it for it in one if it not in other] for one, other in ((before, after), (after, before)))
    detail = lines((now and f"Now {escape(', '.join(now))}") or "", (was and f"-# Was {escape(', '.join(was))}") or "")
    reply = report(table, [Outcome(character, heading, detail)], private=character.npc)
    reply.summary = f"{heading}: {escape(', '.join(now))}".removesuffix(": ")
    return reply


def _stats_field(game: AnyGame, value: str) -> Field:
    return Field("Traits, with commas or one a line", value, SHEET_LENGTH, game.example, paragraph=True, required=False)


def _create_form(game: AnyGame, name: str, *, npc: bool, copies: int | None) -> Form:
    fields = [_stats_field(game, game.template), Field("Name", name, limits.NAME_LENGTH)]
    return Form(
        f"New {game.title} {'NPC' if npc else 'character'}", f"create:{game.key}:{'npc' * npc}:{copies or ''}", fields
    )


def _edit_form(table: Table, character: AnyCharacter) -> Form:
    """Its id holds a checksum of the sheet, so that a form left open cannot silently overwrite a later change."""
    game = table.game_of(character)
    checksum = crc32(write_stats(game, character.sheet).encode())
    field = _stats_field(game, "\n".join(game.write_sheet(character.sheet)))
    return Form(shorten(character.name, 22) + f" · {game.title}", f"edit:{character.id}:{checksum:x}", [field])
