import pytest

from bot.storage.backup import back_up, restore
from bot.storage.database import read_url, sqlite_url
from bot.storage.errors import Unusable
from tests.support.group import Group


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
