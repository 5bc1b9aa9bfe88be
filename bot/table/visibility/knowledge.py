"""Which characters the caller knows of, by what names, and whose sheets they may read."""

from collections.abc import Iterable, Sequence

from bot.table.records import AnyCharacter, Character, SheetT, Sighting, TrackerT
from bot.table.scope import Scope
from bot.table.visibility.facts import players_know
from engine.refusal import Refusal
from engine.text import fold

SOMEONE = "Someone"
_EVERYWHERE = ""
"""In a Sighting, stands for every channel."""
NPC_MARK, PLAYER_MARK = " (NPC)", " (player)"
"""What tells an NPC from a player character of the same name, for someone who knows both."""


def known_as(scope: Scope, character: AnyCharacter) -> str | None:
    """Players know an NPC only by the name under which it last appeared in this channel, or in a thread's parent."""
    if may_read(scope, character):
        return character.name
    if not has_appeared(scope, character):
        return None
    return seen_as(scope, scope.records.get(Sighting, character.id))


def has_appeared(scope: Scope, npc: AnyCharacter) -> bool:
    """Whether the players in this channel know of the NPC, whoever is asking."""
    return players_know(npc, "name") and seen_as(scope, scope.records.get(Sighting, npc.id)) is not None


def called(scope: Scope, character: AnyCharacter) -> str:
    """A name for a refusal or a form, which only the caller sees. Typing it finds that character."""
    return each_called(scope, [character])[0]


def each_called(scope: Scope, characters: Iterable[AnyCharacter]) -> list[str]:
    """As `called`, for many at once."""
    shared = _known_npcs(scope).keys() & player_characters(scope).keys()
    names = []
    for character in characters:
        name = known_as(scope, character) or SOMEONE
        if fold(name) in shared:
            name += mark_of(character)
        names.append(name)
    return names


def known(scope: Scope) -> dict[str, AnyCharacter]:
    """Everyone that the caller can name, by what `called` gives, folded."""
    npcs, players = _known_npcs(scope), player_characters(scope)
    found = npcs | players
    for key in npcs.keys() & players.keys():
        del found[key]
        for character in (npcs[key], players[key]):
            found.setdefault(fold(key + mark_of(character)), character)
    return found


def mark_of(character: AnyCharacter) -> str:
    """What follows its name where an NPC and a player character share one."""
    return NPC_MARK if character.npc else PLAYER_MARK


def without_mark(name: str) -> tuple[str, str]:
    """The name itself, and its mark if it has one."""
    for mark in (NPC_MARK, PLAYER_MARK):
        if name.lower().endswith(mark.lower()):
            return name[: -len(mark)], mark
    return name, ""


def may_read(scope: Scope, character: AnyCharacter) -> bool:
    """Whether the caller may see its sheet and its numbers."""
    return scope.gm or players_know(character, "sheet")


def check_readable(scope: Scope, character: Character[SheetT, TrackerT]) -> Character[SheetT, TrackerT]:
    if not may_read(scope, character):
        check_control(scope, character)
    return character


def check_control(scope: Scope, character: Character[SheetT, TrackerT]) -> Character[SheetT, TrackerT]:
    if not scope.controls(character):
        who = "a GM" if character.npc else "their player or a GM"
        raise Refusal(f"{known_as(scope, character) or 'That character'} is not yours: only {who} can do that.")
    return character


def controlled(scope: Scope, character_id: str) -> AnyCharacter:
    """The character that a button or a form was made for, who must still be there and be the caller's."""
    return check_control(scope, scope.character_or_refuse(character_id))


def rolling_for(scope: Scope, awaited: Sequence[AnyCharacter]) -> list[AnyCharacter]:
    """Those whom the caller's press rolls for. A GM stands in for players only once their own and the NPCs have."""
    theirs = list(filter(scope.controls, awaited)) or [check_control(scope, awaited[0])]
    return list(filter(scope.plays, theirs)) or theirs


def appeared_here(scope: Scope, channel: int | None) -> bool:
    """Whether what appeared in that channel is known in this one. None stands for every channel."""
    return channel is None or channel in (scope.call.channel, scope.call.parent)


def player_characters(scope: Scope) -> dict[str, AnyCharacter]:
    everyone = scope.records.all(Character).values()
    return {fold(character.name): character for character in everyone if character.owner is not None}


def _known_npcs(scope: Scope) -> dict[str, AnyCharacter]:
    everyone = scope.records.all(Character)
    if scope.gm:
        return {fold(character.name): character for character in everyone.values() if character.owner is None}
    found: dict[str, AnyCharacter] = {}
    for sighting in scope.records.all(Sighting).values():
        character, name = everyone.get(sighting.id), seen_as(scope, sighting)
        if not players_know(character, "name"):
            continue
        # Of two that appeared under one name, it means the one that still has it.
        if character and character.npc and name and (name == character.name or fold(name) not in found):
            found[fold(name)] = character
    return found


def seen_as(scope: Scope, sighting: Sighting | None) -> str | None:
    if sighting is None:
        return None
    names, call = sighting.names, scope.call
    return names.get(str(call.channel)) or names.get(str(call.parent)) or names.get(_EVERYWHERE)
