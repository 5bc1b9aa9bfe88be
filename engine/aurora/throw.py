"""Judging a throw: the target of 15, the Margin of Success, and dice bought at a cost."""

from collections.abc import Sequence
from itertools import accumulate

from msgspec.structs import replace

from engine.dice.scores import Contest
from engine.dice.source import Dice
from engine.refusal import Refusal
from engine.shape import Shape

TARGET = 15
SIDES = 6
HALF_SIDES = 3
MARGINS = ("Minimal", "Solid", "Notable", "Brilliant", "Stunning", "Sublime", "Legendary")
COSTS = ("Mild", "Moderate", "Painful", "Severe", "Brutal", "Debilitating")
"""For one die bought, two, and so on. There are no more to buy."""


class Throw(Shape, frozen=True):
    whole: tuple[int, ...] = ()
    half: tuple[int, ...] = ()
    """The d3, if the pool had one."""
    bought: tuple[int, ...] = ()

    @property
    def pool(self) -> tuple[int, ...]:
        return self.whole + self.half

    @property
    def total(self) -> int:
        return sum(self.pool + self.bought)

    @property
    def margin(self) -> int | None:
        """The Margin of Success.

        None for a failure. Bought dice count in the order of buying, so the one that reaches 15 leaves none over.
        """
        if (margin := margin_of(self.pool)) is not None:
            return margin + len(self.bought)
        reached = sum(total >= TARGET for total in accumulate(self.bought, initial=sum(self.pool)))
        return reached - 1 if reached else None

    @property
    def at_cost(self) -> bool:
        """Whether only the bought dice made it a success."""
        return sum(self.pool) < TARGET <= self.total

    @property
    def cost(self) -> str | None:
        return COSTS[len(self.bought) - 1] if self.bought else None

    @property
    def can_buy(self) -> bool:
        return len(self.bought) < len(COSTS)

    @property
    def worth(self) -> int:
        """What it counts for in an opposed or extended test."""
        margin = self.margin
        return 0 if margin is None else 1 + margin


def throw(halves: int, dice: Dice) -> Throw:
    whole, half = divmod(halves, 2)
    return Throw(tuple(dice.roll(whole, SIDES)), tuple(dice.roll(half, HALF_SIDES)))


def buy_a_die(thrown: Throw, dice: Dice) -> Throw:
    if not thrown.can_buy:
        raise Refusal(f"A roll can buy at most {len(COSTS)} dice.")
    return replace(thrown, bought=(*thrown.bought, *dice.roll(1, SIDES)))


def margin_of(faces: Sequence[int]) -> int | None:
    """The dice left once the highest have reached the target, or None if they never do."""
    total, left = 0, len(faces)
    for face in range(SIDES, 0, -1):
        fell, needed = faces.count(face), dice_needed(total, face)
        if fell >= needed:
            return left - needed
        total, left = total + fell * face, left - fell
    return None


def dice_needed(total: int, face: int) -> int:
    """How many dice showing this face take the total to the target. The odds ask this of whole classes of throws."""
    return (TARGET - total + face - 1) // face


def margin_name(margin: int) -> str:
    return MARGINS[min(margin, len(MARGINS) - 1)]


def compare(initiator: int, opponent: int) -> Contest:
    """Each side is the worth of its throw: 0 for a failure, else 1 + Margin."""
    if not (initiator or opponent):
        return Contest(None)
    # A lone success wins by its Margin, just as it would against a Margin of 0.
    net = abs(max(initiator, 1) - max(opponent, 1))
    return Contest("initiator" if initiator >= opponent else "opponent", net)
