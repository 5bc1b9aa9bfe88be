"""The Aurora RPG Engine as shared code sees it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from bot.fights.combat import BlowText, Combat, Report
from bot.fights.deeds import ability_name, subject
from bot.games.aurora.throws import KEY, AuroraCharacter, AuroraTest, OpenRoll, result_of, with_a_die_bought
from bot.layouts.roll_layout import side
from bot.replies.reply import Button, Line, hint, lines, plain_lines
from bot.replies.spans import bold, dotted, say
from bot.table.challenge import Inflict
from bot.table.game import AbilityGuide, Game, Health, Pattern
from bot.table.records import AnyCharacter
from bot.table.rolls import Byline, PreparedRoll, Result
from bot.table.scope import Scope
from bot.table.table import Table
from engine.aurora import halves, throw
from engine.aurora.aurora_rules import AuroraRules
from engine.aurora.halves import read_modifier
from engine.aurora.reading import aurora_sheets
from engine.aurora.reading.aurora_abilities import aurora_conditions
from engine.aurora.reading.aurora_rolls import read_test
from engine.aurora.values import KEYWORDS, RollSpec, Sheet, Tracker, general_modifier, value_names
from engine.dice.scores import Contest
from engine.reading.condition_text import ConditionVocabulary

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


_PLAIN_D6 = re.compile(r"(\d\d?)d6", re.IGNORECASE)


class Aurora(Combat, Game[Sheet, Tracker]):
    key = KEY
    title = "Aurora"
    keywords = KEYWORDS
    primer = (
        "`/roll 4½d` (or `4.5d`) adds the dice up against 15. Add `easy`, `challenging` or `actions 2`.\n"
        "`/character create Vesna stats:agility 2½d, pilot 3d` takes any values that your campaign uses.\n"
        "`/roll agility + pilot` does the arithmetic, injuries included. Buy a die adds one, at a cost.\n"
        "`/condition add sprained ankle modifier:-½d` records an injury, and `/wounds` lists them."
    )
    tracker_type = Tracker
    ability_guide = _ABILITY_GUIDE
    rules = AuroraRules()
    reader = aurora_sheets.AuroraReader
    sheet_type = Sheet
    example = "agility 2½d, pilot 3d, ace of the fleet 1d"
    template = "Agility 2½d\nWits 2d\nPilot 3d"
    assisting = (
        "In Aurora you help an ally with a Margin. `/roll` for what you do, and if it leaves a Margin, press "
        "Give advantage: it puts a condition such as `covering fire +½d` on their sheet."
    )

    @property
    def harm(self) -> str:
        return (
            "which has no damage track. An injury is a condition: `/condition add sprained ankle modifier:-½d` "
            "records one, and `/condition remove` heals it"
        )

    def read(self, scope: Scope, text: str, character: AuroraCharacter | None) -> PreparedRoll:
        return AuroraTest(scope, character, *read_test(text, character.sheet if character else None))

    def revise(self, scope: Scope, roll: Any) -> Result:
        return result_of(scope, with_a_die_bought(scope, msgspec.convert(roll, OpenRoll)), "applied")

    def remark_on_notation(self, text: str) -> str:
        pool = _PLAIN_D6.fullmatch(text)
        return f"That only adds the dice up. `{pool[1]}d` tests them against 15." if pool else ""

    def compare(self, initiator: int, opponent: int) -> Contest:
        return throw.compare(initiator, opponent)

    def after_contest(
        self, scope: Scope, winner: AnyCharacter | None, loser: AnyCharacter | None, net: int
    ) -> Sequence[Button]:
        if not (winner or loser):
            return ()
        inflict = Inflict(winner.id if winner else None, loser.id if loser else None, net)
        return [scope.offer("Inflict", inflict, "danger")]

    def show_tracker(self, character: AuroraCharacter) -> tuple[Line, ...]:
        return plain_lines(_conditions_in_all(character))

    def health(self, character: AuroraCharacter) -> Health:
        hurt = any(condition.modifier < 0 for condition in character.conditions)
        word = "Hurt" if hurt else "Unhurt"
        return Health(_conditions_in_all(character) if general_modifier(character.conditions) else word, word)

    def portable(self, tracker: Tracker) -> Tracker:
        return tracker

    def condition_vocabulary(self, sheet: Sheet | None) -> ConditionVocabulary:
        return aurora_conditions(sheet)

    # Sheets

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

    # Abilities

    def read_test(self, character: AuroraCharacter, typed: str) -> RollSpec:
        return read_test(typed, character.sheet)[0]

    def read_roll_modifier(self, typed: str) -> int:
        return read_modifier(typed)

    def tell(self, table: Table, report: Report) -> None:
        deed, use = report.deed, report.deed.use
        report.blows = [BlowText(dotted(subject(deed, blow), "" if blow.lands else "no effect")) for blow in deed.blows]
        for rolled in filter(None, deed.rolls):
            result = AuroraTest(table, use.user, use.test, "").show(rolled.pool, rolled.thrown, "applied", Byline())
            report.opening = lines(report.opening, side(result, ability_name(use), roller=use.user))


def _conditions_in_all(character: AuroraCharacter) -> str:
    modifier = general_modifier(character.conditions)
    if modifier > 0:
        return f"Conditions {halves.write_modifier(modifier)} in all"
    if modifier < 0:
        return f"Wound penalty {halves.write_dice(modifier)}"
    return "Wound penalty 0"


AURORA = Aurora()
