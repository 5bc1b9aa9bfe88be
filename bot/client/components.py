"""A Reply as discord.py's objects.

Views and forms are stopped before they are sent, so discord.py keeps none in memory: presses are routed by id alone.
"""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any

import discord

from bot.client.paging import content
from bot.replies.reply import Form, Menu, Reply
from bot.replies.walk import words
from engine.text import shorten

_ROWS, _BUTTONS_A_ROW = 5, 5


def message(reply: Reply, interaction: discord.Interaction) -> dict[str, Any]:
    """The arguments that sending and following up share."""
    pressed = interaction.message
    arguments: dict[str, Any] = {"content": pressed.content if reply.echo and pressed else content(reply.body)}
    if reply.buttons or reply.menus:
        arguments["view"] = _view(reply)
    if reply.file:
        arguments["file"] = discord.File(BytesIO(reply.file.content), reply.file.name)
    if reply.pings:
        users = [discord.Object(member) for member in dict.fromkeys(reply.pings)]
        arguments["allowed_mentions"] = discord.AllowedMentions(users=users, everyone=False, roles=False)
    return arguments


def edit(reply: Reply, interaction: discord.Interaction) -> dict[str, Any]:
    arguments = {"view": None} | message(reply, interaction)
    if reply.file:
        arguments["attachments"] = [arguments.pop("file")]
    return arguments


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


def _view(reply: Reply) -> discord.ui.View:
    """Each menu takes a row. Where the buttons do not all fit, the last three stay: Undo, More and Reveal end them."""
    made = discord.ui.View(timeout=None)
    for menu in reply.menus:
        made.add_item(_select(menu))
    buttons, room = list(reply.buttons), (_ROWS - len(reply.menus)) * _BUTTONS_A_ROW
    del buttons[room - 3 : -3]
    for button in buttons:
        label = shorten(words(button.label), 80)
        made.add_item(discord.ui.Button(label=label, custom_id=button.id, style=discord.ButtonStyle[button.style]))
    made.stop()
    return made


def _select(menu: Menu) -> discord.ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=shorten(words(choice.label), 100),
            value=choice.value,
            description=shorten(words(choice.about), 100) or None,
            default=choice.chosen,
        )
        for choice in menu.choices
    ]
    placeholder = shorten(words(menu.placeholder), 150)
    return discord.ui.Select(
        custom_id=menu.id, placeholder=placeholder, options=options, max_values=min(menu.most, len(options))
    )
