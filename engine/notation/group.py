"""Reading one group of dice with its modifiers: `4d6ro1kh3`."""

import re
from functools import lru_cache
from typing import Any

from engine.dice import limits
from engine.notation.tree import Group
from engine.refusal import Refusal, Unreadable
from engine.text import quote

GROUP = r"\d*d(?:\d|%|f(?![a-z]{3}))(?:[\w!%]|\ ?[<>=]+\ ?(?:-(?=\d))?)*"
"""Generous, so that a wrong modifier is refused here and not taken for a label."""

_DICE = re.compile(r"(\d*)d(\d+|%|f)")
_MODIFIER = re.compile(r"(?P<kind>k[hl]?|d[hl]|r[or]?|[!et]|(?=[<>=]))(?P<comparison>[<>]=?|=)?(?P<number>-?\d+)?")
_FORMS = "`kh3`, `kl1`, `dh1`, `dl1`, `!`, `ro1`, `rr1` or `>=5`"


@lru_cache(maxsize=1024)
def read_group(text: str) -> Group:
    text = text.replace(" ", "")
    dice = _DICE.match(text)
    assert dice  # GROUP begins the same way.
    count = int(dice[1] or 1)
    sides, lowest = {"%": (100, 1), "f": (3, -1)}.get(dice[2]) or (int(dice[2]), 1)
    if not 1 <= sides <= limits.SIDES:
        raise Refusal(f"A die has 1 to {limits.SIDES:,} sides.")
    limits.check_dice(count)
    faces, modifiers, at = range(lowest, lowest + sides), dict[str, Any](), dice.end()
    while at < len(text):
        found = _MODIFIER.match(text, at)
        if not found:
            raise Unreadable(f"I cannot read {quote(text[at:])} after `{text[:at]}`. Dice take {_FORMS}.")
        modifier = _read_modifier(found, faces)
        if modifier.keys() & modifiers.keys():
            raise Refusal(f"`{found[0]}` repeats a modifier of `{text[:at]}`. Give each kind once.")
        modifiers |= modifier
        at = found.end()
    group = Group(count, sides, lowest, **modifiers)
    _check_ends(group, text)
    return group


def with_advantage(text: str, advantage: str) -> str:
    group = read_group(text)
    if group.count != 1 or group.select:
        raise Refusal(f"`{advantage}` works on a single die: `d20 {advantage}`. For more, keep dice: `3d20kh1`.")
    return f"2{text[text.index('d') :]}{'kh1' if advantage == 'adv' else 'kl1'}"


def _read_modifier(found: re.Match[str], faces: range) -> dict[str, Any]:
    kind, comparison, number = found.groups()
    _check_unambiguous(found)
    if kind.startswith(("k", "d")) and not comparison and int(number or 1) >= 0:
        return {"select": "kh" if kind == "k" else kind, "selected": int(number or 1)}
    if kind == "!" and not comparison and number is None:
        return {"explode": faces[-1:]}
    if number is None or kind.startswith(("k", "d")):
        raise Refusal(f"`{found[0]}` is not complete. Dice take {_FORMS}.")
    chosen = _faces_meeting(comparison or (">=" if kind == "t" else "="), int(number), faces)
    if kind == "!":
        return {"explode": chosen}
    if kind in ("ro", "rr"):
        return {"reroll": chosen, "reroll_once": kind == "ro"}
    return {"successes": chosen}


def _check_unambiguous(found: re.Match[str]) -> None:
    """Other bots disagree about these, so neither reading can be assumed."""
    kind, comparison, number = found["kind"], found["comparison"] or "", found["number"]
    dice = found.string[: found.start()]
    if kind == "r":
        which = comparison + (number or "1")
        raise Refusal(f"Write `{dice}ro{which}` to reroll once, or `{dice}rr{which}` to reroll until clear.")
    if kind == "e":
        face = number or "6"
        raise Refusal(f"Write `{dice}!>={face}` to explode on {face} or more, or `{dice}>={face}` to count those dice.")
    if comparison in ("<", ">") and number:
        beyond = int(number) + (1 if comparison == ">" else -1)
        start = f"{dice}{kind}{comparison}="
        raise Refusal(f"Write `{start}{number}` to include {number}, or `{start}{beyond}` to leave it out.")


def _faces_meeting(comparison: str, number: int, faces: range) -> range:
    start = faces.start if comparison == "<=" else max(number, faces.start)
    stop = faces.stop if comparison == ">=" else min(number + 1, faces.stop)
    return range(start, stop) if start < stop else range(0)


def _check_ends(group: Group, text: str) -> None:
    rerolled = range(0) if group.reroll_once else group.reroll
    both = range(max(rerolled.start, group.explode.start), min(rerolled.stop, group.explode.stop))
    if group.sides in (len(group.reroll), len(rerolled) + len(group.explode) - len(both)):
        raise Refusal(f"In `{text}` every face is rerolled or explodes. Leave one out, as in `3d6!` or `2d6rr1`.")
