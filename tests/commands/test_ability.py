"""Writing an ability: by clauses, by the form, and on any sheet."""

import itertools
import re

import pytest

from bot.fights.combat import Combat
from bot.games.registry import LIBRARY
from engine.traits import ABILITIES

SHEETS = {
    "lazuur": "body 2, magic 3, weapon staff 2S, spell Mend [heal physical hits, drain 3], weapon axe 4P, "
    'weapon bow 4P (archery) [spend 1 arrows], action Shout [note "loud, and long"], size small',
    "avalore": "har 2, anima 8, weapon mace, weapon bow [spend 1 arrows], feat riposte, spell Gust of Ash, "
    "spell Jolt [spend 4 anima, save fortitude, damage 4, piercing], feat Two Weapons",
    "aurora": "action Jink [roll pilot challenging, take Evasive +margin for 1 round], pilot 3d, spell craft 2d",
}


async def stats_of(person, name):
    return (await person(f"/character edit character:{name}")).form.fields[0].value


async def test_an_ability_is_added_in_plain_words_replaced_and_removed(ana):
    await ana("/character create Ilsa stats:magic 3")
    said = await ana("/ability add Ward does:drain 2, give Warded +hits on armor for 3 rounds, spell")
    said.has("cast it with Sorcery", "Warded (+hits on Armor) for 3 rounds", "resist 2 Stun drain")
    said = await ana("/ability add ward does:self, take +1, spend 2 chalk")
    said.has("Action Ward [self, take +1, spend 2 chalk]", "Was Spell Ward", "/counter chalk 10")
    assert await ana.suggest("/ability remove name:w") == ["Ward"]
    (await ana("/ability remove wa")).has("Ilsa loses Ward")
    (await ana("/character show")).lacks("Ward")
    await ana("/undo")
    (await ana("/character show")).has("Action Ward")


@pytest.mark.parametrize(
    ("does", "meant"),
    [
        ("damge 4S", "damage 4S"),
        ("damage 4", "damage 4S"),
        ("spel, heal hits", "spell, heal physical hits"),
        ("spell, give Warded +hist on armor", "spell, give Warded +hits on armor"),
        ("roll frist aid heal physical hits", "roll First Aid, heal physical hits"),
        ("damage 4S drain 3 area", "damage 4S, drain 3, area"),
        ("give Dazed -2, for 2 rounds", "give Dazed -2 for 2 rounds"),
        ("note burns, then spreads", 'note "burns, then spreads"'),
        ("give Slow drain 3", "give Slow, drain 3"),
        ("give Slow -1 drain 3", "give Slow -1, drain 3"),
        ("spell heal physical hits drain 3", "spell, heal physical hits, drain 3"),
        ("spell, give Warded +hist on attack", "spell, give Warded +hits on attack"),
        ("spell, allies, damage 3P", "spell, area, damage 3P"),
        ("spend arrows", "spend 1 arrows"),
        ("once a turn, take +1", "once a round, take +1"),
    ],
)
async def test_a_slip_is_corrected_by_a_button(ana, does, meant):
    await ana("/character create Ilsa stats:magic 3")
    await ana.refused(f"/ability add Zap does:{does}")
    (await ana(f"[{meant}]")).has("Ilsa has Zap")


@pytest.mark.parametrize(
    ("game", "does", "cause"),
    [
        ("lazuur", "heal physical hits", "hits needs a roll"),
        ("lazuur", "always, damage 3S", "only take and note"),
        ("lazuur", "always, take +1 for 2 rounds", "never ends"),
        ("lazuur", "always, take +magic", "plain numbers"),
        ("lazuur", "roll 2d10+3, take +1", "six-sided"),
        ("lazuur", "spell, heal stun glamour", "no amount"),
        ("lazuur", "spell, self, area, drain 1", "say different things"),
        ("lazuur", "spell, weapon, damage 1S", "cannot be both"),
        ("lazuur", "weapon, damage 1S, drain 2", "has no drain"),
        ("lazuur", "spell, damage 1S, heal stun 2", "hurt and heal"),
        ("lazuur", "spell, give -1 on armor, give +1 on armor", "one name"),
        ("lazuur", "attack, roll perception", "both attack and roll"),
        ("lazuur", "attack with halberd", "no weapon called"),
        ("lazuur", "when hit, area, damage 1S", "one target"),
        ("lazuur", "damage +1", "Add attack"),
        ("lazuur", "damage 100P", "0 to 99"),
        ("lazuur", "spell, save fortitude", "not a clause in Lazuur"),
        ("lazuur", "spell", "Say what it does"),
        ("lazuur", "self], body 9, action X [self", "no square brackets"),
        ("avalore", "spell, heal hits", "no amount"),
        ("avalore", "piercing, heal 2", "needs damage"),
        ("avalore", "with banjo, attack", "no weapon called"),
        ("avalore", "after evade, actions 2, attack", "takes no action"),
        ("avalore", "spend 1 anima, spend 2 anima", "same counter twice"),
        ("aurora", "spell, give +margin", "margin needs a roll"),
        ("aurora", "roll swimming", "not on this Aurora sheet"),
        ("aurora", 'give Rattled -margin until end " of round', "two ways"),
        ("aurora", "give " + "(" * 300, "at most 220"),
        ("aurora", "weapon, self", "no weapons"),
    ],
)
async def test_what_could_not_work_is_refused_by_name(ana, game, does, cause):
    await ana(f"/character create Ilsa stats:{SHEETS[game]} system:{game}")
    await ana.refused(f"/ability add Zap does:{does}", cause)


@pytest.mark.parametrize("game", SHEETS)
async def test_abilities_survive_a_paste_and_the_bestiary(gm, ana, game):
    await gm(f"/setup system {game}")
    await ana(f"/character create Ilsa stats:{SHEETS[game]}")
    stats, shown = await stats_of(ana, "Ilsa"), (await ana("/character show")).markdown
    as_drawn = re.sub(r"\\(\W)|\*\*|^(?:###|-#) ", r"\1", shown, flags=re.MULTILINE)
    for name, text in zip(
        "ABCD", (shown, as_drawn, *(" ".join(t.split("\n")) for t in (shown, as_drawn))), strict=True
    ):
        form = (await ana(f"/character create {name}")).form
        (await ana.submit(form, [text, name])).lacks("Not used", "as notes")
        assert await stats_of(ana, name) == stats
    await gm(f"/bestiary add Witch stats:{SHEETS[game]}")
    assert (await gm("/bestiary add Witch")).form.fields[0].value.startswith(stats)


async def test_drain_can_be_physical_and_a_spell_needs_no_damage(ana):
    said = await ana("/character create Ilsa stats:spell fireball 6P drain 4P, spell heal drain 3, spell lull, drain 2")
    said.has("Spell Fireball 6P drain 4P", "Spell Heal [drain 3]", "Spell Lull [drain 2]", "The table judges")
    said.lacks("Spell Drain")


async def test_a_name_may_end_in_drain(ana):
    said = await ana("/character create Ilsa stats:spell Soul Drain 4P drain 2, weapon drain 3S, spell heal drain 4P")
    said.has("Spell Soul Drain 4P drain 2", "Weapon Drain 3S", "Took 4P as the damage of Heal drain")


async def test_a_kind_with_none_removes_only_that_kind(ana):
    await ana(f"/character create Ilsa stats:{SHEETS['lazuur']}")
    await ana("/character set weapon none, action shout none")
    (await ana("/character show")).has("Spell Mend").lacks("Weapon", "Shout")


async def test_what_an_ability_names_stays_on_the_sheet(ana):
    await ana(f"/character create Vex stats:{SHEETS['aurora']} system:aurora")
    await ana.refused("/character set pilot 0d", "Jink would stop working")
    await ana("/character create Ilsa stats:action Sweep [attack with staff], weapon staff 2S system:lazuur")
    await ana.refused("/ability remove staff", "Sweep would stop working")


async def test_avalore_knows_feats_by_name_and_keeps_anima_as_a_counter(ana):
    said = await ana("/character create Ash stats:anima 8, feat ripost system:avalore")
    said.has("anima 8/8", "Feat Ripost", "Did you mean feat Riposte")
    (await ana("/ability add riposte")).has("after a full Evade", "Feat Riposte").lacks("[")
    (await ana("/character set feat riposte [after block, attack], anima 3/14")).has("[after block", "anima 3/14")


@pytest.mark.parametrize("game", SHEETS)
async def test_every_pattern_of_the_form_makes_an_ability(ana, game):
    await ana(f"/character create Ilsa stats:{SHEETS[game]} system:{game}")
    form = (await ana("/ability add Go: now~")).form
    patterns, _, ways, whom, extras = form.fields
    assert all(len(field.choices) <= 25 for field in form.fields)
    untouched = [field.value for field in form.fields]
    for place, field in ((0, patterns), (2, ways), (3, whom), (4, extras)):
        for choice in field.choices:
            answers = [*untouched[:place], choice.value, *untouched[place + 1 :]]
            if choice.value == "allies" or choice.label.startswith("Lasts"):
                answers[0] = next(each.value for each in patterns.choices if each.value.startswith("strengthen"))
            (await ana.submit(form, answers)).has("Ilsa has Go: now~")


async def test_a_refused_form_comes_back_with_its_choices(group, ana):
    await ana("/character create Ilsa stats:magic 3")
    await ana("/ability add Ward")
    await ana.refused("submit strengthen: armor | lots | spell | allies | drain 2, for 1 round", "no amount")
    await group.restart()
    form = (await ana("[Fix it]")).form
    assert [field.value for field in form.fields[2:]] == ["spell", "allies", "drain 2, for 1 round"]
    assert form.fields[0].choices
    (await ana("submit strengthen: armor |  | spell")).has(
        "Spell Ward [allies, give +hits on Armor for 1 round, drain 2]"
    )


async def test_the_next_clause_is_suggested(ana):
    await ana("/character create Ilsa stats:magic 3")
    await ana("/counter chalk 4")
    assert (await ana.suggest("/ability add X does:"))[:4] == ["weapon", "spell", "feat", "action"]
    assert await ana.suggest("/ability add X does:spell, ar") == ["spell, area"]
    assert "spell, spend 1 chalk" in await ana.suggest("/ability add X does:spell, sp")
    following = await ana.suggest("/ability add X does:spell, damage 3S")
    assert following[0] == "spell, damage 3S"
    assert all(text.startswith("spell, damage 3S, ") and text.count("damage") == 1 for text in following[1:])


@pytest.mark.parametrize("game", [key for key, game in LIBRARY.games.items() if isinstance(game, Combat)])
async def test_the_examples_in_the_help_can_be_copied(gm, ana, game):
    await gm(f"/setup system {game}")
    await ana("/character create Ilsa stats:,")
    examples = re.findall(r"`(/ability add \w[^`]*)`", (await ana("/help abilities")).markdown)
    assert len(examples) >= 3, "an ability_guide has three examples or more"
    for example in examples:
        (await ana(example)).has("Ilsa has")


async def test_a_sheet_holds_only_so_many(ana):
    names = ["".join(letters) for letters in itertools.product("bcdfghjk", "aeiou")][:ABILITIES]
    await ana("/character create Ilsa stats:" + ", ".join(f"action {name} [take +1]" for name in names))
    await ana.refused("/ability add More does:take +1", "at most 40")
    (await ana("/ability add ba does:take +2")).has("Was Action Ba")


async def test_an_npcs_abilities_are_as_secret_as_its_sheet(gm, ana):
    await gm("/character create Wolf stats:body 3 npc:true")
    await gm("/damage stun 1 target:Wolf")
    assert (await gm("/ability add Howl does:area, give Shaken -1 character:Wolf")).private
    form = (await gm("/ability add Snarl character:Wolf")).form
    assert (await ana.submit(form, [field.value for field in form.fields])).refused
    assert await ana.suggest("/ability remove character:Wolf name:") == []
    (await ana.refused("/ability remove Howk character:Wolf")).lacks("Howl")
    assert (await gm("/ability remove Howl character:Wolf")).private
    (await ana("/history")).lacks("Howl")


@pytest.mark.parametrize("game", SHEETS)
@pytest.mark.parametrize(
    "note", ["2*3*4 **hi** `c` ~~d~~ _e_ & f", "[x](http://a.b) | [[y]] [b]z[/b]", "a\\*b\\", "see [2]"]
)
async def test_a_note_stays_as_typed(gm, ana, game, note):
    await gm(f"/setup system {game}")
    await ana(f'/character create Ilsa stats:{SHEETS[game]}, feat Tell [note "{note}"]')
    await ana(f"/ability add Say does:note {note}")
    stats = await stats_of(ana, "Ilsa")
    assert stats.count(note) == 2
    for name, text in (("A", stats), ("B", (await ana("/character show")).markdown)):
        await ana.submit((await ana(f"/character create {name}")).form, [text, name])
        assert await stats_of(ana, name) == stats


@pytest.mark.parametrize(
    ("answers", "line"),
    [
        ("damage: physical | 4P | spell | area | drain 3", "Spell Zap 4P [area, drain 3]"),
        ("damage: stun | 4 | spell | targets 1 | drain 3", "Spell Zap 4S drain 3"),
        ("react: attack when hit | 2 | feat; attack", "Feat Zap [when hit, attack +2]"),
        ("hinder: attacks | 2 | spell | targets 1 | for 5 rounds", "[give -2 on attack for 5 rounds]"),
    ],
)
async def test_the_form_takes_what_a_player_would_fill_in(ana, answers, line):
    await ana("/character create Ilsa stats:magic 3")
    await ana("/ability add Zap")
    (await ana(f"submit {answers}")).has(line)


async def test_the_form_asks_where_its_answers_disagree(ana):
    await ana("/character create Ilsa stats:magic 3")
    await ana("/ability add Zap")
    await ana.refused("submit damage: physical | 3 | spell | targets 1 | for 5 rounds", "over at once")
    await ana.refused("submit damage: physical | 3 | spell | allies", "your own side")
    await ana.refused("submit damage: physical | 4S", "is not Physical")
    (await ana("[4P]")).has("Spell Zap 4P")


@pytest.mark.parametrize("game", SHEETS)
async def test_a_printed_line_can_be_given_whole(ana, game):
    await ana(f"/character create Ilsa stats:{SHEETS[game]} system:{game}")
    abilities = LIBRARY.games[game].read_sheet(SHEETS[game]).abilities
    printed = re.findall("• [^•\n]*", (await ana("/character show")).markdown.replace("\\", ""))
    assert len(printed) == len(abilities)
    for ability, line in zip(abilities, printed, strict=True):
        bare = line.removeprefix("• ")
        await ana(f"/ability remove {ability.name}")
        (await ana(f"/ability add {line}")).has(f"Ilsa has {ability.name}", bare)
        (await ana(f"/ability add {ability.name} does:{bare}")).has(bare).lacks("Was")


async def test_an_ability_that_is_there_opens_as_its_line(ana):
    await ana("/character create Ilsa stats:magic 3")
    (await ana("/ability add spell Frost 5S drain 4 [area]")).has("Ilsa has Frost")
    (field,) = (await ana("/ability add frost")).form.fields
    assert field.value == "Spell Frost 5S [area, drain 4]"
    await ana.refused("submit Spell Frost 6S [aera]", "not a clause")
    assert (await ana("[Fix it]")).form.fields[0].value == "Spell Frost 6S [aera]"
    (await ana("submit Spell Frost 6S [area]")).has("Spell Frost 6S [area]", "Was Spell Frost 5S")
    await ana.refused("/ability add Ice does:spell Frost 1S [area]", "for Frost, and not for Ice")
    await ana.refused("/ability add weapon bow 4P body 9", "more than an ability")
    (await ana("/ability add Ice does:spell 3P [area]")).has("Spell Ice 3P [area]")
    assert len((await ana("/ability add Action Surge")).form.fields) == 5


@pytest.mark.parametrize("game", SHEETS)
async def test_what_is_suggested_is_accepted(ana, game):
    await ana(f"/character create Ilsa stats:{SHEETS[game]} system:{game}")
    for typed in ("spell", "spell, heal physical hits", "feat, area, ", "heal", "take +1, a", "when hit, "):
        for does in set(await ana.suggest(f"/ability add Zap does:{typed}")) - {"spell"}:
            (await ana(f"/ability add Zap does:{does}")).has("Ilsa has Zap")


async def test_only_a_gm_is_told_how_to_change_a_bestiary_sheet(gm, ana):
    await gm("/bestiary add Archer stats:body 3")
    await gm.refused("/ability add Volley character:Archer", "/bestiary add Archer")
    (await ana.refused("/ability add Volley character:Archer")).lacks("bestiary")


@pytest.mark.parametrize("name", ["Skills", "Enchant Weapons"])
async def test_a_spell_named_like_a_heading_reads_back(ana, name):
    await ana("/character create Ash stats:har 2 system:avalore")
    await ana(f"/ability add {name} does:spell")
    await ana("/character edit")
    await ana.attempt("submit")
    assert f"Spell {name}" in await stats_of(ana, "Ash")
    await ana.refused("/ability add List does:spell", "heading")


@pytest.mark.parametrize(
    ("game", "stats", "counter"),
    [("lazuur", "body 3, Counters: arrows 10/10", "arrows 10/10"), ("avalore", "har 2, anima 8", "anima 8/8")],
)
async def test_a_bestiary_sheet_keeps_its_counters_for_each_npc(gm, game, stats, counter):
    await gm(f"/setup system {game}")
    (await gm(f"/bestiary add Archer stats:{stats}")).lacks("as notes")
    await gm("/bestiary add Archer")
    (await gm("submit")).has(f"Counters: {counter}")
    await gm("/initiative start")
    await gm("/initiative add 2 archer score:5")
    (await gm("/character show character:Archer 2")).has(f"Counters: {counter}")
