import pytest


@pytest.fixture(autouse=True)
async def dhagarr(ana):
    await ana("/character create Dhagarr stats:body 4, willpower 3")


async def test_undo_goes_back_one_change_at_a_time_past_rolls(ana):
    await ana("/damage stun 1")
    await ana("/damage stun 2")
    await ana("/roll 5d")
    (await ana("/undo")).has("Undone: Dhagarr takes 2 Stun", "Stun 1/12")
    (await ana("/undo")).has("Stun 0/12")
    await ana("/undo")
    (await ana.refused("/undo")).has("nothing to undo")
    (await ana("/history")).has("undone")


async def test_the_button_serves_whoever_acted_and_gms_once(group, gm, ana, ben):
    await ana("/damage stun 3")
    await group.restart()
    await ben.refused("[Undo]", "someone else's")
    await ben.refused("/undo member:ana", "someone else's")
    assert not (await gm("[Undo]")).has("Stun 0/12").private
    (await ana.refused("[Undo]")).has("already been undone")


async def test_a_later_change_in_the_way_is_named(gm, ana):
    await gm("/damage stun 3 target:Dhagarr")
    await ana("/damage physical 1")
    (await gm.refused("/undo")).has("Dhagarr takes 1 Physical", "@ana")
    await gm("/undo member:ana")
    (await gm("/undo")).has("Stun 0/12")


async def test_undo_is_no_reroll(gm, ana):
    await ana("/damage stun 3 resist:body")
    (await ana.refused("/undo")).has("dice decided")
    await gm("/undo member:ana")


async def test_undo_is_as_public_as_the_change(gm):
    await gm("/character create Wolf stats:body 7 npc:true")
    await gm("/character set body 9 character:Wolf")
    assert (await gm("/undo")).has("Physical 0/14").private
    await gm("/damage physical 4 target:Wolf")
    assert not (await gm("/undo")).has("Unhurt").lacks("0/14").private


async def test_a_deleted_character_cannot_return_to_a_name_that_is_taken(ana, ben):
    await ana("/character delete Dhagarr")
    await ben("/character create dhagarr stats:body 1")
    (await ana.refused("/undo")).has("taken the name")
    await ben("/character rename Other")
    (await ana("/undo")).has("Stun 0/12")


async def test_the_buttons_of_an_undone_command_lapse(gm, ana):
    await ana("/damage stun 5")
    await ana("/rest stun faces:2 2 2 2 2 5")
    await gm("/undo member:ana")
    (await ana.refused("[Rest again]")).has("undone")


async def test_history_is_paged_newest_first(gm, ana):
    for number in range(12):
        await gm(f"/roll 1d # throw {number}")
    (await ana("/history")).has("throw 11", "throw 2").lacks("throw 1")
    (await ana("[Older]")).has("throw 1", "throw 0", "Dhagarr").lacks("throw 2")
    (await ana("[Newest]")).has("throw 11")
    (await ana("/history character:dh")).has("new Lazuur character").lacks("throw 11")
