"""Who may know what. No other module decides that.

Commands state facts, by `named` and `secret`, and `disclose` turns them into what the reply's audience sees.
"""

from collections.abc import Iterable
from functools import cached_property

from sqlalchemy import ColumnElement, exists, or_, true

from bot.replies.blocks import Body
from bot.replies.reply import Button, Choice, Menu, Reply
from bot.replies.text import LIST, Extra, ForGms, Name, Reference, Text, joined, parts_of
from bot.replies.walk import people_in, rewrite, rewrite_body
from bot.storage.entry import Entry, Visibility
from bot.storage.models import entries, subjects
from bot.table.records.campaigns import Sighting
from bot.table.records.characters import AnyCharacter, Character, SheetT, TrackerT
from bot.table.scope import Scope
from engine.refusal import Refusal
from engine.text import fold

SOMEONE = "Someone"
_EVERYWHERE = ""
_NPC_MARK, _PLAYER_MARK = " (NPC)", " (player)"
"""What tells an NPC from a player character of the same name, for someone who knows both."""


# Facts for a reply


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


# What the caller knows


def known_as(scope: Scope, character: AnyCharacter) -> str | None:
    """Players know an NPC only by the name under which it last appeared in this channel, or in a thread's parent."""
    if scope.gm or not character.npc:
        return character.name
    return _seen_as(scope, scope.records.get(Sighting, character.id))


def called(scope: Scope, character: AnyCharacter) -> str:
    """A name for a refusal or a form, which only the caller sees. Typing it finds that character."""
    return each_called(scope, [character])[0]


def each_called(scope: Scope, characters: Iterable[AnyCharacter]) -> list[str]:
    """As `called`, for many at once."""
    shared = _known_npcs(scope).keys() & _player_characters(scope).keys()
    names = []
    for character in characters:
        name = known_as(scope, character) or SOMEONE
        names.append(name + mark_of(character) if fold(name) in shared else name)
    return names


def known(scope: Scope) -> dict[str, AnyCharacter]:
    """Everyone that the caller can name, by what `called` gives, folded."""
    npcs, players = _known_npcs(scope), _player_characters(scope)
    found = npcs | players
    for key in npcs.keys() & players.keys():
        del found[key]
        for character in (npcs[key], players[key]):
            found.setdefault(fold(key + mark_of(character)), character)
    return found


def mark_of(character: AnyCharacter) -> str:
    """What follows its name where an NPC and a player character share one."""
    return _NPC_MARK if character.npc else _PLAYER_MARK


def without_mark(name: str) -> tuple[str, str]:
    """The name itself, and its mark if it has one."""
    for mark in (_NPC_MARK, _PLAYER_MARK):
        if name.lower().endswith(mark.lower()):
            return name[: -len(mark)], mark
    return name, ""


def may_read(scope: Scope, character: AnyCharacter) -> bool:
    """Whether the caller may see its sheet and its numbers."""
    return scope.gm or not character.npc


def check_readable(scope: Scope, character: Character[SheetT, TrackerT]) -> Character[SheetT, TrackerT]:
    return character if may_read(scope, character) else check_control(scope, character)


def check_control(scope: Scope, character: Character[SheetT, TrackerT]) -> Character[SheetT, TrackerT]:
    if not scope.controls(character):
        who = "a GM" if character.npc else "their player or a GM"
        raise Refusal(f"{known_as(scope, character) or 'That character'} is not yours: only {who} can do that.")
    return character


def appeared_here(scope: Scope, channel: int | None) -> bool:
    """Whether what appeared in that channel is known in this one. None stands for every channel."""
    return channel is None or channel in (scope.call.channel, scope.call.parent)


def sees_secret_dice_of(scope: Scope, member: int) -> bool:
    return scope.gm or member == scope.member


def dice_are_public(scope: Scope) -> bool:
    """Whether this command's dice may show in anyone's `/stats`. The reply must have been disclosed."""
    return scope.entry.visibility == "public" and not scope.entry.hidden_dice


# The journal


def entries_seen(scope: Scope, about: AnyCharacter | None = None) -> ColumnElement[bool]:
    """The entries that the caller may list: their own, and public ones from here or that changed their characters.

    `about` is whose history it is. An entry from elsewhere that is listed there would tell who else took part in it.
    """
    if scope.gm:
        return true()
    here = entries.c.channel.is_(None) | entries.c.channel.in_([scope.call.channel, scope.call.parent or 0])
    changed_theirs = exists().where(
        subjects.c.entry == entries.c.id, subjects.c.owner == scope.member, subjects.c.change.is_not(None)
    )
    known_of = here if about and about.owner != scope.member else here | changed_theirs
    return or_(
        (entries.c.visibility == "public") & known_of,
        (entries.c.visibility != "npc") & (entries.c.member == scope.member),
    )


def summary_seen(scope: Scope, entry: Entry) -> Text:
    """The summary of an entry that the caller may list. Of someone else's from elsewhere, they see their own part."""
    if scope.gm or entry.member == scope.member or appeared_here(scope, entry.channel):
        return entry.summary
    theirs = [part for part in parts_of(entry.summary) if any(_is_callers(scope, it) for it in people_in(part))]
    undisclosed = rewrite(joined(theirs, LIST), _undisclosed)
    return undisclosed or "A change to your character"


def was_public_here(scope: Scope, entry: Entry) -> bool:
    """Whether everyone in this channel may know of the entry."""
    return entry.visibility == "public" and appeared_here(scope, entry.channel)


def keep_audience(scope: Scope, entry: Entry) -> bool:
    """For a command that repeats an entry's words: its own is seen by nobody new. Says if its reply must be private."""
    if entry.visibility == "npc":
        scope.entry.visibility = "npc"
    elif entry.visibility == "public" and not appeared_here(scope, entry.channel):
        scope.entry.visibility, scope.entry.channel = "public", entry.channel
        return True
    return entry.visibility != "public"


def may_read_pages(scope: Scope, entry: Entry) -> bool:
    """A private reply's pages are for GMs and its author, unless the author saw them as a GM."""
    return entry.visibility == "public" or scope.gm or (scope.member == entry.member and not entry.details.rank)


# Turning facts into what an audience sees


def disclose(scope: Scope, reply: Reply) -> list[Name | Reference]:
    """Rewrites the reply for its audience, and settles who may see its entry. Returns everyone whom it names."""
    entry = scope.entry
    if entry.visibility in ("private", "npc"):
        reply.private = True
    revealable = entry.visibility in ("secret", "gm")
    audience = _Audience(scope, gms_only=scope.gm and reply.private and not revealable, by_gm=scope.gm)
    reply.body = rewrite_body(reply.body, audience.sees)
    if reply.buttons:
        reply.buttons = [Button(rewrite(it.label, audience.sees), it.id, it.style) for it in reply.buttons]
    if reply.menus:
        reply.menus = [audience.menu(menu) for menu in reply.menus]
    if reply.summary:
        reply.summary = rewrite(reply.summary, audience.sees)
    if entry.visibility is None:
        entry.visibility = _visibility_of(reply, told_gm_secrets=scope.gm and audience.met_secrets)
    if scope.gm and audience.met_secrets and not (reply.private or revealable):
        _note_sightings(scope, audience.people)
    return audience.people


def for_players(scope: Scope, body: Body) -> Body:
    """As the players in this channel may know it, even if a GM has asked. It is for a private reply with Share."""
    return rewrite_body(body, _Audience(scope, gms_only=False, by_gm=False).sees)


class _Audience:
    def __init__(self, scope: Scope, *, gms_only: bool, by_gm: bool) -> None:
        """What is said `by_gm` may name an NPC that the players have not met."""
        self._scope, self._gms_only, self._by_gm = scope, gms_only, by_gm
        self.people: list[Name | Reference] = []
        self.met_secrets = False

    def sees(self, span: Name | Reference | ForGms | Extra) -> Text:
        if isinstance(span, Name):
            span = self._name(span)
            self.people.append(span)
        elif isinstance(span, ForGms):
            self.met_secrets = True
            return span.text if self._gms_only else span.otherwise
        elif isinstance(span, Reference) and span.to == "member":
            self.people.append(span)
        return span

    def menu(self, menu: Menu) -> Menu:
        choices = tuple(
            Choice(rewrite(it.label, self.sees), it.value, rewrite(it.about, self.sees), it.chosen)
            for it in menu.choices
        )
        return Menu(rewrite(menu.placeholder, self.sees), menu.id, choices, menu.most)

    def _name(self, name: Name) -> Name:
        if name.owner is not None:
            return name
        self.met_secrets = True
        shown: str | None = name.name
        if not (name.disclosed or self._by_gm):
            shown = _seen_as(self._scope, self._scope.records.get(Sighting, name.character))
        # Only the NPC is marked: a mark on the player character would tell of the NPC.
        if shown and fold(shown) in self._players_names:
            shown += _NPC_MARK
        return Name(name.character, shown or SOMEONE, None, disclosed=True)

    @cached_property
    def _players_names(self) -> dict[str, AnyCharacter]:
        return _player_characters(self._scope)


def _player_characters(scope: Scope) -> dict[str, AnyCharacter]:
    return {fold(it.name): it for it in scope.records.all(Character).values() if it.owner is not None}


def _known_npcs(scope: Scope) -> dict[str, AnyCharacter]:
    everyone = scope.records.all(Character)
    if scope.gm:
        return {fold(it.name): it for it in everyone.values() if it.owner is None}
    found: dict[str, AnyCharacter] = {}
    for sighting in scope.records.all(Sighting).values():
        character, name = everyone.get(sighting.id), _seen_as(scope, sighting)
        # Of two that appeared under one name, it means the one that still has it.
        if character and character.npc and name and (name == character.name or fold(name) not in found):
            found[fold(name)] = character
    return found


def _visibility_of(reply: Reply, *, told_gm_secrets: bool) -> Visibility:
    if not reply.private:
        return "public"
    return "npc" if told_gm_secrets else "private"


def _seen_as(scope: Scope, sighting: Sighting | None) -> str | None:
    if sighting is None:
        return None
    names, call = sighting.names, scope.call
    return names.get(str(call.channel)) or names.get(str(call.parent)) or names.get(_EVERYWHERE)


def _note_sightings(scope: Scope, people: list[Name | Reference]) -> None:
    """Only a GM's reply can hold a name that was not public already. A name that the NPC no longer has is old news."""
    for name in people:
        if isinstance(name, Name) and name.owner is None:
            character, sighting = scope.character(name.character), scope.records.get(Sighting, name.character)
            shown = character and name.name in (character.name, character.name + _NPC_MARK)
            if character and shown and character.name != _seen_as(scope, sighting):
                names = sighting.names if sighting else {}
                scope.records.put(Sighting(character.id, names | {str(scope.call.channel): character.name}))


def _is_callers(scope: Scope, person: Name | Reference) -> bool:
    return isinstance(person, Name) and person.owner == scope.member


def _undisclosed(span: Name | Reference | ForGms | Extra) -> Text:
    return Name(span.character, span.name, span.owner) if isinstance(span, Name) else span
