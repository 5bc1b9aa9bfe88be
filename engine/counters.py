"""Counters: anything that a character has a number of, such as gold or arrows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.refusal import Refusal
from engine.shape import Shape
from engine.text import fold, near_miss, nearest, only_match, quote

COUNTERS = 20
HIGHEST_COUNT = 999_999_999
COUNTER_NAME_LENGTH = 30

COUNTER_NAME = r"[^\W\d_][^\d+=:/,;·]*?"


class Counter(Shape, frozen=True):
    name: str
    value: int
    most: int | None = None

    @property
    def figure(self) -> str:
        """`4`, or with a maximum `4/10`."""
        if self.most is None:
            return str(self.value)
        return f"{self.value}/{self.most}"

    def __str__(self) -> str:
        return f"{self.name} {self.figure}"


class CounterChange(NamedTuple):
    name: str
    value: int | None
    """None removes the counter."""
    relative: bool = False
    most: int | None = None
    lifts_most: bool = False
    refills: bool = False


class Counted(NamedTuple):
    """The counters after a change, and the one that it changed, as it was and as it is."""

    counters: tuple[Counter, ...]
    before: Counter | None
    after: Counter | None


def count(counters: tuple[Counter, ...], change: CounterChange) -> Counted:
    before = _find(counters, change)
    if change.value is None:
        return Counted(tuple(counter for counter in counters if counter is not before), before, None)
    after = before or Counter(change.name, 0)
    if change.refills:
        if after.most is None:
            raise Refusal(f"{quote(after.name)} has no maximum to fill to. `{after.name} 10/10` gives it one.")
        change = CounterChange(after.name, after.most)
    if change.most is not None or change.lifts_most:
        after = replace(after, most=change.most)
    amount = change.value or 0
    value = after.value + amount if change.relative else amount
    if value < 0:
        raise Refusal(f"That takes {-amount} {after.name}, with only {after.value} left.")
    if after.most is not None and change.most is None:
        value = min(value, after.most)
    after = replace(after, value=value)
    changed = tuple(after if counter is before else counter for counter in counters)
    if not before:
        changed += (after,)
    check_counters(changed)
    return Counted(changed, before, after)


def hand_over(giver: tuple[Counter, ...], taker: tuple[Counter, ...], change: CounterChange) -> tuple[Counted, Counted]:
    """What each has once the amount has changed hands. The taker's maximum rises if it must, so that none is lost."""
    if not change.value or change.most is not None or change.lifts_most:
        raise Refusal("Say how much to hand over: `gold 5`.")
    amount = abs(change.value)
    given = count(giver, CounterChange(change.name, -amount, relative=True))
    name = given.after.name if given.after else change.name
    held = next((counter for counter in taker if fold(counter.name) == fold(name)), Counter(name, 0))
    total = held.value + amount
    most = None if held.most is None else max(held.most, total)
    return given, count(taker, CounterChange(name, total, most=most))


def check_counters(counters: Sequence[Counter]) -> None:
    """Refuse counters that play could not have made."""
    if len(counters) > COUNTERS:
        raise Refusal(f"A character has at most {COUNTERS} counters. `gold none` removes one.")
    if len({fold(counter.name) for counter in counters}) < len(counters):
        raise Refusal("Two counters have the same name. Keep one.")
    for counter in counters:
        if len(counter.name) > COUNTER_NAME_LENGTH or not re.fullmatch(COUNTER_NAME, counter.name):
            raise Refusal(f"{quote(counter.name)} cannot name a counter. Use up to {COUNTER_NAME_LENGTH} letters.")
        if not 0 <= counter.value <= HIGHEST_COUNT or (counter.most or 0) > HIGHEST_COUNT:
            raise Refusal(f"A counter goes from 0 to {HIGHEST_COUNT:,}.")
        if counter.most is not None and counter.value > counter.most:
            raise Refusal(
                f"{quote(str(counter))} is over its maximum, which comes second: "
                f"`{counter.name} {counter.most}/{counter.value}`."
            )


def _find(counters: Sequence[Counter], change: CounterChange) -> Counter | None:
    """Setting a number takes the whole name, so that `gold` and `gold bars` can both be kept."""
    named = {fold(counter.name): counter for counter in counters}
    if fold(change.name) in named or (change.value is not None and not change.relative):
        return named.get(fold(change.name))
    adds = (change.value or 0) > 0
    if not adds and (name := only_match(change.name, {key: counter.name for key, counter in named.items()})):
        return named[fold(name)]
    begun = [counter.name for key, counter in named.items() if key.startswith(fold(change.name))]
    if adds and not begun and not (len(change.name) > 2 and near_miss(change.name, named)):
        return None
    raise Refusal(
        f"There is no counter called {quote(change.name)}. `{change.name} 0` starts one.",
        typed=change.name,
        meant=begun or nearest(change.name, (counter.name for counter in counters)),
    )
