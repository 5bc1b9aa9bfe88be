"""Sheets, reading a check, its bands and its odds."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.avalore.adventurer import Sheet
from engine.avalore.check import Roll, against_mark, band, chances
from engine.avalore.reading.avalore_rolls import read_check
from engine.avalore.reading.avalore_sheets import AvaloreReader
from engine.avalore.tracker import Lost, Sneak, Tracker, heal, hp_left, hurt, portable
from engine.dice.scores import Part
from engine.refusal import Refusal, Unreadable


@pytest.mark.parametrize(
    ("faces", "bonus", "result"),
    [
        ((4, 5), 0, "Failure"),
        ((5, 5), 0, "Mixed success"),
        ((5, 5), 2, "Mixed success"),
        ((5, 5), 3, "Success"),
        ((10, 10), -15, "Critical Success"),
        ((1, 1), 15, "Critical Failure"),
    ],
)
def test_bands(faces, bonus, result):
    assert band(Roll(faces, (Part(bonus),))) == result


@pytest.mark.parametrize("bonus", range(-12, 13, 3))
def test_odds_match_brute_force(bonus):
    totals = [a + b + bonus for a, b in product(range(1, 11), repeat=2) if (a, b) not in ((1, 1), (10, 10))]
    odds = chances([Part(bonus)])
    assert odds["Success"] == (1 + sum(total >= 13 for total in totals)) / 100
    assert odds.get("Mixed success", 0) == sum(10 <= total <= 12 for total in totals) / 100
    assert odds["Failure"] == (1 + sum(total < 10 for total in totals)) / 100
    assert odds["Critical Success"] == odds["Critical Failure"] == 0.01
    assert chances([Part(bonus)], against_mark)["Success"] == (1 + sum(total >= 12 for total in totals)) / 100


@pytest.mark.parametrize(
    ("text", "trait", "bonus"),
    [
        *((text, "Stealth", 0) for text in ("stealth", "DEX: Stealth", "dex + stealth", "dex stealth", "2d10+ste")),
        ("dex:stealth -1", "Stealth", -1),
        ("dex", "DEX", 0),
        ("strength", "STR", 0),
        ("death save", "Death save", 0),
        ("2d10+3", None, 3),
        ("2d10", None, 0),
        ("+3", None, 3),
        ("-1", None, -1),
    ],
)
def test_reading_a_check(text, trait, bonus):
    check, rest = read_check(text)
    assert (check.trait, sum(part.amount for part in check.modifiers), rest) == (trait, bonus, "")


@pytest.mark.parametrize(
    "text",
    ["5", "5d", "1d20", "2d10kh1", "2d10*2", "2d10+1d4", "-2d10", "+1½", "str:stealth", "dex+str"],
)
def test_what_is_no_check(text):
    with pytest.raises(Unreadable, match=r"Avalore|one stat or skill|goes with|cannot"):
        read_check(text)


@given(st.lists(st.sampled_from([*"+-:(), 1½", "dex", "stealth", "2d10", "hp", "armour", "weapon", "need"])))
def test_any_text_is_read_or_refused(pieces):
    for read in (read_check, lambda text: AvaloreReader().read_all(text)):
        try:
            read("".join(pieces))
        except Refusal:
            continue


def test_hp_stops_at_nothing_and_a_lower_maximum_loses_no_damage():
    assert hp_left(Sheet(), heal(Sheet(), hurt(Sheet(), Tracker(), 50), 5)) == 5
    assert hurt(Sheet(hp=10), Tracker(15), 1) == Tracker(15, saves_due=1)
    assert hp_left(Sheet(hp=10), heal(Sheet(hp=10), Tracker(15), 3)) == 3


def test_a_portable_tracker_has_no_ties():
    hidden = Sneak(11, ("a",), ("a",), acted=True, alerted=("b",), secret=True)
    tied = Tracker(3, False, "shield", hidden, Sneak(10, ("a",)), ("b",), ("c",), "1.2", 2, True, (Lost("Whip", "a"),))
    assert portable(tied) == Tracker(3, hidden=Sneak(11, acted=True, secret=True), concealing=Sneak(10), bound=True)


@pytest.mark.parametrize(
    ("tracker", "reason"),
    [
        (Tracker(-1), "Damage"),
        (Tracker(10**6), "Damage"),
        (Tracker(hidden=Sneak(30)), "mixed Stealth"),
        (Tracker(bleedout=7), "Bleedout"),
        (Tracker(saves_due=-1), "death saves"),
        (Tracker(stance="evade", stance_modifier=10**6), "modifier"),
    ],
)
def test_a_portable_tracker_has_nothing_impossible(tracker, reason):
    with pytest.raises(Refusal, match=reason):
        portable(tracker)
