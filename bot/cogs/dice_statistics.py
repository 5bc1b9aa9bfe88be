"""Whether the dice have been fair."""

from functools import reduce
from typing import Annotated

from discord.ext.commands import Cog

from bot.commands.handlers import slash_command
from bot.commands.option_types import Member
from bot.pipeline.roll_tallies import combined
from bot.replies.reply import Body, Chart, Reply, heading, lines, small
from bot.replies.spans import Text, bold, dotted, mention
from bot.table import visibility
from bot.table.records import Rolls
from bot.table.table import Table
from engine.fairness import chance_of_as_uneven
from engine.text import counted

_RARE = 0.01
_MOST_BARS = 12


class Stats(Cog):
    @slash_command()
    def stats(self, table: Table, member: Annotated[int | None, Member("Whose dice, if not yours")] = None) -> Reply:
        """The faces rolled, beside what fair dice would give"""
        member = member or table.member
        rolls = table.records.get_or_blank(Rolls, str(member))
        tally = reduce(combined, visibility.secret_tallies_seen(table, rolls), rolls.open)
        footnote = small(mention(member), "dice entered by hand are not counted")
        if not tally.faces:
            return Reply(lines(heading("No dice yet"), footnote), private=True)
        kinds = sorted(tally.faces.values(), key=sum, reverse=True)
        counts = dotted(*(f"{name} {count:,}" for name, count in tally.counts.items()))
        body = lines(_verdict(kinds), counts, *map(_die, kinds[:2]), *map(_average, kinds[2:]), footnote)
        return Reply(body, private=True)


def _verdict(kinds: list[list[int]]) -> Body:
    chances = [chance for chance in map(chance_of_as_uneven, kinds) if chance is not None]
    if not chances:
        return lines(heading("Too few dice to judge"))
    # Among several kinds of die, one is bound to look odd more often.
    if min(chances) * len(chances) < _RARE:
        return lines(heading("An unusual run"), "Fair dice stray this far less than 1 time in 100.")
    return lines(heading("These dice look fair"))


def _average(fell: list[int]) -> Text:
    mean = sum(face * count for face, count in enumerate(fell, 1)) / sum(fell)
    fair = (len(fell) + 1) / 2
    return dotted(bold(f"d{len(fell)}"), f"{counted(sum(fell), 'die', 'dice')} · average {mean:.2f}, fair {fair:.2f}")


def _die(fell: list[int]) -> Body:
    """Large dice are charted in runs of faces."""
    run = 1 if len(fell) <= _MOST_BARS else len(fell) // 10
    fair = sum(fell) * run / len(fell)
    rows = []
    for start in range(0, len(fell), run):
        count = sum(fell[start : start + run])
        faces = f"{start + 1}–{start + run}" if run > 1 else str(start + 1)
        rows.append((faces, count, f"{count}/{fair:.1f}"))
    return lines(_average(fell), Chart(tuple(rows)), small("rolled / fair"))
