"""What waits for a member, as `/wounds` and `/gm screen` list it."""

from bot.storage.database import Reader
from bot.table import limits


async def test_an_offer_is_listed_for_whoever_must_answer_until_they_have(group, gm, ana, ben):
    await ben("/damage stun 3")
    await ana("/heal stun 2 target:Shandrah")
    await group.restart()
    (await ana("/wounds")).lacks("Waiting")
    (await gm("/gm screen")).lacks("Waiting")
    assert (await ben("/wounds")).has("Waiting", "would heal 2 Stun").buttons == ["Share", "Apply", "Decline"]
    assert not (await ben("[Apply]")).has("Stun 1/12").private
    (await ben("/wounds")).lacks("Waiting")
    await ben("/undo")
    (await ben("/wounds")).has("Waiting")
    (await ben("[Share]")).lacks("Waiting")


async def test_what_is_undone_is_not_listed(gm, ana, ben):
    await ana("/damage stun 3")
    await ana("/heal stun 2 target:Dhagarr, Shandrah")
    await ana("/undo")
    (await ben("/wounds")).lacks("Waiting")
    await ana("[Redo]")
    (await ben("/wounds")).has("Waiting")


async def test_a_duel_has_only_the_buttons_that_work_and_goes_when_it_lapses(ana, ben):
    await ana("/duel Shandrah")
    assert (await ben("/wounds")).has("challenges").buttons == ["Share", "Accept", "Decline"]
    await ana("/character give cy")
    (await ben("/wounds")).lacks("Waiting")


async def test_a_challenge_is_listed_once_for_each_who_has_yet_to_answer(ana, ben, cy):
    await cy("/character create Tam stats:body 2")
    await ana("/oppose body against:body target:Shandrah, Tam")
    await ben("/wounds")
    await ben("[Answer]")
    (await ben("/wounds")).lacks("Waiting")
    assert (await cy("/wounds")).buttons == ["Share", "Answer"]
    await cy("[Answer]")
    (await cy("/wounds")).lacks("Waiting")


async def test_a_secret_challenge_is_listed_once_it_is_revealed(ana, ben):
    await ana("/oppose body against:body target:Shandrah visibility:secret")
    (await ben("/wounds")).lacks("Waiting")
    await ana("[Reveal]")
    (await ben("/wounds")).has("Waiting")


async def test_a_turn_is_listed_with_its_controls(gm, ana, ben, fight):
    (await ben("/wounds")).lacks("Waiting")
    assert (await ana("/wounds")).has("Waiting", "Dhagarr's turn").menus
    await ana("[Next]")
    await ben("/initiative next")
    assert "Next" in (await gm("/gm screen")).has("Waiting", "Wolf 1").buttons


async def test_what_waits_elsewhere_is_only_pointed_to_and_never_backstage(group, ana, ben):
    backstage = group.person("gm", channel="backstage")
    await backstage("/character create Spy stats:body 2 npc:true")
    await backstage("/oppose body target:Shandrah character:Spy")
    await backstage("/initiative start")
    await backstage("/initiative join character:Shandrah")
    (await ben("/wounds")).lacks("Waiting")
    await group.person("ana", channel="tavern")("/duel Shandrah")
    assert (await ben("/wounds")).has("Something in #tavern").lacks("Dhagarr").buttons == ["Share"]


async def test_several_are_numbered_and_the_oldest_make_room(ana, ben, monkeypatch):
    monkeypatch.setattr(limits, "AWAITED", 6)
    for amount in range(1, 8):
        await ana(f"/heal stun {amount} target:Shandrah")
    said = (await ben("/wounds")).has("(1) Shandrah would heal 3 Stun", "Older ones").lacks("2 Stun")
    assert said.buttons[-2:] == ["Apply: 5", "Decline: 5"]
    await ben("[Decline: 5]")
    (await ben("/wounds")).has("(1) Shandrah would heal 2 Stun").lacks("Older ones")


async def test_it_keeps_to_its_campaign(group, ben):
    gm, ana_there, ben_there = (group.person(name, channel="side") for name in ("gm", "ana", "ben"))
    await gm("/campaign start Sky")
    await ben_there("/character create Bo stats:body 2")
    await ben_there("/damage stun 2")
    await ana_there("/heal stun 1 target:Bo")
    (await ben("/wounds")).lacks("Waiting")
    await ben_there("/wounds")
    (await ben_there("[Apply]")).has("Bo", "Stun 1/11")


async def test_a_death_save_is_listed_once_while_any_is_due(gm, cy):
    await cy("/character create Ash stats:hp 5 system:avalore")
    for _ in range(3):
        await gm("/damage hp 5 target:Ash")
    assert (await cy("/wounds")).has("Waiting", "Death save ·").buttons == ["Share", "Death save"]


async def test_whoever_comes_back_is_told_whose_turn_it_is(gm, ben, fight):
    (await ben("/wounds")).has("Round 1", "Dhagarr's turn").lacks("Waiting")
    await gm("/initiative add wolf score:20 hidden:true")
    (await ben("/wounds")).lacks("Wolf 4")


async def test_a_packs_turn_is_named_as_on_its_card(fight, gm):
    await gm("/initiative next")
    await gm("/initiative next")
    (await gm("/gm screen")).has("Wolf 1 to Wolf 3's turn")


async def test_however_many_offers_wait_the_journal_is_asked_once(ana, ben, monkeypatch):
    for amount in (1, 2, 3):
        await ana(f"/heal stun {amount} target:Shandrah")
    queries, rows = [], Reader.rows
    monkeypatch.setattr("bot.storage.store.TRUSTED_SECONDS", 60)
    monkeypatch.setattr(Reader, "rows", lambda *given: queries.append(given) or rows(*given))
    (await ben("/wounds")).has("would heal 1 Stun", "would heal 3 Stun")
    assert len(queries) == 1
