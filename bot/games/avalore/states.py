"""Avalore's own conditions: how they read, and putting them on and off by hand."""

from dataclasses import replace

from bot.games.avalore.scene import Adventurer, change, names, put
from bot.replies.text import Text, number, say
from bot.table.scope import Scope
from engine.avalore.combatant import GRAPPLE_PENALTY
from engine.avalore.grapples import fall_prone, let_go, set_free
from engine.avalore.tracker import Sneak, Tracker
from engine.refusal import Refusal

_PENALTY = f"{number(GRAPPLE_PENALTY)} on physical rolls"
MEANINGS = {
    "Prone": "cannot move or make reaction attacks, and attacks on them gain +1",
    "Grappled": f"cannot move and is dragged along; {_PENALTY}; melee attacks on them gain +1 for each grappler",
    "Grappling": _PENALTY,
    "Hidden": "only area attacks can target them, and their next attack gains +1 and meets no defence",
    "Evading": "rolls to Evade each attack until their next turn",
    "Blocking": "rolls to Block each attack until their next turn",
}
_BY_COMMAND = {
    "grappled": "/maneuver grapple",
    "grappling": "/maneuver grapple",
    "evading": "/defend evade",
    "blocking": "/defend block",
}


def held_states(tracker: Tracker) -> list[str]:
    holds = {
        "Prone": tracker.prone,
        "Grappled": tracker.held_by,
        "Grappling": tracker.holding,
        "Hidden": tracker.hidden,
        "Evading": tracker.stance == "evade",
        "Blocking": tracker.stance == "block",
    }
    return [state for state, held in holds.items() if held]


def show_states(scope: Scope, tracker: Tracker, *, explained: bool) -> list[Text]:
    return [
        say(_with_others(scope, tracker, it), f": {MEANINGS[it]}" if explained else "") for it in held_states(tracker)
    ]


def add_state(scope: Scope, character: Adventurer, name: str) -> bool:
    if name in _BY_COMMAND:
        raise Refusal(f"In Avalore that comes from `{_BY_COMMAND[name]}`. Use it, or give the condition another name.")
    if name == "prone":
        change(scope, [character], lambda scene: fall_prone(scene, character.id))
    elif name == "hidden":
        put(scope, character, replace(character.tracker, hidden=Sneak()))
    return name in ("prone", "hidden")


def remove_state(scope: Scope, character: Adventurer, name: str) -> None:
    match name:
        case "Grappled":
            change(scope, [character], lambda scene: set_free(scene, character.id))
        case "Grappling":
            change(scope, [character], lambda scene: let_go(scene, character.id))
        case "Prone":
            put(scope, character, replace(character.tracker, prone=False))
        case "Hidden":
            put(scope, character, replace(character.tracker, hidden=None))
        case "Evading" | "Blocking":
            put(scope, character, replace(character.tracker, stance=None))


def _with_others(scope: Scope, tracker: Tracker, state: str) -> Text:
    if state == "Grappled":
        return say("Grappled by ", names(scope, tracker.held_by))
    if state == "Grappling":
        return say("Grappling ", names(scope, tracker.holding))
    if state == "Hidden" and tracker.hidden and (aware := names(scope, tracker.hidden.detected)):
        return say("Hidden, but not from ", aware)
    return state
