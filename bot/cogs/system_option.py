"""The option that names a game. Only shared commands need it, since a game's own know theirs."""

from typing import Annotated

from bot.commands.option_types import OneOf
from bot.games.registry import LIBRARY

SystemKey = Annotated[str | None, OneOf("Which game, if not the one in force", LIBRARY.games)]
