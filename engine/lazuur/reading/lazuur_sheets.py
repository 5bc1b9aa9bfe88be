"""What each entry of a sheet means in Lazuur, and how a sheet is written."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, get_args

from msgspec.structs import replace

from engine.lazuur.avatar import ATTRIBUTES, Defence, LazuurAbility, Sheet, Size
from engine.lazuur.reading import lazuur_weapons
from engine.lazuur.reading.lazuur_abilities import GRAMMAR
from engine.lazuur.reading.lazuur_ratings import (
    RATED,
    RATING,
    Rating,
    RatingReader,
    exact_trait,
    is_own_skill,
    rating_of,
)
from engine.reading.abilities.grammar import split_line
from engine.reading.sheets.sheet_entries import RATED_SECTIONS, Section
from engine.reading.sheets.trait_reader import NoTrait, Overreach, Unknown, in_round_brackets, is_slip
from engine.refusal import Refusal, listing
from engine.text import fold, matches, near_miss, nearest, quote
from engine.traits import check_trait_count

_RACES: dict[str, Size] = {
    "karboten": "small",
    "tinker gnome": "small",
    "lion centaur": "large",
    "ani yuniwa": "large",
    "ani yunwiya": "large",
}

_QUALITIES: dict[str, dict[str, Any]] = {
    **{name: {"size": size} for name, size in {**_RACES, "small": "small", "large": "large"}.items()},
    **{f"size {name}": {"size": size} for name, size in {**_RACES, "medium": "normal"}.items()},
    **{f"size {size}": {"size": size} for size in get_args(Size)},
    **{name: {"slow_healing": True} for name in ("slow healing", "mage")},
    **{name: {"rapid_healing": True} for name in ("rapid healing", "quick healing")},
    "normal healing": {"slow_healing": False, "rapid_healing": False},
    **{f"drain {fold(attribute)}": {"drain": attribute} for attribute in ATTRIBUTES},
    **{f"{word} {way}": {"defence": way} for word in ("defend", "defence", "defense") for way in get_args(Defence)},
    "defend best": {"defence": None},
}
"""Each with the fields of the sheet that it sets."""
_QUALITY_NAMES = {name: name for name in _QUALITIES}
_BOTCHED = re.compile(r"(\D+?) (?:\S*\d\S*|[a-z]|one|two|three|four|five|six|seven|eight)|(?:size|defend) \w+")
"""A trait whose value is no whole number, or a size or a defence that there is not."""
_ALWAYS_NUMBERS = RATED.keys() - {"magic", "armor", "armour"}
"""`Armor: leather` and `Magic: fire` are notes, where `Body: strong` is a fault."""

_RACE = re.compile(r"(?:race|species|metatype)\b[ :=-]*(.+)", re.IGNORECASE)
_KNOWLEDGE = re.compile(r"(?:knowledges?|lore)(?: skills?)?(?: ?[:-] ?(?=\D)| ?\(([^()]+)\)(?=[ :]*\d))", re.IGNORECASE)
_WORN = re.compile(r"[^\d()]+\((armou?r:? \+?\d{1,9})\)", re.IGNORECASE)
_TRACKER = re.compile(
    r"(?:stun|physical|overflow):? (?P<boxes>\d+) ?/ ?\d+|wound penalty:? -?\d+|unconscious|dying|dead", re.IGNORECASE
)
_SLOW_HEALING = "Mages begin with Slow Healing, which this sheet lacks. `mage` adds it."


class LazuurReader(RatingReader):
    """Tells what kind of entry each is, and takes the race, the weapons and the qualities."""

    IN_PLAY = _TRACKER
    grammar = GRAMMAR

    def __init__(self, base: Sheet | None = None) -> None:
        super().__init__(base)
        self._size_of_race: Size | None = None

    def preview(self, entries: Iterable[str]) -> None:
        carried = map(GRAMMAR.write_line, self.sheet.abilities)
        self._weapon_skills = lazuur_weapons.skills_in_brackets([*carried, *entries])

    def read(self, entry: str, section: Section = None) -> None:
        if self._ability_line(entry):
            return
        entry, others = lazuur_weapons.out_of_brackets(in_round_brackets(entry))
        if others:
            self.set_aside(others, Refusal(f"I cannot read {quote(others)}. A weapon has damage, AP and a skill."))
        if found := _TRACKER.fullmatch(entry):
            self._in_tracker = True
            if int(found["boxes"] or 0):
                self.assume("Damage is no part of a sheet, so I left it out.")
        elif is_own_skill(entry):
            self._ratings(entry, section)
        elif found := _RACE.fullmatch(entry):
            self._race(entry, found[1])
        elif self.pasted and (found := _WORN.fullmatch(entry)):
            self.read(found[1], section)
            self.asides += (entry,)
            self.read_asides += (entry,)
        elif lazuur_weapons.is_weapon(entry) and (section != "unknown" or lazuur_weapons.WEAPON.match(entry)):
            self._weapon(entry, section)
        else:
            self._ratings(entry, section)

    def continues(self, before: str, entry: str) -> bool:
        return lazuur_weapons.continues(before, entry)

    def finish(self) -> Sheet:
        if self._size_of_race and "Size" not in self._given:
            self.change(size=self._size_of_race)
            self.assume(f"Took the size as {self._size_of_race}, from the race.")
        sheet = self.sheet
        specializations = sum(len(skill.specializations) for skill in sheet.skills.values())
        check_trait_count(len(sheet.attributes) + len(sheet.skills) + specializations)
        for weapon in sheet.abilities:
            if (self.pasted or self.changing) and weapon in self._given.values():
                self.assume(lazuur_weapons.check_skill(weapon, sheet))
        for name, ratings in self._implied.items():
            typed = listing((quote(rating.typed) for rating in ratings), "and")
            self.assume(f"Took {typed} as {name} {self._given[name]}, with no specialization.")
        if self._given.get("Magic") and not sheet.slow_healing:
            self.assume(_SLOW_HEALING)
        return self.with_clauses_read(sheet)

    def unset(self) -> list[str]:
        return [name for name, default in ATTRIBUTES.items() if default and name not in self.sheet.attributes]

    def _race(self, entry: str, race: str) -> None:
        self.asides += (entry,)
        if size := _size_of(race):
            self._size_of_race = size
            self.evidence += 1

    def _weapon(self, entry: str, section: Section) -> None:
        found = lazuur_weapons.WEAPON.fullmatch(entry)
        if found and self.remove_ability(found["kind"].lower(), found["rest"]):
            return
        if self.pasted and re.fullmatch(r"\w+:\D*|[\w ]+: ?\d+", entry):
            raise NoTrait(f"{quote(entry)} gives no damage.")
        weapon, rest = lazuur_weapons.read_entry(entry, among_spells=section == "spells")
        self._ability(weapon, () if weapon.track else GRAMMAR.write_clauses(weapon))
        if not weapon.track:
            example = "[heal physical hits, drain 3]"
            self.assume(f"The table judges what {weapon.name} does. Clauses can say it: `{example}`.")
        elif weapon.kind == "spell" and weapon.name.endswith(" drain"):
            damage = lazuur_weapons.write_damage(weapon)
            self.assume(f"Took {damage} as the damage of {weapon.name}. If it is drain, write `[drain {damage}]`.")
        self._read_rest(rest, entry, section)

    def _ability_line(self, entry: str) -> bool:
        """Takes an ability that has clauses, or takes a feat or an action away."""
        line = split_line(entry)
        if line is None:
            return False
        if line.clauses is None:
            return self.changing and line.kind in ("feat", "action") and self.remove_ability(line.kind, line.head)
        if GRAMMAR.lists_figures(entry, line):
            return False
        self._ability(GRAMMAR.read_head(line), line.clauses)
        return True

    def _ability(self, head: LazuurAbility, clauses: Sequence[str]) -> None:
        self.give(f"The {head.kind} {head.name.lower()}", head, GRAMMAR.write_line)
        self.add_ability(head, clauses)

    def _ratings(self, entry: str, section: Section) -> None:
        ratings, rest = [], entry
        if labelled := _KNOWLEDGE.match(entry):
            rest = (labelled[1] or "") + entry[labelled.end() :]
        while (found := RATING.match(rest)) and (is_own_skill(rest) or not lazuur_weapons.is_weapon(rest)):
            ratings.append(rating_of(found))
            rest = rest[found.end() :]
            check_trait_count(len(ratings))
        if not ratings or (len(ratings) == 1 and self._is_sentence(ratings[0], rest)):
            self._quality(entry, section)
            return
        if section not in RATED_SECTIONS and not re.search(r"(?i)\barmou?r\b", entry):
            raise NoTrait(f"{quote(entry)} is not under a heading of traits.")
        evidence = self.evidence
        for place, rating in enumerate(ratings):
            with self.one_of(ratings, rating.typed):
                self.take(rating, section, is_knowledge=bool(labelled) and not place)
        if self.evidence == evidence and not lazuur_weapons.is_weapon(rest):
            raise NoTrait(f"I find no trait in {quote(entry)}.")
        self._read_rest(rest, entry, section, several=len(ratings) > 1)

    def _is_sentence(self, rating: Rating, rest: str) -> bool:
        """Whether the number merely stands among words, as in `a 10 foot pole`."""
        if not rest or fold(rest) in _QUALITIES or lazuur_weapons.is_weapon(rest):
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
            self.set_aside(entry if is_comment else rest, refusal, unread=rest)

    def _quality(self, typed: str, section: Section) -> None:
        key = _quality_key(typed)
        if key.endswith(" none") and key.removesuffix(" none") in RATED:
            self.read(f"{key.removesuffix(' none')} 0")
            return
        if section not in RATED_SECTIONS and (key in RATED or (" " not in key and section != "unknown")):
            raise NoTrait(f"I cannot read {quote(typed)}.")
        quality = _find_quality(typed)
        if " " not in key and key != quality:
            self.assume(f"Took {quote(typed)} as {quality.title()}.")
        for name, value in _QUALITIES[quality].items():
            self.give(name.replace("_", " ").title(), value)
        self.change(**_QUALITIES[quality])
        self.evidence += 2 if " " in key else 1


def _quality_key(typed: str) -> str:
    return fold(re.sub(r"(?i)[:=]|\((?:flaw|edge)\)", " ", typed))


def _find_quality(typed: str) -> str:
    """Its key in _QUALITIES. This is the last thing that an entry can be, so the refusals cover all else."""
    key = _quality_key(typed)
    if key in RATED:
        raise Unknown(f"{RATED[key]} needs a number: `{key} 3`.")
    found = matches(key, _QUALITY_NAMES) if len(key) > 2 else []
    if not found or any(_QUALITIES[other] != _QUALITIES[found[0]] for other in found):
        raise _unreadable(typed, key)
    return found[0]


def _size_of(race: str) -> Size | None:
    """None for a race of normal size, or one that the rules do not name."""
    size = next((size for name, size in _RACES.items() if name in fold(race)), None)
    if size is None and (meant := near_miss(race, _RACES)):
        raise Refusal(f"I know no race called {quote(race)}.", typed=race, meant=[meant.title().replace(" ", "-")])
    return size


def _unreadable(typed: str, key: str) -> Unknown:
    cause, hint = f"I cannot read {quote(typed)}.", "Traits look like `body 4, heal 3, size small`."
    botched = _BOTCHED.fullmatch(key)
    is_labelled = fold(typed.partition(":")[0]) in _ALWAYS_NUMBERS and len(key.split()) < 5
    if is_labelled or (botched and (not botched[1] or botched[1] in RATED or is_slip(botched[1], RATED))):
        return Unknown(f"{cause} {hint}")
    if len(key) > 5 and is_slip(key, [*_QUALITIES, *RATED]):
        return Unknown(cause, typed=typed, meant=nearest(key, [*_QUALITIES, *RATED.values()]), hint=hint)
    return NoTrait(f"{cause} {hint}")


def check_specializations(sheet: Sheet, before: Sheet, ranks: int) -> None:
    """Only skills that changed are held to the rule, so that a new house rule never locks a sheet."""
    changed = {name: skill for name, skill in sheet.skills.items() if skill != before.skills.get(name)}
    short = {name: skill for name, skill in changed.items() if skill.specializations and skill.ranks < ranks}
    if not short:
        return
    rated = listing((f"{name} has {skill.ranks}" for name, skill in short.items()), "and")
    plain_skills = {name: replace(skill, specializations=()) for name, skill in short.items()}
    raise Overreach(
        f"A specialization takes {ranks} ranks, and {rated}. A GM can change the house rule `specialization-ranks`.",
        replace(sheet, skills={**sheet.skills, **plain_skills}),
        [f"{name} ({', '.join(skill.specializations)})" for name, skill in short.items()],
    )


def write_sheet(sheet: Sheet) -> list[str]:
    """Entries that read back as the same sheet."""
    entries = [f"{name} {sheet.attributes[name]}" for name in ATTRIBUTES if name in sheet.attributes]
    if sheet.armor:
        entries.append(f"Armor {sheet.armor}")
    entries += [f"{name} {skill.ranks}{skill.brackets}" for name, skill in sheet.skills.items()]
    return [*entries, *map(GRAMMAR.write_line, sheet.abilities), *write_qualities(sheet)]


def write_qualities(sheet: Sheet) -> list[str]:
    qualities = {
        f"Size {sheet.size}": sheet.size != "normal",
        "Slow Healing": sheet.slow_healing,
        "Rapid Healing": sheet.rapid_healing,
        f"Drain {sheet.drain}": sheet.drain != Sheet().drain,
        f"Defend {sheet.defence}": sheet.defence != Sheet().defence,
    }
    return [name for name, has in qualities.items() if has]
