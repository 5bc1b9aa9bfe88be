"""A sheet as one plain list of traits, in any game: reading it, writing it, and its length."""

from typing import Any

from bot.table.game import Game
from bot.table.records import SheetT
from engine.refusal import Refusal
from engine.traits import SHEET_LENGTH


def read_stats(game: Game[SheetT, Any], text: str, base: SheetT | None = None) -> SheetT:
    """A sheet from a plain list of traits: the exact counterpart of `write_stats`."""
    sheet = game.read_sheet(text, base)
    check_length(game, sheet)
    return sheet


def check_length(game: Game[SheetT, Any], sheet: SheetT) -> None:
    if len(write_stats(game, sheet)) > SHEET_LENGTH:
        raise Refusal(f"Written out, that sheet would pass {SHEET_LENGTH:,} characters. Shorten or remove a trait.")


def write_stats(game: Game[SheetT, Any], sheet: SheetT) -> str:
    return ", ".join(game.write_sheet(sheet))
