"""Opposed tests. Each system supplies only its own comparison."""

from typing import Annotated

from discord import app_commands
from discord.ext.commands import Cog

from bot.commands import suggestions
from bot.commands.buttons import Offered, keeping, on_offer
from bot.commands.command import at_table
from bot.commands.option_types import Suggested
from bot.commands.roll_suggestions import suggest_rolls
from bot.commands.rolls import ParsedRoll, read_once
from bot.commands.shared_options import Faces, Own, Roll
from bot.layouts.rolls import side
from bot.replies.actions import Action
from bot.replies.blocks import Body, heading, lines, small
from bot.replies.reply import Button, Field, Form, Reply
from bot.replies.text import Text, dotted, mention, say
from bot.storage.entry import Shape
from bot.table import visibility
from bot.table.game import AnyGame
from bot.table.records.characters import AnyCharacter
from bot.table.table import Table
from bot.table.visibility import named
from engine.dice.limits import ROLL_LENGTH
from engine.refusal import Refusal

Against = Annotated[
    str | None,
    Suggested(
        "The other side's roll",
        lambda table, typed, others: suggest_rolls(table, typed, {"character": others.get("target")}),
        ROLL_LENGTH,
    ),
]
Opponent = Annotated[str | None, Suggested("Who is on the other side", suggestions.known)]


class Side(Shape, frozen=True):
    """One side's roll, as it has been shown."""

    who: Text
    character: str | None
    score: str
    """A string, because general notation can pass what JSON holds in a number."""
    shown: Body


class Challenge(Action, frozen=True, tag="answer"):
    """An opposed test whose other side has yet to roll."""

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
        actor = table.characters.controlled_one(character) if character else None
        opponent = table.characters.find(target, table.game_of(actor) if actor else None) if target else None
        mine = read_once(table, dice, actor, opponent.game if opponent else None)
        if opponent and mine.character and opponent.id == mine.character.id and (actor or mine.test.on_sheet):
            raise Refusal(f"{opponent.name} cannot be on both sides. Name another `target` or `character`.")
        at_once = opponent is None or table.controls(opponent)
        # A refusal must not tell a player what is on an NPC's sheet.
        readable = against and (opponent is None or visibility.may_read(table, opponent))
        theirs = _read_answer(table, against, opponent, mine.game, mine.system.key) if against and readable else None
        table.take_faces(faces)
        initiator, buttons = _roll(table, mine, mention(table.member), by_name=bool(actor))
        challenge = Challenge(mine.game.key, mine.system.key, initiator, opponent.id if opponent else None, against)
        if theirs and at_once:
            answer, more = _roll(table, theirs, "The opposition", by_name=bool(opponent))
            return _outcome(table, challenge, answer, [*buttons, *more])
        title = heading(initiator.who, " challenges ", named(opponent) if opponent else "anyone")
        body = lines(title, initiator.shown, small(against and f"Against {against}"))
        return Reply(body, [table.offer("Answer", challenge), *buttons], summary=title.text)

    @on_offer(Challenge)
    def answer(self, table: Table, offered: Offered[Challenge]) -> Reply:
        challenge, answers = offered.data, offered.press.answers
        game = table.game(challenge.game)
        opponent: AnyCharacter | None
        if challenge.target:
            opponent = visibility.check_control(table, table.character_or_refuse(challenge.target))
        elif table.member == offered.entry.member:
            raise Refusal("Someone else has to answer your challenge. To roll both sides, give `against`.")
        else:
            opponent = table.characters.default(game)
        fields = [
            Field("Your roll", challenge.against or "", ROLL_LENGTH, "A trait, or dice"),
            Field("Faces, if you threw real dice", length=1000, required=False),
        ]
        form = Form("Answer the challenge", offered.id, tuple(fields))
        if not (answers or challenge.against):
            return Reply(form=form)
        text, faces = answers or (challenge.against or "", "")
        with keeping(form, (text, faces)):
            reading = _read_answer(table, text, opponent, game, challenge.system)
            table.take_faces(faces)
        table.entry.by_hand |= offered.entry.details.by_hand
        table.entry.continues(offered.entry)
        return _outcome(table, challenge, *_roll(table, reading, mention(table.member), by_name=bool(challenge.target)))


def _read_answer(table: Table, text: str, opponent: AnyCharacter | None, game: AnyGame, system: str) -> ParsedRoll:
    reading = read_once(table, text, opponent, game.key, by_default=False)
    if reading.system.key != system:
        raise Refusal(
            "Both sides must roll the same kind of dice, such as `5d` against `4d`, or `1d20+2` against `1d20`."
        )
    return reading


def _roll(table: Table, reading: ParsedRoll, nameless: Text, *, by_name: bool) -> tuple[Side, list[Button]]:
    byline = reading.byline(by_name=by_name)
    result = reading.test.roll("applied", byline)
    table.entry.by_dice = True
    who, character = (byline.who, reading.character.id) if byline.who and reading.character else (nameless, None)
    shown = side(result, dotted(who, byline.italic_label))
    return Side(who, character, str(result.score), shown), list(result.buttons)


def _outcome(table: Table, challenge: Challenge, answer: Side, buttons: list[Button]) -> Reply:
    initiator = challenge.initiator
    system = table.library.games.get(challenge.system, table.library.notation)
    contest = system.compare(int(initiator.score), int(answer.score))
    verdict: Text = "Tie"
    if contest.winner:
        winner, loser = (initiator, answer) if contest.winner == "initiator" else (answer, initiator)
        verdict = say(winner.who, f" wins · Net {contest.net}")
        buttons += system.after_contest(table, table.character(loser.character), contest.net)
    summary = say(initiator.who, " against ", answer.who, ": ", verdict)
    return Reply(lines(heading(verdict), initiator.shown, answer.shown), buttons, summary=summary)
