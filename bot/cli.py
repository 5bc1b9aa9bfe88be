"""`tallybones [run | play | backup FILE | restore FILE | erase MEMBER-ID]`."""

import argparse
import asyncio
import logging
import os
import sys
from collections.abc import Coroutine, Iterable
from pathlib import Path
from typing import Any

from sqlalchemy import URL

from bot.settings import CannotStart, HostSettings, read_settings
from bot.storage.database import describe, read_url
from bot.storage.errors import Unusable
from bot.storage.maintenance import back_up, restore

TOKEN_STEPS = """\
To put Tallybones on Discord, it needs a token:
  1. At https://discord.com/developers/applications, choose New Application.
  2. Under Bot, choose Reset Token, and copy it.
  3. Put DISCORD_TOKEN=that-token in a file named .env in this folder, and start Tallybones again."""


def main() -> None:
    # With standard input closed, uvloop would be handed its descriptor for a socket, and abort.
    sys.stdin = sys.stdin or Path(os.devnull).open()  # noqa: SIM115
    arguments = _parser().parse_args()
    os.umask(0o077)  # The database and its backups hold secret rolls and members' ids.
    try:
        settings = read_settings()
        url = read_url(settings.database_url.get_secret_value())
        _run(_work(arguments, settings, url))
    except BrokenPipeError:  # Whatever was reading our output has had enough.
        os._exit(0)
    except (CannotStart, Unusable, OSError) as problem:
        sys.exit(str(problem))
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tallybones",
        description="Dice and trackers for Discord. With no command: run if there is a token, and play if not.",
        epilog="Settings come from the environment or .env: DISCORD_TOKEN and DATABASE_URL, among others.",
    )
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("run", help="connect to Discord")
    commands.add_parser("play", help="the same bot in this terminal, with no token")
    for name, about in (
        ("backup", "copy the database to a new file"),
        ("restore", "fill an empty database from a backup"),
    ):
        commands.add_parser(name, help=about).add_argument("file", type=lambda typed: Path(os.path.expanduser(typed)))  # noqa: PTH111
    erase = commands.add_parser("erase", help="erase a member's data on every server, for good")
    erase.add_argument("member", metavar="MEMBER-ID", type=_member_id)
    return parser


def _member_id(typed: str) -> int:
    digits = typed.strip().strip("<@!>")
    if not (digits.isdecimal() and 15 <= len(digits) <= 19 and int(digits) < 1 << 63):
        raise argparse.ArgumentTypeError("that is no Discord id. In Discord's Developer Mode, choose Copy User ID.")
    return int(digits)


async def _work(arguments: argparse.Namespace, settings: HostSettings, url: URL) -> None:
    """Each front end is imported only when it is wanted, to keep the others' start quick."""
    token = None
    if settings.discord_token:
        token = settings.discord_token.get_secret_value()
    command = arguments.command or ("run" if token else "play")
    start_logging([token, url.password], logging.INFO if command == "run" else logging.WARNING)
    if command == "backup":
        await back_up(url, arguments.file)
        print(f"Backed up {describe(url)} to {arguments.file}.")
    elif command == "restore":
        await restore(arguments.file, url)
        print(f"Restored {arguments.file} to {describe(url)}.")
    elif command == "erase":
        from bot.terminal.erase import erase

        await erase(url, arguments.member)
    elif command == "play":
        from bot.terminal.play import play

        if not arguments.command:
            print(f"{TOKEN_STEPS}\nUntil then, here is the same bot in your terminal.\n")
        await play(url)
    elif token:
        from bot.client.run import run

        await run(token, url, settings)
    else:
        raise CannotStart(f"DISCORD_TOKEN is not set.\n{TOKEN_STEPS}\nOr try it in this terminal: tallybones play")


def _run(work: Coroutine[Any, Any, None]) -> None:
    if sys.platform == "win32":
        asyncio.run(work)
    else:
        import uvloop

        uvloop.run(work)


class _Redacting(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._secrets = sorted(secrets, key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        # A dropped connection is routine, and discord.py reports it with a traceback.
        if record.name in ("discord.shard", "discord.client") and record.exc_info and "connect" in str(record.msg):
            record.msg, record.exc_info = f"{record.msg} ({type(record.exc_info[1]).__name__})", None
        # So are suggestions that come too late, and its report of those names the member.
        if "autocomplete" in str(record.msg) and record.exc_info:
            record.msg, record.args = "Suggestions were not accepted (%s)", (type(record.exc_info[1]).__name__,)
            record.levelname, record.exc_info = "WARNING", None
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text


def start_logging(secrets: Iterable[str | None], level: int) -> None:
    """The host's log, which never holds a secret."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(filter(None, secrets)))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)
