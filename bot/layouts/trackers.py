"""Showing characters' trackers. This is the one place that decides whether an NPC's numbers are shown."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.table.markdown import dotted, escape, fits, lines, small
from bot.table.records import AnyCharacter
from bot.table.reply import Button, Reply
from bot.table.table import Table
from engine.text import counted


class Outcome(NamedTuple):
    """What a command did to one character."""

    character: AnyCharacter
    heading: str
    detail: str = ""
    """Lines for below the tracker, fit for anyone to read."""
    numbers: str = ""
    """Small print that would give an NPC's tracker away."""


def shows_numbers(table: Table, character: AnyCharacter, *, private: bool = False) -> bool:
    return not character.npc or (private and table.gm)


def tracker(table: Table, character: AnyCharacter, *, private: bool = False, explained: bool = False) -> str:
    game, numbers = table.game_of(character), shows_numbers(table, character, private=private)
    boxes = game.show_tracker(character) if numbers else f"**{game.health(character).word}**"
    marks = _marks(table, character, numbers=numbers, explained=explained)
    return lines(boxes, *(f"- {mark}" for mark in marks)) if explained else lines(boxes, dotted(*marks))


def glance(table: Table, character: AnyCharacter, *, private: bool = False) -> str:
    """The tracker on one line."""
    health, numbers = table.game_of(character).health(character), shows_numbers(table, character, private=private)
    return dotted(health.numbers if numbers else health.word, *_marks(table, character, numbers=numbers))


def captioned(name: str, glanced: str) -> str:
    """A name with its glance, which moves to the small print if a phone would wrap it."""
    return dotted(name, glanced) if len(glanced) <= 20 else f"{name}\n-# {glanced}"


def report(
    table: Table, outcomes: Sequence[Outcome], *, private: bool = False, buttons: Sequence[Button] = ()
) -> Reply:
    """Each character's outcome over their tracker as it now stands: in full for a few, at a glance for many."""
    outcomes = [outcome._replace(character=table.characters.again(outcome.character)) for outcome in outcomes]
    text = ""
    if len(outcomes) <= 3:
        text = lines(*(_in_full(table, outcome, private=private) for outcome in outcomes))
    for detail in (True, False):
        if not (text and fits(text)):
            text = lines(
                *(
                    lines(
                        captioned(f"**{it.heading}**", glance(table, it.character, private=private)), it.detail * detail
                    )
                    for it in outcomes
                )
            )
    return Reply(text, buttons, private, summary="; ".join([outcome.heading for outcome in outcomes]))


def sheet_and_tracker(table: Table, character: AnyCharacter) -> str:
    """For an NPC, only in a GM's private reply. The sheet's footnotes go last, in place of the tracker's."""
    sheet = table.game_of(character).show_sheet(character.sheet).split("\n")
    state = tracker(table, character, private=True, explained=True).split("\n")
    notes = [line for line in sheet if line.startswith("-# ")]
    return lines(*(line for line in sheet + state if not (notes and line.startswith("-# "))), *notes)


def introduce(table: Table, character: AnyCharacter, heading: str) -> Reply:
    return Reply(lines(f"### {heading}", sheet_and_tracker(table, character)), private=character.npc)


def _in_full(table: Table, outcome: Outcome, *, private: bool) -> str:
    numbers = outcome.numbers and shows_numbers(table, outcome.character, private=private) * outcome.numbers
    return lines(
        f"### {outcome.heading}", tracker(table, outcome.character, private=private), outcome.detail, small(numbers)
    )


def _marks(table: Table, character: AnyCharacter, *, numbers: bool, explained: bool = False) -> list[str]:
    game = table.game_of(character)
    marks = game.states(table, character, explained=explained)
    for condition in character.conditions:
        modifier = game.write_modifier(condition.modifier) if condition.modifier and numbers else ""
        rounds = f"({counted(condition.rounds, 'round')})" if condition.rounds else ""
        marks.append(" ".join(filter(None, (escape(condition.name), modifier, rounds))))
    return marks
