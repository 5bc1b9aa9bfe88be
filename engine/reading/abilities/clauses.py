"""The clauses that games share, and those that cannot go together.

Each reads itself, prints itself in one form, and says itself in plain words.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from engine.counters import Counter, check_counters
from engine.fights.abilities import Ability, Cost, Quantity
from engine.reading.abilities.amounts import (
    Terms,
    read_grant,
    read_number,
    read_quantity,
    say_grant,
    write_grant,
    write_quantity,
)
from engine.reading.condition_text import write_duration
from engine.refusal import Refusal, listing
from engine.text import find_one, fold, quote

MOST_TARGETS = 25
MOST_SPENT = 9999
NOTE_LENGTH = 200
ROLL_LENGTH = 80

Fields: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True)
class Clause:
    """One row of the grammar."""

    examples: Sequence[str]
    """The first word of each begins this clause."""
    pattern: str
    read: Callable[[re.Match[str], Terms], Fields]
    """The fields of the ability that it sets."""
    write: Callable[[Any, Terms], Sequence[str]]
    """Nothing, if the ability lacks the clause."""
    say: Callable[[Any, Terms], str]
    """A sentence, for an ability that has the clause."""

    def match(self, text: str) -> re.Match[str] | None:
        return re.fullmatch(self.pattern, text, re.IGNORECASE)


def phrase(words: str, says: str, also: str = "", **fields: Any) -> Clause:
    """A clause of fixed words. `also` is a pattern for its other spellings."""

    def write(ability: Ability, _terms: Terms) -> list[str]:
        return when(all(getattr(ability, name) == value for name, value in fields.items()), words)

    return Clause([words], also or words, lambda *_: fields, write, lambda *_: says)


def when(holds: object, words: str) -> list[str]:
    return [words] if holds else []


# When

FREE = phrase("free", "It takes no action.", "free(?: action)?", actions=0)
ALWAYS = phrase("always", "It is always in force.", always=True)
ONCE = [
    phrase(f"once a {period}", f"It can be used once a {period}.", f"once (?:a|per|each) {period}", once=period)
    for period in ("round", "fight", "day")
]
WHEN_HIT = phrase("when hit", "It is offered as a free reaction when you are hit.", trigger="hit")

# Whom

WHOM = [
    phrase("self", "It affects you.", whom="self"),
    phrase("allies", "It affects your whole side.", whom="allies"),
    Clause(
        ["targets 3"],
        r"targets? (\d{1,9})|(\d{1,9}) targets?",
        lambda found, _: {"whom": "targets", "targets": read_number(found[1] or found[2], "targets", 1, MOST_TARGETS)},
        lambda ability, _: when(ability.targets > 1, f"targets {ability.targets}"),
        lambda ability, _: f"It has up to {ability.targets} targets.",
    ),
    phrase("area", "It affects everyone whom you pick in its area.", whom="area"),
]

# The roll


def _read_attack(found: re.Match[str], terms: Terms) -> Fields:
    fields: dict[str, Any] = {"attack": read_number(found["before"] or found["after"] or "0", "attack", -20, 20)}
    if typed := found["weapon"]:
        hint = "Put it on the sheet first."
        fields["weapon"] = terms.weapons.get(fold(typed)) or find_one(typed, terms.weapons.values(), "weapon", hint)
    return fields


def _write_attack(ability: Ability, _terms: Terms) -> list[str]:
    if ability.attack is None:
        return []
    modifier, weapon = when(ability.attack, f"{ability.attack:+}"), when(ability.weapon, f"with {ability.weapon}")
    return [" ".join(["attack", *modifier, *weapon])]


def _say_attack(ability: Ability, _terms: Terms) -> str:
    modifier = f" at {ability.attack:+}" if ability.attack else ""
    return f"You attack{modifier} with {ability.weapon or 'the weapon in hand'}."


def attack_clause(*examples: str) -> Clause:
    pattern = r"attack(?: ?(?P<before>[+-] ?\d{1,9}))?(?: with (?P<weapon>.+?)(?(before)| ?(?P<after>[+-]\d{1,9})?))?"
    return Clause(["attack", "attack -1", *examples], pattern, _read_attack, _write_attack, _say_attack)


def _read_roll(found: re.Match[str], terms: Terms) -> Fields:
    typed = found[1]
    if len(typed) > ROLL_LENGTH:
        raise Refusal(f"A `roll` is at most {ROLL_LENGTH} characters long.")
    if rest := terms.check_roll(typed):
        raise Refusal(f"I cannot read {quote(rest)} in {quote(found[0])}.")
    return {"roll": typed}


def roll_clause(*examples: str) -> Clause:
    return Clause(
        examples,
        "roll (.+)",
        _read_roll,
        lambda ability, _: when(ability.roll, f"roll {ability.roll}"),
        lambda ability, _: f"You roll {ability.roll}, and it works if that succeeds.",
    )


TWICE = phrase("twice", "It attacks twice.", twice=True)
NO_DEFENCE = phrase("no defence", "The target gets no defence.", "no defen[cs]e", no_defence=True)

# The effects

EXTRA_DAMAGE = Clause(
    ["damage +1"],
    r"(?:damage|dmg) ?([+-] ?\d{1,9})|([+-]\d{1,9}) damage",
    lambda found, _: {"extra_damage": read_number(found[1] or found[2], "damage", -99)},
    lambda ability, _: when(ability.extra_damage, f"damage {ability.extra_damage:+}"),
    lambda ability, _: f"It deals the weapon's damage {ability.extra_damage:+}.",
)


def heal_clause(tracks: Mapping[str, str], *examples: str) -> Clause:
    """`tracks` gives each its title. Where there is only one, it need not be named."""
    names = "|".join(tracks)

    def read(found: re.Match[str], terms: Terms) -> Fields:
        track = (found["before"] or found["after"] or "").lower()
        amount = read_quantity(found["amount"], terms)
        if not track and len(tracks) > 1:
            meant = [f"heal {track} {found['amount']}" for track in tracks]
            raise Refusal(f"Say whether it heals {listing(tracks.values())}.", typed=found[0], meant=meant)
        return {"heal": amount, "heal_track": track or next(iter(tracks))}

    def write(ability: Ability, terms: Terms) -> list[str]:
        if not ability.heal:
            return []
        return [" ".join(["heal", *when(len(tracks) > 1, ability.heal_track), write_quantity(ability.heal, terms)])]

    def say(ability: Any, terms: Terms) -> str:
        return f"It heals {say_amount(ability.heal, tracks[ability.heal_track], terms)}."

    pattern = rf"heals? (?:(?P<before>{names}) )?(?!(?:{names})$)(?P<amount>.+?)(?(before)|(?: (?P<after>{names}))?)"
    return Clause(examples, pattern, read, write, say)


def say_amount(amount: Quantity, unit: str, terms: Terms) -> str:
    if amount.hits or amount.traits:
        return f"{unit} equal to your {write_quantity(amount, terms)}"
    return f"{write_quantity(amount, terms)} {unit}"


def grant_clause(verb: str, *examples: str) -> Clause:
    """`give` or `take`."""
    opening = {"give": "It gives", "take": "You gain"}[verb]

    def say(ability: Ability, terms: Terms) -> str:
        return " ".join(f"{opening} {say_grant(grant, terms)}." for grant in getattr(ability, verb))

    return Clause(
        examples,
        f"{verb}s? (.+)",
        lambda found, terms: {verb: (read_grant(found[1], terms.name, terms),)},
        lambda ability, terms: [
            f"{verb} {write_grant(grant, ability.name, terms)}" for grant in getattr(ability, verb)
        ],
        say,
    )


# The costs, and the rest


def _read_cost(found: re.Match[str], _terms: Terms) -> Fields:
    if not found[1]:
        raise Refusal(f"Say how much {quote(found[2])} it spends.", typed=found[0], meant=[f"spend 1 {found[2]}"])
    check_counters([Counter(found[2], 0)])
    return {"spend": (Cost(found[2], read_number(found[1], "spend", 1, MOST_SPENT)),)}


def spend_clause(*examples: str) -> Clause:
    return Clause(
        examples,
        r"(?:spend|cost)s? (\d{0,9}) ?([^\W\d].*)",
        _read_cost,
        lambda ability, _: [f"spend {cost.amount} {cost.counter}" for cost in ability.spend],
        lambda ability, _: f"It costs {listing((f'{cost.amount} {cost.counter}' for cost in ability.spend), 'and')}.",
    )


def _read_note(found: re.Match[str], _terms: Terms) -> Fields:
    note = found[1].replace('"', "'").strip()
    if found[1][0] == found[1][-1] == '"':
        note = note[1:-1].strip()
    if not 0 < len(note) <= NOTE_LENGTH:
        raise Refusal(f"A `note` has 1 to {NOTE_LENGTH} characters.")
    return {"note": note}


def _write_note(ability: Ability, _terms: Terms) -> list[str]:
    if re.search(r"[][,;()\\]|^[:=]", ability.note):
        return [f'note "{ability.note}"']
    return when(ability.note, f"note {ability.note}")


NOTE = Clause(
    ["note the table judges the rest"],
    r"note[ :=]+(.+)",
    _read_note,
    _write_note,
    lambda ability, _: f"For the table to judge: {ability.note}",
)


# Conflicts: clauses that could not work together, or that together would have two meanings


def rolls(ability: Ability) -> bool:
    return ability.attacks or ability.kind == "spell" or bool(ability.roll)


def refuse_first(*conflicts: tuple[object, str]) -> None:
    """Each conflict is whether it holds, and what to say of it."""
    for holds, cause in conflicts:
        if holds:
            raise Refusal(cause)


def check_conflicts(ability: Ability, score: str, *, casts: bool) -> None:
    """`score` is the game's word for `hits`, and `casts` is whether it has a roll for spells."""
    if ability.always:
        _check_always(ability)
        return
    amounts = [ability.heal, *(grant.modifier for grant in (*ability.give, *ability.take))]
    counts_hits = any(amount and amount.hits for amount in amounts)
    is_rolled = rolls(ability) if casts else bool(ability.roll)
    or_spell = ", or make it a `spell`" if casts else ""
    is_weapon, hurts = ability.kind == "weapon", ability.attacks or ability.track
    several = ability.whom == "area" or ability.targets > 1
    refuse_first(
        (counts_hits and not is_rolled, f"`{score}` needs a roll. Add `roll` and a test{or_spell}."),
        (is_weapon and ability.attack is not None, "A weapon attacks already. Put `attack` on a feat."),
        (is_weapon and ability.trigger, "A weapon is no reaction. Make that a feat, with `attack`."),
        (is_weapon and not ability.actions, "A weapon takes an action. Put `free, attack` on a feat."),
        (ability.attacks and ability.roll, "It cannot both attack and `roll` something else. Keep one."),
        (ability.attacks and ability.whom in ("self", "allies"), f"An attack cannot be on `{ability.whom}`."),
        (hurts and ability.heal, "It would hurt and `heal` the same target. Make that two abilities."),
        (ability.twice and not ability.attacks, "`twice` needs an `attack`."),
        (ability.no_defence and not rolls(ability), "`no defence` needs an `attack`, or a spell."),
        (ability.extra_damage and ability.track, "It has its own damage and a change to the weapon's. Keep one."),
        (ability.extra_damage and ability.attack is None, "`damage +1` changes a weapon's damage. Add `attack`."),
        (ability.trigger and ability.actions != 1, "A reaction takes no action, so leave its actions out."),
        (ability.trigger and several, "A reaction has one target: whoever set it off."),
        (_repeats(cost.counter for cost in ability.spend), "It spends the same counter twice. Add them up."),
    )
    if ability.track and ability.whom == "allies":
        raise Refusal("That would damage your own side.", typed="allies", meant=["area"], hint="Use `area`.")
    by_bearer = [ability.give + ability.take] if ability.whom == "self" else [ability.give, ability.take]
    if any(_repeats(str(grant.condition.slot) for grant in grants) for grants in by_bearer):
        raise Refusal("Two of its conditions have one name, so one would replace the other. Name each.")


def _check_always(ability: Ability) -> None:
    standing = type(ability)(ability.name, ability.kind, always=True, take=ability.take, note=ability.note)
    lasting = any(write_duration(grant.condition) for grant in ability.take)
    worked_out = any(grant.modifier for grant in ability.take)
    refuse_first(
        (ability.kind == "weapon", "A weapon cannot be `always`. Make that a feat."),
        (ability != standing, "An `always` ability is never used, so it has only `take` and `note`."),
        (not (ability.take or ability.note), "`always` needs a `take`, or a `note`."),
        (lasting, "What is `always` in force never ends, so leave out how long it lasts."),
        (worked_out, "An `always` ability is never used, so its modifiers are plain numbers."),
    )


def _repeats(names: Iterable[str]) -> bool:
    keys = [fold(name) for name in names]
    return len(set(keys)) < len(keys)
