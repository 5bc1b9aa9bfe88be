"""Opposed tests. Each system supplies only its own comparison."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from discord.ext.commands import Cog
from msgspec.structs import replace

from bot.commands.corrections import fixable
from bot.commands.handlers import Offered, entry_of, on_offer, slash_command
from bot.commands.option_types import AnySeveral, Own, Suggested
from bot.layouts.roll_layout import contest_reply, side, what_was_rolled
from bot.replies.reply import Field, Form, Reply
from bot.replies.spans import mention
from bot.rolls.opposition import (
    both_rolls,
    find_targets,
    other_side,
    read_answer,
    roll_answers,
    roll_side,
    with_veil_moved,
)
from bot.rolls.roll_reader import ParsedRoll
from bot.rolls.sequels import Series, carry_on, check_may_revise, offers_of, revised
from bot.rolls.typed_rolls import RealDice, Roll, Veil, read_once, suggest_rolls, veil_of
from bot.storage.entry import follower_key
from bot.table.challenge import Challenge, ContestRoll, Inflict
from bot.table.records import AnyCharacter
from bot.table.table import Table
from bot.table.visibility import check_control, may_read, may_reread
from engine.dice.limits import ROLL_LENGTH, check_dice
from engine.refusal import Refusal

Against = Annotated[
    str | None,
    Suggested(
        "The other side's roll",
        lambda table, typed, others: suggest_rolls(table, typed, {"character": others.get("target")}),
        ROLL_LENGTH,
    ),
]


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
        targets = find_targets(table, target, actor) if target else []
        if against:
            dice, against = with_veil_moved(table, dice, against, targets)
        mine = read_once(table, dice, actor, targets[0].game if targets else None, may_veil=True)
        opponents = other_side(targets, mine, by_name=bool(actor))
        awaited = tuple(opponent.id for opponent in opponents) or None
        at_once = _answers_at_once(table, mine, against, opponents) if against else []
        check_dice(sum(reading.test.dice for reading in (mine, *at_once)))
        table.entry.visibility = veil_of(visibility, [mine])
        table.take_faces(faces)
        initiator, buttons = roll_side(table, mine, mention(table.member), by_name=bool(actor))
        challenge = Challenge(mine.game.key, mine.system.key, initiator, awaited, against)
        if at_once:
            challenge, more = roll_answers(table, challenge, at_once, "The opposition")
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


def _answers_at_once(
    table: Table, mine: ParsedRoll, against: str, opponents: Sequence[AnyCharacter]
) -> list[ParsedRoll]:
    """The other side's rolls that the caller may make. The rest are read too, so that a slip is refused now."""
    if not opponents:
        return [read_answer(table, against, None, mine.game.key, mine.system.key)]
    at_once = []
    for opponent in opponents:
        # Reading it for an NPC could tell a player, by a refusal, what is on the sheet.
        if may_read(table, opponent):
            answer = read_answer(table, against, opponent, mine.game.key, mine.system.key)
            if answer.character is None or table.controls(answer.character):
                at_once.append(answer)
    return at_once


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
        readings = [read_answer(table, text, opponent, challenge.game, challenge.system) for opponent in opponents]
        table.take_faces(faces)
    if table.entry.visibility == "gm" and table.gm:
        # A GM who has opened a veiled challenge reads the verdict at once.
        table.entry.visibility = "secret"
    return contest_reply(table, *roll_answers(table, challenge, readings, mention(table.member)))


def _answering(table: Table, challenge: Challenge, challenger: int) -> Sequence[AnyCharacter | None]:
    """Whom this press answers for. A GM stands in for players only once their own characters and the NPCs have."""
    if challenge.target is None:
        if table.member == challenger:
            raise Refusal("Someone else has to answer your challenge. To roll both sides, give `against`.")
        return [table.characters.default(table.game(challenge.game))]
    if not challenge.awaited:
        raise Refusal("That has already been answered.")
    awaited = table.existing(challenge.awaited) or [table.character_or_refuse(challenge.awaited[0])]
    controlled = list(filter(table.controls, awaited)) or [check_control(table, awaited[0])]
    own = [character for character in controlled if table.plays(character)]
    return own or controlled
