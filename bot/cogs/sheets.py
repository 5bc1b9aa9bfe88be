"""Making characters and changing their sheets, by one line or in a form."""

import re
from typing import Annotated
from zlib import crc32

from discord.ext.commands import Cog

from bot.cogs.system_option import SystemKey
from bot.commands.buttons import keeping, on_press
from bot.commands.command import at_table
from bot.commands.groups import group
from bot.commands.option_types import Flag, FreeText, Number
from bot.commands.shared_options import Own
from bot.layouts.trackers import Outcome, introduce, report
from bot.replies.actions import Action
from bot.replies.blocks import lines, small
from bot.replies.reply import Field, Form, Reply
from bot.replies.text import joined, say
from bot.table import limits, visibility
from bot.table.call import Press, Rank
from bot.table.characters import add_characters, check_newcomers, read_name, welcome
from bot.table.game import AnyGame
from bot.table.records.characters import AnyCharacter, Character
from bot.table.roster import NewCharacter
from bot.table.sheet_checks import read_stats, write_stats
from bot.table.table import Table
from bot.table.visibility import is_secret, named
from engine.refusal import Refusal
from engine.text import fold, shorten
from engine.traits import SHEET_LENGTH


class EditSheet(Action, frozen=True, tag="edit"):
    character: str
    checksum: str
    """Of the sheet, so that a form left open cannot silently overwrite a later change."""


class Sheets(Cog):
    character = group("character")

    @character.command()
    @at_table()
    def create(
        self,
        table: Table,
        name: Annotated[str, FreeText("The character's name", limits.NAME_LENGTH)],
        stats: Annotated[
            str | None, FreeText("Traits: body 4, willpower 3. Leave it out for a form", SHEET_LENGTH)
        ] = None,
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

    @on_press(NewCharacter)
    def create_by_form(self, table: Table, new: NewCharacter, press: Press) -> Reply:
        game, npc = table.game(new.game), bool(new.npc)
        copies = int(new.copies) if new.copies else None
        form = _create_form(game, "", npc=npc, copies=copies)
        if press.answers is None:
            return Reply(form=form)
        with keeping(form, press.answers):
            stats, name = press.answers
            return _create(table, game, read_name(name), _read(table, game, stats), npc=npc, copies=copies)

    @character.command(name="set")
    @at_table()
    def set_(
        self,
        table: Table,
        stats: Annotated[str, FreeText("The traits to change: body 5", SHEET_LENGTH)],
        character: Own = None,
    ) -> Reply:
        """Change some traits"""
        who = table.characters.controlled_one(character)
        return _change(table, who, read_stats(table.game_of(who), stats, who.sheet))

    @character.command()
    @at_table()
    def edit(self, table: Table, character: Own = None) -> Reply:
        """Change the whole sheet in a form"""
        return Reply(form=_edit_form(table, table.characters.controlled_one(character)))

    @on_press(EditSheet)
    def edit_by_form(self, table: Table, edit: EditSheet, press: Press) -> Reply:
        who = visibility.check_control(table, table.character_or_refuse(edit.character))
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
    models = [*(it for _, it in sorted(_copies(table, name).items())), visibility.known(table).get(fold(name))]
    return next((it for it in models if it and table.controls(it)), None)


def _copies(table: Table, name: str) -> dict[int, AnyCharacter]:
    numbered = re.compile(rf"{re.escape(fold(name))} ([0-9]+)")
    return {int(found[1]): it for key, it in visibility.known(table).items() if (found := numbered.fullmatch(key))}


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
    table.entry.listed += map(named, made)
    kind = f"{game.title} {'NPC' if npc else 'character'}"
    if len(made) == 1:
        return introduce(table, made[0], say(named(made[0]), f" · new {kind}"))
    return introduce(table, made[0], say(named(made[0]), " to ", named(made[-1]), f" · new {kind}s"))


def _change(table: Table, character: AnyCharacter, sheet: object) -> Reply:
    game = table.game_of(character)
    game.check_sheet(table, sheet, character.sheet)
    before, after = game.write_sheet(character.sheet), game.write_sheet(sheet)
    table.records.put(character.updated(sheet=sheet))
    title = say(named(character), "'s sheet is unchanged" if sheet == character.sheet else "'s sheet changes")
    was = ", ".join(trait for trait in before if trait not in after)
    now = ", ".join(trait for trait in after if trait not in before)
    detail = lines(now and f"Now {now}", small(was and f"Was {was}"))
    reply = report(table, [Outcome(character, title, detail)], private=is_secret(character))
    reply.summary = joined([title, now], ": ")
    return reply


def _stats_field(game: AnyGame, value: str) -> Field:
    return Field("Traits, with commas or one a line", value, SHEET_LENGTH, game.example, paragraph=True, required=False)


def _create_form(game: AnyGame, name: str, *, npc: bool, copies: int | None) -> Form:
    fields = (_stats_field(game, game.template), Field("Name", name, limits.NAME_LENGTH))
    action = NewCharacter(game.key, "npc" if npc else "", str(copies or ""))
    return Form(f"New {game.title} {'NPC' if npc else 'character'}", action.id, fields)


def _edit_form(table: Table, character: AnyCharacter) -> Form:
    game = table.game_of(character)
    checksum = crc32(write_stats(game, character.sheet).encode())
    field = _stats_field(game, "\n".join(game.write_sheet(character.sheet)))
    return Form(shorten(character.name, 22) + f" · {game.title}", EditSheet(character.id, f"{checksum:x}").id, (field,))
