"""Lazuur Avatars as shared code sees it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.games.lazuur import trackers
from bot.games.lazuur.rolls import Avatar, PoolTest
from bot.table.game import Game, Health, HouseRule, Result, Test
from bot.table.markdown import dotted, escape, lines, small
from bot.table.records import AnyCharacter
from bot.table.reply import Button
from bot.table.table import Table
from engine.dice.limits import POOL
from engine.initiative import Fighter
from engine.lazuur import stats
from engine.lazuur.read import read_test
from engine.lazuur.sheet import Sheet, trait_names
from engine.lazuur.skills import ACTIVE_SKILLS, ATTRIBUTES
from engine.lazuur.test import KEYWORDS, initiative_test
from engine.lazuur.tracker import Tracker
from engine.refusal import Refusal
from engine.text import listing

OVERFLOW = HouseRule("overflow", "Lazuur: what must be full before Overflow fills", ("both-full", "physical"))
SPECIALIZATION_RANKS = HouseRule("specialization-ranks", "Lazuur: ranks that a specialization takes", tuple("512346"))

_PLAIN_D6 = re.compile(r"(\d+)d6(?: need \d+)?", re.IGNORECASE)


@dataclass(frozen=True)
class NetHits:
    loser: str | None
    net: int


class Lazuur(Game[Sheet, Tracker]):
    key = "lazuur"
    title = "Lazuur"
    keywords = KEYWORDS
    primer = (
        "`/roll 5d` counts each 5 or 6. Add `boon`, `bane` or `need 2`.\n"
        "`/character create Dhagarr stats:body 4, willpower 3, intuition 2, perception 3`\n"
        "`/roll perception` does the arithmetic, wounds included.\n"
        "`/damage stun 3` marks the tracker, `/wounds` shows it, and `/rest stun` recovers."
    )
    sheet_type = Sheet
    tracker_type = Tracker
    example = "body 4, willpower 3, armor 2, athletics 5 (climb), alcohol 2 (intuition)"
    template = "\n".join(f"{name} {rating}" for name, rating in (ATTRIBUTES | {"Armor": 0}).items())
    harm = "where damage is `/damage stun` or `/damage physical`"
    house_rules = (OVERFLOW, SPECIALIZATION_RANKS)

    def read(self, table: Table, text: str, character: Avatar | None) -> Test:
        return PoolTest(table, character, *read_test(text, character.sheet if character else None))

    def remark_on_notation(self, text: str) -> str:
        pool = _PLAIN_D6.fullmatch(text)
        return f"That adds the dice up. `{pool[1]}d` counts hits." if pool else ""

    def after_contest(self, table: Table, loser: AnyCharacter | None, net: int) -> Sequence[Button]:
        return [table.offer("Damage", "net-damage", NetHits(loser.id if loser else None, net), "danger")]

    def read_sheet(self, text: str, base: Sheet | None = None) -> Sheet:
        return stats.read_sheet(text, base)

    def check_sheet(self, table: Table, sheet: Sheet, before: Sheet | None) -> None:
        stats.check_specializations(sheet, before or Sheet(), int(table.rule(SPECIALIZATION_RANKS)))

    def write_sheet(self, sheet: Sheet) -> Sequence[str]:
        return stats.write_sheet(sheet)

    def show_sheet(self, sheet: Sheet) -> str:
        given = [f"{name} **{sheet.attributes[name]}**" for name in ATTRIBUTES if name in sheet.attributes]
        unset = [name for name, default in ATTRIBUTES.items() if default and name not in sheet.attributes]
        return lines(
            dotted(*given, f"Armor **{sheet.armor}**" * bool(sheet.armor)),
            dotted(*map(escape, stats.write_skills(sheet))),
            dotted(*stats.write_qualities(sheet)),
            small(f"Not set, so taken as 1: {listing(unset, 'and', most=10)}" * bool(unset)),
        )

    def trait_names(self, sheet: Sheet | None) -> Mapping[str, str]:
        return trait_names(sheet)

    def own_traits(self, sheet: Sheet) -> Sequence[str]:
        special = [f"{name} ({it})" for name, skill in sheet.skills.items() for it in skill.specializations]
        sub_skills = [
            it for name in sheet.skills if name in ACTIVE_SKILLS for it in ACTIVE_SKILLS[name].specializations
        ]
        return [*sheet.skills, *special, *sheet.attributes, "Resist", *sub_skills]

    def show_tracker(self, character: Avatar) -> str:
        return trackers.show_tracker(character)

    def health(self, character: Avatar) -> Health:
        return trackers.health(character)

    def portable(self, tracker: Tracker) -> Tracker:
        counts = (tracker.stun, tracker.physical, tracker.overflow, tracker.luck_spent)
        if not all(0 <= count <= stats.HIGHEST_RATING for count in counts):
            raise Refusal(f"Damage and spent Luck go from 0 to {stats.HIGHEST_RATING}.")
        if len(tracker.assists) > 1000 or not all(
            0 < dice <= POOL and re.fullmatch(r"[0-9a-f.]{1,30}", helper) for helper, dice in tracker.assists.items()
        ):
            raise Refusal(f"An assist has a helper's id, and 1 to {POOL} dice.")
        return tracker

    def states(self, table: Table, character: Avatar, *, explained: bool = False) -> list[str]:
        assists = character.tracker.assists
        if not explained:
            return [f"Assist +{sum(assists.values())}"] if assists else []
        helpers = ((table.characters.get(helper), dice) for helper, dice in assists.items())
        return [f"Assist +{dice} from {table.name(it, aside=True) if it else 'an ally'}" for it, dice in helpers]

    def healed(self, character: Avatar) -> Tracker:
        return replace(character.tracker, stun=0, physical=0, overflow=0)

    def removable_states(self, table: Table, character: Avatar) -> Sequence[str]:
        return ["Assists"] if character.tracker.assists else []

    def remove_state(self, table: Table, character: Avatar, name: str) -> None:
        table.records.put(replace(character, tracker=replace(character.tracker, assists={})))

    def roll_initiative(self, table: Table, character: Avatar) -> Result:
        test = initiative_test(character.sheet)
        result = PoolTest(table, character, test).roll()
        result.score += sum(part.amount for part in test.parts)
        return result

    def fighter(self, character: Avatar, score: int | None, *, under_way: bool) -> Fighter:
        return Fighter(character.id, score, character.sheet.rating("Reaction"))


LAZUUR = Lazuur()
