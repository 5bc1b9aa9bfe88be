"""The odds of a roll, with their chart."""

from bot.replies.blocks import Body, Chart, heading, lines, small
from bot.replies.text import bold, say
from bot.table.rolls import Byline, Odds


def percent(chance: float) -> str:
    """A `~` keeps the merely unlikely from reading as impossible, and the likely as certain."""
    text = f"{chance:.1%}"
    return f"~{text}" if text in ("0.0%", "100.0%") and 0 < chance < 1 else text


def show_odds(odds: Odds, byline: Byline) -> Body:
    (name, chance), *others = odds.figures
    rows = tuple((label, chance, percent(chance)) for label, chance in odds.chart)
    return lines(
        heading(name if chance is None else f"{name} {percent(chance)}"),
        *(name if chance is None else say(name, " ", bold(percent(chance))) for name, chance in others),
        Chart(rows) if rows else None,
        small(byline.who, odds.caption),
        small(byline.label),
        small(odds.note),
    )
