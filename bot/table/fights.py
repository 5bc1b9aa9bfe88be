"""Moving a fight on, with all that the start of a turn sets off."""

from collections.abc import Collection

from bot.replies.text import Text, say
from bot.table.records.fights import Fight
from bot.table.table import Table
from bot.table.visibility import named
from engine import initiative
from engine.conditions import run_down


def skipped(table: Table, order: initiative.Order) -> set[str]:
    """Downed NPCs, and anyone who no longer exists."""
    present = table.existing(order.ids)
    return set(order.ids) - {it.id for it in present if not (it.npc and table.game_of(it).health(it).down)}


def pass_turn(table: Table, fight: Fight, leaving: Collection[str] = ()) -> list[Text]:
    """Returns the lines that the announcement should carry."""
    everyone = table.existing(fight.order.ids)
    order, reached = initiative.advance(fight.order, {*skipped(table, fight.order), *leaving})
    table.records.put(fight.updated(order=order))
    notes: list[Text] = []
    for character in everyone:
        if character.conditions:
            left = run_down(character.conditions, reached, order.ids, new_round=order.round > fight.order.round)
            table.records.put(character.updated(conditions=left))
            ended = [it.name for it in character.conditions if it.name not in [kept.name for kept in left]]
            notes += [say(f"{name} has ended for ", named(character), ".") for name in ended]
    if acting := table.character(order.acting):
        notes += table.game_of(acting).start_turn(table, acting)
    return notes


def leave_fight(table: Table, fight: Fight, leaving: Collection[str]) -> list[Text]:
    notes = pass_turn(table, fight, leaving) if fight.order.turns and fight.order.acting in leaving else []
    fight = table.records.get(Fight, fight.id) or fight
    table.records.put(fight.updated(order=initiative.leave(fight.order, leaving)))
    return notes
