"""Opposed and extended tests, and conditions."""

import pytest


@pytest.fixture(autouse=True)
async def two_players(ana, ben):
    await ana("/character create Trudy stats:charisma 2, con 1")
    await ben("/character create Shandrah stats:intuition 1, perception 1")


async def test_an_opposed_test_at_once(gm, ana):
    (await ana("/oppose 2d against:2d faces:5 2 6 3")).has("Tie").lacks("wins", "Net")
    (await ana("/oppose 1d20+2 against:1d20 faces:5 9")).has("The opposition wins", "Net 2")
    (await gm("/oppose con against:perception character:Trudy target:Shandrah faces:2 2 2 5 5")).has(
        "Shandrah wins", "Net 2"
    )
    for line in ("2d against:1d20", "2x 2d against:2d", "2d against:perception", "con against:2d target:Trudy"):
        await ana.refused(f"/oppose {line}")


async def test_a_challenge_is_answered_once_by_whoever_controls_the_target(group, ana, ben, cy):
    (await ana("/oppose con against:perception target:@ben faces:5 5 2")).has("Trudy challenges Shandrah", "2 hits")
    await group.restart()
    await cy.refused("[Answer]")
    await ana.refused("[Answer]")
    with group.dice(5, 2):
        (await ben("[Answer]")).has("Trudy wins", "Net 1")
    await ben.refused("[Answer]")


async def test_an_open_challenge_takes_anyone_elses_roll_in_a_form(ana, ben):
    await ana("/oppose con faces:5 2 2")
    await ana.refused("[Answer]")
    assert (await ben("[Answer]")).form
    (await ben.refused("submit percepton")).has("Perception")
    (await ben("submit perception | 5 6")).has("Shandrah wins", "Net 1")
    await ben.refused("submit 9d")


async def test_an_extended_test_adds_up_with_its_time(gm, ana, ben):
    await gm("/extended start Mend the boat threshold:5 interval:30 minutes")
    await gm.refused("/extended start mend the BOAT threshold:9")
    (await ana("/extended roll boat dice:4d faces:5 5 6 2")).has("Progress 3/5", "30 minutes").lacks("Complete")
    (await ben("/extended roll mend dice:perception faces:5 5")).has("Progress 5/5", "Complete", "60 minutes")
    await ben.refused("/extended roll mend dice:3d")
    (await ana("/extended list")).has("Mend the boat", "Complete")
    assert await ana.suggest("/extended end bo") == ["Mend the boat"]
    await gm("/extended end mend")
    (await ana("/extended list")).has("no tasks")


async def test_a_condition_enters_sheet_tests_and_not_bare_pools(gm, ana):
    (await ana("/condition add Tipsy modifier:−1")).has("Tipsy -1")
    (await ana("/roll con")).has("1 Tipsy = 2 dice")
    (await ana("/roll 3d")).has("3 dice").lacks("Tipsy")
    (await gm("/condition add tipsy target:party modifier:+2d")).has("tipsy +2").lacks("Tipsy -1")
    for modifier in ("½", "much", "101"):
        await ana.refused(f"/condition add Odd modifier:{modifier}")
    assert await ana.suggest("/condition remove ") == ["tipsy"]
    await ana("/condition remove tip")
    (await ana("/roll con")).has("3 dice")
    await ana.refused("/condition remove tipsy")
