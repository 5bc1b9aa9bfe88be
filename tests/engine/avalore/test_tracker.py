"""HP, the start of a turn, and what a character takes to another server."""

import pytest

from engine.avalore.adventurer import Sheet
from engine.avalore.tracker import Sneak, Tracker, heal, hurt, movement, portable, start_turn
from engine.refusal import Refusal

DOWN = Tracker(damage=20, saves_due=1, bleedout=2)


def test_hp_stops_at_0_and_the_blow_that_takes_it_there_calls_for_no_save():
    assert hurt(Sheet(), Tracker(damage=15), 9) == Tracker(damage=20)


def test_no_damage_and_no_healing_change_nothing():
    assert hurt(Sheet(), DOWN, 0) == heal(Sheet(), DOWN, 0) == DOWN


@pytest.mark.parametrize(("tracker", "damage"), [(DOWN, 15), (Tracker(damage=8), 3), (Tracker(damage=2), 0)])
def test_healing_stops_at_the_maximum_and_ends_bleedout(tracker, damage):
    assert heal(Sheet(), tracker, 5) == Tracker(damage=damage)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (Tracker(stance="evade", stance_modifier=2, prone=True), Tracker()),
        (Tracker(stance="shield"), Tracker(stance="shield")),
        (Tracker(concealing=Sneak(acted=True)), Tracker()),
        (Tracker(concealing=Sneak()), Tracker(concealing=Sneak())),
        (Tracker(damage=20, prone=True, bleedout=2), Tracker(damage=20, prone=True, bleedout=1)),
    ],
)
def test_what_ends_as_a_turn_starts(before, after):
    assert start_turn(Sheet(), before) == after


@pytest.mark.parametrize(
    ("tracker", "metres"),
    [(Tracker(), 5), (Tracker(prone=True), 2), (Tracker(held_by=("a",)), 0), (Tracker(bound=True), 0)],
)
def test_movement_is_halved_from_prone_and_none_in_a_hold(tracker, metres):
    assert movement(tracker) == metres


def test_a_character_keeps_its_own_state_and_leaves_its_observers_behind():
    tracker = Tracker(stance="evade", stance_modifier=1, bleedout=2, hidden=Sneak(12, ("a",)), concealing=Sneak())
    kept = Tracker(stance="evade", stance_modifier=1, bleedout=2, hidden=Sneak(12), concealing=Sneak())
    assert portable(tracker) == kept


@pytest.mark.parametrize("total", [9, 13])
def test_a_mixed_stealth_total_outside_its_band_is_refused(total):
    with pytest.raises(Refusal, match="from 10 to 12"):
        portable(Tracker(hidden=Sneak(total)))
