"""The rules that this bot knows, and which of them are in force."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.table.codec import Codec
from bot.table.game import AnyGame, System
from bot.table.records.campaigns import Seat
from bot.table.scope import HouseRule, Scope


class Library(NamedTuple):
    games: Mapping[str, AnyGame]
    """The default game first."""
    notation: System
    keywords: frozenset[str]
    """Of all of them together."""
    house_rules: Mapping[str, HouseRule]
    codec: Codec

    def game_in_force(self, scope: Scope) -> AnyGame:
        """The channel's, the server's, the caller's last, or the default."""
        system = None
        settings, call = scope.settings, scope.call
        if channels := settings.channel_systems:
            system = channels.get(str(call.channel)) or channels.get(str(call.parent))
        system = system or settings.system
        if not system and (seat := scope.records.get(Seat, str(scope.member))):
            system = seat.game
        return self.games.get(system or "") or next(iter(self.games.values()))
