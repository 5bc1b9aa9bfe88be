import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.lazuur.damage_trackers import Tracker, burn_luck, damage, heal, lengths, luck_left, status, wound_penalty
from engine.lazuur.reading.lazuur_sheets import LazuurReader
from engine.lazuur.recovery import obstacle_to_rest, recover

DHAGARR = LazuurReader().read_all("body 4, willpower 3, luck 4")


@pytest.mark.parametrize(
    ("stats", "boxes"),
    [("body 4, willpower 3", (12, 12, 4)), ("body 3, willpower 5, small", (13, 10, 3)), ("body 5, large", (11, 15, 5))],
)
def test_lengths_round_up(stats, boxes):
    assert lengths(LazuurReader().read_all(stats)) == boxes


@pytest.mark.parametrize(("boxes", "penalty"), [((2, 2, 0), 0), ((5, 2, 0), -1), ((3, 3, 0), -2), ((12, 12, 4), -8)])
def test_the_penalty_is_counted_on_each_track(boxes, penalty):
    assert wound_penalty(Tracker(*boxes)) == penalty


@pytest.mark.parametrize(
    ("boxes", "state"),
    [
        ((11, 11, 0), None),
        ((12, 0, 0), "Unconscious"),
        ((0, 12, 0), "Dying"),
        ((12, 12, 3), "Dying"),
        ((12, 12, 4), "Dead"),
    ],
)
def test_only_the_worst_status_holds(boxes, state):
    assert status(lengths(DHAGARR), Tracker(*boxes)) == state


@given(st.lists(st.tuples(st.sampled_from(["stun", "physical"]), st.integers(1, 15)), max_size=6), st.booleans())
def test_damage_agrees_with_marking_one_box_at_a_time(blows, house_rule):
    tracker, boxes = Tracker(), {"stun": 0, "physical": 0, "overflow": 0}
    for track, amount in blows:
        tracker, _ = damage(DHAGARR, tracker, track, amount, physical_overflows=house_rule)
        other = "physical" if track == "stun" else "stun"
        for _ in range(amount):
            if boxes[track] < 12:
                boxes[track] += 1
            elif boxes[other] < 12 and not (house_rule and track == "physical"):
                boxes[other] += 1
            else:
                boxes["overflow"] = min(4, boxes["overflow"] + 1)
    assert tracker == Tracker(**boxes)


def test_healing_physical_erases_overflow_first():
    assert heal(Tracker(12, 12, 1), "physical", 3) == (Tracker(12, 10, 0), (0, 2, 1))
    assert heal(Tracker(2, 12, 1), "stun", 3) == (Tracker(0, 12, 1), (2, 0, 0))


@pytest.mark.parametrize(
    ("track", "hits", "minutes"), [("stun", 3, 60), ("stun", 4, 30), ("physical", 3, 480), ("physical", 4, 240)]
)
def test_twice_the_hits_halve_the_time(track, hits, minutes):
    recovery = recover(Tracker(2, 2), track, hits)
    assert (recovery.minutes, recovery.tracker.rested) == (minutes, track == "physical")


@pytest.mark.parametrize(
    ("tracker", "track", "obstacle"),
    [
        (Tracker(), "stun", "unhurt"),
        (Tracker(1, 1), "physical", "stunned"),
        (Tracker(0, 1, rested=True), "physical", "rested"),
        (Tracker(12, 12, 4), "stun", "dead"),
    ],
)
def test_obstacles_to_rest(tracker, track, obstacle):
    assert obstacle_to_rest(DHAGARR, tracker, track) == obstacle


def test_burning_luck_lowers_the_maximum_and_saves_only_the_dead():
    sheet, tracker = burn_luck(DHAGARR, Tracker(12, 12, 4, luck_spent=3), 2)
    assert (sheet.rating("Luck"), luck_left(sheet, tracker), tracker.overflow) == (2, 1, 0)
    assert burn_luck(DHAGARR, Tracker(12, 12, 3), 1)[1].overflow == 3
