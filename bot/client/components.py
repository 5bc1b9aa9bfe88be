"""A Reply as discord.py's objects.

Views and forms are stopped before they are sent, so discord.py keeps none in memory: presses are routed by id alone.
"""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any

import discord

from bot.table.reply import Button, Form, Reply


def message(reply: Reply) -> dict[str, Any]:
    """The arguments that sending and following up share."""
    arguments: dict[str, Any] = {"content": reply.text}
    if reply.buttons:
        arguments["view"] = view(reply.buttons)
    if reply.file:
        arguments["file"] = discord.File(BytesIO(reply.file.content), reply.file.name)
    if reply.ping:
        arguments["allowed_mentions"] = discord.AllowedMentions(
            users=[discord.Object(reply.ping)], everyone=False, roles=False
        )
    return arguments


def edit(reply: Reply) -> dict[str, Any]:
    arguments = {"view": None} | message(reply)
    if reply.file:
        arguments["attachments"] = [arguments.pop("file")]
    return arguments


def view(buttons: Sequence[Button]) -> discord.ui.View:
    made = discord.ui.View(timeout=None)
    for it in buttons:
        made.add_item(discord.ui.Button(label=it.label, custom_id=it.id, style=discord.ButtonStyle[it.style]))
    made.stop()
    return made


def modal(form: Form) -> discord.ui.Modal:
    made = discord.ui.Modal(title=form.title, custom_id=form.id)
    for place, field in enumerate(form.fields):
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=str(place),
            style=discord.TextStyle.paragraph if field.paragraph else discord.TextStyle.short,
            default=field.value or None,
            placeholder=field.hint or None,
            max_length=field.length,
            required=field.required,
        )
        made.add_item(discord.ui.Label(text=field.label, component=box))
    made.stop()
    return made


def answers(components: Sequence[Any]) -> Iterator[str]:
    """What a submitted form's fields hold, in order."""
    for component in components:
        if "custom_id" in component:
            yield component.get("value") or ""
        else:
            yield from answers(component.get("components") or [component["component"]])
