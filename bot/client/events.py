"""Surviving a gateway event that discord.py cannot parse, which would otherwise end the whole client."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

log = logging.getLogger(__name__)

Parser: TypeAlias = Callable[[Any], None]


def drop_unreadable_events(parsers: dict[str, Parser]) -> None:
    """READY is left as it is: without it nothing works, and a process that ends is at least started again."""
    for event in parsers.keys() - {"READY"}:
        parsers[event] = partial(_parse_or_drop, event, parsers[event])


def _parse_or_drop(event: str, parse: Parser, data: Any) -> None:
    try:
        parse(data)
    except Exception as error:  # noqa: BLE001
        log.warning("Dropped an event that could not be read: %s, %r", event, error)
