"""A roll's reply: the verdict, then the dice, then the arithmetic."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.table.game import Byline, Result
from bot.table.markdown import dotted, escape, fits, lines, small
from bot.table.reply import Button, Reply
from engine.dice.part import Part
from engine.text import shorten


def arithmetic(parts: Sequence[Part], write: Callable[[int], str] = str) -> str:
    """`Perception 3 + Intuition 3 − 1 wounds`. `write` is given each amount without its sign."""
    text = ""
    for amount, name, trait, unset in parts:
        size = write(abs(amount))
        term = f"{escape(name)} {size}" if trait else f"{size} {escape(name)}" if name else size
        text += f" {'−' if amount < 0 else '+'} {term}{' (not set)' * unset}"
    return text.removeprefix(" + ").strip()


def roll_reply(result: Result, byline: Byline, remark: str = "") -> Reply:
    heading, label = f"### {result.verdict}", byline.italic_label
    notes = lines(small(byline.who, result.caption), small(remark))
    text = lines(heading, label, result.dice, notes)
    if not fits(text):
        text = lines(heading, label, "-# Too many dice to show.", notes)
    return Reply(text, result.buttons, summary=dotted(byline.who, result.verdict, label))


def rolls_reply(rolls: Sequence[tuple[Result, Byline]], remark: str = "") -> Reply:
    """A repeat, or a roll for the party."""
    first, byline = rolls[0]
    alone = all(by.who == byline.who for _, by in rolls)
    alike = all(result.caption == first.caption for result, _ in rolls)
    heading = f"### {len(rolls)} rolls"
    label = byline.italic_label
    footer = lines(small(byline.who * alone, first.caption * alike), small(remark))
    for dice, captions in (True, not alike), (True, False), (False, False):
        body = [side(result, by.who * (not alone), dice=dice, caption=captions) for result, by in rolls]
        if fits(text := lines(heading, label, *body, footer)):
            break
    buttons = [
        button
        for place, (result, by) in enumerate(rolls, 1)
        for button in told_apart(result.buttons, str(place) if alone else by.who)
    ]
    verdicts = ", ".join(f"{by.who * (not alone)} {result.verdict}".strip() for result, by in rolls)
    return Reply(text, buttons, summary=dotted(byline.who * alone, label, verdicts))


def side(result: Result, who: str = "", *, dice: bool = True, caption: bool = True) -> str:
    """A roll as one step of a longer reply."""
    verdict = f"{who}: **{result.verdict}**" if who else f"**{result.verdict}**"
    shown = dice and result.dice and fits(result.dice, 850)
    return lines(f"{verdict}  {result.dice}" if shown else verdict, small(result.caption) if caption else "")


def told_apart(buttons: Sequence[Button], whose: str) -> list[Button]:
    """For a reply in which several rolls may each bring the same button. A label takes no Markdown."""
    name = whose.replace("\\", "")
    return [replace(button, label=shorten(f"{button.label}: {name}", 80)) for button in buttons]
