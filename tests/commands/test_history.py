"""Who sees what in the history and the statistics, and in which channel."""

import pytest


@pytest.fixture
async def backstage(group, gm, ana, ben):
    """The GM, in a channel that the players do not read."""
    await ana("/character create Dhagarr stats:body 4, willpower 3, perception 3")
    await ben("/character create Trudy stats:body 2")
    await gm("/character create Duke stats:body 7, perception 6 npc:true")
    return group.person("gm", channel="backstage")


async def test_it_says_what_was_rolled_but_not_an_npcs_traits(gm, ana, backstage):
    await ana("/roll perception")
    await gm("/roll perception character:Duke")
    (await ana("/history")).has("Perception 3", "Duke").lacks("Perception 6")


async def test_an_entry_is_known_in_its_channel_and_that_channels_threads(group, gm, ana, backstage):
    await backstage("/roll perception # poison character:Duke")
    (await ana("/history")).lacks("Duke", "poison")
    assert await ana.suggest("/history character:du") == []
    await ana.refused("/history character:Duke", "Nobody here")
    (await gm("/history")).has("Duke", "poison")
    (await group.person("ana", channel="aside", parent="backstage")("/history character:Duke")).has("poison")


async def test_a_thread_keeps_its_entries_from_its_channel(group, ana, backstage):
    await group.person("gm", channel="whispers", parent="table")("/roll 3d # poison character:Duke")
    (await ana("/history")).lacks("Duke", "poison")


async def test_players_see_their_own_commands_and_their_own_part_anywhere(group, ana, backstage):
    await group.person("ana", channel="tavern")("/roll 3d # darts")
    await backstage("/damage stun 2 target:Duke, Dhagarr, Trudy")
    (await ana("/history")).has("darts", "Dhagarr takes 2 Stun").lacks("Duke", "Trudy takes")
    (await ana("/history character:Trudy")).lacks("takes")


async def test_an_npcs_history_does_not_tell_what_it_did_elsewhere(gm, ana, backstage):
    await gm("/roll 3d character:Duke")
    await backstage("/damage stun 2 target:Duke, Dhagarr")
    (await ana("/history character:Duke")).lacks("takes")


async def test_a_change_in_the_way_tells_only_the_players_own_part(ana, backstage):
    await ana("/damage stun 1")
    await backstage("/damage stun 2 target:Duke, Dhagarr")
    (await ana.refused("/undo", "in the way", "Dhagarr takes 2")).lacks("Duke")


async def test_undoing_from_another_channel_makes_nothing_public(gm, ana, backstage):
    await backstage("/damage stun 2 target:Duke")
    assert (await gm("/undo")).private
    (await ana("/history")).lacks("Duke")
    assert await ana.suggest("/history character:du") == []


async def test_someone_who_is_no_longer_a_gm_loses_the_gms_history(group, gm):
    await gm("/setup gm-role storyteller")
    teller = group.person("teller", role="storyteller")
    await teller("/character create Lich stats:body 7 npc:true")
    (await teller("/history")).has("Lich")
    (await group.person("teller")("/history")).lacks("Lich")


@pytest.mark.parametrize(("game", "stats", "track"), [("lazuur", "body 7", "stun"), ("avalore", "hp 30", "hp")])
async def test_healing_an_npc_shows_what_was_asked_and_not_what_it_needed(gm, ana, game, stats, track):
    await gm(f"/character create Ogre stats:{stats} npc:true system:{game}")
    await gm(f"/damage {track} 2 target:Ogre")
    (await gm(f"/heal {track} 9 target:Ogre")).has("9").lacks("2", "7")
    (await ana("/history")).has("heals 9").lacks("heals 2")


async def test_an_npcs_armour_die_stays_out_of_public_statistics(group, gm, ana):
    await gm("/setup system avalore")
    await ana("/character create Ash stats:dex 2")
    await gm("/character create Ogre stats:armour heavy npc:true")
    await gm("/damage hp 1 target:Ogre")
    for attacker in (ana, gm):
        with group.dice(9, 9, 2):
            await attacker("/attack Ogre weapon:mace character:Ash")
    (await gm("/stats")).has("d3")
    for member in ("gm", "ana"):
        (await ana(f"/stats member:{member}")).lacks("d3")


async def test_players_see_their_own_part_of_a_change_that_was_private_for_an_npcs_sake(ana, ben, backstage):
    assert (await backstage("/character set willpower 5 character:Duke, Dhagarr")).private
    (await ana("/history")).has("Dhagarr's sheet changes: Willpower 5").lacks("Duke", "Someone")
    (await ben("/history")).lacks("Willpower 5")
    (await ben("/history character:Dhagarr")).lacks("Willpower 5")


async def test_a_change_by_secret_dice_shows_without_them(gm, ana, backstage):
    await ana("/luck spend 1")
    await gm("/roll perception # poison character:Dhagarr visibility:secret faces:6 6 6 6")
    (await ana("/history")).lacks("A change")
    await gm("[Regain Luck]")
    (await ana("/history")).has("A change to your character").lacks("poison", "regains")


async def test_it_says_what_was_rolled_in_opposed_and_extended_tests(gm, ana, backstage):
    await gm("/oppose perception against:willpower target:Dhagarr character:Duke")
    await ana("/extended start Raft threshold:20")
    await ana("/extended roll Raft dice:body + 2")
    (await ana("/history")).has("Willpower 3", "Body 4 + 2").lacks("Perception 6")
