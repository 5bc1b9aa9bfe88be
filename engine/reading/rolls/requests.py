"""Parting a text into rolls, and taking off what surrounds each: a repeat, a label, a size and who sees it."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple, TypeAlias

from engine.dice import budget
from engine.reading.rolls.english import DICE, QUALIFIERS, ROLL_WORD, SMALL_WORDS, TAIL, WORD
from engine.reading.rolls.general_notation import KEYWORDS
from engine.reading.rolls.labels import VEILS, Vocabulary, doubt_about
from engine.refusal import Refusal
from engine.text import beginning_with, clean, fold, plain

Names: TypeAlias = Callable[[], Collection[str]]
"""Gives the folded names of traits, macros and keywords. Few rolls need them."""

_SUM_WITH_DICE = re.compile(rf"(?:[-+*/({{\d ]*[-+*/({{] ?)?{DICE}", re.IGNORECASE)
_JOINER_IN_A_WORD = re.compile(r"(?<=\w)[\u200c\u200d]")
"""A roll is cut into words at whatever is no letter, and this would part one."""
# A phone's × repeats where it cannot be multiplying: `3× 1d6` and `3×5d`, but not `3×1d6` or `3 × 1d6`.
_REPEATS = re.compile(r"(\d+)(?: ?x(?![a-ce-z])|× | ?×(?= ?[\d½.,]*d\b| ?[a-ce-z])) ?", re.IGNORECASE)


class Request(NamedTuple):
    body: str
    repeats: int = 1
    label: str = ""
    visibility: Literal["secret", "gm"] | None = None

    def __str__(self) -> str:
        text = f"{self.repeats}x {self.body}" if self.repeats > 1 else self.body
        if self.visibility:
            text += f" {self.visibility}"
        return f"{text} # {self.label}" if self.label else text

    def around(self, inner: "Request") -> "Request":
        """Another roll, with this one's repeat, label and visibility as well as its own."""
        label = " · ".join(filter(None, (inner.label, self.label)))
        repeats = _checked_repeats(self.repeats * inner.repeats)
        return Request(inner.body, repeats, label, self.visibility or inner.visibility)


@lru_cache(maxsize=1024)
def read_request(typed: str) -> Request:
    _check_length(typed)
    if ":" in typed and (found := _LABEL_FIRST.fullmatch(typed)) and _is_prose(found["label"]):
        return Request("", label=clean(found["label"])).around(read_request(found["roll"]))
    body, _, label = _without_size(typed.replace("＃", "#")).partition("#")
    body, repeats = _JOINER_IN_A_WORD.sub("", plain(body)), 1
    if _repeats_by_hash(body, label):
        return Request("", _checked_repeats(int(body))).around(read_request(label))
    if found := _REPEATS.match(body):
        body, repeats = body[found.end() :], _checked_repeats(int(found[1]))
    if not body:
        raise Refusal("There is nothing to roll. Try `5d` or `1d20+5`.")
    return Request(body, repeats, label and clean(label))


def _check_length(typed: str) -> None:
    if len(typed) > budget.ROLL_LENGTH:
        raise Refusal(f"A roll is at most {budget.ROLL_LENGTH} characters long.")


def _checked_repeats(repeats: int) -> int:
    if not 1 <= repeats <= budget.REPEATS:
        raise Refusal(f"A roll repeats 1 to {budget.REPEATS} times: `3x 5d`.")
    return repeats


def _repeats_by_hash(before: str, after: str) -> bool:
    """`6#4d6`, where `5 # listen` is a pool with a label."""
    return plain(before).isdecimal() and _SUM_WITH_DICE.match(plain(after)) is not None


# Several rolls in one text

_DICE_AHEAD = re.compile(rf"(?:\d+ ?[x×#*] ?)?[({{]*{DICE}", re.IGNORECASE)
_COMMAND_STARTS = ("/", "!", ".", "?", "r", "R")
_COMMAND = re.compile(r"(?:[/!.?]r(?:oll)?(?:\s+|(?=\d|d[\d%]))|(?P<bare>roll)\s+)(?:dice: ?)?", re.IGNORECASE)
_NOTATION = r"(?:\d+ ?x ?)?[({ ]*\d*d(?:\d|%|f\b)"
_LABEL_FIRST = re.compile(rf"\s*(?P<label>[^\W\d][^:#;,]*): ?(?P<roll>{_NOTATION}.*)", re.IGNORECASE)
_INLINE = re.compile(rf"\[\[? ?({_NOTATION}[^\[\]#]*)\]\]?", re.IGNORECASE)
_LABEL_WORDS = Vocabulary(KEYWORDS | {"boon", "bane"}, general=True)
_SEPARATORS = frozenset(";,&|；，")
# The commas of `4,5d` and `1,000d6` are inside a number.
_MARK = re.compile(r"[()\[\]{}#＃;&|；，]|(?<=[^\W\d]),|,(?!5[dD]\b|0\d\d)")
_HASH_REPEAT = re.compile(r"(?:^|(?<=;))\s*(\d+)[#＃](?=([^\s#][^#;]*))")
_OWN_LABEL = re.compile(r"[^;#]+ #(?: |$)")
_UP_TO_MODIFIER = re.compile(r"[^\W\d][^;+]*?(?=[;+]| -|$)")


def read_requests(typed: str, names: Names) -> list[Request]:
    """The rolls in a text."""
    if typed.startswith(_COMMAND_STARTS):
        typed = _without_command(typed, names)
    if "#" in typed or "＃" in typed:
        _check_length(typed)
        typed = _HASH_REPEAT.sub(lambda found: _as_repeat(found, names), typed)
    if "[" in typed and (inline := _inline_requests(typed)):
        return inline
    if _SEPARATORS.isdisjoint(typed):
        return [read_request(typed)]
    _check_length(typed)
    names = cache(names)
    pieces = [typed] if fold(typed) in names() else [piece for piece in _pieces(typed, names) if piece.strip()]
    return [read_request(piece) for piece in pieces or [""]]


def reread(request: Request, body: str) -> list[Request]:
    """The request with a corrected body, which may bring a label or further rolls."""
    return [request.around(inner) for inner in read_requests(body, frozenset)]


def write_requests(requests: Iterable[Request]) -> str:
    """As `read_requests` reads them."""
    texts: list[str] = []
    for request in requests:
        # An empty label keeps a roll from being taken for the end of the label before it.
        swallowed = texts and "#" in texts[-1] and not (request.label or _DICE_AHEAD.match(str(request)))
        texts.append(f"{request} #" if swallowed else str(request))
    return "; ".join(texts)


def _without_command(typed: str, names: Names) -> str:
    """People paste a whole command: `/r 2d6`. A bare `roll` may also begin a name."""
    found = _COMMAND.match(typed)
    if not found:
        return typed
    may_be_a_name = found["bare"] and beginning_with("roll", names()) and not _DICE_AHEAD.match(typed, found.end())
    return typed if may_be_a_name else typed[found.end() :]


def _inline_requests(typed: str) -> list[Request]:
    """A forum's rolls, each in square brackets among prose: `I swing [1d20+5] for [1d8] damage`."""
    _check_length(typed)
    pieces = _INLINE.split(typed)
    labels = [re.sub(r"(?i)^(?:and|then)\b| (?:is|are)$", "", piece.strip(" ,;:.!")).strip() for piece in pieces[::2]]
    if len(pieces) == 1 or not all(map(_is_prose, labels)):
        return []
    last = labels.pop()
    labels[-1] += f" {last}"
    rolls = zip(labels, pieces[1::2], strict=True)
    return [Request("", label=clean(label)).around(read_request(roll)) for label, roll in rolls]


def _is_prose(label: str) -> bool:
    """A label in front obeys the same rule as one behind. With `secret` in it, it must not pass for a mere label."""
    return VEILS.isdisjoint(WORD.findall(fold(label))) and not doubt_about(plain(label), _LABEL_WORDS)


def _as_repeat(found: re.Match[str], names: Names) -> str:
    """With no space around its `#`, `3#perception` repeats as `3#4d6` does. `3#listen` is a pool with a label."""
    ahead = plain(found[2])
    words = WORD.findall(fold(ahead))
    beginnings = {" ".join(words[:count]) for count in range(1, len(words) + 1)}
    is_roll = ahead.startswith(("+", "-")) or not beginnings.isdisjoint(names())
    return f"{found[1]}x " if is_roll else found[0]


def _pieces(typed: str, names: Names) -> Iterator[str]:
    start, depth, labelled = 0, 0, False
    for found in _MARK.finditer(typed):
        mark, ahead = plain(found[0]), typed[found.end() :]
        if mark == "#":
            labelled = labelled or not _repeats_by_hash(typed[start : found.start()], ahead)
        elif mark in "([{":
            depth += 1
        elif mark in ")]}":
            depth = max(0, depth - 1)
        elif (labelled or not depth) and _ends_roll(mark, plain(ahead), names, in_label=labelled):
            yield typed[start : found.start()]
            start, depth, labelled = found.end(), 0, False
    yield typed[start:]


def _ends_roll(mark: str, ahead: str, names: Names, *, in_label: bool) -> bool:
    """After `#` punctuation is the label's own, unless what follows is unmistakably a roll."""
    dice, labelled = bool(_DICE_AHEAD.match(ahead)), bool(_OWN_LABEL.match(ahead))
    if not in_label:
        return mark == ";" or dice or bool(_LABEL_FIRST.match(ahead))
    if mark != ";":
        return dice and labelled
    name = _UP_TO_MODIFIER.match(ahead)
    return dice or labelled or (name is not None and fold(name[0]) in names())


# Who sees it

_VISIBILITY = re.compile(
    r"""(?:^|,?\ )(?:(?:and|as\ a)\ )?\(?(?:visibility[:=\ ]+)?
    (?:(?:in\ )?(?P<secret>secret|private)(?:ly)?|(?:(?:to|for)\ (?:the\ )?)?(?P<gm>gm)(?:[\ -]only)?)
    (?:\ roll)?\)?(?![\w'])(?::|[.!]$)?""",
    re.IGNORECASE | re.VERBOSE,
)
_ROLL_GOES_ON = re.compile(rf"$| ?[,+-]| (?:{TAIL}|ap ?\d|nowounds\b)", re.IGNORECASE)
_JOINED_NAME = re.compile(r" (?:and|using) ([^\W\d_]+)", re.IGNORECASE)
_ONE_WORD = re.compile(r"(?:^|\+ ?|\d\S* )[^\W\d_]+$")
"""A word by itself is a name: a trait's, a modifier's or the roll's."""


def take_visibility(request: Request, names: Names) -> Request:
    """The request with `secret` or `gm` taken out of its body, unless that is prose or part of a name."""
    body, lowered = request.body, request.body.lower()
    if not ("secret" in lowered or "private" in lowered or "gm" in lowered):  # Far quicker than the pattern.
        return request
    names = cache(names)
    for found in _VISIBILITY.finditer(body):
        before, after = body[: found.start()], body[found.end() :]
        word = fold(found["secret"] or found["gm"])
        if (before and _is_in_prose(found, names)) or _is_in_name(word, fold(before), fold(after), names):
            continue
        veiled = request._replace(visibility="secret" if found["secret"] else "gm")
        return veiled.around(read_request((before + after).lstrip(", ")))
    return request


def _is_in_name(word: str, before: str, after: str, names: Names) -> bool:
    for name in names():
        if word in name.split():
            head, _, tail = name.partition(word)
            if before.endswith(head.strip()) and (not before or after.startswith(tail.strip())):
                return True
    return False


def _is_in_prose(found: re.Match[str], names: Names) -> bool:
    """Whether words that are no part of a roll stand next to it: `lie to the gm`, `secret door`."""
    before, after = found.string[: found.start()], found.string[found.end() :]
    joined = _JOINED_NAME.match(after)  # Such as `and willpower`.
    if not (_ROLL_GOES_ON.match(after) or (joined and fold(joined[1]) in names())):
        return True
    last = re.split(r"[ +:]", before)[-1]
    if found[0].startswith(",") or not last.isalpha() or ROLL_WORD.match(last):
        return False
    if fold(last) in SMALL_WORDS or fold(last) in QUALIFIERS:
        return True
    return not (_ONE_WORD.search(before) or beginning_with(last, names()))


# A suggestion that is picked and then edited arrives as it was shown, with its size: `Agility · 5 dice +2`


_SIZE = re.compile(r" · (?P<size>\d+ di(?:ce|e)\b|(?P<sided>\d+d\d+)(?:[+-]\d+)?\b|[\d½]+d\b|(?=[+-]))| ·$")
"""A size is a count of dice, as in `5 dice` or `2½d`, or else dice with their sides and a bonus."""
_SIDED = re.compile(r"(?<![a-z])d\d", re.IGNORECASE)
_AMOUNT = re.compile(r"\d+d\d+([+-]\d+)|(\d+)(?: di(?:ce|e)|d)")
_MODIFIER_AHEAD = re.compile(r" ?[+-]")


def _without_size(typed: str) -> str:
    found = _find_size(typed)
    if not found:
        return typed
    body, _, label = typed[: found.start()].partition("#")
    added, _, more_label = typed[found.end() :].partition("#")
    return f"{body} {added} # {label} {more_label}"


def check_size(typed: str, size_of: Callable[[str], str]) -> None:
    """Refuse if it is the size itself that was edited, as in `Arcana · 2d10+2` for `Arcana · 2d10+0`."""
    found = _find_size(typed)
    if not (found and found["size"]) or _MODIFIER_AHEAD.match(plain(typed[found.end() :])):
        return
    picked, shown, added = typed[: found.start()], found["size"], typed[found.end() :]
    size = size_of(picked)
    if shown == size or (shown == found["sided"] and size.startswith(shown)):  # The bonus may have been deleted.
        return
    meant = [picked + added]
    wanted, actual = _AMOUNT.fullmatch(shown), _AMOUNT.fullmatch(size)
    if wanted and actual:
        difference = int(wanted[1] or wanted[2]) - int(actual[1] or actual[2])
        roll, sign, label = picked.partition(" #")
        meant.insert(0, f"{roll} {difference:+}{sign}{label}{added}")
    raise Refusal(f"`{picked}` comes to {size}, and not {shown}.", typed=typed, meant=meant)


def _find_size(typed: str) -> re.Match[str] | None:
    """After a roll that names its own dice, more of them are no size."""
    found = _SIZE.search(typed)
    if found and found["sided"] and _SIDED.search(typed[: found.start()].rpartition(";")[2]):
        return None
    return found
