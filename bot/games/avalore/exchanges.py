"""How an attack or a maneuver reads: the verdict, each step, and where it leaves everyone."""

from collections.abc import Sequence

from bot.games.avalore.checks import TITLE, result_of, show_faces
from bot.games.avalore.scene import Adventurer
from bot.replies.rolls import arithmetic, side
from bot.replies.trackers import captioned, glance, tracker
from bot.table.markdown import dotted, lines, small
from bot.table.table import Table
from engine.avalore.check import Roll
from engine.avalore.damage import Damage
from engine.avalore.exchange import Effect, Exchange
from engine.avalore.maneuvers import Outcome
from engine.text import listing

# The second form is for an effect that waits. It avoids the verdict's word, which does not hold yet.
_OUTCOMES: dict[Outcome | None, tuple[str, str]] = {
    "grappled": ("is Grappled", "be held"),
    "disarmed": ("is Disarmed", "lose hold of an item"),
    "pushed": ("is pushed {metres} m", "be pushed {metres} m"),
    "pulled": ("is Pulled in", "be drawn in"),
}
_WITHSTOOD: dict[Outcome, str] = {
    "grappled": "{target} slips the hold",
    "disarmed": "{target} keeps their grip",
    "escaped": "{target} holds on",
    "toppled": "nobody falls",
    "pulled": "{target} stands firm",
}


def heading(exchange: Exchange, attacker: str, target: str, *, waiting: bool) -> str:
    strike, maneuver, effect = exchange.strike, exchange.maneuver, exchange.effect
    if effect.outcome == "escaped":
        return f"Breaks free · {attacker} is out of {target}'s hold"
    words = [strike.roll.critical, strike.verdict] if strike else []
    befalls = show_effect(effect, target, waiting=waiting) or ("no damage" if strike and strike.damage else "")
    withstood = _WITHSTOOD[maneuver.outcome] if maneuver and exchange.contest and not effect.outcome else ""
    return dotted(
        *words, befalls, f"{attacker} is Prone" if exchange.attacker_falls else withstood.format(target=target)
    )


def show_effect(effect: Effect, target: str, *, waiting: bool = False) -> str:
    forms = [
        (f"takes {effect.damage}", f"take {effect.damage}") if effect.damage else None,
        _OUTCOMES.get(effect.outcome),
        ("is Prone", "fall") if effect.prone else None,
    ]
    befalls = listing((form[waiting].format(metres=effect.metres) for form in forms if form), "and")
    return befalls and f"{target} {'would ' * waiting}{befalls}"


def steps(table: Table, exchange: Exchange, attacker: Adventurer, target: Adventurer) -> str:
    shown = []
    if strike := exchange.strike:
        kind = "Sneak Attack" if strike.sneak else "attack"
        shown.append(side(result_of(strike.roll, attacker), f"{table.name(attacker)}'s {kind}"))
        if strike.defence:
            shown.append(_answer(table, target, strike.defence.stance.title(), strike.defence.roll))
        if strike.damage and not target.npc:
            shown.append(_damage(strike.damage, attacker))
    if exchange.contest:
        mine, theirs = exchange.contest
        shown += [_answer(table, attacker, "contest", mine), _answer(table, target, "contest", theirs)]
    return lines(*shown)


def deed(exchange: Exchange, attacker: str, target: str) -> str:
    return f"{attacker}'s {exchange.maneuver.name if exchange.maneuver else 'attack'} against {target}"


def footnote(what: str) -> str:
    return small(TITLE, what)


def aftermath(table: Table, before: Sequence[Adventurer]) -> str:
    """The tracker of each of these characters who has been hurt, felled, seized or freed since."""
    shown = []
    for was in before:
        now = table.characters.again(was)
        hurt = now.tracker.damage != was.tracker.damage
        if hurt and not now.npc:
            shown.append(f"**{table.name(now)}**\n{tracker(table, now)}")
        elif hurt or (now.tracker.prone, now.tracker.grapples) != (was.tracker.prone, was.tracker.grapples):
            shown.append(captioned(f"**{table.name(now)}**", glance(table, now)))
    return lines(*shown)


def _answer(table: Table, who: Adventurer, what: str, rolled: Roll) -> str:
    """An NPC's total is left out too: beside the dice, it would tell its armour, shield or skill."""
    title = f"{table.name(who)}'s {what}"
    return f"{title}: {show_faces(rolled.faces)}" if who.npc else side(result_of(rolled, who), title)


def _damage(damage: Damage, attacker: Adventurer) -> str:
    parts = [*(() if attacker.npc else damage.parts), *([damage.soak] if damage.soak else ())]
    armour = f"Armour: {show_faces(damage.faces)}" if damage.faces else ""
    return lines(armour, small(f"{'The blow' if attacker.npc else 'Damage'} {arithmetic(parts)}") if parts else "")
