"""What the players may know of a character, and the ways in which a reply says so.

`players_know` is the one rule. A command says what its words tell of, and leaves the choice to this module:

- `secret` marks words, which `disclose` shows to a GM in private and to nobody else.
- `unless_secret` is for what everyone gets alike, such as a menu, or what is not worth telling a GM.
- `confided` keeps a whole reply private.
- `in_view` leaves out those whom the players must not know to be there.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias, TypeVar

from bot.replies.reply import Line, Reply, plain_lines
from bot.replies.spans import ForGms, Name, Text
from bot.table.records import AnyCharacter, Character, SheetT, TrackerT
from bot.table.scope import Scope

T = TypeVar("T")
Fact: TypeAlias = Literal["sheet", "presence", "name"]
"""A character's traits and numbers, that it is there now, or that there is any such character."""


def players_know(character: AnyCharacter | None, fact: Fact) -> bool:
    """Whether a fact is public.

    An NPC's sheet never is. Nothing is while it is `hidden`, and its presence is not while its tracker says `unseen`.
    """
    if character is None or not character.npc:
        return True
    if fact == "sheet" or character.hidden:
        return False
    return fact == "name" or not getattr(character.tracker, "unseen", False)


def named(character: AnyCharacter) -> Name:
    return Name(character.id, character.name, character.owner)


def secret(character: AnyCharacter | None, text: Text, otherwise: Text = "", *, fact: Fact = "sheet") -> Text:
    """Text that tells of a character. Whoever may not know the fact sees `otherwise`."""
    if players_know(character, fact) or text == otherwise:
        return text
    return ForGms(text, otherwise)


def secret_lines(character: AnyCharacter, shown: Sequence[Line], otherwise: Text = "") -> tuple[Line, ...]:
    """As `secret`, for several lines that give way to one, or to none."""
    if players_know(character, "sheet"):
        return tuple(shown)
    marked = [Line(secret(character, line.text), line.style) for line in shown]
    return plain_lines(*marked, secret(character, "", otherwise))


def secret_dice(scope: Scope, character: AnyCharacter | None, text: Text) -> Text:
    """Dice whose very number or sides would tell of a character's sheet. They stay out of public statistics too."""
    if text and not players_know(character, "sheet"):
        scope.entry.hidden_dice = True
    return secret(character, text)


def unless_secret(character: AnyCharacter | None, told: T, otherwise: T, *, fact: Fact = "sheet") -> T:
    """What tells of a character, or else what stands in for it. Even a GM gets `otherwise`."""
    if players_know(character, fact):
        return told
    return otherwise


def confided(reply: Reply, characters: Iterable[AnyCharacter], *, fact: Fact = "sheet") -> Reply:
    """A reply that tells this fact of each of these characters, and so is private if any of those is secret."""
    if not all(players_know(character, fact) for character in characters):
        reply.private = True
    return reply


def in_view(
    characters: Iterable[Character[SheetT, TrackerT]], *, fact: Fact = "presence"
) -> list[Character[SheetT, TrackerT]]:
    """Those whom an order, a menu or a list may show."""
    return [character for character in characters if players_know(character, fact)]
