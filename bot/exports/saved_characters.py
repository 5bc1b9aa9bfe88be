"""Characters and templates to and from their saved form. What comes in passes the same checks as what is typed."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from msgspec.structs import asdict

from bot.exports.formats import SavedCharacter, SavedCondition, SavedCounter, SavedTemplate, read_part
from bot.sheets.drafts import read_stats, write_stats
from bot.table.characters.newcomers import read_stored_name
from bot.table.game import AnyGame
from bot.table.records import AnyCharacter, Character, Template
from bot.table.table import Table
from engine.counters import Counter, check_counters
from engine.fights.conditions import Condition
from engine.reading.condition_text import MOST_TICK, ConditionVocabulary, read_condition_modifier
from engine.refusal import Refusal, listing
from engine.text import fold, plain, quote
from engine.traits import read_notes


def save_character(table: Table, character: AnyCharacter) -> SavedCharacter:
    game = table.game_of(character)
    return SavedCharacter(
        name=character.name,
        game=game.key,
        stats=write_stats(game, character.sheet),
        tracker=game.portable(character.tracker),
        conditions=[_save_condition(game, condition) for condition in character.conditions],
        counters=_save_counters(character.counters),
        notes=character.notes,
        npc=character.npc,
    )


def restore_character(table: Table, saved: SavedCharacter, owner: int | None, name: str | None = None) -> AnyCharacter:
    """Not yet added to the table. House rules are not applied: the sheet may come from a server with others."""
    name = read_stored_name(name or saved.name)
    while plain(name).startswith("-"):  # In a list of targets, a minus would leave the character out.
        name = name[1:].lstrip()
    with importing(quote(name)):
        game = game_named(table, saved.game)
        sheet = _read_sheet(game, saved.stats)
        return Character(
            id="",
            name=name,
            game=game.key,
            owner=owner,
            sheet=sheet,
            tracker=game.portable(read_part(game.tracker_type, saved.tracker, "tracker")),
            conditions=_restore_conditions(game, sheet, saved.conditions),
            notes=read_notes(saved.notes),
            counters=_restore_counters(saved.counters),
        )


def save_template(table: Table, template: Template) -> SavedTemplate:
    stats = write_stats(table.library.games[template.game], template.sheet)
    return SavedTemplate(template.name, template.game, stats, template.notes, _save_counters(template.counters))


def restore_template(table: Table, saved: SavedTemplate) -> Template:
    name = read_stored_name(saved.name)
    with importing(f"The bestiary's {quote(name)}"):
        game = game_named(table, saved.game)
        sheet, counters = _read_sheet(game, saved.stats), _restore_counters(saved.counters)
        return Template(fold(name), name, game.key, sheet, read_notes(saved.notes), counters)


def game_named(table: Table, key: str) -> AnyGame:
    if game := table.library.games.get(fold(key)):
        return game
    raise Refusal(f"{quote(key)} is not a game that I know. Choose {listing(table.library.games)}.")


@contextmanager
def importing(what: str) -> Iterator[None]:
    """A refusal inside says what it is about. Its corrections stay words, since no button can change a file."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{what} cannot be imported. {refusal}") from None


@lru_cache(maxsize=8)
def _read_sheet(game: AnyGame, stats: str) -> Any:
    """Reading is most of an import's work, and copies of an NPC come in a row."""
    return read_stats(game, stats)


def _save_counters(counters: tuple[Counter, ...]) -> list[SavedCounter]:
    return [SavedCounter(counter.name, counter.value, counter.most) for counter in counters]


def _restore_counters(saved: list[SavedCounter]) -> tuple[Counter, ...]:
    counters = tuple(Counter(name=plain(kept.name), value=kept.value, most=kept.maximum) for kept in saved)
    check_counters(counters)
    return counters


def _save_condition(game: AnyGame, condition: Condition) -> SavedCondition:
    fields = {field: getattr(condition, field) for field in SavedCondition.__struct_fields__}
    fields["modifier"] = game.condition_vocabulary(None).write_modifier(condition.modifier).replace("−", "-")
    return SavedCondition(**fields)


def _restore_conditions(game: AnyGame, sheet: object, saved: list[SavedCondition]) -> tuple[Condition, ...]:
    conditions = tuple(_restore_condition(condition, game.condition_vocabulary(sheet)) for condition in saved)
    effects = {(fold(condition.name), condition.applies, condition.weapons) for condition in conditions}
    reserved = set(map(fold, game.state_names))
    if len(effects) < len(conditions) or any(name in reserved for name, _, _ in effects):
        raise Refusal(f"A condition has the name of another, or of one of {game.title}'s own. Rename it.")
    return conditions


def _restore_condition(saved: SavedCondition, vocabulary: ConditionVocabulary) -> Condition:
    """It may apply to any name, since a trait may have left the sheet since."""
    if saved.favour and not vocabulary.has_favour:
        raise Refusal(f"{vocabulary.title} has no Boon or Bane, so a condition has no `favour`.")
    if saved.tick and (saved.tick.track not in vocabulary.tracks or not 1 <= saved.tick.amount <= MOST_TICK):
        raise Refusal(f"A condition's `tick` is 1 to {MOST_TICK}, on a track that {vocabulary.title} has.")
    if saved.rounds and saved.until:
        raise Refusal("A condition has `rounds` or `until`, and not both.")
    if strange := [kind for kind in saved.weapons if kind not in vocabulary.weapons.values()]:
        raise Refusal(f"{quote(strange[0])} is no kind of weapon or reach in {vocabulary.title}.")
    applies = None
    if saved.applies:
        spellings = {**(vocabulary.traits or {}), **{purpose: purpose for purpose in vocabulary.purposes}}
        applies = spellings.get(fold(saved.applies)) or read_stored_name(saved.applies, "trait's name")
    fields = asdict(saved)
    fields["name"] = read_stored_name(saved.name, "condition")
    fields["modifier"] = read_condition_modifier(str(saved.modifier) or "0", vocabulary)
    fields["applies"] = applies
    if saved.lasts:
        fields["lasts"] = read_stored_name(saved.lasts, "length of time")
    return Condition(**fields)
