"""A roll's reply: the verdict, then the dice, then the arithmetic."""

from collections.abc import Callable, Sequence

from bot.replies.blocks import Body, heading, lines, small
from bot.replies.reply import Button, Reply
from bot.replies.text import LIST, Extra, Text, bold, dotted, joined, say
from bot.table.rolls import Byline, Result
from engine.dice.part import Part


def arithmetic(parts: Sequence[Part], write: Callable[[int], str] = str) -> str:
    """`Perception 3 + Intuition 3 − 1 wounds`. `write` is given each amount without its sign."""
    text = ""
    for part in parts:
        size = write(abs(part.amount))
        term = f"{part.name} {size}" if part.trait else f"{size} {part.name}".rstrip()
        if part.unset:
            term += " (not set)"
        text += f" {'−' if part.amount < 0 else '+'} {term}"
    return text.removeprefix(" + ").strip()


def roll_reply(result: Result, byline: Byline, remark: Text = "") -> Reply:
    label = byline.italic_label
    body = lines(heading(result.verdict), label, result.dice, small(byline.who, result.caption), small(remark))
    return Reply(body, result.buttons, summary=dotted(byline.who, result.verdict, label))


def rolls_reply(rolls: Sequence[tuple[Result, Byline]], remark: Text = "") -> Reply:
    """A repeat, or a roll for the party. What all the rolls share is said once."""
    first, byline = rolls[0]
    one_roller = all(by.who == byline.who for _, by in rolls)
    one_caption = all(result.caption == first.caption for result, _ in rolls)
    roller = byline.who if one_roller else ""
    rows, buttons, verdicts = [], list[Button](), []
    for place, (result, by) in enumerate(rolls, 1):
        who = "" if one_roller else by.who
        rows.append(side(result, who, caption=not one_caption))
        buttons += told_apart(result.buttons, who or str(place))
        verdicts.append(joined([who, result.verdict], " "))
    footer = small(roller, first.caption if one_caption else "")
    body = lines(heading(f"{len(rolls)} rolls"), byline.italic_label, *rows, footer, small(remark))
    if one_roller:
        return Reply(body, buttons, summary=dotted(roller, byline.italic_label, joined(verdicts, ", ")))
    return Reply(body, buttons, summary=joined([byline.italic_label, *verdicts], LIST))


def side(result: Result, who: Text = "", *, caption: bool = True) -> Body:
    """A roll as one step of a longer reply."""
    verdict = say(who, ": ", bold(result.verdict)) if who else bold(result.verdict)
    dice = Extra(result.dice, 2) if result.dice else ""
    return lines(joined([verdict, dice], "  "), small(Extra(result.caption)) if caption and result.caption else None)


def told_apart(buttons: Sequence[Button], whose: Text) -> list[Button]:
    """For a reply in which several rolls may each bring the same button."""
    return [Button(say(button.label, ": ", whose), button.id, button.style) for button in buttons]
