"""Avalore's sheets as shared code sees them."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.replies.reply import Line, plain_lines
from bot.replies.spans import bold, dotted, say, signed
from bot.table.sheet_rules import AbilityGuide, Pattern, SheetRules
from engine.avalore.reading import avalore_sheets
from engine.avalore.reading.avalore_rolls import ROLLABLE
from engine.avalore.reading.avalore_sheets import SheetReader
from engine.avalore.sheet import STAT_OF, STATS, TRAITS, Sheet
from engine.avalore.tracker import Tracker

_ABILITY_GUIDE = AbilityGuide(
    patterns=(
        Pattern("Damage", "damage {amount}", "4"),
        Pattern("Damage: piercing", "damage {amount}, piercing", "4"),
        Pattern("Heal", "heal {amount}", "1d4"),
        Pattern("Heal: temporary HP", "temp hp {amount}", "3"),
        Pattern("Strengthen: every check", "give +{amount} {length}", "1"),
        Pattern("Strengthen: attacks", "give +{amount} on attack {length}", "1"),
        Pattern("Strengthen: defence", "give +{amount} on defence {length}", "1"),
        Pattern("Hinder: every check", "give -{amount} {length}", "1"),
        Pattern("Hinder: attacks", "give -{amount} on attack {length}", "1"),
        Pattern("Hinder: Evade", "give -{amount} on evade {length}", "2"),
        Pattern("React: attack after an Evade", "after evade, attack {signed}", "0"),
        Pattern("React: attack after a Block", "after block, attack {signed}", "0"),
        Pattern("React: attack when hit", "when hit, attack {signed}", "0"),
    ),
    ways={
        "spell": "A spell",
        "spell; save fortitude": "A spell, with a Fortitude save",
        "feat; attack": "An attack with the weapon in hand",
        "action": "An action, with no roll",
    },
    costs=["spend 2 anima", "spend 4 anima", "spend 6 anima", "actions 2", "limited"],
    examples=(
        ("Riposte", "feat"),
        ("Jolt", "spell, save fortitude, damage 4, piercing, spend 4 anima"),
        ("Soothe", "spell, heal 1d4 + arcana, spend 2 anima"),
        ("Feint", "feat, limited, attack -1, give Unsteady -2 on evade for 1 round"),
        ("Alert", "feat, always, take +3 on initiative"),
    ),
)


class AvaloreSheets(SheetRules[Sheet]):
    ability_guide = _ABILITY_GUIDE
    sheet_type = Sheet
    reader = SheetReader
    example = "dex 2, stealth 1, str -1, hp 20, armour light, shield small, weapon whip"
    template = "\n".join(
        [
            *(", ".join(f"{trait} 0" for trait in (stat, *skills)) for stat, skills in STATS.items()),
            f"HP {Sheet().hp}, Armour none, Shield none, Weapon Unarmed",
        ]
    )

    def with_spent(self, tracker: Tracker, spent: int) -> Tracker:
        return replace(tracker, damage=spent)

    def write_sheet(self, sheet: Sheet) -> Sequence[str]:
        return avalore_sheets.write_sheet(sheet)

    def show_sheet(self, sheet: Sheet) -> tuple[Line, ...]:
        rows = ([stat, *(skill for skill in skills if skill in sheet.ratings)] for stat, skills in STATS.items())
        return plain_lines(
            *(
                dotted(*(say(f"{trait}\xa0", bold(signed(sheet.ratings.get(trait, 0)))) for trait in row))
                for row in rows
            ),
            dotted(*avalore_sheets.write_equipment(sheet)),
            *self.show_abilities(sheet.abilities),
        )

    def trait_names(self, sheet: Sheet | None) -> Mapping[str, str]:
        return ROLLABLE

    def own_traits(self, sheet: Sheet) -> Sequence[str]:
        trained_first = sorted(TRAITS, key=lambda trait: (trait not in sheet.ratings, trait not in STAT_OF))
        return list(dict.fromkeys([*trained_first, *ROLLABLE.values()]))
