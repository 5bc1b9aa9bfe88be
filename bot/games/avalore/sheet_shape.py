"""How a sheet of Avalore's is stored."""

from typing import Literal, Self

from bot.storage.entry import Shape
from engine.avalore.sheet import Sheet


class StoredSheet(Shape, frozen=True):
    ratings: dict[str, int]
    hp: int
    armour: Literal["none", "light", "medium", "heavy"]
    shield: Literal["none", "small", "large"]
    weapon: str

    @classmethod
    def of(cls, sheet: Sheet) -> Self:
        return cls(dict(sheet.ratings), sheet.hp, sheet.armour, sheet.shield, sheet.weapon)

    def restore(self) -> Sheet:
        return Sheet(ratings=self.ratings, hp=self.hp, armour=self.armour, shield=self.shield, weapon=self.weapon)
