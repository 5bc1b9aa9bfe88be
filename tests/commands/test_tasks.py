"""Who may know of a task."""

import pytest


@pytest.fixture
async def backstage(group):
    """The GM, in a channel where they have started a plot."""
    gm = group.person("gm", channel="backstage")
    await gm("/extended start Poison the king threshold:10")
    return gm


async def test_a_player_cannot_tell_a_hidden_task_from_none(ana, group):
    lines = ("/extended roll Poison the king dice:3d", "/extended end poison", "/extended end Poisen the king")
    before = [(await ana.refused(line, "no task called")).text for line in lines]
    await group.person("gm", channel="backstage")("/extended start Poison the king threshold:10")
    assert [(await ana.refused(line, "no task called")).text for line in lines] == before
    assert await ana.suggest("/extended end p") == []
    (await ana("/extended list")).has("no tasks")


async def test_a_task_is_known_in_its_channel_and_that_channels_threads(group, backstage):
    (await group.person("ana", channel="backstage")("/extended list")).has("Poison the king")
    whisper = group.person("ana", channel="whisper", parent="backstage")
    (await whisper("/extended roll poison dice:1d faces:5")).has("Progress 1/10")
    await whisper("/extended start Find the cook threshold:3")
    (await group.person("ben", channel="backstage")("/extended list")).lacks("cook")


async def test_a_gm_lists_and_ends_a_hidden_task_in_private(gm, ana, backstage):
    assert (await gm("/extended list")).has("Poison the king", "in #backstage").private
    assert not (await backstage("/extended list")).private
    assert (await gm("/extended end poison")).private
    assert (await gm("/undo")).private
    (await ana("/history")).lacks("Poison")
    (await ana("/extended list")).lacks("Poison")


async def test_a_public_roll_makes_a_task_known_there(gm, ana, backstage):
    await gm("/extended roll poison dice:1d faces:5")
    assert not (await ana("/extended list")).has("Poison the king", "Progress 1/10").private


async def test_a_player_knows_their_own_task_anywhere(group, ana, ben):
    await group.person("ana", channel="cellar")("/extended start Dig a tunnel threshold:10")
    assert (await ana("/extended list")).has("Dig a tunnel").private
    assert await ana.suggest("/extended roll di") == ["Dig a tunnel"]
    (await ben("/extended list")).lacks("tunnel")


async def test_a_player_may_take_a_hidden_tasks_name(gm, ana, backstage):
    (await ana("/extended start poison the King threshold:4")).lacks("2")
    (await ana("/extended roll poison dice:1d faces:5")).has("Progress 1/4")
    assert await gm.suggest("/extended end poi") == ["poison the King", "Poison the king (2)"]
    (await backstage("/extended roll Poison the king dice:2d faces:5 5")).has("Progress 2/10")
    (await gm("/extended end Poison the king (2)")).has("Progress 2/10")
    (await ana("/extended list")).has("Progress 1/4")


async def test_a_finished_task_gives_way_to_a_new_one(ana):
    await ana("/extended start Bail threshold:1")
    await ana("/extended roll bail dice:1d faces:5")
    await ana("/extended start bail threshold:2")
    (await ana("/extended list")).has("Progress 0/2").lacks("Complete")


async def test_an_interval_with_no_unit_costs_one_tap(ana):
    await ana.refused("/extended start Deck 2 threshold:5 interval:2", "no unit")
    (await ana("[2 hours]")).has("Deck 2 · Progress", "Each roll takes 2 hours")
