"""The amount of damage or healing, as people type it: `3`, `4+7`, `1d6`, and then perhaps the targets."""

import re
from typing import Annotated, NamedTuple

from bot.commands.option_types import NAMES_LENGTH, FreeText
from bot.replies.reply import Body, lines, small
from bot.replies.spans import number, say
from bot.table import limits, visibility
from bot.table.rolls import Byline
from bot.table.table import Table
from engine.refusal import Refusal
from engine.text import fold, plain, quote

AmountText = Annotated[str, FreeText("How much, and then perhaps whose: 3, 4+7, 1d6 Dhagarr", NAMES_LENGTH)]

_TERM = r"\(* ?(?:\d*d\d+(?:[a-z!]{1,3}\d+|!)*|\d+) ?\)*"
_AMOUNT = re.compile(
    rf"\+? ?(?P<sum>{_TERM}(?: ?(?:[-+*/×]|plus|minus) ?{_TERM})*)(?:(?<= )|[ ,;:]+|$)(?:(?:to|on|for) )?(?P<rest>.*)",
    re.IGNORECASE,
)
_NAME_FIRST = re.compile(rf"(?P<rest>\D.*?),? (?P<sum>{_TERM}(?: ?[-+] ?{_TERM})*)")


class Amount(NamedTuple):
    value: int
    target: str | None
    dice: Body
    """How it was rolled or added up, if it was."""


def read_amount(table: Table, typed: str, target: str | None) -> Amount:
    """The amount and whose it is, with any dice rolled. `target` is the option of that name."""
    text = plain(typed)
    found = _AMOUNT.fullmatch(text)
    if found is None or (found["rest"][:1].isdigit() and fold(found["rest"]) not in visibility.known(table)):
        raise _unreadable(text)
    if found["rest"] and target:
        raise Refusal(f"I would read {quote(found['rest'])} as a target, and `target` names one too. Keep one.")
    total, dice = _add_up(table, found["sum"].strip())
    if total > limits.AMOUNT or (total < 1 and not table.dice.thrown):
        raise Refusal(f"The amount goes from 1 to {limits.AMOUNT}, and {quote(found['sum'])} comes to {total}.")
    return Amount(max(total, 0), found["rest"] or target, dice)


def _add_up(table: Table, text: str) -> tuple[int, Body]:
    if text.isdecimal():
        return int(text), ()
    prepared = table.library.notation.read(table, text, None)
    if prepared.rest:
        raise _unreadable(text)
    result = prepared.roll("applied", Byline())
    return result.score, lines(small(say(result.dice, f" = {number(result.score)}")))


def _unreadable(text: str) -> Refusal:
    cause = f"I cannot read {quote(text)} as an amount."
    if text.startswith("-"):
        return Refusal(cause, hint="It takes no minus sign: `/damage` marks damage, and `/heal` erases it.")
    swapped = _NAME_FIRST.fullmatch(text)
    meant = [f"{swapped['sum']} {swapped['rest']}"] if swapped else []
    return Refusal(cause, typed=text, meant=meant, hint="Give a whole number, a sum or dice: `3`, `4+7`, `1d6`.")
