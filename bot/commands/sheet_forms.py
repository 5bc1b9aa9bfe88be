"""What the forms for sheets have in common."""

from bot.replies.reply import Field
from bot.table.game import AnyGame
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
