"""The entries of a sheet that have no number: `size small`, `mage`, `defend dodge`, `Race: Karboten`."""

import re

from engine.lazuur.sheet import Size
from engine.lazuur.spellings import QUALITIES, RACES, RATED
from engine.refusal import Refusal
from engine.sheets.reader import NoTrait, Unknown, is_slip
from engine.text import fold, matches, near_miss, nearest, quote

_QUALITY_NAMES = {name: name for name in QUALITIES}
_BOTCHED = re.compile(r"(\D+?) (?:\S*\d\S*|[a-z]|one|two|three|four|five|six|seven|eight)|(?:size|defend) \w+")
"""A trait whose value is no whole number, or a size or a defence that there is not."""
_ALWAYS_NUMBERS = RATED.keys() - {"magic", "armor", "armour"}
"""`Armor: leather` and `Magic: fire` are notes, where `Body: strong` is a fault."""


def quality_key(typed: str) -> str:
    return fold(re.sub(r"(?i)[:=]|\((?:flaw|edge)\)", " ", typed))


def find_quality(typed: str) -> str:
    """Its key in QUALITIES. This is the last thing that an entry can be, so the refusals cover all else."""
    key = quality_key(typed)
    if key in RATED:
        raise Unknown(f"{RATED[key]} needs a number: `{key} 3`.")
    found = matches(key, _QUALITY_NAMES) if len(key) > 2 else []
    if not found or any(QUALITIES[other] != QUALITIES[found[0]] for other in found):
        raise _unreadable(typed, key)
    return found[0]


def size_of(race: str) -> Size | None:
    """None for a race of normal size, or one that the rules do not name."""
    size = next((size for name, size in RACES.items() if name in fold(race)), None)
    if size is None and (meant := near_miss(race, RACES)):
        raise Refusal(f"I know no race called {quote(race)}.", typed=race, meant=[meant.title().replace(" ", "-")])
    return size


def _unreadable(typed: str, key: str) -> Unknown:
    cause, hint = f"I cannot read {quote(typed)}.", "Traits look like `body 4, heal 3, size small`."
    botched = _BOTCHED.fullmatch(key)
    is_labelled = fold(typed.partition(":")[0]) in _ALWAYS_NUMBERS and len(key.split()) < 5
    if is_labelled or (botched and (not botched[1] or botched[1] in RATED or is_slip(botched[1], RATED))):
        return Unknown(f"{cause} {hint}")
    if len(key) > 5 and is_slip(key, [*QUALITIES, *RATED]):
        return Unknown(cause, typed=typed, meant=nearest(key, [*QUALITIES, *RATED.values()]), hint=hint)
    return NoTrait(f"{cause} {hint}")
