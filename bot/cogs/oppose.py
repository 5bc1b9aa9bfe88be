"""Opposed tests. Each system supplies only its own comparison."""

from dataclasses import dataclass
from typing import Annotated

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs import suggestions
from bot.cogs.command import at_table
from bot.cogs.option import Suggested
from bot.cogs.options import Faces, Own, Roll
from bot.cogs.press import Offered, keeping, on_offer
from bot.replies.rolls import side
from bot.table.game import AnyGame
from bot.table.markdown import dotted, escape, lines, mention
from bot.table.reading import Reading, read_once
from bot.table.records import AnyCharacter
from bot.table.reply import Button, Field, Form, Reply
from bot.table.table import Table
from engine.dice.limits import ROLL_LENGTH
from engine.refusal import Refusal

Against = Annotated[
    str | None,
    Suggested(
        "The other side's roll",
        lambda table, typed, others: suggestions.rolls(table, typed, {"character": others.get("target")}),
        ROLL_LENGTH,
    ),
]
Opponent = Annotated[str | None, Suggested("Who is on the other side", suggestions.known)]


@dataclass(frozen=True)
class Side:
    """One side's roll, as it has been shown."""

    who: str
    character: str | None
    score: str
    """Text, because general notation can pass what JSON holds in a number."""
    text: str


@dataclass(frozen=True)
class Challenge:
    game: str
    system: str
    initiator: Side
    target: str | None
    against: str | None


class Opposing(Cog):
    @app_commands.command()
    @at_table()
    def oppose(
        self,
        table: Table,
        dice: Roll,
        against: Against = None,
        target: Opponent = None,
        character: Own = None,
        faces: Faces = None,
    ) -> Reply:
        """An opposed test, at once or as a challenge"""
        named = table.characters.acting(character) if character else None
        opponent = table.characters.find(target, table.game_of(named) if named else None) if target else None
        mine = read_once(table, dice, named, opponent.game if opponent else None)
        if opponent and mine.character and opponent.id == mine.character.id and (named or mine.test.on_sheet):
            raise Refusal(f"{opponent.name} cannot be on both sides. Name another `target` or `character`.")
        at_once = opponent is None or table.characters.controls(opponent)
        # A refusal must not tell a player what is on an NPC's sheet.
        readable = against and (at_once or (opponent and not opponent.npc))
        theirs = _read_answer(table, against, opponent, mine.game, mine.system.key) if against and readable else None
        table.take_faces(faces)
        initiator, buttons = _roll(table, mine, mention(table.member), named=bool(named))
        challenge = Challenge(mine.game.key, mine.system.key, initiator, opponent.id if opponent else None, against)
        if theirs and at_once:
            answer, more = _roll(table, theirs, "The opposition", named=bool(opponent))
            return _outcome(table, challenge, answer, [*buttons, *more])
        whom = table.name(opponent) if opponent else "anyone"
        text = lines(
            f"### {initiator.who} challenges {whom}", initiator.text, against and f"-# Against {escape(against)}"
        )
        return Reply(
            text, [table.offer("Answer", "answer", challenge), *buttons], summary=f"{initiator.who} challenges {whom}"
        )

    @on_offer("answer", Challenge)
    def answer(self, table: Table, offered: Offered[Challenge]) -> Reply:
        challenge, answers = offered.data, offered.press.answers
        game = table.game(challenge.game)
        opponent: AnyCharacter | None
        if challenge.target:
            opponent = table.characters.controlled(table.characters.still(challenge.target))
        elif table.member == offered.entry.member:
            raise Refusal("Someone else has to answer your challenge. To roll both sides, give `against`.")
        else:
            opponent = table.characters.default(game)
        fields = [
            Field("Your roll", challenge.against or "", ROLL_LENGTH, "A trait, or dice"),
            Field("Faces, if you threw real dice", length=1000, required=False),
        ]
        form = Form("Answer the challenge", offered.id, fields)
        if not (answers or challenge.against):
            return Reply(form=form)
        text, faces = answers or (challenge.against or "", "")
        with keeping(form, (text, faces)):
            reading = _read_answer(table, text, opponent, game, challenge.system)
            table.take_faces(faces)
        table.draft.by_hand |= offered.entry.by_hand
        table.draft.continues(offered.entry)
        return _outcome(table, challenge, *_roll(table, reading, mention(table.member), named=bool(challenge.target)))


def _read_answer(table: Table, text: str, opponent: AnyCharacter | None, game: AnyGame, system: str) -> Reading:
    reading = read_once(table, text, opponent, game.key, by_default=False)
    if reading.system.key != system:
        raise Refusal(
            "Both sides must roll the same kind of dice, such as `5d` against `4d`, or `1d20+2` against `1d20`."
        )
    return reading


def _roll(table: Table, reading: Reading, nameless: str, *, named: bool) -> tuple[Side, list[Button]]:
    byline = reading.byline(table, named=named)
    result = reading.test.roll("applied", byline)
    table.draft.by_dice = True
    who, character = (byline.who, reading.character.id) if byline.who and reading.character else (nameless, None)
    text = side(result, dotted(who, byline.italic_label))
    return Side(who, character, str(result.score), text), list(result.buttons)


def _outcome(table: Table, challenge: Challenge, answer: Side, buttons: list[Button]) -> Reply:
    initiator = challenge.initiator
    system = table.library.games.get(challenge.system, table.library.notation)
    contest, heading = system.compare(int(initiator.score), int(answer.score)), "Tie"
    if contest.winner:
        winner, loser = (initiator, answer) if contest.winner == "initiator" else (answer, initiator)
        heading = f"{winner.who} wins · Net {contest.net}"
        buttons += system.after_contest(table, table.characters.get(loser.character), contest.net)
    summary = f"{initiator.who} against {answer.who}: {heading}"
    return Reply(lines(f"### {heading}", initiator.text, answer.text), buttons, summary=summary)
