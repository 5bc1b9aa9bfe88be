"""The GM screen: everyone's numbers, and on an NPC's turn its private card."""

from bot.fights.cards import private_menus
from bot.fights.combat import combat_of
from bot.fights.order_rows import order_rows
from bot.fights.using import ability_aimed
from bot.layouts.tracker_layout import glance
from bot.replies.reply import Body, Captioned, Reply, heading, lines, small
from bot.replies.spans import Extra, Text, bold, listed, say
from bot.table.characters.roster import in_order
from bot.table.fights.sides import is_down
from bot.table.records.characters import Character
from bot.table.records.fights import Fight
from bot.table.table import Table
from bot.table.visibility import named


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
    return tuple(
        Captioned(row.text, row.caption.text) if isinstance(row, Captioned) and isinstance(row.caption, Extra) else row
        for row in rows
    )


def _attacks(table: Table, fight: Fight) -> list[Text]:
    """What each NPC who stands attacks with, once for those that are alike."""
    alike: dict[str, list[Text]] = {}
    for npc in table.existing(fight.order.ids):
        combat = combat_of(table, npc)
        if npc.npc and combat and not is_down(table, npc) and (weapon := ability_aimed(table, npc, "")):
            alike.setdefault(f"{weapon.name} {combat.attack_size(npc, weapon)}".strip(), []).append(named(npc))
    return [say(listed(names, 3), f": {attack}") for attack, names in alike.items()]
