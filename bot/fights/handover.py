"""What follows any change to a fight: a spent turn ends, the next card comes up, and whoever is needed is called.

No command knows of this. It is all worked out from the records as they were, and as the command leaves them.
"""

from bot.fights.cards import CardLog, NextTurn, turn_card, with_card
from bot.fights.combat import is_spent
from bot.replies.reply import Reply, lines
from bot.replies.spans import Text, listed, mention, say
from bot.storage.entry import Offer
from bot.table.codec import KINDS
from bot.table.fights.order_changes import pass_turn
from bot.table.fights.turns import (
    called_to_turn,
    current_fight,
    is_down,
    turn_has_passed,
)
from bot.table.records import Character, Fight
from bot.table.scope import TURNS
from bot.table.table import Table
from bot.table.visibility import named, players_know

_LINES_ABOVE_A_CARD = 12


def hand_over(table: Table, reply: Reply) -> None:
    """Adds to the reply, and to its entry, so that one Undo takes back all of it."""
    if table.fight and _ends_by_itself(table):
        _end_spent_turns(table, reply)
    elif turn_has_passed(table):
        _bring_up_card(table, reply)
    _call_the_fallen(table, reply)


def _ends_by_itself(table: Table) -> bool:
    """Only a change that concerns the turn ends it, and never an undo, which must leave things as they were."""
    if table.rule(TURNS) != "automatic" or not table.entry.undoable or table.entry.erasure:
        return False
    fight = current_fight(table)
    holders = [fighter.id for fighter in fight.order.acting_pack]
    concerned = {fight.id, *holders, *map(fight.key_of, holders)}
    for _, kind, key in table.records.pending:
        if key in concerned and KINDS[kind].JOURNALED:
            return is_spent(table, fight)
    return False


def _end_spent_turns(table: Table, reply: Reply) -> None:
    """The start of the next turn may leave that one spent too, so it goes on for at most a round."""
    ended = current_fight(table)
    if passed := _card_in(table, ended, reply):
        passed.pings = [member for member in passed.pings if member not in called_to_turn(table, ended)]
    for message in (reply, *reply.following):
        message.buttons = [button for button in message.buttons if ended.turn not in button.id]
        message.menus = [menu for menu in message.menus if ended.turn not in menu.id]
    # An entry holds the log of one card.
    for slot, offer in enumerate(table.entry.offers):
        if isinstance(offer.action, CardLog):
            table.entry.offers[slot] = Offer(None)
    notes: list[Text] = []
    for _ in ended.order.fighters:
        notes += pass_turn(table, current_fight(table))
        if table.fight is None or not is_spent(table, table.fight):
            break
    press = table.call.press
    if press and press.private and not passed and _is_public(table, reply) and len(reply.body) <= _LINES_ABOVE_A_CARD:
        # A private card cannot show the result, so the next public one does.
        with_card(table, reply, notes)
    else:
        reply.following = [*reply.following, turn_card(table, CardLog(notes=lines(*notes)))]


def _bring_up_card(table: Table, reply: Reply) -> None:
    """A new turn gets a card in the channel, since the last one no longer works. An ambush being laid gets none."""
    fight = current_fight(table)
    anyone_seen = any(players_know(table.character(key), "presence") for key in fight.order.ids)
    if card := _card_in(table, fight, reply):
        if card.pings:
            card.in_place = False
    elif _is_public(table, reply) or anyone_seen:
        reply.following = [*reply.following, turn_card(table, CardLog())]


def _call_the_fallen(table: Table, reply: Reply) -> None:
    """Calls each player whose character has gone down, unless it was their own doing."""
    fallen: dict[int, list[Text]] = {}
    for was, now in table.records.edited(Character):
        has_fallen = not now.npc and is_down(table, now) and not is_down(table, was)
        if has_fallen and now.player and now.player != table.member:
            fallen.setdefault(now.player, []).append(named(now))
    if not fallen:
        return
    posted = [message for message in reply.following if not message.private]
    if _is_public(table, reply) and not _is_edit(table, reply):
        posted.insert(0, reply)
    if not posted:
        posted = [Reply()]
        reply.following = [*reply.following, *posted]
    for member, names in fallen.items():
        verb = " are down" if names[1:] else " is down"
        posted[0].body = lines(posted[0].body, say(mention(member), ", ", listed(names), verb))
        posted[0].pings = [*posted[0].pings, member]


def _card_in(table: Table, fight: Fight, reply: Reply) -> Reply | None:
    """The public message that holds the card of the present turn."""
    onward = NextTurn(fight.turn).id
    public = [message for message in reply.following if not message.private]
    if _is_public(table, reply):
        public.append(reply)
    return next((message for message in public if any(button.id == onward for button in message.buttons)), None)


def _is_public(table: Table, reply: Reply) -> bool:
    return not reply.private and table.entry.visibility in (None, "public")


def _is_edit(table: Table, reply: Reply) -> bool:
    """An edit pings nobody."""
    press = table.call.press
    return press is not None and reply.replaces(private=press.private)
