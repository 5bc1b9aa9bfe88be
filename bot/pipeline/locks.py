"""One command at a time on each server, and no more than a fair share for anyone."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field
from time import monotonic, thread_time

from bot.table import limits
from bot.table.call import Call
from engine.refusal import Refusal

_HEAVY_SECONDS, _LONGEST_REST = 0.01, 0.25
_CLOCK_STEP = 0.002


@dataclass(slots=True)
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


class ServerLocks:
    """One command at a time on each server. Each has a queue, so that a noisy one only ever waits behind itself."""

    def __init__(self) -> None:
        self._queues: defaultdict[int, _Queue] = defaultdict(_Queue)

    async def acquire(self, server: int) -> None:
        queue = self._queues[server]
        if queue.length >= limits.WAITING:
            raise Refusal("This server has too many commands waiting. Try again in a moment.")
        queue.length += 1
        await queue.lock.acquire()

    def release(self, server: int, worked: float = 0.0) -> None:
        """Lets the server's next command in, once other servers have had a turn.

        One that has `worked` for long, in seconds, leaves the event loop to the others for twice as long.
        """
        if worked > _HEAVY_SECONDS:
            asyncio.get_running_loop().call_later(min(2 * worked, _LONGEST_REST), self._release, server)
        else:
            asyncio.get_running_loop().call_soon(self._release, server)

    def _release(self, server: int) -> None:
        queue = self._queues[server]
        queue.lock.release()
        queue.length -= 1
        if not queue.length:
            del self._queues[server]


class WorkClock:
    """The processor time of the event loop, to within a step. Each true reading lets the system switch us out."""

    def __init__(self) -> None:
        self._seconds, self._good_until = 0.0, 0.0

    def read(self) -> float:
        now = monotonic()
        if now >= self._good_until:
            self._seconds, self._good_until = thread_time(), now + _CLOCK_STEP
        return self._seconds


class Throttle:
    """Counts each member's commands, starting afresh every minute so that the count never grows old."""

    def __init__(self, per_minute: int | None) -> None:
        self._per_minute = per_minute
        self._until = 0.0
        self._counts: dict[tuple[int, int], int] = {}

    def admit(self, call: Call) -> None:
        if call.arrived >= self._until:
            self._until, self._counts = call.arrived + 60, {}
        key = call.server, call.member
        count = self._counts[key] = self._counts.get(key, 0) + 1
        if self._per_minute and count > self._per_minute:
            wait = int(self._until - call.arrived) + 1
            raise Refusal(f"That is more than {self._per_minute} commands in a minute. Try again in {wait} s.")
