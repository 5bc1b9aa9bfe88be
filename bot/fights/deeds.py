"""How the use of an ability reads: the verdict, the rolls, the costs, and where they leave everyone."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any

from bot.fights.combat import Reaction, Report, require_combat
from bot.fights.consent import WaitingEffects, ask, by_answerer
from bot.fights.healing import track_of
from bot.fights.repertoire import ability_key
from bot.layouts.roll_layout import told_apart
from bot.layouts.tracker_layout import glance, show_conditions, tracker
from bot.replies.reply import Body, Button, Captioned, Line, Reply, heading, lines, small
from bot.replies.spans import LIST, Extra, Faces, Text, bold, dotted, italic, joined, listed, mention, say
from bot.table.fights.turns import answerer
from bot.table.records import AnyCharacter, Character
from bot.table.table import Table
from bot.table.visibility import named, players_know, secret, unless_secret
from engine.fights.resolver import Blow, Deed, Effect, Use, counter_for
from engine.refusal import listing

_FEW = 5
"""Beyond this many, a reply does not spell out each miss, or each way to react."""


def ability_name(use: Use) -> Text:
    """Using an ability in public gives its name away, but for an NPC's plain weapon."""
    if use.ability.kind == "weapon":
        return secret(use.user, use.ability.name, "Attack")
    name: str = use.ability.name
    return name


def subject(deed: Deed, blow: Blow) -> Text:
    """How the headline of a blow that is no attack begins."""
    return _doing(deed.use) if len(deed.blows) == 1 else named(blow.target)


def deeds_reply(table: Table, reports: Sequence[Report], *, boxes: bool = True) -> Reply:
    """One blow is told in full, and several on two lines each. Whoever must consent, or may react, is asked.

    Without `boxes`, even the one blow's trackers are shown at a glance.
    """
    for report in reports:
        _add_shared_words(table, report)
    headlines = [headline for report in reports for headline in _headlines(report)]
    if len(headlines) == 1:
        (report,) = reports
        body = lines(heading(headlines[0]), report.opening, *(blow.steps for blow in report.blows), report.closing)
    else:
        body = lines(*map(_in_brief, reports))
    reply = Reply(
        lines(body, aftermath(table, in_full=boxes and len(headlines) == 1)),
        [button for report in reports for button in report.buttons],
        summary=joined([part for report in reports for part in _summary(report)], LIST),
    )
    for report in reports:
        _ask_about(table, reply, report)
    _offer_reactions(table, reply, [reaction for report in reports for reaction in report.reactions])
    return reply


def aftermath(table: Table, *, in_full: bool = False) -> Body:
    """The tracker of everyone for whom this command has changed what a glance shows."""
    shown = []
    for was, now in table.records.edited(Character):
        game = table.game_of(now)
        if in_full and game.health(was) != game.health(now) and players_know(now, "sheet"):
            shown.append(lines(bold(named(now)), tracker(table, now)))
        elif players_know(now, "presence") and glance(table, was) != glance(table, now):
            shown.append(lines(Captioned(bold(named(now)), glance(table, now))))
    return lines(*shown)


def shared_effect_words(table: Table, target: AnyCharacter, effect: Effect, *, waits: bool = False) -> Text:
    """The healing and the conditions of an effect."""
    words: list[Text] = []
    if effect.heal_track:
        track = track_of(table, target, effect.heal_track).title
        heals = "would heal" if waits else "heals"
        words.append(f"{heals} {effect.healing or 'no'} {track}")
    if effect.conditions:
        names = listing(dict.fromkeys(condition.name for condition in effect.conditions), "and")
        in_full = listed(show_conditions(table.game_of(target), target, effect.conditions))
        words.append(say("would give ", in_full) if waits else names)
    return dotted(*words)


def _doing(use: Use) -> Text:
    verb = " casts " if use.ability.kind == "spell" else " uses "
    does = say(named(use.user), verb, use.ability.name)
    if all(target.id == use.user.id for target in use.targets):
        return does
    return say(does, " on ", listed(map(named, use.targets), 3))


def _headlines(report: Report) -> list[Text]:
    deed = report.deed
    failure = "" if deed.own.lands else "no effect"
    return [blow.headline for blow in report.blows] or [dotted(_doing(deed.use), report.verdict or failure)]


def _summary(report: Report) -> list[Text]:
    """A part for each target, so that a player can be shown their own. Of several, each names the ability."""
    ability, headlines = report.deed.use.ability, _headlines(report)
    if ability.kind == "weapon" or len(headlines) == 1:
        return headlines
    return [dotted(headline, ability.name) for headline in headlines]


def _add_shared_words(table: Table, report: Report) -> None:
    deed = report.deed
    for blow, text in zip(deed.blows, report.blows, strict=True):
        effects = shared_effect_words(table, blow.target, blow.effect, waits=blow.target.id in report.waiting)
        text.headline = dotted(text.headline, effects)
        dice = [Faces(sides, tuple(faces)) for sides, faces in blow.faces]
        text.steps, text.brief = lines(text.steps, small(*dice)), dotted(text.brief, *dice)
    user = table.current(deed.use.user)
    left = [str(counter_for(user.counters, cost)) for cost in deed.costs]
    # As with `take`, an attack's note holds hit or miss.
    notes = [italic(source.note) for source in deed.use.sources if deed.own.lands or deed.use.ability.attacks]
    report.closing = lines(report.closing, *notes, small(secret(user, dotted(*left))))


def _in_brief(report: Report) -> Body:
    use = report.deed.use
    blows = [lines(bold(blow.headline), small(blow.brief and Extra(blow.brief))) for blow in report.blows]
    if not blows:
        return lines(bold(*_headlines(report)), report.opening, report.closing)
    if len(blows) == 1:
        return lines(*blows, report.closing)
    if use.ability.helps and not (use.ability.heal or report.waiting) and all(blow.lands for blow in report.deed.blows):
        blows = []  # The trackers below say it all.
    elif len(blows) > _FEW and not use.ability.twice:
        spared = {place: blow.target for place, blow in enumerate(report.deed.blows) if _came_to_nothing(blow)}
        blows = [blow for place, blow in enumerate(blows) if place not in spared]
        if spared:
            miscast = report.verdict if use.ability.kind == "spell" else ""
            names = listed(map(named, spared.values()), len(spared))
            blows.append(lines(bold(dotted(miscast, say("No effect on ", names)))))
    title = _doing(use)
    if use.ability.kind == "weapon":
        title = say(named(use.user), " against ", listed(map(named, use.targets), 3))
    return lines(heading(title), report.opening, *blows, report.closing)


def _came_to_nothing(blow: Blow) -> bool:
    return not blow.lands and blow.effect.is_empty


def _ask_about(table: Table, reply: Reply, report: Report) -> None:
    """A character is asked once, however many blows fall on them."""
    user = report.deed.use.user
    blows = [blow for blow in report.deed.blows if blow.target.id in report.waiting and not blow.effect.is_empty]
    groups = by_answerer((blow.target, blow.effect) for blow in blows)
    said: list[Text] = []
    for group in groups:
        targets = list({target.id: target for target, _ in group}.values())
        effects: dict[str, list[Any]] = {}
        for target, effect in group:
            effects.setdefault(target.id, []).append(effect)
        what = say(named(user), " against ", listed(map(named, targets)))
        why = report.waiting[targets[0].id]
        if why in said:
            why = ""
        said.append(why)
        ask(table, reply, targets, WaitingEffects(user.id, effects, what), why, one_of_several=len(groups) > 1)


def ways_to_react(
    table: Table, character: AnyCharacter, reaction: Reaction, offer: Button, whose: Text = ""
) -> list[Button]:
    """A button for each ability. They share the offer, since a blow is answered once."""
    abilities = require_combat(table, character).reactions(table, character)
    names = {ability_key(ability.name): ability.name for ability in abilities}
    return [offer.choosing(key, say(names[key], whose)) for key in reaction.abilities if key in names]


def _offer_reactions(table: Table, reply: Reply, reactions: Sequence[Reaction]) -> None:
    """An NPC has one button, which says neither what it would do nor how many ways it has.

    Everyone's first comes before anyone's second, since the last may be put away in a menu.
    """
    counts: Counter[str] = Counter()
    nth_reactions: dict[int, list[Reaction]] = {}
    for reaction in reactions:
        counts[reaction.character] += 1
        nth_reactions.setdefault(counts[reaction.character], []).append(reaction)
    buttons, owners = [], []
    for reaction in chain.from_iterable(nth_reactions.values()):
        character = table.character_or_refuse(reaction.character)
        whose = say(": ", named(character))
        if counts[character.id] > 1:
            whose = say(whose, " on ", named(table.character_or_refuse(reaction.against)))
        offer = table.offer(say("React", whose), reaction, waits_for=[character])
        ways = ways_to_react(table, character, reaction, offer, whose)
        if len(ways) > 1 and len(ways) * len(reactions) > _FEW:
            ways = [offer]
        buttons += unless_secret(character, ways, [offer])
        owners.append(answerer(table, character))
    if buttons:
        pings = [owner for owner in dict.fromkeys(owners) if owner]
        reply.body = lines(reply.body, say(listed(map(mention, pings), len(pings)) or "A GM", " may react."))
        reply.buttons, reply.pings = [*buttons, *reply.buttons], [*reply.pings, *pings]


def one_reply(replies: Sequence[tuple[AnyCharacter, Reply]]) -> Reply:
    """One reply for several characters who have each done the same. What follows their headings is said once."""
    if len(replies) == 1:
        return replies[0][1]
    titles = [block.text for _, reply in replies for block in reply.body[:1] if isinstance(block, Line)]
    buttons = [button for character, reply in replies for button in told_apart(reply.buttons, named(character))]
    return Reply(lines(*map(bold, titles), replies[0][1].body[1:]), buttons, summary=joined(titles, LIST))
