"""Damage and healing on any game's tracks. Healing is an offer to those whom the caller does not control."""

from collections.abc import Sequence

from bot.fights.consent import WaitingHealing, ask, by_answerer
from bot.layouts.roll_layout import side, told_apart
from bot.layouts.tracker_layout import Outcome, report
from bot.replies.reply import Body, Button, Reply, heading, lines, small
from bot.replies.spans import LIST, joined, listed, parts_of, say
from bot.table.fights.bearers import end_with_rest
from bot.table.game import DamageTrack, Resisting
from bot.table.records import AnyCharacter
from bot.table.table import Table
from bot.table.visibility import called, named, secret
from engine.refusal import Refusal

ALL = "all"
"""In place of a track: every kind of damage."""


def track_of(table: Table, character: AnyCharacter, key: str) -> DamageTrack:
    """Refuses a track that the character's game lacks."""
    game = table.game_of(character)
    for track in game.tracks:
        if key in (track.key, ALL):
            return track
    raise Refusal(f"{called(table, character)} plays {game.title}, {game.harm}.")


def hurt(table: Table, victim: AnyCharacter, track: str, amount: int) -> Outcome:
    """Marks damage, and tells of it. The reply should also offer what `Game.after_damage` does."""
    unit = track_of(table, victim, track).unit
    marked = table.game_of(victim).mark_damage(table, table.current(victim), track, amount)
    return Outcome(victim, say(named(victim), f" takes {amount or 'no'} {unit}"), numbers=marked.remark)


def deal_damage(
    table: Table,
    victims: Sequence[AnyCharacter],
    track: str,
    amount: int,
    dice: Body,
    resisting: Resisting,
) -> Reply:
    """Damage to those whom the caller controls, who may roll against it first. `dice` tells how it was rolled."""
    outcomes, buttons = [], list[Button]()
    for victim in victims:
        track_of(table, victim, track)
        taken, detail = amount, lines()
        if any(resisting):
            taken, result = table.game_of(victim).resist(table, victim, amount, resisting)
            detail = side(result, f"Resists {amount}", roller=victim)
            buttons += told_apart(result.buttons, named(victim)) if len(victims) > 1 else result.buttons
        outcomes.append(hurt(table, victim, track, taken)._replace(detail=detail))
    for game in table.library.games.values():
        buttons += game.after_damage(table, [victim for victim in victims if victim.game == game.key])
    reply = report(table, outcomes, buttons=buttons)
    reply.body = lines(reply.body, dice)
    return reply


def heal_or_offer(
    table: Table,
    patients: Sequence[AnyCharacter],
    track: str,
    amount: int = 0,
    dice: Body = (),
    *,
    temporary: bool = False,
) -> Reply:
    """Heals those whom the caller controls, and offers it to the rest. `dice` tells how the amount was rolled."""
    for patient in patients:
        declared = track_of(table, patient, track)
        if temporary and not declared.temporary:
            raise Refusal(f"{table.game_of(patient).title} has no temporary {declared.title}.")
    own = filter(table.controls, patients)
    reply = report(table, [heal(table, patient, track, amount, temporary=temporary) for patient in own])
    groups = by_answerer((patient, None) for patient in patients if not table.controls(patient))
    for group in groups:
        others = [patient for patient, _ in group]
        names, kind = listed(map(named, others)), track_of(table, others[0], track).title
        if temporary:
            title = say(names, f" would gain {amount} temporary {kind}")
        else:
            title = say(names, " would heal fully" if track == ALL else f" would heal {amount} {kind}")
        reply.body = lines(reply.body, heading(title))
        reply.summary = joined([*parts_of(reply.summary or ""), title], LIST)
        waiting = WaitingHealing(
            tuple(other.id for other in others), track, amount, say("healing for ", names), temporary
        )
        ask(table, reply, others, waiting, "", one_of_several=len(groups) > 1)
    reply.body = lines(reply.body, dice)
    return reply


def heal(table: Table, patient: AnyCharacter, track: str, amount: int, *, temporary: bool = False) -> Outcome:
    """Erases damage or gives temporary points, and tells of it."""
    game, patient = table.game_of(patient), table.current(patient)
    declared = track_of(table, patient, track)
    if track == ALL:
        game.heal_fully(table, patient)
        ended = end_with_rest(table, patient)
        return Outcome(patient, say(named(patient), " is fully healed"), lines(*map(small, ended)))
    if temporary:
        marked = game.give_temporary(table, patient, track, amount)
        does = say(" has ", secret(patient, f"{marked.amount} "), f"temporary {declared.title}")
    else:
        marked = game.heal_damage(table, patient, track, amount)
        does = say(" heals ", secret(patient, str(marked.amount or "no"), str(amount)), f" {declared.unit}")
    return Outcome(patient, say(named(patient), does), numbers=marked.remark)
