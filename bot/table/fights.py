"""Moving a fight on, with all that the start of a turn sets off."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.table.markdown import escape
from bot.table.records import Fight
from bot.table.table import Table
from engine import initiative
from engine.conditions import run_down


def skipped(table: Table, order: initiative.Order) -> set[str]:
    """Downed NPCs, and anyone who no longer exists."""
    present = table.characters.existing(order.ids)
    return set(order.ids) - {it.id for it in present if not (it.npc and table.game_of(it).health(it).down)}


def pass_turn(table: Table, fight: Fight, leaving: Collection[str] = ()) -> list[str]:
    """Returns the lines that the announcement should carry."""
    everyone = table.characters.existing(fight.order.ids)
    order, reached = initiative.advance(fight.order, {*skipped(table, fight.order), *leaving})
    table.records.put(replace(fight, order=order))
    notes = []
    for character in everyone:
        if character.conditions:
            left = run_down(character.conditions, reached, order.ids, new_round=order.round > fight.order.round)
            table.records.put(replace(character, conditions=left))
            ended = [it.name for it in character.conditions if it.name not in [kept.name for kept in left]]
            notes += [f"{escape(name)} has ended for {table.name(character)}." for name in ended]
    if acting := table.characters.get(order.acting):
        notes += table.game_of(acting).start_turn(table, acting)
    return notes


def leave_fight(table: Table, fight: Fight, leaving: Collection[str]) -> Sequence[str]:
    notes = pass_turn(table, fight, leaving) if fight.order.turns and fight.order.acting in leaving else []
    fight = table.records.get(Fight, fight.id) or fight
    table.records.put(replace(fight, order=initiative.leave(fight.order, leaving)))
    return notes
