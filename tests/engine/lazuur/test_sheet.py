import pytest

from engine.lazuur.avatar import Sheet, Skill
from engine.lazuur.pools import pool_for
from engine.lazuur.reading.lazuur_rolls import read_test
from engine.lazuur.reading.lazuur_sheets import LazuurReader, write_sheet
from engine.refusal import Refusal

FULL = (
    "body 4, willpower 3, logic 3, agility 5, strength 2, reaction 6, intuition 7, charisma 8, armor 2, heal 3, "
    "athletics 5 (climb, swim), close combat 5 (swords), ancient history 2 (logic), size small, mage, drain charisma"
)
SHEET = LazuurReader().read_all(FULL)


@pytest.mark.parametrize(
    "text",
    [
        "body 4, willpower 3, armor 2",
        "Body: 4; WILL=3\r\narmour 2",
        "body 4 willpower 3 armor 2",
        "body4,will3,arm2,",
        "• Body ４\n- Willpower\u00a03\n\nArmor : 2.",
    ],
)
def test_a_sheet_as_people_type_it(text):
    assert LazuurReader().read_all(text) == Sheet(attributes={"Body": 4, "Willpower": 3}, armor=2)


def test_a_sheet_is_written_as_it_is_read():
    assert SHEET.skills["Athletics"] == Skill(5, ("Climb", "Swim"))
    assert SHEET.skills["Ancient history"] == Skill(2, attribute="Logic")
    assert LazuurReader().read_all(", ".join(write_sheet(SHEET))) == SHEET


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("karboten", "size", "small"),
        ("ani-yunwiya", "size", "large"),
        ("Size: Large", "size", "large"),
        ("mage", "slow_healing", True),
        ("quick healing", "rapid_healing", True),
        ("drain cha", "drain", "Charisma"),
    ],
)
def test_qualities(text, field, value):
    assert getattr(LazuurReader().read_all(text), field) == value


def test_a_change_keeps_the_rest():
    changed = LazuurReader(SHEET).read_all("athletics 6, heal 0, close combat 2 (), ancient 3, normal healing")
    assert changed.skills == {
        "Athletics": Skill(6, ("Climb", "Swim")),
        "Close Combat": Skill(2),
        "Ancient history": Skill(3, (), "Logic"),
    }
    assert (changed.attributes, changed.slow_healing) == (SHEET.attributes, False)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("bdy 4", "Did you mean Body"),
        ("alcohol 2", r"`alcohol 2 \(intuition\)`"),
        ("body", "needs a number"),
        ("body 4, body 5", "twice"),
        ("small, large", "twice"),
        ("body -1", "0 to 99"),
        ("body 0", "at least 1"),
        ("body 4.5", "cannot read"),
        ("st 3", "Strength or Stealth"),
        ("climb 3", r"athletics 5 \(climb\)"),
        ("athletics 5 (fly)", "not a specialization"),
        ("athletics 5 (logic)", "name it in the roll"),
        ("boon 2 (logic)", "could not name"),
        ("x" * 41 + " 2 (logic)", "too long"),
    ],
)
def test_refused_sheets(text, words):
    with pytest.raises(Refusal, match=words):
        LazuurReader().read_all(text)


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        *[("5", 5), ("5D", 5), ("5d+2", 7), ("5d + 2d", 7), ("3+2-1", 4), ("2-5+4", 1), ("2d-3", 0), ("boon 5d6", 5)],
        *[
            ("heal", 6),
            ("HEAL + 2", 8),
            ("heal-1", 5),
            ("heal + intuition", 10),
            ("heal: recovery + logic", 6),
            ("first aid", 6),
        ],
        *[("athletics", 7), ("climb", 9), ("athletics (climb)", 9), ("sprint", 7), ("acrobatics", 10), ("ride", 11)],
        *[("athletics (acrobatics) + reaction", 11), ("swords", 12), ("close combat (axes)", 10), ("combat", 10)],
        *[
            ("Close Combat: (Shield) Block + Strength", 7),
            ("ancient history", 5),
            ("body + will", 7),
            ("body + body", 8),
        ],
        *[
            ("perception", 6),
            ("fast-talk", 7),
            ("con", 7),
            ("alcohol + intuition", 6),
            ("logic + old maps", 2),
            ("sorcery", 0),
        ],
        *[("resist", 6), ("body + armour", 6), ("drain", 11), ("luck", 1)],
    ],
)
def test_pools(text, dice):
    test, rest = read_test(text, SHEET)
    assert (pool_for(test).dice, rest) == (dice, "")


@pytest.mark.parametrize(("size", "favour"), [("small", "boon"), ("normal", None), ("large", "bane")])
def test_size_counts_on_sneak_and_dodge_alone(size, favour):
    favours = [
        pool_for(read_test(text, Sheet(size=size))[0]).favour
        for text in ("sneak", "defense (dodge)", "stealth", "parry")
    ]
    assert favours == [favour, favour, None, None]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("percepton", "Did you mean Perception"),
        ("percepton + intuition", "Did you mean Perception"),
        ("alcohol", "not a Lazuur trait"),
        ("heal + alcohol + logic", "one skill"),
        ("per", "Perception or Perform"),
        ("disguise", r"Stealth \(Disguise\) or Con \(Disguise\)"),
        ("close combat (swrods)", "Swords"),
        ("heal - logic", "subtracted"),
        ("101d", "100 dice"),
        ("4½d", "half dice"),
        ("5d need", "takes a whole number"),
        ("resist wounds", "never"),
        ("5d wounds nowounds", "not both"),
    ],
)
def test_refused_tests(text, words):
    with pytest.raises(Refusal, match=words):
        read_test(text, SHEET)
