"""Conditions, in any game."""

from collections.abc import Mapping
from typing import Annotated, Any

from discord import app_commands
from discord.ext.commands import GroupCog

from bot.commands.command import at_table
from bot.commands.option_types import FreeText, Number, Suggested
from bot.commands.shared_options import Several
from bot.commands.suggestions import among
from bot.layouts.trackers import Outcome, report
from bot.replies.reply import Reply
from bot.replies.text import say
from bot.table import limits, visibility
from bot.table.characters import read_name
from bot.table.records.characters import AnyCharacter
from bot.table.sheet_checks import read_modifier
from bot.table.table import Table
from bot.table.visibility import named
from engine.conditions import Condition
from engine.refusal import Refusal, listing
from engine.text import find_one, fold


def _held(table: Table, character: AnyCharacter) -> list[str]:
    return [*(it.name for it in character.conditions), *table.game_of(character).removable_states(table, character)]


def _to_add(table: Table, typed: str, _others: Mapping[str, Any]) -> list[str]:
    in_use = (it.name for character in table.characters.party(None) for it in character.conditions)
    return [typed.strip(), *among(typed, [*table.game().condition_names, *in_use])]


def _to_remove(table: Table, typed: str, others: Mapping[str, Any]) -> list[str]:
    """The name comes before the target, so with no target yet a GM is offered everyone's."""
    everyone = table.gm and not others.get("target")
    bearers = (
        visibility.known(table).values() if everyone else table.characters.controlled_targets(others.get("target"))
    )
    return among(typed, (name for character in bearers for name in _held(table, character)))


class Conditions(GroupCog, name="condition", description="Injuries and anything else that weighs on a character"):
    @app_commands.command()
    @at_table()
    def add(
        self,
        table: Table,
        name: Annotated[str, Suggested("What it is called", _to_add, limits.NAME_LENGTH)],
        target: Several = None,
        modifier: Annotated[str | None, FreeText("What it adds to every sheet test: -2, or -½d", 20)] = None,
        rounds: Annotated[int | None, Number("How many rounds of a fight it lasts", 1, limits.ROUNDS)] = None,
    ) -> Reply:
        """Add a condition, or replace one of the same name"""
        name, fight, outcomes = read_name(name, "condition's name"), table.fight, []
        for character in map(table.current, table.characters.controlled_targets(target)):
            game = table.game_of(character)
            if not game.add_state(table, character, fold(name)):
                anchor = fight.order.acting if fight and rounds else None
                others = [it for it in character.conditions if fold(it.name) != fold(name)]
                limits.check_room(len(others) + 1, limits.CONDITIONS, "conditions a character", "/condition remove")
                condition = Condition(name, read_modifier(game, modifier), rounds, anchor)
                table.records.put(character.updated(conditions=(*others, condition)))
            elif modifier or rounds:
                raise Refusal(f"{game.title} has its own rules for {name}. Leave `modifier` and `rounds` out.")
            outcomes.append(Outcome(character, say(named(character), f": {name}")))
        return report(table, outcomes)

    @app_commands.command()
    @at_table()
    def remove(
        self, table: Table, name: Annotated[str, Suggested("Which condition", _to_remove)], target: Several = None
    ) -> Reply:
        """Remove a condition"""
        bearers, outcomes = table.characters.controlled_targets(target), []
        held = dict.fromkeys(it for character in bearers for it in _held(table, character))
        name = find_one(
            name, held, "condition", f"There is {listing(held, 'and')}." if held else "There are none to remove."
        )
        for character in map(table.current, bearers):
            left = tuple(it for it in character.conditions if fold(it.name) != fold(name))
            if left != character.conditions:
                table.records.put(character.updated(conditions=left))
            elif name in _held(table, character):
                table.game_of(character).remove_state(table, character, name)
            else:
                continue
            outcomes.append(Outcome(character, say(named(character), f" is rid of {name}")))
        return report(table, outcomes)
