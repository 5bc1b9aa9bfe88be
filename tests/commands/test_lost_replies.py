import time

import pytest


@pytest.fixture(autouse=True)
async def lose_the_reply_to_damage(group, ana, monkeypatch):
    serve, served = group.host.serve, []

    async def keeping(call, body):
        served.append(call)
        return await serve(call, body)

    monkeypatch.setattr(group.host, "serve", keeping)
    await ana("/character create Dhagarr stats:body 4, willpower 3")
    said = await ana("/damage stun 3")
    await group.host.note_lost(served[-1], said.reply)


async def test_only_the_same_command_by_the_same_member_is_recalled_and_only_once(gm, ana):
    (await ana("/damage stun 1")).has("Stun 4/12")
    assert (await ana("/damage stun 3")).has("Stun 3/12", "Already done").buttons == ["Undo"]
    (await ana("/damage stun 3")).has("Stun 7/12")


async def test_after_a_minute_it_applies_afresh(group, ana):
    group.host.clock = lambda: time.time() + 61
    (await ana("/damage stun 3")).has("Stun 6/12")


async def test_once_undone_it_applies_afresh(ana):
    await ana("/undo")
    (await ana("/damage stun 3")).lacks("Already done")
    (await ana("/wounds")).has("Stun 3/12")


async def test_someone_elses_erasure_takes_its_words_but_still_stops_the_repeat(ana, ben):
    await ben("/data forget-me")
    await ben("[Confirm]")
    (await ana("/damage stun 3")).has("Already done").lacks("Dhagarr")
    (await ana("/wounds")).has("Stun 3/12")
