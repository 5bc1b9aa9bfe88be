"""Playing the tiny game beside the others. `test_tiny_game.py` runs this, with the plugin."""

import pytest

from tests.support.exports import uploader


@pytest.fixture(autouse=True)
async def cast(ana, ben):
    (await ana("/character create Pim stats:grit 2, guile 1 system:tiny")).has("Tiny", "Grit 2", "HP 6/6")
    await ben("/character create Ash stats:dex 2 system:avalore")


async def test_it_rolls(gm, ana):
    await gm("/character create Twin stats:guile 1 system:tiny npc:true")
    await ana("/condition add Shaken -1")
    (await ana("/roll grit + 1 faces:3 4")).has("Total 9")
    (await ana("/odds guile")).has("Average 7")
    (await gm("/oppose grit against:guile character:Pim target:Twin faces:6 6 1 1")).has("Total 13")


async def test_its_suggestions_can_be_edited(ana):
    assert "Grit · 2d6+2" in await ana.suggest("/roll gr")
    (await ana("/roll Grit · 2d6+2 +1 faces:3 4")).has("Total 10")
    await ana.refused("/roll Grit · 2d6+5", "comes to 2d6+2")


async def test_it_shares_hp_with_another_game(gm, ana, ben):
    (await ana("/damage hp 2")).has("HP 4/6")
    (await ben("/damage hp 2")).has("HP 18/20")
    (await gm("/heal hp 1 target:Pim, Ash")).has("HP 5/6", "HP 19/20")
    await ben("/heal all target:Pim")
    (await ana("[Apply]")).has("HP 6/6")


async def test_what_it_lacks_is_refused(ana, cy):
    await ana.refused("/heal hp 2 temporary:true", "Tiny has no temporary HP")
    await ana.refused("/damage stun 2", "Pim plays Tiny", "/damage hp")
    await ana.refused("/attack Ash", "Pim plays Tiny")
    await cy("/character create Dhagarr stats:body 3")
    await cy.refused("/damage hp 2", "Dhagarr plays Lazuur")


async def test_a_character_outlives_a_restart_and_an_export(group, ana, tmp_path):
    await ana("/damage hp 3")
    await group.restart()
    exported = (await ana("/character export")).reply.file.content
    (await ana(f"/character import {uploader(tmp_path)(exported)} name:Twin")).has("Grit 2", "HP 3/6")


async def test_its_sheet_pastes_back(ana):
    await ana("/character edit")
    (await ana("submit Grit 3\nGuile 1\nHP 6/6")).has("Now Grit 3")


async def test_it_takes_turns_and_has_help(gm, ana):
    await gm("/initiative start")
    (await ana("/initiative join score:5")).has("Pim's turn", "HP 6/6")
    (await ana("/initiative next")).has("Round 2")
    (await ana("/help tiny")).has("2d6")


async def test_it_has_no_abilities(gm, ana, cy):
    await gm("/setup system tiny")
    for line in ("/ability add Zap", "/ability add Zap does:note hi", "/ability remove Zap", "/help abilities"):
        await ana.refused(line, "Tiny has no abilities")
    for line in ("/ability add name:z", "/ability add Zap does:gi", "/ability remove name:z"):
        assert await ana.suggest(line) == await cy.suggest(line) == []


@pytest.fixture
async def fight(gm, cy):
    await gm("/setup system armed")
    await cy("/character create Kit stats:grit 1")
    await gm("/bestiary add Wolf stats:grit 1, weapon Bite [damage 1]")
    await gm("/initiative start")
    await cy("/initiative join score:9")
    await gm("/initiative add wolf score:1")


async def test_with_abilities_it_attacks(group, fight, cy):
    (await cy("/help abilities")).has("/ability add Sword does:weapon, damage 2")
    await cy("/ability add Sword does:weapon, damage 2")
    await group.restart()
    assert (await cy("/initiative show")).menus["Attack with Sword…"]
    await cy.refused("/attack Wolf weapon:axe", "Sword")
    (await cy("/attack Wolf weapon:sword faces:3 3")).has("2 damage")
    await cy.refused("/defend dodge", "no defence to choose")


async def test_with_no_weapon_it_cannot_attack(fight, cy):
    await cy("/ability add Lunge does:attack +1")
    await cy.refused("/attack Wolf", "Kit has no weapon")
    await cy.refused("/use Lunge target:Wolf", "Kit has no weapon")
    (await cy("/initiative show")).has("Kit's turn")


async def test_what_always_holds_counts_in_its_rolls(fight, cy):
    await cy("/ability add Keen does:always, take +2")
    (await cy("/roll grit faces:3 4")).has("Total 10")


async def test_its_abilities_have_the_clauses_of_every_game(fight, cy):
    await cy("/ability add Taunt does:roll guile, give Rattled -1, once a fight, note jeers")
    (await cy("/use Taunt target:Wolf faces:3 4")).has("Rattled", "jeers")  # Just 7, with no Guile.
    await cy.refused("/use Taunt target:Wolf", "once a fight")


async def test_the_defences_that_it_declares_are_commands(group, gm, cy):
    await gm("/setup system guarded")
    await cy("/character create Kit stats:grit 1")
    await gm("/character create Wolf stats:grit 0, weapon Bite [damage 1] npc:true")
    await cy.refused("/defend parry", "/defend duck or /defend block")
    (await cy("/defend block")).has("Kit will block")
    (await cy("/defend duck")).has("Kit will duck")
    await group.restart()
    bite = "/attack Kit character:Wolf faces:4 4"  # It lands only on someone who is not on guard.
    (await gm(bite)).has("0 damage")
    await gm("/initiative start")
    await cy("/initiative join")
    (await gm(bite)).has("1 damage")
