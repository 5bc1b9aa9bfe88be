"""Sharing the interpreter between one server's long work and every other server.

Merely yielding is not enough: a command needs a hundred turns, and the database's threads get few beside busy code.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_STRETCH_SECONDS = 0.01
_REST = 0.3
"""As a share of the work before it. After the slowest sheet, that is time enough for a whole roll."""


def paced(items: Iterable[T]) -> Iterator[T]:
    """The items, with a rest after each stretch of work on them. It is for a thread."""
    since = time.thread_time()
    for item in items:
        yield item
        if rest := _rest_due(since):
            time.sleep(rest)
            since = time.thread_time()


async def paced_on_loop(items: Iterable[T]) -> AsyncIterator[T]:
    """As `paced`, for a command on the event loop."""
    since = time.thread_time()
    for item in items:
        yield item
        if rest := _rest_due(since):
            await asyncio.sleep(rest)
            since = time.thread_time()


def _rest_due(since: float) -> float:
    worked = time.thread_time() - since
    return worked * _REST if worked > _STRETCH_SECONDS else 0
