"""A PgBouncer in transaction mode, on a loopback port, in front of a test database."""

import asyncio
import os
import shutil
import socket
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from sqlalchemy import make_url

SETTINGS = """\
[databases]
* = host={url.host} port={port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {own_port}
unix_socket_dir =
auth_type = trust
auth_file = {folder}/users.txt
pool_mode = transaction
default_pool_size = 4
server_round_robin = 1
"""


@asynccontextmanager
async def pgbouncer(database):
    """Yields the plain URL of the same database, through the pooler."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if not program:
        pytest.skip("PgBouncer is not tested: install the pgbouncer program")
    url, own_port = make_url(database), _free_port()
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "users.txt").write_text(f'"{url.username}" "{url.password or ""}"\n')
        settings = SETTINGS.format(url=url, port=url.port or 5432, own_port=own_port, folder=folder)
        (folder / "pgbouncer.ini").write_text(settings)
        as_user = []
        if os.geteuid() == 0:  # It refuses to run as root.
            as_user = ["--user", "nobody"]
            for path in (folder, *folder.iterdir()):
                shutil.chown(path, "nobody")
        process = await asyncio.create_subprocess_exec(program, "--quiet", *as_user, folder / "pgbouncer.ini")
        try:
            await asyncio.wait_for(_listening(own_port), 20)
            yield url.set(host="127.0.0.1", port=own_port).render_as_string(hide_password=False)
        finally:
            process.kill()
            await process.wait()


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def _listening(port):
    while True:
        try:
            socket.create_connection(("127.0.0.1", port)).close()
        except ConnectionRefusedError:
            await asyncio.sleep(0.02)
        else:
            return
