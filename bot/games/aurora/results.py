"""How an Aurora throw reads, and the offer to buy a die for it."""

from dataclasses import dataclass

from bot.table.game import Result
from bot.table.markdown import dotted
from bot.table.reply import Button
from bot.table.table import Table
from engine.aurora.throw import TARGET, Throw, margin_name


@dataclass(frozen=True)
class DieOnOffer:
    throw: Throw
    caption: str
    who: str
    label: str


def die_on_offer(table: Table, roll: DieOnOffer) -> list[Button]:
    # It always costs something, so only a failure makes it the obvious next step.
    failed = roll.throw.margin is None
    return [table.offer("Buy a die", "buy", roll, "primary" if failed else "secondary")] if roll.throw.can_buy else []


def result_of(thrown: Throw, caption: str, buttons: list[Button]) -> Result:
    worth = thrown.worth
    return Result(_verdict(thrown), _dice(thrown), caption, worth, worth, buttons)


def _verdict(thrown: Throw) -> str:
    margin, total = thrown.margin, thrown.total
    if not total:
        return "No dice · Failure"
    if margin is None:
        outcome = f"Failure · {TARGET - total} short"
    else:
        outcome = f"Success{' at cost' * thrown.at_cost} · Margin {margin} ({margin_name(margin)})"
    return dotted(f"Total {total}", outcome, thrown.cost and f"{thrown.cost} cost")


def _dice(thrown: Throw) -> str:
    """As they fell. Those that reached the target are bold, so the rest are the Margin."""
    faces, whole, pool = thrown.pool + thrown.bought, len(thrown.whole), len(thrown.pool)
    reaching = _reaching(thrown)
    shown = [f"**`{face}`**" if place in reaching else f"`{face}`" for place, face in enumerate(faces)]
    groups = ("", shown[:whole]), ("½d ", shown[whole:pool]), ("bought ", shown[pool:])
    return dotted(*(name + " ".join(group) for name, group in groups if group))


def _reaching(thrown: Throw) -> list[int]:
    """The places of the dice that it took to reach the target."""
    margin, pool = thrown.margin, thrown.pool
    if margin is None:
        return []
    highest_first = sorted(range(len(pool)), key=pool.__getitem__, reverse=True)
    counted = [*highest_first, *range(len(pool), len(pool) + len(thrown.bought))]
    return counted[: len(counted) - margin]
