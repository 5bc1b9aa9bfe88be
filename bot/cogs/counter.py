"""Counters: gold, arrows, experience and whatever else a character has a number of."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Annotated

from discord.ext.commands import Cog

from bot.commands.handlers import slash_command
from bot.commands.option_types import (
    NAMES_LENGTH,
    Options,
    Several,
    Suggested,
    Suggestion,
    among,
    named_in,
    suggest_known,
)
from bot.replies.reply import Captioned, Reply, heading, lines, small
from bot.replies.spans import LIST, bold, dotted, joined, listed, say
from bot.table.records import AnyCharacter
from bot.table.table import Table
from bot.table.visibility import called, confided, may_read, named, secret
from engine.counters import CounterChange, count, hand_over
from engine.reading.counter_text import read_changes
from engine.refusal import Refusal
from engine.text import fold

_COMMON = ("gold", "xp", "arrows")


def _suggest(table: Table, typed: str, others: Options) -> Iterator[Suggestion]:
    """A suggestion is sent as it is picked, so each is a whole change."""
    who = named_in(table, others.get("target")) or table.characters.default(None)
    own = {}
    if who and may_read(table, who):
        own = {counter.name: counter for counter in who.counters}
    name = typed.rstrip("0123456789+-/ ")
    amount = typed[len(name) :].strip()
    if amount[-1:].isdigit():
        yield typed
    for found in among(name, own or _COMMON):
        if amount[-1:].isdigit():
            yield f"{found} {amount}"
        elif found in own:
            yield from (f"{found} -1", f"{found} +1")
            if own[found].value < (own[found].most or 0):
                yield f"{found} full"
        else:
            yield f"{found} 0"


class Counters(Cog):
    @slash_command()
    def counter(
        self,
        table: Table,
        change: Annotated[str, Suggested("gold 12 sets, gold -5 changes, arrows 10/10 has a maximum", _suggest, 200)],
        target: Several = None,
        to: Annotated[
            str | None, Suggested("Hand the amount over to this character", suggest_known, NAMES_LENGTH)
        ] = None,
    ) -> Reply:
        """Keep count of gold, arrows or anything else"""
        changes = read_changes(change)
        if not changes:
            raise Refusal("Give a name and a number: `gold 12`.")
        targets = table.characters.controlled_targets(target)
        if to:
            taker, *others = table.characters.find_several(to)
            if others:
                raise Refusal("A counter is handed to one character at a time. Give one name in `to`.")
            return _hand_over(table, targets, taker, changes)
        results = [(named(who), *_apply(table, who, changes)) for who in targets]
        body = lines(*(Captioned(dotted(name, bold(now)), was) for name, now, was in results))
        if len(results) == 1:
            name, now, was = results[0]
            body = lines(heading(dotted(name, now)), small(was))
        summary = joined([say(name, f": {now}") for name, now, _ in results], LIST)
        return confided(Reply(body, summary=summary), targets)


def _apply(table: Table, who: AnyCharacter, changes: list[CounterChange]) -> tuple[str, str]:
    """Returns the changed counters as they are, and as they were."""
    counters, now, was = who.counters, list[str](), list[str]()
    for change in changes:
        try:
            counters, before, after = count(counters, change)
        except Refusal as refusal:
            refusal.cause = f"{called(table, who)}: {refusal.cause}"
            raise
        name = before.name if before else change.name
        now.append(str(after) if after else f"no {name}")
        if before:
            was.append(f"Was {before}")
        if after and after.value == after.most and change.most is None and not change.refills:
            was.append("Stops at its maximum")
    table.records.put(who.updated(counters=counters))
    return " · ".join(now), " · ".join(was)


def _hand_over(table: Table, givers: list[AnyCharacter], taker: AnyCharacter, changes: list[CounterChange]) -> Reply:
    """A gift needs no consent, and the taker's player may undo it."""
    givers = [giver for giver in givers if giver.id != taker.id]
    if not givers:
        raise Refusal(f"{called(table, taker)} cannot be both giver and taker. Name the giver with `target`.")
    gifts = defaultdict[str, int](int)
    for who, change in product(givers, changes):
        giver, taker = table.current(who), table.current(taker)
        try:
            given, taken = hand_over(giver.counters, taker.counters, change)
        except Refusal as refusal:
            refusal.cause = f"From {called(table, giver)} to {called(table, taker)}: {refusal.cause}"
            raise
        table.records.put(giver.updated(counters=given.counters))
        table.records.put(taker.updated(counters=taken.counters))
        gifts[given.after.name if given.after else change.name] += abs(change.value or 0)
    if not (taker.npc or table.controls(taker)):
        table.entry.let_player_undo(taker)
    amounts = listed(f"{amount // len(givers)} {name}" for name, amount in gifts.items())
    gives = " each give " if len(givers) > 1 else " gives "
    title = say(listed(map(named, givers)), gives, amounts, " to ", named(taker))
    totals = []
    for who in map(table.current, [*givers, taker]):
        held = [str(counter) for counter in who.counters if fold(counter.name) in map(fold, gifts)]
        totals.append(secret(who, dotted(named(who), *held)))
    return Reply(lines(heading(title), *totals), summary=title)
