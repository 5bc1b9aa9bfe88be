import pytest

from engine.reading.sheets.paste import find_entries
from engine.reading.sheets.pasted_lines import read_lines
from engine.reading.sheets.sheet_entries import split_entries
from engine.traits import split_traits
from tests.support.sheet_words import WORDS

WARD = "spell Ward [give Warded +hits on armor for 3 rounds, drain 2]"
RALLY = "action Rally [allies, note Body: 3 - or more | less]"


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        (f"body 3, {WARD}, feat riposte", ["body 3", WARD, "feat riposte"]),
        (f"body 3 {WARD} {RALLY} feat riposte", ["body 3", WARD, RALLY, "feat riposte"]),
        (f"body 3\n- {RALLY}\n{WARD}", ["body 3", RALLY, WARD]),
        ("weapon bow 4P (archery) [spend 1 arrows,\nlimited]", ["weapon bow 4P (archery) [spend 1 arrows, limited]"]),
    ],
)
def test_an_ability_reaches_its_game_whole(text, entries):
    paste = find_entries(read_lines(text, WORDS), WORDS)
    assert [entry.text for passage in paste.passages for entry in passage.entries] == entries


def test_a_plain_list_keeps_an_ability_whole():
    assert split_traits(f"body 3, {WARD}") == ["body 3", WARD]


@pytest.mark.parametrize(
    ("line", "entries"),
    [
        ("Body....4; Agility (3) · 2 Logic", [("Body 4", None), ("Agility 3", None), ("Logic 2", None)]),
        ("Active Skills: Heal 2, Con 1", [("Heal 2", "traits"), ("Con 1", "traits")]),
        ("Spells: Armor 3\tBody: 4", [("Armor 3", "spells"), ("Body: 4", None)]),
        ("Languages: Int 4", [("Int 4", "other")]),
        ("Tricks: Stealth 5", [("Tricks", "other"), ("Stealth 5", "unknown")]),
        ("Spell Pool: N/A, Nickname:, Gear: -", []),
    ],
)
def test_a_line_is_cut_into_entries_with_their_sections(line, entries):
    assert [(entry.text, entry.section) for entry in split_entries(line, None, WORDS.names)] == entries
