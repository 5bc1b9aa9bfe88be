import asyncio

import pytest
from sqlalchemy import select, text, update

from bot.pipeline.host import system_dice
from bot.storage.database import file_of
from bot.storage.entry import as_json
from bot.storage.errors import Conflict, Uncertain
from bot.storage.journal_queries import _BY_IDS
from bot.storage.models import entries
from bot.storage.snapshot import Commit
from bot.storage.writer import save
from bot.table.records import Settings
from tests.support.group import Group


async def test_the_writer_is_set_up_for_durability(group, url):
    sqlite = {"PRAGMA journal_mode": "wal", "PRAGMA synchronous": 2, "PRAGMA foreign_keys": 1}
    wanted = sqlite if file_of(url) else {"SHOW synchronous_commit": "on"}
    found = await group.host.store.writer.transact(
        lambda connection: [connection.scalar(text(query)) for query in wanted]
    )
    assert found == list(wanted.values())


async def test_servers_are_separate(group, ana):
    await ana("/character create Dhagarr stats:body 4")
    elsewhere = group.person("ana", server=2)
    await elsewhere.refused("/wounds character:Dhagarr", "Dhagarr")
    await elsewhere.refused("[Undo]", "expired")
    (await elsewhere("/history")).lacks("Dhagarr")


async def test_simultaneous_commands_lose_no_update(group, ana):
    await ana("/character create Dhagarr stats:willpower 99")
    await asyncio.gather(*(ana("/damage stun 1") for _ in range(50)))
    await group.restart()
    (await ana("/wounds")).has("Stun 50/60")


async def test_a_second_writer_is_caught_by_the_revision(url, ana):
    await ana("/character create Dhagarr stats:body 4, willpower 3")
    other = Group(url)
    await other.person("ana")("/damage stun 2")
    (await ana("/damage stun 3")).has("Stun 5/12")
    await other.host.close()


async def test_one_bad_commit_does_not_fail_its_batch(group):
    store = group.host.store
    snapshots = [await store.load(server) for server in (1, 2, 3)]
    snapshots[1].revision = 7
    place, settings = (0, "settings", ""), Settings("", gm_role=5)
    commits = [Commit(snapshot, "guild", 0, {place: settings}, {place: as_json(settings)}) for snapshot in snapshots]
    for commit in commits:
        store.commit(commit, 0)
    results = await asyncio.gather(*(commit.saved() for commit in commits), return_exceptions=True)
    assert [type(result) for result in results] == [type(None), Conflict, type(None)]
    assert [len(await group.state(server)) for server in (1, 2, 3)] == [1, 0, 1]


async def test_the_cache_is_bounded_and_an_evicted_server_comes_back(url, monkeypatch):
    monkeypatch.setattr("bot.storage.store.CACHE_BYTES", 8000)
    group = Group(url)
    for server in range(1, 6):
        await group.person("ana", server=server)(f"/character create Hero {server} stats:body 4")
    assert group.host.store.cached(1) is None
    (await group.person("ana", server=1)("/wounds")).has("Hero 1")
    await group.host.close()


async def test_a_refresh_finds_another_writers_changes(url, group, ana):
    await ana.refused("/wounds", "character")
    other = Group(url)
    await other.person("ana")("/character create Dhagarr stats:body 4")
    await other.host.close()
    await group.host.store.refresh(1)
    (await ana("/wounds")).has("Dhagarr")


async def test_a_commit_that_landed_before_its_connection_broke_is_answered_as_done(group, ana, monkeypatch):
    await ana("/character create Dhagarr stats:body 4, willpower 3")
    writer = group.host.store.writer
    transact = writer.transact

    async def cut_off_once(work):
        monkeypatch.undo()
        await transact(work)
        raise Uncertain

    monkeypatch.setattr(writer, "transact", cut_off_once)
    (await ana("/damage stun 3")).has("Stun 3/12")
    (await ana("/damage stun 1")).has("Stun 4/12")


async def test_one_servers_commands_share_a_transaction_and_nothing_shows_before_it(group, ana, monkeypatch):
    await ana("/character create Dhagarr stats:willpower 99")
    batches = []
    monkeypatch.setattr("bot.storage.writer.save", lambda *given: (batches.append(len(given[1])), save(*given)))
    async with group.host.store.writer.idle():
        hits = [asyncio.create_task(ana("/damage stun 1")) for _ in range(20)]
        reads = [asyncio.create_task(ana(line)) for line in ("/wounds", "/history")]
        done, _ = await asyncio.wait([*hits, *reads], timeout=0.5)
        assert not done
    await asyncio.gather(*hits)
    (await reads[0]).has("Stun 20/60")
    (await reads[1]).has("takes 1 Stun")
    assert len(batches) < 10


async def test_what_was_built_on_a_failed_commit_is_neither_saved_nor_shown(group, ana, monkeypatch):
    await ana("/character create Dhagarr stats:body 4, willpower 3")

    def failing(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr("bot.storage.writer.save", failing)
    lines = ("/damage stun 1", "/damage stun 2", "/wounds")
    first, second, read = await asyncio.gather(*map(ana.attempt, lines))
    first.has("nothing was changed")
    second.has("nothing was changed")
    read.has("Stun 0/12")
    monkeypatch.undo()
    (await ana("/damage stun 4")).has("Stun 4/12")


async def unanswered(group):
    rows = await group.host.store.reader.rows(select(entries.c.id).where(entries.c.unanswered.is_not(None)))
    return [entry for (entry,) in rows]


@pytest.fixture
async def marked(group, ana):
    """The id of an entry whose reply is not yet known to have arrived."""
    await ana("/character create Dhagarr stats:body 4, willpower 3")
    await group.host.store.writer.execute(update(entries).values(unanswered="typed meant"))
    (entry,) = await unanswered(group)
    return entry


async def test_a_delivery_mark_rides_with_the_next_transaction(group, ana, marked, monkeypatch):
    saved = []

    def noting(connection, commits, answered):
        saved.append((len(commits), answered))
        save(connection, commits, answered)

    monkeypatch.setattr("bot.storage.writer.save", noting)
    monkeypatch.setattr("bot.storage.writer._MOMENT", 3600)
    group.host.store.writer.note_answered(marked)
    await ana("/history")
    await ana("/damage stun 1")
    assert saved == [(1, [marked])]
    assert await unanswered(group) == []


async def test_a_delivery_mark_is_saved_alone_when_nothing_follows(group, marked):
    group.host.store.writer.note_answered(marked)
    async with asyncio.timeout(60):
        while await unanswered(group):  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_a_stop_saves_the_delivery_marks_that_wait(group, marked, monkeypatch):
    monkeypatch.setattr("bot.storage.writer._MOMENT", 3600)
    group.host.store.writer.note_answered(marked)
    await group.restart()
    assert await unanswered(group) == []


def test_the_systems_dice_do_not_repeat_when_their_store_is_refilled():
    dice = system_dice()
    throws = {tuple(dice.roll(64, 6)) for _ in range(1000)}
    assert len(throws) == 1000
    assert {face for throw in throws for face in throw} == {1, 2, 3, 4, 5, 6}


async def test_a_recap_finds_its_entries_by_id_and_walks_no_journal(group):
    if file_of(group.url) is None:
        pytest.skip("It is SQLite's planner that would walk it")
    query = _BY_IDS.params(ids=list(range(20)), server=1, campaign=0).compile(compile_kwargs={"literal_binds": True})
    plan = await group.host.store.reader.rows(text(f"EXPLAIN QUERY PLAN {query}"))
    assert "PRIMARY KEY" in plan[0].detail


async def test_a_server_that_left_the_cache_is_loaded_only_once_its_commit_is_saved(group, ana):
    await ana("/character create Dhagarr stats:body 4, willpower 3")
    store = group.host.store
    async with store.writer.idle():
        hit = asyncio.create_task(ana("/damage stun 3"))
        await asyncio.wait([hit], timeout=0.1)
        store.evict(1)
        assert store.cached(1) is None
        read = asyncio.create_task(ana("/wounds"))
        await asyncio.wait([read], timeout=0.1)
    await hit
    (await read).has("Stun 3/12")
