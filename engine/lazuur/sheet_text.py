"""A sheet as one line of text: `body 4, athletics 5 (climb), alcohol 2 (intuition), size small`."""

from engine.lazuur.sheet import Sheet
from engine.lazuur.sheet_reader import SheetReader
from engine.lazuur.skills import ATTRIBUTES
from engine.lazuur.weapon_text import write_weapon
from engine.refusal import Refusal


def read_sheet(text: str, base: Sheet | None = None) -> Sheet:
    """The sheet that the text describes, or `base` with the text's changes."""
    return SheetReader(base).read_all(text)


def check_specializations(sheet: Sheet, before: Sheet, ranks: int) -> None:
    """Only skills that changed are held to the rule, so that a new house rule never locks a sheet."""
    for name, skill in sheet.skills.items():
        if skill.specializations and skill.ranks < ranks and skill != before.skills.get(name):
            raise Refusal(
                f"A specialization takes {ranks} ranks, and {name} has {skill.ranks}. Write `{name.lower()} "
                f"{skill.ranks} ()` for none, or ask a GM about the house rule `specialization-ranks`."
            )


def write_sheet(sheet: Sheet) -> list[str]:
    """Entries that `read_sheet` reads back into the same sheet."""
    entries = [f"{name} {sheet.attributes[name]}" for name in ATTRIBUTES if name in sheet.attributes]
    if sheet.armor:
        entries.append(f"Armor {sheet.armor}")
    return [*entries, *write_skills(sheet), *map(write_weapon, sheet.weapons), *write_qualities(sheet)]


def write_skills(sheet: Sheet) -> list[str]:
    entries = []
    for name, skill in sheet.skills.items():
        details = ", ".join(filter(None, (skill.attribute, *skill.specializations)))
        entries.append(f"{name} {skill.ranks} ({details})" if details else f"{name} {skill.ranks}")
    return entries


def write_qualities(sheet: Sheet) -> list[str]:
    qualities = {
        f"Size {sheet.size}": sheet.size != "normal",
        "Slow Healing": sheet.slow_healing,
        "Rapid Healing": sheet.rapid_healing,
        f"Drain {sheet.drain}": sheet.drain != Sheet.drain,
        f"Defend {sheet.defence}": sheet.defence != Sheet.defence,
    }
    return [name for name, has in qualities.items() if has]
