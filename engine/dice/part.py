"""The arithmetic behind a roll, kept so that a reply can show it."""

from typing import NamedTuple


class Part(NamedTuple):
    """One term of a pool or a bonus, in the game's own unit."""

    amount: int
    name: str = ""
    trait: bool = False
    """A rating from the sheet ("Logic 3"), not a modifier ("− 1 wounds")."""
    unset: bool = False
    """The sheet does not give this trait, so it has its default."""
