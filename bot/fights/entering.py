"""Rolling fighters into the order, and making them from the bestiary."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.layouts.rolls import side
from bot.replies.blocks import Body, lines
from bot.replies.reply import Button
from bot.replies.text import Extra, joined, listed, number, say
from bot.table import limits, visibility
from bot.table.characters import add_characters, read_name
from bot.table.fights import is_unseen
from bot.table.records.characters import AnyCharacter, Character, Template
from bot.table.records.fights import Fight
from bot.table.table import Table
from bot.table.turns import under_way
from bot.table.visibility import is_secret, named
from engine.initiative import Fighter
from engine.refusal import Refusal
from engine.text import fold, near_miss, nearest, only_match, plain, quote
from engine.traits import titled

_COUNT_FIRST = re.compile(r"(?P<count>\d{1,4}) ?(?:[x×](?= )|×)? ?(?P<name>\D.*)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<name>.+?) ?[x×] ?(?P<count>\d{1,4})", re.IGNORECASE)
_NUMBER_WORDS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7} | {
    "eight": 8,
    "nine": 9,
    "ten": 10,
    "eleven": 11,
    "twelve": 12,
}
_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ves", "fe"), ("ies", "y"), ("men", "man"))


class Entrance(NamedTuple):
    """Fighters who are ready to take their places, and how they came by them."""

    fighters: list[Fighter]
    told: Body
    buttons: Sequence[Button] = ()


class Wanted(NamedTuple):
    """One item of `4 wolf, ogre`."""

    name: str
    copies: int | None
    template: Template | None


def roll_in(
    table: Table, fight: Fight, characters: Sequence[AnyCharacter], score: int | None, pack: str = ""
) -> Entrance:
    """The characters take one place in the order, by the first one's roll."""
    first, game = characters[0], table.game_of(characters[0])
    result = game.roll_initiative(table, first) if score is None else None
    place = game.fighter(first, result.score if result else score, under_way=under_way(table, fight))
    fighters = [replace(place, id=character.id, pack=pack) for character in characters]
    if is_unseen(table, first.id):
        return Entrance(fighters, ())
    table.entry.listed += map(named, characters)
    joins = say(listed(map(named, characters), most=limits.FIGHTERS), " join" if characters[1:] else " joins")
    if result is None:
        return Entrance(fighters, lines(Extra(joins)))
    if is_secret(first):  # Its dice may be seen, but not the score that its traits make of them.
        return Entrance(fighters, lines(Extra(joined([joins, result.dice], "  "))))
    return Entrance(fighters, side(result, say(joins, f" at {number(result.score)}")), result.buttons)


def read_wanted(table: Table, typed: str) -> list[Wanted]:
    templates = table.records.all(Template)
    wanted = []
    for piece in _items(plain(typed), templates):
        name, count = _counted(piece, templates)
        if count is not None and not 1 <= count <= limits.COPIES:
            raise Refusal(f"{quote(piece)} asks for {count}. Add 1 to {limits.COPIES} of a kind at once.")
        wanted.append(Wanted(name, count, _template(name, templates)))
    if not wanted:
        raise Refusal("Name what to add, such as `4 wolf, ogre`. `/bestiary list` shows what there is.")
    return wanted


def bring_in(table: Table, fight: Fight, wanted: Wanted, score: int | None, packs: Collection[Fighter]) -> Entrance:
    """`packs` are the fighters so far. With no score of their own, more of a kind fall in with the rest."""
    if wanted.template is None:
        return _place_only(table, wanted, score, packs)
    made = _make(table, wanted.template, wanted.copies or 1)
    kin = [fighter for fighter in packs if fighter.pack.partition("#")[0] == wanted.template.id]
    same_turn = next((fighter for fighter in kin if score in (None, fighter.score)), None)
    if same_turn:
        return roll_in(table, fight, made, same_turn.score or 0, same_turn.pack)
    return roll_in(table, fight, made, score, f"{wanted.template.id}#{made[0].id}")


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
    if fold(piece) in templates:
        return piece, None
    if found := _COUNT_FIRST.fullmatch(piece) or _COUNT_LAST.fullmatch(piece):
        return found["name"], int(found["count"])
    word, _, rest = piece.partition(" ")
    if rest and word.lower() in _NUMBER_WORDS:
        return rest, _NUMBER_WORDS[word.lower()]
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


def _make(table: Table, template: Template, count: int) -> list[AnyCharacter]:
    taken = {fold(character.name) for character in table.records.all(Character).values()}
    numbered = re.compile(rf"{re.escape(template.id)} ([0-9]+)")
    numbers = [int(found[1]) for name in taken if (found := numbered.fullmatch(name))]
    start = max(numbers, default=int(template.id in taken)) + 1
    names = [f"{template.name} {number}" for number in range(start, start + count)]
    if count == start == 1:
        names = [template.name]
    tracker_type = table.game(template.game).tracker_type
    return add_characters(
        table,
        [
            Character("", read_name(name), template.game, None, template.sheet, tracker_type(), notes=template.notes)
            for name in names
        ],
    )


def _place_only(table: Table, wanted: Wanted, score: int | None, fighters: Collection[Fighter]) -> Entrance:
    if character := visibility.known(table).get(fold(wanted.name)):
        raise Refusal(f"{character.name} is a character. Use `/initiative join character:{character.name}`.")
    if score is None or (wanted.copies or 1) > 1:
        raise Refusal(
            f"The bestiary has no {quote(wanted.name)}.",
            typed=wanted.name,
            meant=nearest(wanted.name, (template.name for template in table.records.all(Template).values())),
            hint="Add it with `/bestiary add`. For a place in the order with no sheet, give one name and a `score`.",
        )
    name = titled(read_name(wanted.name))
    if any(fold(fighter.name) == fold(name) for fighter in fighters):
        raise Refusal(f"{name} is already in the order. Move it with `/initiative move`.")
    return Entrance([Fighter(f"{table.call.id:x}.p{len(fighters)}", score, name=name)], lines(f"{name} joins"))
