"""Rolling a Lazuur Test at the table, and how it reads."""

from dataclasses import dataclass, replace
from itertools import accumulate
from typing import TypeAlias

from bot.replies.rolls import arithmetic
from bot.table import game
from bot.table.game import Byline, Occasion, Odds, Result
from bot.table.markdown import dotted, number
from bot.table.records import Character
from bot.table.reply import Button
from bot.table.table import Table
from engine.lazuur.luck import can_regain
from engine.lazuur.odds import pool_odds
from engine.lazuur.pool import HIT, Throw, Verdict, critical_instead
from engine.lazuur.sheet import Sheet
from engine.lazuur.test import Pool, Test, pool_for
from engine.lazuur.tracker import Tracker, wound_penalty
from engine.text import counted

Avatar: TypeAlias = Character[Sheet, Tracker]

_FACES = {face: f"**`{face}`**" if face >= HIT else f"`{face}`" for face in range(1, 7)}
_BARS = 14


@dataclass(frozen=True)
class CriticalOnOffer:
    throw: Throw
    need: int | None
    caption: str
    who: str
    label: str
    character: str | None
    """Whose sheet test it was."""


class PoolTest(game.Test):
    def __init__(self, table: Table, character: Avatar | None, test: Test, rest: str = "") -> None:
        self._table, self._character, self._test = table, character, test
        self.rest, self.on_sheet = rest, test.kind != "bare" or test.wounds
        self.guessed = test.unranked
        self._pool = pool_for(test, character.tracker, character.conditions) if character else pool_for(test)

    @property
    def dice(self) -> int:
        return self._pool.dice

    @property
    def size(self) -> str:
        return counted(self.dice, "die", "dice")

    def roll(self, occasion: Occasion = "applied", byline: Byline = Byline()) -> Result:  # noqa: B008
        table, test = self._table, self._test
        pool = self._draw_on_assists()
        thrown = pool.roll(table.dice)
        verdict = thrown.verdict
        _count(table, verdict)
        if test.kind == "resistance" and self._character and self._character.npc:
            table.draft.hidden_dice = True  # Even their number would give its Armor away.
            return Result(_verdict(verdict, test.need), "", "Lazuur", verdict.hits, verdict.hits)
        caption = self._caption(pool, traits=not (self._character and self._character.npc and self.on_sheet))
        tested = self._character if test.kind != "bare" else None
        buttons = luck_on_offer(table, tested) if verdict.critical_success else []
        if occasion != "applied" and (critical := critical_instead(thrown)):
            on_offer = CriticalOnOffer(critical, test.need, caption, *byline, tested.id if tested else None)
            buttons.append(table.offer("Take the critical", "critical", on_offer))
        return result_of(thrown, verdict, test.need, caption, buttons)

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

    def _draw_on_assists(self) -> Pool:
        """The pool as it now stands: an earlier roll of the same command may have used the assists up."""
        if not (self._character and self._character.tracker.assists and self._test.kind == "sheet"):
            return self._pool
        character = self._table.characters.again(self._character)
        self._table.records.put(replace(character, tracker=replace(character.tracker, assists={})))
        return pool_for(self._test, character.tracker, character.conditions)

    def _caption(self, pool: Pool, *, traits: bool) -> str:
        test, size = self._test, counted(pool.dice, "die", "dice")
        if traits and (len(pool.parts) > 1 or pool.parts[0].name):
            size = f"{arithmetic(pool.parts)} = {size if pool.asked >= 0 else number(pool.asked) + ' dice'}"
        if pool.asked > pool.dice:
            size += ", the most that a pool holds"
        favour = "Boon and Bane cancel" if test.boons and test.banes else (pool.favour or "").title()
        if traits and (reasons := ", ".join(filter(None, (*test.boons, *test.banes)))):
            favour += f" ({reasons})"
        return dotted(
            "Lazuur", size, favour, "" if test.need is None else f"need {test.need}", self._unapplied_wounds()
        )

    def _unapplied_wounds(self) -> str:
        character = self._character
        if self.on_sheet or not character or character.npc or not (penalty := wound_penalty(character.tracker)):
            return ""
        return f"wound penalty {number(penalty)} not applied: add `wounds`"


def result_of(thrown: Throw, verdict: Verdict, need: int | None, caption: str, buttons: list[Button]) -> Result:
    faces = [_FACES[face] for face in thrown.faces]
    if thrown.shift:
        was, now = thrown.shift
        faces[thrown.faces.index(was)] = f"{was}→{_FACES[now]}"
    words = _verdict(verdict, need) if faces else "No dice" + " · Failure" * (need is not None)
    return Result(words, " ".join(faces), caption, verdict.hits, verdict.hits, buttons)


def luck_on_offer(table: Table, character: Avatar | None) -> list[Button]:
    """For a Critical Success on a sheet test. The button would give an NPC's Luck away."""
    if character and not character.npc and can_regain(character.sheet, character.tracker):
        return [table.offer("Regain Luck", "luck", character.id)]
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


def _count(table: Table, verdict: Verdict) -> None:
    table.count("Hits", verdict.hits)
    table.count("Glitches", verdict.glitch)
    table.count("Critical Glitches", verdict.critical_glitch)
    table.count("Critical Successes", verdict.critical_success)
