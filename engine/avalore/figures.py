"""The figures of an attack or a spell: what adds to its roll, the defence, the damage, and the cost in anima."""

from math import ceil
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from engine.avalore.adventurer import Sheet, traits_in
from engine.avalore.check import MARK, Check, Roll, against_mark
from engine.avalore.combatant import CASTING, Combatant, burdens, check_parts, has_shield, modified, usable_weapons
from engine.avalore.dying import is_critical
from engine.avalore.equipment import (
    ANIMA,
    ARMOUR,
    BLOCK,
    EXTRA_AGAINST,
    FULL_ON_GRAZE,
    STOPPED_BY,
    UNARMED,
    UNARMED_STEPS,
    ArmourKind,
    AvaloreAbility,
)
from engine.avalore.feats_and_spells import DUELING_STANCE
from engine.avalore.maneuvers import is_harmless
from engine.avalore.tracker import Stance
from engine.dice.scores import Part, total_of
from engine.dice.source import Dice
from engine.fights import conditions
from engine.fights.abilities import Cost
from engine.fights.conditions import ATTACK, ATTACKED, DAMAGE, DEFENCE, EVADE, parts_for
from engine.fights.resolver import Actor, Use, conditions_in_force, shortage_of
from engine.text import fold

BEST_EVADE = 3
HUMAN_SHIELD = -1
PIERCING_CRITICAL = 2
_PARRIES = ("Arming Sword", "Small Weapon", "Finesse Blade", "Staff")

Verdict: TypeAlias = Literal["Miss", "Blocked", "Evaded", "Graze", "Hit"]


def aim(use: Use[AvaloreAbility], target: Combatant, *, sneak: bool) -> tuple[Part, ...]:
    weapon = use.weapon
    assert weapon
    parts = [
        Part(weapon.aim, weapon.name),
        Part(use.ability.attack or 0, use.ability.name),
        Part(int(sneak), "Sneak Attack"),
        Part(int(target.tracker.prone), "target down"),
        Part(len(target.tracker.held_by) if weapon.reach == "melee" else 0, "target held"),
        *burdens(use.user, [ATTACK, *kinds_of(weapon)]),
        *parts_for(conditions_in_force(target), ATTACKED, kinds_of(weapon)),
    ]
    return tuple(modified([part for part in parts if part.amount], use.modifier))


def kinds_of(weapon: AvaloreAbility | None) -> list[str]:
    """What a condition may call a weapon."""
    return [weapon.reach, weapon.model or ""] if weapon else []


def human_shield(use: Use[AvaloreAbility], target: Combatant) -> Actor | None:
    """The earliest whom the target holds. Nobody can be put in the way of their own blow."""
    for key in target.tracker.holding:
        if key != use.user.id and key in use.bystanders:
            return use.bystanders[key]
    return None


def defence_against(use: Use[AvaloreAbility], target: Combatant) -> list[Part] | None:
    """What the target's stance adds to 2d10. None if they have no defence, as against a spell with a save."""
    if not use.allows_defence or (use.ability.save and not use.weapon):
        return None
    sheet, stance, kinds = target.sheet, target.tracker.stance, kinds_of(use.weapon)
    if stance == "evade":
        parts = [
            *sheet.parts("Acrobatics"),
            Part(min(0, BEST_EVADE - sheet.bonus("Acrobatics")), f"past the limit of {BEST_EVADE}"),
            Part(ARMOUR[sheet.armour].evade, f"{sheet.armour} armour"),
            *burdens(target, [DEFENCE, EVADE, *traits_in("Acrobatics"), *kinds]),
        ]
    elif stance == "block" and has_shield(target):  # It may have left the sheet since.
        parts = [
            Part(BLOCK[sheet.shield], f"{sheet.shield} shield"),
            Part(int("ranged" in kinds), "ranged"),
            *burdens(target, [DEFENCE, conditions.BLOCK, *kinds]),
        ]
    elif stance == "shield" and human_shield(use, target):
        parts = [Part(HUMAN_SHIELD)]
    else:
        return None
    return modified([part for part in parts if part.amount or part.trait], target.tracker.stance_modifier)


def parry_against(use: Use[AvaloreAbility], target: Combatant) -> list[Part] | None:
    """What adds to the roll by which Dueling Stance turns a Graze in melee. None if the target cannot make it."""
    if "melee" not in kinds_of(use.weapon) or is_harmless(use.ability) or not target.sheet.has_feat(DUELING_STANCE):
        return None
    if target.tracker.parried or target.tracker.prone or is_critical(target):
        return None
    for weapon in usable_weapons(target):
        if weapon.model in _PARRIES:
            burden = burdens(target, [ATTACK, *kinds_of(weapon)])
            return [Part(weapon.aim, weapon.name), Part(-1, DUELING_STANCE), *burden]
    return None


def verdict_of(attack: int, stance: Stance | None, defence: int) -> Verdict:
    """From the two totals."""
    if stance != "evade":
        return "Blocked" if defence >= MARK else "Hit"
    if defence >= attack:
        return "Evaded"
    return "Graze" if defence >= MARK else "Hit"


class Damage(NamedTuple):
    parts: tuple[Part, ...]
    """Before the armour."""
    soak: Part | None = None
    faces: tuple[int, ...] = ()
    """The armour's die, if it was rolled."""

    @property
    def amount(self) -> int:
        amount = total_of(self.parts)
        if self.soak:
            amount += self.soak.amount
        return max(0, amount)


def weapon_damage(weapon: AvaloreAbility, wielder: Sheet) -> int:
    if weapon.model != UNARMED.model:
        return weapon.damage
    return weapon.damage + sum(wielder.bonus("Athletics") >= step for step in UNARMED_STEPS)


def roll_damage(dice: Dice, use: Use[AvaloreAbility], worn: ArmourKind, *, graze: bool, critical: bool) -> Damage:
    armour, name = ARMOUR[worn], f"{worn.replace('none', 'no')} armour"
    model = (use.weapon or use.ability).model
    piercing = any(source.piercing for source in use.sources)
    full_on_graze = model in FULL_ON_GRAZE or any(source.no_graze for source in use.sources)
    parts = _damage_parts(use)
    if extra := EXTRA_AGAINST.get((model, worn)):
        parts.append(Part(extra, f"against {name}"))
    if critical and piercing:
        parts.append(Part(PIERCING_CRITICAL, "piercing critical"))
    if graze and armour.nimble and not full_on_graze:
        parts.append(Part(-(Damage(tuple(parts)).amount // 2), "Graze"))
    damage = Damage(tuple(parts))
    if critical or piercing or not armour.sides or not damage.amount:
        return damage
    if (model, worn) in STOPPED_BY:
        return damage._replace(soak=Part(-damage.amount, name))
    (face,) = dice.roll(1, armour.sides)
    return damage._replace(soak=Part(armour.less - face, name), faces=(face,))


def _damage_parts(use: Use[AvaloreAbility]) -> list[Part]:
    source = next(source for source in use.sources if source.track)
    base = weapon_damage(source, use.user.sheet) if use.damage is None else use.damage
    extras = [Part(each.extra_damage, each.name) for each in use.sources if each.extra_damage]
    return [Part(base, source.name), *extras, *parts_for(conditions_in_force(use.user), DAMAGE, kinds_of(use.weapon))]


# Casting, and any other roll that is no attack

CASTING_MARK = 10


def is_anima(cost: Cost) -> bool:
    return fold(cost.counter) == ANIMA


def is_cast(use: Use[AvaloreAbility]) -> bool:
    """Whether it takes a casting roll. A spell that costs no anima is a cantrip, and takes none."""
    if use.ability.kind != "spell" or use.weapon or use.test:
        return False
    return any(map(is_anima, use.ability.spend))


def users_check(use: Use[AvaloreAbility]) -> tuple[list[Part], int] | None:
    """What adds to the ability's own `roll` or to its casting, and the total that it needs."""
    test: Check | None = use.test
    if test:
        parts = check_parts(use.user, test.trait) if test.trait else []
        need = MARK if test.need is None else test.need
        return modified([*parts, *test.modifiers], use.modifier), need
    if is_cast(use):
        parts = check_parts(use.user, "Arcana", CASTING)
        if _is_primary(use):
            parts.append(Part(1, use.ability.discipline))
        return modified(parts, use.modifier), CASTING_MARK
    return None


def anima_owed(use: Use[AvaloreAbility], casting: Roll, anima: int) -> int:
    """A Miscast costs half, rounded up, or none in the primary discipline. Two 10s cast for free."""
    result = against_mark(casting, CASTING_MARK)
    if result == "Success":
        return anima
    if result == "Critical Success" or _is_primary(use):
        return 0
    return ceil(anima / 2)


def can_overcast(use: Use[AvaloreAbility]) -> bool:
    """Whether it is a cast by someone who keeps a counter of anima, and can pay every other cost."""
    if not is_cast(use) or shortage_of(use._replace(overdraws=True)):
        return False
    other_costs = tuple(cost for cost in use.ability.spend if not is_anima(cost))
    return not shortage_of(use._replace(ability=replace(use.ability, spend=other_costs)))


def _is_primary(use: Use[AvaloreAbility]) -> bool:
    return bool(use.ability.discipline) and use.ability.discipline == use.user.sheet.discipline
