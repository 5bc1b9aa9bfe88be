"""Rolling an Aurora test at the table, and its odds."""

from typing import TypeAlias

from icepool import Pool

from bot.games.aurora.results import OpenRoll, result_of
from bot.layouts.roll_layout import arithmetic
from bot.replies.spans import Name, Text, dotted, prose
from bot.table.records.characters import Character
from bot.table.rolls import Byline, Occasion, Odds, PreparedRoll, Result
from bot.table.scope import Scope
from bot.table.visibility import secret, unless_secret
from engine.aurora.effects import counting_in, general_modifier
from engine.aurora.halves import dice_in, write_dice, write_modifier
from engine.aurora.odds import pool_odds
from engine.aurora.sheet import Sheet, Tracker
from engine.aurora.spec import RollSpec, pool_for
from engine.aurora.throw import SIDES, Throw, throw
from engine.fights.resolver import conditions_in_force
from engine.text import counted

AuroraCharacter: TypeAlias = Character[Sheet, Tracker]

_LEAST_CHARTED = 0.0005
"""Anything less likely would be drawn as 0.0%."""


class PoolTest(PreparedRoll):
    def __init__(self, scope: Scope, character: AuroraCharacter | None, test: RollSpec, rest: str) -> None:
        self._scope, self._character = scope, character
        self.rest, self.on_sheet = rest, test.names_a_value or test.wounds
        self._pool = pool_for(test, counting_in(conditions_in_force(character), test.parts) if character else ())

    @property
    def dice(self) -> int:
        return dice_in(self._pool.halves)

    @property
    def size(self) -> str:
        return write_dice(self._pool.halves)

    def roll(self, occasion: Occasion, byline: Byline) -> Result:
        return self.show(self._pool, throw(self._pool.halves, self._scope.dice), occasion, byline)

    def show(self, pool: Pool, thrown: Throw, occasion: Occasion, byline: Byline) -> Result:
        scope, self._pool = self._scope, pool
        scope.count("Aurora tests")
        scope.count("Aurora successes", thrown.margin is not None)
        caption = secret(
            self._character if self.on_sheet else None, self._caption(values=True), self._caption(values=False)
        )
        roller = byline.who.character if isinstance(byline.who, Name) else None
        return result_of(scope, OpenRoll(thrown, caption, byline.who, byline.label, roller), occasion)

    def odds(self) -> Odds:
        odds = pool_odds(self._pool.halves)
        figures = [("Success", odds.successes / odds.throws)] + [
            (f"After buying {counted(bought, 'die', 'dice')}", ways / (odds.throws * SIDES**bought))
            for bought, ways in enumerate(odds.after_buying, 1)
        ]
        margins = [(f"Margin {margin}", ways) for margin, ways in sorted(odds.margins.items())]
        rows = [
            (name, ways / odds.throws) for name, ways in (("Failure", odds.throws - odds.successes), *margins) if ways
        ]
        chart = [(name, chance) for name, chance in rows if chance >= _LEAST_CHARTED]
        note = "Bars: exactly that result, with no dice bought."
        if chart != rows:
            note += " Those under 0.05% are left out."
        return Odds(self._caption(values=True), figures, chart, note)

    def _caption(self, *, values: bool) -> Text:
        pool, size = self._pool, self.size
        if values and len(pool.parts) > 1:
            # A sum below 0d is shown as it is, so that the arithmetic adds up.
            size = f"{arithmetic(pool.parts, write_dice)} = {write_dice(min(pool.asked, pool.halves))}"
        elif values and pool.parts[0].name:
            size = arithmetic(pool.parts, write_dice)
        if pool.asked > pool.halves:
            size += ", the most that a pool holds"
        return dotted("Aurora", size, self._unapplied_wounds())

    def _unapplied_wounds(self) -> Text:
        character = self._character
        if self.on_sheet or not character or not (modifier := general_modifier(character.conditions)):
            return ""
        return unless_secret(character, prose(f"conditions {write_modifier(modifier)} not applied: add `wounds`"), "")
