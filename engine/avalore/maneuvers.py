"""The maneuvers, as a table, and the holds that they need, make and break."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from msgspec.structs import replace

from engine.avalore.combatant import Combatant, check_parts, modified, wielded
from engine.avalore.equipment import UNARMED, AvaloreAbility
from engine.avalore.feats_and_spells import REACTIVE_STANCE
from engine.avalore.tracker import Tracker, end_fight, with_stance
from engine.dice.scores import Part, total_of

SHORTEST_SHOVE = 2

Outcome: TypeAlias = Literal["grappled", "disarmed", "escaped", "pushed", "toppled", "pulled"]
HoldFault: TypeAlias = Literal["prone", "holding", "not holding", "not held"]

_EITHER = ("Athletics", "Finesse")
_ATHLETICS = ("Athletics",)


class Maneuver(AvaloreAbility, frozen=True):
    """An ability that everyone has. One that opens with an attack `needs` the weapons for it."""

    outcome: Outcome = "grappled"
    about: str = ""
    harmless: bool = False
    """Its attack deals no damage, and sets off no reaction."""
    skills: tuple[str, ...] = ()
    """What the initiator may bring to the contest. Empty if there is none."""
    resisted_by: tuple[str, ...] = ()
    wins_ties: bool = False
    needs_a_hand: bool = False
    contest: int = 0
    """What was typed for the initiator's side of it."""
    item: str = ""
    """What a Disarm goes for."""

    @property
    def harms(self) -> bool:
        return True

    def contest_parts(self, user: Combatant, target: Combatant) -> tuple[list[Part], list[Part]]:
        """Each side takes its better skill."""
        return modified(_best_of(user, self.skills), self.contest), _best_of(target, self.resisted_by)

    def wins(self, mine: int, theirs: int) -> bool:
        return mine > theirs or (mine == theirs and self.wins_ties)


GRAPPLE = Maneuver(
    "Grapple",
    outcome="grappled",
    about="Take hold of them",
    attack=0,
    needs=("Unarmed", "Whip"),
    harmless=True,
    skills=_EITHER,
    resisted_by=_EITHER,
    needs_a_hand=True,
)
DISARM = Maneuver(
    "Disarm", outcome="disarmed", about="Force an item from their hand", skills=_EITHER, resisted_by=_EITHER
)
STRUGGLE = Maneuver("Struggle", outcome="escaped", skills=_EITHER, resisted_by=_ATHLETICS, wins_ties=True, safe=True)
SHOVE = Maneuver(
    "Shove",
    outcome="pushed",
    about="Damage, and push them away",
    attack=0,
    needs=("Unarmed",),
    limited=True,
    needs_a_hand=True,
)
TOPPLE = Maneuver(
    "Topple",
    outcome="toppled",
    about="Damage, and the loser of a contest falls",
    attack=0,
    needs=("Unarmed",),
    skills=_EITHER,
    resisted_by=_EITHER,
    limited=True,
    needs_a_hand=True,
)
PULL = Maneuver(
    "Pull",
    outcome="pulled",
    about="Draw them in with a Whip or Meteor Hammer",
    attack=0,
    needs=("Whip", "Meteor Hammer"),
    skills=_ATHLETICS,
    resisted_by=_ATHLETICS,
    wins_ties=True,
    limited=True,
)
AIMED = (DISARM, GRAPPLE, SHOVE, TOPPLE, PULL)
"""Those whose target is chosen."""


def is_harmless(ability: AvaloreAbility) -> bool:
    return isinstance(ability, Maneuver) and ability.harmless


def reactive_maneuvers(who: Combatant, last_used: str) -> list[Maneuver]:
    """What Reactive Stance lets someone with no weapon in hand do after an Evade."""
    if not who.sheet.has_feat(REACTIVE_STANCE) or wielded(who, last_used).model != UNARMED.model:
        return []
    return [
        replace(maneuver, name=f"Reactive {maneuver.name}", trigger="evade", attack=-1, no_defence=True, limited=False)
        for maneuver in (GRAPPLE, SHOVE, TOPPLE)
    ]


def hold_fault(outcome: Outcome | None, tracker: Tracker, target: str) -> HoldFault | None:
    """What keeps the one with this tracker from taking hold of the target, disarming them, or getting free of them."""
    if outcome == "grappled" and tracker.prone:
        return "prone"
    if outcome == "grappled" and target in tracker.holding:
        return "holding"
    if outcome == "disarmed" and target not in tracker.holding:
        return "not holding"
    if outcome == "escaped" and target not in tracker.held_by:
        return "not held"
    return None


def _best_of(who: Combatant, skills: Sequence[str]) -> list[Part]:
    return max((check_parts(who, skill) for skill in skills), key=total_of)


# Who holds whom. A grapple is kept on both trackers, so each change is to several at once.

Scene: TypeAlias = Mapping[str, Tracker]
"""Trackers by character: those concerned, and everyone in a grapple with them."""


def seize(scene: Scene, grappler: str, held: str) -> Scene:
    return {
        **scene,
        grappler: replace(scene[grappler], holding=(*scene[grappler].holding, held)),
        held: replace(scene[held], held_by=(*scene[held].held_by, grappler)),
    }


def loose(scene: Scene, grappler: str, held: str) -> Scene:
    """Ends this one grapple, and leaves any other. A human shield ends with the last."""
    holder = replace(scene[grappler], holding=tuple(key for key in scene[grappler].holding if key != held))
    if holder.stance == "shield" and not holder.holding:
        holder = with_stance(holder, None)
    return {
        **scene,
        grappler: holder,
        held: replace(scene[held], held_by=tuple(key for key in scene[held].held_by if key != grappler)),
    }


def let_go(scene: Scene, grappler: str) -> Scene:
    for held in scene[grappler].holding:
        scene = loose(scene, grappler, held)
    return scene


def set_free(scene: Scene, held: str) -> Scene:
    for grappler in scene[held].held_by:
        scene = loose(scene, grappler, held)
    return {**scene, held: replace(scene[held], bound=False)}


def part_from_all(scene: Scene, who: str) -> Scene:
    return set_free(let_go(scene, who), who)


def leave_fight(scene: Scene, who: str) -> Scene:
    """No grapple outlasts the fight, and whoever is Prone gets up."""
    scene = part_from_all(scene, who)
    return {**scene, who: replace(end_fight(scene[who]), prone=False)}


def fall_prone(scene: Scene, who: str) -> Scene:
    scene = part_from_all(scene, who)
    return {**scene, who: replace(scene[who], prone=True)}
