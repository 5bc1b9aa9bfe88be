"""Which interactions have been seen before, and which may have expired on their way here."""

import asyncio
from time import monotonic

_REMEMBERED = 10_000
_PULSE = 0.25
_STALL = 2.0
"""Seconds without a pulse, after which whatever was waiting on the socket may be too old to answer."""


class Arrivals:
    def __init__(self) -> None:
        self.interrupted: set[int] = set()
        """Shards that have lost their connection, and will be sent what they missed."""
        self._seen: set[int] = set()
        self._seen_before: set[int] = set()
        self._pulse: float | None = None
        self._catching_up_until = 0.0

    def redelivered(self, interaction_id: int) -> bool:
        """Across a restart, the journal's key catches what this cannot."""
        if interaction_id in self._seen or interaction_id in self._seen_before:
            return True
        if len(self._seen) >= _REMEMBERED:
            self._seen, self._seen_before = set(), self._seen
        self._seen.add(interaction_id)
        return False

    def delayed(self, shard: int, now: float) -> bool:
        """Judged by our own clock alone: comparing it with the time in an id would trust the host's to be right."""
        stalled = self._pulse is not None and now - self._pulse > _STALL
        return stalled or now < self._catching_up_until or shard in self.interrupted

    async def watch(self) -> None:
        """Notices when the process has been paused, as a virtual machine or a laptop can be."""
        while True:
            self._pulse = monotonic()
            await asyncio.sleep(_PULSE)
            if monotonic() - self._pulse > _STALL:
                self._catching_up_until = monotonic() + _PULSE
