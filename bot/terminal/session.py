"""People at a terminal: who is typing, where, and which buttons they have been shown."""

import secrets
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from bot.catalogue import run_press
from bot.commands.option_types import Suggested
from bot.pipeline.host import Host, Work
from bot.replies.blocks import Body, lines, small
from bot.replies.reply import Form, Reply, refusal_reply
from bot.replies.walk import words
from bot.storage.commit import ServerKind
from bot.table.call import Call, Press, on_one_page
from bot.terminal.lines import find_command, read_options, split_options
from bot.terminal.people import id_of, name_of
from engine.refusal import Refusal

GM = id_of("gm")
"""The one person who has Manage Server."""

_DISCORD_EPOCH_NS = 1_420_070_400 * 10**9


class Control(NamedTuple):
    """A button or one choice of a menu, as it was shown."""

    label: str
    press: Press
    on: Reply


class Session:
    def __init__(
        self,
        host: Host,
        server: int = 1,
        kind: ServerKind = "terminal",
        paginate: Callable[[Body], list[Body]] = on_one_page,
    ) -> None:
        self.host, self.server, self.kind = host, server, kind
        self._paginate = paginate
        self.member, self.channel = GM, id_of("table")
        self.parent: int | None = None
        """The channel that this one is a thread of."""
        self.roles: dict[int, set[int]] = {}
        self.controls: list[Control] = []
        """Numbered from 1, across the whole session."""

    async def type(self, line: str) -> Reply:
        """A command, a button's number, `/as NAME [ROLE]` or `/in CHANNEL`."""
        try:
            match line.split():
                case [number] if number.strip("[]").isdecimal():
                    return await self._press_number(number.strip("[]"))
                case ["/as" | "as", name, *roles]:
                    self.roles.setdefault(id_of(name), set()).update(map(id_of, roles))
                    self.member = id_of(name)
                    return Reply(lines(small(f"You are {name_of(self.member)}.")))
                case ["/in" | "in", channel]:
                    self.channel = id_of(channel)
                    return Reply(lines(small(f"You are in #{name_of(self.channel)}.")))
                case ["/as" | "as" | "/in" | "in", *_]:
                    raise Refusal("Write `/as ana` to be a player, `/as gm` for the GM, or `/in tavern` for a channel.")
            command, text = find_command(line)
            call = self.new_call()
            call.command, call.options = command.name, read_options(command, text)
            return await self._serve(call, partial(command.verb.run, command.cog, call.options))
        except Refusal as refusal:
            return refusal_reply(refusal)

    async def press(self, control: Control) -> Reply:
        reply = await self._serve_press(control.press)
        if reply.echo:
            reply.body = control.on.body
        return reply

    async def submit(self, form: Form, answers: Sequence[str]) -> Reply:
        return await self._serve_press(Press.of(form.id, answers=answers))

    async def suggest(self, line: str) -> list[tuple[str, str]]:
        """Labels and values for the line's last option."""
        command, text = find_command(line)
        given = {name: value.strip() for name, value in split_options(command, text)}
        name, typed = given.popitem() if given else (next(iter(command.options), ""), "")
        option = command.options.get(name)
        if not isinstance(option, Suggested):
            return []
        return await self.host.look(self.new_call(), lambda table: option.suggestions(table, typed, given)) or []

    async def _press_number(self, number: str) -> Reply:
        if len(number) > 9 or not 1 <= int(number) <= len(self.controls):
            raise Refusal(f"There is no such button. To roll dice, type `/roll {number[:3]}d`.")
        return await self.press(self.controls[int(number) - 1])

    async def _serve_press(self, press: Press) -> Reply:
        call = self.new_call()
        call.press = press
        return await self._serve(call, partial(run_press, press))

    async def _serve(self, call: Call, body: Work) -> Reply:
        reply = await self.host.serve(call, body)
        self.controls += controls_of(reply)
        return reply

    def new_call(self) -> Call:
        return Call(
            id=_new_id(),
            server=self.server,
            kind=self.kind,
            channel=self.channel,
            member=self.member,
            arrived=time.monotonic(),
            parent=self.parent,
            paginate=self._paginate,
            manages=self.member == GM and self.kind != "outside",
            has_role=self.roles.get(self.member, set()).__contains__,
        )


def controls_of(reply: Reply) -> list[Control]:
    """In the order in which they are numbered."""
    choices = [
        Control(words(choice.label), Press.of(menu.id, chosen=[choice.value], private=reply.private), reply)
        for menu in reply.menus
        for choice in menu.choices
    ]
    return choices + [Control(words(it.label), Press.of(it.id, private=reply.private), reply) for it in reply.buttons]


def _new_id() -> int:
    """Shaped like Discord's, which grow with time, and random enough below that two terminals do not collide."""
    return (time.time_ns() - _DISCORD_EPOCH_NS) // 10**6 << 22 | secrets.randbits(22)
