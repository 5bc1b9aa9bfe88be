"""The manual's way of writing a session, which can be pasted or piped as it stands."""

import re
from collections.abc import Sequence

from bot.replies.reply import Field

_SPEAKER = re.compile(r"\s*(\w+)>(?:\s+|$)")
_SUBMIT = re.compile(r"submit(?:\s+|$)")


def is_remark(line: str) -> bool:
    """A blank, a comment, a code block's fence, or an indented line, which is what the bot answered."""
    text = line.strip()
    if not text or text.startswith(("#", "```")):
        return True
    return line.startswith(("  ", "\t")) and not (text.startswith(("/", "[", "{")) or _SPEAKER.match(line))


def split_speaker(line: str) -> tuple[str, str]:
    """`ana> /roll 5d` as who types it, if it says, and what they type."""
    if found := _SPEAKER.match(line):
        return found[1], line[found.end() :]
    return "", line.lstrip()


def leaves_form(line: str) -> bool:
    """Whether a line that comes where a field's answer should is the session going on without one."""
    speaker, text = split_speaker(line)
    return text.startswith(("/", "```")) or bool(speaker and not _SUBMIT.match(text))


def submitted(line: str, fields: Sequence[Field]) -> list[str] | None:
    """A whole form's answers, if the line is like `submit body 4 | Wolf`. Fields left off keep what they hold."""
    _, text = split_speaker(line)
    found = _SUBMIT.match(text)
    if not found:
        return None
    typed = text[found.end() :]
    answers = [answer.strip() for answer in typed.split("|", len(fields) - 1)] if typed else []
    return answers + [field.value for field in fields[len(answers) :]]
