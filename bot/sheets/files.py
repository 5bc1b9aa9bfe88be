"""Sheets from an uploaded text or table: all of them, or none."""

import asyncio
import csv
import re
from collections.abc import Callable
from pathlib import PurePath

from bot.sheets.drafts import Draft, SheetFaults, answerable, read_draft, tell_game, without_answers
from bot.table.call import Upload
from bot.table.characters.newcomers import read_name
from bot.table.pacing import paced_on_loop
from bot.table.table import Table
from engine.reading.sheets.paste import Paste, find_entries
from engine.reading.sheets.pasted_lines import TERMINAL_COLOURS, PastedLine, read_lines
from engine.reading.sheets.rosters import SheetLines, split_sheets
from engine.reading.sheets.sheet_entries import SheetVocabulary
from engine.reading.sheets.trait_reader import MOST_FAULTS
from engine.refusal import Refusal
from engine.text import clean, fold, quote

MOST_LINES = 3000
MOST_COLUMNS = 150
MOST_CHARACTERS = 12_000
"""In one sheet of a file: room for its traits, its notes and their markup."""

_UNCLOSED = "That table has a quotation mark that is never closed."
_AS_CSV = "Save it as CSV (File, then Save As or Download) and import that, or paste it into the form."
_AS_TEXT = "Copy its text and paste it into the form, or save it as a `.txt` or CSV file."
_NOT_TEXT = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods", ".numbers"), f"I cannot open a workbook. {_AS_CSV}"),
    **dict.fromkeys((".doc", ".docx", ".odt", ".rtf", ".pages"), f"I cannot open a document. {_AS_TEXT}"),
    ".pdf": f"I cannot open a PDF. {_AS_TEXT}",
}


def lines_of_file(name: str, text: str, vocabulary: SheetVocabulary) -> list[PastedLine]:
    filled = [line for line in text.splitlines() if line.strip(" ,;\t")]
    if len(filled) > MOST_LINES or max(map(len, filled), default=0) > MOST_CHARACTERS:
        raise Refusal(f"A file has at most {MOST_LINES:,} lines, each of at most {MOST_CHARACTERS:,} characters.")
    if not filled:
        raise Refusal("That file has only empty rows.")
    if PurePath(name).suffix.lower() in (".csv", ".tsv"):
        return _rows([TERMINAL_COLOURS.sub("", line) for line in filled])
    return read_lines(text, vocabulary)


def text_of(file: Upload) -> str:
    from charset_normalizer import from_bytes  # Slow to import, and few commands need it.

    if why := _NOT_TEXT.get(PurePath(file.name).suffix.lower()):
        raise Refusal(why)
    if file.content.startswith((b"%PDF", b"PK\x03\x04")):
        raise Refusal(f"That file is a workbook or a PDF. {_AS_CSV}")
    readings = from_bytes(file.content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10)
    # Its own ranking is by likeness to prose, which takes the UTF-8 of `STR −1` for Windows-1252.
    text = str(max(readings, key=lambda reading: reading.multi_byte_usage, default=""))
    if "\0" in text or not clean(text):
        raise Refusal("That file holds no text. I open `.txt`, `.md`, `.csv` and `.tsv` files, and my own exports.")
    return text


def _rows(filled: list[str]) -> list[PastedLine]:
    unquoted = re.sub(r'"[^"]*"', "", "\n".join(filled[:20])).splitlines()
    delimiter = max("\t;|,", key=lambda mark: len([line for line in unquoted if mark in line]))
    table = (f"{line}\n" for line in filled if not line.startswith(("sep=", "```")))
    try:
        rows = list(csv.reader(table, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        raise Refusal(_UNCLOSED) from None
    if rows and rows[-1][-1].endswith("\n") and '"' not in filled[-1][-1]:
        raise Refusal(_UNCLOSED)
    if max(map(len, rows), default=0) > MOST_COLUMNS:
        raise Refusal(f"A table has at most {MOST_COLUMNS} columns.")
    return [PastedLine("\t".join(map(clean, row))) for row in rows if any(map(clean, row))]


_SAMPLE = 3
"""How many sheets of a file tell its game."""


def is_export(file: Upload) -> bool:
    return file.name.lower().endswith(".json") or b'"tallybones-' in file.content[:200]


async def read_sheets(
    table: Table, file: Upload, name: str | None, system: str | None, check_room: Callable[[int], None]
) -> list[Draft]:
    """Every sheet in the file. `check_room` is told how many there are before any is read."""
    answered = await asyncio.to_thread(text_of, file)
    text, vocabulary = without_answers(table, answered)
    with answerable(file, answered):
        found = await asyncio.to_thread(lines_of_file, file.name, text, vocabulary)
        sheets, left_out = await asyncio.to_thread(split_sheets, found, vocabulary)
        check_room(len(sheets))
        if len(sheets) == 1:
            drafts = [_alone(table, _paste(sheets[0], vocabulary), file, name, system)]
        elif name:
            raise Refusal(f"That file holds {len(sheets)} sheets, so `name` cannot name it. Leave that out.")
        else:
            drafts = await _read_each(table, sheets, vocabulary, system)
    return [drafts[0]._replace(left_out=left_out), *drafts[1:]]


def _alone(table: Table, paste: Paste, file: Upload, name: str | None, system: str | None) -> Draft:
    """With no name given, a short first line is the name, or else the file's."""
    draft = read_draft(table, tell_game(table, [paste], system), paste, name or "")
    if not draft.name:
        first, _, rest = draft.notes.partition("\n")
        opens_the_file = paste.passages and paste.passages[0].note == first
        if opens_the_file and re.fullmatch(r"[^\s:.]+( [^\s:.]+){0,3}", first):
            draft = draft._replace(name=first.strip("*_"), notes=rest)
        else:
            draft = draft._replace(name=re.sub("[_-]", " ", PurePath(file.name).stem).title())
        draft = draft._replace(assumed=[*draft.assumed, f"Took {quote(draft.name)} as the name."])
    return draft._replace(name=read_name(draft.name))


async def _read_each(
    table: Table, sheets: list[SheetLines], vocabulary: SheetVocabulary, system: str | None
) -> list[Draft]:
    if not sheets:
        raise Refusal("That table has no row with a character.")
    game = tell_game(table, [_paste(sheet, vocabulary) for sheet in sheets[:_SAMPLE]], system)
    drafts, faults, answers = [], dict[str, Refusal](), list[str]()
    async for number, sheet in paced_on_loop(enumerate(sheets, 1)):
        paste = _paste(sheet, vocabulary)
        try:
            if not fold(paste.name):
                raise Refusal("The name is missing.")
            own_game = tell_game(table, [paste], system) if paste.game else game
            drafts.append(read_draft(table, own_game, paste, read_name(paste.name)))
        except Refusal as refusal:
            who = quote(paste.name) if paste.name else f"Character {number}"
            own = refusal if isinstance(refusal, SheetFaults) else SheetFaults([refusal])
            answers += own.answers
            for fault in own.faults:
                faults.setdefault(str(fault), Refusal(f"{who}: {fault}"))
        if len(faults) > MOST_FAULTS:
            break
    if faults:
        raise SheetFaults(list(faults.values()), f"Nothing was imported. I read the file as {game.title}.", answers)
    return drafts


def _paste(sheet: SheetLines, vocabulary: SheetVocabulary) -> Paste:
    found = sheet()
    if sum(len(line.source) for line in found) > MOST_CHARACTERS:
        raise Refusal(f"One sheet in a file is at most {MOST_CHARACTERS:,} characters long, with its notes.")
    return find_entries(found, vocabulary)
