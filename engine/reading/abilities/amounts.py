"""What a clause is read against, and the amounts in one: `hits`, `1d4 + arcana`, `fortitude + 2`."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from engine.fights.abilities import Grant, Quantity
from engine.reading.condition_text import (
    ConditionVocabulary,
    read_condition,
    write_condition,
    write_effects,
    write_how_long,
)
from engine.refusal import Refusal, listing
from engine.text import fold, nearest, quote
from engine.traits import check_trait_name, titled

HIGHEST = 99
MOST_TERMS = 6
_MOST_DICE, _MOST_SIDES = 20, 100
_DICE = re.compile(r"(\d{0,9})d(\d{1,9})")
_SIGN = re.compile(r" ?(\+|(?<![^\W\d])-|-(?![^\W\d])) ?")
"""A hyphen between letters is part of a name."""


class Terms(NamedTuple):
    """The words that a game, and one sheet of it, allow in an ability."""

    conditions: ConditionVocabulary
    score: str = ""
    """What a roll scores, such as `hits`. Empty if that is no amount in this game."""
    whole_numbers: bool = True
    """False where ratings are dice, to which neither a number nor a throw can be added."""
    traits: Mapping[str, str] = {}
    """Those that have a rating, by folded name."""
    weapons: Mapping[str, str] = {}
    check_roll: Callable[[str], str] = str
    """Refuses what is no sheet test, and returns any words that follow one."""
    name: str = ""
    """Of the ability that is being read."""


def read_number(digits: str, what: str, lowest: int = 0, highest: int = HIGHEST) -> int:
    number = int(digits.replace(" ", ""))
    if not lowest <= number <= highest:
        raise Refusal(f"`{what}` goes from {lowest} to {highest}.")
    return number


def read_quantity(text: str, terms: Terms, *, lowers: bool = False) -> Quantity:
    """A sum. One that `lowers` something is written with every sign turned: `-hits - 1`."""
    pieces = _SIGN.split(text.strip())
    pieces = ["+", *pieces] if pieces[0] else pieces[1:]
    if not 0 < len(pieces) <= 2 * MOST_TERMS or not all(pieces):
        raise Refusal(f"I cannot read the amount {quote(text)}. {_advice(terms)}")
    quantity = Quantity()
    for sign, term in zip(pieces[::2], pieces[1::2], strict=True):
        quantity = _with_term(quantity, term, terms, adds=(sign == "-") == lowers)
    if abs(quantity.number) > HIGHEST:
        raise Refusal(f"The numbers in {quote(text)} come to more than {HIGHEST}.")
    if quantity.number <= 0 and quantity == Quantity(quantity.number):
        raise Refusal(f"The amount {quote(text)} comes to nothing.")
    return quantity


def write_quantity(quantity: Quantity, terms: Terms, *, lowers: bool = False) -> str:
    """Without the sign of its first term."""
    plus, minus = (" - ", " + ") if lowers else (" + ", " - ")
    named = [f"{count}d{sides}" for count, sides in quantity.dice] + list(quantity.traits)
    if quantity.hits:
        named.insert(0, terms.score)
    if quantity.number < 0:
        return f"{plus.join(named)}{minus}{-quantity.number}"
    if quantity.number:
        named.append(str(quantity.number))
    return plus.join(named)


def _with_term(quantity: Quantity, term: str, terms: Terms, *, adds: bool) -> Quantity:
    key = fold(term)
    if terms.whole_numbers and re.fullmatch(r"\d{1,9}", key):
        return replace(quantity, number=quantity.number + (int(key) if adds else -int(key)))
    if key == terms.score:
        if quantity.hits:
            raise Refusal(f"An amount counts `{key}` once.")
        quantity = replace(quantity, hits=True)
    elif terms.whole_numbers and (dice := _DICE.fullmatch(key)):
        count, sides = int(dice[1] or 1), int(dice[2])
        if not (1 <= count <= _MOST_DICE and 2 <= sides <= _MOST_SIDES):
            raise Refusal(f"An amount throws 1 to {_MOST_DICE} dice of 2 to {_MOST_SIDES} sides, not {quote(term)}.")
        quantity = replace(quantity, dice=(*quantity.dice, (count, sides)))
    elif key in terms.traits:
        quantity = replace(quantity, traits=(*quantity.traits, terms.traits[key]))
    else:
        meant = nearest(term, [terms.score, *terms.traits.values()])
        raise Refusal(f"{quote(term)} is no amount here.", typed=term, meant=meant, hint=_advice(terms))
    if not adds:
        raise Refusal(f"Only a number can be taken off an amount, not {quote(term)}.")
    return quantity


def _advice(terms: Terms) -> str:
    kinds = ["numbers", "dice"] if terms.whole_numbers else []
    kinds.append("the user's traits")
    if terms.score:
        kinds.append(f"`{terms.score}`")
    return f"An amount adds up {listing(kinds, 'and')}."


# The condition after `give` or `take`, whose modifier may be an amount: `Warded +hits on armor for 3 rounds`


_STAND_IN = "+1"
"""Takes an amount's place while the rest is read or written as any other condition is."""
_NEEDS_QUOTES = re.compile(r"[,;()+\d]|(?<!\S)-")
"""In a name, these would end the clause, begin an amount, or pass for a clause that lacks its comma."""
_PLAIN_NUMBER = re.compile(r"[+-] ?\d+")


def read_grant(text: str, name: str, terms: Terms) -> Grant:
    """A condition with no name of its own takes the ability's `name`."""
    found = _amount_pattern(terms).search(text, text.rfind('"') + 1)
    amount, lowers = None, False
    if found and not _PLAIN_NUMBER.fullmatch(found[0]):
        lowers = found[0].startswith("-")
        amount = read_quantity(found[0], terms, lowers=lowers)
        modifier = _STAND_IN
        if amount == Quantity(amount.number):
            modifier = f"{found[0][0]}{amount.number}"
            amount = None
        text = f"{text[: found.start()]} {modifier}{text[found.end() :]}".strip()
    condition = read_condition(text, terms.conditions, name)
    check_trait_name(condition.name)
    if condition.name != name and '"' not in text and re.search(r"\d", condition.name):
        raise Refusal(f"{quote(condition.name)} has a number. A modifier needs its sign, and such a name needs quotes.")
    condition = replace(condition, name=titled(condition.name))
    if amount:
        return Grant(replace(condition, modifier=0), amount, lowers)
    return Grant(condition)


def write_grant(grant: Grant, name: str, terms: Terms) -> str:
    condition, vocabulary = grant.condition, terms.conditions
    if condition.applies:  # It may be a trait of the sheet's own.
        vocabulary = vocabulary._replace(traits={fold(condition.applies): condition.applies})
    if grant.modifier:
        condition = replace(condition, modifier=vocabulary.read_modifier(_STAND_IN))
    if not write_effects(condition, vocabulary):
        name = ""
    text = write_condition(condition, vocabulary, name)
    if text.startswith(condition.name) and _NEEDS_QUOTES.search(condition.name):
        text = f'"{condition.name}"{text.removeprefix(condition.name)}'
    return _with_amount(text, grant, terms)


def say_grant(grant: Grant, terms: Terms) -> str:
    """Such as `Warded (+hits on Armor) for 3 rounds`."""
    condition = grant.condition
    if grant.modifier:
        condition = replace(condition, modifier=terms.conditions.read_modifier(_STAND_IN))
    words = [condition.name]
    if effects := write_effects(condition, terms.conditions):
        words.append(f"({_with_amount(effects, grant, terms)})")
    if how_long := write_how_long(condition):
        words.append(how_long)
    return " ".join(words)


def _with_amount(text: str, grant: Grant, terms: Terms) -> str:
    if not grant.modifier:
        return text
    conditions = terms.conditions
    before, _, after = text.rpartition(conditions.write_modifier(conditions.read_modifier(_STAND_IN)))
    sign = "-" if grant.lowers else "+"
    return f"{before}{sign}{write_quantity(grant.modifier, terms, lowers=grant.lowers)}{after}"


def _amount_pattern(terms: Terms) -> re.Pattern[str]:
    """Any word after a sign is taken for a term, so that a misspelled one is refused."""
    names = sorted((name for name in {*terms.traits, *terms.traits.values()} if not name.isalpha()), key=len)
    spellings = [*map(re.escape, reversed(names)), r"(?!b(?:oon|ane)\b)[^\W\d½]+", r"\d+"]
    if terms.whole_numbers:
        spellings.insert(0, r"\d*d\d+")
    term = rf"(?:{'|'.join(spellings)})(?!\w)"
    return re.compile(rf"(?:\+|(?<!\S)-) ?{term}(?: ?[+-] ?{term})*", re.IGNORECASE)
