"""The order of a fight, and whose turn it is."""

from collections.abc import Collection
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Fighter:
    id: str
    score: int | None = None
    tiebreak: int = 0
    late: bool = False
    """Goes after everyone who was already there, whatever the score."""

    @property
    def precedence(self) -> tuple[int, ...]:
        if self.late:
            return (0,)
        return (1,) if self.score is None else (2, self.score, self.tiebreak)


@dataclass(frozen=True)
class Order:
    fighters: tuple[Fighter, ...] = ()
    place: int = 0
    round: int = 1
    turns: int = 0
    """How many turns have ended."""

    @property
    def ids(self) -> list[str]:
        return [fighter.id for fighter in self.fighters]

    @property
    def acting(self) -> str | None:
        return self.fighters[self.place].id if self.fighters else None


def join(order: Order, fighter: Fighter) -> Order:
    """Once the first turn has ended, joining never takes the turn from whoever has it."""
    place = sum(other.precedence >= fighter.precedence for other in order.fighters)
    fighters = (*order.fighters[:place], fighter, *order.fighters[place:])
    pushed = bool(order.turns and order.fighters) and place <= order.place
    return replace(order, fighters=fighters, place=order.place + pushed)


def opened(order: Order, skipped: Collection[str]) -> Order:
    """Before the first turn has ended, it belongs to the first fighter who is not skipped."""
    able = (place for place, fighter in enumerate(order.fighters) if fighter.id not in skipped)
    return order if order.turns else replace(order, place=next(able, 0))


def advance(order: Order, skipped: Collection[str] = ()) -> tuple[Order, list[str]]:
    """The order at the next turn, and everyone that the turn reached or passed over on its way."""
    place, round_, reached = order.place, order.round, []
    for _ in order.fighters:
        place = (place + 1) % len(order.fighters)
        round_ += place == 0
        reached.append(order.fighters[place].id)
        if reached[-1] not in skipped:
            break
    return Order(order.fighters, place, round_, order.turns + 1), reached


def leave(order: Order, leaving: Collection[str]) -> Order:
    """If the acting fighter leaves, the turn falls to the next who stays."""
    fighters = tuple(fighter for fighter in order.fighters if fighter.id not in leaving)
    place = sum(fighter.id not in leaving for fighter in order.fighters[: order.place])
    wrapped = bool(fighters) and place == len(fighters)
    return replace(order, fighters=fighters, place=0 if wrapped else place, round=order.round + wrapped)
