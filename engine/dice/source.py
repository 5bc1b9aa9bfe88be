"""Sources of dice. Rules never choose one: it is handed to them."""

from collections.abc import Callable
from functools import cache
from typing import Protocol

from engine.dice.limits import check_dice


class Dice(Protocol):
    def roll(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        """`count` faces, each one of the `sides` numbers from `lowest` up."""


class FairDice:
    """Dice made of random bytes. Values past the last whole multiple of the sides are discarded, to avoid bias."""

    def __init__(self, entropy: Callable[[int], bytes]) -> None:
        self._entropy = entropy

    def roll(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        faces: list[int] = []
        while missing := count - len(faces):
            if sides < 256:
                table, biased = _faces_of_bytes(sides)
                faces += self._entropy(missing).translate(table, biased)
            else:
                usable = (1 << 32) // sides * sides
                faces += [
                    word % sides + 1 for word in memoryview(self._entropy(4 * missing)).cast("I") if word < usable
                ]
        return faces if lowest == 1 else [face + lowest - 1 for face in faces]


@cache
def _faces_of_bytes(sides: int) -> tuple[bytes, bytes]:
    """The face that each byte stands for, and the bytes to discard."""
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 // sides * sides, 256))


class Cup:
    """One command's dice: holds it to its budget, and remembers what fell."""

    __slots__ = ("_count", "source", "thrown")

    def __init__(self, source: Dice) -> None:
        self.source = source
        self.thrown: list[tuple[int, int, list[int]]] = []
        """The sides, lowest face and faces of each throw."""
        self._count = 0

    def roll(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        if count <= 0:
            return []
        self._count += count
        check_dice(self._count)
        faces = self.source.roll(count, sides, lowest)
        self.thrown.append((sides, lowest, faces))
        return faces
