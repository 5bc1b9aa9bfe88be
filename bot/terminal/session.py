"""People at a terminal: who is typing, where, and which buttons they have been shown."""

import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from bot.catalogue import run_press
from bot.commands.option_types import Suggested
from bot.pipeline.host import Host
from bot.replies.reply import Action, Body, Button, Form, Reply, lines, refusal_reply, small, tag_of
from bot.storage.snapshot import ServerKind
from bot.table.call import Call, Press, on_one_page
from bot.terminal.command_lines import (
    corrected_lines,
    find_command,
    id_of,
    last_option,
    name_of,
    read_options,
    split_options,
)
from bot.terminal.shown_controls import Control, controls_of, find_control
from engine.refusal import Refusal

GM = id_of("gm")
"""The one person who has Manage Server."""

_DISCORD_EPOCH_NS = 1_420_070_400 * 10**9


class _Retype(Action, frozen=True, tag="retype"):
    """A button that types its own label."""

    place: int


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
        self._pressed: Reply | None = None
        """The reply whose control was used last, which a form's answer may still replace."""
        self._replaced: set[int] = set()
        """The identities of replies, which `controls` keeps alive."""

    @contextmanager
    def spoken_by(self, name: str) -> Iterator[None]:
        """Someone else types for a moment, if there is a name."""
        before = self.member
        if name:
            self.member = id_of(name)
        speaker = self.member
        try:
            yield
        finally:
            if self.member == speaker:
                self.member = before

    async def type(self, line: str) -> Reply:
        """A command, a button, a menu's choices, `/as NAME [ROLE]` or `/in CHANNEL`."""
        try:
            if control := find_control(line.strip(), self.controls):
                if id(control.on) in self._replaced:
                    raise Refusal("That reply has been replaced by a later one. Use the numbers there.")
                return await self.press(control)
            return self._move(line) or await self._run(line)
        except Refusal as refusal:
            return refusal_reply(refusal)

    async def press(self, control: Control) -> Reply:
        if tag_of(control.press.id) == _Retype.tag():
            return await self.type(control.label)
        self._pressed = control.on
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
        name, typed = last_option(command, given)
        given.pop(name, None)
        option = command.options.get(name)
        if not isinstance(option, Suggested):
            return []
        return await self.host.look(self.new_call(), lambda table: option.suggestions(table, typed, given)) or []

    def _move(self, line: str) -> Reply | None:
        """None unless the line changes who is typing, or where."""
        match line.split():
            case ["/as" | "as", name, *roles]:
                self.roles.setdefault(id_of(name), set()).update(map(id_of, roles))
                self.member = id_of(name)
                return Reply(lines(small(f"You are {name_of(self.member)}.")))
            case ["/in" | "in", channel]:
                self.channel = id_of(channel)
                return Reply(lines(small(f"You are in #{name_of(self.channel)}.")))
            case ["/as" | "as" | "/in" | "in", *_]:
                raise Refusal("Write `/as ana` to be a player, `/as gm` for the GM, or `/in tavern` for a channel.")
        return None

    async def _run(self, line: str) -> Reply:
        self._pressed = None
        try:
            command, text = find_command(line)
        except Refusal as refusal:
            return self._shown(_mistyped(line, refusal))
        call = self.new_call()
        call.command, call.options = command.name, read_options(command, text)
        return self._shown(await self.host.serve(call, partial(command.verb.run, command.cog, call.options)))

    async def _serve_press(self, press: Press) -> Reply:
        call = self.new_call()
        call.press = press
        return self._shown(await self.host.serve(call, partial(run_press, press)))

    def _shown(self, reply: Reply) -> Reply:
        if self._pressed and reply.replaces(private=self._pressed.private):
            self._replaced.add(id(self._pressed))
        else:
            reply.in_place = False
        self.controls += controls_of(reply)
        return reply

    def new_call(self) -> Call:
        return Call(
            id=next(_IDS),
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


def _mistyped(line: str, refusal: Refusal) -> Reply:
    reply = refusal_reply(refusal)
    reply.buttons = [Button(meant, _Retype(place).id) for place, meant in enumerate(corrected_lines(line))]
    return reply


def _ids() -> Iterator[int]:
    """Shaped like Discord's, which grow with time, and random enough below that two terminals do not collide."""
    milliseconds = 0
    while True:
        # A piped script makes several calls in a millisecond, and Waiting tells the oldest by its id.
        milliseconds = max(milliseconds + 1, (time.time_ns() - _DISCORD_EPOCH_NS) // 10**6)
        yield (milliseconds << 22) | secrets.randbits(22)


_IDS = _ids()
