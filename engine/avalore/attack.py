"""One attack: the roll to hit, then Evade or Block, then damage."""

from typing import Literal, NamedTuple, TypeAlias

from engine.avalore.check import MARK, Roll, against_mark, roll, succeeded
from engine.avalore.combatant import Combatant, burdens
from engine.avalore.damage import Damage, roll_damage, weapon_damage
from engine.avalore.equipment import ARMOUR, BLOCK, Weapon
from engine.avalore.stealth import hidden_from
from engine.avalore.tracker import Stance
from engine.dice.part import Part
from engine.dice.source import Dice

BEST_EVADE = 3

Verdict: TypeAlias = Literal["Miss", "Blocked", "Evaded", "Graze", "Hit"]


class Attack(NamedTuple):
    weapon: Weapon
    modifier: int = 0
    damage: int | None = None
    """In place of the weapon's own figure."""
    harmless: bool = False


class Defence(NamedTuple):
    stance: Stance
    roll: Roll


class Strike(NamedTuple):
    roll: Roll
    sneak: bool
    verdict: Verdict
    defence: Defence | None = None
    damage: Damage | None = None

    @property
    def landed(self) -> bool:
        return self.verdict in ("Hit", "Graze")

    @property
    def critical(self) -> bool:
        return self.roll.critical == "Critical Success"


def strike(dice: Dice, attacker: Combatant, target: Combatant, attack: Attack) -> Strike:
    sneak = hidden_from(attacker.tracker, target.id)
    rolled = roll(dice, _aim(attacker, target, attack, sneak=sneak))
    if not succeeded(against_mark(rolled)):
        return Strike(rolled, sneak, "Miss")
    defence = None if sneak or rolled.critical else _defend(dice, target, attack.weapon)
    struck = Strike(rolled, sneak, _verdict(rolled, defence), defence)
    if attack.harmless or not struck.landed:
        return struck
    base = weapon_damage(attack.weapon, attacker.sheet) if attack.damage is None else attack.damage
    graze = struck.verdict == "Graze"
    damage = roll_damage(dice, attack.weapon, base, target.sheet.armour, graze=graze, critical=struck.critical)
    return struck._replace(damage=damage)


def _aim(attacker: Combatant, target: Combatant, attack: Attack, *, sneak: bool) -> list[Part]:
    parts = [
        Part(attack.weapon.aim, attack.weapon.name),
        Part(int(sneak), "Sneak Attack"),
        Part(int(target.tracker.prone), "target down"),
        Part(len(target.tracker.held_by) if attack.weapon.reach == "melee" else 0, "target held"),
        *burdens(attacker),
        Part(attack.modifier, "modifier"),
    ]
    return [part for part in parts if part.amount]


def _defend(dice: Dice, target: Combatant, weapon: Weapon) -> Defence | None:
    sheet, stance = target.sheet, target.tracker.stance
    if stance == "evade":
        parts = [
            *sheet.parts("Acrobatics"),
            Part(min(0, BEST_EVADE - sheet.bonus("Acrobatics")), f"past the limit of {BEST_EVADE}"),
            Part(ARMOUR[sheet.armour].evade, f"{sheet.armour} armour"),
        ]
    elif stance == "block" and sheet.shield in BLOCK:  # The shield may have left the sheet since.
        parts = [Part(BLOCK[sheet.shield], f"{sheet.shield} shield"), Part(int(weapon.reach == "ranged"), "ranged")]
    else:
        return None
    return Defence(stance, roll(dice, [part for part in parts if part.amount or part.trait] + burdens(target)))


def _verdict(attack: Roll, defence: Defence | None) -> Verdict:
    if defence is None:
        return "Hit"
    total = defence.roll.total
    if defence.stance == "block":
        return "Blocked" if total >= MARK else "Hit"
    if total >= attack.total:
        return "Evaded"
    return "Graze" if total >= MARK else "Hit"
