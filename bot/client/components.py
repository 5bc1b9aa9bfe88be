"""A Reply as the arguments that discord.py sends, and the use of its buttons, menus and forms as a Press."""

import re
import secrets
from collections.abc import Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from math import ceil
from typing import Any, TypeAlias

import discord

from bot.client.paging import content
from bot.replies.reply import Button, Choice, Field, Form, Menu, Reply
from bot.replies.walk import words
from bot.table.call import Press
from engine.text import shorten

Component: TypeAlias = dict[str, Any]

_ROWS, _BUTTONS_A_ROW, _CHOICES = 5, 5, 25
_ROW, _BUTTON, _MENU = 1, 2, 3
_STYLES = {"primary": 1, "secondary": 2, "danger": 4}
_CLOSING_BUTTONS = 3
"""Undo, More and Reveal come last, and stay buttons however many others there are."""
_OVERFLOW = "+"
"""Begins the id of a menu whose choices stand for buttons."""
_SERIAL = re.compile(r"^#[0-9a-f]{8}")
"""Begins the id of a form."""


class Rows(discord.ui.View):
    """Components that are ready to send, since discord.py's items are slow to build.

    It is finished from the start, so discord.py keeps none in memory: presses are routed by id alone.
    """

    def __init__(self, menus: Sequence[Menu], buttons: Sequence[Button]) -> None:
        super().__init__(timeout=None)
        overflow, buttons = _with_overflow(buttons, _ROWS - len(menus))
        self._rows: list[Component] = []
        for menu in (*menus, *overflow):
            self._rows.append({"type": _ROW, "components": [_menu(menu)]})
        for start in range(0, len(buttons), _BUTTONS_A_ROW):
            row = buttons[start : start + _BUTTONS_A_ROW]
            self._rows.append({"type": _ROW, "components": list(map(_button, row))})

    def to_components(self) -> list[Component]:
        return self._rows

    def is_finished(self) -> bool:
        return True


@lru_cache(maxsize=1024)
def _lone_button(button: Button) -> Rows:
    """Even an empty View is slow to build, and a member's Share is the same each time."""
    return Rows((), [button])


def unique_id(form: Form) -> str:
    """A phone may show the first form that it saw with an id, so no two openings share one."""
    return f"#{secrets.token_hex(4)}{form.id}"


def press_of(interaction: discord.Interaction) -> Press:
    data: Any = interaction.data
    control_id, chosen = data["custom_id"], data.get("values", ())
    if interaction.type is discord.InteractionType.modal_submit:
        return Press.of(_SERIAL.sub("", control_id), answers=list(_answers(data["components"])))
    private = bool(interaction.message and interaction.message.flags.ephemeral)
    if control_id.startswith(_OVERFLOW):
        return Press.of(chosen[0], private=private)
    return Press.of(control_id, chosen=chosen, private=private)


def _with_overflow(buttons: Sequence[Button], rows: int) -> tuple[list[Menu], Sequence[Button]]:
    """Menus for the buttons that these rows have no room for, and the buttons that are left."""
    excess = len(buttons) - rows * _BUTTONS_A_ROW
    if excess <= 0:
        return [], buttons
    rows_needed = ceil(excess / (_CHOICES - _BUTTONS_A_ROW))  # A menu takes the row of five buttons.
    menu_rows = min(rows_needed, max(rows - 1, 1))
    room = (rows - menu_rows) * _BUTTONS_A_ROW
    if not room:
        return _as_menus(buttons, menu_rows), ()
    opening = room - _CLOSING_BUTTONS
    kept = [*buttons[:opening], *buttons[-_CLOSING_BUTTONS:]]
    return _as_menus(buttons[opening:-_CLOSING_BUTTONS], menu_rows), kept


def _as_menus(buttons: Sequence[Button], rows: int) -> list[Menu]:
    left_out = len(buttons) - rows * _CHOICES
    placeholder = "More…"
    if left_out > 0:
        placeholder += f" ({left_out} others do not fit)"
    choices = tuple(Choice(button.label, button.id) for button in buttons)
    menus = []
    for row in range(rows):
        start = row * _CHOICES
        menus.append(Menu(placeholder, f"{_OVERFLOW}{row}", choices[start : start + _CHOICES]))
    return menus


def _button(button: Button) -> Component:
    label = shorten(words(button.label), 80)
    return {"type": _BUTTON, "style": _STYLES[button.style], "label": label, "custom_id": button.id}


def _menu(menu: Menu) -> Component:
    return {
        "type": _MENU,
        "custom_id": menu.id,
        "placeholder": shorten(words(menu.placeholder), 150),
        "options": [_option(choice) for choice in menu.choices],
        "min_values": 1,
        "max_values": min(menu.most, len(menu.choices)),
    }


def _option(choice: Choice) -> Component:
    option = {"label": shorten(words(choice.label), 100), "value": choice.value, "default": choice.chosen}
    if about := words(choice.about):
        option["description"] = shorten(about, 100)
    return option


def _answers(components: Sequence[Any]) -> Iterator[str]:
    """What a submitted form's fields hold, in order."""
    for component in components:
        if "custom_id" in component:
            yield component.get("value") or ", ".join(component.get("values") or ())
        else:
            yield from _answers(component.get("components") or [component["component"]])


def replaces(reply: Reply, interaction: discord.Interaction) -> bool:
    """Whether the reply is an edit of the pressed message, and not a new one."""
    return interaction.message is not None and reply.replaces(private=interaction.message.flags.ephemeral)


def message(reply: Reply, interaction: discord.Interaction[Any]) -> dict[str, Any]:
    """The arguments that sending and following up share."""
    arguments: dict[str, Any] = {}
    if reply.echo and interaction.message:
        arguments["content"] = interaction.message.content
    else:
        arguments["content"] = content(reply.body, interaction.client.symbols)
    if len(reply.buttons) == 1 and not reply.menus:
        arguments["view"] = _lone_button(reply.buttons[0])
    elif reply.buttons or reply.menus:
        arguments["view"] = Rows(reply.menus, reply.buttons)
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
    made = discord.ui.Modal(title=form.title, custom_id=unique_id(form))
    for place, field in enumerate(form.fields):
        made.add_item(discord.ui.Label(text=field.label, component=_input(field, str(place))))
    made.stop()  # Or discord.py would keep it in memory. Its answers are routed by id alone.
    return made


def _input(field: Field, custom_id: str) -> discord.ui.Item[Any]:
    if field.choices:
        chosen = field.value.split(", ")
        options = [
            discord.SelectOption(label=words(choice.label), value=choice.value, default=choice.value in chosen)
            for choice in field.choices
        ]
        return discord.ui.Select(
            custom_id=custom_id,
            options=options,
            min_values=int(field.required),
            max_values=min(field.most, len(options)),
            required=field.required,
        )
    return discord.ui.TextInput(
        custom_id=custom_id,
        style=discord.TextStyle.paragraph if field.paragraph else discord.TextStyle.short,
        default=field.value or None,
        placeholder=field.hint or None,
        max_length=field.length,
        required=field.required,
    )
