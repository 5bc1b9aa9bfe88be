"""Reading one group of dice with its modifiers: `4d6ro1kh3`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from engine.dice import budget
from engine.notation.expression import Group, Selection
from engine.refusal import Refusal, Unreadable
from engine.text import quote

# `4d6 ! words` is a comment to some bots, and `1d20 != 5` a comparison.
_SPACED = r"\ (?=(?:k[hl]?|d[hl]?|r[or]?|min?|max?|[tfe])[<>=]*\d|[kd][hl]\b|!!?p\b|!!?(?![!=]|\ ?[^\W\d]))"
GROUP = rf"\d*d(?:\d|%|f(?![a-z]{{3}}))(?:[\w!%]|\ ?[<>=]+\ ?(?:-(?=\d))?|{_SPACED})*"
"""Generous, so that a wrong modifier is refused here and not taken for a label."""

_DICE = re.compile(r"(\d*)d(\d+|%|f)")
_LETTERED_DICE = {"%": (100, 1), "f": (3, -1)}
"""The sides of each, and its lowest face."""
_MODIFIER = re.compile(
    r"""(?P<gap>\ ?)(?P<kind>k[hl]?|d[hl]|d(?=\d)|r[or]|r(?!a)|!!?p?|min?|max?|e(?!v)|t(?!l)|f|(?=[<>=]))
    (?:\ ?(?P<comparison>[<>]=?|==?)\ ?)?(?P<number>-?\d+)?""",
    re.VERBOSE,
)
_ENDLESS = 10**18
"""No die comes to this, however it compounds."""


@lru_cache(maxsize=1024)
def read_group(text: str) -> tuple[Group, int]:
    """The group, and how much of the lower-case text it takes. Anything left is a comparison with the total."""
    dice = _DICE.match(text)
    assert dice  # GROUP begins the same way.
    count = int(dice[1] or 1)
    sides, lowest = _LETTERED_DICE.get(dice[2]) or (int(dice[2]), 1)
    if not 1 <= sides <= budget.SIDES:
        raise Refusal(f"A die has 1 to {budget.SIDES:,} sides.")
    budget.check_dice(count)
    faces, modifiers = range(lowest, lowest + sides), dict[str, Any]()
    at, end = dice.end(), len(text)
    while at < end:
        found = _MODIFIER.match(text, at, end)
        if not found:
            raise _unknown_modifier(text[:at], text[at:])
        _check_undisputed(found, count, faces)
        if found.end() == len(text) and _compares_total(found, faces, modifiers):
            end = found.end("kind") if found["kind"] else found.start()
            continue
        modifier = _read_modifier(found, faces)
        if "selections" in modifier:
            modifier["selections"] = together(modifiers.pop("selections", ()), *modifier["selections"])
        if modifier.keys() & modifiers.keys():
            raise Refusal(f"`{found[0].strip()}` repeats a modifier of `{text[:at]}`. Give each kind once.")
        modifiers |= modifier
        at = found.end()
    group = Group(count, sides, lowest, **modifiers, is_plain=not modifiers)
    _check_combination(group, text)
    return group, end


def read_selection(kind: str, number: str | None) -> Selection:
    """Which dice to keep or drop. By itself `k` keeps the highest, and `d` drops the lowest."""
    return Selection({"k": "kh", "d": "dl"}.get(kind, kind), int(number or 1))


def together(selections: Sequence[Selection], another: Selection) -> tuple[Selection, ...]:
    """Bots agree on what two selections mean only where they drop from both ends."""
    if selections and sorted(selection.kind for selection in (*selections, another)) != ["dh", "dl"]:
        raise Refusal("Keep or drop once, or drop from both ends: `4d10dh1dl1`.")
    return (*selections, another)


def _compares_total(found: re.Match[str], faces: range, modifiers: dict[str, Any]) -> bool:
    """Whether a last comparison cannot be for each die: no face meets it, or all do, or they are counted already."""
    kind, comparison, number = found["kind"], found["comparison"], found["number"]
    if not (comparison and number and (kind.startswith("!") or kind in ("", "kh", "kl", "dh", "dl"))):
        return False
    if not kind and "successes" in modifiers:
        return True
    if 0 < len(_among(faces, _meeting(comparison, int(number)))) < len(faces):
        return False
    if kind.startswith("!!") or modifiers.get("compounds"):
        cause = f"A die that compounds can pass {faces[-1]}, so I cannot tell whether to compare each die or the total."
        readings = [f"{kind}t{number}", f"{kind} need {number}"] if comparison == ">=" else []
        raise disputed(cause, found, *readings)
    return True


def _read_modifier(found: re.Match[str], faces: range) -> dict[str, Any]:
    kind, comparison, number = found["kind"], found["comparison"], found["number"]
    if kind.startswith(("k", "d")) and not comparison and int(number or 1) >= 0:
        return {"selections": [read_selection(kind, number)]}
    manner = {"compounds": kind.startswith("!!"), "penetrates": kind.endswith("p")}
    if kind.startswith("!") and not comparison and number is None:
        return {"explode": faces[-1:], **manner}
    if number is None or kind.startswith(("k", "d")) or (kind.startswith("m") and comparison):
        raise Refusal(f"`{found[0].strip()}` is not complete, or not supported. Dice take {_FORMS}.")
    if kind.startswith("m"):
        if int(number) not in faces:
            raise Refusal(f"`{kind}{number}` is for each die, and these go from {faces[0]} to {faces[-1]}.")
        return {"minimum" if kind.startswith("mi") else "maximum": int(number)}
    chosen = _meeting(comparison or (">=" if kind == "t" else "="), int(number))
    if kind.startswith("!"):
        if not _among(faces, chosen):
            raise Refusal(f"No face would explode on `{found[0].strip()}`.")
        return {"explode": _among(faces, chosen), **manner}
    if kind in ("ro", "rr"):
        return {"reroll": _among(faces, chosen), "reroll_once": kind == "ro"}
    return {"failures" if kind == "f" else "successes": chosen}


def _meeting(comparison: str, number: int) -> range:
    number = max(-_ENDLESS, min(number, _ENDLESS))
    return range(-_ENDLESS if comparison == "<=" else number, _ENDLESS if comparison == ">=" else number + 1)


def _among(one: range, other: range) -> range:
    start, stop = max(one.start, other.start), min(one.stop, other.stop)
    return range(start, stop) if start < stop else range(0)


def _check_combination(group: Group, text: str) -> None:
    rerolled = range(0) if group.reroll_once else group.reroll
    thrown_again = len(rerolled) + len(group.explode) - len(_among(rerolled, group.explode))
    if len(group.reroll) == group.sides or thrown_again == group.sides:
        raise Refusal(f"In `{text}` every face is rerolled or explodes. Leave one out, as in `3d6!` or `2d6rr1`.")
    if group.failures and (group.successes is None or _among(group.successes, group.failures)):
        raise Refusal(f"In `{text}`, `f` needs other faces that succeed, as in `6d10>=8f1`.")
    if group.is_bounded and (group.reroll or group.explode):
        raise Refusal("Bots disagree on whether `min` and `max` come before rerolls and explosions. Use one kind.")
    if group.minimum is not None and group.maximum is not None and group.minimum > group.maximum:
        raise Refusal(f"In `{text}` the minimum is above the maximum.")
    if group.penetrates and group.selections and not group.compounds:
        raise Refusal("Keeping or dropping among penetrating dice is not supported. `!!p` makes one die of each run.")


# Other bots' forms that are refused: those that bots disagree about, with each reading, and rare ones, by name


_FORMS = "`kh3`, `kl1`, `dh1`, `dl1`, `!`, `!!`, `!p`, `ro1`, `rr1`, `min2`, `max5`, `>=5` or `f1`"

_COMMON_DICE = frozenset({4, 6, 8, 10, 12, 20, 100})
_RARE_MODIFIERS = {
    r"s[ad]?$": "Sorting dice",
    r"uo?(?![a-z])": "Rolling unique dice",
    r"c[sf]|c$": "Marking criticals or counting by `cs`",
    r"mt?(?![a-z])": "Matching dice",
    r"xo?(?![a-z])": "Exploding or multiplying by `x`",
    r"p[hl<>\d]": "Dropping by `p`",
    r"ra|i[er]|!?o": "That kind of reroll or explosion",
    r"even|odd|[ds]f|ms|tl|b\d": "That way of counting",
}


class ComparedWithDice(Refusal):
    """Dice stand where a comparison takes a number: `1d20>=1d20`. Whoever shows this says how to oppose a roll."""


def _unknown_modifier(dice: str, rest: str) -> Unreadable:
    if re.fullmatch(r"x\d+", rest):
        cause = "`x` multiplies in some bots, and explodes in others."
        return Unreadable(cause, typed=dice + rest, meant=[f"{dice} * {rest[1:]}", f"{dice}!{rest[1:]}"])
    for pattern, name in _RARE_MODIFIERS.items():
        if re.match(pattern, rest):
            return Unreadable(f"{name} ({quote(rest)}) is not supported. Dice take {_FORMS}.")
    return Unreadable(f"I cannot read {quote(rest)} after `{dice}`. Dice take {_FORMS}.")


def disputed(cause: str, found: re.Match[str], *readings: str) -> Refusal:
    """The refusal of a match, suggesting its whole text with each reading in its place."""
    before, after = found.string[: found.start()], found.string[found.end() :]
    return Refusal(cause, typed=found.string, meant=[before + reading + after for reading in readings])


def check_inclusive(found: re.Match[str], kind: str = "") -> None:
    """Refuses `<` and `>`, which some bots read as inclusive. `found` has a `comparison` and a `number`."""
    comparison, number = found["comparison"], found["number"]
    if comparison in ("<", ">") and number:
        beyond = int(number) + (1 if comparison == ">" else -1)
        cause = f"Some bots include {number} in `{comparison}{number}`, and some do not."
        raise disputed(cause, found, f"{kind}{comparison}={number}", f"{kind}{comparison}={beyond}")


def _check_undisputed(found: re.Match[str], count: int, faces: range) -> None:
    """Refuses a modifier that bots read differently. `found` is a modifier of so many dice with these faces."""
    kind, comparison, number = found["kind"], found["comparison"] or "", found["number"]
    if kind == "r":
        which = comparison + (number or "1")
        cause = "`r` rerolls once in some bots (`ro` here), and until clear in others (`rr`)."
        raise disputed(cause, found, f"ro{which}", f"rr{which}")
    if kind == "e":
        which = (comparison or ">=") + (number or str(faces[-1]))
        raise disputed("`e` explodes in some bots, and counts dice in others.", found, f"!{which}", which)
    check_inclusive(found, kind)
    if comparison or number is None:
        return
    if kind.startswith("!") and int(number) < faces[-1]:
        cause = f"`{kind}{number}` explodes on {number} alone in some bots, and from {number} up in others."
        raise disputed(cause, found, f"{kind}={number}", f"{kind}>={number}")
    if kind == "f" and int(number) > faces[0]:
        cause = f"`f{number}` fails on {number} alone in some bots, and up to {number} in others."
        raise disputed(cause, found, f"f={number}", f"f<={number}")
    follows_comparison = re.search(r"= ?\d+$", found.string[: found.start()])
    if kind == "d" and follows_comparison:
        raise ComparedWithDice("A comparison takes a number.")
    if kind == "d" and (int(number) >= count or (found["gap"] and int(number) in _COMMON_DICE)):
        readings = [f" + d{number}", f"dl{number}"] if int(number) < count else [f" + d{number}"]
        raise disputed(f"I cannot tell whether `d{number}` drops dice or is another die.", found, *readings)
