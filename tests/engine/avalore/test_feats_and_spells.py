"""The catalogue as data: it reads, prints back, is found in pasted lists, and is what the manual says."""

from pathlib import Path

import pytest

from engine.avalore.feats_and_spells import CATALOGUE
from engine.avalore.reading.avalore_abilities import GRAMMAR
from engine.avalore.reading.avalore_sheets import AvaloreReader, write_sheet

ENTRIES = [(kind, name) for kind, names in CATALOGUE.items() for name in names]
MANUAL = (Path(__file__).parents[3] / "docs" / "avalore.md").read_text(encoding="utf-8")


def rows_under(header):
    table = MANUAL.partition(f"| {header} | ")[2].partition("\n\n")[0]
    return [row.strip("| ").split(" | ") for row in table.splitlines()[2:]]


@pytest.mark.parametrize(("kind", "name"), ENTRIES)
def test_an_entry_prints_by_name_and_its_clauses_read_back(kind, name):
    sheet = AvaloreReader().read_all(f"{kind} {name.lower()}")
    assert write_sheet(sheet)[-1] == f"{kind.title()} {name}"
    clauses = ", ".join(GRAMMAR.write_clauses(sheet.abilities[0]))
    assert AvaloreReader().read_all(f"{kind} {name} [{clauses}]") == sheet


def test_the_manual_lists_every_feat_with_what_it_takes():
    expected = {}
    for name in CATALOGUE["feat"]:
        feat = GRAMMAR.catalogued("feat", name)
        marks = {"always": feat.always, "reaction": feat.trigger, "Limited": feat.limited, "action": True}
        expected[name] = next(mark for mark, holds in marks.items() if holds)
    assert {name: takes for names, takes, _ in rows_under("Feat") for name in names.split(", ")} == expected


def test_the_manual_lists_every_spell_with_its_costs():
    spells = [GRAMMAR.catalogued("spell", name) for name in CATALOGUE["spell"]]
    expected = [[spell.name, spell.discipline, str(spell.spend[0].amount), str(spell.actions)] for spell in spells]
    assert sorted(row[:4] for row in rows_under("Spell")) == sorted(expected)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("feat deaths dance", "Feat Death's Dance"),
        ("feat Ranger’s Gambit", "Feat Ranger's Gambit"),
        ("volley", "Feat Volley"),
        ("feat Pounce (Limited)", "Feat Pounce [limited]"),
        ("spell Gust (2 anima, 2 actions, Force)", "Spell Gust [actions 2, discipline Force, spend 2 anima]"),
        ("spell Syphon (4 anima)", "Spell Syphon"),
        ("feat Riposte [after block, attack]", "Feat Riposte [after block, attack]"),
        ("primary discipline: ichor", "Discipline Ichor"),
    ],
)
def test_what_is_typed_loosely_is_written_in_one_form(typed, written):
    sheet = AvaloreReader().read_all(typed)
    assert write_sheet(sheet)[-1] == written
    assert AvaloreReader().read_all(", ".join(write_sheet(sheet))) == sheet
