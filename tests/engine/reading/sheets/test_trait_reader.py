"""Each figure is read, asked about, or listed as not used."""

import random
import re

import pytest

from bot.games.registry import LIBRARY
from engine.reading.sheets.paste import find_entries
from engine.reading.sheets.pasted_lines import read_lines
from engine.reading.sheets.rosters import split_sheets
from engine.reading.sheets.sheet_entries import Question
from engine.reading.sheets.trait_reader import read_paste
from tests.support.sheet_words import WORDS


def read(text, game="lazuur", answers=()):
    words = WORDS._replace(answers=answers)
    (sheet,) = split_sheets(read_lines(text, words), words).sheets
    reading = read_paste(find_entries(sheet(), words), LIBRARY.games[game].reader(None))
    assert not reading.faults, text
    return LIBRARY.games[game].write_sheet(reading.sheet), reading.unused


@pytest.mark.parametrize(
    ("text", "traits", "unused"),
    [
        ("Body 3\nSpells: Armor 3, Stealth 5", "Body 3", ["Spells: Armor 3, Stealth 5"]),
        ("Body 3\n## Spells\n### Combat\nArmor 3\n## Combat\nArmor 2", "Body 3, Armor 2", ["Armor 3"]),
        ("Body 3\nHorse: Agility 5, Strength 8", "Body 3", ["Horse: Agility 5, Strength 8"]),
        ("Body 3\n\nFamiliar\nAgility 5, Body 1", "Body 3", ["Agility 5, Body 1"]),
        ("Body 3 requires Strength 5", "Body 3", ["requires Strength 5"]),
        ("Body 3, Armor 5/3", "Body 3", ["Armor 5/3"]),
        ("Body 3\n## Skills\n### Outside\nStealth 2", "Body 3, Stealth 2", []),
        ("Body 3\n**Adept Powers**\n- Strength 2", "Body 3", ["Strength 2"]),
        ("# Ash\n## Scout\nBody 3, Logic 2\nTricks: Heal 2", "Body 3, Logic 2", ["Tricks: Heal 2"]),
        ("Body 3\nDefense Rating: 5\nP: 2", "Body 3", ["Defense Rating: 5", "P: 2"]),
        ("Skills: Heal\n4, Con 1\nTricks 2 of 6", "Heal 4, Con 1", ["Tricks 2 of 6"]),
        ("Body 3\n**Spells** Armor 3, Stealth 5", "Body 3", ["**Spells** Armor 3, Stealth 5"]),
        ("Body 3\nQualities: Luck 2, small", "Body 3, Size small", ["Luck 2"]),
        ("name: Ash\nbody: 3\nmount:\n  name: Horse\n  body: 8", "Body 3", ["body: 8"]),
        ("Wolf: Body 4, Heal 1", "Body 4, Heal 1", []),
        ("Body: 3\nNickname:\nLogic: 2\nSpell Pool: N/A", "Body 3, Logic 2", []),
        ("Knowledge Skills: Ale 2, Magic 3", "Ale 2 (Intuition)", ["Magic 3"]),
        ("Active Skills (9 points): Heal 3", "Heal 3", ["Active Skills (9 points)"]),
        ("Swimming 4, Climbing 2", "Athletics 4", []),
        ("Heal: Recovery 2, Heal: First Aid 3", "Heal 3", []),
        ("Heal 5(6), Athletics 5(6) (Climb)", "Heal 6, Athletics 6 (Climb)", []),
        ("Gear: Leather armor 2, Heal 3", "Armor 2", ["Heal 3"]),
        ("Body 3\nAttacks:\n- name: Bite\n  desc: 3P", "Body 3", ["desc: 3P"]),
    ],
)
def test_examples(text, traits, unused):
    assert read(text) == (traits.split(", "), unused)


@pytest.mark.parametrize(
    ("game", "text", "traits", "unused"),
    [
        ("aurora", "Pilot 3d\nFriends: Old Tom 2d", ["Pilot 3d"], ["Friends: Old Tom 2d"]),
        ("aurora", "Spacer: Pilot 3d, Wits 2d", ["Pilot 3d", "Wits 2d"], []),
        ("avalore", "DEX 1 requires STR 2", ["DEX 1", "HP 20"], ["requires STR 2"]),
    ],
)
def test_the_other_games(game, text, traits, unused):
    assert read(text, game) == (traits, unused)


def test_unknown_headings_that_each_rate_attributes_are_asked_about():
    text = "# Ash\nTricks: Reaction 2\nFrame: Body 3, Logic 2"
    with pytest.raises(Question) as asked:
        read(text)
    assert asked.value.answers == ("Tricks", "Frame", "All of them")
    assert read(text, answers=["Frame"]) == (["Body 3", "Logic 2"], ["Tricks: Reaction 2"])
    assert read(text, answers=["All of them"]) == (["Body 3", "Reaction 2", "Logic 2"], [])


RATED = {
    "lazuur": (["Body", "Agility", "Reaction", "Strength", "Logic"], ["Stealth", "Heal", "Close Combat", "Outdoors"]),
    "avalore": (["DEX", "INT", "HAR", "STR"], ["Stealth", "Finesse", "Arcana", "Athletics"]),
}
DECOY_COLUMNS = ["Racial Max", "Cap", "Cost", "Karma", "Page", "Dice Pool"]
DECOY_LISTS = ["Spells", "Contacts", "Languages", "Gear", "Adept Powers", "Tricks", "Old debts"]


class Writer:
    """Writes ratings in a random layout. Every decoy is a number of its own, above any rating."""

    def __init__(self, chance):
        self.chance, self.decoys = chance, []

    def decoy(self):
        self.decoys.append(str(20 + len(self.decoys)))
        return self.decoys[-1]

    def table(self, rows):
        style = self.chance.choice(["| {} |", "\t", "bbcode"])
        if style == "\t":
            return ["\t".join(row) for row in rows]
        if style == "bbcode":
            return ["[tr]" + "".join(f"[td]{cell}[/td]" for cell in row) + "[/tr]" for row in rows]
        return [style.format(" | ".join(row)) for row in (rows[0], ["---"] * len(rows[0]), *rows[1:])]

    def section(self, title, kind, ratings):
        chance = self.chance
        heading = chance.choice(["## {}", "{}:", "**{}**", "== {} ==", "[b]{}[/b]"]).format(title)
        form = chance.choice(["{} {}", "{}: {}", "**{}** {}", "{} = {}", "{} ({})", "[b]{}:[/b] {}"])
        pairs = [form.format(*pair) for pair in ratings.items()]
        layout = chance.choice(["label", "line", "list", "across", "down", "down"])
        if layout == "label":
            return [f"{title}: {', '.join(pairs)}"]
        if layout == "line":
            return [heading, chance.choice([", ", "; ", " · ", " | "]).join(pairs)]
        if layout == "list":
            return [heading, *(f"- {pair}" for pair in pairs)]
        if layout == "across":
            return [heading, *self.table([list(ratings), list(ratings.values())])]
        titles = [chance.choice(["Rating", "Base", "Value"]), *chance.sample(DECOY_COLUMNS, chance.randint(0, 2))]
        rows = [[rating, *(self.decoy() for _ in titles[1:])] for rating in ratings.values()]
        order = chance.sample(range(len(titles)), len(titles))
        named = zip([kind, *ratings], [titles, *rows], strict=True)
        return [heading, *self.table([[name, *(row[place] for place in order)] for name, row in named])]


@pytest.mark.parametrize("game", RATED)
@pytest.mark.parametrize("seed", range(10))
def test_no_figure_is_wrong_or_silently_lost(game, seed):
    chance = random.Random(seed)
    attributes, skills = RATED[game]
    for _ in range(30):
        writer = Writer(chance)
        own = [{name: str(chance.randint(1, 3)) for name in chance.sample(names, 3)} for names in RATED[game]]
        sections = [writer.section("Attributes", "Stat", own[0]), writer.section("Active Skills", "Skill", own[1])]
        for title in chance.sample(DECOY_LISTS, chance.randint(0, 3)):
            decoys = {name: writer.decoy() for name in chance.sample([attributes[-1], *skills], 2)}
            sections.append(writer.section(title, chance.choice(["Name", title.removesuffix("s")]), decoys))
        chance.shuffle(sections)
        text = "\n".join(["# Ash", *(line for section in sections for line in section)])
        traits, unused = read(text, game)
        expected = {f"{name} {rating}" for ratings in own for name, rating in ratings.items()}
        assert set(traits) - {"HP 20"} == expected, text
        assert sorted(re.findall(r"\d+", " ".join(unused))) == sorted(writer.decoys), text
