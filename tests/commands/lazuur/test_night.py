"""A night's rest, and the refusals of Luck."""

import pytest

from engine.dice.budget import DICE
from tests.support.dice import seeded


@pytest.fixture(autouse=True)
async def dhagarr(ana):
    await ana("/character create Dhagarr stats:body 2, willpower 1, luck 3")


async def test_stun_goes_hour_by_hour_and_then_physical(ana):
    await ana("/damage stun 3")
    await ana("/damage physical 2")
    said = await ana("/rest night faces:5 2  2 2 2  5 5 2  5 2 2 2")
    said.has("recovers 3 Stun and 1 Physical · 11 hours", "Stun 0/11", "Physical 1/11", "Hour 3", "Physical rest")
    await ana.refused("/rest night", "today's Physical rest")
    await ana.refused("/undo", "dice decided")


async def test_twice_the_hits_halve_each_part(ana):
    await ana("/damage stun 1")
    await ana("/damage physical 1")
    (await ana("/rest night faces:5 5 2  5 5 2 2")).has("4 hours 30 minutes")
    await ana.refused("/rest night", "no damage to recover from")


async def test_the_physical_rest_is_taken_once_a_day(ana):
    await ana("/damage physical 2")
    await ana("/rest night faces:2 2 2 2")
    await ana("/damage stun 1")
    (await ana("/rest night faces:5 2 2")).has("recovers 1 Stun · 1 hour", "Physical 2/11", "/gm new-day")


async def test_a_day_of_no_progress_ends_it(group, ana):
    await ana("/damage stun 2")
    await ana("/damage physical 1")
    with group.dice(*[2] * 23, 5, *[2] * 24):
        (await ana("/rest night modifier:-2")).has("recovers 1 Stun · 48 hours", "no progress", "Physical 1/11")
    (await ana("/rest night modifier:-3")).has("recovers nothing · 24 hours", "no progress")


async def test_an_assist_helps_the_first_hour_only(ana):
    await ana("/damage stun 2")
    await ana("/assist heal: recovery + logic + 1 target:Dhagarr faces:5")
    (await ana("/rest night faces:5 2 2 2  5 2 2")).has("2 hours", "1 assist")


@pytest.mark.parametrize("seed", range(8))
async def test_a_night_comes_to_what_its_single_rests_would(group, gm, ana, seed):
    await ana(f"/damage stun {1 + seed}")
    await ana(f"/damage physical {1 + seed % 2}")
    group.host.dice = seeded(seed)
    await ana("/rest night modifier:+2 boon")
    after_a_night = await group.state()
    await gm("/undo member:ana")
    group.host.dice = seeded(seed)
    while "Rest again" in (await ana("/rest stun modifier:+2 boon")).buttons:
        pass
    await ana("/rest physical modifier:+2 boon")
    assert await group.state() == after_a_night


async def test_a_recovery_assist_waits_for_the_night(ana):
    await ana("/damage stun 1")
    await ana("/assist heal: recovery + logic + 1 target:Dhagarr faces:5")
    (await ana("/roll body")).lacks("assist")
    (await ana("/rest night faces:5 2 2 2")).has("1 assist")


async def test_a_party_rests_side_by_side(gm, ana, ben, cy):
    await ben("/character create Trudy stats:body 1, willpower 1")
    await cy("/character create Ygirr stats:body 1")
    await gm("/damage stun 1 target:Dhagarr, Trudy")
    await ana.refused("/rest night party", "not yours")
    said = await gm("/rest night party faces:5 2 2  2 2  5 2")
    said.has("The rest takes 2 hours", "Dhagarr recovers 1 Stun · 1 hour", "Ygirr has no damage")


async def test_an_npcs_night_is_for_gms(gm, ana):
    await gm("/character create Wolf stats:body 1, willpower 1 npc:true")
    await gm("/damage stun 2 target:Wolf, Dhagarr")
    said = await gm("/rest night Dhagarr, Wolf faces:5 5 2  2 2  5 2  5 2")
    assert not said.has("Wolf rests").lacks("3 hours", "Hour 2", "Body 1").private
    await gm("/undo")
    assert (await gm("/rest night Wolf faces:5 5")).has("recovers 2 Stun · 1 hour").private


async def test_a_night_past_one_commands_dice_goes_on_at_a_press(group, gm):
    await gm("/character create Ogre stats:body 50, willpower 50 npc:true copies:6")
    await gm("/damage stun 2 target:Ogre*")
    hour = [5, *[2] * 99]
    with group.dice(*hour * (DICE // 100)):
        (await gm("/rest night Ogre*")).has("Ogre 5 recovers 2 Stun", "all that one command can roll").lacks("Ogre 6")
    with group.dice(*hour * 2):
        assert "Rest on" not in (await gm("[Rest on]")).has("Ogre 6 recovers 2 Stun · 2 hours").buttons


async def test_a_crowd_rests_a_hundred_at_a_time(gm):
    await gm("/character create Rat stats:body 1 npc:true copies:100")
    await gm("/damage stun 1 target:Rat*, Dhagarr")
    await gm("/rest night Rat*, Dhagarr modifier:-9")
    (await gm("[Rest on]")).has("Dhagarr recovers nothing").lacks("Rat")


async def test_refusals_of_luck_say_what_to_do(ana):
    await ana.refused("/luck spend 4", "only 3 left", "/luck regain")
    await ana.refused("/luck regain 1", "already full", "/character set luck 4")


async def test_a_partys_night_leaves_out_the_hours(gm, ben):
    await ben("/character create Bo stats:body 2")
    await gm("/damage stun 1 target:party")
    said = await gm("/rest night party faces:5 2 2  5 2 2")  # One hit each.
    said.has("Bo recovers 1 Stun", "Dhagarr recovers 1 Stun", "Stun 0/11").lacks("Hour 1", "Wound penalty")
