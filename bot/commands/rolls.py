"""Which game reads a roll. One reader serves every command that takes dice."""

from dataclasses import dataclass

from bot.commands.macros import macros_of
from bot.table import visibility
from bot.table.game import AnyGame, System
from bot.table.records.characters import AnyCharacter
from bot.table.rolls import Byline, PreparedRoll
from bot.table.table import Table
from bot.table.visibility import named
from engine.dice.limits import check_dice
from engine.dice.request import Request, check_guessed, check_trailing, read_request
from engine.notation.read import looks_like_notation
from engine.refusal import Ambiguous, NeedsSheet, Refusal, Unreadable, listing
from engine.text import fold


@dataclass(slots=True)
class ParsedRoll:
    """A typed roll, once a game has read it."""

    system: System
    game: AnyGame
    """The system itself, unless that is general notation."""
    test: PreparedRoll
    character: AnyCharacter | None
    request: Request
    """With a macro spelled out, and trailing text moved to the label."""

    def byline(self, *, by_name: bool = False) -> Byline:
        """Who rolled and what for. Plain dice do not name an NPC that the GM has not: it may be yet to appear."""
        character = self.character
        if character and (by_name or self.test.on_sheet or not visibility.is_secret(character)):
            return Byline(named(character), self.request.label)
        return Byline("", self.request.label)


def read_roll(
    table: Table,
    typed: str,
    character: AnyCharacter | None = None,
    system: str | None = None,
    *,
    by_default: bool = True,
) -> ParsedRoll:
    """`character` is one that was named; `by_default` lets the caller's own stand in.

    With no `character` or `system`, another game may take what the game in force cannot.
    """
    if character and system and system != character.game:
        raise Refusal(f"{character.name} plays {table.game_of(character).title}. Leave `system` out.")
    game = table.game(character.game if character else system)
    chosen = bool(character or system)
    character = character or (table.characters.default(game) if by_default else None)
    request = read_request(typed)
    try:
        if macro := _macro(table, request):
            saved, more = macro
            base = _read_anywhere(table, saved, game, character, chosen=chosen).request
            label = _both(base.label, request.label)
            request = read_request(str(Request(base.body + more, base.repeats * request.repeats, label)))
        return _read_anywhere(table, request, game, character, chosen=chosen)
    except NeedsSheet as lack:
        if by_default:
            raise table.characters.missing(game, str(lack)) from None
        raise Refusal(f"{lack} Name a `target`, or give plain dice.") from None


def read_once(
    table: Table,
    typed: str,
    character: AnyCharacter | None = None,
    system: str | None = None,
    *,
    by_default: bool = True,
) -> ParsedRoll:
    """For commands that need exactly one result."""
    reading = read_roll(table, typed, character, system, by_default=by_default)
    if reading.request.repeats > 1:
        raise Refusal(f"This takes a single roll. Leave out `{reading.request.repeats}x`.")
    return reading


def _read_in(table: Table, game: AnyGame, request: Request, character: AnyCharacter | None) -> ParsedRoll:
    """In this game, or as general notation, which every game allows."""
    try:
        return _read_by(table, game, request, game, character)
    except Unreadable as unreadable:
        if isinstance(unreadable, NeedsSheet) or not looks_like_notation(request.body):
            raise
    return _read_by(table, table.library.notation, request, game, character)


def _read_anywhere(
    table: Table, request: Request, game: AnyGame, character: AnyCharacter | None, *, chosen: bool
) -> ParsedRoll:
    try:
        return _read_in(table, game, request, character)
    except Unreadable as unreadable:
        own = chosen or (character and isinstance(unreadable, Ambiguous))
        others = [] if own else _read_by_others(table, request, game, character)
        if len(others) == 1:
            return others[0]
        if others:
            options = listing(f"`system:{other.system.key}`" for other in others)
            raise Refusal(f"{game.title} cannot read that roll, and other games can. Add {options}.") from None
        raise unreadable from None


def _read_by_others(table: Table, request: Request, game: AnyGame, character: AnyCharacter | None) -> list[ParsedRoll]:
    readings = []
    for other in table.library.games.values():
        if other is not game:
            try:
                reading = _read_by(table, other, request, other, table.characters.default(other))
                # A trait of the game in force is no label just because another game does not know it.
                _check_label(table, request.body, reading.test.rest, game, character)
            except Refusal:
                continue
            # Nor is a slip in one of the character's own traits some other game's unranked skill.
            if not (character and reading.test.guessed):
                readings.append(reading)
    return readings


def _read_by(
    table: Table, system: System, request: Request, game: AnyGame, character: AnyCharacter | None
) -> ParsedRoll:
    test = system.read(table, request.body, character)
    if test.guessed:
        check_guessed(test.guessed, table.library.keywords)
    if test.rest:
        _check_label(table, request.body, test.rest, game, character)
        label = _both(test.rest, request.label)
        request = Request(request.body.removesuffix(test.rest).rstrip(",; "), request.repeats, label)
    check_dice(request.repeats * test.dice)
    return ParsedRoll(system, game, test, character, request)


def _check_label(table: Table, body: str, rest: str, game: AnyGame, character: AnyCharacter | None) -> None:
    if rest:
        traits = game.trait_names(character.sheet if character else None)
        check_trailing(body, rest, traits, table.library.keywords, joinable=not looks_like_notation(body))


def _both(label: str, another: str) -> str:
    return " · ".join(filter(None, (label, another)))


def _macro(table: Table, request: Request) -> tuple[Request, str] | None:
    """The caller's macro that the roll begins with, and what follows its name."""
    macros = macros_of(table, table.member)
    if not macros:
        return None
    saved, body = {fold(name): roll for name, roll in macros.items()}, request.body
    for end in range(len(body), 0, -1):
        at_boundary = end == len(body) or body[end] in " ,+-"
        if at_boundary and body[end - 1] not in " ,-" and (roll := saved.get(fold(body[:end]))):
            return read_request(roll), " " + body[end:].lstrip(", ")
    return None
