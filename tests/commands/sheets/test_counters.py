import pytest


@pytest.fixture(autouse=True)
async def ash(ana):
    await ana("/character create Ash stats:body 2")
    await ana("/counter gold 12, arrows 9/10")


@pytest.mark.parametrize(
    ("change", "answer"),
    [
        ("GOLD −5", "gold 7"),
        ("-5 gold", "gold 7"),
        ("gold 1,200", "gold 1200"),
        ("gold bars 2", "gold bars 2"),
        ("arrows +5", "arrows 10/10"),
        ("arr -1", "arrows 8/10"),
        ("arrows 12/none", "arrows 12"),
        ("xp +5", "xp 5"),
        ("gold none", "no gold"),
    ],
)
async def test_changes_are_undone_like_any_other(ana, change, answer):
    (await ana(f"/counter {change}")).has(answer)
    await ana("/undo")
    (await ana("/character show")).has("gold 12 · arrows 9/10")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("gold -13", "only 12 left"),
        ("glod +1", "Did you mean gold"),
        ("silver none", "no counter"),
        ("arrows 12/10", "over its maximum"),
        ("gold 1.5", "whole number"),
        ("spend gold 5", "cannot read"),
    ],
)
async def test_refusals(ana, change, reason):
    await ana.refused(f"/counter {change}", reason)


async def test_several_targets_are_all_or_nothing(gm, ana, ben):
    await ben("/character create Bryn stats:body 2")
    await gm.refused("/counter gold -1 target:party", "Bryn", "no counter")
    await ben.refused("/counter gold 0 target:Ash", "not yours")
    (await gm("/counter gold +1 target:party")).has("gold 13", "gold 1")
    assert await ana.suggest("/counter ar") == ["arrows -1", "arrows +1"]
