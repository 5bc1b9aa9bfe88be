"""Giving a sheet's entries their meaning in one game. The game supplies a TraitReader, and `read_paste` drives it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import replace
from rapidfuzz import fuzz, process

from engine.counters import Counter
from engine.fights.abilities import Ability
from engine.reading.abilities.grammar import Grammar, read_ability_name, split_line
from engine.reading.sheets.paste import Passage, Paste
from engine.reading.sheets.sheet_entries import RATED_SECTIONS, Question, Section, SheetEntry, has_figure
from engine.refusal import Refusal
from engine.text import fold, near_miss, quote
from engine.traits import split_traits, without

S = TypeVar("S", bound=Any)
V = TypeVar("V")
A = TypeVar("A", bound=Ability)

KEEP_AS_NOTES = "Keep as notes"
MOST_FAULTS = 12

EVERYDAY_NUMBERS = frozenset(
    {"age", "height", "weight", "born", "year", "level", "xp", "exp", "experience", "karma", "anima", "session", "page"}
    | {"sex", "son", "sons", "siblings", "children"}
    | {"gold", "silver", "copper", "coin", "coins", "money", "cash", "credits"}
    | {"meal", "meals", "rations", "arrows", "bolts", "ammo"}
)
"""What sheets give numbers for, that is neither a trait nor a slip for one."""
_ALIKE = 82
"""Out of 100. It lets `willpwr` be a slip for Willpower, and keeps `health` from being one for Heal."""


class Overreach(Question):
    """A sheet has something that the rules do not allow it, and could do without."""

    WITHOUT = "Save without it"

    def __init__(self, cause: str, sheet: Any, left_out: Sequence[str]) -> None:
        super().__init__(cause, self.WITHOUT)
        self.sheet, self.left_out = sheet, left_out


class Unknown(Refusal):
    """The entry names none of the game's traits, though it looks meant for one."""


class NoTrait(Unknown):
    """The entry is not even a near miss of a trait, so a pasted sheet keeps it as a note."""


class TraitReader(ABC, Generic[S]):
    """Builds one sheet. With a `base`, the entries are changes to that."""

    NAMES: ClassVar[Collection[str]] = ()
    """The folded names of the traits that take a number."""

    ATTRIBUTES: ClassVar[Collection[str]] = ()
    """Those of them that every character has."""
    IN_PLAY: ClassVar[re.Pattern[str]] = re.compile(r"(?!)")
    """The entries of a tracker, which a sheet may show and does not keep. By default there are none."""
    blank: S
    """The sheet on which nothing is given."""
    grammar: Grammar[Any, S]

    def __init__(self, base: S | None = None) -> None:
        self.sheet = self.blank if base is None else base
        self.changing = base is not None
        self.pasted = False
        """Whether the entries may have notes among them."""
        self.answers: Collection[str] = ()
        """To the questions that the text has raised before."""
        self.assumed: tuple[str, ...] = ()
        self.asides: tuple[str, ...] = ()
        """Words of the last entry that were no part of its traits."""
        self.read_asides: tuple[str, ...] = ()
        """The asides so far whose figures were all read, as in `Leather armor 2`."""
        self.spent: int | None = None
        """What an entry such as `Luck 2/3` says has been used up."""
        self.evidence = 0
        """How much speaks for this game: 2 for each entry in its own manner, and 1 for one that it can merely read."""
        self.counters: tuple[Counter, ...] = ()
        """Those that the game keeps as counters, though a sheet lists them among its traits."""
        self._given: Mapping[str, Any] = {}
        self._clauses: Mapping[str, Sequence[str]] = {}
        """By the folded name of their ability. They are read once the rest of the sheet is."""

    @abstractmethod
    def read(self, entry: str, section: Section = None) -> None:
        """Take in one entry, which may hold several traits, since commas are slow to type on a phone."""

    def finish(self) -> S:
        """The sheet, once it is checked as a whole."""
        return self.sheet

    def unset(self) -> list[str]:
        """The traits that every character has, and that the text did not give."""
        return []

    def preview(self, entries: Iterable[str]) -> None:
        """See all the entries before any is read, since a later one may say what an earlier one is."""
        return

    def continues(self, before: str, entry: str) -> bool:
        """Whether the entry is the rest of the one before it, as a weapon's numbers are."""
        return False

    def read_all(self, text: str) -> S:
        """The sheet from a plain list of traits, in which anything else is refused."""
        for entry in split_traits(text):
            self.read(entry)
        return self.finish()

    def change(self, **fields: Any) -> None:
        self.sheet = replace(self.sheet, **fields)

    def assume(self, remark: str) -> None:
        if remark and remark not in self.assumed:
            self.assumed += (remark,)

    def set_aside(self, words: str, refusal: Refusal, unread: str = "") -> None:
        """Keep words for the notes, or refuse them where there are none. `unread` is the unused part, if not all."""
        if not self.pasted:
            raise refusal
        self.asides += (words,)
        if unread and not has_figure(unread):
            self.read_asides += (words,)

    def is_note(self, refusal: Refusal) -> bool:
        """Whether what was refused for this reason can go to the notes."""
        return (self.pasted and KEEP_AS_NOTES in self.answers) or isinstance(refusal, NoTrait)

    @contextmanager
    def one_of(self, ratings: Sized, typed: str) -> Iterator[None]:
        """Where an entry has several ratings, one that is refused may go to the notes by itself."""
        try:
            yield
        except Refusal as refusal:
            if len(ratings) == 1 or not self.is_note(refusal):
                raise
            self.set_aside(typed, refusal)

    def give(self, name: str, value: V, write: Callable[[V], str] = str) -> None:
        """Remember what the text says of a trait, and refuse a text that says two things."""
        before = self._given.get(name, value)
        if before != value:
            raise Refusal(f"{name} is given twice, as {write(before)} and {write(value)}. Keep one.")
        self._given = {**self._given, name: value}

    def with_ability(self, abilities: Sequence[A], ability: A, clauses: Sequence[str] = ()) -> tuple[A, ...]:
        """The abilities with this one, in the place of any that has its name. Its clauses are read later."""
        key = fold(ability.name)
        self.grammar.check_words(clauses)
        if list(self._clauses.get(key, clauses)) != list(clauses):
            raise Refusal(f"{ability.name} is given twice. Keep one.")
        self._clauses = {**self._clauses, key: clauses}
        self.evidence += 2
        return tuple({fold(owned.name): owned for owned in (*abilities, ability)}.values())

    def add_ability(self, head: Ability, clauses: Sequence[str] = ()) -> None:
        self.change(abilities=self.with_ability(self.sheet.abilities, head, clauses))

    def remove_ability(self, kind: str, typed: str) -> bool:
        """Whether the text takes an ability away, as `bow none` does."""
        left = without(kind, typed, self.sheet.abilities)
        if left is not None:
            self.change(abilities=left)
        return left is not None

    def read_ability(self, entry: str) -> bool:
        """Takes an ability that is only a name and clauses, or takes one away. False if the entry does neither."""
        line = split_line(entry)
        if line is None:
            return False
        if line.clauses is None:  # `spell craft 2d` may be a trait.
            return self.changing and self.remove_ability(line.kind, line.head)
        if line.kind not in self.grammar.kinds:
            raise Refusal(f"{self.grammar.title} has no {line.kind}s.", typed=line.kind, meant=["action"])
        self.add_ability(self.grammar.ability_type(read_ability_name(line.head), line.kind), line.clauses)
        return True

    def with_clauses_read(self, sheet: S) -> S:
        """The last step of `finish` in a game that has abilities, since a clause may name anything on the sheet."""
        return replace(sheet, abilities=self.grammar.completed(sheet.abilities, self._clauses, sheet))


def is_slip(typed: str, names: Iterable[str]) -> bool:
    """Whether the text is one of these folded names, misspelled."""
    key, candidates = fold(typed), list(names)
    if len(key) < 3 or key in EVERYDAY_NUMBERS:
        return False
    return bool(
        near_miss(key, candidates) or process.extractOne(key, candidates, scorer=fuzz.ratio, score_cutoff=_ALIKE)
    )


def in_round_brackets(entry: str) -> str:
    """An entry whose square brackets hold no clauses, with the brackets that a weapon's figures have."""
    return re.sub(r"\[([^\[\]]*)\]$", r"(\1)", entry)


def bracketed_pieces(entry: str) -> tuple[str, list[str]]:
    """The name and the pieces of an entry that has all its figures in one pair of brackets."""
    found = re.fullmatch(r"([^\d()\[\]]+)[(\[]([^()\[\]]+)[)\]]", entry)
    if not found:
        return entry, []
    return found[1].strip(), list(filter(None, map(str.strip, re.split("[,;|]", found[2]))))


# A whole paste


@dataclass
class Reading(Generic[S]):
    """What a paste comes to in one game. Each entry is a trait, a note or a fault, and none is dropped."""

    reader: TraitReader[S]
    """As the last entry left it: with what it assumed, and how much speaks for its game."""
    sheet: S
    traits: int = 0
    """How many entries were traits."""
    notes: list[str] = field(default_factory=list)
    faults: list[Refusal] = field(default_factory=list)
    unused: Sequence[str] = ()
    """The notes that hold a figure which was not read."""
    answers: Sequence[str] = ()
    """The ways past its faults."""


def read_paste(paste: Paste, reader: TraitReader[S], *, keep_notes: bool = True) -> Reading[S]:
    """Reads on past a fault, so that all can be named at once. Without `keep_notes`, what is no trait is a fault."""
    reading = Reading(reader, reader.sheet)
    reader.pasted, reader.answers = keep_notes, paste.answers
    reader.preview(entry.text for entry in paste.entries)
    for passage in paste.passages:
        _read_passage(passage, reading)
        if len(reading.faults) > MOST_FAULTS:
            break
    if reading.faults and keep_notes:
        reading.answers = [KEEP_AS_NOTES]
    try:
        reading.sheet = reading.reader.finish()
    except Refusal as fault:
        reading.faults.append(fault)
    reading.notes = [note for note in reading.notes if note]
    reading.unused = [note for note in reading.notes if has_figure(note) and note not in reading.reader.read_asides]
    return reading


def _read_passage(passage: Passage, reading: Reading[S]) -> None:
    """Adds a line to the reading.

    The line is one note unless an entry was plainly meant as a trait. A lone word among prose, such as `small`, is not.
    """
    reader, line, is_meant = reading.reader, Reading(reading.reader, reading.sheet), False
    for entry in _whole_entries(passage.entries, reader):
        trial = copy(reader)  # An entry that is refused halfway must leave no trace.
        trial.asides = ()
        try:
            if entry.section == "other":
                raise NoTrait(f"{quote(entry.source)} is not under a heading of traits.")
            trial.read(entry.text, entry.section)
        except Refusal as fault:
            is_listed = entry.section not in RATED_SECTIONS and isinstance(fault, Unknown)
            if reader.pasted and (is_listed or reader.is_note(fault)):
                line.notes.append(entry.source)
                continue
            line.faults.append(fault)
            if not isinstance(fault, Unknown):
                reader = copy(reader)
                reader.evidence += 1
        else:
            reader = trial
            line.traits += 1
            line.notes += reader.asides
        is_meant = is_meant or bool(entry.section or re.search(r"[\d :]", entry.text))
        if len(line.faults) > MOST_FAULTS:
            is_meant = True
            break
    if not passage.entries or (reader.pasted and line.notes and not is_meant):
        reading.notes.append(passage.note)
        return
    reading.notes += line.notes
    reading.faults += line.faults
    reading.traits += line.traits
    reading.reader = reader


def _whole_entries(entries: Sequence[SheetEntry], reader: TraitReader[S]) -> list[SheetEntry]:
    whole: list[SheetEntry] = []
    for entry in entries:
        if whole and whole[-1].section == entry.section and reader.continues(whole[-1].text, entry.text):
            before = whole.pop()
            whole.append(before._replace(text=f"{before.text} {entry.text}", source=f"{before.source}, {entry.source}"))
        else:
            whole.append(entry)
    return whole
