import pytest

from engine.reading.sheets.columns import flattened
from engine.reading.sheets.pasted_lines import read_lines
from engine.reading.sheets.sheet_entries import Question
from engine.refusal import Refusal
from tests.support.sheet_words import WORDS


def flat(text, *answers):
    """The lines, with `»` before each note."""
    lines = flattened(read_lines(text + "\n", WORDS), WORDS._replace(answers=answers))
    return ["» " * line.is_note + line.text for line in lines]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("B | A\n4 | 3", ["B: 4", "A: 3"]),
        ("Stat | Racial Max | Base (Aug)\nBOD | 6 | 3(4)", ["BOD: 3(4)", "» BOD · Racial Max: 6"]),
        ("Stat | Species cap | Start\nBOD | 9 | 4", ["BOD: 4", "» BOD · Species cap: 9"]),
        ("Stat  Max  Base\nBOD  6  3", ["BOD: 3", "» BOD · Max: 6"]),
        ("Tier | B | A\nMax | 6 | 7\nBase | 3 | 4", ["B: 3", "» B · Max: 6", "A: 4", "» A · Max: 7"]),
        ("Skill | Total | Rank\nHeal | 7 | 2", ["Heal: 2", "» Heal · Total: 7"]),
        ("Skill | Rating | Attribute\nHeal | 2 | 5", ["Heal: 2", "» Heal · Attribute: 5"]),
        ("Attribute | Skill | Rating\nLogic | Heal | 2", ["Heal: 2 (Logic)"]),
        ("Skill | Pool\nHeal | 7", ["» Heal · Pool: 7"]),
        ("Language | Attr | Rating\nMarsh Cant | Int | 4", ["» Marsh Cant · Attr: Int · Rating: 4"]),
        ("Name | Reach | DV\nPike | 2 | 5P", ["Pike: damage 5P", "» Pike · Reach: 2"]),
        ("Body 3\nMarsh Cant | Int | 4", ["Body 3", "» Marsh Cant · Int · 4"]),
        ("Heal 1\nBody | 6 | 3", ["Heal 1", "» Body · 6 · 3"]),
        ("Spells: Jolt 2,\nArmor 3", ["Spells: Jolt 2, Armor 3"]),
    ],
)
def test_a_cell_is_read_by_its_header(text, lines):
    assert flat(text) == lines


def test_two_columns_that_could_be_the_ratings_are_asked_about():
    text = "Stat | Base | Current\nBody | 3 | 5"
    with pytest.raises(Question) as asked:
        flat(text)
    assert asked.value.answers == ("Base", "Current")
    assert flat(text, "Current") == ["Body: 5", "» Body · Base: 3"]


def test_a_row_that_lacks_a_cell_is_not_shifted():
    with pytest.raises(Refusal, match="number of cells"):
        flat("| B | A | R |\n| 4 | 2 |")
