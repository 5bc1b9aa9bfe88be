"""A condition as people type it and as it is written back: `Dazed -2 on attack for 2 rounds`.

Each effect is found and cut out of the text in turn. What is left is the name, and what the condition applies to.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.fights.conditions import (
    ATTACK,
    ATTACKED,
    BLOCK,
    DAMAGE,
    DEFENCE,
    EVADE,
    INITIATIVE,
    RESISTANCE,
    Condition,
    Tick,
    Until,
)
from engine.refusal import Refusal, listing
from engine.text import COUNT_WORDS, clean, counted, fold, nearest, only_match, plain, quote

MOST_ROUNDS = 999
MOST_MODIFIER = 100
MOST_TICK = 999
LONGEST_PHRASE = 50
EVERYTHING = "everything"
DURATIONS = frozenset({"rounds", "until", "lasts"})
"""The fields that say how long a condition lasts, of which it has at most one."""

_MARK = "\0"
"""Stands where an effect has been cut out."""
_START, _END = r"(?:^|[ ,(:]+)", r"\)?(?=$|[ ,])"
_COUNT = rf"\d{{1,9}}|(?:{'|'.join(COUNT_WORDS)})(?= )"
_UNTIL, _WHOSE = r"(?:until|un?till?|'?till?) (?:the )?", r"(?:(?:the|this|my|your|his|her|their|its) )?"
_FIGHT = "(?:fight|combat|battle|encounter)"
_SPELLINGS_OF_UNTIL: Mapping[Until, str] = {
    "next turn": rf"{_UNTIL}(?:(?:start|beginning) of )?{_WHOSE}next turn",
    "end of next turn": rf"{_UNTIL}end of {_WHOSE}next turn",
    "end of turn": rf"{_UNTIL}(?:end of {_WHOSE}turn|turn ends)|(?:for )?this turn",
    "end of round": rf"{_UNTIL}(?:end of {_WHOSE}round|round ends|next round)|(?:for )?this round|for the round",
    "end of fight": rf"{_UNTIL}(?:end of {_WHOSE}{_FIGHT}|{_FIGHT} ends)|for (?:the rest of )?{_WHOSE}{_FIGHT}",
    "rest": rf"{_UNTIL}(?:a |I |they )?{_WHOSE}(?:next )?(?:(?:long|short|full) )?rest(?:ed)?",
    "down": rf"{_UNTIL}(?:down(?:ed)?|0 ?hp)",
}
_UNTILS = {
    until: re.compile(rf"{_START}(?:{words}){_END}", re.IGNORECASE) for until, words in _SPELLINGS_OF_UNTIL.items()
}
_TIME = r"(?:action|sec(?:ond)?|min(?:ute)?|hour|night|day|week|month|scene|session)s?"
_OTHER_DURATION = re.compile(
    r"[ ,(]+(?:(?P<until>(?:until|while) [^,()]*[^,() ])"
    rf"|(?:for |(?=\d+ {_TIME}))(?P<span>(?:[^,() ]+ ){{1,4}}?(?:{_TIME}|rounds?|turns?|while))){_END}",
    re.IGNORECASE,
)
_ROUNDS = re.compile(
    rf"{_START}(?:for )?(?:the next )?(?P<count>{_COUNT}) ?(?:more )?(?:(?:round|turn|rn?d)s?|r){_END}", re.IGNORECASE
)
_FOR_A_NUMBER = re.compile(r".+ for \d+", re.IGNORECASE)
_TICK = re.compile(
    rf"{_START}(?:and )?(?:(?P<heals>heals?|regains?) |(?P<hurts>takes?|loses?) )?(?P<sign>[+-])?(?P<amount>\d{{1,9}})"
    r"(?: ?(?P<track>(?!damage |dmg |for |(?<=\d)d |dice )[^\W\d]+))?(?P<damage> damage| dmg)?"
    rf"(?: (?:a|per|each|every) | ?/ ?)(?:round|turn){_END}",
    re.IGNORECASE,
)
_UNREAD_TICK = re.compile(r"(?: (?:per|each|every) |/ ?|\dd\d\S* (?:(?!for )\w+ )*a )(?:round|turn)\b", re.IGNORECASE)
_SOUNDS_LIKE_HEALING = re.compile(r"regen|heal|mend|recover", re.IGNORECASE)
_FAVOUR = re.compile(
    r"(?:^|[ ,(+]+)(?:with |and |gives )?(?P<favour>boon|bane)\)?(?=$|,| \(| (?:on|to|for|until|while) |\s*[+-]\d)",
    re.IGNORECASE,
)
_MODIFIER = re.compile(
    r"(?:^|[ ,(:]+|(?<=[^\W\d])(?=[+-]))"
    r"(?P<modifier>(?:[+-] ?|minus |plus )(?:[\d½]|[.,]5)(?:[\d½/]|[.,]5| 1/2)*(?:d\d*)?)(?: di(?:ce|e))?" + _END,
    re.IGNORECASE,
)
_QUOTED = re.compile(r'["“”„](?P<name>.+)["“”](?P<effects>$| .*)')
_APPLIES = re.compile(r"[ ,]*(?:on|to|for) (?P<applies>.+?)(?: (?:roll|test|check)s?)?", re.IGNORECASE)
_PURPOSES = {
    **dict.fromkeys(("attack", "attacks", "hit"), ATTACK),
    **dict.fromkeys(("defence", "defences", "defense", "defenses", "defend"), DEFENCE),
    **dict.fromkeys(("resistance", "resist", "damage resistance"), RESISTANCE),
    **dict.fromkeys(("damage", "damage dealt", "dmg"), DAMAGE),
    **dict.fromkeys((ATTACKED, "attack against", "attacks on", "incoming attacks", "be hit"), ATTACKED),
    **{purpose: purpose for purpose in (INITIATIVE, EVADE, BLOCK)},
    **dict.fromkeys((EVERYTHING, "all"), EVERYTHING),
}
_ENDS_IN_PURPOSE = re.compile(
    r" (?:on|to|for) (?:attacks?(?: against)?|defen[cs]es?|resistance|initiative|damage)$", re.IGNORECASE
)
_THE_BEARER = re.compile(r"(?:(?<= against)|(?<= on)) (?:me|you|him|her|them|it|the bearer|the target)$", re.IGNORECASE)
_WITH_WEAPONS = (
    re.compile(r"(?P<purpose>.+?) (?:against|with|vs\.?) (?P<kinds>.+?)(?: attacks| weapons)?", re.IGNORECASE),
    re.compile(r"(?P<kinds>.+?) (?P<purpose>attacks?(?: against)?|damage)", re.IGNORECASE),
)
_HAVE_A_WEAPON = (ATTACK, ATTACKED, DAMAGE, DEFENCE, EVADE, BLOCK)


def read_whole_modifier(text: str) -> int:
    try:
        return int(plain(text).lower().replace("+ ", "+").replace("- ", "-").removesuffix("d"))
    except ValueError:
        raise Refusal(f"{quote(text)} is not a modifier in this game. Give a whole number, such as `-2`.") from None


def write_whole_modifier(modifier: int) -> str:
    return f"{modifier:+}".replace("-", "−")


class ConditionVocabulary(NamedTuple):
    """What a condition can say in one game, of one character."""

    title: str
    traits: Mapping[str, str] | None
    """By folded name. None where a trait may be called anything, and no sheet is there to tell."""
    purposes: Sequence[str] = ()
    tracks: Sequence[str] = ()
    weapons: Mapping[str, str] = {}
    """The kinds of weapon and reach, by folded name."""
    has_favour: bool = False
    """Whether the game has Boon and Bane."""
    read_modifier: Callable[[str], int] = read_whole_modifier
    write_modifier: Callable[[int], str] = write_whole_modifier

    @property
    def applicable(self) -> Mapping[str, str]:
        """What a condition may apply to, by folded name."""
        purposes = {word: purpose for word, purpose in _PURPOSES.items() if purpose in (*self.purposes, EVERYTHING)}
        return {**purposes, **(self.traits or {}), **purposes}


class Wording(NamedTuple):
    """What was said of a condition, apart from what was not."""

    name: str
    fields: Mapping[str, Any]

    def over(self, held: Condition | None) -> Condition:
        """The condition, which keeps from one that is held whatever was not said."""
        condition = held or Condition(self.name)
        if self.fields.keys() & DURATIONS:
            condition = replace(condition.unanchored(), rounds=None, until=None, lasts="")
        condition = replace(condition, name=self.name, **self.fields)
        if condition.favour and condition.applies in (DAMAGE, ATTACKED):
            raise Refusal(f"Boon and Bane are for the bearer's own rolls. On {condition.applies}, give a modifier.")
        return condition


def read_condition(text: str, vocabulary: ConditionVocabulary, default_name: str = "") -> Condition:
    return read_wording(text, vocabulary, default_name=default_name).over(None)


def read_wording(
    text: str,
    vocabulary: ConditionVocabulary,
    modifier: str | None = None,
    rounds: int | None = None,
    applies: str | None = None,
    default_name: str = "",
) -> Wording:
    """The options may say what the text does not. A name in quotes is taken as it stands."""
    reader = _ConditionReader(vocabulary)
    if modifier and (found := _FAVOUR.search(plain(modifier))):
        reader.note_favour(found["favour"])
        modifier = _FAVOUR.sub("", plain(modifier), count=1).strip(" ,")
    if modifier:
        reader.note("modifier", read_condition_modifier(modifier, vocabulary))
    if rounds is not None:
        reader.note_rounds(rounds)
    if applies is not None:
        reader.note_applies(applies)
    name = reader.read(text, default_name)
    if not fold(name):
        raise Refusal("The condition's name is empty. Give it a letter or two.")
    return Wording(name, reader.fields)


def read_condition_modifier(text: str, vocabulary: ConditionVocabulary) -> int:
    """The modifier as the game reads it, within the limit that holds in every game."""
    modifier = vocabulary.read_modifier(text)
    if abs(modifier) > vocabulary.read_modifier(str(MOST_MODIFIER)):
        raise Refusal(f"A condition's modifier goes from -{MOST_MODIFIER} to +{MOST_MODIFIER}.")
    return modifier


def check_figures(condition: Condition, vocabulary: ConditionVocabulary) -> None:
    """Refuses figures that could not have been typed, such as stacking may bring."""
    read_condition_modifier(vocabulary.write_modifier(condition.modifier), vocabulary)
    if (condition.rounds or 0) > MOST_ROUNDS:
        raise Refusal(f"A condition lasts 1 to {MOST_ROUNDS} rounds.")
    if condition.tick and condition.tick.amount > MOST_TICK:
        raise Refusal(f"A condition deals or heals 1 to {MOST_TICK} a round.")


def write_condition(condition: Condition, vocabulary: ConditionVocabulary, default_name: str = "") -> str:
    """Text that `read_condition` reads back as the same condition."""
    effects = f"{write_effects(condition, vocabulary)} {write_how_long(condition)}".strip().replace("−", "-")
    for text in (effects, f"{condition.name} {effects}".strip()):
        with suppress(Refusal):
            if read_condition(text, vocabulary, default_name) == condition.unanchored():
                return text
    return f'"{condition.name}" {effects}'.strip()


def write_effects(condition: Condition, vocabulary: ConditionVocabulary) -> str:
    """Such as `−2 on attack`. Empty for a bare name."""
    words = []
    if condition.modifier:
        words.append(vocabulary.write_modifier(condition.modifier))
    if condition.favour:
        words.append(condition.favour.title())
    if condition.applies:
        words.append(f"on {_write_applies(condition.applies, condition.weapons)}")
    if tick := condition.tick:
        if words:
            words.append("and")
        if tick.heals:
            words.append("heal")
        words.append(f"{tick.amount} {tick.track} a round")
    return " ".join(words)


def write_duration(condition: Condition) -> str:
    """Such as `2 rounds` or `until rest`. Empty if it has none."""
    if condition.rounds:
        return counted(condition.rounds, "round")
    if condition.until:
        return f"until {condition.until}"
    return condition.lasts


def write_how_long(condition: Condition) -> str:
    """The duration as it follows other words: `for 2 rounds`, or `until rest`."""
    duration = write_duration(condition)
    if not duration or duration.startswith(("until ", "while ")):
        return duration
    return f"for {duration}"


def _write_applies(applies: str, weapons: Sequence[str]) -> str:
    kinds = " or ".join(weapons).lower()
    if not kinds:
        return applies
    if applies == ATTACKED:
        return f"{kinds} {ATTACKED}"
    if applies in (ATTACK, DAMAGE):
        return f"{applies} with {kinds}"
    return f"{applies} against {kinds}"


class _ConditionReader:
    """One reading, which gathers the fields of a Condition."""

    def __init__(self, vocabulary: ConditionVocabulary) -> None:
        self.fields: dict[str, Any] = {}
        self._vocabulary = vocabulary
        self._left = ""

    def read(self, typed: str, default_name: str) -> str:
        """Notes the effects, and returns the name."""
        whole = plain(typed)
        quoted = _QUOTED.fullmatch(clean(typed))
        self._left = _MARK + plain(quoted["effects"]) if quoted else whole
        self._cut_tick(whole)
        self._cut_known_duration(whole)
        self._cut_modifiers()
        if found := self._cut(_OTHER_DURATION):
            self._note_duration("lasts", found["until"] or found["span"])
        pieces = [piece.strip(" ,") for piece in self._left.split(_MARK) if piece.strip(" ,")]
        may_lack_name = default_name and self._left.startswith(_MARK)
        if quoted:
            name = quoted["name"]
        elif not pieces or (may_lack_name and (_APPLIES.fullmatch(pieces[0]) or fold(pieces[0]) in _PURPOSES)):
            name = default_name
        else:
            name = pieces.pop(0)
            weighs = self.fields.keys() & {"modifier", "favour"}
            if self._vocabulary.purposes and weighs and (found := _ENDS_IN_PURPOSE.search(name)):
                name, pieces = name[: found.start()], [found[0], *pieces]
        for piece in pieces:
            self.note_applies(self._applies_in(piece, whole, is_clause=bool(default_name)))
        return clean(typed) if name == whole else name

    def note(self, field: str, value: object) -> None:
        if self.fields.setdefault(field, value) != value:
            raise Refusal(f"That gives `{field}` twice, and the two differ. Keep one.")

    def note_favour(self, favour: str) -> None:
        if not self._vocabulary.has_favour:
            raise Refusal(f"{self._vocabulary.title} has no Boon or Bane. Give a modifier, such as `-2`.")
        self.note("favour", favour.lower())

    def note_rounds(self, rounds: int) -> None:
        if not 1 <= rounds <= MOST_ROUNDS:
            raise Refusal(f"A condition lasts 1 to {MOST_ROUNDS} rounds.")
        self._note_duration("rounds", rounds)

    def note_applies(self, typed: str) -> None:
        vocabulary, typed = self._vocabulary, _THE_BEARER.sub("", typed)
        names = vocabulary.applicable
        applies, weapons = only_match(typed, names), tuple[str, ...]()
        if applies is None and vocabulary.weapons:
            applies, weapons = self._with_weapons(typed)
        if applies is None and vocabulary.traits is None and len(typed) <= LONGEST_PHRASE:
            applies = clean(typed) or None
        if applies is None:
            kinds = listing([*(f"`{purpose}`" for purpose in vocabulary.purposes), "a trait"], most=10)
            cause = f"A condition cannot apply to {quote(typed)} in {vocabulary.title}."
            # `damage taken` is no slip for `damage`.
            meant = [name for name in nearest(typed, names.values()) if fold(name) not in fold(typed).split()]
            raise Refusal(cause, typed=typed, meant=meant, hint=f"Name {kinds}.")
        self.note("applies", None if applies == EVERYTHING else applies)
        self.note("weapons", weapons)

    def _with_weapons(self, typed: str) -> tuple[str | None, tuple[str, ...]]:
        """The purpose and the kinds in `evade against mace or longbow`, or in `melee attacks`."""
        known = self._vocabulary.weapons
        for spelling in _WITH_WEAPONS:
            found = spelling.fullmatch(typed)
            purpose = self._vocabulary.applicable.get(fold(found["purpose"])) if found else None
            if not found or purpose not in _HAVE_A_WEAPON:
                continue
            kinds = []
            for word in re.split(r",? (?:or|and) |, ?", found["kinds"]):
                kind = only_match(word, known) or known.get(fold(word).removesuffix("s"))
                if kind is None:
                    cause, hint = f"{quote(word)} is no kind of weapon or reach.", "Name one such as `mace` or `melee`."
                    raise Refusal(cause, typed=word, meant=nearest(word, known.values()), hint=hint)
                kinds.append(kind)
            return purpose, tuple(dict.fromkeys(kinds))
        return None, ()

    def _note_duration(self, field: str, value: int | str) -> None:
        if self.fields.keys() & DURATIONS - {field}:
            raise Refusal("That says twice how long the condition lasts. Keep one.")
        if len(str(value)) > LONGEST_PHRASE:
            raise Refusal(f"Say how long it lasts in at most {LONGEST_PHRASE} characters.")
        self.note(field, value)

    def _cut(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.search(self._left.replace(_MARK, ","))
        if found:
            self._left = self._left[: found.start()] + _MARK + self._left[found.end() :]
        return found

    def _cut_tick(self, whole: str) -> None:
        found = _TICK.search(self._left.replace(_MARK, ","))
        # `Dazed -2 a round` is a modifier and a duration.
        if found and (found["track"] or found["damage"] or not found["sign"]):
            self.note("tick", self._read_tick(found, name=self._left[: found.start()]))
            self._cut(_TICK)
        if _UNREAD_TICK.search(self._left):
            raise Refusal(f"I cannot tell what {quote(whole)} does each round. {self._tick_example()}")

    def _tick_example(self) -> str:
        if not self._vocabulary.tracks:
            return f"{self._vocabulary.title} has no damage track."
        track = self._vocabulary.tracks[0]
        return f"Give one whole number: `2 {track} a round`, or `heal 2 {track} a round`."

    def _read_tick(self, found: re.Match[str], name: str) -> Tick:
        tracks, amount, typed = self._vocabulary.tracks, int(found["amount"]), found[0].strip(" ,():")
        heals = bool(found["heals"]) or (found["sign"] == "+" and not found["damage"])
        if not 1 <= amount <= MOST_TICK:
            raise Refusal(f"A condition deals or heals 1 to {MOST_TICK} a round.")
        is_said = heals or found["hurts"] or found["sign"] or found["damage"]
        may_heal = not is_said and _SOUNDS_LIKE_HEALING.match(name)
        possible = [track for track in tracks if track.startswith(fold(found["track"] or ""))]
        if len(possible) != 1:
            verb = "heal " if heals or may_heal else ""
            meant = [f"{verb}{amount} {track} a round" for track in tracks]
            raise Refusal(f"{quote(typed)} names no track.", typed=typed, meant=meant, hint=self._tick_example())
        (track,) = possible
        if may_heal:
            meant = [f"heal {amount} {track} a round", f"{amount} {track} damage a round"]
            raise Refusal(f"{quote(typed)} could heal or hurt.", typed=typed, meant=meant)
        return Tick(amount, track, heals)

    def _cut_known_duration(self, whole: str) -> None:
        if _FOR_A_NUMBER.fullmatch(self._left):
            raise Refusal(f"{quote(whole)} does not say what it counts.", typed=whole, meant=[f"{whole} rounds"])
        if found := self._cut(_ROUNDS):
            self.note_rounds(COUNT_WORDS.get(found["count"].lower()) or int(found["count"]))
        for until, pattern in _UNTILS.items():
            # With no track, nobody rests or goes down as far as the rules can tell.
            if (self._vocabulary.tracks or until not in ("rest", "down")) and self._cut(pattern):
                self._note_duration("until", until)

    def _cut_modifiers(self) -> None:
        found = _FAVOUR.search(self._left.replace(_MARK, ","))
        is_the_name = found and not found.start() and not self._left.startswith(_MARK)
        if self._vocabulary.has_favour and found and not is_the_name:
            self.note_favour(found["favour"])
            self._cut(_FAVOUR)
        if found := self._cut(_MODIFIER):
            signed = found["modifier"].lower().replace("minus ", "-").replace("plus ", "+")
            self.note("modifier", read_condition_modifier(signed, self._vocabulary))

    def _applies_in(self, piece: str, whole: str, *, is_clause: bool) -> str:
        """What is left beside a condition's name and effects can only say what it applies to."""
        if about := _APPLIES.fullmatch(piece):
            return about["applies"]
        if fold(piece) in _PURPOSES:
            return piece
        before, _, after = whole.rpartition(piece)
        advice = "put a comma before the next clause" if is_clause else "name whoever gets it with `target`"
        raise Refusal(
            f"I do not know what {quote(piece)} says about the condition.",
            typed=whole,
            meant=[f"{before}on {piece}{after}"],
            hint=f"Write it like `Dazed -2 for 2 rounds`, and {advice}.",
        )
