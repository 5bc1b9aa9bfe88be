"""Seeing how characters stand, and healing them whole, in any game."""

from dataclasses import replace
from itertools import starmap

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs.command import at_table
from bot.cogs.options import Anyone, Several
from bot.cogs.press import Press, on_press
from bot.replies.trackers import Outcome, captioned, glance, report, tracker
from bot.table.markdown import lines
from bot.table.records import AnyCharacter, Character
from bot.table.reply import Button, Reply
from bot.table.roster import in_order
from bot.table.table import Table
from engine.refusal import Refusal


class Wounds(Cog):
    heal = app_commands.Group(name="heal", description="Erase damage")

    @app_commands.command()
    @at_table()
    def wounds(self, table: Table, character: Anyone = None) -> Reply:
        """A character's tracker, wound penalty and conditions"""
        who = table.characters.meant(character)
        buttons = [] if who.npc else [Button("Share", f"wounds:{who.id}:{table.member}")]
        return Reply(_wounds(table, who, private=True), buttons, private=True)

    @on_press("wounds")
    def share(self, table: Table, press: Press) -> Reply:
        character, member = press.argument.split(":")
        if member != str(table.member):
            raise Refusal("Only the member who asked can share that. Use `/wounds` yourself.")
        return Reply(_wounds(table, table.characters.still(character), private=False))

    @app_commands.command()
    @at_table()
    def party(self, table: Table) -> Reply:
        """Every player character at a glance"""
        party = in_order(character for character in table.records.all(Character).values() if not character.npc)
        if not party:
            return Reply("There are no player characters yet. Make one with `/character create`.")
        rows = [(f"**{table.name(character, aside=True)}**", glance(table, character)) for character in party]
        return Reply(lines("### The party", *starmap(captioned, rows)))

    @heal.command(name="all")
    @at_table()
    def heal_all(self, table: Table, target: Several = None) -> Reply:
        """Erase all damage"""
        patients = table.characters.targets(target)
        for character in patients:
            table.records.put(replace(character, tracker=table.game_of(character).healed(character)))
        return report(table, [Outcome(character, f"{table.name(character)} is fully healed") for character in patients])


def _wounds(table: Table, character: AnyCharacter, *, private: bool) -> str:
    return f"### {table.name(character)}\n{tracker(table, character, private=private, explained=True)}"
