"""Lazuur's sheets as shared code sees them."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.replies.reply import Line, plain_lines, small
from bot.replies.spans import Text, bold, dotted, say
from bot.table.scope import HouseRule, Scope
from bot.table.sheet_rules import AbilityGuide, Pattern, SheetRules
from engine.lazuur.reading import lazuur_sheets
from engine.lazuur.reading.lazuur_sheets import SheetReader
from engine.lazuur.sheet import Sheet, trait_names
from engine.lazuur.skills import ACTIVE_SKILLS, ATTRIBUTES
from engine.lazuur.tracker import Tracker
from engine.refusal import listing

SPECIALIZATION_RANKS = HouseRule("specialization-ranks", "Lazuur: ranks that a specialization takes", tuple("512346"))


_ABILITY_GUIDE = AbilityGuide(
    patterns=(
        Pattern("Damage: Physical", "damage {amount} physical", "4"),
        Pattern("Damage: Stun", "damage {amount} stun", "4"),
        Pattern("Heal: Physical", "heal physical {amount}", "2", scales=True),
        Pattern("Heal: Stun", "heal stun {amount}", "2", scales=True),
        Pattern("Strengthen: every test", "give +{amount} {length}", "1", scales=True),
        Pattern("Strengthen: attacks", "give +{amount} on attack {length}", "1", scales=True),
        Pattern("Strengthen: defence", "give +{amount} on defence {length}", "1", scales=True),
        Pattern("Strengthen: Armor", "give +{amount} on armor {length}", "1", scales=True),
        Pattern("Hinder: every test", "give -{amount} {length}", "2", scales=True),
        Pattern("Hinder: attacks", "give -{amount} on attack {length}", "2", scales=True),
        Pattern("Hinder: defence", "give -{amount} on defence {length}", "2", scales=True),
        Pattern("React: attack when missed", "after evade, attack {signed}", "0"),
        Pattern("React: attack when hit", "when hit, attack {signed}", "0"),
    ),
    ways={
        "spell": "A spell, cast with Sorcery",
        "spell; resist willpower": "A spell that Willpower resists",
        "spell; resist body": "A spell that Body resists",
        "weapon": "A weapon",
        "feat; attack": "An attack with the weapon in hand",
        "action": "An action, with no roll",
    },
    costs=[*(f"drain {drain}" for drain in range(1, 7)), "drain 4P"],
    examples=(
        ("Mend", "spell, heal physical hits, drain 3"),
        ("Fireball", "spell, area, damage 6P, drain 4P"),
        ("Ward", "spell, give Warded +hits on armor for 3 rounds, drain 2"),
        ("Patch up", "roll first aid, heal physical hits, spend 1 bandages"),
        ("Rally", "allies, once a fight, give Rallied +1 until end of round"),
    ),
)


class LazuurSheets(SheetRules[Sheet]):
    ability_guide = _ABILITY_GUIDE
    sheet_type = Sheet
    reader = SheetReader
    example = "body 4, willpower 3, armor 2, athletics 5 (climb), alcohol 2 (intuition)"
    template = "\n".join(f"{name} {rating}" for name, rating in (ATTRIBUTES | {"Armor": 0}).items())

    def with_spent(self, tracker: Tracker, spent: int) -> Tracker:
        return replace(tracker, luck_spent=spent)

    def check_sheet(self, scope: Scope, sheet: Sheet, before: Sheet | None) -> None:
        lazuur_sheets.check_specializations(sheet, before or Sheet(), int(scope.rule(SPECIALIZATION_RANKS)))

    def write_sheet(self, sheet: Sheet) -> Sequence[str]:
        return lazuur_sheets.write_sheet(sheet)

    def show_sheet(self, sheet: Sheet) -> tuple[Line, ...]:
        ratings = {name: sheet.attributes[name] for name in ATTRIBUTES if name in sheet.attributes}
        if sheet.armor:
            ratings["Armor"] = sheet.armor
        unset = [name for name, default in ATTRIBUTES.items() if default and name not in sheet.attributes]
        return plain_lines(
            dotted(*(say(f"{name}\xa0", bold(str(rating))) for name, rating in ratings.items())),
            dotted(*map(_show_skill, lazuur_sheets.write_skills(sheet))),
            *self.show_abilities(sheet.abilities),
            dotted(*lazuur_sheets.write_qualities(sheet)),
            small(f"Not set, so taken as 1: {listing(unset, 'and', most=10)}") if unset else None,
        )

    def trait_names(self, sheet: Sheet | None) -> Mapping[str, str]:
        return trait_names(sheet)

    def own_traits(self, sheet: Sheet) -> Sequence[str]:
        special = [f"{name} ({each})" for name, skill in sheet.skills.items() for each in skill.specializations]
        sub_skills = [
            each for name in sheet.skills if name in ACTIVE_SKILLS for each in ACTIVE_SKILLS[name].specializations
        ]
        return [*sheet.skills, *special, *sheet.attributes, "Resist", *sub_skills]


def _show_skill(entry: str) -> Text:
    name, ranks, details = re.split(r" (\d+)", entry, maxsplit=1)
    return say(f"{name}\xa0", bold(ranks), details)
