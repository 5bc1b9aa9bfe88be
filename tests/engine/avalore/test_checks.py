"""Sheets, reading a check, its bands and its odds."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.avalore.check import Roll, against_mark, band, chances
from engine.avalore.equipment import ARMOUR, WEAPONS
from engine.avalore.read import read_check
from engine.avalore.sheet import TRAITS, Sheet
from engine.avalore.sheet_text import read_sheet, write_sheet
from engine.avalore.tracker import Sneak, Tracker, heal, hp_left, hurt, portable
from engine.dice.part import Part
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
    with pytest.raises(Unreadable):
        read_check(text)


@given(st.lists(st.sampled_from([*"+-:(), 1½", "dex", "stealth", "2d10", "hp", "armour", "weapon", "need"])))
def test_any_text_is_read_or_refused(pieces):
    for read in (read_check, read_sheet):
        try:
            read("".join(pieces))
        except Refusal:
            continue


@given(
    st.builds(
        Sheet,
        ratings=st.dictionaries(st.sampled_from(TRAITS), st.integers(-3, 3).filter(bool)),
        hp=st.integers(1, 9999),
        armour=st.sampled_from(list(ARMOUR)),
        shield=st.sampled_from(["none", "small", "large"]),
        weapon=st.sampled_from(list(WEAPONS)),
    )
)
def test_a_written_sheet_reads_back(sheet):
    assert read_sheet(", ".join(write_sheet(sheet))) == sheet


def test_a_sheet_as_people_type_it():
    sheet = read_sheet("Dex: +2 DEX: Stealth 1; str −1, heavy armor, small shield, small weapon")
    assert sheet == Sheet({"DEX": 2, "Stealth": 1, "STR": -1}, 20, "heavy", "small", "Small Weapon")
    assert read_sheet("dex 0, stealth 0, str 0, armour none, shield none, weapon none", sheet) == Sheet()


@pytest.mark.parametrize("text", ["dex 4", "str -4", "hp 0", "dex", "body 3", "armour 2", "dex 1, dex 2", "weapon"])
def test_a_bad_sheet_is_refused(text):
    with pytest.raises(Refusal):
        read_sheet(text)


def test_hp_stops_at_nothing_and_a_lower_maximum_loses_no_damage():
    assert hp_left(Sheet(), heal(Sheet(), hurt(Sheet(), Tracker(), 50), 5)) == 5
    assert hurt(Sheet(hp=10), Tracker(15), 1) == Tracker(15)
    assert hp_left(Sheet(hp=10), heal(Sheet(hp=10), Tracker(15), 3)) == 3


def test_a_portable_tracker_has_no_ties_and_nothing_impossible():
    tied = Tracker(3, False, "evade", Sneak(11, ("a",), ("a",)), Sneak(10), ("b",), ("c",), "1.2")
    assert portable(tied) == Tracker(3, False, "evade", Sneak(11))
    for tracker in (Tracker(-1), Tracker(10**6), Tracker(hidden=Sneak(30))):
        with pytest.raises(Refusal):
            portable(tracker)
