"""Giving a condition: at once to those whom the caller controls, and as an offer to the rest."""

from collections.abc import Sequence

from bot.fights.cards import CardLog, turn_card, with_card
from bot.fights.consent import ask, by_answerer
from bot.layouts.tracker_layout import Outcome, show_conditions
from bot.replies.reply import Action, Reply, heading, lines, small
from bot.replies.spans import LIST, Text, joined, listed, parts_of, prose, say
from bot.table.fights.bearers import check_bare, end_conditions, put_condition
from bot.table.fights.order_changes import review_turn
from bot.table.fights.turns import acting_characters, current_fight, fight_anywhere, is_out, under_way
from bot.table.records import AnyCharacter, Character
from bot.table.table import Table
from bot.table.visibility import in_view, may_read, named, secret
from engine.fights.conditions import Condition
from engine.reading.condition_text import ConditionVocabulary, write_condition
from engine.text import fold


class WaitingConditions(Action, frozen=True, tag="conditions"):
    conditions: dict[str, Condition]
    """By bearer."""
    deed: Text
    fight: int = 0
    """When the fight started with which they would end, and so the offer does."""


class Combine(Action, frozen=True, tag="stack"):
    """Stack, or Keep both: adding back a condition that one of its name has replaced."""

    pairs: dict[str, tuple[Condition, Condition]]
    """The new one and the old, by bearer."""


def vocabulary_for(table: Table, bearer: AnyCharacter) -> ConditionVocabulary:
    """Without a sheet that the caller may not read, since refusing a trait would tell what is on it."""
    return table.game_of(bearer).condition_vocabulary(bearer.sheet if may_read(table, bearer) else None)


def offer_conditions(table: Table, reply: Reply, offered: Sequence[tuple[AnyCharacter, Condition]]) -> None:
    """Adds to the reply a question for each player concerned, and for a GM."""
    for bearer, condition in offered:
        game = table.game_of(bearer)
        if fold(condition.name) in map(fold, game.state_names):
            check_bare(game, condition)
    groups = by_answerer(offered)
    for group in groups:
        bearers = [bearer for bearer, _ in group]
        names = listed(map(named, bearers))
        written = dict.fromkeys(
            write_condition(condition, vocabulary_for(table, bearer)) for bearer, condition in group
        )
        title = say(names, " would get ", listed(written))
        reply.body = lines(reply.body, heading(title))
        reply.summary = joined([*parts_of(reply.summary or ""), title], LIST)
        conditions = {bearer.id: condition for bearer, condition in group}
        first = group[0][1]
        fight = fight_anywhere(table, bearers[0]) if first.is_timed or first.bears_on_order else None
        waiting = WaitingConditions(conditions, say(first.name, " for ", names), fight.started if fight else 0)
        ask(table, reply, bearers, waiting, "", one_of_several=len(groups) > 1)


def give_condition(
    table: Table, bearer: AnyCharacter, condition: Condition, changed: Sequence[Condition] = ()
) -> Outcome:
    """Puts a condition on, and tells what it replaced and whether it will end by itself.

    `changed` holds any that go with it, besides the one in its slot.
    """
    bearer, notes = table.current(bearer), list[Text]()
    replaced = [held for held in bearer.conditions if held.slot == condition.slot or held in changed]
    end_conditions(table, bearer, changed.__contains__)
    put_condition(table, bearer, condition)
    title = say(named(bearer), f": {condition.name}")
    if [held.unanchored() for held in replaced] == [condition.unanchored()]:
        title = say(named(bearer), f" already has {condition.name}")
    elif replaced:
        note = say("It replaces ", listed(show_conditions(table.game_of(bearer), bearer, replaced)), ".")
        if replaced[0].name == condition.name:  # An NPC's figures are secret, and the name alone would say nothing.
            note = secret(bearer, note, "It replaces the earlier one.")
        notes.append(note)
    if condition.lasts:
        notes.append(prose("I cannot tell when that is over, so it stays until removed: `/condition remove`."))
    return Outcome(bearer, title, lines(*map(small, notes)))


def with_turn_reviewed(table: Table, reply: Reply) -> Reply:
    """A reply about conditions. Where Surprised or Out has moved the turn, the new turn's card follows it."""
    before = table.fight
    if before is None or all(_bearing(was) == _bearing(now) for was, now in table.records.edited(Character)):
        return reply
    notes = review_turn(table, before)
    if current_fight(table).turn == before.turn:
        return reply
    if reply.private and not in_view(acting_characters(table, current_fight(table))) and not under_way(table, before):
        return reply
    if reply.private:  # It tells of the hidden, but the new turn is everyone's business.
        return turn_card(table, CardLog(notes=lines(*notes)))
    return with_card(table, reply, notes)


def _bearing(character: AnyCharacter) -> tuple[bool, bool]:
    return is_out(character), any(held.is_surprise for held in character.conditions)
