"""Lazuur's Assisting."""

from typing import Annotated
from zlib import crc32

from discord.ext.commands import Cog

from bot.commands.handlers import slash_command
from bot.commands.option_types import FreeText, Own, Target
from bot.games.lazuur.boxes import Avatar, show_awaited
from bot.games.lazuur.lazuur_game import LAZUUR
from bot.games.lazuur.pool_tests import LazuurTest
from bot.layouts.roll_layout import side
from bot.replies.reply import Reply, heading, lines, small
from bot.replies.spans import mention, prose, say
from bot.rolls.typed_rolls import RealDice, Roll, read_once
from bot.table.table import Table
from bot.table.visibility import named
from engine.fights.conditions import ATTACK, DEFENCE, RESISTANCE
from engine.lazuur.avatar import ARCHERY, Sheet, owners_of, trait_names
from engine.lazuur.damage_trackers import assisted
from engine.lazuur.pools import ASSISTS_WITH, assist_purpose
from engine.refusal import Refusal
from engine.text import counted, fold, matches, nearest, quote

_WAITS_FOR = {
    None: "sheet test",
    "recovery": "rest",
    RESISTANCE: "Damage Resistance Test",
    ATTACK: ATTACK,
    DEFENCE: DEFENCE,
}
_KINDS = {
    **{fold(name): purpose for name, purpose in ASSISTS_WITH.items()},
    **dict.fromkeys(("resist", "armor", "armour", RESISTANCE), RESISTANCE),
    **{kind: kind for kind in (ATTACK, DEFENCE)},
    "rest": "recovery",
}

For = Annotated[str | None, FreeText("The skill that it helps, if not the one that you roll", 100)]


class LazuurAssist(Cog):
    @slash_command()
    def assist(
        self, table: Table, dice: Roll, target: Target, for_: For = None, character: Own = None, faces: RealDice = None
    ) -> Reply:
        """Lazuur: your hits become bonus dice on the target's next test of that skill"""
        helper = table.characters.controlled_one(character) if character else table.characters.default(None)
        if explanation := (table.game_of(helper) if helper else table.game()).assisting:
            return Reply(lines(prose(explanation)), private=True)
        helped = table.characters.find(target, LAZUUR)
        reading = read_once(
            table, dice, table.characters.controlled_one(character, LAZUUR) if character else None, LAZUUR.key
        )
        if not isinstance(reading.test, LazuurTest):
            raise Refusal("An assist counts hits. Roll a trait, or a pool such as `4d`.")
        purpose = _read_purpose(table, for_, helped) if for_ else assist_purpose(reading.test.spec)
        table.take_faces(faces)
        byline = reading.byline(by_name=bool(character))
        result = reading.test.roll("applied", byline)
        # A helper with no character is told apart by a checksum, so that no member's id lodges on another's tracker.
        key = reading.character.id if reading.character and byline.who else f"{crc32(str(table.member).encode()):x}"
        helped = table.current(helped)
        tracker = assisted(helped.tracker, key, result.score, purpose)
        table.records.put(helped.updated(tracker=tracker))
        table.entry.by_dice = True
        who, gain = byline.who or mention(table.member), counted(result.score, "die", "dice")
        body = lines(heading(who, " assists ", named(helped), f" · +{gain}"), side(result, byline.italic_label))
        alike = [dice for helper, dice in tracker.assists.items() if tracker.assisting.get(helper) == purpose]
        if alike[1:] or (alike and purpose):
            test = _WAITS_FOR.get(purpose) or say("test of ", show_awaited(purpose or "", helped, reading.character))
            body = lines(body, small(say("The next ", test, f" gets +{sum(alike)} in all.")))
        return Reply(body, result.buttons)


def _read_purpose(table: Table, typed: str, helped: Avatar) -> str:
    """A kind of Test, an attribute or a skill. A specialization stands for its skill, as it does when it is rolled."""
    sheet = helped.sheet if table.controls(helped) or not helped.npc else Sheet()
    names = {fold(ARCHERY): ARCHERY, **trait_names(sheet), **_KINDS}
    found = matches(typed, names)
    if len(found) != 1:
        raise Refusal(f"`for` takes one skill, not {quote(typed)}.", typed=typed, meant=nearest(typed, names.values()))
    owners = owners_of(found[0], sheet)
    return owners[0] if len(owners) == 1 else found[0]
