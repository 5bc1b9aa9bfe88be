"""Drawing a reply in Discord's Markdown, in which whatever people typed stays inert."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from bot.client.symbols import picture_name
from bot.replies.glyphs import bars, face_texts, marks_of, track
from bot.replies.reply import Block, Captioned, Line
from bot.replies.spans import Bar, Extra, Faces, Name, Reference, Run, Styled, Text, Typable
from bot.replies.walk import words

_STYLES = {"bold": "**", "italic": "*", "struck": "~~"}
_REFERENCES = {"member": "<@{}>", "role": "<@&{}>", "channel": "<#{}>", "time": "<t:{}:R>"}
_PREFIXES = {"plain": "", "heading": "### ", "small": "-# ", "bullet": "- ", "warning": "⚠ "}
_CAPTION_BESIDE = 20
"""A longer caption would wrap on a phone."""

_LINE_BREAK = re.compile(r"[\n\r\v\f\x85\u2028\u2029]")
# A colon could begin an emoji or end a link's scheme, with the rest in the next span. Only a space rules that out.
_MARKUP = re.compile(r"[\\*_~`|\[\]<]|:(?! )")
_LINE_START = re.compile(r"\s*(?:(?=[>#+-])|\d+(?=[.)]\s))")
# No backslash stops these, even in code, so a zero-width space goes in.
_ALWAYS_LIVE = re.compile(r"@(?=everyone|here)|\.(?i:(?<=discord\.)|(?<=discordapp\.)|(?<=www\.))|`(?=`)")


@dataclass(slots=True)
class Pen:
    """One way of drawing. The plainer it is, the more fits a message."""

    dice: Mapping[str, str]
    commands: Mapping[str, str]
    """These two are as in `Symbols`."""
    compact: bool = False
    """All of a throw is one piece of formatting, which leaves its hits unmarked."""

    def draw(self, block: Block) -> str:
        if isinstance(block, Line):
            if type(block.text) in (str, Bar):
                return _same_in_any_pen(block)
            return self.line(block)
        if isinstance(block, Captioned):
            text = _inert_line(self._text(block.text))
            if not block.caption:
                return text
            caption = _inert_line(self._text(block.caption))
            if len(words(block.caption)) <= _CAPTION_BESIDE:
                return f"{text} · {caption}"
            return f"{text}\n-# {caption}"
        return "\n".join(["```", *(_without_live_text(_for_code(row)) for row in bars(block)), "```"])

    def line(self, line: Line) -> str:
        return _PREFIXES[line.style] + _inert_line(self._text(line.text))

    def _text(self, text: Text) -> str:
        if isinstance(text, str):
            return escape(text)
        if isinstance(text, Run):
            parts = [escape(part) if type(part) is str else self._text(part) for part in text.parts]
            return escape(text.separator).join(parts)
        if isinstance(text, Name):
            return escape(text.name)
        if isinstance(text, Faces):
            return self._pictures(text) or self._numerals(text)
        if isinstance(text, Styled):
            return _styled(self._text(text.text), _STYLES[text.style])
        if isinstance(text, Typable):
            return self._typable(text.text)
        if isinstance(text, Bar):
            return track(text)
        if isinstance(text, Reference):
            return _REFERENCES[text.to].format(text.id)
        if isinstance(text, Extra):
            return self._text(text.text)
        return self._text(text.otherwise)

    def _typable(self, text: str) -> str:
        """A mention cannot fill in options, so they follow it as code."""
        if text.startswith("/"):
            typed = text.split(" ")
            for size in (2, 1):
                if mention := self.commands.get(" ".join(typed[:size])):
                    return f"{mention} {_as_code(' '.join(typed[size:]))}".rstrip()
        return _as_code(text)

    def _pictures(self, faces: Faces) -> str:
        """Empty unless every die has one."""
        if faces.fate or not self.dice:
            return ""
        turned = faces.turned[0] if faces.turned else None
        drawn = []
        for place, mark in enumerate(marks_of(faces)):
            emoji = self.dice.get(picture_name(faces.sides, faces.values[place], mark, turned=place == turned))
            if emoji is None:
                return ""
            drawn.append(emoji)
        for place in faces.exploded:
            drawn[place] += "!"
        return " ".join(drawn)

    def _numerals(self, faces: Faces) -> str:
        texts = face_texts(faces)
        if not (faces.marks or faces.turned):
            return f"`{' '.join(texts)}`"
        one_by_one = bool(faces.marks) and not self.compact
        for place, mark in enumerate(faces.marks):
            if one_by_one:
                texts[place] = _marked(texts[place], mark)
            elif mark == "dropped":
                texts[place] = f"({texts[place]})"
        if faces.turned:
            place, was = faces.turned
            texts[place] = f"{was}→{texts[place]}"
        drawn = " ".join(texts)
        if one_by_one:
            return drawn
        return _as_code(drawn)


@lru_cache(maxsize=1024)
def _same_in_any_pen(line: Line) -> str:
    """A line of plain words, or a bar. A tracker is little else, and the same ones keep coming."""
    return Pen({}, {}).line(line)


def _styled(drawn: str, delimiter: str) -> str:
    """Spaces stay outside, because a star that a space follows is a bullet or a star."""
    inner = drawn.strip()
    if not inner:
        return drawn
    return drawn.replace(inner, delimiter + inner + delimiter, 1)


def _marked(face: str, mark: str) -> str:
    if mark == "dropped":  # Bracketed too, because a stroke through one digit is hard to see.
        return f"~~({face})~~"
    if mark == "hit":
        return f"**`{face}`**"
    return f"`{face}`"


@lru_cache(maxsize=4096)
def escape(typed: str) -> str:
    """One span's text, with no inline markup left in it."""
    return _MARKUP.sub(r"\\\g<0>", _LINE_BREAK.sub(" ", typed))


def _as_code(typed: str) -> str:
    if not typed.strip():
        return escape(typed)
    return f"`{_for_code(typed)}`"


def _for_code(typed: str) -> str:
    """Nothing can be escaped in code, so it holds no backtick."""
    return _LINE_BREAK.sub(" ", typed).replace("`", "'")


@lru_cache(maxsize=1024)
def _inert_line(drawn: str) -> str:
    """Undoes what only shows once spans are joined: a ping, an invite, or the start of a quote, heading or list."""
    if start := _LINE_START.match(drawn):
        drawn = f"{start[0]}\\{drawn[start.end() :]}"
    return _without_live_text(drawn)


def _without_live_text(drawn: str) -> str:
    if "@" not in drawn and "." not in drawn and "``" not in drawn:  # Far quicker than the pattern.
        return drawn
    return _ALWAYS_LIVE.sub(_then_zero_width_space, drawn)


def _then_zero_width_space(found: re.Match[str]) -> str:
    return found[0] + "\u200b"
