"""What `/initiative add` asks of the bestiary, such as `4 wolves, 3 bandit and an ogre`, and making those NPCs."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from bot.table import limits
from bot.table.characters.newcomers import add_characters, read_name
from bot.table.characters.roster import in_order
from bot.table.fights.sides import named_sides, read_side, usual_side
from bot.table.records import AnyCharacter, Character, Sighting, Template
from bot.table.table import Table
from bot.table.visibility import players_know
from engine.reading.character_names import copies_of
from engine.refusal import Refusal
from engine.text import COUNT_WORDS, fold, near_miss, only_match, plain, quote

_DICE = re.compile(r"\d*d\d+(?:[+-]\d+)?(?= )", re.IGNORECASE)
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)\b", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"(?P<count>\d{1,4}) ?(?:[x×](?= )|×)? ?(?P<name>\D.*)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<name>.+?) ?[x×] ?(?P<count>\d{1,4})", re.IGNORECASE)
_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ves", "fe"), ("ies", "y"), ("men", "man"))


class Wanted(NamedTuple):
    """One item of `4 wolf, ogre`."""

    name: str
    copies: int | None
    template: Template | None

    @property
    def meaning(self) -> tuple[str, int]:
        """The same however it was spelled."""
        return fold(self.template.name if self.template else self.name), self.copies or 1


def read_wanted(table: Table, typed: str) -> list[Wanted]:
    templates = table.records.all(Template)
    wanted = []
    for piece in _items(plain(typed), templates):
        name, count = _counted(piece, templates)
        _check_is_no_remark(table, name)
        if count is not None and not 1 <= count <= limits.COPIES:
            raise Refusal(f"{quote(piece)} asks for {count}. Add 1 to {limits.COPIES} of a kind at once.")
        wanted.append(Wanted(name, count, _template(name, templates)))
    if not wanted:
        raise Refusal("Name what to add, such as `4 wolf, ogre`. `/bestiary list` shows what there is.")
    return wanted


def _is_in_bestiary(name: str, templates: Mapping[str, Template]) -> bool:
    return any(form in templates for form in _forms(name))


def _check_is_no_remark(table: Table, name: str) -> None:
    """`Guard, ally` and `Guard (hidden)` say how a fighter joins, and name no other."""
    templates = table.records.all(Template)
    if _is_in_bestiary(name, templates):
        return
    sides = set(map(fold, named_sides(table, table.fight))) if table.fight else ()
    words = re.findall(r"[^\s():]+", name)
    for place, word in enumerate(words):
        rest = " ".join(words[:place] + words[place + 1 :])
        if rest and not _is_in_bestiary(rest, templates):
            continue
        if fold(word) == "hidden":
            raise Refusal(f"{quote(word)} is no fighter. Leave it out, and give `hidden:true`.")
        if usual_side(word) or fold(word) in sides:
            raise Refusal(f"{quote(word)} is no fighter. Leave it out, and give `side:{read_side(word)}`.")
    stem, bracket, _ = name.partition("(")
    if bracket and _is_in_bestiary(stem, templates):
        raise Refusal(f"The bestiary has no {quote(name)}. A side goes in `side`.", typed=name, meant=[stem.strip()])


def _items(text: str, templates: Mapping[str, Template]) -> list[str]:
    """A template's own name may hold a comma or an `and`."""
    if fold(_counted(text, templates)[0]) in templates:
        return [text]
    items: list[str] = []
    for piece in filter(None, map(str.strip, re.split("[,;]", text))):
        whole = fold(_counted(piece, templates)[0]) in templates
        parts = [piece] if whole else re.split(r"(?:^| )(?:and|&|\+) | (?=\d+ ?\D)", piece, flags=re.IGNORECASE)
        is_list = any(fold(form) in templates for part in parts for form in _forms(_counted(part, templates)[0]))
        items += filter(None, parts) if is_list else [piece]
    return items


def _counted(piece: str, templates: Mapping[str, Template]) -> tuple[str, int | None]:
    """The name, and how many of it if the piece says."""
    if fold(piece) in templates or _ORDINAL.match(piece):
        return piece, None
    if dice := _DICE.match(piece):
        raise Refusal(f"I do not roll for how many. Use `/roll {dice[0]}`, and give the number.")
    if found := _COUNT_FIRST.fullmatch(piece) or _COUNT_LAST.fullmatch(piece):
        return found["name"], int(found["count"])
    word, _, rest = piece.partition(" ")
    if rest and word.lower() in COUNT_WORDS:
        return rest, COUNT_WORDS[word.lower()]
    return piece, None


def _forms(name: str) -> list[str]:
    """The name, and each singular that it may be the plural of."""
    key = fold(name)
    return [key, *(key.removesuffix(plural) + singular for plural, singular in _PLURALS if key.endswith(plural))]


def _template(name: str, templates: Mapping[str, Template]) -> Template | None:
    """None only for a name that is near none."""
    for form in _forms(name):
        if form in templates:
            return templates[form]
    names = {key: template.name for key, template in templates.items()}
    for form in _forms(name):
        if found := only_match(form, names):
            return templates[fold(found)]
    stem, _, last = name.rpartition(" ")
    if last.isdecimal() and fold(stem) in templates:
        raise Refusal("A number goes before the name, and says how many.", typed=name, meant=[f"{last} {stem}"])
    slips = [names[slip] for form in _forms(name) if (slip := near_miss(form, names))]
    if slips:
        raise Refusal(f"The bestiary has no {quote(name)}.", typed=name, meant=slips[:1])
    return None


def _hidden_kin(table: Table, template: Template) -> list[AnyCharacter]:
    """The hidden of this kind whom the players have never met."""
    of_the_kind = re.compile(rf"{re.escape(template.id)}(?: [0-9]+)?")
    hidden = [other for other in table.records.all(Character).values() if not players_know(other, "name")]
    unmet = [other for other in hidden if table.records.get(Sighting, other.id) is None]
    return in_order(other for other in unmet if of_the_kind.fullmatch(fold(other.name)))


def make_npcs(table: Table, template: Template, count: int, *, hidden: bool) -> list[AnyCharacter]:
    """A gap in the numbers would count the hidden, so they make way for newcomers who are seen."""
    making_way = [] if hidden else _hidden_kin(table, template)
    taken = {fold(character.name) for character in table.records.all(Character).values()}
    taken -= {fold(character.name) for character in making_way}
    numbers = list(copies_of(template.id, taken))
    if not numbers and template.id in taken:
        numbers = [1]  # A lone Wolf counts as Wolf 1.
    start = max(numbers, default=0) + 1
    names = [f"{template.name} {number}" for number in range(start, start + count)]
    if count == 1 and start == 1:
        names = [template.name]
    for new_number, character in enumerate(making_way, start + count):
        table.records.put(character.updated(name=read_name(f"{template.name} {new_number}")))
    unnamed = Character(
        id="",
        name="",
        game=template.game,
        owner=None,
        sheet=template.sheet,
        tracker=table.game(template.game).tracker_type(),
        notes=template.notes,
        counters=template.counters,
    )
    return add_characters(table, [unnamed.updated(name=read_name(name)) for name in names])
