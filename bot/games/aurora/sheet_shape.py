"""How a sheet of Aurora's is stored."""

from typing import Self

from bot.storage.entry import Shape
from engine.aurora.sheet import Sheet


class StoredSheet(Shape, frozen=True):
    values: dict[str, int]

    @classmethod
    def of(cls, sheet: Sheet) -> Self:
        return cls(dict(sheet.values))

    def restore(self) -> Sheet:
        return Sheet(values=self.values)
