"""What is stored is read strictly, and what cannot be read harms nothing else."""

import pytest
from sqlalchemy import func, select, update

from bot.storage.models import entries, records


@pytest.fixture(autouse=True)
async def party(ana, ben):
    await ana("/character create Dhagarr stats:body 4, willpower 3")
    await ben("/character create Bryn stats:body 4, willpower 3")


async def tamper(group, table, which, old, new):
    """Replaces text in stored bodies, and restarts."""
    edit = update(table).where(which, table.c.body.contains(old)).values(body=func.replace(table.c.body, old, new))
    assert await group.host.store.writer.execute(edit)
    await group.restart()


async def stored(group, words):
    return await group.host.store.reader.rows(select(records.c.kind).where(records.c.body.contains(words)))


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        ("character", '"name":"Dhagarr"', '"odd":1,"name":"Dhagarr"'),
        ("tracker", '"stun":3', '"odd":1,"stun":3'),
        ("tracker", '"stun":3', '"odd'),
        ("character", '"Dhagarr","game":"lazuur"', '"Dhagarr","game":"odd"'),
    ],
)
async def test_an_unreadable_record_is_logged_kept_and_stops_nothing(group, gm, ana, ben, caplog, kind, old, new):
    await ana("/damage stun 3")
    await tamper(group, records, records.c.kind == kind, old, new)
    (await gm("/character list")).has("Bryn").lacks("Dhagarr")
    assert "set aside" in caplog.text
    await ana("/roll 1d6")
    (await ben("/damage stun 1")).has("Stun 1/12")
    assert await stored(group, "odd") == [(kind,)]


async def test_an_unreadable_record_is_kept_when_another_needs_its_place(group, ana):
    await ana("/macro save sneak dice:5d")
    await tamper(group, records, records.c.kind == "macros", '"rolls"', '"odd"')
    await ana("/macro save climb dice:4d")
    assert await stored(group, "sneak") == [("set-aside",)]


async def test_a_change_with_an_unknown_key_is_not_taken_back(group, ana):
    await ana("/character delete Dhagarr")
    await tamper(group, entries, entries.c.member == ana.id, '"name":"Dhagarr"', '"odd":1,"name":"Dhagarr"')
    await ana.refused("[Undo]", "can no longer be taken back")


async def test_an_ended_fight_with_an_unknown_key_is_not_brought_back(group, gm):
    await gm("/initiative start")
    await gm("/initiative end")
    await tamper(group, entries, entries.c.member == gm.id, '"started"', '"odd":1,"started"')
    await gm.refused("[Undo]", "can no longer be taken back")


async def test_an_entry_with_an_unknown_key_is_passed_over(group, ana):
    await ana("/damage stun 3")
    await tamper(group, entries, entries.c.member == ana.id, '"changes"', '"odd":1,"changes"')
    await ana.refused("[Undo]", "expired")


async def test_a_button_whose_payload_has_an_unknown_key_lapses(group, ana):
    await ana("/data forget-me")
    await tamper(group, entries, entries.c.member == ana.id, '"kind":"forget-me"', '"kind":"forget-me","odd":1')
    await ana.refused("[Confirm]", "lapsed")
