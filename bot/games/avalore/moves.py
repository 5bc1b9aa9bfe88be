"""The turn card's menu of maneuvers and defences. Everyone sees it, so an NPC's follows nothing on its sheet."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.fights.cards import CHOICES, foes_of
from bot.fights.combat import Combat
from bot.fights.order import current_fight
from bot.games.avalore import maneuvers
from bot.games.avalore.actions import act_in_public, limited_is_used
from bot.games.avalore.disarming import dropped, retrieve
from bot.games.avalore.scene import Adventurer, is_unseen
from bot.games.avalore.sneaking import sneak
from bot.layouts.trackers import glance
from bot.replies.actions import GONE, Action
from bot.replies.blocks import heading, lines
from bot.replies.reply import Choice, Menu, Reply
from bot.replies.text import say
from bot.table.table import Table
from bot.table.turns import last_weapon
from bot.table.visibility import is_secret, named
from engine.avalore.dying import is_critical
from engine.avalore.hands import has_a_free_hand, has_shield, usable_weapons
from engine.avalore.maneuvers import DISARM, GRAPPLE, PULL, SHOVE, TOPPLE, Maneuver
from engine.avalore.tracker import Stance
from engine.refusal import Refusal

_AIMED = {maneuver.name: maneuver for maneuver in (DISARM, GRAPPLE, SHOVE, TOPPLE, PULL)}
_ABOUT = {
    "Struggle": "A contest to get free",
    "Stand up": "At once, for an action",
    "Retrieve": "Pick up what was knocked away",
    "Evade": "Against each hit until your next turn",
    "Block": "Against each hit until your next turn",
    "Hide": "Out of reach, and ready to strike unseen",
    "Conceal": "Keep your next action from being noticed",
    "Conceal in plain view": "The same, at −3",
    "Human shield": "No action: the one you hold may take your hits",
    "Let go": "No action",
    "Limited feat": "Uses up this turn's Limited slot",
    "Disarm": "Force an item from their hand",
    "Grapple": "Take hold of them",
    "Shove": "Limited: damage, and push them away",
    "Topple": "Limited: damage, and the loser of a contest falls",
    "Pull": "Limited: draw them in with a Whip or Meteor Hammer",
}


class ManeuverTarget(Action, frozen=True, tag="maneuver-target"):
    """The second step of a maneuver, where the card has no room to list it for each foe."""

    turn: str
    fighter: str
    maneuver: str


def moves(table: Table, combat: Combat, who: Adventurer, foes: Sequence[Adventurer]) -> list[Choice]:
    """Only what fits in the turn. Whatever goes beyond it can still be typed."""
    if is_critical(who) or is_unseen(who):
        return []
    can_act = combat.actions_left(table, who) > 0
    own = [Choice(name, name, _ABOUT[name]) for name in _own_moves(table, who, can_act=can_act)]
    aimed = {name: _targets(table, _AIMED[name], who, foes) for name in _AIMED if can_act}
    each = [
        Choice(say(f"{name} ", named(target)), f"{name}:{target.id}", _ABOUT[name])
        for name, targets in aimed.items()
        for target in targets
    ]
    if len(own) + len(each) > CHOICES:
        each = [Choice(f"{name}…", name, _ABOUT[name]) for name, targets in aimed.items() if targets]
    return [*own, *each]


def make_move(table: Table, combat: Combat, who: Adventurer, move: str) -> Reply:
    name, _, target = move.partition(":")
    if name in _OWN:
        return _OWN[name](table, who)
    if name not in _AIMED:
        raise Refusal(GONE)
    if target:
        return maneuvers.attempt(table, _AIMED[name], who, table.character_or_refuse(target), maneuvers.Options())
    fight = current_fight(table)
    targets = _targets(table, _AIMED[name], who, foes_of(table, fight, [who], combat))
    if not targets:
        raise Refusal(f"There is nobody to {name} just now.")
    choices = tuple(Choice(named(it), it.id, glance(table, it)) for it in targets[:CHOICES])
    menu = Menu(f"{name}…", ManeuverTarget(fight.turn, who.id, name).id, choices)
    return Reply(lines(heading(f"{name} whom?")), menus=[menu], private=True)


def _own_moves(table: Table, who: Adventurer, *, can_act: bool) -> list[str]:
    tracker = who.tracker
    fits = {
        "Struggle": can_act and tracker.held_by,
        "Stand up": can_act and tracker.prone,
        "Retrieve": can_act and dropped(table, who),
        "Human shield": tracker.holding and tracker.stance != "shield",
        "Let go": tracker.holding,
        "Evade": can_act and tracker.stance != "evade",
        "Block": can_act and tracker.stance != "block" and (is_secret(who) or has_shield(who)),
        "Hide": can_act,
        "Conceal": can_act,
        "Conceal in plain view": can_act and not tracker.hidden,
        "Limited feat": can_act and not limited_is_used(table, who),
    }
    return [name for name, fit in fits.items() if fit]


def _targets(table: Table, maneuver: Maneuver, who: Adventurer, foes: Sequence[Adventurer]) -> list[Adventurer]:
    if maneuver is DISARM:
        return table.existing(who.tracker.holding)
    if (maneuver.limited and limited_is_used(table, who)) or not _is_equipped_for(table, maneuver, who):
        return []
    if maneuver is GRAPPLE:
        return [] if who.tracker.prone else [it for it in foes if it.id not in who.tracker.holding]
    return list(foes)


def _is_equipped_for(table: Table, maneuver: Maneuver, who: Adventurer) -> bool:
    if is_secret(who):
        return True
    if maneuver.needs_a_hand:
        return has_a_free_hand(who, last_weapon(table, who))
    return any(weapon.kind in maneuver.weapons for weapon in usable_weapons(who))


def _defend(table: Table, who: Adventurer, stance: Stance) -> Reply:
    return Reply(maneuvers.defend(table, who, stance), act_in_public(table, who))


_OWN: dict[str, Callable[[Table, Adventurer], Reply]] = {
    "Struggle": maneuvers.struggle,
    "Stand up": maneuvers.stand,
    "Retrieve": retrieve,
    "Human shield": maneuvers.shield,
    "Let go": maneuvers.release,
    "Evade": partial(_defend, stance="evade"),
    "Block": partial(_defend, stance="block"),
    "Hide": lambda table, who: sneak(table, [who], "hidden"),
    "Conceal": lambda table, who: sneak(table, [who], "concealing"),
    "Conceal in plain view": lambda table, who: sneak(table, [who], "concealing", plain_view=True),
    "Limited feat": maneuvers.limited_feat,
}
