"""How an Aurora throw reads, and the offer to buy a die for it."""

from bot.games.aurora.shapes import StoredThrow
from bot.replies.actions import Action
from bot.replies.reply import Button, ButtonStyle
from bot.replies.text import Faces, Mark, Text, dotted, say
from bot.table.rolls import Byline, Result
from bot.table.scope import Scope
from engine.aurora.throw import HALF_SIDES, SIDES, TARGET, Throw, margin_name


class DieOnOffer(Action, frozen=True, tag="buy"):
    throw: StoredThrow
    caption: Text
    who: Text
    label: str


def die_on_offer(scope: Scope, thrown: Throw, caption: Text, byline: Byline) -> list[Button]:
    if not thrown.can_buy:
        return []
    # It always costs something, so only a failure makes it the obvious next step.
    style: ButtonStyle = "primary" if thrown.margin is None else "secondary"
    return [scope.offer("Buy a die", DieOnOffer(StoredThrow.of(thrown), caption, *byline), style)]


def result_of(thrown: Throw, caption: Text, buttons: list[Button]) -> Result:
    worth = thrown.worth
    return Result(_verdict(thrown), _dice(thrown), caption, worth, worth, buttons)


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
