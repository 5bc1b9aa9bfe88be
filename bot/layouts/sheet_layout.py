"""A whole sheet with its tracker, counters and notes, laid out so that it can be pasted back or edited in a form."""

from collections.abc import Sequence

from bot.layouts.tracker_layout import tracker
from bot.replies.reply import Action, Body, Button, Field, File, Line, Reply, heading, lines, plain_lines, small
from bot.replies.spans import Text, Typable, bold, dotted, prose, say
from bot.sheets.drafts import Draft
from bot.table.characters.newcomers import is_fighting
from bot.table.game import AnyGame
from bot.table.records import AnyCharacter
from bot.table.table import Table
from bot.table.visibility import confided, named
from bot.table.visibility.facts import secret_lines
from engine.counters import Counter
from engine.reading.sheets.pasted_lines import COUNTERS_LABEL, IN_PLAY_LABEL, NOTE_MARK, REMARK_MARK
from engine.refusal import listing
from engine.text import counted, quote
from engine.traits import NOTES_LENGTH, SHEET_LENGTH, read_notes

_MOST_REMARKS = 30
_MOST_QUOTED = 12
_MOST_FIXES = 4
_LONGEST_GAPS = 900


class FixSheet(Action, frozen=True, tag="fixsheet"):
    """Opens a character's sheet and notes in the form."""

    character: str


def sheet_and_tracker(table: Table, character: AnyCharacter) -> Body:
    """The sheet's footnotes go last, in place of the tracker's."""
    sheet = secret_lines(character, table.game_of(character).show_sheet(character.sheet))
    tracked = [line for line in tracker(table, character, explained=True) if isinstance(line, Line)]
    marks = dotted(*(line.text for line in tracked if line.style == "bullet"))
    footnotes = [line for line in sheet if line.style == "small"]
    if not footnotes:
        footnotes = [line for line in tracked if line.style == "small"]
    return lines(
        *(line for line in (*sheet, *tracked) if line.style not in ("small", "bullet")),
        marks and say(f"{IN_PLAY_LABEL} ", marks),
        *secret_lines(character, counters_and_notes(character.counters, character.notes)),
        *(remark(line.text) for line in footnotes),
    )


def introduce(table: Table, character: AnyCharacter, title: Text, drafts: Sequence[Draft] = ()) -> Reply:
    body = lines(heading(title), sheet_and_tracker(table, character))
    active = table.characters.active(table.game_of(character))
    if character.owner == table.member and active and active.id != character.id and is_fighting(table):
        body = lines(body, small(say("You still play ", named(active), ". To change: ", Typable("/character use"))))
    return with_remarks(confided(Reply(body), [character]), drafts, [character])


def with_remarks(reply: Reply, drafts: Sequence[Draft], made: Sequence[AnyCharacter] = ()) -> Reply:
    """The reply with what the reader has to say, and a way to fix the characters whose figures it did not use."""
    if not drafts:
        return reply
    reply.body = lines(reply.body, show_remarks(drafts))
    reply.file = _remarks_file(drafts)
    unfinished = [character for character, draft in zip(made, drafts, strict=False) if draft.unused]
    for character in unfinished[:_MOST_FIXES]:
        label = "Fix it" if len(drafts) == 1 else say("Fix ", named(character))
        reply.buttons = [*reply.buttons, Button(label, FixSheet(character.id).id)]
    return reply


def counters_and_notes(counters: Sequence[Counter], notes: str) -> tuple[Line, ...]:
    counts = [say(f"{counter.name}\xa0", bold(counter.figure)) for counter in counters]
    counted_line = say(f"{COUNTERS_LABEL} ", dotted(*counts)) if counts else ""
    return plain_lines(counted_line, *(f"{NOTE_MARK} {note}" for note in notes.splitlines()))


def remark(text: Text) -> Line:
    """Small print about a sheet, marked so that it is passed over when the sheet is pasted back."""
    return Line(say(f"{REMARK_MARK} ", text), "small")


def show_remarks(drafts: Sequence[Draft]) -> Body:
    """What the reader did not use, what it assumed, and that it kept what was no trait."""
    gaps = _gaps(drafts, _MOST_QUOTED)
    if _is_long(drafts):
        gaps = ["What is Not set and Not used on each sheet is in the file."]
    assumed = list(dict.fromkeys(words for draft in drafts for words in draft.assumed))
    if len(assumed) > _MOST_REMARKS:
        assumed[_MOST_REMARKS:] = [f"And {len(assumed) - _MOST_REMARKS} more like these, in the file."]
    if notes := sum(len(draft.notes.splitlines()) for draft in drafts):
        assumed.append(f"Kept {counted(notes, 'line')} as notes, and not as traits.")
    return lines(*(f"{REMARK_MARK} {gap}" for gap in gaps), *(remark(prose(words)) for words in assumed))


def _remarks_file(drafts: Sequence[Draft]) -> File | None:
    """The remarks in full, where a reply cannot hold them."""
    assumed = [f"{draft.name}: {words}" for draft in drafts for words in draft.assumed]
    if not _is_long(drafts) and len({words for draft in drafts for words in draft.assumed}) <= _MOST_REMARKS:
        return None
    return File("not-used.txt", "\n".join([*_gaps(drafts, None), *assumed, ""]).encode())


def _is_long(drafts: Sequence[Draft]) -> bool:
    """One sheet's notes are shown in full, so its list may be cut short."""
    if len(drafts) == 1:
        return len(drafts[0].left_out) > _MOST_QUOTED
    return sum(map(len, _gaps(drafts, None))) > _LONGEST_GAPS


def _gaps(drafts: Sequence[Draft], most: int | None) -> list[str]:
    """A line for each sheet that has traits missing or figures left over."""
    first = drafts[0]
    if len(drafts) == 1:
        unused = [*first.left_out, *first.unused]
        return [_not_used(unused, most)] if unused else []
    gaps = []
    for draft in drafts:
        not_set = f"Not set: {', '.join(draft.unset)}" if draft.unset else ""
        if not_set or draft.unused:
            gaps.append(" · ".join(filter(None, [draft.name, not_set, _not_used(draft.unused, None)])))
    if first.left_out:
        gaps.append(f"On no sheet · {_not_used(first.left_out, None)}")
    return gaps


def _not_used(unused: Sequence[str], most: int | None) -> str:
    if not unused:
        return ""
    if most is None:
        return "Not used: " + ", ".join(f"“{words}”" for words in unused)
    return f"Not used: {listing(map(quote, unused), 'and', most)}"


def stats_field(game: AnyGame, value: str) -> Field:
    return Field(
        "Traits: type them, or paste a sheet", value, SHEET_LENGTH, game.example, paragraph=True, required=False
    )


def notes_field(notes: str) -> Field:
    return Field("Notes", notes, NOTES_LENGTH, paragraph=True, required=False)


def joined_notes(notes: str, more: str) -> str:
    """The notes, and after them the lines that they do not hold yet."""
    known = read_notes(notes).splitlines()
    return read_notes("\n".join([*known, *(line for line in more.splitlines() if line not in known)]))
