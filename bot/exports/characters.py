"""Characters to and from their saved form. What comes in passes the same checks as what is typed."""

from bot.exports.formats import SavedCharacter, SavedCondition, read_part
from bot.table.characters import read_name
from bot.table.game import AnyGame
from bot.table.records.characters import AnyCharacter, Character
from bot.table.sheet_checks import read_modifier, read_stats, write_stats
from bot.table.table import Table
from engine.conditions import Condition
from engine.refusal import Refusal, listing
from engine.text import fold, quote


def save_character(table: Table, character: AnyCharacter) -> SavedCharacter:
    game = table.game_of(character)
    conditions = [
        SavedCondition(it.name, game.write_modifier(it.modifier).replace("−", "-"), it.rounds)
        for it in character.conditions
    ]
    stats, tracker = write_stats(game, character.sheet), game.portable(character.tracker)
    return SavedCharacter(character.name, game.key, stats, tracker, conditions, character.npc)


def restore_character(table: Table, saved: SavedCharacter, owner: int | None, name: str | None = None) -> AnyCharacter:
    """Not yet added to the table. House rules are not applied: the sheet may come from a server with others."""
    name = read_name(name or saved.name)
    try:
        game = game_named(table, saved.game)
        conditions = [
            Condition(read_name(it.name, "condition"), read_modifier(game, it.modifier), it.rounds)
            for it in saved.conditions
        ]
        names = [*game.state_names, *(condition.name for condition in conditions)]
        if len(set(map(fold, names))) < len(names):
            raise Refusal(f"A condition has the name of another, or of one of {game.title}'s own. Rename it.")
        tracker = game.portable(read_part(game.tracker_type, saved.tracker, "tracker"))
        return Character("", name, game.key, owner, read_stats(game, saved.stats), tracker, tuple(conditions))
    except Refusal as refusal:
        raise Refusal(f"{name} cannot be imported. {refusal}") from None


def game_named(table: Table, key: str) -> AnyGame:
    if game := table.library.games.get(fold(key)):
        return game
    raise Refusal(f"{quote(key)} is not a game that I know. Choose {listing(table.library.games)}.")
