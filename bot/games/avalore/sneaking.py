"""Conceal and Hide at the table, and the Perception checks against them."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.games.avalore.actions import Perception, take_action
from bot.games.avalore.checks import TITLE, checks_reply, count_criticals, result_of
from bot.games.avalore.states import Adventurer, put
from bot.layouts.roll_layout import roll_reply, rolls_reply
from bot.replies.reply import Reply, lines, small
from bot.replies.spans import Text, dotted, say
from bot.table.call import Rank
from bot.table.fights.sides import foes_of
from bot.table.rolls import Byline, Result
from bot.table.scope import Scope
from bot.table.table import Table
from bot.table.visibility import called, in_view, may_read, named
from engine.avalore.check import band
from engine.avalore.dying import is_critical
from engine.avalore.stealth import (
    Sought,
    after_look,
    conceal,
    hide,
    look,
    may_be_called_for,
    sneak_of,
    sneaks_in_secret,
    sought_by,
    standing_rolls,
)
from engine.avalore.tracker import Sneak
from engine.refusal import Refusal


class _Words(NamedTuple):
    action: str
    state: str
    success: str
    failure: str


_WORDS: dict[Sought, _Words] = {
    "hidden": _Words("Hide", "Hidden", "Only area attacks can target them.", "Anyone can see and target them."),
    "concealing": _Words(
        "Conceal", "Concealed", "Nobody notices the next action.", "The next action is there for all to see."
    ),
}


def sneak(
    table: Table,
    sneaks: Sequence[Adventurer],
    sought: Sought,
    modifier: int = 0,
    *,
    plain_view: bool = False,
    veiled: bool = False,
) -> Reply:
    """Each Conceals or Hides. Where the roll is `veiled`, the players are not told that an NPC has."""
    rolls, remarks, outcomes = [], [], {}
    for who in sneaks:
        remarks.append(take_action(table, who))
        unseen = veiled and who.npc
        if sought == "hidden":
            rolled, tracker = hide(table.dice, who, modifier, secret=unseen)
        else:
            rolled, tracker = conceal(table.dice, who, modifier, plain_view=plain_view, secret=unseen)
        put(table, who, tracker)
        count_criticals(table, rolled)
        outcomes[who.id] = sneak_of(tracker, sought)
        result = result_of(rolled, who, band(rolled), before=TITLE, after=_WORDS[sought].action)
        result.verdict = dotted(_state(sought, outcomes[who.id]), result.verdict)
        rolls.append((result, Byline(named(who))))
    mixed = tuple(key for key, outcome in outcomes.items() if outcome and outcome.mixed)
    if len(sneaks) == 1:
        reply = roll_reply(*rolls[0], _meaning(sought, outcomes[sneaks[0].id]))
    elif mixed:
        reply = rolls_reply(rolls, "Each observer gets one Perception check against a mixed success.")
    else:
        reply = rolls_reply(rolls)
    reply.body = lines(reply.body, small(*remarks))
    if mixed:
        reply.buttons = [table.offer("Perception", Perception(mixed))]
    return reply


def _state(sought: Sought, outcome: Sneak | None) -> str:
    """A mixed Conceal has yet to hold against anyone."""
    if outcome is None or (sought == "concealing" and outcome.mixed):
        return ""
    return _WORDS[sought].state


def _meaning(sought: Sought, outcome: Sneak | None) -> str:
    if outcome is None:
        return _WORDS[sought].failure
    if outcome.mixed:
        return f"Each observer in Skirmishing range gets one Perception check, and must beat {outcome.total}."
    return _WORDS[sought].success


def detect(
    scope: Scope,
    observers: Sequence[Adventurer],
    sneaks: Sequence[Adventurer],
    modifier: int = 0,
    *,
    called_for: bool = False,
) -> Reply:
    """Every check that is due. If none is, a GM who has `called_for` one gets it against a full success."""
    pairs = [(observer, sneak) for observer in observers for sneak in sneaks if observer.id != sneak.id]
    known = [(observer, sneak) for observer, sneak in pairs if is_known_to_sneak(scope, sneak)]
    looking = [(observer, sneak) for observer, sneak in known if sought_by(sneak.tracker, observer.id)]
    if not looking and called_for and scope.gm:
        scope.require(Rank.GM)
        looking = [(observer, sneak) for observer, sneak in known if may_be_called_for(sneak.tracker, observer.id)]
    if not pairs:
        name = called(scope, sneaks[0])
        raise Refusal(f"{name} is the one sneaking. Name an observer: `/stealth detect` with `character`.")
    if not looking:
        raise _no_check(scope, *pairs[0])
    rolls = [(_check(scope, observer, scope.current(sneak), modifier), observer) for observer, sneak in looking]
    reply = checks_reply(rolls)
    # A failed check must not announce the one who was looked for.
    reply.private = any(sneaks_in_secret(scope.current(sneak).tracker) for _, sneak in looking)
    return reply


def foes_watching(scope: Scope, sneaks: Sequence[Adventurer]) -> list[Adventurer]:
    """Those on the other side of this channel's fight who stand, and whom the players know to be there."""
    return [foe for foe in in_view(foes_of(scope, sneaks[0])) if not is_critical(foe)]


def foes_to_look_for(scope: Scope, observer: Adventurer) -> list[Adventurer]:
    """Those against whom a check is due, as all may know."""
    foes = foes_of(scope, observer)
    return [foe for foe in foes if sought_by(foe.tracker, observer.id) and not sneaks_in_secret(foe.tracker)]


def is_known_to_sneak(scope: Scope, who: Adventurer) -> bool:
    return bool(_rolls_known(scope, who))


def _check(scope: Scope, observer: Adventurer, sneak: Adventurer, modifier: int) -> Result:
    sought = sought_by(sneak.tracker, observer.id) or "hidden"
    looked = look(scope.dice, observer, sneak.tracker, sought, modifier)
    put(scope, sneak, after_look(sneak.tracker, looked))
    count_criticals(scope, looked.roll)
    quarry: Text = named(sneak)
    if sought == "concealing":
        quarry = say(quarry, "'s action")
    fate = " is Detected" if looked.found else " goes Unnoticed"
    result = result_of(looked.roll, observer, before=TITLE, after=f"need {looked.needed}")
    result.verdict = dotted(say(quarry, fate), result.verdict)
    return result


def _no_check(scope: Scope, observer: Adventurer, sneak: Adventurer) -> Refusal:
    name, watcher, standing = called(scope, sneak), called(scope, observer), _rolls_known(scope, sneak)
    if not standing:
        return Refusal(f"{name} has no Stealth roll to see through. For an ordinary check, `/roll perception`.")
    if observer.id in standing[0].detected:
        return Refusal(f"{watcher} has already noticed {name}.")
    if any(observer.id in stealth_roll.checked for stealth_roll in standing):
        return Refusal(f"{watcher} has had their one check. Another comes when {name} acts openly, or sneaks anew.")
    return Refusal(f"{name} rolled a full success, so there is no check until they act openly.")


def _rolls_known(scope: Scope, sneak: Adventurer) -> list[Sneak]:
    """The character's standing Stealth rolls, or none if the caller is not to know of them."""
    if sneaks_in_secret(sneak.tracker) and not may_read(scope, sneak):
        return []
    return standing_rolls(sneak.tracker)
