"""Which characters a name, a pattern or a range stands for, among those that the caller may know of."""

import re
from collections import defaultdict
from collections.abc import Iterable
from fnmatch import translate
from functools import cached_property

from bot.table import visibility
from bot.table.records import AnyCharacter
from bot.table.scope import Scope
from engine.reading.character_names import PARTY, Item, Range, meant_by, numbered, words_of
from engine.refusal import Ambiguous, Refusal, listing
from engine.text import could_be, fold, nearest, plain, quote

_SEE_LIST = "See `/character list`."
_MOST_WORDS = 8


def natural(key: str) -> tuple[str, int, str]:
    """What folded names are sorted by, so that Wolf 2 comes before Wolf 10."""
    return key.rstrip("0123456789"), len(key), key


class Lookup:
    """The names that the caller knows. It sorts and suggests by those, which may not be what an NPC is called now."""

    def __init__(self, scope: Scope) -> None:
        self._scope, self._known = scope, visibility.known(scope)

    def is_name(self, text: str) -> bool:
        """Whether the text is a whole name. One with a minus before it is left out of a list."""
        return fold(text) in self._known and not plain(text).startswith("-")

    def candidates(self, text: str) -> list[AnyCharacter]:
        """Everyone whom one name could mean."""
        return [self._known[key] for key in self._keys(text)]

    def one(self, text: str, typed: str) -> AnyCharacter:
        """`typed` is the stretch that a correction replaces."""
        keys = self._keys(text)
        if len(keys) > 1:
            refusal = could_be(text, self._names(sorted(keys, key=natural)))
            refusal.typed = typed
            raise refusal
        if not keys:
            raise self._unknown(text, typed)
        return self._known[keys[0]]

    def matching(self, item: Item) -> list[AnyCharacter]:
        """The characters who fit a pattern with stars."""
        fits = re.compile(translate(re.sub(r"[\[?]", r"[\g<0>]", fold(item.text)))).match
        if keys := [key for key in self._known if fits(key)]:
            return [self._known[key] for key in sorted(keys, key=natural)]
        packs = [f"{stem}*" for stem in self._stems(self._packs)]
        meant = nearest(item.text, packs) or nearest(item.text, self._names(self._known))
        raise Refusal(f"No name matches {quote(item.text)}.", typed=item.typed, meant=meant, hint=_SEE_LIST)

    def within(self, wanted: Range, item: Item) -> list[AnyCharacter]:
        """Those of a pack whose numbers are in the range. It may have gaps, where some have been deleted."""
        packs = self._packs
        stems = meant_by(wanted.stem, packs) if wanted.stem else list(packs)
        if len(stems) == 1:
            keys = [key for number, key in sorted(packs[stems[0]]) if wanted.first <= number <= wanted.last]
            if keys:
                return [self._known[key] for key in keys]
            raise Refusal(f"Nobody here is among {quote(item.text)}.", hint=_SEE_LIST)
        names = self._stems({stem: packs[stem] for stem in stems}) or nearest(wanted.stem, self._stems(packs))
        meant = [f"{name} {wanted.first}-{wanted.last}" for name in names]
        if stems:
            raise Ambiguous(f"{quote(item.text)} could be {listing(meant)}.", typed=item.typed, meant=meant)
        raise Refusal(f"Nobody here is among {quote(item.text)}.", typed=item.typed, meant=meant, hint=_SEE_LIST)

    def check_is_no_plural(self, item: Item) -> None:
        """In a list, `wolves` may well mean `Wolf*`."""
        key = fold(item.text)
        singulars = {key.removesuffix("s"), key.removesuffix("es"), re.sub("ves$", "f", key)} - {key}
        if singulars and not self._keys(item.text):
            packs = {stem: pack for stem, pack in self._packs.items() if stem in singulars}
            if meant := [f"{stem}*" for stem in self._stems(packs)]:
                raise Refusal(f"Nobody here is called {quote(item.text)}.", typed=item.typed, meant=meant)

    def _keys(self, text: str) -> list[str]:
        if plain(text).startswith("-"):
            return []
        keys = meant_by(text, self._known)
        bare, mark = visibility.without_mark(text)
        if mark and not keys:
            return [key for key in meant_by(bare, self._known) if visibility.mark_of(self._known[key]) == mark]
        return keys

    @cached_property
    def _packs(self) -> dict[str, list[tuple[int, str]]]:
        """The numbers and folded names of numbered characters, by what stands before the number."""
        packs = defaultdict(list)
        for key in self._known:
            if found := numbered(visibility.without_mark(key)[0]):
                packs[found[0]].append((found[1], key))
        return packs

    def _stems(self, packs: dict[str, list[tuple[int, str]]]) -> list[str]:
        names = self._names(pack[0][1] for pack in packs.values())
        return [found[0] for name in names if (found := numbered(visibility.without_mark(name)[0]))]

    def _names(self, keys: Iterable[str]) -> list[str]:
        return visibility.each_called(self._scope, [self._known[key] for key in keys])

    def _unknown(self, text: str, typed: str) -> Refusal:
        names = self._names(sorted(self._known, key=natural))
        meant = self._with_commas(text) or nearest(text, [*names, PARTY])
        return Refusal(f"Nobody here is called {quote(text)}.", typed=typed, meant=meant, hint=_SEE_LIST)

    def _with_commas(self, text: str) -> list[str]:
        """`Ana, Bo`, for `ana bo`."""
        words = text.split()
        if not 1 < len(words) <= _MOST_WORDS or any(word.isdecimal() for word in words_of(text)):
            return []
        found = [self._keys(word) for word in words]
        if any(len(keys) != 1 for keys in found):
            return []
        return [", ".join(self._names(dict.fromkeys(keys[0] for keys in found)))]
