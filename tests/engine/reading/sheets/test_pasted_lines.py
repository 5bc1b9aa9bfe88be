import pytest

from engine.reading.sheets.pasted_lines import read_lines
from tests.support.sheet_words import WORDS


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        # Markup
        ("> - **Body**: ~~3~~ 4\n---\n", ["Body: 4"]),
        ("\x1b[32m| B | A\x1b[0m\n", ["B\tA"]),
        ("`B4 | A3`\n", ["B4\tA3"]),
        ("[size=4][b]Body[/b][/size] 4\n[i]Heal[/i] 2", ["Body 4", "Heal 2"]),
        ("Fist 2 [S]\nBody 4", ["Fist 2 [S]", "Body 4"]),
        ("[[Skills|Heal]] 2\nBody 4", ["Heal 2", "Body 4"]),
        # The line breaks of a one-line box
        ("Race: zharr Body: 4 SKILLS Heal 2", ["Race: zharr", "Body: 4", "SKILLS", "Heal 2"]),
        # A printout, whatever its remarks say
        ("Ash · Lazuur\nBody 4\n⬜⬜⬜\nⓘ Any words, Logic 9", ["Ash", "Game: Lazuur", "Body 4"]),
        ("Ash · Aurora Wits 2d Wound penalty 0 ⓘ Any", ["Ash", "Game: Aurora", "Wits 2d", "Wound penalty 0"]),
    ],
)
def test_a_text_becomes_plain_lines(text, lines):
    assert [line.text.strip().replace("  ", " ") for line in read_lines(text, WORDS)] == lines
