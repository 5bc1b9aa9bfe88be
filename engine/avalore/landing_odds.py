"""The exact chance that a use lands, by the same figures that its rolls would have."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product

from engine.avalore.check import MARK, SIDES, against_mark, chances, every_roll, succeeded
from engine.avalore.combatant import Combatant, check_parts
from engine.avalore.equipment import AvaloreAbility
from engine.avalore.figures import aim, defence_against, parry_against, users_check, verdict_of
from engine.avalore.maneuvers import Maneuver
from engine.avalore.stealth import can_sneak_on, last_look_for, needed_to_find
from engine.dice.scores import Part
from engine.fights.resolver import Use

_ONE_ROLL = 1 / SIDES**2


def chance_to_land(use: Use[AvaloreAbility], target: Combatant) -> float:
    ability = use.ability
    chance = _chance_to_reach(use, target)
    if isinstance(ability, Maneuver) and ability.skills:
        outright = _ONE_ROLL if use.weapon else 0  # A critical opening skips the contest.
        chance = outright + (chance - outright) * _chance_in_contest(use.user, ability, target)
    return chance


def _chance_to_reach(use: Use[AvaloreAbility], target: Combatant) -> float:
    """That it comes as far as any contest."""
    if not use.weapon:
        return _chance_without_a_weapon(use, target)
    tracker = use.user.tracker
    unawares = float(can_sneak_on(tracker, target.id))
    if sought := last_look_for(tracker, target.id, ranged=use.weapon.reach == "ranged"):
        looks = _totals(check_parts(target, "Perception"))
        unawares = sum(share for total, share in looks.items() if total < needed_to_find(tracker, sought))
    sneaking = _chance_past(aim(use, target, sneak=True), MARK, target, None)
    parry = parry_against(use, target)
    parried = _chance_of_success(parry) if parry else 0
    openly = _chance_past(aim(use, target, sneak=False), MARK, target, defence_against(use, target), parried)
    return unawares * sneaking + (1 - unawares) * openly


def _chance_without_a_weapon(use: Use[AvaloreAbility], target: Combatant) -> float:
    chance = 1.0
    if check := users_check(use):
        defence = defence_against(use, target) if use.ability.track else None
        chance = _chance_past(*check, target, defence)
    if use.ability.save:
        chance *= 1 - _chance_of_success(check_parts(target, use.ability.save))
    return chance


def _chance_past(
    parts: Sequence[Part], need: int, target: Combatant, defence: list[Part] | None, parried: float = 0
) -> float:
    """That the user's roll succeeds, and gets past any defence. `parried` is the chance that a Graze is turned."""
    defences = _totals(defence or ())
    ways = 0.0
    for rolled in every_roll(parts):
        if not succeeded(against_mark(rolled, need)):
            continue
        if defence is None or rolled.critical:
            ways += 1
            continue
        for total, share in defences.items():
            verdict = verdict_of(rolled.total, target.tracker.stance, total)
            if verdict == "Hit":
                ways += share
            elif verdict == "Graze":
                ways += share * (1 - parried)
    return ways / SIDES**2


def _chance_in_contest(user: Combatant, maneuver: Maneuver, target: Combatant) -> float:
    mine, theirs = map(_totals, maneuver.contest_parts(user, target))
    return sum(mine[own] * theirs[other] for own, other in product(mine, theirs) if maneuver.wins(own, other))


def _chance_of_success(parts: Sequence[Part]) -> float:
    return chances(parts, against_mark).get("Success", 0)


def _totals(parts: Iterable[Part]) -> dict[int, float]:
    """The chance of each."""
    ways = Counter(rolled.total for rolled in every_roll(parts))
    return {total: count / SIDES**2 for total, count in ways.items()}
