"""The sections, labels and values of any sheet, and cutting a line into entries that may each be a trait."""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple, TypeAlias

from engine.refusal import Refusal
from engine.text import fold, plain
from engine.traits import ABILITY, CLAUSES, UNPARTED

Section: TypeAlias = Literal["traits", "knowledge", "weapons", "spells", "feats", "gear", "other", "unknown"] | None
"""What the heading or the label above an entry says that it is. An `other` list, such as Contacts, is only notes."""
RATED_SECTIONS = (None, "traits", "knowledge")
"""Anywhere else a trait's name may be a spell's, a power's or a contact's."""
MOST_ANSWERS = 6

VALUE = r"[+-]?(?:\d+(?:[.,]\d| ?½| 1/2)?|½)(?:[dD]6?)?(?: ?/ ?\d+)?(?: ?\([^()]*\))?"
"""A number in any game's manner: 4, +2, 2½d, 2/3, 3 (5)."""
BLANK = re.compile(r"[-_]*|n/?a|\?", re.IGNORECASE)

STORY = re.compile("notes?|background|backstory|bio|description|appearance|personality|history", re.IGNORECASE)
"""The headings and labels of prose."""

_CREATURES = "companion|pet|familiar|mount|steed|minion|sidekick"
_SECTION_WORDS: dict[Section, str] = {
    "traits": "attribute|stat|statistic|stat block|skill|trait|value|abilities|ability|rating"
    "|character sheet|sheet|condition monitor|damage tracker|basic|detail|derived|vital|core|profile|overview",
    "knowledge": "knowledge|knowledge skill|lore",
    "weapons": "weapons|attacks|melee weapon|ranged weapon",
    "spells": "spells|spell list|spellbook|grimoire",
    "feats": "feats|talents",
    "gear": "gear|equipment|inventory|item|possession|loot",
    "unknown": "qualities|edges|flaw",
    "other": "language|contact|power|spirit|ritual|allies|ally|enemies|cyberware|augmentation|" + _CREATURES,
}
_SECTIONS = {word: section for section, words in _SECTION_WORDS.items() for word in words.split("|")}
_LAST_WORDS = frozenset(
    {"skills", "attributes", "stats", "flaws", "weapons", "spells", "feats", "gear", "equipment", "powers", "languages"}
)
"""These name a section whatever comes before them: `Active Skills`."""
_CATEGORIES = frozenset(
    {"physical", "mental", "social", "special", "combat", "mind", "training", "defenses", "defences"}
)
"""These sort traits, but they sort spells too."""
_TAKES_WORDS = re.compile(
    r"(?:character )?name|character|race|species|game|system|size|armou?r|shield|weapon|spell|defend|drain",
    re.IGNORECASE,
)
_NAMES_ITS_OWN = re.compile(r"(?:weapon|spell|feat|action) ", re.IGNORECASE)
_PIECE = re.compile(rf'(?:{UNPARTED}|(?<=: )"[^"\t]*"|[^,;·•\t])+')
_RUN_TOGETHER = re.compile(
    rf"(?P<clauses>{CLAUSES})|(?<=[\d)\]]) (?=(?:weapon|spell|feat|action)\b[^,;\[]{{0,160}}\[)"
    r"|(?<=\]) (?=(?:weapon|spell|feat|action)\b|(?-i:[A-Z]))"
    r"|(?<=[\d)½d]) (?:[/*-]|#{1,6}) (?=[^\W\d])|(?<=\d)\. (?=[A-Z])"
    r"| (?=(?:race|species):)|(?<=[\d)]) (?=[a-z]+(?: skills)?: [^\W\d])",
    re.IGNORECASE,
)
_LEADERS = re.compile(r" ?(?<![-._…])(?:[._]{2,}+|…++|-{2,}+|->|→) ?(?=[+-]?[\d½])")
_PIPS = re.compile(r"(●+)○*")
_BRACKETED_VALUE = re.compile(r"^([^\d()]+?) ?\(([+-]?[\d½][\d½d./]*)\)$")
_BARE_LABEL = re.compile(
    r"^((?:[^\W\d]+ )?(?:spells|powers|contacts|languages|gear|skills)) (?=[^\W\d][^:]*$)(?!.*[\d½]d\b)",
    re.IGNORECASE,
)
_DASHED_LABEL = re.compile(r"^([^\d:-]+) - (?=[^\W\d])")
_PAIR = re.compile(rf"(?:[^\d\s]+ ){{1,2}}{VALUE}")
_ICON = re.compile(r"^[^\w\x00-\x7f½][^\w(+-]*")
_VALUE_FIRST = re.compile(rf"(?P<value>{VALUE}) (?P<name>[^\d]+)")
_RATED = re.compile(r"\b([a-z]+(?: [a-z]+)?)\W{0,5}\d+((?:[.,]5|1⁄2)?d)?")


class SheetVocabulary(NamedTuple):
    """What finding the entries needs to know of all the games together."""

    names: Collection[str]
    """Of the traits that take a number, folded."""
    games: Collection[str]
    """Their titles."""
    in_play: Collection[str] = ()
    """Each game's `IN_PLAY`."""
    attributes: Collection[str] = ()
    """The names that every character of a game has, folded."""
    answers: Collection[str] = ()
    """To the questions that this text has raised before."""


class Question(Refusal):
    """The text has several meanings. Read again with one of the `answers`, it has one."""

    def __init__(self, cause: str, *answers: str) -> None:
        super().__init__(cause)
        self.answers = answers


class SheetEntry(NamedTuple):
    text: str
    """In the spelling that the games read."""
    source: str
    section: Section
    under: str = ""
    """The heading or the label that made its section unknown."""


def section_named(words: str, within: Section = None) -> Section:
    """The section that a heading or a label begins, if it is one that sheets use. A bracket after it is ignored."""
    key = fold(re.sub(r" ?\([^()]*\):?$", "", words).strip(" :"))
    *first, last = key.split(" ")
    if first[:1] in (["feat"], ["spell"]):  # `Feat Two Weapons` is an ability.
        return _SECTIONS.get(key)
    if key in _CATEGORIES:
        return "traits" if within in (None, "unknown", "knowledge", "gear", "weapons") else within
    if last == "skills" and not {"knowledge", "language", "lore"}.isdisjoint(first):
        return "knowledge"
    if re.fullmatch(r"skills \w+", key) and not has_figure(key):
        key = "skills"
    if last in _LAST_WORDS and len(first) < 4 and not re.search(r"[\d:,]", key) and key != "exotic weapons":
        key = last
    return _SECTIONS.get(key) or _SECTIONS.get(key.removesuffix("s"))


def is_label(words: str) -> bool:
    """Whether the words introduce something other than a number, as Race and Skills do."""
    return bool(_TAKES_WORDS.fullmatch(words) or section_named(words))


def names_a_creature(words: str) -> bool:
    """Whether the word heads the ratings of someone who only goes with the character."""
    return fold(words).removesuffix("s") in _CREATURES.split("|")


def is_pair(entry: SheetEntry) -> bool:
    """Whether the entry is a short name with its value, and nothing more."""
    label, colon, _ = entry.text.partition(":")
    return bool(_PAIR.fullmatch(entry.text) or (colon and is_label(label)))


def is_value(text: str) -> bool:
    return re.fullmatch(VALUE, plain(text)) is not None


def has_figure(text: str) -> bool:
    return re.search(r"[\d½●]", text) is not None


def split_entries(text: str, section: Section, names: Collection[str], under: str = "") -> list[SheetEntry]:
    """A label sets the section for the rest of its line, or up to a cell with its own label.

    `names` are those of traits, folded.
    """
    text = "\t".join(map(plain, text.split("\t")))
    labelled_cells = re.split(r"\t(?=[^\t\d:,]+:)", text)
    return [entry for cells in labelled_cells for entry in _split_list(cells, section, names, under)]


def _split_list(text: str, section: Section, names: Collection[str], under: str) -> list[SheetEntry]:
    entries = []
    for typed in _joined(_PIECE.findall(_RUN_TOGETHER.sub(lambda found: found["clauses"] or "\t", text))):
        if ABILITY.match(typed):
            entries.append(SheetEntry(typed, typed, section, under))
            continue
        words = typed.replace("[", "(").replace("]", ")")
        words = _DASHED_LABEL.sub(lambda found: f"{found[1]}: " if section_named(found[1]) else found[0], words)
        words = _BARE_LABEL.sub(r"\1: ", words)
        label, colon, rest = map(str.strip, words.partition(":"))
        if colon and BLANK.fullmatch(rest) and not section_named(label):
            continue  # A template's line that was not filled in.
        if colon and (opened := _section_opened(label, rest, section, names)):
            section, under = opened, label
            if has_figure(label) or not section_named(label):
                entries.append(SheetEntry(label, label, "other"))
            words = rest.strip(" -")
            if opened == "knowledge" and words:
                words = f"Knowledge: {words}"  # The first is knowledge even if a trait has its name.
        if not BLANK.fullmatch(words):
            entries.append(SheetEntry(_respelled(words, names), words, section, under))
    return entries


def _section_opened(label: str, rest: str, within: Section, names: Collection[str]) -> Section:
    """A label that no sheet is known to use opens a section too, if a list follows it: `Tricks: Armor 3`."""
    if re.fullmatch(rf"{VALUE}(?: .*)?", rest):
        return None
    if named := section_named(label, within):
        return named
    if fold(label).endswith(" skills"):
        return section_named(" ".join(label.split()[-2:])) or "traits"
    if within not in (*RATED_SECTIONS, "unknown"):
        return None
    if fold(label) in names or _TAKES_WORDS.fullmatch(label) or _NAMES_ITS_OWN.match(label) or has_figure(label):
        return None
    is_list = label.endswith("s") and not has_figure(rest)
    if is_list or _PAIR.match(_respelled(rest, names).replace(":", "")) or rated_names(rest, names):
        return "unknown"
    return None


def rated_names(text: str, names: Collection[str]) -> list[str]:
    """What an entry seems to rate, before any game has read it: a trait, or anything with dice. Prose rates nothing."""
    pairs, rated = _RATED.findall(fold(text)), []
    for words, dice in pairs:
        if dice or words in names:
            rated.append(words)
    if 2 * len(rated) < len(pairs) or len(text.split()) > 3 * len(pairs) + 2:
        return []
    return rated


def _joined(pieces: list[str]) -> list[str]:
    """In `Body,4` and `Race | zharr` the separator stands between a name and its value."""
    joined: list[str] = []
    for piece in filter(None, (piece.strip(' ."') for piece in pieces)):
        before = joined[-1].rstrip(":") if joined else ""
        is_open = bool(before) and not re.search(r"[\d½]", before)
        if is_open and (is_label(before) or is_value(piece) or BLANK.fullmatch(piece)):
            joined[-1] = f"{before}: {piece}"
        else:
            joined.append(piece)
    return joined


def _respelled(entry: str, names: Collection[str]) -> str:
    entry = _PIPS.sub(lambda pips: str(len(pips[1])), entry)
    entry = _ICON.sub("", entry) or entry
    entry = _BRACKETED_VALUE.sub(r"\1 \2", _LEADERS.sub(" ", entry))
    found = _VALUE_FIRST.fullmatch(entry)
    if found and (fold(found["name"]) in names or found["value"].endswith("d")):
        return f"{found['name']} {found['value']}"
    return entry
