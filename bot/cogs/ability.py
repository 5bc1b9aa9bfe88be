"""Putting one ability on a sheet, and taking it off."""

from typing import Annotated

from discord.ext.commands import GroupCog
from msgspec.structs import replace

from bot.commands.corrections import fixable
from bot.commands.handlers import on_press, slash_command
from bot.commands.option_types import Options, Own, Suggested, among
from bot.fights.combat import require_abilities
from bot.replies.reply import Action, Field, Form, Reply, heading, lines, small
from bot.replies.spans import Typable, say
from bot.sheets.ability_writing import (
    CLAUSES_LENGTH,
    clauses_of,
    next_clauses,
    pattern_fields,
    whole_line,
    with_ability,
)
from bot.table import visibility
from bot.table.call import Press
from bot.table.game import AnyGame
from bot.table.records import AnyCharacter, Template
from bot.table.table import Table
from bot.table.visibility import confided, named
from engine.reading.abilities.grammar import read_ability_name
from engine.reading.sheets.pasted_lines import unmarked
from engine.refusal import Refusal, listing
from engine.text import find_one, fold, plain, shorten
from engine.traits import SHEET_LENGTH

_IN_AN_ID = str.maketrans(":~", "：～")
"""An id is parted at these. Reading the name turns them back."""


class AbilityForm(Action, frozen=True, tag="ability"):
    character: str
    name: str


def _subject(table: Table, others: Options) -> tuple[AnyGame, AnyCharacter | None]:
    """The game, and whose sheet the command is about to change, if that is known yet."""
    try:
        who = table.characters.controlled_one(others.get("character"))
    except Refusal:
        return require_abilities(table.game()), None
    return require_abilities(table.game_of(who)), who


def _next_clauses(table: Table, typed: str, others: Options) -> list[str]:
    game, who = _subject(table, others)
    return next_clauses(game, who, typed)


def _catalogued(table: Table, typed: str, others: Options) -> list[str]:
    game, _ = _subject(table, others)
    return among(typed, game.reader.grammar.catalogue)


def _owned(table: Table, typed: str, others: Options) -> list[str]:
    _, who = _subject(table, others)
    return among(typed, (ability.name for ability in who.sheet.abilities)) if who else []


class Abilities(GroupCog, name="ability", description="Spells, feats, weapons and actions on a sheet"):
    @slash_command()
    def add(
        self,
        table: Table,
        name: Annotated[str, Suggested("What it is called, or its whole line", _catalogued, CLAUSES_LENGTH)],
        does: Annotated[
            str | None, Suggested("Its clauses, with commas. Leave it out for a form", _next_clauses, CLAUSES_LENGTH)
        ] = None,
        character: Own = None,
    ) -> Reply:
        """Put a spell, a feat or an action on a sheet, in a few words or with a form"""
        who = _holder(table, character)
        if not does and whole_line(table.game_of(who), unmarked(plain(name))):
            return _add(table, who, "", name)
        name = read_ability_name(unmarked(plain(name)))
        for known, kind in table.game_of(who).reader.grammar.catalogue.items():
            if fold(known) == fold(name):
                name, does = known, does or kind
        if does:
            return _add(table, who, name, does)
        return Reply(form=_form(table, who, name))

    @on_press(AbilityForm)
    def add_by_form(self, table: Table, action: AbilityForm, press: Press) -> Reply:
        who = visibility.controlled(table, action.character)
        name = read_ability_name(unmarked(plain(action.name)))
        form, answers = _form(table, who, name), press.answers or ()
        if len(answers) == 1:
            with fixable(_line_form(form, ""), answers):
                return _add(table, who, name, answers[0])
        form = replace(form, fields=pattern_fields(table.game_of(who), who))
        if len(answers) != len(form.fields):
            return Reply(form=form)
        with fixable(form, answers):
            return _add(table, who, name, clauses_of(table.game_of(who), answers))

    @slash_command()
    def remove(
        self, table: Table, name: Annotated[str, Suggested("Which one", _owned)], character: Own = None
    ) -> Reply:
        """Take a weapon, a spell, a feat or an action off a sheet"""
        who = _holder(table, character)
        owned, game = {ability.name: ability for ability in who.sheet.abilities}, table.game_of(who)
        advice = f"The sheet has {listing(owned, 'and')}." if owned else "The sheet has none."
        gone = owned.pop(find_one(name, owned, "ability", advice))
        # Read again, since another ability may attack with this one.
        sheet = game.read_sheet("", replace(who.sheet, abilities=tuple(owned.values())))
        table.records.put(who.updated(sheet=sheet))
        body = lines(heading(named(who), f" loses {gone.name}"), small(f"Was {game.reader.grammar.write_line(gone)}"))
        return confided(Reply(body), [who])


def _holder(table: Table, typed: str | None) -> AnyCharacter:
    try:
        who = table.characters.controlled_one(typed)
    except Refusal:
        if table.gm and (template := table.records.get(Template, fold(typed or ""))):
            how = f"`/bestiary add {template.name}` opens it, and each ability is a line there"
            raise Refusal(f"{template.name} is a sheet in the bestiary. {how}: see `/help abilities`.") from None
        raise
    require_abilities(table.game_of(who))
    return who


def _form(table: Table, who: AnyCharacter, name: str) -> Form:
    """Menus for a new ability. One that the sheet has is changed as its line, since it may say more than they can."""
    game = table.game_of(who)
    form = Form(shorten(name, 22), AbilityForm(who.id, name.translate(_IN_AN_ID)).id, pattern_fields(game, who))
    for ability in who.sheet.abilities:
        if fold(ability.name) == fold(name):
            return _line_form(form, game.reader.grammar.write_line(ability))
    return form


def _line_form(form: Form, line: str) -> Form:
    return replace(form, fields=(Field("Its line, as on the sheet", line, SHEET_LENGTH, paragraph=True),))


def _add(table: Table, who: AnyCharacter, name: str, does: str) -> Reply:
    game = table.game_of(who)
    sheet, ability = with_ability(game, who.sheet, name, does)
    table.records.put(who.updated(sheet=sheet))
    write = game.reader.grammar.write_line
    replaced = [old for old in who.sheet.abilities if fold(old.name) == fold(ability.name) and old != ability]
    counters = {fold(counter.name).removesuffix("s") for counter in who.counters}
    lacking = [cost.counter for cost in ability.spend if fold(cost.counter).removesuffix("s") not in counters]
    body = lines(
        heading(named(who), f" has {ability.name}"),
        game.explain_ability(ability),
        small(write(ability)),
        *(small(f"Was {write(old)}") for old in replaced),
        *(small(say("It needs a counter: ", Typable(f"/counter {counter} 10"))) for counter in lacking),
    )
    return confided(Reply(body), [who])
