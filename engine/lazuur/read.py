"""Reading a Test: `5d boon`, `perception + 2`, `athletics (acrobatics) + reaction need 1`."""

from collections.abc import Mapping, Sequence

from engine.dice import limits
from engine.dice.doubts import Doubt
from engine.dice.label import misspelt_part, not_prose
from engine.dice.part import Part
from engine.dice.phrase import Phrase, Term, opens_with_sign, read_phrase
from engine.dice.wounds import takes_wounds
from engine.lazuur.ratings import RESISTING, trait_parts
from engine.lazuur.sheet import ATTRIBUTE_NAMES, Sheet, trait_names
from engine.lazuur.skills import ATTRIBUTES, EVERYDAY_NAMES, SIZE_MATTERS
from engine.lazuur.spec import KEYWORDS, RollSpec
from engine.refusal import NeedsSheet, Refusal, Unreadable
from engine.text import fold, near_miss, nearest, plain, quote
from engine.traits import titled

_KEYWORDS = KEYWORDS | {"ap": True}


def read_test(text: str, sheet: Sheet | None) -> tuple[RollSpec, str]:
    """The Test, and whatever text follows it."""
    names = {**EVERYDAY_NAMES, **trait_names(sheet)}
    phrase = read_phrase(text, names, _KEYWORDS)
    numbers, named, keywords = _numbers(phrase), [term for term in phrase.terms if term.name], phrase.keywords
    wounds = takes_wounds(keywords, sheet_test=bool(named), has_sheet=sheet is not None)
    boons, banes, need = _asked_for("boon", phrase), _asked_for("bane", phrase), keywords.get("need")
    limits.check_need(need or 0, limits.POOL)
    if "ap" in keywords and not any(term.name in ("Armor", "Resist") for term in named):
        raise Refusal("`ap` pierces Armor, and this roll has none. Try `resist ap 2`.")
    if not named:
        _check_bare(text, phrase)
        return RollSpec(numbers, "bare", wounds, boons, banes, need), phrase.rest
    _check_names(named, names)
    if sheet is None:
        raise NeedsSheet(f"{named[0].name} is read from a sheet.")
    parts, specialization = trait_parts(named, sheet)
    if pierced := min(keywords.get("ap", 0), sheet.armor):
        parts.append(Part(-pierced, "AP"))
    if named[-1].name == "Stealth" and not specialization and fold(phrase.rest) in EVERYDAY_NAMES:
        raise not_prose(text, phrase.rest, Doubt("Hiding is Sneak, a specialization of Stealth.", [" with Sneak"]))
    if specialization in SIZE_MATTERS and sheet.size != "normal":
        (boons if sheet.size == "small" else banes).append(sheet.size)
    resisting = any(term.name in RESISTING for term in named)
    if resisting and "wounds" in keywords:
        raise Refusal("Wounds never count against a resistance test. Leave `wounds` out.")
    wounds &= not resisting
    unranked = "".join(term.name for term in named if not term.known)
    test = RollSpec(parts + numbers, "resistance" if resisting else "sheet", wounds, boons, banes, need, unranked)
    if any(term.name == "Drain" for term in named):
        test = test._replace(purpose="drain")
    return test, phrase.rest


def read_modifier(text: str | None) -> RollSpec:
    """Dice to add to a test that the bot puts together, perhaps with Boon or Bane: `-3`, `+2 boon`."""
    text = plain(text or "")
    try:
        phrase = read_phrase(f"{text} +0".lstrip(), {}, {"boon": False, "bane": False})
        readable = not phrase.rest and all(not term.name and term.die in ("", "d") for term in phrase.terms)
        parts = [part._replace(name=part.name or "modifier") for part in _numbers(phrase) if part.amount]
    except Unreadable:
        readable = False
    if not readable:
        raise Refusal(f"{quote(text)} is not a Lazuur modifier. Give whole dice, such as `-3` or `+2 boon`.")
    return RollSpec(parts, "bare", False, _asked_for("boon", phrase), _asked_for("bane", phrase))


def _asked_for(favour: str, phrase: Phrase) -> list[str]:
    """The reasons for a Boon or a Bane so far: an empty one if it was simply asked for."""
    return [""] if favour in phrase.keywords else []


def _numbers(phrase: Phrase) -> list[Part]:
    parts = []
    for term in phrase.terms:
        if term.die not in ("", "d", "d6"):
            raise Unreadable("Lazuur rolls only six-sided dice: `5d`.")
        if term.halves % 2:
            raise Unreadable("Lazuur has no half dice. Try `4d` or `5d`.")
        if not term.name:
            parts.append(Part(term.sign * term.halves // 2, term.note))
    if not any(term.die == "d6" for term in phrase.terms) or phrase.keywords.keys() - {"need"}:
        limits.check_pool(sum([part.amount for part in parts]))
    return parts


def _check_bare(text: str, phrase: Phrase) -> None:
    dice = {term.die for term in phrase.terms}
    if "d6" in dice and not phrase.keywords.keys() - {"need"}:
        raise Unreadable("`5d6` adds its dice up, and `5d` counts hits. Use one kind in a roll.")
    if dice == {""} and opens_with_sign(text):
        raise Unreadable(f"{quote(text)} is a modifier with no pool. Try `5d+2`.")


def _check_names(terms: Sequence[Term], names: Mapping[str, str]) -> None:
    """An unknown word is an unranked skill only beside an attribute, and only if it is no misspelling."""
    linked = any(term.name in ATTRIBUTES or fold(term.detail) in ATTRIBUTE_NAMES for term in terms)
    for term in terms:
        if not term.known and (not linked or near_miss(term.name, [*names, *KEYWORDS]) or _inflects(term.name, names)):
            typed = misspelt_part(term.name, names)
            meant = nearest(typed, [*names.values(), *KEYWORDS])
            hint = (
                f"Roll dice (`5d`), a trait (`perception`), or an unranked skill with its attribute "
                f"(`{term.name[:30]} + intuition`)."
            )
            raise Unreadable(f"{quote(typed)} is not a Lazuur trait.", typed=typed, meant=meant, hint=hint)
        if not term.known and not ATTRIBUTE_NAMES.keys().isdisjoint(fold(term.name).split()):
            joined = " ".join(f"+ {word}" if fold(word) in ATTRIBUTE_NAMES else word for word in term.name.split())
            cause = f"{quote(term.name)} holds an attribute, so I cannot tell whether it is one skill."
            raise Unreadable(cause, typed=term.name, meant=[joined], hint="Put the skill on the sheet, or use +.")
        if term.sign < 0:
            raise Unreadable(f"{titled(term.name)} cannot be subtracted. Subtract dice instead: `perception - 2`.")


def _inflects(typed: str, names: Mapping[str, str]) -> bool:
    """`healing`, `riding` and `swimming` are meant as the skills that they come from."""
    stem = fold(typed).removesuffix("ing")
    return stem != fold(typed) and any(form in names for form in (stem, stem + "e", stem[:-1]))
