"""What shared code may ask of a game. It never asks which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeAlias

from bot.table.records import AnyCharacter, Character, SheetT, TrackerT
from bot.table.reply import Button
from engine.contest import Contest, higher_wins
from engine.initiative import Fighter
from engine.refusal import Refusal
from engine.text import plain, quote

if TYPE_CHECKING:
    from bot.table.table import Table

Occasion: TypeAlias = Literal["single", "several", "applied"]
"""A `/roll` by itself; one of a repeat or a party's; or a roll whose result takes effect at once."""


class Byline(NamedTuple):
    """Who rolled and what for, in Markdown."""

    who: str = ""
    label: str = ""

    @property
    def italic_label(self) -> str:
        return self.label and f"*{self.label}*"


@dataclass(slots=True)
class Result:
    """A roll, in Markdown."""

    verdict: str
    dice: str
    caption: str
    """The game and the arithmetic. An NPC's traits stay out of it."""
    score: int
    """What opposed tests compare."""
    progress: int
    """What it adds to an extended test."""
    buttons: Sequence[Button] = ()


class Odds(NamedTuple):
    caption: str
    """As for a Result, with an NPC's traits too: only a GM sees these."""
    figures: Sequence[tuple[str, float | None]]
    """The chances that matter most, each a share of 1, the headline first. None is for a figure that is no chance."""
    chart: Sequence[tuple[str, float]]
    """The bars, with short plain labels."""
    note: str = ""


class Test(ABC):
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
        """For a suggestion: `5 dice`, `2d10+3`."""

    @abstractmethod
    def roll(self, occasion: Occasion, byline: Byline) -> Result:
        """Throw the table's dice, and make whatever changes that brings. `byline` is for buttons that show it again."""

    @abstractmethod
    def odds(self) -> Odds:
        """Runs in a thread, after the server's turn has passed on."""

    def check_odds(self) -> None:  # noqa: B027
        """Refuse if the odds would cost too much."""


class System(ABC):
    """A way of reading rolls: a game, or general notation."""

    key: str
    title: str
    keywords: Collection[str] = ()
    primer: str
    """Markdown that gets a newcomer rolling."""

    @abstractmethod
    def read(self, table: "Table", text: str, character: AnyCharacter | None) -> Test:
        """Raises Unreadable where the text may be another system's. `character` is of this game."""

    def compare(self, initiator: int, opponent: int) -> Contest:
        return higher_wins(initiator, opponent)

    def after_contest(self, table: "Table", loser: AnyCharacter | None, net: int) -> Sequence[Button]:
        """What the winner of an opposed test can do next."""
        return ()


class HouseRule(NamedTuple):
    name: str
    about: str
    values: Sequence[str]
    """The default first."""


class Health(NamedTuple):
    """A tracker at a glance."""

    numbers: str
    """One line, such as `HP 17/20`."""
    word: str
    """All that players learn of an NPC's numbers, such as Hurt."""
    down: bool = False
    """Cannot act."""


class Game(System, Generic[SheetT, TrackerT]):
    """A system with characters. Sheets and trackers are frozen dataclasses, and a new tracker takes no arguments."""

    sheet_type: type[SheetT]
    tracker_type: type[TrackerT]
    example: str
    """A short sheet, as typed."""
    template: str
    """What the form for a new character holds."""
    harm: str
    """The rest of a sentence that says how this game records harm."""
    house_rules: Sequence[HouseRule] = ()
    condition_names: Sequence[str] = ()
    """The states that `/condition add` knows by name."""
    state_names: Collection[str] = ()
    """All of the game's own conditions, whose names no other may take."""

    def remark_on_notation(self, text: str) -> str:
        """Markdown for a player who rolled general notation and may have meant this game's dice."""
        return ""

    # Sheets

    @abstractmethod
    def read_sheet(self, text: str, base: SheetT | None = None) -> SheetT:
        """The sheet that the text describes, or `base` with the text's changes."""

    @abstractmethod
    def write_sheet(self, sheet: SheetT) -> Sequence[str]:
        """Plain entries that `read_sheet` reads back into the same sheet."""

    @abstractmethod
    def show_sheet(self, sheet: SheetT) -> str: ...

    @abstractmethod
    def trait_names(self, sheet: SheetT | None) -> Mapping[str, str]:
        """Every trait that a roll can name, by folded name."""

    @abstractmethod
    def own_traits(self, sheet: SheetT) -> Sequence[str]:
        """The rolls to suggest first."""

    def check_sheet(self, table: "Table", sheet: SheetT, before: SheetT | None) -> None:
        """Refuse a typed sheet that the server's house rules forbid."""

    # Trackers

    @abstractmethod
    def show_tracker(self, character: Character[SheetT, TrackerT]) -> str:
        """The boxes and numbers, without states and conditions."""

    @abstractmethod
    def health(self, character: Character[SheetT, TrackerT]) -> Health: ...

    @abstractmethod
    def portable(self, tracker: TrackerT) -> TrackerT:
        """The tracker as a file may hold it, without ties to other characters. Refuses one that play cannot reach."""

    def states(self, table: "Table", character: Character[SheetT, TrackerT], *, explained: bool = False) -> list[str]:
        """The game's own conditions that hold, which are no secret. `explained` adds what each means, for `/wounds`."""
        return []

    def healed(self, character: Character[SheetT, TrackerT]) -> TrackerT:
        """The tracker with no damage on it."""
        raise Refusal(f"{character.name} plays {self.title}, {self.harm}.")

    def mismatch(self, name: str, wanted: "AnyGame") -> Refusal:
        """For a command of another game's."""
        return Refusal(f"That is for {wanted.title} characters. {name} plays {self.title}, {self.harm}.")

    def release(self, table: "Table", character: Character[SheetT, TrackerT]) -> None:
        """Loose whatever ties others to a character who is being deleted."""

    # Conditions

    def read_modifier(self, text: str) -> int:
        try:
            return int(plain(text).lower().replace("+ ", "+").replace("- ", "-").removesuffix("d"))
        except ValueError:
            raise Refusal(
                f"{quote(text)} is not a modifier in {self.title}. Give a whole number, such as `-2`."
            ) from None

    def write_modifier(self, modifier: int) -> str:
        """With its sign, as `read_modifier` reads it."""
        return f"{modifier:+}".replace("-", "−")

    def add_state(self, table: "Table", character: Character[SheetT, TrackerT], name: str) -> bool:
        """Put on one of the game's own conditions by its folded name, or say that this is none of them."""
        return False

    def removable_states(self, table: "Table", character: Character[SheetT, TrackerT]) -> Sequence[str]:
        """The names by which `/condition remove` can end the states that hold."""
        return ()

    def remove_state(self, table: "Table", character: Character[SheetT, TrackerT], name: str) -> None:
        """End one of `removable_states`."""

    # Initiative

    def roll_initiative(self, table: "Table", character: Character[SheetT, TrackerT]) -> Result | None:
        """Its score is the initiative. None if the game has no rule."""
        return None

    def fighter(self, character: Character[SheetT, TrackerT], score: int | None, *, under_way: bool) -> Fighter:
        return Fighter(character.id, score)

    def start_turn(self, table: "Table", character: Character[SheetT, TrackerT]) -> Sequence[str]:
        """End what lasts until the character's turn, and say what the announcement should."""
        return ()


AnyGame: TypeAlias = Game[Any, Any]
