"""Healing: at once for those whom the caller controls, and as an offer to the rest."""

from collections.abc import Sequence

from bot.fights.combat import combat_of, require_combat
from bot.fights.consent import WaitingHealing, ask, by_answerer
from bot.layouts.trackers import Outcome, report
from bot.replies.blocks import Body, heading, lines
from bot.replies.reply import Reply
from bot.replies.text import LIST, joined, listed, parts_of, say
from bot.table.game import AnyGame
from bot.table.records.characters import AnyCharacter
from bot.table.table import Table
from bot.table.visibility import called, named
from engine.refusal import Refusal

ALL = "all"
"""In place of a track: every kind of damage."""


def patients_named(table: Table, typed: str | None, game: AnyGame | None) -> list[AnyCharacter]:
    return table.characters.find_several(typed, game) if typed else table.characters.controlled_targets(None, game)


def heal_or_offer(
    table: Table, patients: Sequence[AnyCharacter], track: str, amount: int = 0, dice: Body = ()
) -> Reply:
    """Heals those whom the caller controls, and offers it to the rest. `dice` tells how the amount was rolled."""
    for patient in patients:
        if combat_of(table, patient) is None:
            game = table.game_of(patient)
            raise Refusal(f"{called(table, patient)} plays {game.title}, {game.harm}.")
    reply = report(table, [heal(table, patient, track, amount) for patient in patients if table.controls(patient)])
    groups = by_answerer((patient, None) for patient in patients if not table.controls(patient))
    for group in groups:
        others = [patient for patient, _ in group]
        title = say(listed(map(named, others)), f" would heal {_how_much(track, amount)}")
        reply.body = lines(reply.body, heading(title))
        reply.summary = joined([*parts_of(reply.summary or ""), title], LIST)
        waiting = WaitingHealing(
            tuple(it.id for it in others), track, amount, say("healing for ", listed(map(named, others)))
        )
        ask(table, reply, others, waiting, "", one_of_several=len(groups) > 1)
    reply.body = lines(reply.body, dice)
    return reply


def heal(table: Table, patient: AnyCharacter, track: str, amount: int) -> Outcome:
    if track != ALL:
        return require_combat(table, patient).heal(table, patient, track, amount)
    table.records.put(patient.updated(tracker=table.game_of(patient).healed(patient)))
    return Outcome(patient, say(named(patient), " is fully healed"))


def _how_much(track: str, amount: int) -> str:
    if track == ALL:
        return "fully"
    name = "HP" if track == "hp" else track.title()
    return f"{amount} {name}"
