"""Reading general notation: `(1d8+2)*2 need 10`.

A scanner splits it into tokens, and takes out the words that may stand anywhere. A parser makes a tree of the rest.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from engine.dice import budget
from engine.notation.expression import Expression, Group, Node, Operation, Pick, Selection, Threshold
from engine.reading.rolls.dice_groups import GROUP, check_inclusive, disputed, read_group, read_selection, together
from engine.reading.rolls.english import LEAD, NEED, NUMBER, SIGN, SPELLED_NUMBER, is_minus, number_in
from engine.reading.rolls.labels import Vocabulary, more_is_added, note_at
from engine.refusal import Refusal, Unreadable
from engine.text import fold, quote

_SHOWN = {"+": " + ", "-": " − ", "*": " × ", "/": " / "}
_IS_NOTATION = re.compile(
    r"[ (+-]*(?:\d+(?: ?\[[^\]]*\]| [a-z]+(?= ?[-+]))? ?(?:[-+*/×]|plus|minus)[ (+-]*)*"
    r"(?:\d*d[\d%f]|\d+ ?[*/×] ?[\d({-](?!d\b)|\{)|[ +-]*(?:\d+ ?[-+*/×] ?)*\(|(?:floor|ceil|round|abs|min|max)\(",
    re.IGNORECASE,
)
_SIGNED_DIE = re.compile(r"([+-])(d20|d%)(?!\w)", re.IGNORECASE)
_SELECTION = re.compile(r"([kd][hl]?)(\d*)")
_LAST_COMPARISON = re.compile(r"(?<![a-z!<>=]) ?(?P<comparison>[<>=]?=) ?(?P<number>-?\d+)(?=[^=]*$)")


def looks_like_notation(text: str) -> bool:
    """Sums of plain numbers do not: `3+2` is a pool."""
    return _IS_NOTATION.match(text) is not None


@lru_cache(maxsize=1024)
def read_notation(text: str) -> Expression:
    if signed := _SIGNED_DIE.match(text):
        word, die, after = "adv" if signed[1] == "+" else "dis", signed[2], text[signed.end() :]
        meant = [f"{die} {word}{after}", f"{signed[1]}1{die}{after}"]
        raise Refusal(f"`{signed[0]}` rolls twice in some bots, and once in others.", typed=text, meant=meant)
    expression = _Parser(text).read()
    budget.check_dice(expression.dice)
    return expression


class _Parser:
    """Makes a tree of the tokens, by recursive descent."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.scanned = _Scanner(text)
        self.tokens = [_Token("end", "", self.scanned.end), *reversed(self.scanned.tokens)]
        """The next one last."""
        self.groups: list[Group] = []
        self.around = [""]

    def read(self) -> Expression:
        root = self._sum(0)
        if self.tokens[-1].kind in (")", "}"):
            raise Unreadable("A bracket is closed that was never opened. Try `(1d8+2)*2`.")
        counted = bool(self.groups) and all(group.successes is not None for group in self.groups)
        left = self.tokens[-1]
        if left.kind == "group" and self.text[: left.start].endswith(")"):
            raise Refusal("A computed number of dice is not supported. Write the number: `2d10`.")
        if left.kind == "end":
            self._check_last_comparison(root)
        rest = self.text[left.start :].lstrip(",; ")
        around = tuple(self.around)
        return Expression(root, tuple(self.groups), around, self.scanned.target, rest, counted, "".join(around))

    def _check_last_comparison(self, root: Node) -> None:
        """`5+1d20>=15` would count a success and add it to 5, which few people mean."""
        last = self.scanned.tokens[-1]
        if last.kind != "group" or not isinstance(root, Operation) or self.groups[-1].successes is None:
            return
        found = _LAST_COMPARISON.search(last.text)
        if found and found.end() == len(last.text) and not any(group.successes for group in self.groups[:-1]):
            before, dice, number = self.text[: last.start], last.text[: found.start()], found["number"]
            rest = self.text[self.scanned.end :]
            meant = [f"({before}{dice}){found[0]}{rest}", f"{before}({last.text}){rest}"]
            cause = f"I cannot tell whether {number} is for the total, or for each die of `{dice}`."
            raise Refusal(cause, typed=self.text, meant=meant)

    def _operator(self) -> str:
        symbol = self.tokens.pop().kind
        self.around[-1] += _SHOWN[symbol]
        return symbol

    def _sum(self, depth: int) -> Node:
        node = self._product(depth)
        while self.tokens[-1].kind in ("+", "-"):
            node = Operation(self._operator(), node, self._product(depth))
        return node

    def _product(self, depth: int) -> Node:
        node = self._signed(depth)
        while self.tokens[-1].kind in ("*", "/"):
            node = Operation(self._operator(), node, self._signed(depth))
        return node

    def _signed(self, depth: int) -> Node:
        negative = False
        while self.tokens[-1].kind in ("+", "-"):
            if self.tokens.pop().kind == "-":
                negative = not negative
        if negative:
            self.around[-1] += "−"
        node = self._operand(depth)
        while self.tokens[-1].kind == "tag":
            self.around[-1] += " " + self.tokens.pop().text
        return Operation("-", 0, node) if negative else node

    def _operand(self, depth: int) -> Node:
        if self.tokens[-1].kind not in ("group", "number", "(", "{"):
            raise _unknown_term(self.text[self.tokens[-1].start :].strip())
        token = self.tokens.pop()
        self.around[-1] += token.text.replace("df", "dF")
        if token.kind == "number":
            return int(token.text)
        if token.kind == "group":
            self.groups.append(read_group(token.text)[0])
            self.around.append("")
            return self.groups[-1]
        if depth == budget.BRACKETS:
            raise Refusal(f"Brackets go at most {budget.BRACKETS} deep.")
        return self._bracketed(depth + 1) if token.kind == "(" else self._braced(depth + 1)

    def _bracketed(self, depth: int) -> Node:
        node = self._sum(depth)
        if self.tokens[-1].kind == "end" and self.text.startswith(",", self.scanned.end):
            raise Unreadable("Several totals go in braces: `{1d8, 1d6}kh1`.")
        self._close(")", "(1d8+2)*2")
        return node

    def _braced(self, depth: int) -> Node:
        members = [self._sum(depth)]
        while self.tokens[-1].kind == ",":
            self.around[-1] += self.tokens.pop().text + " "
            members.append(self._sum(depth))
        selections: tuple[Selection, ...] = ()
        for kind, number in _SELECTION.findall(self._close("}", "{1d8, 1d6}kh1")):
            selections = together(selections, read_selection(kind, number))
        if selections and len(members) == 1:
            raise Refusal("Keeping among the dice of one sum is not supported. Separate totals: `{1d8, 1d6}kh1`.")
        return Pick(tuple(members), selections)

    def _close(self, bracket: str, example: str) -> str:
        if self.tokens[-1].kind != bracket:
            raise Unreadable(f"A bracket is never closed. Try `{example}`.")
        text = self.tokens.pop().text
        self.around[-1] += text
        return text


_RARE_TERMS = {
    r"(?:floor|ceil|round|abs|min|max|sqrt|pow|sign|exp|log|sin|cos|tan) ?\(": "A function",
    r"d ?[({\[]|\d+d[({\[]": "A die with computed or listed sides",
    r"\d*[.,]\d": "A fraction",
    r"[*/]|\^|%": "A power, a remainder or `//`",
}


def _unknown_term(rest: str) -> Unreadable:
    example = "General notation looks like `2d6+3` or `4d6kh3`."
    if not rest:
        return Unreadable(f"The roll ends too soon. {example}")
    for pattern, name in _RARE_TERMS.items():
        if re.match(pattern, rest, re.IGNORECASE):
            return Unreadable(f"{name} ({quote(rest)}) is not supported. {example}")
    return Unreadable(f"I cannot read {quote(rest)}. {example}")


# Tokens


KEYWORDS = frozenset({"need", "adv", "dis", "advantage", "disadvantage"})

_END = r"(?P<end>highest|lowest|higher|lower|best|worst|high|low|top|bottom)"
_TOKENS = {
    "group": GROUP,
    "number": rf"\d+(?![\w½]|[.,]\d)|(?:(?<=[+-])|(?<=[+-] )|(?<=plus |less )|(?<=minus )){SPELLED_NUMBER}",
    "doubled": r"\+\+|--",
    "signed": SIGN,
    "symbol": r"[*/×(){]",
    "close": r"\}(?: ?[kd][hl]?\d*(?![^\W\dkd]))*",
    "tag": r"\[[^\[\]]*\]",
    "need": LEAD + NEED,
    "compare": r"(?P<comparison>[<>]=?|==?) ?(?P<number>-?\d+)(?![\w½]|[.,]\d)",
    "advantage": rf"(?P<lead>{LEAD})(?P<which>adv|dis(?:adv)?)(?:antage)?\b",
    "selection": (
        rf"(?:, ?)?(?:and )?(?P<verb>keep|drop|take(?=(?: \w+){{0,2}} (?:high|low|best|worst)))(?:p?ing)?(?: the)?"
        rf"(?: (?P<early>{NUMBER}))?(?: {_END}\b(?: (?P<late>{NUMBER}))?|(?<=\d)(?= ?[-+]|$| di(?:ce|e)\b))"
        r"(?: di(?:ce|e)\b| rolls?\b)?"
    ),
    "exploding": r"(?:, ?)?explod(?:e|es|ing)(?= ?[-+]|$)",
    "comma": ",",
}
# The underscore keeps a kind apart from the groups inside the patterns.
_TOKEN = re.compile(
    " ?(?:" + "|".join(f"(?P<{kind}_>{pattern})" for kind, pattern in _TOKENS.items()) + ")", re.IGNORECASE
)
_LOW_ENDS = ("low", "worst", "bottom")
_VOCABULARY = Vocabulary(KEYWORDS, general=True)


@dataclass(slots=True)
class _Token:
    kind: str
    """`group`, `number`, `tag`, or the symbol itself."""
    text: str
    start: int


class _Scanner:
    """Finds the `tokens` up to `end`, where the roll stops, and the `target`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens: list[_Token] = []
        self.target: Threshold | None = None
        self.end = 0
        self._advantage = ""
        self._braces = 0
        self._compared = self._noted = False
        self._worded: list[tuple[int, str]] = []
        """Modifiers that were given in words, each with the number of tokens before it."""
        while self.end < len(text) and (self._take_token() or self._take_note()):
            pass
        self._apply_words()

    def _take_token(self) -> bool:
        found = _TOKEN.match(self.text, self.end)
        if not (found and (name := found.lastgroup)) or (name == "comma_" and not self._braces):
            return False
        kind, text, start = name[:-1], found[name], found.start(name)
        self.end = found.end()
        match kind:
            case "group":
                self._take_group(text.lower(), start)
            case "number":
                self._add("number", text if text.isdecimal() else str(number_in(text)), start)
            case "doubled":
                raise disputed(f"`{text}` changes each die in some bots, and the total in others.", found, "+", "-")
            case "signed":
                if self._braces and text.startswith(","):
                    self._add(",", ",", start)
                self._add("-" if is_minus(found["sign"]) else "+", text, start)
            case "symbol" | "comma" | "close":
                self._take_symbol(text.lower().replace(" ", ""), start)
            case "tag":
                self._take_tag(text, start)
            case _:
                self._take_words(kind, found)
        return True

    def _take_group(self, text: str, start: int) -> None:
        try:
            _, length = read_group(text)
        except Refusal as refusal:
            before, after = self.text[:start], self.text[self.end :]
            refusal.typed, refusal.meant = self.text, [before + meant + after for meant in refusal.meant]
            raise
        if length < len(text):
            self.end = start + length
        self._add("group", text[:length].replace(" ", ""), start)

    def _take_symbol(self, text: str, start: int) -> None:
        if text == "{":
            self._braces += 1
        elif text.startswith("}") and self._braces:
            self._braces -= 1
        self._add(text[0].replace("×", "*"), text, start)

    def _take_tag(self, text: str, start: int) -> None:
        number, before, after = text[1:-1].strip(), self.text[:start], self.text[self.end :]
        if number.isdecimal():
            meant = [f"{number}x {before}{after}", f"{before}{after} # {number}"]
            cause = f"`{text}` repeats a roll in some bots, and names it in others."
            raise Refusal(cause, typed=self.text, meant=meant)
        self._add("tag", text, start)

    def _take_words(self, kind: str, found: re.Match[str]) -> None:
        match kind:
            case "need":
                self._aim_at(">=", number_in(found["threshold"]))
            case "compare":
                check_inclusive(found)
                if self.tokens and self.tokens[-1].kind == "}":
                    raise Refusal("Counting among braces is not supported. To compare their total, write `need 15`.")
                self._aim_at(found["comparison"].replace("==", "="), int(found["number"]))
                self._compared = True
            case "advantage":
                if self._advantage:
                    raise Refusal("Give `adv` or `dis` once. Where both apply, roll a plain `d20`.")
                self._advantage = fold(found["which"])[:3]
            case "selection":
                self._worded.append((len(self.tokens), _selection_in(found)))
            case "exploding":
                self._worded.append((len(self.tokens), "!"))

    def _take_note(self) -> bool:
        """Words after a term are its own if more of the roll follows, or if other terms have theirs."""
        if not self.tokens or self.tokens[-1].kind not in ("group", "number", ")", "}"):
            return False
        note = note_at(self.text, self.end, _VOCABULARY, self._goes_on)
        if not note or (note.end == len(self.text) and not self._noted):
            return False
        self.tokens.append(_Token("tag", note.words, self.end))
        self.end, self._noted = note.end, True
        return True

    def _goes_on(self, at: int) -> bool:
        """A bare `advantage` may be prose: `press the advantage`."""
        found = _TOKEN.match(self.text, at)
        if found and (found.lastgroup == "need_" or (found.lastgroup == "advantage_" and found["lead"])):
            return True
        return more_is_added(self.text, at)

    def _add(self, kind: str, text: str, start: int) -> None:
        if self._compared and kind != "tag":
            raise Refusal("A comparison with the total comes last, and takes one number: `1d20+5>=15`.")
        self.tokens.append(_Token(kind, text, start))

    def _aim_at(self, comparison: str, number: int) -> None:
        if self.target:
            raise Refusal("`need` or a comparison with the total is there twice. Give it once.")
        budget.check_need(number, budget.DICE * budget.SIDES)
        self.target = Threshold(comparison, number)

    def _apply_words(self) -> None:
        """`drop lowest` is for the dice just before it, or the only ones. Advantage is for the first."""
        if not (self._worded or self._advantage):
            return
        places = [place for place, token in enumerate(self.tokens) if token.kind == "group"]
        for before, modifier in self._worded:
            if before - 1 not in places and len(places) != 1:
                raise Refusal("I cannot tell which dice to keep, drop or explode. Say it straight after them.")
            place = before - 1 if before - 1 in places else places[0]
            self.tokens[place].text += modifier
        if self._advantage:
            if not places:
                raise Unreadable(f"`{self._advantage}` needs a die: `d20 {self._advantage}`.")
            first = self.tokens[places[0]]
            first.text = _with_advantage(first.text, self._advantage)


def _selection_in(found: re.Match[str]) -> str:
    """`drop the two lowest` as `dl2`."""
    if found["early"] and found["late"]:
        raise Refusal("Say once how many dice to keep or drop: `4d6 keep highest 3`.")
    drops = fold(found["verb"]) == "drop"
    low = fold(found["end"]).startswith(_LOW_ENDS) if found["end"] else drops
    verb = "d" if drops else "k"
    end = "l" if low else "h"
    count = number_in(found["early"] or found["late"] or "1")
    return f"{verb}{end}{count}"


def _with_advantage(text: str, advantage: str) -> str:
    group, _ = read_group(text)
    if group.count != 1 or group.selections:
        raise Refusal(f"`{advantage}` works on a single die: `d20 {advantage}`. For more, keep dice: `3d20kh1`.")
    return f"2{text[text.index('d') :]}{'kh1' if advantage == 'adv' else 'kl1'}"
