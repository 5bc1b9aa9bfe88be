"""The smallest game: 2d6 + a stat, and HP. It has no commands of its own."""

import re
from collections import Counter
from collections.abc import Mapping

from msgspec import field
from msgspec.structs import replace

from bot.layouts.roll_layout import arithmetic
from bot.replies.spans import dotted
from bot.table.game import DamageTrack, Game, Health, Marked, hurt_in_a_word
from bot.table.rolls import Odds, PreparedRoll, Result
from bot.table.visibility import secret
from engine.dice.scores import Part
from engine.fights.conditions import condition_parts
from engine.fights.resolver import conditions_in_force
from engine.reading.rolls.phrase import read_phrase
from engine.reading.sheets.trait_reader import NoTrait, TraitReader
from engine.refusal import NeedsSheet, Refusal, Unreadable
from engine.shape import Shape

STATS = {"grit": "Grit", "guile": "Guile"}
HP = 6


class Sheet(Shape, frozen=True):
    stats: Mapping[str, int] = field(default_factory=dict)


class Tracker(Shape, frozen=True):
    damage: int = 0


class SheetReader(TraitReader):
    NAMES = ATTRIBUTES = frozenset(STATS)
    blank = Sheet()

    def read(self, entry, section=None):
        found = re.fullmatch(r"(grit|guile):? (\d\d?)", entry.lower())
        if not found:
            raise NoTrait("Traits look like `grit 2`.")
        self.sheet = replace(self.sheet, stats={**self.sheet.stats, STATS[found[1]]: int(found[2])})
        self.evidence += 2


class Move(PreparedRoll):
    on_sheet = True
    dice = 2

    def __init__(self, scope, title, character, parts, rest):
        self._scope, self.rest = scope, rest
        self._bonus = sum(part.amount for part in parts)
        self._caption = dotted(title, secret(character, arithmetic(parts)))

    @property
    def size(self):
        return f"2d6{self._bonus:+}"

    def roll(self, occasion, byline):
        faces = self._scope.dice.roll(2, 6)
        total = sum(faces) + self._bonus
        return Result(f"Total {total}", f"{faces[0]} {faces[1]}", self._caption, score=total, progress=total)

    def odds(self):
        totals = Counter(first + second + self._bonus for first in range(1, 7) for second in range(1, 7))
        chart = [(str(total), ways / 36) for total, ways in totals.items()]
        return Odds(self._caption, [(f"Average {7 + self._bonus}", None)], chart)


class Tiny(Game):
    key = "tiny"
    title = "Tiny"
    primer = "`/roll grit` rolls 2d6 and adds the stat."
    example = template = "grit 2, guile 1"
    sheet_type, tracker_type, reader = Sheet, Tracker, SheetReader
    tracks = (DamageTrack("hp", "HP"),)

    def read(self, scope, text, character):
        (term, *modifiers), _, rest = read_phrase(text, STATS, {})
        if not term.known or any(other.name or other.die for other in modifiers):
            raise Unreadable("Roll `grit` or `guile`, perhaps with a number.")
        if character is None:
            raise NeedsSheet(f"{term.name} is read from a sheet.")
        parts = [
            Part(character.sheet.stats.get(term.name, 0), term.name, trait=True),
            *(Part(other.sign * other.halves // 2) for other in modifiers),
            *condition_parts(conditions_in_force(character), [term.name]),
        ]
        return Move(scope, self.title, character, parts, rest)

    def write_sheet(self, sheet):
        return [f"{name} {rating}" for name, rating in sheet.stats.items()]

    def trait_names(self, sheet):
        return STATS

    def health(self, character):
        damage = character.tracker.damage
        return Health(f"HP {HP - damage}/{HP}", hurt_in_a_word(damage / HP), down=damage == HP)

    def portable(self, tracker):
        if not 0 <= tracker.damage <= HP:
            raise Refusal(f"Damage goes from 0 to {HP}.")
        return tracker

    def mark_damage(self, scope, character, track, amount):
        tracker = replace(character.tracker, damage=min(HP, character.tracker.damage + amount))
        scope.records.put(character.updated(tracker=tracker))
        return Marked(amount)

    def heal_damage(self, scope, character, track, amount):
        healed = min(amount, character.tracker.damage)
        tracker = replace(character.tracker, damage=character.tracker.damage - healed)
        scope.records.put(character.updated(tracker=tracker))
        return Marked(healed)
