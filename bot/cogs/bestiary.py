"""The bestiary: sheets that NPCs are made from, which only GMs see."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs.system_option import SystemKey
from bot.commands import suggestions
from bot.commands.buttons import on_press
from bot.commands.command import at_table
from bot.commands.forms import fixable
from bot.commands.option_types import Attachment, FreeText, Suggested
from bot.commands.sheet_forms import joined_notes, notes_field, stats_field
from bot.exports.characters import restore_character
from bot.exports.formats import CharacterFile, read_file
from bot.layouts.sheets import show_notes, show_remarks
from bot.replies.actions import Action
from bot.replies.blocks import Captioned, heading, hint, lines
from bot.replies.reply import Field, Form, Reply
from bot.replies.text import bold, dotted, listed, prose, say
from bot.sheets.checks import write_stats
from bot.sheets.drafts import Draft, paste_of, read_new
from bot.sheets.files import is_export, read_sheets
from bot.table import limits
from bot.table.call import Press, Rank, Upload
from bot.table.characters import read_name
from bot.table.records.characters import Template
from bot.table.table import Table
from engine.refusal import Refusal
from engine.text import find_one, fold, quote, shorten
from engine.traits import SHEET_LENGTH

_NAME_LENGTH = limits.NAME_LENGTH - len(f" {limits.COPIES}")
"""The NPCs that are made from a template are numbered."""


class TemplateForm(Action, frozen=True, tag="template"):
    game: str
    """Empty if the traits are to tell."""


def _names(table: Table, typed: str, _others: Mapping[str, Any]) -> list[str]:
    return suggestions.among(typed, sorted(it.name for it in table.records.all(Template).values())) if table.gm else []


Name = Annotated[str, Suggested("The kind of creature: Wolf", _names, _NAME_LENGTH)]


class Bestiary(Cog):
    bestiary = app_commands.Group(name="bestiary", description="Sheets to make NPCs from")

    @bestiary.command()
    @at_table(Rank.GM)
    def add(
        self,
        table: Table,
        name: Name,
        stats: Annotated[
            str | None, FreeText("Traits: body 2, weapon bite 3P. Leave it out for a form", SHEET_LENGTH)
        ] = None,
        system: SystemKey = None,
    ) -> Reply:
        """Keep a sheet to make NPCs from, or change one"""
        name = read_name(name)
        if stats is None:
            before = table.records.get(Template, fold(name))
            if before and system not in (None, before.game):
                before = None
            return Reply(form=_form(table, name, system, before))
        with fixable(_form(table, name, system, None), [stats]):
            return _keep(table, [read_new(table, paste_of(table, stats), name, system)])

    @on_press(TemplateForm)
    def add_by_form(self, table: Table, action: TemplateForm, press: Press) -> Reply:
        table.require(Rank.GM, "change the bestiary")
        stats, name, notes = answers = press.answers or ["", "", ""]
        with fixable(_form(table, "", action.game, None), answers):
            draft = read_new(table, paste_of(table, stats), read_name(name), action.game)
            return _keep(table, [draft], notes)

    @bestiary.command(name="import")
    @at_table(Rank.GM)
    async def import_(
        self,
        table: Table,
        file: Annotated[Upload, Attachment("A sheet or a table: .txt, .md, .csv, .tsv", limits.CHARACTER_FILE_BYTES)],
        system: SystemKey = None,
    ) -> Reply:
        """Add the sheets in a file"""
        if is_export(file):
            it = restore_character(table, read_file(file.content, CharacterFile).character, None)
            return _keep(table, [Draft(table.game_of(it), it.name, it.sheet, it.notes, it.counters, None, ())])
        return _keep(table, await read_sheets(table, file, None, system, _check_room))

    @bestiary.command(name="list")
    @at_table(Rank.GM)
    def list_(self, table: Table) -> Reply:
        """The sheets in the bestiary"""
        table.entry.visibility = "npc"
        templates = [it for _, it in sorted(table.records.all(Template).items())]
        if not templates:
            return Reply(lines(prose("The bestiary is empty. Start with `/bestiary add`.")))
        rows = (Captioned(bold(it.name), shorten(write_stats(table.game(it.game), it.sheet), 120)) for it in templates)
        return Reply(lines(heading("Bestiary"), *rows))

    @bestiary.command()
    @at_table(Rank.GM)
    def remove(self, table: Table, name: Name) -> Reply:
        """Take a sheet out of the bestiary"""
        names = [it.name for it in table.records.all(Template).values()]
        found = find_one(name, names, "template", "See `/bestiary list`.")
        table.records.drop(Template, fold(found))
        table.entry.visibility = "npc"
        return Reply(lines(heading(f"{found} is out of the bestiary")))


def _check_room(count: int) -> None:
    limits.check_room(count, limits.TEMPLATES, "templates a server", "/bestiary remove")


def _keep(table: Table, drafts: Sequence[Draft], notes: str = "") -> Reply:
    table.entry.visibility = "npc"
    replaced = [it.name for it in drafts if table.records.get(Template, fold(it.name))]
    _check_room(table.count_on_server(Template) + len(drafts) - len(replaced))
    kept: dict[str, Template] = {}
    for it in drafts:
        if len(it.name) > _NAME_LENGTH:
            raise Refusal(f"{quote(it.name)} is too long: a template's name has at most {_NAME_LENGTH} characters.")
        if fold(it.name) in kept:
            raise Refusal(f"The file has {quote(it.name)} twice. Keep one.")
        more = "\n".join([it.notes, *map(str, it.counters)])
        kept[fold(it.name)] = Template(fold(it.name), it.name, it.game.key, it.sheet, joined_notes(notes, more))
        table.records.put(kept[fold(it.name)])
    first, *others = kept.values()
    sheet = () if others else lines(drafts[0].game.show_sheet(first.sheet), *show_notes(first.notes))
    title = dotted(listed(it.name for it in drafts), "in the bestiary")
    was = say("Replaced the earlier ", listed(replaced), ".") if replaced else ""
    return Reply(
        lines(heading(title), sheet, was, show_remarks(drafts), hint("`/initiative add` brings them into a fight."))
    )


def _form(table: Table, name: str, system: str | None, before: Template | None) -> Form:
    game = table.game(before.game if before else system)
    stats = "\n".join(game.write_sheet(before.sheet)) if before else game.template
    fields = (stats_field(game, stats), Field("Name", name, _NAME_LENGTH), notes_field(before.notes if before else ""))
    return Form("A sheet for the bestiary", TemplateForm(game.key if before or system else "").id, fields)
