"""Using an ability by name, and reacting."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

from discord.ext.commands import Cog

from bot.commands.handlers import Offered, on_offer, slash_command
from bot.commands.option_types import (
    NAMES_LENGTH,
    Described,
    FreeText,
    Own,
    Suggested,
    Suggestion,
    among,
    suggest_several_known,
)
from bot.fights.card_menus import Present
from bot.fights.combat import Reaction, require_combat
from bot.fights.deeds import deeds_reply, ways_to_react
from bot.fights.repertoire import ability_aimed, about, find_ability, usable_by_name
from bot.fights.using import declare, declare_typed, obstacle, party_of, perform
from bot.replies.reply import Reply, Rerun, RichRefusal, heading, lines
from bot.replies.spans import say
from bot.rolls.typed_rolls import RealDice
from bot.table import visibility
from bot.table.fights.turns import fight_of
from bot.table.records import AnyCharacter
from bot.table.table import Table
from bot.table.visibility import called, named
from engine.fights.abilities import Ability
from engine.fights.resolver import Use, shortage_of
from engine.refusal import Refusal
from engine.text import plain

_MOST_TARGETS_OFFERED = 10


def _suggest(table: Table, typed: str, others: Mapping[str, Any], *, spells: bool) -> list[Suggestion]:
    user = table.characters.controlled_one(others.get("character"))
    abilities = {
        name: ability for name, ability in usable_by_name(table, user, spells=spells).items() if not ability.always
    }
    return [
        (f"{name} · {about(table, user, abilities[name])}".removesuffix(" · "), name)
        for name in among(typed, abilities)
    ]


Whom = Annotated[
    str | None, Suggested("On whom: names with commas, Wolf* or party", suggest_several_known, NAMES_LENGTH)
]
RollModifier = Annotated[str | None, FreeText("Added to its roll: +2, or -1 bane", 50)]


class Using(Cog):
    @slash_command()
    def use(
        self,
        table: Table,
        ability: Annotated[
            str, Described("A spell, feat, action or weapon on the sheet", partial(_suggest, spells=False))
        ],
        target: Whom = None,
        character: Own = None,
        modifier: RollModifier = None,
        faces: RealDice = None,
    ) -> Reply:
        """Use an ability: its roll, its effects and its costs, with one Undo"""
        return _use(table, ability, target, character, modifier, faces, spells=False)

    @slash_command()
    def cast(
        self,
        table: Table,
        spell: Annotated[str, Described("A spell on the sheet", partial(_suggest, spells=True))],
        target: Whom = None,
        character: Own = None,
        modifier: RollModifier = None,
        faces: RealDice = None,
    ) -> Reply:
        """Cast a spell: its roll, its effects and its costs, with one Undo"""
        return _use(table, spell, target, character, modifier, faces, spells=True)

    @on_offer(Reaction)
    def react(self, table: Table, offered: Offered[Reaction]) -> Reply:
        reaction = offered.data
        user = visibility.controlled(table, reaction.character)
        if reaction.has_lapsed(table.fight):
            raise Refusal("The moment for that reaction has passed.")
        if not offered.choice and len(reaction.abilities) > 1:
            question = lines(heading("How does ", named(user), " react?"))
            ways = ways_to_react(table, user, reaction, table.offer("React", reaction, waits_for=[user]))
            return Reply(question, ways, private=True, summary=say(named(user), " may react"))
        ability = ability_aimed(table, user, offered.choice or reaction.abilities[0])
        if ability is None or not ability.trigger:
            raise Refusal("That reaction is no longer on the sheet.")
        target = user if ability.helps else table.character_or_refuse(reaction.against)
        use = declare(table, user, ability, [target] if ability.needs_target else [])
        return deeds_reply(table, [perform(table, use, reaction=True)])


def _use(
    table: Table,
    typed: str,
    target: str | None,
    character: str | None,
    modifier: str | None,
    faces: str | None,
    *,
    spells: bool,
) -> Reply:
    user = table.characters.controlled_one(character)
    ability, target = _find(table, user, typed, target, spells=spells)
    use = declare_typed(table, user, ability, target, modifier)
    if ability.needs_target and not use.targets:
        if reason := obstacle(table, use):
            raise Refusal(reason)
        if (shortage := shortage_of(use)) and not require_combat(table, user).ways_to_overdraw(table, use, faces):
            raise Refusal(shortage)
        options = {"ability": ability.name, "character": called(table, user), "modifier": modifier, "faces": faces}
        raise _which_target(table, use, options)
    return deeds_reply(table, [perform(table, use, faces)])


def _find(
    table: Table, user: AnyCharacter, typed: str, target: str | None, *, spells: bool
) -> tuple[Ability, str | None]:
    """The ability and its targets, which may follow its name: `Mend on Tam`."""
    try:
        return find_ability(table, user, typed, spells=spells), target
    except Refusal:
        abilities = usable_by_name(table, user, spells=spells)
        for name in sorted(abilities, key=len, reverse=True):
            found = re.fullmatch(rf"{re.escape(name)},? (?:on |at )?(.+)", plain(typed), re.IGNORECASE)
            if found and not target:
                return abilities[name], found[1]
        raise


def _which_target(table: Table, use: Use, options: Mapping[str, str | None]) -> Refusal:
    user, ability = use.user, use.ability
    if fight_of(table, user):
        near = list(Present(table, user).targets([user], ability))
    else:
        near = party_of(table, user) if ability.helps else []
    names = visibility.each_called(table, near[:_MOST_TARGETS_OFFERED])
    offers = [(name, Rerun("use", {**options, "target": name})) for name in names]
    return RichRefusal(f"{ability.name} needs a `target`.", offers=offers)
