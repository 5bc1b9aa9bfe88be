"""The replies for rolls: one, several, their odds and an opposed test. Each gives the verdict first, then the dice."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.replies.reply import Body, Button, Chart, Reply, heading, hint, lines, small
from bot.replies.spans import LIST, Extra, Reference, Text, bold, dotted, joined, listed, mention, say
from bot.replies.walk import words
from bot.table.challenge import Challenge, ContestRoll
from bot.table.fights.turns import answerer, gm_for
from bot.table.records import AnyCharacter
from bot.table.rolls import Byline, Odds, Result
from bot.table.table import Table
from bot.table.visibility import named, unless_secret
from engine.dice.scores import Part


def arithmetic(parts: Sequence[Part], write: Callable[[int], str] = str) -> str:
    """`Perception 3 + Intuition 3 − 1 wounds`. `write` is given each amount without its sign."""
    text = ""
    for part in parts:
        size = write(abs(part.amount))
        term = f"{size} {part.name}".rstrip()
        if part.trait:
            term = f"{part.name} {size}"
        if part.unset:
            term += " (not set)"
        sign = "−" if part.amount < 0 else "+"
        text += f" {sign} {term}"
    return text.removeprefix(" + ").strip()


def roll_reply(result: Result, byline: Byline, remark: Text = "") -> Reply:
    label = byline.italic_label
    body = lines(heading(result.verdict), label, result.dice, small(byline.who, result.caption), small(remark))
    summary = dotted(_in_history(byline.who), result.verdict, label, what_was_rolled(result))
    return Reply(body, result.buttons, summary=summary)


def rolls_reply(rolls: Sequence[tuple[Result, Byline]], remark: Text = "") -> Reply:
    """Several rolls, a repeat, or a roll for the party. What all the rolls share is said once."""
    roller = _shared([byline.who for _, byline in rolls])
    label = _shared([byline.italic_label for _, byline in rolls])
    caption = _shared([result.caption for result, _ in rolls])
    rows, verdicts = [], []
    buttons: list[Button] = []
    for place, (result, byline) in enumerate(rolls, 1):
        own = Byline(who="" if roller else byline.who, label="" if label else byline.label)
        rows.append(side(result, dotted(own.who, own.italic_label), caption=not caption))
        buttons += told_apart(result.buttons, dotted(own.who, own.label) or str(place))
        formula = result.formula and f"({result.formula})"
        verdict = joined([_in_history(own.who), own.italic_label, result.verdict, formula], " ")
        if not caption:
            verdict = dotted(verdict, Extra(result.caption))
        verdicts.append(verdict)
    body = lines(heading(f"{len(rolls)} rolls"), label, *rows, small(roller, caption), small(remark))
    if roller:
        return Reply(body, buttons, summary=dotted(_in_history(roller), label, joined(verdicts, ", "), caption))
    return Reply(body, buttons, summary=joined([label, *verdicts, caption], LIST))


def _shared(texts: Sequence[Text]) -> Text:
    """The text that all of these are, or else nothing."""
    if all(text == texts[0] for text in texts):
        return texts[0]
    return ""


def what_was_rolled(result: Result) -> Text:
    """A roll's formula and arithmetic, for the history, which does not show the dice."""
    return dotted(result.formula, result.caption)


def _in_history(who: Text) -> Text:
    """The history names each entry's member already."""
    return "" if isinstance(who, Reference) else who


def side(result: Result, who: Text = "", *, caption: bool = True, roller: AnyCharacter | None = None) -> Body:
    """A roll as one step of a longer reply. Give the `roller` if its caption tells of their sheet."""
    verdict = bold(result.verdict)
    if who:
        verdict = say(who, ": ", verdict)
    if result.dice:
        verdict = joined([verdict, Extra(result.dice, 2)], "  ")
    if caption and (below := unless_secret(roller, result.caption, "")):
        return lines(verdict, small(Extra(below)))
    return lines(verdict)


def told_apart(buttons: Sequence[Button], whose: Text) -> list[Button]:
    """The buttons labelled with whose they are, since several rolls may each bring the same one."""
    return [Button(say(button.label, ": ", whose), button.id, button.style) for button in buttons]


def _percent(chance: float) -> str:
    """A `~` keeps the merely unlikely from reading as impossible, and the likely as certain."""
    text = f"{chance:.1%}"
    if text in ("0.0%", "100.0%") and 0 < chance < 1:
        return f"~{text}"
    return text


def show_odds(odds: Odds, byline: Byline) -> Body:
    (name, chance), *others = odds.figures
    rows = tuple((label, chance, _percent(chance)) for label, chance in odds.chart)
    return lines(
        heading(name if chance is None else f"{name} {_percent(chance)}"),
        *(name if chance is None else say(name, " ", bold(_percent(chance))) for name, chance in others),
        Chart(rows) if rows else None,
        small(byline.who, odds.caption),
        small(byline.label),
        small(odds.note),
    )


class _Pairing(NamedTuple):
    """The initiator against one answer."""

    verdict: Text
    row: Text
    """The verdict as one among several."""
    summary: Text
    buttons: Sequence[Button] = ()


def contest_reply(
    table: Table,
    challenge: Challenge,
    buttons: Sequence[Button],
    *,
    ping: bool = False,
    revised: ContestRoll | None = None,
) -> Reply:
    """An opposed test as it stands. `buttons` are those of the rolls just made."""
    who, awaited = challenge.initiator.who, table.existing(challenge.awaited)
    waits = bool(awaited) or challenge.target is None
    alone = len(challenge.answers) == 1 and not waits
    pairings = [_pairing(table, challenge, answer, revised, alone=alone) for answer in challenge.answers]
    summary = joined([pairing.summary for pairing in pairings], LIST)
    if not pairings:
        summary = say(who, " challenges ", listed(map(named, awaited)) or "anyone")
        top = lines(heading(summary))
    elif alone:
        top = lines(heading(pairings[0].verdict))
    else:
        opponents = [*(answer.who for answer in challenge.answers), *map(named, awaited)]
        top = lines(heading(say(who, " against ", listed(opponents, 3))), *(pairing.row for pairing in pairings))
    spoils = [button for pairing in pairings for button in pairing.buttons]
    buttons = [*_controls(table, challenge, waits=waits), *buttons, *spoils]
    reply = Reply(lines(top, *(side.shown for side in challenge.sides)), buttons, summary=summary)
    if ping:
        reply.pings = _answerers(table, awaited)
    if waits:
        reply.body = lines(reply.body, _waiting(table, challenge, awaited, reply.pings))
    return reply


def _pairing(
    table: Table, challenge: Challenge, answer: ContestRoll, revised: ContestRoll | None, *, alone: bool
) -> _Pairing:
    initiator = challenge.initiator
    system = table.library.games.get(challenge.system, table.library.notation)
    contest = system.compare(int(initiator.score), int(answer.score))
    sides = say(initiator.who, " against ", answer.who, ": ")
    rolls = joined([initiator.rolled, answer.rolled], ", against ")
    if not contest.winner:
        return _Pairing("Tie", say(bold("Tie"), " with ", answer.who), dotted(say(sides, "Tie"), rolls))
    winner, loser = initiator, answer
    if contest.winner == "opponent":
        winner, loser = answer, initiator
    verdict = say(winner.who, f" wins · Net {contest.net}")
    buttons: Sequence[Button] = ()
    # Each message shows every answer so far, and must not offer an earlier one's spoils again.
    if alone or answer.entry == table.call.id or revised in (initiator, answer):
        buttons = system.after_contest(
            table, table.character(winner.character), table.character(loser.character), contest.net
        )
    if not alone:
        buttons = told_apart(buttons, say(_in_label(challenge, winner), " to ", _in_label(challenge, loser)))
    return _Pairing(verdict, say(bold(verdict), " against ", loser.who), dotted(say(sides, verdict), rolls), buttons)


def _controls(table: Table, challenge: Challenge, *, waits: bool) -> list[Button]:
    """Answer, and a button for each roll that can still be changed. All lead to the one offer."""
    if not (waits or any(side.revision for side in challenge.sides)):
        return []
    answer = table.offer("Answer", challenge, waits_for=table.existing(challenge.awaited))
    controls = [answer] if waits else []
    for place, side in enumerate(challenge.sides):
        if revision := side.revision:
            label = say(revision.label, ": ", _in_label(challenge, side))
            controls.append(answer.choosing(f"{place}.{side.revisions}", label, revision.style))
    return controls


def _in_label(challenge: Challenge, side: ContestRoll) -> Text:
    """What a button calls a side. One with no character is a mention, which a label cannot hold."""
    if words(side.who):
        return side.who
    return "the challenger" if side is challenge.initiator else "the answer"


def _answerers(table: Table, awaited: Sequence[AnyCharacter]) -> list[int]:
    """A challenge for the GM calls a GM: a player could not open it, and would learn whom it is against."""
    whom = gm_for if table.entry.visibility == "gm" else answerer
    members = dict.fromkeys(whom(table, character) for character in awaited)
    return [member for member in members if member and member != table.member]


def _waiting(table: Table, challenge: Challenge, awaited: Sequence[AnyCharacter], pings: Sequence[int]) -> Body:
    against = challenge.against and f"Against {challenge.against}"
    whom = listed(map(mention, pings), len(pings))
    if challenge.answers and not whom:
        whom = listed(map(named, awaited))
    waiting = lines(small(against, whom and say("Waiting for ", whom)))
    if table.entry.visibility == "secret" and not table.gm:
        return lines(waiting, hint("A secret challenge can be answered once it is revealed."))
    return waiting
