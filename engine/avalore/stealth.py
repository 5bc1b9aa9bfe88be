"""Conceal, Hide, and the Perception checks that see through them."""

from dataclasses import replace
from typing import Literal, TypeAlias

from engine.avalore.check import SUCCESS, Roll, band, roll, succeeded
from engine.avalore.combatant import Combatant, check_parts
from engine.avalore.tracker import Sneak, Tracker
from engine.dice.part import Part
from engine.dice.source import Dice

PLAIN_VIEW = -3

Secret: TypeAlias = Literal["concealing", "hidden"]
"""What an observer is looking for: the action, or the character."""


def conceal(dice: Dice, who: Combatant, *, plain_view: bool = False) -> tuple[Roll, Tracker]:
    parts = check_parts(who, "Stealth")
    if plain_view:
        parts.append(Part(PLAIN_VIEW, "plain view"))
    rolled = roll(dice, parts)
    return rolled, replace(who.tracker, concealing=_if_mixed(rolled))


def hide(dice: Dice, who: Combatant) -> tuple[Roll, Tracker]:
    """The new roll replaces the last, so a failure gives away someone who was Hidden."""
    rolled = roll(dice, check_parts(who, "Stealth"))
    hidden = Sneak() if succeeded(band(rolled)) else _if_mixed(rolled)
    return rolled, replace(who.tracker, hidden=hidden, concealing=None)


def hidden_from(tracker: Tracker, observer: str) -> bool:
    """Nobody loses sight of someone with whom they are in a grapple."""
    return tracker.hidden is not None and observer not in (*tracker.hidden.detected, *tracker.grapples)


def break_cover(tracker: Tracker) -> Tracker:
    """After an attack or a maneuver."""
    return replace(tracker, hidden=None, concealing=None)


def sneak_of(tracker: Tracker, secret: Secret) -> Sneak | None:
    return tracker.hidden if secret == "hidden" else tracker.concealing


def secret_to_check(tracker: Tracker, observer: str) -> Secret:
    """Where there are both, the action comes first, as the later of the two rolls."""
    action = tracker.concealing
    return "concealing" if action and (observer not in action.checked or not tracker.hidden) else "hidden"


def has_had_their_check(sneak: Sneak, observer: str) -> bool:
    """A mixed success gives each observer one check."""
    return sneak.total is not None and observer in sneak.checked


def perception_needed(sneak: Sneak) -> int:
    return SUCCESS if sneak.total is None else sneak.total + 1


def detect(dice: Dice, observer: Combatant, tracker: Tracker, secret: Secret) -> tuple[Roll, bool, Tracker]:
    """The observer's roll, whether it was enough, and the sneak's tracker after it."""
    sneak = sneak_of(tracker, secret)
    assert sneak
    rolled = roll(dice, check_parts(observer, "Perception"))
    found = rolled.total >= perception_needed(sneak)
    checked = tuple(dict.fromkeys((*sneak.checked, observer.id)))
    detected = (*sneak.detected, observer.id) if found else sneak.detected
    sneak = Sneak(sneak.total, checked, detected)
    return rolled, found, replace(tracker, hidden=sneak) if secret == "hidden" else replace(tracker, concealing=sneak)


def _if_mixed(rolled: Roll) -> Sneak | None:
    return Sneak(rolled.total) if band(rolled) == "Mixed success" else None
