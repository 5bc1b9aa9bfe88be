"""The JSON Schema of all that is stored. `python -m tests.storage.shapes` writes it to shapes.json."""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import msgspec

import migrations
from bot.catalogue import check_catalogue
from bot.fights.combat import Combat
from bot.games.registry import GAMES
from bot.replies.reply import Action, Body
from bot.replies.spans import Text
from bot.storage.entry import Details
from bot.table.codec import KINDS, ROWS, STORED_AS

FILE = Path(__file__).with_suffix(".json")
RELEASED = Path(__file__).parents[1] / "released"
_NOT_STORED = ("title", "description", "discriminator")


def stored_types():
    """By where each is kept."""
    check_catalogue()  # It loads every cog, and so every action.
    types = {"text": Text, "body": Body, "entry": Details}
    types |= {f"record {kind}": KINDS[kind] for kind in sorted(KINDS)}
    for game in GAMES:
        types |= {f"{game.key} sheet": game.sheet_type, f"{game.key} tracker": game.tracker_type}
        if isinstance(game, Combat):
            types[f"{game.key} effect"] = game.effect_type
    actions = {kind.tag(): kind for kind in _descendants(Action) if _is_stored_action(kind)}
    return types | {f"action {tag}": actions[tag] for tag in sorted(actions)}


def _descendants(parent):
    for child in parent.__subclasses__():
        yield child
        yield from _descendants(child)


def _is_stored_action(kind):
    """The terminal's own buttons do not outlive it, and an action without a tag is only a base for others."""
    module = kind.__module__
    return module.startswith("bot.") and not module.startswith("bot.terminal") and kind.__struct_config__.tag


def schemas_of(types):
    """A struct is named for its tag or the first place that holds it, so renaming a class changes nothing."""
    roots, structs = msgspec.json.schema_components(types.values(), ref_template="{name}")
    places, schemas = {}, {}

    def place_of(struct, place):
        if struct not in places:
            match structs[struct]:
                case {"prefixItems": [{"enum": [tag]}, *_]}:
                    place = f"tagged {tag}"
            assert place not in schemas, f"two shapes would be called {place}"
            places[struct] = place
            schemas[place] = None  # It comes before the structs that it holds.
            schemas[place] = _bare(structs[struct], place, place_of)
        return places[struct]

    for place, root in zip(types, roots, strict=True):
        schemas.setdefault(place, _bare(root, place, place_of))
    return schemas


def _bare(schema, place, place_of):
    """The schema without the names and docstrings of classes."""
    if isinstance(schema, list):
        return [_bare(part, f"{place}.{number}", place_of) for number, part in enumerate(schema)]
    if not isinstance(schema, dict):
        return schema
    kept = {}
    for keyword, value in schema.items():
        if keyword == "$ref":
            kept[keyword] = place_of(value, place)
        elif keyword == "properties":
            kept[keyword] = {name: _bare(field, f"{place}.{name}", place_of) for name, field in value.items()}
        elif keyword == "default":
            kept[keyword] = value
        elif keyword not in _NOT_STORED:
            kept[keyword] = _bare(value, place, place_of)
    return kept


def as_text(schemas):
    """One shape a line, so that a diff shows which changed."""
    entries = {"revision": migrations.HEAD, "rows": ROWS, "stored as": STORED_AS, **schemas}
    rows = [f"{json.dumps(place)}:{json.dumps(schema, separators=(',', ':'))}" for place, schema in entries.items()]
    return "{\n" + ",\n".join(rows) + "\n}\n"


def released_revisions():
    for file in RELEASED.glob("*/database.sqlite"):
        with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as database:
            yield database.execute("SELECT version_num FROM alembic_version").fetchone()[0]


def write(file):
    """Refuses to change the shapes of a revision that a release has shipped."""
    text = as_text(schemas_of(stored_types()))
    if migrations.HEAD in released_revisions() and text != file.read_text(encoding="utf-8"):
        sys.exit(f"Revision {migrations.HEAD} is released. Add one to migrations/versions/, and move HEAD to it.")
    file.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    write(FILE)
