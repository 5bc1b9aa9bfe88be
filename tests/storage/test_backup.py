import os
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from sqlalchemy import inspect, text

from bot.storage.database import patient_connection, read_only_connection, read_url, sqlite_url
from bot.storage.errors import Unusable
from bot.storage.maintenance import back_up, prepare, restore
from tests.support.group import Group

RELEASED = Path(__file__).parents[1] / "released" / "0.1.0" / "database.sqlite"
NOBODY = 65534


async def play(gm, ana):
    await ana("/character create Dhagarr stats:body 4, willpower 3")
    await gm("/character create Wolf stats:body 3 copies:2")
    await ana("/macro save sneak dice:5d boon")
    await ana("/damage stun 3")


async def check_whole(url, state):
    restored = Group(url)
    assert await restored.state() == state
    (await restored.person("ana")("/history character:Dhagarr")).has("takes 3 Stun")
    (await restored.person("ana")("/undo")).has("Stun 0/12")
    await restored.host.close()


async def test_a_backup_is_a_database_that_the_bot_can_run_on(url, group, gm, ana, tmp_path):
    await play(gm, ana)
    await back_up(url, tmp_path / "copies" / "backup.db")
    assert [file.name for file in (tmp_path / "copies").iterdir()] == ["backup.db"]
    await check_whole(sqlite_url(tmp_path / "copies" / "backup.db"), await group.state())


async def test_a_backup_restores_into_postgres(url, group, gm, ana, postgres, tmp_path):
    await play(gm, ana)
    await back_up(url, tmp_path / "backup.db")
    await restore(tmp_path / "backup.db", read_url(postgres))
    await check_whole(read_url(postgres), await group.state())


async def test_nothing_is_overwritten(url, group, gm, ana, tmp_path):
    await back_up(url, tmp_path / "backup.db")
    await play(gm, ana)
    state = await group.state()
    with pytest.raises(Unusable, match="already exists"):
        await back_up(url, tmp_path / "backup.db")
    with pytest.raises(Unusable, match="not empty"):
        await restore(tmp_path / "backup.db", url)
    assert await group.state() == state


async def test_a_missing_or_wrong_source_is_refused(tmp_path):
    with pytest.raises(Unusable, match="no database"):
        await back_up(sqlite_url(tmp_path / "missing.db"), tmp_path / "backup.db")
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    with pytest.raises(Unusable, match="not a database"):
        await restore(tmp_path / "notes.txt", sqlite_url(tmp_path / "new.db"))
    assert not (tmp_path / "backup.db").exists()


@pytest.fixture(params=["sealed", "released"])
async def backup(request, migrated_file, tmp_path):
    """One that was taken just now, and one of revision 0001, which has no seal."""
    file = tmp_path / "saturday #1?.db"
    if request.param == "released":
        return shutil.copy(RELEASED, file)
    group = Group(sqlite_url(shutil.copy(migrated_file, tmp_path / "played.db")))
    await play(group.person("gm"), group.person("ana"))
    await back_up(group.url, file)
    await group.host.close()
    return file


async def check_refused(file, database, reason):
    with pytest.raises(Unusable, match=reason):
        await restore(file, read_url(database))
    async with patient_connection(read_url(database)) as connection:
        assert not await connection.run_sync(lambda plain: inspect(plain).get_table_names())


async def check_plays(url, folder):
    await prepare(url, folder)
    group = Group(url)
    (await group.person("ana")("/wounds")).has("Dhagarr")
    await group.host.close()


async def test_a_backup_that_was_cut_short_is_refused(backup, database):
    whole = backup.read_bytes()
    for missing in (1, 100, 4096, 3 * 4096, len(whole) - 50):
        backup.write_bytes(whole[:-missing])
        await check_refused(backup, database, "is damaged")


async def test_any_damaged_page_is_refused(backup, tmp_path):
    whole = backup.read_bytes()
    for start in range(4096, len(whole), 4096):
        backup.write_bytes(whole[:start] + b"\xff" * 4096 + whole[start + 4096 :])
        await check_refused(backup, f"sqlite:///{tmp_path / 'new.db'}", "is damaged")


async def test_a_damaged_record_is_refused(backup, database):
    backup.write_bytes(backup.read_bytes().replace(b'"Dhagarr"', b"\0Dhagarr\0"))
    await check_refused(backup, database, "is damaged")


@pytest.mark.parametrize("backup", ["sealed"], indirect=True)
async def test_the_seal_finds_one_wrong_bit(backup, tmp_path):
    whole = backup.read_bytes()
    for place in [whole.index(b"Dhagarr"), *Random(1).sample(range(100, len(whole)), 20)]:
        backup.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        await check_refused(backup, f"sqlite:///{tmp_path / 'new.db'}", "has changed since")


@pytest.mark.parametrize("backup", ["sealed"], indirect=True)
async def test_a_backup_that_the_bot_has_run_on_still_restores_with_its_log(backup, tmp_path):
    group = Group(sqlite_url(backup))
    await group.person("ana")("/damage stun 2")
    await restore(backup, sqlite_url(tmp_path / "new.db"))
    restored = Group(sqlite_url(tmp_path / "new.db"))
    (await restored.person("ana")("/wounds")).has("Stun 5/12")
    await group.host.close()
    await restored.host.close()


@contextmanager
def unprivileged():
    """Root may write anywhere."""
    own = os.geteuid()
    os.seteuid(own or NOBODY)
    try:
        yield
    finally:
        os.seteuid(own)


@pytest.mark.skipif(os.name != "posix", reason="It sets POSIX permissions")
async def test_a_backup_is_read_from_a_read_only_folder(backup, tmp_path):
    with TemporaryDirectory() as shelf:
        file, target = Path(shutil.copy(backup, shelf)), sqlite_url(tmp_path / "new.db")
        file.chmod(0o444)
        file.parent.chmod(0o555)
        with unprivileged():
            async with read_only_connection(file) as connection:
                assert await connection.scalar(text("SELECT count(*) FROM record"))
        await restore(file, target)
        assert list(Path(shelf).iterdir()) == [file]
        assert file.read_bytes() == backup.read_bytes()
        await check_plays(target, tmp_path)


async def test_a_database_that_was_started_once_and_never_used_counts_as_empty(backup, url, tmp_path):
    await restore(backup, url)
    await check_plays(url, tmp_path)


async def test_a_record_that_was_set_aside_blocks_no_backup_migration_or_restore(database, tmp_path):
    old = Path(shutil.copy(RELEASED, tmp_path / "old.db"))
    with closing(sqlite3.connect(old)) as connection, connection:
        connection.execute("UPDATE record SET body = '{broken' WHERE kind = 'task'")
    await check_refused(old, database, "take a backup of this file")
    await prepare(sqlite_url(old), tmp_path)
    await back_up(sqlite_url(old), tmp_path / "after.db")
    await restore(next(tmp_path.glob("old-0001-*.backup.db")), sqlite_url(tmp_path / "before.db"))
    await restore(tmp_path / "after.db", read_url(database))
    async with patient_connection(read_url(database)) as connection:
        assert await connection.scalar(text("SELECT body FROM record WHERE kind = 'task'")) == "{broken"
    await check_plays(read_url(database), tmp_path)
