import re
from collections import Counter
from fractions import Fraction

import icepool
import pytest

from engine.notation.cost import check_cost
from engine.notation.expression import Threshold, roll_notation
from engine.notation.totals import totals_of
from engine.reading.rolls.general_notation import read_notation
from engine.refusal import Refusal
from tests.support.dice import Script


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("d20", [7], 7),
        ("2D6 + 3", [1, 2], 6),
        ("(1d8+2)*2", [3], 10),
        ("( 1d8 + 2 ) × 2", [3], 10),
        ("1d4+2*3", [1], 7),
        ("10-1d4-2", [3], 5),
        ("7/2", [], 3),
        ("-7/2", [], -4),
        ("1d6*-2", [3], -6),
        ("d%", [100], 100),
        ("4dF", [-1, 0, 1, 1], 1),
        ("4d6kh3", [1, 3, 5, 6], 14),
        ("4d6k3", [1, 3, 5, 6], 14),
        ("4d6kh", [1, 3, 5, 6], 6),
        ("2d20kl1", [17, 4], 4),
        ("4d6dl1", [3, 1, 5, 1], 9),
        ("4d6dh1", [1, 3, 5, 6], 9),
        ("2d6kh5", [1, 3], 4),
        ("2d6dl5", [1, 3], 0),
        ("d20 adv", [4, 17], 17),
        ("d20+5 dis", [17, 4], 9),
        ("1d20 advantage + 1d4", [4, 17, 2], 19),
        ("3d6!", [6, 1, 2, 6, 3], 18),
        ("2d6!>=5", [5, 6, 1, 2], 14),
        ("4d6!kh3", [6, 1, 2, 3, 4], 13),
        ("2d6ro1", [1, 4, 1], 5),
        ("2d6ro<=2", [1, 2, 2, 6], 8),
        ("2d6rr1", [1, 4, 1, 1, 3], 7),
        ("8d6>=5", [1, 2, 3, 4, 5, 6, 5, 2], 3),
        ("3d6 >= 5", [4, 5, 6], 2),
        ("3d6t5", [4, 5, 6], 2),
        ("3d6<=2", [1, 2, 3], 2),
        ("2d6!t5", [6, 1, 5], 2),
        ("1d8[fire]+1d6[cold]", [8, 6], 14),
        ("4d6d1", [1, 2, 3, 4], 9),
        ("4d10dh1dl1", [5, 3, 7, 8], 12),
        ("4d6 kh3 + 2", [1, 2, 3, 4], 11),
        ("2d6!!kh1", [4, 6, 6, 2], 14),
        ("2d6!!t8", [6, 5, 3], 1),
        ("2d6!p", [6, 1, 6, 4], 15),
        ("2d6!!pkl1", [6, 6, 1, 4], 6),
        ("1d6ro1!p", [1, 6, 1, 3], 8),
        ("4d10min2", [1, 1, 5, 9], 18),
        ("3d6mi3ma5kh2", [1, 6, 2], 8),
        ("6d10 f1 t7", [1, 7, 8, 9, 2, 3], 2),
        ("4d6>=5f<=2", [2, 1, 4, 5], -1),
        ("{1d8!,1d6!}kh1", [8, 1, 6, 5], 11),
        ("{4d6, 2d10, d4}", [1, 2, 3, 4, 5, 6, 2], 23),
        ("{1d20, 10}kh + 2", [3], 12),
        ("{d4, d6, d8}dh1dl1", [4, 1, 8], 4),
    ],
)
def test_every_form(text, faces, total):
    dice = Script(*faces)
    assert roll_notation(read_notation(text), dice)[0] == total
    assert not dice.left


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("8d6>5", ["8d6>=5", "8d6>=6"]),
        ("8d6<3", ["8d6<=3", "8d6<=2"]),
        ("2d6r2", ["2d6ro2", "2d6rr2"]),
        ("3d6e6", ["3d6!>=6", "3d6>=6"]),
        ("d1!", ["every face"]),
        ("2d6rr<=6", ["every face"]),
        ("2d6rr<=3!>=4", ["every face"]),
        ("1001d6", ["1,000 dice"]),
        ("600d6+600d6", ["1,000 dice"]),
        ("d1000001", ["1,000,000 sides"]),
        ("d0", ["sides"]),
        ("(" * 21 + "1" + ")" * 21, ["20 deep"]),
        ("(1d6", ["never closed"]),
        ("1d6)", ["never opened"]),
        ("1d6+", ["too soon"]),
        ("1d6+1.5", ["1.5"]),
        ("4d6kh3kl1", ["once"]),
        ("4d6x", ["“x”"]),
        ("2d20 adv", ["single die"]),
        ("d20 adv dis", ["once"]),
        ("3d6!5", ["3d6!=5", "3d6!>=5"]),
        ("6d10t7f2", ["6d10t7f=2", "6d10t7f<=2"]),
        ("6d10f1", ["succeed"]),
        ("1d20+5>15", ["1d20+5>=15", "1d20+5>=16"]),
        ("5+1d20>=15", ["(5+1d20)>=15", "5+(1d20>=15)"]),
        ("5d6!!>=8", ["5d6!!t8", "5d6!! need 8"]),
        ("8d6 d6", ["8d6 + d6", "8d6dl6"]),
        ("+d20", ["d20 adv", "+1d20"]),
        ("4d6++2", ["each die"]),
        ("2d6>=7+1", ["comes last"]),
        ("8d6>=2d4", ["A comparison takes a number."]),
        ("1d20 need 10000000000", ["1,000,000,000"]),
        ("4d6min7", ["from 1 to 6"]),
        ("4d6min5max2", ["above the maximum"]),
        ("4d6min2!", ["disagree"]),
        ("4d6!pkh3", ["penetrating"]),
        ("2d6+1d8+1 drop lowest", ["which dice"]),
        ("{4d6+2d8}kh3", ["one sum"]),
        ("{3d20+5}>=21", ["among braces"]),
        ("(1d4,2d6)kh1", ["braces"]),
        ("(2d4)d8", ["computed number"]),
        ("floor(1d6/2)", ["function"]),
        ("4d6sa", ["Sorting"]),
        ("4d6u", ["unique"]),
        ("10d20cs>=15", ["criticals"]),
    ],
)
def test_refusals_name_the_cause(text, words):
    with pytest.raises(Refusal, match=re.escape(words[0])) as refused:
        read_notation(text)
    assert all(word in str(refused.value) for word in words), refused.value


def brute_force(expression, floor=Fraction(1, 10**7)):
    """Every way in which the dice can fall, through the code that rolls them."""

    class Exhausted(Exception):
        pass

    class Replay(Script):
        def roll(self, count, sides, lowest=1):
            if len(self.left) < count:
                raise Exhausted(range(lowest, lowest + sides))
            return super().roll(count, sides, lowest)

    chances, paths = Counter(), [((), Fraction(1))]
    while paths:
        faces, chance = paths.pop()
        try:
            chances[roll_notation(expression, Replay(*faces))[0]] += chance
        except Exhausted as more:
            paths += [((*faces, face), chance / len(more.args[0])) for face in more.args[0] if chance > floor]
    return chances


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2d6+3",
            "(1d8+2)*2",
            "1d6/1d3-1d4",
            "3dF",
            "4d4kh3",
            "3d6kl1",
            "4d3dl1",
            "3d4dh2",
            "2d4dl5",
            "d20+5 dis",
            "0d6",
        ),
        *(
            "2d4ro<=2",
            "2d4rr1",
            "4d4>=3",
            "3d4kh2t3",
            "2d4!",
            "1d6!>=5",
            "2d4!t3",
            "2d4!kh2",
            "2d4!dl1",
            "1d4ro1!",
            "2d3ro1kh1",
        ),
        *("4d4dh1dl1", "2d4!!kh1", "2d4!!t6", "2d4!p", "1d4!pt3", "2d4!!pkl1", "1d4ro1!p", "3d6min2max5kh2"),
        *("3d4t3f1", "3d4kh2t4f1", "{1d4!,1d3!}kh1", "{d4,2d3,3}dl1", "{d4,d4}", "{d4,d4}dl2"),
    ],
)
def test_odds_agree_with_brute_force(text):
    expression = read_notation(text)
    check_cost(expression.root)
    expected, totals = brute_force(expression), totals_of(expression.root)
    for total in expected.keys() | totals.chances.keys():
        assert totals.chances.get(total, 0) == pytest.approx(float(expected[total]), abs=1e-5)
    assert totals.mean == pytest.approx(float(sum(total * chance for total, chance in expected.items())), abs=5e-3)


def test_the_chance_to_meet_a_need_and_the_bars():
    totals, expected = totals_of(read_notation("30d6").root), 30 @ icepool.d6
    assert totals.chance_of(Threshold(">=", 110)) == float(expected.probability(">=", 110))
    bands = list(totals.bands(16))
    assert len(bands) <= 16
    assert 0.998 < sum(chance for *_, chance in bands) <= 1


@pytest.mark.parametrize(
    "text", ["100d100", "1000d1000000kh500", "d1000000", "d1000*d1000", "50d20!", "d100!>=2", "9" * 20 + "*d6"]
)
def test_costly_odds_are_refused_before_they_are_computed(text):
    with pytest.raises(Refusal, match=r"too long|too large"):
        check_cost(read_notation(text).root)


@pytest.mark.parametrize(
    "text",
    [
        "4d6!dl1",
        "5d10!k2",
        "10d10!k5",
        "10d10!!k5",
        "{1d12!,1d6!}kh1",
        "{4d6,3d8,2d10}dl1",
        "100d6",
        "20d20",
        "10d100",
        "10d6!",
        "20d10>=8",
        "10d10!t8",
        "10d20kh5",
        "4d6!kh3",
        "d1000",
        "500d6t5",
    ],
)
def test_what_tables_roll_is_affordable(text):
    check_cost(read_notation(text).root)
    assert sum(totals_of(read_notation(text).root).chances.values()) == pytest.approx(1)
