"""The export formats, pinned. The files in `formats/` use every key.

A tracker's keys are the fields of an engine class. If a change to one fails these tests, it has changed what people's
files mean: keep old files opening, and then update these files and `docs/data.md`.
"""

import re
from pathlib import Path

import pytest

from bot.exports.formats import OwnedCharacter, SavedCondition, SavedCounter, SavedTemplate
from bot.games.registry import LIBRARY
from bot.table.records import Character, Template
from engine.counters import Counter
from engine.fights.conditions import Condition

FOLDER = Path(__file__).parent / "formats"
MANUAL = (FOLDER.parents[2] / "docs" / "data.md").read_text("utf-8")
EXAMPLES = re.findall(r"```json\n(.*?)```", MANUAL, re.DOTALL)
RENAMED = {"sheet": "stats", "most": "maximum"}


@pytest.mark.parametrize(("command", "name"), [("/character", "character.json"), ("/data", "server.json")])
async def test_a_file_is_written_back_as_it_was_read(gm, command, name):
    await gm(f"{command} import {FOLDER / name}")
    assert (await gm(f"{command} export")).reply.file.content.decode() == (FOLDER / name).read_text("utf-8")


async def test_each_key_means_what_it_did(gm):
    said = await gm(f"/character import {FOLDER / 'character.json'}")
    said.has("Stun 5/12", "Physical 12/12", "Luck 1/3", "Assist +2", "Dazed -1")
    (character,) = [record for (_, kind, _), record in (await gm.group.state()).items() if kind == "character"]
    assert [(condition.rounds, condition.applies, condition.favour) for condition in character.conditions] == [
        (2, "attack", None),
        (None, "Athletics", "boon"),
    ]
    assert [(counter.name, counter.value, counter.most) for counter in character.counters] == [
        ("arrows", 9, 10),
        ("gold", 12, None),
    ]
    assert character.notes == "Owes Trudy a boat.\nFears *geese*."


async def test_the_manuals_examples_open(gm, tmp_path):
    for command, example in zip(("/character", "/data"), EXAMPLES, strict=True):
        (tmp_path / "example.json").write_text(example, "utf-8")
        (await gm(f"{command} import {tmp_path / 'example.json'}")).has("Imported")


@pytest.mark.parametrize(
    ("kind", "saved", "left_out"),
    [
        (Character, OwnedCharacter, {"id", "hidden"}),  # Only a fight hides anyone, and fights are not exported.
        (Condition, SavedCondition, {"anchor", "since", "fight"}),  # These tie it to a fight's turns.
        (Counter, SavedCounter, set()),
        (Template, SavedTemplate, {"id"}),
    ],
)
def test_every_field_is_exported_or_left_out_on_purpose(kind, saved, left_out):
    keys = {RENAMED.get(field, field) for field in kind.__struct_fields__}
    assert keys - set(saved.__struct_fields__) == left_out


@pytest.mark.parametrize(
    "shape", [OwnedCharacter, SavedCondition, *(game.tracker_type for game in LIBRARY.games.values())]
)
def test_the_manual_names_every_key(shape):
    assert [key for key in shape.__struct_fields__ if f"`{key}`" not in MANUAL] == []
