"""One character's sheet in any layout, as a name, counters and lines of entries."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from engine.counters import Counter
from engine.reading.counter_text import read_counters
from engine.reading.sheets.columns import flattened
from engine.reading.sheets.pasted_lines import COUNTERS_LABEL, PLAIN_HEADING, PastedLine
from engine.reading.sheets.sheet_entries import (
    MOST_ANSWERS,
    RATED_SECTIONS,
    STORY,
    Question,
    Section,
    SheetEntry,
    SheetVocabulary,
    has_figure,
    is_label,
    is_pair,
    names_a_creature,
    rated_names,
    section_named,
    split_entries,
)
from engine.refusal import Refusal
from engine.text import clean, fold, plain, shorten

MOST_ENTRIES = 500
ALL_HEADINGS = "All of them"

_NOTE = re.compile(r"notes? ?[:\t]\s*(.*)", re.IGNORECASE)
_STORY_LINE = re.compile(rf"(?:{STORY.pattern}) ?[:\t]\s*+[^\d½]", re.IGNORECASE)
_NAME = re.compile(r"(?:(?:character )?name|character) ?[:=] ?+(?![\d½.]+d?$)(.+)", re.IGNORECASE)
_GAME = re.compile(r"(?:game|system) ?[:=] ?(.+)", re.IGNORECASE)
_BARE_HEADING = re.compile(r"[^\d:,\t]{2,40}:|\*\*[^\d*,]{2,40}\*\*:?|[A-Z][A-Z &]{3,40}")
"""A line that only its colon, its bold or its capitals make a heading."""


class Passage(NamedTuple):
    """A line's entries, and the note that it is if they are no traits."""

    note: str
    entries: Sequence[SheetEntry] = ()


@dataclass
class Paste:
    """What a text says, before any game has given it a meaning."""

    name: str = ""
    """From a `Name:` entry, or the title."""
    game: str = ""
    """The title of the game that the text names."""
    passages: list[Passage] = field(default_factory=list)
    counters: tuple[Counter, ...] = ()
    answers: Collection[str] = ()

    @property
    def entries(self) -> list[SheetEntry]:
        return [entry for passage in self.passages for entry in passage.entries]


def find_entries(lines: Sequence[PastedLine], vocabulary: SheetVocabulary) -> Paste:
    outline = _Outline(vocabulary)
    flat = list(flattened(lines, vocabulary))
    for place, (line, below) in enumerate(pairwise(flat + flat[-1:])):
        outline.take(line, below, first=not place)
    paste, own = outline.paste, _own_headings(outline.paste, vocabulary)
    paste.passages = [Passage(note, [_placed(entry, own) for entry in entries]) for note, entries in paste.passages]
    return paste


def _placed(entry: SheetEntry, own_headings: Collection[str]) -> SheetEntry:
    if entry.section == "unknown" and entry.under in own_headings:
        return entry._replace(section=None)
    return entry


class _Outline:
    """Follows the headings down a sheet, so that each entry knows its section."""

    def __init__(self, vocabulary: SheetVocabulary) -> None:
        self.paste = Paste(answers=vocabulary.answers)
        self._vocabulary = vocabulary
        self._section: Section = None
        self._heading = ""
        self._parents: list[tuple[int, Section]] = []
        """The marked headings that are open, each with its level."""
        self._in_story = self._is_named = False
        self._count = 0

    def take(self, line: PastedLine, below: PastedLine, *, first: bool) -> None:
        text = clean(line.text)
        if (note := _marked_note(line)) is not None:
            self.paste.passages.append(Passage(note))
        elif text.lower().startswith(COUNTERS_LABEL.lower()):
            self.paste.counters = read_counters(text[len(COUNTERS_LABEL) :], self.paste.counters)
        elif STORY.fullmatch(text.rstrip(" :")):
            self._open(line, None)
            self._in_story = True
            if not fold(text).startswith("note"):
                self.paste.passages.append(Passage(text))
        elif self._is_known_heading(line):
            self._open(line, section_named(text, self._parent(line)))
            if has_figure(text):
                self.paste.passages.append(Passage(text))
        elif line.heading and _is_title(text, self._vocabulary, first=first):
            self._take_title(line, text, first=first)
        elif self._is_bare_heading(line, below):
            section = self._parent(line) or "unknown"
            if self._section in ("feats", "spells"):  # It may head a part of the list, and be none of it.
                self._section = "unknown"
            self._take_entries(line)
            self._open(line, section)
        else:
            self._take_entries(line)

    def _is_known_heading(self, line: PastedLine) -> bool:
        """`Throwing weapons` and `Ritual` are things to own, unless something sets them off."""
        text = clean(line.text)
        is_set_off = line.heading or _BARE_HEADING.fullmatch(line.source.strip()) or self._section in RATED_SECTIONS
        is_plain = " " not in text and (section_named(text) != "other" or names_a_creature(text))
        return bool(section_named(text) and (is_set_off or is_plain or section_named(text) in RATED_SECTIONS))

    def _is_bare_heading(self, line: PastedLine, below: PastedLine) -> bool:
        """`Nickname:` over `Body: 4` is only a template's empty line."""
        words = clean(line.text).rstrip(":")
        if not _BARE_HEADING.fullmatch(line.source.strip()) or is_label(words) or self._in_story:
            return False
        is_alike = ":" in below.text and below.is_item == line.is_item
        is_field = is_alike and clean(line.text).endswith(":") and not words.endswith("s")
        return not is_field and fold(words) not in self._vocabulary.names

    def _parent(self, line: PastedLine) -> Section:
        """The section that a heading stands in. Only Markdown's levels can show that it stands among the traits."""
        if not line.heading:
            return None if self._section in (*RATED_SECTIONS, "unknown") else self._section
        above = [section for level, section in self._parents if level < line.heading]
        if not above or (line.heading == PLAIN_HEADING and above[-1] in RATED_SECTIONS):
            return None
        return above[-1]

    def _open(self, line: PastedLine, section: Section) -> None:
        self._section, self._heading, self._in_story = section, line.text, False
        if line.heading:
            self._parents = [parent for parent in self._parents if parent[0] < line.heading]
            self._parents.append((line.heading, section))

    def _take_title(self, line: PastedLine, text: str, *, first: bool) -> None:
        if first:
            found = _NAME.fullmatch(text)
            self.paste.name = found[1] if found else text
            self._open(line, None)
        elif fold(text.rstrip(":")) in self._vocabulary.attributes:  # Over the skills that go with it.
            self._open(line, self._parent(line) or ("unknown" if fold(text) == "magic" else None))
        elif fold(text.rstrip(":")) in ("armor", "armour"):
            self._open(line, "gear")
        else:
            self._open(line, self._parent(line) or "unknown")
            self.paste.passages.append(Passage(text))

    def _take_entries(self, line: PastedLine) -> None:
        entries = split_entries(line.text.strip(), self._section, self._vocabulary.names, self._heading)
        self._count += len(entries)
        if self._count > MOST_ENTRIES:
            raise Refusal(f"That is too long for one sheet: it has over {MOST_ENTRIES} lines and entries.")
        if self._in_story and not any(map(is_pair, entries[:1])):
            self.paste.passages.append(Passage(line.as_note))
            return
        whole_name = _NAME.fullmatch(clean(line.text))
        if whole_name and re.fullmatch(r'"[^"]*"|[^\d:\t]*', whole_name[1]) and self._take_name(whole_name[1]):
            return
        kept = [left for entry in entries for left in self._without_name_or_game(entry)]
        if kept:
            note = line.as_note if kept == entries else ", ".join(entry.source for entry in kept)
            self.paste.passages.append(Passage(note, kept))

    def _without_name_or_game(self, entry: SheetEntry) -> list[SheetEntry]:
        if game := _GAME.fullmatch(entry.source):
            for title in self._vocabulary.games:
                if fold(title) in fold(game[1]):
                    self.paste.game = title
                    return []
        if found := _NAME.fullmatch(entry.source):
            name, traits = _split_name(found[1], self._vocabulary)
            if self._take_name(name):
                return split_entries(traits, entry.section, self._vocabulary.names, entry.under)
            return [entry._replace(section="other")]
        return [entry]

    def _take_name(self, name: str) -> bool:
        """Only the first is the character's. A later one, or one in a list, is a weapon's or a friend's."""
        is_nested = self._section not in RATED_SECTIONS and (self.paste.name or any(map(is_pair, self.paste.entries)))
        if self._is_named or is_nested:
            return False
        if has_figure(self.paste.name):
            self.paste.passages.insert(0, Passage(self.paste.name))
        self.paste.name, self._is_named = re.sub(r'^["“]([^"“”]*)["”]?$', r"\1", name), True
        return True


def _own_headings(paste: Paste, vocabulary: SheetVocabulary) -> list[str]:
    """The unknown headings that stand over the character's own ratings, as in `Wolf: Body 4`.

    There are none if a known place rates an attribute, or, on a sheet with no attributes, anything.
    """
    rated: dict[str, list[str]] = {}
    for entry in paste.entries:
        if entry.section in (*RATED_SECTIONS, "unknown") and (names := rated_names(entry.text, vocabulary.names)):
            rated.setdefault(entry.under if entry.section == "unknown" else "", []).extend(names)
    headings = [under for under, names in rated.items() if not set(names).isdisjoint(vocabulary.attributes)]
    headings = headings or list(rated)
    if "" in headings:
        return []
    if len(headings) < 2 or ALL_HEADINGS in vocabulary.answers:
        return headings
    answers = {shorten(clean(heading).strip(" :"), 40): heading for heading in headings[:MOST_ANSWERS]}
    if chosen := [heading for answer, heading in answers.items() if answer in vocabulary.answers]:
        return chosen
    raise Question("Which heading stands over the character's own ratings?", *answers, ALL_HEADINGS)


def _marked_note(line: PastedLine) -> str | None:
    """The line's note, if it says that it is one."""
    if line.is_note:
        return line.source
    if (found := _NOTE.fullmatch(line.as_note)) and found[1]:
        return found[1]
    if _STORY_LINE.match(line.text.strip()):
        return line.as_note
    return None


def _is_title(heading: str, vocabulary: SheetVocabulary, *, first: bool) -> bool:
    """A heading with a number is a rating, such as `Dexterity +2`, only if a trait or dice make it one."""
    words, *number = re.split(r":? ?[+-]?\d", plain(heading), maxsplit=1)
    if first and fold(words) not in vocabulary.names:
        return True
    return not (number and rated_names(heading, vocabulary.names))


def _split_name(text: str, vocabulary: SheetVocabulary) -> tuple[str, str]:
    """The name, and the traits that follow it with nothing between."""
    for found in re.finditer(r" ([^\W\d]{3,}):? [+-]?\d", text):
        if fold(found[1]) in vocabulary.names:
            return text[: found.start()], text[found.start() :]
    return text, ""
