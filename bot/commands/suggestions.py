"""Autocomplete that many commands share. It names only what the caller may know of."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from bot.cogs.option import SUGGESTIONS, Suggestion
from bot.table.macros import macros_of
from bot.table.reading import read_roll
from bot.table.records import AnyCharacter, Rolls
from bot.table.roster import PARTY
from bot.table.table import Table
from engine.refusal import Refusal
from engine.text import beginning_with, fold

_LAST_TERM = re.compile(r"(\d+x |.*\+ ?|)(.*)", re.DOTALL)


def among(typed: str, names: Iterable[str]) -> list[str]:
    """The names that the text begins, or begins a word of."""
    named = {fold(name): name for name in names}
    return [named[key] for key in beginning_with(typed, named)]


def known(table: Table, typed: str, _others: Mapping[str, Any]) -> Iterator[str]:
    return (name for name, _ in _characters(table, typed))


def controlled(table: Table, typed: str, _others: Mapping[str, Any]) -> Iterator[str]:
    return (name for name, character in _characters(table, typed) if table.characters.controls(character))


def several(table: Table, typed: str, others: Mapping[str, Any]) -> Iterator[str]:
    """Completes the name after the last comma."""
    before, comma, last = typed.rpartition(",")
    names = list(islice(controlled(table, last, others), SUGGESTIONS))
    stems = [name.rstrip("0123456789").rstrip() for name in names if name[-1].isdigit()]
    packs = [f"{stem}*" for stem in dict.fromkeys(stems) if stem and stems.count(stem) > 1]
    groups = among(last, [PARTY]) * table.gm + packs
    return (f"{before}{comma} {name}".strip() for name in (*names[:1], *groups, *names[1:]))


def rolls(table: Table, typed: str, others: Mapping[str, Any]) -> Iterator[Suggestion]:
    """What was typed comes first if it can be rolled, so that Enter never rolls something else."""
    character = named_in(table, others.get("character"))
    system = others.get("system") if others.get("system") in table.library.games else None
    game = table.game(character.game if character else system)
    rolled = character or table.characters.default(game)
    history = table.records.get(Rolls, str(table.member))
    start, last = _LAST_TERM.fullmatch(typed).groups()  # type: ignore[union-attr]
    traits = (
        chain(game.own_traits(rolled.sheet), game.trait_names(rolled.sheet).values() if last else ()) if rolled else ()
    )
    candidates = chain(
        among(typed, macros_of(table, table.member)),
        among(typed, history.recent if history else ()),
        (start + trait for trait in among(last, traits)),
    )
    offered = set()
    for place, text in enumerate(chain([typed.strip()], candidates)):
        # A trait's beginning can be rolled too, but its whole name, next in line, reads better.
        if not text or fold(text) in offered or (not place and last.strip().isalpha()):
            continue
        try:
            size = read_roll(table, text, character, system).test.size
        except Refusal:
            continue
        offered.add(fold(text))
        yield text if text[0].isdigit() else (f"{text} · {size}", text)


def named_in(table: Table, typed: str | None) -> AnyCharacter | None:
    """The character in another option, if it names one whose sheet the caller may read."""
    try:
        return table.characters.readable(table.characters.find(typed)) if typed else None
    except Refusal:
        return None


def _characters(table: Table, typed: str) -> Iterator[tuple[str, AnyCharacter]]:
    """An exact name first, then whoever is in this channel's fight."""
    roster, fight = table.characters, table.fight
    named = roster.known()
    found = beginning_with(typed, named)
    fighting = set(fight.order.ids) if fight else ()
    first = [key for key in found if named[key].id in fighting] if fighting else []
    exact = [fold(typed)] * (fold(typed) in named)
    return ((roster.known_as(named[key]) or "", named[key]) for key in dict.fromkeys(exact + first + sorted(found)))
