"""Finding the characters in a text that may hold several."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import pairwise, zip_longest
from typing import NamedTuple, TypeAlias

from engine.reading.sheets.columns import (
    NAME_TITLES,
    SEVERAL_SHEETS,
    cell_lines,
    count_ratings,
    count_traits,
    heads_values,
    lists_traits,
    titled_rows,
    titles_figures,
)
from engine.reading.sheets.paste import find_entries
from engine.reading.sheets.pasted_lines import PastedLine
from engine.reading.sheets.sheet_entries import (
    RATED_SECTIONS,
    STORY,
    Question,
    SheetVocabulary,
    has_figure,
    is_label,
    is_value,
    rated_names,
    section_named,
)
from engine.refusal import listing
from engine.text import fold, quote

SheetLines: TypeAlias = Callable[[], Sequence[PastedLine]]
"""One character's lines, made when they are wanted, so that a long table can be counted first."""
ONE_SHEET = "One sheet"

_TITLE_ROWS = 12
"""How far down a table's header is looked for."""
_TOTALS = ("total", "totals", "sum", "average")


class SheetsFound(NamedTuple):
    sheets: list[SheetLines]
    left_out: list[str]
    """The lines that are nobody's."""


def split_sheets(lines: Sequence[PastedLine], vocabulary: SheetVocabulary) -> SheetsFound:
    names = vocabulary.names
    for place, header in enumerate(lines[:_TITLE_ROWS]):
        titles, rows = lines[:place], lines[place + 1 :]
        if header.is_note or any(_is_part_of_a_sheet(title, names) for title in titles[-1:]):
            break
        if _has_a_row_each(header, rows, names, is_titled=bool(titles)):
            found = _by_row(header, rows, names)
        elif _has_a_column_each(header, rows, vocabulary):
            found = _by_column(header, rows)
        else:
            continue
        return SheetsFound(found.sheets, [*_figures_in(titles), *found.left_out])
    return _by_heading(lines, vocabulary)


def _is_part_of_a_sheet(line: PastedLine, names: Collection[str]) -> bool:
    if re.search(r"\t.*\d", line.source) or section_named(line.text) not in (None, "traits"):
        return True
    return any(rated_names(cell, names) for cell in line.cells)


def _figures_in(lines: Sequence[PastedLine]) -> list[str]:
    return [line.as_note for line in lines if has_figure(line.text)]


# A row each


def _has_a_row_each(header: PastedLine, rows: Sequence[PastedLine], names: Collection[str], *, is_titled: bool) -> bool:
    first = rows[0].cells if rows else []
    if lists_traits(header.cells, first, names) or titled_rows(header, rows, names):
        return False
    if NAME_TITLES.isdisjoint(map(fold, header.cells)):
        fewest = 2 if is_titled else 1  # Under a title, one row is that character's.
        return len(rows) >= fewest and all(_is_named_row(row, header, names) for row in rows[:2])
    if not rows:
        return count_traits(header.cells, names) > 1
    is_rated = any(heads_values(header.cells, row.cells, names) for row in rows[:3])
    return is_rated and all(_is_character(row, header, names) for row in rows[1:2])


def _is_named_row(row: PastedLine, header: PastedLine, names: Collection[str]) -> bool:
    """Under any title, a first column of words beside columns of ratings holds names."""
    if not (row.cells and header.cells) or row.heading or fold(header.cells[0]) in names:
        return False
    name = row.cells[0]
    if not name or is_value(name) or fold(name) in names or is_label(name):
        return False
    rated = count_ratings(header.cells, row.cells, names)
    if is_label(header.cells[0]):  # `Item | Armor` is a list of gear.
        return rated > 2
    return rated > 0


def _is_character(row: PastedLine, header: PastedLine, names: Collection[str]) -> bool:
    """In a single sheet, a header and its row are followed by other traits. But a character may be called Harmony."""
    if len(row.cells) < 2 or ("\t" in row.source) != ("\t" in header.source) or lists_traits(row.cells, (), names):
        return False
    if fold(row.cells[0].rstrip("0123456789:")) not in names:
        return True
    return len(row.cells) == len(header.cells) and heads_values(header.cells, row.cells, names)


def _by_row(header: PastedLine, rows: Sequence[PastedLine], names: Collection[str]) -> SheetsFound:
    """A later header begins another table, which holds characters only if its columns are traits too."""
    found, titles = SheetsFound([], []), _titles(header)
    for place, row in enumerate(rows):
        first, *others = row.cells or [""]
        below = rows[place + 1].cells if place + 1 < len(rows) else []
        is_remark = not any(others) and (row.heading or re.search(r"[:.]|( .*){3}", first) or rated_names(first, names))
        if row.source == header.source or count_traits(others, names) > 1:
            titles = _titles(row)
        elif not (first or has_figure(row.text)) and not place:
            found.left_out.append(row.as_note)  # A second line of the header.
        elif not has_figure(row.text) and lists_traits(row.cells, below, names):
            titles = []
        elif is_remark or not titles or fold(first).rstrip(":") in _TOTALS:
            found.left_out.append(row.as_note)
        else:
            found.sheets.append(partial(cell_lines, titles, row.cells))
    return found


def _titles(header: PastedLine) -> list[str]:
    if NAME_TITLES.isdisjoint(map(fold, header.cells)):
        return ["Name", *header.cells[1:]]
    return header.cells


# A column each


def _has_a_column_each(header: PastedLine, rows: Sequence[PastedLine], vocabulary: SheetVocabulary) -> bool:
    names = vocabulary.names
    people = [cell for cell in header.cells[1:] if cell]
    if "\t" not in header.source or len(people) < 2 or count_traits(people, {*names, "race", "player"}):
        return False
    if SEVERAL_SHEETS in vocabulary.answers and not has_figure(header.text):
        return True
    if fold(header.cells[0]) not in {*NAME_TITLES, ""} or any(map(titles_figures, people)):
        return False
    return any(fold(row.cells[0]) in names for row in rows[:3] if row.cells)


def _by_column(header: PastedLine, rows: Sequence[PastedLine]) -> SheetsFound:
    table = [row.cells for row in rows if len(row.cells) > 1]
    titles, *columns = zip_longest(["Name", *header.cells[1:]], *table, fillvalue="")
    left_out = _figures_in([row for row in rows if len(row.cells) < 2])
    left_out += [cell for column in columns if not column[0] for cell in column if has_figure(cell)]
    return SheetsFound([partial(cell_lines, titles, column) for column in columns if column[0]], left_out)


# A heading each


def _by_heading(lines: Sequence[PastedLine], vocabulary: SheetVocabulary) -> SheetsFound:
    """Headings or names part the text if the parts rate the same attributes. Any other repeat is asked about."""
    whole = SheetsFound([partial(list, lines)], [])
    starts = _starts(lines, vocabulary)
    if len(starts) < 2 or ONE_SHEET in vocabulary.answers:
        return whole
    before = lines[: starts[0]]
    parts: list[list[PastedLine]] = []
    rated: list[list[str]] = []
    for start, end in pairwise([*starts, len(lines)]):
        if traits := _rated(lines[start:end], vocabulary):
            parts.append(list(lines[start:end]))
            rated.append(traits)
        elif parts:
            parts[-1] += lines[start:end]
        else:
            before = lines[:end]
    if len(parts) < 2 or len(set().union(*rated)) == sum(len(set(traits)) for traits in rated):
        return whole
    has_own_traits = bool(_rated(before, vocabulary))
    is_alike = all(set(traits) & set(rated[0]) & set(vocabulary.attributes) for traits in rated)
    is_alike = is_alike or len({traits[0] for traits in rated}) == 1
    if (has_own_traits or not is_alike) and SEVERAL_SHEETS not in vocabulary.answers:
        headings = listing((quote(part[0].text) for part in parts), "and", most=4)
        raise Question(f"Are {headings} parts of one sheet, or a sheet each?", ONE_SHEET, SEVERAL_SHEETS)
    if has_own_traits and before[0].heading:
        return SheetsFound([partial(list, part) for part in (before, *parts)], [])
    return SheetsFound([partial(list, part) for part in parts], _figures_in(before))


def _starts(lines: Sequence[PastedLine], vocabulary: SheetVocabulary) -> list[int]:
    """Where a character could begin: at each `Name:`, or at the highest level of heading that comes twice."""
    named = [at for at, line in enumerate(lines) if not line.is_note and re.match(r"(?i)\W*name\W*:", line.source)]
    named = [at for at in named if not at or not lines[at - 1].text.endswith(":") or at == named[0]]  # Not nested.
    if len(named) > 1:
        return named
    titles = {}
    for at, line in enumerate(lines):
        words = line.text.rstrip(" :") if line.heading else ""
        if words and not (section_named(words) or STORY.fullmatch(words) or fold(words) in vocabulary.names):
            titles[at] = line.heading
    level = min((level for level, count in Counter(titles.values()).items() if count > 1), default=0)
    return [at for at in titles if titles[at] == level]


def _rated(lines: Sequence[PastedLine], vocabulary: SheetVocabulary) -> list[str]:
    entries = [entry for entry in find_entries(lines, vocabulary).entries if entry.section in RATED_SECTIONS]
    return [name for entry in entries for name in rated_names(entry.text, vocabulary.names)]
