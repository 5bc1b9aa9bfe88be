"""A PostgreSQL database for each test, on the server that TEST_POSTGRES_URL names."""

import os
import uuid
from contextlib import asynccontextmanager

import asyncpg
import pytest
from sqlalchemy import make_url


@asynccontextmanager
async def new_database():
    """Yields a plain URL."""
    server = os.environ.get("TEST_POSTGRES_URL")
    if not server:
        pytest.skip("PostgreSQL is not tested: set TEST_POSTGRES_URL to a server on which databases may be created")
    name, admin = f"tallybones_test_{uuid.uuid4().hex}", await asyncpg.connect(server)
    await admin.execute(f"CREATE DATABASE {name}")
    try:
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await admin.close()
