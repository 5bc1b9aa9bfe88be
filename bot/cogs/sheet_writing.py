"""Writing a sheet, by one line or in a form: to change a character, or to make one."""

from typing import Annotated
from zlib import crc32

from discord.ext.commands import GroupCog

from bot.cogs.character import ABOUT_CHARACTERS
from bot.commands.corrections import fixable
from bot.commands.handlers import on_press, slash_command
from bot.commands.option_types import Flag, FreeText, Number, Own, Several
from bot.games.registry import SystemKey
from bot.layouts.sheet_layout import FixSheet, introduce, joined_notes, notes_field, show_remarks, stats_field
from bot.layouts.tracker_layout import Outcome, report
from bot.replies.reply import Action, Button, Field, Form, Reply, lines, small
from bot.replies.spans import LIST, Text, joined, say
from bot.sheets.drafts import Draft, answerable, paste_of, read_draft, read_typed, write_stats
from bot.table import limits, visibility
from bot.table.call import Press, Rank
from bot.table.characters.newcomers import add_characters, check_newcomers, read_name, welcome
from bot.table.characters.roster import NewCharacter
from bot.table.pacing import paced_on_loop
from bot.table.records import AnyCharacter
from bot.table.table import Table
from bot.table.visibility import called, confided, named, secret
from engine.counters import check_counters
from engine.reading.character_names import copies_of
from engine.refusal import Refusal
from engine.text import fold, shorten
from engine.traits import SHEET_LENGTH


class EditSheet(Action, frozen=True, tag="edit"):
    character: str
    checksum: str
    """Of the sheet, so that a form left open cannot silently overwrite a later change."""


class SheetWriting(GroupCog, group_name="character", description=ABOUT_CHARACTERS):
    @slash_command()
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
        return _changes_reply(table, changes)

    @slash_command()
    def edit(self, table: Table, character: Own = None) -> Reply:
        """Change the whole sheet and its notes in a form"""
        return Reply(form=_edit_form(table, table.characters.controlled_one(character)))

    @on_press(FixSheet)
    def fix(self, table: Table, fix: FixSheet, _press: Press) -> Reply:
        return Reply(form=_edit_form(table, visibility.controlled(table, fix.character)))

    @on_press(EditSheet)
    def edit_by_form(self, table: Table, edit: EditSheet, press: Press) -> Reply:
        who = visibility.controlled(table, edit.character)
        form, answers = _edit_form(table, who), press.answers or [""]
        with fixable(form, answers), answerable(answers[0], answers[0]):
            if form.id != press.id:
                raise Refusal(
                    f"{called(table, who)}'s sheet changed while the form was open. Submit yours again to replace it."
                )
            draft = read_draft(table, table.game_of(who), paste_of(table, answers[0]), who.name, who.sheet)
            reply = _changes_reply(table, [_change(table, who, draft, answers[1] if len(answers) > 1 else who.notes)])
        if draft.unused:
            reply.buttons = [Button("Fix it", FixSheet(who.id).id)]
        return reply

    @slash_command()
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
        form = _new_form(table, system or "", name, npc=npc, copies=copies)
        if stats is None:
            return Reply(form=form)
        with fixable(form, [stats]):
            draft = read_typed(table, stats, name, system)
        return _create(table, draft, npc=npc, copies=copies)

    @on_press(NewCharacter)
    def create_by_form(self, table: Table, new: NewCharacter, press: Press) -> Reply:
        npc, copies = bool(new.npc), int(new.copies) if new.copies else None
        form = _new_form(table, new.game, "", npc=npc, copies=copies)
        if press.answers is None:
            return Reply(form=form)
        with fixable(form, press.answers):
            stats, name = press.answers
            draft = read_typed(table, stats, name.strip(), new.game)
            return _create(table, draft, npc=npc, copies=copies)


# Changing a character


def _change(table: Table, who: AnyCharacter, draft: Draft, notes: str) -> tuple[Outcome, Text]:
    """Puts the draft on the character. Returns how that reads, and the character's part of the summary."""
    counters = tuple({fold(counter.name): counter for counter in (*who.counters, *draft.counters)}.values())
    check_counters(counters)
    notes = joined_notes(notes, draft.notes)
    changed = who.updated(sheet=draft.sheet, notes=notes, counters=counters, tracker=draft.tracker(who.tracker))
    table.records.put(changed)
    before = [*draft.game.write_sheet(who.sheet), *map(str, who.counters)]
    after = [*draft.game.write_sheet(draft.sheet), *map(str, counters)]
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


def _changes_reply(table: Table, changes: list[tuple[Outcome, Text]]) -> Reply:
    outcomes = [outcome for outcome, _ in changes]
    reply = confided(report(table, outcomes), [outcome.character for outcome in outcomes])
    reply.summary = joined([summary for _, summary in changes], LIST)
    return reply


def _edit_form(table: Table, who: AnyCharacter) -> Form:
    game = table.game_of(who)
    checksum = crc32((write_stats(game, who.sheet) + who.notes).encode())
    fields = (stats_field(game, "\n".join(game.write_sheet(who.sheet))), notes_field(who.notes))
    return Form(shorten(called(table, who), 22) + f" · {game.title}", EditSheet(who.id, f"{checksum:x}").id, fields)


# Making a character


def _first_copy(table: Table, name: str) -> AnyCharacter | None:
    """Whose sheet more copies take: the lowest-numbered, or else the one with no number."""
    numbered = [copy for _, copy in sorted(_copies(table, name).items())]
    models = [*numbered, visibility.known(table).get(fold(name))]
    return next((model for model in models if model and table.controls(model)), None)


def _copies(table: Table, name: str) -> dict[int, AnyCharacter]:
    """The characters of this name, by their number."""
    known = visibility.known(table)
    return {number: known[key] for number, key in copies_of(fold(name), known).items()}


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


def _new_form(table: Table, system: str, name: str, *, npc: bool, copies: int | None) -> Form:
    """With no `system`, the traits will tell the game."""
    game = table.game(system)
    fields = (stats_field(game, game.template), Field("Name", name, limits.NAME_LENGTH, required=False))
    action = NewCharacter(system, "npc" if npc else "", str(copies or ""))
    return Form(f"New {game.title} {'NPC' if npc else 'character'}", action.id, fields)
