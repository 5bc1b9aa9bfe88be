"""Aurora's sheets as shared code sees them."""

from collections.abc import Mapping, Sequence

from bot.replies.reply import Line, hint, plain_lines
from bot.replies.spans import bold, dotted, say
from bot.table.sheet_rules import AbilityGuide, Pattern, SheetRules
from engine.aurora import halves
from engine.aurora.reading import aurora_sheets
from engine.aurora.sheet import Sheet, value_names

_ABILITY_GUIDE = AbilityGuide(
    patterns=(
        Pattern("Strengthen", "give +{amount} {length}", "1d", scales=True),
        Pattern("Hinder", "give -{amount} {length}", "1d", scales=True),
    ),
    ways={"action": "An action, with no roll"},
    costs=(),
    examples=(
        ("Covering fire", "roll 4d, give Covered +margin until end of round, spend 1 ammo"),
        ("Pep talk", "allies, once a day, give Inspired +½d for 3 rounds"),
        ("Steady", "self, give Focused +1d for 1 round"),
    ),
)


class AuroraSheets(SheetRules[Sheet]):
    ability_guide = _ABILITY_GUIDE
    reader = aurora_sheets.SheetReader
    sheet_type = Sheet
    example = "agility 2½d, pilot 3d, ace of the fleet 1d"
    template = "Agility 2½d\nWits 2d\nPilot 3d"

    def write_sheet(self, sheet: Sheet) -> Sequence[str]:
        return aurora_sheets.write_sheet(sheet)

    def show_sheet(self, sheet: Sheet) -> tuple[Line, ...]:
        values = (say(f"{name}\xa0", bold(halves.write_dice(rating))) for name, rating in sheet.values.items())
        shown = dotted(*values) or hint("No values yet. Add some with `/character set`.")
        return plain_lines(shown, *self.show_abilities(sheet.abilities))

    def trait_names(self, sheet: Sheet | None) -> Mapping[str, str]:
        return value_names(sheet)

    def own_traits(self, sheet: Sheet) -> Sequence[str]:
        return list(sheet.values)
