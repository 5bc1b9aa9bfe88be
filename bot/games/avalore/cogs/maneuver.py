"""Avalore's maneuvers."""

from typing import Annotated, Any

from discord import app_commands
from discord.ext.commands import GroupCog
from msgspec.structs import replace

from bot.commands.handlers import Offered, on_offer, slash_command
from bot.commands.option_types import Described, FreeText, Number, Own
from bot.games.avalore import disarming, moves
from bot.games.avalore.avalore_game import AVALORE
from bot.games.avalore.cogs.options import AttackModifier, ContestModifier, Held, LostItem, Modifier, Opponent, weapons
from bot.games.avalore.disarming import Spoils
from bot.games.avalore.states import Adventurer
from bot.replies.reply import Reply
from bot.rolls.typed_rolls import RealDice
from bot.table import limits
from bot.table.table import Table
from engine.avalore.maneuvers import DISARM, GRAPPLE, PULL, SHOVE, TOPPLE, Maneuver
from engine.text import clean

_UNARMED = "Always Unarmed"

Hands = Annotated[str | None, Described(_UNARMED, weapons(SHOVE.needs))]
Item = Annotated[str | None, FreeText("What they are to lose, if not the weapon in hand", limits.NAME_LENGTH)]


def _attack_then_contest(
    maneuver: Maneuver, about_weapon: str, description: str
) -> app_commands.Command[Any, ..., None]:
    """The command for a maneuver that opens with an attack and goes on to a contest."""

    def method(
        self: GroupCog,
        table: Table,
        target: Opponent,
        character: Own = None,
        weapon: Annotated[str | None, Described(about_weapon, weapons(maneuver.needs))] = None,
        modifier: AttackModifier = 0,
        contest: ContestModifier = 0,
        faces: RealDice = None,
    ) -> Reply:
        return _attempt(
            table, replace(maneuver, weapon=weapon or "", contest=contest), character, target, modifier, faces
        )

    name = maneuver.name.lower()
    method.__qualname__ = f"Maneuvers.{name}"  # discord.py tells a method from a function by this.
    return slash_command(name=name, description=description)(method)


class Maneuvers(GroupCog, name="maneuver", description="Avalore: grapple, shove, topple and more"):
    grapple = _attack_then_contest(GRAPPLE, "Whip, if not Unarmed", "Avalore: an attack, then a contest to take hold")

    @slash_command()
    def disarm(
        self,
        table: Table,
        target: Held,
        character: Own = None,
        weapon: Item = None,
        modifier: ContestModifier = 0,
        faces: RealDice = None,
    ) -> Reply:
        """Avalore: a contest to force an item from someone you hold, which ends the grapple"""
        return _attempt(table, replace(DISARM, item=clean(weapon or ""), contest=modifier), character, target, 0, faces)

    @slash_command()
    def shove(
        self,
        table: Table,
        target: Opponent,
        character: Own = None,
        weapon: Hands = None,
        modifier: AttackModifier = 0,
        faces: RealDice = None,
    ) -> Reply:
        """Avalore, Limited: an unarmed attack that pushes the target away"""
        return _attempt(table, replace(SHOVE, weapon=weapon or ""), character, target, modifier, faces)

    topple = _attack_then_contest(
        TOPPLE, _UNARMED, "Avalore, Limited: an unarmed attack, then a contest whose loser falls"
    )

    pull = _attack_then_contest(
        PULL,
        "Whip or Meteor Hammer, if not on the sheet",
        "Avalore, Limited: a Whip or Meteor Hammer attack, then a contest to draw the target in",
    )

    @slash_command()
    def struggle(
        self, table: Table, character: Own = None, modifier: ContestModifier = 0, faces: RealDice = None
    ) -> Reply:
        """Avalore: a contest to get out of a grapple"""
        return moves.struggle(table, _actor(table, character), modifier, faces)

    @slash_command()
    def shield(self, table: Table, character: Own = None, modifier: Modifier = 0) -> Reply:
        """Avalore: put someone you hold in the way of attacks, for no action"""
        return moves.shield(table, _actor(table, character), modifier)

    @slash_command()
    def release(self, table: Table, character: Own = None) -> Reply:
        """Avalore: let go of everyone you hold"""
        return moves.release(table, _actor(table, character))

    @slash_command()
    def stand(self, table: Table, character: Own = None) -> Reply:
        """Avalore: spend an action to get up at once"""
        return moves.stand(table, _actor(table, character))

    @slash_command()
    def retrieve(self, table: Table, item: LostItem = None, character: Own = None) -> Reply:
        """Avalore: spend an action to pick up what a Disarm knocked away"""
        return disarming.retrieve(table, _actor(table, character), item)

    @slash_command()
    def limited(
        self,
        table: Table,
        feat: Annotated[str, FreeText("Its name", limits.NAME_LENGTH)] = "",
        actions: Annotated[int, Number("How many it takes, besides any attack that you roll for it", 0, 2)] = 0,
        character: Own = None,
    ) -> Reply:
        """Avalore: use up this turn's Limited slot on a feat"""
        return moves.limited_feat(table, _actor(table, character), clean(feat), actions)

    @on_offer(Spoils)
    def spoils(self, table: Table, offered: Offered[Spoils]) -> Reply:
        return disarming.choose_spoils(table, offered.data, take=offered.choice == "take")


def _actor(table: Table, character: str | None) -> Adventurer:
    return table.characters.controlled_one(character, AVALORE)


def _attempt(
    table: Table, maneuver: Maneuver, character: str | None, target: str, modifier: int, faces: str | None
) -> Reply:
    attacker = _actor(table, character)
    return moves.attempt(table, maneuver, attacker, table.characters.find(target, AVALORE), modifier, faces)
