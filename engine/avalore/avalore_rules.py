"""How an ability resolves in Avalore.

An attack is the target's last look, the roll to hit, the defence, and then damage. A spell is cast, and its damage
meets the same defence unless it has a save. A maneuver may open with an attack, and may go on to a contest.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from engine.avalore.adventurer import Sheet
from engine.avalore.check import MARK, Roll, against_mark, roll, succeeded
from engine.avalore.combatant import Combatant, check_parts, lose
from engine.avalore.dying import can_be_stabilised
from engine.avalore.equipment import HP, AvaloreAbility
from engine.avalore.figures import (
    Damage,
    Verdict,
    aim,
    anima_owed,
    defence_against,
    human_shield,
    is_anima,
    is_cast,
    parry_against,
    roll_damage,
    users_check,
    verdict_of,
)
from engine.avalore.landing_odds import chance_to_land
from engine.avalore.maneuvers import SHORTEST_SHOVE, Maneuver, Outcome, Scene, fall_prone, is_harmless, loose, seize
from engine.avalore.stealth import Look, after_look, break_cover, can_sneak_on, last_look_for, look
from engine.avalore.tracker import Tracker, with_temporary_hp
from engine.dice.source import Dice
from engine.fights.abilities import Cost, Trigger
from engine.fights.resolver import Actor, Blow, Deed, DiceOf, Effect, Rules, Use, costs_of

_TRIGGERS: dict[Verdict, tuple[Trigger, ...]] = {
    "Evaded": ("evade",),
    "Blocked": ("block",),
    "Graze": ("graze", "hit"),
    "Hit": ("hit",),
}


class AvaloreEffect(Effect, frozen=True):
    outcome: Outcome | None = None
    metres: int = 0
    prone: bool = False
    item: str = ""
    """What a Disarm costs them."""
    temporary: int = 0
    stabilises: bool = False
    parried: bool = False
    """It uses up their parry for the round."""


class AvaloreRoll(NamedTuple):
    """The user's roll. An attack's has only its dice, since what adds to them differs by target."""

    roll: Roll | None = None
    need: int = MARK
    looks: Mapping[str, Look] = MappingProxyType({})
    """The last chance of each target to notice a Hidden attacker."""
    unawares: Collection[str] = ()
    parried_by: Collection[str] = ()
    """Those who parried the first of two attacks, and so cannot parry this one."""

    @property
    def succeeded(self) -> bool:
        return self.roll is None or succeeded(against_mark(self.roll, self.need))


@dataclass(kw_only=True)
class AvaloreBlow(Blow):
    aimed_at: Actor
    """The same as `target`, unless a human shield has taken the blow."""
    attack: Roll | None = None
    sneak: bool = False
    look: Look | None = None
    verdict: Verdict | None = None
    defence: Roll | None = None
    parry: Roll | None = None
    damage: Damage | None = None
    save: Roll | None = None
    contest: tuple[Roll, Roll] | None = None
    """The initiator's roll, then the target's."""
    user_falls: bool = False


AvaloreDeed: TypeAlias = Deed[AvaloreAbility, AvaloreRoll, AvaloreBlow]


class AvaloreRules(Rules[AvaloreAbility, AvaloreRoll, AvaloreBlow]):
    def roll(self, dice_of: DiceOf, use: Use[AvaloreAbility], earlier: Sequence[AvaloreBlow]) -> AvaloreRoll:
        dice = dice_of(use.user)
        if not use.weapon and (check := users_check(use)):
            parts, need = check
            return AvaloreRoll(roll(dice, parts), need)
        if not use.weapon:
            return AvaloreRoll()
        if earlier:  # The first of two attacks has given the attacker away.
            return AvaloreRoll(roll(dice, ()), parried_by=[blow.target.id for blow in earlier if blow.effect.parried])
        tracker, looks = use.user.tracker, {}
        unawares = {target.id for target in use.targets if can_sneak_on(tracker, target.id)}
        for target in use.targets:
            if sought := last_look_for(tracker, target.id, ranged=use.weapon.reach == "ranged"):
                looks[target.id] = look(dice, target, tracker, sought)
                if looks[target.id].found:
                    unawares.remove(target.id)
        return AvaloreRoll(roll(dice, ()), MARK, looks, unawares)

    def meet(self, dice_of: DiceOf, use: Use[AvaloreAbility], rolled: AvaloreRoll, target: Actor) -> AvaloreBlow:
        dice, ability = dice_of(target), use.ability
        blow = AvaloreBlow(target=target, aimed_at=target, effect=AvaloreEffect(), lands=rolled.succeeded)
        if use.weapon and rolled.roll:
            blow.sneak, blow.look = target.id in rolled.unawares, rolled.looks.get(target.id)
            blow.attack = Roll(rolled.roll.faces, aim(use, target, sneak=blow.sneak))
            if ability.separately and target is not use.targets[0]:
                blow.attack = roll(dice_of(use.user), blow.attack.parts)
            blow.lands, blow.verdict = succeeded(against_mark(blow.attack)), "Miss"
        elif ability.save and blow.lands:
            _save(dice, ability.save, blow)
        if blow.lands and (use.weapon or ability.track):
            _strike(dice, use, rolled, blow)
        if blow.lands and use.weapon and (skill := _save_of(use)):  # It spares them all but the damage.
            _save(dice, skill, blow)
        if blow.lands and isinstance(ability, Maneuver):
            _maneuver(dice, use, ability, blow)
        if blow.lands and ability.temporary:
            blow.effect = replace(blow.effect, temporary=self.amount(dice, use, ability.temporary, blow))
        if blow.lands and ability.stabilise:
            blow.effect = replace(blow.effect, stabilises=can_be_stabilised(target))
        return blow

    def recoil(self, dice_of: DiceOf, use: Use[AvaloreAbility], rolls: Sequence[AvaloreRoll]) -> Blow:
        drain = sum(source.drain for source in use.sources)
        effect = AvaloreEffect(drain, HP if drain else "")
        return Blow(target=use.user, effect=effect, lands=any(rolled.succeeded for rolled in rolls))

    def costs(self, use: Use[AvaloreAbility], rolls: Sequence[AvaloreRoll]) -> list[Cost]:
        costs, casting = costs_of(use), rolls[0].roll
        for place, cost in enumerate(costs):
            if casting and is_cast(use) and is_anima(cost):
                costs[place] = replace(cost, amount=anima_owed(use, casting, cost.amount))
        return costs

    def rating(self, user: Actor, trait: str) -> int:
        sheet: Sheet = user.sheet
        return sheet.bonus(trait)

    def chance(self, use: Use[AvaloreAbility], target: Actor) -> float:
        return chance_to_land(use, target)


def cover_after(tracker: Tracker, weapon: AvaloreAbility | None, blows: Sequence[AvaloreBlow]) -> Tracker:
    """The attacker's tracker. Only a Throwing Knife that misses leaves them Hidden."""
    if not (weapon and weapon.model == "Throwing Knife" and all(blow.verdict == "Miss" for blow in blows)):
        return break_cover(tracker)
    for blow in blows:
        if blow.look:
            tracker = after_look(tracker, blow.look)
    return tracker


def affect_target(scene: Scene, attacker: str, target: Combatant, effect: AvaloreEffect) -> Scene:
    """All of an effect but its damage, healing and conditions."""
    tracker = with_temporary_hp(scene[target.id], effect.temporary)
    if effect.stabilises:
        tracker = replace(tracker, stable=True)
    if effect.parried:
        tracker = replace(tracker, parried=True)
    if effect.item:
        tracker = lose(tracker, effect.item)
    scene = {**scene, target.id: tracker}
    match effect.outcome:
        case "grappled":
            return seize(scene, attacker, target.id)
        case "disarmed":
            return loose(scene, attacker, target.id)
        case "escaped":
            return loose(scene, target.id, attacker)
    if effect.prone:
        return fall_prone(scene, target.id)
    return scene


def _save_of(use: Use[AvaloreAbility]) -> str:
    return next((source.save for source in use.sources if source.save), "")


def _save(dice: Dice, skill: str, blow: AvaloreBlow) -> None:
    blow.save = roll(dice, check_parts(blow.target, skill))
    blow.lands = not succeeded(against_mark(blow.save))


def _defend(dice: Dice, use: Use[AvaloreAbility], rolled: AvaloreRoll, blow: AvaloreBlow) -> Verdict:
    """The target's stance and any parry, once the user's own roll has succeeded."""
    target, attack = blow.target, blow.attack or rolled.roll
    parts = defence_against(use, target)
    if attack is None or attack.critical or blow.sneak or parts is None:
        return "Hit"
    blow.defence = roll(dice, parts)
    verdict = verdict_of(attack.total, target.tracker.stance, blow.defence.total)
    if verdict == "Graze" and target.id not in rolled.parried_by and (parry := parry_against(use, target)):
        blow.parry = roll(dice, parry)
        if succeeded(against_mark(blow.parry)):
            blow.effect = AvaloreEffect(parried=True)
            return "Evaded"
    return verdict


def _strike(dice: Dice, use: Use[AvaloreAbility], rolled: AvaloreRoll, blow: AvaloreBlow) -> None:
    """The defence, and the damage to whomever the blow then falls on."""
    blow.verdict = _defend(dice, use, rolled, blow)
    blow.lands = blow.verdict in ("Graze", "Hit")
    is_shielded = blow.target.tracker.stance == "shield" and not blow.lands
    if is_shielded:
        blow.target = human_shield(use, blow.target)
    if is_harmless(use.ability):
        return
    if not (is_shielded or blow.effect.parried):  # A parry is the target's reaction.
        blow.triggers = _TRIGGERS[blow.verdict]
    if blow.lands or is_shielded:
        critical = blow.attack is not None and blow.attack.critical is not None
        blow.damage = roll_damage(dice, use, blow.target.sheet.armour, graze=blow.verdict == "Graze", critical=critical)
        if blow.damage.amount:
            blow.effect = AvaloreEffect(blow.damage.amount, HP)


def _maneuver(dice: Dice, use: Use[AvaloreAbility], maneuver: Maneuver, blow: AvaloreBlow) -> None:
    """The contest, which a critical opening skips, and the outcome."""
    critical = blow.attack is not None and blow.attack.critical is not None
    if maneuver.skills and not critical:
        mine, theirs = (roll(dice, parts) for parts in maneuver.contest_parts(use.user, blow.target))
        blow.contest = mine, theirs
        blow.lands = maneuver.wins(mine.total, theirs.total)
        blow.user_falls = maneuver.outcome == "toppled" and mine.total < theirs.total
    if not blow.lands:
        return
    blow.effect = replace(
        blow.effect, outcome=maneuver.outcome, item=maneuver.item, prone=maneuver.outcome == "toppled"
    )
    if maneuver.outcome == "pushed":
        metres = max(SHORTEST_SHOVE, use.user.sheet.bonus("Athletics"))
        blow.effect = replace(blow.effect, metres=metres, prone=critical)
