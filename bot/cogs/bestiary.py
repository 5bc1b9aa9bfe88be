"""The bestiary: sheets that NPCs are made from, which only GMs see."""

from collections.abc import Sequence
from typing import Annotated

from discord.ext.commands import GroupCog

from bot.commands.corrections import fixable
from bot.commands.handlers import on_press, slash_command
from bot.commands.option_types import Attachment, FreeText, SuggestedName
from bot.exports.formats import CharacterFile, read_file
from bot.exports.saved_characters import restore_character
from bot.games.registry import SystemKey
from bot.layouts.sheet_layout import counters_and_notes, joined_notes, notes_field, stats_field, with_remarks
from bot.replies.reply import Action, Body, Captioned, Field, Form, Refill, Reply, heading, hint, lines
from bot.replies.spans import bold, dotted, listed, prose, say
from bot.sheets.drafts import Draft, read_typed, write_stats
from bot.sheets.files import is_export, read_sheets
from bot.table import limits
from bot.table.call import Press, Rank, Upload
from bot.table.characters.newcomers import read_name
from bot.table.records import Template
from bot.table.table import Table
from engine.reading.sheets.pasted_lines import COUNTERS_LABEL
from engine.refusal import Refusal
from engine.text import find_one, fold, quote, shorten
from engine.traits import SHEET_LENGTH

_NAME_LENGTH = limits.NAME_LENGTH - len(f" {limits.COPIES}")
"""The NPCs that are made from a template are numbered."""


class TemplateForm(Action, frozen=True, tag="template"):
    game: str
    """Empty if the traits are to tell."""


def _names(table: Table) -> list[str]:
    if not table.gm:
        return []
    return sorted(template.name for template in table.records.all(Template).values())


TemplateName = Annotated[str, SuggestedName("The kind of creature: Wolf", _names, _NAME_LENGTH)]


class Bestiary(GroupCog, name="bestiary", description="Sheets to make NPCs from"):
    @slash_command(Rank.GM)
    def add(
        self,
        table: Table,
        name: TemplateName,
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
        with fixable(_form(table, name, system), [stats]):
            return _keep(table, [read_typed(table, stats, name, system)])

    @on_press(TemplateForm)
    def add_by_form(self, table: Table, action: TemplateForm, press: Press) -> Reply:
        table.require(Rank.GM, "change the bestiary")
        stats, name, notes = answers = press.answers or ["", "", ""]
        with fixable(_form(table, "", action.game), answers):
            return _keep(table, [read_typed(table, stats, read_name(name), action.game)], notes)

    @slash_command(Rank.GM)
    async def import_(
        self,
        table: Table,
        file: Annotated[Upload, Attachment("A sheet or a table: .txt, .md, .csv, .tsv", limits.CHARACTER_FILE_BYTES)],
        system: SystemKey = None,
    ) -> Reply:
        """Add the sheets in a file"""
        if is_export(file):
            saved = restore_character(table, read_file(file.content, CharacterFile).character, None)
            draft = Draft(table.game_of(saved), saved.name, saved.sheet, saved.notes, saved.counters, None, ())
            return _keep(table, [draft])
        return _keep(table, await read_sheets(table, file, None, system, _check_room))

    @slash_command(Rank.GM)
    def list_(self, table: Table) -> Reply:
        """The sheets in the bestiary"""
        table.entry.visibility = "npc"
        templates = [template for _, template in sorted(table.records.all(Template).items())]
        if not templates:
            return Reply(lines(prose("The bestiary is empty. Start with `/bestiary add`.")))
        rows = (
            Captioned(bold(template.name), shorten(write_stats(table.game(template.game), template.sheet), 120))
            for template in templates
        )
        return Reply(lines(heading("Bestiary"), *rows))

    @slash_command(Rank.GM)
    def remove(self, table: Table, name: TemplateName) -> Reply:
        """Take a sheet out of the bestiary"""
        names = [template.name for template in table.records.all(Template).values()]
        found = find_one(name, names, "template", "See `/bestiary list`.")
        table.records.drop(Template, fold(found))
        table.entry.visibility = "npc"
        return Reply(lines(heading(f"{found} is out of the bestiary")))


def _check_room(count: int) -> None:
    limits.check_room(count, limits.TEMPLATES, "templates a server", "/bestiary remove")


def _keep(table: Table, drafts: Sequence[Draft], notes: str = "") -> Reply:
    table.entry.visibility = "npc"
    replaced = [draft.name for draft in drafts if table.records.get(Template, fold(draft.name))]
    _check_room(table.count_on_server(Template) + len(drafts) - len(replaced))
    kept: dict[str, Template] = {}
    for draft in drafts:
        if len(draft.name) > _NAME_LENGTH:
            raise Refusal(f"{quote(draft.name)} is too long: a template's name has at most {_NAME_LENGTH} characters.")
        if fold(draft.name) in kept:
            raise Refusal(f"The file has {quote(draft.name)} twice. Keep one.")
        all_notes = joined_notes(notes, draft.notes)
        template = Template(fold(draft.name), draft.name, draft.game.key, draft.sheet, all_notes, draft.counters)
        kept[template.id] = template
        table.records.put(template)
    first, *others = kept.values()
    sheet: Body = ()
    if not others:
        sheet = lines(drafts[0].game.show_sheet(first.sheet), *counters_and_notes(first.counters, first.notes))
    title = dotted(listed(draft.name for draft in drafts), "in the bestiary")
    was = say("Replaced the earlier ", listed(replaced), ".") if replaced else ""
    reply = with_remarks(Reply(lines(heading(title), sheet, was)), drafts)
    reply.body = lines(reply.body, hint("`/initiative add` brings them into a fight."))
    if not others and drafts[0].unused:
        reply.buttons = [table.offer("Fix it", Refill(_form(table, first.name, None, first)))]
    return reply


def _form(table: Table, name: str, system: str | None, before: Template | None = None) -> Form:
    game = table.game(system)
    stats, notes = game.template, ""
    if before:
        system, game = before.game, table.game(before.game)
        stats, notes = "\n".join(game.write_sheet(before.sheet)), before.notes
        if before.counters:
            stats += f"\n{COUNTERS_LABEL} {', '.join(map(str, before.counters))}"
    fields = (stats_field(game, stats), Field("Name", name, _NAME_LENGTH), notes_field(notes))
    return Form("A sheet for the bestiary", TemplateForm(system or "").id, fields)
