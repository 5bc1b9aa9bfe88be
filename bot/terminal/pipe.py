"""Plain lines in and plain text out. A session as the manual writes it can be pasted or piped as it stands."""

import re
import sys
from collections import deque
from collections.abc import Iterable, Sequence

from bot.replies.reply import Field
from bot.terminal.drawing import Fragment

_SPEAKER = re.compile(r"\s*(\w+)>(?:\s+|$)")
_QUOTES = '"""'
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


def _leaves_form(line: str) -> bool:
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


class FormLeft(Exception):
    """The next line is no answer to the form."""


class Pipe:
    def __init__(self) -> None:
        self.waiting = deque[str]()
        """Lines that have arrived, and are still to be read."""

    async def read(self, prompt: str) -> str:
        """The next line, which is empty if there is nothing to do. Raises EOFError when there are no more."""
        line = self._next_line()
        if is_remark(line):
            return ""
        speaker, text = split_speaker(line.strip())
        if speaker:
            prompt = f"{speaker}> "
        print(prompt + text)
        return line.strip()

    async def fill(self, field: Field) -> str:
        """One line, or several between two lines of quotes. An empty line keeps what the field holds."""
        answer = self._next_line().strip()
        if _leaves_form(answer):
            self.waiting.appendleft(answer)
            raise FormLeft
        if answer == _QUOTES:
            answer = "\n".join(iter(lambda: self._next_line().rstrip(), _QUOTES))
        else:
            answer = answer or field.value
        print(f"{field.label}: {answer}")
        return answer

    def show(self, fragments: Iterable[Fragment]) -> None:
        print("".join([text for _, text in fragments]), flush=True)

    def _next_line(self) -> str:
        if self.waiting:
            return self.waiting.popleft()
        return self.further_line()

    def further_line(self) -> str:
        line = sys.stdin.readline()
        if not line:
            raise EOFError
        return line
