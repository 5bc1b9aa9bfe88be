"""Looking after characters: showing, choosing, renaming, giving and deleting them."""

from dataclasses import replace
from typing import Annotated

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs import suggestions
from bot.cogs.command import at_table
from bot.cogs.option import Member, Suggested, Text
from bot.cogs.options import NAMES_LENGTH, Anyone, Own
from bot.replies.fights import fight_reply
from bot.replies.trackers import sheet_and_tracker
from bot.table import limits
from bot.table.cast import check_names, read_name, remove_character, seat
from bot.table.markdown import dotted, lines, mention, small
from bot.table.records import AnyCharacter, Character
from bot.table.reply import Reply
from bot.table.roster import in_order
from bot.table.table import Table
from engine.refusal import Refusal
from engine.text import listing


class Characters(Cog):
    character = app_commands.Group(name="character", description="Characters and their sheets")

    @character.command()
    @at_table()
    def show(self, table: Table, character: Anyone = None) -> Reply:
        """A character's sheet and tracker"""
        who = table.characters.readable(table.characters.meant(character))
        footnote = small(table.game_of(who).title, _owner(table, who))
        return Reply(lines(f"### {table.name(who)}", sheet_and_tracker(table, who), footnote), private=True)

    @character.command(name="list")
    @at_table()
    def list_(self, table: Table) -> Reply:
        """The characters on this server"""
        everyone = in_order(it for it in table.records.all(Character).values() if table.gm or not it.npc)
        if not everyone:
            return Reply("There are no characters here yet. Make one with `/character create`.", private=True)
        everyone.sort(key=lambda it: (it.owner != table.member, it.npc))
        rows = (
            dotted(f"**{table.name(it, aside=True)}**", table.game_of(it).title, _owner(table, it)) for it in everyone
        )
        return Reply(lines("### Characters", *rows), private=True)

    @character.command()
    @at_table()
    def use(self, table: Table, name: Annotated[str, Suggested("Whom to play", suggestions.controlled)]) -> Reply:
        """Choose your active character"""
        who = table.characters.acting(name)
        seat(table, table.member, who)
        return Reply(f"### {table.name(who)} is your active {table.game_of(who).title} character", private=True)

    @character.command()
    @at_table()
    def rename(
        self, table: Table, name: Annotated[str, Text("The new name", limits.NAME_LENGTH)], character: Own = None
    ) -> Reply:
        """Rename a character"""
        who = table.characters.acting(character)
        renamed = replace(who, name=read_name(name))
        check_names(table, [renamed.name], renaming=who.id)
        table.records.put(renamed)
        return Reply(f"### {table.name(who)} is now {table.name(renamed)}", private=who.npc)

    @character.command()
    @at_table()
    def give(
        self, table: Table, member: Annotated[int, Member("Who will play the character")], character: Own = None
    ) -> Reply:
        """Hand a character to another member"""
        who = table.characters.acting(character)
        if who.owner == member:
            raise Refusal(f"{who.name} is already that member's.")
        table.records.put(given := replace(who, owner=member))
        seat(table, member, given, active=False)
        return Reply(f"### {table.name(given)} now belongs to {mention(member)}")

    @character.command()
    @at_table()
    def delete(
        self,
        table: Table,
        name: Annotated[str, Suggested("Names with commas, or Wolf*", suggestions.several, NAMES_LENGTH)],
    ) -> Reply:
        """Delete characters. Undo brings them back"""
        doomed = table.characters.targets(name.strip() or " ")
        acting, private = table.fight and table.fight.order.acting, any(character.npc for character in doomed)
        notes = [note for character in doomed for note in remove_character(table, character)]
        summary = f"Deleted {listing([table.name(character) for character in doomed], 'and', most=20)}"
        active = table.characters.active(table.game_of(doomed[0])) if doomed[0].owner == table.member else None
        note = f"-# Your active character is {table.name(active, aside=True)}." if active and not active.npc else ""
        reply = Reply(lines(f"### {summary}", note))
        if any(character.id == acting for character in doomed):
            reply = fight_reply(table, before=reply.text, notes=notes, ping=not private)
        reply.private, reply.summary = private, summary
        return reply


def _owner(table: Table, character: AnyCharacter) -> str:
    if character.owner is None:
        return "NPC"
    active = table.characters.active(table.game_of(character), character.owner)
    return dotted(mention(character.owner), "active" * (active is character))
