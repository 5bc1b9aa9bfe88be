"""How a Lazuur throw and its odds read, and what its roller can do next."""

from itertools import accumulate

from bot.games.lazuur.trackers import Avatar
from bot.replies.reply import Action, Button
from bot.replies.spans import Faces, Mark, Text
from bot.table.rolls import Odds, Result
from bot.table.scope import Scope
from bot.table.visibility import players_know, secret, secret_dice
from engine.lazuur.assembly import Pool
from engine.lazuur.luck import can_regain
from engine.lazuur.odds import pool_odds
from engine.lazuur.pool import Throw, Verdict
from engine.text import counted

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
    return f"{hits} · {'Success' if verdict.hits >= need else 'Failure'}"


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
