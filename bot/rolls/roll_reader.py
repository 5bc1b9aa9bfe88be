"""Which game reads a roll.

One box takes every game's rolls, general notation and a label, and their words overlap: `5d` is a pool in two games,
and `stealth` may be a skill or a remark. So a roll is offered to three readers in turn, and the first to take it wins:

1. The game in force, with the character's sheet.
2. General notation, if the text looks like it, and that reads more of it than the game did.
3. The other games, unless one was asked for. Exactly one must be able to read it.

A reader takes what it understands from the front of the text, and leaves the rest. Anything would pass for a label, so
the rest is checked: a keyword, a trait or a number in it was probably meant to count, and is asked about. A wrong roll
is worse than a refusal, whose corrections are one tap away.

`Unreadable` means "not mine", and lets the next reader try. Any other refusal means "mine, but wrong", and is final.
Nothing here throws a die: the result is a PreparedRoll, which `/roll`, `/odds` and the suggestions all share.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from bot.table.game import AnyGame, System
from bot.table.records import AnyCharacter
from bot.table.rolls import Byline, PreparedRoll
from bot.table.table import Table
from bot.table.visibility import named, players_know
from engine.reading.rolls.dice_groups import ComparedWithDice
from engine.reading.rolls.english import WORD
from engine.reading.rolls.general_notation import looks_like_notation
from engine.reading.rolls.labels import (
    Doubt,
    MaybeOpposed,
    NotProse,
    Vocabulary,
    check_guessed,
    check_label,
    misplaced,
    not_prose,
)
from engine.reading.rolls.requests import Request
from engine.refusal import Ambiguous, NeedsSheet, Refusal, Unreadable, listing
from engine.text import fold

_TAG = re.compile(r"\[[^\]]*\]")
_OPTION = re.compile(r"\b(?:character|system|faces|target):", re.IGNORECASE)


@dataclass(slots=True)
class ParsedRoll:
    """A typed roll, once a game has read it."""

    system: System
    game: AnyGame
    """The system itself, unless that is general notation."""
    test: PreparedRoll
    character: AnyCharacter | None
    request: Request
    """With a macro spelled out, and trailing text moved to the label."""

    @property
    def dice(self) -> int:
        """How many dice all its repeats throw. An empty pool counts for one, since it is still work to show."""
        return self.request.repeats * max(self.test.dice, 1)

    def byline(self, *, by_name: bool = False) -> Byline:
        """Who rolled and what for. Plain dice do not name an NPC that the GM has not: it may be yet to appear."""
        character = self.character
        if character and (by_name or self.test.on_sheet or players_know(character, "sheet")):
            return Byline(named(character), self.request.label)
        return Byline("", self.request.label)


@dataclass(slots=True)
class RollReader:
    """Reads a roll in the game in force, or else as general notation, or else in the one other game that can."""

    table: Table
    game: AnyGame
    character: AnyCharacter | None
    chosen: bool
    """The game was asked for, so no other may step in."""

    @property
    def traits(self) -> Mapping[str, str]:
        return self.game.trait_names(self.character.sheet if self.character else None)

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.table.library.keywords, self.traits)

    def names(self) -> list[str]:
        return [*self.traits, *self.table.library.keywords]

    def read(self, request: Request) -> ParsedRoll:
        """The roll as read. A refusal of what looks like an opposed test points to the command for those."""
        try:
            return self._read_in_any_game(request)
        except MaybeOpposed as refusal:
            refusal.cause = f"To roll against someone else's dice, use `/oppose`. {refusal.cause}"
            raise
        except ComparedWithDice as refusal:
            refusal.cause += " To roll against other dice, use `/oppose`."
            raise

    def _read_in_any_game(self, request: Request) -> ParsedRoll:
        try:
            return self._read_here(request)
        except Unreadable as unreadable:
            if self.chosen or (self.character and isinstance(unreadable, Ambiguous)):
                raise
            others = self._read_by_others(request, unreadable)
            if len(others) == 1:
                return others[0]
            if others:
                options = listing(f"`system:{other.system.key}`" for other in others)
                raise Refusal(f"{self.game.title} cannot read that roll, and other games can. Add {options}.") from None
            raise unreadable from None

    def _read_here(self, request: Request) -> ParsedRoll:
        notation, test = self.table.library.notation, None
        try:
            test = self.game.read(self.table, request.body, self.character)
            return self._checked(self.game, test, request)
        except Unreadable as unreadable:
            if isinstance(unreadable, NeedsSheet) or not looks_like_notation(request.body):
                raise
            in_game = unreadable
        try:
            general = notation.read(self.table, request.body, self.character)
        except Unreadable:
            if test:
                raise in_game from None
            raise
        # `2d10+3 stealth` must not stop being a check just because notation is easier about labels.
        if test and test.rest and len(general.rest) >= len(test.rest):
            raise in_game
        return self._checked(notation, general, request)

    def _read_by_others(self, request: Request, unreadable: Unreadable) -> list[ParsedRoll]:
        readings = []
        words = set(WORD.findall(fold(request.body))).difference(self.game.keywords)
        for other in self.table.library.games.values():
            # A doubtful label does not become a modifier's name just because another game has never heard of it.
            if other is self.game or (isinstance(unreadable, NotProse) and words.isdisjoint(other.keywords)):
                continue
            reader = RollReader(self.table, other, self.table.characters.default(other), chosen=True)
            try:
                test = other.read(self.table, request.body, reader.character)
                reading = reader._checked(other, test, request)
                self._check_label(other, test, request.body)
            except Refusal:
                continue
            # Nor is a slip in one of the character's own traits some other game's unranked skill.
            if self.character and test.guessed:
                continue
            # To someone who plays only this game, the `routine` of `5d routine patrol` is as likely prose.
            if self.character and not reader.character and test.rest and isinstance(unreadable, NotProse):
                unreadable.meant = [*unreadable.meant, f"{reading.request.body} # {test.rest}"]
            else:
                readings.append(reading)
        return readings

    def _checked(self, system: System, test: PreparedRoll, request: Request) -> ParsedRoll:
        roll = request.body.removesuffix(test.rest).rstrip(",; ")
        self._check_keywords(system, roll)
        if test.guessed:
            check_guessed(test.guessed, self.table.library.keywords)
        if test.rest:
            self._check_label(system, test, request.body)
            request = request.around(Request(roll, label=test.rest.removeprefix(": ")))
        return ParsedRoll(system, self.game, test, self.character, request)

    def _check_keywords(self, system: System, roll: str) -> None:
        """Another game's keyword must not pass for the name of a modifier or a skill: `5d +1 boon` in Aurora."""
        library = self.table.library
        for word in library.keywords & _words_in(roll):
            # Every system reads `need`.
            if word in system.keywords or word == "need":
                continue
            if not any(word in trait.split() for trait in self.traits):
                raise Unreadable(misplaced(word))

    def _check_label(self, system: System, test: PreparedRoll, body: str) -> None:
        """After general notation a trait's name is prose."""
        if not test.rest:
            return
        if option := _OPTION.search(test.rest):
            doubt = Doubt(f"`{option[0]}` is in the box for the dice. Pick it as an option of its own.")
            raise not_prose(body, test.rest, doubt)
        library = self.table.library
        if system is library.notation:
            check_label(body, test.rest, Vocabulary(library.keywords, general=True))
        else:
            check_label(body, test.rest, Vocabulary(library.keywords, self.traits, test.on_sheet))


@lru_cache(maxsize=1024)
def _words_in(roll: str) -> frozenset[str]:
    return frozenset(WORD.findall(_TAG.sub("", roll).lower()))
