"""Lazuur's Natural Recovery."""

from typing import Annotated

from discord import app_commands
from discord.ext.commands import Cog

from bot.commands.handlers import Offered, on_offer, slash_command
from bot.commands.option_types import FreeText, Several
from bot.games.lazuur.lazuur_game import LAZUUR
from bot.games.lazuur.resting import StillResting, rest_a_night, rest_once
from bot.replies.reply import Reply
from bot.rolls.typed_rolls import RealDice
from bot.table import visibility
from bot.table.table import Table

Synergy = Annotated[str | None, FreeText("Dice for comfort, remedies or danger: -3, or +2 boon")]


class LazuurRest(Cog):
    rest = app_commands.Group(name="rest", description="Lazuur: recover by resting")

    @slash_command(group=rest)
    def stun(self, table: Table, character: Several = None, modifier: Synergy = None, faces: RealDice = None) -> Reply:
        """Lazuur: rest for an hour to recover Stun"""
        table.take_faces(faces)
        return rest_once(table, table.characters.controlled_actors(character, LAZUUR), "stun", modifier)

    @slash_command(group=rest)
    def physical(
        self, table: Table, character: Several = None, modifier: Synergy = None, faces: RealDice = None
    ) -> Reply:
        """Lazuur: rest for 8 hours to recover Physical, once a day"""
        table.take_faces(faces)
        return rest_once(table, table.characters.controlled_actors(character, LAZUUR), "physical", modifier)

    @slash_command(group=rest)
    def night(self, table: Table, character: Several = None, modifier: Synergy = None, faces: RealDice = None) -> Reply:
        """Lazuur: rest hour by hour until the Stun is gone, then for Physical"""
        table.take_faces(faces)
        return rest_a_night(table, table.characters.controlled_actors(character, LAZUUR), modifier)

    @on_offer(StillResting)
    def again(self, table: Table, offered: Offered[StillResting]) -> Reply:
        resting = [visibility.controlled(table, key) for key in offered.data.characters]
        if offered.data.night:
            return rest_a_night(table, resting, offered.data.modifier)
        return rest_once(table, resting, "stun", offered.data.modifier)
