"""Sources of dice. Rules never choose one: it is handed to them."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Protocol

from engine.dice.budget import check_dice
from engine.refusal import Refusal
from engine.text import counted, plain, quote, shorten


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
                words = memoryview(self._entropy(4 * missing)).cast("I")
                faces += [word % sides + 1 for word in words if word < usable]
        if lowest == 1:
            return faces
        return [face + lowest - 1 for face in faces]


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


_FACE = re.compile(r"[+-]?\d{1,7}|[+-]")
_FATE = {"+": 1, "-": -1}


def read_faces(text: str) -> list[int]:
    words = re.findall(r"[^\s,;\[\]()]+", plain(text))
    for word in words:
        if not _FACE.fullmatch(word):
            raise Refusal(f"{quote(word)} is not the face of a die. Give one number a die: `faces:1 5 6`.")
    return [_FATE.get(word) or int(word) for word in words]


class TypedFaces:
    """Deals out the faces in order.

    When they run out it deals blanks, so that `finish` can say how many the whole command needs.
    """

    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = faces
        self._dealt = 0
        self._throws: list[str] = []

    @property
    def ran_out(self) -> bool:
        return self._dealt > len(self._faces)

    def roll(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        start, self._dealt = self._dealt, self._dealt + count
        self._throws.append(f"{count}d{sides if lowest == 1 else 'F'}")
        faces = list(self._faces[start : self._dealt])
        for place, face in enumerate(faces, start + 1):
            if not lowest <= face < lowest + sides:
                raise Refusal(
                    f"Die {place} in `faces` cannot show {face}: it goes from {lowest} to {lowest + sides - 1}."
                )
        # Middling and varied: a blank should neither explode nor be rerolled for ever.
        return faces + [lowest + (sides // 2 + place % 2) % sides for place in range(start + len(faces), self._dealt)]

    def finish(self) -> None:
        """Refuse unless every face was used and none was missing."""
        if not self._dealt and self._faces:
            raise Refusal("This rolls no dice, so leave `faces` out.")
        if self._dealt != len(self._faces):
            throws = shorten(", then ".join(self._throws), 120)
            raise Refusal(f"This needs {counted(self._dealt, 'face')} ({throws}), and you gave {len(self._faces)}.")
