"""Reading arithmetic on dice: `(1d8+2)*2 need 10`."""

import re
from functools import lru_cache

from engine.dice import limits
from engine.notation.group import GROUP, read_group, with_advantage
from engine.notation.tree import Expression, Group, Node, Operation
from engine.refusal import Refusal, Unreadable
from engine.text import quote

KEYWORDS = frozenset({"need", "adv", "dis", "advantage", "disadvantage"})

_TOKEN = re.compile(
    rf""" \ ?(?:
        (?P<group>{GROUP})
      | (?P<number>\d+)(?![\w½]|[.,]\d)
      | (?P<symbol>[-+*/×()])
      | (?P<tag>\[[^\[\]]*\])
      | (?P<need>need[ :=]*(?P<threshold>-?\d+)\b)
      | (?P<advantage>adv|dis(?:adv(?=antage))?)(?:antage)?\b
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_SHOWN = {"+": " + ", "-": " − ", "*": " × ", "/": " / "}
_IS_NOTATION = re.compile(r"[ (+-]*(?:\d+ ?[-+*/×][ (+-]*)*(?:\d*d[\d%f]|\d+ ?[*/×] ?[\d(-](?!d\b))|\(", re.IGNORECASE)


def looks_like_notation(text: str) -> bool:
    """Sums of plain numbers do not: `3+2` is a pool."""
    return _IS_NOTATION.match(text) is not None


@lru_cache(maxsize=1024)
def read_notation(text: str) -> Expression:
    expression = _Reader(text).read()
    limits.check_dice(expression.dice)
    return expression


class _Reader:
    """Recursive descent. `need`, `adv` and `dis` may stand anywhere, so they are taken out first."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.need: int | None = None
        self.advantage = ""
        self.groups: list[Group] = []
        self.around = [""]
        self.end = 0
        self.tokens: list[re.Match[str]] = []
        self._scan()

    def read(self) -> Expression:
        root = self._sum(0)
        if self.advantage and not self.groups:
            raise Unreadable(f"`{self.advantage}` needs a die: `d20 {self.advantage}`.")
        if self._next_is(")"):
            raise Unreadable("A bracket is closed that was never opened. Try `(1d8+2)*2`.")
        rest = self.text[self.tokens[-1].start() if self.tokens else self.end :]
        return Expression(root, tuple(self.groups), tuple(self.around), self.need, rest.lstrip(",; "))

    def _scan(self) -> None:
        while token := _TOKEN.match(self.text, self.end):
            self.end = token.end()
            if token.lastgroup == "need":
                if self.need is not None:
                    raise Refusal("`need` is there twice. Give it once.")
                self.need = int(token["threshold"])
            elif token.lastgroup == "advantage":
                if self.advantage:
                    raise Refusal("Give `adv` or `dis` once. Where both apply, roll a plain `d20`.")
                self.advantage = token["advantage"][:3].lower()
            else:
                self.tokens.append(token)
        self.tokens.reverse()

    def _next_is(self, symbols: str) -> bool:
        return bool(self.tokens) and (self.tokens[-1]["symbol"] or "?") in symbols

    def _operator(self) -> str:
        symbol = self.tokens.pop()["symbol"].replace("×", "*")
        self.around[-1] += _SHOWN[symbol]
        return symbol

    def _sum(self, depth: int) -> Node:
        node = self._product(depth)
        while self._next_is("+-"):
            node = Operation(self._operator(), node, self._product(depth))
        return node

    def _product(self, depth: int) -> Node:
        node = self._signed(depth)
        while self._next_is("*/×"):
            node = Operation(self._operator(), node, self._signed(depth))
        return node

    def _signed(self, depth: int) -> Node:
        negative = False
        while self._next_is("+-"):
            negative ^= self.tokens.pop()["symbol"] == "-"
        if negative:
            self.around[-1] += "−"
        node = self._operand(depth)
        while self.tokens and self.tokens[-1].lastgroup == "tag":
            self.around[-1] += " " + self.tokens.pop()["tag"]
        return Operation("-", 0, node) if negative else node

    def _operand(self, depth: int) -> Node:
        token = self.tokens.pop() if self.tokens else None
        if token and token.lastgroup == "group":
            return self._group(token["group"].lower())
        if token and token.lastgroup == "number":
            self.around[-1] += token["number"]
            return int(token["number"])
        if token and token["symbol"] == "(":
            return self._bracketed(depth + 1)
        unread = self.text[token.start() if token else self.end :]
        what = f"I cannot read {quote(unread)}" if unread else "The roll ends too soon"
        raise Unreadable(f"{what}. General notation looks like `2d6+3` or `4d6kh3`.")

    def _group(self, text: str) -> Group:
        if self.advantage and not self.groups:
            text = with_advantage(text, self.advantage)
        self.groups.append(read_group(text))
        self.around[-1] += text.replace("df", "dF")
        self.around.append("")
        return self.groups[-1]

    def _bracketed(self, depth: int) -> Node:
        if depth > limits.BRACKETS:
            raise Refusal(f"Brackets go at most {limits.BRACKETS} deep.")
        self.around[-1] += "("
        node = self._sum(depth)
        if not self._next_is(")"):
            raise Unreadable("A bracket is never closed. Try `(1d8+2)*2`.")
        self.around[-1] += self.tokens.pop()["symbol"]
        return node
