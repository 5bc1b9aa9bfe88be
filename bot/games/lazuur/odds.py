"""The chances of a Lazuur Test, as figures and a chart."""

from itertools import accumulate

from bot.replies.text import Text
from bot.table.rolls import Odds
from engine.lazuur.assembly import Pool
from engine.lazuur.odds import pool_odds
from engine.text import counted

_BARS = 14


def odds_of(pool: Pool, need: int | None, caption: Text) -> Odds:
    odds = pool_odds(pool.dice, pool.favour)
    at_least = [ways / odds.throws for ways in accumulate(reversed(odds.hits))][::-1]
    wanted = 1 if need is None else need
    figures: list[tuple[str, float | None]] = [
        (f"At least {counted(wanted, 'hit')}:", at_least[wanted] if pool.dice >= max(wanted, 1) else 0),
        ("Glitch", odds.glitch / odds.throws),
        ("Critical Glitch", odds.critical_glitch / odds.throws),
        ("Critical Success", odds.critical_success / odds.throws),
    ]
    if odds.critical_on_offer:
        figures.append(("… or, taking the critical,", (odds.critical_success + odds.critical_on_offer) / odds.throws))
    first = max(1, pool.dice // 3 - _BARS // 2)
    chart = [(f"{hits}+ hits", at_least[hits]) for hits in range(first, min(pool.dice + 1, first + _BARS))]
    return Odds(caption, figures, chart)
