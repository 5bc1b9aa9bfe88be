"""Seeing how characters stand, in any game."""

from discord.ext.commands import Cog

from bot.cogs.waiting import with_waiting
from bot.commands.handlers import on_press, share_button, slash_command
from bot.commands.long_lists import list_page, turned
from bot.commands.option_types import AnySeveral
from bot.fights.order_rows import acting_name
from bot.layouts.tracker_layout import Outcome, glance, report, tracker
from bot.replies.reply import Action, Body, Button, Captioned, Line, Reply, heading, lines, small
from bot.replies.spans import bold, prose, say
from bot.table.call import Press
from bot.table.characters.roster import in_order
from bot.table.fights.turns import fight_of, has_the_turn
from bot.table.records import AnyCharacter
from bot.table.table import Table
from bot.table.visibility import named, unless_secret
from engine.refusal import Refusal


class ShareWounds(Action, frozen=True, tag="wounds"):
    character: str
    member: int


class PartyPage(Action, frozen=True, tag="party"):
    place: int


class Wounds(Cog):
    @slash_command()
    async def wounds(self, table: Table, character: AnySeveral = None) -> Reply:
        """Trackers and conditions, and whatever waits for you"""
        if character:
            who, *others = table.characters.find_several(character)
            if others:
                return _several_wounds(table, [who, *others])
        else:
            who = table.characters.named_or_default(None)
        buttons = unless_secret(who, [Button("Share", ShareWounds(who.id, table.member).id)], [])
        reply = Reply(lines(_wounds(table, who), _whose_turn(table, who)), buttons, private=True)
        if character and not table.plays(who):
            return reply
        return await with_waiting(table, reply)

    @on_press(ShareWounds)
    def share(self, table: Table, share: ShareWounds, _press: Press) -> Reply:
        if share.member != table.member:
            raise Refusal("Only the member who asked can share that. Use `/wounds` yourself.")
        return Reply(_wounds(table, table.character_or_refuse(share.character)))

    @slash_command()
    def party(self, table: Table) -> Reply:
        """Everyone whom the word party means here, at a glance"""
        return _party(table, 0)

    @on_press(PartyPage)
    def turn_page(self, table: Table, page: PartyPage, press: Press) -> Reply:
        return turned(_party(table, page.place), press)


def _party(table: Table, place: int) -> Reply:
    party = in_order(table.characters.party(None))
    if not party:
        title = table.game().title
        return Reply(lines(prose(f"Nobody has a {title} character yet. Make one with `/character create`.")))
    title = "The party in this fight" if fight_of(table, party[0]) else "The party"
    rows = (Captioned(bold(named(character)), glance(table, character)) for character in party)
    return list_page(table, title, rows, place, PartyPage)


def _several_wounds(table: Table, characters: list[AnyCharacter]) -> Reply:
    outcomes = [Outcome(character, named(character)) for character in characters]
    reply = report(table, outcomes, private=True, buttons=share_button(table, *characters))
    reply.summary = None
    return reply


def _whose_turn(table: Table, character: AnyCharacter) -> Line | None:
    """Where the character's fight stands, for someone who comes back to it. Their own turn is under Waiting."""
    fight = fight_of(table, character)
    if fight is None or has_the_turn(table, character):
        return None
    return small(f"Round {fight.order.round}", say(acting_name(table, fight), "'s turn"))


def _wounds(table: Table, character: AnyCharacter) -> Body:
    return lines(heading(named(character)), tracker(table, character, explained=True))
