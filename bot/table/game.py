"""What shared code may ask of a game. It never asks which game it is."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias

from bot.replies.reply import GONE, Button, Line, plain_lines
from bot.replies.spans import Text, dotted
from bot.table.records import AnyCharacter, Character, SheetT, TrackerT
from bot.table.rolls import PreparedRoll, Result
from bot.table.scope import HouseRule, Scope
from engine.dice.scores import Contest, higher_wins
from engine.fights.abilities import Ability
from engine.fights.initiative import Fighter
from engine.reading.condition_text import ConditionVocabulary
from engine.reading.sheets.trait_reader import TraitReader
from engine.refusal import Refusal, listing


class System(ABC):
    """A way of reading rolls: a game, or general notation."""

    key: str
    title: str
    keywords: Collection[str] = ()
    primer: str
    """Lines of `prose` that get a newcomer rolling."""

    @abstractmethod
    def read(self, scope: Scope, text: str, character: AnyCharacter | None) -> PreparedRoll:
        """The roll that the text asks for.

        Raises Unreadable where the text may be another system's. `character` is of this game.
        """

    def compare(self, initiator: int, opponent: int) -> Contest:
        return higher_wins(initiator, opponent)

    def after_contest(
        self, scope: Scope, winner: AnyCharacter | None, loser: AnyCharacter | None, net: int
    ) -> Sequence[Button]:
        """What the winner of an opposed test can do next."""
        return ()


class Health(NamedTuple):
    """A tracker at a glance."""

    numbers: Text
    """One line, such as `HP 17/20`."""
    word: str
    """All that players learn of an NPC's numbers, such as Hurt."""
    down: bool = False
    """Cannot act."""
    dead: bool = False
    """Takes no turns, even if a player's."""


def hurt_in_a_word(share: float) -> str:
    """The word for a Health, by the share of a track that is filled."""
    if share > 0.5:
        return "Badly hurt"
    return "Hurt" if share else "Unhurt"


class DamageTrack(NamedTuple):
    """A kind of damage. Declaring it brings `/damage KEY` and `/heal KEY`, which other games may share."""

    key: str
    title: str
    unit: str = "damage"
    """What an amount is of, as in `takes 3 Stun`."""
    temporary: bool = False
    """Whether it can have temporary points, which are lost first."""


class Marked(NamedTuple):
    """What damage or healing came to. Both fields tell of the sheet."""

    amount: int
    """Healing stops at what there was to heal."""
    remark: str = ""
    """Small print, such as where the damage went if not to its own track."""


class Resisting(NamedTuple):
    """What was asked of a roll against damage."""

    kind: str | None = None
    ap: int | None = None
    modifier: str | None = None


class Pattern(NamedTuple):
    """Something that abilities often do, from which the form starts."""

    name: str
    clauses: str
    """With places for the `amount`, the same `signed`, and the `length` of a condition."""
    usual: str
    """The amount, if none is given."""
    scales: bool = False
    """Whether what a roll scores is a better amount than the usual one."""

    def written(self, amount: str, length: str) -> str:
        amount = amount or self.usual
        signed = amount if amount.startswith(("+", "-")) else f"+{amount}"
        return self.clauses.format(amount=amount.lstrip("+- "), signed=signed, length=length)


class AbilityGuide(NamedTuple):
    """How a game helps a player to write an ability."""

    patterns: Sequence[Pattern]
    ways: Mapping[str, str]
    """The clauses that say how one is used, each with its label. A semicolon parts two, since a comma parts choices."""
    costs: Sequence[str]
    examples: Sequence[tuple[str, str]]
    """Each a name and what it does. They are no part of the game's rules."""


class Game(System, Generic[SheetT, TrackerT]):
    """A system with characters. Sheets and trackers are Shapes, and a new tracker takes no arguments."""

    tracker_type: type[TrackerT]
    sheet_type: type[SheetT]
    reader: "type[TraitReader[SheetT]]"
    example: str
    """A short sheet, as typed."""
    template: str
    """What the form for a new character holds."""
    ability_guide: AbilityGuide
    tracks: Sequence[DamageTrack] = ()
    resistances: Sequence[str] = ()
    """What `/damage` can have its targets roll first."""
    assisting: str = ""
    """How one character helps another, in a game that has no `/assist`."""
    house_rules: Sequence[HouseRule] = ()
    condition_names: Sequence[str] = ()
    """The states that `/condition add` knows by name."""
    state_names: Collection[str] = ()
    """All of the game's own conditions, whose names no other may take."""

    def remark_on_notation(self, text: str) -> str:
        """Prose for a player who rolled general notation and may have meant this game's dice."""
        return ""

    def revise(self, scope: Scope, roll: Any) -> Result:
        """Make the change that one of this game's Revisions offered. `roll` is plain JSON by now."""
        raise Refusal(GONE)

    # Trackers

    def show_tracker(self, character: Character[SheetT, TrackerT]) -> tuple[Line, ...]:
        """The boxes and numbers, without states and conditions."""
        return plain_lines(self.health(character).numbers)

    @abstractmethod
    def health(self, character: Character[SheetT, TrackerT]) -> Health: ...

    @abstractmethod
    def portable(self, tracker: TrackerT) -> TrackerT:
        """The tracker as a file may hold it, without ties to other characters. Refuses one that play cannot reach."""

    def states(self, scope: Scope, character: Character[SheetT, TrackerT], *, explained: bool = False) -> list[Text]:
        """The game's own conditions that hold, which are no secret. `explained` adds what each means, for `/wounds`."""
        return []

    # Damage

    @property
    def harm(self) -> str:
        """The rest of a sentence that says how this game records harm."""
        if not self.tracks:
            return "which has no damage track"
        return f"where damage is {listing(f'`/damage {track.key}`' for track in self.tracks)}"

    def track(self, key: str) -> DamageTrack | None:
        return next((track for track in self.tracks if track.key == key), None)

    def mark_damage(self, scope: Scope, character: Character[SheetT, TrackerT], track: str, amount: int) -> Marked:
        """Put damage on one of `tracks`. `character` is as it now stands, here and below."""
        raise NotImplementedError

    def heal_damage(self, scope: Scope, character: Character[SheetT, TrackerT], track: str, amount: int) -> Marked:
        raise NotImplementedError

    def heal_fully(self, scope: Scope, character: Character[SheetT, TrackerT]) -> None:
        for track in self.tracks:
            self.heal_damage(scope, scope.current(character), track.key, sys.maxsize)

    def give_temporary(self, scope: Scope, character: Character[SheetT, TrackerT], track: str, amount: int) -> Marked:
        """For a track that has temporary points. They do not add up: the larger amount stands."""
        raise NotImplementedError

    def resist(
        self, scope: Scope, character: Character[SheetT, TrackerT], amount: int, resisting: Resisting
    ) -> tuple[int, Result]:
        """Roll one of `resistances`, and return the damage that is left with the roll."""
        raise Refusal(f"{self.title} has no roll to resist damage. Give only the amount.")

    def after_damage(self, scope: Scope, before: Sequence[Character[SheetT, TrackerT]]) -> Sequence[Button]:
        """What a reply that has hurt these characters should offer. They are as they were before it."""
        return ()

    def mismatch(self, name: str, wanted: "AnyGame") -> Refusal:
        """The refusal of another game's command, for a character of this one."""
        return Refusal(f"That is for {wanted.title} characters. {name} plays {self.title}, {self.harm}.")

    def release(self, scope: Scope, character: Character[SheetT, TrackerT]) -> None:
        """Loose whatever ties others to a character who is being deleted."""

    # Conditions

    def condition_vocabulary(self, sheet: SheetT | None) -> ConditionVocabulary:
        """What a condition can say of a character with this sheet, or of anyone."""
        return ConditionVocabulary(self.title, self.trait_names(sheet), tracks=[track.key for track in self.tracks])

    def add_state(self, scope: Scope, character: Character[SheetT, TrackerT], name: str) -> bool:
        """Put on one of the game's own conditions by its folded name, or say that this is none of them."""
        return False

    def removable_states(self, scope: Scope, character: Character[SheetT, TrackerT]) -> Sequence[str]:
        """The names by which `/condition remove` can end the states that hold."""
        return ()

    def remove_state(self, scope: Scope, character: Character[SheetT, TrackerT], name: str) -> None:
        """End one of `removable_states`."""

    # Initiative

    def roll_initiative(self, scope: Scope, character: Character[SheetT, TrackerT]) -> Result | None:
        """A roll whose score is the initiative. None if the game has no rule."""
        return None

    def fighter(self, character: Character[SheetT, TrackerT], score: int | None, *, under_way: bool) -> Fighter:
        return Fighter(character.id, score)

    def start_turn(self, scope: Scope, character: Character[SheetT, TrackerT]) -> Sequence[Text]:
        """End what lasts until the character's turn, and say what the announcement should."""
        return ()

    def end_fight(self, scope: Scope, character: Character[SheetT, TrackerT]) -> Sequence[Text]:
        """End what lasts only for a fight, and say what the announcement should."""
        return ()

    def start_day(self, scope: Scope, character: Character[SheetT, TrackerT]) -> None:
        """Give back whatever can be done once a day."""

    # Sheets

    def read_sheet(self, text: str, base: SheetT | None = None) -> SheetT:
        """The sheet that the text describes, or `base` with the text's changes."""
        return self.reader(base).read_all(text)

    def with_spent(self, tracker: Any, spent: int) -> Any:
        """The tracker with what the reader found to be used up."""
        return tracker

    @abstractmethod
    def write_sheet(self, sheet: SheetT) -> Sequence[str]:
        """Plain entries that `read_sheet` reads back into the same sheet."""

    def explain_ability(self, ability: Ability) -> str:
        """What it does, in plain words."""
        return self.reader.grammar.explain(ability)

    def show_abilities(self, abilities: Sequence[Ability]) -> list[str]:
        """A line each, with a dot that parts them again if a paste loses its line breaks."""
        return [f"• {self.reader.grammar.write_line(ability)}" for ability in abilities]

    def show_sheet(self, sheet: SheetT) -> tuple[Line, ...]:
        return plain_lines(dotted(*self.write_sheet(sheet)))

    @abstractmethod
    def trait_names(self, sheet: SheetT | None) -> Mapping[str, str]:
        """Every trait that a roll can name, by folded name."""

    def own_traits(self, sheet: SheetT) -> Sequence[str]:
        """The rolls to suggest first."""
        return list(self.trait_names(sheet).values())

    def check_sheet(self, scope: Scope, sheet: SheetT, before: SheetT | None) -> None:
        """Refuse a typed sheet that the server's house rules forbid."""


AnyGame: TypeAlias = Game[Any, Any]
