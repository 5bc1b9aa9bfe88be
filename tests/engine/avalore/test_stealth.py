"""Who gets a check against a sneak, and when the players learn of one."""

import pytest

from engine.avalore.avalore_rules import cover_after
from engine.avalore.check import Roll
from engine.avalore.equipment import WEAPONS
from engine.avalore.stealth import Look, act, after_look, announced, check_is_due, conceal, hidden_from, hide
from engine.avalore.tracker import Sneak, Tracker
from tests.support.combatants import blows_of, combatant
from tests.support.dice import Script

SECRET = Sneak(secret=True)


def looked(observer, secret, *, found):
    return Look(observer, secret, Roll((9, 9) if found else (2, 3)), 13)


def attacked(sneak, weapon, faces, *targets):
    """The blows, and the attacker's tracker afterwards."""
    attacker = combatant("ash", hidden=sneak)
    blows = blows_of(WEAPONS[weapon], faces, attacker, *targets)
    return blows, cover_after(attacker.tracker, WEAPONS[weapon], blows)


@pytest.mark.parametrize(("faces", "total"), [((9, 9), None), ((5, 6), 11)])
def test_a_secret_hide_stays_secret(faces, total):
    assert hide(Script(*faces), combatant(), secret=True)[1].hidden == Sneak(total, secret=True)


@pytest.mark.parametrize("secret", [True, False])
def test_only_an_open_conceal_tells_of_a_secret_hide(secret):
    _, tracker = conceal(Script(9, 9), combatant(hidden=SECRET), secret=secret)
    assert tracker == Tracker(hidden=Sneak(secret=secret), concealing=Sneak(secret=secret))


def test_announcing_tells_of_both():
    assert announced(Tracker(hidden=SECRET, concealing=SECRET)) == Tracker(hidden=Sneak(), concealing=Sneak())


def test_nobody_hides_from_those_in_their_grapples():
    tracker = Tracker(hidden=Sneak(), holding=("a",), held_by=("b",))
    assert [hidden_from(tracker, observer) for observer in "abc"] == [False, False, True]


@pytest.mark.parametrize("spent_cover", [None, Sneak(11, acted=True)])
def test_an_unconcealed_action_gives_a_new_check_to_all_who_have_not_found_the_sneak(spent_cover):
    tracker, _ = act(Tracker(hidden=Sneak(checked=("a", "b"), detected=("b",), alerted=("c",)), concealing=spent_cover))
    assert tracker == Tracker(hidden=Sneak(detected=("b",), acted=True))
    assert [check_is_due(tracker.hidden, observer) for observer in "abc"] == [True, False, True]


def test_a_look_uses_up_only_its_observers_check():
    tracker = Tracker(hidden=Sneak(detected=("a",), alerted=("b", "c")))
    after = after_look(tracker, looked("b", "hidden", found=True))
    assert after.hidden == Sneak(checked=("b",), detected=("a", "b"), alerted=("c",))


@pytest.mark.parametrize(("acted", "alerted"), [(True, ("a", "b")), (False, ("a",))])
def test_seeing_through_a_conceal_alerts_only_once_its_action_is_taken(acted, alerted):
    tracker = Tracker(hidden=Sneak(alerted=("a",)), concealing=Sneak(11, acted=acted))
    assert after_look(tracker, looked("b", "concealing", found=True)).hidden.alerted == alerted


@pytest.mark.parametrize(("look", "sneak"), [((6, 6), False), ((5, 6), True)])
def test_a_target_who_is_due_a_check_makes_it_before_the_attack(look, sneak):
    (struck,), _ = attacked(Sneak(11), "Sling", (*look, 9, 9), combatant())
    assert struck.sneak is sneak


def test_a_knife_that_misses_leaves_its_thrower_hidden_and_the_check_spent():
    _, tracker = attacked(Sneak(11), "Throwing Knife", (2, 3, 2, 3), combatant())
    assert tracker.hidden == Sneak(11, checked=("them",))


def test_any_other_miss_and_a_knife_that_hits_anyone_end_hiding():
    assert attacked(Sneak(), "Recurve Bow", (2, 3), combatant())[1].hidden is None
    strikes, tracker = attacked(
        Sneak(), "Throwing Knife", (1, 2, 1, 2, 4, 5), combatant(), combatant("down", prone=True)
    )
    assert ([blow.verdict for blow in strikes], tracker.hidden) == (["Miss", "Hit"], None)
