"""Whether the dice have been fair."""

from typing import Annotated

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs.command import at_table
from bot.cogs.option import Member
from bot.replies.charts import bars
from bot.table.markdown import dotted, lines, mention, small
from bot.table.records import Rolls
from bot.table.reply import Reply
from bot.table.statistics import combined
from bot.table.table import Table
from engine.fairness import chance_of_as_uneven
from engine.text import counted

_RARE = 0.01
_MOST_BARS = 12


class Stats(Cog):
    @app_commands.command()
    @at_table()
    def stats(self, table: Table, member: Annotated[int | None, Member("Whose dice, if not yours")] = None) -> Reply:
        """The faces rolled, beside what fair dice would give"""
        member = member or table.member
        rolls = table.records.get(Rolls, str(member)) or Rolls(str(member))
        tally = combined(rolls.open, rolls.secret) if table.gm or member == table.member else rolls.open
        footnote = small(mention(member), "dice entered by hand are not counted")
        if not tally.faces:
            return Reply(lines("### No dice yet", footnote), private=True)
        kinds = sorted(tally.faces.values(), key=sum, reverse=True)
        counts = dotted(*(f"{name} {count:,}" for name, count in tally.counts.items()))
        return Reply(
            lines(_verdict(kinds), counts, *map(_die, kinds[:2]), *map(_average, kinds[2:]), footnote), private=True
        )


def _verdict(kinds: list[list[int]]) -> str:
    chances = [chance for chance in map(chance_of_as_uneven, kinds) if chance is not None]
    if not chances:
        return "### Too few dice to judge"
    # Among several kinds of die, one is bound to look odd more often.
    if min(chances) * len(chances) < _RARE:
        return "### An unusual run\nFair dice stray this far less than 1 time in 100."
    return "### These dice look fair"


def _average(fell: list[int]) -> str:
    mean = sum(face * count for face, count in enumerate(fell, 1)) / sum(fell)
    return (
        f"**d{len(fell)}** · {counted(sum(fell), 'die', 'dice')} · average {mean:.2f}, fair {(len(fell) + 1) / 2:.2f}"
    )


def _die(fell: list[int]) -> str:
    """Large dice are charted in runs of faces."""
    run = 1 if len(fell) <= _MOST_BARS else len(fell) // 10
    fair = sum(fell) * run / len(fell)
    counts = {
        f"{start + 1}" + f"–{start + run}" * (run > 1): sum(fell[start : start + run])
        for start in range(0, len(fell), run)
    }
    return lines(
        _average(fell),
        bars([(faces, count, f"{count}/{fair:.1f}") for faces, count in counts.items()]),
        "-# rolled / fair",
    )
