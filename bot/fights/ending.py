"""Ending a fight, and the offer to clear its NPCs away."""

from bot.replies.actions import Action
from bot.replies.blocks import heading, lines
from bot.replies.reply import Reply
from bot.table.fights import end_fight
from bot.table.records.fights import Fight
from bot.table.table import Table
from engine.text import counted


class Clear(Action, frozen=True, tag="clear"):
    """Deletes the NPCs that a fight made."""

    characters: tuple[str, ...]


def ending_reply(table: Table, fight: Fight) -> Reply:
    """Ends the fight, and says so."""
    title = heading(f"The fight ends after {counted(fight.order.round, 'round')}")
    body = lines(title, *end_fight(table, fight))
    made = tuple(character.id for character in table.existing(fight.made) if character.npc)
    if not made:
        return Reply(body)
    return Reply(body, [table.offer(f"Clear {counted(len(made), 'NPC')}", Clear(made), "danger")])
