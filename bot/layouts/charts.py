"""Bar charts in text."""

from collections.abc import Sequence

from bot.table.game import Byline, Odds
from bot.table.markdown import fits, lines, small

_WIDTH = 12
"""With a label and a figure, this fills a phone's code block."""


def percent(chance: float) -> str:
    """A `~` keeps the merely unlikely from reading as impossible, and the likely as certain."""
    text = f"{chance:.1%}"
    return f"~{text}" if text in ("0.0%", "100.0%") and 0 < chance < 1 else text


def bars(rows: Sequence[tuple[str, float, str]]) -> str:
    """Each row is a label, a size and a figure. The largest size fills the width."""
    if not rows:
        return ""
    labels, figures = max(len(row[0]) for row in rows), max(len(row[2]) for row in rows)
    scale = _WIDTH / (max(row[1] for row in rows) or 1)
    drawn = (
        f"{label:>{labels}} {figure:>{figures}} {'█' * round(size * scale)}".rstrip() for label, size, figure in rows
    )
    return lines("```", *drawn, "```")


def show_odds(odds: Odds, byline: Byline) -> str:
    (name, chance), *others = odds.figures
    text = lines(
        f"### {name}" if chance is None else f"### {name} {percent(chance)}",
        *(name if chance is None else f"{name} **{percent(chance)}**" for name, chance in others),
        bars([(label, chance, percent(chance)) for label, chance in odds.chart]),
    )
    # The table's turn is over, so there is no paging now: what does not fit is left off.
    for line in (small(byline.who, odds.caption), small(byline.label), small(odds.note)):
        text = lines(text, line) if fits(lines(text, line)) else text
    return text
