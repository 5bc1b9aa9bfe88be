"""What shared code may ask of a game that has abilities, and the words that the game answers in."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NamedTuple

from bot.replies.reply import Action, Body, Button, Reply
from bot.replies.spans import Text
from bot.table.fights.turns import acting_characters, actions_spent, has_the_turn, is_skipped, last_weapon
from bot.table.game import AnyGame
from bot.table.records import AnyCharacter, Fight
from bot.table.scope import TURNS
from bot.table.table import Table
from bot.table.visibility import called
from engine.dice.source import Cup, Dice
from engine.fights.initiative import Fighter
from engine.fights.resolver import Deed, DiceOf, Effect, Rules, Use
from engine.refusal import Refusal, listing
from engine.text import find_one


@dataclass
class BlowText:
    """How a Blow reads."""

    headline: Text
    steps: Body = ()
    """The rolls, in full."""
    brief: Text = ""
    """The same on one line, for a reply that tells of many blows."""


class Reaction(Action, frozen=True, tag="react"):
    character: str
    abilities: tuple[str, ...]
    """The `ability_key` of each that was set off. One of them can be used."""
    against: str
    turn: tuple[int, int] | None
    """The fight, and how many of its turns had ended."""

    def has_lapsed(self, fight: Fight | None) -> bool:
        """It lasts through the next turn. One from outside a fight lasts until a fight begins."""
        if fight is None or self.turn is None:
            return fight is not None or self.turn is not None
        started, turns = self.turn
        return fight.started != started or fight.order.turns > turns + 1


@dataclass
class Report:
    """A Deed that has been applied: what it leaves open, and the words that the game fills in."""

    deed: Deed
    waiting: Mapping[str, Text]
    """Why each target's effects wait."""
    reactions: Sequence[Reaction] = ()
    blows: Sequence[BlowText] = ()
    opening: Body = ()
    """The roll that all the blows share."""
    closing: Body = ()
    buttons: Sequence[Button] = ()
    verdict: Text = ""
    """For a deed with no blows, such as a Miscast."""


class Move(NamedTuple):
    """Something on a turn card that is no ability, and needs no target."""

    name: str
    about: str
    make: Callable[[Table, AnyCharacter], Reply]
    together: bool = False
    """A whole pack does it at once."""


class Combat(ABC):
    """The part of a Game that uses abilities. The Game inherits from both."""

    rules: Rules
    effect_type: type[Effect] = Effect
    actions_a_turn = 1
    defences: Mapping[str, str] = MappingProxyType({})
    """Each brings `/defend KEY`, which other games may share, and has a few words that describe it."""
    modifies_defences = False
    """Whether those commands take a `modifier`."""
    common_weapons: Sequence[str] = ()
    """What anyone may attack with, for suggestions."""

    # What a character can do

    def abilities(self, table: Table, character: AnyCharacter) -> Sequence[Any]:
        """The sheet's, the usual weapon first, and then whatever anyone can do."""
        return list(character.sheet.abilities)

    def reactions(self, table: Table, character: AnyCharacter) -> Sequence[Any]:
        """Those of `abilities` that a blow may set off."""
        return [ability for ability in character.sheet.abilities if ability.trigger]

    def open_abilities(self) -> Sequence[Any]:
        """Those that tell nothing of a sheet, which an NPC's public card may list."""
        return ()

    def weapon_named(self, table: Table, character: AnyCharacter, typed: str) -> Any:
        weapons = {each.name: each for each in self.abilities(table, character) if each.is_weapon_or_spell}
        hint = f"{called(table, character)} has {listing(weapons, 'and') or 'none'}."
        return weapons[find_one(typed, weapons, "weapon or spell", hint)]

    def weapon_for(self, table: Table, character: AnyCharacter, ability: Any) -> Any:
        """What an ability that borrows a weapon attacks with."""
        if ability.weapon:
            return self.weapon_named(table, character, ability.weapon)
        weapons = [each for each in self.abilities(table, character) if each.kind == "weapon"]
        if not weapons:
            raise no_weapon(table, character)
        last = last_weapon(table, character)
        return next((weapon for weapon in weapons if weapon.name == last), weapons[0])

    def figures(self, character: AnyCharacter, ability: Any) -> list[str]:
        """The game's own numbers of an ability, for a menu or a suggestion."""
        return []

    def attack_size(self, character: AnyCharacter, weapon: Any) -> str:
        """What the attack rolls, for the GM screen."""
        return ""

    def moves(self, table: Table, character: AnyCharacter, *, openly: bool) -> Sequence[Move]:
        """What else the turn card offers. Unless `openly`, the list must tell nothing of the sheet."""
        return ()

    def is_offered_when_down(self, table: Table, character: AnyCharacter, ability: Any) -> bool:
        """Whether the turn card of someone who is down still lists it."""
        return False

    def actions_for(self, fight: Fight, character: AnyCharacter) -> int:
        """How many a turn would give the character just now."""
        return self.actions_a_turn

    def actions_left(self, table: Table, character: AnyCharacter) -> int:
        """Of the character's own turn. 0 at any other time."""
        fight = table.fight
        if fight is None or not has_the_turn(table, character):
            return 0
        return max(0, self.actions_for(fight, character) - actions_spent(table, fight, character.id))

    def turn_remark(self, table: Table, acting: Sequence[AnyCharacter]) -> Text:
        """Small print for the turn card."""
        return ""

    # Deciding

    @abstractmethod
    def read_test(self, character: AnyCharacter, typed: str) -> Any:
        """An ability's `roll`."""

    @abstractmethod
    def read_roll_modifier(self, typed: str) -> Any: ...

    def obstacle(self, table: Table, use: Use) -> str:
        """Why the game's rules forbid a use, whatever its targets. Empty if they do not."""
        return ""

    def obstacle_at(self, table: Table, use: Use, target: AnyCharacter) -> str:
        """Likewise, for one target."""
        return ""

    def objection(self, table: Table, use: Use) -> Text:
        """A reason of the game's own for which the table must judge a use."""
        return ""

    def ways_to_overdraw(self, table: Table, use: Use, faces: str | None) -> Sequence[tuple[str, Action]]:
        """The buttons for going ahead with a use that cannot be paid for."""
        return ()

    def needs_no_consent(self, table: Table, use: Use) -> bool:
        return False

    def complete(self, table: Table, use: Use) -> Use:
        """The use with whatever else the rules must know of the table."""
        return use

    @contextmanager
    def dice_for(self, table: Table, use: Use, faces: str | None) -> Iterator[DiceOf]:
        """Typed faces are only for those whom the caller controls."""
        fair = table.dice.source
        table.take_faces(faces)
        yield lambda roller: table.dice if table.controls(roller) else _OtherDice(table.dice, fair)

    # Applying

    def affect_user(self, table: Table, deed: Deed) -> Sequence[Button]:
        """What acting changes for the user in this game, whatever comes of it."""
        return ()

    def affect(self, table: Table, user: AnyCharacter | None, target: AnyCharacter, effect: Any) -> Sequence[Button]:
        """The game's own fields of an effect. `user` is None if they have since been deleted."""
        return ()

    def defend(self, table: Table, character: AnyCharacter, defence: str, modifier: int) -> Reply:
        """Sets one of `defences`, and says so in a heading and whatever follows."""
        raise NotImplementedError

    # Telling

    @abstractmethod
    def tell(self, table: Table, report: Report) -> None:
        """Words all but the healing, conditions and costs. The effects that are `waiting` have yet to happen."""

    def effect_words(self, user: AnyCharacter | None, target: AnyCharacter, effect: Any) -> Text:
        """The damage and the game's own fields of an effect that has waited."""
        return ""


class _OtherDice(NamedTuple):
    """The command's cup, filled from another source."""

    cup: Cup
    source: Dice

    def roll(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        usual, self.cup.source = self.cup.source, self.source
        faces = self.cup.roll(count, sides, lowest)
        self.cup.source = usual
        return faces


def combat_of(table: Table, character: AnyCharacter) -> Combat | None:
    game = table.game_of(character)
    return game if isinstance(game, Combat) else None


def require_abilities(game: AnyGame) -> AnyGame:
    """Only such a game has a `grammar`, an `ability_guide`, and `abilities` on its sheets."""
    if not isinstance(game, Combat):
        raise Refusal(f"{game.title} has no abilities. Write what a character can do in the sheet's notes.")
    return game


def require_combat(table: Table, character: AnyCharacter, *, attacks: bool = False) -> Combat:
    """A game has attacks if its sheets can hold weapons."""
    combat, game = combat_of(table, character), table.game_of(character)
    if combat and (not attacks or "weapon" in game.reader.grammar.kinds):
        return combat
    lacks = "attacks or defences" if attacks else "abilities"
    raise Refusal(f"{called(table, character)} plays {game.title}, which has no {lacks}. Use `/oppose`.")


def no_weapon(table: Table, character: AnyCharacter) -> Refusal:
    """For a game that gives no attack with bare hands."""
    return Refusal(f"{called(table, character)} has no weapon. Add one with `/ability add`.")


def next_to_act(table: Table) -> AnyCharacter | None:
    """Whose turn it is: of a pack, the first with an action left."""
    if table.fight is None:
        return None
    acting = acting_characters(table, table.fight)
    for character in acting:
        if has_action(table, character):
            return character
    return acting[0] if acting else None


def has_action(table: Table, character: AnyCharacter) -> bool:
    """A game with no attacks counts no actions."""
    combat = combat_of(table, character)
    return combat is None or combat.actions_left(table, character) > 0


# Under automatic turns, these two say of a turn under way and of one to come that it passes by itself.
# A game's own reason goes in `Combat.actions_for`, which both ask.


def is_spent(table: Table, fight: Fight) -> bool:
    """Whether the turn holds nothing more, and there is someone to take the next."""
    if all(is_skipped(table, fight, fighter) for fighter in fight.order.fighters):
        return False
    if any(fighter.name for fighter in fight.order.acting_pack):
        return False
    return not any(has_action(table, character) for character in acting_characters(table, fight))


def will_pass(table: Table, fight: Fight, fighter: Fighter) -> bool:
    """Whether the next turn to come to a fighter will go by them."""
    if is_skipped(table, fight, fighter):
        return True
    character = table.character(fighter.id)
    if character is None or table.rule(TURNS) != "automatic":
        return False
    combat = combat_of(table, character)
    return combat is not None and combat.actions_for(fight, character) == 0
