"""Avalore's maneuvers."""

from dataclasses import replace
from typing import Annotated

from discord import app_commands
from discord.ext.commands import GroupCog

from bot.commands.command import at_table
from bot.commands.option_types import FreeText, Suggested
from bot.commands.shared_options import Faces, Own
from bot.fights.consent import Terms, why_it_waits
from bot.fights.deeds import aftermath, deeds_reply
from bot.games.avalore.checks import TITLE, result_of
from bot.games.avalore.cogs.targets import Held, Opponent, opponents, weapons
from bot.games.avalore.combat import settle
from bot.games.avalore.faces import dice_against
from bot.games.avalore.game import AVALORE
from bot.games.avalore.scene import Adventurer, change, names, put
from bot.layouts.rolls import roll_reply
from bot.replies.blocks import heading, lines
from bot.replies.reply import Reply
from bot.replies.text import Text, dotted, prose, say
from bot.table import limits
from bot.table.rolls import Byline
from bot.table.table import Table
from bot.table.turns import fight_of
from bot.table.visibility import called, named
from engine.avalore.check import MARK
from engine.avalore.exchange import roll_maneuver
from engine.avalore.grapples import let_go
from engine.avalore.maneuvers import (
    DISARM,
    GRAPPLE,
    PULL,
    SHOVE,
    STRUGGLE,
    TOPPLE,
    Maneuver,
    human_shield,
    limited_is_spent,
    opening_weapon,
)
from engine.refusal import Refusal
from engine.text import clean

Hands = Annotated[str | None, Suggested("Always Unarmed", weapons(SHOVE.weapons))]
HandsOrWhip = Annotated[str | None, Suggested("Whip, if not Unarmed", weapons(GRAPPLE.weapons))]
Lash = Annotated[str | None, Suggested("Whip or Meteor Hammer, if not on the sheet", weapons(PULL.weapons))]
Item = Annotated[str | None, FreeText("What they are to lose", limits.NAME_LENGTH)]


class Maneuvers(GroupCog, name="maneuver", description="Avalore: grapple, shove, topple and more"):
    @app_commands.command()
    @at_table()
    def grapple(
        self, table: Table, target: Opponent, character: Own = None, weapon: HandsOrWhip = None, faces: Faces = None
    ) -> Reply:
        """Avalore: an attack, then a contest to take hold"""
        attacker, victim = opponents(table, character, target)
        if victim.id in attacker.tracker.holding:
            raise Refusal(f"{attacker.name} already holds {called(table, victim)}. Let go with `/maneuver release`.")
        return _attempt(table, GRAPPLE, attacker, victim, weapon, faces)

    @app_commands.command()
    @at_table()
    def disarm(
        self, table: Table, target: Held, character: Own = None, weapon: Item = None, faces: Faces = None
    ) -> Reply:
        """Avalore: a contest to force an item from someone you hold, which ends the grapple"""
        attacker, victim = opponents(table, character, target)
        if victim.id not in attacker.tracker.holding:
            raise Refusal(f"{attacker.name} must hold {called(table, victim)} first. Use `/maneuver grapple`.")
        item = clean(weapon or "") or "item"
        note = say(named(attacker), f" takes the {item} or knocks it away, and the grapple ends.")
        return _attempt(table, DISARM, attacker, victim, None, faces, note)

    @app_commands.command()
    @at_table()
    def shove(
        self, table: Table, target: Opponent, character: Own = None, weapon: Hands = None, faces: Faces = None
    ) -> Reply:
        """Avalore, Limited: an unarmed attack that pushes the target away"""
        return _attempt(table, SHOVE, *opponents(table, character, target), weapon, faces)

    @app_commands.command()
    @at_table()
    def topple(
        self, table: Table, target: Opponent, character: Own = None, weapon: Hands = None, faces: Faces = None
    ) -> Reply:
        """Avalore, Limited: an unarmed attack, then a contest whose loser falls"""
        return _attempt(table, TOPPLE, *opponents(table, character, target), weapon, faces)

    @app_commands.command()
    @at_table()
    def pull(
        self, table: Table, target: Opponent, character: Own = None, weapon: Lash = None, faces: Faces = None
    ) -> Reply:
        """Avalore, Limited: a Whip or Meteor Hammer attack, then a contest to draw the target in"""
        return _attempt(table, PULL, *opponents(table, character, target), weapon, faces)

    @app_commands.command()
    @at_table()
    def struggle(self, table: Table, character: Own = None, faces: Faces = None) -> Reply:
        """Avalore: a contest to get out of a grapple"""
        who = table.characters.controlled_one(character, AVALORE)
        if not who.tracker.held_by:
            raise Refusal(f"Nobody holds {who.name}. To let go of someone, use `/maneuver release`.")
        return _attempt(table, STRUGGLE, who, table.character_or_refuse(who.tracker.held_by[0]), None, faces)

    @app_commands.command()
    @at_table()
    def shield(self, table: Table, character: Own = None, faces: Faces = None) -> Reply:
        """Avalore: put someone you hold in the way of an attack"""
        who = _grappler(table, character)
        table.take_faces(faces)
        rolled, blocked = human_shield(table.dice)
        name, held = named(who), named(table.character_or_refuse(who.tracker.holding[0]))
        verdict = say("Blocked · ", held, " takes the blow") if blocked else say(held, " is no cover")
        result = result_of(rolled, None, before=TITLE, after=f"human shield, against {MARK}")
        result.verdict = dotted(verdict, result.verdict)
        return roll_reply(result, Byline(name), prose("A GM deals the damage with `/damage hp`.") if blocked else "")

    @app_commands.command()
    @at_table()
    def release(self, table: Table, character: Own = None) -> Reply:
        """Avalore: let go of everyone you hold"""
        who = _grappler(table, character)
        change(table, [who], lambda scene: let_go(scene, who.id))
        title = heading(named(who), " lets go of ", names(table, who.tracker.holding))
        return Reply(lines(title, aftermath(table)))

    @app_commands.command()
    @at_table()
    def stand(self, table: Table, character: Own = None) -> Reply:
        """Avalore: spend an action to get up at once"""
        who = table.characters.controlled_one(character, AVALORE)
        if not who.tracker.prone:
            raise Refusal(f"{who.name} is already standing.")
        if (fight := fight_of(table, who)) and fight.order.acting != who.id:
            raise Refusal(f"It is not {who.name}'s turn. They stand up for free when it starts.")
        put(table, who, replace(who.tracker, prone=False))
        return Reply(lines(heading(named(who), " stands up")))


def _attempt(
    table: Table,
    maneuver: Maneuver,
    attacker: Adventurer,
    target: Adventurer,
    weapon: str | None,
    faces: str | None,
    note: Text = "",
) -> Reply:
    fight = fight_of(table, attacker)
    if limited_is_spent(maneuver, attacker.tracker, fight.turn if fight else None):
        raise Refusal(f"{attacker.name} has already used a Limited maneuver this turn. `/attack` or grapple instead.")
    opener = opening_weapon(maneuver, attacker.sheet, weapon) if maneuver.weapons else None
    with dice_against(table, target, faces) as dice:
        exchange = roll_maneuver(dice, attacker, target, maneuver, opener)
    # Getting free harms nobody, so it never waits on the grappler.
    why = "" if maneuver is STRUGGLE else why_it_waits(table, attacker, target, Terms())
    return deeds_reply(table, [settle(table, attacker, target, exchange, why, note)])


def _grappler(table: Table, character: str | None) -> Adventurer:
    who = table.characters.controlled_one(character, AVALORE)
    if not who.tracker.holding:
        raise Refusal(f"{who.name} holds nobody. Take hold with `/maneuver grapple`.")
    return who
