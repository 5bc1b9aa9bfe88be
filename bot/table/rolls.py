"""A roll as shared code sees it, whichever game it is of."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from bot.replies.reply import Button, ButtonStyle
from bot.replies.spans import Text, italic
from engine.shape import Shape

Occasion: TypeAlias = Literal["single", "several", "applied"]
"""A `/roll` by itself; one of a repeat or a party's; or a roll whose result takes effect at once."""


class Byline(NamedTuple):
    """Who rolled and what for."""

    who: Text = ""
    label: str = ""

    @property
    def italic_label(self) -> Text:
        return italic(self.label)


class Revision(Shape, frozen=True):
    """A change that is on offer. It waits in the journal, beside whatever depends on the roll."""

    game: str
    label: str
    style: ButtonStyle
    roll: Any
    """In the game's own shape."""


@dataclass(slots=True)
class Result:
    """A roll that has been made."""

    verdict: Text
    dice: Text
    caption: Text
    """The game and the arithmetic."""
    score: int
    """What opposed tests compare."""
    progress: int
    """What it adds to an extended test."""
    buttons: Sequence[Button] = ()
    formula: str = ""
    """What was rolled, for the history, where the caption does not say."""
    revision: Revision | None = None
    """A change to an `applied` roll, which its command may offer and must then follow."""


class Odds(NamedTuple):
    """The chances of a roll, which are shown only to someone who may read the sheet."""

    caption: Text
    figures: Sequence[tuple[str, float | None]]
    """The chances that matter most, each a share of 1, the headline first. None is for a figure that is no chance."""
    chart: Sequence[tuple[str, float]]
    """The bars, with short plain labels."""
    note: str = ""


class PreparedRoll(ABC):
    """A roll that has been read and is ready."""

    rest: str = ""
    """The text after the complete roll, which may be its label."""
    guessed: str = ""
    """Words that the game did not know, and has taken for a name all the same."""
    on_sheet: bool = False
    """Draws on the character, and is not just dice."""

    @property
    @abstractmethod
    def dice(self) -> int:
        """How many dice it throws, not counting rerolls."""

    @property
    @abstractmethod
    def size(self) -> str:
        """How large the roll is, for a suggestion: a count such as `5 dice`, or dice with a bonus, as `2d6+3`."""

    @abstractmethod
    def roll(self, occasion: Occasion, byline: Byline) -> Result:
        """Throw the table's dice, and make whatever changes that brings. `byline` is for buttons that show it again."""

    @abstractmethod
    def odds(self) -> Odds:
        """Heavy odds are computed in a thread, after the server's lock is released."""

    def has_heavy_odds(self) -> bool:
        """Whether the odds would take long enough to hold others up. Refuses those that would take far longer."""
        return False
