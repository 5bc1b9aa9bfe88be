"""A pasted text as lines, without their markup.

A sheet that this program prints must read back as the same sheet. Whoever prints one uses the marks and labels here,
and may word the rest freely.
"""

import csv
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING

from engine.reading.sheets.sheet_entries import STORY, VALUE, SheetVocabulary, is_label, section_named
from engine.text import clean, fold
from engine.traits import ABILITY

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

PLAIN_HEADING = 7
"""The level of a heading that is not Markdown's."""
NOTE_MARK = "»"
REMARK_MARK = "ⓘ"
"""Begins a line that speaks about the sheet, and is no part of it."""
COUNTERS_LABEL = "Counters:"
IN_PLAY_LABEL = "In play:"
IMPORTED_LABEL = "Imported"

_BOXES = "[🟨🟥🟪🟩⬜]"
_NOT_THE_SHEET = re.compile(rf"(?:{_BOXES}|\ufe0f| )+|(?:{IN_PLAY_LABEL}|{REMARK_MARK}).*")
_LINE_STARTS = re.compile(rf" (?=-# |{NOTE_MARK} |{REMARK_MARK} |{COUNTERS_LABEL}|{IN_PLAY_LABEL})")


@dataclass(frozen=True)
class PastedLine:
    source: str
    """As typed, without a list's or a heading's marks. A table's cells have tabs between them."""
    heading: int = 0
    """Its level, if it is one."""
    is_note: bool = False
    is_item: bool = False
    """Whether it comes from a list or a table, or is indented."""

    @cached_property
    def text(self) -> str:
        """The line without Markdown."""
        return "\t".join(map(unmarked, self.source.split("\t")))

    @cached_property
    def cells(self) -> list[str]:
        """The line as a row of a table, which it may not be."""
        if "\t" in self.text:
            return [clean(cell) for cell in self.text.split("\t")]
        if "  " in self.text.strip() and not re.search("[,;:]", self.text):
            return re.split(" {2,}", self.text.strip())
        delimiter = ";" if ";" in self.text else ","
        return [clean(cell) for cell in next(csv.reader([self.text], delimiter=delimiter, skipinitialspace=True), [])]

    @property
    def as_note(self) -> str:
        """As typed, since an asterisk or a link in a note may be meant."""
        cells = [cell for cell in map(clean, self.source.split("\t")) if cell]
        if len(cells) == 2 and ":" not in cells[0]:
            return f"{unmarked(cells[0])}: {cells[1]}"
        return _BOLD_LABEL.sub(r"\2:", " · ".join(cells))


def read_lines(text: str, vocabulary: SheetVocabulary) -> list[PastedLine]:
    """The lines that say something of the character. A printout's title becomes a name and a game."""
    text = TERMINAL_COLOURS.sub("", text).replace("\xa0", " ")
    sheet, mark, notes = text.partition(f"{NOTE_MARK} ")
    text = _with_notes_escaped(sheet) + mark + notes
    games = "|".join(vocabulary.games)
    title = re.match(
        rf"\s*(?P<markdown>### )?(?:{IMPORTED_LABEL} )?(?P<name>.{{1,200}}?) · (?:[a-z]+ )?(?P<game>{games})"
        r"(?: character| NPC)?(?=\s|$)(?! ·)",
        text,
    )
    lines = []
    if title:
        lines = [PastedLine(title["name"], heading=1), PastedLine(f"Game: {title['game']}")]
        text = text[title.end() :].strip()
        if "\n" not in text:
            text = _printed_lines(text, vocabulary)
    elif NOTE_MARK not in text:
        text = _without_forum_markup(_without_wiki_markup(text))
        if "\n" not in text.strip():
            text = _with_line_breaks(text.strip(), vocabulary.names)
    text = ABILITY.sub(lambda found: " ".join(found[0].split()), text)
    escaped = bool(title and title["markdown"]) or "\n-# " in text
    for typed in text.splitlines():
        if typed.lstrip().startswith(NOTE_MARK):
            note = clean(typed).removeprefix(NOTE_MARK).strip()
            if escaped:
                note = re.sub(r"\\(\W|_)", r"\1", note)
            lines.append(PastedLine(note, is_note=True))
        elif title and typed.startswith("-# "):
            continue  # Small print.
        elif (line := _read_line(typed)) and not _NOT_THE_SHEET.fullmatch(line.source):
            lines.append(line)
    return lines


def _printed_lines(text: str, vocabulary: SheetVocabulary) -> str:
    """A one-line box turns each line break into a space."""
    sheet, *rest = _LINE_STARTS.split(f" {text}")
    sheet = sheet.replace("−", "-")
    tracker_starts = "|".join(f"(?i:{pattern})" for pattern in vocabulary.in_play)
    sheet = re.sub(rf"(?:{_BOXES} ?)+| (?=[A-Z]\w+ \d+/\d|(?:{tracker_starts})(?: ·| {_BOXES}|$))", "\n", sheet)
    return "\n".join([sheet, *rest]).replace("-#\n", "-# ")


# Markdown and its kin


_DECORATION = re.compile(r"[\W_]*|```\w*")
TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]*m")
"""Discord shows these in an `ansi` code block."""
_MARKERS = re.compile(r"^(?:(?:-#|[-*+–]|\d{1,2}[.)]|\[[ x]\]) +|[>•◦▪‣●] *)+")
_HEADING = re.compile(r"(?P<level>#{1,6})(?P<hashed>.+)|[=~-]{2,}+(?P<ruled>.+[=~-])|\[(?P<boxed>[^\[\]]+)\]")
_MARKUP = re.compile(r"[*_`~\\&\[]")
_NOTE_CLAUSE = re.compile(r'(?<=[\[,;]) ?note[ :=]+(?:"[^"]*"|[^,;\]]*)', re.IGNORECASE)
_BOLD_LABEL = re.compile(r"^(\*\*|__)([^*_:]{1,40})(?::\1|\1:)")
_WIKI_TABLE = re.compile(r"\{\|[^!|{]*+([^{}]*)\|\}")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_WIKI_MARKS = re.compile(r"'''|\{\{[Ii]nfobox[^|\n]*|(?<!\S)\}\}")
_FORUM_TABLE = re.compile(r"\[tr\b[^\[\]]*\]((?:[^\[]|\[(?!/?tr\b))*+)\[/tr\]", re.IGNORECASE)
_FORUM_TAGS = {
    r"\[/?(?:s|strike)\]": "~~",
    r"\[/?b\]": "**",
    r"\[h[1-6]\]": "\n## ",
    r"\[img\b[^\[\]]*\][^\[\]]*\[/img\]": "",
    r"\[(?:spoiler|hider)=\"?([^\[\]\"]*)\"?\]": "\n### \\1\n",
    r"\[\*\]|\[li\]": "\n- ",
    r"\[/(?:h[1-6]|list|spoiler|hider)\]|\[[bh]r\]": "\n",
    r"\[/?(?:[iu]|size|colou?r|font|center|left|right|indent|list|li|table|code|pre|quote|spoiler|hider|url)"
    r"(?:=[^\[\]]*)?\]": "",
}
"""BBCode, each tag with its Markdown."""


def _with_notes_escaped(text: str) -> str:
    """An ability's `note` is as typed, so none of it is markup. One in an escaped printout is safe already."""

    def escaped(ability: re.Match[str]) -> str:
        if ability[0].endswith("\\]"):
            return ability[0]
        return _NOTE_CLAUSE.sub(lambda note: re.sub(r"[][*_`~\\&|/']", r"\\\g<0>", note[0]), ability[0])

    return ABILITY.sub(escaped, text)


def _without_wiki_markup(text: str) -> str:
    """MediaWiki's bold, links, infoboxes and tables, as plain lines and rows."""
    text = _WIKI_TABLE.sub(_wiki_rows, _WIKI_LINK.sub(r"\1", text))
    return _WIKI_MARKS.sub("", text)


def _wiki_rows(table: re.Match[str]) -> str:
    rows = re.split(r"\|-(?=\s)", table[1])
    return "".join("\n" + re.sub(r"\s*[!|]+", "|", row.strip()) for row in rows) + "\n"


def _without_forum_markup(text: str) -> str:
    """BBCode as Markdown. A text with no closing tag has none: `Fist 2 [S]`."""
    if "[/" not in text:
        return text
    text = _FORUM_TABLE.sub(_forum_row, text)
    for tag, markdown in _FORUM_TAGS.items():
        text = re.sub(tag, markdown, text, flags=re.IGNORECASE)
    return text


def _forum_row(row: re.Match[str]) -> str:
    cells = re.split(r"(?i)\[t[dh]\b[^\[\]]*\]", re.sub(r"(?i)\[/t[dh]\]", "", row[1]))
    return "\n|" + "|".join(map(clean, cells[1:])) + "|\n"


def _read_line(typed: str) -> PastedLine | None:
    """One line without its markup, or None if it only rules off or decorates."""
    text = "\t".join("  ".join(map(clean, re.split(r" {2,}", cell))) for cell in typed.split("\t"))
    text, markers = _MARKERS.subn("", text.strip(" "))
    if _DECORATION.fullmatch(text.strip()) and not re.search(r"[^\x00-\x7f\u2010-\u2027\u2500-\u257f]", text):
        return None
    if text.count("`") == 2 and text[0] == text[-1] == "`":  # Its bars would part the code span from its ends.
        text = text[1:-1]
    if found := _HEADING.fullmatch(text):
        words = (found["hashed"] or found["ruled"] or found["boxed"]).strip(" #=~-")
        return PastedLine(words, len(found["level"] or "") or PLAIN_HEADING)
    cells = re.split(r"(?<!\\)[|│](?![^\[\]]*\])", text.removeprefix("|").removeprefix("│"))
    if len(cells) > 1:
        return PastedLine("\t".join(cell.strip() for cell in cells))
    return PastedLine(cells[0].strip(" "), is_item=bool(markers) or typed.startswith("  "))


def unmarked(text: str) -> str:
    """What Markdown would show. Struck words are an old value, and are left out."""
    if not _MARKUP.search(text):
        return text
    words, struck = [], False
    for token in _markdown().parseInline(text)[0].children or ():
        if token.type in ("s_open", "s_close"):
            struck = token.type == "s_open"
        elif not struck:
            # Discord takes `**Body:**4` for bold, where CommonMark does not.
            words.append(token.content.replace("**", ""))
    return "".join(words)


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Slow to import, and few commands need it.

    rules = ["emphasis", "strikethrough", "backticks", "escape", "entity", "link"]
    return MarkdownIt("zero", {"maxNesting": 3}).enable(rules).disable("text_join")  # Escapes stay apart.


# Putting back the line breaks that a one-line box turns into spaces


_TABLE_RULE = re.compile(r"\|(?: ?:?-++:? ?\|){2,}+")
_RULED_HEADING = re.compile(r"(?<!\S)(={2,6}) ?[^=\n]{1,60}\1(?!\S)")
_BOLD_HEADING = re.compile(r"(?<!\S)\*\*([^*\n]{1,30})\*\*(?!\S)")
_HASH_HEADING = re.compile(r"(?<!\S)#{1,6} ([^\n#]*)")
_BULLET = re.compile(r" (?=[*•] \S|- \*\*)")
_BEFORE_COUNTERS = re.compile(r"[,;] ?(?=counters:)", re.IGNORECASE)
# In Aurora, `WEAPONS TRAINING 2d` is a value.
_BELONGINGS = (
    r"(?:GEAR|EQUIPMENT|INVENTORY|WEAPONS|SPELLS|FEATS|POWERS|QUALITIES|CONTACTS|LANGUAGES)(?![^\d,]*+[\d½.]+[dD])"
)
_SECTION = rf"(?:KNOWLEDGE |ACTIVE )?SKILLS|ATTRIBUTES|{_BELONGINGS}"
_BARE_HEADING = re.compile(
    rf"(?:(?<!EXOTIC )(?<![^ ])(?:{_SECTION})|(?<=[\d)] )(?=[A-Z])(?i:{_SECTION})) +(?:- )?(?=[A-Z])"
)
_DASHED_LIST = re.compile(r"^ ?- .*", re.MULTILINE)
_ROW_ENDS = re.compile(rf"(?<=\t)({VALUE}) (?=[^\W\d][^\t\d]*\t)")
_LABEL = re.compile(r"(?<![^ \n])[*_]*+(?:[^\W\d]++ ){0,2}[^\W\d]++[*_]*+:")
_LABEL_AFTER_A_VALUE = re.compile(
    r"""([\d½)"]|[\d½] ?[dD]|N/A) (?=[*_]*+[A-Z](?:[^\W\d]|[ &]){0,40}+(?:\([^()]{0,30}\))?[*_]*+:)"""
)
_AFTER_A_SEPARATOR = re.compile(r"(?:^|[,;:·|(\t\n-])[ *_]*$")
_OWN_RATING = re.compile(r"[*_ ]*[\d½]+(?:$|[dD.,;]| ?\([^\W\d])")
"""What follows a name of the player's own, such as `Raw Strength: 3d`."""


def _with_line_breaks(text: str, names: Collection[str]) -> str:
    """The text with its line breaks put back. `names` are those of traits, folded."""
    text = _ROW_ENDS.sub("\\1\n", _spreadsheet_rows(text, names))
    text = _RULED_HEADING.sub("\n\\g<0>\n", _markdown_rows(text))
    text = _BOLD_HEADING.sub(lambda found: f"\n{found[0]}\n" if section_named(found[1]) else found[0], text)
    text = _LABEL_AFTER_A_VALUE.sub("\\1\n", _BULLET.sub("\n", text))
    text = _BEFORE_COUNTERS.sub("\n", text)
    text = _LABEL.sub(lambda found: _before_label(found, names), text)
    text = _HASH_HEADING.sub(lambda found: _heading(found, names), text)
    text = _BARE_HEADING.sub(lambda found: f"\n{found[0].rstrip(' -')}\n", text)
    return _DASHED_LIST.sub(lambda found: re.sub(r" (?=- [^\W\d])", "\n", found[0]), text)


def _spreadsheet_rows(text: str, names: Collection[str]) -> str:
    """Rows of one width, in which each row's last cell has run into the next row's first."""
    cells = text.split("\t")
    if re.search(r"[\d:]", cells[0]):
        return text
    for gaps in range(1, len(cells) // 2 + 1):
        if (len(cells) - 1) % gaps == 0:
            joins = {at: _parted(cells[at], names) for at in range(gaps, len(cells) - 1, gaps)}
            if all(joins.values()):
                return "\t".join(joins.get(at, cell) for at, cell in enumerate(cells))
    return text


def _parted(cell: str, names: Collection[str]) -> str:
    """The cell with a line break where two cells meet in it, or nothing if they do not."""
    if fold(cell) in names:
        return ""
    if found := re.fullmatch(rf"({VALUE}) (.+)", cell) or re.fullmatch(rf"(\D+) ({VALUE})", cell):
        return f"{found[1]}\n{found[2]}"
    gaps = [gap.start() for gap in re.finditer(" ", cell)]
    if not gaps:
        return ""
    gap = next((gap for gap in gaps if fold(cell[gap:]) in names), gaps[0])
    return f"{cell[:gap]}\n{cell[gap + 1 :]}"


def _markdown_rows(text: str) -> str:
    """The rule under a Markdown table's header says how many bars make a row."""
    rule = _TABLE_RULE.search(text)
    if not rule:
        return text
    bars = rule[0].count("|")
    before, *header = text[: rule.start()].rsplit("|", bars)
    rows, at = [f"|{'|'.join(header)}", rule[0]], rule.end()
    row = re.compile(rf" ?\|(?:[^|]*\|){{{bars - 1}}}")
    while found := row.match(text, at):
        rows.append(found[0])
        at = found.end()
    return "\n".join([before, *rows, _markdown_rows(text[at:])])


def _before_label(found: re.Match[str], names: Collection[str]) -> str:
    """A line begins at a label that sheets use."""
    before, words = found.string[max(found.start() - 4, 0) : found.start()], found[0].split(" ")
    if _OWN_RATING.match(found.string, found.end()):
        return found[0]
    is_rated = re.match(r"[*_ ]*[+-]?[\d½]", found.string[found.end() :])
    for place in range(len(words)):
        label = " ".join(words[place:])
        key = fold(label.strip("*_:"))
        is_trait = len(key) > 1 and key in names
        if is_trait or (not is_rated and (is_label(key) or STORY.fullmatch(key))):
            if label.islower() or (not place and _AFTER_A_SEPARATOR.search(before)):
                break
            return f"{' '.join(words[:place])}\n{label}"
    return found[0]


def _heading(found: re.Match[str], names: Collection[str]) -> str:
    """A heading is a section's name, or else runs up to the first emphasis or rating."""
    marks, words = found[0].partition(" ")[0], found[1].split(" ")
    for count in (3, 2, 1):
        title = " ".join(words[:count])
        if not title.endswith("-") and (section_named(title) or STORY.fullmatch(title)):
            return f"\n{marks} {title}\n{' '.join(words[count:])}"
    for count in range(1, len(words)):
        rest = " ".join(words[count : count + 4])
        rated = re.match(r"(\D+?):? [+-]?\d", rest)
        if rest.startswith(("*", "- ")) or (rated and fold(rated[1]) in names):
            return f"\n{marks} {' '.join(words[:count])}\n{' '.join(words[count:])}"
    return f"\n{found[0]}"
