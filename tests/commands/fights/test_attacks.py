"""Lazuur's attacks, and who must agree to them."""

import pytest

pytestmark = pytest.mark.usefixtures("fight")


def faces(*rolls):
    """Each roll is its hits and its size."""
    return " ".join("5" if die < hits else "2" for hits, size in rolls for die in range(size))


async def test_the_damage_is_the_weapons_and_the_net_hits_less_resistance(gm):
    said = await gm(f"/attack Wolf 1 faces:{faces((3, 5), (1, 2), (1, 2))} character:Dhagarr")
    said.has("Dhagarr hits Wolf 1", "Net 2", "6 Physical", "Badly hurt").lacks("6/11", "Body 2")
    (await gm("/wounds character:Wolf 1")).has("Physical 6/11")
    await gm("/undo")
    (await gm("/wounds character:Wolf 1")).has("Physical 0/11")


async def test_equal_hits_miss(gm):
    (await gm(f"/attack Wolf 1 faces:{faces((2, 5), (2, 2))} character:Dhagarr")).has("Dhagarr misses Wolf 1")


@pytest.mark.parametrize(
    ("defence", "sums"),
    [("basic", "Reaction 2 = 2"), ("dodge", "Defense (Dodge) 2 + Reaction 2"), ("parry", "(Parry) 2 + Intuition 2")],
)
async def test_each_defence(gm, ana, defence, sums):
    await ana(f"/defend {defence}")
    (await gm("/attack Dhagarr character:Wolf 1")).has(sums)


async def test_a_sheets_defence_stands_until_another_is_chosen(gm, ana):
    await ana("/character set defend dodge, size small")
    (await gm("/attack Dhagarr character:Wolf 1")).has("dodges", "Boon (small)")
    await ana("/defend basic")
    (await gm("/attack Dhagarr character:Wolf 1")).has("Dhagarr defends")
    await ana.refused("/defend evade", "has no evade", "/defend dodge")


async def test_a_block_adds_its_hits_to_resistance(gm, ana):
    await ana("/defend block")
    said = await gm(f"/attack Dhagarr character:Wolf 1 faces:{faces((3, 3), (0, 2), (2, 6), (2, 9))}")
    said.has("Close Combat (Block) 3 + Strength 3", "Body 4 + Armor 3 + 2 Block", "Physical 4/12").lacks("Bite")


async def test_a_direct_spell_meets_no_defence_and_drains_even_on_a_miss(gm):
    said = await gm(f"/attack Ogre character:Shandrah faces:{faces((2, 4), (1, 1), (1, 5))}")
    said.has("Net 2", "5 Stun", "Stun 2/12").lacks("defends")
    (await gm(f"/attack Ogre character:Shandrah faces:{faces((0, 4), (0, 5))}")).has("misses", "Stun 5/12")


async def test_unarmed_is_half_strength_rounded_up_as_stun(gm):
    await gm("/character set agility 2 character:Ogre")
    (await gm(f"/attack Shandrah character:Ogre faces:{faces((1, 1), (0, 1), (0, 2))}")).has("4 Stun")


async def test_the_bracket_names_the_skill(gm, ana):
    (await gm("/attack Ogre character:Dhagarr weapon:bow")).has("Agility 2 - 1 Defaulting on Archery")
    await ana("/character set archery 4 (agility)")
    (await gm("/attack Ogre character:Dhagarr weapon:bow")).has("Archery 4 + Agility 2")
    assert (await gm.refused("/attack Ogre character:Dhagarr weapon:longswrod", "Longsword")).buttons


async def test_the_unconscious_neither_attack_nor_defend(gm, ana):
    await gm("/damage stun 12 Dhagarr")
    await ana.refused("/attack Ogre", "Unconscious")
    (await gm(f"/attack Dhagarr character:Wolf 1 faces:{faces((1, 3), (0, 7))}")).has("Net 1").lacks("defends")
    (await ana("/roll strength")).has("rolled while Unconscious")


async def test_several_targets_face_one_roll(gm):
    said = await gm(f"/attack Wolf 1, Wolf 2 character:Dhagarr faces:{faces((2, 5), (2, 2), (0, 2), (0, 2))}")
    said.has("Dhagarr misses Wolf 1", "Dhagarr hits Wolf 2", "7 Physical")


async def test_a_players_faces_are_only_their_own_dice(group, ana):
    with group.dice(2, 2, 5, 2):
        (await ana(f"/attack Wolf 1 faces:{faces((3, 5))}")).has("Net 3", "7 Physical")
    await ana.refused("/attack Wolf 1 faces:5", "needs 5 faces (5d6)")


@pytest.mark.parametrize(
    ("line", "size", "why"),
    [
        ("/attack Wolf 1 damage:9", 5, "The damage was typed in"),
        ("/attack Shandrah modifier:+1", 6, "A modifier was typed in"),
        ("/attack Shandrah unavoidable:true", 5, "defence"),
        ("/attack Shandrah weapon:chair 9P", 5, "not on Dhagarr's sheet"),
    ],
)
async def test_what_goes_beyond_the_rules_waits(ana, line, size, why):
    said = await ana(f"{line} faces:{faces((size, size))}")
    assert "Apply" in said.has(why, "would deal").buttons


async def test_against_an_npc_a_modifier_and_a_borrowed_weapon_land(ana):
    said = await ana(f"/attack Wolf 1 modifier:+1 weapon:chair 9P faces:{faces((6, 6))}")
    assert "Apply" not in said.has("Dying").buttons


async def test_out_of_turn_and_a_second_attack_wait_for_the_gm_who_is_pinged(gm, ana, ben):
    (await ben("/attack Ogre faces:5 5 5 5 5 5 5 2 2")).has("It is not Shandrah's turn")
    await ana("/attack Wolf 1")
    said = await ana(f"/attack Wolf 2 faces:{faces((5, 5))}")
    assert said.has("no action left").reply.pings == [gm.id]
    await ana.refused("[Apply]", "only a GM")
    await gm("[Decline]")
    await gm.refused("[Apply]", "already been used")
    (await gm("/wounds character:Wolf 2")).has("Physical 0/11")


async def test_a_target_cannot_void_a_rolled_hit(group, gm, ana, ben):
    await gm("/initiative end")
    with group.dice(2, 2, 2):
        said = await ana(f"/attack Shandrah faces:{faces((1, 5))}")
    assert said.has("not in a fight together", "would deal 6 Physical").reply.pings == [ben.id]
    await ben("/defend dodge")
    await ben("/character set armor 9")
    (await ben("[Apply]")).has("Physical 6/11")
    await ben.refused("/undo", "dice decided")


async def test_healing_an_ally_is_an_offer(gm, ana, ben):
    await gm("/damage stun 5 party")
    said = await ben("/heal stun 2 party")
    assert said.has("Shandrah heals 2 Stun", "Dhagarr would heal 2 Stun").reply.pings == [ana.id]
    await ben.refused("[Apply]", "not yours")
    (await ana("[Apply]")).has("Stun 3/12")
    await ben("/heal all target:Dhagarr")
    (await ana("[Decline]")).has("Declined")
    (await ana("/wounds")).has("Stun 3/12")


async def test_the_damage_form_resists_with_armor_unless_told_not_to(group, gm):
    for resist, dice, left in (("armor", (5, 2, 2, 2, 2, 2, 2), "Physical 10/12"), ("none", (), "Physical 11/12")):
        await gm("/heal all target:Dhagarr")
        await gm("/oppose 2d against:1d target:Dhagarr character:Ogre faces:5 5 2")
        assert (await gm("[Damage]")).form.fields[3].value == "armor"
        with group.dice(*dice):
            (await gm(f"submit Dhagarr | 4+7 | physical | {resist}")).has(left)


async def test_aurora_has_no_attacks(cy):
    await cy("/character create Vesna stats:pilot 3d system:aurora")
    await cy.refused("/attack Ogre", "no attacks", "/oppose")


async def test_the_unconscious_choose_no_defence(ana):
    await ana("/damage stun 12")
    await ana.refused("/defend dodge", "Dhagarr is Unconscious, and cannot defend")


async def test_a_weapons_name_may_look_like_its_figures(group, ana):
    await ana("/character set weapon mk2 spear 7P")
    with group.dice(5, 2, 2, 2, 2, 2, 2, 2):
        (await ana("/attack Shandrah weapon:MK2 SPEAR")).has("8 Physical")


async def test_an_attack_on_several_says_first_whom_it_is_against(gm, fight):
    assert (await gm("/attack Wolf* character:Dhagarr")).text.startswith("Dhagarr against Wolf 1, Wolf 2 and Wolf 3")


@pytest.mark.parametrize(("typed", "resists"), [("Armour", True), ("", True), ("no", False), ("-", False)])
async def test_the_damage_form_resists_unless_told_not_to(gm, typed, resists):
    await gm("/oppose 1d against:1d character:Shandrah target:Dhagarr faces:5 2")
    await gm("[Damage]")
    assert ("Resists 11" in await gm(f"submit Dhagarr | 4+7 | physical | {typed} | 0")) == resists
