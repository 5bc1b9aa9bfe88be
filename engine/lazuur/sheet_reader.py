"""What each entry of a sheet means in Lazuur."""

import re
from dataclasses import replace

from engine.lazuur import rating_text, weapon_text
from engine.lazuur.rating_text import RATING, Rating, exact_trait, find_trait, rating_of, skills_with
from engine.lazuur.sheet import Sheet, Size, Skill
from engine.lazuur.skills import ATTRIBUTES
from engine.lazuur.spellings import QUALITIES, RACES, RATED, SHORT_FORMS, book_name
from engine.refusal import Refusal
from engine.sheets.reader import NoTrait, Section, TraitReader, Unknown, is_slip, split_off_name
from engine.text import fold, matches, nearest, quote
from engine.traits import check_trait_count, check_weapon_count, without

HIGHEST_RATING = 99

_QUALITY_NAMES = {name: name for name in QUALITIES}
_RACE = re.compile(r"(?:race|species|metatype)\b[ :=-]*(.+)", re.IGNORECASE)
_KNOWLEDGE = re.compile(r"(?:knowledges?|lore)(?: skills?)?(?: ?[:-] ?(?=\D)| ?\(([^()]+)\)(?=[ :]*\d))", re.IGNORECASE)
_TRACKER = re.compile(
    r"(?:stun|physical|overflow):? (?P<boxes>\d+) ?/ ?\d+|wound penalty:? -?\d+|unconscious|dying|dead", re.IGNORECASE
)
_SLOW_HEALING = "Mages begin with Slow Healing, which this sheet lacks. `mage` adds it."


class SheetReader(TraitReader[Sheet]):
    NAMES = frozenset([*RATED, *SHORT_FORMS])
    blank = Sheet()

    def __init__(self, base: Sheet | None = None) -> None:
        super().__init__(base)
        self._last_skill = ""
        self._size_of_race: Size | None = None
        self._in_tracker = False

    def read(self, entry: str, section: Section = None) -> None:
        if found := _TRACKER.fullmatch(entry):
            self._in_tracker = True
            if int(found["boxes"] or 0):
                self.assume("Damage is no part of a sheet, so I left it out.")
        elif rating_text.is_own_skill(entry):
            self._ratings(entry, section)
        elif found := _RACE.fullmatch(entry):
            self._race(entry, found[1])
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
        for name, size in RACES.items():
            if name in fold(race):
                self._size_of_race = size
                self.evidence += 2

    def _weapon(self, entry: str, section: Section) -> None:
        check_weapon_count(len(weapon_text.DAMAGE.findall(entry)))
        found = weapon_text.WEAPON.fullmatch(entry)
        text = found["rest"] if found else entry
        if found and (left := without(text, self.sheet.weapons)) is not None:
            self.sheet = replace(self.sheet, weapons=left)
            return
        if found:
            spell = found["kind"].lower() == "spell"
        else:
            spell = section == "spells" or re.search(r"(?i)\bdrain:? \d", text) is not None
        weapon, rest = weapon_text.read_weapon(text, spell=spell)
        self.give(f"The {'spell' if spell else 'weapon'} {weapon.name.lower()}", weapon, weapon_text.write_weapon)
        weapons = {fold(it.name): it for it in (*self.sheet.weapons, weapon)}
        self.sheet = replace(self.sheet, weapons=tuple(weapons.values()))
        self.evidence += 2
        self._read_rest(rest, entry, section)

    def _specialization(self, entry: str) -> bool:
        """Takes one that stands below or beside its skill."""
        typed = re.sub(r"(?i)^spec\w*: ?|:? ?\(?\+2\)?$", "", entry)
        skill = self.sheet.skills.get(self._last_skill)
        if skill is None or self._last_skill not in skills_with(typed):
            return False
        skill = rating_text.with_details(self._last_skill, skill, [*skill.specializations, typed])
        self.sheet = replace(self.sheet, skills={**self.sheet.skills, self._last_skill: skill})
        return True

    def _ratings(self, entry: str, section: Section) -> None:
        ratings, rest = [], entry
        if labelled := _KNOWLEDGE.match(entry):
            rest = (labelled[1] or "") + entry[labelled.end() :]
        while (found := RATING.match(rest)) and (rating_text.is_own_skill(rest) or not weapon_text.is_weapon(rest)):
            ratings.append(rating_of(found))
            rest = rest[found.end() :]
            check_trait_count(len(ratings))
        if not ratings or (len(ratings) == 1 and self._is_sentence(ratings[0], rest)):
            self._quality(entry)
            return
        for place, rating in enumerate(ratings):
            try:
                named = self._named(rating, section, several=len(ratings) > 1, knowledge=bool(labelled) and not place)
            except NoTrait as refusal:
                if len(ratings) == 1:
                    raise
                self.set_aside(rating.typed, refusal)
            else:
                self._rate(named)
        self._read_rest(rest, entry, section)

    def _is_sentence(self, rating: Rating, rest: str) -> bool:
        """Whether the number merely stands among words, as in `a 10 foot pole`."""
        if not rest or fold(rest) in QUALITIES or weapon_text.is_weapon(rest):
            return False
        return len(rating.name) == 1 or not exact_trait(rating.name, self.sheet)

    def _read_rest(self, rest: str, entry: str, section: Section) -> None:
        """What follows a trait is another, or a comment that a dash sets off."""
        try:
            if rest:
                self.read(rest, section)
        except NoTrait as refusal:
            if rest[0] not in "-#" and len(self._given) < 3:
                raise Refusal(f"I cannot read {quote(rest)} in {quote(entry)}. Put `Note:` before a note.") from None
            self.set_aside(entry if rest[0] in "-#" else rest, refusal)

    def _named(self, rating: Rating, section: Section, *, several: bool, knowledge: bool) -> Rating:
        """The rating under its trait's proper name."""
        typed, details = rating.name, rating.details or []
        if details and fold(details[0]) == "knowledge":
            knowledge, rating = True, rating._replace(details=details[1:])
        if knowledge or (section == "knowledge" and not exact_trait(typed, self.sheet)):
            return self._knowledge(rating)
        first, colon, second = map(str.strip, typed.partition(":"))
        if colon and (name := exact_trait(first, self.sheet)):
            if name in ATTRIBUTES and not exact_trait(second, self.sheet):
                raise Unknown(f"I cannot read {quote(rating.typed)}. Write `{name.lower()} {rating.value}`.")
            if name in ATTRIBUTES:
                return self._named(rating._replace(name=second), section, several=several, knowledge=False)
            if name == "Armor":
                return rating._replace(name=name, details=[second])
            self.assume(f"Took {quote(rating.typed)} as {name} {rating.value}, with no specialization.")
            return rating._replace(name=name)
        if several and not details and not exact_trait(typed, self.sheet):
            words, typed = split_off_name(typed, RATED)
            if words:
                self.set_aside(words, NoTrait(f"I cannot read {quote(words)}."))
        name = find_trait(rating._replace(name=typed), self.sheet, pasted=self.pasted)
        if book_name(typed) and fold(typed).endswith("ing") and fold(name) != fold(typed):
            self.assume(f"Took {quote(typed)} as {name}.")
        return rating._replace(name=name)

    def _knowledge(self, rating: Rating) -> Rating:
        name, details = rating_text.own_skill_name(rating.name), rating.details or []
        if not (details and rating_text.attribute_in(details[0])):
            details = ["Intuition", *details]
            self.assume(f"Linked {name} to Intuition.")
        return rating._replace(name=name, details=details)

    def _rate(self, rating: Rating) -> None:
        name, sheet = rating.name, self.sheet
        value = self._value(rating)
        if not 0 <= value <= HIGHEST_RATING:
            raise Refusal(f"{name} goes from 0 to {HIGHEST_RATING}, and that would make it {value}.")
        if name == "Body" and not value:
            raise Refusal("Body is at least 1: it is the length of the Overflow track.")
        self.give(name, value)
        self.evidence += 1 if rating.sign.startswith("+") else 2
        if name != "Armor" and name not in ATTRIBUTES:
            skill = replace(sheet.skills.get(name, Skill(0)), ranks=value)
            if rating.details is not None:
                skill = rating_text.with_details(name, skill, rating.details)
            skills = {**sheet.skills, name: skill}
            self.sheet = replace(sheet, skills={key: it for key, it in skills.items() if it.ranks})
            self._last_skill = name
            return
        if rating.details and exact_trait(rating.details[0], sheet) != name:
            self.set_aside(rating.typed, Refusal(f"{name} takes nothing in brackets: `{name.lower()} {value}`."))
        if name == "Armor":
            self.sheet = replace(sheet, armor=value)
        elif not (self._in_tracker and rating.most == sheet.rating(name)):  # A tracker shows an unset Luck too.
            self.sheet = replace(sheet, attributes={**sheet.attributes, name: value})

    def _value(self, rating: Rating) -> int:
        name = rating.name
        if rating.sign and self.changing:
            ranks = {key: it.ranks for key, it in self.sheet.skills.items()}
            before = {**ATTRIBUTES, **self.sheet.attributes, **ranks, "Armor": self.sheet.armor}.get(name, 0)
            return before + int(f"{rating.sign[0]}{rating.value}")
        if rating.most is not None and name == "Luck":
            if rating.value > rating.most:
                raise Refusal(f"Luck is what is left, then its maximum: `luck {rating.most}/{rating.value}`.")
            self.spent = rating.most - rating.value
            self.assume(f"Took Luck as {rating.most}, with {rating.value} left.")
            return rating.most
        value = -rating.value if rating.sign == "-" else rating.value  # With a space after it, a dash only separates.
        if rating.in_play is not None and not rating.details:
            value = rating.in_play
        if rating.in_play is not None or rating.most is not None:
            self.assume(f"Took {quote(rating.typed)} as {name} {value}.")
        return value

    def _quality(self, typed: str) -> None:
        key = fold(re.sub(r"(?i)[:=]|\((?:flaw|edge)\)", " ", typed))
        if key.removesuffix(" none") in RATED and key.endswith(" none"):
            self.read(f"{key.removesuffix(' none')} 0")
            return
        if key in RATED:
            raise Refusal(f"{RATED[key]} needs a number: `{key} 3`.")
        found = [QUALITIES[name] for name in matches(key, _QUALITY_NAMES)] if len(key) > 2 else []
        if not found or any(other != found[0] for other in found):
            raise _unreadable(typed, key)
        for name, value in found[0].items():
            self.give(name.replace("_", " ").title(), value)
        self.sheet = replace(self.sheet, **found[0])
        self.evidence += 2 if " " in key else 1


def _unreadable(typed: str, key: str) -> Unknown:
    cause, hint = f"I cannot read {quote(typed)}.", "Traits look like `body 4, heal 3, size small`."
    # A trait whose value is no whole number, or a size that there is not.
    botched = re.fullmatch(
        r"(\D+?) (?:\S*\d\S*|[a-z]|one|two|three|four|five|six|seven|eight)|(?:size|defend) \w+", key
    )
    is_labelled = fold(typed.partition(":")[0]) in RATED.keys() - {"magic", "armor", "armour"} and len(key.split()) < 5
    if is_labelled or (botched and (not botched[1] or botched[1] in RATED or is_slip(botched[1], RATED))):
        return Unknown(f"{cause} {hint}")
    if len(key) > 5 and is_slip(key, [*QUALITIES, *RATED]):
        return Unknown(cause, typed=typed, meant=nearest(key, [*QUALITIES, *RATED.values()]), hint=hint)
    return NoTrait(f"{cause} {hint}")
