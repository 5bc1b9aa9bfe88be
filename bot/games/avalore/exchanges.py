"""How an attack or a maneuver reads: the verdict, each step, and where it leaves everyone."""

from bot.games.avalore.checks import TITLE, result_of, show_faces
from bot.games.avalore.scene import Adventurer
from bot.layouts.rolls import arithmetic, side
from bot.replies.blocks import Body, Line, lines, small
from bot.replies.text import Text, dotted, say
from bot.table.scope import Scope
from bot.table.visibility import is_secret, named, secret, secret_dice
from engine.avalore.check import Roll
from engine.avalore.damage import Damage
from engine.avalore.equipment import ARMOUR
from engine.avalore.exchange import Effect, Exchange
from engine.avalore.maneuvers import Outcome
from engine.refusal import listing

# The second form is for an effect that waits. It avoids the verdict's word, which does not hold yet.
_OUTCOMES: dict[Outcome | None, tuple[str, str]] = {
    "grappled": ("is Grappled", "be held"),
    "disarmed": ("is Disarmed", "lose hold of an item"),
    "pushed": ("is pushed {metres} m", "be pushed {metres} m"),
    "pulled": ("is Pulled in", "be drawn in"),
}
_WITHSTOOD: dict[Outcome, str] = {
    "grappled": " slips the hold",
    "disarmed": " keeps their grip",
    "escaped": " holds on",
    "pulled": " stands firm",
}


def verdict_of(exchange: Exchange, attacker: Text, target: Text, *, waiting: bool) -> Text:
    strike, maneuver, effect = exchange.strike, exchange.maneuver, exchange.effect
    if effect.outcome == "escaped":
        return say("Breaks free · ", attacker, " is out of ", target, "'s hold")
    said: list[Text | None] = [strike.roll.critical, strike.verdict] if strike else []
    if befalls := show_effect(effect, target, waiting=waiting):
        said.append(befalls)
    elif strike and strike.damage:
        said.append("no damage")
    if exchange.attacker_falls:
        said.append(say(attacker, " is Prone"))
    elif maneuver and exchange.contest and not effect.outcome:
        said.append("nobody falls" if maneuver.outcome == "toppled" else say(target, _WITHSTOOD[maneuver.outcome]))
    return dotted(*said)


def show_effect(effect: Effect, target: Text, *, waiting: bool = False) -> Text:
    forms = [
        (f"takes {effect.damage}", f"take {effect.damage}") if effect.damage else None,
        _OUTCOMES.get(effect.outcome),
        ("is Prone", "fall") if effect.prone else None,
    ]
    befalls = listing((form[waiting].format(metres=effect.metres) for form in forms if form), "and")
    return befalls and say(target, " would " if waiting else " ", befalls)


def steps(scope: Scope, exchange: Exchange, attacker: Adventurer, target: Adventurer) -> Body:
    shown = []
    if strike := exchange.strike:
        kind = "Sneak Attack" if strike.sneak else "attack"
        shown.append(side(result_of(strike.roll, attacker), say(named(attacker), f"'s {kind}")))
        if strike.defence:
            shown.append(_answer(target, strike.defence.stance.title(), strike.defence.roll))
        if strike.damage:
            shown.append(_damage(scope, strike.damage, attacker, target))
    if exchange.contest:
        mine, theirs = exchange.contest
        shown += [_answer(attacker, "contest", mine), _answer(target, "contest", theirs)]
    return lines(*shown)


def deed(exchange: Exchange, attacker: Text, target: Text) -> Text:
    return say(attacker, f"'s {exchange.maneuver.name if exchange.maneuver else 'attack'} against ", target)


def footnote(what: Text) -> Line | None:
    return small(TITLE, what)


def _answer(who: Adventurer, what: str, rolled: Roll) -> Body:
    """Beside the dice, even the total would tell of armour, shield or skill."""
    title = say(named(who), f"'s {what}")
    return lines(say(title, ": ", show_faces(rolled.faces))) if is_secret(who) else side(result_of(rolled, who), title)


def _damage(scope: Scope, damage: Damage, attacker: Adventurer, target: Adventurer) -> Body:
    soak = [damage.soak] if damage.soak else []
    armour = say("Armour: ", show_faces(damage.faces, ARMOUR[target.sheet.armour].sides)) if damage.faces else ""
    sums = secret(
        attacker, f"Damage {arithmetic([*damage.parts, *soak])}", f"The blow {arithmetic(soak)}" if soak else ""
    )
    return lines(secret_dice(scope, target, armour), small(secret(target, sums)))
