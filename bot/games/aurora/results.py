"""How an Aurora throw reads, and what its roller can do next."""

from msgspec import structs

from bot.replies.reply import Action, ButtonStyle
from bot.replies.spans import Faces, Mark, Text, dotted, say
from bot.table.rolls import Occasion, Result, Revision
from bot.table.scope import Scope
from engine.aurora.throw import HALF_SIDES, SIDES, TARGET, Throw, buy_a_die, margin_name

KEY = "aurora"
HINDER = "foe"
"""The choice that spends a Margin on a foe."""
_BUY = "Buy a die"
_MOST_BUYERS = 22
"""A message has room for 25 buttons, and More, Reveal or Undo may need three."""


class OpenRoll(Action, frozen=True, tag="buy"):
    """A roll as it stands, with all that it takes to show it again."""

    throw: Throw
    caption: Text
    who: Text
    label: str
    character: str | None = None
    first: int | None = None
    """The entry in which it was rolled, if that is an earlier one."""


class Setback(Action, frozen=True, tag="setback"):
    character: str
    bought: int


class Advantage(Action, frozen=True, tag="advantage"):
    character: str
    margin: int


def with_a_die_bought(scope: Scope, roll: OpenRoll) -> OpenRoll:
    scope.count("Dice bought")
    return structs.replace(roll, throw=buy_a_die(roll.throw, scope.dice))


def result_of(scope: Scope, roll: OpenRoll, occasion: Occasion) -> Result:
    thrown, buttons = roll.throw, []
    # A die always costs something, so only a failure makes it the obvious next step.
    style: ButtonStyle = "primary" if thrown.margin is None else "secondary"
    if thrown.can_buy and occasion != "applied" and len(scope.entry.offers) < _MOST_BUYERS:
        buttons.append(scope.offer(_BUY, roll, style))
    if roll.character and thrown.bought:
        buttons.append(scope.offer("Record setback", Setback(roll.character, len(thrown.bought)), "secondary"))
    # An applied roll spends its Margin on the Net or the progress, and a party's reply has buttons enough.
    if roll.character and thrown.margin and occasion == "single":
        # One offer, since the Margin can be spent only once.
        advantage = scope.offer("Give advantage", Advantage(roll.character, thrown.margin), "secondary")
        buttons += [advantage, advantage.choosing(HINDER, "Disadvantage a foe")]
    shown = _verdict(thrown), _dice(thrown), roll.caption, thrown.worth, thrown.worth, buttons
    if thrown.can_buy and occasion == "applied":
        return Result(*shown, revision=Revision(KEY, _BUY, style, roll))
    return Result(*shown)


def _verdict(thrown: Throw) -> Text:
    margin, total = thrown.margin, thrown.total
    if not total:
        return "No dice · Failure"
    if margin is None:
        outcome = f"Failure · {TARGET - total} short"
    else:
        outcome = f"{'Success at cost' if thrown.at_cost else 'Success'} · Margin {margin} ({margin_name(margin)})"
    return dotted(f"Total {total}", outcome, thrown.cost and f"{thrown.cost} cost")


def _dice(thrown: Throw) -> Text:
    """As they fell. In a success, those that reached the target are hits, and the rest are the Margin."""
    reaching = _reaching(thrown)
    others: Mark = "spare" if reaching else "plain"
    groups, start = [], 0
    for name, sides, faces in (
        ("", SIDES, thrown.whole),
        ("½d ", HALF_SIDES, thrown.half),
        ("bought ", SIDES, thrown.bought),
    ):
        if faces:
            marks: list[Mark] = ["hit" if start + place in reaching else others for place in range(len(faces))]
            groups.append(say(name, Faces(sides, faces, tuple(marks))))
        start += len(faces)
    return dotted(*groups)


def _reaching(thrown: Throw) -> list[int]:
    """The places of the dice that it took to reach the target."""
    margin, pool = thrown.margin, thrown.pool
    if margin is None:
        return []
    highest_first = sorted(range(len(pool)), key=pool.__getitem__, reverse=True)
    counted = [*highest_first, *range(len(pool), len(pool) + len(thrown.bought))]
    return counted[: len(counted) - margin]
