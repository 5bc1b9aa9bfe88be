"""What a command answers, whichever front end shows it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from engine.refusal import Refusal


@dataclass(frozen=True)
class Button:
    label: str
    id: str
    """The action, a colon, and whatever the action needs."""
    style: Literal["primary", "secondary", "danger"] = "secondary"

    def choosing(self, choice: str) -> "Button":
        """Several buttons can share one offer, and be told apart by their choice."""
        return replace(self, id=f"{self.id}:{choice}")


@dataclass(frozen=True)
class Field:
    label: str
    value: str = ""
    length: int = 100
    hint: str = ""
    paragraph: bool = False
    required: bool = True


@dataclass(frozen=True)
class Form:
    title: str
    id: str
    """As for a button. Submitting the form runs the same action, with the answers."""
    fields: Sequence[Field]


class File(NamedTuple):
    name: str
    content: bytes


@dataclass(slots=True)
class Reply:
    text: str = ""
    """Markdown. Text that is too long for a message is paged."""
    buttons: Sequence[Button] = ()
    private: bool = False
    summary: str | None = None
    """Its line in the history. For a roll or a change, None stands for the reply's first line."""
    file: File | None = None
    form: Form | None = None
    ping: int | None = None
    """The one member whom a mention may notify."""
    in_place: bool = False
    """Replaces the message whose button was pressed."""
    later: Callable[[], "Reply"] | None = None
    """Work that needs no table and could be slow. It runs in a thread, and its reply is the real one."""


class RichRefusal(Refusal):
    """A refusal that brings more than words."""

    def __init__(
        self, message: str, *, more: str = "", buttons: Sequence[Button] = (), form: Form | None = None
    ) -> None:
        super().__init__(message)
        self.more = more
        """Markdown for the lines below."""
        self.buttons = buttons
        self.form = form
        """A form as it was filled in, so that what was typed is not lost."""
