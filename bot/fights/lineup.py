"""Who is in a fight: joining it on a side, stepping back for a round or for good, and ending it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.fights.card_menus import can_delay
from bot.fights.cards import card_about, with_card
from bot.fights.order_rows import acting_name, fighters_names
from bot.fights.wanted import Wanted, make_npcs
from bot.layouts.roll_layout import side
from bot.replies.reply import Action, Body, Button, Reply, heading, lines
from bot.replies.spans import Extra, joined, listed, number, say
from bot.table import limits, visibility
from bot.table.call import Rank
from bot.table.characters.newcomers import read_name
from bot.table.characters.roster import Roster
from bot.table.fights.order_changes import (
    change_side,
    check_room_to_fight,
    delay_turn,
    end_fight,
    join_fight,
    leave_fight,
)
from bot.table.fights.sides import NPC_SIDE
from bot.table.fights.turns import (
    acting_characters,
    anyone_has_acted,
    check_turn_is_theirs,
    current_fight,
    has_the_turn,
    is_out,
    under_way,
)
from bot.table.game import AnyGame
from bot.table.records import AnyCharacter, Fight, Template
from bot.table.table import Table
from bot.table.visibility import called, confided, in_view, named, players_know, unless_secret
from bot.table.visibility.knowledge import each_called
from engine.fights.initiative import Fighter
from engine.refusal import Refusal, listing
from engine.text import counted, fold, nearest, quote
from engine.traits import titled


class Placing(NamedTuple):
    """How newcomers are to stand in the fight."""

    score: int | None = None
    """In place of a roll."""
    side: str = ""
    hidden: bool = False


class Entrance(NamedTuple):
    """Fighters who are ready to take their places, and how they came by them."""

    fighters: list[Fighter]
    told: Body
    buttons: Sequence[Button] = ()


def roll_in(
    table: Table, fight: Fight, characters: Sequence[AnyCharacter], placing: Placing, pack: str = ""
) -> Entrance:
    """The characters take one place in the order, by the first one's roll."""
    if placing.hidden:
        _hide(table, characters)
    first, game, score = table.current(characters[0]), table.game_of(characters[0]), placing.score
    result = game.roll_initiative(table, first) if score is None else None
    place = game.fighter(first, result.score if result else score, under_way=under_way(table, fight))
    fighters = [replace(place, id=character.id, pack=pack, side=placing.side) for character in characters]
    if not (placing.hidden or in_view([first])):
        return Entrance(fighters, ())
    table.entry.listed += map(named, characters)
    joins = say(listed(map(named, characters), most=limits.FIGHTERS), " join" if characters[1:] else " joins")
    if result is None:
        return Entrance(fighters, lines(Extra(joins)))
    scored = Entrance(fighters, side(result, say(joins, f" at {number(result.score)}")), result.buttons)
    # An NPC's dice may be seen, but not the score that its traits make of them.
    return unless_secret(first, scored, Entrance(fighters, lines(Extra(joined([joins, result.dice], "  ")))))


def bring_in(table: Table, fight: Fight, wanted: Wanted, placing: Placing, packs: Collection[Fighter]) -> Entrance:
    """Makes the NPCs that are wanted, or a place with no sheet.

    `packs` are the fighters so far. With no score of their own, more of a kind fall in with the rest.
    """
    if wanted.template is None:
        return _place_only(table, wanted, placing, packs)
    made = make_npcs(table, wanted.template, wanted.copies or 1, hidden=placing.hidden)
    for fighter in packs:
        if fighter.pack.partition("#")[0] == wanted.template.id and _stands_as(table, fighter, placing):
            return roll_in(table, fight, made, placing._replace(score=fighter.score or 0), fighter.pack)
    return roll_in(table, fight, made, placing, f"{wanted.template.id}#{made[0].id}")


def _stands_as(table: Table, fighter: Fighter, placing: Placing) -> bool:
    """Whether newcomers of its kind can share the fighter's turn."""
    character = table.character(fighter.id)
    if character is None or not character.npc or character.hidden != placing.hidden:
        return False
    return placing.score in (None, fighter.score) and fold(fighter.side or NPC_SIDE) == fold(placing.side or NPC_SIDE)


def _hide(table: Table, characters: Sequence[AnyCharacter]) -> None:
    for character in characters:
        if not character.npc:
            raise Refusal(f"Only an NPC can join hidden, and {character.name} is a player's character.")
        table.records.put(table.current(character).updated(hidden=True))


def _place_only(table: Table, wanted: Wanted, placing: Placing, fighters: Collection[Fighter]) -> Entrance:
    score = placing.score
    if character := visibility.known(table).get(fold(wanted.name)):
        raise Refusal(f"{character.name} is a character. Use `/initiative join character:{character.name}`.")
    if score is None or (wanted.copies or 1) > 1:
        raise Refusal(
            f"The bestiary has no {quote(wanted.name)}.",
            typed=wanted.name,
            meant=nearest(wanted.name, (template.name for template in table.records.all(Template).values())),
            hint="Add it with `/bestiary add`. For a place in the order with no sheet, give one name and a `score`.",
        )
    name = titled(read_name(wanted.name))
    if placing.hidden:
        raise Refusal(f"The bestiary has no {quote(name)}, and a place with no sheet cannot be hidden.")
    if any(fold(fighter.name) == fold(name) for fighter in fighters):
        raise Refusal(f"{name} is already in the order. Move it with `/initiative move`.")
    place = Fighter(f"{table.call.id:x}.p{len(fighters)}", score, name=name, side=placing.side)
    return Entrance([place], lines(f"{name} joins, as a place in the order with no sheet"))


class _WholeParty(Roster):
    """A roster whose `party` is every member's active character, and not only those who are fighting."""

    def party(self, game: AnyGame | None) -> list[AnyCharacter]:
        return self.everyone_active(game or self._game_in_force())

    def with_the_turn(self, game: AnyGame | None) -> None:
        """Whoever has the turn has joined already."""


def find_fighters(table: Table, fight: Fight, typed: str | None, *, anyones: bool = False) -> list[Fighter]:
    """Those of these characters, or places with no sheet, that are in the order.

    The caller must control them, unless they may be `anyones`.
    """
    places = {fold(fighter.name): fighter for fighter in fight.order.fighters if fighter.name}
    pieces = (typed or "").split(",")
    found = [places[fold(piece)] for piece in pieces if fold(piece) in places]
    if found and not anyones:
        table.require(Rank.GM, "change that place in the order")
    others = ",".join(piece for piece in pieces if fold(piece) not in places)
    if others or not found:
        find = table.characters.find_several if anyones else table.characters.controlled_actors
        ids = {character.id for character in find(others) if table.gm or players_know(character, "presence")}
        found += [fighter for fighter in fight.order.fighters if fighter.id in ids]
    if not found:
        raise Refusal("Nobody of that name is in this fight. See `/initiative show`.")
    return found


def open_fight(table: Table) -> Fight:
    fight = current_fight(table)
    if fight.duel:
        raise Refusal("This is a duel, so nobody else can join it.")
    return fight


def join_characters(table: Table, typed: str | None, placing: Placing) -> Reply:
    """For those who are all in the fight already, naming a side is changing to it."""
    fight = open_fight(table)
    wanted = _WholeParty(table, table.library).controlled_targets(typed)
    newcomers = [character for character in wanted if character.id not in fight.order.ids]
    if not newcomers and placing.side and placing == Placing(side=placing.side):
        ids = {character.id for character in wanted}
        return switch_sides(table, fight, [one for one in fight.order.fighters if one.id in ids], placing.side)
    if not newcomers:
        names = listing(each_called(table, wanted), "and")
        raise Refusal(f"Already in the fight: {names}. To change places, use `/initiative move`.")
    for character in newcomers:
        if character.id in fight.just_left and fight.order.fighters and not table.gm:
            raise Refusal(f"{character.name} left the fight in this round, and can join again in the next.")
    check_room_to_fight(len(fight.order.fighters) + len(newcomers))
    return enter(table, fight, [roll_in(table, fight, [character], placing) for character in newcomers])


def switch_sides(table: Table, fight: Fight, fighters: Sequence[Fighter], side: str) -> Reply:
    """With no GM to ask, players choose their own."""
    if not fight.starter:
        table.require(Rank.GM, "change a fighter's side")
    changing = [fighter for fighter in fighters if fold(fighter.side) != fold(side)]
    if not changing:
        raise Refusal(f"Already on the side of {quote(side)}.")
    change_side(table, fight, [fighter.id for fighter in changing], side)
    told = say(f"To the side of {titled(side)}: ", fighters_names(table, changing))
    return card_about(table, fight, changing, told, [], order=True)


def enter(table: Table, fight: Fight, entrances: Sequence[Entrance]) -> Reply:
    """Puts the newcomers in the fight. The order is shown to whoever is still setting it up.

    NPCs need a GM to answer for them, and the hidden enter in private.
    """
    fighters = [fighter for entrance in entrances for fighter in entrance.fighters]
    newcomers = table.existing(fighter.id for fighter in fighters)
    if fight.runner is None and any(character.npc for character in newcomers):
        fight = fight.updated(runner=table.member)
    setting_up = (table.gm or fight.needs_no_gm) and not under_way(table, fight)
    notes = join_fight(table, fight, fighters)
    reply = Reply(
        lines(*(entrance.told for entrance in entrances)),
        [button for entrance in entrances for button in entrance.buttons],
        summary=say("Into the fight: ", fighters_names(table, fighters)),
    )
    return confided(with_card(table, reply, notes, order=setting_up), newcomers, fact="name")


# Stepping back, and ending


def delay(table: Table, character: AnyCharacter) -> Reply:
    """Puts the character's turn, and their pack's, last in this round. The reply is the next turn's card."""
    fight, name = current_fight(table), called(table, character)
    if not has_the_turn(table, character):
        raise Refusal(f"It is not {name}'s turn, so there is none to delay.")
    check_turn_is_theirs(table, fight, "delay it")
    if anyone_has_acted(table, fight):
        raise Refusal(f"{name} has already acted in this turn. End it with Next.")
    if not can_delay(table, fight):
        raise Refusal(f"{name} is already last in this round.")
    verb = " delay" if len(in_view(acting_characters(table, fight))) > 1 else " delays"
    told = say(acting_name(table, fight), verb, " to the end of the round")
    return with_card(table, Reply(lines(told), summary=told), delay_turn(table, fight))


def leave(table: Table, character: AnyCharacter) -> Reply:
    """Takes the character out of the fight. The reply is the card of whoever then has the turn."""
    fight = current_fight(table)
    if character.id not in fight.order.ids:
        raise Refusal(f"{called(table, character)} is not in this fight.")
    leaving = [fighter for fighter in fight.order.fighters if fighter.id == character.id]
    told = say(fighters_names(table, leaving), " leaves the duel, which ends it" if fight.duel else " leaves the fight")
    return card_about(table, fight, leaving, told, leave_fight(table, fight, [character.id]))


class Clear(Action, frozen=True, tag="clear"):
    """Deletes the NPCs that a fight made."""

    characters: tuple[str, ...]


def ending_reply(table: Table, fight: Fight) -> Reply:
    """Ends the fight, and says so. Clear spares the Out, and only a GM is told of those who stayed hidden."""
    made = [character for character in table.existing(fight.made) if character.npc and not is_out(character)]
    seen = [character for character in made if visibility.has_appeared(table, character)]
    unseen = [character for character in made if character not in seen]
    title = heading(f"The fight ends after {counted(fight.order.round, 'round')}")
    reply = Reply(lines(title, *end_fight(table, fight)))
    if unseen and table.gm:
        told = lines(say("The players never saw ", listed(map(named, unseen), most=20), "."))
        reply.following = [Reply(told, [_clear_button(table, unseen, len(unseen))], private=True)]
    if seen:
        reply.buttons = [_clear_button(table, made, len(seen))]
    return reply


def _clear_button(table: Table, npcs: Sequence[AnyCharacter], count: int) -> Button:
    return table.offer(f"Clear {counted(count, 'NPC')}", Clear(tuple(npc.id for npc in npcs)), "danger")
