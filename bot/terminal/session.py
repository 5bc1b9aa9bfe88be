"""People at a terminal: who is typing, where, and which buttons they have been shown."""

import secrets
import time
from collections.abc import Sequence
from functools import partial

from bot.cogs.catalogue import run_press
from bot.cogs.option import Suggested
from bot.cogs.press import Press
from bot.storage.commit import ServerKind
from bot.table.call import Call
from bot.table.conclusion import refusal_reply
from bot.table.host import Body, Host
from bot.table.reply import Button, Form, Reply
from bot.terminal.lines import find_command, read_options, split_options
from bot.terminal.people import id_of, name_of
from engine.refusal import Refusal

GM = id_of("gm")
"""The one person who has Manage Server."""

_DISCORD_EPOCH_NS = 1_420_070_400 * 10**9


class Session:
    def __init__(self, host: Host, server: int = 1, kind: ServerKind = "terminal") -> None:
        self.host, self.server, self.kind = host, server, kind
        self.member, self.channel = GM, id_of("table")
        self.roles: dict[int, set[int]] = {}
        self.buttons: list[tuple[Button, Reply]] = []
        """Numbered from 1, across the whole session."""

    async def type(self, line: str) -> Reply:
        """A command, a button's number, `/as NAME [ROLE]` or `/in CHANNEL`."""
        try:
            match line.split():
                case [number] if number.strip("[]").isdecimal():
                    return await self._press_number(number.strip("[]"))
                case ["/as" | "as", name, *roles]:
                    self.member, self.roles[id_of(name)] = (
                        id_of(name),
                        {*map(id_of, roles), *self.roles.get(id_of(name), ())},
                    )
                    return Reply(f"-# You are {name_of(self.member)}.")
                case ["/in" | "in", channel]:
                    self.channel = id_of(channel)
                    return Reply(f"-# You are in <#{self.channel}>.")
                case ["/as" | "as" | "/in" | "in", *_]:
                    raise Refusal("Write `/as ana` to be a player, `/as gm` for the GM, or `/in tavern` for a channel.")
            command, text = find_command(line)
            return await self._serve(partial(command.verb.run, command.cog, read_options(command, text)))
        except Refusal as refusal:
            return refusal_reply(refusal)

    async def press(self, button: Button, on: Reply) -> Reply:
        return await self._serve(partial(run_press, Press(button.id, None, on.text, on.private)))

    async def submit(self, form: Form, answers: Sequence[str]) -> Reply:
        return await self._serve(partial(run_press, Press(form.id, answers)))

    async def suggest(self, line: str) -> list[tuple[str, str]]:
        """Labels and values for the line's last option."""
        command, text = find_command(line)
        given = {name: value.strip() for name, value in split_options(command, text)}
        name, typed = given.popitem() if given else (next(iter(command.options), ""), "")
        option = command.options.get(name)
        if not isinstance(option, Suggested):
            return []
        return await self.host.look(self._call(), lambda table: option.suggestions(table, typed, given)) or []

    async def _press_number(self, number: str) -> Reply:
        if len(number) > 9 or not 1 <= int(number) <= len(self.buttons):
            raise Refusal(f"There is no such button. To roll dice, type `/roll {number[:3]}d`.")
        return await self.press(*self.buttons[int(number) - 1])

    async def _serve(self, body: Body) -> Reply:
        reply = await self.host.serve(self._call(), body)
        self.buttons += [(button, reply) for button in reply.buttons]
        return reply

    def _call(self) -> Call:
        return Call(
            id=_new_id(),
            server=self.server,
            kind=self.kind,
            channel=self.channel,
            member=self.member,
            arrived=time.monotonic(),
            manages=self.member == GM and self.kind != "outside",
            has_role=self.roles.get(self.member, set()).__contains__,
        )


def _new_id() -> int:
    """Shaped like Discord's, which grow with time, and random enough below that two terminals do not collide."""
    return (time.time_ns() - _DISCORD_EPOCH_NS) // 10**6 << 22 | secrets.randbits(22)
