"""How an ability resolves in Lazuur: one Test, each target's defence and resistance, and then the drain."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from engine.dice.scores import Part, total_of
from engine.fights.conditions import ATTACKED, DAMAGE, parts_for
from engine.fights.resolver import Actor, Blow, DiceOf, Effect, Rules, Use, conditions_in_force
from engine.lazuur.avatar import ATTRIBUTES, LazuurAbility, Sheet, Skill
from engine.lazuur.damage_trackers import lengths, status, without_assists
from engine.lazuur.hit_odds import pool_odds
from engine.lazuur.hits import Throw
from engine.lazuur.pools import (
    Pool,
    RollSpec,
    after_resistance,
    assists_for,
    attack_test,
    block_test,
    defence_in_force,
    defence_test,
    pool_for,
    resistance_test,
    resistance_to,
)

Step: TypeAlias = Literal["basic", "dodge", "parry", "block", "blocking", "resistance"]
"""One of a target's rolls: a defence, the roll of a Block after a hit, or resisting."""


class LazuurEffect(Effect, frozen=True):
    assists: tuple[str, ...] = ()
    """The helpers whose dice went into the rolls."""


class Tested(NamedTuple):
    """A Test that has been rolled."""

    test: RollSpec
    pool: Pool
    thrown: Throw

    @property
    def hits(self) -> int:
        return self.thrown.verdict.hits


@dataclass(kw_only=True)
class LazuurBlow(Blow):
    """Its `hits` are net of the defence."""

    rolled: Tested | None = None
    steps: dict[Step, Tested] = field(default_factory=dict)
    incoming: int = 0
    """The damage before resistance."""


class LazuurRules(Rules[LazuurAbility, Tested | None, LazuurBlow]):
    def roll(self, dice_of: DiceOf, use: Use[LazuurAbility], earlier: Sequence[LazuurBlow]) -> Tested | None:
        test = _users_test(use)
        if test is None:
            return None
        tracker = use.user.tracker
        if earlier:  # The first of the two has had the assists.
            tracker = without_assists(tracker, tracker.assists)
        pool = pool_for(test, tracker, conditions_in_force(use.user))
        return Tested(test, pool, pool.roll(dice_of(use.user)))

    def meet(self, dice_of: DiceOf, use: Use[LazuurAbility], rolled: Tested | None, target: Actor) -> LazuurBlow:
        blow = LazuurBlow(target=target, effect=LazuurEffect(), lands=_succeeds(rolled), rolled=rolled)
        opposing = _opposing_test(use, target)
        if rolled:
            blow.hits = rolled.hits
        if rolled and opposing:
            step, test = opposing
            blow.hits -= _step(dice_of, blow, step, test)
            blow.lands = blow.lands and blow.hits > 0
            if not blow.lands and step != "resistance":
                blow.triggers = ("evade",)
        if blow.lands and _damaging(use):
            _wound(dice_of, use, blow)
        return blow

    def recoil(self, dice_of: DiceOf, use: Use[LazuurAbility], rolls: Sequence[Tested | None]) -> LazuurBlow:
        user, first = use.user, rolls[0]
        own = LazuurBlow(target=user, effect=LazuurEffect(), lands=any(map(_succeeds, rolls)))
        if first:
            own.hits = first.hits
            own.effect = LazuurEffect(assists=tuple(assists_for(first.test, user.tracker)))
        if use.ability.drain:
            own.incoming = use.ability.drain
            hits = _step(dice_of, own, "resistance", resistance_test(user.sheet, "drain"))
            drain = after_resistance(own.incoming, hits)
            own.effect = replace(own.effect, damage=drain, track=use.ability.drain_track)
        return own

    def rating(self, user: Actor, trait: str) -> int:
        sheet: Sheet = user.sheet
        if trait in ATTRIBUTES:
            return sheet.rating(trait)
        if trait == "Armor":
            return sheet.armor
        return sheet.skills.get(trait, Skill(0)).ranks

    def chance(self, use: Use[LazuurAbility], target: Actor) -> float:
        test, opposing = _users_test(use), _opposing_test(use, target)
        if test is None:
            return 1
        against = _chances_of_hits(opposing[1], target) if opposing else [1.0]
        chance = 0.0
        for hits, share in enumerate(_chances_of_hits(test, use.user)):
            if hits >= (test.need or 1):
                chance += share * sum(against[:hits])
        return chance


def _users_test(use: Use[LazuurAbility]) -> RollSpec | None:
    ability, sheet = use.ability, use.user.sheet
    modifier: RollSpec = use.modifier or RollSpec([], "bare")
    if use.test:
        test: RollSpec = use.test.plus(modifier)
    elif use.weapon or ability.kind == "spell":
        test = attack_test(sheet, use.weapon or ability, modifier)
    else:
        return None
    parts = list(test.parts)
    if ability.attack:
        parts.append(Part(ability.attack, ability.name))
    if not _damaging(use):
        return test._replace(parts=parts, purpose=use.test.purpose if use.test else None)
    return test._replace(parts=parts + _exposure(use.targets), purpose="attack")


def _exposure(targets: Sequence[Actor]) -> list[Part]:
    """Several targets face one roll, which takes only what they all bear."""
    if not targets:
        return []
    first, *others = (parts_for(conditions_in_force(target), ATTACKED) for target in targets)
    return [part for part in first if all(part in parts for parts in others)]


def _damaging(use: Use[LazuurAbility]) -> LazuurAbility | None:
    """Whichever has the damage: the ability, or else the weapon that it borrows."""
    return next((source for source in use.sources if source.track), None)


def _opposing_test(use: Use[LazuurAbility], target: Actor) -> tuple[Step, RollSpec] | None:
    """What the user's hits must beat. A Direct spell with damage meets no defence, and is resisted afterwards."""
    if not _damaging(use):
        return ("resistance", resistance_to(target.sheet, use.ability, 0)) if use.ability.resist else None
    if use.ability.resist or not use.allows_defence or status(lengths(target.sheet), target.tracker):
        return None
    defence = defence_in_force(target.sheet, target.tracker)
    return defence, defence_test(target.sheet, defence)


def _wound(dice_of: DiceOf, use: Use[LazuurAbility], blow: LazuurBlow) -> None:
    source, target = _damaging(use), blow.target
    assert source
    blocked = _step(dice_of, blow, "blocking", block_test(target.sheet)) if "block" in blow.steps else 0
    extra = total_of(parts_for(conditions_in_force(use.user), DAMAGE))
    extra += sum(each.extra_damage for each in use.sources)
    base = source.damage if use.damage is None else use.damage
    blow.incoming = max(0, base + extra + blow.hits)
    piercing = replace(source, ap=sum(each.ap for each in use.sources), resist=use.ability.resist)
    test = resistance_to(target.sheet, piercing, blocked)
    damage = after_resistance(blow.incoming, _step(dice_of, blow, "resistance", test))
    blow.effect = LazuurEffect(damage, source.track, assists=tuple(assists_for(test, target.tracker)))
    blow.triggers = ("hit", "block") if blocked else ("hit",)


def _step(dice_of: DiceOf, blow: LazuurBlow, step: Step, test: RollSpec) -> int:
    """Rolls for whoever bears the blow, and returns their hits."""
    pool = pool_for(test, blow.target.tracker, conditions_in_force(blow.target))
    blow.steps[step] = Tested(test, pool, pool.roll(dice_of(blow.target)))
    return blow.steps[step].hits


def _succeeds(rolled: Tested | None) -> bool:
    return rolled is None or rolled.hits >= (rolled.test.need or 1)


def _chances_of_hits(test: RollSpec, roller: Actor) -> list[float]:
    pool = pool_for(test, roller.tracker, conditions_in_force(roller))
    odds = pool_odds(pool.dice, pool.favour)
    return [ways / odds.throws for ways in odds.hits]
