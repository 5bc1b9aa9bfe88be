"""Grapples and falls among three, and a whole fight."""

from random import Random

import pytest

from bot.table.records import Character
from tests.support.monkey import USABLE, some_line, some_press

BRAWLING = ("maneuver", "stealth", "attack", "defend evade", "defend block", "damage hp", "heal hp", "initiative next")


async def grapple(gm, grappler, held):
    await gm(f"/maneuver grapple {held} character:{grappler} faces:10 10")


async def test_a_struggle_is_against_the_earliest_grappler(gm, ben):
    await grapple(gm, "Cael", "Bryn")
    await grapple(gm, "Ash", "Bryn")
    (await ben("/wounds")).has("Grappled by Cael and Ash", "cannot move", "dragged")
    (await ben("/maneuver struggle faces:4 4 5 5")).has("Breaks free", "Cael's contest", "Grappled by Ash")
    (await ben("/maneuver struggle faces:5 5 5 5")).has("Ash holds on").lacks("Breaks free")
    (await ben("/condition remove grappled")).has("HP 20/20")
    (await gm("/party")).lacks("Grappled", "Grappling")


async def test_falling_or_deletion_ends_every_grapple_and_undo_restores_them(group, gm):
    await grapple(gm, "Ash", "Bryn")
    await grapple(gm, "Bryn", "Cael")
    before = await group.state()
    for line in (
        "/condition add prone target:Bryn",
        "/character delete Bryn",
        "/maneuver shove Bryn character:Ash faces:10 10",
        "/maneuver topple Ash character:Bryn faces:9 9 1 2 9 9",
    ):
        await gm(line)
        (await gm("/party")).lacks("Grappled", "Grappling")
        await group.restart()
        await gm("/undo")
        assert await group.state() == before


async def test_what_a_maneuver_needs(ana, cy):
    for line, reason in {
        "struggle": "Nobody holds Ash",
        "shield": "holds nobody",
        "release": "holds nobody",
        "stand": "already standing",
        "retrieve": "dropped nothing",
        "limited": "not in a fight",
        "disarm Bryn": "does not hold Bryn",
        "pull Bryn": "Whip or Meteor Hammer",
        "shove Ash": "both sides",
    }.items():
        await ana.refused(f"/maneuver {line}", reason)
    await ana.refused("/maneuver grapple Bryn weapon:mace", "Unarmed or Whip")
    await ana.refused("/defend block", "no shield")
    await ana.refused("/attack Cael faces:6 6", "needs 3 faces", "The order is")
    (await cy("/maneuver grapple Ash faces:2 3")).has("Unarmed")


async def test_a_three_sided_brawl(gm, ana, ben, cy, fight):
    (await ana("/maneuver grapple Cael faces:5 5 5 5 5 5")).has("Cael is Grappled")
    (await ana("/maneuver disarm Cael weapon:*hat* faces:5 5 5 5")).has("Disarmed", "*hat*").lacks("Grappled")
    await ana("[Next]")
    (await ben("/maneuver topple Ash faces:6 6 2 2 9 9")).has("HP 19/20", "Bryn is Prone")
    (await ben("/wounds")).has("Prone", "cannot move or make reaction attacks")
    await ben.refused("/maneuver grapple Ash", "Bryn is Prone")
    (await ben("/maneuver stand")).lacks("Prone", "Beyond")
    await ben("[Next]")
    (await cy("/maneuver pull Bryn faces:5 4 5 5 5 5")).has("Pulled", "HP 16/20")
    await cy("/defend evade")
    (await cy("[Next]")).has("Round 2")

    (await ana("/maneuver shove Bryn faces:10 10")).has("3 m", "Prone", "HP 13/20")
    await ana.refused("/maneuver topple Cael", "already used a Limited")
    await ben.refused("/maneuver stand", "for free")
    await ben.refused("/attack Ash", "Prone", "out of turn")
    await ben.refused("/maneuver shove Ash", "Prone", "out of turn")
    (await ana("/attack Cael faces:7 7 6 6 2")).has("Graze", "HP 8/9")
    (await ana("[Next]")).has("2 m").lacks("Prone")
    (await ben("/maneuver grapple Ash faces:6 6 9 9 2 2")).has("Ash is Grappled")
    (await ben("[Next]")).lacks("Evading")
    await cy("/stealth hide faces:9 9")
    (await cy("/attack Bryn faces:1 2 5 5")).has("Sneak Attack", "HP 9/20")  # Bryn's Perception fails.
    await cy("[Next]")

    await ana("/attack Cael weapon:polearm faces:10 10")
    (await cy("[Apply]")).has("HP 0/9", "Critical condition")
    await ana("[Next]")
    (await ben("/maneuver release")).lacks("Grappled")
    await ben("/defend block")
    (await gm("/initiative end")).has("3 rounds")
    (await ben("/wounds")).lacks("Blocking")


async def test_the_human_shield_takes_blocked_hits_with_their_own_armour(group, gm, ana, ben, fight):
    await grapple(gm, "Ash", "Cael")
    (await ana("/maneuver shield")).has("Ash uses Cael as a shield", "2d10 - 1")
    (await ana("/initiative show")).has("1 action left")
    await ana("[Next]")
    said = await ben("/attack Ash weapon:unarmed faces:7 7 6 6")
    said.has("Hit", "Ash's human shield: Total 11", "HP 19/20")
    before = await group.state()
    (await gm("/attack Ash character:Bryn weapon:mace faces:7 7 7 6 2")).has("Blocked", "Cael takes 2", "HP 7/9")
    await gm("/undo")
    assert await group.state() == before
    await gm("[Next]")
    (await gm("/attack Ash character:Cael faces:9 9")).has("Hit").lacks("Blocked")
    (await gm("[Next]")).has("Ash's turn", "Human shield").lacks("has ended")
    (await gm("/attack Ash character:Bryn faces:10 10")).has("Ash takes 1")
    (await gm("/maneuver grapple Ash character:Bryn faces:7 7 9 9")).has("Blocked").lacks("takes")


async def test_the_human_shield_ends_with_the_grapple_or_another_defence(gm, ana):
    await grapple(gm, "Ash", "Bryn")
    for ending in ("/defend evade", "/maneuver release"):
        await ana("/maneuver shield")
        await ana(ending)
        (await ana("/wounds")).lacks("Human shield")


async def test_it_is_the_shield_who_answers_and_only_once(gm, ana, ben, cy):
    await grapple(gm, "Ash", "Bryn")
    await ana("/maneuver shield")
    said = await cy("/attack Ash, Bryn area:true faces:7 7 9 9")
    assert list(said.reply.pings) == [ben.id]
    await ana.refused("[Apply]", "not yours")
    (await ben("[Apply]")).has("Bryn takes 4", "HP 12/20")


async def test_a_spell_grapples_with_no_grappler(gm, ben):
    await gm("/condition add Grappled target:Bryn")
    (await ben("/roll finesse faces:5 5")).has("Total 9", "3 grapple")
    (await gm("/attack Bryn character:Ash faces:5 5")).has("Total 12").lacks("target held")
    await ben.refused("/maneuver struggle", "No grappler")
    (await gm("/condition remove grappled target:Bryn")).has("rid of Grappled")
    (await ben("/wounds")).lacks("Grappled")


@pytest.mark.parametrize("seed", range(3))
async def test_any_brawl_keeps_its_grapples_sound_and_an_npcs_sheet_secret(group, gm, ana, ben, cy, fight, seed):
    await gm("/character create Ogre npc:true stats:hp 737, armour heavy, weapon Skullsplitter (mace)")
    await gm("/initiative join character:Ogre")
    chance, commands = Random(seed), [command for command in USABLE if command.name.startswith(BRAWLING)]
    for _ in range(200):
        line = some_line(chance, ["Ash", "Bryn", "Cael", "Ogre"], chance.choice(commands))
        person = chance.choice([gm, gm, gm, ana, ben, cy])
        said = await person.attempt(some_press(chance, group.session) if chance.random() < 0.5 else line)
        if person is not gm or not said.private:
            said.lacks("737", "Skullsplitter", "heavy armour")
    trackers = {
        character.id: character.tracker
        for character in (await group.state()).values()
        if isinstance(character, Character)
    }
    holds = sorted((key, held) for key, tracker in trackers.items() for held in tracker.holding)
    assert holds == sorted(
        {(holder, key) for key, tracker in trackers.items() for holder in tracker.held_by if holder != key}
    )
    assert not any(tracker.prone and tracker.holding for tracker in trackers.values())
    assert all(tracker.holding for tracker in trackers.values() if tracker.stance == "shield")
