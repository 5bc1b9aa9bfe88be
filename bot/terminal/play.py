"""`tallybones play`: at a prompt, or from piped lines."""

import itertools
import signal
import sys
from collections.abc import Iterable
from contextlib import suppress
from io import TextIOWrapper
from pathlib import Path
from typing import Protocol

from sqlalchemy import URL

from bot.games.registry import LIBRARY
from bot.pipeline.host import Host
from bot.replies.reply import Field, File
from bot.settings import data_folder
from bot.storage.database import describe
from bot.storage.errors import Unavailable
from bot.storage.startup import prepare
from bot.terminal.drawing import Fragment, draw
from bot.terminal.people import name_of
from bot.terminal.session import Session, controls_of

WELCOME = """\
Type commands as in Discord: /roll 5d boon, or /help. Tab completes, and a number presses that button.
You are the GM. /as ana makes you a player, /as gm switches back, and /quit leaves."""


class Terminal(Protocol):
    async def read(self, prompt: str) -> str:
        """Raises EOFError when there is no more."""

    async def fill(self, field: Field) -> str: ...

    def show(self, fragments: Iterable[Fragment]) -> None: ...


class Pipe:
    """Plain lines in, plain text out."""

    async def read(self, prompt: str) -> str:
        line = sys.stdin.readline()
        if not line:
            raise EOFError
        if line.strip():
            print(prompt + line.strip())
        return line.strip()

    async def fill(self, field: Field) -> str:
        """An empty line keeps what the field holds."""
        return await self.read(f"{field.label}: ") or field.value

    def show(self, fragments: Iterable[Fragment]) -> None:
        print("".join([text for _, text in fragments]), flush=True)


class Prompt:
    """prompt_toolkit is imported late, since piped lines have no need of it."""

    def __init__(self, session: Session) -> None:
        from prompt_toolkit import PromptSession

        from bot.terminal.completion import Completions

        self._commands: PromptSession[str] = PromptSession(completer=Completions(session))
        self._fields: PromptSession[str] = PromptSession()

    async def read(self, prompt: str) -> str:
        return await self._commands.prompt_async(prompt)

    async def fill(self, field: Field) -> str:
        return await self._fields.prompt_async(f"{field.label}: ", default=field.value.replace("\n", ", "))

    def show(self, fragments: Iterable[Fragment]) -> None:
        from prompt_toolkit import print_formatted_text
        from prompt_toolkit.formatted_text import FormattedText

        print_formatted_text(FormattedText(fragments))


async def play(url: URL) -> None:
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8")):
        if isinstance(stream, TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding=encoding, errors="replace")
    await prepare(url, data_folder())
    session = Session(Host(url, LIBRARY))
    terminal: Terminal = Prompt(session) if sys.stdin.isatty() else Pipe()
    if sys.stdin.isatty():
        print(f"{WELCOME}\nSaving to {describe(url)}\n")
    else:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Each line is saved before the next is read.
    try:
        while await _take_a_line(session, terminal):
            pass
    finally:
        await session.host.close()


async def _take_a_line(session: Session, terminal: Terminal) -> bool:
    """False once there are no more."""
    try:
        line = (await terminal.read(f"{name_of(session.member)}> ")).strip()
        if line.removeprefix("/") in ("quit", "exit"):
            return False
        if line and not line.startswith("#"):
            with suppress(Unavailable):
                await session.host.store.refresh(session.server)  # Another terminal may be open.
            reply = await session.type(line)
            while reply.form:
                print(reply.form.title)
                reply = await session.submit(reply.form, [await terminal.fill(field) for field in reply.form.fields])
            terminal.show([*draw(reply, len(session.controls) - len(controls_of(reply)) + 1), *_saved(reply.file)])
    except KeyboardInterrupt:
        print("Ctrl-D or /quit leaves.")
    except EOFError:
        return False
    return True


def _saved(file: File | None) -> list[Fragment]:
    """A file goes into the current folder, and never over another."""
    if file is None:
        return []
    first = Path(file.name)
    names = itertools.chain([first], (first.with_stem(f"{first.stem}-{number}") for number in itertools.count(2)))
    path = next(name for name in names if not name.exists())
    try:
        path.write_bytes(file.content)
    except OSError as error:
        return [("ansiyellow", f"⚠ {path} could not be saved: {error.strerror}.\n")]
    return [("", f"Saved as {path}\n")]
