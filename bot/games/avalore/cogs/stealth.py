"""Avalore's Conceal and Hide, and the Perception checks against them."""

from typing import Annotated, Literal

from discord import app_commands
from discord.ext.commands import GroupCog

from bot.commands.buttons import Offered, on_offer
from bot.commands.command import at_table
from bot.commands.option_types import Flag
from bot.commands.shared_options import Faces, Own
from bot.games.avalore.checks import TITLE, count_criticals, result_of
from bot.games.avalore.cogs.targets import Sneaking
from bot.games.avalore.game import AVALORE
from bot.games.avalore.scene import Adventurer, put
from bot.layouts.rolls import roll_reply
from bot.replies.actions import Action
from bot.replies.reply import Reply
from bot.replies.text import dotted, say
from bot.table.call import Rank
from bot.table.rolls import Byline
from bot.table.table import Table
from bot.table.visibility import called, named
from engine.avalore import stealth
from engine.avalore.check import Roll, band, succeeded
from engine.avalore.stealth import Secret, perception_needed, secret_to_check, sneak_of
from engine.refusal import Refusal


class MixedSuccess(Action, frozen=True, tag="perception"):
    character: str
    secret: Literal["concealing", "hidden"]
    total: int


class Stealth(GroupCog, name="stealth", description="Avalore: conceal, hide and detect"):
    @app_commands.command()
    @at_table()
    def conceal(
        self,
        table: Table,
        character: Own = None,
        plain_view: Annotated[bool, Flag("In plain view, at -3")] = False,
        faces: Faces = None,
    ) -> Reply:
        """Avalore: keep your next action from being noticed"""
        who = table.characters.controlled_one(character, AVALORE)
        table.take_faces(faces)
        rolled, tracker = stealth.conceal(table.dice, who, plain_view=plain_view)
        put(table, who, tracker)
        if succeeded(band(rolled)):
            return _sneaked(table, who, rolled, "concealing", "Concealed", "Nobody notices the next action.")
        return _sneaked(table, who, rolled, "concealing", "", "The next action is there for all to see.")

    @app_commands.command()
    @at_table()
    def hide(self, table: Table, character: Own = None, faces: Faces = None) -> Reply:
        """Avalore: take cover, out of reach of attacks and ready for a Sneak Attack"""
        who = table.characters.controlled_one(character, AVALORE)
        table.take_faces(faces)
        rolled, tracker = stealth.hide(table.dice, who)
        put(table, who, tracker)
        if tracker.hidden:
            return _sneaked(table, who, rolled, "hidden", "Hidden", "Only area attacks can target them.")
        return _sneaked(table, who, rolled, "hidden", "", "Anyone can see and target them.")

    @app_commands.command()
    @at_table()
    def detect(self, table: Table, target: Sneaking, character: Own = None, faces: Faces = None) -> Reply:
        """Avalore: a free INT: Perception check against someone's Stealth"""
        observer, sneak = table.characters.controlled_one(character, AVALORE), table.characters.find(target, AVALORE)
        table.take_faces(faces)
        return _detect(table, observer, sneak, secret_to_check(sneak.tracker, observer.id))

    # The one button serves every observer. The tracker, not the button, holds each to a single check.
    @on_offer(MixedSuccess, once=False)
    def perceive(self, table: Table, offered: Offered[MixedSuccess]) -> Reply:
        mixed, sneak = offered.data, table.character_or_refuse(offered.data.character)
        current = sneak_of(sneak.tracker, mixed.secret)
        if current is None or current.total != mixed.total:
            raise Refusal("That Stealth roll no longer stands. For a later one, use `/stealth detect`.")
        return _detect(table, table.characters.controlled_one(None, AVALORE), sneak, mixed.secret)


def _sneaked(table: Table, who: Adventurer, rolled: Roll, secret: Secret, state: str, remark: str) -> Reply:
    """After a mixed success, the observers' chance takes the place of `remark`."""
    count_criticals(table, rolled)
    result = result_of(rolled, who, band(rolled), before=TITLE, after="Hide" if secret == "hidden" else "Conceal")
    result.verdict = dotted(state, result.verdict)
    if band(rolled) == "Mixed success":
        result.buttons = [table.offer("Perception", MixedSuccess(who.id, secret, rolled.total))]
        remark = f"Each observer in Skirmishing range gets one Perception check, and must beat {rolled.total}."
    return roll_reply(result, Byline(named(who)), remark)


def _detect(table: Table, observer: Adventurer, sneak: Adventurer, secret: Secret) -> Reply:
    needed = _check_allowed(table, observer, sneak, secret)
    rolled, found, tracker = stealth.detect(table.dice, observer, sneak.tracker, secret)
    put(table, sneak, tracker)
    count_criticals(table, rolled)
    what = say(named(sneak), "'s action") if secret == "concealing" else named(sneak)
    result = result_of(rolled, observer, before=TITLE, after=f"need {needed}")
    result.verdict = dotted(say(what, " is Detected" if found else " goes Unnoticed"), result.verdict)
    return roll_reply(result, Byline(named(observer)))


def _check_allowed(table: Table, observer: Adventurer, sneak: Adventurer, secret: Secret) -> int:
    """Returns the total that the observer needs."""
    name, standing = called(table, sneak), sneak_of(sneak.tracker, secret)
    if observer.id == sneak.id:
        raise Refusal(f"{name} is the one sneaking. Name an observer: `/stealth detect` with `character`.")
    if standing is None:
        raise Refusal(f"{name} has no Stealth roll to see through. For an ordinary check, `/roll perception`.")
    if observer.id in standing.detected:
        raise Refusal(f"{observer.name} has already noticed {name}.")
    if standing.total is None:
        table.require(Rank.GM, f"call for that check, once {name} acts openly")
    elif stealth.has_had_their_check(standing, observer.id):
        raise Refusal(f"{observer.name} has had their one check against that roll. A new Stealth roll brings another.")
    return perception_needed(standing)
