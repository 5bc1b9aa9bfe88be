"""What each entry of a sheet means in Lazuur."""

import re
from dataclasses import replace

from engine.lazuur import rating_text, weapon_text
from engine.lazuur.quality_text import find_quality, quality_key, size_of
from engine.lazuur.rating_names import name_knowledge
from engine.lazuur.rating_reader import RatingReader
from engine.lazuur.rating_text import RATING, Rating, exact_trait, rating_of
from engine.lazuur.sheet import Sheet, Size
from engine.lazuur.spellings import QUALITIES, RATED
from engine.refusal import Refusal
from engine.sheets.reader import NoTrait, Section, split_off_name
from engine.text import fold, quote
from engine.traits import check_trait_count, check_weapon_count, without

_RACE = re.compile(r"(?:race|species|metatype)\b[ :=-]*(.+)", re.IGNORECASE)
_KNOWLEDGE = re.compile(r"(?:knowledges?|lore)(?: skills?)?(?: ?[:-] ?(?=\D)| ?\(([^()]+)\)(?=[ :]*\d))", re.IGNORECASE)
_WORN = re.compile(r"[^\d()]+\((armou?r:? \+?\d{1,9})\)", re.IGNORECASE)
_TRACKER = re.compile(
    r"(?:stun|physical|overflow):? (?P<boxes>\d+) ?/ ?\d+|wound penalty:? -?\d+|unconscious|dying|dead", re.IGNORECASE
)
_SLOW_HEALING = "Mages begin with Slow Healing, which this sheet lacks. `mage` adds it."


class SheetReader(RatingReader):
    """Tells what kind of entry each is, and takes the race, the weapons and the qualities."""

    def __init__(self, base: Sheet | None = None) -> None:
        super().__init__(base)
        self._size_of_race: Size | None = None

    def read(self, entry: str, section: Section = None) -> None:
        if found := _TRACKER.fullmatch(entry):
            self._in_tracker = True
            if int(found["boxes"] or 0):
                self.assume("Damage is no part of a sheet, so I left it out.")
        elif rating_text.is_own_skill(entry):
            self._ratings(entry, section)
        elif found := _RACE.fullmatch(entry):
            self._race(entry, found[1])
        elif self.pasted and (found := _WORN.fullmatch(entry)):
            self.read(found[1])
            self.asides += (entry,)
        elif weapon_text.is_weapon(entry):
            self._weapon(entry, section)
        elif not self._specialization(entry):
            self._ratings(entry, section)

    def continues(self, before: str, entry: str) -> bool:
        return weapon_text.continues(before, entry)

    def finish(self) -> Sheet:
        if self._size_of_race and "Size" not in self._given:
            self.sheet = replace(self.sheet, size=self._size_of_race)
            self.assume(f"Took the size as {self._size_of_race}, from the race.")
        sheet = self.sheet
        check_trait_count(len(sheet.attributes) + sum(1 + len(it.specializations) for it in sheet.skills.values()))
        check_weapon_count(len(sheet.weapons))
        for weapon in sheet.weapons:
            if (self.pasted or self.changing) and weapon in self._given.values():
                self.assume(weapon_text.check_skill(weapon, sheet))
        if self._given.get("Magic") and not sheet.slow_healing:
            self.assume(_SLOW_HEALING)
        return sheet

    def _race(self, entry: str, race: str) -> None:
        rated = RATING.match(race)
        words, trait = split_off_name(rated["name"], RATED) if rated else ("", "")
        if words:
            self.read(race[race.index(trait, len(words)) :])
            entry, race = entry.removesuffix(race) + words, words
        self.asides += (entry,)
        if size := size_of(race):
            self._size_of_race = size
            self.evidence += 1

    def _weapon(self, entry: str, section: Section) -> None:
        found = weapon_text.WEAPON.fullmatch(entry)
        if found and (left := without(found["rest"], self.sheet.weapons)) is not None:
            self.sheet = replace(self.sheet, weapons=left)
            return
        if self.pasted and re.fullmatch(r"\w+:\D*", entry):
            raise NoTrait(f"{quote(entry)} gives no damage.")
        weapon, rest = weapon_text.read_entry(entry, among_spells=section == "spells")
        kind = "spell" if weapon.spell else "weapon"
        self.give(f"The {kind} {weapon.name.lower()}", weapon, weapon_text.write_weapon)
        weapons = {fold(it.name): it for it in (*self.sheet.weapons, weapon)}
        self.sheet = replace(self.sheet, weapons=tuple(weapons.values()))
        self.evidence += 2
        self._read_rest(rest, entry, section)

    def _ratings(self, entry: str, section: Section) -> None:
        ratings, rest = [], entry
        if labelled := _KNOWLEDGE.match(entry):
            rest = (labelled[1] or "") + entry[labelled.end() :]
        while (found := RATING.match(rest)) and (rating_text.is_own_skill(rest) or not weapon_text.is_weapon(rest)):
            ratings.append(rating_of(found))
            rest = rest[found.end() :]
            check_trait_count(len(ratings))
        if not ratings or (len(ratings) == 1 and self._is_sentence(ratings[0], rest)):
            self._quality(entry, section)
            return
        several = len(ratings) > 1
        for place, rating in enumerate(ratings):
            is_knowledge = labelled and not place
            try:
                naming = name_knowledge(rating) if is_knowledge else self._naming(rating, section, several=several)
            except NoTrait as refusal:
                if not several:
                    raise
                self.set_aside(rating.typed, refusal)
            else:
                self.assume(naming.assumed)
                self._rate(naming.rating, is_guess=bool(naming.assumed))
        self._read_rest(rest, entry, section, several=several)

    def _is_sentence(self, rating: Rating, rest: str) -> bool:
        """Whether the number merely stands among words, as in `a 10 foot pole`."""
        if not rest or fold(rest) in QUALITIES or weapon_text.is_weapon(rest):
            return False
        return len(rating.name) == 1 or not exact_trait(rating.name, self.sheet)

    def _read_rest(self, rest: str, entry: str, section: Section, *, several: bool = False) -> None:
        """What follows a trait is another, a comment that a dash sets off, or the next line run on."""
        try:
            if rest:
                self.read(rest, section)
        except NoTrait as refusal:
            is_comment = rest[0] in "-#" and entry.endswith(f" {rest}")  # A spreadsheet makes `2-Mar` of 2/3.
            if not (is_comment or several or rest[0].isupper()):
                raise Refusal(f"I cannot read {quote(rest)} in {quote(entry)}. Put `Note:` before a note.") from None
            self.set_aside(entry if is_comment else rest, refusal)

    def _quality(self, typed: str, section: Section) -> None:
        key = quality_key(typed)
        if key.endswith(" none") and key.removesuffix(" none") in RATED:
            self.read(f"{key.removesuffix(' none')} 0")
            return
        if (key in RATED and section == "spells") or (key in ("small", "large") and section == "gear"):
            raise NoTrait(f"I cannot read {quote(typed)}.")
        quality = find_quality(typed)
        if " " not in key and key != quality:
            self.assume(f"Took {quote(typed)} as {quality.title()}.")
        for name, value in QUALITIES[quality].items():
            self.give(name.replace("_", " ").title(), value)
        self.sheet = replace(self.sheet, **QUALITIES[quality])
        self.evidence += 2 if " " in key else 1
