"""Stepping back from a fight, until the end of the round or for good, and ending it."""

from collections.abc import Sequence

from bot.fights.card_menus import can_delay
from bot.fights.cards import card_about, card_after
from bot.fights.current import check_turn_is_theirs, current_fight
from bot.fights.order_rows import acting_name, fighters_names
from bot.replies.reply import Action, Button, Reply, heading, lines
from bot.replies.spans import listed, say
from bot.table import visibility
from bot.table.fights.order_changes import delay_turn, end_fight, leave_fight
from bot.table.fights.sides import acting_characters, is_out
from bot.table.fights.turns import anyone_has_acted, has_the_turn
from bot.table.records.characters import AnyCharacter
from bot.table.records.fights import Fight
from bot.table.table import Table
from bot.table.visibility import called, in_view, named
from engine.refusal import Refusal
from engine.text import counted


def delay(table: Table, character: AnyCharacter) -> Reply:
    """Puts the character's turn, and their pack's, last in this round. The reply is the next turn's card."""
    fight, name = current_fight(table), called(table, character)
    if not has_the_turn(table, character):
        raise Refusal(f"It is not {name}'s turn, so there is none to delay.")
    check_turn_is_theirs(table, fight, "delay it")
    if anyone_has_acted(table, fight):
        raise Refusal(f"{name} has already acted in this turn. End it with Next.")
    if not can_delay(table, fight):
        raise Refusal(f"{name} is already last in this round.")
    verb = " delay" if len(in_view(acting_characters(table, fight))) > 1 else " delays"
    told = say(acting_name(table, fight), verb, " to the end of the round")
    return card_after(table, told, delay_turn(table, fight))


def leave(table: Table, character: AnyCharacter) -> Reply:
    """Takes the character out of the fight. The reply is the card of whoever then has the turn."""
    fight = current_fight(table)
    if character.id not in fight.order.ids:
        raise Refusal(f"{called(table, character)} is not in this fight.")
    leaving = [fighter for fighter in fight.order.fighters if fighter.id == character.id]
    told = say(fighters_names(table, leaving), " leaves the duel, which ends it" if fight.duel else " leaves the fight")
    return card_about(table, fight, leaving, told, leave_fight(table, fight, [character.id]))


class Clear(Action, frozen=True, tag="clear"):
    """Deletes the NPCs that a fight made."""

    characters: tuple[str, ...]


def ending_reply(table: Table, fight: Fight) -> Reply:
    """Ends the fight, and says so. Clear spares the Out, and only a GM is told of those who stayed hidden."""
    made = [character for character in table.existing(fight.made) if character.npc and not is_out(character)]
    seen = [character for character in made if visibility.has_appeared(table, character)]
    unseen = [character for character in made if character not in seen]
    title = heading(f"The fight ends after {counted(fight.order.round, 'round')}")
    reply = Reply(lines(title, *end_fight(table, fight)))
    if unseen and table.gm:
        told = lines(say("The players never saw ", listed(map(named, unseen), most=20), "."))
        reply.following = [Reply(told, [_clear_button(table, unseen, len(unseen))], private=True)]
    if seen:
        reply.buttons = [_clear_button(table, made, len(seen))]
    return reply


def _clear_button(table: Table, npcs: Sequence[AnyCharacter], count: int) -> Button:
    return table.offer(f"Clear {counted(count, 'NPC')}", Clear(tuple(npc.id for npc in npcs)), "danger")
