"""How a Deed reads in Avalore: the verdict, and each step."""

from collections.abc import Iterator

from bot.fights.combat import BlowText, Report
from bot.fights.deeds import subject
from bot.games.avalore.checks import result_of, show_faces
from bot.games.avalore.states import Adventurer
from bot.layouts.roll_layout import arithmetic, side
from bot.replies.reply import Body, lines, small
from bot.replies.spans import Text, bold, dotted, italic, joined, number, say
from bot.table.scope import Scope
from bot.table.visibility import named, secret, secret_dice, unless_secret
from engine.avalore.avalore_rules import AvaloreBlow, AvaloreDeed, AvaloreEffect
from engine.avalore.check import Roll
from engine.avalore.equipment import ARMOUR, AvaloreAbility
from engine.avalore.figures import Damage, is_cast
from engine.avalore.maneuvers import Maneuver, Outcome
from engine.avalore.stealth import Look
from engine.avalore.tracker import Stance
from engine.fights.resolver import Use
from engine.refusal import listing

_DEFENCES: dict[Stance, str] = {"evade": "Evade", "block": "Block", "shield": "human shield"}

_WITHSTOOD: dict[Outcome, str] = {
    "grappled": " slips the hold",
    "disarmed": " keeps their grip",
    "escaped": " holds on",
    "pulled": " stands firm",
}


def tell_deed(scope: Scope, report: Report) -> None:
    deed: AvaloreDeed = report.deed
    use, first = deed.use, deed.rolls[0]
    shares_dice = len(use.targets) > 1 and not (use.ability.twice or use.ability.separately)
    report.blows = [
        BlowText(
            _headline(deed, blow, waits=blow.target.id in report.waiting),
            _steps(scope, use, blow),
            _brief(use, blow, dice=not shares_dice),
        )
        for blow in deed.blows
    ]
    report.closing = lines(*_remarks(deed))
    if not first.succeeded:
        report.verdict = _failure(use)
    if first.roll and use.weapon:
        if shares_dice:
            report.opening = lines(show_faces(first.roll.faces))
    elif first.roll:
        result = result_of(first.roll, use.user, first.roll.critical or "", after=f"need {first.need}")
        report.opening = side(result, "Casting" if is_cast(use) else use.ability.name)
    elif isinstance(use.ability, Maneuver):  # With an opening attack, that roll bears its name.
        report.opening = lines(small(_against(use, deed.blows[0])))


def _remarks(deed: AvaloreDeed) -> Iterator[Text]:
    """What the use has cost its user, and what it leaves to the table."""
    use, ability = deed.use, deed.use.ability
    if deed.own.effect.damage:
        yield say(named(use.user), f" takes {deed.own.effect.damage}.")
    if ability.evades and use.user.tracker.stance == "shield":
        yield "That ends the human shield."
    if use.overdraws and deed.own.lands:
        yield say(bold("Overcast:"), " the table rolls for its consequences.")
    elif use.overdraws:
        yield say(bold("Overcast:"), " the Miscast knocks ", named(use.user), " out, as the table judges.")
    has_effect = ability.harms or ability.helps or ability.take or ability.evades or ability.note or ability.roll
    if deed.own.lands and not has_effect:
        yield italic("The table judges what it does")


def _headline(deed: AvaloreDeed, blow: AvaloreBlow, *, waits: bool) -> Text:
    use = deed.use
    befalls = show_effect(blow.effect, named(use.user), blow.target, waiting=waits)
    if blow.damage and not befalls:
        befalls = say(named(blow.target), " takes no damage")
    verdict = dotted(blow.attack.critical, blow.verdict) if blow.attack else ""
    if isinstance(use.ability, Maneuver):
        if blow.user_falls:
            return dotted(verdict, befalls, say(named(use.user), " is Prone"))
        if blow.contest and not blow.lands:
            return dotted(verdict, befalls, _withstood(use.ability, blow.aimed_at))
        return dotted(verdict, befalls or _against(use, blow))
    if not blow.attack:
        return _headline_without_attack(deed, blow, befalls)
    if not befalls:
        return dotted(verdict, _against(use, blow), _saved(blow))
    befalls = say(befalls, " from ", named(use.user))
    if blow.target is not blow.aimed_at:
        befalls = say(befalls, ", in ", named(blow.aimed_at), "'s place")
    return dotted(verdict, befalls, _saved(blow))


def _headline_without_attack(deed: AvaloreDeed, blow: AvaloreBlow, befalls: Text) -> Text:
    verdict = _saved(blow)
    if blow.defence and blow.verdict:
        verdict = blow.verdict
    if befalls and len(deed.blows) > 1:  # It names the target already.
        return dotted(verdict, befalls)
    if not (verdict or blow.lands):
        verdict = _failure(deed.use)
    return dotted(subject(deed, blow), verdict, befalls)


def _withstood(maneuver: Maneuver, target: Adventurer) -> Text:
    if maneuver.outcome == "toppled":
        return "nobody falls"
    return say(named(target), _WITHSTOOD[maneuver.outcome])


def _saved(blow: AvaloreBlow) -> str:
    return "Saved" if blow.save and not blow.lands else ""


def _failure(use: Use[AvaloreAbility]) -> str:
    return "Miscast" if is_cast(use) else "Failure"


def _against(use: Use[AvaloreAbility], blow: AvaloreBlow) -> Text:
    if use.ability.kind == "weapon":
        return say(named(use.user), " against ", named(blow.aimed_at))
    return say(named(use.user), f"'s {use.ability.name} against ", named(blow.aimed_at))


def _kind_of_attack(use: Use[AvaloreAbility], blow: AvaloreBlow) -> str:
    if use.ability.kind == "weapon":
        return "Sneak Attack" if blow.sneak else "attack"
    return f"{use.ability.name}, a Sneak Attack" if blow.sneak else use.ability.name


def _answers(blow: AvaloreBlow) -> Iterator[tuple[str, Roll]]:
    """What the target rolled against it, by name."""
    if blow.defence:
        yield _DEFENCES[blow.aimed_at.tracker.stance], blow.defence
    if blow.parry:
        yield "parry", blow.parry
    if blow.save:
        yield "save", blow.save


def _steps(scope: Scope, use: Use[AvaloreAbility], blow: AvaloreBlow) -> Body:
    user, target = use.user, blow.aimed_at
    shown = []
    if blow.look:
        looked = result_of(blow.look.roll, target, _noticed(blow.look), after=f"need {blow.look.needed}")
        shown.append(side(looked, say(named(target), "'s Perception")))
    if blow.attack:
        shown.append(side(result_of(blow.attack, user), say(named(user), f"'s {_kind_of_attack(use, blow)}")))
    shown += [_answer(target, name, rolled) for name, rolled in _answers(blow)]
    if blow.damage:
        shown.append(_damage(scope, blow.damage, user, blow.target))
    if blow.contest:
        mine, theirs = blow.contest
        shown += [_answer(user, "contest", mine), _answer(target, "contest", theirs)]
    return lines(*shown)


def _brief(use: Use[AvaloreAbility], blow: AvaloreBlow, *, dice: bool) -> Text:
    """The steps on one line. Without `dice`, the attack's stand above all its blows."""
    target = blow.aimed_at
    said: list[Text] = []
    if blow.look:
        said.append(joined(["Perception", show_faces(blow.look.roll.faces), _noticed(blow.look)], " "))
    if blow.attack:
        faces = show_faces(blow.attack.faces) if dice else ""
        said.append(joined([_kind_of_attack(use, blow), faces, _total(blow.attack)], " "))
    for name, rolled in _answers(blow):
        said.append(joined([name, show_faces(rolled.faces), secret(target, _total(rolled))], " "))
    if blow.damage and blow.damage.soak:
        said.append(secret(blow.target, f"armour {number(blow.damage.soak.amount)}"))
    return dotted(*said)


def show_effect(effect: AvaloreEffect, attacker: Text, bearer: Adventurer, *, waiting: bool = False) -> Text:
    if effect.outcome == "escaped":
        if waiting:
            return say(attacker, " would get out of ", named(bearer), "'s hold")
        return say("Breaks free · ", attacker, " is out of ", named(bearer), "'s hold")
    wordings = list(_wordings(effect))
    if not wordings:
        return ""
    if waiting:
        return say(named(bearer), " would ", listing([would for _, would in wordings], "and"))
    return say(named(bearer), " ", listing([does for does, _ in wordings], "and"))


def _wordings(effect: AvaloreEffect) -> Iterator[tuple[str, str]]:
    """Each part as it happens, and as it would. The second avoids a state's name, which does not hold yet."""
    if effect.damage:
        yield f"takes {effect.damage}", f"take {effect.damage}"
    if effect.parried:
        yield "turns the blow", "turn the blow"
    if effect.temporary:
        yield f"gains {effect.temporary} temporary HP", f"gain {effect.temporary} temporary HP"
    if effect.stabilises and not effect.healing:
        yield "is Stable", "be Stable"
    match effect.outcome:
        case "grappled":
            yield "is Grappled", "be held"
        case "disarmed":
            yield "is Disarmed", "lose hold of an item"
        case "pushed":
            yield f"is pushed {effect.metres} m", f"be pushed {effect.metres} m"
        case "pulled":
            yield "is Pulled in", "be drawn in"
    if effect.prone:
        yield "is Prone", "fall"


def _noticed(look: Look) -> str:
    return "Detected" if look.found else "Unnoticed"


def _total(rolled: Roll) -> Text:
    return bold(number(rolled.total))


def _answer(who: Adventurer, what: str, rolled: Roll) -> Body:
    """Beside the dice, even the total would tell of armour, shield or skill."""
    title = say(named(who), f"'s {what}")
    return unless_secret(who, side(result_of(rolled, who), title), lines(say(title, ": ", show_faces(rolled.faces))))


def _damage(scope: Scope, damage: Damage, attacker: Adventurer, target: Adventurer) -> Body:
    sums = secret(attacker, f"Damage {arithmetic(damage.parts)}")
    if damage.soak:
        in_full = f"Damage {arithmetic([*damage.parts, damage.soak])}"
        sums = secret(attacker, in_full, f"The blow {arithmetic([damage.soak])}")
    armour: Text = ""
    if damage.faces:
        sides = ARMOUR[target.sheet.armour].sides
        armour = say(f"armour d{sides} ", show_faces(damage.faces, sides))
    return lines(small(secret(target, sums), secret_dice(scope, target, armour)))
