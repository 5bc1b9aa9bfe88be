"""Conditions as text, which read back the same."""

import random

import pytest

from engine.aurora.reading.aurora_abilities import aurora_conditions
from engine.avalore.reading.avalore_abilities import AVALORE_CONDITIONS
from engine.dice.scores import Part
from engine.fights.conditions import ATTACKED, DAMAGE, INITIATIVE, Condition, Tick, only_helps, parts_for
from engine.lazuur.reading.lazuur_abilities import lazuur_conditions
from engine.reading.condition_text import read_condition, write_condition
from engine.refusal import Refusal

LAZUUR, AVALORE, AURORA = lazuur_conditions(None), AVALORE_CONDITIONS, aurora_conditions(None)


@pytest.mark.parametrize(
    ("vocabulary", "typed", "written"),
    [
        (LAZUUR, "Warded +3 on armor for 3 rounds", "Warded +3 on Armor for 3 rounds"),
        (LAZUUR, "Rallied +1 until end of round", None),
        (LAZUUR, "Poisoned 1 physical a round for 2 rounds", None),
        (LAZUUR, "Exposed +1 on attacks against until next turn", None),
        (
            LAZUUR,
            "Exposed until the start of my next turn, +1 to attacks on me",
            "Exposed +1 on attacks against until next turn",
        ),
        (LAZUUR, "Rage +1 on damage", None),
        (LAZUUR, "+3 on initiative", None),
        (LAZUUR, "Haste +2 initiative", "Haste +2 on initiative"),
        (LAZUUR, "Burning 2 Physical per round", "Burning 2 physical a round"),
        (LAZUUR, "Burning (2P/turn, 3 rounds)", "Burning 2 physical a round for 3 rounds"),
        (LAZUUR, "Mending heal 2 stun a round until rest", None),
        (LAZUUR, "Regen 2 stun damage a round", '"Regen" 2 stun a round'),
        (LAZUUR, "Sick -1 Bane on Body and 1 stun a round", None),
        (LAZUUR, "Dazed -2 a round", "Dazed -2 for 1 round"),
        (LAZUUR, "Afraid 2 for a round", "Afraid 2 for 1 round"),
        (LAZUUR, "Dazed until end of next turn", None),
        (LAZUUR, "Brave for the fight", "Brave until end of fight"),
        (LAZUUR, "Cursed until the moon rises -1", "Cursed -1 until the moon rises"),
        (LAZUUR, "Blind -2 on perception for 10 minutes", "Blind -2 on Perception for 10 minutes"),
        (LAZUUR, '"Wolf\'s Bane" for 2 rounds', None),
        (LAZUUR, "Ready for the worst", None),
        (AVALORE, "Quick +3 on evade against mace or longbow", None),
        (AVALORE, "Open +1 on melee attacks against", None),
        (AVALORE, "Aim +1 on ranged attacks", "Aim +1 on attack with ranged"),
        (AVALORE, "Guard +1 on block against daggers", "Guard +1 on block against small weapon"),
        (AVALORE, "Rage 1 damage a turn until down", "Rage 1 hp a round until down"),
        (AURORA, "Pinned -1.5d on pilot for a scene", "Pinned -1½d on pilot for a scene"),
    ],
)
def test_a_condition_is_written_as_it_reads_back(vocabulary, typed, written):
    condition = read_condition(typed, vocabulary, "Ready")
    assert write_condition(condition, vocabulary, "Ready") == (written or typed)
    assert read_condition(written or typed, vocabulary, "Ready") == condition


def test_each_effect_has_its_field():
    text = "Open +1 on melee attacks against and heal 2 hp a round until down"
    fields = {"applies": ATTACKED, "weapons": ("melee",), "tick": Tick(2, "hp", heals=True), "until": "down"}
    assert read_condition(text, AVALORE) == Condition("Open", 1, **fields)
    assert read_condition("+3 on initiative", AVALORE, "Ready") == Condition("Ready", 3, applies=INITIATIVE)


@pytest.mark.parametrize(
    ("vocabulary", "typed", "reason"),
    [
        (LAZUUR, "Burning 2 a round", "2 physical a round or 2 stun a round"),
        (LAZUUR, "Burning 2 fire damage per round", "names no track"),
        (LAZUUR, "Burning 1d6 physical a round", "one whole number"),
        (LAZUUR, "Burning 0 physical a round", "1 to 999"),
        (LAZUUR, "Dazed for 2 rounds until rest", "twice"),
        (LAZUUR, "Blessed with boon on damage", "give a modifier"),
        (AVALORE, "Regeneration 2 hp a round", "heal or hurt"),
        (AVALORE, "Quick +3 on evade against mase", "Mace"),
        (AURORA, "Burning 2 damage a round", "no damage track"),
    ],
)
def test_what_would_not_do_as_it_says_is_refused(vocabulary, typed, reason):
    with pytest.raises(Refusal, match=reason):
        read_condition(typed, vocabulary)


def test_only_those_that_name_a_purpose_and_its_weapon_count_for_it():
    held = [read_condition(text, AVALORE) for text in ("Dazed -2", "Rage +1 on damage", "Aim +2 on ranged damage")]
    assert parts_for(held, DAMAGE, ["Mace", "melee"]) == [Part(1, "Rage")]
    assert parts_for(held, DAMAGE, ["Longbow", "ranged"]) == [Part(1, "Rage"), Part(2, "Aim")]


def test_which_only_help():
    helping = ["Ward +1", "Blur -1 on attacks against", "Blessed with boon", "Mending heal 1 stun a round"]
    others = ["Prone", "Dazed -1", "Exposed +1 on attacks against", "Rage +1 and 1 stun a round", "Odd +1 bane"]
    assert [text for text in helping + others if only_helps(read_condition(text, LAZUUR))] == helping


PHRASES = [
    *("Dazed", "Afraid 2", "Regen", '"Wolf\'s Bane"', "Open to attack", "-2", "+1", "+½d", "with boon", "bane"),
    *("on attack", "on attacks against", "on body", "on evade against mace or whip", "on melee attacks", "to damage"),
    *("initiative", "2 physical a round", "heal 1 hp per turn", "3s/round", "for 2 rounds", "until next turn"),
    *("until end of next turn", "for the fight", "until rest", "until dawn", "for an hour", ",", "(", ")", "and", "7"),
]


@pytest.mark.parametrize("vocabulary", [LAZUUR, AVALORE, AURORA], ids=lambda vocabulary: vocabulary.title)
def test_whatever_is_read_is_written_to_read_back_the_same(vocabulary):
    chance, read = random.Random(0), 0
    for _ in range(1500):
        text = " ".join(chance.sample(PHRASES, chance.randint(1, 4)))
        try:
            condition = read_condition(text, vocabulary)
        except Refusal:
            continue
        assert read_condition(write_condition(condition, vocabulary), vocabulary) == condition, text
        read += 1
    assert read > 300
