"""What is erased is nowhere in the database, and the retention rules erase what they should."""

import time

from sqlalchemy import select

from bot.storage import retention
from bot.storage.database import file_of
from bot.storage.models import metadata
from bot.storage.retention import DAY
from tests.support.group import Group

NO_ROWS = repr([[] for _ in metadata.tables]).encode()


async def everything_stored(group):
    """Every row, and for SQLite every byte of its files too."""
    rows = [await group.host.store.reader.rows(select(table)) for table in metadata.sorted_tables]
    file = file_of(group.url)
    files = b"".join(path.read_bytes() for path in file.parent.glob(f"{file.name}*")) if file else b""
    return repr(rows).encode() + files


async def check_no_trace(group, person, *names):
    stored = await everything_stored(group)
    for trace in (str(person.id).encode(), person.id.to_bytes(8), *(name.encode() for name in names)):
        assert trace not in stored


async def leave_traces(gm, ana, ben):
    await ana("/character create Forgotten stats:body 2")
    await gm("/roll body character:Forgotten")
    await ana("/character delete Forgotten")
    await ana("/character create Oldname stats:body 4, perception 3")
    await ben("/character create Bryn stats:body 3")
    await gm("/damage stun 1 target:Oldname")
    await ana("/character rename Zyzzyva")
    await ana("/macro save quietly dice:5d")
    await ana("/roll quietly # moonlight visibility:gm")
    await ana("/assist 3d target:Bryn faces:5 5 5")
    await ben("/oppose 3d against:perception target:Zyzzyva")
    await ana("[Answer]")
    await gm("/initiative start")
    await gm("/initiative join party")
    await gm("/initiative next")
    await gm("/damage stun 2 target:party")
    await gm("/undo")
    await ben("/damage stun 4")


async def test_forget_me_leaves_no_name_and_no_id(group, gm, ana, ben):
    await leave_traces(gm, ana, ben)
    await ana("/data forget-me")
    await ben.refused("[Confirm]", "Only the member who asked")
    await ana("[Confirm]")
    await check_no_trace(group, ana, "Zyzzyva", "Oldname", "Forgotten", "quietly", "moonlight")
    await ana.refused("[Confirm]", "expired")
    (await ben("/wounds")).has("Stun 4/11")
    (await ben("/history")).has("Bryn takes 4 Stun")
    (await gm("/initiative next")).has("Bryn's turn")


async def test_forget_me_keeps_a_gms_npcs_and_other_servers(group, gm):
    await gm("/character create Wolf stats:body 3 npc:true")
    await group.person("gm", server=2)("/character create Dhagarr stats:body 4")
    await gm("/data forget-me")
    await gm("[Confirm]")
    (await gm("/character list")).has("Wolf")
    (await group.person("gm", server=2)("/wounds")).has("Dhagarr")


async def test_erase_server_leaves_nothing_and_the_server_can_start_again(group, gm, ana, ben):
    await leave_traces(gm, ana, ben)
    await gm("/setup gm-role tellers")
    await group.person("cy", role="tellers").refused("/data erase-server", "Manage Server")
    await gm("/data erase-server")
    await gm("[Confirm]")
    stored = await everything_stored(group)
    assert stored.startswith(NO_ROWS)
    assert b"Bryn" not in stored
    await ana("/character create Zyzzyva stats:body 4")


async def test_a_confirmation_grows_stale(group, gm):
    await gm("/data erase-server")
    group.host.clock = lambda: time.time() + 3600
    await gm.refused("[Confirm]", "too old")


async def sweep(group, days):
    await retention.sweep(group.host.store, int(time.time() + days * DAY), 180, lambda _: True)


async def test_the_journal_is_kept_180_days_and_characters_for_good(group, ana):
    await ana("/character create Dhagarr stats:body 4, willpower 3")
    await ana("/damage stun 3")
    await sweep(group, 179)
    (await ana("/history")).has("takes 3 Stun")
    await sweep(group, 181)
    (await ana("/history")).has("Nothing yet")
    (await ana.refused("[Undo]")).has("expired")
    (await ana("/damage stun 1")).has("Stun 4/12")


async def test_rolls_outside_a_server_are_kept_for_a_day(url):
    group = Group(url, server=77, kind="outside")
    await group.person("ana")("/roll 5d # moonlight")
    group.host.clock = lambda: time.time() + DAY / 2
    await group.person("ana")("/roll 5d # sunlight")
    await sweep(group, 1.1)
    assert b"moonlight" not in await everything_stored(group)
    assert b"sunlight" in await everything_stored(group)
    await sweep(group, 1.6)
    assert (await everything_stored(group)).startswith(NO_ROWS)
    await group.host.close()


async def test_a_server_is_erased_30_days_after_removal_unless_the_bot_returns_or_is_used(group, caplog):
    store, now = group.host.store, int(time.time())
    for server in (1, 2, 3, 4):
        await group.person("ana", server=server)("/character create Dhagarr stats:body 4")
    for server in (2, 3, 4):
        await retention.set_removed(store, server, now)
    await retention.set_removed(store, 2, None)
    await group.person("ana", server=4)("/wounds")
    await sweep(group, 29)
    assert await group.state(3)
    await sweep(group, 31)
    assert [bool(await group.state(server)) for server in (1, 2, 3, 4)] == [True, True, False, True]
    assert [record.args[0] for record in caplog.records if "Erasing server" in record.msg] == [3]
