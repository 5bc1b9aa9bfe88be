"""Rolling dice, and their odds."""

from typing import Annotated

from discord.ext.commands import Cog

from bot.commands.handlers import Offered, on_offer, slash_command
from bot.commands.option_types import Anyone, Several, Suggested, suggest_known
from bot.fights.combat import require_combat
from bot.fights.repertoire import ability_in, find_ability, usual_weapon
from bot.fights.using import declare
from bot.games.registry import SystemKey
from bot.layouts.roll_layout import roll_reply, rolls_reply, show_odds
from bot.replies.reply import Button, Reply, Rerun, Reveal, RichRefusal, Share, View, lines, small
from bot.replies.spans import Text, mention, prose, say
from bot.rolls.opposition import both_rolls
from bot.rolls.roll_reader import ParsedRoll
from bot.rolls.typed_rolls import RealDice, Roll, Veil, only_roll, read_once, read_rolls, veil_of
from bot.table import visibility
from bot.table.records import AnyCharacter
from bot.table.rolls import Byline, Odds
from bot.table.table import Table
from bot.table.visibility import named, unless_secret
from engine.dice.limits import check_dice, check_reading
from engine.reading.rolls.labels import Opposed
from engine.refusal import Refusal
from engine.text import fold, shorten

Against = Annotated[str | None, Suggested("With attack or an ability's name: against whom", suggest_known)]


class Rolling(Cog):
    @slash_command(anywhere=True)
    def roll(
        self,
        table: Table,
        dice: Roll,
        character: Several = None,
        system: SystemKey = None,
        visibility: Veil = "public",
        faces: RealDice = None,
    ) -> Reply:
        """Roll a pool, a trait, general notation or a macro"""
        game = table.game(system) if system else None
        rollers = table.characters.controlled_targets(character, game) if character else [None]
        check_reading(len(dice), len(rollers))
        readings: list[ParsedRoll] = []
        asked = 0
        for roller in rollers:
            try:
                own = read_rolls(table, dice, roller, system)
            except Opposed as opposed:
                if character or system or faces:
                    raise RichRefusal(opposed.cause) from None
                raise RichRefusal(opposed.cause, offers=_as_opposed(table, dice, visibility)) from None
            readings += own
            asked += sum([reading.dice for reading in own])
            check_dice(asked)
        table.take_faces(faces)
        table.entry.visibility, table.entry.rolled = veil_of(visibility, readings), dice.strip()
        rolls = [(reading, _byline(table, reading, by_name=bool(character))) for reading in readings]
        first, byline = rolls[0]
        remark: Text = ""
        # Whoever says what the dice are for, as in `2d6 fire damage`, has not mistaken them for a pool.
        if first.system is not first.game and not first.request.label:
            remark = prose(first.game.remark_on_notation(first.request.body))
        if len(rolls) == first.request.repeats == 1:
            return roll_reply(first.test.roll("single", byline), byline, remark)
        results = []
        for reading, byline in rolls:
            results += [(reading.test.roll("several", byline), byline) for _ in range(reading.request.repeats)]
        return rolls_reply(results, remark)

    @on_offer(Reveal, only_asker="Only the member who rolled can reveal it.")
    def reveal(self, table: Table, offered: Offered[Reveal]) -> Reply:
        table.entry.visibility = "public"
        if not visibility.may_reread(table, offered.entry):
            raise Refusal("You rolled that as a GM, and are no longer one here.")
        table.amend(offered.entry, visibility="public", channel=table.call.channel)
        body = lines(offered.data.body, small(say("Revealed by ", mention(table.member))))
        return Reply(body, offered.data.buttons, pings=offered.data.pings, paged=True)

    @on_offer(View, once=False)
    def view(self, table: Table, offered: Offered[View]) -> Reply:
        if not visibility.may_reread(table, offered.entry):
            raise Refusal("Only GMs, and a player who rolled it, can view that roll.")
        return Reply(offered.data.body, offered.data.buttons, private=True, paged=True)

    @slash_command(anywhere=True)
    def odds(
        self, table: Table, dice: Roll, character: Anyone = None, system: SystemKey = None, target: Against = None
    ) -> Reply:
        """The exact chances of a roll, or that an attack or an ability lands"""
        chosen = visibility.check_readable(table, table.characters.find(character)) if character else None
        user = chosen or table.characters.default(None)
        if target or (user and _is_ability(table, user, dice)):
            return _odds_of_landing(table, user or table.characters.named_or_default(None), dice, target)
        reading = only_roll(dice, read_rolls(table, dice, chosen, system))
        heavy = reading.test.has_heavy_odds()
        byline = reading.byline(by_name=bool(character))
        if reading.request.repeats > 1:
            byline = byline._replace(label=f"{byline.label} (each of the {reading.request.repeats} rolls)".strip())
        buttons = [Button("Share", Share(table.member).id)]
        if byline.who:
            buttons = unless_secret(reading.character, buttons, [])

        def charted() -> Reply:
            return Reply(show_odds(reading.test.odds(), byline), buttons, private=True)

        if heavy:
            return Reply(private=True, later=charted)
        return charted()


def _byline(table: Table, reading: ParsedRoll, *, by_name: bool) -> Byline:
    """A roller with no character to name is named in person: after a button, Discord does not say who pressed it."""
    byline = reading.byline(by_name=by_name)
    if byline.who:
        return byline
    return byline._replace(who=mention(table.member))


def _as_opposed(table: Table, dice: str, veil: Veil) -> list[tuple[str, Rerun]]:
    """A button that hands `5d vs 4d` to `/oppose`, if both sides can be rolled."""
    try:
        mine, theirs = both_rolls(dice, None)
        ours = read_once(table, mine, may_veil=True)
        against = read_once(table, theirs or "", by_default=False, may_veil=True)
    except Refusal:
        return []
    if ours.system is not against.system:
        return []
    oppose = Rerun("oppose", {"dice": dice, "visibility": veil}, defaults=table.defaults)
    return [(shorten(f"/oppose {dice}", 70), oppose)]


def _is_ability(table: Table, user: AnyCharacter, text: str) -> bool:
    """A trait of the same name goes first."""
    return ability_in(table, user, text) is not None and fold(text) not in table.game_of(user).trait_names(user.sheet)


def _odds_of_landing(table: Table, user: AnyCharacter, typed: str, target: str | None) -> Reply:
    """Against an NPC it would tell the numbers, so it is for those who may read them."""
    if fold(typed) == "attack":
        ability = usual_weapon(table, user)
    else:
        ability = ability_in(table, user, typed) or find_ability(table, user, typed)
    if ability.harms and ability.needs_target and not target:
        raise Refusal(f"The chances of {ability.name} depend on whom it is used against. Name a `target`.")
    other = table.characters.find(target, table.game_of(user)) if target else user
    if not visibility.may_read(table, other):
        raise Refusal(
            f"Only a GM can ask for the odds against {visibility.called(table, other)}, since they tell its numbers."
        )
    use = declare(table, user, ability, [other])
    chance = require_combat(table, user).rules.chance(use, other)
    caption = say(named(user), f"'s {ability.name}", say(" on ", named(other)) if target else "")
    odds = Odds(caption, [("Each of the two lands" if ability.twice else "Lands", chance)], [])
    reply = Reply(show_odds(odds, Byline()), private=True)
    if all(visibility.players_know(character, "sheet") for character in (user, other)):
        reply.buttons = [Button("Share", Share(table.member).id)]
    return reply
