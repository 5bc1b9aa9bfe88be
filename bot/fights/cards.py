"""The turn card, one short message a turn from which its fighter acts, and the GM screen, which is its private twin."""

from collections.abc import Sequence
from typing import Literal
from zlib import crc32

from msgspec import structs

from bot.fights.card_menus import card_menus
from bot.fights.combat import combat_of
from bot.fights.order_rows import acting_name, next_up, order_rows, pack_at_a_glance
from bot.fights.repertoire import ability_aimed
from bot.layouts.tracker_layout import glance
from bot.replies.reply import Action, Body, Button, Captioned, Menu, Reply, heading, hint, lines, small
from bot.replies.spans import Extra, Text, bold, dotted, listed, mention, say
from bot.storage.entry import Offer
from bot.table import limits
from bot.table.characters.roster import in_order
from bot.table.fights.sides import is_decided, named_sides
from bot.table.fights.turns import acting_characters, called_to_turn, is_down, under_way
from bot.table.records import AnyCharacter, Character, Fight
from bot.table.table import Table
from bot.table.visibility import in_view, named, players_know
from engine.fights.initiative import Fighter
from engine.text import fold
from engine.traits import titled


class Join(Action, frozen=True, tag="join"):
    fight: int
    side: str = ""
    """Its `side_key`."""


class NextTurn(Action, frozen=True, tag="next"):
    turn: str


class GmScreen(Action, frozen=True, tag="screen"):
    pass


class EndFight(Action, frozen=True, tag="end-fight"):
    fight: int


class Yield(Action, frozen=True, tag="yield"):
    fight: int


class CardMenu(Action, frozen=True, tag="card"):
    """One of a card's menus, with all that it takes to draw the card again."""

    menu: Literal["hit", "do", "more", "most"]
    turn: str
    ability: str
    """The `ability_key` of the one whose targets are listed. Empty for the usual attack."""
    order: int
    """1 if the card shows the order."""
    log: int
    """The entry that holds the card's CardLog, or 0."""


class CardLog(Action, frozen=True, tag="card-log"):
    """What a card tells besides the state of the fight. It is kept so that an edit loses none of it."""

    before: Body = ()
    notes: Body = ()
    results: Body = ()
    buttons: tuple[Button, ...] = ()

    def with_result(self, result: Reply, acting: Sequence[AnyCharacter]) -> "CardLog":
        """The log with one more result. It keeps only the newest of each tracker, and none that the card shows."""
        told = result.body
        if len(acting) == 1:
            told = _without_glances(told, [bold(named(acting[0]))])
        earlier = _without_glances(self.results, [block.text for block in told if isinstance(block, Captioned)])
        return structs.replace(self, results=earlier + told, buttons=(*self.buttons, *result.buttons))


def turn_card(table: Table, log: CardLog, *, order: bool = False, chosen: str = "") -> Reply:
    """This channel's fight as it now stands. It calls a new holder of the turn, and shows a new round's order."""
    fight = table.fight
    if fight is None:
        return Reply(lines(log.before, log.notes, log.results), log.buttons)
    if not fight.order.fighters:
        return Reply(lines(log.before, hint("Nobody is in the fight.")), join_buttons(table, fight))
    acting = acting_characters(table, fight)
    title = say(f"Round {fight.order.round} · ", acting_name(table, fight), "'s turn")
    pings = called_to_turn(table, fight)
    seen = in_view(acting)
    log = _with_what_ticks_owe(table, log, seen)
    combat = combat_of(table, seen[0]) if seen else None
    calls, actions = dotted(*map(mention, pings)), combat.turn_remark(table, seen) if combat else ""
    before = table.records.before(Fight, fight.id)
    order = order or (before is not None and before.order.round < fight.order.round)
    if order:
        state = lines(calls, order_rows(table, fight), small(actions), _beside_the_order(table, fight, log.results))
    else:
        state = lines(dotted(calls, pack_at_a_glance(table, seen)), log.results, small(actions, next_up(table, fight)))
    menus = _with_ids(table, card_menus(table, acting, chosen), CardMenu("hit", fight.turn, chosen, int(order), 0), log)
    body = lines(log.before, heading(title), log.notes, state)
    return Reply(body, [*_buttons(table, fight), *log.buttons], menus=menus, pings=pings, summary=title)


def private_menus(table: Table, fight: Fight, chosen: str = "") -> list[Menu]:
    """On an NPC's turn, all that it can do, for its GM."""
    acting = acting_characters(table, fight)
    if not acting or players_know(acting[0], "sheet"):
        return []
    menus = card_menus(table, acting, chosen, private=True)
    return _with_ids(table, menus, CardMenu("hit", fight.turn, chosen, 0, 0), CardLog())


def join_buttons(table: Table, fight: Fight) -> list[Button]:
    """One for each side that has a name, or else one for the fight."""
    sides = named_sides(table, fight)[: limits.SIDES]
    buttons = [Button(f"Join {titled(side)}", Join(fight.started, side_key(side)).id, "primary") for side in sides]
    if len(buttons) < 2:
        buttons.append(Button("Join", Join(fight.started).id, "primary"))
    return buttons


def side_key(side: str) -> str:
    return f"{crc32(fold(side).encode()):x}"


def _beside_the_order(table: Table, fight: Fight, results: Body) -> Body:
    """Without the trackers that the order shows. The downed keep theirs, since they may have no row."""
    if not results:
        return ()
    rows = [bold(named(character)) for character in table.existing(fight.order.ids) if not is_down(table, character)]
    return _without_glances(results, rows)


def _without_glances(body: Body, names: Sequence[Text]) -> Body:
    return tuple(block for block in body if not (isinstance(block, Captioned) and block.text in names))


def _with_what_ticks_owe(table: Table, log: CardLog, acting: Sequence[AnyCharacter]) -> CardLog:
    """Damage from a condition calls for what any other does, such as a death save."""
    earlier = (table.records.before(Character, character.id) for character in acting)
    ticked = [was for was in earlier if was and any(held.tick for held in was.conditions)]
    if not ticked:
        return log
    labels = [button.label for button in log.buttons]
    owed = [button for button in table.game_of(ticked[0]).after_damage(table, ticked) if button.label not in labels]
    return structs.replace(log, buttons=(*log.buttons, *owed))


def _buttons(table: Table, fight: Fight) -> list[Button]:
    buttons = [Button("Next", NextTurn(fight.turn).id, "primary")]
    decided = is_decided(table, fight)
    if fight.duel:
        return [*buttons, Button("Yield or finish" if decided else "Yield", Yield(fight.started).id, "danger")]
    if fight.starter and not under_way(table, fight):
        buttons += join_buttons(table, fight)
    if not fight.starter or any(character.npc for character in in_view(table.existing(fight.order.ids))):
        buttons.append(Button("GM screen", GmScreen().id))
    if decided:
        buttons.append(Button("End the fight", EndFight(fight.started).id, "danger"))
    return buttons


def _with_ids(table: Table, menus: Sequence[Menu], card: CardMenu, log: CardLog) -> list[Menu]:
    """The log is too long for an id, so it waits in the journal."""
    if menus and log != CardLog():
        table.entry.offers.append(Offer(log))
        card = structs.replace(card, log=table.call.id)
    return [structs.replace(menu, id=structs.replace(card, menu=menu.id).id) for menu in menus]


def with_card(table: Table, reply: Reply, notes: Sequence[Text] = (), *, order: bool = False) -> Reply:
    """Puts the card under the reply, and returns that same reply. `notes` are what the turn has set off."""
    card = turn_card(table, CardLog(reply.body, lines(*notes), buttons=tuple(reply.buttons)), order=order)
    reply.body, reply.buttons, reply.menus = card.body, card.buttons, card.menus
    reply.pings = [*reply.pings, *card.pings]
    return reply


def card_about(
    table: Table, before: Fight, fighters: Sequence[Fighter], told: Text, notes: Sequence[Text], *, order: bool = False
) -> Reply:
    """The card under what has befallen some fighters. If all are hidden it is private, unless the turn has passed."""
    reply = with_card(table, Reply(lines(told), summary=told), notes, order=order)
    all_hidden = not any(players_know(table.records.before(Character, fighter.id), "name") for fighter in fighters)
    if all_hidden and not reply.pings and table.fight and table.fight.order.turns == before.order.turns:
        reply.private = True
    return reply


# The GM screen


def gm_screen(table: Table, chosen: str = "") -> Reply:
    fight = table.fight
    if fight and fight.order.fighters:
        title = heading(f"GM screen · Round {fight.order.round}")
        body = lines(title, _plainly(order_rows(table, fight)), small(*_attacks(table, fight)))
        return Reply(body, menus=private_menus(table, fight, chosen), private=True)
    everyone = sorted(in_order(table.records.all(Character).values()), key=lambda character: character.npc)
    rows = [Captioned(bold(named(character)), glance(table, character)) for character in everyone]
    return Reply(lines(heading("GM screen"), *rows, "" if rows else "There are no characters yet."), private=True)


def _plainly(rows: Body) -> Body:
    """The numbers are the point here, so they are paged and never left out."""
    plain = list(rows)
    for place, row in enumerate(rows):
        if isinstance(row, Captioned) and isinstance(row.caption, Extra):
            plain[place] = Captioned(row.text, row.caption.text)
    return tuple(plain)


def _attacks(table: Table, fight: Fight) -> list[Text]:
    """What each NPC who stands attacks with, once for those that are alike."""
    alike: dict[str, list[Text]] = {}
    for npc in table.existing(fight.order.ids):
        combat = combat_of(table, npc)
        if npc.npc and combat and not is_down(table, npc) and (weapon := ability_aimed(table, npc, "")):
            alike.setdefault(f"{weapon.name} {combat.attack_size(npc, weapon)}".strip(), []).append(named(npc))
    return [say(listed(names, 3), f": {attack}") for attack, names in alike.items()]
