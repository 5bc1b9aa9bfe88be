"""The order of a fight: one a channel or thread, in any game."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from discord.ext.commands import GroupCog

from bot.commands.handlers import Offered, on_offer, on_press, slash_command
from bot.commands.option_types import NAMES_LENGTH, Flag, FreeText, Number, Own, Several, Suggested, among
from bot.fights import lineup
from bot.fights.cards import CardLog, EndFight, Join, NextTurn, card_about, join_buttons, side_key, turn_card, with_card
from bot.fights.lineup import (
    Clear,
    Entrance,
    Placing,
    bring_in,
    ending_reply,
    enter,
    find_fighters,
    join_characters,
    open_fight,
    switch_sides,
)
from bot.fights.order_rows import fighters_names, pack_name
from bot.fights.wanted import read_wanted
from bot.replies.reply import Reply, heading, hint, lines
from bot.replies.spans import listed, number, say
from bot.rolls.typed_rolls import RealDice
from bot.table import limits
from bot.table.call import Press, Rank
from bot.table.fights.order_changes import check_room_to_fight, leave_fight, move_fighter, pass_turn, remove_character
from bot.table.fights.sides import NPC_SIDE, PARTY_SIDE, named_sides, read_side, reveal
from bot.table.fights.turns import (
    acting_characters,
    anyone_has_acted,
    anyone_takes_turns,
    check_may_end,
    check_may_pass,
    check_no_fight,
    check_runs_fight,
    check_turn,
    current_fight,
    fight_of_button,
    is_out,
    takes_no_turns,
    under_way,
)
from bot.table.records import AnyCharacter, Fight, Template
from bot.table.table import Table
from bot.table.visibility import each_called, in_view, named, players_know, secret
from engine.fights.initiative import Fighter
from engine.refusal import Refusal
from engine.text import fold

SCORE = Number("An initiative score, in place of a roll", -999, 999)


def _fighting(table: Table, typed: str, _others: Mapping[str, Any]) -> list[str]:
    """Those whom the caller may move or take out."""
    fight = current_fight(table)
    runs_it = table.gm or fight.starter == table.member
    fighting = table.existing(fight.order.ids)
    if not table.gm:
        fighting = [character for character in in_view(fighting) if runs_it or table.controls(character)]
    places = [fighter.name for fighter in fight.order.fighters if fighter.name and runs_it]
    return among(typed, [*each_called(table, fighting), *places])


def _sides(table: Table, typed: str, _others: Mapping[str, Any]) -> list[str]:
    named_here = named_sides(table, table.fight) if table.fight else []
    return among(typed, [*named_here, PARTY_SIDE, NPC_SIDE])


def _templates(table: Table, typed: str, _others: Mapping[str, Any]) -> list[str]:
    """Completes the name after the last comma or count."""
    found = re.fullmatch(r"(.*[,\d] ?|)(\D*)", typed)
    if not (table.gm and found):
        return []
    names = among(found[2], sorted(template.name for template in table.records.all(Template).values()))
    return [f"{found[1].strip()} {name}".strip() for name in names]


SideName = Annotated[str | None, Suggested("Whose side: party, foes, or any name", _sides)]
Hidden = Annotated[bool, Flag("Keep these NPCs from the players until they act")]


class Initiative(GroupCog, name="initiative", description="The order of a fight"):
    @slash_command()
    def start(
        self, table: Table, sides: Annotated[str | None, FreeText("Sides to join by button: Red, Blue", 300)] = None
    ) -> Reply:
        """Start a fight in this channel, with or without a GM"""
        check_no_fight(table)
        fight = Fight(str(table.call.channel), table.call.id, sides=_read_sides(sides or ""), since=int(table.now))
        if table.gm:
            table.require(Rank.GM)
            fight, advice = fight.updated(runner=table.member), "The GM brings in foes with `/initiative add`."
        else:
            fight, advice = fight.updated(starter=table.member), "Whoever joins agrees to be attacked."
        table.records.put(fight)
        return Reply(lines(heading("A fight begins"), hint(f"Press Join. {advice}")), join_buttons(table, fight))

    @slash_command()
    def join(
        self,
        table: Table,
        character: Several = None,
        score: Annotated[int | None, SCORE] = None,
        side: SideName = None,
        hidden: Hidden = False,
        faces: RealDice = None,
    ) -> Reply:
        """Roll initiative and take a place in the order"""
        if score is not None:
            table.enter_by_hand()
        table.take_faces(faces)
        return join_characters(table, character, _placing(table, score, side, hidden=hidden))

    @on_press(Join)
    def join_pressed(self, table: Table, pressed: Join, _press: Press) -> Reply:
        fight = fight_of_button(table, pressed.fight)
        sides = {"": ""} | {side_key(side): side for side in named_sides(table, fight)}
        if pressed.side not in sides:
            raise Refusal("That side has left the fight. Name one in `/initiative join`.")
        return join_characters(table, None, Placing(side=sides[pressed.side]))

    @slash_command(Rank.GM)
    def add(
        self,
        table: Table,
        npcs: Annotated[str, Suggested("From the bestiary: 4 wolf, 3 bandit, ogre", _templates, NAMES_LENGTH)],
        score: Annotated[int | None, SCORE] = None,
        side: SideName = None,
        hidden: Hidden = False,
        faces: RealDice = None,
    ) -> Reply:
        """Make NPCs from the bestiary and roll them in, or add a place with no sheet"""
        fight, entrances = open_fight(table), list[Entrance]()
        table.take_faces(faces)
        fighters, placing = list(fight.order.fighters), _placing(table, score, side, hidden=hidden)
        all_wanted = read_wanted(table, npcs)
        table.entry.meaning = sorted(wanted.meaning for wanted in all_wanted), placing, faces
        for wanted in all_wanted:
            check_room_to_fight(len(fighters) + (wanted.copies or 1))
            entrances.append(bring_in(table, fight, wanted, placing, fighters))
            fighters += entrances[-1].fighters
        made = [fighter.id for entrance in entrances for fighter in entrance.fighters if not fighter.name]
        kept = [character.id for character in table.existing(fight.made)]
        return enter(table, fight.updated(made=(*kept, *made)), entrances)

    @slash_command()
    def next_(self, table: Table) -> Reply:
        """End the turn, and call whoever is next"""
        return _next(table)

    @on_press(NextTurn)
    def next_pressed(self, table: Table, pressed: NextTurn, _press: Press) -> Reply:
        check_turn(table, pressed.turn)
        # If the reply is lost, the command may be typed next. A later card's Next is no repeat.
        table.call.command, table.entry.meaning = "initiative next", pressed
        return _next(table)

    @slash_command()
    def show(self, table: Table) -> Reply:
        """The order, with wounds and conditions, on this turn's card"""
        current_fight(table)
        reply = turn_card(table, CardLog(), order=True)
        reply.summary = None
        return reply

    @slash_command()
    def move(
        self,
        table: Table,
        score: Annotated[int, Number("The new initiative score", -999, 999)],
        character: Annotated[str | None, Suggested("Who moves, if not you", _fighting)] = None,
    ) -> Reply:
        """Take another place in the order. Nobody gains or loses a turn by it"""
        fight = current_fight(table)
        mover, *others = find_fighters(table, fight, character)
        if others and not (mover.pack and all(other.pack == mover.pack for other in others)):
            raise Refusal("Move one fighter at a time.")
        if (mover.score is None or score > mover.score) and not table.gm:
            table.enter_by_hand()
        if not all(map(table.controls, table.existing(fighter.id for fighter in fight.order.pack_of(mover.id)))):
            table.require(Rank.GM, "move a whole pack")
        too_late = _has_had_turn(table, fight, mover)
        notes = move_fighter(table, fight, mover.id, score)
        pack = [fighter for fighter in fight.order.pack_of(mover.id) if not takes_no_turns(table, fighter)] or [mover]
        moves = " move" if len(in_view(table.existing(fighter.id for fighter in pack))) > 1 else " moves"
        to = secret(table.character(mover.id), f"{moves} to {number(score)}", f"{moves} in the order")
        if too_late:
            to = say(to, ", from the next round")
        return card_about(table, fight, pack, say(pack_name(table, pack), to), notes, order=True)

    @slash_command()
    def delay(self, table: Table, character: Own = None) -> Reply:
        """Take your turn at the end of this round"""
        return lineup.delay(table, _own_fighter(table, character))

    @slash_command()
    def leave(self, table: Table, character: Own = None) -> Reply:
        """Leave the fight"""
        return lineup.leave(table, _own_fighter(table, character))

    @slash_command()
    def side(
        self,
        table: Table,
        side: Annotated[str, Suggested("The new side: party, foes, or any name", _sides)],
        character: Annotated[str | None, Suggested("Who changes, if not you", _fighting, NAMES_LENGTH)] = None,
    ) -> Reply:
        """Put fighters on another side"""
        fight = open_fight(table)
        return switch_sides(table, fight, find_fighters(table, fight, character), _side_meant(table, side))

    @slash_command(Rank.GM, name="reveal")
    def reveal_(
        self, table: Table, name: Annotated[str, Suggested("Who comes into the open", _fighting, NAMES_LENGTH)]
    ) -> Reply:
        """Show the players hidden NPCs that have not acted"""
        fight = current_fight(table)
        found = table.existing(fighter.id for fighter in find_fighters(table, fight, name.strip() or " "))
        hidden = [character for character in found if not players_know(character, "name")]
        if not hidden:
            raise Refusal("Nobody of that name joined hidden and has yet to act.")
        for character in hidden:
            reveal(table, character)
        told = say("In the open: ", listed(map(named, hidden)))
        return with_card(table, Reply(lines(told), summary=told), order=True)

    @slash_command()
    def remove(
        self, table: Table, name: Annotated[str, Suggested("Who leaves the fight", _fighting, NAMES_LENGTH)]
    ) -> Reply:
        """Take characters out of the fight, as a GM or whoever started it"""
        fight = current_fight(table)
        check_runs_fight(table, fight, "take fighters out. To go yourself, use `/initiative leave`")
        going = find_fighters(table, fight, name.strip() or " ", anyones=True)
        told = say("Out of the fight: ", fighters_names(table, going))
        return card_about(table, fight, going, told, leave_fight(table, fight, [fighter.id for fighter in going]))

    @slash_command()
    def end(self, table: Table) -> Reply:
        """End the fight in this channel, as a GM or whoever started it"""
        fight = current_fight(table)
        check_may_end(table, fight)
        return ending_reply(table, fight)

    @on_press(EndFight)
    def end_pressed(self, table: Table, pressed: EndFight, _press: Press) -> Reply:
        fight = fight_of_button(table, pressed.fight)
        check_may_end(table, fight)
        return ending_reply(table, fight)

    @on_offer(Clear)
    def clear(self, table: Table, offered: Offered[Clear]) -> Reply:
        table.require(Rank.GM, "clear NPCs away")
        fighting = {character.id for character in table.in_any_fight()}
        made = [character for character in table.existing(offered.data.characters) if character.npc]
        doomed = [character for character in made if character.id not in fighting and not is_out(character)]
        if not doomed:
            raise Refusal("Those NPCs are already gone, or are in another fight.")
        for character in doomed:
            remove_character(table, character)
        return Reply(lines(heading("Cleared ", listed(map(named, doomed), most=20))), private=True)


def _next(table: Table) -> Reply:
    fight = current_fight(table)
    if not fight.order.fighters:
        raise Refusal("Nobody is in the fight yet. Join it with `/initiative join`.")
    check_may_pass(table, fight)
    notes = pass_turn(table, fight)
    if not anyone_takes_turns(table, fight):
        raise Refusal("Nobody is left to take a turn. The fight ends with `/initiative end`.")
    return turn_card(table, CardLog(notes=lines(*notes)))


def _read_sides(typed: str) -> tuple[str, ...]:
    pieces = re.split(r"[,;/]| (?:vs?\.?|versus|against) ", typed, flags=re.IGNORECASE)
    if len(pieces) == 1:
        pieces = re.split(" (?:and|&) ", typed, flags=re.IGNORECASE)
    sides = {fold(side): side for side in map(read_side, filter(str.strip, pieces))}
    if len(sides) > limits.SIDES:
        raise Refusal(f"A fight starts with at most {limits.SIDES} sides. Others can join with `side`.")
    return tuple(sides.values())


def _placing(table: Table, score: int | None, side: str | None, *, hidden: bool) -> Placing:
    return Placing(score, _side_meant(table, side) if side else "", hidden)


def _side_meant(table: Table, typed: str) -> str:
    return read_side(typed, named_sides(table, current_fight(table)))


def _own_fighter(table: Table, typed: str | None) -> AnyCharacter:
    """With nobody named: the caller's fighter who has the turn, or else their only one."""
    fight = current_fight(table)
    acting = [character for character in acting_characters(table, fight) if table.plays(character)]
    own = [character for character in table.existing(fight.order.ids) if table.plays(character)]
    if typed or not (acting or len(own) == 1):
        return table.characters.controlled_one(typed)
    return table.character_by_default("fighter", (acting or own)[0]) or table.characters.controlled_one(None)


def _has_had_turn(table: Table, fight: Fight, fighter: Fighter) -> bool:
    """Whether the fighter has had their turn in this round."""
    if fighter in fight.order.acting_pack:
        return anyone_has_acted(table, fight)
    return under_way(table, fight) and fight.order.fighters.index(fighter) < fight.order.place
