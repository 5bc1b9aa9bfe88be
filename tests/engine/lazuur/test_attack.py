"""The tests that an attack is made of."""

import pytest
from msgspec.structs import replace

from engine.lazuur.avatar import LazuurAbility, Sheet, Skill
from engine.lazuur.damage_trackers import Tracker
from engine.lazuur.pools import attack_test, block_test, defence_test, pool_for, resistance_test, resistance_to, unarmed
from engine.lazuur.reading.lazuur_rolls import read_modifier

SHEET = Sheet(
    {"Body": 4, "Agility": 5, "Reaction": 3, "Strength": 6, "Intuition": 2, "Logic": 7, "Willpower": 8, "Magic": 9},
    {"Close Combat": Skill(5, ("Blades",)), "Defense": Skill(2), "Sorcery": Skill(3), "Exotic Weapons": Skill(1)},
    armor=3,
)
AXE = LazuurAbility("Axe", "weapon", damage=4, track="physical")
SPELL = LazuurAbility("Bolt", "spell", damage=4, track="physical")
NO_MODIFIER = read_modifier(None)
WOUNDED = Tracker(stun=3, physical=3)


def terms(test):
    return {part.name: part.amount for part in test.parts}


@pytest.mark.parametrize(("strength", "damage"), [(1, 1), (2, 1), (3, 2), (4, 2), (7, 4)])
def test_unarmed_deals_half_of_strength_rounded_up_as_stun(strength, damage):
    assert unarmed(Sheet({"Strength": strength})) == LazuurAbility("Unarmed", "weapon", damage=damage, track="stun")


@pytest.mark.parametrize(
    ("weapon", "expected"),
    [
        (AXE, {"Close Combat": 5, "Agility": 5}),
        (replace(AXE, skill="Blades"), {"Close Combat (Blades)": 5, "Agility": 5, "specialization": 2}),
        (replace(AXE, skill="Exotic Weapons"), {"Exotic Weapons": 1, "Agility": 5}),
        (replace(AXE, skill="Archery"), {"Agility": 5, "Defaulting on Archery": -1}),
        (SPELL, {"Sorcery": 3, "Magic": 9}),
        (replace(SPELL, skill="Fire"), {"Sorcery": 3, "Magic": 9}),
        (replace(SPELL, skill="Conjure"), {"Magic": 9, "Defaulting on Conjure": -1}),
    ],
)
def test_an_attack_rolls_the_weapons_skill_less_wounds(weapon, expected):
    test = attack_test(SHEET, weapon, NO_MODIFIER)
    assert (terms(test), test.purpose) == (expected, "attack")
    assert pool_for(test, WOUNDED).dice == sum(expected.values()) - 2


@pytest.mark.parametrize(("typed", "dice", "favour"), [("+2 boon", 12, "boon"), ("-3 bane", 7, "bane")])
def test_an_attack_takes_its_modifier(typed, dice, favour):
    pool = pool_for(attack_test(SHEET, AXE, read_modifier(typed)))
    assert (pool.dice, pool.favour) == (dice, favour)


@pytest.mark.parametrize(("size", "favour"), [("small", "boon"), ("normal", None), ("large", "bane")])
def test_size_counts_in_a_dodge_and_in_an_attack_made_with_sneak(size, favour):
    sheet = replace(SHEET, size=size)
    assert pool_for(defence_test(sheet, "dodge")).favour == favour
    assert pool_for(attack_test(sheet, replace(AXE, skill="Sneak"), NO_MODIFIER)).favour == favour
    assert pool_for(defence_test(sheet, "parry")).favour is None


@pytest.mark.parametrize(
    ("defence", "expected"),
    [
        ("basic", {"Reaction": 3}),
        ("block", {"Reaction": 3}),
        ("dodge", {"Defense (Dodge)": 2, "Reaction": 3}),
        ("parry", {"Defense (Parry)": 2, "Intuition": 2}),
    ],
)
def test_each_defence_rolls_its_own_traits_less_wounds(defence, expected):
    test = defence_test(SHEET, defence)
    assert (terms(test), test.purpose) == (expected, "defence")
    assert pool_for(test, WOUNDED).dice == sum(expected.values()) - 2


@pytest.mark.parametrize(
    ("defense", "expected"),
    [
        (Skill(2), {"Close Combat (Block)": 6, "Strength": 6}),
        (Skill(7), {"Defense (Block)": 7, "Strength": 6}),
        (Skill(5, ("Block",)), {"Defense (Block)": 5, "Strength": 6, "specialization": 2}),
    ],
)
def test_a_block_rolls_the_better_skill(defense, expected):
    test = block_test(replace(SHEET, skills={"Close Combat": Skill(6), "Defense": defense}))
    assert (terms(test), test.purpose) == (expected, "defence")


@pytest.mark.parametrize(
    ("weapon", "block_hits", "expected"),
    [
        (AXE, 0, {"Body": 4, "Armor": 3}),
        (AXE, 2, {"Body": 4, "Armor": 3, "Block": 2}),
        (replace(AXE, ap=2), 0, {"Body": 4, "Armor": 3, "AP": -2}),
        (replace(AXE, ap=5), 0, {"Body": 4, "Armor": 3, "AP": -3}),
        (replace(SPELL, resist="body", ap=2), 0, {"Body": 4}),
        (replace(SPELL, resist="willpower"), 0, {"Willpower": 8}),
    ],
)
def test_damage_is_resisted_as_the_weapon_says_whatever_the_wounds(weapon, block_hits, expected):
    assert terms(pool_for(resistance_to(SHEET, weapon, block_hits), WOUNDED)) == expected


@pytest.mark.parametrize(("attribute", "rating"), [("Logic", 7), ("Intuition", 2)])
def test_drain_is_resisted_by_willpower_and_the_sheets_attribute_whatever_the_wounds(attribute, rating):
    test = resistance_test(replace(SHEET, drain=attribute), "drain")
    assert (terms(pool_for(test, WOUNDED)), test.purpose) == ({"Willpower": 8, attribute: rating}, "drain")
