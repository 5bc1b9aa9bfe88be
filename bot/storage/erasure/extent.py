"""What an erasure covers, and what it leaves of a journal entry. The Eraser carries it out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import msgspec
from msgspec.structs import replace
from sqlalchemy import ColumnElement, or_, true

from bot.replies.reply import Rerun
from bot.replies.spans import LIST, Extra, ForGms, Name, Reference, Text, joined, parts_of
from bot.replies.walk import people_in, rewrite
from bot.storage.entry import NOBODY, Change, Created, Deleted, Details, Edit, Entry, Offer, as_json
from bot.storage.models import entries

_WORD = re.compile(r"[\w.]+")
"""A character's id is one, in a key or in a control's id."""
_MOST_CLUES = 50
"""Looking for more would take longer than reading every entry."""
_PARTLY_ERASED = "A change that concerned someone whose data is erased"


@dataclass(frozen=True)
class Erasure:
    """One member's data on a server, or one campaign, or with neither the whole server."""

    member: int | None = None
    characters: tuple[str, ...] = ()
    """The member's, those that they had deleted included."""
    campaign: int | None = None
    revision: int = 0
    """Of the commit that began it. Later entries are none of its business."""

    @classmethod
    def of(cls, row: Any) -> Self:
        return cls(row.member, tuple(msgspec.json.decode(row.characters)), row.campaign, row.revision)

    @property
    def row(self) -> dict[str, object]:
        return {"member": self.member, "campaign": self.campaign, "characters": as_json(self.characters)}

    @property
    def hidden(self) -> ColumnElement[bool]:
        """The entries of which nothing may be shown any more."""
        earlier = entries.c.revision <= self.revision
        if self.member is not None:
            return earlier & (entries.c.member == self.member)
        if self.campaign is not None:
            return earlier & (entries.c.campaign == self.campaign)
        return earlier

    @cached_property
    def keys(self) -> frozenset[str]:
        """Of the member's own records, whatever their kind."""
        return frozenset([str(self.member), *self.characters])

    @property
    def suspect(self) -> ColumnElement[bool]:
        """The entries whose details are worth reading. No other can pass `is_in_details`, and few have a clue."""
        # Characters that were made together differ only after the dot.
        clues = {key.partition(".")[0] for key in self.keys} | {Rerun.tag()}
        if len(clues) > _MOST_CLUES:
            return true()
        return or_(*(entries.c.body.contains(clue) for clue in sorted(clues)))

    def covers(self, key: str) -> bool:
        """Whether a record is the member's. What a fight keeps of a character has the key `channel.character`."""
        return key in self.keys or key.partition(".")[2] in self.keys

    def is_in_row(self, body: str) -> bool:
        """Whether a stored body holds the member's id. One that is damaged counts as one piece of text."""
        try:
            return self._holds_id(msgspec.json.decode(body))
        except msgspec.DecodeError:
            return self._holds_id(body)

    def is_in_details(self, details: Details) -> bool:
        """Whether another member's entry holds something of this one's in its changes or its offers."""
        if details.quotes == self.member or any(map(self._lapses, details.offers)):
            return True
        return any(self.covers(change.key) or self._holds_id(_contents(change)) for change in details.changes)

    def remainder(self, entry: Entry) -> Entry:
        """The entry without the member's part. Their own entry keeps nothing of its own."""
        if self.member is None or entry.revision > self.revision:
            return entry
        if entry.member == self.member:
            return replace(entry, member=NOBODY, channel=None, summary="", details=Details(undoable=False))
        details = self._details_left(entry.details)
        summary: Text = ""
        if entry.details.quotes != self.member:
            summary = joined(map(self._part, parts_of(entry.summary)), LIST)
        if details.changes and entry.summary and not summary:
            summary = _PARTLY_ERASED
        if not summary:
            details = replace(details, dice=())
        return replace(entry, summary=summary, details=details)

    def _details_left(self, details: Details) -> Details:
        changes = tuple(self._without_id(change) for change in details.changes if not self.covers(change.key))
        if details.changes and not changes:
            details = replace(details, emptied=True)
        if details.quotes == self.member:
            details = replace(details, quotes=None)
        offers = tuple(Offer(None, offer.used) if self._lapses(offer) else offer for offer in details.offers)
        undoable_for = tuple(key for key in details.undoable_for if key not in self.keys)
        return replace(details, changes=changes, offers=offers, undoable_for=undoable_for)

    def _part(self, part: Text) -> Text:
        """A part that is about another's character too stays, for that character's history."""
        people = list(people_in(part))
        about_others = any(isinstance(person, Name) and not self._is_theirs(person) for person in people)
        if any(map(self._is_theirs, people)) and not about_others:
            return ""
        return rewrite(part, self._anonymous)

    def _is_theirs(self, span: Name | Reference | ForGms | Extra) -> bool:
        if isinstance(span, Name):
            return span.character in self.keys
        return isinstance(span, Reference) and (span.to, span.id) == ("member", self.member)

    def _anonymous(self, span: Name | Reference | ForGms | Extra) -> Text:
        if self._is_theirs(span):
            return "Someone"
        if isinstance(span, Name) and span.owner == self.member:  # They have since given it away.
            return replace(span, owner=NOBODY)
        if isinstance(span, ForGms):
            return span.otherwise
        return span

    def _without_id(self, change: Change) -> Change:
        """A shared record, such as a fight or a campaign, may hold the id in any field."""
        contents = _contents(change)
        if not self._holds_id(contents):
            return change
        contents = self._replace_id(contents)
        if isinstance(change, Deleted):
            return replace(change, rows=msgspec.Raw(msgspec.json.encode(contents)))
        if isinstance(change, Created):
            return replace(change, rows=contents)
        return replace(change, edits=msgspec.convert(contents, tuple[Edit, ...]))

    @cached_property
    def _id_in_text(self) -> re.Pattern[str]:
        """As in a key, or in a mention that someone typed."""
        return re.compile(rf"\b{self.member}\b")

    def _holds_id(self, value: Any) -> bool:
        for leaf in _leaves(value):
            if leaf == self.member or (isinstance(leaf, str) and self._id_in_text.search(leaf)):
                return True
        return False

    def _replace_id(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {self._replace_id(key): self._replace_id(inner) for key, inner in value.items()}
        if isinstance(value, (list, tuple)):
            return [self._replace_id(inner) for inner in value]
        if isinstance(value, str):
            return self._id_in_text.sub(str(NOBODY), value)
        if value == self.member:
            return NOBODY
        return value

    def _lapses(self, offer: Offer) -> bool:
        """Whether an offer speaks of the member, or holds a command line, where any word may be a name."""
        for leaf in _leaves(msgspec.to_builtins(offer)):
            if leaf in (self.member, Rerun.tag()):
                return True
            if isinstance(leaf, str) and not self.keys.isdisjoint(_WORD.findall(leaf)):
                return True
        return False


def _contents(change: Change) -> Any:
    """The values that a change holds, as plain data."""
    if isinstance(change, Deleted):
        return msgspec.json.decode(change.rows)
    if isinstance(change, Created):
        return msgspec.to_builtins(change.rows)
    return msgspec.to_builtins(change.edits)


def _leaves(value: Any) -> Iterator[object]:
    """Every key, string and number in plain data."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            yield from value
            waiting += value.values()
        elif isinstance(value, (list, tuple)):
            waiting += value
        else:
            yield value
