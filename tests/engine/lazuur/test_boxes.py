"""The Damage Trackers at their edges: rounding, Overflow, and tracks that a sheet has shortened."""

import pytest

from engine.lazuur.avatar import Sheet
from engine.lazuur.damage_trackers import Boxes, Tracker, damage, heal, lengths
from engine.lazuur.recovery import obstacle_to_rest, recover


@pytest.mark.parametrize(("rating", "boxes"), [(1, 11), (2, 11), (3, 12), (4, 12)])
def test_half_an_attribute_is_rounded_up_only_when_odd(rating, boxes):
    assert lengths(Sheet({"Willpower": rating, "Body": rating})) == Boxes(boxes, boxes, rating)


def test_an_overfull_track_keeps_its_boxes_and_passes_on_only_the_new_ones():
    assert damage(Sheet(), Tracker(stun=14), "stun", 2) == (Tracker(stun=14, physical=2), Boxes(0, 2, 0))


def test_healing_less_than_the_overflow_erases_only_that_much():
    healed = heal(Tracker(physical=12, overflow=3), "physical", 1)
    assert healed == (Tracker(physical=12, overflow=2), Boxes(0, 0, 1))


@pytest.mark.parametrize(("hits", "hours"), [(5, 8), (6, 4)])
def test_overflow_counts_among_the_boxes_needed_to_halve_a_rest(hits, hours):
    assert recover(Tracker(physical=2, overflow=1), "physical", hits).minutes == hours * 60


def test_overflow_alone_is_a_reason_to_rest():
    assert obstacle_to_rest(Sheet({"Body": 4}), Tracker(overflow=1), "physical") is None
