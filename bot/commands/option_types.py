"""How a command declares an option: `amount: Annotated[int, Number("Boxes", 1, 99)]`.

The kinds of option come first. Then come those that name characters, which many commands share, and whose suggestions
name only what the caller may know of.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Annotated, Any, TypeAlias

import discord
from discord import AppCommandOptionType, app_commands

from bot.table import visibility
from bot.table.call import Upload
from bot.table.characters.lookup import natural
from bot.table.records import AnyCharacter
from bot.table.table import Table
from engine.reading.character_names import PARTY, begun_by, numbered, read_list
from engine.refusal import Refusal, listing
from engine.text import beginning_with, fold, plain

Options: TypeAlias = Mapping[str, Any]
"""What a command was given, by parameter."""
Suggestion: TypeAlias = str | tuple[str, str]
"""A value, or a label with its value. A client may send either, so the option must read both alike."""
Suggest: TypeAlias = Callable[[Table, str, Options], Iterable[Suggestion]]
"""Is given what has been typed, and the command's other options so far."""

SUGGESTIONS = 25


def option_name(parameter: str) -> str:
    """The name that people type for a parameter or a method: `gm-role` for `gm_role`, and `for` for `for_`."""
    return parameter.removesuffix("_").replace("_", "-")


class Option(app_commands.Transformer[Any]):
    """Discord reads it as a transformer. The terminal, the help and the checks read the same object."""

    def __init__(self, description: str) -> None:
        self.description = description

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> Any:
        return value

    def check(self, name: str, value: Any) -> None:
        """Discord enforces bounds too, but the terminal and forms do not."""

    def meaning(self, value: Any) -> Any:
        """What the command is given for a value that has passed the check."""
        return value


class FreeText(Option):
    type = AppCommandOptionType.string

    def __init__(self, description: str, length: int = 100) -> None:
        super().__init__(description)
        self.length = length

    @property
    def max_value(self) -> int:
        return self.length

    def check(self, name: str, value: str) -> None:
        if len(value) > self.length:
            raise Refusal(f"`{name}` is at most {self.length:,} characters long.")


class Suggested(FreeText):
    def __init__(self, description: str, suggest: Suggest, length: int = 100) -> None:
        super().__init__(description, length)
        self._suggest = suggest

    def suggestions(self, table: Table, typed: str, others: Options) -> list[tuple[str, str]]:
        """Labels and values, within Discord's limits."""
        found: dict[str, str] = {}
        for suggestion in self._suggest(table, typed[: self.length], others):
            label, value = (suggestion, suggestion) if isinstance(suggestion, str) else suggestion
            if 0 < len(value) <= 100:
                found.setdefault(value, label if len(label) <= 100 else value)
            if len(found) == SUGGESTIONS:
                break
        return [(label, value) for value, label in found.items()]

    async def autocomplete(
        self, interaction: discord.Interaction[Any], value: Any, /
    ) -> list[app_commands.Choice[Any]]:
        others = vars(interaction.namespace)
        found = await interaction.client.look(interaction, lambda table: self.suggestions(table, value, others))
        return [app_commands.Choice(name=label, value=value) for label, value in found or ()]


class Described(Suggested):
    """A name whose suggestions say more of it: `Knife · 2P`."""

    def meaning(self, value: str) -> str:
        return value.partition(" ·")[0]


class SuggestedName(Suggested):
    """One of the names that the table has for the caller, whatever the other options are."""

    def __init__(self, description: str, names: Callable[[Table], Iterable[str]], length: int = 100) -> None:
        super().__init__(description, lambda table, typed, _others: among(typed, names(table)), length)


class OneOf(Option):
    type = AppCommandOptionType.string

    def __init__(self, description: str, values: Iterable[str]) -> None:
        super().__init__(description)
        self.values: Sequence[str] = tuple(values)

    @property
    def choices(self) -> list[app_commands.Choice[Any]]:
        return [app_commands.Choice(name=value, value=value) for value in self.values]

    def check(self, name: str, value: str) -> None:
        if value not in self.values:
            raise Refusal(f"`{name}` is {listing(f'`{allowed}`' for allowed in self.values)}.")


class Number(Option):
    type = AppCommandOptionType.integer

    def __init__(self, description: str, low: int, high: int) -> None:
        super().__init__(description)
        self.low, self.high = low, high

    @property
    def min_value(self) -> int:
        return self.low

    @property
    def max_value(self) -> int:
        return self.high

    def read(self, name: str, typed: str) -> int:
        """The option's value from text, which is how everything arrives in the terminal and in forms."""
        try:
            value = int(typed.replace("−", "-"))
        except ValueError:
            value = self.low - 1
        self.check(name, value)
        return value

    def check(self, name: str, value: int) -> None:
        if not self.low <= value <= self.high:
            raise Refusal(f"`{name}` is a whole number from {self.low} to {self.high}.")


class Flag(Option):
    type = AppCommandOptionType.boolean


class Member(Option):
    """The command gets the id."""

    type = AppCommandOptionType.user

    async def transform(self, interaction: discord.Interaction, value: discord.abc.Snowflake, /) -> int:
        return value.id


class Role(Member):
    type = AppCommandOptionType.role


class Attachment(Option):
    """The command gets an Upload."""

    type = AppCommandOptionType.attachment

    def __init__(self, description: str, most_bytes: int) -> None:
        super().__init__(description)
        self.most_bytes = most_bytes

    def check(self, name: str, value: Upload) -> None:
        if value.size > self.most_bytes:
            raise Refusal(f"That file is too large: {value.size:,} bytes, where the limit is {self.most_bytes:,}.")


# Naming characters

_LAST_NAME = re.compile(r"(.*(?:[,;&]|(?<![^ ,])-| and(?= )| except(?= ))) ?(.*)", re.IGNORECASE)


def among(typed: str, names: Iterable[str]) -> list[str]:
    """The names that the text begins, or begins a word of."""
    named = {fold(name): name for name in names}
    return [named[key] for key in beginning_with(typed, named)]


def suggest_known(table: Table, typed: str, _others: Options) -> Iterator[str]:
    return _called(table, _characters(table, typed))


def suggest_controlled(table: Table, typed: str, _others: Options) -> Iterator[str]:
    return _called(table, filter(table.controls, _characters(table, typed)))


def suggest_several(table: Table, typed: str, others: Options) -> Iterator[str]:
    """A list of characters whom the caller controls."""
    return _completing(table, typed, others, suggest_controlled, party=table.gm)


def suggest_several_known(table: Table, typed: str, others: Options) -> Iterator[str]:
    """A list of characters, whoever controls them."""
    return _completing(table, typed, others, suggest_known, party=True)


def _completing(
    table: Table, typed: str, others: Options, one: Callable[..., Iterator[str]], *, party: bool
) -> Iterator[str]:
    """Completes the last name of the list, and keeps a minus before it."""
    before, last = "", plain(typed)
    if found := _LAST_NAME.fullmatch(last):
        before, last = found[1], found[2]
        if not before.endswith("-"):
            before += " "
    names = list(one(table, last, others))
    stems = [pack[0] for pack in map(numbered, names) if pack]
    groups = [f"{stem}*" for stem in dict.fromkeys(stems) if stem and stems.count(stem) > 1]
    if party and not before.endswith("-"):
        groups = among(last, [PARTY]) + groups
    listed = {fold(item.text) for item in read_list(before, lambda _: False)}
    completions = [before + name for name in (*names[:1], *groups, *names[1:]) if fold(name) not in listed]
    if before.strip("-") and last:  # The `and` or the comma may be part of one name.
        yield from one(table, typed, others)
    yield from completions


def named_in(table: Table, typed: str | None) -> AnyCharacter | None:
    """The character in another option, if it names one whose sheet the caller may read."""
    if typed:
        with suppress(Refusal):
            return visibility.check_readable(table, table.characters.find(typed))
    return None


def _characters(table: Table, typed: str) -> Iterator[AnyCharacter]:
    """An exact name first, then whoever is in this channel's fight."""
    fight, named = table.fight, visibility.known(table)
    found = sorted(begun_by(typed, named), key=natural)
    if fight:
        fighting = set(fight.order.ids)
        found.sort(key=lambda key: named[key].id not in fighting)
    return (named[key] for key in dict.fromkeys([fold(typed), *found]) if key in named)


def _called(table: Table, characters: Iterable[AnyCharacter]) -> Iterator[str]:
    return iter(visibility.each_called(table, islice(characters, SUGGESTIONS)))


NAMES_LENGTH = 1000


Own = Annotated[str | None, Suggested("Who, if not your active character", suggest_controlled)]
Anyone = Annotated[str | None, Suggested("Who, if not your active character", suggest_known)]
Target = Annotated[str, Suggested("A name or an @mention", suggest_known)]
Several = Annotated[
    str | None,
    Suggested("Who, if not your active character: names with commas, Wolf* or party", suggest_several, NAMES_LENGTH),
]
Targets = Annotated[str, Suggested("Names with commas, Wolf* or party", suggest_several_known, NAMES_LENGTH)]
AnySeveral = Annotated[
    str | None, Suggested("Who: names with commas, Wolf* or party", suggest_several_known, NAMES_LENGTH)
]

ARMOR_PENETRATION = Number("Armor Penetration", 0, 99)
