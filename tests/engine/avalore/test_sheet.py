import pytest

from engine.avalore.adventurer import Sheet
from engine.avalore.equipment import KNOWN_WEAPONS, find_carried
from engine.avalore.reading.avalore_sheets import AvaloreReader, write_sheet
from engine.refusal import Refusal


@pytest.mark.parametrize("name", KNOWN_WEAPONS)
def test_a_written_sheet_reads_back(name):
    sheet = AvaloreReader().read_all(
        f"dex -2, weapon {name}, weapon Fang ({name}) aim 0, weapon fan aim 2 damage 3 ranged"
    )
    assert AvaloreReader().read_all(", ".join(write_sheet(sheet))) == sheet


def test_a_sheet_as_people_type_it():
    sheet = AvaloreReader().read_all("Dex: +2 DEX: Stealth 1; str −1, heavy armor, small shield, small weapon")
    assert write_sheet(sheet) == [
        *("DEX 2", "Stealth 1", "STR -1", "HP 20", "Armour heavy", "Shield small", "Weapon Small Weapon")
    ]
    assert AvaloreReader(sheet).read_all("dex 0, stealth 0, str 0, armour none, shield none, weapon none") == Sheet()


def test_a_carried_weapon_goes_before_the_tables():
    carried = AvaloreReader().read_all("weapon Longtooth (polearm)").weapons
    assert [find_carried(typed, carried).name for typed in ("long", "polearm", "mace")] == [
        "Longtooth",
        "Longtooth",
        "Mace",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("dex 4", "-3 to 3"),
        ("hp 0", "1 to 9999"),
        ("dex", "whole number"),
        ("dex - 2", "may be a minus"),
        ("body 3", "not an Avalore trait"),
        ("armour 2", "no kind of armour"),
        ("dex 1, dex 2", "twice"),
        ("weapon", "Name the weapon"),
        ("weapon fan aim 2", "aim and damage"),
    ],
)
def test_a_bad_sheet_is_refused(text, words):
    with pytest.raises(Refusal, match=words):
        AvaloreReader().read_all(text)
