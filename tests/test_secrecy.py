"""Nothing secret reaches a player: sentinel values against every command, button and suggestion."""

import random
import re

import pytest

from bot.catalogue import commands
from bot.commands.option_types import Suggested
from bot.games.registry import LIBRARY
from tests.support.monkey import USABLE, some_line

SHEETS = {
    "lazuur": "body 37, willpower 41, armor 43, luck 47, quuxlore 53 (logic)",
    "aurora": "agility 3d, quuxlore 53d",
    "avalore": "hp 777, dex 3, acrobatics -3, armour heavy, shield large",
}
SECRETS = re.compile(
    r"(?i)xyzzy|plugh|quuxlore|moonbeam|(body|willpower|armor|luck|agility) (37|41|43|47|3d)|dex \+?3"
    r"|/(29|31|37|47|777)\b|\b61d?\b|heavy|large shield"
)
NAMES = ["Ogre", "Ogre", "Ash", "*", "xyz", "xyzzi", "plug", "O*", "party", "@gm"]


def check(what, line):
    """The player's own sheet is blank, so anything that matches is the GM's."""
    assert not SECRETS.search(what), f"{line} leaked: {what}"


def everything_in(said):
    fields = [f"{field.label} {field.value}" for field in said.form.fields] if said.form else []
    file = said.reply.file.content.decode() if said.reply.file else ""
    return " ".join([said.text, *said.buttons, *fields, file])


@pytest.fixture(params=LIBRARY.games)
async def secrets(request, gm, ana):
    """Ogre has been seen, and has since been renamed in private. Xyzzy has never appeared."""
    await gm(f"/setup system {request.param}")
    await ana("/character create Ash stats:,")
    for name in ("Ogre", "Xyzzy"):
        await gm(f"/character create {name} stats:{SHEETS[request.param]} npc:true")
    await gm("/initiative start")
    await gm("/initiative join character:Ash, Ogre score:5")
    check((await gm("/condition add Cursed target:Ogre modifier:-61")).text, "a condition")
    await gm("/roll 1d6 # moonbeam visibility:secret character:Xyzzy")
    await gm("/roll 1d6 # moonbeam visibility:gm character:Xyzzy")
    await gm("/macro save moonbeam dice:1d6")
    await gm("/character list")


async def test_a_player_learns_nothing(group, gm, ana, secrets):
    await gm("/character rename Plugh character:Ogre")
    await gm("/character use Xyzzy")
    chance = random.Random(0)
    keeps_the_scene = [
        it
        for it in USABLE
        if it.name not in ("character delete", "character give", "character set", "character create")
    ]
    for command in keeps_the_scene * 8:
        line = some_line(chance, NAMES, command)
        check(everything_in(await ana.attempt(line)), line)
    for command in commands().values():
        for name in (name for name, option in command.options.items() if isinstance(option, Suggested)):
            for other in {"character", "target"} & command.options.keys() - {name} or {None}:
                for typed in ("", "x", "p", "quu", "moo", "Ash, "):
                    line = f"/{command.name} {f'{other}:Ogre ' * bool(other)}{name}:{typed}"
                    check(" ".join(await ana.suggest(line)), line)
    for button in list(group.session.controls):
        if button.label != "Confirm":
            group.session.controls.append(button)
            check(everything_in(await ana.attempt(f"[{button.label}]")), button.label)


async def test_nothing_that_a_gm_does_in_public_shows_an_npcs_numbers(group, gm, secrets):
    chance, public = random.Random(0), 0
    # Giving an NPC away ends its secrecy, and a GM who types a secret in public has chosen to.
    for command in [
        it for it in USABLE if it.name.split()[0] not in ("character", "data", "setup", "undo", "macro")
    ] * 6:
        line = some_line(chance, ["Ogre", "Ogre", "Ash"], command)
        said = await gm.attempt(line)
        answers = [said] + [await gm.attempt(f"[{label}]") for label in said.buttons if label != "Reveal"]
        for answer in (it for it in answers if not (it.private or it.form)):
            check(everything_in(answer), line)
            public += 1
    assert public > 50


async def test_an_npc_is_known_once_it_has_appeared_in_public(gm, ana):
    await gm("/character create Wolf stats:body 7 npc:true")
    await gm("/character use Wolf")
    (await gm("/roll 3d")).lacks("Wolf")
    assert (await ana.refused("/wounds character:Wolf")).text == (
        await ana.refused("/wounds character:Wolg")
    ).text.replace("g", "f")
    (await gm("/damage physical 4 target:Wolf")).has("Wolf takes 4 Physical", "Hurt")
    assert await ana.suggest("/wounds character:w") == ["Wolf"]
    (await ana("/wounds character:Wolf")).has("Hurt").lacks("Physical")
    assert not (await gm("/wounds character:Wolf")).has("Physical 4/14").buttons
    assert not (await gm("/odds body character:Wolf")).buttons
    assert (await gm("/roll resist faces:5 5 2 2 2 2 2")).text == "2 hits Wolf · Lazuur · entered by hand"
    await gm("/character delete Wolf")
    await gm("/undo")
    assert await ana.suggest("/wounds character:w") == ["Wolf"]
