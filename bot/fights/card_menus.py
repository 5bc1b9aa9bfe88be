"""The menus of a turn card: what its fighter can do now, and to whom.

One menu holds the targets of one ability, at first the usual attack. The other holds all else that fits in the turn.
Everyone sees the card, so an NPC's lists only what anyone could do. Its GM has the rest on a private one.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from bot.fights.combat import Combat, combat_of, next_to_act, require_combat
from bot.fights.repertoire import ability_aimed, ability_key, about
from bot.fights.using import is_available, obstacle, obstacle_at
from bot.layouts.tracker_layout import glance
from bot.replies.reply import Choice, Menu
from bot.replies.spans import Text, say
from bot.table.fights.sides import allies_and_foes
from bot.table.fights.turns import anyone_has_acted, is_down, is_skipped
from bot.table.records import AnyCharacter, Fight
from bot.table.table import Table
from bot.table.visibility import in_view, named, players_know
from engine.fights.abilities import Ability
from engine.fights.resolver import Use
from engine.text import shorten

CHOICES = 25
"""The most that a menu holds."""
DELAY, LEAVE = "Delay", "Leave"


def card_menus(table: Table, acting: Sequence[AnyCharacter], chosen: str, *, private: bool = False) -> list[Menu]:
    """Each has its kind for an id, until the card gives it one. `chosen` is an ability's key."""
    combat = combat_of(table, acting[0]) if acting else None
    if combat is None:
        return []
    mover = next_to_act(table) or acting[0]
    openly = private or players_know(mover, "sheet")
    present = Present(table, mover)
    menus = _target_menu(table, present, acting, chosen, openly=openly)
    if not (private or players_know(mover, "presence")):
        return menus
    choices = [
        Choice(ability.name, ability_key(ability.name), shorten(about(table, mover, ability), 100))
        for ability in _abilities_on_offer(table, combat, mover, openly=openly)
        if not ability.needs_target or any(present.targets([mover], ability))
    ]
    choices += [Choice(move.name, move.name, move.about) for move in combat.moves(table, mover, openly=openly)]
    if table.fight and can_delay(table, table.fight):
        choices.append(Choice(DELAY, DELAY, "To the end of the round"))
    choices.append(Choice(LEAVE, LEAVE, "Leave the fight"))
    title: Text = say(named(mover), ": do something else…") if acting[1:] else "Do something else…"
    for kind, start in zip(("do", "more", "most"), range(0, len(choices), CHOICES), strict=False):
        menus.append(Menu("More…" if start else title, kind, tuple(choices[start : start + CHOICES])))
    return menus


def users_of(table: Table, acting: Sequence[AnyCharacter], chosen: str) -> list[tuple[AnyCharacter, Ability]]:
    """Who would act on a choice of targets, and with what. A pack goes one by one only for an area or a maneuver."""
    users = []
    for character in acting:
        ability = ability_aimed(table, character, chosen)
        if ability and _is_up_to(table, character, ability) and is_available(table, character, ability):
            users.append((character, ability))
    for character, ability in users[:1]:
        if ability.most_targets > 1 or ability in require_combat(table, character).open_abilities():
            return [(character, ability)]
    return users


def _is_up_to(table: Table, character: AnyCharacter, ability: Ability) -> bool:
    if not is_down(table, character):
        return True
    return require_combat(table, character).is_offered_when_down(table, character, ability)


def _abilities_on_offer(table: Table, combat: Combat, character: AnyCharacter, *, openly: bool) -> list[Ability]:
    if openly:
        fitting = [
            ability
            for ability in combat.abilities(table, character)
            if not ability.trigger and is_available(table, character, ability)
        ]
    else:
        left = combat.actions_left(table, character)
        fitting = [
            ability
            for ability in combat.open_abilities()
            if ability.actions <= left and not obstacle(table, Use(character, ability))
        ]
    return [ability for ability in fitting if _is_up_to(table, character, ability)]


def _target_menu(
    table: Table, present: "Present", acting: Sequence[AnyCharacter], chosen: str, *, openly: bool
) -> list[Menu]:
    users = users_of(table, acting, chosen)
    if not users:
        return []
    user, ability = users[0]
    title, most = f"{ability.name} on…", max(len(users), ability.most_targets)
    if ability.kind == "weapon":
        title = f"Attack with {ability.name}…"
    if not (openly or ability in require_combat(table, user).open_abilities()):
        title, most, ability = "Attack…", len(users), replace(ability, whom="targets")
    if not (openly or players_know(user, "presence")):
        most = 1  # It would count the hidden.
    targets = islice(present.targets([character for character, _ in users], ability), CHOICES)
    choices = tuple(Choice(named(target), target.id, glance(table, target)) for target in targets)
    return [Menu(title, "hit", choices, most=min(most, len(choices)))] if choices else []


class Present:
    """Those in the fight who can be seen, as one fighter divides them."""

    def __init__(self, table: Table, character: AnyCharacter) -> None:
        self._table = table
        self._allies, foes = map(in_view, allies_and_foes(table, character))
        self._foes = [foe for foe in foes if not is_down(table, foe)]
        self._fallen_players = [foe for foe in foes if not foe.npc and is_down(table, foe)]

    def targets(self, users: Sequence[AnyCharacter], ability: Ability) -> Iterator[AnyCharacter]:
        """Their own side comes first for help, and last for an area."""
        candidates = self._foes
        if ability.helps:
            candidates = self._allies + self._fallen_players + self._foes
        elif ability.whom == "area" and self._foes:
            candidates = self._foes + self._allies
        uses = [Use(user, ability) for user in users]
        for target in candidates:
            if not all(obstacle_at(self._table, use, target) for use in uses):
                yield target


def can_delay(table: Table, fight: Fight) -> bool:
    """Whether those who have the turn have yet to act, with someone still to come after them."""
    _, stop = fight.order.span(fight.order.place)
    following = fight.order.fighters[stop:]
    return not anyone_has_acted(table, fight) and not all(is_skipped(table, fight, fighter) for fighter in following)
