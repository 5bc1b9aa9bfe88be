"""Casting, Overcast, and each spell of the catalogue. Ash casts at +3, with 8 anima and the first turn."""

import pytest

from engine.avalore.feats_and_spells import CATALOGUE


@pytest.fixture(autouse=True)
async def _mage(_cast, ana, fight):
    await ana(f"/character set har 2, arcana 1, anima 8, spell {', spell '.join(CATALOGUE['spell'])}")


@pytest.mark.parametrize(
    ("spell", "faces", "result", "anima", "left"),
    [
        ("Kinetic Array", "4 3 2", "Cael takes 5", 4, "0 actions"),  # The light armour soaks 1.
        ("Geokinesis", "4 3 1", "Cael takes 5", 4, "0 actions"),
        ("Syphon", "4 3 5 6", "Cael takes 4", 4, "1 action"),
        ("Syphon", "4 3 6 6", "Saved", 4, "1 action"),
        ("Weep", "4 3 5 6", "2 hp a round", 2, "0 actions"),
        ("Pierce Penumbra", "4 3", "Cael takes 2", 4, "0 actions"),
        ("Detain", "4 3 5 6", "Kneeling", 6, "1 action"),
        ("Obscura", "4 3", "Hidden", 2, "0 actions"),
    ],
)
async def test_a_spell_by_its_facts(ana, spell, faces, result, anima, left):
    said = await ana(f"/cast {spell} target:Cael faces:{faces}")
    assert "Apply" not in said.has("Total 10", result, f"anima {anima}/8").buttons
    (await ana("/initiative show")).has(f"{left} left")


async def test_a_spell_is_evaded_against_its_total_unless_it_allows_no_defence(gm, ana, ben):
    await ben("/defend evade")
    (await ana("/cast Kinetic Array target:Bryn faces:6 6 7 7")).has("Evaded")
    await gm("[Undo]")
    (await ana("/cast Pierce Penumbra target:Bryn, Cael faces:6 6")).has("Bryn takes 2", "Cael takes 2")


async def test_weep_bleeds_each_turn(gm, ana):
    await ana("/cast Weep target:Bryn faces:6 6 2 3")
    (await gm("/initiative next")).has("Bryn takes 2")


async def test_obscura_can_hide_its_caster(ana):
    (await ana("/cast Obscura target:Ash faces:6 6")).has("Hidden")


async def test_staunch_stabilises_and_triage_heals(ana, cy):
    await ana.refused("/cast Staunch target:Cael", "not in Bleedout")
    await cy("/damage hp 9")
    await cy("/roll death save faces:2 3")
    (await ana("/cast Staunch target:Cael faces:6 6")).has("Cael is Stable", "anima 6/8")
    (await ana("/cast Triage target:Cael faces:6 6 2")).has("HP 5/9", "anima 2/8").lacks("Stable")


@pytest.mark.parametrize(
    ("discipline", "faces", "phrases"),
    [
        ("force", "3 3", ["Miscast", "anima 6/8"]),
        ("ichor", "3 3 2 2", ["Total 10", "anima 4/8"]),
        ("ichor", "2 3", ["Miscast", "anima 8/8"]),
        ("none", "10 10 2 2", ["anima 8/8"]),
    ],
)
async def test_what_a_cast_costs(ana, discipline, faces, phrases):
    await ana(f"/character set discipline {discipline}")
    (await ana(f"/cast Syphon target:Bryn faces:{faces}")).has(*phrases)


async def test_an_unknown_spell_is_rolled_and_paid_for_unless_it_is_a_cantrip(group, ana):
    await ana("/character set spell Gust (2 anima), spell Whisper")
    (await ana("/cast Gust target:Bryn faces:6 6")).has("anima 6/8", "The table judges")
    with group.dice():
        (await ana("/cast Whisper")).has("Ash casts Whisper").lacks("anima")


async def test_overcast_is_once_a_day_and_can_be_undone(group, gm, ana, ben):
    await ana("/character set feat second wind, anima 1/8")
    await ana.refused("/cast Syphon target:Bryn faces:6 6 2 2", "only 1 left")
    await ben.refused("[Overcast]", "someone else's")
    await group.restart()
    said = (await ana("[Overcast]")).has("Bryn takes 4", "consequences", "anima 0/8")
    assert not said.private
    await gm("[Undo]")
    await ana.refused("/cast Syphon target:Bryn faces:2 3")
    (await ana("[Overcast]")).has("Miscast", "knocks Ash out")
    await ana("/use Second Wind")
    assert not (await ana.refused("/cast Syphon target:Bryn")).buttons
    await gm("/gm new-day")
    assert (await ana.refused("/cast Syphon target:Bryn")).buttons == ["Overcast"]


async def test_the_card_goes_back_to_a_weapon_when_the_anima_runs_out(ana):
    await ana("/character set anima 4/8")
    await ana("/cast Syphon target:Bryn faces:6 6 2 2")
    assert "Attack with Unarmed…" in (await ana("/initiative show")).menus


async def test_pasted_lists_find_the_catalogue(gm):
    sheet = (
        "HAR 2\nDiscipline: Ichor\nFeats:\n- Physician\n- Vicious Mockery: an insult, which stings\n"
        "- Pounce (Limited)\nSpells:\n**Battle magic**\n- Syphon (4 anima)\n- Gust - 2 anima\n"
        "Eyes: grey\nWeapon staff\nArmour light\nAnima 14"
    )
    said = await gm(f"/character create Mira stats:{sheet}")
    said.has("Discipline Ichor", "Feat Physician", "Feat Vicious Mockery", "Feat Pounce [limited]", "Spell Syphon")
    said.has("Spell Gust [spend 2 anima]", "Weapon Staff", "Armour light", "anima 14/14", "an insult")
    said.lacks("Feat Which Stings", "Spell Eyes", "Spell Battle magic")


async def test_a_caster_from_the_bestiary_has_its_anima(group, gm):
    (await gm("/bestiary add Hexer stats:har 2, anima 8, spell syphon")).has("anima 8/8")
    await gm("/bestiary add Hexer")
    await gm("submit")
    await group.restart()
    await gm("/initiative add hexer score:1")
    await gm("/cast Syphon target:Bryn character:Hexer faces:6 6 2 2")
    (await gm("/character show character:Hexer")).has("anima 4/8")
    assert '"anima"' in (await gm("/data export")).everything
