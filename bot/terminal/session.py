"""People at a terminal: who is typing, where, and which buttons and menus they have been shown.

One of those is used by its number or its label: `3`, `3 4`, `[Undo]`, `{Wolf 1}`.
"""

import re
import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from bot.catalogue import run_press
from bot.commands.option_types import Suggested
from bot.pipeline.host import Host
from bot.replies.reply import Action, Button, Form, Reply, lines, refusal_reply, small, tag_of
from bot.replies.walk import words
from bot.storage.snapshot import ServerKind
from bot.table.call import Call, Press
from bot.terminal.command_lines import (
    corrected_lines,
    find_command,
    id_of,
    last_option,
    name_of,
    read_options,
    split_options,
)
from engine.refusal import Refusal, listing
from engine.text import fold, quote

_NUMBERS = re.compile(r"[\[{]?\d[\d, ]*[\]}]?")

GM = id_of("gm")
"""The one person who has Manage Server."""

_DISCORD_EPOCH_NS = 1_420_070_400 * 10**9


class Control(NamedTuple):
    """A button or one choice of a menu, as it was shown."""

    label: str
    press: Press
    on: Reply


class _Retype(Action, frozen=True, tag="retype"):
    """A button that types its own label."""

    place: int


class Session:
    def __init__(self, host: Host, server: int = 1, kind: ServerKind = "terminal") -> None:
        self.host, self.server, self.kind = host, server, kind
        self.member, self.channel = GM, id_of("table")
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
            reply = refusal_reply(refusal)
            reply.buttons = [Button(meant, _Retype(place).id) for place, meant in enumerate(corrected_lines(line))]
            return self._shown(reply)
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
            manages=self.member == GM and self.kind != "outside",
            has_role=self.roles.get(self.member, set()).__contains__,
        )


def _ids() -> Iterator[int]:
    """Shaped like Discord's, which grow with time, and random enough below that two terminals do not collide."""
    milliseconds = 0
    while True:
        # A piped script makes several calls in a millisecond, and Waiting tells the oldest by its id.
        milliseconds = max(milliseconds + 1, (time.time_ns() - _DISCORD_EPOCH_NS) // 10**6)
        yield (milliseconds << 22) | secrets.randbits(22)


_IDS = _ids()


def controls_of(reply: Reply) -> list[Control]:
    """A reply's controls, in the order in which they are numbered. Those of the messages that follow come last."""
    controls = []
    for menu in reply.menus:
        for choice in menu.choices:
            press = Press.of(menu.id, chosen=[choice.value], private=reply.private)
            controls.append(Control(words(choice.label), press, reply))
    for button in reply.buttons:
        press = Press.of(button.id, private=reply.private)
        controls.append(Control(words(button.label), press, reply))
    for following in reply.following:
        controls += controls_of(following)
    return controls


def find_control(line: str, shown: Sequence[Control]) -> Control | None:
    """The control that a line asks for, if any. Several choices of a menu come as one control."""
    inside = line.strip("[]{} ")
    if _NUMBERS.fullmatch(line):
        return _together([_numbered(number, shown) for number in re.findall(r"\d+", line)])
    if line.startswith("["):
        return _button(inside, shown)
    if line.startswith("{"):
        return _choices(inside, shown)
    return None


def _numbered(number: str, shown: Sequence[Control]) -> Control:
    if len(number) > 9 or not 1 <= int(number) <= len(shown):
        raise Refusal(f"There is no such button. To roll dice, type `/roll {number[:3]}d`.")
    return shown[int(number) - 1]


def _button(label: str, shown: Sequence[Control]) -> Control:
    """On the newest reply that has one."""
    buttons = [control for control in shown if not control.press.chosen and _begins(control, label)]
    if not buttons:
        raise Refusal(f"There is no button {quote(label)}.")
    return _labelled(label, [button for button in buttons if button.on is buttons[-1].on])


def _choices(typed: str, shown: Sequence[Control]) -> Control:
    """From the newest menu that offers the first of them."""
    labels = [label.strip() for label in typed.split(",")]
    choices = [control for control in shown if control.press.chosen]
    newest = next((choice for choice in reversed(choices) if _begins(choice, labels[0])), None)
    if newest is None:
        raise Refusal(f"No menu offers {quote(labels[0])}.")
    menu = [choice for choice in choices if _on_one_menu(choice, newest)]
    if any(fold(choice.label) == fold(typed) for choice in menu):  # A label may hold a comma.
        labels = [typed]
    return _together([_labelled(label, menu) for label in labels])


def _labelled(label: str, controls: Sequence[Control]) -> Control:
    exact = [control for control in controls if fold(control.label) == fold(label)]
    found = exact or [control for control in controls if _begins(control, label)]
    if not found:
        raise Refusal(f"That menu does not offer {quote(label)}.")
    if len(found) > 1:
        raise Refusal(f"{quote(label)} could be {listing(control.label for control in found)}. Type its number.")
    return found[0]


def _begins(control: Control, label: str) -> bool:
    """A number matches whole: Wolf 1 does not begin Wolf 10."""
    wanted, whole = fold(label), fold(control.label)
    if not (wanted and whole.startswith(wanted)):
        return False
    rest = whole.removeprefix(wanted)
    return not (wanted[-1].isdigit() and rest[:1].isdigit())


def _on_one_menu(one: Control, other: Control) -> bool:
    return bool(one.press.chosen) and one.on is other.on and one.press.id == other.press.id


def _together(controls: Sequence[Control]) -> Control:
    first = controls[0]
    if len(controls) == 1:
        return first
    if not all(_on_one_menu(control, first) for control in controls):
        raise Refusal("Several at once must be choices of one menu.")
    chosen = list(dict.fromkeys(control.press.chosen[0] for control in controls))
    most = next(menu.most for menu in first.on.menus if Press.of(menu.id).id == first.press.id)
    if len(chosen) > most:
        raise Refusal(f"That menu takes at most {most}.")
    return first._replace(press=first.press._replace(chosen=chosen))
