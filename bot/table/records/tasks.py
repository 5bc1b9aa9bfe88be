"""Extended tests."""

from bot.table.records.base import Record


class Task(Record, frozen=True):
    """An extended test, keyed by its folded name."""

    KIND = "task"

    name: str
    threshold: int
    interval: str = ""
    progress: int = 0
    rolls: int = 0


RECORDS = (Task,)
