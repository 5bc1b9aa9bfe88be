"""Rolling a check at the table, and how any 2d10 roll reads."""

from collections.abc import Sequence

from bot.games.avalore.actions import act_in_public
from bot.games.avalore.states import Adventurer, settle_death_save
from bot.layouts.roll_layout import arithmetic, roll_reply, rolls_reply
from bot.replies.reply import Reply
from bot.replies.spans import Faces, dotted, number
from bot.table.rolls import Byline, Occasion, Odds, PreparedRoll, Result
from bot.table.scope import Scope
from bot.table.visibility import named, secret
from engine.avalore import check
from engine.avalore.check import DEATH_SAVE, Check, Roll
from engine.avalore.combatant import check_parts
from engine.dice.scores import Part, total_of

TITLE = "Avalore"

_BARS = range(6, 21, 2)


class AvaloreTest(PreparedRoll):
    def __init__(self, scope: Scope, character: Adventurer | None, asked: Check, rest: str = "") -> None:
        self.rest = rest
        self.on_sheet = asked.trait is not None
        self._scope = scope
        self._roller = character if self.on_sheet else None
        self._parts = list(asked.modifiers)
        if character and asked.trait:
            self._parts = check_parts(character, asked.trait) + self._parts
        self._saving = asked.trait == DEATH_SAVE
        self._need = asked.need
        self._offered_perception = False

    @property
    def dice(self) -> int:
        return 2

    @property
    def size(self) -> str:
        return f"2d10{total_of(self._parts):+}"

    def roll(self, occasion: Occasion = "applied", byline: Byline = Byline()) -> Result:
        rolled = check.roll(self._scope.dice, self._parts)
        count_criticals(self._scope, rolled)
        # Opposed and extended tests go by the total alone, so there a band would mislead.
        band = "" if occasion == "applied" and self._need is None else self._judge(rolled)
        result = result_of(rolled, self._roller, band, before=TITLE, after=self._aim)
        if self._roller and self._saving and occasion != "applied":
            result.verdict = dotted(result.verdict, settle_death_save(self._scope, self._roller, rolled))
        elif self._roller and self._scope.entry.visibility not in ("secret", "gm"):
            buttons = act_in_public(self._scope, self._roller)
            if buttons and not self._offered_perception:
                result.buttons, self._offered_perception = buttons, True
        return result

    def odds(self) -> Odds:
        totals = [rolled.total for rolled in check.every_roll(self._parts)]
        chart = [(f"{least}+", sum(total >= least for total in totals) / len(totals)) for least in _BARS]
        figures = list(check.chances(self._parts, self._judge).items())
        note = "Bars: at least that total. Success and Failure include their criticals."
        return Odds(dotted(TITLE, formula(self._parts), self._aim), figures, chart, note)

    def _judge(self, rolled: Roll) -> check.Band:
        if self._need is not None:
            return check.against_mark(rolled, self._need)
        return check.against_mark(rolled) if self._saving else check.band(rolled)

    @property
    def _aim(self) -> str:
        if self._need is not None:
            return f"need {self._need}"
        return f"death save, against {check.MARK}" if self._saving else ""


def result_of(
    rolled: Roll, roller: Adventurer | None, verdict: str = "", *, before: str = "", after: str = ""
) -> Result:
    """A 2d10 roll as a Result.

    `roller` is whose sheet the bonus came from. `before` and `after` go around the arithmetic.
    """
    caption = dotted(before, secret(roller, formula(rolled.parts)), after)
    outcome = dotted(f"Total {number(rolled.total)}", verdict)
    return Result(outcome, show_faces(rolled.faces), caption, rolled.total, check.progress(rolled))


def checks_reply(results: Sequence[tuple[Result, Adventurer]]) -> Reply:
    """One check in full, or several in brief, each under its roller's name."""
    rolls = [(result, Byline(named(roller))) for result, roller in results]
    if len(rolls) == 1:
        return roll_reply(*rolls[0])
    return rolls_reply(rolls)


def formula(parts: Sequence[Part]) -> str:
    terms = arithmetic(parts)
    if not terms:
        return "2d10"
    if terms.startswith("−"):
        return f"2d10 {terms}"
    return f"2d10 + {terms}"


def show_faces(faces: tuple[int, ...], sides: int = check.SIDES) -> Faces:
    return Faces(sides, faces, tuple("plain" for _ in faces))


def count_criticals(scope: Scope, rolled: Roll) -> None:
    scope.count("Critical Successes", rolled.critical == "Critical Success")
    scope.count("Critical Failures", rolled.critical == "Critical Failure")
