"""Plain lines in, plain text out."""

import sys
from collections import deque
from collections.abc import Iterable

from bot.replies.reply import Field
from bot.terminal.drawing import Fragment
from bot.terminal.pasting import is_remark, leaves_form, split_speaker

_QUOTES = '"""'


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
        print(f"{speaker}> {text}" if speaker else prompt + text)
        return line.strip()

    async def fill(self, field: Field) -> str:
        """One line, or several between two lines of quotes. An empty line keeps what the field holds."""
        answer = self._next_line().strip()
        if leaves_form(answer):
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
        return self.waiting.popleft() if self.waiting else self.further_line()

    def further_line(self) -> str:
        line = sys.stdin.readline()
        if not line:
            raise EOFError
        return line
