"""How Lazuur's Damage Trackers read."""

from functools import lru_cache
from typing import TypeAlias

from bot.replies.reply import Line, plain_lines, small
from bot.replies.spans import Bar, Colour, Text, bold, dotted, number
from bot.table.game import Health, hurt_in_a_word
from bot.table.records import Character
from bot.table.visibility import secret
from engine.fights.conditions import ATTACK, RESISTANCE
from engine.lazuur.avatar import BOOK_NAMES, Sheet
from engine.lazuur.damage_trackers import (
    BOXES_A_DIE,
    Boxes,
    Tracker,
    can_regain,
    lengths,
    luck_left,
    status,
    wound_penalty,
)
from engine.refusal import listing
from engine.text import fold

Avatar: TypeAlias = Character[Sheet, Tracker]


_COLOURS: dict[str, Colour] = {"Stun": "yellow", "Physical": "red", "Overflow": "purple"}


def show_tracker(character: Avatar) -> tuple[Line, ...]:
    sheet, tracker = character.sheet, character.tracker
    luck = show_luck(character) if can_regain(sheet, tracker) else ""
    shown = _tracker_lines(lengths(sheet), tracker.stun, tracker.physical, tracker.overflow, luck)
    if unset := [name for name in ("Body", "Willpower") if name not in sheet.attributes]:
        return plain_lines(*shown, small(f"{listing(unset, 'and')} not set, so taken as 1"))
    return shown


@lru_cache(maxsize=1024)
def _tracker_lines(length: Boxes, stun: int, physical: int, overflow: int, luck: str) -> tuple[Line, ...]:
    tracker, shown = Tracker(stun, physical, overflow), []
    for name, filled, boxes in _tracks(length, tracker):
        # The figures have a line of their own, since a phone has no room for them beside the boxes.
        shown += [Line(f"{name} {filled}/{boxes}"), Line(Bar(_COLOURS[name], filled, boxes, BOXES_A_DIE))]
    return plain_lines(*shown, dotted(bold(status(length, tracker) or ""), _penalty(tracker), luck))


def health(character: Avatar) -> Health:
    tracker = character.tracker
    return _health(lengths(character.sheet), tracker.stun, tracker.physical, tracker.overflow)


@lru_cache(maxsize=1024)
def _health(length: Boxes, stun: int, physical: int, overflow: int) -> Health:
    """A fight asks this of everyone, several times a command."""
    tracker = Tracker(stun, physical, overflow)
    state = status(length, tracker)
    tracks = (f"{name} {filled}/{boxes}" for name, filled, boxes in _tracks(length, tracker))
    numbers = dotted(*tracks, _penalty(tracker) if wound_penalty(tracker) else "", bold(state or ""))
    worst = max(tracker.stun / length.stun, tracker.physical / length.physical)
    return Health(numbers, state or hurt_in_a_word(worst), down=bool(state), dead=state == "Dead")


def show_luck(character: Avatar) -> str:
    return f"Luck {luck_left(character.sheet, character.tracker)}/{character.sheet.rating('Luck')}"


def where(boxes: Boxes, track: str, amount: int, preposition: str) -> str:
    """Where the boxes went or came from, unless it is just what was asked."""
    if getattr(boxes, track) == amount:
        return ""
    places = [f"{count} {preposition} {name.title()}" for name, count in boxes._asdict().items() if count]
    if amount > sum(boxes):
        places.append(f"{amount - sum(boxes)} beyond the last box")
    return ", ".join(places)


def _penalty(tracker: Tracker) -> str:
    return f"Wound penalty {number(wound_penalty(tracker))}"


def _tracks(length: Boxes, tracker: Tracker) -> list[tuple[str, int, int]]:
    tracks = [("Stun", tracker.stun, length.stun), ("Physical", tracker.physical, length.physical)]
    if tracker.overflow or (tracker.stun >= length.stun and tracker.physical >= length.physical):
        tracks.append(("Overflow", tracker.overflow, length.overflow))
    return tracks


def show_awaited(purpose: str, *concerned: Avatar | None) -> Text:
    """What an assist waits for. A skill that the rules do not list would tell of a sheet."""
    shown: Text = purpose
    if fold(purpose) not in {*BOOK_NAMES, ATTACK, RESISTANCE}:
        for character in filter(None, concerned):
            shown = secret(character, shown, "one skill")
    return shown
