"""Apply and Decline, and what players may learn of an NPC."""

import pytest


async def test_apply_is_the_targets_acts_once_and_is_no_reroll(group, gm, ana, ben):
    (await ana("/attack Bryn faces:6 6")).has("Hit", "would take 3").lacks("HP")
    await group.restart()
    await ana.refused("[Apply]")
    await ana.refused("[Decline]")
    await ben("/damage hp 1")
    (await ben("[Apply]")).has("HP 16/20")
    await ben.refused("[Apply]")
    await ben.refused("[Decline]")
    await ben.refused("/undo")
    (await gm("[Undo]")).has("HP 19/20")


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("/defend evade character:Bryn", "Bryn's defence"),
        ("/character set armour heavy character:Bryn", "Bryn's sheet"),
        ("/condition add prone target:Ash", "Ash's posture"),
        ("/condition add hidden target:Bryn", "Bryn's cover"),
        ("/maneuver grapple Bryn character:Ash faces:10 10", "Ash's grapples"),
        ("/character delete Ash", "deleted"),
    ],
)
async def test_apply_is_refused_once_its_footing_changes(gm, ana, ben, change, named):
    (await ana("/maneuver grapple Bryn faces:10 10")).lacks("Grappled")
    await gm(change)
    (await ben.refused("[Apply]")).has(named)
    (await ben("[Decline]")).has("Declined")


async def test_only_the_attackers_own_turn_and_the_books_damage_need_no_consent(ana, ben, fight):
    (await ana("/attack Bryn faces:6 6")).has("HP 17/20")
    assert "Apply" in (await ana("/attack Bryn damage:9 faces:6 6")).buttons
    assert "Apply" not in (await ben("/attack Ash faces:2 3")).buttons
    await ben("/condition add hidden")
    assert "Apply" in (await ben("/maneuver shove Ash faces:6 6")).buttons
    (await ben("/wounds")).lacks("Hidden")
    (await ben.refused("/maneuver topple Ash")).has("Limited")


async def test_an_npcs_sheet_stays_secret(group, gm, ana):
    await gm("/character create Ogre npc:true stats:hp 737, str 3, dex -1, armour heavy, shield large, weapon mace")
    assert await ana.suggest("/attack ") == ["Bryn", "Cael"]
    said = [
        await gm("/roll athletics character:Ogre"),
        await gm("/defend evade character:Ogre"),
        await gm("/attack Cael character:Ogre faces:9 9 2"),
        await ana.refused("/attack Ogre faces:9 9"),
        await ana.refused("/attack Ogre faces:9 9 2 2 9"),
        await ana("/maneuver topple Ogre faces:9 9 2 2 1 9 9 2 2"),
        await gm("[Apply]"),
        await gm("/damage hp 4 target:Ogre"),
        await ana("/history"),
    ]
    with group.dice(2):
        said.append((await ana("/attack Ogre faces:9 9 2 2")).has("would take 1"))
    for reply in said:
        reply.lacks("737", "735", "731", "heavy", "large", "Mace", "1d3", "STR 3", "DEX")
    assert (await ana.suggest("/attack Ash character:Ogre weapon:"))[0].startswith("Unarmed")
    assert (await gm.suggest("/attack Ash character:Ogre weapon:"))[0].startswith("Mace")
