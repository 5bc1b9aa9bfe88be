"""Conceal, Hide, and the Perception checks that see through them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from engine.avalore.check import SUCCESS, Roll, band, roll, succeeded
from engine.avalore.combatant import Combatant, check_parts, modified
from engine.avalore.tracker import Sneak, Tracker
from engine.dice.scores import Part
from engine.dice.source import Dice

PLAIN_VIEW = -3

Sought: TypeAlias = Literal["concealing", "hidden"]
"""What an observer is looking for: the action, or the character."""


class Look(NamedTuple):
    """One observer's Perception check."""

    observer: str
    sought: Sought
    roll: Roll
    needed: int

    @property
    def found(self) -> bool:
        return self.roll.total >= self.needed


def conceal(
    dice: Dice, who: Combatant, modifier: int = 0, *, plain_view: bool = False, secret: bool = False
) -> tuple[Roll, Tracker]:
    parts = check_parts(who, "Stealth")
    if plain_view:
        parts.append(Part(PLAIN_VIEW, "plain view"))
    rolled = roll(dice, modified(parts, modifier))
    tracker = who.tracker if secret else announced(who.tracker)
    return rolled, replace(tracker, concealing=_sneak(rolled, secret=secret))


def hide(dice: Dice, who: Combatant, modifier: int = 0, *, secret: bool = False) -> tuple[Roll, Tracker]:
    """The new roll replaces the last, so a failure gives away someone who was Hidden."""
    rolled = roll(dice, modified(check_parts(who, "Stealth"), modifier))
    return rolled, replace(who.tracker, hidden=_sneak(rolled, secret=secret), concealing=None)


def hidden_from(tracker: Tracker, observer: str) -> bool:
    """Nobody loses sight of someone with whom they are in a grapple."""
    return tracker.hidden is not None and observer not in (*tracker.hidden.detected, *tracker.grapples)


def announced(tracker: Tracker) -> Tracker:
    """Once the players know that someone is sneaking."""
    hidden = tracker.hidden and replace(tracker.hidden, secret=False)
    concealing = tracker.concealing and replace(tracker.concealing, secret=False)
    return replace(tracker, hidden=hidden, concealing=concealing)


def act(tracker: Tracker, checked: Sequence[str] = ()) -> tuple[Tracker, bool]:
    """The tracker after an action that does not end hiding, and whether observers get to check it.

    Those who are `checked` have had their check of this action already, as its targets.
    """
    tracker = announced(tracker)
    hidden, concealing = tracker.hidden, tracker.concealing
    if concealing is None or concealing.acted:
        exposed = hidden and replace(hidden, checked=tuple(checked), alerted=(), acted=True)
        return replace(tracker, hidden=exposed, concealing=None), hidden is not None
    if not concealing.mixed:
        return replace(tracker, concealing=None), False
    tracker = replace(tracker, concealing=replace(concealing, acted=True))
    return _alert(tracker, concealing.detected), True


def break_cover(tracker: Tracker) -> Tracker:
    """The tracker after an attack or a maneuver, neither hidden nor concealing."""
    return replace(tracker, hidden=None, concealing=None)


def standing_rolls(tracker: Tracker) -> list[Sneak]:
    return [sneak for sneak in (tracker.hidden, tracker.concealing) if sneak]


def sneaks_in_secret(tracker: Tracker) -> bool:
    return any(sneak.secret for sneak in standing_rolls(tracker))


def sneak_of(tracker: Tracker, sought: Sought) -> Sneak | None:
    return tracker.hidden if sought == "hidden" else tracker.concealing


def check_is_due(sneak: Sneak | None, observer: str) -> bool:
    """A mixed success gives each observer one check, and so does each action that is not concealed."""
    if sneak is None or observer in sneak.detected:
        return False
    gives_one = sneak.mixed or sneak.acted
    return observer in sneak.alerted or (gives_one and observer not in sneak.checked)


def sought_by(tracker: Tracker, observer: str) -> Sought | None:
    """Where there are both, the action comes first, as the later of the two rolls."""
    if check_is_due(tracker.concealing, observer):
        return "concealing"
    if check_is_due(tracker.hidden, observer):
        return "hidden"
    return None


def may_be_called_for(tracker: Tracker, observer: str) -> bool:
    """Whether a check that is not due can still be granted, for something that a Hidden character was said to do."""
    hidden = tracker.hidden
    return hidden is not None and not hidden.mixed and observer not in hidden.detected


def look(dice: Dice, observer: Combatant, tracker: Tracker, sought: Sought, modifier: int = 0) -> Look:
    """A Perception check."""
    rolled = roll(dice, modified(check_parts(observer, "Perception"), modifier))
    return Look(observer.id, sought, rolled, needed_to_find(tracker, sought))


def needed_to_find(tracker: Tracker, sought: Sought) -> int:
    """A check must beat a mixed success, and be a full success against anything better."""
    sneak = sneak_of(tracker, sought)
    assert sneak
    return SUCCESS if sneak.total is None else sneak.total + 1


def can_sneak_on(tracker: Tracker, target: str) -> bool:
    """Whether an attack would be a Sneak Attack, unless its last look finds the attacker out."""
    conceal = _unspent_conceal(tracker)
    return hidden_from(tracker, target) and not (conceal and target in conceal.detected)


def last_look_for(tracker: Tracker, target: str, *, ranged: bool) -> Sought | None:
    """What the target's Perception check before a Sneak Attack looks for, if they have one.

    An attack is an action, so it needs a Conceal to go unnoticed. A ranged one comes from too far away to be checked.
    """
    if not can_sneak_on(tracker, target):
        return None
    conceal = _unspent_conceal(tracker)
    if check_is_due(tracker.hidden, target) or not (conceal or ranged):
        return "hidden"
    if check_is_due(conceal, target) and not ranged:
        return "concealing"
    return None


def after_look(tracker: Tracker, looked: Look) -> Tracker:
    """The sneak's tracker."""
    if looked.found:
        tracker = announced(tracker)
    sneak, observer = sneak_of(tracker, looked.sought), looked.observer
    assert sneak
    sneak = replace(
        sneak,
        checked=tuple(dict.fromkeys((*sneak.checked, observer))),
        alerted=tuple(key for key in sneak.alerted if key != observer),
    )
    if looked.found:
        sneak = replace(sneak, detected=(*sneak.detected, observer))
    if looked.sought == "hidden":
        return replace(tracker, hidden=sneak)
    tracker = replace(tracker, concealing=sneak)
    if looked.found and sneak.acted:
        return _alert(tracker, (observer,))
    return tracker


def _unspent_conceal(tracker: Tracker) -> Sneak | None:
    if tracker.concealing and not tracker.concealing.acted:
        return tracker.concealing
    return None


def _alert(tracker: Tracker, observers: tuple[str, ...]) -> Tracker:
    """To these observers the action was not concealed."""
    if tracker.hidden is None:
        return tracker
    alerted = tuple(dict.fromkeys((*tracker.hidden.alerted, *observers)))
    return replace(tracker, hidden=replace(tracker.hidden, alerted=alerted))


def _sneak(rolled: Roll, *, secret: bool) -> Sneak | None:
    result = band(rolled)
    if result == "Mixed success":
        return Sneak(rolled.total, secret=secret)
    if succeeded(result):
        return Sneak(secret=secret)
    return None
