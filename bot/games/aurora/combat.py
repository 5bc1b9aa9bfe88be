"""Aurora's abilities at the table."""

from collections.abc import Collection

from bot.fights.combat import BlowText, Combat, DeedText
from bot.fights.deeds import ability_name, subject
from bot.games.aurora.rolls import AuroraCharacter, PoolTest
from bot.layouts.roll_layout import side
from bot.replies.reply import lines
from bot.replies.spans import dotted
from bot.table.rolls import Byline
from bot.table.table import Table
from engine.aurora.blows import AuroraRoll, AuroraRules
from engine.aurora.halves import read_modifier
from engine.aurora.reading.aurora_rolls import read_test
from engine.aurora.spec import RollSpec
from engine.fights.abilities import Ability
from engine.fights.resolver import Blow, Deed


class AuroraCombat(Combat):
    rules = AuroraRules()

    def read_test(self, character: AuroraCharacter, typed: str) -> RollSpec:
        return read_test(typed, character.sheet)[0]

    def read_roll_modifier(self, typed: str) -> int:
        return read_modifier(typed)

    def tell(self, table: Table, deed: Deed[Ability, AuroraRoll | None, Blow], waiting: Collection[str]) -> DeedText:
        use = deed.use
        blows = [BlowText(dotted(subject(deed, blow), "" if blow.lands else "no effect")) for blow in deed.blows]
        told = DeedText(blows)
        for rolled in filter(None, deed.rolls):
            result = PoolTest(table, use.user, use.test, "").show(rolled.pool, rolled.thrown, "applied", Byline())
            told.opening = lines(told.opening, side(result, ability_name(use), roller=use.user))
        return told
