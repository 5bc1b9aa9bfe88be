"""`tallybones play`: at a prompt, or from piped lines."""

import itertools
import signal
import sys
from contextlib import suppress
from io import TextIOWrapper
from pathlib import Path

from sqlalchemy import URL

from bot.catalogue import check_catalogue
from bot.games.registry import LIBRARY
from bot.pipeline.host import Host
from bot.replies.reply import File, Form, Reply, lines, refusal_reply, small
from bot.settings import data_folder
from bot.storage.database import describe
from bot.storage.errors import Unavailable
from bot.storage.maintenance import prepare
from bot.terminal.command_lines import name_of
from bot.terminal.drawing import Fragment, draw
from bot.terminal.pipe import FormLeft, Pipe, is_remark, split_speaker, submitted
from bot.terminal.session import Session, controls_of
from engine.refusal import Refusal

WELCOME = """\
Type commands as in Discord: /roll 5d boon, or /help. Tab completes, and a number presses a button.
You are the GM. /as ana makes you a player, /as gm switches back, and /quit leaves."""


async def play(url: URL) -> None:
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8")):
        if isinstance(stream, TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding=encoding, errors="replace")
    check_catalogue()
    await prepare(url, data_folder())
    session = Session(Host(url, LIBRARY))
    try:
        if sys.stdin.isatty():
            print(f"{WELCOME}\nSaving to {describe(url)}\n")
            from bot.terminal.prompt import Prompt  # Piped lines need not wait for prompt_toolkit to load.

            await take_lines(session, Prompt(session))
        else:
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # Each line is saved before the next is read.
            await take_lines(session, Pipe())
    finally:
        await session.host.close()


async def take_lines(session: Session, terminal: Pipe) -> None:
    while True:
        try:
            speaker, line = split_speaker(await terminal.read(f"{name_of(session.member)}> "))
            if line.removeprefix("/") in ("quit", "exit"):
                return
            if not is_remark(line):
                reply = await _answer(session, terminal, speaker, line)
                first_control = len(session.controls) - len(controls_of(reply)) + 1
                terminal.show([*draw(reply, first_control), *_saved(reply.file)])
        except KeyboardInterrupt:
            print("Ctrl-D or /quit leaves.")
        except EOFError:
            return


async def _answer(session: Session, terminal: Pipe, speaker: str, line: str) -> Reply:
    with suppress(Unavailable):
        await session.host.store.refresh(session.server)  # Another terminal may be open.
    try:
        with session.spoken_by(speaker):
            reply = await session.type(line)
            while reply.form:
                answers = await _fill_in(reply.form, terminal)
                if answers is None:
                    return Reply(lines(small("The form was not finished, so nothing was changed.")))
                reply = await session.submit(reply.form, answers)
            return reply
    except Refusal as refusal:
        return refusal_reply(refusal)


async def _fill_in(form: Form, terminal: Pipe) -> list[str] | None:
    """None if it is left unfinished."""
    print(form.title)
    for field in form.fields:
        if field.choices:
            print(f"  {field.label}: {' · '.join(choice.value for choice in field.choices)}")
    try:
        first = await terminal.fill(form.fields[0])
        if answers := submitted(first, form.fields):
            return answers
        others = [await terminal.fill(field) for field in form.fields[1:]]
        return [first, *others]
    except (FormLeft, EOFError, KeyboardInterrupt):
        return None


def _saved(file: File | None) -> list[Fragment]:
    """A file goes into the current folder, and never over another."""
    if file is None:
        return []
    first = path = Path(file.name)
    numbers = itertools.count(2)
    while path.exists():
        path = first.with_stem(f"{first.stem}-{next(numbers)}")
    try:
        path.write_bytes(file.content)
    except OSError as error:
        return [("ansiyellow", f"⚠ {path} could not be saved: {error.strerror}.\n")]
    return [("", f"Saved as {path}\n")]
