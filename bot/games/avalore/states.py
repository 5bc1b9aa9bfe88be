"""Avalore's own conditions: how they read, and putting them on and off by hand."""

from msgspec.structs import replace

from bot.games.avalore.dying import show_bleedout
from bot.games.avalore.scene import Adventurer, change, item_name, names, put
from bot.replies.spans import Text, listed, number, say, signed
from bot.table.fights.turns import last_weapon
from bot.table.scope import Scope
from bot.table.visibility import named, secret
from engine.avalore.combatant import GRAPPLE_PENALTY
from engine.avalore.dying import is_bleeding_out, is_critical, is_stable, saves_due, start_bleedout
from engine.avalore.grapples import fall_prone, let_go, set_free
from engine.avalore.hands import ANY_ITEM, item_to_lose, lose
from engine.avalore.tracker import Lost, Sneak, Stance, with_stance
from engine.refusal import Refusal

STANCES: dict[Stance, str] = {"evade": "Evading", "block": "Blocking", "shield": "Human shield"}
RESERVED = ("Prone", "Grappled", "Grappling", "Hidden", "Evading", "Blocking")
"""No plain condition may take these names. The other states' names are free wherever their rules do not apply."""

_PENALTY = f"{number(GRAPPLE_PENALTY)} on physical rolls"
_MEANINGS = {
    "Prone": "cannot move or make reaction attacks, and attacks on them gain +1",
    "Grappled": f"cannot move and is dragged along; {_PENALTY}; melee attacks on them gain +1 for each grappler",
    "Grappling": _PENALTY,
    "Hidden": "only area attacks can target them, and their next attack, if unnoticed, gains +1 and meets no defence",
    "Concealing": "their next action is covered",
    "Evading": "rolls to Evade each attack until their next turn",
    "Blocking": "rolls to Block each attack until their next turn",
    "Human shield": "rolls to put the one they hold in the way of each hit",
    "Disarmed": "retrieving what is on the ground takes an action, and the fight's end gives everything back",
    "Death save due": "was hurt at 0 HP, or took an action that is not safe",
    "Bleedout": "takes no actions; any healing ends it, and the GM confirms a death",
    "Stable": "no longer bleeds out, unless a death save fails; takes no actions until healed",
}
_BY_COMMAND = {"grappling": "/maneuver grapple", "evading": "/defend evade", "blocking": "/defend block"}


def held_states(who: Adventurer) -> list[str]:
    tracker = who.tracker
    holds = {
        "Prone": tracker.prone,
        "Grappled": tracker.grappled,
        "Grappling": tracker.holding,
        "Hidden": tracker.hidden,
        "Concealing": tracker.concealing and not tracker.concealing.acted,
        **{state: tracker.stance == stance for stance, state in STANCES.items()},
        "Disarmed": tracker.lost,
        "Death save due": saves_due(who),
        "Bleedout": is_bleeding_out(who) and not is_stable(who),
        "Stable": is_stable(who),
    }
    return [state for state, held in holds.items() if held]


def show_states(scope: Scope, who: Adventurer, *, explained: bool) -> list[Text]:
    sneaks = {"Hidden": who.tracker.hidden, "Concealing": who.tracker.concealing}
    shown = []
    for state in held_states(who):
        text = _in_detail(scope, who, state)
        if explained:
            text = say(text, f": {_MEANINGS[state]}")
        if (sneak := sneaks.get(state)) and sneak.secret:
            text = secret(who, text)
        shown.append(text)
    return shown


def add_state(scope: Scope, who: Adventurer, name: str) -> bool:
    if name in _BY_COMMAND:
        raise Refusal(f"In Avalore that comes from `{_BY_COMMAND[name]}`. Use it, or give the condition another name.")
    match name:
        case "prone":
            change(scope, [who], lambda scene: fall_prone(scene, who.id))
        case "hidden":
            put(scope, who, replace(who.tracker, hidden=Sneak()))
        case "grappled":
            put(scope, who, replace(who.tracker, bound=True))
        case "disarmed" if (item := item_to_lose(who, last_used=last_weapon(scope, who))) != ANY_ITEM:
            put(scope, who, lose(who.tracker, item))
        case "bleedout" if is_critical(who):
            put(scope, who, start_bleedout(who))
        case "stable" if is_bleeding_out(who):
            put(scope, who, replace(who.tracker, stable=True))
        case _:
            return False
    return True


def remove_state(scope: Scope, who: Adventurer, name: str) -> None:
    tracker = who.tracker
    if name == "Grappled":
        change(scope, [who], lambda scene: set_free(scene, who.id))
    elif name == "Grappling":
        change(scope, [who], lambda scene: let_go(scene, who.id))
    else:
        without = {
            "Prone": replace(tracker, prone=False),
            "Hidden": replace(tracker, hidden=None),
            "Concealing": replace(tracker, concealing=None),
            **dict.fromkeys(STANCES.values(), with_stance(tracker, None)),
            "Disarmed": replace(tracker, lost=()),
            "Death save due": replace(tracker, saves_due=0),
            "Bleedout": replace(tracker, bleedout=None),
            "Stable": replace(tracker, stable=False),
        }
        put(scope, who, without[name])


def _in_detail(scope: Scope, who: Adventurer, state: str) -> Text:
    tracker = who.tracker
    match state:
        case "Grappled" if tracker.held_by:
            return say("Grappled by ", names(scope, tracker.held_by))
        case "Grappling":
            return say("Grappling ", names(scope, tracker.holding))
        case "Hidden" if tracker.hidden and (aware := names(scope, tracker.hidden.detected)):
            return say("Hidden, but not from ", aware)
        case "Disarmed":
            return say("Disarmed (", listed(_whereabouts(scope, who, lost) for lost in tracker.lost), ")")
        case "Death save due" if tracker.saves_due > 1:
            return f"{tracker.saves_due} death saves due"
        case "Bleedout":
            return show_bleedout(who)
    if state in STANCES.values() and tracker.stance_modifier:
        return say(state, secret(who, f" {signed(tracker.stance_modifier)}"))
    return state


def _whereabouts(scope: Scope, owner: Adventurer, lost: Lost) -> Text:
    item = item_name(owner, lost.item)
    if taker := scope.character(lost.taken_by):
        return say(item, ", taken by ", named(taker))
    return item
