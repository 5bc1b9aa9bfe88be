"""Writing one ability without its line: from loose clauses, from suggestions, or from a form's menus."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, cast

from msgspec.structs import replace

from bot.replies.reply import Choice, Field
from bot.sheets.drafts import read_stats
from bot.table.game import AnyGame
from bot.table.records import AnyCharacter
from engine.fights.abilities import Ability, Kind
from engine.reading.abilities.clauses import NOTE, when
from engine.reading.abilities.grammar import KINDS, AbilityLine, split_clauses, split_line
from engine.reading.sheets.pasted_lines import unmarked
from engine.reading.sheets.sheet_entries import has_figure
from engine.refusal import Refusal, listing
from engine.text import find_one, fold, plain, quote
from engine.traits import CLAUSES, split_traits, titled

CLAUSES_LENGTH = 600
_MOST_ROLLS = 16
_MOST_COUNTERS = 6
_MOST_SUGGESTED, _LONGEST_SUGGESTED = 25, 100
_WHOM = {
    "targets 1": "One target",
    "self": "Yourself",
    "allies": "Your whole side",
    "targets 3": "Up to three targets",
    "area": "Everyone in an area",
}
_EXTRAS = "Costs, limits, and how long (else 3 rounds)"
_USUAL_LENGTH = "for 3 rounds"
_LENGTHS = ("for 1 round", "for 2 rounds", "for 5 rounds", "for 10 rounds", "until end of round", "until end of fight")
_LIMITS = ("once a round", "once a fight", "once a day")


def whole_line(game: AnyGame, typed: str, name: str = "") -> AbilityLine | None:
    """The text as a sheet's line, if it can be nothing else: `Action Surge` is a name, and `spell area` clauses."""
    grammar, entries = game.reader.grammar, split_traits(typed)
    line = split_line(entries[0]) if len(entries) == 1 else None
    if line is None or line.clauses or typed.startswith("•"):
        return line
    if name:
        is_line = fold(line.head).startswith(fold(name)) and not grammar.begins_clause(line.head)
    else:
        is_line = has_figure(line.head) or fold(line.head) in map(fold, grammar.catalogue)
    return line if is_line else None


def with_ability(game: AnyGame, sheet: Any, name: str, does: str) -> tuple[Any, Ability]:
    """The sheet with the ability in the place of any of that name, and the ability.

    `does` is clauses, with its kind among them, or else a whole line, which needs no `name`.
    """
    does = plain(does)
    if does.startswith("`") or does.endswith("\\]"):  # It was copied with its Markdown.
        does = unmarked(does)
    line = whole_line(game, does, name)
    if line and name and not line.head[:1].isalpha():  # It leaves out the name: `spell 3P [area]`.
        does = f"{line.kind} {name} {does.partition(' ')[2]}"
        line = whole_line(game, does, name)
    changed = read_stats(game, does if line else _line_of(game, name, does), sheet)
    if replace(changed, abilities=sheet.abilities) != sheet:
        raise Refusal("That holds more than an ability. Other traits go to `/character set`.")
    head = fold(line.head if line else name)
    named = [ability for ability in changed.abilities if head.startswith(fold(ability.name))]
    ability = max(named, key=lambda each: len(each.name), default=None)
    if ability and (not name or fold(name) == fold(ability.name)):
        return changed, ability
    if ability and line:
        raise Refusal(f"That line is for {ability.name}, and not for {name}.", typed=name, meant=[ability.name])
    raise Refusal(f"{quote(name or does)} cannot name an ability. Leave figures out of its name.")


def _line_of(game: AnyGame, name: str, does: str) -> str:
    kind, brackets, clauses = _parted(does[1:-1] if re.fullmatch(CLAUSES, does) else does)
    if not (clauses or kind in game.reader.grammar.bare_kinds or name in game.reader.grammar.catalogue):
        raise Refusal("Say what it does, after its kind. Leave `does` out for a form, or see `/help abilities`.")
    listed = f"[{', '.join(clauses)}]"
    if not re.fullmatch(CLAUSES, listed):
        raise Refusal("Give clauses with no square brackets, or one whole line as a sheet has it.")
    return " ".join([kind, name, *brackets, *when(clauses, listed)])


def _parted(does: str) -> tuple[Kind, list[str], list[str]]:
    """The kind, whatever stands in round brackets, and the clauses."""
    kinds, brackets, clauses = [], [], []
    for piece in split_clauses(does):
        if fold(piece) in KINDS:
            kinds.append(cast("Kind", fold(piece)))
        elif re.fullmatch(r"\([^()]*\)", piece):
            brackets.append(piece)
        elif (note := NOTE.match(piece)) and '"' not in piece and re.search(r"[][]", piece):
            clauses.append(f'note "{note[1]}"')
        else:
            clauses.append(piece)
    if len(set(kinds)) > 1:
        raise Refusal(f"It cannot be both {listing(map(quote, kinds), 'and')}. Keep one.")
    return next(iter(kinds), "action"), brackets, clauses


def next_clauses(game: AnyGame, character: AnyCharacter | None, typed: str) -> list[str]:
    """The text so far with its last clause completed, or with one more, wherever the clauses would work together."""
    grammar = game.reader.grammar
    terms = grammar.terms_on(character.sheet if character else game.reader.blank)

    def works(does: str) -> bool:
        try:
            kind, _, clauses = _parted(does)
            if clauses:
                grammar.with_clauses(grammar.ability_type("Ability", kind), clauses, terms)
        except Refusal:
            return False
        return True

    def after(done: Sequence[str], clauses: Iterable[str]) -> list[str]:
        used = set(map(fold, done))
        return [", ".join([*done, clause]) for clause in clauses if fold(clause) not in used]

    *done, last = (piece.strip() for piece in plain(typed).split(","))
    lasting = [pattern for pattern in game.ability_guide.patterns if "{length}" in pattern.clauses]
    starts = [pattern.written("", _USUAL_LENGTH) for pattern in lasting]
    known = [*grammar.kinds, *grammar.examples, *starts, *_costs(game, character), *_rolls(game, character)]
    texts = after(done, (clause for clause in known if fold(clause).startswith(fold(last))))
    if fold(last) in KINDS or grammar.is_clause(last):
        texts = [", ".join([*done, last]), *texts, *after([*done, last], known)]
    short = (text for text in dict.fromkeys(texts) if len(text) <= _LONGEST_SUGGESTED)
    return list(islice(filter(works, short), _MOST_SUGGESTED))


def pattern_fields(game: AnyGame, character: AnyCharacter) -> tuple[Field, ...]:
    """The form's fields. Most of their values are clauses."""
    guide, score = game.ability_guide, game.reader.grammar.terms.score
    patterns = {pattern.name.lower(): pattern.name for pattern in guide.patterns}
    ways = {**guide.ways, **{roll: f"An action: {roll}" for roll in _rolls(game, character)}}
    extras = {clause: titled(clause) for clause in (*_costs(game, character), *_LIMITS)}
    extras |= {length: f"Lasts {length}" for length in _LENGTHS}
    hint = "A number, such as 3"
    if score:
        hint += f". Left empty, it is the {score} that you roll, unless it is damage"
    return (
        _menu("What it does", patterns),
        Field("How much", "", 60, hint, required=False),
        _menu("How it is used", ways),
        _menu("On whom", _WHOM),
        Field(_EXTRAS, "", CLAUSES_LENGTH, required=False, choices=_choices(extras), most=4),
    )


def clauses_of(game: AnyGame, answers: Sequence[str]) -> str:
    """What the form's answers come to."""
    chosen, amount, way, whom, extras = (plain(answer) for answer in answers)
    patterns = {pattern.name: pattern for pattern in game.ability_guide.patterns}
    pattern = patterns[find_one(chosen, patterns, "pattern", f"Choose {listing(patterns)}.")]
    if re.search(r"[,;]", amount):
        raise Refusal(f"How much is one amount, such as `3`, and not {quote(amount)}.")
    if not amount and pattern.scales and fold(way) != "action":
        amount = game.reader.grammar.terms.score
    lengths = [extra for extra in split_clauses(extras) if extra in _LENGTHS]
    if len(lengths) > 1:
        raise Refusal("That says twice how long it lasts. Keep one.")
    if lengths and "{length}" not in pattern.clauses:
        raise Refusal(f"{quote(pattern.name)} is over at once, so leave out how long it lasts.")
    if "attack {signed}" in pattern.clauses:  # It brings its own attack, with a modifier.
        way = way.removesuffix("; attack")
    others = [extra for extra in split_clauses(extras) if extra not in _LENGTHS]
    return ", ".join([way, whom, pattern.written(amount, next(iter(lengths), _USUAL_LENGTH)), *others])


def _costs(game: AnyGame, character: AnyCharacter | None) -> list[str]:
    counters = character.counters[:_MOST_COUNTERS] if character else ()
    return list(dict.fromkeys([*game.ability_guide.costs, *(f"spend 1 {counter.name}" for counter in counters)]))


def _rolls(game: AnyGame, character: AnyCharacter | None) -> list[str]:
    traits = game.own_traits(character.sheet)[:_MOST_ROLLS] if character else ()
    return [f"roll {trait}" for trait in traits]


def _menu(label: str, labels: Mapping[str, str]) -> Field:
    return Field(label, next(iter(labels)), choices=_choices(labels))


def _choices(labels: Mapping[str, str]) -> tuple[Choice, ...]:
    return tuple(Choice(label, value) for value, label in labels.items())
