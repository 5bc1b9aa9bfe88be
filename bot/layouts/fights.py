"""The order of a fight."""

from bot.layouts.trackers import glance
from bot.replies.actions import Action
from bot.replies.blocks import Body, Captioned, heading, hint, lines
from bot.replies.reply import Button, Reply
from bot.replies.text import Extra, Typable, bold, dotted, mention, number, say
from bot.table.records.characters import AnyCharacter
from bot.table.records.fights import Fight
from bot.table.table import Table
from bot.table.visibility import named, secret


class NextTurn(Action, frozen=True, tag="next"):
    turn: str


def fight_reply(table: Table, *, before: Body = (), notes: Body = (), ping: bool = False) -> Reply:
    """This channel's fight as it now stands. `ping` calls the player whose turn it is."""
    fight = table.fight
    assert fight
    if not fight.order.fighters:
        return Reply(lines(before, hint("Nobody is in the fight. Join it with `/initiative join`.")))
    acting = table.character(fight.order.acting)
    title = dotted(f"Round {fight.order.round}", say(named(acting), "'s turn") if acting else "")
    players = [acting.owner] if acting and acting.owner and ping else []
    order = [_row(table, fight, character) for character in table.existing(fight.order.ids)]
    body = lines(before, heading(title), *map(mention, players), notes, *order)
    return Reply(body, [Button("Next", NextTurn(fight.turn).id, "primary")], pings=players)


def _row(table: Table, fight: Fight, character: AnyCharacter) -> Captioned:
    score = next(fighter.score for fighter in fight.order.fighters if fighter.id == character.id)
    shown = "" if score is None else secret(character, say(" ", Typable(number(score))))
    if character.id == fight.order.acting:
        row = say("▶ ", bold(named(character)), shown)
    else:
        row = say("▫ ", named(character), shown)
    untouched = not character.conditions and character.tracker == table.game_of(character).tracker_type()
    return Captioned(row, Extra(glance(table, character), 1 if character.npc and untouched else 2))
