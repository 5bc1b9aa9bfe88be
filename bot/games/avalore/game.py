"""Avalore as shared code sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil

from bot.games.avalore import states
from bot.games.avalore.checks import TITLE, CheckTest
from bot.games.avalore.scene import Adventurer, change, put
from bot.table.game import Game, Health, Result, Test
from bot.table.markdown import dotted, lines, signed
from bot.table.table import Table
from engine.avalore import stats
from engine.avalore.grapples import part_from_all
from engine.avalore.read import ROLLABLE, Check, read_check
from engine.avalore.sheet import STAT_OF, STATS, TRAITS, Sheet
from engine.avalore.tracker import Tracker, hp_left, movement, portable, start_turn
from engine.initiative import Fighter
from engine.refusal import NeedsSheet

_BOXES = 10
_CRITICAL = "Critical condition"


class Avalore(Game[Sheet, Tracker]):
    key = "avalore"
    title = TITLE
    primer = (
        "`/roll +3` rolls 2d10+3: 13 or more succeeds, and 10 to 12 is mixed.\n"
        "`/character create Ash stats:dex 2, stealth 1, armour light, weapon whip`\n"
        "`/roll stealth` adds the stat and the skill, and `/stealth hide` takes cover.\n"
        "`/attack`, `/defend` and `/maneuver` play out a fight, and `/wounds` shows your HP."
    )
    sheet_type = Sheet
    tracker_type = Tracker
    example = "dex 2, stealth 1, str -1, hp 20, armour light, shield small, weapon whip"
    template = lines(
        *(", ".join(f"{trait} 0" for trait in (stat, *skills)) for stat, skills in STATS.items()),
        f"HP {Sheet.hp}, Armour none, Shield none, Weapon {Sheet.weapon}",
    )
    harm = "where damage is `/damage hp`"
    condition_names = ("Prone", "Hidden")
    state_names = tuple(states.MEANINGS)

    def read(self, table: Table, text: str, character: Adventurer | None) -> Test:
        check, rest = read_check(text)
        if check.trait and character is None:
            raise NeedsSheet(f"{check.trait} is read from a sheet.")
        return CheckTest(table, character, check, rest)

    def read_sheet(self, text: str, base: Sheet | None = None) -> Sheet:
        return stats.read_sheet(text, base)

    def write_sheet(self, sheet: Sheet) -> Sequence[str]:
        return stats.write_sheet(sheet)

    def show_sheet(self, sheet: Sheet) -> str:
        rows = ([stat, *(skill for skill in skills if skill in sheet.ratings)] for stat, skills in STATS.items())
        return lines(
            *(dotted(*(f"{trait} **{signed(sheet.ratings.get(trait, 0))}**" for trait in row)) for row in rows),
            dotted(*stats.write_equipment(sheet)),
        )

    def trait_names(self, sheet: Sheet | None) -> Mapping[str, str]:
        return ROLLABLE

    def own_traits(self, sheet: Sheet) -> Sequence[str]:
        trained_first = sorted(TRAITS, key=lambda trait: (trait not in sheet.ratings, trait not in STAT_OF))
        return list(dict.fromkeys([*trained_first, *ROLLABLE.values()]))

    def show_tracker(self, character: Adventurer) -> str:
        filled = ceil(_BOXES * hp_left(character.sheet, character.tracker) / character.sheet.hp)
        return lines(self.health(character).numbers, ("🟩" * filled).ljust(_BOXES, "⬜"))

    def health(self, character: Adventurer) -> Health:
        left, most = hp_left(character.sheet, character.tracker), character.sheet.hp
        if not left:
            return Health(f"HP 0/{most} · **{_CRITICAL}**", _CRITICAL, down=True)
        return Health(f"HP {left}/{most}", "Unhurt" if left == most else "Hurt" if 2 * left >= most else "Badly hurt")

    def portable(self, tracker: Tracker) -> Tracker:
        return portable(tracker)

    def healed(self, character: Adventurer) -> Tracker:
        return replace(character.tracker, damage=0)

    def release(self, table: Table, character: Adventurer) -> None:
        change(table, [character], lambda scene: part_from_all(scene, character.id))

    def states(self, table: Table, character: Adventurer, *, explained: bool = False) -> list[str]:
        return states.show_states(table, character.tracker, explained=explained)

    def add_state(self, table: Table, character: Adventurer, name: str) -> bool:
        return states.add_state(table, character, name)

    def removable_states(self, table: Table, character: Adventurer) -> Sequence[str]:
        return states.held_states(character.tracker)

    def remove_state(self, table: Table, character: Adventurer, name: str) -> None:
        states.remove_state(table, character, name)

    def roll_initiative(self, table: Table, character: Adventurer) -> Result:
        return CheckTest(table, character, Check("DEX", ())).roll()

    def fighter(self, character: Adventurer, score: int | None, *, under_way: bool) -> Fighter:
        return Fighter(character.id, score, character.sheet.bonus("DEX"), late=under_way)

    def start_turn(self, table: Table, character: Adventurer) -> Sequence[str]:
        before, name, notes = character.tracker, table.name(character), []
        put(table, character, start_turn(before))
        if before.prone:
            notes.append(f"{name} stands up, and can move **{movement(before)} m** this turn.")
        if before.stance:
            notes.append(f"{name}'s {before.stance.title()} has ended.")
        return notes


AVALORE = Avalore()
