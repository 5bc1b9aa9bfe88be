"""A turn's two actions and its Limited slot, and what acting gives away."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.fights.deeds import aftermath
from bot.fights.using import take_actions
from bot.games.avalore.states import Adventurer, offer_death_saves, put, turn_for
from bot.replies.reply import Action, Button, Reply, heading, lines, small
from bot.replies.spans import Text
from bot.table.scope import Scope
from bot.table.table import Table
from bot.table.visibility import called, named
from engine.avalore.dying import after_exertion, is_bleeding_out, is_stable
from engine.avalore.stealth import act
from engine.refusal import Refusal


class Perception(Action, frozen=True, tag="perception"):
    """One button serves every observer. The trackers hold each to a single check."""

    sneaks: tuple[str, ...]


def why_cannot_act(scope: Scope, who: Adventurer) -> str:
    if is_bleeding_out(who):
        state = "Stable" if is_stable(who) else "in Bleedout"
        return f"{called(scope, who)} is {state}, and takes no actions until healed."
    return ""


def check_can_act(scope: Scope, who: Adventurer) -> None:
    if reason := why_cannot_act(scope, who):
        raise Refusal(reason)


def take_action(table: Table, who: Adventurer, actions: int = 1) -> Text:
    """For an action that is no ability. Returns a remark if it goes beyond the character's turn."""
    check_can_act(table, who)
    return take_actions(table, who, actions)


def why_not_limited(scope: Scope, who: Adventurer) -> str:
    """Outside a fight nothing is Limited."""
    turn = turn_for(scope, who)
    if turn and turn == who.tracker.limited:
        return f"{called(scope, who)} has already used a Limited maneuver or feat this turn."
    return ""


def use_limited(scope: Scope, who: Adventurer) -> None:
    if reason := why_not_limited(scope, who):
        raise Refusal(reason)
    if turn := turn_for(scope, who):
        put(scope, who, replace(scope.current(who).tracker, limited=turn))


def exert(scope: Scope, who: Adventurer) -> None:
    put(scope, who, after_exertion(scope.current(who), turn_for(scope, who)))


def act_in_public(scope: Scope, who: Adventurer, checked: Sequence[str] = ()) -> list[Button]:
    """Uses up a Conceal, or else exposes a Hidden character. Returns the button for any check that this brings."""
    tracker, noticeable = act(scope.current(who).tracker, checked)
    put(scope, who, tracker)
    if not noticeable:
        return []
    return [scope.offer("Perception", Perception((who.id,)))]


def own_move(table: Table, who: Adventurer, does: Text, beyond: Text) -> Reply:
    """The reply to an action with no roll, which observers may notice. It is not safe at 0 HP."""
    exert(table, who)
    buttons = [*act_in_public(table, who), *offer_death_saves(table, [who])]
    return Reply(lines(heading(named(who), does), aftermath(table), small(beyond)), buttons)
