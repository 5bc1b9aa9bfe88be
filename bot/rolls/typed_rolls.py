"""The options that take a roll: reading what was typed, and suggesting more. One reader serves every command."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Annotated, Literal, TypeAlias

from bot.commands.option_types import FreeText, OneOf, Options, Suggested, Suggestion, among, named_in
from bot.fights.repertoire import ability_in
from bot.replies.reply import Rerun, RichRefusal
from bot.rolls.macros import macro_names, macros_of, spelled_out
from bot.rolls.roll_reader import ParsedRoll, RollReader
from bot.table.records import AnyCharacter, Rolls
from bot.table.table import Table
from bot.table.visibility import called
from engine.dice.budget import REPEATS, ROLL_LENGTH, check_dice
from engine.reading.rolls.requests import Request, check_size, read_requests, reread, take_visibility, write_requests
from engine.reading.rolls.respellings import respellings
from engine.refusal import NeedsSheet, Refusal
from engine.text import fold

Audience: TypeAlias = Literal["public", "secret", "gm"]
Veil = Annotated[Audience, OneOf("Who sees the result", ("public", "secret", "gm"))]


def read_rolls(
    table: Table,
    typed: str,
    character: AnyCharacter | None = None,
    system: str | None = None,
    *,
    by_default: bool = True,
) -> list[ParsedRoll]:
    """Each roll in the text, read and not yet rolled.

    `character` is one that was named; `by_default` lets the caller's own stand in.

    With no `character` or `system`, another game may take what the game in force cannot.
    """
    if character and system and system != character.game:
        raise Refusal(f"{character.name} plays {table.game_of(character).title}. Leave `system` out.")
    game = table.game(character.game if character else system)
    roller = character
    if roller is None and by_default:
        roller = table.characters.default(game)
    reader = RollReader(table, game, roller, chosen=bool(character or system))

    def names() -> list[str]:
        return [*reader.names(), *macro_names(table)]

    try:
        requests: list[Request] = []
        for request in read_requests(typed, names):
            requests += spelled_out(reader, take_visibility(request, names))
            if sum([spelled.repeats for spelled in requests]) > REPEATS:
                raise Refusal(f"One command makes at most {REPEATS} rolls, repeats included.")
        readings = [_read(reader, typed, requests, place) for place in range(len(requests))]
    except NeedsSheet as lack:
        if by_default:
            raise table.characters.missing(game, str(lack)) from None
        raise Refusal(f"{lack} Name a `target`, or give plain dice.") from None
    # A suggestion is often picked before the character is named, and then shows someone else's size.
    if not character:
        check_size(typed, lambda picked: read_rolls(table, picked, None, system, by_default=by_default)[-1].test.size)
    check_dice(sum([reading.dice for reading in readings]))
    return readings


def read_once(
    table: Table,
    typed: str,
    character: AnyCharacter | None = None,
    system: str | None = None,
    *,
    by_default: bool = True,
    may_veil: bool = False,
) -> ParsedRoll:
    """The roll of a command that needs exactly one. If it `may_veil`, it obeys `secret` and `gm` through `veil_of`."""
    reading = only_roll(typed, read_rolls(table, typed, character, system, by_default=by_default))
    request = reading.request
    if request.repeats > 1:
        single = str(request._replace(repeats=1))
        raise Refusal("This takes a single roll.", typed=typed, meant=[single], hint="Leave out the repeat.")
    if request.visibility and not may_veil:
        raise Refusal(f"This roll cannot be kept from the table. Leave `{request.visibility}` out, or use `/roll`.")
    return reading


def only_roll(typed: str, readings: Sequence[ParsedRoll]) -> ParsedRoll:
    if len(readings) > 1:
        veil = next(filter(None, (reading.request.visibility for reading in readings)), None)
        meant = [str(reading.request._replace(visibility=veil)) for reading in readings]
        raise Refusal("This takes one roll at a time.", typed=typed, meant=meant)
    return readings[0]


def veil_of(option: Audience, readings: Sequence[ParsedRoll]) -> Audience:
    """Who sees the reply. A word in any of its rolls counts for them all."""
    veil = option
    for reading in readings:
        asked = reading.request.visibility
        if asked and veil not in ("public", asked):
            raise Refusal("A roll is `secret`, or for the `gm`, but not both. Keep one.")
        veil = asked or veil
    return veil


def _read(reader: RollReader, typed: str, requests: Sequence[Request], place: int) -> ParsedRoll:
    """Suggestions for a whole roll are written back among the rest, so that none loses its `secret` or its repeat."""
    request = requests[place]
    try:
        return reader.read(request)
    except Refusal as refusal:
        if re.match(r"(?i)init(?:iative)?\b", request.body):
            raise Refusal("Initiative is rolled as you join a fight: `/initiative join`.") from None
        if reader.character and (ability := ability_in(reader.table, reader.character, request.body)):
            cause = f"{ability.name} is an ability, which `/use` rolls with its effects."
            use = Rerun("use", {"ability": ability.name, "character": called(reader.table, reader.character)})
            raise RichRefusal(cause, offers=[(f"Use {ability.name}", use)]) from None
        if respelt := respellings(request.body):
            others = refusal.meant if refusal.typed == request.body else ()
            refusal.typed, refusal.meant = request.body, [*respelt, *others]
        if refusal.typed == request.body:
            before, after = requests[:place], requests[place + 1 :]
            refusal.typed = typed
            # A suggestion is only tried if it is short enough to be a roll.
            bodies = [body for body in refusal.meant if len(body) <= ROLL_LENGTH]
            texts = (write_requests([*before, *reread(request, body), *after]) for body in bodies)
            refusal.meant = list(dict.fromkeys(texts))
        raise


_LAST_TERM = re.compile(r"(\d+x |.*(?:[+;] ?| (?:and|with|using|plus) )|)(.*)", re.DOTALL)
_MOST_TRIED = 40
"""Each is read as a roll, and a long text that fits none of a full sheet's traits would try them all."""


def suggest_rolls(table: Table, typed: str, others: Options) -> Iterator[Suggestion]:
    """What was typed comes first if it can be rolled, so that Enter never rolls something else."""
    character = named_in(table, others.get("character"))
    system = others.get("system") if others.get("system") in table.library.games else None
    game = table.game(character.game if character else system)
    rolled = character or table.characters.default(game)
    history = table.records.get(Rolls, str(table.member))
    start, last = _LAST_TERM.fullmatch(typed).groups()  # type: ignore[union-attr]
    traits = list(game.own_traits(rolled.sheet)) if rolled else []
    if rolled and last:
        traits += game.trait_names(rolled.sheet).values()
    candidates = chain(
        among(typed, macros_of(table, table.member)),
        among(typed, history.recent if history and history.campaign == table.campaign else ()),
        (start + trait for trait in among(last, traits)),
    )
    offered = set()
    for place, text in enumerate(chain([typed.strip()], islice(candidates, _MOST_TRIED))):
        # A trait's beginning can be rolled too, but its whole name, next in line, reads better.
        is_half_typed = place == 0 and last.strip().isalpha()
        if is_half_typed or not text or fold(text) in offered:
            continue
        try:
            first, *more = read_rolls(table, text, character, system)
        except Refusal:
            continue
        offered.add(fold(text))
        # A size that is there already is from a suggestion that was picked before.
        sized = not (more or text[0].isdigit() or " · " in text)
        yield (f"{text} · {first.test.size}", text) if sized else text


Roll = Annotated[str, Suggested("What to roll: 5d boon, a trait, 2d6+3 or a macro", suggest_rolls, ROLL_LENGTH)]


RealDice = Annotated[str | None, FreeText("Dice from a real table, in order: 1 5 6", 4000)]
