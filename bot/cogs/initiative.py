"""The initiative tracker: one fight a channel or thread, in any game."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from discord import app_commands
from discord.ext.commands import GroupCog

from bot.cogs.command import at_table
from bot.cogs.option import Number, Suggested
from bot.cogs.options import NAMES_LENGTH, Faces, Several
from bot.cogs.press import Press, on_press
from bot.cogs.suggestions import among
from bot.replies.fights import fight_reply
from bot.replies.rolls import side
from bot.table import limits
from bot.table.call import Rank
from bot.table.fights import leave_fight, pass_turn, skipped
from bot.table.markdown import fits, lines
from bot.table.records import AnyCharacter, Fight
from bot.table.reply import Button, Reply
from bot.table.roster import PARTY
from bot.table.table import Table
from engine.initiative import join, opened
from engine.refusal import Refusal
from engine.text import counted, fold, listing


def _fighting(table: Table, typed: str, _others: Mapping[str, Any]) -> list[str]:
    return among(typed, (it.name for it in table.characters.existing(_fight(table).order.ids))) if table.gm else []


class Initiative(GroupCog, name="initiative", description="The order of a fight"):
    @app_commands.command()
    @at_table(Rank.GM)
    def start(self, table: Table) -> Reply:
        """Start a fight in this channel"""
        if table.fight:
            raise Refusal("There is already a fight here. See `/initiative show`, or finish it with `/initiative end`.")
        table.records.put(fight := Fight(str(table.call.channel), table.call.id))
        text = "### A fight begins\n-# Press Join, or use `/initiative join`."
        return Reply(text, [Button("Join", f"join:{fight.started}", "primary")])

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

    @on_press("join")
    def join_pressed(self, table: Table, press: Press) -> Reply:
        if str(_fight(table).started) != press.argument:
            raise Refusal("That fight is over. Join this one with `/initiative join`.")
        return _join(table, None, None)

    @app_commands.command(name="next")
    @at_table()
    def next_(self, table: Table) -> Reply:
        """End the turn, and call whoever is next"""
        return _next(table)

    @on_press("next")
    def next_pressed(self, table: Table, press: Press) -> Reply:
        if _fight(table).turn != press.argument:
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
        leaving = {it.id: it for it in table.characters.targets(name.strip() or " ") if it.id in fight.order.ids}
        if not leaving:
            raise Refusal("Nobody of that name is in this fight. See `/initiative show`.")
        notes = leave_fight(table, fight, leaving)
        before = f"Out of the fight: {listing(map(table.name, leaving.values()), 'and')}"
        return fight_reply(table, before=before, notes=notes, ping=fight.order.acting in leaving)

    @app_commands.command()
    @at_table(Rank.GM)
    def end(self, table: Table) -> Reply:
        """End the fight in this channel"""
        fight = _fight(table)
        table.records.drop(Fight, fight.id)
        return Reply(f"### The fight ends after {counted(fight.order.round, 'round')}")


def _fight(table: Table) -> Fight:
    if table.fight is None:
        raise Refusal("There is no fight in this channel. A GM begins one with `/initiative start`.")
    return table.fight


def _next(table: Table) -> Reply:
    fight = _fight(table)
    acting = table.characters.get(fight.order.acting)
    if not fight.order.fighters:
        raise Refusal("Nobody is in the fight yet. Join it with `/initiative join`.")
    if acting and not table.characters.controls(acting):
        raise Refusal(
            f"It is {table.characters.known_as(acting) or 'someone else'}'s turn. Only they or a GM can end it."
        )
    return fight_reply(table, notes=pass_turn(table, fight), ping=True)


def _join(table: Table, typed: str | None, score: int | None) -> Reply:
    fight = _fight(table)
    order, joining = fight.order, _newcomers(table, fight, typed)
    limits.check_room(len(order.fighters) + len(joining), limits.FIGHTERS, "fighters a fight", "/initiative remove")
    rolls, buttons = [], list[Button]()
    for character in joining:
        game, name = table.game_of(character), table.name(character)
        result = game.roll_initiative(table, character) if score is None else None
        order = join(order, game.fighter(character, result.score if result else score, under_way=order.turns > 0))
        if result and character.npc:  # Its dice may be seen, but not the score that its traits make of them.
            rolls.append(f"{name} joins  {result.dice}")
        elif result:
            rolls.append(side(result, f"{name} joins"))
            buttons += result.buttons
        else:
            rolls.append(f"{name} joins")
    table.records.put(replace(fight, order=opened(order, skipped(table, order))))
    summary = f"Into the fight: {listing(map(table.name, joining), 'and')}"
    reply = fight_reply(table, before=lines(*rolls))
    if not fits(reply.text):
        reply = fight_reply(table, before=summary)
    reply.summary, reply.buttons = summary, [*reply.buttons, *buttons]
    return reply


def _newcomers(table: Table, fight: Fight, typed: str | None) -> list[AnyCharacter]:
    roster = table.characters
    # Elsewhere `party` means those already in the fight, which here would be nobody new.
    party = roster.everyone_active(table.game()) if PARTY in map(fold, (typed or "").split(",")) else []
    named = {it.id: roster.controlled(it) for it in (*party, *roster.targets(typed))}.values()
    if new := [character for character in named if character.id not in fight.order.ids]:
        return new
    raise Refusal(
        f"Already in the fight: {listing((it.name for it in named), 'and')}. A GM can `/initiative remove` them."
    )
