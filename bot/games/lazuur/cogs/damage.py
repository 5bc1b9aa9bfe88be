"""Lazuur's Stun and Physical damage: dealing it, resisting it and healing it."""

from typing import Annotated, cast, get_args

from discord.ext.commands import Cog

from bot.commands.buttons import Offered, keeping, on_offer
from bot.commands.command import at_table
from bot.commands.groups import group
from bot.commands.option_types import FreeText, Number, OneOf
from bot.commands.shared_options import AMOUNT, NAMES_LENGTH, Amount, Faces, Several
from bot.games.lazuur.game import LAZUUR, OVERFLOW, NetHits
from bot.games.lazuur.rolls import Avatar, PoolTest
from bot.games.lazuur.trackers import where
from bot.layouts.rolls import side, told_apart
from bot.layouts.trackers import Outcome, report
from bot.replies.blocks import lines
from bot.replies.reply import Button, Field, Form, Reply
from bot.replies.text import say
from bot.table.call import Rank
from bot.table.rolls import Result
from bot.table.table import Table
from bot.table.visibility import is_secret, named, secret
from engine.lazuur.read import read_modifier
from engine.lazuur.spec import Resistance, after_resistance, resistance_test
from engine.lazuur.tracker import Track, damage, heal
from engine.refusal import Refusal
from engine.text import find_one

_AP = Number("Armor Penetration", 0, 99)

Resist = Annotated[Resistance | None, OneOf("Roll Damage Resistance first", get_args(Resistance))]
Ap = Annotated[int | None, _AP]
Synergy = Annotated[str | None, FreeText("Dice for the resistance test: +2, or -1 bane")]


class LazuurDamage(Cog):
    damage = group("damage")
    heal = group("heal")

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

    @on_offer(NetHits)
    def damage_by_form(self, table: Table, offered: Offered[NetHits]) -> Reply:
        table.require(Rank.GM, "deal the damage")
        loser = table.character(offered.data.loser)
        fields = [
            Field("Target", loser.name if loser else "", NAMES_LENGTH),
            Field("Damage: the net hits, plus the weapon's", str(offered.data.net), 10),
            Field("Stun or Physical", "Physical", 20),
            Field("Resist with", "", 20, "armor, body, willpower or drain", required=False),
            Field("Armor Penetration", "", 10, required=False),
        ]
        form = Form("Deal damage", offered.id, tuple(fields))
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
    targets = table.characters.controlled_targets(target, LAZUUR)
    for character in targets:
        taken, detail = amount, lines()
        if resist:
            result = _resist(table, character, resist, ap or 0, modifier)
            taken = after_resistance(amount, result.score)
            detail = side(result, f"Resists {amount}", caption=not is_secret(character))
            buttons += told_apart(result.buttons, named(character)) if targets[1:] else result.buttons
        tracker, went = damage(
            character.sheet, character.tracker, track, taken, physical_overflows=table.rule(OVERFLOW) == "physical"
        )
        table.records.put(character.updated(tracker=tracker))
        takes = say(named(character), f" takes {taken or 'no'} {track.title()}")
        outcomes.append(Outcome(character, takes, detail, where(went, track, taken, "to")))
    return report(table, outcomes, buttons=buttons)


def _resist(table: Table, character: Avatar, resist: Resistance, ap: int, modifier: str | None) -> Result:
    return PoolTest(table, character, resistance_test(character.sheet, resist, ap, read_modifier(modifier))).roll()


def _heal(table: Table, track: Track, amount: int, target: str | None) -> Reply:
    outcomes = []
    for character in table.characters.controlled_targets(target, LAZUUR):
        tracker, erased = heal(character.tracker, track, amount)
        table.records.put(character.updated(tracker=tracker))
        healed = secret(character, str(sum(erased) or "no"), str(amount))
        heals = say(named(character), " heals ", healed, f" {track.title()}")
        outcomes.append(Outcome(character, heals, numbers=where(erased, track, sum(erased), "from")))
    return report(table, outcomes)
