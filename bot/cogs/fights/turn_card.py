"""The menus on a turn card."""

from collections.abc import Sequence

import msgspec
from discord.ext.commands import Cog

from bot.commands.handlers import on_press
from bot.fights.card_menus import DELAY, LEAVE, Present, users_of
from bot.fights.cards import CardLog, CardMenu, NextTurn, gm_screen, turn_card, with_card
from bot.fights.combat import has_action, next_to_act, require_combat
from bot.fights.deeds import deeds_reply, one_reply
from bot.fights.lineup import delay, leave
from bot.fights.repertoire import ability_aimed
from bot.fights.using import declare, is_available, obstacle, obstacle_at, perform
from bot.replies.reply import GONE, Line, Reply
from bot.replies.spans import Text
from bot.rolls.sequels import offers_of
from bot.table.call import Press
from bot.table.fights.turns import acting_characters, check_turn, check_turn_is_theirs, current_fight, is_down
from bot.table.records import AnyCharacter
from bot.table.table import Table
from bot.table.visibility import called, players_know
from engine.fights.abilities import Ability
from engine.fights.resolver import Use, shortage_of
from engine.refusal import Refusal

_DICE_A_CHOICE = 700
"""Once a pack has thrown this many, the rest of it waits for another choice, to stay within one command's dice."""
_ORDER_BESIDE_RESULTS = 16
"""The most fighters whose order leaves room on a card for a pack's attacks."""

_NO_LONGER = "That is no longer on offer. `/initiative show` brings back this turn's card."


class TurnCards(Cog):
    @on_press(CardMenu)
    async def chosen(self, table: Table, card: CardMenu, press: Press) -> Reply:
        fight = check_turn(table, card.turn)
        check_turn_is_theirs(table, fight, "act in it")
        acting = acting_characters(table, fight)
        if not (acting and press.chosen):
            raise Refusal(GONE)
        log = await _log_of(table, card)
        if card.menu == "hit" and not press.private and _has_a_secret_area(table, acting, card.ability):
            return gm_screen(table, card.ability)
        if card.menu == "hit":
            result = _use_on(table, acting, card.ability, press.chosen)
        elif done := _do(table, acting, press.chosen[0]):
            result = done
        elif press.private and table.gm:
            screen = gm_screen(table, press.chosen[0])
            screen.in_place = True
            return screen
        else:
            return _redrawn(table, card, log, chosen=press.chosen[0], summary="")
        # An edit pings nobody, and only the channel's own card may take a result.
        is_over = table.fight is None or table.fight.turn != fight.turn
        is_a_card = result.menus or any(button.id == NextTurn(fight.turn).id for button in result.buttons)
        if is_over or is_a_card or result.private or result.form or press.private:
            return result
        if result.pings:
            return _over_a_fresh_card(table, result)
        summary = result.summary or next(block.text for block in result.body if isinstance(block, Line))
        return _redrawn(table, card, log.with_result(result, acting), chosen="", summary=summary)


def _over_a_fresh_card(table: Table, result: Reply) -> Reply:
    """The card that was pressed cannot be edited as well, so the rest of the turn is played from this message."""
    if any(has_action(table, character) for character in acting_characters(table, current_fight(table))):
        own = result.buttons
        with_card(table, result)
        result.buttons = sorted(result.buttons, key=lambda button: button not in own)
    return result


async def _log_of(table: Table, card: CardMenu) -> CardLog:
    """What has been undone is not told again."""
    entry = await table.journal.entry(card.log) if card.log else None
    if entry and not entry.undone and (logs := offers_of(entry, CardLog)):
        return msgspec.convert(logs[0].action, CardLog)
    return CardLog()


def _redrawn(table: Table, card: CardMenu, log: CardLog, *, chosen: str, summary: Text) -> Reply:
    """A result must not be pushed onto a second page by the order."""
    order = bool(card.order) and (not log.results or len(current_fight(table).order.fighters) <= _ORDER_BESIDE_RESULTS)
    reply = turn_card(table, log, order=order, chosen=chosen)
    reply.in_place, reply.summary = True, summary
    return reply


def _do(table: Table, acting: Sequence[AnyCharacter], choice: str) -> Reply | None:
    """Makes a move, or uses an ability that needs no target. None is for one whose targets are yet to be chosen."""
    combat = require_combat(table, acting[0])
    mover = next_to_act(table) or acting[0]
    if choice in (DELAY, LEAVE):
        return delay(table, mover) if choice == DELAY else leave(table, mover)
    for move in combat.moves(table, mover, openly=False):
        if move.name == choice:
            able = [character for character in acting if move.together and _may_make(table, character, move.name)]
            return one_reply([(character, move.make(table, character)) for character in able or [mover]])
    ability = ability_aimed(table, mover, choice)
    if ability is None:
        raise Refusal(_NO_LONGER)
    if not ability.needs_target:
        return deeds_reply(table, [perform(table, _checked(table, mover, ability))], boxes=False)
    if not users_of(table, acting, choice):
        _checked(table, mover, ability)
    if not any(Present(table, mover).targets(acting, ability)):
        raise Refusal(f"There is nobody to use {ability.name} on.")
    return None


def _may_make(table: Table, character: AnyCharacter, name: str) -> bool:
    return any(move.name == name for move in require_combat(table, character).moves(table, character, openly=True))


def _checked(table: Table, user: AnyCharacter, ability: Ability) -> Use:
    """An old card may offer what no longer fits in the turn."""
    use = declare(table, user, ability)
    _check_is_possible(table, use)
    if not is_available(table, user, ability):
        raise Refusal(f"{ability.name} does not fit in this turn. Press Next, or type `/use` to go beyond that.")
    return use


def _check_is_possible(table: Table, use: Use) -> None:
    if reason := shortage_of(use) or obstacle(table, use):
        raise Refusal(reason)


def _has_a_secret_area(table: Table, acting: Sequence[AnyCharacter], key: str) -> bool:
    """The public menu takes one target for each NPC, since a wider one would tell of the sheet."""
    users = users_of(table, acting, key)
    return any(ability.most_targets > 1 and not players_know(user, "sheet") for user, ability in users)


def _use_on(table: Table, acting: Sequence[AnyCharacter], key: str, chosen: Sequence[str]) -> Reply:
    """All who still can act, spread across the targets. Nobody sets upon one who has meanwhile gone down."""
    targets = [table.character_or_refuse(character_id) for character_id in chosen]
    users = users_of(table, acting, key)
    if not users:
        mover = next_to_act(table) or acting[0]
        ability = ability_aimed(table, mover, key)
        if ability:
            _check_is_possible(table, declare(table, mover, ability))
        no_attack = "There is no attack left in this turn. Press Next, or type `/attack` to go beyond that."
        raise Refusal(no_attack if ability else _NO_LONGER)
    reports = []
    for place, (character, ability) in enumerate(users):
        if sum(len(faces) for _, _, faces in table.dice.thrown) > _DICE_A_CHOICE:
            break
        user = table.current(character)
        fitting = [target for target in map(table.current, targets) if _can_reach(table, Use(user, ability), target)]
        if fitting and ability.most_targets == 1:
            fitting = [fitting[place % len(fitting)]]
        if fitting:
            reports.append(perform(table, declare(table, user, ability, fitting)))
    if not reports:
        raise Refusal(f"{called(table, targets[0])} is down, or out of sight. Choose another target.")
    return deeds_reply(table, reports, boxes=False)


def _can_reach(table: Table, use: Use, target: AnyCharacter) -> bool:
    if use.ability.harms and use.ability.whom != "area" and is_down(table, target):
        return False
    return not obstacle_at(table, use, target)
