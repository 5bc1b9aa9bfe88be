"""Maneuvers and defences at the table, for their commands and for the turn card alike."""

from msgspec.structs import replace

from bot.fights.deeds import aftermath, deeds_reply
from bot.fights.using import declare, perform
from bot.games.avalore.actions import act_in_public, check_can_act, own_move, take_action, use_limited
from bot.games.avalore.checks import formula
from bot.games.avalore.disarming import check_still_has
from bot.games.avalore.scene import Adventurer, change, names, put
from bot.games.avalore.states import STANCES
from bot.replies.reply import Reply, heading, hint, lines, small
from bot.replies.spans import say
from bot.table.fights.turns import fight_of, has_the_turn
from bot.table.table import Table
from bot.table.visibility import called, named
from engine.avalore.attack import HUMAN_SHIELD
from engine.avalore.check import MARK
from engine.avalore.combatant import modified
from engine.avalore.grapples import let_go
from engine.avalore.hands import SHIELD, has_shield
from engine.avalore.maneuvers import STRUGGLE, Maneuver
from engine.avalore.tracker import Stance, with_stance
from engine.dice.part import Part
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
