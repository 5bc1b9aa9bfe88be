"""An Aurora test at the table: its throw, how that reads, what its roller can do next, and its odds."""

from typing import TypeAlias

from icepool import Pool
from msgspec import structs

from bot.layouts.roll_layout import arithmetic
from bot.replies.reply import Action, ButtonStyle
from bot.replies.spans import Faces, Mark, Name, Text, dotted, prose, say
from bot.table.records import Character
from bot.table.rolls import Byline, Occasion, Odds, PreparedRoll, Result, Revision
from bot.table.scope import Scope
from bot.table.visibility import secret, unless_secret
from engine.aurora.halves import dice_in, write_dice, write_modifier
from engine.aurora.margin_odds import pool_odds
from engine.aurora.throw import HALF_SIDES, SIDES, TARGET, Throw, buy_a_die, margin_name, throw
from engine.aurora.values import RollSpec, Sheet, Tracker, counting_in, general_modifier, pool_for
from engine.fights.resolver import conditions_in_force
from engine.text import counted

KEY = "aurora"
HINDER = "foe"
"""The choice that spends a Margin on a foe."""
_BUY = "Buy a die"
_MOST_BUYERS = 22
"""A message has room for 25 buttons, and More, Reveal or Undo may need three."""


class OpenRoll(Action, frozen=True, tag="buy"):
    """A roll as it stands, with all that it takes to show it again."""

    throw: Throw
    caption: Text
    who: Text
    label: str
    character: str | None = None
    first: int | None = None
    """The entry in which it was rolled, if that is an earlier one."""


class Setback(Action, frozen=True, tag="setback"):
    character: str
    bought: int


class Advantage(Action, frozen=True, tag="advantage"):
    character: str
    margin: int


def with_a_die_bought(scope: Scope, roll: OpenRoll) -> OpenRoll:
    scope.count("Dice bought")
    return structs.replace(roll, throw=buy_a_die(roll.throw, scope.dice))


def result_of(scope: Scope, roll: OpenRoll, occasion: Occasion) -> Result:
    thrown, buttons = roll.throw, []
    # A die always costs something, so only a failure makes it the obvious next step.
    style: ButtonStyle = "primary" if thrown.margin is None else "secondary"
    if thrown.can_buy and occasion != "applied" and len(scope.entry.offers) < _MOST_BUYERS:
        buttons.append(scope.offer(_BUY, roll, style))
    if roll.character and thrown.bought:
        buttons.append(scope.offer("Record setback", Setback(roll.character, len(thrown.bought)), "secondary"))
    # An applied roll spends its Margin on the Net or the progress, and a party's reply has buttons enough.
    if roll.character and thrown.margin and occasion == "single":
        # One offer, since the Margin can be spent only once.
        advantage = scope.offer("Give advantage", Advantage(roll.character, thrown.margin), "secondary")
        buttons += [advantage, advantage.choosing(HINDER, "Disadvantage a foe")]
    shown = _verdict(thrown), _dice(thrown), roll.caption, thrown.worth, thrown.worth, buttons
    if thrown.can_buy and occasion == "applied":
        return Result(*shown, revision=Revision(KEY, _BUY, style, roll))
    return Result(*shown)


def _verdict(thrown: Throw) -> Text:
    margin, total = thrown.margin, thrown.total
    if not total:
        return "No dice · Failure"
    if margin is None:
        outcome = f"Failure · {TARGET - total} short"
    else:
        success = "Success at cost" if thrown.at_cost else "Success"
        outcome = f"{success} · Margin {margin} ({margin_name(margin)})"
    return dotted(f"Total {total}", outcome, thrown.cost and f"{thrown.cost} cost")


def _dice(thrown: Throw) -> Text:
    """As they fell. In a success, those that reached the target are hits, and the rest are the Margin."""
    reaching = _reaching(thrown)
    others: Mark = "spare" if reaching else "plain"
    groups, start = [], 0
    for name, sides, faces in (
        ("", SIDES, thrown.whole),
        ("½d ", HALF_SIDES, thrown.half),
        ("bought ", SIDES, thrown.bought),
    ):
        if faces:
            marks: list[Mark] = ["hit" if start + place in reaching else others for place in range(len(faces))]
            groups.append(say(name, Faces(sides, faces, tuple(marks))))
        start += len(faces)
    return dotted(*groups)


def _reaching(thrown: Throw) -> list[int]:
    """The places of the dice that it took to reach the target."""
    margin, pool = thrown.margin, thrown.pool
    if margin is None:
        return []
    highest_first = sorted(range(len(pool)), key=pool.__getitem__, reverse=True)
    counted = [*highest_first, *range(len(pool), len(pool) + len(thrown.bought))]
    return counted[: len(counted) - margin]


AuroraCharacter: TypeAlias = Character[Sheet, Tracker]

_LEAST_CHARTED = 0.0005
"""Anything less likely would be drawn as 0.0%."""


class AuroraTest(PreparedRoll):
    def __init__(self, scope: Scope, character: AuroraCharacter | None, test: RollSpec, rest: str) -> None:
        self._scope, self._character = scope, character
        self.rest, self.on_sheet = rest, test.names_a_value or test.wounds
        self._pool = pool_for(test, counting_in(conditions_in_force(character), test.parts) if character else ())

    @property
    def dice(self) -> int:
        return dice_in(self._pool.halves)

    @property
    def size(self) -> str:
        return write_dice(self._pool.halves)

    def roll(self, occasion: Occasion, byline: Byline) -> Result:
        return self.show(self._pool, throw(self._pool.halves, self._scope.dice), occasion, byline)

    def show(self, pool: Pool, thrown: Throw, occasion: Occasion, byline: Byline) -> Result:
        scope, self._pool = self._scope, pool
        scope.count("Aurora tests")
        scope.count("Aurora successes", thrown.margin is not None)
        caption = secret(
            self._character if self.on_sheet else None, self._caption(values=True), self._caption(values=False)
        )
        roller = byline.who.character if isinstance(byline.who, Name) else None
        return result_of(scope, OpenRoll(thrown, caption, byline.who, byline.label, roller), occasion)

    def odds(self) -> Odds:
        odds = pool_odds(self._pool.halves)
        figures = [("Success", odds.successes / odds.throws)] + [
            (f"After buying {counted(bought, 'die', 'dice')}", ways / (odds.throws * SIDES**bought))
            for bought, ways in enumerate(odds.after_buying, 1)
        ]
        margins = [(f"Margin {margin}", ways) for margin, ways in sorted(odds.margins.items())]
        rows = [
            (name, ways / odds.throws) for name, ways in (("Failure", odds.throws - odds.successes), *margins) if ways
        ]
        chart = [(name, chance) for name, chance in rows if chance >= _LEAST_CHARTED]
        note = "Bars: exactly that result, with no dice bought."
        if chart != rows:
            note += " Those under 0.05% are left out."
        return Odds(self._caption(values=True), figures, chart, note)

    def _caption(self, *, values: bool) -> Text:
        pool, size = self._pool, self.size
        if values and len(pool.parts) > 1:
            # A sum below 0d is shown as it is, so that the arithmetic adds up.
            size = f"{arithmetic(pool.parts, write_dice)} = {write_dice(min(pool.asked, pool.halves))}"
        elif values and pool.parts[0].name:
            size = arithmetic(pool.parts, write_dice)
        if pool.asked > pool.halves:
            size += ", the most that a pool holds"
        return dotted("Aurora", size, self._unapplied_wounds())

    def _unapplied_wounds(self) -> Text:
        character = self._character
        if self.on_sheet or not character or not (modifier := general_modifier(character.conditions)):
            return ""
        return unless_secret(character, prose(f"conditions {write_modifier(modifier)} not applied: add `wounds`"), "")
