"""The one way in for a typed, pasted or uploaded sheet: telling its game, reading it, and naming every fault."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from bot.replies.reply import RichRefusal, bullet, lines
from bot.replies.spans import prose
from bot.table.call import Upload
from bot.table.game import AnyGame, Game
from bot.table.records import AnyCharacter, Character, SheetT
from bot.table.table import Table
from engine.counters import Counter
from engine.reading.sheets.paste import Paste, find_entries
from engine.reading.sheets.pasted_lines import read_lines
from engine.reading.sheets.rosters import split_sheets
from engine.reading.sheets.sheet_entries import Question, SheetVocabulary
from engine.reading.sheets.trait_reader import KEEP_AS_NOTES, MOST_FAULTS, Overreach, Reading, read_paste
from engine.refusal import Refusal
from engine.text import fold, quote
from engine.traits import SHEET_LENGTH, read_notes

_ANSWER_MARK = "⇒"
_ANSWER = re.compile(rf"\n{_ANSWER_MARK} (.*)")


class SheetFaults(RichRefusal):
    """All that is wrong with a sheet. It suggests corrections for the first fault."""

    def __init__(self, faults: Sequence[Refusal], afterword: str = "", answers: Sequence[str] = ()) -> None:
        self.faults = list({str(fault): fault for fault in faults}.values())
        first = self.faults[0]
        if len(self.faults) == 1:
            super().__init__(first.cause, more=lines(prose(afterword)))
            self.hint = first.hint
        else:
            listed = [bullet(prose(str(fault))) for fault in self.faults[:MOST_FAULTS]]
            super().__init__("That sheet has several faults.", more=lines(*listed, prose(afterword)))
        self.typed, self.meant = first.typed, first.meant
        asked = (answer for fault in faults if isinstance(fault, Question) for answer in fault.answers)
        self.answers = list(dict.fromkeys([*asked, *answers]))

    def __str__(self) -> str:
        return super().__str__() if len(self.faults) == 1 else self.cause


class Draft(NamedTuple):
    """A sheet that has been read, and is nobody's yet."""

    game: AnyGame
    name: str
    sheet: Any
    notes: str
    counters: tuple[Counter, ...]
    spent: int | None
    assumed: Sequence[str]
    unused: Sequence[str] = ()
    unset: Sequence[str] = ()
    left_out: Sequence[str] = ()
    """The lines of its file that are nobody's."""

    def character(self, name: str, owner: int | None) -> AnyCharacter:
        tracker = self.tracker(self.game.tracker_type())
        return Character("", name, self.game.key, owner, self.sheet, tracker, notes=self.notes, counters=self.counters)

    def tracker(self, before: Any) -> Any:
        return before if self.spent is None else self.game.with_spent(before, self.spent)


@contextmanager
def answerable(source: str | Upload, text: str) -> Iterator[None]:
    """A question that is raised inside gains a button for each answer.

    An answer travels as a last line of the text, so the button is the same command again, and may raise another.
    """
    try:
        yield
    except (Question, SheetFaults) as refusal:
        rich = refusal if isinstance(refusal, SheetFaults) else RichRefusal(refusal.cause)
        rich.source, rich.source_text = source, text
        rich.endings = {answer: f"\n{_ANSWER_MARK} {answer}" for answer in refusal.answers}
        raise rich from None


def vocabulary_of(games: Collection[AnyGame]) -> SheetVocabulary:
    return SheetVocabulary(
        names=frozenset().union(*(game.reader.NAMES for game in games)),
        games=[game.title for game in games],
        in_play=[game.reader.IN_PLAY.pattern for game in games],
        attributes=frozenset().union(*(game.reader.ATTRIBUTES for game in games)),
    )


def without_answers(table: Table, text: str) -> tuple[str, SheetVocabulary]:
    """The text as it was given, and all that it is to be read with."""
    answers = frozenset(map(str.strip, _ANSWER.findall(text)))
    return _ANSWER.sub("", text), vocabulary_of(table.library.games.values())._replace(answers=answers)


def paste_of(table: Table, text: str) -> Paste:
    """One character's text, cut into entries. Refuses a text that holds several characters."""
    text, vocabulary = without_answers(table, text)
    found = read_lines(text, vocabulary)
    sheets = split_sheets(found, vocabulary).sheets
    if len(sheets) > 1:
        raise Refusal(f"That holds {len(sheets)} sheets. Give one, or save them as a file and import that.")
    return find_entries(found, vocabulary)


def read_typed(table: Table, text: str, name: str, system: str | None) -> Draft:
    """A whole sheet, from `stats` or a form."""
    with answerable(text, text):
        paste = paste_of(table, text)
        return read_draft(table, tell_game(table, [paste], system), paste, name)


def tell_game(table: Table, pastes: Sequence[Paste], system: str | None) -> AnyGame:
    """The game that is asked for, named in the text or set here, or else the one that the traits speak for."""
    games, in_force = table.library.games.values(), table.game(system)
    if system:
        return in_force
    if named := [game for game in games if any(paste.game == game.title for paste in pastes)]:
        return named[0]
    game = table.library.game_set_here(table)
    if game is None:
        evidence = {game: sum(_read(game, paste).reader.evidence for paste in pastes) for game in games}
        game = max(games, key=lambda game: (evidence[game], game is in_force))
    for paste in pastes:
        _check_is_no_other_game(table, game, paste)
    return game


def read_draft(
    table: Table, game: AnyGame, paste: Paste, name: str, before: Any = None, *, changes: bool = False
) -> Draft:
    """A paste read in one game, or a refusal with every fault. `name` goes before the one in the text.

    `before` is the sheet that this one replaces, or to which the text holds `changes`.
    """
    if before and paste.game not in ("", game.title):
        raise Refusal(f"That sheet is for {paste.game}, and this character plays {game.title}.")
    if changes and paste.name:
        raise Refusal("A name is no trait. `/character rename` changes it.")
    reading = read_paste(paste, game.reader(before if changes else None), keep_notes=not changes)
    reader, notes = reading.reader, reading.notes
    if name and paste.name and fold(paste.name) not in fold(name) and not paste.game:
        notes = [f"Name: {paste.name}", *notes]
    try:
        _check_length(game, reading.sheet)
        _check_rules(table, game, reading, before, paste.answers)
        kept = read_notes("\n".join(notes))
    except Refusal as fault:
        reading.faults.append(fault)
    needs_a_trait = not (paste.game or changes or KEEP_AS_NOTES in paste.answers)
    if notes and needs_a_trait and not (reading.traits or reading.faults):
        cause = f"I find no trait in {quote(notes[-1])}. Write them like `{game.example}`."
        reading.faults.append(Question(cause, KEEP_AS_NOTES))
    if reading.faults:
        afterword = "" if before else f"I read this as {game.title}. For another game, add `system`."
        raise SheetFaults(reading.faults, afterword, reading.answers)
    counters = tuple({fold(counter.name): counter for counter in (*reader.counters, *paste.counters)}.values())
    name = name or paste.name
    return Draft(
        game, name, reading.sheet, kept, counters, reader.spent, reader.assumed, reading.unused, reader.unset()
    )


def _check_rules(table: Table, game: AnyGame, reading: Reading[Any], before: Any, answers: Collection[str]) -> None:
    try:
        game.check_sheet(table, reading.sheet, before)
    except Overreach as overreach:
        if Overreach.WITHOUT not in answers:
            raise
        reading.sheet, reading.unused = overreach.sheet, [*reading.unused, *overreach.left_out]


def _read(game: AnyGame, paste: Paste) -> Reading[Any]:
    return read_paste(paste, game.reader(None))


def _check_is_no_other_game(table: Table, game: AnyGame, paste: Paste) -> None:
    """Another game's traits must not slip into the notes."""
    own = _read(game, paste)
    for other in table.library.games.values() if own.notes else ():
        reading = _read(other, paste)
        if not reading.faults and reading.reader.evidence > own.reader.evidence and reading.traits > own.traits:
            raise Refusal(f"That reads as {other.title}, and {game.title} is played here. Add `system` to say which.")


# A sheet as one plain list of traits, as an export holds it


def read_stats(game: Game[SheetT, Any], text: str, base: SheetT | None = None) -> SheetT:
    """A sheet from a plain list of traits: the exact counterpart of `write_stats`."""
    sheet = game.read_sheet(text, base)
    _check_length(game, sheet)
    return sheet


def _check_length(game: Game[SheetT, Any], sheet: SheetT) -> None:
    if len(write_stats(game, sheet)) > SHEET_LENGTH:
        raise Refusal(f"Written out, that sheet would pass {SHEET_LENGTH:,} characters. Shorten or remove a trait.")


def write_stats(game: Game[SheetT, Any], sheet: SheetT) -> str:
    return ", ".join(game.write_sheet(sheet))
