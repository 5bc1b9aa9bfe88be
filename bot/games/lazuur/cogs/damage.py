"""Lazuur's Stun and Physical damage: dealing it, resisting it and healing it."""

from dataclasses import replace
from typing import Annotated, cast, get_args

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs.command import at_table
from bot.cogs.option import Number, OneOf, Text
from bot.cogs.options import AMOUNT, NAMES_LENGTH, Amount, Faces, Several
from bot.cogs.press import Offered, keeping, on_offer
from bot.games.lazuur.game import LAZUUR, OVERFLOW, NetHits
from bot.games.lazuur.rolls import Avatar, PoolTest
from bot.games.lazuur.trackers import where
from bot.replies.rolls import side, told_apart
from bot.replies.trackers import Outcome, report
from bot.table.call import Rank
from bot.table.game import Result
from bot.table.reply import Button, Field, Form, Reply
from bot.table.table import Table
from engine.lazuur.read import read_modifier
from engine.lazuur.test import Resistance, resistance_parts
from engine.lazuur.tracker import Track, damage, heal
from engine.refusal import Refusal
from engine.text import find_one

_AP = Number("Armor Penetration", 0, 99)

Resist = Annotated[Resistance | None, OneOf("Roll Damage Resistance first", get_args(Resistance))]
Ap = Annotated[int | None, _AP]
Synergy = Annotated[str | None, Text("Dice for the resistance test: +2, or -1 bane")]


class LazuurDamage(Cog):
    damage = app_commands.Group(name="damage", description="Deal damage")
    heal = app_commands.Group(name="heal", description="Erase damage")

    @damage.command(name="stun")
    @at_table()
    def damage_stun(
        self,
        table: Table,
        amount: Amount,
        target: Several = None,
        resist: Resist = None,
        ap: Ap = None,
        modifier: Synergy = None,
        faces: Faces = None,
    ) -> Reply:
        """Lazuur: deal Stun damage"""
        table.take_faces(faces)
        return _deal(table, "stun", amount, target, resist, ap, modifier)

    @damage.command(name="physical")
    @at_table()
    def damage_physical(
        self,
        table: Table,
        amount: Amount,
        target: Several = None,
        resist: Resist = None,
        ap: Ap = None,
        modifier: Synergy = None,
        faces: Faces = None,
    ) -> Reply:
        """Lazuur: deal Physical damage"""
        table.take_faces(faces)
        return _deal(table, "physical", amount, target, resist, ap, modifier)

    @on_offer("net-damage", NetHits)
    def damage_by_form(self, table: Table, offered: Offered[NetHits]) -> Reply:
        table.require(Rank.GM, "deal the damage")
        loser = table.characters.get(offered.data.loser)
        fields = [
            Field("Target", loser.name if loser else "", NAMES_LENGTH),
            Field("Damage: the net hits, plus the weapon's", str(offered.data.net), 10),
            Field("Stun or Physical", "Physical", 20),
            Field("Resist with", "", 20, "armor, body, willpower or drain", required=False),
            Field("Armor Penetration", "", 10, required=False),
        ]
        form = Form("Deal damage", offered.id, fields)
        if offered.press.answers is None:
            return Reply(form=form)
        with keeping(form, offered.press.answers):
            target, amount, track, resist, ap = (answer.strip() for answer in offered.press.answers)
            if not target:
                raise Refusal("Name the target.")
            track = find_one(track, get_args(Track), "track", "Write Stun or Physical.")
            resist = resist and find_one(resist.replace("ou", "o"), get_args(Resistance), "resistance", "Try armor.")
            pierce = _AP.read("ap", ap) if ap else None
            return _deal(
                table, cast("Track", track), AMOUNT.read("damage", amount), target, cast("Resistance", resist), pierce
            )

    @heal.command(name="stun")
    @at_table()
    def heal_stun(self, table: Table, amount: Amount, target: Several = None) -> Reply:
        """Lazuur: erase Stun damage"""
        return _heal(table, "stun", amount, target)

    @heal.command(name="physical")
    @at_table()
    def heal_physical(self, table: Table, amount: Amount, target: Several = None) -> Reply:
        """Lazuur: erase Physical damage, Overflow first"""
        return _heal(table, "physical", amount, target)


def _deal(
    table: Table,
    track: Track,
    amount: int,
    target: str | None,
    resist: Resistance | None,
    ap: int | None,
    modifier: str | None = None,
) -> Reply:
    if ap and resist != "armor":
        raise Refusal("`ap` lowers Armor in a resistance test. Add `resist:armor`.")
    if modifier and not resist:
        raise Refusal("`modifier` adds dice to a resistance test. Add `resist:armor`, or another `resist`.")
    outcomes, buttons = [], list[Button]()
    targets = table.characters.targets(target, LAZUUR)
    for character in targets:
        taken, detail = amount, ""
        if resist:
            result = _resist(table, character, resist, ap or 0, modifier)
            taken = max(0, amount - result.score)
            detail = side(result, f"Resists {amount}", caption=not character.npc)
            buttons += told_apart(result.buttons, table.name(character)) if targets[1:] else result.buttons
        tracker, went = damage(
            character.sheet, character.tracker, track, taken, physical_overflows=table.rule(OVERFLOW) == "physical"
        )
        table.records.put(replace(character, tracker=tracker))
        heading = f"{table.name(character)} takes {taken or 'no'} {track.title()}"
        outcomes.append(Outcome(character, heading, detail, where(went, track, taken, "to")))
    return report(table, outcomes, buttons=buttons)


def _resist(table: Table, character: Avatar, resist: Resistance, ap: int, modifier: str | None) -> Result:
    test = read_modifier(modifier)
    parts = [*resistance_parts(character.sheet, resist, ap), *test.parts]
    return PoolTest(table, character, test._replace(parts=parts, kind="resistance")).roll()


def _heal(table: Table, track: Track, amount: int, target: str | None) -> Reply:
    outcomes = []
    for character in table.characters.targets(target, LAZUUR):
        tracker, erased = heal(character.tracker, track, amount)
        table.records.put(replace(character, tracker=tracker))
        healed = amount if character.npc else sum(erased)  # What was left to heal would give an NPC's numbers away.
        heading = f"{table.name(character)} heals {healed or 'no'} {track.title()}"
        outcomes.append(Outcome(character, heading, numbers=where(erased, track, sum(erased), "from")))
    return report(table, outcomes)
