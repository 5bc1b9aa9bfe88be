"""Any ability prints and reads back the same: in an export, in the form, and pasted into a one-line box."""

import random

import pytest

from bot.games.registry import LIBRARY
from engine.reading.sheets.paste import find_entries
from engine.reading.sheets.pasted_lines import read_lines
from engine.reading.sheets.trait_reader import read_paste
from engine.refusal import Refusal
from tests.support.sheet_words import WORDS

SHEETS = {
    "lazuur": "body 3, magic 2, brewing 2 (logic), weapon axe 4P",
    "avalore": "dex 1, weapon Moonfang (arming sword)",
    "aurora": "pilot 3d, agility 2d, ace of the fleet 1d",
}
NAMES = ["Mend", "Patch up", "Death's Dance", "Drain Life", "Resist Pain", "Éclair", "Bolt of the Far North", "Riposte"]
HEADS = {
    "lazuur": ["", "", " 4P", " 0S ap 2", " 3S resist willpower drain 2P", " (brewing)", " 5P (archery)", " drain 3"],
    "avalore": ["", "", "", " (rapier)", " (staff) damage 7 piercing", " aim 2 damage 3 ranged"],
    "aurora": [""],
}
TERMS = {
    "lazuur": ["hits", "2", "1d6", "magic", "close combat", "brewing"],
    "avalore": ["2", "1d4", "2d6", "har", "arcana"],
    "aurora": ["margin", "pilot", "ace of the fleet"],
}
APPLIES = {
    "lazuur": [" on armor", " on attack", " on brewing", " on attacks against", " boon", " and 2 stun a round"],
    "avalore": [" on stealth", " on evade against mace or longbow", " on initiative", " and heal 1 hp a round"],
    "aurora": [" on pilot", " on ace of the fleet"],
}
CONDITIONS = ["", "Warded", "on fire", "Half-blind", '"Hot, cold"', '"Plus +1"', '"A - b"', '"Mark 2"']
DURATIONS = ["", "", " for 3 rounds", " until end of round", " until next turn", " for the scene", " while in shade"]
NOTES = ["note falls prone", 'note "burns, then (maybe) spreads; ask"', 'note say "boo" twice.', "note: 3 m · Body 4"]


def random_clause(game, dice):
    amount = " + ".join(dice.sample(TERMS[game], dice.randint(1, 2))) + dice.choice(["", "", " - 1"])
    modifier = dice.choice([f"+{amount}", f"-{amount}", "+2", "-1"]) + dice.choice(["", *APPLIES[game]])
    grant = f"{dice.choice(CONDITIONS)} {dice.choice([modifier, modifier, ''])}{dice.choice(DURATIONS)}"
    examples = LIBRARY.games[game].reader.grammar.examples
    varied = [f"give {grant}", f"take {grant}", f"heal stun {amount}", f"heal {amount}", f"temp hp {amount}", *NOTES]
    rare = ["always, take +1", "attack, damage +1", "discipline ichor"]  # Chance seldom pairs these.
    return dice.choice(dice.choice([examples, examples, varied, varied[:2], rare]))


@pytest.mark.parametrize("key", SHEETS)
def test_any_ability_reads_back_the_same(key):
    game, dice, used = LIBRARY.games[key], random.Random(24), set()
    grammar = game.reader.grammar
    base, accepted = game.read_sheet(SHEETS[key]), 0
    while accepted < 400:
        clauses = ", ".join(random_clause(key, dice) for _ in range(dice.randint(1, 4)))
        line = f"{dice.choice(grammar.kinds)} {dice.choice(NAMES)}{dice.choice(HEADS[key])} [{clauses}]"
        try:
            sheet = game.read_sheet(line, base)
        except Refusal:
            continue
        accepted += 1
        entries = game.write_sheet(sheet)
        assert game.read_sheet(", ".join(entries)) == sheet, line
        for text in (", ".join(entries), "\n".join(entries)):
            reading = read_paste(find_entries(read_lines(text, WORDS), WORDS), game.reader(None))
            assert (reading.faults, reading.notes, reading.sheet) == ([], [], sheet), line
        for ability in sheet.abilities:
            assert game.explain_ability(ability)
            used |= {clause.pattern for clause in grammar.clauses if clause.write(ability, grammar.terms)}
    assert used == {clause.pattern for clause in grammar.clauses}
