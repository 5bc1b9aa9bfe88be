"""Turning a refusal's suggestions into buttons that run the corrected command."""

import re
from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Any, TypeAlias

from bot.replies.common_actions import Rerun
from bot.replies.reply import Reply, RichRefusal
from bot.table.call import Upload
from bot.table.table import Table
from engine.refusal import Refusal
from engine.text import plain

Options: TypeAlias = Mapping[str, Any]
Attempt: TypeAlias = Callable[[Table, Options], Reply | Awaitable[Reply]]

_MOST_BUTTONS = 8
_SLIPS = 3
"""How many slips one button may mend."""
_LABEL_LENGTH = 60


async def with_corrections(refusal: Refusal, table: Table, command: str, given: Options, attempt: Attempt) -> Refusal:
    """The refusal, suggesting only what would be accepted. `attempt` runs the command."""
    if any(isinstance(value, Upload) for value in given.values()) or not any(_corrected(given, refusal.typed, "")):
        return refusal
    offers: dict[str, Rerun] = {}
    accepted = []
    for meant in refusal.meant[:_MOST_BUTTONS]:
        for name, options in _corrected(given, refusal.typed, meant):
            if mended := await _mended(table, options, attempt, _SLIPS):
                label = mended[name] if len(mended[name]) <= _LABEL_LENGTH else meant
                offers[label] = Rerun(command, dict(mended))
                accepted.append(meant)
                break
    refusal.meant = accepted
    return RichRefusal(str(refusal), offers=list(offers.items()))


def _corrected(given: Options, typed: str, meant: str) -> Iterator[tuple[str, Options]]:
    """Each option that holds the typed words, with all the options as they are once that one is corrected."""
    slip = re.compile(rf"(?<![^\W\d]){re.escape(typed)}(?![^\W\d])", re.IGNORECASE)
    for name, value in given.items():
        if typed and isinstance(value, str):
            for text in (value, "\n".join(map(plain, value.splitlines()))):
                if found := slip.search(text):
                    yield name, {**given, name: text[: found.start()] + meant + text[found.end() :]}
                    break


async def _mended(table: Table, given: Options, attempt: Attempt, slips: int) -> Options | None:
    """The options, with further slips corrected in the likeliest way. None if the command would still be refused."""
    trial = table.trial()
    try:
        reply = attempt(trial, given)
        if not isinstance(reply, Reply):
            await reply
        trial.check_faces()
    except Refusal as refusal:
        further = next(_corrected(given, refusal.typed, refusal.meant[0]), None) if refusal.meant else None
        return await _mended(table, further[1], attempt, slips - 1) if further and slips > 1 else None
    return given
