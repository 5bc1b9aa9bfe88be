"""The Markdown of summaries and waiting replies, as the data that replies are now made of."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

UNDONE = "Undone: "

_TOKEN = re.compile(
    r"`(?P<code>[^`]+)`|(?P<toggle>\*\*|~~|\*)|<(?P<sigil>@&?|#|t:)(?P<id>\d+)(?::R)?>"
    r"|(?P<words>(?:\\.|[^`*~<])+|.)"
)
_STYLES = {"**": "bold", "*": "italic", "~~": "struck"}
_REFERENCES = {"@": "member", "@&": "role", "#": "channel", "t:": "time"}
_LINE_STYLES = {"### ": "heading", "-# ": "small", "- ": "bullet"}


class Converter:
    def __init__(self, names: Mapping[str, list[Any]]) -> None:
        """`names` gives the span for each name by which the text may call a character."""
        self._names = names
        longest_first = map(re.escape, sorted(names, key=len, reverse=True))
        self._name = re.compile(rf"(?<!\w)({'|'.join(longest_first)})(?!\w)") if names else None

    def body(self, markdown: str) -> list[Any]:
        lines, in_code = [], False
        for line in markdown.split("\n"):
            if line == "```":
                in_code = not in_code
            elif in_code:
                lines.append(["line", ["typable", line], "plain"])
            else:
                prefix = next((it for it in _LINE_STYLES if line.startswith(it)), "")
                lines.append(["line", self.text(line.removeprefix(prefix)), _LINE_STYLES.get(prefix, "plain")])
        return lines

    def summary(self, markdown: str) -> Any:
        """What concerned several characters had a part for each. An undo's parts now each say that it is one."""
        prefix = UNDONE if markdown.startswith(UNDONE) else ""
        parts: list[str] = []
        for piece in markdown.removeprefix(prefix).split("; "):
            if parts and not (self._name and self._name.match(_unescaped(piece))):
                parts[-1] += f"; {piece}"
            else:
                parts.append(piece)
        return _run([self.text(prefix + part) for part in parts], "; ")

    def text(self, markdown: str) -> Any:
        open_styles: list[str] = []
        levels: list[list[Any]] = [[]]
        for token in _TOKEN.finditer(markdown):
            toggle = token["toggle"]
            if not toggle:
                levels[-1] += self._spans(token)
            elif open_styles[-1:] == [toggle]:
                inner = _run(levels.pop())
                levels[-1].append(["styled", _STYLES[open_styles.pop()], inner])
            else:
                open_styles.append(toggle)
                levels.append([])
        return _run([span for level in levels for span in level])  # A summary that was cut short may leave one open.

    def _spans(self, token: re.Match[str]) -> Iterator[Any]:
        if token["code"]:
            yield ["typable", token["code"]]
        elif token["sigil"]:
            yield ["reference", _REFERENCES[token["sigil"]], int(token["id"])]
        elif self._name:
            for place, piece in enumerate(self._name.split(_unescaped(token["words"]))):
                yield self._names[piece] if place % 2 else piece
        else:
            yield _unescaped(token["words"])


def _unescaped(markdown: str) -> str:
    return re.sub(r"\\(.)", r"\1", markdown).replace("\u200b", "")


def _run(spans: list[Any], separator: str = "") -> Any:
    kept = [span for span in spans if span]
    if len(kept) > 1:
        return ["run", kept, separator]
    return kept[0] if kept else ""
