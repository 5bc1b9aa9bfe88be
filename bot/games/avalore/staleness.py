"""What a result that is waiting for Apply rests on."""

from collections.abc import Mapping
from zlib import crc32

from bot.games.avalore.scene import Adventurer
from engine.avalore.exchange import Effect
from engine.avalore.sheet_text import write_sheet
from engine.avalore.stealth import hidden_from
from engine.conditions import condition_parts


def target_grounds(target: Adventurer, attacker: Adventurer) -> dict[str, int]:
    """HP is no part of it, so that several blows can wait at once."""
    tracker = target.tracker
    return _checksums(
        {
            **_position(target),
            "defence": tracker.stance,
            "cover": hidden_from(tracker, attacker.id),
            "conditions": condition_parts(target.conditions),
        }
    )


def attacker_grounds(attacker: Adventurer, effect: Effect) -> dict[str, int]:
    """A blow that has been struck stands whatever the attacker does next, but a hold needs them still in place."""
    facts = _position(attacker)
    return _checksums(facts if effect.outcome in ("grappled", "disarmed") else {"sheet": facts["sheet"]})


def changed(then: Mapping[str, int], now: Mapping[str, int]) -> list[str]:
    return [name for name, checksum in now.items() if then.get(name) != checksum]


def _position(character: Adventurer) -> dict[str, object]:
    tracker = character.tracker
    return {
        "sheet": write_sheet(character.sheet),
        "posture": tracker.prone,
        "grapples": (tracker.holding, tracker.held_by),
    }


def _checksums(facts: Mapping[str, object]) -> dict[str, int]:
    """Enough to tell a change by, without copying a sheet into the journal."""
    return {name: crc32(repr(fact).encode()) for name, fact in facts.items()}
