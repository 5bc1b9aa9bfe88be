"""Attacks and maneuvers, with scripted dice. Every script must be used up."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.avalore.avalore_rules import AvaloreEffect
from engine.avalore.combatant import check_parts, has_a_free_hand, item_to_lose
from engine.avalore.equipment import WEAPONS
from engine.avalore.maneuvers import (
    DISARM,
    GRAPPLE,
    PULL,
    SHOVE,
    STRUGGLE,
    TOPPLE,
    fall_prone,
    let_go,
    loose,
    seize,
    set_free,
)
from engine.avalore.tracker import Lost, Sneak, Tracker
from engine.fights.conditions import Condition
from tests.support.combatants import blows_of, combatant


def someone(stats="", **tracker):
    return combatant("them", stats, **tracker)


PLAIN = someone()
EVADER, BLOCKER = someone(stance="evade"), someone("shield small", stance="block")


def attack(faces, weapon="Unarmed", target=PLAIN, attacker=PLAIN):
    return blows_of(WEAPONS[weapon], faces, attacker, target)[0]


def maneuver(which, faces, attacker=PLAIN, target=PLAIN):
    return blows_of(which, faces, attacker, target)[0]


def befalls(damage=0, outcome=None, metres=0, *, prone=False):
    return AvaloreEffect(damage, "hp" if damage else "", outcome=outcome, metres=metres, prone=prone)


@pytest.mark.parametrize(
    ("faces", "weapon", "target", "verdict", "damage"),
    [
        ((5, 5), "Sling", EVADER, "Miss", None),
        ((5, 6), "Sling", PLAIN, "Hit", 6),
        ((7, 7, 8, 8), "Staff", EVADER, "Evaded", None),
        ((7, 7, 6, 6), "Javelin", EVADER, "Graze", 3),
        ((7, 7, 6, 6), "Staff", EVADER, "Graze", 5),
        ((7, 7, 6, 5), "Javelin", EVADER, "Hit", 5),
        ((7, 7, 6, 6, 2), "Sling", someone("armour light", stance="evade"), "Graze", 2),
        ((7, 7, 7, 6, 1), "Sling", someone("armour medium", stance="evade"), "Graze", 6),
        ((7, 7, 7, 6, 1), "Sling", someone("armour heavy", stance="evade"), "Hit", 5),
        ((7, 7, 4, 4), "Sling", someone("dex 3, acrobatics 3", stance="evade"), "Hit", 6),
        ((9, 9, 8, 7), "Sling", BLOCKER, "Blocked", None),
        ((9, 9, 7, 7), "Sling", BLOCKER, "Hit", 6),
        ((9, 9, 7, 7), "Longbow", BLOCKER, "Blocked", None),
        ((9, 9, 7, 7), "Sling", someone("shield large", stance="block"), "Blocked", None),
        ((9, 9, 9, 8), "Sling", someone("shield small", stance="block", held_by=("x",)), "Hit", 6),
        ((9, 9), "Sling", someone(stance="block"), "Hit", 6),
        ((10, 10), "Sling", someone("armour heavy", stance="evade"), "Hit", 6),
        ((10, 10), "Polearm", BLOCKER, "Hit", 8),
        ((9, 9), "Polearm", someone("armour heavy"), "Hit", 6),
        ((9, 9, 3), "Mace", someone("armour medium"), "Hit", 3),
        ((9, 9, 3), "Unarmed", someone("armour heavy"), "Hit", 0),
        ((9, 9), "Whip", PLAIN, "Hit", 4),
        ((9, 9), "Whip", someone("armour heavy"), "Hit", 0),
        ((10, 10), "Whip", someone("armour heavy"), "Hit", 3),
    ],
)
def test_an_attack(faces, weapon, target, verdict, damage):
    struck = attack(faces, weapon, target)
    assert (struck.verdict, struck.damage and struck.damage.amount) == (verdict, damage)


def test_criticals_override_an_attacks_total_but_not_a_defences():
    blessed, cursed = (PLAIN._replace(conditions=(Condition("x", size),)) for size in (20, -20))
    assert attack((1, 1), attacker=blessed).verdict == "Miss"
    assert attack((10, 10), attacker=cursed).verdict == "Hit"
    assert attack((9, 9, 10, 10), target=cursed._replace(tracker=EVADER.tracker)).verdict == "Hit"


@pytest.mark.parametrize(("strength", "damage"), [(0, 1), (1, 2), (2, 2), (3, 3), (4, 3), (5, 4), (6, 4)])
def test_unarmed_damage(strength, damage):
    attacker = someone(f"str {strength // 2}, athletics {strength - strength // 2}")
    assert attack((9, 9), attacker=attacker).damage.amount == damage


def test_what_changes_the_aim():
    held = someone(held_by=("x", "y"))
    assert attack((1, 2), target=held).attack.total == 7
    assert attack((1, 2), "Meteor Hammer", held).attack.total == 5
    assert attack((1, 2), "Recurve Bow", someone(prone=True)).attack.total == 6
    assert attack((1, 2), attacker=someone(holding=("x",), held_by=("y",))).attack.total == 2


def test_a_sneak_attack_meets_no_defence_unless_its_target_has_detected_it():
    assert attack((5, 4), target=BLOCKER, attacker=someone(hidden=Sneak(), concealing=Sneak())).verdict == "Hit"
    assert attack((5, 4), target=BLOCKER, attacker=someone(hidden=Sneak(11, ("them",), ("them",)))).verdict == "Miss"


@pytest.mark.parametrize(
    ("trait", "bonus"),
    [("STR", -1), ("Stealth", -3), ("Arcana", -3), ("Belief", 0), ("HAR", 0), ("Perception", 0), ("Death save", 2)],
)
def test_a_grapple_weighs_on_physical_checks(trait, bonus):
    assert sum(part.amount for part in check_parts(someone("str 2, fortitude 1", held_by=("x",)), trait)) == bonus


HIT, WIN, TIE, LOSE, CRITICAL = (6, 6), (6, 5, 5, 5), (5, 5, 5, 5), (5, 5, 6, 5), (10, 10)


@pytest.mark.parametrize(
    ("which", "faces", "effect"),
    [
        (GRAPPLE, (2, 3), befalls()),
        (GRAPPLE, HIT + WIN, befalls(0, "grappled")),
        (GRAPPLE, HIT + TIE, befalls()),
        (GRAPPLE, HIT + LOSE, befalls()),
        (DISARM, WIN, befalls(0, "disarmed")),
        (DISARM, TIE, befalls()),
        (STRUGGLE, TIE, befalls(0, "escaped")),
        (STRUGGLE, LOSE, befalls()),
        (SHOVE, HIT, befalls(1, "pushed", 2)),
        (TOPPLE, HIT + WIN, befalls(1, "toppled", prone=True)),
        (TOPPLE, HIT + TIE, befalls(1)),
        (TOPPLE, HIT + LOSE, befalls(1)),
        (PULL, HIT + TIE, befalls(4, "pulled")),
        (PULL, HIT + LOSE, befalls(4)),
    ],
)
def test_a_maneuver(which, faces, effect):
    blow = maneuver(which, faces)
    assert blow.effect == effect
    assert blow.user_falls == (which is TOPPLE and faces == HIT + LOSE)


@pytest.mark.parametrize("which", [GRAPPLE, SHOVE, TOPPLE, PULL], ids=lambda maneuver: maneuver.name)
def test_a_critical_skips_defence_and_contest_and_a_defence_stops_the_rest(which):
    effect = maneuver(which, CRITICAL, target=EVADER).effect
    assert (effect.outcome, effect.prone) == (which.outcome, which in (SHOVE, TOPPLE))
    assert maneuver(which, (*HIT, 9, 9), target=EVADER).effect == befalls()
    assert maneuver(which, (*HIT, 9, 9), target=BLOCKER).effect == befalls()


def test_a_graze_is_hit_enough():
    assert maneuver(SHOVE, (9, 9, 6, 6), someone("str 3, athletics 2"), EVADER).effect == befalls(2, "pushed", 5)


def test_each_side_brings_its_better_skill_where_it_may_choose():
    deft = someone("dex 2, finesse 1")
    assert [rolled.total for rolled in maneuver(DISARM, TIE, deft, deft).contest] == [13, 13]
    assert [rolled.total for rolled in maneuver(STRUGGLE, TIE, deft, deft).contest] == [13, 10]
    assert [rolled.total for rolled in maneuver(PULL, HIT + TIE, deft, deft).contest] == [10, 10]


MOVES = st.sampled_from([let_go, set_free, fall_prone, None, None, None])


@given(st.lists(st.tuples(MOVES, st.permutations("abc"))))
def test_both_sides_of_a_grapple_always_agree(moves):
    scene = dict.fromkeys("abc", Tracker())
    for move, (one, other, _) in moves:
        if move:
            scene = move(scene, one)
        elif other in scene[one].holding:
            scene = loose(scene, one, other)
        else:
            scene = seize(scene, one, other)
        holds = sorted((key, held) for key, tracker in scene.items() for held in tracker.holding)
        assert holds == sorted((holder, key) for key, tracker in scene.items() for holder in tracker.held_by)


def test_a_human_shield_blocks_on_thirteen_whatever_weighs_on_the_grappler():
    grappler = someone(stance="shield", holding=("held",))._replace(conditions=(Condition("Dazed", -5),))
    held = {"held": PLAIN._replace(id="held")}
    for faces in product(range(1, 11), repeat=2):
        (blow,) = blows_of(WEAPONS["Sling"], (9, 9, *faces), PLAIN, grappler, bystanders=held)
        assert (blow.target.id, blow.effect.damage) == ("held" if sum(faces) >= 13 else "them", 6)


@pytest.mark.parametrize(
    ("stats", "tracker", "free"),
    [
        ("weapon mace", {}, True),
        ("shield small", {}, True),
        ("weapon mace, shield small", {}, False),
        ("weapon greatsword", {}, False),
        ("", {"holding": ("a",)}, True),
        ("", {"holding": ("a", "b")}, False),
        ("weapon mace", {"holding": ("a",)}, False),
        ("weapon mace, shield small", {"lost": (Lost("Shield"),)}, True),
        ("weapon greatsword", {"lost": (Lost("Greatsword"),)}, True),
    ],
)
def test_a_free_hand(stats, tracker, free):
    assert has_a_free_hand(someone(stats, **tracker)) == free


@pytest.mark.parametrize(
    ("typed", "item"),
    [("", "Rapier"), ("DAGGER", "Dagger"), ("knife", "Dagger"), ("her shield", "Shield"), ("lantern", "lantern")],
)
def test_what_a_disarm_goes_for(typed, item):
    assert item_to_lose(someone("weapon rapier, weapon dagger, shield small"), typed) == item
