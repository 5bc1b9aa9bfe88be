"""At 0 HP: death saves, Bleedout, and stopping it."""

from msgspec.structs import replace

from engine.avalore.adventurer import Sheet
from engine.avalore.check import MARK, Roll, against_mark, succeeded
from engine.avalore.combatant import Combatant
from engine.avalore.equipment import AvaloreAbility
from engine.avalore.feats_and_spells import DEATHS_DANCE, PHYSICIAN
from engine.avalore.tracker import Tracker, heal, hp_left, owe_save, with_stance

_STABILISE = AvaloreAbility("Stabilise", actions=2, roll=f"Healing need {MARK}", stabilise=True)


def stabilising(sheet: Sheet) -> AvaloreAbility:
    """The action that anyone has."""
    if sheet.has_feat(PHYSICIAN):
        return replace(_STABILISE, actions=1)
    return _STABILISE


def is_critical(who: Combatant) -> bool:
    return not hp_left(who.sheet, who.tracker)


def is_bleeding_out(who: Combatant) -> bool:
    return is_critical(who) and who.tracker.bleedout is not None


def is_stable(who: Combatant) -> bool:
    return is_bleeding_out(who) and who.tracker.stable


def can_be_stabilised(who: Combatant) -> bool:
    """Whether Bleedout is counting down for them."""
    return is_critical(who) and bool(who.tracker.bleedout) and not who.tracker.stable


def is_strenuous(ability: AvaloreAbility) -> bool:
    """Whether it owes a death save at 0 HP. What takes no action does only if it is an attack or a spell."""
    takes_action = ability.actions > 0 and not ability.trigger
    return not ability.safe and (takes_action or ability.attacks or ability.kind == "spell")


def can_dance(who: Combatant, turn: str) -> bool:
    """Whether Death's Dance would spare their next action a save. With no `turn`, outside a fight, it spares all."""
    return who.sheet.has_feat(DEATHS_DANCE) and not (turn and turn == who.tracker.danced)


def after_exertion(who: Combatant, turn: str) -> Tracker:
    """An action that is not safe owes a death save at 0 HP."""
    if not is_critical(who):
        return who.tracker
    if can_dance(who, turn):
        return replace(who.tracker, danced=turn)
    return owe_save(who.tracker)


def saves_due(who: Combatant) -> int:
    return who.tracker.saves_due if is_critical(who) else 0


def start_bleedout(who: Combatant) -> Tracker:
    """One that is under way keeps its count, which goes on if it had stopped."""
    if is_bleeding_out(who):
        return replace(who.tracker, stable=False)
    return replace(with_stance(who.tracker, None), bleedout=max(1, who.sheet.bonus("Belief")), stable=False)


def after_death_save(who: Combatant, rolled: Roll) -> Tracker:
    """Above 0 HP the roll changes nothing."""
    if not is_critical(who):
        return who.tracker
    result = against_mark(rolled)
    if result == "Critical Success":
        return heal(who.sheet, who.tracker, 1)
    tracker = who.tracker if succeeded(result) else start_bleedout(who)
    return replace(tracker, saves_due=max(0, tracker.saves_due - 1))
