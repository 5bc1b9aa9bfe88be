"""`tallybones play`: from start to its first prompt, beside the bare import of its libraries; and piped lines."""

import os
import pty
import subprocess
import sys
import time
from functools import partial
from tempfile import TemporaryDirectory

from benchmarks.rig import CREATE, side_by_side
from tests.support.process import environment

PLAY = [sys.executable, "-c", "from bot.cli import main; main()", "play"]
LIBRARIES = (
    "discord.ext.commands, sqlalchemy.ext.asyncio, aiosqlite, pydantic_settings, prompt_toolkit, platformdirs, "
    "rapidfuzz, msgspec, cachetools, filelock, uvloop"
)


def until_prompt(command, folder):
    screen, terminal = pty.openpty()
    started, shown = time.perf_counter(), b""
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, cwd=folder, env=environment(folder)) as process:
        while b"gm>" not in shown:
            shown += os.read(screen, 4096)
        seconds = time.perf_counter() - started
        process.kill()
    os.close(screen)
    os.close(terminal)
    return seconds


def main():
    with TemporaryDirectory() as folder:
        first = until_prompt(PLAY, folder)
        bare = [sys.executable, "-c", f"import {LIBRARIES}; print('gm>')"]
        ours, imports = side_by_side(partial(until_prompt, PLAY, folder), partial(until_prompt, bare, folder))
        print(f"  first prompt {ours:.2f} s   bare import {imports:.2f} s   {ours / imports:.2f} times")
        print(f"  the very first start, which makes the database: {first:.2f} s")
        lines = [CREATE.format(1)] + ["/roll perception", "/damage stun 3", "/wounds", "/heal stun 3"] * 1000
        started = time.perf_counter()
        subprocess.run(
            PLAY, input="\n".join(lines).encode(), cwd=folder, env=environment(folder), capture_output=True, check=True
        )
        print(f"  piped lines: {len(lines) / (time.perf_counter() - started):.0f}/s")
