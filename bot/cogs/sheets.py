"""Making characters, by one line or in a form."""

import re
from typing import Annotated

from discord.ext.commands import Cog

from bot.commands.corrections import fixable
from bot.commands.handlers import on_press, shared_group, slash_command
from bot.commands.option_types import Flag, FreeText, Number
from bot.games.registry import SystemKey
from bot.layouts.sheet_layout import introduce, stats_field
from bot.replies.reply import Field, Form, Reply
from bot.replies.spans import say
from bot.sheets.drafts import Draft, read_typed
from bot.table import limits, visibility
from bot.table.call import Press, Rank
from bot.table.characters.newcomers import add_characters, check_newcomers, read_name, welcome
from bot.table.characters.roster import NewCharacter
from bot.table.records import AnyCharacter
from bot.table.table import Table
from bot.table.visibility import named
from engine.text import fold
from engine.traits import SHEET_LENGTH


class Sheets(Cog):
    character = shared_group("character")

    @slash_command(group=character)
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
        if model and not system:
            system = model.game
        if stats is None and model and model.game == system:
            copy = Draft(table.game_of(model), name, model.sheet, model.notes, (), None, ())
            return _create(table, copy, npc=npc, copies=copies)
        # Refuse now, before a whole sheet is typed or mended.
        check_newcomers(table, _names(table, name, npc=npc, copies=copies))
        form = _form(table, system or "", name, npc=npc, copies=copies)
        if stats is None:
            return Reply(form=form)
        with fixable(form, [stats]):
            draft = read_typed(table, stats, name, system)
        return _create(table, draft, npc=npc, copies=copies)

    @on_press(NewCharacter)
    def create_by_form(self, table: Table, new: NewCharacter, press: Press) -> Reply:
        npc, copies = bool(new.npc), int(new.copies) if new.copies else None
        form = _form(table, new.game, "", npc=npc, copies=copies)
        if press.answers is None:
            return Reply(form=form)
        with fixable(form, press.answers):
            stats, name = press.answers
            draft = read_typed(table, stats, name.strip(), new.game)
            return _create(table, draft, npc=npc, copies=copies)


def _first_copy(table: Table, name: str) -> AnyCharacter | None:
    """Whose sheet more copies take: the lowest-numbered, or else the one with no number."""
    models = [*(copy for _, copy in sorted(_copies(table, name).items())), visibility.known(table).get(fold(name))]
    return next((model for model in models if model and table.controls(model)), None)


def _copies(table: Table, name: str) -> dict[int, AnyCharacter]:
    numbered = re.compile(rf"{re.escape(fold(name))} ([0-9]+)")
    return {int(found[1]): copy for key, copy in visibility.known(table).items() if (found := numbered.fullmatch(key))}


def _names(table: Table, name: str, *, npc: bool, copies: int | None) -> list[str]:
    if npc:
        table.require(Rank.GM, "make an NPC")
    if not copies:
        return [name]
    start = max(_copies(table, name), default=0) + 1
    return [read_name(f"{name} {number}") for number in range(start, start + copies)]


def _create(table: Table, draft: Draft, *, npc: bool, copies: int | None) -> Reply:
    owner = None if npc else table.member
    names = _names(table, read_name(draft.name), npc=npc, copies=copies)
    made = add_characters(table, [draft.character(name, owner) for name in names])
    for character in reversed(made):
        welcome(table, character)
    table.entry.listed += map(named, made)
    kind = f"{draft.game.title} {'NPC' if npc else 'character'}"
    title = say(named(made[0]), f" · new {kind}")
    if len(made) > 1:
        title = say(named(made[0]), " to ", named(made[-1]), f" · new {kind}s")
    return introduce(table, made[0], title, [draft])


def _form(table: Table, system: str, name: str, *, npc: bool, copies: int | None) -> Form:
    """With no `system`, the traits will tell the game."""
    game = table.game(system)
    fields = (stats_field(game, game.template), Field("Name", name, limits.NAME_LENGTH, required=False))
    action = NewCharacter(system, "npc" if npc else "", str(copies or ""))
    return Form(f"New {game.title} {'NPC' if npc else 'character'}", action.id, fields)
