"""The host's log, which never holds a secret."""

import logging
from collections.abc import Iterable


class _Redacting(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._secrets = sorted(secrets, key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        # A dropped connection is routine, and discord.py reports it with a traceback.
        if record.name in ("discord.shard", "discord.client") and record.exc_info and "connect" in str(record.msg):
            record.msg, record.exc_info = f"{record.msg} ({type(record.exc_info[1]).__name__})", None
        # So are suggestions that come too late, and its report of those names the member.
        if "autocomplete" in str(record.msg) and record.exc_info:
            record.msg, record.args = "Suggestions were not accepted (%s)", (type(record.exc_info[1]).__name__,)
            record.levelname, record.exc_info = "WARNING", None
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text


def start_logging(secrets: Iterable[str | None], level: int) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(filter(None, secrets)))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)
