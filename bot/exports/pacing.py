"""Sharing the interpreter between an import's thread and every other server."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_STRETCH_SECONDS = 0.01
_REST = 0.3
"""As a share of the work before it. After the slowest sheet, that is time enough for a whole roll."""


def paced(items: Iterable[T]) -> Iterator[T]:
    """The items, with a rest after each stretch of work on them.

    A thread gives way by itself only between calls into C, and a command needs its turn a hundred times.
    """
    since = time.thread_time()
    for item in items:
        yield item
        worked = time.thread_time() - since
        if worked > _STRETCH_SECONDS:
            time.sleep(worked * _REST)
            since = time.thread_time()
