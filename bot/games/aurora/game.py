"""The Aurora RPG Engine as shared code sees it."""

import re
from collections.abc import Mapping, Sequence

from bot.games.aurora.rolls import AuroraCharacter, PoolTest
from bot.table.game import Game, Health, Test
from bot.table.markdown import dotted, escape
from bot.table.table import Table
from engine.aurora import halves, opposed, stats
from engine.aurora.read import read_test
from engine.aurora.sheet import Sheet, Tracker, value_names
from engine.aurora.test import KEYWORDS, wound_modifier
from engine.contest import Contest

_PLAIN_D6 = re.compile(r"(\d\d?)d6", re.IGNORECASE)


class Aurora(Game[Sheet, Tracker]):
    key = "aurora"
    title = "Aurora"
    keywords = KEYWORDS
    primer = (
        "`/roll 4½d` (or `4.5d`) adds the dice up against 15. Add `easy`, `challenging` or `actions 2`.\n"
        "`/character create Vesna stats:agility 2½d, pilot 3d` takes any values that your campaign uses.\n"
        "`/roll agility + pilot` does the arithmetic, injuries included. **Buy a die** adds one, at a cost.\n"
        "`/condition add sprained ankle modifier:-½d` records an injury, and `/wounds` lists them."
    )
    sheet_type = Sheet
    tracker_type = Tracker
    example = "agility 2½d, pilot 3d, ace of the fleet 1d"
    template = "Agility 2½d\nWits 2d\nPilot 3d"
    harm = (
        "which has no damage track. An injury is a condition: `/condition add sprained ankle modifier:-½d` "
        "records one, and `/condition remove` heals it"
    )

    def read(self, table: Table, text: str, character: AuroraCharacter | None) -> Test:
        return PoolTest(table, character, *read_test(text, character.sheet if character else None))

    def remark_on_notation(self, text: str) -> str:
        pool = _PLAIN_D6.fullmatch(text)
        return f"That only adds the dice up. `{pool[1]}d` tests them against 15." if pool else ""

    def compare(self, initiator: int, opponent: int) -> Contest:
        return opposed.compare(initiator, opponent)

    def read_sheet(self, text: str, base: Sheet | None = None) -> Sheet:
        return stats.read_sheet(text, base)

    def write_sheet(self, sheet: Sheet) -> Sequence[str]:
        return stats.write_sheet(sheet)

    def show_sheet(self, sheet: Sheet) -> str:
        values = (f"{escape(name)} **{halves.write_dice(rating)}**" for name, rating in sheet.values.items())
        return dotted(*values) or "No values yet. Add some with `/character set`."

    def trait_names(self, sheet: Sheet | None) -> Mapping[str, str]:
        return value_names(sheet)

    def own_traits(self, sheet: Sheet) -> Sequence[str]:
        return list(sheet.values)

    def show_tracker(self, character: AuroraCharacter) -> str:
        modifier = wound_modifier(character.conditions)
        if modifier > 0:
            return f"Conditions {halves.write_modifier(modifier)} in all"
        return f"Wound penalty {halves.write_dice(modifier) if modifier else 0}"

    def health(self, character: AuroraCharacter) -> Health:
        hurt = any(condition.modifier < 0 for condition in character.conditions)
        word = "Hurt" if hurt else "Unhurt"
        return Health(self.show_tracker(character) if wound_modifier(character.conditions) else word, word)

    def portable(self, tracker: Tracker) -> Tracker:
        return tracker

    def read_modifier(self, text: str) -> int:
        return halves.read_modifier(text)

    def write_modifier(self, modifier: int) -> str:
        return halves.write_modifier(modifier)


AURORA = Aurora()
