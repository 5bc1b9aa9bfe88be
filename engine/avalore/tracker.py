"""What changes in play: HP, and the states that a character is in."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from engine.avalore.check import MIXED, SUCCESS
from engine.avalore.sheet import Sheet
from engine.avalore.sheet_text import MOST_HP
from engine.refusal import Refusal

MOVEMENT = 5
"""Metres a turn."""

Stance: TypeAlias = Literal["evade", "block"]


@dataclass(frozen=True)
class Sneak:
    """A Stealth roll that observers may yet see through."""

    total: int | None = None
    """Of a mixed success. None after a full one."""
    checked: tuple[str, ...] = ()
    detected: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tracker:
    damage: int = 0
    """Kept in place of the HP left, so that a change to the maximum never loses any."""
    prone: bool = False
    stance: Stance | None = None
    hidden: Sneak | None = None
    concealing: Sneak | None = None
    """Only after a mixed success, since no other result leaves anything to check."""
    holding: tuple[str, ...] = ()
    held_by: tuple[str, ...] = ()
    """The earliest grappler first. Each has this character in their `holding`."""
    limited: str = ""
    """The turn in which a Limited maneuver was last used."""

    @property
    def grapples(self) -> tuple[str, ...]:
        """Everyone who holds this character or is held by them."""
        return self.holding + self.held_by


def hp_left(sheet: Sheet, tracker: Tracker) -> int:
    return max(0, sheet.hp - tracker.damage)


def hurt(sheet: Sheet, tracker: Tracker, amount: int) -> Tracker:
    """HP stops at 0."""
    return replace(tracker, damage=tracker.damage + min(amount, hp_left(sheet, tracker)))


def heal(sheet: Sheet, tracker: Tracker, amount: int) -> Tracker:
    return replace(tracker, damage=max(0, min(tracker.damage, sheet.hp) - amount))


def start_turn(tracker: Tracker) -> Tracker:
    return replace(tracker, prone=False, stance=None, concealing=None)


def movement(tracker: Tracker) -> int:
    """For a turn that starts with this tracker."""
    if tracker.held_by:
        return 0
    return MOVEMENT // 2 if tracker.prone else MOVEMENT


def portable(tracker: Tracker) -> Tracker:
    """Without anything that refers to another character or to a fight."""
    hidden = tracker.hidden
    if not 0 <= tracker.damage <= MOST_HP:
        raise Refusal(f"Damage goes from 0 to {MOST_HP}.")
    if hidden and hidden.total is not None and not MIXED <= hidden.total < SUCCESS:
        raise Refusal(f"The total of a mixed Stealth roll goes from {MIXED} to {SUCCESS - 1}.")
    return Tracker(tracker.damage, tracker.prone, tracker.stance, Sneak(hidden.total) if hidden else None)
