"""The decorators that make a cog's methods into handlers. Each is a short function from a Table to a Reply.

- `slash_command` answers a typed command.
- `on_press` answers a button, a menu or a form whose Action travels in its id.
- `on_offer` answers one whose Action waits in the journal.

All that a control needs is in its id or in the journal, so it outlives a restart.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, wraps
from inspect import signature
from typing import Any, Generic, TypeAlias, TypeVar

import discord
import msgspec
from discord import app_commands
from discord.utils import MISSING

from bot.commands.corrections import run_correcting
from bot.commands.option_types import Attachment, Option, Options, option_name
from bot.replies.reply import GONE, LAPSED, Action, Button, EventualReply, Reply, Rerun, Share, ready
from bot.replies.spans import Name
from bot.replies.walk import people_in
from bot.storage.entry import Entry
from bot.table import visibility
from bot.table.call import Press, Rank, Upload
from bot.table.records import AnyCharacter
from bot.table.table import Table
from engine.refusal import Refusal

A = TypeVar("A", bound=Action)
Method: TypeAlias = Callable[..., EventualReply]

_CONFIRM_SECONDS = 15 * 60
_MOST_FILE_BYTES = 16_000
"""A file up to this size is corrected like typed text. Each button keeps a copy of it in the journal."""


# Commands


def slash_command(
    rank: Rank = Rank.PLAYER,
    *,
    group: app_commands.Group | None = None,
    name: str = "",
    description: str = MISSING,
    anywhere: bool = False,
) -> Callable[[Method], app_commands.Command[Any, ..., None]]:
    """Makes a cog's method, from a Table to a Reply, into a command for callers of this rank.

    Unless they are given, its name is the method's, as `option_name` writes that, and its description is the docstring.
    `anywhere` adds direct messages, and servers where only the user has installed the app.
    """

    def decorate(body: Method) -> app_commands.Command[Any, ..., None]:
        parameters = list(signature(body).parameters.values())[2:]
        options = {parameter.name: parameter.annotation.__metadata__[0] for parameter in parameters}
        verb = Verb(body, options, rank, anywhere)

        @wraps(body)
        async def callback(cog: Any, interaction: discord.Interaction[Any], **given: Any) -> None:
            await interaction.client.answer_command(interaction, verb, cog, given)

        callback.verb = verb  # type: ignore[attr-defined]
        app_commands.describe(**{key: option.description for key, option in options.items()})(callback)
        app_commands.rename(**{key: option_name(key) for key in options if "_" in key})(callback)
        if anywhere:
            app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(callback)
            app_commands.allowed_installs(guilds=True, users=True)(callback)
        register = group.command if group else app_commands.command
        return register(name=name or option_name(body.__name__), description=description)(callback)

    return decorate


@dataclass(frozen=True)
class Verb:
    """A command below both front ends, with its permission and its bounds."""

    body: Method
    options: Mapping[str, Option]
    rank: Rank
    anywhere: bool

    @cached_property
    def takes_files(self) -> bool:
        return any(isinstance(option, Attachment) for option in self.options.values())

    def run(self, cog: object, given: Options, table: Table) -> EventualReply:
        """Runs the command, and offers corrections if it is refused."""
        options = given
        files: dict[str, str] = {}
        if self.takes_files:
            options, files = _with_files_as_text(given)

        def attempt(table: Table, options: Options) -> EventualReply:
            if files:
                options = with_uploads(options, files)
            return self._attempt(cog, table, options)

        def again(options: Options, defaults: dict[str, str]) -> Rerun:
            return Rerun(table.call.command, dict(options), files, defaults)

        return run_correcting(table, options, attempt, again)

    def _attempt(self, cog: object, table: Table, given: Options) -> EventualReply:
        if table.call.kind == "outside" and not self.anywhere:
            raise Refusal(
                "That works only on a server that has added Tallybones. Here you have `/roll`, `/odds` and `/help`."
            )
        if self.rank:
            table.require(self.rank)
        arguments = dict(given)
        for name, value in given.items():
            if value is not None:
                option = self.options[name]
                option.check(option_name(name), value)
                arguments[name] = option.meaning(value)
        return self.body(cog, table, **arguments)


def with_uploads(options: Options, files: Mapping[str, str]) -> Options:
    """The options, with each file's text made an upload again."""
    restored = dict(options)
    for option, file_name in files.items():
        if isinstance(options[option], str):
            content = options[option].encode()
            restored[option] = Upload(file_name, len(content), content)
    return restored


def _with_files_as_text(given: Options) -> tuple[Options, dict[str, str]]:
    """The options with each small UTF-8 upload as its text, and the names of all the files."""
    options, files = dict(given), {}
    for option, value in given.items():
        if not isinstance(value, Upload):
            continue
        files[option] = value.name
        if value.size <= _MOST_FILE_BYTES:
            with suppress(UnicodeDecodeError):
                options[option] = value.content.decode()
    return options, files


# Buttons, menus and forms


class _OfferLink(Action, frozen=True):
    """What the id of an offer's button holds after its tag."""

    entry: int
    slot: int
    choice: str = ""


@dataclass(frozen=True)
class Offered(Generic[A]):
    """A press of a button that `Scope.offer` made."""

    entry: Entry
    slot: int
    data: A
    id: str
    """For a form that leads back here."""
    choice: str
    """From `Button.choosing`."""
    press: Press


def on_press(kind: type[A]) -> Callable[[Callable[[Any, Table, A, Press], EventualReply]], Method]:
    """Marks a cog's method as the handler of an action that travels in a control's id."""

    def decorate(method: Callable[[Any, Table, A, Press], EventualReply]) -> Method:
        def pressed(cog: object, table: Table, press: Press) -> EventualReply:
            return method(cog, table, kind.from_id(press.id), press)

        return _handler_of(kind, pressed)

    return decorate


def on_offer(
    kind: type[A],
    *,
    once: bool = True,
    exclusive: bool = False,
    only_asker: str = "",
    same_owners: bool = False,
) -> Callable[[Callable[[Any, Table, Offered[A]], EventualReply]], Method]:
    """Marks a cog's method as the handler of an action that waits in the journal, on these terms.

    once: it is claimed in the transaction that it causes, and is answered as publicly as its command.
    exclusive: it uses up its entry's other offers too, as one correction does the rest.
    only_asker: the refusal for anyone but the member whose command made it.
    same_owners: it lapses if a character whom its entry names changes hands.
    """

    def decorate(method: Callable[[Any, Table, Offered[A]], EventualReply]) -> Method:
        async def pressed(cog: object, table: Table, press: Press) -> Reply:
            link = _OfferLink.from_id(press.id)
            entry = await entry_of(table, link.entry)
            data = _waiting(entry, link.slot, kind)
            if only_asker and table.member != entry.member:
                raise Refusal(only_asker)
            if same_owners:
                _check_same_owners(table, entry)
            table.entry.follow_from(entry)
            if once:
                _claim(table, entry, link.slot, exclusive=exclusive)
                if entry.visibility in ("secret", "gm"):
                    table.entry.visibility = "private"
            offered = Offered(entry, link.slot, data, f"{kind.tag()}:{entry.id}:{link.slot}", link.choice, press)
            return await ready(method(cog, table, offered))

        return _handler_of(kind, pressed)

    return decorate


async def entry_of(table: Table, entry_id: int) -> Entry:
    if entry := await table.journal.entry(entry_id):
        return entry
    if table.call.kind == "outside":
        raise Refusal("That button is someone else's, or has expired.")
    raise Refusal(GONE)


def check_not_undone(entry: Entry) -> None:
    if entry.undone:
        raise Refusal("That was undone, so its buttons no longer work.")


def check_confirmation(table: Table, offered: Offered[Any]) -> None:
    """Refuses a Confirm that erases something for good, if it is someone else's or too old."""
    if table.member != offered.entry.member:
        raise Refusal("Only the member who asked can confirm that.")
    if table.now - offered.entry.at > _CONFIRM_SECONDS:
        raise Refusal("That question is too old to confirm. Type the command again.")


def share_button(table: Table, *told_of: AnyCharacter | None) -> list[Button]:
    """Share, for a private reply. There is none if the reply tells of a sheet that the players may not know."""
    if all(visibility.players_know(character, "sheet") for character in told_of):
        return [Button("Share", Share(table.member).id)]
    return []


def _handler_of(kind: type[Action], pressed: Method) -> Method:
    pressed.action = kind.tag()  # type: ignore[attr-defined]
    return pressed


def _waiting(entry: Entry, slot: int, kind: type[A]) -> A:
    try:
        return msgspec.convert(entry.details.offers[slot].action, kind)
    except (IndexError, msgspec.ValidationError):
        raise Refusal(LAPSED) from None


def _check_same_owners(table: Table, entry: Entry) -> None:
    for name in people_in(entry.summary):
        if isinstance(name, Name):
            character = table.character(name.character)
            if character and character.owner != name.owner:
                raise Refusal(f"{visibility.called(table, character)} has changed hands since, so that has lapsed.")


def _claim(table: Table, entry: Entry, slot: int, *, exclusive: bool) -> None:
    check_not_undone(entry)
    if entry.details.offers[slot].used:
        raise Refusal("That button has already been used.")
    for place, offer in enumerate(entry.details.offers):
        if place == slot or (exclusive and not offer.used):
            table.use_offer(entry, place)
