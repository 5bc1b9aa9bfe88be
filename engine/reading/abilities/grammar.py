"""An ability as one line: a kind, a name, the game's own figures, and clauses in square brackets.

A line is read in two steps. Its clauses are told apart at once, so that an unknown word is one fault among a sheet's
others. They get their meaning when the whole sheet is read, since they may name a trait or a weapon that comes later.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar, cast, get_args

from msgspec.structs import replace

from engine.fights.abilities import Ability, Kind
from engine.reading.abilities.amounts import Terms
from engine.reading.abilities.clauses import NOTE, Clause, Fields, check_conflicts, rolls, when
from engine.refusal import Refusal, listing
from engine.text import fold, near_miss, nearest, plain, quote
from engine.traits import CLAUSES, check_ability_count, check_trait_name, titled

A = TypeVar("A", bound=Ability)
S = TypeVar("S")

KINDS: tuple[Kind, ...] = get_args(Kind)
MOST_CLAUSES = 20
CLAUSE_LENGTH = 220
_LINE = re.compile(rf"(?P<kind>{'|'.join(KINDS)})\b[ :=]*(?P<head>[^\[\]]*?) ?(?P<clauses>{CLAUSES})?", re.IGNORECASE)
_CLAUSE = re.compile(r'(?:"[^"]*"|\([^()]*\)|(?<=\d),5(?!\d)|[^,;])+')
_RUNS_ON = re.compile(r"(?:for|until|on|or|need)\b|[+-]", re.IGNORECASE)
"""Begins what is no clause, but the rest of one."""
_REPEATED = ("give", "take", "spend")


class AbilityLine(NamedTuple):
    kind: Kind
    head: str
    """The name, with any figures."""
    clauses: Sequence[str] | None
    """None if it has no square brackets."""


def split_line(entry: str) -> AbilityLine | None:
    """None for an entry that does not begin with a kind."""
    found = _LINE.fullmatch(entry)
    if not found:
        return None
    clauses = None if found["clauses"] is None else split_clauses(found["clauses"][1:-1])
    if clauses == []:
        raise Refusal(f"{quote(entry)} has empty brackets. Say in them what it does, if only with a `note`.")
    return AbilityLine(cast("Kind", found["kind"].lower()), found["head"], clauses)


def split_clauses(text: str) -> list[str]:
    clauses = list(filter(None, map(str.strip, _CLAUSE.findall(plain(text)))))
    if len(clauses) > MOST_CLAUSES:
        raise Refusal(f"An ability has at most {MOST_CLAUSES} clauses.")
    if any(len(clause) > CLAUSE_LENGTH for clause in clauses):
        raise Refusal(f"A clause is at most {CLAUSE_LENGTH} characters long.")
    return clauses


def read_ability_name(typed: str) -> str:
    name = typed.strip(" :=,-")
    check_trait_name(name)
    if not fold(name):
        raise Refusal("An ability needs a name, after its kind.")
    if re.search(r"[,;·•|()\[\]]", name):
        raise Refusal(f"{quote(name)} cannot name an ability. Leave out commas and brackets.")
    return titled(name)


class Grammar(ABC, Generic[A, S]):
    """A game's clauses, in the order in which they are printed."""

    title: str
    clauses: Sequence[Clause]
    terms: Terms
    """Those that hold on any sheet."""
    kinds: Sequence[Kind] = KINDS
    casts = True
    """Whether a spell has a roll of its own."""
    ability_type: type[A]
    catalogue: Mapping[str, Kind] = MappingProxyType({})
    """What can be taken by name alone."""
    bare_kinds: Sequence[Kind] = ()
    """Those that need no clause."""

    @abstractmethod
    def terms_on(self, sheet: S) -> Terms: ...

    def say_kind(self, ability: A) -> str:
        """What an ability of its kind rolls with no clause to say so, as a sentence. Empty if nothing."""
        return ""

    def check(self, ability: A) -> None:
        """Refuses the game's own clauses where they could not work."""

    def write_head(self, ability: A) -> tuple[str, A]:
        """The name with its figures, and the ability without whatever those say."""
        return ability.name, ability

    # Reading

    def is_clause(self, text: str) -> bool:
        return any(clause.match(text) for clause in self.clauses)

    def begins_clause(self, text: str) -> bool:
        """Whether the text is a clause, or was meant as one."""
        word = fold(text).partition(" ")[0]
        return self.is_clause(text) or word in self._openers() or bool(self._slips(word))

    def check_words(self, clauses: Sequence[str]) -> None:
        for place, text in enumerate(clauses):
            if not self.is_clause(text):
                raise self._unknown(text, clauses[:place])

    def completed(self, abilities: Sequence[A], written: Mapping[str, Sequence[str]], sheet: S) -> tuple[A, ...]:
        """A sheet's abilities with the clauses `written` for them, by folded name."""
        check_ability_count(len(abilities))
        terms = self.terms_on(sheet)
        return tuple(self._completed(ability, written.get(fold(ability.name), ()), terms) for ability in abilities)

    def _completed(self, ability: A, clauses: Sequence[str], terms: Terms) -> A:
        """One with no new clauses is read again, so that no change to a sheet takes away a trait that it names."""
        try:
            if clauses:
                return self.with_clauses(ability, clauses, terms)
            self._fields(ability, self.write_clauses(self.write_head(ability)[1]), terms)
        except Refusal as refusal:
            if not clauses:
                raise Refusal(f"{ability.name} would stop working, so change that first. {refusal.cause}") from None
            cause = f"{ability.name}: {refusal.cause}"
            named = Refusal(cause, typed=refusal.typed, meant=refusal.meant, hint=refusal.hint)
            named.cause_lists_meant = refusal.cause_lists_meant
            raise named from None
        return ability

    def with_clauses(self, ability: A, clauses: Sequence[str], terms: Terms) -> A:
        """`ability` is what the head of its line says."""
        fields, blank = self._fields(ability, clauses, terms), self.ability_type(ability.name)
        for name, value in fields.items():
            if getattr(ability, name) not in (value, getattr(blank, name)):
                raise Refusal(f"Its {name.replace('_', ' ')} is given twice. Keep one.")
        ability = replace(ability, **fields)
        if not self.write_clauses(ability):
            raise Refusal("It does nothing. Give it a clause, or a `note` for the table to judge.")
        check_conflicts(ability, terms.score, casts=self.casts)
        self.check(ability)
        self._check_reads_back(replace(blank, **fields), terms)
        return ability

    def _check_reads_back(self, ability: A, terms: Terms) -> None:
        """An export holds only the printed line, so stray quotes or brackets must not change what that says."""
        printed = ", ".join(self.write_clauses(ability))
        with suppress(Refusal):
            fields = self._fields(ability, split_clauses(printed), terms)
            if replace(self.ability_type(ability.name), **fields) == ability:
                return
        raise Refusal(f"{quote(printed)} could be read in two ways. Say it more plainly.")

    def _fields(self, ability: A, clauses: Sequence[str], terms: Terms) -> dict[str, Any]:
        terms = terms._replace(name=ability.name)
        fields: dict[str, Any] = {}
        sources: dict[str, str] = {}
        for place, text in enumerate(clauses):
            for name, value in self._read(text, clauses[:place], terms).items():
                if name in _REPEATED:
                    fields[name] = (*fields.get(name, ()), *value)
                elif fields.setdefault(name, value) != value:
                    raise Refusal(f"{quote(sources[name])} and {quote(text)} say different things. Keep one.")
                sources[name] = text
        return fields

    def _read(self, text: str, before: Sequence[str], terms: Terms) -> Fields:
        try:
            fields = self._read_known(text, terms)
        except Refusal:
            if meant := self._with_commas(text, lambda first: self._reads(first, terms)):
                raise Refusal(f"{quote(text)} needs a comma between its clauses.", typed=text, meant=meant) from None
            raise
        if not fields:
            raise self._unknown(text, before)
        return fields

    def _reads(self, text: str, terms: Terms) -> bool:
        with suppress(Refusal):
            return bool(self._read_known(text, terms))
        return False

    def _read_known(self, text: str, terms: Terms) -> Fields:
        """No fields, if the text is no clause."""
        for clause in self.clauses:
            if found := clause.match(text):
                return clause.read(found, terms)
        return {}

    def _unknown(self, text: str, before: Sequence[str]) -> Refusal:
        openers, meant = self._openers(), self._with_commas(text, self.is_clause)
        word, _, rest = text.partition(" ")
        if fold(word) in openers:
            examples = openers[fold(word)]
            meant += nearest(text, (example for example in examples if not re.search(r"\d", example)))
            forms = listing(f"`{example}`" for example in examples)
            return Refusal(f"I cannot read {quote(text)}. It goes like {forms}.", typed=text, meant=meant)
        cause = f"{quote(text)} is not a clause in {self.title}."
        meant += [f"{slip} {rest}".strip() for slip in self._slips(word) if slip != fold(word)]
        if before and not any(map(self.is_clause, meant)):
            both = f"{before[-1]}, {text}"
            if NOTE.match(before[-1]):
                quoted = f'note "{both[len("note") :].strip(" :=")}"'
                return Refusal(cause, typed=both, meant=[quoted], hint="A note with a comma goes in quotes.")
            if _RUNS_ON.match(text):
                return Refusal(cause, typed=both, meant=[f"{before[-1]} {text}"], hint="Leave out the comma before it.")
        known = listing((f"`{opener}`" for opener in openers), most=len(openers))
        return Refusal(cause, typed=text, meant=meant, hint=f"A clause begins with {known}.")

    def _with_commas(self, text: str, is_whole: Callable[[str], bool]) -> list[str]:
        """The text with a comma after its first clause, if another follows that."""
        for gap in reversed(list(re.finditer(" ", text[:120]))):
            first, rest = text[: gap.start()], text[gap.end() :]
            if fold(rest).partition(" ")[0] in self._openers() and (fold(first) in KINDS or is_whole(first)):
                return [f"{first}, {rest}"]
        return []

    def _slips(self, word: str) -> list[str]:
        words = [*self._openers(), *self.kinds]
        slip = near_miss(word, words) if len(word) > 2 else None
        return [slip] if slip else nearest(word, words)[:1]

    def _openers(self) -> dict[str, list[str]]:
        """The examples, by their first word."""
        openers: dict[str, list[str]] = {}
        for example in self.examples:
            openers.setdefault(example.partition(" ")[0], []).append(example)
        return openers

    # Writing

    @property
    def examples(self) -> list[str]:
        return [example for clause in self.clauses for example in clause.examples]

    def write_clauses(self, ability: A) -> list[str]:
        return [text for clause in self.clauses for text in clause.write(ability, self.terms)]

    def write_line(self, ability: A) -> str:
        """The one form in which a sheet prints it, which reads back the same."""
        head, rest = self.write_head(ability)
        clauses = ", ".join(self.write_clauses(rest))
        return " ".join([ability.kind.title(), head, *when(clauses, f"[{clauses}]")])

    def explain(self, ability: A) -> str:
        """What it does, in plain words."""
        said = [clause.say(ability, self.terms) for clause in self.clauses if clause.write(ability, self.terms)]
        unrolled = when(not (rolls(ability) or ability.always), "Nothing is rolled.")
        return " ".join([self.say_kind(ability), *unrolled, *said]).strip()
