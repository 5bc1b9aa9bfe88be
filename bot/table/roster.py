"""Finding characters by what was typed, among those that the caller may know of."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any

from bot.table.game import AnyGame, Game
from bot.table.records import AnyCharacter, Character, Seat, SheetT, Sighting, TrackerT
from bot.table.reply import Button, RichRefusal
from engine.refusal import Refusal
from engine.text import did_you_mean, fold, listing, matches, plain, quote

if TYPE_CHECKING:
    from bot.table.table import Table

MENTION = re.compile(r"<@!?(\d{1,19})>")
PARTY = "party"


def in_order(characters: Iterable[AnyCharacter]) -> list[AnyCharacter]:
    """By name, with Wolf 2 before Wolf 10."""
    return sorted(characters, key=lambda character: _natural(character.name))


def _natural(name: str) -> tuple[str, int, str]:
    key = fold(name)
    return key.rstrip("0123456789"), len(key), key


def create_button(game: AnyGame) -> Button:
    """Opens the form for a player's own character."""
    return Button("Create a character", f"create:{game.key}::", "primary")


class NoCharacter(RichRefusal):
    """The caller needs a character, and has none."""


class Roster:
    """Where a method takes a game, None means any game, with the one in force deciding the defaults."""

    __slots__ = ("_records", "_table")

    def __init__(self, table: "Table") -> None:
        self._table, self._records = table, table.records

    def get(self, character_id: str | None) -> AnyCharacter | None:
        return self._records.get(Character, character_id) if character_id else None

    def existing(self, ids: Iterable[str]) -> list[AnyCharacter]:
        """Those of these characters that still exist."""
        return list(filter(None, map(self.get, ids)))

    def again(self, character: Character[SheetT, TrackerT]) -> Character[SheetT, TrackerT]:
        """The character with this command's changes so far."""
        return self.get(character.id) or character

    def still(self, character_id: str) -> AnyCharacter:
        """The character that a button or a form was made for."""
        if character := self.get(character_id):
            return character
        raise Refusal("That character has since been deleted.")

    # Who may know and do what

    def controls(self, character: AnyCharacter) -> bool:
        return self._table.gm or character.owner == self._table.member

    def controlled(self, character: Character[SheetT, TrackerT]) -> Character[SheetT, TrackerT]:
        if not self.controls(character):
            who = "a GM" if character.npc else "their player or a GM"
            raise Refusal(f"{self.known_as(character) or 'That character'} is not yours: only {who} can do that.")
        return character

    def readable(self, character: AnyCharacter) -> AnyCharacter:
        """Anyone may read a player character's sheet."""
        return self.controlled(character) if character.npc else character

    def known_as(self, character: AnyCharacter) -> str | None:
        """Players know an NPC only by the name under which it last appeared in public."""
        if self._table.gm or not character.npc:
            return character.name
        sighting = self._records.get(Sighting, character.id)
        return sighting.name if sighting else None

    def known(self) -> dict[str, AnyCharacter]:
        """Everyone that the caller can name, by folded name."""
        everyone = self._records.all(Character)
        if self._table.gm:
            return {fold(it.name): it for it in everyone.values()}
        sightings = self._records.all(Sighting).values()
        sighted = {fold(seen.name): it for seen in sightings if (it := everyone.get(seen.id)) and it.owner is None}
        return sighted | {fold(it.name): it for it in everyone.values() if it.owner is not None}

    # Defaults

    def active(
        self, game: Game[SheetT, TrackerT] | None, member: int | None = None
    ) -> Character[SheetT, TrackerT] | None:
        """A member's active character in a game; with no game, the one that they last created or used."""
        seat = self._records.get(Seat, str(member or self._table.member))
        for character_id in seat.characters if seat else ():
            character = self._records.get(Character, character_id)
            in_game = character is not None and (game is None or character.game == game.key)
            if character and in_game and (character.owner == member if member else self.controls(character)):
                return character
        return None

    def default(self, game: Game[SheetT, TrackerT] | None) -> Character[SheetT, TrackerT] | None:
        """Who acts if nobody is named: for a GM in a fight the NPC whose turn it is, else the active character."""
        if self._table.gm and (fight := self._table.fight):
            acting = self.get(fight.order.acting)
            if acting and acting.npc and (game is None or acting.game == game.key):
                return acting
        return self._own(game)

    def _own(self, game: Game[SheetT, TrackerT] | None) -> Character[SheetT, TrackerT] | None:
        """With no game asked for, the caller's active character in the game in force, or else in any."""
        return self.active(game) if game else self.active(self._table.game()) or self.active(None)

    def missing(self, game: AnyGame | None, why: str = "") -> Refusal:
        """The refusal for a caller who needs a character and has none."""
        game = game or self._table.game()
        if self._table.call.kind == "outside":
            return Refusal(
                f"{why} Characters live on a server that has added Tallybones. Here, roll dice: `/roll 5d`.".strip()
            )
        if not why and (other := self.active(self._table.game())):
            return self._table.game_of(other).mismatch(other.name, game)
        text = f"{why} You have no active {game.title} character. Make one with `/character create`, or name one."
        return NoCharacter(text.strip(), buttons=[create_button(game)])

    # Reading names

    def find(self, typed: str, game: Game[SheetT, TrackerT] | None = None) -> Character[SheetT, TrackerT]:
        """By name or @mention, whoever controls them."""
        return self._of(game, self._one(typed, self.known(), game))

    def acting(self, typed: str | None, game: Game[SheetT, TrackerT] | None = None) -> Character[SheetT, TrackerT]:
        """The `character` option: someone whom the caller controls."""
        return self.controlled(self.meant(typed, game))

    def meant(self, typed: str | None, game: Game[SheetT, TrackerT] | None = None) -> Character[SheetT, TrackerT]:
        """The `character` option of a command that changes nothing."""
        character = self.find(typed, game) if typed else self.default(game)
        if character is None:
            raise self.missing(game)
        return character

    def several(
        self, typed: str | None, game: Game[SheetT, TrackerT] | None = None
    ) -> list[Character[SheetT, TrackerT]]:
        """A `character` option that takes several."""
        return self.targets(typed, game) if typed else [self.acting(None, game)]

    def targets(
        self, typed: str | None, game: Game[SheetT, TrackerT] | None = None
    ) -> list[Character[SheetT, TrackerT]]:
        """The `target` option: names with commas, `Wolf*` or `party`. The caller must control them all."""
        if not typed:
            character = self._own(game)
            if character is None:
                raise self.missing(game)
            return [character]
        known = self.known()
        pieces = (
            [typed] if fold(typed) in known else [it for it in re.split(r" ?,[ ,]*", plain(typed)) if it] or [typed]
        )
        found = {it.id: it for piece in pieces for it in self._many(piece, known, game)}
        return [self._of(game, self.controlled(character)) for character in found.values()]

    def party(self, game: AnyGame | None) -> list[AnyCharacter]:
        """The player characters in this channel's fight, else each member's active one."""
        fight = self._table.fight
        fighting = self.existing(fight.order.ids) if fight else ()
        if party := [it for it in fighting if not it.npc and (game is None or it.game == game.key)]:
            return party
        return self.everyone_active(game or self._table.game())

    def everyone_active(self, game: AnyGame) -> list[AnyCharacter]:
        return in_order(filter(None, (self.active(game, int(member)) for member in self._records.all(Seat))))

    def _many(self, typed: str, known: dict[str, AnyCharacter], game: AnyGame | None) -> list[AnyCharacter]:
        key = fold(typed)
        if key == PARTY:
            if party := self.party(game):
                return party
            raise Refusal(
                f"Nobody has a {(game or self._table.game()).title} character yet. Start with `/character create`."
            )
        if "*" not in key or key in known:
            return [self._one(typed, known, game)]
        pattern = re.sub(r"[\[?]", r"[\g<0>]", key)
        found = [it for name, it in known.items() if fnmatchcase(name, pattern)]
        if not found:
            raise Refusal(f"No name matches {quote(typed)}.{self._suggestion(typed, known)}")
        return in_order([it for it in found if game and it.game == game.key] or found)

    def _one(self, typed: str, known: dict[str, AnyCharacter], game: AnyGame | None) -> AnyCharacter:
        if mention := MENTION.fullmatch(typed.strip()):
            member = int(mention[1])
            if character := self.active(game or self._table.game(), member) or self.active(None, member):
                return character
            raise Refusal("That member has no character here. They can make one with `/character create`.")
        found = matches(typed, known)
        if len(found) > 1:
            names = (self.known_as(character) or "" for character in in_order(found))
            raise Refusal(f"{quote(typed)} could be {listing(names)}. Type more of the name.")
        if not found:
            raise Refusal(f"Nobody here is called {quote(typed)}.{self._suggestion(typed, known)}")
        return found[0]

    def _suggestion(self, typed: str, known: dict[str, AnyCharacter]) -> str:
        names = [self.known_as(character) or "" for character in known.values()]
        return did_you_mean(typed, names) or " See `/character list`."

    def _of(self, game: AnyGame | None, character: AnyCharacter) -> Character[Any, Any]:
        if game and character.game != game.key:
            raise self._table.game_of(character).mismatch(self.known_as(character) or "", game)
        return character
