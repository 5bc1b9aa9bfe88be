"""Rolls that their roller may still change, as shared code sees them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from bot.replies.reply import ButtonStyle
from bot.storage.entry import Shape
from bot.table.rolls import Result
from bot.table.scope import Scope


class Revision(Shape, frozen=True):
    """A change that is on offer. It waits in the journal, beside whatever depends on the roll."""

    game: str
    label: str
    style: ButtonStyle
    roll: Any
    """In the game's own shape."""


@dataclass(slots=True, kw_only=True)
class RevisableResult(Result):
    """The result of an `applied` roll whose command may offer a change, and must then follow it."""

    revision: Revision


class Revising(ABC):
    """A game whose rolls can be changed once they have been made."""

    @abstractmethod
    def revise(self, scope: Scope, roll: Any) -> Result:
        """Make the change that a Revision offered. `roll` is plain JSON by now."""


def revision_of(result: Result) -> Revision | None:
    return result.revision if isinstance(result, RevisableResult) else None
