"""Lazuur's Natural Recovery."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from discord import app_commands
from discord.ext.commands import Cog

from bot.commands.buttons import Offered, on_offer
from bot.commands.command import at_table
from bot.commands.groups import group
from bot.commands.option_types import FreeText
from bot.commands.shared_options import Faces, Several
from bot.games.lazuur.game import LAZUUR
from bot.games.lazuur.rolls import Avatar, PoolTest
from bot.layouts.rolls import side, told_apart
from bot.layouts.trackers import Outcome, report
from bot.replies.actions import Action
from bot.replies.blocks import heading, hint, lines, small
from bot.replies.reply import Button, Reply
from bot.replies.text import prose, say
from bot.table import visibility
from bot.table.call import Rank
from bot.table.records.characters import Character
from bot.table.table import Table
from bot.table.visibility import named, secret
from engine.lazuur.read import read_modifier
from engine.lazuur.recovery import Obstacle, obstacle_to_rest, recover, recovery_test
from engine.lazuur.tracker import Track
from engine.refusal import Refusal
from engine.text import counted

Synergy = Annotated[str | None, FreeText("Dice for comfort, remedies or danger: -3, or +2 boon")]


_OBSTACLES: dict[Obstacle, str] = {
    "dead": "is past resting. Only `/luck burn` or a GM's `/heal` can help",
    "unhurt": "has no {track} damage to recover from",
    "stunned": "must recover all Stun first, with `/rest stun`",
    "rested": "has had today's Physical rest. A GM starts the next day with `/gm new-day`",
}


class StillResting(Action, frozen=True, tag="rest"):
    characters: tuple[str, ...]
    modifier: str | None


class LazuurRest(Cog):
    rest = app_commands.Group(name="rest", description="Lazuur: recover by resting")
    gm = group("gm")

    @rest.command()
    @at_table()
    def stun(self, table: Table, character: Several = None, modifier: Synergy = None, faces: Faces = None) -> Reply:
        """Lazuur: rest for an hour to recover Stun"""
        table.take_faces(faces)
        return _rest(table, table.characters.controlled_actors(character, LAZUUR), "stun", modifier)

    @rest.command()
    @at_table()
    def physical(self, table: Table, character: Several = None, modifier: Synergy = None, faces: Faces = None) -> Reply:
        """Lazuur: rest for 8 hours to recover Physical, once a day"""
        table.take_faces(faces)
        return _rest(table, table.characters.controlled_actors(character, LAZUUR), "physical", modifier)

    @on_offer(StillResting)
    def again(self, table: Table, offered: Offered[StillResting]) -> Reply:
        resting = [visibility.check_control(table, table.character_or_refuse(it)) for it in offered.data.characters]
        return _rest(table, resting, "stun", offered.data.modifier)

    @gm.command(name="new-day")
    @at_table(Rank.GM)
    def new_day(self, table: Table) -> Reply:
        """Lazuur: begin a new day, for Physical recovery"""
        for character in list(table.records.all(Character).values()):
            if character.game == LAZUUR.key and character.tracker.rested:
                table.records.put(character.updated(tracker=replace(character.tracker, rested=False)))
        return Reply(lines(heading("A new day"), hint("Everyone may `/rest physical` again.")), summary="A new day")


def _rest(table: Table, characters: Sequence[Avatar], track: Track, modifier: str | None) -> Reply:
    """In a group, those who cannot rest are passed over and the others go ahead."""
    extra = read_modifier(modifier)
    obstacles = {it.id: _why_not(it, track) for it in characters}
    if all(obstacles.values()):
        raise Refusal(" ".join(f"{it.name} {obstacles[it.id]}." for it in characters[:5]))
    outcomes, buttons, again = [], list[Button](), []
    for character in (it for it in characters if not obstacles[it.id]):
        result = PoolTest(table, character, recovery_test(character.sheet, track, extra)).roll()
        character = table.current(character)  # noqa: PLW2901 - the roll has used up its assists
        recovery = recover(character.tracker, track, result.score)
        table.records.put(character.updated(tracker=recovery.tracker))
        hours, minutes = divmod(recovery.minutes, 60)
        time = counted(hours, "hour") if hours else f"{minutes} minutes"
        gain = secret(character, f"recovers {sum(recovery.erased) or 'no'} {track.title()}", "rests")
        outcomes.append(Outcome(character, say(named(character), " ", gain, f" · {time}"), side(result)))
        buttons += told_apart(result.buttons, named(character)) if characters[1:] else result.buttons
        if track == "stun" and recovery.tracker.stun:
            again.append(character.id)
    table.entry.by_dice = True
    if again:
        buttons.insert(0, table.offer("Rest again", StillResting(tuple(again), modifier)))
    reply = report(table, outcomes, buttons=buttons)
    for character in characters:
        if obstacle := obstacles[character.id]:
            why = secret(character, prose(obstacle), "does not rest")
            reply.body = lines(reply.body, small(say(named(character), " ", why, ".")))
    return reply


def _why_not(character: Avatar, track: Track) -> str:
    """The rest of a sentence that begins with their name. Empty if they can rest."""
    obstacle = obstacle_to_rest(character.sheet, character.tracker, track)
    return _OBSTACLES[obstacle].format(track=track.title()) if obstacle else ""
