"""Reading a line as Discord's client would: `/damage stun 3 target:Dhagarr`."""

import re
from pathlib import Path
from typing import Any

from bot.catalogue import Command, commands
from bot.commands.option_types import Attachment, Flag, Member, Number, OneOf, Option
from bot.table.call import Upload
from bot.terminal.people import id_of
from engine.refusal import Refusal, listing
from engine.text import fold, matches, nearest, quote

_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_NAMES_PEOPLE = ("target", "character")
_MENTION = re.compile(r"(?:^|(?<=[ ,]))@([a-zA-Z]\w{0,10})\b")


def find_command(line: str) -> tuple[Command, str]:
    """The command, and the text of its options."""
    first, second, rest = [*line.lstrip().removeprefix("/").split(None, 2), "", "", ""][:3]
    first = first.lower()
    if first in commands():
        return commands()[first], line.lstrip().removeprefix("/").lstrip()[len(first) :]
    if (name := f"{first} {second.lower()}") in commands():
        return commands()[name], f" {rest}"
    if group := [f"`/{name}`" for name in commands() if name.startswith(f"{first} ")]:
        raise Refusal(f"Choose {listing(group, most=12)}.")
    meant = nearest(first, (name.partition(" ")[0] for name in commands()))
    raise Refusal(f"There is no command {quote('/' + first)}.", meant=meant, hint="Try `/help`.")


def split_options(command: Command, text: str) -> list[tuple[str, str]]:
    """Names and texts, in order. Text before any name lands in the first option."""
    first, *pairs = re.split(rf"\s({'|'.join(command.options) or '$^'}):", text, flags=re.IGNORECASE)
    if first.strip() and not command.options:
        raise Refusal(f"`/{command.name}` takes no options.")
    named = [(name.lower(), value) for name, value in zip(pairs[::2], pairs[1::2], strict=True)]
    return [(next(iter(command.options)), first), *named] if first.strip() else named


def read_options(command: Command, text: str) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for name, typed in split_options(command, text):
        if name in given:
            raise Refusal(f"`{name}` is there twice. Give it once.")
        if isinstance(command.options[name], Number) and len(typed.split()) > 1:
            others = listing(f"`{it}:`" for it in command.options if it != name)
            how = f", with {others}" if others else ""
            raise Refusal(f"`{name}` is one number. Name whatever follows it{how}.")
        if typed.strip():
            given[name] = _value(name, command.options[name], typed.strip())
    if missing := [f"`{name}:`" for name in command.required if name not in given]:
        raise Refusal(f"That needs {listing(missing, 'and')} too: `{command.usage}`")
    return {name.replace("-", "_"): value for name, value in given.items()}


def _value(name: str, option: Option, typed: str) -> Any:
    match option:
        case Number():
            return option.read(name, typed)
        case OneOf():
            found = matches(typed, {fold(value): value for value in option.values})
            return found[0] if len(found) == 1 else typed
        case Flag() if typed.lower() in _TRUTH:
            return _TRUTH[typed.lower()]
        case Flag():
            raise Refusal(f"`{name}` is `true` or `false`.")
        case Member():
            return id_of(typed)
        case Attachment():
            return _upload(Path(typed.strip("\"'")), option.most_bytes)
    return _MENTION.sub(lambda found: f"<@{id_of(found[1])}>", typed) if name in _NAMES_PEOPLE else typed


def _upload(path: Path, most_bytes: int) -> Upload:
    try:
        path = path.expanduser()
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
        return Upload(path.name, max(len(content), path.stat().st_size), content)
    except (OSError, ValueError, RuntimeError) as error:
        raise Refusal(f"I cannot open {quote(str(path))}: {getattr(error, 'strerror', error)}.") from None
