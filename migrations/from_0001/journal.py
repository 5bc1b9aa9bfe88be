"""Journal entries, with the buttons that wait in them."""

import json
import re
from collections import defaultdict
from typing import Any

from migrations.from_0001.markdown import UNDONE, Converter
from migrations.from_0001.records import change_of

_PERSONAL = ("seat", "macros")
_LAPSED = ("consent", "net-damage", "perception")
_UNCUT = 100
"""An undo repeats at least this much of a long summary."""


class ServerJournal:
    """One server's entries. It must first meet each character, in the journal's order and then as they stand."""

    def __init__(self, server: int) -> None:
        self._server = server
        self._names: dict[str, set[str]] = defaultdict(set)
        self._owners: dict[str, int | None] = {}
        self._undone: dict[str, int] = {}
        """Whose change each undo took back, by how the undo's summary starts."""

    def meet(self, character: Any) -> None:
        self._names[character["id"]].add(character["name"])
        self._owners.setdefault(character["id"], character["owner"])

    def convert(self, entry: Any) -> tuple[dict[str, Any], list[dict[str, Any]]]:
        """The rows of the entry and of its subjects. Entries must come in order, since characters change hands."""
        for character in characters_changed(entry):
            self._owners[character["id"]] = character["owner"]
        characters = [key for key in (*entry["traces"], *entry["subjects"]) if key in self._names]
        converter = Converter(
            {name: ["name", key, name, self._owners[key], True] for key in characters for name in self._names[key]}
        )
        details = {name: entry[name] for name in ("rank", "dice", "by_dice", "by_hand")}
        details["changes"] = list(map(change_of, entry["changes"]))
        details["offers"] = [{"action": _action(it, converter), "used": it["used"]} for it in entry["offers"]]
        if entry["undone"]:
            self._undone[(UNDONE + entry["summary"])[:_UNCUT]] = entry["member"]
        elif author := self._undone.get(entry["summary"][:_UNCUT]):
            details["quotes"] = author
        row = {name: entry[name] for name in ("id", "revision", "at", "member", "visibility", "undone")}
        row |= {
            "server": self._server,
            "campaign": 0,
            "channel": None,
            "undoable_by": entry["member"] if entry["changes"] and not entry["undone"] else None,
            "summary": as_json(converter.summary(entry["summary"])) if entry["summary"] else None,
            "body": as_json(details),
        }
        return row, self._subjects(entry, characters)

    def _subjects(self, entry: Any, characters: list[str]) -> list[dict[str, Any]]:
        owners = {key: self._owners[key] for key in characters}
        mentioned = re.findall(r"<@(\d+)>", as_json([entry["summary"], entry["offers"]]))
        for member in map(int, [*mentioned, *filter(str.isdecimal, entry["traces"])]):
            if member != entry["member"] and member not in owners.values():
                owners[f"member:{member}"] = member
        changed = set()
        for change in entry["changes"]:
            kind, key = change["kind"], change["key"]
            if kind == "character":
                owners[key] = self._owners[key]
                changed.add(key)
            else:
                owners[f"{kind}:0:{key}"] = int(key) if kind in _PERSONAL else None
                changed.add(f"{kind}:0:{key}")
        place = {"entry": entry["id"], "server": self._server, "revision": entry["revision"]}
        return [
            place
            | {"key": key, "owner": owner, "listed": key in entry["subjects"]}
            | {"change": "undoable" if key in changed else None}
            for key, owner in owners.items()
        ]


def characters_changed(entry: Any) -> list[Any]:
    """Each as it was before, and then after."""
    changes = [change for change in entry["changes"] if change["kind"] == "character"]
    return [record for change in changes for record in (change["before"], change["after"]) if record]


def as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _action(offer: Any, converter: Converter) -> Any:
    kind, data = offer["action"], offer["data"]
    if kind in _LAPSED:
        return None
    if kind in ("reveal", "view"):
        data = {"body": converter.body(data["text"]), "buttons": data["buttons"]}
    elif kind == "page":
        data = {"pages": list(map(converter.body, data["texts"]))}
    elif kind in ("buy", "critical"):
        data = data | {name: converter.text(data[name]) for name in ("caption", "who")}
        data["label"] = re.sub(r"\\(.)", r"\1", data["label"])
    elif kind == "answer":
        side = data["initiator"]
        initiator = {"who": converter.text(side["who"]), "shown": converter.body(side["text"])}
        data = data | {"initiator": initiator | {"character": side["character"], "score": side["score"]}}
    elif kind == "luck":
        data = {"character": data}
    elif kind == "refill":
        data = {"form": data}
    return {"kind": kind, **(data or {})}
