"""Conditions and assists, and the rolls that they are for."""

import pytest


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Dazed -2", "Dazed -2"),
        ("Dazed−2", "Dazed -2"),
        ("Dazed -2 for 2 rounds", "Dazed -2 (2 rounds)"),
        ("Dazed for a round, -1d", "Dazed -1 (1 round)"),
        ("Dazed (-2, 3 rounds)", "Dazed -2 (3 rounds)"),
        ("-2 Dazed", "Dazed -2"),
        ("Dazed minus 2 dice", "Dazed -2"),
        ("Armor Spell +3 to resistance", "Armor Spell +3 on resistance"),
        ("Blind -2 on perception rolls for 2 rounds", "Blind -2 on Perception (2 rounds)"),
        ("Blessed with boon", "Blessed Boon"),
        ("Cursed modifier:-1 bane applies:attacks", "Cursed -1 Bane on attack"),
        ("Half-blind", "Half-blind"),
        ("Poisoned 2", "Poisoned 2"),
    ],
)
async def test_a_condition_as_people_type_it(ana, typed, shown):
    assert (await ana(f"/condition add {typed}")).text.endswith(shown)


async def test_a_name_in_quotes_is_only_a_name(ana):
    await ana('/condition add "Wolf\'s Bane"')
    (await ana("/roll body")).lacks("Bane")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Dazed -2 modifier:-1", "Keep one"),
        ("Dazed for 2 rounds rounds:3", "Keep one"),
        ("Dazed -2 Shandrah", "target"),
        ("Dazed -2 -1", "-1"),
        ("Dazed -½d", "whole number"),
        ("Dazed for 0 rounds", "1 to 999"),
        ("Dazed applies:percepton", "Perception"),
        ("Blessed +1d4", "whole number"),
        ("-2", "empty"),
    ],
)
async def test_a_condition_that_would_mislead_is_refused(ana, typed, reason):
    await ana.refused(f"/condition add {typed}", reason)


async def test_adding_it_again_keeps_what_is_not_given(ana):
    await ana("/condition add Dazed -2 on attack for 2 rounds")
    (await ana("/condition add dazed rounds:3")).has("-2 on attack (3 rounds)")
    (await ana("/condition add Dazed modifier:-1 applies:everything")).has("Dazed -1 (3 rounds)")


async def test_removing_a_list_or_all(ana):
    for name in ("Dazed", "Cut and bruised", "Slowed", "Cursed", "Lost"):
        await ana(f"/condition add {name}")
    await ana.refused("/condition remove dazed, frozen", "frozen")
    (await ana("/condition remove cut and bruised, dazed and slow")).has("Cursed · Lost")
    await ana("/condition remove all")
    await ana.refused("/condition remove all", "no condition")


ROLLS = {
    "attack": "/roll close combat",
    "defence": "/roll dodge",
    "resistance": "/roll resist",
    "drain": "/damage stun 1 resist:drain",
    "climb": "/roll climb",
    "intuition": "/roll perception",
}


@pytest.mark.parametrize("applies", ROLLS)
async def test_a_condition_counts_only_where_it_applies(ana, applies):
    await ana(f"/condition add Charm +3 applies:{applies}")
    assert [kind for kind, line in ROLLS.items() if "3 Charm" in await ana(line)] == [applies]


async def test_a_general_condition_counts_in_all_but_resistance(ana):
    await ana("/condition add Charm +3")
    assert [kind for kind, line in ROLLS.items() if "3 Charm" not in await ana(line)] == ["resistance", "drain"]


async def test_a_condition_gives_bane(ana):
    await ana("/condition add Cursed with bane")
    (await ana("/roll body faces:6 5 2 2")).has("1 hit", "Bane (Cursed)")
    (await ana("/roll body boon")).has("Boon and Bane cancel")


async def test_a_recovery_assist_waits_for_a_rest(ana, ben):
    await ana("/damage stun 2")
    await ben("/assist heal: recovery + logic target:Dhagarr faces:5")
    (await ana("/roll body")).lacks("assist")
    (await ana("/rest stun")).has("1 assist")
    (await ana("/wounds")).lacks("Assist")


async def test_a_block_assist_waits_for_resistance(gm, ana, fight):
    await ana("/assist close combat (block) target:Shandrah faces:5 5 2 2 2 2")
    (await gm("/roll logic character:Shandrah")).lacks("assist")
    (await gm("/damage stun 1 Shandrah resist:drain")).lacks("2 assist")
    (await gm("/attack Shandrah character:Wolf 1 faces:5 5 5 2 5 5 5 5")).has("2 assist")
    (await gm("/wounds character:Shandrah")).lacks("Assist")


async def test_no_assist_is_spent_by_initiative_a_defence_or_a_gms_secret_roll(gm, ana, ben):
    await ben("/assist 2d target:Dhagarr faces:5 5")
    await gm("/initiative start")
    await gm("/initiative add wolf")
    for who, line in (
        (ana, "/initiative join"),
        (ana, "/roll dodge"),
        (gm, "/attack Dhagarr character:Wolf faces:2 2 2 2 2"),
        (gm, "/roll perception character:Dhagarr visibility:secret"),
    ):
        (await who(line)).lacks("2 assist")
    (await ana("/roll body")).has("2 assist")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Poisoned for six rounds", "Poisoned (6 rounds)"),
        ("Stunned 2r", "Stunned (2 rounds)"),
        ("Cover +2 defence", "Cover +2 on defence"),
        ("Aim on attack modifier:+2", "Aim +2 on attack"),
        ("Aim on attacks +2", "Aim +2 on attack"),
        ("Open to attack", "Open to attack"),
        ("Seeing a Star", "Seeing a Star"),
    ],
)
async def test_effects_in_a_name_are_obeyed_however_they_are_put(ana, typed, shown):
    (await ana(f"/condition add {typed}")).has(shown)


@pytest.mark.parametrize(
    ("typed", "reason", "shown"),
    [
        ("Poisoned for 2", "does not say what it counts", "Poisoned (2 rounds)"),
        ("Blind -2 perception", "I do not know what", "Blind -2 on Perception"),
    ],
)
async def test_a_doubtful_name_is_one_tap_from_what_was_meant(ana, typed, reason, shown):
    (button,) = (await ana.refused(f"/condition add {typed}", reason)).buttons
    (await ana(f"[{button}]")).has(shown)
