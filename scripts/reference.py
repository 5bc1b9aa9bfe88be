"""Writes docs/commands.md from the command definitions: `.venv/bin/python scripts/reference.py`."""

from itertools import groupby
from pathlib import Path

from bot.catalogue import commands
from bot.cogs.help import WHO
from bot.commands.option_types import Flag, Number, OneOf

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
INTRODUCTION = """\
# Commands

`<Required>` options come first, and the first can be typed without its name: `/damage stun 3`. `[Optional]` ones are
named: `target:Dhagarr`. [At the table](table.md) explains names, permissions and buttons.

`scripts/reference.py` writes this page from the command definitions.
"""


def reference():
    sections = groupby(commands().values(), lambda command: command.name.partition(" ")[0])
    return INTRODUCTION + "".join(f"\n## /{name}\n" + _section(list(group)) for name, group in sections)


def _section(group):
    rows = [f"| `{it.usage}` | {it.description}{_limits(it)} |\n" for it in group]
    options = dict.fromkeys(f"- `{name}`: {_about(option)}\n" for it in group for name, option in it.options.items())
    return "\n| Command | Does |\n|---|---|\n" + "".join(rows) + "\n" * bool(options) + "".join(options)


def _limits(command):
    who = WHO[command.verb.rank]
    return f" ({who} only)" * bool(who) + " (also outside a server)" * command.verb.anywhere


def _about(option):
    description = option.description.replace("*", r"\*")
    match option:
        case Number():
            return f"{description} ({option.low} to {option.high})"
        case OneOf():
            return f"{description} ({', '.join(f'`{value}`' for value in option.values)})"
        case Flag():
            return f"{description} (`true` or `false`)"
    return description


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
