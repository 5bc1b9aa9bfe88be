import pytest

pytestmark = pytest.mark.usefixtures("vesna")


async def test_a_sheet_changes_and_outlives_a_restart(group, ana):
    (await ana("/character set stats:ace of the fleet 1d, agility 0d")).has(
        "Now Ace of the fleet 1d", "Was Agility 2½d"
    )
    await group.restart()
    (await ana("/character show")).has("Pilot 3d", "Ace of the fleet 1d").lacks("Agility")
    await ana.refused("/roll pilto", "Did you mean Pilot")
    assert await ana.suggest("/roll pilot + ac") == ["pilot + Ace of the fleet · 4d"]


async def test_the_forms_can_be_submitted_as_they_open(ana, ben):
    await ana("/character edit")
    (await ana("submit")).has("unchanged")
    await ben("/character create Oren")
    (await ben("submit")).has("new Aurora character")


async def test_injuries_are_conditions(ana):
    (await ana("/wounds")).has("Wound penalty 0")
    await ana("/condition add sprained ankle modifier:-½d")
    await ana("/condition add gash modifier:-1")
    (await ana("/wounds")).has("Wound penalty -1½d", "sprained ankle -½d", "gash -1d")
    (await ana("/roll agility + pilot")).has("- ½d sprained ankle - 1d gash = 4d")
    (await ana("/roll pilot nowounds faces:1 1 1")).lacks("gash", "not applied")
    (await ana("/roll 3d faces:1 1 1")).has("-1½d not applied")
    (await ana("/roll 3d wounds faces:1 1")).has("= 1½d")
    (await ana("/condition add inspired modifier:+2d")).has("Conditions +½d in all").lacks("penalty")
    await ana.refused("/condition add cold modifier:-0.3", "-½d")


@pytest.mark.parametrize("command", ["/damage stun 2", "/damage physical 2 target:Vesna", "/heal all"])
async def test_there_is_no_damage_track(ana, command):
    await ana.refused(command, "no damage track", "/condition add")


async def test_an_npc_keeps_its_values(gm):
    await gm("/character create Pirate npc:true stats:sentinel 3½d")
    (await gm("/condition add gash target:Pirate modifier:-1½d")).has("Hurt").lacks("1½d")
    for line in "/roll sentinel character:Pirate", "[Buy a die]":
        (await gm(line)).has("Pirate", "2d").lacks("Sentinel", "3½d", "1½d")
    (await gm("/roll 3d character:Pirate")).lacks("1½d")


async def test_what_was_typed_stays_text(ana):
    assert r"Sly\_\_fox" in (await ana("/character set stats:sly__fox 1d")).markdown
    assert r"Sly\_\_fox" in (await ana("/character show")).markdown
    assert r"Sly\_\_fox" in (await ana("/roll sly")).markdown


async def test_initiative_rolls_nothing(group, gm, ana):
    await gm("/initiative start")
    with group.dice():
        (await ana("/initiative join")).has("Vesna")
