"""The feats and spells that a sheet can take by name alone, each with its clauses."""

from collections.abc import Mapping

from engine.fights.abilities import Kind
from engine.text import fold

# Each of these changes a rule that no other ability does, so the rule looks for it by name.
DEATHS_DANCE = "Death's Dance"
DUELING_STANCE = "Dueling Stance"
FIRST_STRIKE = "First Strike"
PHYSICIAN = "Physician"
REACTIVE_STANCE = "Reactive Stance"


_ONE_HANDED = "small weapon or arming sword or finesse blade or meteor hammer or whip or mace or unarmed"
_MELEE = "arming sword or spellblade or small weapon or finesse blade or mace or greatsword or polearm or staff"
_SLOW_TO_LAND = "mace or greatsword or polearm or sling or javelin or longbow"
_LIGHT = (
    "unarmed or arming sword or small weapon or finesse blade or meteor hammer or whip or throwing knife or staff"
    " or recurve bow"
)

CATALOGUE: Mapping[Kind, Mapping[str, str]] = {
    "feat": {
        # Reactions
        "Riposte": "after evade, with small weapon or finesse blade or arming sword, attack -1, no defence",
        "Shield Bash": "after block, attack with shield, no defence",
        "Steadfast Defender": "reaction, with polearm or greatsword or meteor hammer, attack -2, "
        "note For a foe who enters or leaves reach",
        REACTIVE_STANCE: "always, note Unarmed you may answer an Evade with a maneuver at -1 that allows no defence",
        DUELING_STANCE: "always, note Once a round a parry at -1 turns a Graze in melee into an Evade",
        # Attacks
        "Dual Striker": f"limited, with {_ONE_HANDED}, attack -1, twice",
        "Volley": "limited, with recurve bow or longbow, attack -1, twice",
        "Fanning Blade": "limited, with throwing knife or meteor hammer or sling or arcane wand, area, attack -1, "
        "separately",
        "Whirling Devil": f"limited, with {_MELEE} or unarmed, targets 8, attack -1, separately, quick",
        "Piercing Strike": "limited, with arming sword or small weapon, attack, piercing, "
        "take Exposed +1 on attacks against until next turn",
        "Ranger's Gambit": "limited, with recurve bow or longbow, attack -2, piercing, no graze, "
        "take Exposed +1 on melee attacks against until next turn",
        "Hamstring": "limited, with whip or recurve bow or crossbow, attack -1, give Hamstrung -2 on evade for 1 round",
        "Quickdraw": "limited, with longbow or crossbow or sling, attack -2, damage -1, evade",
        "Hilt Strike": "with greatsword or polearm or staff, attack, quick, blunt, no graze",
        "Momentum": "limited, attack with unarmed, damage +2, drain 1, note It follows a Dash",
        # Standing bonuses
        "Always Ready": "always, take +3 on initiative",
        FIRST_STRIKE: "always, take Always Ready +5 on initiative, note Three actions in the first turn",
        "Quickfooted": f"always, take +3 on evade against {_SLOW_TO_LAND}, "
        "note Not in heavy armour or with a large shield",
        "Shieldmaster": f"always, take +3 on block against {_LIGHT}, take +1 on block against ranged",
        DEATHS_DANCE: "always, note At 0 HP one action a turn owes no death save",
        PHYSICIAN: "always, take +2 on healing, note Stabilise takes one action",
        # The rest
        "Combat Acrobat": "safe, evade, note It is a Dash too",
        "Rage": "take +1 on damage until down, take +1 on STR until down, take +1 on DEX until down, "
        "take -1 on INT until down, take -1 on HAR until down, take 1 hp a round until down, "
        "note It also ends with the scene",
        "Second Wind": "once a fight, self, temp hp fortitude + 2",
        "Rousing Inspiration": "limited, safe, once a fight, allies, temp hp HAR + 2",
        "Commanding Inspiration": "limited, safe, allies, give Commanded +1 on attack for 1 round",
        "Bardic Inspiration": "safe, allies, give Inspired +1 on skills for 1 round",
        "Vicious Mockery": "safe, give Mocked -1 for 1 round",
    },
    "spell": {
        "Kinetic Array": "discipline force, spend 4 anima, actions 2, damage 6",
        "Geokinesis": "discipline tellurgy, spend 4 anima, actions 2, damage 5, note A hit throws them 3 m",
        "Syphon": "discipline ichor, spend 4 anima, save fortitude, damage 4, piercing",
        "Weep": "discipline ichor, spend 6 anima, actions 2, save fortitude, give 2 hp a round for 3 rounds",
        "Pierce Penumbra": "discipline ether, spend 4 anima, actions 2, targets 9, no defence, damage 2, piercing, "
        "note The table counts the targets: at most 3 + HAR: Arcana",
        "Staunch": "discipline ichor, spend 2 anima, actions 2, stabilise",
        "Triage": "discipline ichor, spend 4 anima, actions 2, stabilise, heal 1d4 + arcana, "
        "note These HP last until the fight ends",
        "Detain": "discipline force, spend 2 anima, save athletics, give Kneeling for 1 round, "
        "note With a second action they fall Prone instead",
        "Obscura": "discipline cursesmithy, spend 6 anima, actions 2, give Hidden",
    },
}


def look_up(kind: Kind, typed: str) -> tuple[str, str] | None:
    """The name as the catalogue spells it, and its clauses."""
    for name, clauses in CATALOGUE.get(kind, {}).items():
        if _letters(name) == _letters(typed):
            return name, clauses
    return None


def _letters(name: str) -> str:
    """So that `deaths dance` and `shieldbash` are found."""
    return "".join(filter(str.isalpha, fold(name)))
