"""Turning tables, and names that wrap, into lines of entries. A cell is read by its header, never by its neighbour."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, takewhile, zip_longest
from typing import NamedTuple

from engine.reading.sheets.pasted_lines import PastedLine
from engine.reading.sheets.sheet_entries import (
    BLANK,
    MOST_ANSWERS,
    RATED_SECTIONS,
    VALUE,
    Question,
    Section,
    SheetVocabulary,
    has_figure,
    is_label,
    is_value,
    section_named,
)
from engine.refusal import Refusal
from engine.text import fold, plain, quote, shorten

NAME_TITLES = frozenset(["name", "character", "character name", "npc", "npc name", "creature", "monster", "template"])
SEVERAL_SHEETS = "Several sheets"

_ROW_TITLES = frozenset(["", "name", "trait", "stat", "attribute", "skill", "ability", "field", "key"])
_RATING_TITLES = frozenset(["rating", "rank", "ranks"])
_VALUE_TITLES = _RATING_TITLES | {"value", "score", "dice", "bonus", "mod", "modifier", "level", "base", "current"}
_NO_RATING = re.compile(
    r"\b(?:max|maximum|min|minimum|cap|limit|cost|price|karma|xp|bp|page|pool|weight|qty|attr|attribute|linked)\b|^#$"
)
"""The titles of figures that stand beside a rating."""
_IN_PLAY_TITLES = frozenset(["augmented", "aug", "modified"])
_DAMAGE_TITLES = frozenset(["damage", "dmg", "dv"])
_WEAPON_TITLES = frozenset(["ap", "drain", "resist", "aim", "actions", "hands"])
_LINKED_TITLES = frozenset(["attribute", "linked attribute", "attr", "stat"])
_SPECIALIZATIONS = re.compile(r"specs?|special[it]\w+")
_SPREADSHEET_NUMBER = re.compile(r"'?([+-]?\d+)(?:[.,]0+)?")
_ACCOUNTING = re.compile(r"\((\d)\)")
_DANGLING = re.compile(r"[^\d]* (?:of|the|and)")


class _Column(NamedTuple):
    title: str
    cells: Sequence[str]
    """A blank one is empty."""

    @property
    def key(self) -> str:
        return _key(self.title)

    @property
    def has_ratings(self) -> bool:
        filled = [cell for cell in self.cells if cell]
        if self.key in _VALUE_TITLES:
            return bool(filled)
        rated = [cell for cell in filled if is_value(cell) or "●" in cell]
        return 2 * len(rated) >= max(len(filled), 1)


def flattened(lines: Sequence[PastedLine], vocabulary: SheetVocabulary) -> Iterator[PastedLine]:
    """The lines, with each value beside its name."""
    names = vocabulary.names
    lines, at = _unwrapped(lines, names), 0
    while at < len(lines):
        line = lines[at]
        at += 1
        if line.is_note or line.heading:
            yield line
            continue
        rows = list(islice(_rows_under(lines, at, names), 2))
        if rows and lists_traits(line.cells, rows[0].cells, names):
            rows = list(_rows_under(lines, at, names))
            yield from _by_header(line.cells, [row.cells for row in rows], vocabulary)
            at += len(rows)
        elif titled := titled_rows(line, _rows_under(lines, at, names), names):
            header, *turned = zip_longest(line.cells, *(row.cells for row in titled), fillvalue="")
            yield from _by_header(["", *header[1:]], turned, vocabulary)
            at += len(titled)
        elif at < len(lines) and (pairs := _paired(line, lines[at], names)):
            if rows[1:] and is_value(next(filter(None, rows[1].cells), "")):
                raise Refusal("That table has several rows of values. Keep one, or give it a column headed Name.")
            yield from pairs
            at += 1
        elif "\t" in line.source and not _is_in_pairs(line.cells):
            yield PastedLine(line.as_note, is_note=True)
        else:
            yield from _paired_in_one_line(line, names) or [line]


def lists_traits(titles: Sequence[str], row: Sequence[str], names: Collection[str]) -> bool:
    """Whether this is a header such as `Skill | Rating`, over the first of its rows, each of which is one thing."""
    keys = [_key(title) for title in titles if title]
    if len(keys) < 2 or any(re.search(r"^\W?\d|: ", title) for title in titles):
        return False
    first, *others = keys
    traits = len([key for key in keys if key in names])
    if first in NAME_TITLES:
        telling = (_VALUE_TITLES - {"level"}) | _DAMAGE_TITLES
        return not traits and not telling.isdisjoint(others)
    is_titled = any(map(titles_figures, others))
    if first in _ROW_TITLES or _section_of(first):
        return traits < 2 and (is_titled or (len(keys) > 2 and any(map(is_value, row))))
    return is_titled and not traits and not is_label(first) and any(map(has_figure, row))


def titled_rows(header: PastedLine, rows: Iterable[PastedLine], names: Collection[str]) -> list[PastedLine]:
    """The rows, such as Base and Max, of a table that has a column a trait."""
    if count_traits(header.cells, names) < 2 or fold(header.cells[0]) in NAME_TITLES:
        return []
    return list(takewhile(lambda row: any(map(titles_figures, row.cells[:1])), rows))


def heads_values(titles: Sequence[str], cells: Sequence[str], names: Collection[str]) -> bool:
    """Whether one row holds the names for the values in another."""
    filled = [cell for cell in cells if cell]
    if len(list(filter(None, titles))) < 2 or not filled or any(map(is_value, titles)):
        return False
    if any(re.search(r"\d|: ", title) for title in titles) and count_traits(titles, names) < 2:
        return False
    if is_value(filled[0]) or count_ratings(titles, cells, names):
        return True
    return len(filled) > 2 and fold(filled[0]) not in names and all(map(is_value, filled[-2:]))


def count_ratings(titles: Sequence[str], cells: Sequence[str], names: Collection[str]) -> int:
    """How many of a row's cells are plainly ratings: a number under a trait's name, or dice under any."""
    pairs = zip(titles, cells, strict=False)
    values = [(title, cell) for title, cell in pairs if is_value(cell) and not has_figure(title)]
    return len([cell for title, cell in values if fold(title) in names or cell.lower().endswith("d")])


def count_traits(cells: Iterable[str], names: Collection[str]) -> int:
    return len([cell for cell in cells if fold(cell) in names])


def cell_lines(titles: Sequence[str], cells: Sequence[str]) -> list[PastedLine]:
    """A row's cells, each under its column's title."""
    is_closed = all(row[-2:-1] != [""] and row[-1:] == [""] for row in (list(titles), list(cells)))  # By a last bar.
    if is_closed and len(titles) != len(cells):
        raise Refusal(f"The row {quote(cells[0])} and its header differ in their number of cells. Line them up.")
    lines = []
    for heading, cell in zip_longest(titles, cells, fillvalue=""):
        title = re.sub(r":$| \d$|[,;]", "", heading)
        if fold(title) in NAME_TITLES:
            title = "Name"
        if title == "Name" and "," in cell and '"' not in cell:
            lines.append(PastedLine(f'Name: "{cell}"'))
        elif value := _figure(title, cell):
            lines.append(PastedLine(f"{title}: {value}".removeprefix(": "), is_item=True))
    return lines


def _figure(title: str, cell: str) -> str:
    """A cell without a spreadsheet's formatting. Empty if it is blank."""
    if BLANK.fullmatch(plain(cell)):
        return ""
    if found := _ACCOUNTING.fullmatch(cell):
        raise Refusal(f"{quote(f'{title} {cell}')} may be a negative number. Write `{found[1]}` or `-{found[1]}`.")
    if number := _SPREADSHEET_NUMBER.fullmatch(plain(cell)):
        return number[1]
    return cell


def _key(title: str) -> str:
    return fold(re.sub(r"(?<=\w) ?\(.*|[:.]$", "", title))


def titles_figures(title: str) -> bool:
    """Whether the title says what kind of figure stands under it."""
    key = _key(title)
    return key in _VALUE_TITLES | _IN_PLAY_TITLES | _DAMAGE_TITLES | {"total"} or bool(_NO_RATING.search(key))


def _section_of(key: str) -> Section:
    return section_named(key) or section_named(f"{key}s")


def _rows_under(lines: Sequence[PastedLine], at: int, names: Collection[str]) -> Iterator[PastedLine]:
    """The rows from `at` up to the next header, or to the first line that is no row."""
    header = lines[at - 1]
    for place in range(at, len(lines)):
        row = lines[place]
        below = lines[place + 1].cells if place + 1 < len(lines) else []
        if len(header.cells) < 2 or not _is_row(row, header) or lists_traits(row.cells, below, names):
            return
        if place > at and not has_figure(row.text) and count_traits(row.cells, names) > 2:
            return
        yield row


def _is_row(line: PastedLine, header: PastedLine) -> bool:
    same_kind = ("\t" in line.source) == ("\t" in header.source)
    return same_kind and len(line.cells) > 1 and not (line.is_note or line.heading)


def _is_in_pairs(cells: Sequence[str]) -> bool:
    """Whether, in a row with no header, each bare figure has just one name before it."""
    waiting: list[str] = []
    for cell in filter(None, cells):
        if is_value(cell) and len(waiting) != 1:
            return False
        if has_figure(cell) or ": " in cell or (waiting and (cell.endswith(":") or BLANK.fullmatch(cell))):
            waiting = [cell] if cell.endswith(":") else []
        elif waiting and (is_label(waiting[0]) or waiting[0].endswith(":")):
            waiting = [cell] if section_named(waiting[0]) else []
        else:
            waiting.append(cell)
    return True


# A row a trait


def _by_header(titles: Sequence[str], rows: Sequence[Sequence[str]], vocabulary: SheetVocabulary) -> list[PastedLine]:
    """The lines of a table, or of several that stand side by side."""
    tables: list[list[_Column]] = []
    for title, *cells in zip_longest(titles, *rows, fillvalue=""):
        column = _Column(title, ["" if BLANK.fullmatch(plain(cell)) else cell for cell in cells])
        if not (title or any(column.cells)):
            continue
        if not tables or _begins_another(column, tables[-1]):
            tables.append([])
        tables[-1].append(column)
    return [line for columns in tables for line in _table_lines(columns, vocabulary)]


def _begins_another(column: _Column, table: Sequence[_Column]) -> bool:
    if column.has_ratings or not any(other.has_ratings for other in table[1:]):
        return False
    first = table[0].key
    return column.key == first != "" or (first in ("stat", "attribute") and column.key in ("skill", "weapon"))


def _table_lines(columns: Sequence[_Column], vocabulary: SheetVocabulary) -> Iterator[PastedLine]:
    """The cells that say nothing of the row's trait become a note."""
    worded = [column for column in columns if not column.has_ratings] or columns
    naming = worded[0]
    if naming.key in ("attribute", "attr", "stat", "type", "category"):
        naming = next((column for column in worded if column.key in ("skill", "name")), naming)
    others = [column for column in columns if column is not naming]
    damage = next((column for column in others if column.key in _DAMAGE_TITLES), None)
    value = damage or _value_column(naming, others, vocabulary)
    for place, name in enumerate(naming.cells):
        filled = [column for column in others if column.cells[place]]
        if name and not filled and section_named(name):
            yield PastedLine(name)
        if name and value and value.cells[place]:
            words, filled = _row_entry(name, place, value, filled)
            yield PastedLine(_label(naming) + words, is_item=True)
        if filled:
            unused = (f"{column.title}: {column.cells[place]}".removeprefix(": ") for column in filled)
            yield PastedLine(" · ".join(filter(None, [name, *unused])), is_note=True)
        elif name and has_figure(name) and not any(column.cells[place] for column in others):
            yield PastedLine(name, is_note=True)


def _value_column(naming: _Column, others: Sequence[_Column], vocabulary: SheetVocabulary) -> _Column | None:
    """The column of ratings, if the table has one. Asks where there could be several."""
    if _section_of(naming.key) not in RATED_SECTIONS:
        return None
    rated = [column for column in others if column.has_ratings and not _NO_RATING.search(column.key)]
    rated = [column for column in rated if column.key not in _IN_PLAY_TITLES] or rated
    rated = [column for column in rated if column.key in _RATING_TITLES] or rated
    if len(rated) < 2:
        return next(iter(rated), None)
    answers = {}
    for place, column in enumerate(rated[:MOST_ANSWERS], 1):
        is_distinct = column.title and [other.key for other in rated].count(column.key) == 1
        answers[shorten(column.title, 40) if is_distinct else f"Figure {place}"] = column
    for answer, column in answers.items():
        if answer in vocabulary.answers:
            return column
    several = [] if any(titles_figures(column.key) for column in others) else [SEVERAL_SHEETS]
    first = next(filter(None, naming.cells), "")
    raise Question(f"Which column holds the ratings, in the table that begins with {quote(first)}?", *answers, *several)


def _row_entry(name: str, place: int, value: _Column, filled: Sequence[_Column]) -> tuple[str, list[_Column]]:
    """One row as an entry, and the columns that it did not use."""
    is_armed = value.key in _DAMAGE_TITLES
    figures, brackets, unused = list[str](), list[str](), []
    for column in filled:
        key, cell = column.key, column.cells[place]
        if column is value:
            figures.insert(0, f"damage {cell}" if is_armed else _figure(name, cell))
        elif is_armed and key in _WEAPON_TITLES:
            figures.append(f"{key} {cell}")
        elif key in _IN_PLAY_TITLES and is_value(cell):
            figures.append(f"({cell})")
        elif _SPECIALIZATIONS.fullmatch(key) and not is_value(cell):
            brackets.append(cell)
        elif key in (("skill",) if is_armed else _LINKED_TITLES) and not has_figure(cell):
            brackets.insert(0, cell)
        else:
            unused.append(column)
    if brackets:
        figures.append(f"({', '.join(brackets)})")
    return f"{name}: {' '.join(figures)}", unused


def _label(naming: _Column) -> str:
    """What the title of the column of names says that each is."""
    if naming.key in ("weapon", "spell"):
        return f"{naming.key} "
    if naming.key in _ROW_TITLES or _section_of(naming.key) == "traits":
        return ""
    return f"{naming.key.capitalize()}: "


# A row of names over a row of values


def _paired(above: PastedLine, below: PastedLine, names: Collection[str]) -> list[PastedLine]:
    """A row of names over a row of values, or nothing if these are not that."""
    if below.is_note or below.heading:
        return []
    lined_up = "\t" in above.source or len(above.cells) == len(below.cells)
    if lined_up and _is_row(below, above) and heads_values(above.cells, below.cells, names):
        return cell_lines(above.cells, below.cells)
    return _spaced(above.text, below.text, names)


def _paired_in_one_line(line: PastedLine, names: Collection[str]) -> list[PastedLine]:
    """`B A R S 5 2 3 6`, which is what two rows become in a one-line box."""
    found = re.fullmatch(rf"([^\d,;]+?) ((?:{VALUE} ?){{3,}}+)(.*)", plain(line.text))
    pairs = _spaced(found[1], found[2], names) if found else []
    if found and pairs and found[3]:
        pairs.append(PastedLine(found[3]))
    return pairs


def _spaced(above: str, below: str, names: Collection[str]) -> list[PastedLine]:
    """Rows whose columns only spaces keep apart."""
    values = re.findall(rf"{VALUE}|\S+", plain(below))
    only_values = all(is_value(value) or value == "-" for value in values)
    if len(values) < 2 or not only_values or re.search(r"[\d,;]", above):
        return []
    titles = re.split(r" {2,}|\t", above.strip())
    if len(titles) != len(values):
        titles = []
        for word in above.split():
            if titles and fold(f"{titles[-1]} {word}") in names:
                titles[-1] += f" {word}"
            else:
                titles.append(word)
    before, titles = titles[: -len(values)], titles[-len(values) :]
    if len(titles) < len(values) or (before and not all(fold(title) in names for title in titles[:3])):
        return []
    return cell_lines(["", *titles], [" ".join(before), *values])


def _unwrapped(lines: Sequence[PastedLine], names: Collection[str]) -> list[PastedLine]:
    """A narrow column breaks an entry in its name, before its value or in its brackets."""
    whole: list[PastedLine] = []
    for line in lines:
        if whole and (joined := _wrapped(whole[-1], line, names)):
            whole[-1] = PastedLine(joined)
        else:
            whole.append(line)
    return whole


def _wrapped(above: PastedLine, below: PastedLine, names: Collection[str]) -> str | None:
    if above.is_note or below.is_note or below.heading:
        return None
    first, second = above.text.strip(), below.text.strip()
    if first.endswith(",") and ":" in first and ":" not in second and "\t" not in first + second:
        return f"{first} {second}"  # The rest of a labelled list.
    end = re.split(r"[\d,;·:)\t]", first.rstrip(":"))[-1].strip().lstrip("-")
    start = re.split(r"[\d:(+\t]| -", second)[0].strip()
    if re.search(r"\w-$", end) and start and fold(end[:-1] + start) in names:
        return first[:-1] + second
    in_brackets = re.search(r"\d ?\([^()]*$", first) and re.match(r"[^()]*\)", second)
    dangles = _DANGLING.fullmatch(end) and re.search(r"\dd|½", second)
    in_name = start and (dangles or fold(f"{end} {start}") in names)
    before_value = is_value(second.partition(", ")[0]) and not section_named(end)
    if in_brackets or (end and (before_value or (in_name and not above.heading))):
        return f"{first} {second}"
    return None
