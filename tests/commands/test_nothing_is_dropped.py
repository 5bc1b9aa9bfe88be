"""Putting a number, a sign, a trait or a roll's word anywhere into a roll changes it, or is refused."""

import pytest

from bot.games.registry import LIBRARY
from bot.rolls.typed_rolls import read_rolls
from engine.reading.rolls.general_notation import read_notation
from engine.refusal import Refusal
from tests.support.fuzz import table_with

GAMES = {
    "lazuur": (
        "body 4, logic 5, armor 3, intuition 2, perception 3, athletics 2",
        ["5d", "perception", "resist", "perception -2 dark +1 torch", "body + heraldry", "5d+2 listen at the door"],
        ["logic", "and logic", "boon", "with bane", "ap 2"],
    ),
    "aurora": (
        "agility 2½d, pilot 3d, wits 2d",
        ["4½d", "agility and pilot", "pilot -1d fog +2d radar", "pilot land the ship"],
        ["wits", "with wits", "easy", "actions 2", "and a half"],
    ),
    "avalore": (
        "dex 2, stealth 1, str 3",
        ["+3", "2d10+1", "stealth", "stealth -2 noise +1 cloak", "dex past the guards"],
        ["str", "using str"],
    ),
}
NOTATION = ["1d20+5", "4d6", "1d8 fire + 1d6 cold", "(1d8+2)*2", "1d20+5 to hit, 1d8 damage"]
ANYWHERE = [
    *("3", "three", "x2", "½", "2d", "1d6", "d8", "kh3", "f1", "t4", ">=4", "<= 3", "*2", "/2", "+3", "- 1"),
    *("plus 3", "minus two", "times 2", "half", "twice", "double", "+2 dice", "drop lowest", "keep highest", "reroll"),
    *(
        "exploding",
        "with advantage",
        "dis",
        "need 4",
        "dc 4",
        "vs 4",
        "vs 4d",
        "threshold 4",
        "secret",
        "private",
        "gm",
    ),
]


def meaning(table, text):
    """All that decides a roll's outcome and its audience, and none of its words."""
    found = []
    for reading in read_rolls(table, text):
        request, test = reading.request, reading.test
        if reading.system is LIBRARY.notation:
            expression = read_notation(request.body)
            outcome = expression.root, expression.target
        else:
            outcome = test.size, test.odds().figures
        found.append((reading.system.key, request.repeats, request.visibility, outcome))
    return found


@pytest.mark.parametrize("game", GAMES)
def test_an_insertion_changes_the_roll_or_is_refused(game):
    stats, rolls, own_words = GAMES[game]
    table, _ = table_with(LIBRARY.games[game], stats)
    changed, dropped = 0, []
    for roll in (*rolls, *NOTATION):
        before, words = meaning(table, roll), roll.split()
        for inserted in ANYWHERE if roll in NOTATION else (*ANYWHERE, *own_words):
            for place in range(len(words) + 1):
                text = " ".join([*words[:place], inserted, *words[place:]])
                try:
                    after = meaning(table, text)
                except Refusal:
                    continue
                if after == before:
                    dropped.append(text)
                changed += 1
    assert not dropped
    assert changed > 200
