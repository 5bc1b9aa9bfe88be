"""Lazuur's Natural Recovery."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs.command import at_table
from bot.cogs.option import Text
from bot.cogs.options import Faces, Several
from bot.cogs.press import Offered, on_offer
from bot.games.lazuur.game import LAZUUR
from bot.games.lazuur.rolls import Avatar, PoolTest
from bot.replies.rolls import side, told_apart
from bot.replies.trackers import Outcome, report
from bot.table.call import Rank
from bot.table.markdown import lines
from bot.table.records import Character
from bot.table.reply import Button, Reply
from bot.table.table import Table
from engine.lazuur.read import read_modifier
from engine.lazuur.recovery import obstacle_to_rest, recover, recovery_test
from engine.lazuur.tracker import Track
from engine.refusal import Refusal
from engine.text import counted

Synergy = Annotated[str | None, Text("Dice for comfort, remedies or danger: -3, or +2 boon")]


@dataclass(frozen=True)
class StillResting:
    characters: tuple[str, ...]
    modifier: str | None


class LazuurRest(Cog):
    rest = app_commands.Group(name="rest", description="Lazuur: recover by resting")
    gm = app_commands.Group(name="gm", description="The GM's own commands")

    @rest.command()
    @at_table()
    def stun(self, table: Table, character: Several = None, modifier: Synergy = None, faces: Faces = None) -> Reply:
        """Lazuur: rest for an hour to recover Stun"""
        table.take_faces(faces)
        return _rest(table, table.characters.several(character, LAZUUR), "stun", modifier)

    @rest.command()
    @at_table()
    def physical(self, table: Table, character: Several = None, modifier: Synergy = None, faces: Faces = None) -> Reply:
        """Lazuur: rest for 8 hours to recover Physical, once a day"""
        table.take_faces(faces)
        return _rest(table, table.characters.several(character, LAZUUR), "physical", modifier)

    @on_offer("rest", StillResting)
    def again(self, table: Table, offered: Offered[StillResting]) -> Reply:
        resting = [table.characters.controlled(table.characters.still(it)) for it in offered.data.characters]
        return _rest(table, resting, "stun", offered.data.modifier)

    @gm.command(name="new-day")
    @at_table(Rank.GM)
    def new_day(self, table: Table) -> Reply:
        """Lazuur: begin a new day, for Physical recovery"""
        for character in list(table.records.all(Character).values()):
            if character.game == LAZUUR.key and character.tracker.rested:
                table.records.put(replace(character, tracker=replace(character.tracker, rested=False)))
        return Reply("### A new day\n-# Everyone may `/rest physical` again.", summary="A new day")


def _rest(table: Table, characters: Sequence[Avatar], track: Track, modifier: str | None) -> Reply:
    """In a group, those who cannot rest are passed over and the others go ahead."""
    extra = read_modifier(modifier)
    obstacles = {it.id: obstacle_to_rest(it.sheet, it.tracker, track) for it in characters}
    if all(obstacles.values()):
        raise Refusal(" ".join(f"{it.name} {obstacles[it.id]}." for it in characters[:5]))
    outcomes, buttons, again = [], list[Button](), []
    for character in (it for it in characters if not obstacles[it.id]):
        result = PoolTest(table, character, recovery_test(character.sheet, track, extra)).roll()
        character = table.characters.again(character)  # noqa: PLW2901 - the roll has used up its assists
        recovery = recover(character.tracker, track, result.score)
        table.records.put(replace(character, tracker=recovery.tracker))
        hours, minutes = divmod(recovery.minutes, 60)
        time = counted(hours, "hour") if hours else f"{minutes} minutes"
        gain = "rests" if character.npc else f"recovers {sum(recovery.erased) or 'no'} {track.title()}"
        outcomes.append(Outcome(character, f"{table.name(character)} {gain} · {time}", side(result)))
        buttons += told_apart(result.buttons, table.name(character)) if characters[1:] else result.buttons
        again += [character.id] * (track == "stun" and recovery.tracker.stun > 0)
    table.draft.by_dice = True
    if again:
        buttons.insert(0, table.offer("Rest again", "rest", StillResting(tuple(again), modifier)))
    reply = report(table, outcomes, buttons=buttons)
    why = {it.id: "does not rest" if it.npc else obstacles[it.id] for it in characters if obstacles[it.id]}
    passed = (f"-# {table.name(it, aside=True)} {why[it.id]}." for it in characters if it.id in why)
    reply.text = lines(reply.text, *passed)
    return reply
