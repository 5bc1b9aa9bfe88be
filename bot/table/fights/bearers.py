"""Conditions on their bearers: putting them on, and what turns, rest and going down do to them.

A condition goes by the turns of one fight, though its bearer may be in two. Each change returns the notes to announce.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import groupby

from bot.replies.spans import Text, listed, say
from bot.table import limits
from bot.table.fights.turns import fight_anywhere, goes_by, is_down, is_out
from bot.table.game import AnyGame
from bot.table.records import AnyCharacter, Character, Fight
from bot.table.table import Table
from bot.table.visibility import named, players_know, secret
from engine.fights import initiative
from engine.fights.abilities import standing_conditions
from engine.fights.conditions import Condition, Tick, handed_on, has_had_its_turn, run_down
from engine.fights.initiative import Reached
from engine.refusal import Refusal
from engine.text import fold


def put_condition(table: Table, character: AnyCharacter, condition: Condition) -> None:
    """Puts on one of the game's own states, or else a condition in place of the one in its slot.

    Time that is new counts from this turn.
    """
    character, game = table.current(character), table.game_of(character)
    if game.add_state(table, character, fold(condition.name)):
        check_bare(game, condition)
        return
    others = [held for held in character.conditions if held.slot != condition.slot]
    limits.check_room(len(others) + 1, limits.CONDITIONS, "conditions a character", "/condition remove")
    if not (condition.since or condition.fight) and (fight := fight_anywhere(table, character)):
        condition = condition.anchored(fight.id, fight.order.acting, fight.order.round)
    table.records.put(character.updated(conditions=(*others, condition)))


def check_bare(game: AnyGame, state: Condition) -> None:
    """Refuses effects on one of the game's own states."""
    if state != Condition(state.name):
        raise Refusal(f"{game.title} has its own rules for {state.name}. Give it no modifier or duration.")


def end_conditions(table: Table, character: AnyCharacter, ends: Callable[[Condition], bool]) -> list[Text]:
    character = table.current(character)
    _set_conditions(table, character, [held for held in character.conditions if not ends(held)])
    return _endings(table, [character])


def end_with_rest(table: Table, character: AnyCharacter) -> list[Text]:
    return end_conditions(table, character, lambda held: held.until == "rest")


def end_for_the_downed(table: Table) -> list[Text]:
    """Ends what lasts `until down`, for everyone whom this command has brought down in whatever way."""
    notes: list[Text] = []
    for (campaign, _, _), record in list(table.records.pending.items()):
        if campaign != table.campaign or not isinstance(record, Character):
            continue
        if record.conditions and is_down(table, record):
            notes += end_conditions(table, record, lambda held: held.until == "down")
    return notes


def end_with_fight(table: Table, fight: Fight) -> list[Text]:
    """Ends the timed conditions of a fight that has been dropped, also for those who had left it."""
    bearers = table.existing(dict.fromkeys([*fight.order.ids, *fight.left]))
    for character in bearers:
        if character.id not in fight.order.ids and fight_anywhere(table, character):
            continue
        kept = [held for held in character.conditions if not (held.is_timed and goes_by(table, fight, character, held))]
        _set_conditions(table, character, kept)
    return _endings(table, bearers)


def start_counting(table: Table, fight: Fight, newcomer: AnyCharacter, anchor: str | None) -> None:
    """Has a newcomer's conditions count from this turn, unless another fight is counting them."""
    conditions = list(newcomer.conditions)
    for place, held in enumerate(conditions):
        if goes_by(table, fight, newcomer, held):
            conditions[place] = held.anchored(fight.id, anchor, fight.order.round)
    _set_conditions(table, newcomer, conditions)


def hand_on_conditions(table: Table, fight: Fight, leaving: Collection[str]) -> None:
    """A condition keeps its place in the round when the fighter on whose turn it began does not."""
    for character in table.existing(fight.order.ids):
        conditions = list(character.conditions)
        for place, held in enumerate(conditions):
            if held.rounds and held.anchor and held.anchor in leaving and goes_by(table, fight, character, held):
                conditions[place] = handed_on(held, initiative.heir(fight.order, held.anchor, leaving))
        _set_conditions(table, character, conditions)


def pass_time(table: Table, fight: Fight, bearers: Sequence[AnyCharacter], reached: Reached) -> list[Text]:
    """What the turns that were reached do to conditions. `fight` has the order that they led to."""
    notes: list[Text] = []
    for character in bearers:
        if character.conditions or _standing_ticks(character):
            notes += _pass_time_for(table, fight, character, reached)
    return notes + _endings(table, bearers)


def _pass_time_for(table: Table, fight: Fight, bearer: AnyCharacter, reached: Reached) -> list[Text]:
    """Returns what the ticks did. A tick comes before the count of its turn, so 2 rounds bring two."""
    order, notes = fight.order, []
    packs = {fighter.id: fighter.pack for fighter in order.fighters if fighter.pack}
    last_round = order.round - sum(fighter is None for _, fighter in reached)
    running: dict[int, Condition | None] = {
        place: _adopted(held, fight, last_round)
        for place, held in enumerate(bearer.conditions)
        if goes_by(table, fight, bearer, held)
    }
    for _, steps in groupby(reached, lambda step: (step[0], packs.get(step[1] or "", step[1]))):
        turn = list(steps)
        if any(fighter == bearer.id for _, fighter in turn):
            for name, tick in _standing_ticks(bearer):
                notes += _tick(table, table.current(bearer), name, tick)
        for place in list(running):
            held = running[place]
            if held and held.tick and any(fighter == bearer.id for _, fighter in turn):
                notes += _tick(table, table.current(bearer), held.name, held.tick)
            for round_, fighter in turn:
                held = held and run_down(held, bearer.id, round_, fighter)
            running[place] = held
    left = [running.get(place, held) for place, held in enumerate(bearer.conditions)]
    kept = [held for held in left if held and not (held.fight == fight.id and has_had_its_turn(held, order))]
    _set_conditions(table, table.current(bearer), kept)
    return notes


def _adopted(condition: Condition, fight: Fight, round_: int) -> Condition:
    """One that no fight was counting keeps its place here if it has one, and else counts at the top of each round."""
    if condition.fight == fight.id:
        return condition
    if not (condition.fight or fight.order.turns):  # Undo can start a first turn anew, and must leave no mark.
        return condition
    if not condition.fight and condition.anchor in (None, *fight.order.ids):
        return condition.anchored(fight.id, condition.anchor, condition.since)
    return condition.anchored(fight.id, None, round_)


def _standing_ticks(bearer: AnyCharacter) -> list[tuple[str, Tick]]:
    """Those of the sheet's `always` abilities, in a game that has any."""
    standing = standing_conditions(getattr(bearer.sheet, "abilities", ()))
    return [(condition.name, condition.tick) for condition in standing if condition.tick]


def _tick(table: Table, bearer: AnyCharacter, name: str, tick: Tick) -> list[Text]:
    """Nothing more happens to those who take no turns: the Out, the dead, and NPCs who are down."""
    game, was_down = table.game_of(bearer), is_down(table, bearer)
    track = game.track(tick.track)
    is_past_harm = bearer.npc and was_down and not tick.heals
    if track is None or is_out(bearer) or game.health(bearer).dead or is_past_harm:
        return []
    if tick.heals:
        amount = game.heal_damage(table, bearer, track.key, tick.amount).amount
        does = secret(bearer, f" heals {amount} {track.unit}", " heals")
        if not amount:
            return []
    else:
        game.mark_damage(table, bearer, track.key, tick.amount)
        does = secret(bearer, f" takes {tick.amount} {track.unit}", " takes damage")
    falls = ", and is down" if is_down(table, table.current(bearer)) and not was_down else ""
    return [secret(bearer, say(f"{name}: ", named(bearer), does, falls, "."), fact="presence")]


def _set_conditions(table: Table, character: AnyCharacter, conditions: Sequence[Condition]) -> None:
    if tuple(conditions) != character.conditions:
        table.records.put(character.updated(conditions=tuple(conditions)))


def _endings(table: Table, were: Iterable[AnyCharacter]) -> list[Text]:
    """A note for each condition that these have since lost. Downed NPCs are left out, and the unseen told apart."""
    seen: dict[str, list[Text]] = {}
    unseen: list[Text] = []
    for was in were:
        if not was.conditions:
            continue
        bearer = table.current(was)
        kept = {condition.name for condition in bearer.conditions}
        for name in dict.fromkeys(condition.name for condition in was.conditions):
            if name in kept or (bearer.npc and is_down(table, bearer)):
                continue
            if players_know(bearer, "presence"):
                seen.setdefault(name, []).append(named(bearer))
            else:
                unseen.append(secret(bearer, say(f"{name} has ended for ", named(bearer), "."), fact="presence"))
    return [*(say(f"{name} has ended for ", listed(names), ".") for name, names in seen.items()), *unseen]
