"""Records, and the changes to them that the journal holds."""

from typing import Any


def rows_of(kind: str, record: Any) -> dict[str, Any]:
    """The record as it is now stored, by kind of row."""
    if kind == "character":
        return _character(record)
    if kind == "fight":
        return {kind: {"id": record["id"], "started": record["started"], **record["order"]}}
    if kind == "sighting":  # It was known in every channel.
        return {kind: {"id": record["id"], "names": {"": record["name"]}}}
    return {kind: record}


def change_of(change: dict[str, Any]) -> list[Any]:
    kind, key = change["kind"], change["key"]
    if change["before"] is None:
        return ["created", 0, kind, key]
    before = rows_of(kind, change["before"])
    if change["after"] is None:
        return ["deleted", 0, kind, key, before]
    after = rows_of(kind, change["after"])
    return ["edited", 0, kind, key, [[[row], before[row], after[row]] for row in before if before[row] != after[row]]]


def _character(record: Any) -> dict[str, Any]:
    traits = {name: value for name, value in record["sheet"].items() if name != "version"}
    if record["game"] == "lazuur":
        skills = traits["skills"].items()
        traits["skills"] = {name: [it["ranks"], it["specializations"], it["attribute"]] for name, it in skills}
    return {
        "character": {"name": record["name"], "game": record["game"], "owner": record["owner"]},
        "sheet": {"traits": traits},
        "tracker": {"state": record["tracker"], "conditions": record["conditions"]},
    }
