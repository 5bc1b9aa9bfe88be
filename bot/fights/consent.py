"""What may be done to someone else's character at once, and asking them about the rest."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from bot.fights.combat import require_combat
from bot.layouts.roll_layout import told_apart
from bot.replies.reply import Action, Reply, lines
from bot.replies.spans import Text, joined, mention, say
from bot.table.fights.turns import answerer, fight_of, has_the_turn, is_out
from bot.table.records import AnyCharacter
from bot.table.table import Table
from bot.table.visibility.facts import named
from engine.fights.conditions import Condition, only_helps
from engine.fights.resolver import Blow, Use
from engine.refusal import Refusal
from engine.text import counted

T = TypeVar("T")

_MOST_ASKED = 8
"""Each takes two of a message's 25 buttons."""


class WaitingEffects(Action, frozen=True, tag="effects"):
    """Blows that wait for Apply or Decline from one player, or from a GM."""

    actor: str
    effects: dict[str, list[Any]]
    """By target, in the game's own shape."""
    deed: Text


class WaitingHealing(Action, frozen=True, tag="healing"):
    patients: tuple[str, ...]
    track: str
    amount: int
    deed: Text
    temporary: bool = False


def why_it_waits(table: Table, use: Use, blow: Blow, *, reaction: bool = False) -> Text:
    """Why an effect needs consent. Empty if it lands at once. Ask before the actions are spent."""
    user, target, combat = use.user, blow.target, require_combat(table, use.user)
    if table.controls(target) or _is_mere_help(use, blow) or combat.needs_no_consent(table, use):
        return ""
    if not (fight_of(table, user) and fight_of(table, target)):
        return "They are not in a fight together"
    if is_out(user):
        return say(named(user), " is Out")
    if reaction:
        return ""
    if use.ability.trigger:
        return f"Nothing has set {use.ability.name} off"
    if not has_the_turn(table, user):
        return say("It is not ", named(user), "'s turn")
    left = combat.actions_left(table, user)
    if left < use.actions:
        actions = counted(left, "action") if left else "no action"
        return say(named(user), f" has {actions} left this turn")
    return _liberty_taken(table, use, target) or combat.objection(table, use)


def _is_mere_help(use: Use, blow: Blow) -> bool:
    """A bonus is none if its name takes the target out of a turn, or if it would displace something of another sort."""
    for condition in blow.effect.conditions:
        displaced = [held for held in blow.target.conditions if held.slot == condition.slot]
        if condition.bears_on_order or any(_sort_of(held) != _sort_of(condition) for held in displaced):
            return False
    helps: bool = use.ability.helps
    return helps


def _sort_of(condition: Condition) -> tuple[object, ...]:
    return only_helps(condition), condition.tick, condition.favour, condition.until, bool(condition.rounds)


def _liberty_taken(table: Table, use: Use, target: AnyCharacter) -> Text:
    """How what was typed departs from the sheet. Less of it needs asking against an NPC."""
    ability = use.ability
    if use.damage is not None:
        return "The damage was typed in"
    if ability.whom == "targets" and (use.area or len(use.targets) > ability.targets):
        return "The sheet does not make that an area attack"
    if target.npc:
        return ""
    if use.modifier is not None:
        return "A modifier was typed in"
    if use.unavoidable:
        return "It allows no defence"
    weapon = use.weapon or ability
    owned = require_combat(table, use.user).abilities(table, use.user)
    # A feat may change the figures of the weapon that it borrows.
    is_owned = weapon in owned or (ability.borrows_weapon and any(each.name == weapon.name for each in owned))
    if weapon.is_weapon_or_spell and not is_owned:
        return say("That weapon is not on ", named(use.user), "'s sheet")
    return ""


def by_answerer(waiting: Iterable[tuple[AnyCharacter, T]]) -> list[list[tuple[AnyCharacter, T]]]:
    """Each player answers for all their characters at once, and so does a GM for NPCs."""
    groups: dict[int | None, list[tuple[AnyCharacter, T]]] = {}
    for character, what in waiting:
        groups.setdefault(character.player, []).append((character, what))
    if len(groups) > _MOST_ASKED:
        raise Refusal(f"That would wait on more than {_MOST_ASKED} people. Name fewer targets, or ask a GM to do it.")
    return list(groups.values())


def ask(
    table: Table, reply: Reply, characters: Sequence[AnyCharacter], action: Action, why: Text, *, one_of_several: bool
) -> None:
    """Adds the question to the reply. Its two buttons share one offer, so that pressing either uses up both."""
    member = answerer(table, characters[0])
    waiting = say("Waiting for ", mention(member) if member else "a GM", " to apply or decline.")
    offer = table.offer("Apply", action, waits_for=characters)
    buttons = [offer.choosing("apply"), offer.choosing("decline", "Decline", "secondary")]
    reply.body = lines(reply.body, joined([why, waiting], ". "))
    reply.buttons = [*(told_apart(buttons, named(characters[0])) if one_of_several else buttons), *reply.buttons]
    if member:
        reply.pings = [*reply.pings, member]
