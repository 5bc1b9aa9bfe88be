"""A fight's turn: whose it is, who can take it, the actions spent in it, and who may pass it."""

from collections.abc import Iterable

from bot.table.call import Rank
from bot.table.records import AnyCharacter, Fight, Spent
from bot.table.scope import Scope
from bot.table.table import Table
from bot.table.visibility import called
from engine.fights.conditions import Condition
from engine.fights.initiative import Fighter
from engine.refusal import Refusal


def fight_of(scope: Scope, character: AnyCharacter) -> Fight | None:
    """This channel's fight, if the character is in it."""
    fight = scope.fight
    return fight if fight and character.id in fight.order.ids else None


def fight_anywhere(scope: Scope, character: AnyCharacter) -> Fight | None:
    """The character's fight, wherever it is. This channel's comes first."""
    fights = [scope.fight, *scope.records.all(Fight).values()]
    return next((fight for fight in fights if fight and character.id in fight.order.ids), None)


def goes_by(scope: Scope, fight: Fight, bearer: AnyCharacter, condition: Condition) -> bool:
    """Whether this fight's turns count for a condition. They do unless its bearer is still in the one that began it."""
    for other in scope.records.all(Fight).values():
        if other.id != fight.id and bearer.id in other.order.ids:
            began_there = condition.anchor in other.order.ids and condition.anchor not in fight.order.ids
            if condition.fight == other.id or (not condition.fight and began_there):
                return False
    return True


def has_the_turn(scope: Scope, character: AnyCharacter) -> bool:
    fight = scope.fight
    return fight is not None and any(fighter.id == character.id for fighter in fight.order.acting_pack)


def actions_spent(scope: Scope, fight: Fight, character_id: str) -> int:
    spent = scope.records.get(Spent, fight.key_of(character_id))
    return spent.actions if spent and spent.turn == fight.turn else 0


def spend_actions(scope: Scope, character: AnyCharacter, actions: int, weapon: str = "") -> None:
    """Counts actions as spent, if it is the character's own turn."""
    fight = scope.fight
    if fight and has_the_turn(scope, character):
        total = actions_spent(scope, fight, character.id) + actions
        weapon = weapon or last_weapon(scope, character)
        scope.records.put(Spent(fight.key_of(character.id), fight.turn, total, weapon))


def last_weapon(scope: Scope, character: AnyCharacter) -> str:
    """The weapon of the character's last attack in this channel's fight."""
    fight = scope.fight
    spent = scope.records.get(Spent, fight.key_of(character.id)) if fight else None
    return spent.weapon if spent else ""


def forget_actions(scope: Scope, fight: Fight, character_ids: Iterable[str]) -> None:
    for key in map(fight.key_of, character_ids):
        if scope.records.get(Spent, key):
            scope.records.drop(Spent, key)


def anyone_has_acted(scope: Scope, fight: Fight) -> bool:
    """Whether anyone has acted in this turn."""
    return any(actions_spent(scope, fight, fighter.id) for fighter in fight.order.acting_pack)


def under_way(scope: Scope, fight: Fight) -> bool:
    """Whether anyone has acted or passed the turn. Until then, the first turn goes to whoever ranks highest."""
    return fight.order.turns > 0 or anyone_has_acted(scope, fight)


def turn_has_passed(scope: Scope) -> bool:
    """Whether this command has left the channel's fight in another turn than it found, or than the table has seen."""
    fight = scope.fight
    if fight is None or not fight.order.fighters:
        return False
    before = scope.records.before(Fight, fight.id)
    return before is None or before.turn != fight.turn or scope.entry.owes_card


# Who can take a turn, and who is called to it


def is_down(table: Table, character: AnyCharacter) -> bool:
    return table.game_of(character).health(character).down


def is_out(character: AnyCharacter) -> bool:
    """Whether the character has fled, yielded or been captured."""
    return any(condition.is_out for condition in character.conditions)


def is_surprised(scope: Scope, fight: Fight, character: AnyCharacter) -> bool:
    return any(held.is_surprise and goes_by(scope, fight, character, held) for held in character.conditions)


def takes_no_turns(table: Table, fighter: Fighter) -> bool:
    """As is so of the Out, the dead, a downed NPC, and anyone who no longer exists."""
    character = table.character(fighter.id)
    if character is None:
        return not fighter.name
    health = table.game_of(character).health(character)
    return is_out(character) or health.dead or (character.npc and health.down)


def anyone_takes_turns(table: Table, fight: Fight) -> bool:
    return not all(takes_no_turns(table, fighter) for fighter in fight.order.fighters)


def is_skipped(table: Table, fight: Fight, fighter: Fighter) -> bool:
    """Whether the turn will pass a fighter over when it next comes to them."""
    character = table.character(fighter.id)
    return takes_no_turns(table, fighter) or (character is not None and is_surprised(table, fight, character))


def acting_fighters(table: Table, fight: Fight) -> list[Fighter]:
    """Those whose turn it is, and who can take it."""
    awake = [fighter for fighter in fight.order.acting_pack if fighter.id not in fight.surprised]
    return [fighter for fighter in awake if not takes_no_turns(table, fighter)]


def acting_characters(table: Table, fight: Fight) -> list[AnyCharacter]:
    return table.existing(fighter.id for fighter in acting_fighters(table, fight))


def answerer(scope: Scope, character: AnyCharacter) -> int | None:
    """Whom to ping for a character: their player, or else their GM."""
    return character.player or gm_for(scope, character)


def gm_for(scope: Scope, character: AnyCharacter) -> int | None:
    """The GM who runs the character's fight, or else this channel's."""
    fight = fight_anywhere(scope, character) or scope.fight
    return fight.runner if fight else None


def called_to_turn(table: Table, fight: Fight) -> list[int]:
    """The members who hold the turn by this command's doing, and not by their own."""
    if not turn_has_passed(table):
        return []
    holders = [answerer(table, character) for character in acting_characters(table, fight)]
    if any(fighter.name for fighter in fight.order.acting_pack):
        holders.append(fight.runner)
    return [member for member in dict.fromkeys(holders) if member and member != table.member]


# What the caller may do with the fight in this channel

_DAY = 24 * 60 * 60
_STALE_TURN, _STALE_FIGHT = _DAY, 3 * _DAY


def current_fight(table: Table) -> Fight:
    if table.fight is None:
        raise Refusal("There is no fight in this channel. Begin one with `/initiative start`.")
    return table.fight


def fight_of_button(table: Table, started: int) -> Fight:
    """The fight that a button was made in, so that it cannot act on a later one."""
    if table.fight is None or table.fight.started != started:
        raise Refusal("That fight is over. If there is another, `/initiative show` brings up its card.")
    return table.fight


def check_no_fight(table: Table) -> None:
    if table.fight:
        raise Refusal("There is already a fight here. See `/initiative show`. It ends with `/initiative end`.")


def check_turn(table: Table, turn: str) -> Fight:
    """Refuses a card's control once its turn is over."""
    fight = current_fight(table)
    if fight.turn != turn:
        raise Refusal("That turn is already over. `/initiative show` brings back this turn's card.")
    return fight


def check_turn_is_theirs(table: Table, fight: Fight, to_do: str) -> None:
    """Refuses unless the caller controls everyone whose turn it is."""
    for fighter in fight.order.acting_pack:
        character = table.character(fighter.id)
        if character and not table.controls(character):
            who = "a GM" if character.npc else "they or a GM"
            raise Refusal(f"It is {called(table, character)}'s turn. Only {who} can {to_do}.")
        if fighter.name and not table.gm:
            raise Refusal(f"It is {fighter.name}'s turn. Only a GM can {to_do}.")


def check_may_pass(table: Table, fight: Fight) -> None:
    """A turn is its player's to end. Any fighter may once it has stood for a day, or if nobody can take it."""
    is_fighting = any(map(table.controls, table.existing(fight.order.ids)))
    if not is_fighting:
        check_turn_is_theirs(table, fight, "end it")
    elif acting_fighters(table, fight) and table.now - fight.since < _STALE_TURN:
        check_turn_is_theirs(table, fight, "end it, until it has stood for a day")


def check_runs_fight(table: Table, fight: Fight, to_do: str) -> None:
    """Refuses all but a GM and the player who started the fight."""
    if fight.starter == table.member:
        return
    if fight.starter and not table.gm:
        raise Refusal(f"Only whoever started this fight, or a GM, can {to_do}.")
    table.require(Rank.GM, to_do)


def check_may_end(table: Table, fight: Fight) -> None:
    if table.now - fight.since < _STALE_FIGHT:
        check_runs_fight(table, fight, "end a fight that has moved in the last three days")
