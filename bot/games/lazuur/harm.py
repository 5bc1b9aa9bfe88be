"""Marking damage, under the table's house rule."""

from bot.games.lazuur.avatar import Avatar
from bot.table.scope import HouseRule, Scope
from engine.lazuur.tracker import Boxes, Track, damage

OVERFLOW = HouseRule("overflow", "Lazuur: what must be full before Overflow fills", ("both-full", "physical"))


def mark_damage(scope: Scope, character: Avatar, track: Track, amount: int) -> Boxes:
    """Returns where the boxes went."""
    physical_overflows = scope.rule(OVERFLOW) == "physical"
    tracker, went = damage(character.sheet, character.tracker, track, amount, physical_overflows=physical_overflows)
    scope.records.put(character.updated(tracker=tracker))
    return went
