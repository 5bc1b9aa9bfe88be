"""The rules that this bot knows, and which of them are in force."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from bot.table.codec import Codec
from bot.table.game import AnyGame, System
from bot.table.records import AnyCharacter, Seat
from bot.table.scope import HouseRule, Scope


class Library(NamedTuple):
    games: Mapping[str, AnyGame]
    """The default game first."""
    notation: System
    keywords: frozenset[str]
    """Of all of them together."""
    house_rules: Mapping[str, HouseRule]
    codec: Codec
    next_to_act: Callable[..., AnyCharacter | None]
    """Given a Table, who is next to act in the turn of its fight."""
    aftereffects: Sequence[Callable[..., None]]
    """What any change may set off, in order. Each is given the Table and the Reply, and may alter both or refuse."""

    def game_set_here(self, scope: Scope) -> AnyGame | None:
        """The game that a GM has set for the channel, a thread's parent, or the campaign."""
        settings, call = scope.settings, scope.call
        system = None
        if channels := settings.channel_systems:
            system = channels.get(str(call.channel)) or channels.get(str(call.parent))
        return self.games.get(system or settings.system or "")

    def game_in_force(self, scope: Scope) -> AnyGame:
        """The one that is set here, the caller's last, or the default."""
        game = self.game_set_here(scope)
        if game is None:
            last_played = scope.records.get_or_blank(Seat, str(scope.member)).game
            game = self.games.get(last_played or "") or next(iter(self.games.values()))
        return self.games[scope.by_default("game", game.key)]
