"""One character's sheet in any layout, and what it comes to in a game."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple

from engine.counters import Counter, read_counters
from engine.refusal import Refusal
from engine.sheets.entries import Entry, section_named, split_entries
from engine.sheets.lines import Line
from engine.sheets.printout import COUNTERS_LABEL
from engine.sheets.reader import NoTrait, S, Section, TraitReader, Unknown
from engine.sheets.tables import flattened
from engine.text import clean, fold

MOST_FAULTS = 12
MOST_ENTRIES = 500

_NOTE = re.compile(r"notes? ?[:\t]\s*(.*)", re.IGNORECASE)
_STORY = re.compile(
    r"(?:background|backstory|bio|description|appearance|personality|history) ?[:\t]\s*\D", re.IGNORECASE
)
_NAME = re.compile(r"(?:(?:character )?name|character) ?[:=] ?(.+)", re.IGNORECASE)
_GAME = re.compile(r"(?:game|system) ?[:=] ?(.+)", re.IGNORECASE)
_SHEET_OF = re.compile(r"^character sheet\W+|\W+(?:s )?(?:character )?sheet$", re.IGNORECASE)


class Vocabulary(NamedTuple):
    """What finding the entries needs to know of all the games together."""

    names: Collection[str]
    """Of the traits that take a number, folded."""
    games: Collection[str]
    """Their titles."""


class Passage(NamedTuple):
    """A line's entries, and the note that it is if they are no traits."""

    note: str
    entries: Sequence[Entry] = ()


@dataclass
class Paste:
    """What a text says, before any game has given it a meaning."""

    name: str = ""
    """From a `Name:` entry, or the title."""
    game: str = ""
    """The title of the game that the text names."""
    passages: list[Passage] = field(default_factory=list)
    counters: tuple[Counter, ...] = ()


@dataclass
class Reading(Generic[S]):
    sheet: S
    notes: list[str] = field(default_factory=list)
    faults: list[Refusal] = field(default_factory=list)
    assumed: Sequence[str] = ()
    spent: int | None = None
    evidence: int = 0
    """How much speaks for this game."""
    traits: int = 0
    """How many entries were traits."""


def find_entries(lines: Sequence[Line], vocabulary: Vocabulary) -> Paste:
    paste, count = Paste(), 0
    section: Section = None
    for place, line in enumerate(flattened(lines, vocabulary.names)):
        text = line.text.strip()
        if line.is_note or _STORY.match(text):
            paste.passages.append(Passage(line.source if line.is_note else line.as_note))
        elif found := _NOTE.fullmatch(line.as_note):
            paste.passages.append(Passage(found[1]))
        elif text.lower().startswith(COUNTERS_LABEL.lower()):
            paste.counters = read_counters(text[len(COUNTERS_LABEL) :], paste.counters)
        elif named := section_named(text):
            section = named
        elif (line.heading and not re.search(r"\d", text)) or (line.heading and not place):
            section = None
            _take_heading(paste, clean(text), vocabulary, first=not place)
        else:
            entries = split_entries(text, section, vocabulary.names)
            _take_line(paste, line, entries, vocabulary)
            count += len(entries)
            if count > MOST_ENTRIES:
                raise Refusal(f"That is too long for one sheet: it has over {MOST_ENTRIES} lines and entries.")
    return paste


def read_paste(paste: Paste, reader: TraitReader[S], *, keep_notes: bool = True) -> Reading[S]:
    """Reads on past a fault, so that all can be named at once. Without `keep_notes`, what is no trait is a fault."""
    reading = Reading(reader.sheet)
    reader.pasted = keep_notes
    for passage in paste.passages:
        trial = reader.trial()
        line, telling = _read_passage(passage, trial)
        if not passage.entries or (keep_notes and line.notes and not telling):
            reading.notes.append(passage.note)
            continue
        reader = trial
        reading.notes += line.notes
        reading.faults += line.faults
        reading.traits += line.traits
        if len(reading.faults) > MOST_FAULTS:
            break
    try:
        reading.sheet = reader.finish()
    except Refusal as fault:
        reading.faults.append(fault)
    reading.notes = [note for note in reading.notes if note]
    reading.assumed, reading.spent, reading.evidence = reader.assumed, reader.spent, reader.evidence
    return reading


def _read_passage(passage: Passage, reader: TraitReader[S]) -> tuple[Reading[S], bool]:
    """Also says if any entry was plainly meant as a trait. A lone word among prose, such as `small`, is not."""
    line, telling = Reading(reader.sheet), False
    for entry in _whole_entries(passage.entries, reader):
        reader.asides = ()
        try:
            reader.read(entry.text, entry.section)
        except Refusal as fault:
            if reader.pasted and isinstance(fault, Unknown if entry.section == "gear" else NoTrait):
                line.notes.append(entry.source)
                continue
            line.faults.append(fault)
            reader.evidence += not isinstance(fault, Unknown)
            if len(line.faults) > MOST_FAULTS:
                return line, True
        else:
            line.traits += 1
            line.notes += reader.asides
        telling = telling or bool(entry.section or re.search(r"[\d :]", entry.text))
    return line, telling


def _whole_entries(entries: Sequence[Entry], reader: TraitReader[S]) -> list[Entry]:
    whole: list[Entry] = []
    for entry in entries:
        if whole and reader.continues(whole[-1].text, entry.text):
            before = whole.pop()
            whole.append(Entry(f"{before.text} {entry.text}", f"{before.source}, {entry.source}", before.section))
        else:
            whole.append(entry)
    return whole


def _take_heading(paste: Paste, text: str, vocabulary: Vocabulary, *, first: bool) -> None:
    if first:
        found = _NAME.fullmatch(text)
        paste.name = found[1] if found else _SHEET_OF.sub("", text)
    elif fold(text.rstrip(":")) not in {*vocabulary.names, "notes"}:
        paste.passages.append(Passage(text))


def _take_line(paste: Paste, line: Line, entries: list[Entry], vocabulary: Vocabulary) -> None:
    whole_name = _NAME.fullmatch(clean(line.text))
    if whole_name and not re.search(r"[\d:\t]", whole_name[1]):
        paste.name = whole_name[1]
        return
    kept = []
    for entry in entries:
        game = _GAME.fullmatch(entry.source)
        titles = [it for it in vocabulary.games if game and fold(it) in fold(game[1])]
        if titles:
            paste.game = titles[0]
        elif found := _NAME.fullmatch(entry.source):
            paste.name, traits = _split_name(found[1], vocabulary)
            kept += split_entries(traits, entry.section, vocabulary.names)
        else:
            kept.append(entry)
    if kept:
        note = line.as_note if kept == entries else ", ".join(entry.source for entry in kept)
        paste.passages.append(Passage(note, kept))


def _split_name(text: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """The name, and the traits that follow it with nothing between."""
    for found in re.finditer(r" ([^\W\d]{3,}):? [+-]?\d", text):
        if fold(found[1]) in vocabulary.names:
            return text[: found.start()], text[found.start() :]
    return text, ""
