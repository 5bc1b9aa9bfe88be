"""An attack or a maneuver from start to finish. Rolling it is apart from applying it, since the target may decline."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.avalore.attack import Attack, Strike, strike
from engine.avalore.check import Roll, roll
from engine.avalore.combatant import Combatant, check_parts
from engine.avalore.equipment import Weapon
from engine.avalore.grapples import Scene, fall_prone, loose, seize
from engine.avalore.maneuvers import SHOVE, TOPPLE, Maneuver, Outcome, shove_metres
from engine.avalore.stealth import break_cover
from engine.avalore.tracker import hurt
from engine.dice.source import Dice


@dataclass(frozen=True)
class Effect:
    """What befalls the target."""

    damage: int = 0
    outcome: Outcome | None = None
    metres: int = 0
    prone: bool = False


class Exchange(NamedTuple):
    effect: Effect
    strike: Strike | None = None
    maneuver: Maneuver | None = None
    contest: tuple[Roll, Roll] | None = None
    """The initiator's roll, then the target's."""
    attacker_falls: bool = False


def roll_attack(dice: Dice, attacker: Combatant, target: Combatant, attack: Attack) -> Exchange:
    struck = strike(dice, attacker, target, attack)
    return Exchange(Effect(struck.damage.amount if struck.damage else 0), struck)


def roll_maneuver(
    dice: Dice, attacker: Combatant, target: Combatant, maneuver: Maneuver, weapon: Weapon | None = None
) -> Exchange:
    """`weapon` is for a maneuver that opens with an attack."""
    exchange = Exchange(Effect())
    if weapon:
        exchange = roll_attack(dice, attacker, target, Attack(weapon, harmless=maneuver.harmless))
    exchange, opening = exchange._replace(maneuver=maneuver), exchange.strike
    if opening and not opening.landed:
        return exchange
    critical = bool(opening and opening.critical)
    if maneuver.skills and not critical:
        mine, theirs = _contend(dice, attacker, maneuver.skills), _contend(dice, target, maneuver.resisted_by)
        exchange = exchange._replace(contest=(mine, theirs))
        if mine.total < theirs.total:
            return exchange._replace(attacker_falls=maneuver is TOPPLE)
        if mine.total == theirs.total and not maneuver.wins_ties:
            return exchange
    metres = shove_metres(attacker.sheet) if maneuver is SHOVE else 0
    prone = maneuver is TOPPLE or (maneuver is SHOVE and critical)
    return exchange._replace(effect=Effect(exchange.effect.damage, maneuver.outcome, metres, prone))


def affect_attacker(scene: Scene, attacker: str, exchange: Exchange, turn: str | None) -> Scene:
    """What the attempt costs, whatever comes of it. `turn` is None outside a fight, where nothing is Limited."""
    tracker = break_cover(scene[attacker])
    if turn and exchange.maneuver and exchange.maneuver.limited:
        tracker = replace(tracker, limited=turn)
    scene = {**scene, attacker: tracker}
    return fall_prone(scene, attacker) if exchange.attacker_falls else scene


def affect_target(scene: Scene, attacker: str, target: Combatant, effect: Effect) -> Scene:
    scene = {**scene, target.id: hurt(target.sheet, scene[target.id], effect.damage)}
    match effect.outcome:
        case "grappled":
            return seize(scene, attacker, target.id)
        case "disarmed":
            return loose(scene, attacker, target.id)
        case "escaped":
            return loose(scene, target.id, attacker)
    return fall_prone(scene, target.id) if effect.prone else scene


def _contend(dice: Dice, who: Combatant, skills: Sequence[str]) -> Roll:
    return roll(dice, check_parts(who, max(skills, key=who.sheet.bonus)))
