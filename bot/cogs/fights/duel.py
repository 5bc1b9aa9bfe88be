"""A duel: a fight with no GM that two players agree to, and that nobody else can join."""

from discord.ext.commands import Cog

from bot.commands.handlers import Offered, on_offer, on_press, slash_command
from bot.commands.option_types import Own, Target
from bot.fights.cards import Yield
from bot.fights.lineup import Placing, enter, roll_in
from bot.replies.reply import Action, Reply, heading, lines
from bot.replies.spans import listed, mention, say
from bot.table import visibility
from bot.table.call import Press
from bot.table.fights.order_changes import end_fight
from bot.table.fights.turns import check_no_fight, is_down, is_out
from bot.table.records import AnyCharacter, Fight
from bot.table.table import Table
from bot.table.visibility import named
from engine.refusal import Refusal


class DuelChallenge(Action, frozen=True, tag="duel"):
    challenger: str
    challenged: str


class Duels(Cog):
    @slash_command()
    def duel(self, table: Table, target: Target, character: Own = None) -> Reply:
        """Challenge another player's character to a fight in this channel"""
        rival = table.characters.find(target)
        challenger = table.characters.controlled_one(character, table.game_of(rival))
        _, member = _duellists(table, challenger, rival)
        title = heading(named(challenger), " challenges ", named(rival), " to a duel")
        offer = table.offer("Accept", DuelChallenge(challenger.id, rival.id), waits_for=[rival])
        buttons = [
            offer.choosing("accept"),
            offer.choosing("decline", "Decline", "secondary"),
            offer.choosing("withdraw", "Withdraw", "secondary"),
        ]
        return Reply(lines(title, mention(member)), buttons, summary=title.text, pings=[member])

    @on_offer(DuelChallenge, same_owners=True)
    def answer(self, table: Table, offered: Offered[DuelChallenge]) -> Reply:
        rival = table.character_or_refuse(offered.data.challenged)
        challenger = table.character_or_refuse(offered.data.challenger)
        if offered.choice == "withdraw" or (offered.choice == "decline" and table.plays(challenger)):
            visibility.check_control(table, challenger)
            title = heading(named(challenger), " withdraws the challenge to ", named(rival))
            return Reply(lines(title), summary=title.text)
        visibility.check_control(table, rival)
        if offered.choice == "decline":
            title = heading(named(rival), " declines to duel ", named(challenger))
            return Reply(lines(title), summary=title.text)
        _duellists(table, challenger, rival)
        fight = Fight(str(table.call.channel), table.call.id, duel=True, since=int(table.now))
        table.records.put(fight)
        reply = enter(table, fight, [roll_in(table, fight, [duellist], Placing()) for duellist in (challenger, rival)])
        reply.summary = say(named(challenger), " duels ", named(rival))
        return reply

    @on_press(Yield)
    def yield_(self, table: Table, pressed: Yield, _press: Press) -> Reply:
        """Once one side is down, the other may end it too."""
        fight = table.fight
        if fight is None or fight.started != pressed.fight:
            raise Refusal("That duel is over.")
        sides = table.existing(fight.order.ids)
        own = [character for character in sides if table.plays(character)]
        if not own:
            raise Refusal("Only a duellist can yield. A GM ends a duel with `/initiative end`.")
        fallen = [character for character in sides if is_down(table, character) or is_out(character)]
        loser = fallen[0] if len(fallen) == 1 else own[0]
        winner = listed(named(character) for character in sides if character.id != loser.id)
        title = heading(winner, " wins the duel · ", named(loser), " is down" if is_down(table, loser) else " yields")
        return Reply(lines(title, *end_fight(table, fight)))


def _duellists(table: Table, challenger: AnyCharacter, rival: AnyCharacter) -> tuple[int, int]:
    check_no_fight(table)
    if challenger.player is None or rival.player is None:
        raise Refusal("A duel is between two players' characters. For NPCs, a GM uses `/initiative start`.")
    if challenger.player == rival.player:
        raise Refusal("A duel takes two players. Name someone else's character.")
    return challenger.player, rival.player
