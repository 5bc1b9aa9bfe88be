"""Reading and rolling the sides of an opposed test."""

import re
from collections.abc import Sequence

from bot.layouts.roll_layout import side, told_apart, what_was_rolled
from bot.replies.reply import Button
from bot.replies.spans import Text, dotted
from bot.rolls.macros import macro_names
from bot.rolls.roll_reader import ParsedRoll
from bot.rolls.typed_rolls import read_once
from bot.table import limits, visibility
from bot.table.challenge import Challenge, ContestRoll
from bot.table.records import AnyCharacter
from bot.table.table import Table
from engine.reading.rolls.requests import read_request, take_visibility
from engine.refusal import Refusal, Unreadable
from engine.text import fold, quote

_VERSUS = re.compile(r"\s(?:vs\.?|versus|against)\s", re.IGNORECASE)


def both_rolls(dice: str, against: str | None) -> tuple[str, str | None]:
    """The two rolls, which may have been typed as one: `5d vs 4d`."""
    body, sign, label = dice.partition("#")
    versus = _VERSUS.search(body)
    if versus is None:
        return dice, against
    mine, theirs = body[: versus.start()], body[versus.end() :].strip()
    if against:
        cause = f"The other side has two rolls, {quote(theirs)} and {quote(against)}."
        raise Refusal(cause, typed=dice, meant=[mine + sign + label], hint="Give one.")
    if theirs.isdecimal():
        cause = f"{quote(theirs)} could be the other side's dice, or a threshold, which is for `/roll`."
        raise Refusal(cause, typed=body.strip(), meant=[f"{body.strip()}d"], hint="Give the other side's dice.")
    return f"{mine} {sign}{label}".strip(), theirs


def with_veil_moved(table: Table, dice: str, against: str, targets: Sequence[AnyCharacter]) -> tuple[str, str]:
    """A `secret` or `gm` in the other side's roll is meant for the whole test, and must not wait for an answer."""

    def names() -> list[str]:
        known = list(macro_names(table))
        for target in targets:
            if visibility.may_read(table, target):
                known += table.game_of(target).trait_names(target.sheet)
        return known

    theirs = take_visibility(read_request(against), names)
    if theirs.visibility is None:
        return dice, against
    body, sign, label = dice.partition("#")
    return f"{body.rstrip()} {theirs.visibility} {sign}{label}".strip(), str(theirs._replace(visibility=None))


def find_targets(table: Table, typed: str, actor: AnyCharacter | None) -> list[AnyCharacter]:
    """The targets of an opposed test. They are all of one game: the actor's, or else the first target's."""
    game = table.game_of(actor or table.characters.find_several(typed)[0])
    targets = table.characters.find_several(typed, game)
    if len(targets) > limits.FIGHTERS:
        raise Refusal(f"One roll opposes at most {limits.FIGHTERS} characters. Name fewer.")
    return targets


def other_side(targets: list[AnyCharacter], mine: ParsedRoll, *, by_name: bool) -> list[AnyCharacter]:
    """The targets without the roller, whom `party` or a pattern may take in."""
    others = [target for target in targets if not (mine.character and target.id == mine.character.id)]
    if targets and not others and (by_name or mine.test.on_sheet):
        raise Refusal(f"{targets[0].name} cannot be on both sides. Name another `target` or `character`.")
    return others or targets


def read_answer(table: Table, text: str, opponent: AnyCharacter | None, game: str, system: str) -> ParsedRoll:
    try:
        reading = read_once(table, text, opponent, game, by_default=False)
    except Refusal as refusal:
        if someone := visibility.known(table).get(fold(text)):
            name = visibility.called(table, someone)
            raise Refusal(f"{name} is a character. Name them in `target`, and their roll in `against`.") from None
        if opponent and isinstance(refusal, Unreadable):
            refusal.cause = f"For {visibility.called(table, opponent)}: {refusal.cause}"
        raise
    if reading.system.key != system:
        raise Refusal(
            "Both sides must roll the same kind of dice, such as `5d` against `4d`, or `1d20+2` against `1d20`."
        )
    return reading


def roll_answers(
    table: Table, challenge: Challenge, readings: Sequence[ParsedRoll], nameless: Text
) -> tuple[Challenge, list[Button]]:
    answers, buttons = [], list[Button]()
    for reading in readings:
        answer, more = roll_side(table, reading, nameless, by_name=challenge.target is not None)
        answers.append(answer)
        if len(readings) > 1:
            more = told_apart(more, answer.who)
        buttons += more
    return challenge.answered(answers), buttons


def roll_side(table: Table, reading: ParsedRoll, nameless: Text, *, by_name: bool) -> tuple[ContestRoll, list[Button]]:
    byline = reading.byline(by_name=by_name)
    result = reading.test.roll("applied", byline)
    table.entry.by_dice = True
    who, character = nameless, None
    if byline.who and reading.character:
        who, character = byline.who, reading.character.id
    title = dotted(who, byline.italic_label)
    rolled = ContestRoll(
        who=who,
        character=character,
        score=str(result.score),
        shown=side(result, title),
        title=title,
        revision=result.revision,
        entry=table.call.id,
        rolled=what_was_rolled(result),
    )
    return rolled, list(result.buttons)
