"""The Aurora RPG Engine as shared code sees it."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec

from bot.games.aurora.combat import AuroraCombat
from bot.games.aurora.results import KEY, OpenRoll, result_of, with_a_die_bought
from bot.games.aurora.rolls import AuroraCharacter, PoolTest
from bot.games.aurora.sheets import AuroraSheets
from bot.replies.reply import Button, Line, plain_lines
from bot.table.challenge import Inflict
from bot.table.game import Game, Health
from bot.table.records.characters import AnyCharacter
from bot.table.rolls import PreparedRoll, Result, Revising
from bot.table.scope import Scope
from engine.aurora import halves, throw
from engine.aurora.effects import general_modifier
from engine.aurora.reading.aurora_abilities import aurora_conditions
from engine.aurora.reading.aurora_rolls import read_test
from engine.aurora.sheet import Sheet, Tracker
from engine.aurora.spec import KEYWORDS
from engine.contest import Contest
from engine.reading.condition_text import ConditionVocabulary

_PLAIN_D6 = re.compile(r"(\d\d?)d6", re.IGNORECASE)


class Aurora(AuroraSheets, AuroraCombat, Game[Sheet, Tracker], Revising):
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
        return PoolTest(scope, character, *read_test(text, character.sheet if character else None))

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
        return [
            scope.offer("Inflict", Inflict(winner.id if winner else None, loser.id if loser else None, net), "danger")
        ]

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


def _conditions_in_all(character: AuroraCharacter) -> str:
    modifier = general_modifier(character.conditions)
    if modifier > 0:
        return f"Conditions {halves.write_modifier(modifier)} in all"
    return f"Wound penalty {halves.write_dice(modifier) if modifier else 0}"


AURORA = Aurora()
