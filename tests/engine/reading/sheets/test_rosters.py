import pytest

from engine.reading.sheets.paste import find_entries
from engine.reading.sheets.pasted_lines import read_lines
from engine.reading.sheets.rosters import split_sheets
from engine.reading.sheets.sheet_entries import Question
from tests.support.sheet_words import WORDS


def names_in(text, *answers):
    words = WORDS._replace(answers=answers)
    roster = split_sheets(read_lines(text, words), words)
    return [find_entries(sheet(), words).name for sheet in roster.sheets], roster.left_out


@pytest.mark.parametrize(
    ("text", "names", "left_out"),
    [
        ("Actor | Body | Weapon\nAda | 5 | Oar 3S\nBo | 2 | -", ["Ada", "Bo"], []),
        ('Name,Body\n"Ada, the Red",5\nBo,2', ["Ada, the Red", "Bo"], []),
        ("Shift 2\nName | Body\nAda | 5\nBo | 2\nTotal | 7", ["Ada", "Bo"], ["Shift 2", "Total: 7"]),
        ("Name | Body\nAda | 5\nBo | 2\nItem | Cost\nRope | 3", ["Ada", "Bo"], ["Rope: 3"]),
        ("Contact | Page | B | A | R\nAda | 9 | 5 | 1 | 1\nBo | 9 | 2 | 1 | 1", ["Ada", "Bo"], []),
        ('Name: "Ada, the Red", Body 3', ["Ada, the Red"], []),
        ('Name,Body\n"Guard, 2nd shift",5', ["Guard, 2nd shift"], []),
        ("Name | Pilot | Post\nAda | 2d | helm\nBo | 3d | guns", ["Ada", "Bo"], []),
        ("Name\tBody\tLuck\n\t(base)\t(max)\nAda\t5\t1\nBo\t2\t1", ["Ada", "Bo"], ["(base): (max)"]),
        ("Actor | Body\nAda | 5", ["Ada"], []),
        ("Name | Ada | Bo\nBody | 5 | 2", ["Ada", "Bo"], []),
        ("# Watch\n## Ada\n`B4 A3`\n## Tactics\nFlee\n## Bo\n`B5 A4`", ["Ada", "Bo"], []),
        ("# Ada\n## Core\nBody 3\n## Tricks\nHeal 2", ["Ada"], []),
        ("name: Hound\nbody: 3\nactions:\n  - name: Bite\n    desc: 3P", ["Hound"], []),
        ("# Ada\n## Weapons\nName | Reach | AP | DV\nPike | 2 | 1 | 5P\nOar | 1 | 0 | 3S", ["Ada"], []),
    ],
)
def test_the_characters_are_found(text, names, left_out):
    assert names_in(text) == (names, left_out)


def test_headings_that_may_be_characters_are_asked_about():
    text = "# Ada\nBody 3\n## By day\nStealth 2\n## By night\nStealth 4"
    with pytest.raises(Question):
        names_in(text)
    assert names_in(text, "One sheet") == (["Ada"], [])
    assert names_in(text, "Several sheets") == (["Ada", "By day", "By night"], [])
