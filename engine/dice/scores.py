"""What a roll adds up, kept so that a reply can show it, and how two rolls compare."""

from collections.abc import Iterable
from typing import Literal, NamedTuple


class Part(NamedTuple):
    """One term of a pool or a bonus, in the game's own unit."""

    amount: int
    name: str = ""
    trait: bool = False
    """A rating from the sheet ("Logic 3"), not a modifier ("− 1 wounds")."""
    unset: bool = False
    """The sheet does not give this trait, so it has its default."""


def total_of(parts: Iterable[Part]) -> int:
    return sum([part.amount for part in parts])


class Contest(NamedTuple):
    winner: Literal["initiator", "opponent"] | None
    net: int = 0


def higher_wins(initiator: int, opponent: int) -> Contest:
    if initiator > opponent:
        return Contest("initiator", initiator - opponent)
    if opponent > initiator:
        return Contest("opponent", opponent - initiator)
    return Contest(None)
