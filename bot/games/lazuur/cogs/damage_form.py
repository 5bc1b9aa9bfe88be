"""The form with which a GM turns an opposed test's net hits into damage."""

from typing import get_args

from discord.ext.commands import Cog

from bot.commands.amount_option import read_amount
from bot.commands.corrections import fixable
from bot.commands.handlers import Offered, on_offer
from bot.commands.option_types import ARMOR_PENETRATION, NAMES_LENGTH
from bot.fights.healing import deal_damage
from bot.games.lazuur.lazuur_game import LAZUUR, NetHits
from bot.replies.reply import Field, Form, Reply
from bot.table.call import Rank
from bot.table.game import Resisting
from bot.table.table import Table
from engine.lazuur.damage_trackers import Track
from engine.lazuur.pools import Resistance
from engine.refusal import Refusal
from engine.text import find_one

_RESISTANCES: dict[str, Resistance | None] = {kind: kind for kind in get_args(Resistance)} | {"none": None}
_RESISTANCE_SPELLINGS = {"": "armor", "armour": "armor", "yes": "armor", "nothing": "none", "-": "none", "0": "none"}


class LazuurDamage(Cog):
    @on_offer(NetHits)
    def damage_by_form(self, table: Table, offered: Offered[NetHits]) -> Reply:
        table.require(Rank.GM, "deal the damage")
        loser = table.character(offered.data.loser)
        fields = [
            Field("Target", loser.name if loser else "", NAMES_LENGTH),
            Field("Damage: the net hits, plus the weapon's", str(offered.data.net), 50, "4+7"),
            Field("Stun or Physical", "Physical", 20),
            Field("Resist with", "armor", 20, "armor, body, willpower, drain or none", required=False),
            Field("Armor Penetration", "", 10, required=False),
        ]
        form = Form("Deal damage", offered.id, tuple(fields))
        if offered.press.answers is None:
            return Reply(form=form)
        with fixable(form, offered.press.answers):
            target, amount, track, resist, ap = (answer.strip() for answer in offered.press.answers)
            if not target:
                raise Refusal("Name the target.")
            track = find_one(track, get_args(Track), "track", "Write Stun or Physical.")
            pierce = ARMOR_PENETRATION.read("ap", ap) if ap else None
            harm, resisting = read_amount(table, amount, target), Resisting(_read_resistance(resist), pierce)
            victims = table.characters.controlled_targets(harm.target, LAZUUR)
            return deal_damage(table, victims, track, harm.value, harm.dice, resisting)


def _read_resistance(typed: str) -> Resistance | None:
    """From the Damage form, where an empty field means Armor."""
    name = _RESISTANCE_SPELLINGS.get(typed.lower(), typed)
    return _RESISTANCES[find_one(name, _RESISTANCES, "resistance", "Try armor, or none.")]
