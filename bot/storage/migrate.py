"""Bringing a database's tables up to a revision.

Alembic is imported late: it is slow to load, and most starts have nothing to migrate.
"""

from typing import Any

from sqlalchemy import Connection, inspect, text

from bot.storage.errors import Unusable

SCRIPTS = "migrations:"
_ADVISORY_LOCK = 0x7A11B0E5


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.execute(text("SELECT version_num FROM alembic_version")).scalar()


def begin_alone(connection: Connection) -> None:
    """Begin a transaction that waits for any other process that is migrating."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _ADVISORY_LOCK})


def revisions() -> list[str]:
    """The newest first."""
    from alembic.script import ScriptDirectory

    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def check_known(revision: str) -> None:
    if revision not in revisions():
        raise Unusable(f"This database was written by a newer Tallybones (revision {revision}). Upgrade Tallybones.")


def upgrade(connection: Connection, revision: str) -> None:
    from alembic import command

    command.upgrade(_config(connection), revision)


def _config(connection: Connection | None = None) -> Any:
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", SCRIPTS)
    return config
