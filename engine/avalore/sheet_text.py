"""A sheet as one line of text: `dex 2, stealth 1, hp 20, armour light, shield small, weapon whip`."""

from engine.avalore import weapon_text
from engine.avalore.sheet import TRAITS, Sheet
from engine.avalore.sheet_reader import SheetReader


def read_sheet(text: str, base: Sheet | None = None) -> Sheet:
    """The sheet that the text describes, or `base` with the text's changes."""
    return SheetReader(base).read_all(text)


def write_sheet(sheet: Sheet) -> list[str]:
    """Entries that `read_sheet` reads back into the same sheet."""
    ratings = [f"{trait} {sheet.ratings[trait]}" for trait in TRAITS if trait in sheet.ratings]
    return [*ratings, f"HP {sheet.hp}", *write_equipment(sheet)]


def write_equipment(sheet: Sheet) -> list[str]:
    gear = {"Armour": sheet.armour, "Shield": sheet.shield}
    worn = [f"{slot} {kind}" for slot, kind in gear.items() if kind != "none"]
    return [*worn, *(f"Weapon {weapon_text.write_weapon(it)}" for it in sheet.weapons)]
