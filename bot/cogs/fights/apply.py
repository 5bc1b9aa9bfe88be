"""Apply and Decline."""

from collections.abc import Iterable
from typing import Any

import msgspec
from discord.ext.commands import Cog

from bot.commands.handlers import Offered, on_offer
from bot.fights.afflicting import Combine, WaitingConditions, give_condition, with_turn_reviewed
from bot.fights.combat import require_combat
from bot.fights.consent import WaitingEffects, WaitingHealing
from bot.fights.deeds import aftermath, shared_effect_words
from bot.fights.healing import heal
from bot.fights.using import take_effect
from bot.layouts.tracker_layout import report
from bot.replies.reply import Button, Line, Reply, heading, lines, small
from bot.replies.spans import LIST, Text, bold, dotted, joined, say
from bot.table import visibility
from bot.table.records import AnyCharacter, Fight
from bot.table.table import Table
from bot.table.visibility import named
from engine.fights.conditions import can_stack
from engine.refusal import Refusal


class Consent(Cog):
    @on_offer(WaitingEffects)
    def effects(self, table: Table, offered: Offered[WaitingEffects]) -> Reply:
        """Whatever the target has changed since, what was rolled stands."""
        waiting = offered.data
        targets = _answering_for(table, offered, waiting.effects)
        if offered.choice == "decline":
            return _declined(waiting.deed)
        table.entry.by_dice = True
        headlines, buttons = [], list[Button]()
        for target in targets:
            combat = require_combat(table, target)
            for stored in waiting.effects[target.id]:
                user, effect = table.character(waiting.actor), msgspec.convert(stored, combat.effect_type)
                effect = take_effect(table, user, target, effect, buttons)
                own_words = combat.effect_words(user, target, effect) or named(target)
                headlines.append(dotted(own_words, shared_effect_words(table, target, effect)))
        buttons += table.game_of(targets[0]).after_damage(table, targets)
        alone = len(headlines) == 1
        titles = [heading(*headlines)] if alone else [Line(bold(headline)) for headline in headlines]
        body = lines(*titles, aftermath(table, in_full=alone), small(say("Applied: ", waiting.deed)))
        return Reply(body, buttons, summary=joined(headlines, LIST))

    @on_offer(WaitingHealing)
    def healing(self, table: Table, offered: Offered[WaitingHealing]) -> Reply:
        waiting = offered.data
        patients = _answering_for(table, offered, waiting.patients)
        if offered.choice == "decline":
            return _declined(waiting.deed)
        table.entry.by_dice = offered.entry.details.by_dice
        return report(
            table,
            [heal(table, patient, waiting.track, waiting.amount, temporary=waiting.temporary) for patient in patients],
        )

    @on_offer(WaitingConditions)
    def conditions(self, table: Table, offered: Offered[WaitingConditions]) -> Reply:
        waiting = offered.data
        bearers = _answering_for(table, offered, waiting.conditions)
        if waiting.fight and all(fight.started != waiting.fight for fight in table.records.all(Fight).values()):
            raise Refusal("That was for a fight that is over.")
        if offered.choice == "decline":
            return _declined(waiting.deed)
        outcomes, pairs = [], {}
        for bearer in bearers:
            condition = waiting.conditions[bearer.id]
            for held in bearer.conditions:
                if can_stack(held, condition):
                    pairs[bearer.id] = condition, held.unanchored()
            outcomes.append(give_condition(table, bearer, condition))
        buttons = [table.offer("Stack", Combine(pairs), "secondary")] if pairs else []
        return with_turn_reviewed(table, report(table, outcomes, buttons=buttons, boxes=False))


def _answering_for(table: Table, offered: Offered[Any], ids: Iterable[str]) -> list[AnyCharacter]:
    characters = [visibility.check_control(table, character) for character in table.existing(ids)]
    if not characters:
        raise Refusal("That character has since been deleted.")
    table.entry.continues(offered.entry)
    table.entry.by_hand = offered.choice == "apply" and offered.entry.details.by_hand
    return characters


def _declined(deed: Text) -> Reply:
    return Reply(lines(heading("Declined: ", deed)), summary=say("Declined: ", deed))
