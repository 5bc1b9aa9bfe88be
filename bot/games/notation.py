"""General notation at the table: `2d6+3`, in any game."""

from functools import lru_cache

from bot.table.game import Byline, Occasion, Odds, Result, System, Test
from bot.table.markdown import escape, number
from bot.table.records import AnyCharacter
from bot.table.table import Table
from engine.dice.source import Dice
from engine.notation.cost import check_cost
from engine.notation.read import KEYWORDS, read_notation
from engine.notation.roll import Throw, roll_notation
from engine.notation.tree import Expression
from engine.text import counted

_BARS = 16
_FATE = {-1: "−", 0: "0", 1: "+"}
_FACES = [str(face) for face in range(101)]


def roll_expression(expression: Expression, dice: Dice) -> Result:
    total, throws = roll_notation(expression, dice)
    verdict = counted(total, "success", "successes") if expression.counts_successes else f"Total {number(total)}"
    caption = Notation.title
    if expression.need is not None:
        verdict += " · Success" if total >= expression.need else " · Failure"
        caption += f" · need {number(expression.need)}"
    shown = _template(expression.around).format(*map(_faces, throws))
    return Result(verdict, shown, caption, total, max(total, 0))


@lru_cache(maxsize=1024)
def _template(around: tuple[str, ...]) -> str:
    return "{}".join([escape(text).replace("{", "{{").replace("}", "}}") for text in around])


def _faces(throw: Throw) -> str:
    group, faces, discarded = throw
    if group.lowest < 0:
        shown = [_FATE[face] for face in faces]
    else:
        shown = [_FACES[face] for face in faces] if group.sides <= 100 else list(map(str, faces))
    if not (discarded or group.explode or group.successes is not None):
        return f" `{' '.join(shown)}`" if shown else ""
    for place, face in enumerate(faces):
        text = shown[place] + "!" * (face in group.explode)
        if place in discarded:  # Bracketed too, because a stroke through one digit is hard to see.
            shown[place] = f"~~({text})~~"
        else:
            shown[place] = f"**`{text}`**" if face in (group.successes or ()) else f"`{text}`"
    return " " + " ".join(shown)


class NotationTest(Test):
    def __init__(self, table: Table, expression: Expression) -> None:
        self._table, self._expression, self.rest = table, expression, expression.rest

    @property
    def dice(self) -> int:
        return self._expression.dice

    @property
    def size(self) -> str:
        return counted(self.dice, "die", "dice")

    def roll(self, occasion: Occasion, byline: Byline) -> Result:
        return roll_expression(self._expression, self._table.dice)

    def check_odds(self) -> None:
        check_cost(self._expression.root)

    def odds(self) -> Odds:
        from engine.notation.odds import totals_of  # icepool is slow to import, and seldom needed.

        totals, need = totals_of(self._expression.root), self._expression.need
        explodes = any(group.explode for group in self._expression.groups)
        extent = "with explosions" if explodes else f"from {number(totals.lowest)} to {number(totals.highest)}"
        figures: list[tuple[str, float | None]] = [
            (f"Mean {totals.mean:.1f}".replace("-", "−"), None),
            (f"Spread ±{totals.deviation:.1f}, {extent}", None),
        ]
        if need is not None:
            figures.insert(0, (f"At least {number(need)}:", totals.at_least(need)))
        chart = [(f"{low}" if low == high else f"{low}…{high}", chance) for low, high, chance in totals.bands(_BARS)]
        return Odds(f"{Notation.title} · {escape(''.join(self._expression.around))}", figures, chart)


class Notation(System):
    key = "dice"
    title = "Dice"
    keywords = KEYWORDS
    primer = (
        "`/roll 2d6+3` adds dice up, in any game.\n"
        "`4d6kh3` keeps the highest three (also `kl`, `dh`, `dl`); `d20+5 adv` and `dis` roll twice.\n"
        "`3d6!` explodes, `2d6ro1` rerolls once, and `2d6rr1` until clear.\n"
        "`8d6>=5` counts dice. `d%` and `4dF` work, as do brackets, `*`, `/` and `1d8[fire]`.\n"
        "`3x` in front repeats, `need 15` sets a target, and `# text` is a label."
    )

    def read(self, table: Table, text: str, character: AnyCharacter | None) -> Test:
        return NotationTest(table, read_notation(text))


NOTATION = Notation()
