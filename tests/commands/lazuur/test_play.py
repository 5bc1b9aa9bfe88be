import pytest


@pytest.fixture(autouse=True)
async def dhagarr(ana):
    await ana(
        "/character create Dhagarr stats:body 4, willpower 3, logic 2, armor 3, luck 3, close combat 3, agility 2"
    )


async def test_damage_spills_and_says_where_it_went(gm, ana):
    (await ana("/damage stun 14")).has("Stun 12/12", "Physical 2/12", "Unconscious", "12 to Stun, 2 to Physical").lacks(
        "Overflow"
    )
    (await ana("/damage physical 10")).has("Overflow 0/4", "Dying").lacks("Unconscious")
    (await ana("/damage stun 4")).has("Overflow 4/4", "Dead")
    (await ana("/luck burn 2")).has("survives", "Luck 1/1", "Dying")
    (await ana("/heal all")).has("Stun 0/12", "Wound penalty 0")
    await gm("/setup rule overflow value:physical")
    (await ana("/damage physical 14")).has("Stun 0/12", "Overflow 2/4")


async def test_wounds_count_on_sheet_tests_and_on_request(ana):
    await ana("/damage stun 3")
    (await ana("/roll body")).has("3 dice")
    (await ana("/roll body nowounds")).has("4 dice")
    (await ana("/roll 4d")).has("4 dice", "wound penalty -1 not applied")
    (await ana("/roll 4d wounds")).has("3 dice")
    (await ana("/roll charisma + 100")).has("Charisma 1 (not set)", "100 dice")
    (await ana("/roll body + 100")).has("100 dice, the most that a pool holds")


@pytest.mark.parametrize(
    ("options", "dice"),
    [
        ("armor", 7),
        ("armor ap:1", 6),
        ("armor ap:9", 4),
        ("armor modifier:+2", 9),
        ("body", 4),
        ("willpower", 3),
        ("drain", 5),
    ],
)
async def test_resistance_ignores_wounds_conditions_and_assists(group, ana, options, dice):
    await ana("/damage stun 6")
    await ana("/condition add Tipsy modifier:-1")
    await ana("/assist 1d target:Dhagarr faces:5")
    with group.dice(5, *[2] * (dice - 1)):
        (await ana(f"/damage physical 3 resist:{options}")).has("1 hit", "Physical 2/12", "Assist +1")
    (await ana("/roll resist")).has("7 dice")


async def test_each_target_resists_for_itself(gm):
    await gm("/character create Wolf stats:body 2 npc:true")
    said = await gm("/damage stun 2 target:Dhagarr, Wolf resist:body faces:5 5 5 2 1 5")
    said.has("Dhagarr takes no Stun", "Wolf takes 1 Stun", "1 hit").lacks("Body 2", "Glitch")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("ap:1", "Add resist:armor"),
        ("ap:1 resist:body", "ap lowers Armor"),
        ("modifier:2", "adds dice to a resistance test"),
        ("faces:5", "no dice"),
        ("resist:body modifier:lots", "lots"),
    ],
)
async def test_options_of_a_resistance_test_that_is_not_rolled(gm, options, reason):
    await gm.refused(f"/damage stun 2 target:Dhagarr {options}", reason)


async def test_assists_add_up_replace_and_are_used_once(ana, ben, cy):
    await ben("/character create Ygirr stats:body 2")
    await ben("/assist 3d target:Dhagarr faces:5 5 5")
    await ben("/assist 3d target:Dhagarr faces:5 5 2")
    await cy("/assist 1d target:@ana faces:6")
    (await ana("/wounds")).has("Assist +2 from Ygirr", "Assist +1 from an ally")
    await ana("/roll 3d")
    await ana("/odds body")
    await ana.refused("/roll body faces:1", "needs 7 faces")
    (await ana("/roll 2x body")).has("3 assist = 7 dice", "Body 4 = 4 dice")
    await cy("/assist 1d target:Dhagarr faces:6")
    (await ana("/condition remove assist")).lacks("Assist +1")


async def test_take_the_critical_is_for_the_roller_until_their_next_roll(group, ana, ben):
    await ana("/luck spend 1")
    await ana("/roll body boon need 3 # shove faces:2 3 5 6")
    await ben.refused("[Take the critical]", "Only the member who rolled")
    await ben("/roll 1d")
    await group.restart()
    said = (await ana("[Take the critical]")).has("2 hits · Failure · Critical Success", "shove", "entered by hand")
    assert said.buttons == ["Regain Luck"]
    await ana.refused("[Take the critical]", "already been used")
    await ana("/roll 4d boon faces:2 3 5 6")
    await ana("/roll 0d")
    await ana.refused("[Take the critical]", "rolled since")
    assert "Take the critical" not in (await ana("/assist 4d boon target:Dhagarr faces:2 3 5 6")).buttons


async def test_luck(ana, ben):
    assert not (await ana("/roll logic faces:6 2")).buttons
    (await ana("/luck spend 2")).has("Luck 1/3")
    await ana.refused("/luck spend 2", "only 1 left")
    assert not (await ana("/roll 2d faces:6 2")).buttons
    await ana("/roll logic faces:6 2")
    await ben.refused("[Regain Luck]", "not yours")
    (await ana("[Regain Luck]")).has("Luck 2/3")
    await ana.refused("[Regain Luck]", "already been used")
    (await ana("/luck regain 5")).has("regains 1", "Luck 3/3")
    await ana.refused("/luck regain 1", "raise its maximum")
    await ana.refused("/luck burn 4", "only 3")


async def test_rest(group, gm, ana, ben):
    await ana("/damage stun 2")
    await ana("/damage physical 2")
    await ana.refused("/rest physical", "all Stun first")
    (await ana("/rest stun modifier:-4 boon faces:2 2 2")).has("1 hit", "Stun 1/12", "1 hour")
    await ben.refused("[Rest again]", "not yours")
    with group.dice(5, 2, 2):
        assert "Rest again" not in (await ana("[Rest again]")).has("Stun 0/12", "30 minutes").buttons
    await ana("/character set mage")
    (await ana("/rest physical faces:6 5 2 2 2 2 2 2")).has("Bane (Slow Healing)", "Physical 1/12", "8 hours")
    await ana.refused("/rest physical", "/gm new-day")
    await ana.refused("/gm new-day", "Only a GM")
    await gm("/gm new-day")
    await ana("/character set quick healing")
    (await ana("/rest physical faces:6 5 2 2 2 2 2 2")).has("Boon and Bane cancel", "4 hours")


async def test_a_party_rests_without_those_who_need_not(gm, ana, ben):
    await ben("/character create Ygirr stats:body 2")
    await gm.refused("/rest stun character:party", "has no Stun damage")
    await ana("/damage stun 1")
    (await gm("/rest stun character:party")).has("Dhagarr recovers", "Ygirr has no Stun damage")


async def test_the_house_rule_for_specializations(gm, ana):
    await ana.refused("/character set perception 3 (visual)", "5 ranks")
    await gm("/setup rule specialization-ranks value:3")
    await ana("/character set perception 3 (visual)")
    await gm("/undo")
    await ana("/character set body 5")
    (await ana("/roll visual")).has("2 specialization")
    (await gm("/setup show")).has("specialization-ranks: 5")


async def test_a_fight_against_three_wolves(group, gm, ana):
    await gm("/character create Wolf stats:body 2, agility 2, reaction 2, close combat 2, defense 1 copies:3")
    await gm("/initiative start")
    await ana("/initiative join faces:5 5")
    (await gm("/initiative join character:Wolf* faces:2 2 2 2 2 2 2 2 2")).has("Dhagarr's turn")

    await ana("/oppose close combat against:dodge target:Wolf 1 faces:5 5 5 2 2")
    with group.dice(5, 2, 2):
        (await gm("[Answer]")).has("Dhagarr wins", "Net 2")
    await ana.refused("[Damage]", "Only a GM")
    assert [field.value for field in (await gm("[Damage]")).form.fields][:2] == ["Wolf 1", "2"]
    await gm.refused("submit Wolf 1 | lots", "as an amount")
    (await gm("submit Wolf 1 | 11")).has("Wolf 1 takes 11 Physical", "Dying")
    await gm.refused("[Damage]", "already been used")

    (await ana("[Next]")).has("Wolf 2's turn")
    (await gm("/oppose combat against:dodge target:@ana faces:5 5 6 2")).has("Wolf 2 wins", "Net 3", "No dice")
    await gm("[Damage]")
    with group.dice(5, 2, 2, 2, 2, 2, 2):
        (await gm("submit Dhagarr | 6 | s | armour")).has("Stun 5/12")
    await gm("/initiative end")
    (await ana("/rest stun faces:5 5 2 2 2 2")).has("Stun 3/12")
