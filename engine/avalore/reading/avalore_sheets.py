"""What each entry of a sheet means in Avalore."""

import re
from collections.abc import Mapping, Sequence
from typing import get_args

from msgspec.structs import replace

from engine.avalore.adventurer import HIGHEST_RATING, MOST_HP, SPELLINGS, STAT_OF, STATS, TRAITS, Sheet
from engine.avalore.equipment import ANIMA, DISCIPLINES, KNOWN_WEAPONS, UNARMED, ArmourKind, AvaloreAbility, ShieldKind
from engine.avalore.feats_and_spells import CATALOGUE, look_up
from engine.avalore.reading import avalore_weapons
from engine.avalore.reading.avalore_abilities import GRAMMAR, read_discipline
from engine.fights.abilities import Cost, Kind
from engine.reading.abilities.grammar import read_ability_name, split_clauses, split_line
from engine.reading.counter_text import read_counters
from engine.reading.sheets.sheet_entries import RATED_SECTIONS, Section, is_label, rated_names, section_named
from engine.reading.sheets.trait_reader import (
    EVERYDAY_NUMBERS,
    NoTrait,
    TraitReader,
    Unknown,
    in_round_brackets,
    is_slip,
)
from engine.refusal import Refusal, listing
from engine.text import fold, matches, nearest, only_match, quote
from engine.traits import check_trait_count, without

_RATED = {
    **SPELLINGS,
    **{
        f"{word} {fold(skill)}": skill
        for skill, stat in STAT_OF.items()
        for word in SPELLINGS
        if SPELLINGS[word] == stat
    },
    **dict.fromkeys(("hp", "hit points", "max hp", "health"), "HP"),
}
_KINDS = {"armour": get_args(ArmourKind), "shield": get_args(ShieldKind)}
_RATING = re.compile(
    r"(?P<name>[^\W\d_][^\d+]{0,80}?)(?P<dash> - )? ?(?P<sign>\+ ?|-)?"
    r"(?P<rating>\d{1,9})(?: ?/ ?(?P<most>\d{1,9}))?"
    r"(?![\w/]|[.,]\d) ?"
)
_GEAR = re.compile(
    r"(?P<slot>armou?r|shield)\b(?! of )(?: (?:- )?(?P<kind>\S+))?|(?P<before>\w+) (?P<after>armou?r|shield)\b",
    re.IGNORECASE,
)
_SLOT_AGAIN = re.compile(r"^ (?:armou?r|shield)(?! (?:none|light|medium|heavy|small|large))", re.IGNORECASE)
"""The last word of `Armour: light armour`, unless it begins more gear."""
_STAT_IN_BRACKETS = re.compile(r"\((?:dex|int|har|str)\w*\)", re.IGNORECASE)
_WEAPON = re.compile(r"(?:(?<!small )|(?<=shield small ))\bweapon\b(?! of )[ :=]*(?:- )?", re.IGNORECASE)
_TRACKER = re.compile(r"critical condition|\d+ temporary", re.IGNORECASE)
_BARE_NAME = re.compile(r"(?!of )[^\d()]+", re.IGNORECASE)
_DISCIPLINE = re.compile(r"(?:primary(?: discipline)?|discipline)[ :=-]+(?P<name>[^\W\d]+)", re.IGNORECASE)
_LISTED = re.compile(
    r"(?P<name>[^\d():]+?)(?: ?\((?P<costs>[^()]*)\))?(?:(?: ?:| -) ?(?P<about>.*)| (?P<anima>\d+ anima))?",
    re.IGNORECASE,
)
"""An entry of a list of feats or spells: `Syphon`, `Gust (2 anima, 1 action)`, `Riposte: a free attack`."""
_COST = re.compile(r"limited|[12] actions?|\d{1,2} anima|" + "|".join(DISCIPLINES), re.IGNORECASE)
_LISTS: Mapping[Section, Kind] = {"feats": "feat", "spells": "spell"}
_NAME_WORDS = 5
"""More words than this are a sentence."""
_COSTS_HINT = "Costs go in brackets: `(limited)`, or `(4 anima, 2 actions)`."
_HINT = "Traits look like `dex 2, stealth 1, armour light`."


class AvaloreReader(TraitReader[Sheet]):
    NAMES = frozenset(name for name, trait in _RATED.items() if " " not in name or trait == "HP")
    ATTRIBUTES = frozenset(name for name in NAMES if _RATED[name] in STATS)
    IN_PLAY = _TRACKER
    blank = Sheet()
    grammar = GRAMMAR

    def __init__(self, base: Sheet | None = None) -> None:
        super().__init__(base)
        self._drawn: dict[str, AvaloreAbility] = {}
        """The weapons that the text names, which go before those that the sheet had."""
        self._strange: tuple[str, ...] = ()
        """The feats and spells that are not in the catalogue, each with its kind."""
        self._in_prose = False
        """The last entry of a list went on to describe itself, and its commas may have cut that into more."""

    def read(self, entry: str, section: Section = None) -> None:
        if _TRACKER.fullmatch(entry):
            return
        if self._ability(entry) or self._discipline(entry) or self._listed(entry, section):
            return
        entry = in_round_brackets(entry)
        typed, others = avalore_weapons.without_other_figures(entry)
        if avalore_weapons.is_weapon(typed) or _WEAPON.match(typed):
            entry = typed
            if others:
                self.set_aside(others, Refusal(f"I cannot read {quote(others)}."))
        if avalore_weapons.is_weapon(entry) and section not in ("spells", "feats", "unknown"):
            self._weapon(entry)
        else:
            self._traits_then_weapon(entry, section)

    def _traits_then_weapon(self, entry: str, section: Section) -> None:
        traits, *weapons = _WEAPON.split(entry, maxsplit=1)
        if weapons and traits and not re.search(r"\d|armou?r|shield", traits, re.IGNORECASE):
            raise NoTrait(f"I cannot read {quote(entry)}. {_HINT}")
        is_anima = fold(traits).partition(" ")[0] == ANIMA  # It often stands among the spells.
        is_worn = section not in ("spells", "feats") and _GEAR.match(_spelled(traits))
        if section not in RATED_SECTIONS and traits and not (is_anima or is_worn):
            raise NoTrait(f"{quote(entry)} is not under a heading of traits.")
        try:
            self._traits(traits)
        except NoTrait:
            if _is_botched(traits):
                raise Unknown(f"I cannot read {quote(entry)}. {_HINT}") from None
            raise
        for typed in weapons:
            self._weapon(typed)

    def continues(self, before: str, entry: str) -> bool:
        line = split_line(before)
        if line and (line.clauses is not None or line.kind != "weapon"):
            return False
        return avalore_weapons.DETAIL.fullmatch(entry) is not None and fold(before.partition(" ")[0]) not in _RATED

    def finish(self) -> Sheet:
        ratings = {trait: self.sheet.ratings[trait] for trait in TRAITS if self.sheet.ratings.get(trait)}
        older = [weapon for weapon in self.sheet.weapons if fold(weapon.name) not in self._drawn]
        carried = (*self._drawn.values(), *older)
        sheet = self.with_clauses_read(replace(self.sheet, ratings=ratings, abilities=(*carried, *self._feats())))
        if sheet.weapons == (UNARMED,):
            sheet = replace(sheet, abilities=sheet.abilities[1:])
        if self._strange:
            does = "they do" if self._strange[1:] else "it does"
            strange = listing(self._strange, "and")
            self.assume(f"I do not know {strange}, so the table judges what {does}. {_COSTS_HINT}")
        return sheet

    def unset(self) -> list[str]:
        return [name for name in (*STATS, "HP") if name not in self._given]

    def _ability(self, entry: str) -> bool:
        """Takes a weapon that has clauses, or an ability of any other kind."""
        line = split_line(entry)
        if line is None:
            return False
        if line.kind == "weapon":
            if not line.clauses or GRAMMAR.lists_figures(line):
                return False
            self._weapon(*avalore_weapons.with_figures(line.head, line.clauses))
        elif line.clauses is not None:
            self._feat(AvaloreAbility(read_ability_name(line.head), line.kind), line.clauses)
        elif (left := without(line.kind, line.head, self._feats())) is not None:
            self.change(abilities=(*self.sheet.weapons, *left))
        elif line.kind == "action" and not look_up(line.kind, line.head):
            return False  # Too many notes begin with the word.
        else:
            return self._by_name(line.kind, line.head)
        return True

    def _discipline(self, entry: str) -> bool:
        found = _DISCIPLINE.fullmatch(entry)
        if not found:
            return False
        typed = found["name"]
        if self.pasted and fold(typed) != "none" and not is_slip(typed, map(fold, DISCIPLINES)):
            return False
        discipline = "" if fold(typed) == "none" else read_discipline(typed)
        self.give("Discipline", discipline)
        self.change(discipline=discipline)
        self.evidence += 2
        return True

    def _listed(self, entry: str, section: Section) -> bool:
        """Takes an entry under Feats or Spells, or a name from the catalogue that stands among the traits."""
        found = _LISTED.fullmatch(entry)
        if not found:
            return False
        name, was_prose = found["name"], self._in_prose
        known = next((kind for kind in CATALOGUE if look_up(kind, name)), None)
        if known and section in (*_LISTS, *RATED_SECTIONS, "unknown"):
            return self._by_name(known, entry)
        if section not in _LISTS or _is_no_ability(found) or (was_prose and entry[0].islower()):
            return False
        evidence = self.evidence
        is_taken = self._by_name(_LISTS[section], entry)
        self.evidence = evidence  # Any game may have such a list.
        return is_taken

    def _by_name(self, kind: Kind, entry: str) -> bool:
        """Takes a name, with any costs that follow it. Those go before the catalogue's."""
        found = _LISTED.fullmatch(entry)
        if not (found and _BARE_NAME.fullmatch(found["name"]) and len(found["name"].split()) <= _NAME_WORDS):
            return False
        name = read_ability_name(found["name"])
        if section_named(f"{kind} {name}"):
            raise Refusal(f"{quote(f'{kind} {name}')} would be read as a heading. Give it another name.")
        pieces = split_clauses(", ".join(filter(None, found.group("costs", "anima", "about"))))
        costs = [piece for piece in pieces if _COST.fullmatch(piece)]
        if costs != pieces:
            if not self.pasted:
                return False
            self.asides += (entry,)
        self._in_prose = bool(found["about"])
        ability = GRAMMAR.catalogued(kind, name)
        if ability is None:
            ability = AvaloreAbility(name, kind)
            self._strange += (f"the {kind} {name}",)
            if is_slip(name, map(fold, CATALOGUE.get(kind, ()))):
                self.assume(f"Did you mean `{kind} {nearest(name, CATALOGUE[kind])[0]}`?")
        self._feat(_with_costs(ability, costs))
        return True

    def _feat(self, head: AvaloreAbility, clauses: Sequence[str] = ()) -> None:
        self.add_ability(head, clauses)
        self._drawn = {key: weapon for key, weapon in self._drawn.items() if key != fold(head.name)}

    def _feats(self) -> tuple[AvaloreAbility, ...]:
        """Every ability that is no weapon."""
        others = (ability for ability in self.sheet.abilities if ability.kind != "weapon")
        return tuple(feat for feat in others if fold(feat.name) not in self._drawn)

    def _weapon(self, typed: str, clauses: Sequence[str] = ()) -> None:
        if (left := without("weapon", typed, self.sheet.weapons)) is not None:
            self.change(abilities=(*left, *self._feats()))
            self.evidence += 2
            return
        weapon = avalore_weapons.read_weapon(typed, self.sheet.weapons)
        if clauses:
            weapon = avalore_weapons.figures_of(weapon)
        drawn = self.with_ability(tuple(self._drawn.values()), weapon, clauses)
        self._drawn = {fold(held.name): held for held in drawn}

    def _traits(self, entry: str) -> None:
        """Brackets may hold a stat's skills: `DEX +2 (Stealth +1)`."""
        bare, _, comment = entry.partition("(")
        if comment and not re.search(r"\d", comment) and _GEAR.fullmatch(_spelled(bare)):
            self.set_aside(entry, Refusal(f"I cannot read {quote(entry)}. {_HINT}"))
            entry = bare
        text = _spelled(_STAT_IN_BRACKETS.sub(" ", entry))
        ratings = []
        while not _GEAR.match(text) and (found := _RATING.match(text)):
            ratings.append(found)
            text = text[found.end() :]
            check_trait_count(len(ratings))
        if len(ratings) == 1 and text and not _GEAR.match(text) and fold(ratings[0]["name"]) not in _RATED:
            raise NoTrait(f"I cannot read {quote(entry)}. {_HINT}")
        for found in ratings:
            with self.one_of(ratings, found[0].strip()):
                self._rate(found)
        if text:
            self._gear(text, after=ratings[-1][0] if ratings else "")

    def _anima(self, found: re.Match[str]) -> None:
        """A counter, which begins full unless it says what is left: `anima 4/8`."""
        if found["sign"] or found["dash"]:
            raise Refusal("Anima is a counter, and a sheet gives its whole: `anima 8`, or `anima 4/8`.")
        self.counters = read_counters(f"{ANIMA} {found['rating']}/{found['most'] or found['rating']}", self.counters)
        self.evidence += 2

    def _rate(self, found: re.Match[str]) -> None:
        typed = found["name"]
        if fold(typed) == ANIMA:
            self._anima(found)
            return
        is_initial = self.pasted and len(typed) < 3 and fold(typed) not in _RATED
        name = only_match(typed, _RATED)
        if name is None or is_initial or fold(typed) in EVERYDAY_NUMBERS:
            raise _unknown(typed)
        rating = self._value(name, found)
        low, high = (1, MOST_HP) if name == "HP" else (-HIGHEST_RATING, HIGHEST_RATING)
        if not low <= rating <= high:
            raise Refusal(f"{name} goes from {low} to {high}.")
        self.give(name, rating)
        if name == "HP":
            self.change(hp=rating)
        else:
            self.change(ratings={**self.sheet.ratings, name: rating})
        self.evidence += 2

    def _value(self, name: str, found: re.Match[str]) -> int:
        rating = int((found["sign"] or "").strip() + found["rating"])
        if found["dash"] and not found["sign"] and rating and (name != "HP" or self.changing):
            meant = [f"{found['name']} {sign}{rating}" for sign in "+-"]
            raise Refusal(f"The dash after {name} may be a minus.", typed=found[0].strip(), meant=meant)
        if found["most"]:
            most = int(found["most"])
            if name != "HP" or not 0 <= rating <= most:
                raise Refusal(f"I cannot read {quote(found[0])}. Only HP has two numbers: `hp 17/20`.")
            self.spent = most - rating
            return most
        if name == "HP" and found["sign"] and self.changing:
            return self.sheet.hp + rating
        return rating

    def _gear(self, text: str, *, after: str) -> None:
        found = _GEAR.match(text)
        if not found or (found["before"] and found.end() < len(text)) or len(text.split()) > 6:
            if fold(text) in _RATED:
                raise Refusal(f"{_RATED[fold(text)]} needs a whole number: `{text} 2`.")
            if after:
                raise Refusal(f"I cannot read {quote(text)} after {quote(after)}. Put `Note:` before a note.")
            raise _unknown(text)
        slot = "shield" if fold(found["slot"] or found["after"]) == "shield" else "armour"
        kind = found["kind"] or found["before"] or ""
        kinds = matches(kind, {kind: kind for kind in _KINDS[slot]})
        if len(kinds) != 1:
            forms = listing(f"`{slot} {kind}`" for kind in _KINDS[slot])
            raise Unknown(f"{quote(text)} names no kind of {slot}. Write {forms}.")
        self.give(slot.title(), kinds[0])
        self.change(**{slot: kinds[0]})
        self.evidence += 2
        if rest := _SLOT_AGAIN.sub("", text[found.end() :]).strip():
            self._traits(rest)


def _is_no_ability(found: re.Match[str]) -> bool:
    """Whether an entry of a list is some other line of the sheet, such as `Weapon staff` or `Eyes: grey`."""
    name, about = found["name"], found["about"]
    if fold(name) in (*_RATED, *EVERYDAY_NUMBERS, *KNOWN_WEAPONS, "none") or is_label(name):
        return True
    if re.match(r"(?i)(?:armou?r|shield) (?:none|light|medium|heavy|small|large)\b|weapon\b", name):
        return True
    if _GEAR.fullmatch(name) and fold(name).split()[0] in (*_KINDS["armour"], *_KINDS["shield"]):
        return True
    if len(name.split()) > 3 and not name.istitle():  # A sentence about the entry above it.
        return True
    if about is None or _COST.fullmatch(about):
        return False
    return len(about.split()) < 3 or bool(rated_names(about, _RATED))


def _with_costs(ability: AvaloreAbility, costs: Sequence[str]) -> AvaloreAbility:
    for cost in map(fold, costs):
        number, _, unit = cost.partition(" ")
        if cost == "limited" and not ability.always:
            ability = replace(ability, limited=True)
        elif unit == ANIMA and not ability.always:
            ability = replace(ability, spend=(Cost(ANIMA, int(number)),) if int(number) else ())
        elif unit and not (ability.always or ability.trigger):
            ability = replace(ability, actions=int(number))
        elif not unit and cost != "limited" and ability.kind == "spell":
            ability = replace(ability, discipline=read_discipline(cost))
    return ability


def _spelled(entry: str) -> str:
    return " ".join(re.sub("[:=(),;]", " ", entry).split())


def _is_botched(entry: str) -> bool:
    """Whether a trait's name has something else where its number should be. `Belief: the old gods` is a note."""
    label, colon, value = entry.partition(":")
    if colon and fold(label) in _RATED and len(value.split()) < 3:
        return _RATED[fold(label)] not in STAT_OF or re.search(r"[\d#]", value) is not None
    found = re.fullmatch(r"(\D+?) \S*\d\S*", _spelled(entry))
    return found is not None and fold(found[1]) in _RATED


def _unknown(typed: str) -> Unknown:
    cause, names = f"{quote(typed)} is not an Avalore trait.", [*TRAITS, "HP", "armour", "shield", "weapon"]
    first = typed.partition(" ")[0]
    is_gear = fold(first) in ("armour", "armor", "shield")
    if len(typed.split()) == 2 and not is_gear and is_slip(first, ("armour", "shield", "weapon")):
        return Unknown(cause, typed=first, meant=nearest(first, names), hint=_HINT)
    if is_slip(typed, [name for name in _RATED if len(name) > 3 or len(typed) == 3]):
        return Unknown(cause, typed=typed, meant=nearest(typed, [*names, *_RATED])[:1], hint=_HINT)
    return NoTrait(f"{cause} {_HINT}")


def write_sheet(sheet: Sheet) -> list[str]:
    """Entries that read back as the same sheet."""
    ratings = [f"{trait} {sheet.ratings[trait]}" for trait in TRAITS if trait in sheet.ratings]
    return [*ratings, f"HP {sheet.hp}", *write_equipment(sheet), *map(GRAMMAR.write_line, sheet.abilities)]


def write_equipment(sheet: Sheet) -> list[str]:
    gear = {"Discipline": sheet.discipline or "none", "Armour": sheet.armour, "Shield": sheet.shield}
    return [f"{slot} {kind}" for slot, kind in gear.items() if kind != "none"]
