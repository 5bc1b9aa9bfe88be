"""Naming, adding and seating characters."""

import re
from collections.abc import Collection, Iterable

from bot.table import limits, visibility
from bot.table.records import AnyCharacter, Character, Gifts, Seat
from bot.table.scope import Scope
from engine.reading.character_names import MENTION, PARTY, PARTY_NAMES, read_list, read_range
from engine.refusal import Refusal
from engine.text import as_seen, clean, fold, plain, quote

_REMEMBERED = 50


def read_name(typed: str, what: str = "name") -> str:
    """The new name of a character, a condition, a task, a macro or a campaign."""
    return read_stored_name(as_seen(typed), what)


def read_stored_name(typed: str, what: str = "name") -> str:
    """A name from a file, which may be one that looks blank."""
    name = clean(typed)
    if not fold(name):
        raise Refusal(f"The {what} is empty. Give it a letter or two.")
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"{quote(name)} is too long: a {what} has at most {limits.NAME_LENGTH} characters.")
    return name


def check_names(table: Scope, names: Iterable[str], *, renaming: Collection[str] = ()) -> None:
    """Refuses a new name that reads as a pattern, or is taken.

    It is taken only by someone the caller knows of, so a guess confirms nothing.
    """
    others = (other for other in table.records.all(Character).values() if other.id not in renaming)
    taken = {fold(name) for other in others if (name := visibility.known_as(table, other))}
    for name in names:
        _check_is_no_pattern(name, taken)
        if fold(name) in taken:
            raise _taken(name)
        taken.add(fold(name))


def check_apart(table: Scope, characters: Collection[AnyCharacter]) -> None:
    """Refuse if two player characters, or two NPCs, would share a name."""
    ids = {character.id for character in characters}
    taken = {(fold(other.name), other.npc) for other in table.records.all(Character).values() if other.id not in ids}
    for character in characters:
        if (fold(character.name), character.npc) in taken:
            raise _taken(character.name)
        taken.add((fold(character.name), character.npc))


def _taken(name: str) -> Refusal:
    return Refusal(f"There is already a character called {quote(name)}. Choose another name.")


def _check_is_no_target(name: str) -> None:
    if fold(name) == PARTY or MENTION.fullmatch(name):
        raise Refusal(f"{quote(name)} already means something as a target. Choose another name.")


def _check_is_no_pattern(name: str, taken: Collection[str]) -> None:
    _check_is_no_target(name)
    text = plain(name)
    items = read_list(text, lambda _: False)
    is_list = len(items) > 1 and all(fold(item.text) in taken or fold(item.text) in PARTY_NAMES for item in items)
    bare = visibility.without_mark(re.sub(r"\*|^[- ]+", " ", text).strip())[0]
    if bare != text or is_list or fold(text) in PARTY_NAMES or read_range(text) or MENTION.search(text):
        cause = f"{quote(name)} would read as a pattern or a list of names."
        meant = [clean(bare)] if bare and bare != text else []
        raise Refusal(cause, typed=name, meant=meant, hint="Choose another name.")


def check_newcomers(table: Scope, names: list[str]) -> None:
    check_room_for(table, len(names))
    check_names(table, names)


def add_characters(table: Scope, characters: list[AnyCharacter], *, from_file: bool = False) -> list[AnyCharacter]:
    """Gives each its id. A file may hold names that could not be typed anew."""
    check_room_for(table, len(characters))
    if from_file:
        for character in characters:
            _check_is_no_target(character.name)
    else:
        check_names(table, [character.name for character in characters])
    added = [character.updated(id=f"{table.call.id:x}.{next(table.serial)}") for character in characters]
    check_apart(table, added)
    for character in added:
        table.records.put(character)
    return added


def check_room_for(table: Scope, more: int) -> None:
    count = table.count_on_server(Character) + more
    limits.check_room(count, limits.CHARACTERS, "characters a server", "/character delete")
    check_share(table, table.member, more)


def check_share(table: Scope, member: int, more: int) -> None:
    """Refuses to let anyone but a GM bring a member past their share of the server. One who has more keeps them."""
    if table.gm:
        return
    owned = gained = 0
    for campaign in table.campaigns:
        records = table.records.of_campaign(campaign)
        gifts = records.get_or_blank(Gifts, str(member))
        for character in records.all(Character).values():
            if character.owner == member or character.id in gifts.characters:
                owned += 1
                if records.before(Character, character.id) is None:
                    gained += 1
    if more or gained:
        what = "characters a member who is no GM, with any given away that their new owner has yet to `/character use`"
        limits.check_room(owned + more, limits.OWN_CHARACTERS, what, "/character delete")


def note_gift(table: Scope, character: AnyCharacter) -> None:
    """So that a player cannot fill the server in the names of members who never asked."""
    if not table.gm:
        gifts = table.records.get_or_blank(Gifts, str(table.member))
        earlier = [other.id for other in table.existing(gifts.characters) if other.id != character.id]
        table.records.put(gifts.updated(characters=(*earlier, character.id)))


def accept_gift(table: Scope, character: AnyCharacter) -> None:
    """A character that its owner has chosen no longer counts for whoever gave it."""
    if character.owner == table.member:
        for gifts in list(table.records.all(Gifts).values()):
            if character.id in gifts.characters:
                others = tuple(other for other in gifts.characters if other != character.id)
                table.records.put(gifts.updated(characters=others))


def seat(table: Scope, member: int, character: AnyCharacter, *, active: bool = True) -> None:
    """Makes it the member's active character.

    Without `active`, the character takes over only if the member has no other in that game.
    """
    before = table.records.get_or_blank(Seat, str(member))
    others = [other for other in before.characters if other != character.id][: _REMEMBERED - 1]
    if active:
        table.records.put(Seat(before.id, (character.id, *others), character.game))
    else:
        table.records.put(Seat(before.id, (*others, character.id), before.game or character.game))


def welcome(table: Scope, character: AnyCharacter) -> None:
    """A new player character becomes the caller's active one, unless one of theirs is in a fight, as a summoner is.

    A new NPC only sets the game that they last used.
    """
    if character.npc:
        before = table.records.get_or_blank(Seat, str(table.member))
        table.records.put(before.updated(game=character.game))
    else:
        seat(table, table.member, character, active=not is_fighting(table))


def is_fighting(table: Scope) -> bool:
    """Whether a character of the caller's own is in one of the campaign's fights."""
    return any(character.owner == table.member for character in table.in_any_fight())
