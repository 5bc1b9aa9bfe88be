"""Characters' trackers: in full, at a glance, and under what has just happened to them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.replies.reply import Body, Button, Captioned, Line, Reply, bullet, heading, lines, small
from bot.replies.spans import LIST, Extra, Text, bold, dotted, joined
from bot.table.game import AnyGame
from bot.table.records import AnyCharacter
from bot.table.table import Table
from bot.table.visibility import confided, players_know, secret, secret_lines
from engine.fights.conditions import Condition
from engine.reading.condition_text import write_duration, write_effects

_IN_FULL = 3
"""More trackers than this would fill a phone's screen."""


class Outcome(NamedTuple):
    """What a command did to one character."""

    character: AnyCharacter
    heading: Text
    detail: Body = ()
    """Lines for below the tracker."""
    numbers: str = ""
    """Small print that tells of the tracker's numbers."""
    with_tracker: bool = True


def tracker(table: Table, character: AnyCharacter, *, explained: bool = False) -> Body:
    """A character's whole tracker. `explained` lists the conditions with what each means."""
    game = table.game_of(character)
    boxes = game.show_tracker(character)
    if not players_know(character, "sheet"):
        boxes = secret_lines(character, boxes, bold(game.health(character).word))
    marks = _marks(table, character, explained=explained)
    if not marks:
        return boxes
    if explained:
        return lines(boxes, *map(bullet, marks))
    return lines(boxes, dotted(*marks))


def glance(table: Table, character: AnyCharacter) -> Text:
    """The tracker on one line."""
    health = table.game_of(character).health(character)
    return dotted(secret(character, health.numbers, health.word), *_marks(table, character))


def report(
    table: Table,
    outcomes: Sequence[Outcome],
    *,
    private: bool = False,
    buttons: Sequence[Button] = (),
    boxes: bool = True,
) -> Reply:
    """Each character's outcome over their tracker as it now stands: in full for a few, at a glance for many."""
    show = _at_a_glance
    if boxes and len(outcomes) <= _IN_FULL:
        show = _in_full
    body = lines(*[show(table, table.current(outcome.character), outcome) for outcome in outcomes])
    reply = Reply(body, buttons, private, summary=joined([outcome.heading for outcome in outcomes], LIST))
    return confided(reply, [table.current(outcome.character) for outcome in outcomes], fact="name")


def _in_full(table: Table, character: AnyCharacter, outcome: Outcome) -> Body:
    numbers = small(secret(character, outcome.numbers))
    tracked = tracker(table, character) if outcome.with_tracker else None
    return lines(heading(outcome.heading), tracked, outcome.detail, numbers)


def _at_a_glance(table: Table, character: AnyCharacter, outcome: Outcome) -> Body:
    detail = [Line(Extra(line.text), line.style) for line in outcome.detail if isinstance(line, Line)]
    if not outcome.with_tracker:
        return lines(bold(outcome.heading), *detail)
    return lines(Captioned(bold(outcome.heading), glance(table, character)), *detail)


def _marks(table: Table, character: AnyCharacter, *, explained: bool = False) -> list[Text]:
    game = table.game_of(character)
    marks = game.states(table, character, explained=explained)
    if not players_know(character, "name"):
        marks = [secret(character, "Hidden until it acts"), *marks]
    if character.conditions:
        marks = [*marks, *show_conditions(game, character, character.conditions)]
    return marks


def show_conditions(game: AnyGame, bearer: AnyCharacter, conditions: Iterable[Condition]) -> list[Text]:
    """Each with its effects and its duration. Those that share a name and a duration read as one."""
    effects: dict[tuple[str, str], list[str]] = {}
    for condition in conditions:
        # It ends once the command that brought its bearer down has built its reply.
        if condition.until == "down" and game.health(bearer).down:
            continue
        effect = write_effects(condition, game.condition_vocabulary(None))
        effects.setdefault((condition.name, write_duration(condition)), []).append(effect)
    return [
        joined([name, secret(bearer, ", ".join(filter(None, parts))), duration and f"({duration})"], " ")
        for (name, duration), parts in effects.items()
    ]
