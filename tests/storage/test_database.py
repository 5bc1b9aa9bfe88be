"""Reading DATABASE_URL."""

import pytest

from bot.storage.database import describe, read_url
from bot.storage.errors import Unusable


def test_plain_urls_get_their_driver(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert describe(read_url("sqlite:///bot.db")) == str(tmp_path / "bot.db")
    url = read_url("postgres://bot:secret@db/bot?sslmode=require")
    assert (url.drivername, dict(url.query)) == ("postgresql+asyncpg", {"ssl": "require"})
    assert "secret" not in describe(url)


@pytest.mark.parametrize(
    "typed", ["bot.db", "mysql://bot:secret@db/bot", "sqlite://", "sqlite:///:memory:", "postgresql://a:b:secret"]
)
def test_other_urls_are_refused_without_being_repeated(typed):
    with pytest.raises(Unusable, match="DATABASE_URL") as refused:
        read_url(typed)
    assert "secret" not in str(refused.value)


def test_a_password_that_would_be_shown_as_the_host_is_refused():
    with pytest.raises(Unusable, match="%40"):
        read_url("postgresql://bot:pa@ssword@db/bot")
