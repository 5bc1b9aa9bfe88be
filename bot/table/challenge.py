"""An opposed test as it stands: one roll, against each of those who have answered it."""

from msgspec.structs import replace

from bot.replies.reply import Action, Body
from bot.replies.spans import Text
from bot.table.rolls import Revision
from engine.shape import Shape


class ContestRoll(Shape, frozen=True):
    """One side's roll, as it has been shown."""

    who: Text
    character: str | None
    score: str
    """A string, because general notation can pass what JSON holds in a number."""
    shown: Body
    title: Text = ""
    """Who rolled and what for, to show it again."""
    revision: Revision | None = None
    revisions: int = 0
    """How often it has been changed, which tells a second tap from a second wish."""
    entry: int = 0
    """In which it was rolled."""
    rolled: Text = ""
    """What was rolled, for the history."""


class Challenge(Action, frozen=True, tag="answer"):
    """An opposed test so far. Each of its messages holds it whole, and the newest counts."""

    game: str
    system: str
    initiator: ContestRoll
    target: tuple[str, ...] | None
    """Who has yet to answer. None is for anyone."""
    against: str | None
    answers: tuple[ContestRoll, ...] = ()
    first: int | None = None
    """The entry in which it began, if that is an earlier one."""

    @property
    def awaited(self) -> tuple[str, ...]:
        return self.target or ()

    @property
    def sides(self) -> tuple[ContestRoll, ...]:
        return self.initiator, *self.answers

    def answered(self, answers: list[ContestRoll]) -> "Challenge":
        done = {side.character for side in answers}
        awaited = tuple(character for character in self.awaited if character not in done)
        return replace(self, target=awaited, answers=(*self.answers, *answers))

    def with_side(self, place: int, side: ContestRoll) -> "Challenge":
        sides = list(self.sides)
        sides[place] = side
        return replace(self, initiator=sides[0], answers=tuple(sides[1:]))


class Inflict(Action, frozen=True, tag="inflict"):
    """What the winner of a contest may do to its loser. A side that had no character is None."""

    winner: str | None
    loser: str | None
    net: int
    pressed: int | None = None
    """The entry in which it was done, or offered to the loser."""
