"""The dice that a roll's traits bring from the sheet."""

import pytest

from engine.lazuur.avatar import Sheet, Skill
from engine.lazuur.reading.lazuur_rolls import read_test
from engine.refusal import Refusal

SHEET = Sheet(
    {"Strength": 2, "Reaction": 3, "Logic": 4, "Agility": 6},
    {"Athletics": Skill(5, ("Climb",)), "Close Combat": Skill(7, ("Blades",))},
)


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("athletics (Reaction)", {"Athletics": 5, "Reaction": 3}),
        ("athletics (reaction) + logic", {"Athletics": 5, "Reaction": 3, "Logic": 4}),
        ("athletics with reaction", {"Athletics": 5, "Reaction": 3}),
        ("athletics using reaction", {"Athletics": 5, "Reaction": 3}),
        ("logic + reaction with athletics", {"Athletics": 5, "Logic": 4, "Reaction": 3}),
        ("close combat with blades", {"Close Combat (Blades)": 7, "Agility": 6, "specialization": 2}),
        ("stealth (Hide)", {"Agility": 6, "Defaulting on Stealth (Sneak)": -1}),
        ("engineer (hide)", {"Logic": 4, "Defaulting on Engineer (Hide)": -1}),
    ],
)
def test_everything_named_is_rolled_once(text, terms):
    test, label = read_test(text, SHEET)
    assert (sorted((part.name, part.amount) for part in test.parts), label) == (sorted(terms.items()), "")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("logic (riddles)", "Logic has no specializations"),
        ("climb (swim)", "Climb is itself a specialization"),
        ("athletics (swim) + climb", "one skill"),
        ("athletics + climb (reaction)", "one skill"),
        ("athletics + strength using reaction", "added, or replaces"),
        ("athletics + strength with reaction", "added, or replaces"),
        ("disguise", "more than one skill"),
    ],
)
def test_nothing_named_is_dropped_or_guessed_at(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_test(text, SHEET)
