"""Autocomplete that many commands share. It names only what the caller may know of."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, TypeAlias

from bot.commands.option_types import SUGGESTIONS
from bot.table import visibility
from bot.table.records.characters import AnyCharacter
from bot.table.roster import PARTY
from bot.table.table import Table
from engine.refusal import Refusal
from engine.text import beginning_with, fold

_Names: TypeAlias = Callable[[Table, str, Mapping[str, Any]], Iterator[str]]


def among(typed: str, names: Iterable[str]) -> list[str]:
    """The names that the text begins, or begins a word of."""
    named = {fold(name): name for name in names}
    return [named[key] for key in beginning_with(typed, named)]


def known(table: Table, typed: str, _others: Mapping[str, Any]) -> Iterator[str]:
    return (name for name, _ in _characters(table, typed))


def controlled(table: Table, typed: str, _others: Mapping[str, Any]) -> Iterator[str]:
    return (name for name, character in _characters(table, typed) if table.controls(character))


def several(table: Table, typed: str, others: Mapping[str, Any]) -> Iterator[str]:
    """A list of characters whom the caller controls."""
    return _completing(table, typed, others, controlled, party=table.gm)


def several_known(table: Table, typed: str, others: Mapping[str, Any]) -> Iterator[str]:
    """A list of characters, whoever controls them."""
    return _completing(table, typed, others, known, party=True)


def _completing(table: Table, typed: str, others: Mapping[str, Any], one: _Names, *, party: bool) -> Iterator[str]:
    """Completes the name after the last comma."""
    before, comma, last = typed.rpartition(",")
    names = list(islice(one(table, last, others), SUGGESTIONS))
    stems = [name.rstrip("0123456789").rstrip() for name in names if name[-1].isdigit()]
    packs = [f"{stem}*" for stem in dict.fromkeys(stems) if stem and stems.count(stem) > 1]
    groups = [*among(last, [PARTY]), *packs] if party else packs
    return (f"{before}{comma} {name}".strip() for name in (*names[:1], *groups, *names[1:]))


def named_in(table: Table, typed: str | None) -> AnyCharacter | None:
    """The character in another option, if it names one whose sheet the caller may read."""
    try:
        return visibility.check_readable(table, table.characters.find(typed)) if typed else None
    except Refusal:
        return None


def _characters(table: Table, typed: str) -> Iterator[tuple[str, AnyCharacter]]:
    """An exact name first, then whoever is in this channel's fight."""
    fight, named = table.fight, visibility.known(table)
    found = beginning_with(typed, named)
    fighting = set(fight.order.ids) if fight else ()
    first = [key for key in found if named[key].id in fighting] if fighting else []
    exact = [fold(typed)] if fold(typed) in named else []
    return ((visibility.called(table, named[key]), named[key]) for key in dict.fromkeys(exact + first + sorted(found)))
