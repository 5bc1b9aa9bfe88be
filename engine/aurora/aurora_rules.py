"""How an ability resolves in Aurora, which has no attacks: a test if it names one, and then its conditions."""

from collections.abc import Sequence
from typing import NamedTuple

from icepool import Pool

from engine.aurora.margin_odds import pool_odds
from engine.aurora.throw import Throw, throw
from engine.aurora.values import RollSpec, Sheet, counting_in, pool_for, value_names
from engine.dice.scores import Part
from engine.fights.abilities import Ability
from engine.fights.resolver import Actor, Blow, DiceOf, Effect, Rules, Use, conditions_in_force
from engine.text import fold


class AuroraRoll(NamedTuple):
    pool: Pool
    thrown: Throw


class AuroraRules(Rules[Ability, AuroraRoll | None, Blow]):
    die = 2

    def roll(self, dice_of: DiceOf, use: Use[Ability], earlier: Sequence[Blow]) -> AuroraRoll | None:
        pool = _pool(use)
        return pool and AuroraRoll(pool, throw(pool.halves, dice_of(use.user)))

    def meet(self, dice_of: DiceOf, use: Use[Ability], rolled: AuroraRoll | None, target: Actor) -> Blow:
        margin = rolled.thrown.margin if rolled else 0
        return Blow(target=target, effect=Effect(), lands=margin is not None, hits=margin or 0)

    def recoil(self, dice_of: DiceOf, use: Use[Ability], rolls: Sequence[AuroraRoll | None]) -> Blow:
        return self.meet(dice_of, use, rolls[0], use.user)

    def rating(self, user: Actor, trait: str) -> int:
        """In whole dice."""
        sheet: Sheet = user.sheet
        return sheet.values.get(value_names(sheet).get(fold(trait), ""), 0) // 2

    def chance(self, use: Use[Ability], target: Actor) -> float:
        pool = _pool(use)
        if pool is None:
            return 1
        odds = pool_odds(pool.halves)
        return odds.successes / odds.throws


def _pool(use: Use[Ability]) -> Pool | None:
    test: RollSpec | None = use.test
    if test is None:
        return None
    if use.modifier:
        test = test._replace(parts=[*test.parts, Part(use.modifier, "modifier")])
    return pool_for(test, counting_in(conditions_in_force(use.user), test.parts))
