"""The initiative tracker: one fight a channel or thread, in any game."""

from collections.abc import Mapping
from typing import Annotated, Any

from discord import app_commands
from discord.ext.commands import GroupCog

from bot.commands.buttons import on_press
from bot.commands.command import at_table
from bot.commands.option_types import Number, Suggested
from bot.commands.shared_options import NAMES_LENGTH, Faces, Several
from bot.commands.suggestions import among
from bot.layouts.fights import NextTurn, fight_reply
from bot.layouts.rolls import side
from bot.replies.actions import Action
from bot.replies.blocks import Body, heading, hint, lines
from bot.replies.reply import Button, Reply
from bot.replies.text import Extra, joined, listed, say
from bot.table import visibility
from bot.table.call import Press, Rank
from bot.table.fights import join_fight, leave_fight, pass_turn
from bot.table.records.characters import AnyCharacter
from bot.table.records.fights import Fight
from bot.table.roster import PARTY
from bot.table.table import Table
from bot.table.turns import under_way
from bot.table.visibility import is_secret, named
from engine.refusal import Refusal, listing
from engine.text import counted, fold


def _fighting(table: Table, typed: str, _others: Mapping[str, Any]) -> list[str]:
    return among(typed, (it.name for it in table.existing(_fight(table).order.ids))) if table.gm else []


class Join(Action, frozen=True, tag="join"):
    fight: int


class Initiative(GroupCog, name="initiative", description="The order of a fight"):
    @app_commands.command()
    @at_table(Rank.GM)
    def start(self, table: Table) -> Reply:
        """Start a fight in this channel"""
        if table.fight:
            raise Refusal("There is already a fight here. See `/initiative show`, or finish it with `/initiative end`.")
        table.records.put(fight := Fight(str(table.call.channel), table.call.id, runner=table.member))
        body = lines(heading("A fight begins"), hint("Press Join, or use `/initiative join`."))
        return Reply(body, [Button("Join", Join(fight.started).id, "primary")])

    @app_commands.command()
    @at_table()
    def join(
        self,
        table: Table,
        character: Several = None,
        score: Annotated[int | None, Number("An initiative score, in place of a roll", -999, 999)] = None,
        faces: Faces = None,
    ) -> Reply:
        """Roll initiative and take a place in the order"""
        if score is not None:
            table.enter_by_hand()
        table.take_faces(faces)
        return _join(table, character, score)

    @on_press(Join)
    def join_pressed(self, table: Table, pressed: Join, _press: Press) -> Reply:
        if _fight(table).started != pressed.fight:
            raise Refusal("That fight is over. Join this one with `/initiative join`.")
        return _join(table, None, None)

    @app_commands.command(name="next")
    @at_table()
    def next_(self, table: Table) -> Reply:
        """End the turn, and call whoever is next"""
        return _next(table)

    @on_press(NextTurn)
    def next_pressed(self, table: Table, pressed: NextTurn, _press: Press) -> Reply:
        if _fight(table).turn != pressed.turn:
            raise Refusal("That turn is already over. See `/initiative show`.")
        return _next(table)

    @app_commands.command()
    @at_table()
    def show(self, table: Table) -> Reply:
        """The order, with wounds and conditions"""
        _fight(table)
        return fight_reply(table)

    @app_commands.command()
    @at_table(Rank.GM)
    def remove(
        self, table: Table, name: Annotated[str, Suggested("Who leaves the fight", _fighting, NAMES_LENGTH)]
    ) -> Reply:
        """Take characters out of the fight"""
        fight = _fight(table)
        leaving = {
            it.id: it for it in table.characters.controlled_targets(name.strip() or " ") if it.id in fight.order.ids
        }
        if not leaving:
            raise Refusal("Nobody of that name is in this fight. See `/initiative show`.")
        notes = leave_fight(table, fight, leaving)
        before = lines(say("Out of the fight: ", listed(map(named, leaving.values()))))
        return fight_reply(table, before=before, notes=lines(*notes), ping=fight.order.acting in leaving)

    @app_commands.command()
    @at_table(Rank.GM)
    def end(self, table: Table) -> Reply:
        """End the fight in this channel"""
        fight = _fight(table)
        table.records.drop(Fight, fight.id)
        return Reply(lines(heading(f"The fight ends after {counted(fight.order.round, 'round')}")))


def _fight(table: Table) -> Fight:
    if table.fight is None:
        raise Refusal("There is no fight in this channel. A GM begins one with `/initiative start`.")
    return table.fight


def _next(table: Table) -> Reply:
    fight = _fight(table)
    acting = table.character(fight.order.acting)
    if not fight.order.fighters:
        raise Refusal("Nobody is in the fight yet. Join it with `/initiative join`.")
    if acting and not table.controls(acting):
        raise Refusal(
            f"It is {visibility.known_as(table, acting) or 'someone else'}'s turn. Only they or a GM can end it."
        )
    return fight_reply(table, notes=lines(*pass_turn(table, fight)), ping=True)


def _join(table: Table, typed: str | None, score: int | None) -> Reply:
    fight = _fight(table)
    fighters, joining = [], _newcomers(table, fight, typed)
    rolls, buttons = list[Body](), list[Button]()
    for character in joining:
        game, joins = table.game_of(character), say(named(character), " joins")
        result = game.roll_initiative(table, character) if score is None else None
        fighters.append(game.fighter(character, result.score if result else score, under_way=under_way(table, fight)))
        if result and is_secret(character):  # Its dice may be seen, but not the score that its traits make of them.
            rolls.append(lines(Extra(joined([joins, result.dice], "  "))))
        elif result:
            rolls.append(side(result, joins))
            buttons += result.buttons
        else:
            rolls.append(lines(Extra(joins)))
    notes = join_fight(table, fight, fighters)
    reply = fight_reply(table, before=lines(*rolls), notes=lines(*notes))
    table.entry.listed += map(named, joining)
    reply.summary = say("Into the fight: ", listed(map(named, joining)))
    reply.buttons = [*reply.buttons, *buttons]
    return reply


def _newcomers(table: Table, fight: Fight, typed: str | None) -> list[AnyCharacter]:
    roster = table.characters
    # Elsewhere `party` means those already in the fight, which here would be nobody new.
    party = roster.everyone_active(table.game()) if PARTY in map(fold, (typed or "").split(",")) else []
    wanted = {it.id: visibility.check_control(table, it) for it in (*party, *roster.controlled_targets(typed))}.values()
    if new := [character for character in wanted if character.id not in fight.order.ids]:
        return new
    raise Refusal(
        f"Already in the fight: {listing((it.name for it in wanted), 'and')}. A GM can `/initiative remove` them."
    )
