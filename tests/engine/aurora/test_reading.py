import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.aurora.halves import read_modifier, write_modifier
from engine.aurora.reading.aurora_rolls import read_test
from engine.aurora.reading.aurora_sheets import AuroraReader, write_sheet
from engine.aurora.values import Sheet, pool_for
from engine.fights.conditions import Condition
from engine.refusal import NeedsSheet, Refusal, Unreadable

VESNA = Sheet(values={"Agility": 5, "Pilot": 6, "Ace of the fleet": 2, "Easy rider": 1})
WORDS = ["agility", "pilot", "Ace", "of", "easy", "wounds", "actions", "D6", "d%", "1/2", ".5", ",5", "3d", "101"]
jumble = st.lists(st.sampled_from([*WORDS, *"d½02+-,:=()éß*`\n     "]), min_size=1, max_size=8).map("".join)


def halves(text, conditions=()):
    return pool_for(read_test(text, VESNA)[0], conditions).halves


@pytest.mark.parametrize("text", ["4½d", "4½", "4 ½d", "4.5d", "4,5D", "4 1/2d", "5d-½d", "5d - 1/2d", "3½d+½d+.5d"])
def test_every_spelling_of_a_half_die(text):
    assert halves(text) == 9


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5d trivial", 14),
        ("routine 5d", 10),
        ("7d herculean", 2),
        ("2d herculean", 0),
        ("5d actions 1", 10),
        ("5d easy actions 3", 8),
        ("agi + pilot - ½d", 10),
        ("ace + easy rider easy", 5),
        ("pilot - ace", 4),
        ("pilot + 99d", 200),
    ],
)
def test_pools(text, expected):
    assert halves(text) == expected


@pytest.mark.parametrize(("text", "expected"), [("pilot", 5), ("pilot nowounds", 6), ("3d", 6), ("3d wounds", 5)])
def test_which_pools_take_conditions(text, expected):
    assert halves(text, [Condition("gash", -2), Condition("inspired", 1)]) == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *((text, "without their sides") for text in ("5d6", "2d10+3", "d20", "dF")),
        ("d%", "cannot read"),
        ("4d6kh3", "cannot read"),
        ("+3", "no pool"),
        ("5d need 2", "always 15"),
        ("need 2 5d", "always 15"),
    ],
)
def test_other_games_rolls_are_left_to_them(text, reason):
    with pytest.raises(Unreadable, match=reason) as refusal:
        read_test(text, None)
    assert refusal.type is Unreadable


@pytest.mark.parametrize("text", ["pilot", "5d + pilot", "5d wounds"])
def test_what_needs_a_sheet(text):
    with pytest.raises(NeedsSheet, match=r"on a sheet|from a character"):
        read_test(text, None)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("agility + pilto", "Did you mean Pilot"),
        ("5d hard", "`trivial`, .* and `herculean`"),
        ("5d need 12", "always 15"),
        ("stealth", "It has Agility, Pilot"),
        ("pilot (fighters)", "nothing after it"),
        ("5d - severe", "cannot be subtracted"),
        ("5d easy severe", "one difficulty"),
        ("5d actions 0", "from 1"),
        ("5d wounds nowounds", "not both"),
        ("100½d", "at most 100"),
        ("100d easy", "at most 100"),
        ("pilot + 101d", "at most 100"),
    ],
)
def test_refused_rolls(text, why):
    with pytest.raises(Refusal, match=why):
        read_test(text, VESNA)


@pytest.mark.parametrize(
    "text",
    [
        "agility 2½d, pilot 3d, ace of the fleet 1d, easy rider ½d",
        "agility=2.5; Pilot: 3d\n- ace of the fleet 1d6\neasy rider .5, unused 0d",
        "agility 2,5d pilot3 ace of the fleet 1 easy rider 1/2d",
        "agility 2 1/2d,pilot 3D,ace of the fleet = 1,easy rider 0,5",
    ],
)
def test_ways_to_write_a_sheet(text):
    assert AuroraReader().read_all(text) == VESNA


def test_a_name_may_end_in_d():
    assert AuroraReader().read_all("speed6").values == {"Speed": 12}


def test_changes_replace_add_and_remove():
    changed = AuroraReader(VESNA).read_all("PILOT 4d, agi 1d, ace of the fleet 0d")
    assert changed.values == {"Agility": 5, "Pilot": 8, "Easy rider": 1, "Agi": 2}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("wits", "cannot read"),
        ("wits 2.3", "cannot read"),
        ("wits +1d", "no sign"),
        ("wits 2d8", "six-sided"),
        ("wits 100½d", "at most 100d"),
        ("wits 1d, Wits 2d", "twice"),
        ("easy 2d", "already means"),
        ("pilot (fighters) 2d", "cannot read “.fighters.” after Pilot"),
        ("hit + run 2d", "could not name"),
        ("a b c d e f g h i 2d", "could not name"),
        ("x" * 41 + " 2d", "too long"),
        ("pilto 0d", "Did you mean Pilot"),
    ],
)
def test_refused_sheets(text, why):
    with pytest.raises(Refusal, match=why):
        AuroraReader(VESNA).read_all(text)


@pytest.mark.parametrize("text", ["-1½d", "−1.5", "- 1,5D", "-1 1/2d"])
def test_modifiers(text):
    assert read_modifier(text) == -3


def test_modifiers_read_back():
    assert all(read_modifier(write_modifier(amount)) == amount for amount in range(-200, 201))


@given(jumble, st.integers(1, 200))
def test_any_accepted_sheet_reads_back_and_can_be_rolled(name, rating):
    try:
        sheet = AuroraReader().read_all(f"{name} {rating / 2:g}")
    except Refusal:
        return
    assert AuroraReader().read_all(", ".join(write_sheet(sheet))) == sheet
    for value, rated in sheet.values.items():
        assert pool_for(read_test(value, sheet)[0]).halves == rated


@given(jumble, st.sampled_from([VESNA, None]))
def test_any_text_is_a_pool_or_a_refusal(text, sheet):
    try:
        test, _ = read_test(text, sheet)
    except Refusal:
        return
    assert 0 <= pool_for(test).halves <= 200


def test_a_remembered_reading_is_of_its_own_sheet():
    for halves in range(2, 40):  # Each sheet is dropped at once, so the next could take its place in memory.
        test, _ = read_test("sword", Sheet({"Sword": halves}))
        assert [part.amount for part in test.parts] == [halves]
