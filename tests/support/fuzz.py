"""Fuzzing the roll and sheet readers. `python -m tests.support.fuzz 10` runs for ten minutes."""

import random
import sys
import time
from functools import partial

from bot.catalogue import commands
from bot.client.paging import paginate
from bot.games.registry import LIBRARY
from bot.pipeline.finish import finish
from bot.replies.reply import refusal_reply
from bot.sheets.drafts import read_stats, write_stats
from bot.storage.snapshot import Snapshot
from bot.table.call import Call
from bot.table.records import Character, Seat, Settings
from bot.table.table import Table
from engine.refusal import Refusal
from tests.support.dice import seeded
from tests.support.group import check_discord_accepts

NUMBERS = [
    "0",
    "1",
    "2",
    "3",
    "5",
    "6",
    "10",
    "20",
    "99",
    "100",
    "101",
    "1000",
    "999999",
    "9" * 30,
    "½",
    ".5",
    ",5",
    "1/2",
    "５",
    "٣",
    "²",
]
DICE = [
    "d",
    "D",
    "d6",
    "d10",
    "d20",
    "d%",
    "dF",
    "2d10",
    "5d",
    "4½d",
    "kh",
    "kl",
    "dl",
    "dh",
    "k",
    "!",
    "ro",
    "rr",
    "r",
    "e",
    "t",
    "x",
    "3x ",
    *("6#", "!!", "!p", "min", "max", "f", "{d4,d6}", "d1", " · 5 dice"),
]
SIGNS = [
    *"+-*/()[]:,;#=<>.'\"`_\\|~@{}%−–×’\n\t\u200b\u00a0\u202e\u0301\x00ßİﬁ🎲",
    ">=",
    "<=",
    " + ",
    " - ",
    ", ",
    *"      ",
]
ENGLISH = "plus|minus|and|with|using|and a half|two|dice|drop lowest|keep|dc|vs|ap|secret|to the gm|dark|hard|hide"
WORDS = [
    *(f" {word} " for word in ENGLISH.split("|")),
    *sorted(LIBRARY.keywords),
    *(word for game in LIBRARY.games.values() for word in game.example.split()),
    *(name for game in LIBRARY.games.values() for name in game.trait_names(None)),
]


def _samples():
    for game in LIBRARY.games.values():
        yield from (game.example, game.template)
        yield from (typed.removeprefix("/roll ") for typed in game.primer.split("`")[1::2])
    yield from LIBRARY.notation.primer.split("`")[1::2]


SAMPLES = list(_samples())


def some_text(chance):
    """A string of likely pieces, or a real example with a few changed."""

    def piece():
        return chance.choice(chance.choice([NUMBERS, DICE, SIGNS, SIGNS, WORDS]))

    if chance.random() < 0.5:
        text = "".join(piece() for _ in range(chance.randint(1, 8)))
    else:
        text = chance.choice(SAMPLES)
        for _ in range(chance.randint(0, 3)):
            at = chance.randint(0, len(text))
            text = text[:at] + piece() + text[at + chance.choice([0, 0, 1, 3]) :]
    return (text * 500)[: chance.choice([500, 4000])] if chance.random() < 0.02 else text


def table_with(game, stats):
    """A table where this game is in force and the caller has a character, with its snapshot."""
    hero = Character("1", "Hero", game.key, 1, game.read_sheet(stats), game.tracker_type())
    records = {
        (0, "character"): {"1": hero},
        (0, "seat"): {"1": Seat("1", ("1",))},
        (0, "settings"): {"": Settings("", system=game.key)},
    }
    snapshot = Snapshot(1, 0, records)
    return Table(Call(1, 1, "guild", 1, 1, 0, paginate=paginate), snapshot, None, LIBRARY, DICE_SOURCE, 0), snapshot


def check_roll(text, game):
    """Any text gives a result that fits in a message, or a refusal."""
    (table, snapshot), roll = table_with(game, game.example), commands()["roll"]
    try:
        reply = roll.verb.body(roll.cog, table, dice=text)
        table.check_faces()
        finish(table, reply, snapshot)
    except Refusal as refusal:
        reply = refusal_reply(refusal)
        finish(table.trial(), reply, snapshot)
    check_discord_accepts(reply)
    roll.options["dice"].suggestions(table, text[:100], {})


def check_sheet(text, game):
    """Any text gives a refusal, or a sheet that is written as it is read and whose traits can be rolled."""
    try:
        sheet = read_stats(game, text)
    except Refusal as refusal:
        reply = refusal_reply(refusal)
        reply.body = paginate(reply.body)[0]
        check_discord_accepts(reply)
        return
    assert read_stats(game, write_stats(game, sheet)) == sheet
    assert game.show_sheet(sheet) is not None


DICE_SOURCE = seeded()
CHECKS = [partial(check, game=game) for check in (check_roll, check_sheet) for game in LIBRARY.games.values()]


def main(minutes):
    commands()  # Loading them would pass for a slow text.
    chance, end, tried, findings = random.Random(), time.monotonic() + 60 * minutes, 0, set()
    while time.monotonic() < end:
        text, tried = some_text(chance), tried + 1
        for check in CHECKS:
            started, finding = time.process_time(), None
            try:
                check(text)
            except Exception as error:  # noqa: BLE001
                finding = repr(error)[:60]
            finding = finding or ("slow" if time.process_time() - started > 0.1 else None)
            key = (check.func.__name__, check.keywords["game"].key, finding)
            if finding and key not in findings:
                findings.add(key)
                print(*key, ascii(text[:150]), len(text), flush=True)
    print(f"{tried:,} texts, {len(findings)} findings")
    return bool(findings)


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1])))
