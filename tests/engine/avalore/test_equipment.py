"""The tables of weapons and armour."""

from pathlib import Path

import pytest

from engine.avalore.adventurer import Sheet
from engine.avalore.equipment import EXTRA_AGAINST, FULL_ON_GRAZE, WEAPONS
from engine.avalore.figures import weapon_damage
from tests.support.combatants import blows_of, combatant

MANUAL = Path(__file__).parents[3] / "docs" / "avalore.md"


def manuals_rows():
    table = MANUAL.read_text(encoding="utf-8").partition("| Weapon | Reach |")[2].partition("\n\n")[0]
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()[2:]]
    return {name: cells for names, *cells in rows for name in names.split(", ")}


@pytest.mark.parametrize("name", WEAPONS)
def test_a_weapon_is_as_the_manual_lists_it(name):
    weapon, (reach, *numbers, notes) = WEAPONS[name], manuals_rows()[name]
    assert [weapon.reach, weapon.aim, weapon.damage, weapon.actions, weapon.hands] == [reach, *map(int, numbers)]
    assert weapon.piercing == ("Pierces" in notes)
    assert (name in FULL_ON_GRAZE) == ("Not halved" in notes)
    extras = [extra for (kind, _), extra in EXTRA_AGAINST.items() if kind == name]
    assert bool(extras) == ("against" in notes)
    assert all(f"+{extra} against" in notes for extra in extras)


@pytest.mark.parametrize(("athletics", "unarmed"), [(0, 1), (1, 2), (2, 2), (3, 3), (4, 3), (5, 4)])
def test_athletics_adds_damage_only_to_a_bare_hand(athletics, unarmed):
    sheet = Sheet({"Athletics": athletics})
    assert (weapon_damage(WEAPONS["Unarmed"], sheet), weapon_damage(WEAPONS["Mace"], sheet)) == (unarmed, 3)


@pytest.mark.parametrize(
    ("worn", "base", "faces", "amount"),
    [("light", 4, (2,), 3), ("medium", 4, (3,), 2), ("heavy", 4, (3,), 1), ("heavy", 0, (), 0)],
)
def test_armour_rolls_its_die_against_a_blow_that_does_any_harm(worn, base, faces, amount):
    (struck,) = blows_of(
        WEAPONS["Sling"], (9, 9, *faces), combatant("ash"), combatant(stats=f"armour {worn}"), damage=base
    )
    assert (struck.damage.faces, struck.damage.amount) == (faces, amount)


@pytest.mark.parametrize("given", [0, 9])
def test_a_given_damage_replaces_the_weapons(given):
    (struck,) = blows_of(WEAPONS["Sling"], (9, 9), combatant("ash"), combatant(), damage=given)
    assert struck.damage.amount == given
