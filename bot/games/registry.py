"""The games that this bot plays. The first is the default."""

from collections.abc import Sequence
from typing import Annotated

from bot.commands.option_types import OneOf
from bot.fights.combat import next_to_act
from bot.fights.handover import hand_over
from bot.games.aurora.aurora_game import AURORA
from bot.games.avalore.avalore_game import AVALORE
from bot.games.lazuur.lazuur_game import LAZUUR
from bot.games.notation import NOTATION
from bot.table.characters.roster import confirm_large_party
from bot.table.codec import Codec
from bot.table.game import AnyGame
from bot.table.library import Library
from bot.table.scope import FACES, TURNS

GAMES: tuple[AnyGame, ...] = (LAZUUR, AURORA, AVALORE)


def library_of(games: Sequence[AnyGame]) -> Library:
    by_key = {game.key: game for game in games}
    return Library(
        games=by_key,
        notation=NOTATION,
        codec=Codec(by_key),
        next_to_act=next_to_act,
        aftereffects=(confirm_large_party, hand_over),
        keywords=frozenset(keyword for system in (*games, NOTATION) for keyword in system.keywords),
        house_rules={
            rule.name: rule for rule in (FACES, TURNS, *(rule for game in games for rule in game.house_rules))
        },
    )


LIBRARY = library_of(GAMES)


SystemKey = Annotated[str | None, OneOf("Which game, if not the one in force", LIBRARY.games)]
