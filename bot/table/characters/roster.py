"""Finding characters by what was typed, among those that the caller may know of."""

from collections.abc import Iterable
from typing import Any, Literal
from zlib import crc32

from bot.replies.reply import Action, Button, Reply, Rerun, RichRefusal, lines
from bot.replies.spans import listed
from bot.table import visibility
from bot.table.characters.lookup import Lookup, natural
from bot.table.codec import KINDS
from bot.table.game import AnyGame, Game
from bot.table.library import Library
from bot.table.records import AnyCharacter, Character, Seat, SheetT, TrackerT
from bot.table.scope import Scope
from bot.table.visibility import named
from engine.reading.character_names import MENTION, PARTY, PARTY_NAMES, Item, read_list, read_range
from engine.refusal import Refusal
from engine.text import fold, plain, quote


def in_order(characters: Iterable[AnyCharacter]) -> list[AnyCharacter]:
    """The characters sorted by name, with Wolf 2 before Wolf 10."""
    return sorted(characters, key=lambda character: natural(fold(character.name)))


class NewCharacter(Action, frozen=True, tag="create"):
    """Opens the form for a new character, and takes it back."""

    game: str
    npc: Literal["npc", ""] = ""
    copies: str = ""


def create_button(game: AnyGame) -> Button:
    """Opens the form for a player's own character."""
    return Button("Create a character", NewCharacter(game.key).id, "primary")


class NoCharacter(RichRefusal):
    """The caller needs a character, and has none."""


class Roster:
    """A campaign's characters, as the caller can name them.

    Where a method takes a game, None means any game, with the one in force deciding the defaults.
    """

    __slots__ = ("_library", "_records", "_scope")

    def __init__(self, scope: Scope, library: Library) -> None:
        self._scope, self._library, self._records = scope, library, scope.records

    # Defaults

    def active(
        self, game: Game[SheetT, TrackerT] | None, member: int | None = None
    ) -> Character[SheetT, TrackerT] | None:
        """A member's active character in a game; with no game, the one that they last created or used."""
        for character_id in self._records.get_or_blank(Seat, str(member or self._scope.member)).characters:
            character = self._records.get(Character, character_id)
            if character is None or not _is_of(game, character):
                continue
            if member is None and self._scope.controls(character):
                return character
            if member is not None and character.owner == member:
                return character
        return None

    def default(self, game: Game[SheetT, TrackerT] | None) -> Character[SheetT, TrackerT] | None:
        """Who acts if nobody is named: the caller's character whose turn it is, else their active one."""
        character = self.with_the_turn(game) or self._active_in_force(game)
        return self._scope.character_by_default(_question("actor", game), character)

    def with_the_turn(self, game: AnyGame | None) -> AnyCharacter | None:
        """Who is next to act in this channel's fight, if the caller plays them."""
        acting = self._library.next_to_act(self._scope)
        if acting and self._scope.plays(acting) and _is_of(game, acting):
            return acting
        return None

    def _active_in_force(self, game: Game[SheetT, TrackerT] | None) -> Character[SheetT, TrackerT] | None:
        """With no game asked for, the caller's active character in the game in force, or else in any."""
        if game:
            return self.active(game)
        return self.active(self._game_in_force()) or self.active(None)

    def missing(self, game: AnyGame | None, why: str = "") -> Refusal:
        """The refusal for a caller who needs a character and has none."""
        game = game or self._game_in_force()
        if self._scope.call.kind == "outside":
            return Refusal(
                f"{why} Characters live on a server that has added Tallybones. Here, roll dice: `/roll 5d`.".strip()
            )
        if not why and (other := self.active(self._game_in_force())):
            return self._library.games[other.game].mismatch(other.name, game)
        text = f"{why} You have no active {game.title} character. Make one with `/character create`, or name one."
        return NoCharacter(text.strip(), buttons=[create_button(game)])

    # Typed names

    def find(self, typed: str, game: Game[SheetT, TrackerT] | None = None) -> Character[SheetT, TrackerT]:
        """One character by name or @mention, whoever controls them."""
        return self._of(game, self._one(Item(typed, typed), Lookup(self._scope), game))

    def controlled_one(
        self, typed: str | None, game: Game[SheetT, TrackerT] | None = None
    ) -> Character[SheetT, TrackerT]:
        """The `character` option: someone whom the caller controls."""
        return visibility.check_control(self._scope, self.named_or_default(typed, game))

    def controlled_if_named(self, typed: str | None) -> AnyCharacter | None:
        """The `character` option of a roll, which may do without one."""
        if typed:
            return self.controlled_one(typed)
        return None

    def named_or_default(
        self, typed: str | None, game: Game[SheetT, TrackerT] | None = None
    ) -> Character[SheetT, TrackerT]:
        """The `character` option of a command that changes nothing."""
        if typed:
            return self.find(typed, game)
        if character := self.default(game):
            return character
        raise self.missing(game)

    def controlled_actors(
        self, typed: str | None, game: Game[SheetT, TrackerT] | None = None
    ) -> list[Character[SheetT, TrackerT]]:
        """A `character` option that takes several."""
        if typed:
            return self.controlled_targets(typed, game)
        return [self.controlled_one(None, game)]

    def controlled_targets(
        self, typed: str | None, game: Game[SheetT, TrackerT] | None = None
    ) -> list[Character[SheetT, TrackerT]]:
        """The `target` option: names with commas, `Wolf*` or `party`. The caller must control them all."""
        if not typed:
            usual = self.with_the_turn(game)
            if usual is None or usual.npc:  # A GM who leaves the target out seldom means the NPC who is attacking.
                usual = self._active_in_force(game)
            character = self._scope.character_by_default(_question("target", game), usual)
            if character is None:
                raise self.missing(game)
            return [character]
        return [
            self._of(game, visibility.check_control(self._scope, character)) for character in self._several(typed, game)
        ]

    def find_several(self, typed: str, game: Game[SheetT, TrackerT] | None = None) -> list[Character[SheetT, TrackerT]]:
        """Names with commas, `Wolf*` or `party`, whoever controls them."""
        return [self._of(game, character) for character in self._several(typed, game)]

    def any_targets(self, typed: str | None, game: AnyGame | None = None) -> list[AnyCharacter]:
        """A `target` option that may name anyone. Left out, it is the caller's own."""
        if typed:
            return self.find_several(typed, game)
        return self.controlled_targets(None, game)

    def party(self, game: AnyGame | None) -> list[AnyCharacter]:
        """The player characters in this channel's fight, else each member's active one."""
        if fight := self._scope.fight:
            fighting = self._scope.existing(fight.order.ids)
            if party := [character for character in fighting if not character.npc and _is_of(game, character)]:
                return party
        return self.everyone_active(game or self._game_in_force())

    def everyone_active(self, game: AnyGame) -> list[AnyCharacter]:
        return in_order(filter(None, (self.active(game, int(member)) for member in self._records.all(Seat))))

    def _several(self, typed: str, game: AnyGame | None) -> list[AnyCharacter]:
        lookup = Lookup(self._scope)
        if lookup.is_name(typed) or not (items := read_list(typed, lookup.is_name)):
            return [lookup.one(typed, typed)]
        chosen = self._chosen(items, lookup, game)
        if not chosen:
            meant = [f"{PARTY}, {plain(typed)}"]
            raise Refusal(f"{quote(typed)} only leaves out. Say whom it leaves out of.", typed=typed, meant=meant)
        remaining = dict(chosen)
        for item in dict.fromkeys(item for item in items if item.left_out):
            left_out = [character for character in lookup.candidates(item.text) if character.id in chosen]
            if len(left_out) != 1:
                left_out = self._many(item, lookup, game)
            if len(chosen) == 1 and left_out[0].id not in chosen:
                raise Refusal(f"{quote(item.text)} is not there to leave out. Write a range as `Wolf 1-3`.")
            for character in left_out:
                remaining.pop(character.id, None)
        if not remaining:
            raise Refusal(f"{quote(typed)} leaves nobody.")
        if any(fold(item.text) in PARTY_NAMES and not item.left_out for item in items):
            self._scope.entry.party = [character for character in remaining.values() if not character.npc]
        return list(remaining.values())

    def _chosen(self, items: list[Item], lookup: Lookup, game: AnyGame | None) -> dict[str, AnyCharacter]:
        """Everyone whom the list names, before any are left out."""
        chosen: dict[str, AnyCharacter] = {}
        after_minus = False
        for item in dict.fromkeys(items):
            if item.left_out:
                after_minus = True
                continue
            found = {character.id: character for character in self._many(item, lookup, game)}
            if after_minus and found.keys() <= chosen.keys():
                cause = f"{quote(item.text)} is in the list already. Each name to leave out takes its own minus."
                raise Refusal(cause, typed=item.typed, meant=[f"-{item.typed}"])
            chosen |= found
        return chosen

    def _many(self, item: Item, lookup: Lookup, game: AnyGame | None) -> list[AnyCharacter]:
        if lookup.is_name(item.text):
            return [lookup.one(item.text, item.typed)]
        if fold(item.text) in PARTY_NAMES:
            if party := self.party(game):
                return party
            raise Refusal(
                f"Nobody has a {(game or self._game_in_force()).title} character yet. Start with `/character create`."
            )
        if "*" in item.text:
            found = lookup.matching(item)
            return [character for character in found if _is_of(game, character)] or found
        if wanted := read_range(item.text):
            return lookup.within(wanted, item)
        lookup.check_is_no_plural(item)
        return [self._one(item, lookup, game)]

    def _one(self, item: Item, lookup: Lookup, game: AnyGame | None) -> AnyCharacter:
        if mention := MENTION.fullmatch(item.text.strip()):
            member = int(mention[1])
            if character := self.active(game or self._game_in_force(), member) or self.active(None, member):
                return character
            raise Refusal("That member has no character here. They can make one with `/character create`.")
        if fold(item.text) == PARTY and not lookup.is_name(item.text):
            raise Refusal("That takes one character, and not the whole `party`. Name one.")
        return lookup.one(item.text, item.typed)

    def _game_in_force(self) -> AnyGame:
        return self._library.game_in_force(self._scope)

    def _of(self, game: AnyGame | None, character: AnyCharacter) -> Character[Any, Any]:
        if game and character.game != game.key:
            raise self._library.games[character.game].mismatch(visibility.called(self._scope, character), game)
        return character


def _question(role: str, game: AnyGame | None) -> str:
    return f"{role} in {game.key}" if game else role


def _is_of(game: AnyGame | None, character: AnyCharacter) -> bool:
    return game is None or character.game == game.key


_MOST_UNASKED = 12
_QUESTION = "party"


def confirm_large_party(table: Scope, _reply: Reply) -> None:
    """Refuses with a button that runs the command again, for just these characters."""
    party, call = table.entry.party, table.call
    if len(party) <= _MOST_UNASKED or not call.command or not _changes_the_game(table):
        return
    members = f"{crc32(' '.join(character.id for character in party).encode()):x}"
    if table.bound.get(_QUESTION) == members:
        table.defaults[_QUESTION] = members
        return
    again = Rerun(call.command, dict(call.options), defaults=table.defaults | {_QUESTION: members})
    raise RichRefusal(
        f"`party` is {len(party)} characters here. Change them all?",
        more=lines(listed(map(named, party), most=20)),
        offers=[(f"Yes, all {len(party)}", again)],
    )


def _changes_the_game(table: Scope) -> bool:
    records = table.records
    return any(KINDS[place[1]].JOURNALED and records.committed(place) != now for place, now in records.pending.items())
