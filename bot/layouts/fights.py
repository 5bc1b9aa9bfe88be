"""The order of a fight."""

from bot.layouts.trackers import glance
from bot.replies.blocks import Block, Body, Captioned, Line
from bot.replies.text import Extra, Text, Typable, bold, dotted, number, say
from bot.table import visibility
from bot.table.fights import is_unseen, unless_unseen
from bot.table.records.characters import AnyCharacter
from bot.table.records.fights import Fight
from bot.table.table import Table
from bot.table.visibility import named, secret
from engine.initiative import Fighter


def fighter_name(table: Table, fighter: Fighter) -> Text:
    character = table.character(fighter.id)
    if character is None:
        return fighter.name or visibility.SOMEONE
    return unless_unseen(table, character, named(character), visibility.SOMEONE)


def is_untouched(table: Table, character: AnyCharacter) -> bool:
    """Whether a glance at it has nothing to tell."""
    return not character.conditions and character.tracker == table.game_of(character).tracker_type()


def order_rows(table: Table, fight: Fight) -> Body:
    acting = {fighter.id for fighter in fight.order.acting_pack}
    return tuple(_row(table, fighter, acting=fighter.id in acting) for fighter in fight.order.fighters)


def _row(table: Table, fighter: Fighter, *, acting: bool) -> Block:
    character, name = table.character(fighter.id), fighter_name(table, fighter)
    score = "" if fighter.score is None else secret(character, say(" ", Typable(number(fighter.score))))
    row = say("▶ ", bold(name), score) if acting else say("▫ ", name, score)
    if character is None:
        return Captioned(row, "")
    if is_unseen(table, character.id):
        return Line(secret(character, dotted(row, glance(table, character)), row if acting else ""))
    return Captioned(row, Extra(glance(table, character), 1 if character.npc and is_untouched(table, character) else 2))
