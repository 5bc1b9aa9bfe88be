"""What shared code may ask of a game about its sheets."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple

from bot.replies.reply import Line, plain_lines
from bot.replies.spans import dotted
from bot.table.records.characters import SheetT
from bot.table.scope import Scope
from engine.fights.abilities import Ability
from engine.reading.sheets.trait_reader import TraitReader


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


class SheetRules(ABC, Generic[SheetT]):
    """The part of a Game that reads, writes and shows sheets."""

    sheet_type: type[SheetT]
    reader: "type[TraitReader[SheetT]]"
    example: str
    """A short sheet, as typed."""
    template: str
    """What the form for a new character holds."""
    ability_guide: AbilityGuide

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
