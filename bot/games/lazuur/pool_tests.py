"""A Lazuur Test at the table: its throw, how that reads, what its roller can do next, and its odds."""

from itertools import accumulate

from bot.games.lazuur.boxes import Avatar
from bot.layouts.roll_layout import arithmetic
from bot.replies.reply import Action, Button
from bot.replies.spans import Faces, Mark, Text, bold, dotted, number, prose
from bot.table.rolls import Byline, Occasion, Odds, PreparedRoll, Result
from bot.table.scope import Scope
from bot.table.visibility import players_know, secret, secret_dice, unless_secret
from engine.fights.resolver import conditions_in_force
from engine.lazuur.damage_trackers import can_regain, lengths, status, without_assists, wound_penalty
from engine.lazuur.hit_odds import pool_odds
from engine.lazuur.hits import Throw, Verdict, critical_instead
from engine.lazuur.pools import Pool, RollSpec, assists_for, pool_for
from engine.text import counted


class LazuurTest(PreparedRoll):
    def __init__(
        self,
        scope: Scope,
        character: Avatar | None,
        test: RollSpec,
        rest: str = "",
        *,
        step: bool = False,
    ) -> None:
        """A `step` is one of a reply's many rolls, where naming the game under each would be noise."""
        self._scope, self._character, self._test = scope, character, test
        self.rest, self.on_sheet = rest, test.kind != "bare" or test.wounds
        self._title = "" if step else "Lazuur"
        self.guessed = test.unranked
        self._pool = pool_for(test, character.tracker, conditions_in_force(character)) if character else pool_for(test)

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
        pool = self._draw_on_assists()
        return self.show(pool, pool.roll(self._scope.dice), occasion, byline)

    def show(self, pool: Pool, thrown: Throw, occasion: Occasion = "applied", byline: Byline = Byline()) -> Result:
        scope, test, verdict = self._scope, self._test, thrown.verdict
        _count(scope, verdict)
        caption = self._caption(pool, traits=True)
        if self._character and self.on_sheet and not players_know(self._character, "sheet"):
            if test.kind == "resistance":
                caption = secret(self._character, caption, self._title)
                return unseen_result(scope, self._character, thrown, test.need, caption)
            caption = secret(self._character, caption, self._caption(pool, traits=False))
        tested = self._character if test.kind != "bare" else None
        buttons = luck_on_offer(scope, tested) if verdict.critical_success else []
        if occasion != "applied" and (critical := critical_instead(thrown)):
            on_offer = CriticalOnOffer(critical, test.need, caption, *byline, tested.id if tested else None)
            buttons.append(scope.offer("Take the critical", on_offer))
        return result_of(thrown, verdict, test.need, caption, buttons)

    def odds(self) -> Odds:
        return odds_of(self._pool, self._test.need, self._caption(self._pool, traits=True))

    def _draw_on_assists(self) -> Pool:
        """The pool as it now stands: an earlier roll of the same command may have used the assists up."""
        scope, test = self._scope, self._test
        if not (self._character and self._character.tracker.assists):
            return self._pool
        character = scope.current(self._character)
        left = without_assists(character.tracker, assists_for(test, character.tracker))
        if scope.gm and scope.entry.visibility in ("secret", "gm"):  # Their going would give the roll away.
            return pool_for(test, left, conditions_in_force(character))
        scope.records.put(character.updated(tracker=left))
        return pool_for(test, character.tracker, conditions_in_force(character))

    def _caption(self, pool: Pool, *, traits: bool) -> Text:
        test, size = self._test, counted(pool.dice, "die", "dice")
        if traits and (len(pool.parts) > 1 or pool.parts[0].name):
            total = size if pool.asked >= 0 else f"{number(pool.asked)} dice"
            size = f"{arithmetic(pool.parts)} = {total}"
        if pool.asked > pool.dice:
            size += ", the most that a pool holds"
        favour = (pool.favour or "").title()
        if pool.boons and pool.banes:
            favour = "Boon and Bane cancel"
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
        if state and (self.on_sheet or players_know(character, "sheet")):
            return bold(f"rolled while {state}")
        return ""

    def _unapplied_wounds(self) -> Text:
        character = self._character
        if self.on_sheet or not character or not (penalty := wound_penalty(character.tracker)):
            return ""
        return unless_secret(character, prose(f"wound penalty {number(penalty)} not applied: add `wounds`"), "")


def _count(scope: Scope, verdict: Verdict) -> None:
    scope.count("Hits", verdict.hits)
    scope.count("Glitches", verdict.glitch)
    scope.count("Critical Glitches", verdict.critical_glitch)
    scope.count("Critical Successes", verdict.critical_success)


_MARKS: dict[int, Mark] = {1: "one", 2: "plain", 3: "plain", 4: "plain", 5: "hit", 6: "hit"}


class CriticalOnOffer(Action, frozen=True, tag="critical"):
    throw: Throw
    need: int | None
    caption: Text
    who: Text
    label: str
    character: str | None
    """Whose sheet test it was."""


class RegainLuck(Action, frozen=True, tag="luck"):
    character: str


def result_of(thrown: Throw, verdict: Verdict, need: int | None, caption: Text, buttons: list[Button]) -> Result:
    if thrown.faces:
        return Result(_verdict(verdict, need), _dice(thrown), caption, verdict.hits, verdict.hits, buttons)
    return Result("No dice" if need is None else "No dice · Failure", "", caption, 0, 0, buttons)


def unseen_result(scope: Scope, character: Avatar, thrown: Throw, need: int | None, caption: Text) -> Result:
    """A resistance test that shows only its hits: the number of dice, or a Glitch, would give the Armor away."""
    verdict = thrown.verdict
    told = secret(character, _verdict(verdict, need), _outcome(verdict, need))
    return Result(told, secret_dice(scope, character, _dice(thrown)), caption, verdict.hits, verdict.hits)


def luck_on_offer(scope: Scope, character: Avatar | None) -> list[Button]:
    """Regain Luck, for a Critical Success on a sheet test. An NPC has no button, which would give its Luck away."""
    if character and players_know(character, "sheet") and can_regain(character.sheet, character.tracker):
        return [scope.offer("Regain Luck", RegainLuck(character.id))]
    return []


def _dice(thrown: Throw) -> Text:
    faces, turned = list(thrown.faces), None
    if thrown.shift:
        was, now = thrown.shift
        turned = faces.index(was), was
        faces[faces.index(was)] = now
    return Faces(6, tuple(faces), tuple([_MARKS[face] for face in faces]), turned) if faces else ""


def _verdict(verdict: Verdict, need: int | None) -> str:
    words = [_outcome(verdict, need)]
    if verdict.glitch:
        words.append("Critical Glitch" if verdict.critical_glitch else "Glitch")
    if verdict.critical_success:
        words.append("Critical Success")
    return " · ".join(words)


def _outcome(verdict: Verdict, need: int | None) -> str:
    hits = counted(verdict.hits, "hit")
    if need is None:
        return hits
    return f"{hits} · Success" if verdict.hits >= need else f"{hits} · Failure"


_BARS = 14


def odds_of(pool: Pool, need: int | None, caption: Text) -> Odds:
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
        figures.append(("… or, taking the critical,", (odds.critical_success + odds.critical_on_offer) / odds.throws))
    first = max(1, pool.dice // 3 - _BARS // 2)
    chart = [(f"{hits}+ hits", at_least[hits]) for hits in range(first, min(pool.dice + 1, first + _BARS))]
    return Odds(caption, figures, chart)
