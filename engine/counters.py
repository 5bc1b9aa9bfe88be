"""Counters: anything that a character has a number of, such as gold or arrows."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Counter:
    name: str
    value: int
    most: int | None = None
