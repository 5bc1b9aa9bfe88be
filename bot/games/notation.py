"""General notation at the table: `2d6+3`, in any game."""

from bot.replies.spans import Faces, Mark, Run, Text, number
from bot.table.game import System
from bot.table.records import AnyCharacter
from bot.table.rolls import Byline, Occasion, Odds, PreparedRoll, Result
from bot.table.scope import Scope
from engine.dice.source import Dice
from engine.notation.cost import LIGHT, check_cost
from engine.notation.expression import Expression, ThrownGroup, roll_notation
from engine.reading.rolls.general_notation import KEYWORDS, read_notation
from engine.text import counted

_BARS = 16
_TARGETS = {">=": "At least", "<=": "At most", "=": "Exactly"}
_COUNTED: dict[int, Mark] = {1: "hit", 0: "plain", -1: "one"}
_NEEDS = {">=": "need {}", "<=": "need {} or less", "=": "need exactly {}"}


def roll_expression(expression: Expression, dice: Dice) -> Result:
    total, throws = roll_notation(expression, dice)
    verdict = counted(total, "success", "successes") if expression.counts_successes else f"Total {number(total)}"
    caption = Notation.title
    if target := expression.target:
        verdict += " · Success" if target.is_met_by(total) else " · Failure"
        caption += " · " + _NEEDS[target.comparison].format(number(target.number))
    parts: list[Text] = []
    for place, throw in enumerate(throws):
        before = expression.around[place]
        parts += (before + " ", _faces(throw)) if throw.faces else (before,)
        if throw.penetrations and throw.group.successes is None:
            parts.append(f" (−{throw.penetrations})")
    if after := expression.around[-1]:
        parts.append(after)
    return Result(verdict, Run(tuple(parts)), caption, total, max(total, 0), (), expression.formula)


def _faces(throw: ThrownGroup) -> Faces:
    group, faces, discarded = throw.group, throw.faces, throw.discarded
    fate = group.lowest < 0
    if not (discarded or group.explode or group.successes is not None):
        return Faces(group.sides, tuple(faces), fate=fate)
    marks: list[Mark] = ["plain"] * len(faces)
    if group.successes is not None:
        marks = [_COUNTED[group.worth(value)] for value in throw.values or faces]
    for place in discarded:
        marks[place] = "dropped"
    exploded = tuple([place for place, face in enumerate(faces) if face in group.explode]) if group.explode else ()
    return Faces(group.sides, tuple(faces), tuple(marks), exploded=exploded, fate=fate)


class NotationTest(PreparedRoll):
    def __init__(self, scope: Scope, expression: Expression) -> None:
        self._scope, self._expression, self.rest = scope, expression, expression.rest

    @property
    def dice(self) -> int:
        return self._expression.dice

    @property
    def size(self) -> str:
        return counted(self.dice, "die", "dice")

    def roll(self, occasion: Occasion, byline: Byline) -> Result:
        return roll_expression(self._expression, self._scope.dice)

    def has_heavy_odds(self) -> bool:
        return check_cost(self._expression.root) > LIGHT

    def odds(self) -> Odds:
        from engine.notation.totals import totals_of  # icepool is slow to import, and seldom needed.

        totals, target = totals_of(self._expression.root), self._expression.target
        explodes = any(group.explode for group in self._expression.groups)
        extent = "with explosions" if explodes else f"from {number(totals.lowest)} to {number(totals.highest)}"
        figures: list[tuple[str, float | None]] = [
            (f"Mean {totals.mean:.1f}".replace("-", "−"), None),
            (f"Spread ±{totals.deviation:.1f}, {extent}", None),
        ]
        if target:
            figures.insert(0, (f"{_TARGETS[target.comparison]} {number(target.number)}:", totals.chance_of(target)))
        chart = [(f"{low}" if low == high else f"{low}…{high}", chance) for low, high, chance in totals.bands(_BARS)]
        return Odds(f"{Notation.title} · {self._expression.formula}", figures, chart)


class Notation(System):
    key = "dice"
    title = "Dice"
    keywords = KEYWORDS
    primer = (
        "`/roll 2d6+3` adds dice up, in any game.\n"
        "`4d6kh3` keeps the highest three (also `kl`, `dh`, `dl`); `d20+5 adv` and `dis` roll twice.\n"
        "`3d6!` explodes, `2d6ro1` rerolls once, and `2d6rr1` until clear.\n"
        "`8d6>=5` counts dice. `d%` and `4dF` work, as do brackets, `*`, `/` and `1d8[fire]`.\n"
        "`3x` in front repeats, `need 15` sets a target, `;` separates rolls, and `# text` is a label."
    )

    def read(self, scope: Scope, text: str, character: AnyCharacter | None) -> PreparedRoll:
        return NotationTest(scope, read_notation(text))


NOTATION = Notation()
