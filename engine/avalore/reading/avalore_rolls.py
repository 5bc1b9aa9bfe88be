"""Reading a check: `stealth`, `dex: stealth - 1`, `2d10+3`, `+3`, `death save`."""

from collections.abc import Sequence
from functools import lru_cache

from engine.avalore.adventurer import SPELLINGS, STAT_OF, TRAIT_NAMES
from engine.avalore.check import DEATH_SAVE, LARGEST_MODIFIER, MARK, Check
from engine.dice.budget import check_need
from engine.dice.scores import Part
from engine.reading.rolls.labels import unknown_name
from engine.reading.rolls.phrase import Term, opens_with_sign, read_phrase
from engine.refusal import Refusal, Unreadable, listing
from engine.text import matches

ROLLABLE = TRAIT_NAMES | {"death save": DEATH_SAVE}

_NAMES = SPELLINGS | ROLLABLE
_EXAMPLES = "Try `stealth`, `dex -1`, `+3` or `2d10+3`."


@lru_cache(maxsize=1024)
def read_check(text: str) -> tuple[Check, str]:
    """The check, and whatever text follows it."""
    terms, keywords, rest = read_phrase(text, _NAMES, {"need": True})
    named = [term for term in terms if term.name]
    trait = _trait(named) if named else None
    if keywords and trait == DEATH_SAVE:
        raise Refusal(f"A death save is always against {MARK}. Leave `need` out.")
    check_need(keywords.get("need", 0), LARGEST_MODIFIER)
    dice = [(term.sign, term.halves, term.die) for term in terms if term.die]
    if dice not in ([], [(1, 4, "d10")]) or any(term.halves % 2 for term in terms):
        raise Unreadable(f"An Avalore check is 2d10 and whole numbers. {_EXAMPLES}")
    if not (trait or dice or opens_with_sign(text)):
        raise Unreadable(f"A bonus needs its sign in Avalore. {_EXAMPLES}")
    modifiers = [Part(term.sign * term.halves // 2, term.note) for term in terms if not (term.name or term.die)]
    if any(abs(part.amount) > LARGEST_MODIFIER for part in modifiers):
        raise Unreadable(f"A modifier goes from -{LARGEST_MODIFIER} to +{LARGEST_MODIFIER}.")
    return Check(trait, modifiers, keywords.get("need")), rest


def _trait(terms: Sequence[Term]) -> str:
    """A skill brings its stat along, so naming that stat as well adds nothing."""
    names = []
    for term in terms:
        found = [_find(typed) for typed in (term.name, term.detail) if typed]
        if term.sign < 0:
            raise Unreadable(f"{found[0]} cannot be subtracted. Subtract a number instead: `stealth -2`.")
        names += found
    skills = [name for name in names if name in STAT_OF]
    if len(names) == 1:
        return names[0]
    if len(names) > 2 or len(skills) != 1 or DEATH_SAVE in names:
        raise Unreadable(f"A check takes one stat or skill, not {listing(names, 'and')}. {_EXAMPLES}")
    if STAT_OF[skills[0]] not in names:
        raise Unreadable(f"{skills[0]} goes with {STAT_OF[skills[0]]}. Roll `{skills[0].lower()}`.")
    return skills[0]


def _find(typed: str) -> str:
    found = matches(typed, _NAMES)
    if len(found) != 1:
        hint = f"{_EXAMPLES} A label follows `#`."
        raise unknown_name(typed, _NAMES, ROLLABLE.values(), "an Avalore stat or skill", hint)
    return found[0]
