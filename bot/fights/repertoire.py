"""What a character can do, by name: finding an ability, and saying in a few words what it is."""

import re
from collections.abc import Sequence
from zlib import crc32

from bot.fights.combat import combat_of, no_weapon, require_combat
from bot.replies.spans import signed
from bot.table.records.characters import AnyCharacter
from bot.table.table import Table
from bot.table.visibility import called
from engine.fights.abilities import Ability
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
