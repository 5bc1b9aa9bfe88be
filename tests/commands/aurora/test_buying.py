from engine.aurora.throw import COSTS


async def buy(person, face):
    with person.group.dice(face):
        return await person("[Buy a die]")


async def test_a_failure_is_bought_into_a_success(ana):
    await ana("/roll 3d # the jump faces:4 4 3")
    (await buy(ana, 2)).has("Failure", "2 short", "Mild", "the jump").lacks("Success")
    (await buy(ana, 6)).has("Success at cost", "Margin 0", "Total 19", "Moderate").lacks("Mild", "Failure")
    (await buy(ana, 1)).has("Success at cost", "Margin 1", "Painful")


async def test_a_die_bought_after_a_success_adds_to_the_margin(ana):
    await ana("/roll 4d faces:6 6 6 1")
    (await buy(ana, 1)).has("Success", "Margin 2", "Mild").lacks("at cost")


async def test_an_empty_pool_can_buy_six_dice(ana):
    await ana("/roll 0d")
    for cost in COSTS:
        said = (await buy(ana, 2)).has("Failure", cost).lacks("No dice")
    assert not said.buttons
    (await ana.refused("[Buy a die]")).has("already been used")


async def test_only_the_roller_buys_and_only_until_their_next_roll(gm, ana):
    await ana("/roll 2d")
    await gm.refused("[Buy a die]")
    await ana("/roll 1d20")
    (await ana.refused("[Buy a die]")).has("rolled since")


async def test_buying_outlives_a_restart(group, ana):
    await ana("/roll 2½d faces:6 5 3")
    await group.restart()
    (await buy(ana, 1)).has("Success at cost", "Total 15")


async def test_a_secret_roll_stays_secret_until_revealed(ana):
    await ana("/roll 2d visibility:secret faces:6 6")
    assert (await buy(ana, 3)).has("Success at cost").private
    assert not (await ana("[Reveal]")).has("Success at cost").private
    assert not (await buy(ana, 3)).has("Margin 1").private


async def test_a_roll_for_the_gm_stays_veiled(ana):
    await ana("/roll 2d visibility:gm faces:6 6")
    await ana("[View]")
    (await buy(ana, 3)).lacks("Success", "Total")
    (await ana("[View]")).has("Success at cost")


async def test_statistics(group, ana):
    with group.dice(6, 6, 6, 1):
        await ana("/roll 3d")
        await ana("/roll 1d")
    await buy(ana, 1)
    (await ana("/stats")).has("Aurora tests 2", "Aurora successes 1", "Dice bought 1")
