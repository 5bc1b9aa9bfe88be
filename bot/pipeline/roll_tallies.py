"""Each member's counters, kept up as they roll so that `/stats` never reads the journal."""

from bot.table import visibility
from bot.table.records import Rolls, SecretTally, Tally
from bot.table.table import Table
from engine.dice.source import TypedFaces

RECENT = 8
_LONGEST_SUGGESTION = 100
_COUNTED_SIDES = frozenset({2, 3, 4, 6, 8, 10, 12, 20, 100})


def note_roll(table: Table) -> None:
    key = str(table.member)
    rolls = table.records.get_or_blank(Rolls, key)
    recent, open_, secret = rolls.recent, rolls.open, rolls.secret
    if rolls.campaign != table.campaign:
        recent = ()
    # Outside a server nothing may outlive a day, and these would.
    if table.call.kind != "outside":
        rolled = table.entry.rolled
        if rolled and len(rolled) <= _LONGEST_SUGGESTION and recent[:1] != (rolled,):
            recent = (rolled, *(roll for roll in recent if roll != rolled))[:RECENT]
        if not isinstance(table.dice.source, TypedFaces):
            if visibility.dice_are_public(table):
                open_ = combined(open_, _tally_of(table))
            elif table.gm or not table.entry.hidden_dice:
                secret = _with_secret_dice(table, secret)
    table.records.put(Rolls(key, table.call.id, recent, open_, secret, table.campaign))


def combined(first: Tally, second: Tally) -> Tally:
    faces, counts = dict(first.faces), dict(first.counts)
    for sides, fell in second.faces.items():
        earlier = faces.get(sides, [0] * len(fell))
        faces[sides] = [before + more for before, more in zip(earlier, fell, strict=True)]
    for name, amount in second.counts.items():
        counts[name] = counts.get(name, 0) + amount
    return Tally(faces, counts)


def _with_secret_dice(table: Table, secret: tuple[SecretTally, ...]) -> tuple[SecretTally, ...]:
    tallies = {(kept.campaign, kept.as_gm): kept.tally for kept in secret}
    here = (table.campaign, table.gm)
    tallies[here] = combined(tallies.get(here, Tally()), _tally_of(table))
    return tuple(SecretTally(campaign, as_gm, tally) for (campaign, as_gm), tally in tallies.items())


def _tally_of(table: Table) -> Tally:
    faces: dict[str, list[int]] = {}
    for sides, lowest, thrown in table.dice.thrown:
        if sides in _COUNTED_SIDES and lowest == 1:
            fell = faces.setdefault(str(sides), [0] * sides)
            for face in thrown:
                fell[face - 1] += 1
    return Tally(faces, table.entry.counts)
