"""Avalore as shared code sees it."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from bot.games.avalore import states
from bot.games.avalore.checks import TITLE, CheckTest, roll_initiative
from bot.games.avalore.combat import AvaloreCombat
from bot.games.avalore.disarming import give_back
from bot.games.avalore.dying import show_bleedout
from bot.games.avalore.scene import Adventurer, change, is_unseen, put
from bot.games.avalore.shapes import StoredTracker
from bot.games.avalore.sheets import AvaloreSheets
from bot.replies.blocks import Line, plain_lines
from bot.replies.text import Bar, Text, bold, dotted, say
from bot.table.game import Game, Health, hurt_in_a_word
from bot.table.rolls import PreparedRoll, Result
from bot.table.scope import Scope
from bot.table.visibility import named
from engine.avalore.dying import is_bleeding_out
from engine.avalore.grapples import part_from_all
from engine.avalore.read import read_check
from engine.avalore.sheet import Sheet
from engine.avalore.tracker import Tracker, hp_left, movement, portable, start_turn, with_stance
from engine.conditions import ATTACK, DEFENCE
from engine.initiative import Fighter
from engine.refusal import NeedsSheet

_BOXES = 10
_CRITICAL = "Critical condition"


class Avalore(AvaloreSheets, AvaloreCombat, Game[Sheet, Tracker]):
    key = "avalore"
    title = TITLE
    primer = (
        "`/roll +3` rolls 2d10+3: 13 or more succeeds, and 10 to 12 is mixed.\n"
        "`/character create Ash stats:dex 2, stealth 1, armour light, weapon whip`\n"
        "`/roll stealth` adds the stat and the skill, and `/stealth hide` takes cover.\n"
        "`/attack`, `/defend` and `/maneuver` play out a fight, and `/wounds` shows your HP."
    )
    tracker_type = Tracker
    tracker_shape = StoredTracker
    harm = "where damage is `/damage hp`"
    purposes = (ATTACK, DEFENCE)
    condition_names = ("Prone", "Hidden", "Grappled", "Disarmed")
    state_names = states.RESERVED

    def read(self, scope: Scope, text: str, character: Adventurer | None) -> PreparedRoll:
        check, rest = read_check(text)
        if check.trait and character is None:
            raise NeedsSheet(f"{check.trait} is read from a sheet.")
        return CheckTest(scope, character, check, rest)

    def show_tracker(self, character: Adventurer) -> tuple[Line, ...]:
        filled = ceil(_BOXES * hp_left(character.sheet, character.tracker) / character.sheet.hp)
        return plain_lines(self.health(character).numbers, Bar("green", filled, _BOXES, _BOXES))

    def health(self, character: Adventurer) -> Health:
        left, most = hp_left(character.sheet, character.tracker), character.sheet.hp
        if not left:
            return Health(dotted(f"HP 0/{most}", bold(_CRITICAL)), _CRITICAL, down=True)
        return Health(f"HP {left}/{most}", hurt_in_a_word((most - left) / most))

    def portable(self, tracker: Tracker) -> Tracker:
        return portable(tracker)

    def healed(self, character: Adventurer) -> Tracker:
        return replace(character.tracker, damage=0, saves_due=0, bleedout=None)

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

    def is_unseen(self, character: Adventurer) -> bool:
        return is_unseen(character)

    def roll_initiative(self, scope: Scope, character: Adventurer) -> Result:
        return roll_initiative(scope, character)

    def fighter(self, character: Adventurer, score: int | None, *, under_way: bool) -> Fighter:
        return Fighter(character.id, score, character.sheet.bonus("DEX"), late=under_way)

    def start_turn(self, scope: Scope, character: Adventurer) -> Sequence[Text]:
        before, name, notes = character.tracker, named(character), []
        put(scope, character, start_turn(before))
        if before.prone:
            notes.append(say(name, " stands up, and can move ", bold(f"{movement(before)} m"), " this turn."))
        after = scope.current(character)
        if before.stance and not after.tracker.stance:
            notes.append(say(name, f"'s {before.stance.title()} has ended."))
        if is_bleeding_out(after):
            ruling = "" if after.tracker.bleedout else " The GM confirms a death."
            notes.append(say(name, " takes no actions: ", show_bleedout(after), ".", ruling))
        return [] if is_unseen(character) else notes

    def end_fight(self, scope: Scope, character: Adventurer) -> Sequence[Text]:
        """Evade and Block would otherwise wait for a turn that never comes."""
        tracker = character.tracker if character.tracker.stance == "shield" else with_stance(character.tracker, None)
        put(scope, character, replace(tracker, limited=""))
        notes = give_back(scope, scope.current(character))
        return [] if is_unseen(character) else notes


AVALORE = Avalore()
