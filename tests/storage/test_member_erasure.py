"""One member's erasure takes their part and no more, however it is interrupted."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import delete, func, insert, select, update

from bot.storage import retention
from bot.storage.database import file_of
from bot.storage.erasure.eraser import Eraser
from bot.storage.erasure.extent import Erasure
from bot.storage.models import entries, erasures, records
from bot.terminal.erase import erase
from tests.storage.test_erasure import check_no_trace, everything_stored


@pytest.fixture(autouse=True)
async def party(ana, ben):
    await ana("/character create Zyzzyva stats:body 4, willpower 3")
    await ben("/character create Bryn stats:body 4, willpower 3")


@pytest.fixture
def cut_short(monkeypatch):
    """Erasures begin and get no further, as if the process died. Undo the patch to carry on."""

    async def nothing(*_):
        pass

    monkeypatch.setattr(Eraser, "finish", nothing)
    return monkeypatch


async def forget(person):
    await person("/data forget-me")
    await person("[Confirm]")


async def take_up_again(group):
    await group.restart()
    store = group.host.store
    await retention.resume_erasures(store, lambda _: True)
    while await store.reader.rows(select(erasures)):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    await store.eraser.tidy()


async def test_a_shared_entry_keeps_the_others_part_and_can_be_undone(group, gm, ana, ben):
    await gm("/damage physical 5 target:Zyzzyva, Bryn")
    await forget(ana)
    await check_no_trace(group, ana, "Zyzzyva")
    (await ben("/history character:Bryn")).has("Bryn takes 5 Physical")
    (await gm("/undo")).has("Bryn", "Physical 0/12")


async def test_an_undo_does_not_slip_past_a_change_that_was_wholly_erased(gm, ana, ben):
    await gm("/damage stun 2 target:Bryn")
    await gm("/damage stun 5 target:Zyzzyva")
    await forget(ana)
    (await gm("/undo")).has("erased", "nothing was undone")
    (await ben("/wounds")).has("Stun 2/12")
    (await gm("/undo")).has("Stun 0/12")


async def test_their_changes_to_others_stay_in_the_way(group, gm, ben):
    await gm("/damage physical 5 target:Bryn")
    await gm("/heal all target:Bryn")
    await forget(gm)
    await check_no_trace(group, gm)
    await ben.refused("/undo", "later change is in the way")


async def test_it_reaches_campaigns_fights_duels_and_tasks(group, gm, ana, ben):
    await ana("/duel Bryn")
    await ben("[Accept]")
    await ana("/extended start Wall threshold:5")
    side_gm, side_ana = group.person("gm", channel="side"), group.person("ana", channel="side")
    await side_gm("/campaign start Winter")
    await side_gm("/campaign gm ana")
    await side_gm("/campaign gm cy")
    await side_ana("/character create Quixote stats:body 2")
    await side_ana("/initiative start")
    await side_gm("/initiative end")
    await side_ana("/initiative start")
    await forget(ana)
    await check_no_trace(group, ana, "Zyzzyva", "Quixote")
    (await ben("/extended list")).has("Wall")


async def test_it_reaches_their_words_in_a_gms_undo(group, gm, ana, ben):
    await ana("/macro save quietly dice:5d")
    await gm("/undo member:ana")
    await ana("/extended start Wall threshold:9")
    await ana("/extended roll Wall dice:3d # moonlight faces:5 5 2")
    await gm("/undo member:ana")
    await gm("[Redo]")
    await forget(ana)
    await check_no_trace(group, ana, "Zyzzyva", "quietly", "moonlight")
    (await ben("/extended list")).has("Progress 2/9")


async def test_it_reaches_what_others_refusals_left_waiting(group, gm, ana, ben):
    await gm("/character edit character:Bryn")
    await gm.refused("submit body 99999", "Body goes from")
    others = group.session.controls[-1]
    await gm("/character edit character:Zyzzyva")
    await gm.refused("submit body 99999", "Body goes from")
    await ben.refused("/wounds character:Zyzyva", "Zyzzyva")
    await forget(ana)
    await check_no_trace(group, ana, "Zyzzyva")
    await ben.refused("[Zyzzyva]", "expired")
    await gm.refused("[Fix it]", "expired")
    group.session.controls.append(others)
    assert (await gm("[Fix it]")).form


async def test_it_reaches_what_a_fight_kept_of_their_attacks(group, gm, ana):
    await gm("/initiative start")
    await gm("/initiative join character:Zyzzyva score:9")
    await gm("/initiative join character:Bryn score:1")
    await ana("/attack Bryn weapon:Moonlight 4S")
    await gm("/initiative end")
    assert b"Moonlight" in await everything_stored(group)
    await forget(ana)
    await check_no_trace(group, ana, "Moonlight")


async def test_a_character_that_they_gave_away_can_come_back_from_deletion(gm, ana, ben):
    await gm("/character give ben character:Zyzzyva")
    await ben("/character delete Zyzzyva")
    await forget(ana)
    (await ben("/undo")).has("Undone", "Zyzzyva")
    (await ben("/character show character:Zyzzyva")).has("Body 4")


async def test_no_old_copy_of_a_row_stays_in_a_rearranged_page(group, ana):
    file = file_of(group.url)
    if file is None:
        pytest.skip("Only SQLite's files are ours to look after")
    await group.host.store.eraser.tidy()
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA secure_delete=OFF")  # This leaves such a copy for certain.
        database.execute("INSERT INTO record VALUES (1, 0, 'macros', '7', printf('%500s', 'Quixote'))")
        database.commit()
        database.execute("UPDATE record SET body = '{\"id\":\"7\"}' WHERE key = '7'")
        database.commit()
    await forget(ana)
    await check_no_trace(group, ana, "Quixote")


async def test_it_reaches_rows_that_were_set_aside(group, ana):
    rows = [("set-aside", "character/a.0", f'{{"owner":{ana.id}}}'), ("set-aside", "sheet/a.0", '"Quixote"')]
    rows += [("macros", str(ana.id), '{"Rocinante"'), ("task", "kept", '{"Unrelated"')]
    for kind, key, body in rows:
        await group.host.store.writer.execute(
            insert(records).values(server=1, campaign=0, kind=kind, key=key, body=body)
        )
    await group.restart()
    await forget(ana)
    await check_no_trace(group, ana, "Quixote", "Rocinante")
    assert b"Unrelated" in await everything_stored(group)


async def test_an_unfinished_erasure_is_out_of_sight_and_is_taken_up_again(group, gm, ana, cut_short):
    await ana("/roll 5d # moonlight")
    await gm("/damage physical 5 target:Zyzzyva, Bryn")
    await forget(ana)
    await group.restart()
    assert b"Zyzzyva" in await everything_stored(group)
    (await gm("/history")).has("Bryn takes 5").lacks("Zyzzyva", "moonlight", "@ana")
    (await gm("/undo")).has("Physical 0/12").lacks("Zyzzyva")
    await ana("/roll 5d # sunlight")
    cut_short.undo()
    await take_up_again(group)
    assert b"Zyzzyva" not in await everything_stored(group)
    (await gm("/history")).has("sunlight").lacks("moonlight")


async def test_a_server_can_start_again_while_it_is_being_erased(group, gm, ana, cut_short):
    await gm("/data erase-server")
    await gm("[Confirm]")
    await group.restart()
    (await gm("/history")).has("Nothing yet")
    await ana("/character create Quixote stats:body 2")
    cut_short.undo()
    await take_up_again(group)
    assert b"Bryn" not in await everything_stored(group)
    (await gm("/history")).has("Quixote")
    (await gm("/character list")).has("Quixote").lacks("Zyzzyva")


async def test_erasing_the_server_counts_the_characters_of_every_campaign(group):
    side_gm = group.person("gm", channel="side")
    await side_gm("/campaign start Winter")
    await side_gm("/character create Quixote stats:body 2")
    (await side_gm("/data erase-server")).has("3 characters")


async def test_only_a_manager_confirms_erasing_the_server(group, gm, monkeypatch):
    await gm("/data erase-server")
    monkeypatch.setattr("bot.terminal.session.GM", 0)
    await gm.refused("[Confirm]", "Manage Server")


async def test_the_log_is_emptied_once_a_reader_has_gone_and_the_file_shrinks(group, gm, ben):
    file = file_of(group.url)
    if file is None:
        pytest.skip("Only SQLite's files are ours to look after")
    for name in ("Orc", "Rat", "Bat"):
        await gm(f"/character create {name} stats:body 2 copies:100 npc:false")
    await group.host.store.eraser.tidy()
    size = file.stat().st_size
    with closing(sqlite3.connect(file)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM record").fetchall()
        await forget(gm)
        (await ben("/damage stun 1")).has("Stun 1/12")
        assert group.host.store.eraser._tidying.done() is False
    await group.host.store.eraser._tidying
    assert file.stat().st_size < size / 2
    await check_no_trace(group, gm, "Orc 1")


async def test_the_host_erases_a_member_beside_a_warm_cache(group, gm, ana, capsys):
    await group.person("ana", server=2)("/character create Quixote stats:body 2")
    await gm("/damage physical 5 target:Zyzzyva, Bryn")
    await erase(group.url, ana.id)
    assert "on 2 servers" in capsys.readouterr().out
    (await gm("/character list")).has("Bryn").lacks("Zyzzyva")
    (await gm("/undo")).has("Physical 0/12").lacks("Zyzzyva")
    await check_no_trace(group, ana, "Zyzzyva", "Quixote")
    await erase(group.url, ana.id)
    assert "Nothing is kept" in capsys.readouterr().out


async def test_another_number_that_holds_their_digits_is_not_theirs(group, ana, capsys):
    await group.person("ben", server=2)(f"/character create Quixote stats:body 2, serial: 7{ana.id}7")
    await erase(group.url, ana.id)
    assert "on 1 server." in capsys.readouterr().out


async def test_the_host_finds_a_member_whom_only_a_record_holds(group, ana, capsys):
    await group.host.store.writer.execute(delete(entries))
    await group.host.store.writer.execute(delete(records).where(records.c.key == str(ana.id)))
    await erase(group.url, ana.id)
    assert "on 1 server." in capsys.readouterr().out
    await check_no_trace(group, ana, "Zyzzyva")


async def test_stored_json_is_read_however_it_is_spaced(group, ana, ben):
    await ben.refused("/wounds character:Zyzyva", "Zyzzyva")
    await group.host.store.writer.execute(update(entries).values(body=func.replace(entries.c.body, '":', '": ')))
    await forget(ana)
    await check_no_trace(group, ana, "Zyzzyva")


async def test_it_reaches_the_mark_of_a_reply_that_never_arrived(group, gm):
    await gm("/damage stun 1 target:Bryn")
    await group.host.store.writer.execute(
        update(entries).where(entries.c.member == gm.id).values(unanswered="moonlight")
    )
    await forget(gm)
    await check_no_trace(group, gm, "moonlight")


@pytest.mark.parametrize(("most_clues", "reads_all"), [(50, False), (0, True)])
async def test_it_reads_only_entries_that_may_concern_them(group, ana, ben, monkeypatch, most_clues, reads_all):
    await ben("/damage stun 1")
    await ben.refused("/wounds character:Zyzyva", "Zyzzyva")
    read, is_in_details = [], Erasure.is_in_details

    def noting(erasure, details):
        read.append(details)
        return is_in_details(erasure, details)

    monkeypatch.setattr(Erasure, "is_in_details", noting)
    monkeypatch.setattr("bot.storage.erasure.extent._MOST_CLUES", most_clues)
    await forget(ana)
    await check_no_trace(group, ana, "Zyzzyva")
    assert any(details.changes for details in read) == reads_all
