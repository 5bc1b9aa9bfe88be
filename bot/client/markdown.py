"""Drawing a reply in Discord's Markdown."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.client.escaping import as_code, escape, for_code, inert_line, without_live_text
from bot.client.pictures import picture_name
from bot.replies.bars import bars
from bot.replies.blocks import Block, Captioned, Line
from bot.replies.glyphs import face_texts, marks_of, track
from bot.replies.text import Bar, Extra, Faces, Name, Reference, Run, Styled, Text, Typable
from bot.replies.walk import words

_STYLES = {"bold": "**", "italic": "*", "struck": "~~"}
_REFERENCES = {"member": "<@{}>", "role": "<@&{}>", "channel": "<#{}>", "time": "<t:{}:R>"}
_PREFIXES = {"plain": "", "heading": "### ", "small": "-# ", "bullet": "- ", "warning": "⚠ "}
_CAPTION_BESIDE = 20
"""A longer caption would wrap on a phone."""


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
            return _PREFIXES[block.style] + inert_line(self._text(block.text))
        if isinstance(block, Captioned):
            text = inert_line(self._text(block.text))
            if not block.caption:
                return text
            between = " · " if len(words(block.caption)) <= _CAPTION_BESIDE else "\n-# "
            return text + between + inert_line(self._text(block.caption))
        return "\n".join(["```", *(without_live_text(for_code(row)) for row in bars(block)), "```"])

    def _text(self, text: Text) -> str:
        if isinstance(text, str):
            return escape(text)
        if isinstance(text, Run):
            parts = [escape(part) if isinstance(part, str) else self._text(part) for part in text.parts]
            return escape(text.separator).join(parts)
        if isinstance(text, Faces):
            return self._pictures(text) or self._numerals(text)
        if isinstance(text, Name):
            return escape(text.name)
        if isinstance(text, Styled):
            return _styled(self._text(text.text), _STYLES[text.style])
        if isinstance(text, Typable):
            return self._typable(text.text)
        if isinstance(text, Bar):
            return track(text)
        if isinstance(text, Reference):
            return _REFERENCES[text.to].format(text.id)
        return self._text(text.text if isinstance(text, Extra) else text.otherwise)

    def _typable(self, text: str) -> str:
        """A mention cannot fill in options, so they follow it as code."""
        if text.startswith("/"):
            typed = text.split(" ")
            for size in (2, 1):
                if mention := self.commands.get(" ".join(typed[:size])):
                    return f"{mention} {as_code(' '.join(typed[size:]))}".rstrip()
        return as_code(text)

    def _pictures(self, faces: Faces) -> str:
        """Empty unless every die has one."""
        if faces.fate or not self.dice:
            return ""
        turned = faces.turned[0] if faces.turned else None
        drawn = []
        for place, (face, mark) in enumerate(zip(faces.values, marks_of(faces), strict=True)):
            emoji = self.dice.get(picture_name(faces.sides, face, mark, turned=place == turned))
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
        return drawn if one_by_one else as_code(drawn)


def _styled(drawn: str, delimiter: str) -> str:
    """Spaces stay outside, because a star that a space follows is a bullet or a star."""
    inner = drawn.strip()
    return drawn.replace(inner, delimiter + inner + delimiter, 1) if inner else drawn


def _marked(face: str, mark: str) -> str:
    if mark == "dropped":  # Bracketed too, because a stroke through one digit is hard to see.
        return f"~~({face})~~"
    return f"**`{face}`**" if mark == "hit" else f"`{face}`"
