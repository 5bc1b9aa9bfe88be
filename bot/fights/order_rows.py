"""The order of a fight, and those who have the turn."""

from collections.abc import Sequence

from bot.fights.combat import will_pass
from bot.layouts.tracker_layout import glance
from bot.replies.reply import Block, Body, Captioned, Line
from bot.replies.spans import LIST, Extra, Text, Typable, bold, dotted, joined, listed, number, say
from bot.table import visibility
from bot.table.fights.sides import PARTY_SIDE
from bot.table.fights.turns import acting_fighters, is_down, is_skipped
from bot.table.records import AnyCharacter, Fight
from bot.table.table import Table
from bot.table.visibility import named, players_know, secret
from engine.fights.initiative import Fighter, advance, settle
from engine.traits import titled


def fighter_name(table: Table, fighter: Fighter) -> Text:
    character = table.character(fighter.id)
    if character is None:
        return fighter.name or visibility.SOMEONE
    return secret(character, named(character), visibility.SOMEONE, fact="presence")


def fighters_names(table: Table, fighters: Sequence[Fighter]) -> Text:
    """A list that does not tell the players how many in it are out of their sight."""
    everyone = listed(fighter_name(table, fighter) for fighter in fighters)
    for fighter in fighters:
        if not _shows(table, fighter):
            seen = listed(fighter_name(table, other) for other in fighters if _shows(table, other))
            return secret(table.character(fighter.id), everyone, seen or visibility.SOMEONE, fact="presence")
    return everyone


def order_rows(table: Table, fight: Fight) -> Body:
    """A row for each fighter. Only a GM's private reply has those of downed foes, and of the unseen."""
    acting = {fighter.id for fighter in _seen_or_first(table, _turn_holders(table, fight))}
    return tuple(_row(table, fighter, acting=fighter.id in acting) for fighter in fight.order.fighters)


def pack_name(table: Table, pack: Sequence[Fighter]) -> Text:
    """Of those in it who can be seen: `Wolf 1 and Wolf 2`, or `Wolf 1 to Wolf 4`."""
    seen = _seen_or_first(table, pack)
    if len(seen) > 2:
        return say(fighter_name(table, seen[0]), " to ", fighter_name(table, seen[-1]))
    return listed(fighter_name(table, fighter) for fighter in seen)


def acting_name(table: Table, fight: Fight) -> Text:
    return pack_name(table, _turn_holders(table, fight))


def pack_at_a_glance(table: Table, acting: Sequence[AnyCharacter]) -> Text:
    """Of several, only those whose glance has something to tell."""
    if len(acting) == 1:
        return glance(table, acting[0])
    marked = [character for character in acting if not _is_untouched(table, character)]
    glances = joined((say(named(character), ": ", glance(table, character)) for character in marked), LIST)
    return glances and Extra(glances)


def next_up(table: Table, fight: Fight) -> Text:
    following, _ = settle(
        advance(fight.order), lambda fighter: will_pass(table, fight, fighter) or not _shows(table, fighter)
    )
    if following.acting == fight.order.acting:
        return ""
    able = [fighter for fighter in following.acting_pack if not is_skipped(table, fight, fighter)]
    if not any(_shows(table, fighter) for fighter in able):
        return ""
    return say("Next: ", pack_name(table, able))


def _turn_holders(table: Table, fight: Fight) -> Sequence[Fighter]:
    """Whose turn it is. If none of a pack can take it, it is still the first one's."""
    return acting_fighters(table, fight) or fight.order.acting_pack[:1]


def _seen_or_first(table: Table, pack: Sequence[Fighter]) -> Sequence[Fighter]:
    """Those whom the players can see. If there is none, the first stands for all, which hides how many they are."""
    return [fighter for fighter in pack if _shows(table, fighter)] or pack[:1]


def _shows(table: Table, fighter: Fighter) -> bool:
    return players_know(table.character(fighter.id), "presence")


def _is_untouched(table: Table, character: AnyCharacter) -> bool:
    """Whether a glance at it has nothing to tell."""
    return not character.conditions and character.tracker == table.game_of(character).tracker_type()


def _row(table: Table, fighter: Fighter, *, acting: bool) -> Block:
    character, name = table.character(fighter.id), fighter_name(table, fighter)
    row = say("▶ ", bold(name)) if acting else say("▫ ", name)
    if fighter.score is not None:
        row = say(row, secret(character, say(" ", Typable(number(fighter.score)))))
    row = dotted(row, secret(character, titled(fighter.side), fact="presence"))
    if character is None:
        return Captioned(row, "")
    has_fallen = character.npc and fighter.side != PARTY_SIDE and is_down(table, character)
    if has_fallen or not _shows(table, fighter):
        return Line(secret(character, dotted(row, glance(table, character)), row if acting else ""))
    tells_little = character.npc and _is_untouched(table, character)
    return Captioned(row, Extra(glance(table, character), worth=1 if tells_little else 2))
