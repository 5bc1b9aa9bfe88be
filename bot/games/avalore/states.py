"""Avalore's own conditions at the table: changing the trackers that hold them, and how they read."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from bot.replies.reply import Action, Button
from bot.replies.spans import Text, listed, number, say, signed
from bot.table.fights.turns import fight_of, last_weapon
from bot.table.records import Character
from bot.table.scope import Scope
from bot.table.visibility import called, named, secret, unless_secret
from engine.avalore.adventurer import Sheet
from engine.avalore.check import Roll
from engine.avalore.combatant import ANY_ITEM, GRAPPLE_PENALTY, item_to_lose, lose
from engine.avalore.dying import (
    after_death_save,
    can_be_stabilised,
    is_bleeding_out,
    is_critical,
    is_stable,
    saves_due,
    start_bleedout,
)
from engine.avalore.maneuvers import Scene, fall_prone, let_go, set_free
from engine.avalore.tracker import Lost, Sneak, Stance, Tracker, with_stance
from engine.refusal import Refusal
from engine.text import counted

Adventurer: TypeAlias = Character[Sheet, Tracker]


def put(scope: Scope, character: Adventurer, tracker: Tracker) -> None:
    character = scope.current(character)
    if tracker != character.tracker:
        scope.records.put(character.updated(tracker=tracker))


def change(scope: Scope, characters: Sequence[Adventurer], rule: Callable[[Scene], Scene]) -> None:
    """Apply a rule that may reach whoever is in a grapple with these characters."""
    present = [scope.current(character) for character in characters]
    everyone = {character.id: character for character in present}
    others = [key for character in present for key in character.tracker.grapples if key not in everyone]
    everyone |= {other.id: other for other in scope.existing(others)}
    scene = {key: character.tracker for key, character in everyone.items()}
    for key, tracker in rule(scene).items():
        put(scope, everyone[key], tracker)


def turn_for(scope: Scope, who: Adventurer) -> str:
    """The turn under way in the character's fight, whoever has it. Empty outside a fight."""
    fight = fight_of(scope, who)
    return fight.turn if fight else ""


def item_name(owner: Adventurer, item: str) -> Text:
    return secret(owner, item, "item")


def names(scope: Scope, ids: Iterable[str]) -> Text:
    return listed(map(named, scope.existing(ids)))


# At 0 HP


class DeathSave(Action, frozen=True, tag="death-save"):
    """The trackers count the saves that are due, so it works until they are made."""

    characters: tuple[str, ...]


def why_not_stabilised(scope: Scope, who: Adventurer) -> str:
    if can_be_stabilised(who):
        return ""
    if is_stable(who):
        return f"{called(scope, who)} is already Stable."
    if is_bleeding_out(who):
        return f"{called(scope, who)}'s Bleedout has run out. The GM confirms a death."
    return f"{called(scope, who)} is not in Bleedout, so there is nothing to stabilise."


def offer_death_saves(scope: Scope, before: Sequence[Adventurer]) -> list[Button]:
    """Offers a death save to each of these characters who has come to owe another in this command."""
    dying = dict.fromkeys(who.id for who in before if saves_due(scope.current(who)) > saves_due(who))
    if not dying:
        return []
    return [scope.offer("Death save", DeathSave(tuple(dying)), "danger", waits_for=scope.existing(dying))]


def settle_death_save(scope: Scope, who: Adventurer, rolled: Roll) -> Text:
    """Lets the roll take effect, and says what it has changed."""
    before = scope.current(who)
    put(scope, who, after_death_save(before, rolled))
    after = scope.current(who)
    if is_critical(before) and not is_critical(after):
        return secret(who, f"HP 1/{who.sheet.hp}", "back on their feet")
    return show_bleedout(after) if is_bleeding_out(after) else ""


def show_bleedout(who: Adventurer) -> Text:
    """The count would tell of an NPC's Belief."""
    if is_stable(who):
        return "Stable"
    if turns := who.tracker.bleedout:
        return say("Bleedout", secret(who, f" ({counted(turns, 'turn')})"))
    return "Bleedout has run out"


def bleedout_note(before: Adventurer, after: Adventurer) -> Text:
    """What a turn's start says of Bleedout. An NPC's count is secret, so it is mentioned only as it runs out."""
    if not is_bleeding_out(after):
        return ""
    ruling = "" if after.tracker.bleedout else " The GM confirms a death."
    note = say(named(after), " takes no actions: ", show_bleedout(after), ".", ruling)
    if before.tracker.bleedout == 1 and not after.tracker.bleedout:
        return note
    return unless_secret(after, note, "")


# Showing them, and putting them on and off by hand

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
