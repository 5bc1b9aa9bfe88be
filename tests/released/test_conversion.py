"""What the 0.1.0 fixture lacks: a GM's undo of someone else's change, and of a change to several characters."""

import msgspec
import pytest

from bot.replies.walk import words
from bot.storage.erasure.extent import Erasure
from bot.storage.journal_queries import read_entry
from migrations.from_0001.journal import ServerJournal
from migrations.from_0002.macros import with_modifiers

GM, ANA, BEN = 101, 102, 103
COLUMNS = ("id", "campaign", "revision", "at", "member", "channel", "visibility", "undone", "summary")


def undo_of(member, summary):
    """The GM's undo of that change, as converted."""
    journal = ServerJournal(1)
    journal.meet({"id": "a.0", "name": "Ash", "owner": ANA})
    journal.meet({"id": "b.0", "name": "Bryn", "owner": BEN})
    entry = {"id": 1, "revision": 1, "at": 0, "visibility": "public", "rank": 0, "by_dice": False, "by_hand": False}
    entry |= {"dice": [], "changes": [], "offers": [], "subjects": [], "traces": ["a.0", "b.0"]}
    journal.convert(entry | {"member": member, "summary": summary, "undone": True})
    row, _ = journal.convert(entry | {"member": GM, "summary": f"Undone: {summary}", "undone": False})
    return read_entry([*(row[name] for name in COLUMNS), None, row["body"]])


def without_ana(entry):
    return Erasure(ANA, ("a.0",), revision=9).remainder(entry)


def test_what_is_left_of_an_undo_still_says_that_it_is_one():
    left = without_ana(undo_of(GM, "Ash takes 5 Stun; Bryn takes 5 Stun"))
    assert words(left.summary) == "Undone: Bryn takes 5 Stun"


def test_an_undo_loses_the_words_of_a_member_who_is_erased():
    assert words(without_ana(undo_of(BEN, "Saved quietly")).summary) == "Undone: Saved quietly"
    left = msgspec.json.encode(without_ana(undo_of(ANA, "Saved quietly")))
    assert b"quietly" not in left
    assert str(ANA).encode() not in left


@pytest.mark.parametrize("saved", ["1d20 # times 2", "5d # drop lowest", "2d6 # fire"])
def test_a_label_that_was_never_a_modifier_stays_a_label(saved):
    assert with_modifiers({"mine": saved}) == {"mine": saved}
