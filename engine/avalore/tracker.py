"""What changes in play: HP, and the states that a character is in."""

from typing import Literal, TypeAlias

from msgspec.structs import replace

from engine.avalore.adventurer import HIGHEST_RATING, MOST_HP, Sheet
from engine.avalore.check import LARGEST_MODIFIER, MIXED, SUCCESS
from engine.refusal import Refusal
from engine.shape import Shape

MOVEMENT = 5
"""Metres a turn."""
MOST_SAVES_DUE = 99

Stance: TypeAlias = Literal["evade", "block", "shield"]
"""`shield` is the human shield."""


class Sneak(Shape, frozen=True):
    """A Stealth roll that observers may yet see through."""

    total: int | None = None
    """Of a mixed success. None after a full one."""
    checked: tuple[str, ...] = ()
    detected: tuple[str, ...] = ()
    acted: bool = False
    """A Conceal has had its action, or a Hidden character has acted without one."""
    alerted: tuple[str, ...] = ()
    """Those who saw through a Hidden character's Conceal, and so have a check of their own."""
    secret: bool = False
    """The players have not been told of it."""

    @property
    def mixed(self) -> bool:
        return self.total is not None


class Lost(Shape, frozen=True):
    """Something that a Disarm has forced from a character's hand."""

    item: str
    taken_by: str | None = None
    """None while it lies on the ground."""


class Tracker(Shape, frozen=True):
    damage: int = 0
    """Kept in place of the HP left, so that a change to the maximum never loses any."""
    prone: bool = False
    stance: Stance | None = None
    hidden: Sneak | None = None
    concealing: Sneak | None = None
    holding: tuple[str, ...] = ()
    held_by: tuple[str, ...] = ()
    """The earliest grappler first. Each has this character in their `holding`."""
    limited: str = ""
    """The turn in which a Limited maneuver or feat was last used."""
    stance_modifier: int = 0
    bound: bool = False
    """Grappled with no grappler, as by a spell."""
    lost: tuple[Lost, ...] = ()
    saves_due: int = 0
    bleedout: int | None = None
    """The turns of it that are left. Like `saves_due`, it counts only at 0 HP."""
    temporary: int = 0
    """Temporary HP, which are lost first."""
    stable: bool = False
    """Bleedout's count has stopped."""
    danced: str = ""
    """The turn in which Death's Dance last spared a death save."""
    parried: bool = False
    """Dueling Stance has turned a Graze during this Evade, which lasts a round."""

    @property
    def grapples(self) -> tuple[str, ...]:
        """Everyone who holds this character or is held by them."""
        return self.holding + self.held_by

    @property
    def grappled(self) -> bool:
        return self.bound or bool(self.held_by)

    @property
    def unseen(self) -> bool:
        """Whether it has hidden without the players knowing."""
        return self.hidden is not None and self.hidden.secret


def hp_left(sheet: Sheet, tracker: Tracker) -> int:
    return max(0, sheet.hp - tracker.damage)


def hurt(sheet: Sheet, tracker: Tracker, amount: int) -> Tracker:
    """HP stops at 0. The blow that takes it there calls for no death save, and each later one does."""
    absorbed = min(amount, tracker.temporary)
    tracker = replace(tracker, temporary=tracker.temporary - absorbed)
    amount -= absorbed
    if not amount:
        return tracker
    if left := hp_left(sheet, tracker):
        return _with_damage(tracker, tracker.damage + min(amount, left))
    return owe_save(tracker)


def owe_save(tracker: Tracker) -> Tracker:
    return replace(tracker, saves_due=min(tracker.saves_due + 1, MOST_SAVES_DUE))


def heal(sheet: Sheet, tracker: Tracker, amount: int) -> Tracker:
    if not amount:
        return tracker
    return _with_damage(tracker, max(0, min(tracker.damage, sheet.hp) - amount))


def with_temporary_hp(tracker: Tracker, amount: int) -> Tracker:
    """They do not add up: the larger amount stands. They are no healing, so they raise nobody from 0 HP."""
    return replace(tracker, temporary=min(max(tracker.temporary, amount), MOST_HP))


def with_stance(tracker: Tracker, stance: Stance | None, modifier: int = 0) -> Tracker:
    return replace(tracker, stance=stance, stance_modifier=modifier, parried=False)


def start_turn(sheet: Sheet, tracker: Tracker) -> Tracker:
    """A Conceal that has yet to cover its action lasts. At 0 HP the Prone stay down."""
    tracker = _without_evade_or_block(tracker)
    if tracker.concealing and tracker.concealing.acted:
        tracker = replace(tracker, concealing=None)
    if tracker.bleedout and not tracker.stable:
        tracker = replace(tracker, bleedout=tracker.bleedout - 1)
    if hp_left(sheet, tracker):
        tracker = replace(tracker, prone=False)
    return tracker


def end_fight(tracker: Tracker) -> Tracker:
    """What was Disarmed is given back. Evade and Block would otherwise wait for a turn that never comes."""
    return replace(_without_evade_or_block(tracker), limited="", danced="", lost=())


def movement(tracker: Tracker) -> int:
    """How far one can move in a turn that starts with this tracker."""
    if tracker.grappled:
        return 0
    return MOVEMENT // 2 if tracker.prone else MOVEMENT


def portable(tracker: Tracker) -> Tracker:
    """The tracker with nothing that refers to another character or to a fight. What was Disarmed is back in hand."""
    _check_range("Damage", tracker.damage, 0, MOST_HP)
    _check_range("Temporary HP", tracker.temporary, 0, MOST_HP)
    _check_range("A defence's modifier", tracker.stance_modifier, -LARGEST_MODIFIER, LARGEST_MODIFIER)
    _check_range("The count of death saves due", tracker.saves_due, 0, MOST_SAVES_DUE)
    _check_range("Bleedout", tracker.bleedout or 0, 0, 2 * HIGHEST_RATING)
    if tracker.stance in (None, "shield"):
        tracker = with_stance(tracker, None)
    tracker = replace(tracker, danced="", parried=False, stable=tracker.stable and tracker.bleedout is not None)
    hidden, concealing = _portable_sneak(tracker.hidden), _portable_sneak(tracker.concealing)
    return replace(tracker, hidden=hidden, concealing=concealing, holding=(), held_by=(), limited="", lost=())


def _with_damage(tracker: Tracker, damage: int) -> Tracker:
    """Nothing is left of an earlier fall to 0 HP."""
    return replace(tracker, damage=damage, saves_due=0, bleedout=None, stable=False)


def _without_evade_or_block(tracker: Tracker) -> Tracker:
    """A human shield lasts while the grapple does."""
    if tracker.stance == "shield":
        return tracker
    return with_stance(tracker, None)


def _portable_sneak(sneak: Sneak | None) -> Sneak | None:
    if sneak is None:
        return None
    if sneak.total is not None:
        _check_range("The total of a mixed Stealth roll", sneak.total, MIXED, SUCCESS - 1)
    return Sneak(sneak.total, acted=sneak.acted, secret=sneak.secret)


def _check_range(what: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise Refusal(f"{what} goes from {low} to {high}.")
