"""Grapples and falls among three, and a whole fight."""


async def grapple(gm, grappler, held):
    await gm(f"/maneuver grapple {held} character:{grappler} faces:10 10")


async def test_a_struggle_is_against_the_earliest_grappler(gm, ben):
    await grapple(gm, "Cael", "Bryn")
    await grapple(gm, "Ash", "Bryn")
    (await ben("/wounds")).has("Grappled by Cael and Ash", "cannot move", "dragged")
    (await ben("/maneuver struggle faces:4 4 5 5")).has("Breaks free", "Cael's contest", "Grappled by Ash")
    (await ben("/maneuver struggle faces:5 5 5 5")).has("Ash holds on").lacks("Breaks free")
    (await ben("/condition remove grappled")).has("HP 20/20")
    (await gm("/party")).lacks("Grappled", "Grappling")


async def test_falling_or_deletion_ends_every_grapple_and_undo_restores_them(group, gm):
    await grapple(gm, "Ash", "Bryn")
    await grapple(gm, "Bryn", "Cael")
    before = await group.state()
    for line in (
        "/condition add prone target:Bryn",
        "/character delete Bryn",
        "/maneuver shove Bryn character:Ash faces:10 10",
        "/maneuver topple Ash character:Bryn faces:9 9 1 2 9 9",
    ):
        await gm(line)
        (await gm("/party")).lacks("Grappled", "Grappling")
        await group.restart()
        await gm("/undo")
        assert await group.state() == before


async def test_what_a_maneuver_needs(ana, cy):
    for line in ("struggle", "shield", "release", "stand", "disarm Bryn", "pull Bryn", "shove Ash"):
        await ana.refused(f"/maneuver {line}")
    (await ana.refused("/maneuver grapple Bryn weapon:mace")).has("Unarmed or Whip")
    (await ana.refused("/defend block")).has("no shield")
    (await ana.refused("/attack Cael faces:6 6")).has("needs 3 faces", "The order is")
    (await cy("/maneuver grapple Ash faces:2 3")).has("Unarmed")


async def test_a_three_sided_brawl(gm, ana, ben, cy, fight):
    (await ana("/maneuver grapple Cael faces:5 5 5 5 5 5")).has("Cael is Grappled")
    (await ana("/maneuver disarm Cael weapon:*whip* faces:5 5 5 5")).has("Disarmed", "*whip*").lacks("Grappled")
    await ana("[Next]")
    (await ben("/maneuver topple Ash faces:6 6 2 2 9 9")).has("HP 19/20", "Bryn is Prone")
    (await ben("/wounds")).has("Prone", "cannot move or make reaction attacks")
    (await ben("/maneuver stand")).lacks("Prone")
    await ben("[Next]")
    (await cy("/maneuver pull Bryn faces:5 4 5 5 5 5")).has("Pulled", "HP 16/20")
    await cy("/defend evade")
    (await cy("[Next]")).has("Round 2")

    (await ana("/maneuver shove Bryn faces:10 10")).has("3 m", "Prone", "HP 13/20")
    await ana.refused("/maneuver topple Cael")
    await ben.refused("/maneuver stand")
    (await ana("/attack Cael faces:7 7 6 6 2")).has("Graze", "HP 8/9")
    (await ana("[Next]")).has("2 m").lacks("Prone")
    (await ben("/maneuver grapple Ash faces:6 6 9 9 2 2")).has("Ash is Grappled")
    (await ben("/maneuver shield faces:6 6")).lacks("Blocked")
    (await ben("/maneuver shield faces:7 6")).has("Blocked", "Ash takes the blow")
    (await ben("[Next]")).lacks("Evading")
    await cy("/stealth hide faces:9 9")
    (await cy("/attack Bryn weapon:greatsword faces:5 5")).has("Sneak Attack", "HP 5/20")
    await cy("[Next]")

    (await ana("/attack Cael weapon:polearm faces:10 10")).has("HP 0/9", "Critical condition")
    await ana("[Next]")
    (await ben("/maneuver release")).lacks("Grappled")
    await ben("/defend block")
    await ben("[Next]")
    (await cy("/roll death save faces:5 6")).has("Failure")
    await cy("[Next]")
    (await ana("/attack Bryn weapon:staff faces:6 6 7 7")).has("Hit", "HP 0/20")
    (await gm("/initiative end")).has("4 rounds")
