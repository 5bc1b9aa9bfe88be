import pytest


async def test_a_result_says_only_what_holds(ana):
    said = await ana("/roll 4½d faces:2 6 5 4 3")
    said.has("Success", "Margin 2", "Notable", "Total 20").lacks("Failure", "cost")
    assert "`2` **`6`** **`5`** **`4`** · ½d `3`" in said.markdown
    said = await ana("/roll 5d challenging faces:4 4 3 3")
    said.has("Failure", "1 short", "Total 14", "5d - 1d challenging = 4d").lacks("Success", "Margin", "Mild")
    (await ana("/roll 2d herculean")).has("No dice", "Failure", "= -4d").lacks("Total")


@pytest.mark.usefixtures("vesna")
async def test_the_limit_of_a_hundred_dice(ana):
    (await ana("/roll 99½d")).has("Legendary").lacks("the most")
    await ana.refused("/roll 100½d", "100 dice")
    (await ana("/roll pilot + 99d")).has("= 100d, the most that a pool holds")


async def test_other_dice_still_roll(ana):
    (await ana("/roll 5d6")).has("5d tests them against 15").lacks("Success", "Failure")
    (await ana("/roll d%")).has("Dice")
    (await ana("/roll 5d boon")).has("Lazuur")
    await ana.refused("/roll 5d boon system:aurora", "boon")
    await ana.refused("/roll 5d need 2 system:aurora", "always 15")


async def test_half_dice_are_auroras_wherever_they_are_rolled(group):
    (await group.person("ana", server=2)("/roll 4.5d")).has("Aurora")


async def test_a_word_with_no_sheet_to_check(ana):
    await ana.refused("/roll pilot", "value on a sheet", "/character create")
    await ana.refused("/roll chalenging 5d", "Did you mean challenging")


@pytest.mark.usefixtures("vesna")
async def test_opposed_and_extended_tests_go_by_the_margin(ana):
    (await ana("/oppose 4d against:4d faces:6 6 3 1 6 5 4 2")).has("Vesna wins", "Net 0")
    (await ana("/oppose 3d against:5d faces:1 2 3 6 6 6 1 1")).has("The opposition wins", "Net 2")
    (await ana("/oppose 3d against:3d faces:1 2 3 1 2 4")).has("Tie")
    await ana("/extended start Repair threshold:6")
    (await ana("/extended roll Repair dice:5d faces:6 6 6 1 1")).has("Progress 3/6")
    (await ana("/extended roll Repair dice:1d faces:6")).has("Progress 3/6")


@pytest.mark.usefixtures("vesna")
async def test_odds(ana):
    (await ana("/odds 5d")).has("Success 77.9%", "After buying 1 die 93.9%", "Failure 22.1%", "Margin 2 37.7%")
    await ana("/condition add gash modifier:-½d")
    (await ana("/odds agility + pilot")).has("Success 77.9%", "½d gash")
    (await ana("/odds 0d")).has("Success 0.0%", "After buying 3 dice 9.3%").lacks("Margin")
    (await ana("/odds 99½d")).has("Success 100.0%", "Margin 97", "left out").lacks("Failure")


@pytest.mark.parametrize(
    ("roll", "shown"),
    [
        pytest.param("5d faces:1 2 3 4 5", "Total 15 · Success · Margin 0", id="15 is a success"),
        pytest.param("5d faces:1 2 3 4 4", "Total 14 · Failure · 1 short", id="less is a failure"),
        pytest.param("5d faces:1 6 1 6 3", "Margin 2", id="the dice left over are the Margin"),
        pytest.param("agility faces:6 6 3", "Agility 2½d", id="a value is rated in half dice"),
        pytest.param("agility + pilot", "= 5½d", id="values combine"),
        pytest.param("pilot easy", "= 4d", id="an easy task adds dice"),
        pytest.param("pilot intense", "= 1d", id="a hard one takes them away"),
        pytest.param("agility + pilot + ½d - 1d challenging", "= 4d", id="values, difficulty and modifiers add up"),
        pytest.param("6d formidable faces:5 5 5", "Total 15 · Success", id="difficulty never moves the target"),
    ],
)
@pytest.mark.usefixtures("vesna")
async def test_the_core_rules(ana, roll, shown):
    (await ana(f"/roll {roll}")).has(shown)


async def test_a_half_die_is_a_d3(ana):
    await ana.refused("/roll 1½d faces:6 4", "from 1 to 3")
