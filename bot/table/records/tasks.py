"""Extended tests."""

from bot.table.records.base import Record


class Task(Record, frozen=True):
    """An extended test. Two may share a name, since a clash must not give a hidden one away."""

    KIND = "task"

    name: str
    threshold: int
    interval: str = ""
    progress: int = 0
    rolls: int = 0
    channels: tuple[int, ...] | None = None
    """Where it has appeared. None is for everywhere."""
    owner: int | None = None
    """Who started it, and so knows of it anywhere."""

    @property
    def finished(self) -> bool:
        return self.progress >= self.threshold

    def advanced(self, progress: int) -> "Task":
        return self.updated(progress=min(self.threshold, self.progress + progress))


RECORDS = (Task,)
