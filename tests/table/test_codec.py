"""Nothing that a record holds is left out of the database."""

import msgspec
import pytest

from bot.games.registry import LIBRARY
from bot.table.codec import KINDS, ROWS
from bot.table.records import Character, Record
from engine.counters import Counter
from engine.fights.conditions import Condition

CODEC = LIBRARY.codec


def character_of(game):
    sheet, tracker = game.read_sheet(game.example), game.tracker_type()
    in_play = {"conditions": (Condition("Dazed", -1),), "counters": (Counter("gold", 3),), "hidden": True}
    return Character("a.0", "Ash", game.key, 7, sheet, tracker, notes="Owes a boat.", lent_to=8, **in_play)


def test_every_kind_of_record_can_be_loaded():
    assert set(KINDS.values()) == set(Record.__subclasses__())


@pytest.mark.parametrize("kind", ROWS)
def test_every_field_is_in_one_row(kind):
    stored = [field for fields in ROWS[kind].values() for field in fields]
    assert sorted(["id", *stored]) == sorted(KINDS[kind].__struct_fields__)


@pytest.mark.parametrize("game", LIBRARY.games.values(), ids=LIBRARY.games)
def test_a_character_comes_back_whole(game):
    character = character_of(game)
    rows = msgspec.json.decode(msgspec.json.encode(CODEC.rows(character)))
    assert CODEC.record(Character.KIND, character.id, rows) == character


def test_only_the_rows_that_changed_are_written():
    character = character_of(LIBRARY.games["lazuur"])
    assert list(CODEC.rows(character.updated(counters=()), unlike=character)) == ["tracker"]
    assert list(CODEC.rows(character.updated(name="Bo", notes=""), unlike=character)) == ["character", "sheet"]
