"""Changing a fight's order, with all that the start of a turn sets off.

Each change returns the notes to announce.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import partial

import msgspec
from msgspec.structs import replace

from bot.replies.spans import Text, listed, say
from bot.table import limits
from bot.table.fights.bearers import (
    end_conditions,
    end_with_fight,
    hand_on_conditions,
    pass_time,
    put_condition,
    start_counting,
)
from bot.table.fights.sides import reveal
from bot.table.fights.turns import (
    acting_fighters,
    actions_spent,
    anyone_has_acted,
    anyone_takes_turns,
    forget_actions,
    goes_by,
    is_out,
    is_skipped,
    is_surprised,
    under_way,
)
from bot.table.records import AnyCharacter, Character, Fight, Opening, Sighting, UsedUp
from bot.table.table import Table
from bot.table.visibility import in_view, named
from engine.fights import initiative
from engine.fights.initiative import Fighter, Order


def start_first_turn(table: Table, fight: Fight, order: Order) -> list[Text]:
    """Starts the first turn like any other. For whoever had it until now, that start is taken back."""
    acting = [fighter.id for fighter in order.acting_pack]
    had_it = {fighter.id for fighter in fight.order.acting_pack}
    openings = []
    for opening in fight.openings:
        if opening.character in acting:
            openings.append(opening)
        else:
            _take_back(table, opening)
    table.records.put(fight.updated(order=order))
    notes: list[Text] = []
    for character in map(table.current, table.existing(key for key in acting if key not in had_it)):
        notes += table.game_of(character).start_turn(table, character)
        notes += pass_time(table, fight.updated(order=order), [character], [(order.round, character.id)])
        started = table.current(character)
        before, after = _stored_tracker(character), _stored_tracker(started)
        ended = tuple(held for held in character.conditions if held not in started.conditions)
        if before != after or ended:
            openings.append(Opening(character.id, before, after, ended))
    table.records.put(fight.updated(order=order, openings=tuple(openings)))
    return notes


def _take_back(table: Table, opening: Opening) -> None:
    """A tracker that something else has changed since stays as it is."""
    character = table.character(opening.character)
    if character is None:
        return
    if _stored_tracker(character) == opening.after:
        tracker_type = table.game_of(character).tracker_type
        table.records.put(character.updated(tracker=msgspec.convert(opening.before, tracker_type)))
    for condition in opening.conditions:
        put_condition(table, character, condition)


def _stored_tracker(character: AnyCharacter) -> object:
    return msgspec.json.decode(msgspec.json.encode(character.tracker))


def check_room_to_fight(fighters: int) -> None:
    """Refuses too large a fight. Ask before the newcomers are made or rolled for."""
    limits.check_room(fighters, limits.FIGHTERS, "fighters a fight", "/initiative remove")


def join_fight(table: Table, fight: Fight, newcomers: Sequence[Fighter]) -> list[Text]:
    order, begun = fight.order, under_way(table, fight)
    for fighter in newcomers:
        order = initiative.join(order, fighter)
    for character in table.existing(fighter.id for fighter in newcomers):
        start_counting(table, fight, character, order.acting if begun else None)
    if not begun:
        return _open(table, fight, order)
    if not fight.order.fighters:
        return _arrive(table, fight, order)
    table.records.put(fight.updated(order=order))
    return []


def pass_turn(table: Table, fight: Fight) -> list[Text]:
    notes = _close_opening(table, fight)
    return notes + _arrive(table, fight, initiative.advance(fight.order))


def delay_turn(table: Table, fight: Fight) -> list[Text]:
    notes = _close_opening(table, fight)
    return notes + _arrive(table, fight, initiative.delay(fight.order))


def review_turn(table: Table, fight: Fight) -> list[Text]:
    """Takes the turn from those who have just become Out, or Surprised before anyone has acted."""
    if not under_way(table, fight):
        return _open(table, fight, fight.order)
    all_out = all(map(is_out, table.existing(fighter.id for fighter in fight.order.acting_pack)))
    if all_out and anyone_takes_turns(table, fight) and not acting_fighters(table, fight):
        return pass_turn(table, fight)
    return []


def change_side(table: Table, fight: Fight, changing: Collection[str], side: str) -> None:
    """A pack acts as one, so those who leave the rest of it behind get turns of their own."""
    order = fight.order
    for key in changing:
        if any(fighter.id not in changing for fighter in order.pack_of(key)):
            order = initiative.part(order, key, has_acted=actions_spent(table, fight, key) > 0)
    table.records.put(fight.updated(order=initiative.with_side(order, changing, side)))


def move_fighter(table: Table, fight: Fight, mover: str, score: int) -> list[Text]:
    before = fight.order
    moving = [fighter.id for fighter in before.pack_of(mover)]
    order = initiative.move(before, mover, score, has_acted=anyone_has_acted(table, fight))
    hand_on_conditions(table, fight, moving)
    if not under_way(table, fight):
        return _open(table, fight, order)
    if order.acting == before.acting:
        table.records.put(fight.updated(order=order))
        return []
    return _arrive(table, fight, replace(order, turns=order.turns + 1))


def leave_packs(table: Table, character: AnyCharacter) -> None:
    """A pack acts as one, so an NPC who is given to a player gets a turn of their own."""
    for fight in list(table.records.all(Fight).values()):
        if character.id in fight.order.ids and len(fight.order.pack_of(character.id)) > 1:
            has_acted = actions_spent(table, fight, character.id) > 0
            table.records.put(fight.updated(order=initiative.part(fight.order, character.id, has_acted=has_acted)))


def leave_fight(table: Table, fight: Fight, leaving: Collection[str]) -> list[Text]:
    """Takes fighters out of the order. A duel does not outlive either side."""
    if fight.duel:
        return end_fight(table, fight)
    begun = under_way(table, fight)
    hand_on_conditions(table, fight, leaving)
    notes = _stop_fighting(table, fight, leaving)
    gone = table.existing(dict.fromkeys([*fight.left, *leaving]))
    fight = fight.updated(left=tuple(character.id for character in gone))
    if begun:
        fight = fight.updated(just_left=(*fight.just_left, *leaving))
        return notes + _go_on_without(table, fight, leaving)
    return notes + _open(table, fight, initiative.leave(fight.order, leaving))


def remove_character(table: Table, character: AnyCharacter) -> list[Text]:
    """Deletes a character, who leaves every fight.

    Seats keep the id, so that undoing this makes the character active again.
    """
    notes: list[Text] = []
    table.game_of(character).release(table, table.current(character))
    for fight in list(table.records.all(Fight).values()):
        if character.id in fight.order.ids:
            notes += leave_fight(table, fight, [character.id])
    table.records.drop(Character, character.id)
    table.records.drop(Sighting, character.id)
    if table.records.get(UsedUp, character.id):
        table.records.drop(UsedUp, character.id)
    return notes


def end_fight(table: Table, fight: Fight) -> list[Text]:
    """Ends the fight. Timed conditions end with it."""
    table.records.drop(Fight, fight.id)
    return end_with_fight(table, fight) + _stop_fighting(table, fight, fight.order.ids)


def forget_member(table: Table, member: int) -> None:
    """Takes a member's id out of this campaign's fights."""
    for fight in list(table.records.all(Fight).values()):
        if roles := [role for role in ("runner", "starter") if getattr(fight, role) == member]:
            table.records.put(fight.updated(**dict.fromkeys(roles)))


def _stop_fighting(table: Table, fight: Fight, ids: Collection[str]) -> list[Text]:
    """Ends whatever their games keep only for a fight."""
    forget_actions(table, fight, ids)
    notes: list[Text] = []
    for character in table.existing(ids):
        notes += table.game_of(character).end_fight(table, table.current(character))
        ending = [
            held for held in character.conditions if held.bears_on_order and goes_by(table, fight, character, held)
        ]
        end_conditions(table, character, ending.__contains__)
        reveal(table, character)
    return notes


def _go_on_without(table: Table, fight: Fight, leaving: Collection[str]) -> list[Text]:
    """A pack that loses a member keeps the turn only if one who can act is left."""
    order, pack = initiative.leave(fight.order, leaving), fight.order.acting_pack
    staying = [fighter for fighter in pack if fighter.id not in leaving]
    if len(staying) == len(pack) or not all(is_skipped(table, fight, fighter) for fighter in staying):
        table.records.put(fight.updated(order=order))
        return []
    notes = _close_opening(table, fight)
    if staying:
        return notes + _arrive(table, fight, initiative.advance(order))
    return notes + _arrive(table, fight, replace(order, turns=order.turns + 1))


def _arrive(table: Table, fight: Fight, order: Order) -> list[Text]:
    """Settles the order, and a new turn starts. So do those of the fighters passed over, for whom time still runs."""
    order, reached = initiative.settle(order, partial(is_skipped, table, fight))
    if order.round != fight.order.round:
        fight = fight.updated(just_left=(), surprised=())
    this_round = _surprised_among(table, fight, (key for round_, key in reached if key and round_ == order.round))
    fight = fight.updated(surprised=(*fight.surprised, *this_round), since=int(table.now))
    table.records.put(fight.updated(order=order, openings=()))
    notes = _lose_turn(table, _surprised_among(table, fight, (key for _, key in reached if key)))
    for character in table.existing(dict.fromkeys(key for _, key in reached if key)):
        notes += table.game_of(character).start_turn(table, table.current(character))
    fight = table.records.all(Fight)[fight.id]
    could_act = acting_fighters(table, fight)
    notes += pass_time(table, fight, table.existing(order.ids), reached)
    felled_by_a_condition = could_act and not acting_fighters(table, fight)
    if felled_by_a_condition and anyone_takes_turns(table, fight):
        notes += pass_turn(table, fight)
    return notes


def _open(table: Table, fight: Fight, order: Order) -> list[Text]:
    """For a fight in which nobody has acted."""
    order = initiative.opened(order, partial(is_skipped, table, fight))
    reached = [*order.fighters[: order.place], *order.acting_pack]
    fight = fight.updated(surprised=_surprised_among(table, fight, (fighter.id for fighter in reached)))
    if order.acting != fight.order.acting:
        fight = fight.updated(since=int(table.now))
    return start_first_turn(table, fight, order)


def _close_opening(table: Table, fight: Fight) -> list[Text]:
    """The first turn can change hands until it ends, so only then have those whom it passed over lost theirs."""
    if fight.order.turns:
        return []
    return _lose_turn(table, fight.surprised, "lost a turn in round 1")


def _surprised_among(table: Table, fight: Fight, ids: Iterable[str]) -> tuple[str, ...]:
    characters = table.existing(dict.fromkeys(ids))
    return tuple(character.id for character in characters if is_surprised(table, fight, character))


def _lose_turn(table: Table, surprised: Collection[str], told: str = "losing a turn") -> list[Text]:
    """Surprised ends with the turn that it costs."""
    characters = table.existing(surprised)
    for character in characters:
        end_conditions(table, character, lambda held: held.is_surprise)
    if seen := in_view(characters):
        return [say(f"Surprised, and {told}: ", listed(map(named, seen)), ".")]
    return []
