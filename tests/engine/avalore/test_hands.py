"""What a character has in hand, and what a Disarm takes."""

import pytest

from engine.avalore.adventurer import Sheet
from engine.avalore.combatant import item_to_lose, lose, wielded
from engine.avalore.equipment import KNOWN_WEAPONS, find_carried, new_weapon
from engine.avalore.tracker import Tracker
from engine.refusal import Refusal
from tests.support.combatants import combatant

OWN_MAKE = (new_weapon("Chair", "melee", 0, 2), new_weapon("Bottle", "melee", 1, 1))
ARMED = combatant()._replace(sheet=Sheet(abilities=(KNOWN_WEAPONS["dagger"], KNOWN_WEAPONS["hatchet"], *OWN_MAKE)))


def test_the_weapon_last_used_is_the_one_in_hand():
    assert (wielded(ARMED).name, wielded(ARMED, "Hatchet").name) == ("Dagger", "Hatchet")


@pytest.mark.parametrize(
    ("typed", "item"),
    [("hatchet", "Hatchet"), ("knife", "Dagger"), ("bottle", "Bottle"), ("mace", "mace"), ("Large SHIELD", "Shield")],
)
def test_a_disarm_takes_what_is_named(typed, item):
    assert item_to_lose(ARMED, typed) == item


@pytest.mark.parametrize(("stats", "item"), [("shield small", "Shield"), ("", "item")])
def test_a_disarm_takes_a_shield_only_from_someone_who_has_one(stats, item):
    assert item_to_lose(combatant(stats=stats), "") == item


@pytest.mark.parametrize(
    ("stance", "item", "after"), [("block", "Shield", None), ("block", "Mace", "block"), ("evade", "Shield", "evade")]
)
def test_only_a_block_ends_and_only_with_the_shield(stance, item, after):
    assert lose(Tracker(stance=stance), item).stance == after


def test_a_second_loss_does_not_return_the_first():
    assert [lost.item for lost in lose(lose(Tracker(), "Mace"), "Shield").lost] == ["Mace", "Shield"]


def test_a_kind_of_weapon_means_the_first_of_that_kind():
    assert find_carried("small weapon", ARMED.sheet.weapons).name == "Dagger"


def test_a_beginning_that_fits_two_carried_weapons_is_refused():
    with pytest.raises(Refusal, match="could be"):
        find_carried("long", [KNOWN_WEAPONS["longsword"], KNOWN_WEAPONS["longbow"]])
