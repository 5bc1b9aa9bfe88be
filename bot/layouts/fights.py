"""The order of a fight."""

from collections.abc import Sequence

from bot.replies.trackers import captioned, glance
from bot.table.markdown import dotted, fits, lines, mention, number
from bot.table.records import AnyCharacter, Fight
from bot.table.reply import Button, Reply
from bot.table.table import Table


def fight_reply(table: Table, *, before: str = "", notes: Sequence[str] = (), ping: bool = False) -> Reply:
    """This channel's fight as it now stands. `ping` calls the player whose turn it is."""
    fight = table.fight
    assert fight
    acting = table.characters.get(fight.order.acting)
    heading = dotted(f"Round {fight.order.round}", f"{table.name(acting, aside=not ping)}'s turn" if acting else "")
    if not fight.order.fighters:
        return Reply(lines(before, "-# Nobody is in the fight. Join it with `/initiative join`."))
    player = acting.owner if acting and ping else None
    top = lines(before, f"### {heading}", mention(player) if player else "", *notes)
    everyone = table.characters.existing(fight.order.ids)
    order = [_row(table, fight, character) for character in everyone]
    glances = [glance(table, character) for character in everyone]
    text = lines(top, *map(captioned, order, glances))
    if not fits(text):  # Those with something to tell keep their line whole.
        text = lines(
            top,
            *(captioned(row, it * _marked(table, who)) for row, it, who in zip(order, glances, everyone, strict=True)),
        )
    if not fits(text):
        text = lines(top, *order)
    return Reply(text, [Button("Next", f"next:{fight.turn}", "primary")], ping=player)


def _row(table: Table, fight: Fight, character: AnyCharacter) -> str:
    score = next(fighter.score for fighter in fight.order.fighters if fighter.id == character.id)
    name = table.name(character, aside=True)
    shown = "" if score is None or character.npc else f" `{number(score)}`"
    return f"▶ **{name}**{shown}" if character.id == fight.order.acting else f"▫ {name}{shown}"


def _marked(table: Table, character: AnyCharacter) -> bool:
    return bool(
        not character.npc or character.conditions or character.tracker != table.game_of(character).tracker_type()
    )
