"""The chance that an ability lands, against every way that its dice can fall."""

from itertools import product
from types import SimpleNamespace

import pytest

from engine.avalore.avalore_rules import AvaloreRules
from engine.avalore.maneuvers import DISARM
from engine.avalore.reading.avalore_sheets import AvaloreReader
from engine.avalore.tracker import Sneak
from engine.fights.resolver import Use
from engine.lazuur.damage_trackers import Tracker
from engine.lazuur.lazuur_rules import LazuurRules
from engine.lazuur.reading.lazuur_sheets import LazuurReader
from tests.support.combatants import combatant
from tests.support.dice import Script


def counted_chance(rules, use, sides, count):
    """The first dice fall every way. Any after them cannot matter, and show 1."""
    landed = 0
    for faces in product(range(1, sides + 1), repeat=count):
        dice = Script(*faces, *[1] * 20)
        rolled = rules.roll(lambda _, dice=dice: dice, use, [])
        landed += rules.meet(lambda _, dice=dice: dice, use, rolled, use.targets[0]).lands
    return landed / sides**count


@pytest.mark.parametrize(
    "line", ["weapon axe 3P", "spell Bolt 3P [resist body]", "spell Slow [resist willpower, give Slow -1]"]
)
def test_lazuur(line):
    sheet = LazuurReader().read_all(f"agility 2, close combat 1, magic 2, sorcery 1, reaction 2, willpower 2, {line}")
    one, (ability,) = SimpleNamespace(id="one", sheet=sheet, tracker=Tracker(), conditions=()), sheet.abilities
    use = Use(one, ability, [one], ability if ability.kind == "weapon" else None)
    assert LazuurRules().chance(use, one) == pytest.approx(counted_chance(LazuurRules(), use, 6, 5))


@pytest.mark.parametrize(
    ("line", "user", "target"),
    [
        ("weapon mace", {}, {"stance": "evade"}),
        ("weapon mace", {}, {"stance": "block"}),
        ("weapon mace", {"hidden": Sneak()}, {}),
        ("spell Jolt [spend 2 anima, save fortitude, damage 2]", {}, {}),
        ("spell Bolt [spend 2 anima, damage 2]", {}, {"stance": "evade"}),
        ("", {}, {}),
    ],
)
def test_avalore(line, user, target):
    ability = AvaloreReader().read_all(line).abilities[0] if line else DISARM
    foe = combatant("foe", "dex 1, shield large", **target)
    use = Use(combatant("ash", "har 1", **user), ability, [foe], ability if ability.kind == "weapon" else None)
    assert AvaloreRules().chance(use, foe) == pytest.approx(counted_chance(AvaloreRules(), use, 10, 4))
