"""PostgreSQL by the URLs that hosting services hand out, directly and through PgBouncer."""

import asyncio
from pathlib import Path

import asyncpg
import pytest
from sqlalchemy import text

from bot.storage.database import patient_connection, read_url, sqlite_url
from bot.storage.errors import Unusable
from bot.storage.maintenance import back_up, prepare, restore
from tests.support.group import Group
from tests.support.postgres import pgbouncer

RELEASED = Path(__file__).parents[1] / "released" / "0.1.0" / "database.sqlite"


@pytest.fixture(params=["direct", "pooled"])
async def address(request, postgres):
    if request.param == "direct":
        yield postgres
    else:
        async with pgbouncer(postgres) as pooled:
            yield pooled


@pytest.mark.parametrize(
    ("query", "setting", "value"),
    [
        ("", "lock_timeout", "30s"),
        ("pgbouncer=true&connection_limit=1&supa=base-pooler.x", "application_name", "tallybones"),
        ("application_name=our%20bot&sslmode=prefer&channel_binding=require", "application_name", "our bot"),
        ("options=-c%20statement_timeout%3D9s%20-csearch_path%3Da,%5C%20b", "search_path", "a, b"),
        ("options=--search-path%3Ddice", "search_path", "dice"),
        ("schema=dice&connect_timeout=10&keepalives=1", "search_path", "dice"),
        ("sslmode=disable&sslrootcert=ca.pem&target_session_attrs=read-write", "lock_timeout", "30s"),
    ],
)
async def test_a_urls_options_take_effect_in_every_transaction(address, query, setting, value):
    async with patient_connection(read_url(f"{address}?{query}")) as connection:
        for _ in range(3):
            assert await connection.scalar(text(f"SHOW {setting}")) == value
            await connection.rollback()


async def test_our_settings_never_reach_a_poolers_other_clients(address):
    async with patient_connection(read_url(address)) as connection:
        await connection.commit()
        await connection.scalar(text("SELECT 1"))
        await connection.commit()
    other = await asyncpg.connect(address, statement_cache_size=0)
    assert await other.fetchval("SHOW lock_timeout") == "0"
    await other.close()


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("sslmod=require", "does not know: sslmod"),
        ("sslmode=surely", "sslmode"),
        ("sslmode=verify-full&sslrootcert=missing.pem", "missing.pem"),
        ("options=-c%20nonsense%3D1", "nonsense"),
    ],
)
async def test_a_wrong_option_is_named(address, query, reason, tmp_path):
    with pytest.raises(Unusable, match=reason):
        await prepare(read_url(f"{address}?{query}"), tmp_path)


async def test_a_restore_a_migration_play_and_a_backup(address, tmp_path, no_errors):
    url = read_url(address)
    await restore(RELEASED, url)
    await asyncio.gather(prepare(url, tmp_path), prepare(url, tmp_path))

    async def play(group):
        ana = group.person("ana")
        await ana("/character create Mira stats:body 4, willpower 3")
        for _ in range(5):
            await ana("/damage stun 1")
            (await ana("/history")).has("Mira takes 1 Stun")
        (await ana("/undo")).has("Stun 4/12")
        await group.host.close()

    await asyncio.gather(*(play(Group(url, server)) for server in range(2, 8)))
    await back_up(url, tmp_path / "copy.db")
    copy = Group(sqlite_url(tmp_path / "copy.db"))
    (await copy.person("ana")("/wounds")).has("Dhagarr", "Stun 5/12")
    (await copy.person("ana", server=7)("/wounds")).has("Mira", "Stun 4/12")
    await copy.host.close()
