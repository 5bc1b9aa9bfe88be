"""Rolling a Lazuur Test at the table, and how it reads."""

from itertools import accumulate
from typing import TypeAlias

from bot.games.lazuur.shapes import StoredThrow
from bot.layouts.rolls import arithmetic
from bot.replies.actions import Action
from bot.replies.reply import Button
from bot.replies.text import Faces, Mark, Text, bold, dotted, number, prose
from bot.table.records.characters import Character
from bot.table.rolls import Byline, Occasion, Odds, PreparedRoll, Result
from bot.table.scope import Scope
from bot.table.visibility import is_secret, secret, secret_dice
from engine.lazuur.assembly import Pool, pool_for
from engine.lazuur.bearing import assists_for
from engine.lazuur.luck import can_regain
from engine.lazuur.odds import pool_odds
from engine.lazuur.pool import Throw, Verdict, critical_instead
from engine.lazuur.sheet import Sheet
from engine.lazuur.spec import RollSpec
from engine.lazuur.tracker import Tracker, lengths, status, without_assists, wound_penalty
from engine.text import counted

Avatar: TypeAlias = Character[Sheet, Tracker]

_MARKS: dict[int, Mark] = {1: "one", 2: "plain", 3: "plain", 4: "plain", 5: "hit", 6: "hit"}
_BARS = 14


class CriticalOnOffer(Action, frozen=True, tag="critical"):
    throw: StoredThrow
    need: int | None
    caption: Text
    who: Text
    label: str
    character: str | None
    """Whose sheet test it was."""


class RegainLuck(Action, frozen=True, tag="luck"):
    character: str


class PoolTest(PreparedRoll):
    def __init__(
        self, scope: Scope, character: Avatar | None, test: RollSpec, rest: str = "", *, spends_assists: bool = True
    ) -> None:
        """Without `spends_assists`, it takes their dice and leaves it to the caller to use them up."""
        self._scope, self._character, self._test = scope, character, test
        self.rest, self.on_sheet = rest, test.kind != "bare" or test.wounds
        self._spends_assists, self._title = spends_assists, "Lazuur"
        self.guessed = test.unranked
        self._pool = pool_for(test, character.tracker, character.conditions) if character else pool_for(test)

    @property
    def spec(self) -> RollSpec:
        return self._test

    @property
    def dice(self) -> int:
        return self._pool.dice

    @property
    def size(self) -> str:
        return counted(self.dice, "die", "dice")

    def roll(self, occasion: Occasion = "applied", byline: Byline = Byline()) -> Result:
        scope, test = self._scope, self._test
        pool = self._draw_on_assists()
        thrown = pool.roll(scope.dice)
        verdict = thrown.verdict
        _count(scope, verdict)
        caption = self._caption(pool, traits=True)
        if self.on_sheet and is_secret(self._character):
            if test.kind == "resistance":
                return self._unseen(thrown, caption)
            caption = secret(self._character, caption, self._caption(pool, traits=False))
        tested = self._character if test.kind != "bare" else None
        buttons = luck_on_offer(scope, tested) if verdict.critical_success else []
        if occasion != "applied" and (critical := critical_instead(thrown)):
            on_offer = CriticalOnOffer(
                StoredThrow.of(critical), test.need, caption, *byline, tested.id if tested else None
            )
            buttons.append(scope.offer("Take the critical", on_offer))
        return result_of(thrown, verdict, test.need, caption, buttons)

    def roll_as_step(self) -> Result:
        """For a reply of many rolls, where naming the game under each would be noise."""
        self._title = ""
        return self.roll()

    def odds(self) -> Odds:
        pool, need = self._pool, self._test.need
        odds = pool_odds(pool.dice, pool.favour)
        at_least = [ways / odds.throws for ways in accumulate(reversed(odds.hits))][::-1]
        wanted = 1 if need is None else need
        figures: list[tuple[str, float | None]] = [
            (f"At least {counted(wanted, 'hit')}:", at_least[wanted] if pool.dice >= max(wanted, 1) else 0),
            ("Glitch", odds.glitch / odds.throws),
            ("Critical Glitch", odds.critical_glitch / odds.throws),
            ("Critical Success", odds.critical_success / odds.throws),
        ]
        if odds.critical_on_offer:
            figures.append(
                ("… or, taking the critical,", (odds.critical_success + odds.critical_on_offer) / odds.throws)
            )
        first = max(1, pool.dice // 3 - _BARS // 2)
        chart = [(f"{hits}+ hits", at_least[hits]) for hits in range(first, min(pool.dice + 1, first + _BARS))]
        return Odds(self._caption(pool, traits=True), figures, chart)

    def _unseen(self, thrown: Throw, caption: Text) -> Result:
        """A resistance test that shows only its hits, since even the number of dice would give the Armor away."""
        verdict, dice = thrown.verdict, secret_dice(self._scope, self._character, _dice(thrown))
        caption = secret(self._character, caption, self._title)
        return Result(_verdict(verdict, self._test.need), dice, caption, verdict.hits, verdict.hits)

    def _draw_on_assists(self) -> Pool:
        """The pool as it now stands: an earlier roll of the same command may have used the assists up."""
        scope, test = self._scope, self._test
        if not (self._character and self._character.tracker.assists):
            return self._pool
        character = scope.current(self._character)
        left = without_assists(character.tracker, assists_for(test, character.tracker))
        if scope.gm and scope.entry.visibility in ("secret", "gm"):  # Their going would give the roll away.
            return pool_for(test, left, character.conditions)
        if self._spends_assists:
            scope.records.put(character.updated(tracker=left))
        return pool_for(test, character.tracker, character.conditions)

    def _caption(self, pool: Pool, *, traits: bool) -> Text:
        test, size = self._test, counted(pool.dice, "die", "dice")
        if traits and (len(pool.parts) > 1 or pool.parts[0].name):
            size = f"{arithmetic(pool.parts)} = {size if pool.asked >= 0 else number(pool.asked) + ' dice'}"
        if pool.asked > pool.dice:
            size += ", the most that a pool holds"
        favour = "Boon and Bane cancel" if pool.boons and pool.banes else (pool.favour or "").title()
        if traits and (reasons := ", ".join(filter(None, (*pool.boons, *pool.banes)))):
            favour += f" ({reasons})"
        return dotted(
            self._title,
            size,
            favour,
            "" if test.need is None else f"need {test.need}",
            self._unapplied_wounds(),
            self._out_of_action(),
        )

    def _out_of_action(self) -> Text:
        """Resisting and recovering are done in any state."""
        character, test = self._character, self._test
        if not character or test.kind == "resistance" or test.purpose == "recovery":
            return ""
        state = status(lengths(character.sheet), character.tracker)
        return bold(f"rolled while {state}") if state and (self.on_sheet or not is_secret(character)) else ""

    def _unapplied_wounds(self) -> Text:
        character = self._character
        if self.on_sheet or not character or is_secret(character) or not (penalty := wound_penalty(character.tracker)):
            return ""
        return prose(f"wound penalty {number(penalty)} not applied: add `wounds`")


def result_of(thrown: Throw, verdict: Verdict, need: int | None, caption: Text, buttons: list[Button]) -> Result:
    if thrown.faces:
        return Result(_verdict(verdict, need), _dice(thrown), caption, verdict.hits, verdict.hits, buttons)
    return Result("No dice" if need is None else "No dice · Failure", "", caption, 0, 0, buttons)


def _dice(thrown: Throw) -> Text:
    faces, turned = list(thrown.faces), None
    if thrown.shift:
        was, now = thrown.shift
        turned = faces.index(was), was
        faces[faces.index(was)] = now
    return Faces(6, tuple(faces), tuple([_MARKS[face] for face in faces]), turned) if faces else ""


def luck_on_offer(scope: Scope, character: Avatar | None) -> list[Button]:
    """For a Critical Success on a sheet test. The button would give an NPC's Luck away."""
    if character and not is_secret(character) and can_regain(character.sheet, character.tracker):
        return [scope.offer("Regain Luck", RegainLuck(character.id))]
    return []


def _verdict(verdict: Verdict, need: int | None) -> str:
    words = [counted(verdict.hits, "hit")]
    if need is not None:
        words.append("Success" if verdict.hits >= need else "Failure")
    if verdict.glitch:
        words.append("Critical Glitch" if verdict.critical_glitch else "Glitch")
    if verdict.critical_success:
        words.append("Critical Success")
    return " · ".join(words)


def _count(scope: Scope, verdict: Verdict) -> None:
    scope.count("Hits", verdict.hits)
    scope.count("Glitches", verdict.glitch)
    scope.count("Critical Glitches", verdict.critical_glitch)
    scope.count("Critical Successes", verdict.critical_success)
