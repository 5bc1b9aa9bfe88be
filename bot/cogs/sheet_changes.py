"""Changing a sheet, by one line or in a form."""

from typing import Annotated
from zlib import crc32

from discord.ext.commands import Cog

from bot.commands.corrections import fixable
from bot.commands.handlers import on_press, shared_group, slash_command
from bot.commands.option_types import FreeText, Own, Several
from bot.layouts.sheet_layout import FixSheet, joined_notes, notes_field, show_remarks, stats_field
from bot.layouts.tracker_layout import Outcome, report
from bot.replies.reply import Action, Button, Form, Reply, lines, small
from bot.replies.spans import LIST, Text, joined, say
from bot.sheets.drafts import Draft, answerable, paste_of, read_draft
from bot.sheets.stats_line import write_stats
from bot.table import visibility
from bot.table.call import Press
from bot.table.pacing import paced_on_loop
from bot.table.records import AnyCharacter
from bot.table.table import Table
from bot.table.visibility import called, confided, named, secret
from engine.counters import check_counters
from engine.refusal import Refusal
from engine.text import fold, shorten
from engine.traits import SHEET_LENGTH


class EditSheet(Action, frozen=True, tag="edit"):
    character: str
    checksum: str
    """Of the sheet, so that a form left open cannot silently overwrite a later change."""


class SheetChanges(Cog):
    character = shared_group("character")

    @slash_command(group=character)
    async def set_(
        self,
        table: Table,
        stats: Annotated[str, FreeText("The traits to change: body 5, perception +1", SHEET_LENGTH)],
        character: Several = None,
    ) -> Reply:
        """Change some traits"""
        with answerable(stats, stats):
            paste, changes = paste_of(table, stats), []
            async for who in paced_on_loop(table.characters.controlled_actors(character)):
                draft = read_draft(table, table.game_of(who), paste, who.name, who.sheet, changes=True)
                changes.append(_change(table, who, draft, who.notes))
        return _reply(table, changes)

    @slash_command(group=character)
    def edit(self, table: Table, character: Own = None) -> Reply:
        """Change the whole sheet and its notes in a form"""
        return Reply(form=_form(table, table.characters.controlled_one(character)))

    @on_press(FixSheet)
    def fix(self, table: Table, fix: FixSheet, _press: Press) -> Reply:
        return Reply(form=_form(table, visibility.check_control(table, table.character_or_refuse(fix.character))))

    @on_press(EditSheet)
    def edit_by_form(self, table: Table, edit: EditSheet, press: Press) -> Reply:
        who = visibility.check_control(table, table.character_or_refuse(edit.character))
        form, answers = _form(table, who), press.answers or [""]
        with fixable(form, answers), answerable(answers[0], answers[0]):
            if form.id != press.id:
                raise Refusal(
                    f"{called(table, who)}'s sheet changed while the form was open. Submit yours again to replace it."
                )
            draft = read_draft(table, table.game_of(who), paste_of(table, answers[0]), who.name, who.sheet)
            reply = _reply(table, [_change(table, who, draft, answers[1] if len(answers) > 1 else who.notes)])
        if draft.unused:
            reply.buttons = [Button("Fix it", FixSheet(who.id).id)]
        return reply


def _change(table: Table, who: AnyCharacter, draft: Draft, notes: str) -> tuple[Outcome, Text]:
    """Puts the draft on the character. Returns how that reads, and the character's part of the summary."""
    counters = tuple({fold(counter.name): counter for counter in (*who.counters, *draft.counters)}.values())
    check_counters(counters)
    notes = joined_notes(notes, draft.notes)
    changed = who.updated(sheet=draft.sheet, notes=notes, counters=counters, tracker=draft.tracker(who.tracker))
    table.records.put(changed)
    before, after = draft.game.write_sheet(who.sheet), draft.game.write_sheet(draft.sheet)
    before, after = [*before, *map(str, who.counters)], [*after, *map(str, counters)]
    title = say(named(who), "'s sheet is unchanged" if changed == who else "'s sheet changes")
    was = ", ".join(trait for trait in before if trait not in after)
    now = ", ".join(trait for trait in after if trait not in before)
    remarks = lines(small("The notes changed.") if notes != who.notes else None, show_remarks([draft]))
    tracked = _tracker_change(table, who, changed)
    detail = lines(now and f"Now {now}", small(was and f"Was {was}"), tracked, remarks)
    return Outcome(who, title, detail, with_tracker=False), joined([title, now], ": ")


def _tracker_change(table: Table, before: AnyCharacter, after: AnyCharacter) -> Text:
    """The tracker's figures, if the sheet has changed them."""
    game = table.game_of(after)
    numbers = game.health(after).numbers
    return "" if numbers == game.health(before).numbers else secret(after, numbers)


def _reply(table: Table, changes: list[tuple[Outcome, Text]]) -> Reply:
    outcomes = [outcome for outcome, _ in changes]
    reply = confided(report(table, outcomes), [outcome.character for outcome in outcomes])
    reply.summary = joined([summary for _, summary in changes], LIST)
    return reply


def _form(table: Table, who: AnyCharacter) -> Form:
    game = table.game_of(who)
    checksum = crc32((write_stats(game, who.sheet) + who.notes).encode())
    fields = (stats_field(game, "\n".join(game.write_sheet(who.sheet))), notes_field(who.notes))
    return Form(shorten(called(table, who), 22) + f" · {game.title}", EditSheet(who.id, f"{checksum:x}").id, fields)
