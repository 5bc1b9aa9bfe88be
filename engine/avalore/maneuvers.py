"""The maneuvers, as a table."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from engine.avalore.check import MARK, Roll, roll
from engine.avalore.equipment import UNARMED, WEAPONS, Weapon, find_weapon
from engine.avalore.sheet import Sheet
from engine.avalore.tracker import Tracker
from engine.dice.part import Part
from engine.dice.source import Dice
from engine.refusal import Refusal, listing

SHORTEST_SHOVE = 2
HUMAN_SHIELD = -1

Outcome: TypeAlias = Literal["grappled", "disarmed", "escaped", "pushed", "toppled", "pulled"]

_EITHER = ("Athletics", "Finesse")
_ATHLETICS = ("Athletics",)


@dataclass(frozen=True)
class Maneuver:
    name: str
    outcome: Outcome
    weapons: tuple[str, ...] = ()
    """What its opening attack may be made with. Empty if it has none."""
    harmless: bool = False
    skills: tuple[str, ...] = ()
    """What the initiator may bring to the contest. Empty if there is none."""
    resisted_by: tuple[str, ...] = ()
    wins_ties: bool = False
    limited: bool = False


GRAPPLE = Maneuver("Grapple", "grappled", ("Unarmed", "Whip"), harmless=True, skills=_EITHER, resisted_by=_EITHER)
DISARM = Maneuver("Disarm", "disarmed", skills=_EITHER, resisted_by=_EITHER)
STRUGGLE = Maneuver("Struggle", "escaped", skills=_EITHER, resisted_by=_ATHLETICS, wins_ties=True)
SHOVE = Maneuver("Shove", "pushed", ("Unarmed",), limited=True)
TOPPLE = Maneuver("Topple", "toppled", ("Unarmed",), skills=_EITHER, resisted_by=_EITHER, limited=True)
PULL = Maneuver(
    "Pull", "pulled", ("Whip", "Meteor Hammer"), skills=_ATHLETICS, resisted_by=_ATHLETICS, wins_ties=True, limited=True
)


def opening_weapon(maneuver: Maneuver, sheet: Sheet, typed: str | None) -> Weapon:
    """The one named; else bare hands, where they will do; else the sheet's."""
    if typed:
        weapon = find_weapon(typed)
    elif UNARMED.name in maneuver.weapons:
        weapon = UNARMED
    else:
        weapon = WEAPONS[sheet.weapon]
    if weapon.name not in maneuver.weapons:
        options = listing(f"`weapon:{name.lower()}`" for name in maneuver.weapons)
        raise Refusal(f"{maneuver.name} opens with an attack that is {listing(maneuver.weapons)}. Give {options}.")
    return weapon


def limited_is_spent(maneuver: Maneuver, tracker: Tracker, turn: str | None) -> bool:
    """Whether this is a second Limited maneuver in one turn. `turn` is None outside a fight."""
    return maneuver.limited and tracker.limited == turn


def shove_metres(sheet: Sheet) -> int:
    return max(SHORTEST_SHOVE, sheet.bonus("Athletics"))


def human_shield(dice: Dice) -> tuple[Roll, bool]:
    """The roll, which is flat and so takes no penalty, and whether the one held takes the blow."""
    rolled = roll(dice, [Part(HUMAN_SHIELD)])
    return rolled, rolled.total >= MARK
