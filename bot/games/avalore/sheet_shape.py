"""How a sheet of Avalore's is stored."""

from dataclasses import replace
from typing import Literal, Self

from msgspec import structs

from bot.storage.entry import Shape
from engine.avalore.equipment import UNARMED, WEAPONS, Weapon
from engine.avalore.sheet import Sheet


class StoredWeapon(Shape, frozen=True):
    name: str
    kind: str | None
    reach: Literal["melee", "skirmishing", "ranged"]
    aim: int
    damage: int
    piercing: bool
    actions: int
    hands: int

    @classmethod
    def of(cls, it: Weapon) -> Self:
        return cls(it.name, it.kind, it.reach, it.aim, it.damage, it.piercing, it.actions, it.hands)

    def restore(self) -> Weapon:
        model = WEAPONS[self.kind] if self.kind else Weapon(self.name, self.reach, self.aim, self.damage)
        return replace(model, **structs.asdict(self))


class StoredSheet(Shape, frozen=True):
    ratings: dict[str, int]
    hp: int
    armour: Literal["none", "light", "medium", "heavy"]
    shield: Literal["none", "small", "large"]
    weapon: str = UNARMED.name
    """The one weapon of a sheet that 0.1.0 stored."""
    weapons: tuple[StoredWeapon, ...] = ()

    @classmethod
    def of(cls, sheet: Sheet) -> Self:
        weapons = tuple(map(StoredWeapon.of, sheet.weapons))
        return cls(dict(sheet.ratings), sheet.hp, sheet.armour, sheet.shield, weapons=weapons)

    def restore(self) -> Sheet:
        weapons = tuple(it.restore() for it in self.weapons)
        if self.weapon != UNARMED.name:
            weapons = (WEAPONS[self.weapon],)
        return Sheet(ratings=self.ratings, hp=self.hp, armour=self.armour, shield=self.shield, weapons=weapons)
