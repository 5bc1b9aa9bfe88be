"""`/recap` tells what the players in the channel may know."""

import pytest


@pytest.fixture(autouse=True)
async def party(gm, ana, ben):
    await ana("/character create Dhagarr stats:body 4, willpower 3, luck 3")
    await ben("/character create Trudy stats:body 2, willpower 2")
    await gm("/character create Ogre stats:body 2, willpower 2 npc:true")


async def test_it_tells_fights_falls_wounds_luck_and_tasks(gm, ana):
    await gm("/initiative start")
    await gm("/initiative join character:Dhagarr score:5")
    await gm("/damage physical 11 target:Ogre")
    await gm("/damage physical 14 target:Trudy")
    await gm("/initiative end")
    await gm("/character delete Ogre")
    await ana("/luck spend 1")
    await ana("/extended start Mend the boat threshold:9")
    await ana("/character set body 6")
    await ana("/counter gold 12")
    said = await ana("/recap")
    said.has("Dhagarr · new · now Body 6 · was Body 4 · gold 12")
    said.has("A fight of 1 round", "Ogre and Trudy", "Dying", "Luck 2/3", "Mend the boat · Progress 0/9")
    assert said.private
    assert not (await ana("[Share]")).private


async def test_it_begins_after_the_last_break(group, gm, ana):
    await gm("/damage physical 11 target:Ogre")
    tomorrow = group.host.clock() + 24 * 60 * 60
    group.host.clock = lambda: tomorrow
    await ana("/character set body 5")
    (await ana("/recap")).has("Ogre")
    for _ in range(4):
        await ana("/damage stun 1")
    (await ana("/recap")).has("now Body 5", "was Body 4", "Stun 4/12").lacks("Ogre", "Trudy")


async def test_a_gm_is_told_no_more_than_the_players(group, gm):
    backstage = group.person("gm", channel="backstage")
    await backstage("/damage physical 11 target:Ogre")
    await backstage("/extended start Poison the king threshold:9")
    await backstage("/damage stun 2 target:Trudy")
    (await gm("/recap")).has("Stun 2/11").lacks("Ogre", "Poison")


async def test_a_fall_that_was_undone_is_not_told(gm):
    await gm("/damage physical 11 target:Ogre")
    await gm("/undo")
    (await gm("/recap")).lacks("Ogre")


async def test_a_large_party_still_fits_the_message_that_share_posts(gm):
    await gm("/character create A guard with a rather long name stats:body 2 copies:60 npc:false")
    await gm("/damage physical 11 target:A guard*")
    assert (await gm("/recap")).has("more").buttons == ["Share"]


async def test_it_leaves_out_what_is_as_it_should_be(ana):
    await ana("/luck spend 1")
    (await ana("/recap")).has("Dhagarr · Luck 2/3").lacks("Wound penalty", "Stun")
