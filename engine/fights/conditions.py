"""Conditions: anything with a name that weighs on a character, in any game."""

import re
from collections.abc import Collection, Iterable
from typing import Literal, TypeAlias

from msgspec.structs import replace

from engine.dice.scores import Part
from engine.fights.initiative import Order
from engine.shape import Shape
from engine.text import fold

ATTACK, DEFENCE, RESISTANCE, INITIATIVE = "attack", "defence", "resistance", "initiative"
EVADE, BLOCK = "evade", "block"
DAMAGE = "damage"
"""The damage that the bearer deals."""
ATTACKED = "attacks against"
"""The rolls of whoever attacks the bearer."""

Favour: TypeAlias = Literal["boon", "bane"]
Until: TypeAlias = Literal[
    "next turn", "end of next turn", "end of turn", "end of round", "end of fight", "rest", "down"
]
"""The next turn is the bearer's. As it starts, `end of next turn` becomes `end of turn`."""

SURPRISED, OUT = "Surprised", "Out"
"""The conditions that bear on the order, in every game."""
_MEANS_OUT = re.compile(r"out(?: ?[(:,].*)?|fled|yielded|captured", re.IGNORECASE)
_LEVELLED = re.compile(r"(?!.* (?:by|of|from|on|to|with) )(?P<stem>.+) (?P<level>\d{1,4})", re.IGNORECASE)
"""`Afraid 2` has a level, and `Marked by Wolf 2` has none."""


class Tick(Shape, frozen=True):
    """Damage or healing that comes as each of the bearer's turns starts."""

    amount: int
    track: str
    heals: bool = False


class Condition(Shape, frozen=True):
    name: str
    modifier: int = 0
    """In the unit of the character's game."""
    rounds: int | None = None
    anchor: str | None = None
    """The fighter on whose turn it began. None stands for the top of the order."""
    applies: str | None = None
    """A purpose, such as ATTACK, or the name of a trait. None is for every sheet test."""
    favour: Favour | None = None
    lasts: str = ""
    """A length of time for the table to judge, such as `a scene`."""
    since: int = 0
    """The round in which it began or last counted down. The anchor's turn in a later one counts it down again."""
    until: Until | None = None
    tick: Tick | None = None
    weapons: tuple[str, ...] = ()
    """The kinds of weapon or reach, of which the attack must have one. Empty for any attack."""
    fight: str = ""
    """The fight whose turns it goes by, since its bearer may be in two."""

    @property
    def stem(self) -> str:
        """The folded name without its level, by which `Afraid 1` replaces `Afraid 2`."""
        levelled = _LEVELLED.fullmatch(self.name)
        return fold(levelled["stem"] if levelled else self.name)

    @property
    def slot(self) -> tuple[str, str | None, tuple[str, ...]]:
        """A bearer has one condition for each. Those of one name that apply to different things stand together."""
        return self.stem, self.applies, self.weapons

    @property
    def is_timed(self) -> bool:
        """Whether a fight's turns end it, or else the fight's end."""
        return bool(self.rounds) or self.until not in (None, "rest", "down")

    @property
    def is_surprise(self) -> bool:
        return fold(self.name) == fold(SURPRISED)

    @property
    def is_out(self) -> bool:
        """Whether it says that its bearer has fled, yielded or been captured."""
        return bool(_MEANS_OUT.fullmatch(self.name))

    @property
    def bears_on_order(self) -> bool:
        """Such a condition ends as its bearer leaves the fight."""
        return self.is_surprise or self.is_out

    def unanchored(self) -> "Condition":
        """The condition as it was written, tied to no fight."""
        return replace(self, anchor=None, since=0, fight="")

    def anchored(self, fight: str, anchor: str | None, round_: int) -> "Condition":
        """The condition as it goes by a fight's turns, from this one on."""
        if self.is_timed:
            return replace(self, fight=fight, anchor=anchor, since=round_)
        return replace(self, fight=fight) if self.tick or self.bears_on_order else self


def bearing_on(conditions: Iterable[Condition], about: Collection[str]) -> list[Condition]:
    """Those that count in a sheet test. `about` holds its purpose, its traits, and the kind and reach of any weapon."""
    return [
        condition
        for condition in conditions
        if (condition.applies is None or condition.applies in about)
        and (not condition.weapons or any(kind in about for kind in condition.weapons))
    ]


def condition_parts(conditions: Iterable[Condition], about: Collection[str] = ()) -> list[Part]:
    return [
        Part(condition.modifier, condition.name) for condition in bearing_on(conditions, about) if condition.modifier
    ]


def parts_for(conditions: Iterable[Condition], purpose: str, weapon: Collection[str] = ()) -> list[Part]:
    """Only from those that name this purpose. `weapon` holds the kind and the reach of the attack's weapon."""
    return condition_parts((condition for condition in conditions if condition.applies == purpose), [purpose, *weapon])


def only_helps(condition: Condition) -> bool:
    """Whether it does its bearer some good and no harm. A bare name may mean anything, so it does not."""
    helps = []
    if condition.modifier:
        helps.append((condition.modifier > 0) != (condition.applies == ATTACKED))
    if condition.favour:
        helps.append(condition.favour == "boon")
    if condition.tick:
        helps.append(condition.tick.heals)
    return bool(helps) and all(helps)


def stacked(held: Condition, more: Condition) -> Condition:
    """Two of a kind as one. Their figures add up, and their rounds only if they have no other."""
    total = replace(held, modifier=held.modifier + more.modifier)
    if held.tick and more.tick and replace(more.tick, amount=held.tick.amount) == held.tick:
        total = replace(total, tick=replace(held.tick, amount=held.tick.amount + more.tick.amount))
    first, second = _LEVELLED.fullmatch(held.name), _LEVELLED.fullmatch(more.name)
    if first and second:
        total = replace(total, name=f"{first['stem']} {int(first['level']) + int(second['level'])}")
    if total == held and held.rounds and more.rounds:
        total = replace(total, rounds=held.rounds + more.rounds)
    return total


def can_stack(held: Condition, more: Condition) -> bool:
    """Whether the two together are more than either."""
    return held.slot == more.slot and stacked(held, more) != held and stacked(more, held) != more


def run_down(condition: Condition, bearer: str, round_: int, fighter: str | None) -> Condition | None:
    """What is left of a condition as the turn reaches a fighter, or with None the top of a round."""
    if condition.rounds and fighter == condition.anchor and round_ > condition.since:
        return replace(condition, rounds=condition.rounds - 1, since=round_) if condition.rounds > 1 else None
    if (condition.until, fighter) in (("end of round", None), ("next turn", bearer)):
        return None
    if condition.until == "end of next turn" and fighter == bearer:
        return replace(condition, until="end of turn", anchor=bearer, since=round_)
    return condition


def has_had_its_turn(condition: Condition, order: Order) -> bool:
    """Whether it lasted to the end of a turn that is over. One that is delayed is not."""
    if condition.until != "end of turn":
        return False
    return condition.since < order.round or condition.anchor not in order.ids[order.place :]


def handed_on(condition: Condition, heir: str | None) -> Condition:
    """The condition once its anchor has left its place. With no `heir` after it, it counts at the round's end."""
    if heir:
        return replace(condition, anchor=heir)
    return replace(condition, anchor=None, since=condition.since + 1)


def outweighs(held: Condition, new: Condition) -> bool:
    """Whether `new` would only put a smaller help in place of a larger one."""
    return held.slot == new.slot and only_helps(held) and only_helps(new) and abs(held.modifier) > abs(new.modifier)
