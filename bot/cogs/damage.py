"""`/damage` and `/heal`, with a subcommand for each track that any game declares."""

from typing import Annotated

from discord import app_commands
from discord.ext.commands import Cog

from bot.commands.amount_option import AmountText, read_amount
from bot.commands.handlers import Method, slash_command
from bot.commands.option_types import ARMOR_PENETRATION, AnySeveral, Flag, FreeText, OneOf, Several
from bot.fights.healing import ALL, deal_damage, heal_or_offer
from bot.games.registry import GAMES
from bot.replies.reply import Reply
from bot.rolls.typed_rolls import RealDice
from bot.table.game import Resisting
from bot.table.table import Table
from engine.refusal import listing

_RESISTANCES = dict.fromkeys(kind for game in GAMES for kind in game.resistances)

Resist = Annotated[str | None, OneOf("Roll Damage Resistance first", _RESISTANCES)]
Ap = Annotated[int | None, ARMOR_PENETRATION]
Synergy = Annotated[str | None, FreeText("Dice for the resistance test: +2, or -1 bane")]
Temporary = Annotated[bool, Flag("Give temporary points, which are lost first. The larger amount stands")]


class DamageAndHealing(Cog):
    damage = app_commands.Group(name="damage", description="Deal damage")
    heal = app_commands.Group(name="heal", description="Erase damage")

    def __init__(self) -> None:
        for key in dict.fromkeys(track.key for game in GAMES for track in game.tracks):
            _TrackCommands(key).add_to(self.damage, self.heal)

    @slash_command(group=heal, name="all")
    def heal_all(self, table: Table, target: AnySeveral = None) -> Reply:
        """Erase all damage"""
        return heal_or_offer(table, table.characters.any_targets(target), ALL)


class _TrackCommands:
    """The two commands of one track. Each has only the options that some game with that track can use."""

    def __init__(self, key: str) -> None:
        self._key = key
        self._games = [game for game in GAMES if game.track(key)]
        self._tracks = [track for game in GAMES for track in game.tracks if track.key == key]
        # A track that only one game has says which of a member's characters is meant.
        self._only_game = self._games[0] if len(self._games) == 1 else None

    def add_to(self, damage: app_commands.Group, heal: app_commands.Group) -> None:
        resisted = any(game.resistances for game in self._games)
        temporary = any(track.temporary for track in self._tracks)
        self._add(damage, "deal", _TrackCommands.deal_resisted if resisted else _TrackCommands.deal)
        self._add(heal, "erase", _TrackCommands.heal_or_add if temporary else _TrackCommands.heal)

    def _add(self, group: app_commands.Group, does: str, method: Method) -> None:
        games = listing((game.title for game in self._games), "and")
        description = f"{games}: {does} {self._tracks[0].title} damage"
        command = slash_command(group=group, name=self._key, description=description)(method)
        command.binding = self

    def deal(self, table: Table, amount: AmountText, target: Several = None) -> Reply:
        return self.deal_resisted(table, amount, target)

    def deal_resisted(
        self,
        table: Table,
        amount: AmountText,
        target: Several = None,
        resist: Resist = None,
        ap: Ap = None,
        modifier: Synergy = None,
        faces: RealDice = None,
    ) -> Reply:
        table.take_faces(faces)
        dealt = read_amount(table, amount, target)
        victims = table.characters.controlled_targets(dealt.target, self._only_game)
        return deal_damage(table, victims, self._key, dealt.value, dealt.dice, Resisting(resist, ap, modifier))

    def heal(self, table: Table, amount: AmountText, target: AnySeveral = None) -> Reply:
        return self.heal_or_add(table, amount, target)

    def heal_or_add(
        self, table: Table, amount: AmountText, target: AnySeveral = None, temporary: Temporary = False
    ) -> Reply:
        healed = read_amount(table, amount, target)
        patients = table.characters.any_targets(healed.target, self._only_game)
        return heal_or_offer(table, patients, self._key, healed.value, healed.dice, temporary=temporary)
