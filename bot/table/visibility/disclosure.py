"""Turning the facts in a reply into what its audience sees."""

from functools import cached_property

from bot.replies.reply import Body, Button, Choice, Menu, Reply
from bot.replies.spans import Extra, ForGms, Name, Reference, Text
from bot.replies.walk import rewrite, rewrite_body
from bot.storage.entry import Visibility
from bot.table.records import AnyCharacter, Character, Sighting
from bot.table.scope import Scope
from bot.table.visibility.facts import players_know
from bot.table.visibility.knowledge import NPC_MARK, SOMEONE, player_characters, seen_as
from engine.text import fold


def disclose(scope: Scope, reply: Reply) -> list[Name | Reference]:
    """Rewrites the reply for its audience, and settles who may see its entry. Returns everyone whom it names."""
    entry = scope.entry
    if entry.visibility in ("private", "npc"):
        reply.private = True
    revealable = entry.visibility in ("secret", "gm")
    audience = _Audience(scope, gms_only=scope.gm and reply.private and not revealable, by_gm=scope.gm)
    audience.read(reply)
    if reply.summary:
        reply.summary = rewrite(reply.summary, audience.sees)
    if entry.visibility is None:
        entry.visibility = _visibility_of(reply, told_gm_secrets=scope.gm and audience.met_secrets)
    if scope.gm and audience.met_secrets and not (reply.private or revealable):
        _note_sightings(scope, audience.people)
    people = audience.people
    for following in reply.following:
        people += _disclose_following(scope, following)
    return people


def _disclose_following(scope: Scope, reply: Reply) -> list[Name | Reference]:
    """It has an audience of its own: a public card may follow a private result."""
    audience = _Audience(scope, gms_only=scope.gm and reply.private, by_gm=scope.gm)
    audience.read(reply)
    if scope.gm and not reply.private:
        _note_sightings(scope, audience.people)
    return audience.people


def for_players(scope: Scope, body: Body) -> Body:
    """As the players in this channel may know it, even if a GM has asked. It is for a private reply with Share."""
    return rewrite_body(body, _Audience(scope, gms_only=False, by_gm=False).sees)


def guard_hidden(scope: Scope, reply: Reply) -> None:
    """Settles a GM's public reply that names a hidden NPC. A roll is an act, and shows it. All else stays private."""
    if not scope.gm or reply.private or scope.entry.visibility not in (None, "public"):
        return
    hidden = {character.id: character for character in scope.in_any_fight() if _stays_hidden(scope, character)}
    if not hidden:
        return
    audience = _Audience(scope, gms_only=False, by_gm=True)
    rewrite_body(reply.body, audience.sees)
    named = [hidden[name.character] for name in audience.people if isinstance(name, Name) and name.character in hidden]
    if named and (scope.dice.thrown or scope.entry.visibility == "public"):
        for character in named:
            scope.records.put(character.updated(hidden=False))
    elif named:
        reply.private = True


def _stays_hidden(scope: Scope, character: AnyCharacter) -> bool:
    """One whose first act is being undone is hidden again, but the players have seen that act."""
    before = scope.records.before(Character, character.id)
    was_known = before is not None and players_know(before, "name")
    return not (was_known or players_know(character, "name"))


class _Audience:
    def __init__(self, scope: Scope, *, gms_only: bool, by_gm: bool) -> None:
        """What is said `by_gm` may name an NPC that the players have not met."""
        self._scope, self._gms_only, self._by_gm = scope, gms_only, by_gm
        self.people: list[Name | Reference] = []
        self.met_secrets = False

    def sees(self, span: Name | Reference | ForGms | Extra) -> Text:
        if isinstance(span, Name):
            if span.owner is None:
                span = self._npc_name(span)
            self.people.append(span)
        elif isinstance(span, ForGms):
            self.met_secrets = True
            return span.text if self._gms_only else span.otherwise
        elif isinstance(span, Reference) and span.to == "member":
            self.people.append(span)
        return span

    def read(self, reply: Reply) -> None:
        """Rewrites all that the reply shows."""
        reply.body = rewrite_body(reply.body, self.sees)
        reply.buttons = list(map(self._button, reply.buttons))
        reply.menus = list(map(self._menu, reply.menus))

    def _button(self, button: Button) -> Button:
        return Button(rewrite(button.label, self.sees), button.id, button.style)

    def _menu(self, menu: Menu) -> Menu:
        choices = tuple(
            Choice(rewrite(choice.label, self.sees), choice.value, rewrite(choice.about, self.sees), choice.chosen)
            for choice in menu.choices
        )
        return Menu(rewrite(menu.placeholder, self.sees), menu.id, choices, menu.most)

    def _npc_name(self, name: Name) -> Name:
        self.met_secrets = True
        shown: str | None = name.name
        if not (name.disclosed or self._by_gm):
            shown = seen_as(self._scope, self._scope.records.get(Sighting, name.character))
        # Only the NPC is marked: a mark on the player character would tell of the NPC.
        if shown and fold(shown) in self._players_names:
            shown += NPC_MARK
        return Name(name.character, shown or SOMEONE, None, disclosed=True)

    @cached_property
    def _players_names(self) -> dict[str, AnyCharacter]:
        return player_characters(self._scope)


def _visibility_of(reply: Reply, *, told_gm_secrets: bool) -> Visibility:
    if not reply.private:
        return "public"
    if told_gm_secrets:
        return "npc"
    return "private"


def _note_sightings(scope: Scope, people: list[Name | Reference]) -> None:
    """Records the NPCs that a GM's public reply names. A name that one no longer has is old news."""
    for name in people:
        if not isinstance(name, Name) or name.owner is not None:
            continue
        character = scope.character(name.character)
        if character is None or name.name not in (character.name, character.name + NPC_MARK):
            continue
        sighting = scope.records.get(Sighting, character.id) or Sighting(character.id, {})
        if seen_as(scope, sighting) != character.name:
            scope.records.put(sighting.updated(names=sighting.names | {str(scope.call.channel): character.name}))
