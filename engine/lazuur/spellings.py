"""The ways in which sheets spell Lazuur's traits."""

from typing import Any, get_args

from engine.lazuur.sheet import BOOK_NAMES, Size, by_folded_name
from engine.lazuur.skills import ACTIVE_SKILLS, ATTRIBUTES
from engine.lazuur.weapons import Defence
from engine.text import fold

RATED = by_folded_name([*ATTRIBUTES, "Armor", *ACTIVE_SKILLS])
"""The traits that take a number."""

SHORT_FORMS = {
    **{name[0].lower(): name for name in ATTRIBUTES if name != "Luck"},
    **{name[:3].lower(): name for name in (*ATTRIBUTES, "Armor")},
    "agl": "Agility",
    "lck": "Luck",
    "chr": "Charisma",
    "wp": "Willpower",
    "will power": "Willpower",
}
"""As stat blocks head their columns. L is Logic."""

FROM_OTHER_GAMES = {
    **dict.fromkeys(("edge", "edg"), "Luck"),
    **dict.fromkeys(("dexterity", "dex", "quickness"), "Agility"),
    **dict.fromkeys(("constitution", "toughness"), "Body"),
    "intelligence": "Logic",
    "wisdom": "Intuition",
    "spellcasting": "Sorcery",
    "summoning": "Conjure",
    "melee": "Close Combat",
}

RACES: dict[str, Size] = {"karboten": "small", "ani yuniwa": "large", "ani yunwiya": "large"}

QUALITIES: dict[str, dict[str, Any]] = {
    **{name: {"size": size} for name, size in {**RACES, "small": "small", "large": "large"}.items()},
    **{f"size {name}": {"size": size} for name, size in {**RACES, "medium": "normal"}.items()},
    **{f"size {size}": {"size": size} for size in get_args(Size)},
    **{name: {"slow_healing": True} for name in ("slow healing", "mage")},
    **{name: {"rapid_healing": True} for name in ("rapid healing", "quick healing")},
    "normal healing": {"slow_healing": False, "rapid_healing": False},
    **{f"drain {fold(attribute)}": {"drain": attribute} for attribute in ATTRIBUTES},
    **{f"{word} {it}": {"defence": it} for word in ("defend", "defence", "defense") for it in get_args(Defence)},
}
"""Each with the fields of the sheet that it sets."""


def book_name(typed: str) -> str | None:
    """The rules' name for a trait or a specialization, from that name or a form such as `Conjuring` or `Swimming`."""
    key = fold(typed)
    stems = [key]
    if key.endswith("ing"):
        stems += [key[:-3], key[:-3] + "e", key[:-4]]
    if key.endswith("ion"):
        stems += [key[:-3], key[:-3] + "e"]
    return next((BOOK_NAMES[stem] for stem in stems if stem in BOOK_NAMES), None)
