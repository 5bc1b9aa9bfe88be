"""Opposed tests. Each system supplies only its own comparison.

A test that is not settled at once waits in the journal as a Challenge. Each press answers it or revises one of its
rolls, and offers it again as it then stands.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated

import msgspec
from discord.ext.commands import Cog
from msgspec.structs import replace

from bot.commands.corrections import fixable
from bot.commands.handlers import Offered, entry_of, on_offer, slash_command
from bot.commands.option_types import AnySeveral, Options, Own, Suggested, Suggestion
from bot.layouts.roll_layout import contest_reply, side, told_apart, what_was_rolled
from bot.replies.reply import Button, Field, Form, Reply
from bot.replies.spans import Text, dotted, mention
from bot.rolls.macros import macro_names
from bot.rolls.roll_reader import ParsedRoll
from bot.rolls.sequels import Series, carry_on, check_may_revise, offers_of, revised
from bot.rolls.typed_rolls import RealDice, Roll, Veil, read_once, suggest_rolls, veil_of
from bot.storage.entry import follower_key
from bot.table import limits, visibility
from bot.table.challenge import Challenge, ContestRoll, Inflict
from bot.table.records import AnyCharacter
from bot.table.table import Table
from bot.table.visibility import may_read, may_reread
from engine.dice.budget import ROLL_LENGTH, check_dice
from engine.reading.rolls.requests import read_request, take_visibility
from engine.refusal import Refusal, Unreadable
from engine.text import fold, quote

_VERSUS = re.compile(r"\s(?:vs\.?|versus|against)\s", re.IGNORECASE)


def _suggest_against(table: Table, typed: str, others: Options) -> Iterator[Suggestion]:
    return suggest_rolls(table, typed, {"character": others.get("target")})


Against = Annotated[str | None, Suggested("The other side's roll", _suggest_against, ROLL_LENGTH)]


class Opposing(Cog):
    @slash_command()
    def oppose(
        self,
        table: Table,
        dice: Roll,
        against: Against = None,
        target: AnySeveral = None,
        character: Own = None,
        visibility: Veil = "public",
        faces: RealDice = None,
    ) -> Reply:
        """An opposed test, at once or as a challenge, against one or several"""
        dice, against = both_rolls(dice, against)
        actor = table.characters.controlled_if_named(character)
        targets = _find_targets(table, target, actor) if target else []
        if against:
            dice, against = _with_veil_moved(table, dice, against, targets)
        mine = read_once(table, dice, actor, targets[0].game if targets else None, may_veil=True)
        opponents = _other_side(targets, mine, by_name=bool(actor))
        awaited = tuple(opponent.id for opponent in opponents) or None
        at_once = _answers_at_once(table, mine, against, opponents) if against else []
        check_dice(sum(reading.test.dice for reading in (mine, *at_once)))
        table.entry.visibility = veil_of(visibility, [mine])
        table.take_faces(faces)
        initiator, buttons = _roll_side(table, mine, mention(table.member), by_name=bool(actor))
        challenge = Challenge(mine.game.key, mine.system.key, initiator, awaited, against)
        if at_once:
            challenge, more = _roll_answers(table, challenge, at_once, "The opposition")
            buttons += more
        return contest_reply(table, challenge, buttons, ping=True)

    @on_offer(Challenge, once=False)
    async def pressed(self, table: Table, offered: Offered[Challenge]) -> Reply:
        series = await carry_on(table, offered.entry, offered.data.first)
        challenge = replace(await _as_it_stands(table, series, offered), first=series.first.id)
        table.settle_offers(series.latest)
        if offered.choice:
            return await _revise(table, series, challenge, offered.choice)
        return _answer(table, series, challenge, offered)


# Reading and rolling the sides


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


def _with_veil_moved(table: Table, dice: str, against: str, targets: Sequence[AnyCharacter]) -> tuple[str, str]:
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


def _find_targets(table: Table, typed: str, actor: AnyCharacter | None) -> list[AnyCharacter]:
    """The targets of an opposed test. They are all of one game: the actor's, or else the first target's."""
    game = table.game_of(actor or table.characters.find_several(typed)[0])
    targets = table.characters.find_several(typed, game)
    if len(targets) > limits.FIGHTERS:
        raise Refusal(f"One roll opposes at most {limits.FIGHTERS} characters. Name fewer.")
    return targets


def _other_side(targets: list[AnyCharacter], mine: ParsedRoll, *, by_name: bool) -> list[AnyCharacter]:
    """The targets without the roller, whom `party` or a pattern may take in."""
    others = [target for target in targets if not (mine.character and target.id == mine.character.id)]
    if targets and not others and (by_name or mine.test.on_sheet):
        raise Refusal(f"{targets[0].name} cannot be on both sides. Name another `target` or `character`.")
    return others or targets


def _read_answer(table: Table, text: str, opponent: AnyCharacter | None, game: str, system: str) -> ParsedRoll:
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


def _answers_at_once(
    table: Table, mine: ParsedRoll, against: str, opponents: Sequence[AnyCharacter]
) -> list[ParsedRoll]:
    """The other side's rolls that the caller may make. The rest are read too, so that a slip is refused now."""
    if not opponents:
        return [_read_answer(table, against, None, mine.game.key, mine.system.key)]
    at_once = []
    for opponent in opponents:
        # Reading it for an NPC could tell a player, by a refusal, what is on the sheet.
        if may_read(table, opponent):
            answer = _read_answer(table, against, opponent, mine.game.key, mine.system.key)
            if answer.character is None or table.controls(answer.character):
                at_once.append(answer)
    return at_once


def _roll_answers(
    table: Table, challenge: Challenge, readings: Sequence[ParsedRoll], nameless: Text
) -> tuple[Challenge, list[Button]]:
    answers = []
    buttons: list[Button] = []
    for reading in readings:
        answer, more = _roll_side(table, reading, nameless, by_name=challenge.target is not None)
        answers.append(answer)
        if len(readings) > 1:
            more = told_apart(more, answer.who)
        buttons += more
    return challenge.answered(answers), buttons


def _roll_side(table: Table, reading: ParsedRoll, nameless: Text, *, by_name: bool) -> tuple[ContestRoll, list[Button]]:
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


# Presses


async def _as_it_stands(table: Table, series: Series, offered: Offered[Challenge]) -> Challenge:
    latest = offered.entry
    if series.latest != latest.id:
        latest = await entry_of(table, series.latest)
        if not may_reread(table, latest):
            raise Refusal("That test has gone on in secret, so it stands as it is until that is revealed.")
    table.entry.by_hand |= latest.details.by_hand
    waiting = [offer for offer in offers_of(latest, Challenge) if not offer.used]
    if not waiting:
        raise Refusal("That has already been answered, and nothing in it can change.")
    return msgspec.convert(waiting[0].action, Challenge)


async def _revise(table: Table, series: Series, challenge: Challenge, choice: str) -> Reply:
    place, revisions = map(int, choice.split("."))
    before = challenge.sides[place]
    await check_may_revise(table, series, (await entry_of(table, before.entry)).member, before.character)
    if before.revision is None or before.revisions != revisions:
        raise Refusal("That button has already been used. The newest message has the next one.")
    await _void_spoils(table, series, before, everyones=place == 0)
    result = revised(table, before.revision)
    after = replace(
        before,
        score=str(result.score),
        rolled=what_was_rolled(result),
        shown=side(result, before.title),
        revision=result.revision,
        revisions=revisions + 1,
    )
    return contest_reply(table, challenge.with_side(place, after), result.buttons, revised=after)


async def _void_spoils(table: Table, series: Series, roll: ContestRoll, *, everyones: bool) -> None:
    """What a roll's verdict offered lapses as the roll changes. Once any of that has landed, the roll stands."""
    for entry_id in (series.first.id, *series.sequels):
        entry = await entry_of(table, entry_id)
        for slot, offer in enumerate(entry.details.offers):
            if offer not in offers_of(entry, Inflict):
                continue
            spoils = msgspec.convert(offer.action, Inflict)
            if not everyones and roll.character not in (spoils.winner, spoils.loser):
                continue
            table.amend_offer(entry, slot, action=None)
            if spoils.pressed and offer.used:
                inflicted = await entry_of(table, spoils.pressed)
                if inflicted.details.changes or await table.journal.standing_about([follower_key(inflicted.id)], entry):
                    raise Refusal("That verdict has been acted on, so the rolls stand as they are.")
                for place in range(len(inflicted.details.offers)):
                    table.amend_offer(inflicted, place, action=None)


def _answer(table: Table, series: Series, challenge: Challenge, offered: Offered[Challenge]) -> Reply:
    opponents = _answering(table, challenge, series.first.member)
    fields = (
        Field("Your roll", challenge.against or "", ROLL_LENGTH, "A trait, or dice"),
        Field("Faces, if you threw real dice", length=1000, required=False),
    )
    form, answers = Form("Answer the challenge", offered.id, fields), offered.press.answers
    if not (answers or challenge.against):
        return Reply(form=form)
    text, faces = answers or (challenge.against or "", "")
    with fixable(form, (text, faces)):
        readings = [_read_answer(table, text, opponent, challenge.game, challenge.system) for opponent in opponents]
        table.take_faces(faces)
    if table.entry.visibility == "gm" and table.gm:
        # A GM who has opened a veiled challenge reads the verdict at once.
        table.entry.visibility = "secret"
    return contest_reply(table, *_roll_answers(table, challenge, readings, mention(table.member)))


def _answering(table: Table, challenge: Challenge, challenger: int) -> Sequence[AnyCharacter | None]:
    """Whom this press answers for."""
    if challenge.target is None:
        if table.member == challenger:
            raise Refusal("Someone else has to answer your challenge. To roll both sides, give `against`.")
        return [table.characters.default(table.game(challenge.game))]
    if not challenge.awaited:
        raise Refusal("That has already been answered.")
    awaited = table.existing(challenge.awaited) or [table.character_or_refuse(challenge.awaited[0])]
    return visibility.rolling_for(table, awaited)
