"""The checks that hold for a sheet or a modifier in any game, however it arrives."""

from typing import Any

from bot.table import limits
from bot.table.game import AnyGame, Game
from bot.table.records.characters import SheetT
from engine.refusal import Refusal
from engine.traits import SHEET_LENGTH


def read_stats(game: Game[SheetT, Any], text: str, base: SheetT | None = None) -> SheetT:
    """The exact counterpart of `write_stats`."""
    sheet = game.read_sheet(text, base)
    check_length(game, sheet)
    return sheet


def check_length(game: Game[SheetT, Any], sheet: SheetT) -> None:
    if len(write_stats(game, sheet)) > SHEET_LENGTH:
        raise Refusal(f"Written out, that sheet would pass {SHEET_LENGTH:,} characters. Shorten or remove a trait.")


def write_stats(game: Game[SheetT, Any], sheet: SheetT) -> str:
    return ", ".join(game.write_sheet(sheet))


def read_modifier(game: AnyGame, text: str | None) -> int:
    modifier = game.read_modifier(text) if text else 0
    if abs(modifier) > abs(game.read_modifier(str(limits.MODIFIER))):
        raise Refusal(f"A condition's modifier goes from -{limits.MODIFIER} to +{limits.MODIFIER}.")
    return modifier
