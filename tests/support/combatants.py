"""Avalore's characters, as its rules see them."""

from typing import NamedTuple

from engine.avalore.adventurer import Sheet
from engine.avalore.avalore_rules import AvaloreRules
from engine.avalore.equipment import WEAPONS
from engine.avalore.reading.avalore_sheets import AvaloreReader
from engine.avalore.tracker import Tracker
from engine.fights.resolver import Use, resolve
from tests.support.dice import Script


class Combatant(NamedTuple):
    id: str
    sheet: Sheet
    tracker: Tracker
    conditions: tuple = ()
    counters: tuple = ()


def combatant(name="them", stats="", **tracker):
    return Combatant(name, AvaloreReader().read_all(stats), Tracker(**tracker))


def blows_of(ability, faces, user, *targets, **declared):
    """What an ability comes to with these dice, all of which must be used."""
    weapon = WEAPONS[ability.needs[0]] if ability.needs else None
    use = Use(user, ability, targets, ability if ability.kind == "weapon" else weapon, **declared)
    dice = Script(*faces)
    deed = resolve(AvaloreRules(), lambda _: dice, use)
    assert not dice.left
    return deed.blows
