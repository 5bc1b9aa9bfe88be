"""Avalore's Conceal and Hide, and the Perception checks against them."""

from dataclasses import dataclass
from typing import Annotated

from discord import app_commands
from discord.ext.commands import GroupCog

from bot.cogs.avalore.targets import Sneaking
from bot.cogs.command import at_table
from bot.cogs.option import Flag
from bot.cogs.options import Faces, Own
from bot.cogs.press import Offered, on_offer
from bot.games.avalore.checks import TITLE, count_criticals, result_of
from bot.games.avalore.game import AVALORE
from bot.games.avalore.scene import Adventurer, called, put
from bot.replies.rolls import roll_reply
from bot.table.call import Rank
from bot.table.game import Byline
from bot.table.reply import Reply
from bot.table.table import Table
from engine.avalore import stealth
from engine.avalore.check import Roll, band, succeeded
from engine.avalore.stealth import Secret, perception_needed, secret_to_check, sneak_of
from engine.refusal import Refusal


@dataclass(frozen=True)
class MixedSuccess:
    character: str
    secret: Secret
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
        who = table.characters.acting(character, AVALORE)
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
        who = table.characters.acting(character, AVALORE)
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
        observer, sneak = table.characters.acting(character, AVALORE), table.characters.find(target, AVALORE)
        table.take_faces(faces)
        return _detect(table, observer, sneak, secret_to_check(sneak.tracker, observer.id))

    # The one button serves every observer. The tracker, not the button, holds each to a single check.
    @on_offer("perception", MixedSuccess, once=False)
    def perceive(self, table: Table, offered: Offered[MixedSuccess]) -> Reply:
        mixed, sneak = offered.data, table.characters.still(offered.data.character)
        current = sneak_of(sneak.tracker, mixed.secret)
        if current is None or current.total != mixed.total:
            raise Refusal("That Stealth roll no longer stands. For a later one, use `/stealth detect`.")
        return _detect(table, table.characters.acting(None, AVALORE), sneak, mixed.secret)


def _sneaked(table: Table, who: Adventurer, rolled: Roll, secret: Secret, state: str, remark: str) -> Reply:
    """After a mixed success, the observers' chance takes the place of `remark`."""
    count_criticals(table, rolled)
    result = result_of(rolled, who, band(rolled), before=TITLE, after="Hide" if secret == "hidden" else "Conceal")
    result.verdict = f"{state} · {result.verdict}" if state else result.verdict
    if band(rolled) == "Mixed success":
        result.buttons = [table.offer("Perception", "perception", MixedSuccess(who.id, secret, rolled.total))]
        remark = f"Each observer in Skirmishing range gets one Perception check, and must beat {rolled.total}."
    return roll_reply(result, Byline(table.name(who)), remark)


def _detect(table: Table, observer: Adventurer, sneak: Adventurer, secret: Secret) -> Reply:
    needed = _check_allowed(table, observer, sneak, secret)
    rolled, found, tracker = stealth.detect(table.dice, observer, sneak.tracker, secret)
    put(table, sneak, tracker)
    count_criticals(table, rolled)
    what = table.name(sneak) + "'s action" * (secret == "concealing")
    result = result_of(rolled, observer, before=TITLE, after=f"need {needed}")
    result.verdict = f"{what} {'is Detected' if found else 'goes Unnoticed'} · {result.verdict}"
    return roll_reply(result, Byline(table.name(observer)))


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
    elif observer.id in standing.checked:
        raise Refusal(f"{observer.name} has had their one check against that roll. A new Stealth roll brings another.")
    return perception_needed(standing)
