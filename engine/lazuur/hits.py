"""Judging a throw: hits, Glitches, Critical Successes, Boon and Bane."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from engine.shape import Shape

Favour: TypeAlias = Literal["boon", "bane"] | None
HIT = 5


class Verdict(NamedTuple):
    hits: int
    glitch: bool
    critical_success: bool

    @property
    def critical_glitch(self) -> bool:
        return self.glitch and not self.hits


class Throw(Shape, frozen=True):
    faces: tuple[int, ...]
    """As they fell."""
    shift: tuple[int, int] | None = None
    """The face that Boon or Bane turned, and what it became."""

    @property
    def verdict(self) -> Verdict:
        return Verdict(*judge(*_count(self.faces), self.shift))


def favour_of(boon: bool, bane: bool) -> Favour:
    """Boon, Bane or neither: they cancel, and neither stacks."""
    if boon == bane:
        return None
    return "boon" if boon else "bane"


def throw(faces: Sequence[int], favour: Favour) -> Throw:
    shift = shift_of(*_count(faces), favour)
    if shift == (2, 5):
        shift = min(faces), 5
    return Throw(tuple(faces), shift)


def critical_instead(thrown: Throw) -> Throw | None:
    """The same dice with Boon spent on a 6, where that makes a Critical Success."""
    if thrown.shift and thrown.shift[1] == HIT and can_take_critical(*_count(thrown.faces)):
        return Throw(thrown.faces, (5, 6))
    return None


# The rules below take counts of faces, so that the odds can ask about a whole class of throws at once.
# A blank is a 2, 3 or 4.


def shift_of(ones: int, blanks: int, fives: int, sixes: int, favour: Favour) -> tuple[int, int] | None:
    """Boon lifts the lowest failed die, or else a 5. Bane ruins the highest hit."""
    if favour == "boon":
        if ones:
            return 1, 5
        if blanks:
            return 2, 5
        if fives:
            return 5, 6
    elif favour == "bane":
        if sixes:
            return 6, 1
        if fives:
            return 5, 1
    return None


def judge(ones: int, blanks: int, fives: int, sixes: int, shift: tuple[int, int] | None) -> tuple[int, bool, bool]:
    """The fields of a Verdict."""
    half, hits = (ones + blanks + fives + sixes) / 2, fives + sixes
    if shift:
        was, now = shift
        for face, change in ((was, -1), (now, 1)):
            if face == 1:
                ones += change
            if face >= HIT:
                hits += change
            if face == 6:
                sixes += change
    return hits, ones >= half > 0, sixes >= half > 0


def can_take_critical(ones: int, blanks: int, fives: int, sixes: int) -> bool:
    """Whether, under Boon, turning a 5 into a 6 makes a Critical Success that lifting a failed die does not."""
    if not (fives and ones + blanks):
        return False
    return judge(ones, blanks, fives, sixes, (5, 6))[2] and not judge(ones, blanks, fives, sixes, None)[2]


def _count(faces: Sequence[int]) -> tuple[int, int, int, int]:
    ones, fives, sixes = faces.count(1), faces.count(5), faces.count(6)
    return ones, len(faces) - ones - fives - sixes, fives, sixes
