"""Sheets from an uploaded text or table: all of them, or none."""

import asyncio
import csv
import re
from collections.abc import Callable
from pathlib import PurePath

from bot.table.call import Upload
from bot.table.characters import read_name
from bot.table.sheet_reading import Draft, SheetFaults, paste_of_lines, read_draft, read_new, tell_game, vocabulary
from bot.table.table import Table
from engine.refusal import Refusal
from engine.sheets.lines import Line
from engine.sheets.paste import MOST_FAULTS, Paste
from engine.sheets.printout import read_lines
from engine.sheets.rosters import SheetLines, split_sheets
from engine.text import clean, fold, quote

MOST_LINES = 3000
MOST_COLUMNS = 150
MOST_CHARACTERS = 12_000
"""In one sheet of a file: room for its traits, its notes and their markup."""

_AS_CSV = "Save it as CSV (File, then Save As or Download) and import that, or paste it into the form."
_AS_TEXT = "Copy its text and paste it into the form, or save it as a `.txt` or CSV file."
_NOT_TEXT = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods", ".numbers"), f"I cannot open a workbook. {_AS_CSV}"),
    **dict.fromkeys((".doc", ".docx", ".odt", ".rtf", ".pages"), f"I cannot open a document. {_AS_TEXT}"),
    ".pdf": f"I cannot open a PDF. {_AS_TEXT}",
}
_SAMPLE = 3
"""How many sheets of a file tell its game."""


def is_export(file: Upload) -> bool:
    return file.name.lower().endswith(".json") or b'"tallybones-' in file.content[:200]


async def read_sheets(
    table: Table, file: Upload, name: str | None, system: str | None, check_room: Callable[[int], None]
) -> list[Draft]:
    """`check_room` is told how many there are before any is read."""
    text = await asyncio.to_thread(_text_of, file)
    words = vocabulary(table)
    found = await asyncio.to_thread(_lines_of, file, text, table)
    sheets, left_out = await asyncio.to_thread(split_sheets, found, words.names)
    check_room(len(sheets))
    if len(sheets) == 1:
        paste = _paste(table, sheets[0])
        drafts = [_alone(table, paste, file, name, system)]
    elif name:
        raise Refusal(f"That file holds {len(sheets)} sheets, so `name` cannot name it. Leave that out.")
    else:
        drafts = await _read_each(table, sheets, system)
    remarks = [f"Left out {quote(line)}, which is no character." for line in left_out[:MOST_FAULTS]]
    return [drafts[0]._replace(assumed=[*drafts[0].assumed, *remarks]), *drafts[1:]]


def _alone(table: Table, paste: Paste, file: Upload, name: str | None, system: str | None) -> Draft:
    """With no name given, a short first line is the name, or else the file's."""
    draft = read_new(table, paste, name or "", system)
    if not draft.name:
        first, _, rest = draft.notes.partition("\n")
        if paste.passages[:1] and paste.passages[0].note == first and re.fullmatch(r"[^\s:.]+( [^\s:.]+){0,3}", first):
            draft = draft._replace(name=first.strip("*_"), notes=rest)
        else:
            draft = draft._replace(name=re.sub("[_-]", " ", PurePath(file.name).stem).title())
        draft = draft._replace(assumed=[*draft.assumed, f"Took {quote(draft.name)} as the name."])
    return draft._replace(name=read_name(draft.name))


async def _read_each(table: Table, sheets: list[SheetLines], system: str | None) -> list[Draft]:
    if not sheets:
        raise Refusal("That table has no row with a character.")
    game = tell_game(table, [_paste(table, it) for it in sheets[:_SAMPLE]], system)
    drafts, faults = [], dict[str, Refusal]()
    for number, sheet in enumerate(sheets, 1):
        await asyncio.sleep(0)
        paste = _paste(table, sheet)
        try:
            if not fold(paste.name):
                raise Refusal("The name is missing.")
            own_game = tell_game(table, [paste], system) if paste.game else game
            drafts.append(read_draft(table, own_game, paste, read_name(paste.name)))
        except Refusal as refusal:
            who = quote(paste.name) if paste.name else f"Character {number}"
            for fault in refusal.faults if isinstance(refusal, SheetFaults) else [refusal]:
                faults.setdefault(str(fault), Refusal(f"{who}: {fault}"))
        if len(faults) > MOST_FAULTS:
            break
    if faults:
        raise SheetFaults(list(faults.values()), f"Nothing was imported. I read the file as {game.title}.")
    return drafts


def _paste(table: Table, sheet: SheetLines) -> Paste:
    found = sheet()
    if sum(len(line.source) for line in found) > MOST_CHARACTERS:
        raise Refusal(f"One sheet in a file is at most {MOST_CHARACTERS:,} characters long, with its notes.")
    return paste_of_lines(table, found)


def _text_of(file: Upload) -> str:
    from charset_normalizer import from_bytes  # Slow to import, and few commands need it.

    if why := _NOT_TEXT.get(PurePath(file.name).suffix.lower()):
        raise Refusal(why)
    if file.content.startswith((b"%PDF", b"PK\x03\x04")):
        raise Refusal(f"That file is a workbook or a PDF. {_AS_CSV}")
    text = str(from_bytes(file.content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best() or "")
    if "\0" in text or not clean(text):
        raise Refusal("That file holds no text. I open `.txt`, `.md`, `.csv` and `.tsv` files, and my own exports.")
    return text


def _lines_of(file: Upload, text: str, table: Table) -> list[Line]:
    filled = [line for line in text.splitlines() if line.strip(" ,;\t")]
    if len(filled) > MOST_LINES or max(map(len, filled), default=0) > MOST_CHARACTERS:
        raise Refusal(f"A file has at most {MOST_LINES:,} lines, each of at most {MOST_CHARACTERS:,} characters.")
    if not filled:
        raise Refusal("That file has only empty rows.")
    if PurePath(file.name).suffix.lower() not in (".csv", ".tsv"):
        return read_lines(text, vocabulary(table).games)
    bare = re.sub(r'"[^"]*"', "", "\n".join(filled[:20]))
    delimiter = max("\t;|,", key=lambda mark: sum(mark in line for line in bare.splitlines()))
    try:
        rows = list(
            csv.reader(
                (f"{it}\n" for it in filled if not it.startswith(("sep=", "```"))),
                delimiter=delimiter,
                skipinitialspace=True,
            )
        )
    except csv.Error:
        raise Refusal("That table has a quotation mark that is never closed.") from None
    if max(map(len, rows), default=0) > MOST_COLUMNS:
        raise Refusal(f"A table has at most {MOST_COLUMNS} columns.")
    return [Line("\t".join(map(clean, row))) for row in rows if any(map(clean, row))]
