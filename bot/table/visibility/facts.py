"""Stating facts in a reply, for `disclose` to show or hide."""

from bot.replies.text import ForGms, Name, Text
from bot.table.records.characters import AnyCharacter
from bot.table.scope import Scope


def is_secret(character: AnyCharacter | None) -> bool:
    """Whether its sheet and its numbers are for GMs alone. A reply that is all about them must be private."""
    return character is not None and character.npc


def named(character: AnyCharacter) -> Name:
    return Name(character.id, character.name, character.owner)


def secret(character: AnyCharacter | None, text: Text, otherwise: Text = "") -> Text:
    """Text that tells of a character's sheet or numbers. Whoever may not know those sees `otherwise`."""
    return ForGms(text, otherwise) if is_secret(character) and text != otherwise else text


def secret_dice(scope: Scope, character: AnyCharacter | None, text: Text) -> Text:
    """Dice whose very number or sides would tell of a character's sheet. They stay out of public statistics too."""
    if text and is_secret(character):
        scope.entry.hidden_dice = True
    return secret(character, text)
