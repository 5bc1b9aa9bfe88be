"""The buttons under an Aurora roll: buying a die, recording its cost, and spending its Margin or its Net."""

from typing import Any, Literal

from discord.ext.commands import Cog
from msgspec import structs
from msgspec.structs import replace

from bot.commands.corrections import fixable
from bot.commands.handlers import Offered, on_offer
from bot.commands.option_types import NAMES_LENGTH
from bot.fights.afflicting import offer_conditions, vocabulary_for, with_turn_reviewed
from bot.games.aurora.aurora_game import AURORA
from bot.games.aurora.throws import HINDER, Advantage, AuroraCharacter, OpenRoll, Setback, result_of, with_a_die_bought
from bot.layouts.roll_layout import roll_reply
from bot.layouts.tracker_layout import Outcome, report
from bot.replies.reply import Field, Form, Reply, lines, small
from bot.replies.spans import Text, prose, say
from bot.rolls.sequels import carry_on, check_may_revise
from bot.table import limits, visibility
from bot.table.call import Rank
from bot.table.challenge import Inflict
from bot.table.characters.newcomers import read_name
from bot.table.fights.bearers import end_conditions, put_condition
from bot.table.records import AnyCharacter
from bot.table.rolls import Byline
from bot.table.table import Table
from bot.table.visibility import named, secret
from engine.aurora.halves import write_modifier
from engine.aurora.throw import COSTS, margin_name
from engine.aurora.values import setback_lasts, signed_for
from engine.fights.conditions import Condition
from engine.reading.condition_text import read_wording, write_duration
from engine.refusal import Refusal
from engine.text import quote


class AuroraRollButtons(Cog):
    @on_offer(OpenRoll)
    async def buy(self, table: Table, offered: Offered[OpenRoll]) -> Reply:
        series = await carry_on(table, offered.entry, offered.data.first)
        await check_may_revise(table, series, series.first.member, offered.data.character)
        roll = with_a_die_bought(table, structs.replace(offered.data, first=series.first.id))
        return roll_reply(result_of(table, roll, "single"), Byline(roll.who, roll.label))

    @on_offer(Setback)
    def setback(self, table: Table, offered: Offered[Setback]) -> Reply:
        roller = visibility.controlled(table, offered.data.character)
        cost, lasts = f"{COSTS[offered.data.bought - 1]} cost", setback_lasts(offered.data.bought)
        form = Form(f"{cost}: {lasts}", offered.id, _fields("dented wing", "-½d"))
        if offered.press.answers is None:
            return Reply(form=form)
        with fixable(form, offered.press.answers):
            condition = _read_condition(table, roller, -1, *offered.press.answers)
            if not write_duration(condition):
                condition = replace(condition, lasts=lasts)
            return _put(table, roller, condition, say(named(roller), " takes a setback"), f"{cost}.")

    @on_offer(Advantage)
    def advantage(self, table: Table, offered: Offered[Advantage]) -> Reply:
        roller = visibility.controlled(table, offered.data.character)
        margin = f"Margin {offered.data.margin} ({margin_name(offered.data.margin)})"
        if offered.choice == HINDER:
            return _hinder(table, offered, roller, None, margin)
        allies = [ally.name for ally in table.characters.party(AURORA) if ally.id != roller.id]
        ally_field = Field("Ally", allies[0] if len(allies) == 1 else "", limits.NAME_LENGTH, "Who gains it")
        form = Form(f"Advantage from {margin}", offered.id, (ally_field, *_fields("covering fire", "+½d")))
        if offered.press.answers is None:
            return Reply(form=form)
        with fixable(form, offered.press.answers):
            typed, *answers = offered.press.answers
            # A refusal of a value would tell a player what is on an NPC's sheet.
            ally = visibility.check_readable(table, table.characters.find(typed, AURORA))
            condition = _read_condition(table, ally, 1, *answers)
            if not table.controls(ally) and (held := _namesake(ally, condition)):
                raise Refusal(f"{ally.name} already has {quote(held.name)}. Give the advantage another name.")
            gives = say(named(roller), " gives ", named(ally), " an advantage")
            return _put(table, ally, condition, gives, f"From {margin}.")

    @on_offer(Inflict)
    def inflict(self, table: Table, offered: Offered[Inflict]) -> Reply:
        winner = table.character(offered.data.winner)
        if winner:
            visibility.check_control(table, winner)
        elif table.member != offered.entry.member:
            table.require(Rank.GM, "inflict that")
        table.amend_offer(offered.entry, offered.slot, action=structs.replace(offered.data, pressed=table.call.id))
        return _hinder(table, offered, winner, table.character(offered.data.loser), f"Net {offered.data.net}")


def _fields(name: str, modifier: str) -> tuple[Field, ...]:
    return (
        Field("Name", "", limits.NAME_LENGTH, name),
        Field("Modifier", "", 20, f"{modifier}, or empty if it changes no dice", required=False),
        Field("What it applies to", "", limits.NAME_LENGTH, "One value, or empty for every test", required=False),
    )


def _read_condition(table: Table, bearer: AuroraCharacter, sign: Literal[-1, 1], *answers: str) -> Condition:
    name, modifier, applies = (answer.strip() for answer in answers)
    condition = read_wording(name, vocabulary_for(table, bearer), modifier, applies=applies or None).over(None)
    read_name(condition.name, "condition's name")
    typed = modifier or write_modifier(condition.modifier)
    return replace(condition, modifier=signed_for(sign, typed, condition.modifier))


def _hinder(
    table: Table, offered: Offered[Any], doer: AnyCharacter | None, foe: AnyCharacter | None, source: str
) -> Reply:
    """An injury or a disadvantage. For a foe whom the caller does not control, it is an offer."""
    foe_field = Field("Foe", visibility.called(table, foe) if foe else "", NAMES_LENGTH, "Who suffers it")
    form = Form(f"Inflict, from {source}", offered.id, (foe_field, *_fields("off balance", "-½d")))
    if offered.choice:
        form = replace(form, id=f"{offered.id}:{offered.choice}", title=f"Disadvantage from {source}")
    if offered.press.answers is None:
        return Reply(form=form)
    with fixable(form, offered.press.answers):
        typed, *answers = offered.press.answers
        foe = table.characters.find(typed, AURORA)
        condition = _read_condition(table, foe, -1, *answers)
        if table.controls(foe):
            title = say(named(doer), " hinders ", named(foe)) if doer else named(foe)
            reply = _put(table, foe, condition, title, f"From {source}.")
            return with_turn_reviewed(table, reply)
        reply = Reply(())
        offer_conditions(table, reply, [(foe, condition)])
        reply.body = lines(reply.body, small(f"From {source}."))
        return reply


def _namesake(bearer: AuroraCharacter, condition: Condition) -> Condition | None:
    return next((held for held in bearer.conditions if held.stem == condition.stem), None)


def _put(table: Table, bearer: AuroraCharacter, condition: Condition, title: Text, source: str) -> Reply:
    replaced: Text = ""
    if held := _namesake(bearer, condition):
        replaced = say(f"It replaces {held.name}", secret(bearer, f" {write_modifier(held.modifier)}"), ".")
        end_conditions(table, bearer, lambda other: other == held)
    put_condition(table, bearer, condition)
    footer = small(prose(f"{source} `/condition remove` ends it."))
    return report(table, [Outcome(bearer, say(title, f": {condition.name}"), lines(small(replaced), footer))])
