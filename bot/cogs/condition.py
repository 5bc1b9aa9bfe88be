"""Conditions, in any game."""

import re
from collections.abc import Sequence
from typing import Annotated

from discord.ext.commands import GroupCog
from msgspec.structs import replace

from bot.commands.handlers import Offered, on_offer, slash_command
from bot.commands.option_types import NAMES_LENGTH, FreeText, Number, Options, Several, Suggested, among
from bot.fights.afflicting import Combine, give_condition, offer_conditions, vocabulary_for, with_turn_reviewed
from bot.layouts.tracker_layout import Outcome, report
from bot.replies.reply import Reply
from bot.replies.spans import say
from bot.table import visibility
from bot.table.characters.newcomers import read_name
from bot.table.fights.bearers import end_conditions, put_condition
from bot.table.game import AnyGame
from bot.table.records import AnyCharacter
from bot.table.table import Table
from bot.table.visibility import named
from engine.fights.conditions import OUT, SURPRISED, Condition, can_stack, stacked
from engine.reading.condition_text import DURATIONS, MOST_ROUNDS, Wording, check_figures, read_wording
from engine.refusal import Refusal, listing
from engine.text import find_one, fold

_ALL = "all"
_TEMPORARY_HP = re.compile(r"(\d*) ?(?:temp(?:orary|\.)? ?(?:hp|hit ?points|health)|thp):? ?(\d*)", re.IGNORECASE)


def _held(table: Table, character: AnyCharacter) -> list[str]:
    names = dict.fromkeys(condition.name for condition in character.conditions)
    return [*names, *table.game_of(character).removable_states(table, character)]


def _to_add(table: Table, typed: str, _others: Options) -> list[str]:
    in_use = (held.name for character in table.characters.party(None) for held in character.conditions)
    return [typed.strip(), *among(typed, [*table.game().condition_names, SURPRISED, OUT, *in_use])]


def _applicable(table: Table, typed: str, others: Options) -> list[str]:
    character = table.characters.any_targets(others.get("target"))[0]
    return among(typed, vocabulary_for(table, character).applicable.values())


def _to_remove(table: Table, typed: str, others: Options) -> list[str]:
    """The name comes before the target, so with no target yet a GM is offered everyone's."""
    if table.gm and not others.get("target"):
        bearers = list(visibility.known(table).values())
    else:
        bearers = table.characters.controlled_targets(others.get("target"))
    names = list(dict.fromkeys(name for character in bearers for name in _held(table, character)))
    if len(names) > 1:
        names.append(_ALL)
    return among(typed, names)


class Conditions(GroupCog, name="condition", description="Injuries and anything else that weighs on a character"):
    @slash_command()
    def add(
        self,
        table: Table,
        name: Annotated[str, Suggested("Dazed -2 until end of next turn, or Burning 2 physical a round", _to_add)],
        target: Several = None,
        modifier: Annotated[str | None, FreeText("What it adds to a sheet test: -2, -½d, or bane", 20)] = None,
        rounds: Annotated[int | None, Number("How many rounds of a fight it lasts", 1, MOST_ROUNDS)] = None,
        applies: Annotated[str | None, Suggested("Only to attack, defence, damage or a trait", _applicable)] = None,
    ) -> Reply:
        """Add a condition, or change one of the same name"""
        outcomes, offered = [], []
        seconds: dict[str, dict[str, tuple[Condition, Condition]]] = {}
        for bearer in map(table.current, table.characters.any_targets(target)):
            wording = read_wording(name, vocabulary_for(table, bearer), modifier, rounds, applies)
            read_name(wording.name, "condition's name")
            _refuse_temporary_hp(table.game_of(bearer), wording)
            if not table.controls(bearer):
                offered.append((bearer, wording.over(None)))
                continue
            for held in _to_change(bearer, wording):
                same_name = held and fold(held.name) == fold(wording.name)
                condition = wording.over(held if same_name else None)
                outcome = give_condition(table, bearer, condition, [held] if held else [])
                if held and (way := _way_to_combine(held, wording)):
                    label, second = way
                    seconds.setdefault(label, {})[bearer.id] = condition, second.unanchored()
            outcomes.append(outcome)
        buttons = [table.offer(label, Combine(pairs), "secondary") for label, pairs in seconds.items()]
        reply = report(table, outcomes, buttons=buttons, boxes=False)
        offer_conditions(table, reply, offered)
        return with_turn_reviewed(table, reply)

    @on_offer(Combine)
    def combine(self, table: Table, offered: Offered[Combine]) -> Reply:
        outcomes = []
        for key, (first, second) in offered.data.pairs.items():
            bearer = visibility.controlled(table, key)
            namesakes = [held for held in bearer.conditions if held.stem == second.stem]
            if not namesakes:
                raise Refusal(f"{visibility.called(table, bearer)} no longer has {second.name}.")
            if _effects(first) not in map(_effects, namesakes):
                raise Refusal(f"{first.name} has changed since, so that has lapsed.")
            condition = next((stacked(held, second) for held in namesakes if held.slot == second.slot), second)
            check_figures(condition, vocabulary_for(table, bearer))
            put_condition(table, bearer, condition)
            outcomes.append(Outcome(bearer, say(named(bearer), f": {condition.name}")))
        return report(table, outcomes, boxes=False)

    @slash_command()
    def remove(
        self,
        table: Table,
        name: Annotated[str, Suggested("Which conditions: names with commas, or all", _to_remove, NAMES_LENGTH)],
        target: Several = None,
    ) -> Reply:
        """Remove conditions"""
        bearers, outcomes = table.characters.controlled_targets(target), []
        held = {character.id: _held(table, character) for character in bearers}
        wanted = _named(name, list(dict.fromkeys(held_name for names in held.values() for held_name in names)))
        for character in bearers:
            if names := [held_name for held_name in held[character.id] if fold(held_name) in wanted]:
                _remove(table, character, names)
                outcomes.append(Outcome(character, say(named(character), f" is rid of {listing(names, 'and')}")))
        return with_turn_reviewed(table, report(table, outcomes))


def _refuse_temporary_hp(game: AnyGame, wording: Wording) -> None:
    """As a condition, its figure would be added to every roll."""
    found = _TEMPORARY_HP.fullmatch(wording.name)
    if found is None:
        return
    amount = found[1] or found[2] or abs(wording.fields.get("modifier", 5))
    for track in game.tracks:
        if track.temporary:
            raise Refusal(f"Temporary {track.title} is no condition. Use `/heal {track.key} {amount} temporary:true`.")
    if "modifier" in wording.fields:
        raise Refusal(f"{game.title} has no temporary HP, and that would add to every test. Keep it with `/counter`.")


def _to_change(bearer: AnyCharacter, wording: Wording) -> Sequence[Condition | None]:
    """Those that the wording changes, or None for a new one. A state with several effects gets a new duration whole."""
    typed = wording.over(None)
    namesakes = [held for held in bearer.conditions if held.stem == typed.stem]
    if len(namesakes) > 1 and not wording.fields.keys() <= DURATIONS:
        namesakes = [held for held in namesakes if held.slot == typed.slot]
    return namesakes or [None]


def _way_to_combine(held: Condition, wording: Wording) -> tuple[str, Condition] | None:
    """The label of a button that adds back what the wording has replaced, and what it would add."""
    typed = wording.over(None)
    if wording.over(held).slot != held.slot:
        if not (held.modifier or held.favour):
            return None
        # The new one has taken over the tick, which must not happen twice.
        return "Keep both", replace(held, tick=None)
    if can_stack(held, replace(typed, applies=held.applies, weapons=held.weapons)):
        return "Stack", held
    return None


def _effects(condition: Condition) -> Condition:
    """The condition without its time, which runs down by itself."""
    return replace(condition.unanchored(), rounds=None, until=None)


def _named(typed: str, held: Sequence[str]) -> set[str]:
    """The folded names. One that is held wins over `all`, and over reading it as a list."""
    if not held:
        raise Refusal("There is no condition to remove.")
    keys = set(map(fold, held))
    if fold(typed) in keys:
        return {fold(typed)}
    if fold(typed) in (_ALL, "everything", "*"):
        return keys
    pieces = []
    for piece in re.split("[,;]", typed):
        if fold(piece) in keys:
            pieces.append(piece)
        else:
            pieces += re.split(r"(?:^| )(?:and|&) ", piece.strip())
    names = [piece.strip() for piece in pieces if piece.strip()] or [typed.strip()]
    hint = f"There is {listing(held, 'and')}."
    return {fold(find_one(name, held, "condition", hint)) for name in names}


def _remove(table: Table, character: AnyCharacter, names: Sequence[str]) -> None:
    character, game = table.current(character), table.game_of(character)
    end_conditions(table, character, lambda held: held.name in names)
    for name in names:
        character = table.current(character)
        if name in game.removable_states(table, character):
            game.remove_state(table, character, name)
