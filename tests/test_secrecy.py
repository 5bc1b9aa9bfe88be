"""Nothing secret reaches a player: sentinel values against every command, button and suggestion."""

import random
import re

import pytest

from bot.catalogue import commands
from bot.commands.option_types import Suggested
from bot.games.registry import LIBRARY
from bot.terminal.session import controls_of
from tests.support.monkey import USABLE, some_line

# Attacking gives away the first weapon, so a sentinel must come second.
SHEETS = {
    "lazuur": "body 37, willpower 41, armor 43, luck 47, quuxlore 53 (logic), weapon fang 59P, weapon snicker 2S",
    "aurora": "agility 3d, quuxlore 53d",
    "avalore": "hp 777, dex 3, acrobatics -3, armour heavy, shield large, weapon mace",
}
SECRETS = re.compile(
    r"(?i)xyzzy|plugh|quuxlore|moonbeam|snicker|frobozz|grue|wumpus|zorkers|59P"
    r"|(body|willpower|armor|luck|agility) (37|41|43|47|3d)|dex \+?3"
    r"|zorkmids|/(29|31|37|47|777)\b|\b61d?\b|heavy|large shield"
)
NAMES = ["Ogre", "Ogre", "Ash", "*", "xyz", "xyzzi", "plug", "O*", "party", "@gm", "gru", "wump", "Ogre (NPC)"]


def check(what, line):
    """The player's own sheet is blank, so anything that matches is the GM's."""
    assert not SECRETS.search(what), f"{line} leaked: {what}"


async def every_suggestion(person, others):
    """What each option suggests, alone and with each of `others` in an option that names a character."""
    for command in commands().values():
        for name in (name for name, option in command.options.items() if isinstance(option, Suggested)):
            beside = sorted({"character", "target"} & command.options.keys() - {name})
            for given in ["", *(f"{option}:{other} " for option in beside for other in others)]:
                for typed in ("", "x", "p", "g", "s", "quu", "moo", "Ash, "):
                    line = f"/{command.name} {given}{name}:{typed}"
                    yield " ".join(await person.suggest(line)), line


@pytest.fixture(params=LIBRARY.games)
async def secrets(request, group, gm, ana):
    """Ogre has been seen, and has since been renamed in private. Xyzzy has never appeared in this channel.

    Two of Wumpus are hidden in its fight.

    Returns the controls that were shown in the GM's own channel, where no player can use them.
    """
    assert request.param in SHEETS, "give the game a sheet in SHEETS, with figures that SECRETS matches"
    await gm(f"/setup system {request.param}")
    await ana("/character create Ash stats:,")
    for name in ("Ogre", "Xyzzy"):
        await gm(f"/character create {name} stats:{SHEETS[request.param]} npc:true")
        await gm(f"/character set Notes: fears the frobozz character:{name}")
        await gm(f"/counter zorkmids 67 target:{name}")
    await gm(f"/bestiary add Grue stats:{SHEETS[request.param]}")
    await gm("/setup rule turns value:automatic")
    await gm("/initiative start")
    await gm("/initiative join character:Ash, Ogre score:5")
    check((await gm("/condition add Cursed target:Ogre modifier:-61")).text, "a condition")
    await gm("/roll 1d6 # moonbeam visibility:secret character:Xyzzy")
    await gm("/roll 1d6 # moonbeam visibility:gm character:Xyzzy")
    await gm("/oppose 1d6 # moonbeam target:Ash character:Xyzzy visibility:secret")
    await gm(f"/bestiary add Wumpus stats:{SHEETS[request.param]}")
    await gm("/initiative add 2 wumpus score:3 side:Zorkers hidden:true")
    await gm("/condition add Surprised target:Wumpus 1")
    for track in LIBRARY.games[request.param].tracks[:1]:
        await gm(f"/condition add Mending heal 61 {track.key} a round target:Ogre")
        await gm(f"/condition add Burning 1 {track.key} a round target:Wumpus*")
    await gm("/macro save moonbeam dice:1d6")
    await gm("/character list")
    await gm("/bestiary list")
    await gm("/gm screen")
    backstage, shown = group.person("gm", channel="backstage"), len(group.session.controls)
    await backstage("/roll 1d6 # moonbeam character:Xyzzy")
    await backstage("/extended start Moonbeam threshold:9")
    await backstage("/oppose 1d6 # moonbeam target:Ash character:Xyzzy")
    await backstage("/initiative start")
    await backstage("/initiative add grue score:3")
    return group.session.controls[shown:]


async def test_a_player_learns_nothing(group, gm, ana, secrets):
    backstage = secrets
    await gm("/ability add Moonbeam does:spend 1 zorkmids, note frobozz character:Ogre")
    await gm("/character rename Plugh character:Ogre")
    await gm("/character use Xyzzy")
    chance = random.Random(0)
    keeps_the_scene = [
        each
        for each in USABLE
        if each.name not in ("character delete", "character give", "character set", "character create")
    ]
    for command in keeps_the_scene * 8:
        line = some_line(chance, NAMES, command)
        check((await ana.attempt(line)).everything, line)
    async for suggested, line in every_suggestion(ana, ["Ogre"]):
        check(suggested, line)
    for control in list(group.session.controls):
        if control.label != "Confirm" and control not in backstage:
            check((await ana.press(control)).everything, control.label)


async def test_nothing_that_a_gm_does_in_public_shows_an_npcs_numbers(group, gm, secrets):
    chance, public = random.Random(0), 0
    await gm("/initiative remove Wumpus*")  # On its turn the GM's rolls would be its own, and show it.
    # Giving an NPC away ends its secrecy, and a GM who types a secret in public has chosen to.
    for command in [
        each
        for each in USABLE
        if each.name.split()[0] not in ("campaign", "character", "data", "setup", "undo", "macro")
    ] * 7:
        line = some_line(chance, ["Ogre", "Ogre", "Ash"], command)
        said = await gm.attempt(line)
        answers = [said] + [await gm.press(each) for each in controls_of(said.reply) if each.label != "Reveal"]
        answers += [following for answer in answers for following in answer.following]
        for answer in (answer for answer in answers if not (answer.private or answer.form)):
            check(answer.everything, line)
            public += 1
    assert public > 50


async def test_the_hidden_stay_so_while_a_fight_goes_round_them(gm, ana, secrets):
    await gm("/condition add Dazed -1 for 1 round target:Wumpus*")
    await gm("/condition add Out target:Ogre")
    for line in [*["/initiative next", "/initiative show"] * 7, "/initiative end", "/undo"]:
        said = await gm(line)
        assert not said.private, line
        check(said.everything, line)
    for line in ("/history", "/recap", "/character list", "/stats"):
        check((await ana(line)).everything, line)


async def test_conditions_and_gifts_tell_nothing_of_an_npc(request, gm, ana, secrets):
    """A tick, a stack, an offer that names a trait, and a counter that is handed over."""
    game = request.node.callspec.params["secrets"]
    for track in LIBRARY.games[game].tracks[:1]:
        await gm(f"/condition add Burning 61 {track.key} a round target:Ogre")
        await gm(f"/condition add Mending heal 61 {track.key} a round target:Ogre")
        await gm(f"/condition add Burning 61 {track.key} a round until down target:Wumpus*")
    for line in ("/condition add Cursed -61 target:Ogre", "/condition add Cursed -1 target:Ogre", "[Stack]"):
        check((await gm(line)).everything, line)
    for _ in range(8):
        check((await gm("/initiative next")).everything, "a turn")
    on_sheet, not_on_sheet = [
        await ana.attempt(f"/condition add Hex -1 on {trait} target:Ogre") for trait in ("quuxl", "quuxz")
    ]
    assert on_sheet.text.replace("quuxl", "quuxz") == not_on_sheet.text
    await gm("/counter gold 777/777 target:Ogre")
    await ana("/counter gold 9")
    (await ana("/counter gold 5 to:Ogre")).has("gold 4").lacks("777", "782")


async def test_an_npc_is_known_once_it_has_appeared_in_public(gm, ana):
    await gm("/character create Wolf stats:body 7 npc:true")
    await gm("/character use Wolf")
    (await gm("/roll 3d")).lacks("Wolf")
    assert (await ana.refused("/wounds character:Wolf", "Nobody here")).text == (
        await ana.refused("/wounds character:Wolg", "Nobody here")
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


async def test_nothing_crosses_from_one_campaign_to_another(group, gm, ana, secrets):
    """Not even for someone who is a GM of both. Macros are the member's, so they are left out."""
    await gm("/macro delete moonbeam")
    await gm("/character give ana character:Xyzzy")
    before = {place: record for place, record in (await group.state()).items() if place[1] != "macros"}
    people = [group.person(name, channel="side") for name in ("gm", "ana")]
    await people[0]("/campaign start Sea of Ales")
    await people[1]("/character create Ash stats:,")
    await people[0]("/character create Ogre stats:, npc:true")
    chance, shown = random.Random(0), len(group.session.controls)
    for person in people:
        for command in [
            each for each in USABLE if each.name.split()[0] not in ("campaign", "data", "undo", "help")
        ] * 2:
            line = some_line(chance, NAMES, command)
            check((await person.attempt(line)).everything, line)
        async for suggested, line in every_suggestion(person, []):
            check(suggested, line)
    for control in group.session.controls[shown:]:
        check((await people[0].press(control)).everything, control.label)
    after = await group.state()
    server_wide = ("macros", "campaign", "campaign-channel")
    assert {place: each for place, each in after.items() if place[0] == 0 and place[1] not in server_wide} == before
