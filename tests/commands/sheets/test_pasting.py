import random

import pytest

from bot.games.registry import LIBRARY
from bot.sheets.drafts import write_stats
from bot.terminal.drawing import draw_body

PLAIN = "Body 4, Agility 3, Close Combat 2"
CLIMBER = "Body 4, Athletics 5 (Climb)"
LAYOUTS = [
    ("Body 4 | Agility 3 | Close Combat 2", PLAIN, ""),
    ("Body\t4\nAgility\t3\nClose Combat\t2", PLAIN, ""),
    ("Body,4\r\nAgility,3\r\nClose Combat,2", PLAIN, ""),
    ("Body,Agility,Close Combat\n4,3,2", PLAIN, ""),
    ("Body Agility Close Combat\n4 3 2", PLAIN, ""),
    ("Body\n4\nAgility\n3\nClose\nCombat\n2", PLAIN, ""),
    ("1. Body - 4\n2. Agility – 3\n3. Close Combat — 2", PLAIN, ""),
    ("```\nBOD....4\nAGI....3\nCLOSE COMBAT....2\n```", PLAIN, ""),
    ("> **Body:**4\n> *Agility* ~~2~~ 3\n> __Close Combat__ `2`", PLAIN, ""),
    ("Body (4), Agility [3], 2 Close Combat", PLAIN, ""),
    ("Body ●●●●○ Agility ●●●○○\nClose Combat ●●", PLAIN, ""),
    ("Body 4 / Agility 3 / Close Combat 2", PLAIN, ""),
    ("ATTRIBUTES\n==========\nBody = 4\nAgility = 3\nMagic: -\n\n[Skills]\nClose Combat = 2", PLAIN, ""),
    ("| Trait | Rating |\n|:--|--:|\n| **Body** | 4 |\n| Agility | 3 |\n| Close Combat | 2 |", PLAIN, ""),
    ("Body\t4\tAgility\t3\nClose Combat\t2\t\t", PLAIN, ""),
    ("Name: Ash Race: zharr Body: 4 Agility: 3 Skills: Close Combat 2", PLAIN, "Race: zharr"),
    ("B A ESS\n4 2(3) 6\nActive Skills: Close Combat 2", PLAIN, "ESS: 6"),
    ("B A R 4 3 2", "Body 4, Agility 3, Reaction 2", ""),
    ("Body 4\nAthle-\ntics 5 (Climbing +2)", CLIMBER, ""),
    ("Body 4\n\n| Skill | Ranks | Specialization |\n|---|---|---|\n| Athletics | 5 | Climb |", CLIMBER, ""),
    ("Race: Karboten\nBody 2", "Body 2, Size small", "Race: Karboten"),
    ("Body 4\nAge: 34\nCoin 12\nTall, large, and loud", "Body 4", "Age: 34\nCoin 12\nTall, large, and loud"),
    ("Body 4\nA 10 foot pole\nOwes 3 gold to Trudy", "Body 4", "A 10 foot pole\nOwes 3 gold to Trudy"),
    ("Armor 2 (leather)", "Armor 2", "Armor 2 (leather)"),
    ("Knowledge Skills:\nAlcohol 2\nOld maps 3 (Logic)", "Alcohol 2 (Intuition), Old maps 3 (Logic)", ""),
    ("Body 4\nWeapons: Longsword 5P, AP -1; rope", "Body 4, Weapon Longsword 5P AP 1", "rope"),
    ("Weapon | Damage | AP | Skill\nBow | 4P | 1 | Archery", "Weapon Bow 4P AP 1 (Archery)", ""),
    ("Spells:\n- Mindspike 4S, resist Willpower, drain 3", "Spell Mindspike 4S resist Willpower drain 3", ""),
    ("Weapons:\nBoathook [Pole, DV 4P, Reach 2, AP -1]", "Weapon Boathook 4P AP 1", "Boathook (Pole, Reach 2)"),
    ("Body 4\nWeapon: Oar [3S]\nBow (4P, archery)", "Body 4, Weapon Oar 3S, Weapon Bow 4P (Archery)", ""),
    ("DEX 1\nPole [Reach 2, aim 1, damage 4]", "DEX 1, HP 20, Weapon Pole aim 1 damage 4", "Pole (Reach 2)"),
    ("[b]Body:[/b] 4\n[list][*][color=red]Agility[/color] [s]2[/s] 3[*]Close Combat 2[/list]", PLAIN, ""),
    ("[table][tr][th]B[/th][th]A[/th][/tr][tr][td]4[/td][td]3[/td][/tr][/table]Close Combat 2", PLAIN, ""),
    ("`B4 A3 | Close Combat 2`", PLAIN, ""),
    ("DEX +2 (Stealth +1, Finesse +1)\nSTR −1", "DEX 2, Stealth 1, Finesse 1, STR -1, HP 20", ""),
    ("DEX\tINT\tHAR\n+2\t0\t-1\nArmor: Light\nXP 5", "DEX 2, HAR -1, HP 20, Armour light", "XP 5"),
    ("Harmony: +1\nHP: 17/22\nWeapons: rapier, dagger", "HAR 1, HP 22, Weapon Rapier, Weapon Dagger", ""),
    ("## Values\n- **Agility**: 2½d\n- Pilot - 3d\nAge 34", "Agility 2½d, Pilot 3d", "Age 34"),
    ("Wits | Pilot\n2d | 3.5d\nAce of the\nfleet 1d", "Wits 2d, Pilot 3½d, Ace of the fleet 1d", ""),
    ("archery 5, weapon bow 6P (archery)", "Archery 5 (Agility), Weapon Bow 6P (Archery)", ""),
    ("spell jolt 3S (hexes)\nHexes 2", "Hexes 2 (Magic), Spell Jolt 3S (Hexes)", ""),
    ("Climbing 3, Conjuring 2", "Athletics 3, Conjure 2", ""),
    ("💪 Body: 4\n🏃 Agility: 3\nSkills - Close Combat 2 ranks", PLAIN, ""),
    ("Attribute\tBase\tAugmented\nBody\t3\t5", "Body 5", ""),
    ("Leather armor 2\nWeapon: longsword", "Armor 2", "Leather armor 2\nWeapon: longsword"),
    ("Chain shirt (Armor 4)\nGear: rope, small", "Armor 4", "Chain shirt (Armor 4)\nGear: rope, small"),
    ("Knowledge: Magic 2, Ale 1", "Magic Lore 2 (Intuition), Ale 1 (Intuition)", ""),
    ("Body 4\nSpells: Fireball, Heal", "Body 4", "Spells: Fireball, Heal"),
    ("## Notes\nsmall\nLuck 5 times saved him\nBody 4", "Body 4", "small\nLuck 5 times saved him"),
    ("Stat\tMod\tSkill\tBonus\nDEX\t+2\tStealth\t+1", "DEX 2, Stealth 1, HP 20", ""),
    (
        "STR 2\nLongsword [Reach 1, Damage 6]",
        "STR 2, HP 20, Weapon Longsword (Arming Sword) damage 6",
        "Longsword (Reach 1)",
    ),
    ("Body 4\nKnife [Blade, 2P]", "Body 4, Weapon Knife 2P", "Knife (Blade)"),
    ("[hider=Stats][b]Pilot[/b] 3d[/hider][img]a/1.png[/img]", "Pilot 3d", ""),
    ("dex 2 shield small weapon whip", "DEX 2, HP 20, Shield small, Weapon Whip", ""),
    ("Pilot (ships) 3d\nRace: Karboten", "Pilot 3d", "Pilot (ships) 3d\nRace: Karboten"),
    ("Appearance: 2d\nCharacter: 1d", "Appearance 2d, Character 1d", ""),
    (
        "WEAPONS TRAINING 2d, Raw Strength: 3, Ship Combat: 2",
        "WEAPONS TRAINING 2d, Raw Strength 3d, Ship Combat 2d",
        "",
    ),
]


@pytest.mark.parametrize(("text", "traits", "notes"), LAYOUTS)
async def test_layouts(ana, paste, text, traits, notes):
    made = await paste(ana, text)
    assert (write_stats(LIBRARY.games[made.game], made.sheet), made.notes) == (traits, notes)


SEVERAL_LINES = [
    ("# Ash\n## Stats\n| B | A |\n|:-:|:-:|\n| 4 | 2 (3) |\n## Skills\n* Close Combat 2", PLAIN, ""),
    ("Concept: a fixer\nATTRIBUTES\nBOD 4\nAGI 3\nSKILLS\nClose Combat 2", PLAIN, "Concept: a fixer"),
    ("**Name:** Ash\n**Body:** 4\n**Agility:** 3\n**Close Combat:** 2\n**Notes:** seasick", PLAIN, "seasick"),
    ("Player\tSam\nBody\t4\nAgility\t3\nClose Combat\t2", PLAIN, "Player: Sam"),
    ("Skill\tRating\tAttribute\nAthletics\t3\tStrength\nHeal\t2\tLogic", "Athletics 3, Heal 2", ""),
    ("BANDIT\nB A R\n4 3 2\nArmor: 1", "Body 4, Agility 3, Reaction 2, Armor 1", "BANDIT"),
    ("{{Infobox hero\n| body = 4\n| agility = 3\n}}\n== Skills ==\n* '''[[Close Combat]]''' 2", PLAIN, ""),
    ('{| class="wikitable"\n! Body !! Agility !! Close Combat\n|-\n| 4 || 3 || 2\n|}', PLAIN, ""),
    ("## Dexterity +2\n- Stealth +1\n## Gear\n- Rapier\n- Rope", "DEX 2, Stealth 1, HP 20, Weapon Rapier", "Rope"),
    ("Of the Reeds\nHP: 22\nFeats: Quick\nArmor: Light", "HP 22, Armour light, Feat Quick", "Of the Reeds"),
    ("Body 3\nKnown spells (4): Armor 3, Stealth 5", "Body 3", "Known spells (4): Armor 3, Stealth 5"),
    (
        "Body 3\nMy very best and most used skills: Heal 2, Con 1",
        "Body 3, Heal 2, Con 1",
        "My very best and most used skills",
    ),
    ("Body 3\nContacts\nCon 3, Stealth 2", "Body 3", "Con 3, Stealth 2"),
    ("Agility: 2 1/2 d\nWits: 3D6\nCredits: 200", "Agility 2½d, Wits 3d", "Credits: 200"),
]


@pytest.mark.parametrize("line_break", ["\n", " "], ids=["form", "one line"])
@pytest.mark.parametrize(("text", "traits", "notes"), SEVERAL_LINES)
async def test_a_one_line_box_reads_like_the_form(ana, paste, line_break, text, traits, notes):
    made = await paste(ana, text.replace("\n", line_break))
    assert (write_stats(LIBRARY.games[made.game], made.sheet), made.notes) == (traits, notes)


@pytest.mark.parametrize(
    ("stats", "assumed"),
    [
        ("Climbing 3", "as Athletics 3, with no specialization"),
        ("body 4, Combat 2", "as Close Combat"),
        ("body 4, Quick", "as Quick Healing"),
        ("weapon bow 4P (archery)", "Archery as a skill with no ranks"),
        ("pilot 3d, rank 2", "as 2d"),
    ],
)
async def test_the_reply_says_what_it_assumed(ana, stats, assumed):
    (await ana(f"/character create Ash stats:{stats}")).has(assumed)


@pytest.mark.parametrize(
    ("stats", "reason"),
    [
        ("Athletics 2, Climbing 3", "uses the ranks of Athletics"),
        ("body 4, Disguise 2", "Stealth or Con"),
        ("body 4, Race: Karbotan", "Karboten"),
        ("body 4, wepon sword 5P", "cannot read “wepon”"),
        ("weapon garrote 4P (stelth)", "no skill called"),
        ("body 4, agility 2, logic 2, Luck 5 times saved him", "before a note"),
        ("dex 2, Dexterity: Athletics +1", "cannot read"),
        ("Name: Somebody Else", "no trait"),
    ],
)
async def test_what_is_doubtful_is_refused(ana, stats, reason):
    await ana.refused(f"/character create Ash stats:{stats}", reason)


TRAITS = {
    "lazuur": "body 4|luck 3|magic 2|armor 2|athletics 5 (climb, swim)|close combat 5 (blades)|spell lore 2 (logic)"
    "|size small|mage|drain charisma|defend parry|weapon long bow 4P ap 1 (archery)|spell ward 4S resist body drain 2",
    "aurora": "agility 2½d|ace of the fleet 1d|sly__fox ½d|age 12d|body 3d",
    "avalore": "dex 2|stealth -1|belief 3|hp 31|armour heavy|shield small|weapon rapier|weapon small weapon"
    "|weapon Moonfang (mace) damage 6|weapon war fan aim -1 damage 3 piercing ranged",
}
EFFECTS = {"lazuur": "on armor and 2 stun a round", "avalore": "on evade against mace and 2 hp a round", "aurora": ""}
PLAY = {"lazuur": "/damage physical 3", "aurora": "/condition add gash modifier:-1", "avalore": "/damage hp 4"}
NOTES = ["Body 9", "**bold** _x_ \\* @everyone", "Skills:", "- a | b", "Stun 3/12", "# 1. [x](y)"]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", TRAITS)
async def test_what_show_prints_pastes_back(group, ana, paste, game, seed):
    chance, choices = random.Random(seed), TRAITS[game].split("|")
    stats = ", ".join(chance.sample(choices, chance.randint(1, len(choices))))
    notes = [f"» {note}" for note in chance.sample(NOTES, chance.randint(0, 3))]
    first = await paste(ana, "\n".join([f"Game: {game}", stats, *notes, "Counters: gold 7, arrows 9/10"]), "Mage 1")
    conditions = [
        "/condition add Perception modifier:-2",
        f"/condition add Body 9 +3 {EFFECTS[game]} until end of round",
    ]
    for line in chance.sample([PLAY[game], *conditions], chance.randint(0, 3)):
        await ana(line)
    shown = await ana("/character show")
    copied = "".join(text for _, text in draw_body(shown.reply.body))
    texts = [shown.markdown, copied, shown.markdown.replace("\n", " "), copied.replace("\n", " ")]
    for name, text in zip("ABCD", texts, strict=True):
        again = await paste(ana, text, name)
        assert (again.game, again.sheet, again.notes, again.counters) == (
            game,
            first.sheet,
            first.notes,
            first.counters,
        ), text


async def test_every_fault_is_named_and_nothing_must_be_retyped(ana):
    line = "/character create Ash stats:bdy 4, Edge 2, slow heeling, agility 3.5, likes ale"
    await ana.refused(line, "Body", "Luck", "slow healing", "agility 3.5")
    assert (await ana("[Fix it]")).form.fields[0].value.startswith("bdy 4, Edge 2")
    (await ana("submit body 4, magic 2, likes ale")).has("Kept 1 line as notes", "Slow Healing")


async def test_another_games_traits_do_not_become_notes(gm, ana):
    await gm("/setup system avalore")
    await ana.refused("/character create Ash stats:body 4, perception 2", "reads as Lazuur")
    await ana.refused("/character create Ash stats:hello there", "no trait")
    await gm("/setup system lazuur scope:channel")
    await ana.refused("/character create Ash stats:pilot 3d, wits 6d", "reads as Aurora")


async def test_notes_are_edited_in_the_form_and_are_as_secret_as_the_sheet(gm, ana):
    assert (await gm("/character create Duke stats:body 4, a traitor npc:true")).private
    assert (await gm("/character edit character:Duke")).form.fields[1].value == "a traitor"
    await gm("submit body 4 | a spy")
    assert (await gm("/counter gold 5 target:Duke")).private
    (await gm("/character show character:Duke")).has("a spy", "gold 5").lacks("traitor")
    (await gm("/damage stun 1 target:Duke")).lacks("spy", "gold")
    await ana.refused("/character show character:Duke", "not yours")
    assert "gold 5" not in str(await ana.suggest("/counter target:Duke change:g"))


async def test_a_sign_changes_a_rating(gm, ana, ben):
    await ana("/character create Ash stats:body 4, perception 3")
    await ben("/character create Bryn stats:body 2")
    (await gm("/character set perception +1, body -1 character:party")).has("Perception 4", "Body 3", "Body 1")
    await ana.refused("/character set armor -1", "0 to 99")
    await ana.refused("/character set likes ale", "cannot read")
    await ana.refused("/character set climbing 3", "is a specialization")
    await ana.refused("/character set stats:Name: Bob", "/character rename")
    await ana.refused("/character set bdy 6", "Body")
    (await ana("[Body 6]")).has("Now Body 6")
    await ana("/character set weapon bow 4P (archery)")
    (await ana("/character set archery 2")).has("Now Archery 2 (Agility)")
    await ana("/character create Vesna stats:pilot 3d")
    (await ana("/character set stats:pilot -½d")).has("Now Pilot 2½d")
    await ana("/character create Cole stats:dex 2, weapon rapier")
    (await ana("/character set hp +3, dex +1, weapon whip")).has("HP 23/23", "DEX 1")
    (await ana("/character show")).has("Weapon Whip • Weapon Rapier")
    (await ana("/character set weapon rapier none")).has("Was Weapon Rapier")


@pytest.mark.parametrize("word", ["👩\u200d🔬", "❤\ufe0f", "می\u200cخواهم"])
async def test_a_word_keeps_the_joiners_that_shape_it(ana, paste, word):
    made = await paste(ana, f"body\u200d 3, friend of {word}\nfeat Lab {word} [self, take +1, note ask {word}]")
    (feat,) = made.sheet.abilities
    assert made.sheet.attributes == {"Body": 3}
    assert (made.notes, feat.name, feat.note) == (f"friend of {word}", f"Lab {word}", f"ask {word}")
    (await ana(f"/use lab {word[0]}")).has("Ash uses Lab")
