"""What becomes of an item after a Disarm: it is taken or knocked away, and then retrieved or given back."""

from bot.games.avalore.actions import own_move, take_action
from bot.games.avalore.states import Adventurer, item_name, put
from bot.replies.reply import Action, Button, Reply, heading, hint, lines
from bot.replies.spans import say
from bot.table.fights.sides import fighters_like
from bot.table.fights.turns import fight_of
from bot.table.scope import Scope
from bot.table.table import Table
from bot.table.visibility import called, named
from bot.table.visibility.knowledge import controlled
from engine.avalore.combatant import find_lost, lose, regain
from engine.avalore.equipment import AvaloreAbility
from engine.avalore.tracker import Lost
from engine.refusal import Refusal
from engine.text import find_one


class Spoils(Action, frozen=True, tag="spoils"):
    """The choice of a Disarm's winner. Until it is made, the item lies on the ground."""

    winner: str
    loser: str
    item: str


def offer_spoils(scope: Scope, winner: Adventurer, loser: Adventurer, item: str) -> list[Button]:
    offer = scope.offer("Take it", Spoils(winner.id, loser.id, item))
    return [offer.choosing("take"), offer.choosing("knock", "Knock it away", "secondary")]


def choose_spoils(scope: Scope, spoils: Spoils, *, take: bool) -> Reply:
    winner = controlled(scope, spoils.winner)
    loser = scope.character_or_refuse(spoils.loser)
    if Lost(spoils.item) not in loser.tracker.lost:
        raise Refusal("That item is no longer on the ground.")
    item = say(named(loser), "'s ", item_name(loser, spoils.item))
    if take:
        put(scope, loser, lose(loser.tracker, spoils.item, winner.id))
        until = "when the fight ends" if fight_of(scope, loser) else "by `/condition remove disarmed`"
        title = heading(named(winner), " takes ", item)
        remark = f"It goes back {until}."
    else:
        title = heading(named(winner), " knocks away ", item)
        remark = "`/maneuver retrieve` picks it up, for an action."
    return Reply(lines(title, hint(remark)), summary=title.text)


def dropped(scope: Scope, who: Adventurer) -> list[str]:
    """What a deleted character had taken is on the ground too."""
    return [lost.item for lost in who.tracker.lost if scope.character(lost.taken_by) is None]


def taken_weapons(scope: Scope, taker: Adventurer) -> list[AvaloreAbility]:
    """Those that the character has taken from others in this channel's fight."""
    return [
        weapon
        for owner in fighters_like(scope, taker)
        for weapon in owner.sheet.weapons
        if Lost(weapon.name, taker.id) in owner.tracker.lost
    ]


def check_still_has(scope: Scope, who: Adventurer, item: str) -> None:
    lost = find_lost(who.tracker, item)
    if lost is None:
        return
    disarmed = f"{called(scope, who)} is Disarmed of the {item}."
    if taker := scope.character(lost.taken_by):
        raise Refusal(f"{disarmed} {_has_taken_it(scope, taker)}")
    raise Refusal(f"{disarmed} Get it back with `/maneuver retrieve`.")


def retrieve(table: Table, who: Adventurer, typed: str | None = None) -> Reply:
    takers = {lost.item: lost.taken_by for lost in who.tracker.lost}
    if not takers:
        raise Refusal(f"{called(table, who)} has dropped nothing.")
    item = [*dropped(table, who), *takers][0]
    if typed:
        item = find_one(typed, takers, "lost item", "See `/wounds`.")
    if taker := table.character(takers[item]):
        raise Refusal(_has_taken_it(table, taker))
    beyond = take_action(table, who)
    put(table, who, regain(who.tracker, item))
    return own_move(table, who, say(" retrieves the ", item_name(who, item)), beyond)


def _has_taken_it(scope: Scope, taker: Adventurer) -> str:
    return (
        f"{called(scope, taker)} has taken it. It comes back when the fight ends, "
        "or by `/condition remove disarmed` if it is handed over."
    )
