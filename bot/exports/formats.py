"""The two JSON formats that people export and import. `docs/data.md` describes them."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, TypeVar

import orjson
from pydantic import Field, ValidationError

from bot.exports.validation import adapter
from bot.table import limits
from engine.refusal import Refusal
from engine.text import quote

VERSION = 1

Snowflake = Annotated[str, Field(pattern=r"^[1-9][0-9]{0,18}$", coerce_numbers_to_str=True)]
"""A string, because many editors would round so long a number."""


@dataclass(frozen=True)
class SavedCondition:
    name: str
    modifier: Annotated[str, Field(max_length=20, coerce_numbers_to_str=True)] = "0"
    rounds: Annotated[int, Field(ge=1, le=limits.ROUNDS)] | None = None


@dataclass(frozen=True)
class SavedCharacter:
    name: str
    game: str
    stats: str
    tracker: Any
    conditions: Annotated[Sequence[SavedCondition], Field(max_length=limits.CONDITIONS)] = ()
    npc: bool = False


@dataclass(frozen=True)
class OwnedCharacter(SavedCharacter):
    owner: Snowflake | None = None
    active: bool = False


@dataclass(frozen=True)
class SavedSettings:
    system: str | None = None
    channel_systems: Annotated[dict[Snowflake, str], Field(max_length=1000)] = field(default_factory=dict)
    rules: dict[str, Annotated[str, Field(coerce_numbers_to_str=True)]] = field(default_factory=dict)


@dataclass(frozen=True)
class CharacterFile:
    character: SavedCharacter

    FORMAT: ClassVar = "tallybones-character"
    COMMAND: ClassVar = "/character import"


@dataclass(frozen=True)
class ServerFile:
    characters: Annotated[Sequence[OwnedCharacter], Field(max_length=limits.CHARACTERS)]
    macros: Annotated[dict[Snowflake, dict[str, str]], Field(max_length=1000)] = field(default_factory=dict)
    settings: SavedSettings = field(default_factory=SavedSettings)

    FORMAT: ClassVar = "tallybones-server"
    COMMAND: ClassVar = "/data import"


FileT = TypeVar("FileT", CharacterFile, ServerFile)
T = TypeVar("T")


def write_file(file: CharacterFile | ServerFile) -> bytes:
    document = {"format": file.FORMAT, "version": VERSION, **vars(file)}
    return orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def read_file(content: bytes, kind: type[FileT]) -> FileT:
    document = _read_json(content)
    if not isinstance(document, dict) or document.get("format") not in (CharacterFile.FORMAT, ServerFile.FORMAT):
        raise Refusal("That is not a Tallybones export. Make one with `/character export` or `/data export`.")
    if document.pop("format") != kind.FORMAT:
        other = ServerFile if kind is CharacterFile else CharacterFile
        raise Refusal(f"That is a `{other.FORMAT}` file. Open it with `{other.COMMAND}`.")
    version = document.pop("version", None)
    if isinstance(version, int) and version > VERSION:
        raise Refusal("That file is from a newer Tallybones. Ask the bot's host to upgrade.")
    if version not in (VERSION, str(VERSION)):
        raise Refusal(f'The file has no `version` that I know. It should say `"version": {VERSION}`.')
    return read_part(kind, document)


def read_part(kind: type[T], data: object, place: str = "") -> T:
    """A key that does not belong is refused: it may be a misspelling, whose value would otherwise be lost."""
    try:
        return adapter(kind).validate_python(data, extra="forbid")  # type: ignore[arg-type, no-any-return]
    except ValidationError as invalid:
        error = invalid.errors()[0]
        where = ".".join(map(str, filter(lambda step: step != "", (place, *error["loc"]))))
        problem = "no such key belongs there" if error["type"].startswith("unexpected") else error["msg"].lower()
        raise Refusal(f"The file is wrong at {quote(where)}: {problem}.") from None


def _read_json(content: bytes) -> Any:
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Refusal(f"That file is not valid JSON. Line {error.lineno}, column {error.colno}: {error.msg}.") from None
    except UnicodeDecodeError:
        raise Refusal("That file is not text in UTF-8 or UTF-16. Save it as UTF-8 and try again.") from None
    except RecursionError:
        raise Refusal("That file is nested too deeply to be a Tallybones export.") from None
    except ValueError:
        raise Refusal("That file holds a number that is too long.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise Refusal(f"The file gives {quote(Counter(key for key, _ in pairs).most_common(1)[0][0])} twice. Keep one.")
    return found
