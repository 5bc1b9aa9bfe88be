import pytest

from bot.table import limits

PATROL = "Name,Body,Armour\nSéverin,5,2\nHilde,3,\n"


@pytest.fixture
def saved(tmp_path):
    def save(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.csv", PATROL, "cp1252"),
        ("a.txt", PATROL.replace(",", "\t"), "utf-16"),
        ("a.csv", 'Patrol, 2nd shift;;\r\n;;\r\nBODY;name;armor\r\n5,0;"Séverin";2\r\n;;\r\n3;Hilde;', "utf-8-sig"),
        ("a.csv", "Name,Body,Armor,Weapon 1\nHilde,3\nSéverin,5,2,axe 4P", "utf-8"),
        ("a.tsv", "Name\tSéverin\tHilde\nBody\t5\t3\nArmor\t2\t\n", "utf-8"),
        ("a.md", "# Patrol\n| Name | B | Armor |\n|--|--|--|\n| Séverin | 5 | 2 |\n| Hilde | 3 | - |\n", "utf-8"),
        ("a.md", "# Patrol\n## Séverin\nBody 5, Armor 2\n## Hilde\nBody 3\n", "utf-8"),
    ],
)
async def test_a_file_makes_all_its_characters(gm, saved, name, text, encoding):
    assert (await gm(f"/character import {saved(name, text, encoding)}")).has("2 Lazuur NPCs").private
    (await gm("/character show character:Séverin")).has("Séverin", "Body 5", "Armor 2").lacks("»")
    (await gm("/character show character:Hilde")).has("Body 3").lacks("Armor")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Osk\nBody 4"),
        ("a.md", "Name|Body\nOsk|4\n\nSkill|Rating\nHeal|3"),
        ("osk.md", "**Body** 4"),
        ("a.csv", "Name,Osk\nBody,4"),
        ("a.csv", "Name,Body\nOsk,4"),
    ],
)
async def test_a_single_sheet_finds_its_name(ana, saved, name, text):
    (await ana(f"/character import {saved(name, text)}")).has("Imported Osk", "Body 4").lacks("»")


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("a.csv", PATROL + "Osk,four,1\n", "Osk"),
        ("a.csv", PATROL + ",4,1\n", "name is missing"),
        ("a.csv", PATROL + "Hilde,4,1\n", "already a character"),
        ("a.csv", PATROL.replace("Body", "Bdy"), "Did you mean Body"),
        ("a.csv", PATROL + "Osk,4,1\n" * 1000, "The limit is 1,000"),
        ("a.csv", "Body,Logic\n4,1\n3,2", "column headed Name"),
        ("a.csv", PATROL + "Osk,about 4,1\n", "about 4"),
        ("a.csv", "Name,Body,Luck\nOsk,4,2-Mar", "2-Mar"),
        ("a.csv", "Name,DEX,STR\nAsh,2,1\nOsk,#DIV/0!,1", "DEX: #DIV/0"),
        ("a.csv", "Name,DEX,STR\nAsh,2,1\nOsk,1-,1", "after “DEX 1”"),
        ("a.csv", "Name,Body,Logic", "no row with a character"),
        ("a.csv", PATROL + 'Osk,"4,1\nIda,2,2', "never closed"),
        ("a.csv", "Name,DEX,STR\nAsh,2,1\nOsk,(1),1", "may be a negative number"),
        ("a.xlsx", "PK", "Save it as CSV"),
        ("a.pdf", "%PDF", "paste"),
        ("a.txt", " ", "no text"),
    ],
    ids=range(16),
)
async def test_or_none(gm, saved, name, text, reason):
    await gm.refused(f"/character import {saved(name, text)}", reason)


async def test_utf_8_that_looks_little_like_prose(gm, saved):
    await gm("/character import " + str(saved("a.tsv", "Name\tDEX\tSTR\nAsh\t2\t−1\nBrïn\t−2\t3\n")))
    (await gm("/character show character:Brïn")).has("DEX -2").lacks("»")


async def test_a_title_and_a_cell_may_hold_commas(gm, saved):
    table = 'Name,Body,"Skills, trained"\nOsk,4,"Heal 2, Stealth 3"\nHilde,3,\n'
    await gm(f"/character import {saved('a.csv', table)}")
    (await gm("/character show character:Osk")).has("Heal 2 · Stealth 3")


async def test_a_table_for_another_game_does_not_become_notes(gm, saved):
    await gm("/setup system avalore")
    table = saved("a.csv", "Name,Body,Logic,Perception\nOsk,2,3,2\nHilde,2,3,2")
    await gm.refused(f"/character import {table}", "reads as Lazuur")


async def test_a_template_can_change_its_game(gm):
    await gm("/bestiary add Wolf stats:body 2")
    assert (await gm("/bestiary add Wolf system:avalore")).form.fields[0].value.startswith("DEX")


async def test_the_bestiary(gm, saved, monkeypatch):
    assert (await gm(f"/bestiary import {saved('a.csv', PATROL)}")).private
    await gm("/bestiary add Wolf")
    (await gm("submit body 2, weapon bite 3P | Wolf | hunts at night")).has("Weapon Bite 3P", "hunts at night")
    assert (await gm("/bestiary add wolf")).form.fields[0].value == "Body 2\nWeapon Bite 3P"
    (await gm("/bestiary add Wolf stats:body 3")).has("Replaced")
    assert await gm.suggest("/bestiary remove w") == ["Wolf"]
    await gm("/bestiary remove hil")
    (await gm("/bestiary list")).has("Séverin", "Wolf").lacks("Hilde")
    (await gm("/character list")).has("no characters")
    monkeypatch.setattr(limits, "TEMPLATES", 2)
    await gm.refused("/bestiary add Ogre stats:body 6", "The limit is 2")


async def test_a_former_gm_learns_nothing_of_the_bestiary(group, gm):
    await gm("/setup gm-role tellers")
    await group.person("cy", role="tellers")("/bestiary add Lich stats:body 2")
    former = group.person("cy")
    await former.refused("/bestiary list", "Only a GM")
    assert await former.suggest("/bestiary remove l") == []
    for line in ("/history", "/undo"):
        (await former.attempt(line)).lacks("Lich")
