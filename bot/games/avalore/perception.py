"""Perception checks against those who sneak, for one observer or for many."""

from collections.abc import Sequence

from bot.games.avalore.checks import TITLE, count_criticals, result_of
from bot.games.avalore.scene import Adventurer, is_unseen, put
from bot.layouts.rolls import roll_reply, rolls_reply
from bot.replies.reply import Reply
from bot.replies.text import dotted, say
from bot.table.call import Rank
from bot.table.rolls import Byline, Result
from bot.table.scope import Scope
from bot.table.visibility import called, may_read, named
from engine.avalore.dying import is_critical
from engine.avalore.stealth import Secret, after_look, look, secret_due
from engine.avalore.tracker import Sneak
from engine.refusal import Refusal


def detect(
    scope: Scope,
    observers: Sequence[Adventurer],
    sneaks: Sequence[Adventurer],
    modifier: int = 0,
    *,
    called_for: bool = False,
) -> Reply:
    """Every check that is due. One that a GM has `called_for` is also made against a full success."""
    pairs = [(observer, sneak) for observer in observers for sneak in sneaks if observer.id != sneak.id]
    rolls = []
    for observer, sneak in pairs:
        if what := _to_look_for(scope, observer, scope.current(sneak), called_for=called_for):
            rolls.append((_check(scope, observer, scope.current(sneak), what, modifier), Byline(named(observer))))
    if not rolls:
        raise _no_check(scope, *(pairs[0] if pairs else (observers[0], sneaks[0])))
    reply = roll_reply(*rolls[0]) if len(rolls) == 1 else rolls_reply(rolls)
    # A failed check must not announce the one who was looked for.
    reply.private = any(it.secret for sneak in sneaks for it in _rolls_known(scope, scope.current(sneak)))
    return reply


def foes_watching(scope: Scope, sneaks: Sequence[Adventurer]) -> list[Adventurer]:
    """Those on the other side of this channel's fight who stand, and whom the players know to be there."""
    fighting = scope.existing(scope.fight.order.ids) if scope.fight else []
    foes = [it for it in fighting if it.game == sneaks[0].game and it.npc != sneaks[0].npc]
    return [it for it in foes if not (is_critical(it) or is_unseen(it))]


def is_known_to_sneak(scope: Scope, who: Adventurer) -> bool:
    return bool(_rolls_known(scope, who))


def _to_look_for(scope: Scope, observer: Adventurer, sneak: Adventurer, *, called_for: bool) -> Secret | None:
    if not _rolls_known(scope, sneak):
        return None
    if due := secret_due(sneak.tracker, observer.id):
        return due
    hidden = sneak.tracker.hidden
    if called_for and scope.gm and hidden and hidden.total is None and observer.id not in hidden.detected:
        scope.require(Rank.GM)
        return "hidden"
    return None


def _check(scope: Scope, observer: Adventurer, sneak: Adventurer, what: Secret, modifier: int) -> Result:
    looked = look(scope.dice, observer, sneak.tracker, what, modifier)
    put(scope, sneak, after_look(sneak.tracker, looked))
    count_criticals(scope, looked.roll)
    sought = say(named(sneak), "'s action") if what == "concealing" else named(sneak)
    result = result_of(looked.roll, observer, before=TITLE, after=f"need {looked.needed}")
    result.verdict = dotted(say(sought, " is Detected" if looked.found else " goes Unnoticed"), result.verdict)
    return result


def _no_check(scope: Scope, observer: Adventurer, sneak: Adventurer) -> Refusal:
    name, watcher, standing = called(scope, sneak), called(scope, observer), _rolls_known(scope, sneak)
    if observer.id == sneak.id:
        return Refusal(f"{name} is the one sneaking. Name an observer: `/stealth detect` with `character`.")
    if not standing:
        return Refusal(f"{name} has no Stealth roll to see through. For an ordinary check, `/roll perception`.")
    if observer.id in standing[0].detected:
        return Refusal(f"{watcher} has already noticed {name}.")
    if any(observer.id in it.checked for it in standing):
        return Refusal(f"{watcher} has had their one check. Another comes when {name} acts openly, or sneaks anew.")
    return Refusal(f"{name} rolled a full success, so there is no check until they act openly.")


def _rolls_known(scope: Scope, sneak: Adventurer) -> list[Sneak]:
    """The character's standing Stealth rolls, or none if the caller is not to know of them."""
    rolls = [it for it in (sneak.tracker.hidden, sneak.tracker.concealing) if it]
    return [] if any(it.secret for it in rolls) and not may_read(scope, sneak) else rolls
