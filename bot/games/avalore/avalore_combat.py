"""Avalore's abilities at the table: what a character has to hand, what the rules forbid, and what a blow changes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, cast

from msgspec.structs import replace

from bot.fights.combat import Combat, Move, Report
from bot.fights.repertoire import is_used_up
from bot.games.avalore.actions import act_in_public, exert, use_limited, why_cannot_act, why_not_limited
from bot.games.avalore.blow_text import show_effect, tell_deed
from bot.games.avalore.checks import count_criticals
from bot.games.avalore.disarming import check_still_has, offer_spoils, taken_weapons
from bot.games.avalore.moves import defend, moves_for
from bot.games.avalore.sneaking import is_known_to_sneak
from bot.games.avalore.states import Adventurer, change, put, turn_for, why_not_stabilised
from bot.replies.reply import Action, Button, Reply
from bot.replies.spans import Text, dotted, say
from bot.table import visibility
from bot.table.fights.turns import fight_of, has_the_turn, last_weapon
from bot.table.records import Fight
from bot.table.table import Table
from bot.table.visibility import called, named, secret
from engine.avalore.adventurer import Sheet
from engine.avalore.avalore_rules import AvaloreDeed, AvaloreEffect, AvaloreRules, affect_target, cover_after
from engine.avalore.check import SIDES, Check
from engine.avalore.combatant import SHIELD, has_a_free_hand, item_to_lose, shield_as_weapon, usable_weapons, wielded
from engine.avalore.dying import can_dance, is_bleeding_out, is_critical, is_strenuous, stabilising
from engine.avalore.equipment import UNARMED, WEAPONS, AvaloreAbility, as_used_in, find_carried, shields_named
from engine.avalore.feats_and_spells import FIRST_STRIKE
from engine.avalore.figures import can_overcast, weapon_damage
from engine.avalore.maneuvers import AIMED, STRUGGLE, HoldFault, Maneuver, fall_prone, hold_fault, reactive_maneuvers
from engine.avalore.reading.avalore_rolls import read_check
from engine.avalore.stealth import hidden_from
from engine.avalore.tracker import Stance, with_stance
from engine.dice.source import Dice, TypedFaces, read_faces
from engine.fights.abilities import Ability
from engine.fights.resolver import DiceOf, Use
from engine.reading.condition_text import read_whole_modifier
from engine.refusal import Refusal, listing
from engine.text import counted, fold

_DEFENCES = {
    "evade": "roll DEX: Acrobatics against each attack until your next turn",
    "block": "block until your next turn",
}
_HOLD_FAULTS: dict[HoldFault, tuple[str, str]] = {
    "prone": ("{user} is Prone, and can hold nobody.", "Get up with `/maneuver stand`."),
    "holding": ("{user} already holds {target}.", "Let go with `/maneuver release`."),
    "not holding": ("{user} does not hold {target}.", "Use `/maneuver grapple` first."),
    "not held": ("{target} does not hold {user}.", "See `/wounds`."),
}
"""Each cause, and its remedy."""
_FACES_ORDER = (
    "The order is the target's Perception, the attack, the defence and any parry, armour, your contest, then theirs, "
    "each only if it is rolled."
)
_FACES_DO_NOT_FIT = (
    "Those faces do not fit. Give 2d10 for each roll that is made: the target's Perception, the attack, the defence, "
    "your contest, then theirs. Leave any armour to me."
)

OVERCAST = Ability("Overcast", once="day")
"""Stands for the one use a day of casting without the anima for it."""


class Overcast(Action, frozen=True, tag="overcast"):
    """A cast that was refused for too little anima."""

    character: str
    spell: str
    targets: tuple[str, ...]
    modifier: int | None
    faces: str | None


class AvaloreCombat(Combat):
    rules = AvaloreRules()
    effect_type = AvaloreEffect
    actions_a_turn = 2
    defences = _DEFENCES
    modifies_defences = True
    common_weapons = tuple(WEAPONS)

    def abilities(self, table: Table, character: Adventurer) -> list[AvaloreAbility]:
        others = [ability for ability in character.sheet.abilities if ability.kind != "weapon"]
        abilities = [
            *usable_weapons(character),
            *others,
            *_at_hand(table, character),
            *AIMED,
            stabilising(character.sheet),
            *reactive_maneuvers(character, last_weapon(table, character)),
        ]
        by_name: dict[str, AvaloreAbility] = {}
        for ability in abilities:
            by_name.setdefault(ability.name, ability)
        return list(by_name.values())

    def reactions(self, table: Table, character: Adventurer) -> list[AvaloreAbility]:
        return [*super().reactions(table, character), *reactive_maneuvers(character, last_weapon(table, character))]

    def open_abilities(self) -> Sequence[AvaloreAbility]:
        return (*AIMED, stabilising(Sheet()))

    def weapon_named(self, table: Table, character: Adventurer, typed: str) -> AvaloreAbility:
        taken = taken_weapons(table, character)
        own = [ability for ability in character.sheet.abilities if ability.is_weapon_or_spell]
        if shields_named(typed) and not any(fold(weapon.name) == fold(typed) for weapon in own):
            return _carried_shield(table, character, typed)
        weapon = find_carried(typed, [*taken, *own])
        if weapon not in taken:
            check_still_has(table, character, weapon.name)
        return weapon

    def weapon_for(self, table: Table, character: Adventurer, ability: AvaloreAbility) -> AvaloreAbility:
        """The weapon that it names, or else the first to hand that will do. A maneuver is bare-handed if it can be."""
        at_hand = _at_hand(table, character)
        if ability.weapon:
            at_hand = [self.weapon_named(table, character, ability.weapon)]
        elif isinstance(ability, Maneuver):
            at_hand.insert(0, UNARMED)
        for weapon in at_hand:
            if not ability.needs or weapon.model in ability.needs:
                return as_used_in(ability, weapon)
        if isinstance(ability, Maneuver):
            options = listing(f"`weapon:{name.lower()}`" for name in ability.needs)
            raise Refusal(f"{ability.name} opens with an attack that is {listing(ability.needs)}. Give {options}.")
        raise Refusal(_needs_a_weapon(ability))

    def figures(self, character: Adventurer, ability: AvaloreAbility) -> list[str]:
        figures = ["Limited"] if ability.limited else []
        if isinstance(ability, Maneuver):
            figures.append(ability.about)
        if ability.kind == "weapon":
            figures.append(f"aim {ability.aim:+}")
        if ability.track:
            figures.append(f"damage {weapon_damage(ability, character.sheet)}")
        if ability.piercing:
            figures.append("piercing")
        if ability.temporary:
            figures.append("temporary HP")
        if ability.stabilise:
            figures.append("stops Bleedout")
        if ability.evades:
            figures.append("Evade")
        return figures

    def attack_size(self, character: Adventurer, weapon: AvaloreAbility) -> str:
        return f"2d10{weapon.aim:+}" if weapon.kind == "weapon" else ""

    def moves(self, table: Table, character: Adventurer, *, openly: bool) -> Sequence[Move]:
        return moves_for(table, character, can_act=self.actions_left(table, character) > 0, openly=openly)

    def turn_remark(self, table: Table, acting: Sequence[Adventurer]) -> Text:
        left = f"{counted(max(self.actions_left(table, character) for character in acting), 'action')} left"
        if is_critical(acting[0]) and not is_bleeding_out(acting[0]):
            return dotted(left, "At 0 HP, any that is not offered here owes a death save")
        return left

    def is_offered_when_down(self, table: Table, character: Adventurer, ability: AvaloreAbility) -> bool:
        return not is_strenuous(ability) or can_dance(character, turn_for(table, character))

    def actions_for(self, fight: Fight, character: Adventurer) -> int:
        if is_bleeding_out(character):
            return 0
        if fight.order.round == 1 and character.sheet.has_feat(FIRST_STRIKE):
            return self.actions_a_turn + 1
        return self.actions_a_turn

    # Deciding

    def read_test(self, character: Adventurer, typed: str) -> Check:
        return read_check(typed)[0]

    def read_roll_modifier(self, typed: str) -> int | None:
        return read_whole_modifier(typed) or None

    def complete(self, table: Table, use: Use[AvaloreAbility]) -> Use[AvaloreAbility]:
        ability = use.ability
        if isinstance(ability, Maneuver) and ability.outcome == "disarmed" and use.targets:
            item = item_to_lose(use.targets[0], ability.item, last_weapon(table, use.targets[0]))
            ability = replace(ability, item=item)
        held = table.existing(key for target in use.targets for key in target.tracker.holding)
        return use._replace(ability=ability, bystanders={character.id: character for character in held})

    def obstacle(self, table: Table, use: Use[AvaloreAbility]) -> str:
        user, ability = use.user, use.ability
        if len(use.targets) > ability.most_targets and not use.area:
            return "Only an area attack takes several targets. Add `area:true`, or name one."
        if user.tracker.prone and (reason := _why_not_prone(table, user, ability)):
            return reason
        if ability.needs and not ability.borrows_weapon:
            models = {weapon.model for weapon in _at_hand(table, user)}
            if models.isdisjoint(ability.needs):
                return _needs_a_weapon(ability)
        if reason := why_cannot_act(table, user):
            return reason
        return why_not_limited(table, user) if ability.limited else ""

    def obstacle_at(self, table: Table, use: Use[AvaloreAbility], target: Adventurer) -> str:
        user, ability = use.user, use.ability
        if ability.stabilise and not (ability.heal or ability.give or ability.temporary) and ability.whom == "targets":
            return why_not_stabilised(table, target)
        if target.id == user.id:
            return ""
        if ability.harms and not (use.area or ability.whom == "area") and hidden_from(target.tracker, user.id):
            return _out_of_sight(table, user, target)
        if isinstance(ability, Maneuver) and (fault := hold_fault(ability.outcome, user.tracker, target.id)):
            return f"{_hold_cause(table, fault, user, target)} {_HOLD_FAULTS[fault][1]}"
        return ""

    def objection(self, table: Table, use: Use[AvaloreAbility]) -> Text:
        user, ability = use.user, use.ability
        needs_a_hand = isinstance(ability, Maneuver) and ability.needs_a_hand
        if needs_a_hand and not has_a_free_hand(user, last_weapon(table, user)):
            return secret(user, say(named(user), " has no free hand"))
        return ""

    def ways_to_overdraw(self, table: Table, use: Use[AvaloreAbility], faces: str | None) -> list[tuple[str, Action]]:
        if not can_overcast(use) or is_used_up(table, use.user, OVERCAST):
            return []
        targets = tuple(target.id for target in use.targets)
        return [("Overcast", Overcast(use.user.id, use.ability.name, targets, use.modifier, faces))]

    def needs_no_consent(self, table: Table, use: Use[AvaloreAbility]) -> bool:
        """Getting free harms nobody, so where there are no turns to keep to, a plain Struggle does not wait."""
        in_a_fight = all(fight_of(table, character) for character in (use.user, *use.targets))
        return use.ability == STRUGGLE and not in_a_fight

    @contextmanager
    def dice_for(self, table: Table, use: Use[AvaloreAbility], faces: str | None) -> Iterator[DiceOf]:
        """The dice for an attack, with any typed faces. How many of those it needs depends on how it goes.

        A player is never asked for an NPC's armour die, since the asking would describe the armour.
        """
        own = table.dice.source
        table.take_faces(faces)
        typed = table.dice.source
        if not isinstance(typed, TypedFaces):
            yield lambda _roller: table.dice
            return
        struck = list(use.targets)
        for target in use.targets:
            if target.tracker.stance == "shield":
                struck += table.existing(target.tracker.holding)
        unseen = not all(visibility.may_read(table, character) for character in struck)
        # Every other roll is a pair, so an even count has left the armour out.
        if unseen and len(read_faces(faces or "")) % 2 == 0:
            table.dice.source = _ArmourApart(typed, own)
        try:
            yield lambda _roller: table.dice
            typed.finish()
        except Refusal as refusal:
            table.dice.source = own  # Or the plain count of missing faces would be given in place of this.
            raise Refusal(_FACES_DO_NOT_FIT if unseen else f"{refusal} {_FACES_ORDER}") from None
        table.dice.source = typed

    # Applying

    def affect_user(self, table: Table, deed: AvaloreDeed) -> Sequence[Button]:
        user, ability = deed.use.user, deed.use.ability
        for rolled in deed.rolls:
            if rolled.roll:
                count_criticals(table, rolled.roll)
        if ability.limited:
            use_limited(table, user)
        if is_strenuous(ability):
            exert(table, user)
        if ability.evades:
            put(table, user, with_stance(table.current(user).tracker, "evade"))
        if ability.harms:
            put(table, user, cover_after(table.current(user).tracker, deed.use.weapon, deed.blows))
        if any(blow.user_falls for blow in deed.blows):
            change(table, [user], lambda scene: fall_prone(scene, user.id))
        return act_in_public(table, user, [blow.look.observer for blow in deed.blows if blow.look])

    def affect(
        self, table: Table, user: Adventurer | None, target: Adventurer, effect: AvaloreEffect
    ) -> Sequence[Button]:
        """Nothing about the target can void an effect that has waited, but a hold must still make sense."""
        if user is None and effect.outcome in ("grappled", "disarmed", "escaped"):
            raise Refusal("The attacker has since been deleted. Press Decline.")
        if user and (fault := hold_fault(effect.outcome, user.tracker, target.id)):
            raise Refusal(f"{_hold_cause(table, fault, user, target)} Press Decline.")
        actor = user or target
        change(table, [actor, target], lambda scene: affect_target(scene, actor.id, target, effect))
        if effect.item:
            return offer_spoils(table, actor, target, effect.item)
        return []

    def defend(self, table: Table, character: Adventurer, defence: str, modifier: int) -> Reply:
        return defend(table, character, cast("Stance", defence), modifier)

    # Telling

    def tell(self, table: Table, report: Report) -> None:
        tell_deed(table, report)

    def effect_words(self, user: Adventurer | None, target: Adventurer, effect: AvaloreEffect) -> Text:
        return show_effect(effect, named(user or target), target)


def _at_hand(table: Table, who: Adventurer) -> list[AvaloreAbility]:
    """All that they could attack with, the weapon in hand first."""
    in_hand = wielded(who, last_weapon(table, who))
    return [in_hand, *usable_weapons(who), *taken_weapons(table, who), UNARMED, *shield_as_weapon(who)]


def _carried_shield(table: Table, who: Adventurer, typed: str) -> AvaloreAbility:
    check_still_has(table, who, SHIELD)
    for shield in shield_as_weapon(who):
        if shield in shields_named(typed):
            return shield
    raise Refusal(f"{called(table, who)} carries no {fold(typed)}. A sheet says `shield small` or `shield large`.")


def _needs_a_weapon(ability: AvaloreAbility) -> str:
    return f"{ability.name} needs one of these to hand: {listing(ability.needs)}."


def _why_not_prone(table: Table, user: Adventurer, ability: AvaloreAbility) -> str:
    if ability.trigger:
        return f"{called(table, user)} is Prone, and cannot react."
    if ability.attacks and fight_of(table, user) and not has_the_turn(table, user):
        return f"{called(table, user)} is Prone, and cannot attack out of turn."
    return ""


def _out_of_sight(table: Table, attacker: Adventurer, target: Adventurer) -> str:
    name, other = called(table, attacker), called(table, target)
    by_area = "an area attack: `/attack` with `area:true`"
    if not is_known_to_sneak(table, target):
        return f"{name} cannot see {other} just now. Ask the GM, or use {by_area}."
    return f"{other} is Hidden from {name}. Find them with `/stealth detect`, or use {by_area}."


def _hold_cause(table: Table, fault: HoldFault, user: Adventurer, target: Adventurer) -> str:
    cause, _ = _HOLD_FAULTS[fault]
    return cause.format(user=called(table, user), target=called(table, target))


class _ArmourApart(NamedTuple):
    """Typed faces for each 2d10, and the bot's own die for the armour."""

    typed: Dice
    own: Dice

    def roll(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        dice = self.typed if sides == SIDES else self.own
        return dice.roll(count, sides, lowest)
