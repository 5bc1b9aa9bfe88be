"""Avalore's Conceal and Hide, and the Perception checks against them."""

from collections.abc import Sequence
from typing import Annotated, Literal

from discord.ext.commands import GroupCog

from bot.commands.handlers import Offered, on_offer, slash_command
from bot.commands.option_types import Flag, OneOf, Several
from bot.fights.card_menus import CHOICES
from bot.games.avalore.actions import Perception
from bot.games.avalore.avalore_game import AVALORE
from bot.games.avalore.cogs.options import Modifier, Sneaking
from bot.games.avalore.sneaking import detect, foes_watching, sneak
from bot.games.avalore.states import Adventurer
from bot.replies.reply import Choice, Menu, Reply, heading, hint, lines
from bot.rolls.typed_rolls import RealDice
from bot.table import visibility
from bot.table.characters.roster import in_order
from bot.table.records import Character
from bot.table.table import Table
from bot.table.visibility import confided, named
from engine.avalore.dying import is_critical
from engine.avalore.stealth import Sought, sought_by
from engine.refusal import Refusal

Veil = Annotated[Literal["public", "secret"], OneOf("secret keeps it from the players", ("public", "secret"))]


class Stealth(GroupCog, name="stealth", description="Avalore: conceal, hide and detect"):
    @slash_command()
    def conceal(
        self,
        table: Table,
        character: Several = None,
        plain_view: Annotated[bool, Flag("In plain view, at -3")] = False,
        modifier: Modifier = 0,
        visibility: Veil = "public",
        faces: RealDice = None,
    ) -> Reply:
        """Avalore: keep your next action from being noticed"""
        table.take_faces(faces)
        return _sneak(table, character, "concealing", modifier, visibility, plain_view=plain_view)

    @slash_command()
    def hide(
        self,
        table: Table,
        character: Several = None,
        modifier: Modifier = 0,
        visibility: Veil = "public",
        faces: RealDice = None,
    ) -> Reply:
        """Avalore: take cover, out of reach of attacks and ready for a Sneak Attack"""
        table.take_faces(faces)
        return _sneak(table, character, "hidden", modifier, visibility)

    @slash_command()
    def detect(
        self, table: Table, target: Sneaking, character: Several = None, modifier: Modifier = 0, faces: RealDice = None
    ) -> Reply:
        """Avalore: a free INT: Perception check against someone's Stealth"""
        sneaks = table.characters.find_several(target, AVALORE)
        observers = [] if character else _for_a_gm(table, sneaks)
        if table.gm and not (character or observers or faces or modifier or table.characters.default(AVALORE)):
            button = table.offer("Perception", Perception(tuple(who.id for who in sneaks)))
            return _who_looks(table, sneaks, button.id)
        observers = observers or table.characters.controlled_actors(character, AVALORE)
        table.take_faces(faces)
        return detect(table, observers, sneaks, modifier, called_for=True)

    @on_offer(Perception, once=False)
    def perceive(self, table: Table, offered: Offered[Perception]) -> Reply:
        sneaks = table.existing(offered.data.sneaks) or [table.character_or_refuse(offered.data.sneaks[0])]
        if chosen := offered.press.chosen:
            observers = [visibility.controlled(table, key) for key in chosen]
        elif table.gm:
            observers = _for_a_gm(table, sneaks)
        else:
            observers = [table.characters.controlled_one(None, AVALORE)]
        if not observers:
            return _who_looks(table, sneaks, offered.id)
        return detect(table, observers, sneaks)


def _sneak(
    table: Table, typed: str | None, sought: Sought, modifier: int, veil: str, *, plain_view: bool = False
) -> Reply:
    sneaks, veiled = table.characters.controlled_actors(typed, AVALORE), veil == "secret"
    reply = sneak(table, sneaks, sought, modifier, plain_view=plain_view, veiled=veiled)
    # An NPC's has no Reveal: it is announced by what it does next.
    if veiled and not confided(reply, sneaks).private:
        table.entry.visibility = "secret"
    return reply


def _for_a_gm(table: Table, sneaks: Sequence[Adventurer]) -> list[Adventurer]:
    """Who looks when a GM names nobody: the other side of the fight, or the party if it is an NPC who sneaks."""
    if not table.gm:
        return []
    foes = foes_watching(table, sneaks)
    if not foes and sneaks[0].npc:
        return table.characters.party(AVALORE)
    return foes


def _who_looks(table: Table, sneaks: Sequence[Adventurer], button: str) -> Reply:
    """Outside a fight only the GM knows which NPCs are near, and rolling for one would announce it."""
    due = []
    for observer in table.records.all(Character).values():
        can_look = observer.game == AVALORE.key and observer not in sneaks and not is_critical(observer)
        if can_look and any(sought_by(who.tracker, observer.id) for who in sneaks):
            due.append(observer)
    if not due:
        raise Refusal("Nobody is due a check. To call for one, use `/stealth detect` with `character`.")
    # Players press the button for themselves, so theirs are listed only if the GM has nobody.
    due = in_order([observer for observer in due if table.plays(observer)] or due)[:CHOICES]
    menu = Menu("Observers…", button, tuple(Choice(named(observer), observer.id) for observer in due), most=len(due))
    body = lines(
        heading("Who is in Skirmishing range?"), hint("Or name them: `/stealth detect` with `character:Guard*`")
    )
    return Reply(body, menus=[menu], private=True)
