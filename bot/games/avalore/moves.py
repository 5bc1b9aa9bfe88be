"""What a character does that is no ability, for the commands and for the turn card alike."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from bot.fights.combat import Move
from bot.fights.deeds import aftermath, deeds_reply
from bot.fights.using import declare, perform
from bot.games.avalore.actions import act_in_public, check_can_act, own_move, take_action, use_limited
from bot.games.avalore.checks import formula
from bot.games.avalore.disarming import check_still_has, dropped, retrieve
from bot.games.avalore.sneaking import detect, foes_to_look_for, sneak
from bot.games.avalore.states import STANCES, Adventurer, change, names, put, turn_for
from bot.replies.reply import Reply, heading, hint, lines, small
from bot.replies.spans import say
from bot.table.fights.turns import acting_characters, current_fight, fight_of, has_the_turn
from bot.table.table import Table
from bot.table.visibility import called, in_view, named
from engine.avalore.check import MARK
from engine.avalore.combatant import SHIELD, has_shield, modified
from engine.avalore.dying import can_dance, is_bleeding_out, is_critical
from engine.avalore.figures import HUMAN_SHIELD
from engine.avalore.maneuvers import STRUGGLE, Maneuver, let_go
from engine.avalore.tracker import Stance, with_stance
from engine.dice.scores import Part
from engine.refusal import Refusal


def attempt(
    table: Table,
    maneuver: Maneuver,
    attacker: Adventurer,
    target: Adventurer,
    modifier: int = 0,
    faces: str | None = None,
) -> Reply:
    use = declare(table, attacker, maneuver, [target])
    if modifier or maneuver.contest:
        use = use._replace(modifier=modifier)
    report = perform(table, use, faces)
    # With a contest the reply is long enough without a bar.
    return deeds_reply(table, [report], boxes=report.deed.blows[0].contest is None)


def struggle(table: Table, who: Adventurer, modifier: int = 0, faces: str | None = None) -> Reply:
    name = called(table, who)
    if who.tracker.held_by:
        grappler = table.character_or_refuse(who.tracker.held_by[0])
        return attempt(table, replace(STRUGGLE, contest=modifier), who, grappler, faces=faces)
    if who.tracker.bound:
        raise Refusal(f"No grappler holds {name}. The GM names the roll, and `/condition remove grappled` ends it.")
    raise Refusal(f"Nobody holds {name}. To let go of someone, use `/maneuver release`.")


def defend(table: Table, who: Adventurer, stance: Stance, modifier: int = 0) -> Reply:
    if stance == "block" and not has_shield(who):
        check_still_has(table, who, SHIELD)
        raise Refusal(
            f"{called(table, who)} has no shield. Add one with `/character set shield small`, or `/defend evade`."
        )
    beyond = take_action(table, who)
    put(table, who, with_stance(who.tracker, stance, modifier))
    state, until = STANCES[stance], "their next turn"
    if not fight_of(table, who):
        until = f"`/condition remove {state.lower()}`, or a turn in a fight"
    ended = "That ends the human shield." if who.tracker.stance == "shield" else ""
    body = lines(heading(named(who), f" is {state}"), ended, hint(f"Until {until}"), small(beyond))
    return Reply(body, act_in_public(table, who))


def shield(table: Table, who: Adventurer, modifier: int = 0) -> Reply:
    """Puts someone who is held in the way of attacks. It costs no action."""
    _check_holding(table, who)
    check_can_act(table, who)
    put(table, who, with_stance(who.tracker, "shield", modifier))
    held = names(table, who.tracker.holding[:1])
    rolled = formula(modified([Part(HUMAN_SHIELD)], modifier))
    rule = say(f"Each hit rolls {rolled}, and on {MARK} ", held, " takes it.")
    return Reply(lines(heading(named(who), " uses ", held, " as a shield"), small(rule)))


def release(table: Table, who: Adventurer) -> Reply:
    _check_holding(table, who)
    change(table, [who], lambda scene: let_go(scene, who.id))
    return Reply(lines(heading(named(who), " lets go of ", names(table, who.tracker.holding)), aftermath(table)))


def stand(table: Table, who: Adventurer) -> Reply:
    if not who.tracker.prone:
        raise Refusal(f"{called(table, who)} is already standing.")
    if fight_of(table, who) and not has_the_turn(table, who):
        raise Refusal(f"It is not {called(table, who)}'s turn. They stand up for free when it starts.")
    beyond = take_action(table, who)
    put(table, who, replace(who.tracker, prone=False))
    return own_move(table, who, " stands up", beyond)


def limited_feat(table: Table, who: Adventurer, feat: str = "", actions: int = 0) -> Reply:
    if not fight_of(table, who):
        raise Refusal(f"{called(table, who)} is not in a fight here, so nothing is Limited.")
    check_can_act(table, who)
    use_limited(table, who)
    does = f" uses {feat}, a Limited feat" if feat else " uses a Limited feat"
    if not actions:
        return Reply(lines(heading(named(who), does)))
    return own_move(table, who, does, take_action(table, who, actions))


def _check_holding(table: Table, who: Adventurer) -> None:
    if not who.tracker.holding:
        raise Refusal(f"{called(table, who)} holds nobody. Take hold with `/maneuver grapple`.")


# The turn card

_UNTIL_NEXT_TURN = "Against each hit until your next turn"


class _Offer(NamedTuple):
    move: Move
    fits: Callable[[Table, Adventurer], object] = lambda _table, _who: True
    """Whether the card lists it."""
    free: bool = False
    """It takes no action."""
    safe: bool = True
    """At 0 HP it owes no death save."""


def _watchers(table: Table) -> list[Adventurer]:
    """A pack looks together."""
    return in_view(acting_characters(table, current_fight(table)))


def _sneaks_due(table: Table, _who: Adventurer) -> list[Adventurer]:
    sneaks = {foe.id: foe for watcher in _watchers(table) for foe in foes_to_look_for(table, watcher)}
    return list(sneaks.values())


def _look_around(table: Table, who: Adventurer) -> Reply:
    sneaks = _sneaks_due(table, who)
    if not sneaks:
        raise Refusal("No check is due any more.")
    return detect(table, _watchers(table), sneaks)


def _hide(table: Table, who: Adventurer) -> Reply:
    return sneak(table, [who], "hidden")


def _conceal(table: Table, who: Adventurer, *, plain_view: bool = False) -> Reply:
    return sneak(table, [who], "concealing", plain_view=plain_view)


_OFFERS = (
    _Offer(Move("Look around", "No action: the Perception check that is due", _look_around), _sneaks_due, free=True),
    _Offer(Move("Struggle", "A contest to get free", struggle), lambda _, who: who.tracker.held_by),
    _Offer(Move("Stand up", "At once, for an action", stand), lambda _, who: who.tracker.prone, safe=False),
    _Offer(Move("Retrieve", "Pick up what was knocked away", retrieve), dropped, safe=False),
    _Offer(
        Move("Human shield", "No action: the one you hold may take your hits", shield),
        lambda _, who: who.tracker.holding and who.tracker.stance != "shield",
        free=True,
    ),
    _Offer(Move("Let go", "No action", release), lambda _, who: who.tracker.holding, free=True),
    _Offer(
        Move("Evade", _UNTIL_NEXT_TURN, partial(defend, stance="evade"), together=True),
        lambda _, who: who.tracker.stance != "evade",
    ),
    _Offer(
        Move("Block", _UNTIL_NEXT_TURN, partial(defend, stance="block"), together=True),
        lambda _, who: who.tracker.stance != "block",
    ),
    _Offer(Move("Hide", "Out of reach, and ready to strike unseen", _hide)),
    _Offer(Move("Conceal", "Keep your next action from being noticed", _conceal)),
    _Offer(
        Move("Conceal in plain view", "The same, at −3", partial(_conceal, plain_view=True)),
        lambda _, who: not who.tracker.hidden,
    ),
)


def moves_for(table: Table, who: Adventurer, *, can_act: bool, openly: bool) -> list[Move]:
    """Those that fit in the turn. Unless `openly`, Block is listed whether or not there is a shield."""
    if is_bleeding_out(who):
        return []
    can_exert = not is_critical(who) or can_dance(who, turn_for(table, who))
    moves = []
    for offer in _OFFERS:
        move = offer.move
        if not ((can_act or offer.free) and (can_exert or offer.safe) and offer.fits(table, who)):
            continue
        if move.name == "Block" and openly and not has_shield(who):
            continue
        if move.name in ("Evade", "Block") and who.tracker.stance == "shield":
            move = move._replace(about=f"{move.about}. Ends your human shield")
        moves.append(move)
    return moves
