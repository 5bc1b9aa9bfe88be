"""The order of a fight, and whose turn it is."""

from collections.abc import Callable, Collection, Sequence
from itertools import groupby
from typing import TypeAlias

from msgspec.structs import replace

from engine.shape import Shape

Skips: TypeAlias = Callable[["Fighter"], bool]
Reached: TypeAlias = list[tuple[int, str | None]]
"""Each fighter that a turn came to or passed over, with the round. None is the top of a round."""


class Fighter(Shape, frozen=True):
    id: str
    score: int | None = None
    tiebreak: int = 0
    late: bool = False
    """Goes after everyone who was already there, whatever the score."""
    pack: str = ""
    """Fighters of one pack stand together and share a turn."""
    name: str = ""
    """Only for a place in the order that has no character."""
    side: str = ""
    """Empty for the usual one: players are the party, and NPCs are against it."""
    delayed_in: int = 0
    """The round in which it last put off a turn that had started. That turn goes on later, and does not start again."""

    @property
    def precedence(self) -> tuple[int, ...]:
        if self.late:
            return (0,)
        return (1,) if self.score is None else (2, self.score, self.tiebreak)


class Order(Shape, frozen=True):
    """The fighters as this round takes them. One who has moved may stand out of rank until the next."""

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

    @property
    def acting_pack(self) -> Sequence[Fighter]:
        """Everyone whose turn it is."""
        return self.fighters[slice(*self.span(self.place))] if self.fighters else ()

    def pack_of(self, fighter_id: str) -> Sequence[Fighter]:
        """Everyone who shares this fighter's turn."""
        return self.fighters[slice(*self.span(self.ids.index(fighter_id)))]

    def span(self, place: int) -> tuple[int, int]:
        """Where the pack at this place starts and stops."""
        start, stop, pack = place, place + 1, self.fighters[place].pack
        while pack and start and self.fighters[start - 1].pack == pack:
            start -= 1
        while pack and stop < len(self.fighters) and self.fighters[stop].pack == pack:
            stop += 1
        return start, stop


def packs(fighters: Sequence[Fighter]) -> list[list[Fighter]]:
    """The fighters by turn."""
    return [list(pack) for _, pack in groupby(fighters, lambda fighter: fighter.pack or fighter.id)]


def join(order: Order, fighter: Fighter) -> Order:
    """The turn stays with whoever has it. One of a pack that is already there falls in behind it."""
    kin = [place for place, other in enumerate(order.fighters) if fighter.pack and other.pack == fighter.pack]
    if kin:
        place, fighter = kin[-1] + 1, replace(order.fighters[kin[-1]], id=fighter.id)
    else:
        place = _place_among(order.fighters, fighter)
    fighters = (*order.fighters[:place], fighter, *order.fighters[place:])
    if order.fighters and place <= order.place:
        return replace(order, fighters=fighters, place=order.place + 1)
    return replace(order, fighters=fighters)


def opened(order: Order, skips: Skips) -> Order:
    """The order of a fight in which nobody has acted: the turn belongs to the first who is not skipped."""
    fighters = _ranked([replace(fighter, delayed_in=0) for fighter in order.fighters])
    able = (place for place, fighter in enumerate(fighters) if not skips(fighter))
    return replace(order, fighters=fighters, place=next(able, 0))


def advance(order: Order) -> Order:
    """Ends the turn. The order must then be settled."""
    return replace(order, place=order.span(order.place)[1], turns=order.turns + 1)


def settle(order: Order, skips: Skips) -> tuple[Order, Reached]:
    """Gives the turn to the first fighter from `place` on who is not skipped. If all are, it goes round once."""
    fighters, place, round_ = order.fighters, order.place, order.round
    reached: Reached = []
    for step in range(len(fighters)):
        if place == len(fighters):
            fighters, place, round_ = _ranked(fighters), 0, round_ + 1
            reached.append((round_, None))
        if not skips(fighters[place]) or step == len(fighters) - 1:
            break
        reached += _starting(fighters[place : place + 1], round_)
        place += 1
    order = replace(order, fighters=fighters, place=place, round=round_)
    arrived = fighters[place : order.span(place)[1]] if fighters else ()
    return order, reached + _starting(arrived, round_)


def leave(order: Order, leaving: Collection[str]) -> Order:
    """The order without these fighters.

    If the turn's own fighters all leave, `place` is that of whoever follows, and the order must be settled.
    """
    fighters = tuple(fighter for fighter in order.fighters if fighter.id not in leaving)
    place = sum(fighter.id not in leaving for fighter in order.fighters[: order.place])
    staying = [fighter for fighter in order.acting_pack if fighter.id not in leaving]
    if staying and order.acting in leaving:
        place = min(place, fighters.index(staying[-1]))
    return replace(order, fighters=fighters, place=place)


def move(order: Order, mover: str, score: int, *, has_acted: bool) -> Order:
    """Gives a fighter, and their pack, a new score. Everyone still has exactly one turn this round.

    `has_acted` is for the acting fighter, who may otherwise delay. If they do, the order must be settled.
    """
    start, stop = order.span(order.ids.index(mover))
    pack = [replace(fighter, score=score, late=False) for fighter in order.fighters[start:stop]]
    turn_start, turn_stop = order.span(order.place)
    done, acting, waiting = (
        order.fighters[:turn_start],
        order.fighters[turn_start:turn_stop],
        order.fighters[turn_stop:],
    )
    if start < turn_start:
        done = _with_pack(done, pack)
    elif start >= turn_stop:
        waiting = _with_pack(waiting, pack)
    elif has_acted or not _place_among(waiting, pack[0]):
        acting = tuple(pack)
    else:
        return replace(order, fighters=(*done, *_with_pack(waiting, _delayed(pack, order))), place=turn_start)
    return replace(order, fighters=(*done, *acting, *waiting))


def delay(order: Order) -> Order:
    """Puts whoever has the turn last in this round, with their score unchanged. The order must then be settled."""
    start, stop = order.span(order.place)
    fighters = (*order.fighters[:start], *order.fighters[stop:], *_delayed(order.acting_pack, order))
    return replace(order, fighters=fighters, place=start, turns=order.turns + 1)


def part(order: Order, fighter_id: str, *, has_acted: bool) -> Order:
    """Takes a fighter out of their pack, to a turn of their own beside it. Nobody gains or loses a turn by it."""
    place = order.ids.index(fighter_id)
    start, stop = order.span(place)
    alone = replace(order.fighters[place], pack="")
    pack = [fighter for fighter in order.fighters[start:stop] if fighter.id != fighter_id]
    turn = order.place
    together = [*pack, alone]
    if pack and start <= turn < stop:
        turn = start
        if has_acted:
            together, turn = [alone, *pack], start + 1
    return replace(order, fighters=(*order.fighters[:start], *together, *order.fighters[stop:]), place=turn)


def with_side(order: Order, fighter_ids: Collection[str], side: str) -> Order:
    fighters = list(order.fighters)
    for place, fighter in enumerate(fighters):
        if fighter.id in fighter_ids:
            fighters[place] = replace(fighter, side=side)
    return replace(order, fighters=tuple(fighters))


def heir(order: Order, fighter_id: str, leaving: Collection[str]) -> str | None:
    """Who is left to mark a leaving fighter's moment in the round: one of their pack, or else the next who stays."""
    start, _ = order.span(order.ids.index(fighter_id))
    return next((key for key in order.ids[start:] if key not in leaving), None)


def _delayed(pack: Sequence[Fighter], order: Order) -> list[Fighter]:
    return [replace(fighter, delayed_in=order.round) for fighter in pack]


def _starting(fighters: Sequence[Fighter], round_: int) -> Reached:
    return [(round_, fighter.id) for fighter in fighters if fighter.delayed_in != round_]


def _with_pack(fighters: Sequence[Fighter], pack: Sequence[Fighter]) -> tuple[Fighter, ...]:
    moving = {fighter.id for fighter in pack}
    others = [fighter for fighter in fighters if fighter.id not in moving]
    place = _place_among(others, pack[0])
    return (*others[:place], *pack, *others[place:])


def _place_among(fighters: Sequence[Fighter], fighter: Fighter) -> int:
    """Behind the last who ranks at least as high, which never splits a pack."""
    ahead = [place for place, other in enumerate(fighters, 1) if other.precedence >= fighter.precedence]
    return max(ahead, default=0)


def _ranked(fighters: Sequence[Fighter]) -> tuple[Fighter, ...]:
    return tuple(sorted(fighters, key=lambda fighter: fighter.precedence, reverse=True))
