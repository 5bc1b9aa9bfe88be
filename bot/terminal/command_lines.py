"""Reading a line as Discord's client would: `/damage stun 3 target:Dhagarr`."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import ascii_lowercase, digits
from typing import Any

from bot.catalogue import Command, commands
from bot.commands.option_types import Attachment, Flag, Member, Number, OneOf, Option, option_name
from bot.table.call import Upload
from engine.refusal import Refusal, listing
from engine.text import fold, matches, nearest, quote

_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_NAMES_PEOPLE = ("target", "character", "amount")
_MENTION = re.compile(r"(?:^|(?<=[ ,]))@([a-zA-Z]\w{0,10})\b")

_FIRST_ID = 10**18
_LETTERS = digits + ascii_lowercase


def id_of(name: str) -> int:
    """A name stands in for Discord's id. The id holds the name, so nothing has to be remembered."""
    name = name.lower().lstrip("@#")
    if not re.fullmatch(r"[a-z][a-z0-9]{0,10}", name):
        raise Refusal(f"{quote(name)} will not do here: use up to 11 plain letters and digits, such as `ana` or `p1`.")
    return _FIRST_ID + int(name, 36)


def name_of(number: int) -> str:
    name, rest = "", number - _FIRST_ID
    while 0 < rest < 36**11:
        rest, letter = divmod(rest, 36)
        name = _LETTERS[letter] + name
    return name or str(number)


def find_command(line: str) -> tuple[Command, str]:
    """The command, and the text of its options."""
    first, after_first = _next_word(line.lstrip().removeprefix("/"))
    second, after_second = _next_word(after_first)
    if first in commands():
        return commands()[first], after_first
    if (name := f"{first} {second}") in commands():
        return commands()[name], after_second
    if group := _subcommands(first):
        choices = [f"`/{first} {subcommand}`" for subcommand in group]
        raise Refusal(f"Choose {listing(choices, most=12)}.")
    meant = [f"`/{name}`" for name in _near(first)]
    raise Refusal(f"There is no command {quote('/' + first)}.", meant=meant, hint="Try `/help`.")


def corrected_lines(line: str) -> list[str]:
    """What a line that names no command may have meant, as far as that can be read."""
    typed, after_first = _next_word(line.lstrip().removeprefix("/"))
    second, after_second = _next_word(after_first)
    meant = []
    for first in _near(typed):
        group = _subcommands(first)
        if not group or second in group:
            meant.append(f"/{first}{after_first}")
        elif near := nearest(second, group):
            meant += [f"/{first} {subcommand}{after_second}" for subcommand in near]
        else:
            meant += [f"/{first} {subcommand}{after_first}" for subcommand in group]
    return list(filter(_can_be_read, meant))


def _next_word(text: str) -> tuple[str, str]:
    """In lower case, and all that follows it."""
    word = next(iter(text.split()), "")
    return word.lower(), text.lstrip().removeprefix(word)


def _subcommands(group: str) -> list[str]:
    return [name.partition(" ")[2] for name in commands() if name.startswith(f"{group} ")]


def _near(typed: str) -> Sequence[str]:
    if _subcommands(typed):
        return [typed]
    return nearest(typed, (name.partition(" ")[0] for name in commands()))


def _can_be_read(line: str) -> bool:
    try:
        read_options(*find_command(line))
    except Refusal:
        return False
    return True


def split_options(command: Command, text: str) -> list[tuple[str, str]]:
    """Names and texts, in order. Text before any name lands in the first option."""
    if not command.options:
        if text.strip():
            raise Refusal(f"`/{command.name}` takes no options.")
        return []
    names = "|".join(command.options)
    unnamed, *pairs = re.split(rf"\s({names}):", text, flags=re.IGNORECASE)
    named = [(name.lower(), value) for name, value in zip(pairs[::2], pairs[1::2], strict=True)]
    if unnamed.strip():
        named.insert(0, (next(iter(command.options)), unnamed))
    return named


def last_option(command: Command, given: Mapping[str, str]) -> tuple[str, str]:
    """The name and text of the option that is being typed, which is the first until any is given."""
    if given:
        return list(given.items())[-1]
    return next(iter(command.options), ""), ""


def read_options(command: Command, text: str) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for name, typed in split_options(command, text):
        if name in given:
            raise Refusal(f"`{name}` is there twice. Give it once.")
        if isinstance(command.options[name], Number) and len(typed.split()) > 1:
            others = listing(f"`{other}:`" for other in command.options if other != name)
            how = f", with {others}" if others else ""
            raise Refusal(f"`{name}` is one number. Name whatever follows it{how}.")
        if typed.strip():
            given[name] = _value(name, command.options[name], typed.strip())
    if missing := [f"`{name}:`" for name in command.required if name not in given]:
        raise Refusal(f"That needs {listing(missing, 'and')} too: `{command.usage}`")
    parameters = {option_name(parameter): parameter for parameter in command.verb.options}
    return {parameters[name]: value for name, value in given.items()}


def _value(name: str, option: Option, typed: str) -> Any:
    match option:
        case Number():
            return option.read(name, typed)
        case OneOf():
            found = matches(typed, {fold(value): value for value in option.values})
            if len(found) == 1:
                return found[0]
            return typed
        case Flag() if typed.lower() in _TRUTH:
            return _TRUTH[typed.lower()]
        case Flag():
            raise Refusal(f"`{name}` is `true` or `false`.")
        case Member():
            return id_of(typed)
        case Attachment():
            return _upload(Path(typed.strip("\"'")), option.most_bytes)
    if name in _NAMES_PEOPLE:
        return _MENTION.sub(lambda found: f"<@{id_of(found[1])}>", typed)
    return typed


def _upload(path: Path, most_bytes: int) -> Upload:
    try:
        path = path.expanduser()
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
        return Upload(path.name, max(len(content), path.stat().st_size), content)
    except (OSError, ValueError, RuntimeError) as error:
        raise Refusal(f"I cannot open {quote(str(path))}: {getattr(error, 'strerror', error)}.") from None
