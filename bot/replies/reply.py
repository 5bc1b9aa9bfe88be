"""What a command answers, whichever front end shows it.

A Reply is a Body of lines, whose words are in `spans.py`, and its controls. Each button, menu and form stands for an
Action. The journal stores lines, controls and actions in these shapes, so they change only with a migration.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self, TypeAlias

import msgspec
from msgspec import Struct, field

from bot.replies.spans import DOT, Text, joined, prose, say
from engine.refusal import Refusal

# Lines


class Line(Struct, frozen=True, array_like=True, forbid_unknown_fields=True, tag="line"):
    """One line of a reply. It is not drawn if its text comes to nothing."""

    text: Text
    style: Literal["plain", "heading", "small", "bullet", "warning"] = "plain"


class Captioned(Struct, frozen=True, array_like=True, forbid_unknown_fields=True, tag="captioned"):
    """A name with a caption, which stands beside it if there is room and below it if not."""

    text: Text
    caption: Text


class Chart(Struct, frozen=True, array_like=True, forbid_unknown_fields=True, tag="chart"):
    """Bars. Each row is a label, a size and a figure."""

    rows: tuple[tuple[str, float, str], ...]


Block: TypeAlias = Line | Captioned | Chart
Body: TypeAlias = tuple[Block, ...]


def lines(*items: Body | Block | Text | None) -> Body:
    """The items that are not empty, in order. A text makes a plain line."""
    body: list[Block] = []
    for item in filter(None, items):
        if isinstance(item, (Line, Captioned, Chart)):
            body.append(item)
        elif isinstance(item, tuple):
            body += item
        else:
            body.append(Line(item))
    return tuple(body)


def plain_lines(*items: Line | Text | None) -> tuple[Line, ...]:
    """As `lines`, where there are to be nothing but lines."""
    return tuple([item if isinstance(item, Line) else Line(item) for item in items if item])


def heading(*parts: Text | None) -> Line:
    return Line(joined(parts, ""), "heading")


def small(*parts: Text | None) -> Line | None:
    """A line of small print, with dots between its parts."""
    text = joined(parts, DOT)
    if text:
        return Line(text, "small")
    return None


def hint(words: str) -> Line:
    """Small print in our own words, as for `prose`."""
    return Line(prose(words), "small")


def bullet(*parts: Text) -> Line:
    return Line(say(*parts), "bullet")


# Controls

GONE = "That button has expired. Type the command again."
LAPSED = "That button has lapsed. Type the command again."


class Action(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind"):
    """A declared payload, whose tag names its handler. Old messages and the journal hold these, so both stay put.

    A few plain strings and numbers travel in the control's `id`. Anything more waits in the journal, by `Scope.offer`.
    """

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)

    @property
    def id(self) -> str:
        return ":".join(map(str, (self.tag(), *msgspec.structs.astuple(self))))

    @classmethod
    def from_id(cls, control_id: str) -> Self:
        """Fields that the id leaves off take their defaults."""
        values = control_id.split(":")[1:]
        try:
            return msgspec.convert(dict(zip(cls.__struct_fields__, values, strict=False)), cls, strict=False)
        except msgspec.ValidationError:
            raise Refusal(GONE) from None


def tag_of(control_id: str) -> str:
    return control_id.partition(":")[0]


ButtonStyle: TypeAlias = Literal["primary", "secondary", "danger"]


class Button(Struct, frozen=True, forbid_unknown_fields=True):
    label: Text
    id: str
    """An Action's."""
    style: ButtonStyle = "secondary"

    def choosing(self, choice: str, label: Text = "", style: ButtonStyle | None = None) -> "Button":
        """Several buttons can share one offer, and be told apart by their choice."""
        return Button(label or self.label, f"{self.id}:{choice}", style or self.style)


class Choice(Struct, frozen=True, forbid_unknown_fields=True):
    label: Text
    value: str
    about: Text = ""
    chosen: bool = False


class Menu(Struct, frozen=True, forbid_unknown_fields=True):
    """Choosing from it runs its action, like a button. It holds 1 to 25 choices."""

    placeholder: Text
    id: str
    choices: tuple[Choice, ...]
    most: int = 1
    """How many may be chosen at once."""


class Field(Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    value: str = ""
    length: int = 100
    hint: str = ""
    paragraph: bool = False
    required: bool = True
    choices: tuple[Choice, ...] = ()
    """These make it a menu. Its `value` and its answer are then the chosen values, with commas between."""
    most: int = 1


class Form(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    id: str
    """As for a button. Submitting the form runs the same action, with the answers."""
    fields: tuple[Field, ...]


# The reply


class File(NamedTuple):
    name: str
    content: bytes


@dataclass(slots=True)
class Reply:
    body: Body = ()
    """A front end that cannot show it all at once pages it."""
    buttons: Sequence[Button] = ()
    private: bool = False
    summary: Text | None = None
    """Its line in the history. For a roll or a change, None stands for the text of the reply's first line."""
    menus: Sequence[Menu] = ()
    """At most four."""
    file: File | None = None
    form: Form | None = None
    pings: Sequence[int] = ()
    """The members whom a mention may notify."""
    in_place: bool = False
    """Replaces the message whose control was used."""
    paged: bool = False
    """Its body is known to fit one message."""
    echo: bool = False
    """Shows the pressed message again, in place of a body."""
    following: Sequence["Reply"] = ()
    """New messages that go after it, such as the next turn's card. They share its entry, and so its Undo."""
    later: Callable[[], "Reply"] | None = None
    """Work that needs no table and could be slow. It runs in a thread, and its reply is the real one."""

    def replaces(self, *, private: bool) -> bool:
        """Whether it takes the place of a pressed message that is this private. An edit cannot change who sees one."""
        return self.in_place and self.private == private


EventualReply: TypeAlias = Reply | Awaitable[Reply]
"""A command is asynchronous only if it reads the journal, or is long enough that it must let others run."""


async def ready(reply: EventualReply) -> Reply:
    return reply if isinstance(reply, Reply) else await reply


class RichRefusal(Refusal):
    """A refusal that brings more than words."""

    def __init__(
        self, cause: str, *, more: Body = (), buttons: Sequence[Button] = (), offers: Sequence[tuple[str, Action]] = ()
    ) -> None:
        super().__init__(cause)
        self.more = more
        """The lines below."""
        self.buttons = buttons
        self.offers = offers
        """Labels with actions that are to wait in the journal, so that what was typed is not lost."""
        self.source: object = None
        """The option's or the field's value that was refused: a text or an upload."""
        self.source_text = ""
        self.endings: Mapping[str, str] = {}
        """Labels of buttons that run the command again, each with what it adds to `source_text`."""


def refusal_reply(refusal: Refusal | str) -> Reply:
    warning = Line(prose(str(refusal)), "warning")
    if isinstance(refusal, RichRefusal):
        return Reply(lines(warning, refusal.more), refusal.buttons, private=True)
    return Reply(lines(warning), private=True)


# The actions that any reply may carry


class Undo(Action, frozen=True, tag="undo"):
    entry: int


class Redo(Action, frozen=True, tag="redo"):
    undo: int
    """The undo's own entry."""


class Pages(Action, frozen=True, tag="page"):
    pages: tuple[Body, ...]


class Reveal(Action, frozen=True, tag="reveal"):
    """A secret roll, as it waits for its roller to show it."""

    body: Body
    buttons: tuple[Button, ...]
    pings: tuple[int, ...] = ()


class View(Reveal, frozen=True, tag="view"):
    """A roll for the GM."""


class Share(Action, frozen=True, tag="share"):
    """Shows a private reply to the channel, just as it stands."""

    member: int


class Rerun(Action, frozen=True, tag="rerun"):
    """A whole command, ready to be run by the member who typed it."""

    command: str
    options: dict[str, str | int | bool | None]
    files: dict[str, str] = field(default_factory=dict)
    """The name of each upload, by its option, which holds its text."""
    defaults: dict[str, str] = field(default_factory=dict)
    """What it took for granted when it was offered, such as who acts."""


class Resubmit(Action, frozen=True, tag="resubmit"):
    """A form that was refused, with its answers corrected."""

    form_id: str
    answers: tuple[str, ...]


class Answered(Action, frozen=True, tag="answered"):
    """A command or a form that raised a question, with one answer to it."""

    option: str
    """The option or the field, by its place, whose text gains the `ending`."""
    ending: str
    asked: Rerun | Resubmit | None = None
    """It may hold a whole upload, so only the first of a question's answers has it."""


class Refill(Action, frozen=True, tag="refill"):
    """A form that was refused, as it was filled in."""

    form: Form
