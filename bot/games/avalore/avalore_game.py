"""Avalore as shared code sees it."""

from collections.abc import Mapping, Sequence
from math import ceil

from msgspec.structs import replace

from bot.games.avalore import states
from bot.games.avalore.avalore_combat import AvaloreCombat
from bot.games.avalore.checks import TITLE, AvaloreTest, count_criticals, result_of
from bot.games.avalore.states import Adventurer, bleedout_note, change, item_name, offer_death_saves, put
from bot.replies.reply import Button, Line, plain_lines
from bot.replies.spans import Bar, Text, bold, dotted, listed, say, signed
from bot.table.game import AbilityGuide, DamageTrack, Game, Health, Marked, Pattern, hurt_in_a_word
from bot.table.rolls import PreparedRoll, Result
from bot.table.scope import Scope
from bot.table.visibility import in_view, named, unless_secret
from engine.avalore.adventurer import STAT_OF, STATS, TRAITS, Sheet
from engine.avalore.check import roll
from engine.avalore.combatant import check_parts
from engine.avalore.dying import is_critical
from engine.avalore.maneuvers import leave_fight, part_from_all
from engine.avalore.reading import avalore_sheets
from engine.avalore.reading.avalore_abilities import AVALORE_CONDITIONS
from engine.avalore.reading.avalore_rolls import ROLLABLE, read_check
from engine.avalore.reading.avalore_sheets import AvaloreReader
from engine.avalore.tracker import Tracker, heal, hp_left, hurt, movement, portable, start_turn, with_temporary_hp
from engine.fights.conditions import INITIATIVE
from engine.fights.initiative import Fighter
from engine.reading.condition_text import ConditionVocabulary
from engine.refusal import NeedsSheet, Unreadable
from engine.text import fold

_ABILITY_GUIDE = AbilityGuide(
    patterns=(
        Pattern("Damage", "damage {amount}", "4"),
        Pattern("Damage: piercing", "damage {amount}, piercing", "4"),
        Pattern("Heal", "heal {amount}", "1d4"),
        Pattern("Heal: temporary HP", "temp hp {amount}", "3"),
        Pattern("Strengthen: every check", "give +{amount} {length}", "1"),
        Pattern("Strengthen: attacks", "give +{amount} on attack {length}", "1"),
        Pattern("Strengthen: defence", "give +{amount} on defence {length}", "1"),
        Pattern("Hinder: every check", "give -{amount} {length}", "1"),
        Pattern("Hinder: attacks", "give -{amount} on attack {length}", "1"),
        Pattern("Hinder: Evade", "give -{amount} on evade {length}", "2"),
        Pattern("React: attack after an Evade", "after evade, attack {signed}", "0"),
        Pattern("React: attack after a Block", "after block, attack {signed}", "0"),
        Pattern("React: attack when hit", "when hit, attack {signed}", "0"),
    ),
    ways={
        "spell": "A spell",
        "spell; save fortitude": "A spell, with a Fortitude save",
        "feat; attack": "An attack with the weapon in hand",
        "action": "An action, with no roll",
    },
    costs=["spend 2 anima", "spend 4 anima", "spend 6 anima", "actions 2", "limited"],
    examples=(
        ("Riposte", "feat"),
        ("Jolt", "spell, save fortitude, damage 4, piercing, spend 4 anima"),
        ("Soothe", "spell, heal 1d4 + arcana, spend 2 anima"),
        ("Feint", "feat, limited, attack -1, give Unsteady -2 on evade for 1 round"),
        ("Alert", "feat, always, take +3 on initiative"),
    ),
)


_BOXES = 10
_CRITICAL = "Critical condition"
_NO_CHECKS = {
    **dict.fromkeys(("evade", "evasion"), "Choose `/defend evade`, and I roll it against each hit."),
    "block": "Choose `/defend block`, and I roll it against each hit.",
    "attack": "An attack is rolled by `/attack`.",
    **dict.fromkeys(("cast", "casting"), "A spell is rolled by `/cast`. For the bare check, roll `arcana need 10`."),
    **dict.fromkeys(("stabilise", "stabilize"), "That is rolled by `/use Stabilise`."),
}
"""What players try to `/roll`, and the command for it."""


class Avalore(AvaloreCombat, Game[Sheet, Tracker]):
    key = "avalore"
    title = TITLE
    primer = (
        "`/roll +3` rolls 2d10+3: 13 or more succeeds, and 10 to 12 is mixed.\n"
        "`/character create Ash stats:dex 2, stealth 1, armour light, weapon whip`\n"
        "`/roll stealth` adds the stat and the skill, and `/stealth hide` takes cover.\n"
        "`/attack`, `/defend` and `/maneuver` play out a fight, and `/wounds` shows your HP."
    )
    tracker_type = Tracker
    ability_guide = _ABILITY_GUIDE
    sheet_type = Sheet
    reader = AvaloreReader
    example = "dex 2, stealth 1, str -1, hp 20, armour light, shield small, weapon whip"
    template = "\n".join(
        [
            *(", ".join(f"{trait} 0" for trait in (stat, *skills)) for stat, skills in STATS.items()),
            f"HP {Sheet().hp}, Armour none, Shield none, Weapon Unarmed",
        ]
    )
    tracks = (DamageTrack("hp", "HP", temporary=True),)
    condition_names = ("Prone", "Hidden", "Grappled", "Disarmed")
    state_names = states.RESERVED

    def read(self, scope: Scope, text: str, character: Adventurer | None) -> PreparedRoll:
        if instead := _NO_CHECKS.get(fold(text).partition(" ")[0]):
            raise Unreadable(instead)
        check, rest = read_check(text)
        if check.trait and character is None:
            raise NeedsSheet(f"{check.trait} is read from a sheet.")
        return AvaloreTest(scope, character, check, rest)

    def show_tracker(self, character: Adventurer) -> tuple[Line, ...]:
        filled = ceil(_BOXES * hp_left(character.sheet, character.tracker) / character.sheet.hp)
        return plain_lines(self.health(character).numbers, Bar("green", filled, _BOXES, _BOXES))

    def health(self, character: Adventurer) -> Health:
        left, most = hp_left(character.sheet, character.tracker), character.sheet.hp
        numbers = f"HP {left}/{most}"
        if character.tracker.temporary:
            numbers += f" · {character.tracker.temporary} temporary"
        if not left:
            return Health(dotted(numbers, bold(_CRITICAL)), _CRITICAL, down=True)
        return Health(numbers, hurt_in_a_word((most - left) / most))

    def portable(self, tracker: Tracker) -> Tracker:
        return portable(tracker)

    def condition_vocabulary(self, sheet: Sheet | None) -> ConditionVocabulary:
        return AVALORE_CONDITIONS

    def mark_damage(self, scope: Scope, character: Adventurer, track: str, amount: int) -> Marked:
        put(scope, character, hurt(character.sheet, character.tracker, amount))
        absorbed = min(amount, character.tracker.temporary)
        return Marked(amount, f"{absorbed} from temporary HP" if absorbed else "")

    def heal_damage(self, scope: Scope, character: Adventurer, track: str, amount: int) -> Marked:
        put(scope, character, heal(character.sheet, character.tracker, amount))
        return Marked(min(amount, character.tracker.damage, character.sheet.hp))

    def give_temporary(self, scope: Scope, character: Adventurer, track: str, amount: int) -> Marked:
        put(scope, character, with_temporary_hp(character.tracker, amount))
        had = character.tracker.temporary
        if not had:
            return Marked(amount)
        return Marked(max(had, amount), f"Temporary HP do not add up: of {had} and {amount}, the larger stands.")

    def after_damage(self, scope: Scope, before: Sequence[Adventurer]) -> Sequence[Button]:
        return offer_death_saves(scope, before)

    def release(self, scope: Scope, character: Adventurer) -> None:
        change(scope, [character], lambda scene: part_from_all(scene, character.id))

    def states(self, scope: Scope, character: Adventurer, *, explained: bool = False) -> list[Text]:
        return states.show_states(scope, character, explained=explained)

    def add_state(self, scope: Scope, character: Adventurer, name: str) -> bool:
        return states.add_state(scope, character, name)

    def removable_states(self, scope: Scope, character: Adventurer) -> Sequence[str]:
        return states.held_states(character)

    def remove_state(self, scope: Scope, character: Adventurer, name: str) -> None:
        states.remove_state(scope, character, name)

    def roll_initiative(self, scope: Scope, character: Adventurer) -> Result:
        """It is no action, so it gives nobody away."""
        rolled = roll(scope.dice, check_parts(character, "DEX", INITIATIVE))
        count_criticals(scope, rolled)
        return result_of(rolled, character, before=TITLE)

    def fighter(self, character: Adventurer, score: int | None, *, under_way: bool) -> Fighter:
        return Fighter(character.id, score, character.sheet.bonus("DEX"), late=under_way)

    def start_turn(self, scope: Scope, character: Adventurer) -> Sequence[Text]:
        put(scope, character, start_turn(character.sheet, character.tracker))
        return unless_secret(character, _turn_notes(character, scope.current(character)), [], fact="presence")

    def end_fight(self, scope: Scope, character: Adventurer) -> Sequence[Text]:
        change(scope, [character], lambda scene: leave_fight(scene, character.id))
        items = listed(item_name(character, lost.item) for lost in character.tracker.lost)
        if items and in_view([character]):
            return [say(named(character), " has the ", items, " back.")]
        return []

    # Sheets

    def with_spent(self, tracker: Tracker, spent: int) -> Tracker:
        return replace(tracker, damage=spent)

    def write_sheet(self, sheet: Sheet) -> Sequence[str]:
        return avalore_sheets.write_sheet(sheet)

    def show_sheet(self, sheet: Sheet) -> tuple[Line, ...]:
        rows = ([stat, *(skill for skill in skills if skill in sheet.ratings)] for stat, skills in STATS.items())
        return plain_lines(
            *(
                dotted(*(say(f"{trait}\xa0", bold(signed(sheet.ratings.get(trait, 0)))) for trait in row))
                for row in rows
            ),
            dotted(*avalore_sheets.write_equipment(sheet)),
            *self.show_abilities(sheet.abilities),
        )

    def trait_names(self, sheet: Sheet | None) -> Mapping[str, str]:
        return ROLLABLE

    def own_traits(self, sheet: Sheet) -> Sequence[str]:
        trained_first = sorted(TRAITS, key=lambda trait: (trait not in sheet.ratings, trait not in STAT_OF))
        return list(dict.fromkeys([*trained_first, *ROLLABLE.values()]))


def _turn_notes(before: Adventurer, after: Adventurer) -> list[Text]:
    """What the start of a turn has changed."""
    name, notes = named(after), []
    if before.tracker.prone and not after.tracker.prone:
        notes.append(say(name, " stands up, and can move ", bold(f"{movement(before.tracker)} m"), " this turn."))
    if before.tracker.stance and not after.tracker.stance and not is_critical(after):
        notes.append(say(name, f"'s {before.tracker.stance.title()} has ended."))
    if bleeding := bleedout_note(before, after):
        notes.append(bleeding)
    return notes


AVALORE = Avalore()
