"""How Lazuur's Damage Trackers read."""

from functools import lru_cache

from bot.games.lazuur.rolls import Avatar
from bot.table.game import Health
from bot.table.markdown import dotted, lines, number, small
from engine.lazuur.luck import can_regain, luck_left
from engine.lazuur.tracker import BOXES_A_DIE, Boxes, Track, Tracker, lengths, status, wound_penalty
from engine.text import listing

_MARKS = {"Stun": "🟨", "Physical": "🟥", "Overflow": "🟪"}


def show_tracker(character: Avatar) -> str:
    sheet, tracker = character.sheet, character.tracker
    length = lengths(sheet)
    state = status(length, tracker)
    luck = show_luck(character) if can_regain(sheet, tracker) else ""
    unset = [name for name in ("Body", "Willpower") if name not in sheet.attributes]
    return lines(
        *[_track(*track) for track in _tracks(length, tracker)],
        dotted(state and f"**{state}**", _penalty(tracker), luck),
        small(f"{listing(unset, 'and')} not set, so taken as 1") if unset else "",
    )


def health(character: Avatar) -> Health:
    length, tracker = lengths(character.sheet), character.tracker
    state = status(length, tracker)
    tracks = (f"{name} {filled}/{boxes}" for name, filled, boxes in _tracks(length, tracker))
    numbers = dotted(*tracks, _penalty(tracker) if wound_penalty(tracker) else "", state and f"**{state}**")
    worst = max(tracker.stun / length.stun, tracker.physical / length.physical)
    return Health(numbers, state or ("Badly hurt" if worst > 0.5 else "Hurt" if worst else "Unhurt"), bool(state))


def show_luck(character: Avatar) -> str:
    return f"Luck {luck_left(character.sheet, character.tracker)}/{character.sheet.rating('Luck')}"


def where(boxes: Boxes, track: Track, amount: int, preposition: str) -> str:
    """Where the boxes went or came from, unless it is just what was asked."""
    if getattr(boxes, track) == amount:
        return ""
    places = [f"{count} {preposition} {name.title()}" for name, count in boxes._asdict().items() if count]
    return ", ".join(places + [f"{amount - sum(boxes)} beyond the last box"] * (amount > sum(boxes)))


def _penalty(tracker: Tracker) -> str:
    return f"Wound penalty {number(wound_penalty(tracker))}"


def _tracks(length: Boxes, tracker: Tracker) -> list[tuple[str, int, int]]:
    tracks = [("Stun", tracker.stun, length.stun), ("Physical", tracker.physical, length.physical)]
    if tracker.overflow or (tracker.stun >= length.stun and tracker.physical >= length.physical):
        tracks.append(("Overflow", tracker.overflow, length.overflow))
    return tracks


@lru_cache(maxsize=1024)
def _track(name: str, filled: int, length: int) -> str:
    boxes = (_MARKS[name] * filled).ljust(length, "⬜")[:length]
    rows = " ".join(boxes[start : start + BOXES_A_DIE] for start in range(0, length, BOXES_A_DIE))
    # On a line of its own, since a phone has no room for it beside the boxes.
    return f"{name} {filled}/{length}\n{rows}"
