"""How a sheet of Lazuur's is stored."""

from typing import Literal, Self

from bot.storage.entry import Shape
from engine.lazuur.sheet import Sheet, Skill
from engine.lazuur.weapons import Weapon


class StoredSkill(Shape, frozen=True, array_like=True):
    ranks: int
    specializations: tuple[str, ...]
    attribute: str | None

    @classmethod
    def of(cls, skill: Skill) -> Self:
        return cls(skill.ranks, skill.specializations, skill.attribute)

    def restore(self) -> Skill:
        return Skill(ranks=self.ranks, specializations=self.specializations, attribute=self.attribute)


class StoredWeapon(Shape, frozen=True):
    name: str
    damage: int
    track: Literal["stun", "physical"]
    ap: int
    skill: str | None
    spell: bool
    resist: Literal["body", "willpower"] | None
    drain: int

    @classmethod
    def of(cls, it: Weapon) -> Self:
        return cls(it.name, it.damage, it.track, it.ap, it.skill, it.spell, it.resist, it.drain)

    def restore(self) -> Weapon:
        return Weapon(self.name, self.damage, self.track, self.ap, self.skill, self.spell, self.resist, self.drain)


class StoredSheet(Shape, frozen=True):
    attributes: dict[str, int]
    skills: dict[str, StoredSkill]
    armor: int
    size: Literal["small", "normal", "large"]
    slow_healing: bool
    rapid_healing: bool
    drain: str
    weapons: tuple[StoredWeapon, ...] = ()
    defence: Literal["basic", "dodge", "parry", "block"] = "basic"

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
            weapons=tuple(map(StoredWeapon.of, sheet.weapons)),
            defence=sheet.defence,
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
            weapons=tuple(it.restore() for it in self.weapons),
            defence=self.defence,
        )
