"""Reading, rolling and drawing general notation, beside d20. Both end in Markdown with the dice and the total."""

import itertools
from functools import partial

import d20

from benchmarks.rig import side_by_side, time_each
from bot.client.markdown import Pen
from bot.games.notation import roll_expression
from bot.pipeline.host import system_dice
from bot.replies.reply import Line
from engine.dice.source import Cup
from engine.reading.rolls.general_notation import read_notation
from engine.reading.rolls.requests import read_requests, take_visibility

ROLLS = ("1d20+5", "4d6kh3", "(1d8+2)*2", "2d6ro1+1d4[fire]", "8d6", "100d6")
DICE = system_dice()
PEN = Pen({}, {})
"""Dice as text, as d20 draws them."""
_numbers = itertools.count(1)


def ours(text):
    (request,) = read_requests(text, frozenset)
    result = roll_expression(read_notation(take_visibility(request, frozenset).body), Cup(DICE))
    return PEN.draw(Line(result.verdict, "heading")) + "\n" + PEN.draw(Line(result.dice))


def theirs(text):
    return str(d20.roll(text))


def repeated(work, text):
    return time_each(work, [text] * 2000)


def never_seen(work, text):
    return time_each(work, [f"{text}+{next(_numbers)}" for _ in range(500)])


def main():
    for text in ROLLS:
        cells = []
        for measure in (repeated, never_seen):
            mine, peer = side_by_side(partial(measure, ours, text), partial(measure, theirs, text))
            cells.append(f"{measure.__name__} {mine * 1e6:5.1f} µs, d20 {peer * 1e6:6.1f} µs, {peer / mine:4.1f} times")
        print(f"  {text:17}", "   ".join(cells))
