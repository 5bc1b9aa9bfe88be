"""What a character can do: finding an ability, saying in a few words what it is, and counting its one use."""

import re
from collections.abc import Sequence
from zlib import crc32

from bot.fights.combat import combat_of, no_weapon, require_combat
from bot.replies.spans import signed
from bot.table.fights.turns import fight_anywhere, last_weapon
from bot.table.records import AnyCharacter, UsedUp
from bot.table.scope import Scope
from bot.table.table import Table
from bot.table.visibility import called
from engine.fights.abilities import Ability
from engine.fights.resolver import Use, shortage_of
from engine.refusal import listing
from engine.text import counted, find_one, fold


def usual_weapon(table: Table, character: AnyCharacter) -> Ability:
    """What `/attack` takes if no other is named."""
    abilities: Sequence[Ability] = require_combat(table, character, attacks=True).abilities(table, character)
    for ability in abilities:
        if ability.is_weapon_or_spell and not ability.trigger:
            return ability
    raise no_weapon(table, character)


def ability_in(table: Table, character: AnyCharacter, text: str) -> Ability | None:
    """The character's ability that the text names in full, perhaps after `cast` or `use`."""
    combat, name = combat_of(table, character), re.sub(r"^(?:cast|use) ", "", fold(text))
    abilities: Sequence[Ability] = combat.abilities(table, character) if combat else ()
    return next((ability for ability in abilities if fold(ability.name) == name), None)


def find_ability(table: Table, character: AnyCharacter, typed: str, *, spells: bool = False) -> Ability:
    """By its name or a beginning."""
    abilities = usable_by_name(table, character, spells=spells)
    own = listing((name for name, ability in abilities.items() if ability in character.sheet.abilities), "and")
    hint = f"{called(table, character)} has {own or 'none'}. Add one with `/ability add`."
    return abilities[find_one(typed, abilities, "spell" if spells else "ability", hint)]


def usable_by_name(table: Table, character: AnyCharacter, *, spells: bool = False) -> dict[str, Ability]:
    abilities = require_combat(table, character).abilities(table, character)
    return {ability.name: ability for ability in abilities if ability.kind == "spell" or not spells}


def about(table: Table, character: AnyCharacter, ability: Ability) -> str:
    """What an ability costs and does, for a menu or a suggestion."""
    words = [f"{cost.amount} {cost.counter}" for cost in ability.spend]
    if ability.once:
        words.append(f"once a {ability.once}")
    words += require_combat(table, character).figures(character, ability)
    if ability.actions != 1:
        words.append(counted(ability.actions, "action") if ability.actions else "no action")
    if ability.borrows_weapon:
        words.append(f"attack {signed(ability.attack)}" if ability.attack else "attack")
    if ability.twice:
        words.append("twice")
    if ability.heal:
        words.append("heals")
    words += dict.fromkeys(grant.condition.name for grant in (*ability.give, *ability.take))
    if ability.whom in ("area", "allies"):
        words.append(ability.whom)
    return ", ".join(words) or ability.note


def ability_key(name: str) -> str:
    """Stands for a name in a control, where it must be short and tell nothing."""
    return f"{crc32(name.encode()) & 0xFFFFFF:x}"


def ability_aimed(table: Table, character: AnyCharacter, chosen: str) -> Ability | None:
    """The one chosen on the card, or else the first attack that can be paid for, starting from the last used."""
    abilities: Sequence[Ability] = require_combat(table, character).abilities(table, character)
    if chosen:
        return next((ability for ability in abilities if ability_key(ability.name) == chosen), None)
    last = last_weapon(table, character)
    attacks = [ability for ability in abilities if ability.is_weapon_or_spell and not ability.trigger]
    for ability in sorted(attacks, key=lambda attack: attack.name != last):
        if not shortage_of(Use(character, ability, pays_in_full=not character.npc)):
            return ability
    return None


# Abilities with one use

_TODAY = "today"


def is_used_up(scope: Scope, character: AnyCharacter, ability: Ability) -> bool:
    used = scope.records.get(UsedUp, character.id) if ability.once else None
    return used is not None and used.abilities.get(ability.name) == _period(scope, character, ability)


def use_up(scope: Scope, character: AnyCharacter, ability: Ability) -> None:
    if period := _period(scope, character, ability):
        used = scope.records.get(UsedUp, character.id) or UsedUp(character.id, {})
        on_sheet = {each.name for each in character.sheet.abilities}
        kept = {name: when for name, when in used.abilities.items() if name in on_sheet or when == _TODAY}
        scope.records.put(used.updated(abilities=kept | {ability.name: period}))


def start_new_day(scope: Scope) -> None:
    for used in list(scope.records.all(UsedUp).values()):
        kept = {name: when for name, when in used.abilities.items() if when != _TODAY}
        if kept != used.abilities:
            scope.records.put(used.updated(abilities=kept))


def _period(scope: Scope, character: AnyCharacter, ability: Ability) -> str:
    """Names the round, fight or day in which the ability has one use. With no fight here, only days are counted."""
    if ability.once == "day":
        return _TODAY
    fight = fight_anywhere(scope, character) or scope.fight
    if fight is None or not ability.once:
        return ""
    return f"{fight.started}.{fight.order.round}" if ability.once == "round" else str(fight.started)
