"""The names of specializations, and the ratings that a sheet leaves out."""

import pytest

from engine.lazuur.avatar import ATTRIBUTES, Sheet, Skill, find_specialization, trait_names
from engine.refusal import Refusal

NAMED_BY_PLAYERS = ["Close Combat", "Exotic Weapons", "Engineer", "Sorcery", "Enchant", "Conjure", "Assense", "Alcohol"]


def test_every_attribute_is_1_unless_set_but_magic_is_0():
    assert {name: Sheet().rating(name) for name in ATTRIBUTES} == dict.fromkeys(ATTRIBUTES, 1) | {"Magic": 0}


@pytest.mark.parametrize("skill", NAMED_BY_PLAYERS)
def test_players_name_the_specializations_of_some_skills(skill):
    assert find_specialization(skill, "fire", ()) == "Fire"


def test_an_owned_specialization_is_found_by_its_beginning_and_by_itself():
    assert find_specialization("Close Combat", "blad", ["Blades"]) == "Blades"
    assert trait_names(Sheet(skills={"Close Combat": Skill(5, ("Blades",))}))["blades"] == "Blades"


@pytest.mark.parametrize(
    ("skill", "typed", "owned"),
    [
        ("Athletics", "juggling", []),
        ("Close Combat", "bladez", ["Blades"]),
        ("Sorcery", "fir", ["Fireball", "Firewall"]),
    ],
)
def test_an_unlisted_misspelt_or_ambiguous_specialization_is_refused(skill, typed, owned):
    with pytest.raises(Refusal, match=f"not a specialization of {skill}"):
        find_specialization(skill, typed, owned)
