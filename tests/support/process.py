"""The real bot as a process of its own."""

import asyncio
import os
import signal
import sys
import time
from pathlib import Path

from tests.support.standin import TOKEN

ROOT = Path(__file__).parents[2]
_SETTINGS = ("DISCORD_TOKEN", "DATABASE_URL", "JOURNAL_DAYS", "COMMANDS_PER_MINUTE", "SHARD_COUNT", "SHARD_IDS")


def environment(folder, **settings):
    """Nothing of the developer's own settings or data."""
    inherited = {name: value for name, value in os.environ.items() if name not in _SETTINGS}
    return {**inherited, "PYTHONPATH": str(ROOT), "XDG_DATA_HOME": str(folder), "HOME": str(folder), **settings}


async def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        await asyncio.sleep(0.01)


class Bots:
    """Starts bots against one stand-in, and leaves none running."""

    def __init__(self, discord, folder, database=None):
        self.discord, self.folder = discord, folder
        self.database = database or f"sqlite:///{folder / 'bot.db'}"
        self._started = []

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        for bot in self._started:
            await bot.stop(signal.SIGKILL)

    async def spawn(self, module="bot.cli", arguments=("run",), port=None, **settings):
        settings = {"DISCORD_TOKEN": TOKEN, "DATABASE_URL": self.database, **settings}
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.support.redirected", str(port or self.discord.port), module, *arguments),
            cwd=self.folder,
            env=environment(self.folder, **settings),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._started.append(Bot(process))
        return self._started[-1]

    async def start(self, **settings):
        """Returns once it has connected."""
        before = len(self.discord.identifies)
        bot = await self.spawn(**settings)
        await until(lambda: len(self.discord.identifies) > before or bot.process.returncode is not None)
        assert bot.process.returncode is None, bot.log
        return bot


class Bot:
    def __init__(self, process):
        self.process, self.log = process, ""
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        async for line in self.process.stdout:
            self.log += line.decode()

    async def exited(self):
        await asyncio.wait_for(self._reading, 60)
        return await self.process.wait()

    async def stop(self, how=signal.SIGTERM):
        if self.process.returncode is None:
            self.process.send_signal(how)
        return await self.exited()
