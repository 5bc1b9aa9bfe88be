"""How a sheet of Lazuur's is stored."""

from typing import Literal, Self

from bot.storage.entry import Shape
from engine.lazuur.sheet import Sheet, Skill


class StoredSkill(Shape, frozen=True, array_like=True):
    ranks: int
    specializations: tuple[str, ...]
    attribute: str | None

    @classmethod
    def of(cls, skill: Skill) -> Self:
        return cls(skill.ranks, skill.specializations, skill.attribute)

    def restore(self) -> Skill:
        return Skill(ranks=self.ranks, specializations=self.specializations, attribute=self.attribute)


class StoredSheet(Shape, frozen=True):
    attributes: dict[str, int]
    skills: dict[str, StoredSkill]
    armor: int
    size: Literal["small", "normal", "large"]
    slow_healing: bool
    rapid_healing: bool
    drain: str

    @classmethod
    def of(cls, sheet: Sheet) -> Self:
        return cls(
            attributes=dict(sheet.attributes),
            skills={name: StoredSkill.of(skill) for name, skill in sheet.skills.items()},
            armor=sheet.armor,
            size=sheet.size,
            slow_healing=sheet.slow_healing,
            rapid_healing=sheet.rapid_healing,
            drain=sheet.drain,
        )

    def restore(self) -> Sheet:
        return Sheet(
            attributes=self.attributes,
            skills={name: skill.restore() for name, skill in self.skills.items()},
            armor=self.armor,
            size=self.size,
            slow_healing=self.slow_healing,
            rapid_healing=self.rapid_healing,
            drain=self.drain,
        )
