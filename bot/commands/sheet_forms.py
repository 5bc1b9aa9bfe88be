"""What the forms for sheets have in common."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from bot.replies.common_actions import Refill
from bot.replies.reply import Field, Form, RichRefusal
from bot.table.game import AnyGame
from engine.refusal import Refusal
from engine.traits import NOTES_LENGTH, SHEET_LENGTH, read_notes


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


@contextmanager
def fixable(form: Form, answers: Sequence[str]) -> Iterator[None]:
    """A refusal inside keeps its lines and suggestions, and gains a button that opens the text in the form."""
    try:
        yield
    except Refusal as refusal:
        rich = refusal if isinstance(refusal, RichRefusal) else RichRefusal(refusal.cause)
        rich.typed, rich.meant, rich.hint = refusal.typed, refusal.meant, refusal.hint
        filled = [replace(field, value=it[: field.length]) for field, it in zip(form.fields, answers, strict=False)]
        rich.offers = [("Fix it", Refill(replace(form, fields=(*filled, *form.fields[len(filled) :]))))]
        raise rich from None
