"""Rolling dice, their odds, and whether they have been fair."""

from functools import reduce
from typing import Annotated

from discord.ext.commands import Cog

from bot.cogs.oppose import both_rolls
from bot.commands.handlers import Offered, on_offer, share_button, slash_command
from bot.commands.option_types import Anyone, Member, Several, Suggested, suggest_known
from bot.fights.combat import require_combat
from bot.fights.repertoire import ability_in, find_ability, usual_weapon
from bot.fights.using import declare
from bot.games.registry import SystemKey
from bot.layouts.roll_layout import roll_reply, rolls_reply, show_odds
from bot.pipeline.roll_tallies import combined
from bot.replies.reply import Body, Chart, Reply, Rerun, Reveal, RichRefusal, View, heading, lines, small
from bot.replies.spans import Text, bold, dotted, mention, prose, say
from bot.rolls.roll_reader import ParsedRoll
from bot.rolls.typed_rolls import RealDice, Roll, Veil, only_roll, read_once, read_rolls, veil_of
from bot.table import visibility
from bot.table.records import AnyCharacter, Rolls
from bot.table.rolls import Byline, Odds
from bot.table.table import Table
from bot.table.visibility import named
from engine.dice.budget import check_dice, check_reading
from engine.fairness import chance_of_as_uneven
from engine.reading.rolls.labels import Opposed
from engine.refusal import Refusal
from engine.text import counted, fold, shorten

_RARE = 0.01
_MOST_BARS = 12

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
        buttons = share_button(table, reading.character if byline.who else None)

        def charted() -> Reply:
            return Reply(show_odds(reading.test.odds(), byline), buttons, private=True)

        if heavy:
            return Reply(private=True, later=charted)
        return charted()

    @slash_command()
    def stats(self, table: Table, member: Annotated[int | None, Member("Whose dice, if not yours")] = None) -> Reply:
        """The faces rolled, beside what fair dice would give"""
        member = member or table.member
        rolls = table.records.get_or_blank(Rolls, str(member))
        tally = reduce(combined, visibility.secret_tallies_seen(table, rolls), rolls.open)
        footnote = small(mention(member), "dice entered by hand are not counted")
        if not tally.faces:
            return Reply(lines(heading("No dice yet"), footnote), private=True)
        kinds = sorted(tally.faces.values(), key=sum, reverse=True)
        counts = dotted(*(f"{name} {count:,}" for name, count in tally.counts.items()))
        body = lines(_verdict(kinds), counts, *map(_die, kinds[:2]), *map(_average, kinds[2:]), footnote)
        return Reply(body, private=True)


# Rolls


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


# An ability's odds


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
    return Reply(show_odds(odds, Byline()), share_button(table, user, other), private=True)


# Statistics


def _verdict(kinds: list[list[int]]) -> Body:
    chances = [chance for chance in map(chance_of_as_uneven, kinds) if chance is not None]
    if not chances:
        return lines(heading("Too few dice to judge"))
    # Among several kinds of die, one is bound to look odd more often.
    if min(chances) * len(chances) < _RARE:
        return lines(heading("An unusual run"), "Fair dice stray this far less than 1 time in 100.")
    return lines(heading("These dice look fair"))


def _average(fell: list[int]) -> Text:
    mean = sum(face * count for face, count in enumerate(fell, 1)) / sum(fell)
    fair = (len(fell) + 1) / 2
    return dotted(bold(f"d{len(fell)}"), f"{counted(sum(fell), 'die', 'dice')} · average {mean:.2f}, fair {fair:.2f}")


def _die(fell: list[int]) -> Body:
    """Large dice are charted in runs of faces."""
    run = 1 if len(fell) <= _MOST_BARS else len(fell) // 10
    fair = sum(fell) * run / len(fell)
    rows = []
    for start in range(0, len(fell), run):
        count = sum(fell[start : start + run])
        faces = f"{start + 1}–{start + run}" if run > 1 else str(start + 1)
        rows.append((faces, count, f"{count}/{fair:.1f}"))
    return lines(_average(fell), Chart(tuple(rows)), small("rolled / fair"))
