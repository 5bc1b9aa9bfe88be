"""Resting at the table, for one period or for a night, and how it reads."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.games.lazuur.boxes import Avatar
from bot.games.lazuur.pool_tests import LazuurTest
from bot.layouts.roll_layout import side, told_apart
from bot.layouts.tracker_layout import Outcome, report
from bot.replies.reply import Action, Body, Button, Line, Reply, heading, hint, lines, small
from bot.replies.spans import Extra, Text, dotted, prose, say
from bot.table import limits
from bot.table.fights.bearers import end_with_rest
from bot.table.fights.turns import fight_of
from bot.table.rolls import Result
from bot.table.table import Table
from bot.table.visibility import in_view, named, players_know, secret, secret_dice
from engine.dice.budget import DICE
from engine.lazuur.damage_trackers import Track
from engine.lazuur.pools import RollSpec
from engine.lazuur.reading.lazuur_rolls import read_modifier
from engine.lazuur.recovery import Night, Obstacle, Recovery, obstacle_to_rest, recover, recovery_test, track_to_rest
from engine.refusal import Refusal
from engine.text import counted

_OBSTACLES: dict[Obstacle, str] = {
    "dead": "is past resting. Only `/luck burn` or a GM's `/heal` can help",
    "unhurt": "has no {damage} to recover from",
    "stunned": "must recover all Stun first, with `/rest stun`",
    "rested": "has had today's Physical rest. A GM starts the next day with `/gm new-day`",
}


class StillResting(Action, frozen=True, tag="rest"):
    characters: tuple[str, ...]
    modifier: str | None
    night: bool = False


@dataclass
class _Sleeper:
    """One character's night."""

    character: Avatar
    night: Night = field(default_factory=Night)
    rolls: list[tuple[Track, Result]] = field(default_factory=list)
    cut_short: bool = False
    """The command ran out of dice."""


def rest_once(table: Table, characters: Sequence[Avatar], track: Track, modifier: str | None) -> Reply:
    extra = read_modifier(modifier)
    resting, passed_over = _able_to_rest(table, characters, track)
    outcomes, buttons, again = [], list[Button](), []
    for character in resting:
        result, recovery = _recover(table, character, track, _test(table, character, track, extra))
        gain = secret(character, f"recovers {sum(recovery.erased) or 'no'} {track.title()}", "rests")
        title = say(named(character), " ", gain, f" · {_time(recovery.minutes)}")
        outcomes.append(Outcome(character, title, side(result)))
        buttons += told_apart(result.buttons, named(character)) if characters[1:] else result.buttons
        if track == "stun" and recovery.tracker.stun:
            again.append(character.id)
    if again:
        buttons.insert(0, table.offer("Rest again", StillResting(tuple(again), modifier)))
    reply = report(table, outcomes, buttons=buttons)
    reply.body = lines(reply.body, passed_over)
    reply.summary = reply.summary or None
    return reply


def rest_a_night(table: Table, characters: Sequence[Avatar], modifier: str | None) -> Reply:
    """A night that outruns one command's dice goes on at a press, since refusing it would throw rolls away."""
    extra = read_modifier(modifier)
    resting, passed_over = _able_to_rest(table, characters, None)
    sleepers, dice_left = [_Sleeper(character) for character in resting], DICE
    # Those with no dice to roll cost none, but take time all the same.
    for sleeper in sleepers[: limits.COPIES]:
        dice_left -= _sleep(table, sleeper, extra, dice_left)
        if sleeper.cut_short:
            break
    slept = [sleeper for sleeper in sleepers if sleeper.night.minutes]
    waiting = tuple(sleeper.character.id for sleeper in sleepers if sleeper.cut_short or not sleeper.night.minutes)
    buttons = [table.offer("Rest on", StillResting(waiting, modifier, night=True))] if waiting else []
    for sleeper in slept:
        more = [button for _, result in sleeper.rolls for button in result.buttons]
        buttons += told_apart(more, named(sleeper.character)) if characters[1:] else more
    alone = len(slept) == 1
    outcomes = [_outcome(table, sleeper, with_rolls=alone) for sleeper in slept]
    reply = report(table, outcomes, buttons=buttons, boxes=alone, private=not in_view(characters, fact="sheet"))
    unfinished = hint("That is all that one command can roll. Rest on continues the night.") if waiting else None
    reply.body = lines(_time_in_all(slept, private=reply.private), reply.body, passed_over, unfinished)
    reply.summary = reply.summary or None
    return reply


def _able_to_rest(table: Table, characters: Sequence[Avatar], track: Track | None) -> tuple[list[Avatar], Body]:
    """Those who can rest, and lines on the others. None is for whichever track is next. Refuses if nobody can."""
    resting, causes, notes, ended = [], [], [], list[Text]()
    for character in characters:
        # Someone with no damage to recover from can still rest a condition away.
        if table.gm or not fight_of(table, character):
            ended += end_with_rest(table, character)
        if reason := _why_not(table, character, track):
            causes.append(f"{character.name} {reason}.")
            notes.append(small(say(named(character), " ", secret(character, prose(reason), "does not rest"), ".")))
        else:
            resting.append(character)
    if not (resting or ended):
        raise Refusal(" ".join(causes[:5]))
    return resting, lines(*ended, *notes)


def _why_not(table: Table, character: Avatar, track: Track | None) -> str:
    """The rest of a sentence that begins with their name. Empty if they can rest."""
    if fight_of(table, character) and not table.gm:
        return "is in the middle of a fight, and can rest once it ends"
    obstacle = obstacle_to_rest(character.sheet, character.tracker, track or track_to_rest(character.tracker))
    damage = f"{track.title()} damage" if track else "damage"
    return _OBSTACLES[obstacle].format(damage=damage) if obstacle else ""


def _test(table: Table, character: Avatar, track: Track, extra: RollSpec) -> LazuurTest:
    return LazuurTest(table, table.current(character), recovery_test(character.sheet, track, extra))


def _recover(table: Table, character: Avatar, track: Track, test: LazuurTest) -> tuple[Result, Recovery]:
    result = test.roll()
    table.entry.by_dice = True
    rested = table.current(character)  # The roll has used up its assists.
    recovery = recover(rested.tracker, track, result.score)
    table.records.put(rested.updated(tracker=recovery.tracker))
    return result, recovery


def _sleep(table: Table, sleeper: _Sleeper, extra: RollSpec, dice_left: int) -> int:
    """Rolls the night as far as the dice allow, and returns how many it threw."""
    character, thrown = sleeper.character, 0
    while track := sleeper.night.next_rest(character.sheet, table.current(character).tracker):
        test = _test(table, character, track, extra)
        if thrown + test.dice > dice_left:
            sleeper.cut_short = True
            break
        result, recovery = _recover(table, character, track, test)
        thrown += test.dice
        sleeper.rolls.append((track, result))
        sleeper.night = sleeper.night.after(track, recovery)
        if track == "stun" and not test.dice:
            sleeper.night = sleeper.night.without_dice()
    return thrown


def _outcome(table: Table, sleeper: _Sleeper, *, with_rolls: bool) -> Outcome:
    """An NPC's hours and rolls would add up to its damage."""
    character, night = table.current(sleeper.character), sleeper.night
    boxes = [f"{count} {track}" for count, track in ((night.stun, "Stun"), (night.physical, "Physical")) if count]
    gain = dotted(f"recovers {' and '.join(boxes) or 'nothing'}", _time(night.minutes))
    if night.given_up:
        gain = dotted(gain, "stops after a day of no progress")
    rolls, caption = list[Line](), None
    for hour, (track, result) in enumerate(sleeper.rolls, 1):
        shown = side(result, f"Hour {hour}" if track == "stun" else "Physical rest", caption=result.caption != caption)
        rolls += [line for line in shown if isinstance(line, Line)]
        caption = result.caption
    detail = [Line(secret_dice(table, character, Extra(line.text, 2)), line.style) for line in rolls]
    ending = small(secret(character, prose(_ending(sleeper, character))))
    title = say(named(character), " ", secret(character, gain, "rests"))
    return Outcome(character, title, lines(*detail, ending) if with_rolls else lines(ending))


def _ending(sleeper: _Sleeper, character: Avatar) -> str:
    """Why the night has left something undone."""
    if sleeper.night.given_up:
        return "A kinder `modifier`, an `/assist` or `/heal` may help."
    had_rested = sleeper.character.tracker.rested
    if had_rested and obstacle_to_rest(character.sheet, character.tracker, "physical") == "rested":
        return "Today's Physical rest has been taken. A GM starts the next day with `/gm new-day`."
    return ""


def _time_in_all(sleepers: Sequence[_Sleeper], *, private: bool) -> Line | None:
    """A group rests side by side, for as long as its slowest member."""
    told = [sleeper.night.minutes for sleeper in sleepers if private or players_know(sleeper.character, "sheet")]
    return heading(f"The rest takes {_time(max(told))}") if len(told) > 1 else None


def _time(minutes: int) -> str:
    hours, minutes = divmod(minutes, 60)
    if hours and minutes:
        return f"{counted(hours, 'hour')} {minutes} minutes"
    return counted(hours, "hour") if hours else f"{minutes} minutes"
