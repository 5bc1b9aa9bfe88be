"""The worked examples of the two rule texts."""


async def test_shandrah_listens_at_the_door(ana):
    await ana("/character create Shandrah stats:perception 3, intuition 2")
    (await ana("/roll perception faces:1 2 3 5 6")).has("2 hits", "Perception 3 + Intuition 2 = 5 dice")
    (await ana("/roll perception + 2 faces:1 2 3 4 4 5 6")).has("2 hits", "7 dice").lacks("Success", "Failure")


async def test_the_party_keeps_its_balance_in_the_boat(gm, ana, ben):
    await ana("/character create Shandrah stats:athletics 3, agility 6, reaction 1")
    await ben("/character create Ygirr stats:athletics 1, reaction 2")
    said = await gm("/roll athletics (acrobatics) + reaction need 1 character:party faces:2 2 2 5 2 3 4")
    said.has("Shandrah: 1 hit · Success", "Ygirr: 0 hits · Failure", "Athletics (Acrobatics) 3 + Reaction 1")


async def test_trudy_defaults_on_alcohol(ana):
    await ana("/character create Trudy stats:intuition 4")
    (await ana("/roll alcohol + intuition faces:2 5 6")).has("2 hits", "Defaulting", "3 dice")


async def test_ygirr_assists_trudy_against_the_nobles(ana, ben):
    await ana("/character create Trudy stats:charisma 3, influence 2")
    await ben("/character create Ygirr stats:charisma 1, influence 1")
    (await ben("/assist influence (negotiate) + charisma target:Trudy faces:5 2")).has("1 hit", "+1 die")
    said = await ana("/oppose negotiate against:4d faces:5 5 6 2 2 3 5 6 2 3")
    said.has("Trudy wins", "Net 1", "1 assist", "6 dice")
    (await ana("/roll negotiate faces:2 2 2 2 2")).lacks("assist")


async def test_dhagarr_rests_after_the_wolves(ana):
    await ana("/character create Dhagarr stats:body 4, willpower 3, logic 3, heal 3")
    await ana("/damage stun 5")
    (await ana("/damage physical 2")).has("Stun 5/12", "Physical 2/12", "Wound penalty -1")
    (await ana("/assist heal: recovery + logic target:Dhagarr faces:5 6 2 3 4")).has("2 hits", "5 dice")
    said = await ana("/rest stun modifier:-3 faces:5 5 2 3 4")
    said.has("2 hits", "5 dice", "Stun 3/12", "Wound penalty -1", "1 hour")


async def test_four_hits_against_two_stun_take_half_an_hour(ana):
    await ana("/character create Dhagarr stats:body 4, willpower 3")
    await ana("/damage stun 2")
    (await ana("/rest stun faces:5 5 5 6 2 2 2")).has("Stun 0/12", "30 minutes")
