"""Using an ability at the table: decide, apply, tell.

`declare` makes a Use, and `obstacle` says why it cannot be made, both for a typed command and for what a card offers.
`perform` has the engine resolve it, applies the Deed, and has it worded. An effect that needs consent is left waiting.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.fights.combat import Reaction, Report, require_combat
from bot.fights.consent import why_it_waits
from bot.fights.repertoire import ability_key, is_used_up, use_up
from bot.replies.reply import Button, RichRefusal, lines, small
from bot.replies.spans import Text, say
from bot.table.characters.lookup import Lookup
from bot.table.fights.bearers import put_condition
from bot.table.fights.sides import allies_of, can_be_targeted, reveal
from bot.table.fights.turns import fight_of, has_the_turn, is_out, spend_actions
from bot.table.records import AnyCharacter
from bot.table.table import Table
from bot.table.visibility import called, named, unless_secret
from engine.fights.abilities import AREA, Ability, Trigger
from engine.fights.conditions import outweighs
from engine.fights.resolver import Deed, Effect, Use, after_paying, resolve, shortage_of
from engine.refusal import Refusal
from engine.text import counted, fold


def declare(table: Table, user: AnyCharacter, ability: Ability, targets: Sequence[AnyCharacter] = ()) -> Use:
    """The use of an ability just as the sheet has it."""
    combat = require_combat(table, user)
    if ability.whom == "self":
        targets = [user] if ability.harms or ability.helps else []
    elif ability.whom == "allies":
        side = allies_of(table, user) if fight_of(table, user) else party_of(table, user)
        targets = [ally for ally in side if ally.id == user.id or can_be_targeted(table, ally)]
    weapon = None
    if ability.borrows_weapon:
        weapon = combat.weapon_for(table, user, ability)
    elif ability.kind == "weapon":
        weapon = ability
    test = combat.read_test(user, ability.roll) if ability.roll else None
    return combat.complete(table, Use(user, ability, targets, weapon, test, pays_in_full=not user.npc))


def declare_typed(table: Table, user: AnyCharacter, ability: Ability, target: str | None, modifier: str | None) -> Use:
    """The use that a command's options ask for. A list of targets for harm leaves the user out."""
    targets: list[AnyCharacter] = []
    if target and fold(target) in ("me", "myself", "self") and not Lookup(table).is_name(target):
        targets = [user]
    elif target:
        targets = table.characters.find_several(target, table.game_of(user))
    if ability.harms and ability.needs_target and len(targets) > 1:
        targets = [other for other in targets if other.id != user.id]
    most = AREA if ability.is_weapon_or_spell else ability.most_targets
    if len(targets) > most:
        raise Refusal(f"{ability.name} takes at most {counted(most, 'target')}.")
    use = declare(table, user, ability, targets)
    reached = {other.id for other in use.targets or [user]}
    if any(other.id not in reached for other in targets):
        whom = "its user" if ability.whom == "self" else "its user's whole side"
        raise Refusal(f"{ability.name} is for {whom}. Leave `target` out.")
    if modifier and not (use.weapon or use.test or ability.kind == "spell"):
        raise Refusal(f"{ability.name} rolls nothing, so it takes no `modifier`.")
    return use._replace(modifier=require_combat(table, user).read_roll_modifier(modifier) if modifier else None)


def obstacle(table: Table, use: Use) -> str:
    """Why the ability cannot be used now, whatever its targets. Empty if it can."""
    ability = use.ability
    if ability.always:
        return f"{ability.name} always holds, so there is nothing to use."
    if is_used_up(table, use.user, ability):
        return f"{ability.name} can be used once a {ability.once}, and {called(table, use.user)} has used it."
    return require_combat(table, use.user).obstacle(table, use)


def obstacle_at(table: Table, use: Use, target: AnyCharacter) -> str:
    """Why it cannot be used on this target. Empty if it can."""
    if target.id == use.user.id:
        if use.ability.harms and use.ability.needs_target:
            return f"{called(table, target)} cannot be on both sides. Name another `target` or `character`."
    elif not can_be_targeted(table, target):
        state, remedy = ("Out", "/condition remove out") if is_out(target) else ("hidden", "/initiative reveal")
        return f"{called(table, target)} is {state}, and no target. `{remedy}` ends that."
    return require_combat(table, use.user).obstacle_at(table, use, target)


def is_available(table: Table, user: AnyCharacter, ability: Ability) -> bool:
    """Whether it fits in what is left of the turn, and can be paid for."""
    try:
        use = declare(table, user, ability)
    except Refusal:  # Its weapon or its trait has left the sheet.
        return False
    combat = require_combat(table, user)
    if use.actions > combat.actions_left(table, user):
        return False
    return not (shortage_of(use) or obstacle(table, use) or combat.objection(table, use))


def perform(table: Table, use: Use, faces: str | None = None, *, reaction: bool = False) -> Report:
    user, game, combat = use.user, table.game_of(use.user), require_combat(table, use.user)
    _check(table, use, faces)
    with combat.dice_for(table, use, faces) as dice_of:
        deed = resolve(combat.rules, dice_of, use)

    waiting: dict[str, Text] = {}
    for blow in deed.blows:
        if not blow.effect.is_empty and (why := why_it_waits(table, use, blow, reaction=reaction)):
            waiting[blow.target.id] = why
    objection, remark = combat.objection(table, use), _pay(table, deed)
    buttons = list(combat.affect_user(table, deed))
    take_effect(table, user, user, deed.own.effect, buttons)
    for blow in deed.blows:
        if blow.target.id not in waiting:
            blow.effect = take_effect(table, user, blow.target, blow.effect, buttons)
            if use.ability.helps and not (blow.target.npc or table.controls(blow.target)):
                table.entry.let_player_undo(blow.target)

    report = Report(deed, waiting)
    combat.tell(table, report)
    buttons += game.after_damage(table, [user, *(blow.target for blow in deed.blows)])
    report.buttons = [*report.buttons, *buttons]
    if not waiting:
        report.closing = lines(report.closing, small(remark))
    if objection not in waiting.values():
        report.closing = lines(report.closing, small(objection))
    if not reaction:
        report.reactions = _reactions(table, deed)
    return report


def take_effect(
    table: Table, user: AnyCharacter | None, target: AnyCharacter, effect: Effect, buttons: list[Button]
) -> Effect:
    """Adds any buttons that follow from it. Returns the effect as it may be told, with only what there was to heal."""
    if effect.is_empty:
        return effect
    game = table.game_of(target)
    if effect.damage:
        game.mark_damage(table, table.current(target), effect.track, effect.damage)
    buttons += require_combat(table, target).affect(table, user, table.current(target), effect)
    if effect.healing:
        healed = game.heal_damage(table, table.current(target), effect.heal_track, effect.healing)
        effect = unless_secret(target, replace(effect, healing=healed.amount), effect)
    for condition in effect.conditions:
        if not any(outweighs(held, condition) for held in target.conditions):
            put_condition(table, table.current(target), condition)
    return effect


def party_of(table: Table, user: AnyCharacter) -> list[AnyCharacter]:
    """Outside a fight, a player character's side is the party, and an NPC has none."""
    party = [] if user.npc else table.characters.party(table.game_of(user))
    return [user, *(member for member in party if member.id != user.id)]


def _check(table: Table, use: Use, faces: str | None) -> None:
    for reason in (obstacle(table, use), *(obstacle_at(table, use, target) for target in use.targets)):
        if reason:
            raise Refusal(reason)
    if shortage := shortage_of(use):
        raise RichRefusal(shortage, offers=require_combat(table, use.user).ways_to_overdraw(table, use, faces))


def _pay(table: Table, deed: Deed) -> Text:
    """The counters, the actions and the one use. Returns a remark if the actions go beyond the turn."""
    use = deed.use
    user = table.current(use.user)
    if deed.costs:
        table.records.put(user.updated(counters=after_paying(user.counters, deed.costs)))
    use_up(table, user, use.ability)
    reveal(table, user)
    # An area is never the card's first offer, since it may take in allies.
    remembered = use.ability.name if use.ability.is_weapon_or_spell and use.ability.most_targets == 1 else ""
    return take_actions(table, table.current(user), use.actions, remembered)


def take_actions(table: Table, character: AnyCharacter, actions: int = 1, weapon: str = "") -> Text:
    """Counts them in a fight. Returns a remark if they go beyond the character's turn."""
    if not (actions and fight_of(table, character)):
        return ""
    if not has_the_turn(table, character):
        return say("Out of ", named(character), "'s turn")
    combat = require_combat(table, character)
    left = combat.actions_left(table, character)
    spend_actions(table, character, actions, weapon)
    allowance = "two actions" if combat.actions_a_turn == 2 else "one action"
    return say("Beyond ", named(character), f"'s {allowance}") if actions > left else ""


def _reactions(table: Table, deed: Deed) -> list[Reaction]:
    """What each target can do about it, once even for two blows.

    A reaction sets off no other, so they cannot go on for ever.
    """
    fight, user, reactions = table.fight, deed.use.user, []
    turn = (fight.started, fight.order.turns) if fight else None
    triggers: dict[str, tuple[Trigger, ...]] = {}
    for blow in deed.blows:
        triggers[blow.target.id] = triggers.get(blow.target.id, ()) + blow.triggers
    for target in table.existing(triggers):
        abilities = require_combat(table, target).reactions(table, target)
        set_off = [ability for ability in abilities if ability.trigger in triggers[target.id]]
        keys = tuple(ability_key(ability.name) for ability in set_off if is_available(table, target, ability))
        if keys and target.id != user.id:
            reactions.append(Reaction(target.id, keys, user.id, turn))
    return reactions
