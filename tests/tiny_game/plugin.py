"""A pytest plugin that adds the tiny games to the registry, before any command has read that."""

from typing import Annotated

from bot.commands.option_types import OneOf
from bot.games import registry
from tests.tiny_game.armed import Armed, Guarded
from tests.tiny_game.game import Tiny

registry.GAMES += (Tiny(), Armed(), Guarded())
registry.LIBRARY = registry.library_of(registry.GAMES)
registry.SystemKey = Annotated[str | None, OneOf("Which game", registry.LIBRARY.games)]
