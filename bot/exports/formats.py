"""The two JSON formats that people export and import. `docs/data.md` describes them.

Each version only adds keys, with defaults, so that one set of shapes reads them all.
Anyone may have written a file, so it is read within bounds, and a refusal says where it is wrong.
"""

import json
import re
from collections import Counter
from collections.abc import Callable
from json.decoder import JSONArray, JSONObject  # type: ignore[attr-defined]
from json.scanner import py_make_scanner  # type: ignore[attr-defined]
from typing import Annotated, Any, ClassVar, Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from bot.table import limits
from engine.fights.conditions import Tick, Until
from engine.reading.condition_text import MOST_ROUNDS
from engine.refusal import Refusal
from engine.text import quote

T = TypeVar("T")
_Scan: TypeAlias = Callable[[str, int], tuple[Any, int]]

VERSION = 3
_VERSIONS = (1, 2, 3, "1", "2", "3")

MOST_ENTRIES = 5000
"""In one list or object."""
_LONGEST_WORD = 200
"""A key or a name."""
_UNKNOWN_KEY = re.compile(r"Object contains unknown field `(.*)`", re.DOTALL)
_PLACE = re.compile(r" - at (?:`key` in )?`\$")
_BYTES_A_VALUE = 16
"""No line of an export is shorter, so none that fits its limit in bytes has too many values."""

# These lengths only spare the real checks, which have better words, from working through megabytes.
Word: TypeAlias = Annotated[str, Meta(max_length=_LONGEST_WORD)]
Passage: TypeAlias = Annotated[str, Meta(max_length=8000)]
Id: TypeAlias = Word | int
"""One of Discord's. It is written as a string, because many editors would round so long a number."""


class Saved(Struct, forbid_unknown_fields=True):
    """The base of all that a file holds."""


class SavedCondition(Saved):
    name: Word
    modifier: Word | int | float = "0"
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] | None = None
    applies: Word | None = None
    favour: Literal["boon", "bane"] | None = None
    lasts: Word = ""
    until: Until | None = None
    tick: Tick | None = None
    weapons: Annotated[tuple[Word, ...], Meta(max_length=30)] = ()


class SavedCounter(Saved):
    name: Word
    value: int
    maximum: int | None = None


class SavedTemplate(Saved):
    name: Word
    game: Word
    stats: Passage
    notes: Passage = ""
    counters: list[SavedCounter] = field(default_factory=list)


class SavedCharacter(Saved):
    name: Word
    game: Word
    stats: Passage
    tracker: Any
    conditions: Annotated[list[SavedCondition], Meta(max_length=limits.CONDITIONS)] = field(default_factory=list)
    counters: list[SavedCounter] = field(default_factory=list)
    notes: Passage = ""
    npc: bool = False


class OwnedCharacter(SavedCharacter):
    owner: Id | None = None
    active: bool = False
    lent_to: Id | msgspec.UnsetType = msgspec.UNSET


class SavedSettings(Saved):
    system: Word | None = None
    channel_systems: dict[str, Word] = field(default_factory=dict)
    rules: dict[str, Word | int] = field(default_factory=dict)


class Contents(Saved, kw_only=True):
    """What any campaign has, a server's first included."""

    characters: list[OwnedCharacter] = field(default_factory=list)
    bestiary: list[SavedTemplate] = field(default_factory=list)
    settings: SavedSettings = field(default_factory=SavedSettings)


class SavedCampaign(Contents):
    name: Word
    gms: list[Id] = field(default_factory=list)
    channels: list[Id] = field(default_factory=list)


class CharacterFile(Saved):
    character: SavedCharacter
    version: int = VERSION

    FORMAT: ClassVar = "tallybones-character"
    COMMAND: ClassVar = "/character import"
    MOST_BYTES: ClassVar = limits.CHARACTER_FILE_BYTES


class ServerFile(Contents, kw_only=True):
    """Its own contents are those of the server's first campaign."""

    macros: dict[str, Any] = field(default_factory=dict)
    """By member. Each one's are checked when their turn comes, since all at once would be one long step."""
    campaigns: list[SavedCampaign] = field(default_factory=list)
    server: Id | None = None
    """Where it was made, and so where its channels are."""
    version: int = VERSION

    FORMAT: ClassVar = "tallybones-server"
    COMMAND: ClassVar = "/data import"
    MOST_BYTES: ClassVar = limits.SERVER_FILE_BYTES


FileT = TypeVar("FileT", CharacterFile, ServerFile)


def write_file(file: CharacterFile | ServerFile) -> bytes:
    return write_part({"format": file.FORMAT, "version": VERSION, **msgspec.structs.asdict(file)}) + b"\n"


def write_part(part: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(part), indent=2)


def read_file(content: bytes, kind: type[FileT]) -> FileT:
    document = _read_json(content, kind.MOST_BYTES // _BYTES_A_VALUE)
    if not isinstance(document, dict) or document.get("format") not in (CharacterFile.FORMAT, ServerFile.FORMAT):
        raise Refusal("That is not a Tallybones export. Make one with `/character export` or `/data export`.")
    if document.pop("format") != kind.FORMAT:
        other = ServerFile if kind is CharacterFile else CharacterFile
        raise Refusal(f"That is a `{other.FORMAT}` file. Open it with `{other.COMMAND}`.")
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Refusal("That file is from a newer Tallybones. Ask the bot's host to upgrade.")
    if version not in _VERSIONS:
        raise Refusal(f'The file has no `version` that I know. It should say `"version": {VERSION}`.')
    return read_part(kind, document)


def read_part(kind: type[T], data: object, place: str = "") -> T:
    """The data as that type, or a refusal at its first fault. `place` is where the data lies in the file."""
    try:
        return msgspec.convert(data, kind, strict=False)
    except msgspec.ValidationError as invalid:
        problem, *path = _PLACE.split(str(invalid), maxsplit=1)
        place += "".join(path).removesuffix("`")
        if unknown := _UNKNOWN_KEY.fullmatch(problem):
            # It may be a misspelling, whose value would otherwise be lost.
            raise _wrong_at(f"{place}.{unknown[1]}", "no such key belongs there") from None
        raise _wrong_at(place, problem[0].lower() + problem[1:]) from None
    except UnicodeEncodeError:
        raise _wrong_at(place, "it holds half of a character, written as an escape") from None


def read_id(saved: Id, whose: str) -> int:
    if re.fullmatch(r"[1-9][0-9]*", str(saved)) and int(saved) < 1 << 63:
        return int(saved)
    raise Refusal(f"{quote(str(saved))} is not the id of {whose}. Discord's Copy ID gives one.")


def _wrong_at(place: str, problem: str) -> Refusal:
    where = quote(place.lstrip(".")) if place else "its top level"
    return Refusal(f"The file is wrong at {where}: {problem}.")


def _read_json(content: bytes, most_values: int) -> Any:
    try:
        return json.loads(content, cls=_CountingDecoder, most_values=most_values)
    except json.JSONDecodeError as error:
        raise Refusal(f"That file is not valid JSON. Line {error.lineno}, column {error.colno}: {error.msg}.") from None
    except UnicodeDecodeError:
        raise Refusal("That file is not text in UTF-8 or UTF-16. Save it as UTF-8 and try again.") from None
    except RecursionError:
        raise Refusal("That file is nested too deeply to be a Tallybones export.") from None
    except ValueError:
        raise Refusal("That file holds a number that is too long.") from None


class _CountingDecoder(json.JSONDecoder):
    """The standard library's decoder as written in Python, counting each value before it is built.

    A decoder in C would build all of a file before any check, and hold up every other thread until it had.
    """

    def __init__(self, most_values: int) -> None:
        super().__init__(object_pairs_hook=_checked_object)
        self._most_values, self._values = most_values, 0
        self.parse_array, self.parse_object = self._array, self._object
        self.scan_once = py_make_scanner(self)

    def _array(self, start: tuple[str, int], scan: _Scan) -> Any:
        return JSONArray(start, self._counting(scan))

    def _object(self, start: tuple[str, int], strict: bool, scan: _Scan, *hooks: object) -> Any:
        return JSONObject(start, strict, self._counting(scan), *hooks)

    def _counting(self, scan: _Scan) -> _Scan:
        entries = 0

        def scan_entry(text: str, start: int) -> tuple[Any, int]:
            nonlocal entries
            entries += 1
            self._values += 1
            if entries > MOST_ENTRIES:
                raise Refusal(f"That file has a list of more than {MOST_ENTRIES:,} entries, which no export has.")
            if self._values > self._most_values:
                raise Refusal(f"That file has more than {self._most_values:,} values, which no export has.")
            return scan(text, start)

        return scan_entry


def _checked_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if any(len(key) > _LONGEST_WORD for key in found):
        raise Refusal(f"That file has a key of more than {_LONGEST_WORD} characters, which no export has.")
    if len(found) < len(pairs):
        ((repeated, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise Refusal(f"The file gives {quote(repeated)} twice. Keep one.")
    return found
