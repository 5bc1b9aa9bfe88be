"""Attachments on their way from Discord."""

import asyncio
from types import SimpleNamespace

from bot.client.client import Uploads, fetch
from bot.commands.option_types import Attachment

LARGE, SMALL = SimpleNamespace(size=5 << 20, filename="large.json"), SimpleNamespace(size=100)


async def test_large_files_take_turns_and_no_server_holds_every_slot():
    uploads, inside, done = Uploads(), [], asyncio.Event()

    async def send(server, file):
        async with uploads.room_for({"file": file}, server):
            inside.append(server)
            await done.wait()

    async with asyncio.TaskGroup() as tasks:
        for server in (1, 1, 1, 2, 3, 4, 5):
            tasks.create_task(send(server, LARGE))
        tasks.create_task(send(6, SMALL))
        await asyncio.sleep(0)
        admitted = list(inside)
        done.set()
    assert admitted == [1, 2, 3, 4, 6]
    assert len(inside) == 8


async def test_a_file_over_its_options_limit_is_not_downloaded():
    upload = await fetch(LARGE, Attachment("A sheet", 1 << 20))
    assert (upload.size, upload.content) == (LARGE.size, b"")
