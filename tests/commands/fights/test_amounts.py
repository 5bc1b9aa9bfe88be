import pytest


@pytest.mark.parametrize(
    "typed",
    [
        "7 Dhagarr",
        "3+4 dhag",
        "3 + 4, Dhagarr",
        "+7 to Dhagarr",
        "9−2 target:Dhagarr",
        "(2+5)*1 @ana",
        "3 plus 4 Dhagarr",
    ],
)
async def test_an_amount_and_then_the_target(gm, ana, typed):
    (await gm(f"/damage stun {typed.replace('@ana', f'<@{ana.id}>')}")).has("Dhagarr takes 7 Stun")


async def test_dice_are_rolled_before_resistance(gm):
    (await gm("/damage physical 1d6+1 Shandrah resist:body faces:4 5 2")).has("takes 4 Physical", "1d6 4 + 1 = 5")


async def test_a_roll_below_one_deals_nothing(ana):
    (await ana("/damage stun 1d4-3 faces:1")).has("takes no Stun")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("-3", "no minus sign"),
        ("0", "1 to 9999"),
        ("5000+5000", "1 to 9999"),
        ("3 4", "cannot read"),
        ("2.5", "cannot read"),
        ("3,5", "cannot read"),
        ("5d", "cannot read"),
        ("three", "whole number"),
        ("3 Dhagarr target:Shandrah", "Keep one"),
        ("3 ap 2", "Nobody here"),
    ],
)
async def test_an_amount_that_is_not_plain_is_refused(gm, typed, reason):
    await gm.refused(f"/damage stun {typed}", reason)


async def test_a_name_before_the_amount_costs_one_tap(gm):
    await gm.refused("/damage stun Dhagarr 3", "Did you mean 3 Dhagarr?")
    (await gm("[3 Dhagarr]")).has("Stun 3/12")
