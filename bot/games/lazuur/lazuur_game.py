"""Lazuur Avatars as shared code sees it."""

import re
from collections.abc import Mapping, Sequence
from typing import cast, get_args

from msgspec.structs import replace

from bot.games.lazuur import boxes
from bot.games.lazuur.boxes import Avatar
from bot.games.lazuur.lazuur_combat import LazuurCombat
from bot.games.lazuur.pool_tests import LazuurTest
from bot.replies.reply import Action, Button, Line, plain_lines, small
from bot.replies.spans import Text, bold, dotted, say
from bot.table.game import AbilityGuide, DamageTrack, Game, Health, Marked, Pattern, Resisting
from bot.table.records import AnyCharacter
from bot.table.rolls import PreparedRoll, Result
from bot.table.scope import HouseRule, Scope
from bot.table.visibility.facts import named, secret
from engine.dice.budget import POOL
from engine.dice.scores import total_of
from engine.fights.initiative import Fighter
from engine.lazuur.avatar import ACTIVE_SKILLS, ATTRIBUTES, HIGHEST_RATING, Sheet, trait_names
from engine.lazuur.damage_trackers import Track, Tracker, damage, heal, without_assists
from engine.lazuur.pools import KEYWORDS, Resistance, after_resistance, initiative_test, resistance_test
from engine.lazuur.reading import lazuur_sheets
from engine.lazuur.reading.lazuur_abilities import lazuur_conditions
from engine.lazuur.reading.lazuur_rolls import read_modifier, read_test
from engine.lazuur.reading.lazuur_sheets import LazuurReader
from engine.reading.condition_text import ConditionVocabulary
from engine.refusal import Refusal, listing
from engine.traits import check_trait_name

OVERFLOW = HouseRule("overflow", "Lazuur: what must be full before Overflow fills", ("both-full", "physical"))
SPECIALIZATION_RANKS = HouseRule("specialization-ranks", "Lazuur: ranks that a specialization takes", tuple("512346"))


_ABILITY_GUIDE = AbilityGuide(
    patterns=(
        Pattern("Damage: Physical", "damage {amount} physical", "4"),
        Pattern("Damage: Stun", "damage {amount} stun", "4"),
        Pattern("Heal: Physical", "heal physical {amount}", "2", scales=True),
        Pattern("Heal: Stun", "heal stun {amount}", "2", scales=True),
        Pattern("Strengthen: every test", "give +{amount} {length}", "1", scales=True),
        Pattern("Strengthen: attacks", "give +{amount} on attack {length}", "1", scales=True),
        Pattern("Strengthen: defence", "give +{amount} on defence {length}", "1", scales=True),
        Pattern("Strengthen: Armor", "give +{amount} on armor {length}", "1", scales=True),
        Pattern("Hinder: every test", "give -{amount} {length}", "2", scales=True),
        Pattern("Hinder: attacks", "give -{amount} on attack {length}", "2", scales=True),
        Pattern("Hinder: defence", "give -{amount} on defence {length}", "2", scales=True),
        Pattern("React: attack when missed", "after evade, attack {signed}", "0"),
        Pattern("React: attack when hit", "when hit, attack {signed}", "0"),
    ),
    ways={
        "spell": "A spell, cast with Sorcery",
        "spell; resist willpower": "A spell that Willpower resists",
        "spell; resist body": "A spell that Body resists",
        "weapon": "A weapon",
        "feat; attack": "An attack with the weapon in hand",
        "action": "An action, with no roll",
    },
    costs=[*(f"drain {drain}" for drain in range(1, 7)), "drain 4P"],
    examples=(
        ("Mend", "spell, heal physical hits, drain 3"),
        ("Fireball", "spell, area, damage 6P, drain 4P"),
        ("Ward", "spell, give Warded +hits on armor for 3 rounds, drain 2"),
        ("Patch up", "roll first aid, heal physical hits, spend 1 bandages"),
        ("Rally", "allies, once a fight, give Rallied +1 until end of round"),
    ),
)


_PLAIN_D6 = re.compile(r"(\d+)d6(?: need \d+)?", re.IGNORECASE)


class NetHits(Action, frozen=True, tag="net-damage"):
    loser: str | None
    net: int


class Lazuur(LazuurCombat, Game[Sheet, Tracker]):
    key = "lazuur"
    title = "Lazuur"
    keywords = KEYWORDS
    primer = (
        "`/roll 5d` counts each 5 or 6. Add `boon`, `bane` or `need 2`.\n"
        "`/character create Dhagarr stats:body 4, willpower 3, intuition 2, perception 3`\n"
        "`/roll perception` does the arithmetic, wounds included.\n"
        "`/attack Wolf` rolls a whole attack, once the sheet has a `weapon longsword 5P`.\n"
        "`/damage stun 3` marks the tracker, `/wounds` shows it, and `/rest stun` recovers."
    )
    tracker_type = Tracker
    ability_guide = _ABILITY_GUIDE
    sheet_type = Sheet
    reader = LazuurReader
    example = "body 4, willpower 3, armor 2, athletics 5 (climb), alcohol 2 (intuition)"
    template = "\n".join(f"{name} {rating}" for name, rating in (ATTRIBUTES | {"Armor": 0}).items())
    tracks = (DamageTrack("stun", "Stun", "Stun"), DamageTrack("physical", "Physical", "Physical"))
    resistances = get_args(Resistance)
    house_rules = (OVERFLOW, SPECIALIZATION_RANKS)

    def read(self, scope: Scope, text: str, character: Avatar | None) -> PreparedRoll:
        return LazuurTest(scope, character, *read_test(text, character.sheet if character else None))

    def remark_on_notation(self, text: str) -> str:
        pool = _PLAIN_D6.fullmatch(text)
        return f"That adds the dice up. `{pool[1]}d` counts hits." if pool else ""

    def after_contest(
        self, scope: Scope, winner: AnyCharacter | None, loser: AnyCharacter | None, net: int
    ) -> Sequence[Button]:
        return [scope.offer("Damage", NetHits(loser.id if loser else None, net), "danger")]

    def show_tracker(self, character: Avatar) -> tuple[Line, ...]:
        return boxes.show_tracker(character)

    def health(self, character: Avatar) -> Health:
        return boxes.health(character)

    def portable(self, tracker: Tracker) -> Tracker:
        counts = (tracker.stun, tracker.physical, tracker.overflow, tracker.luck_spent)
        if not all(0 <= count <= HIGHEST_RATING for count in counts):
            raise Refusal(f"Damage and spent Luck go from 0 to {HIGHEST_RATING}.")
        if len(tracker.assists) > 1000 or not all(
            0 < dice <= POOL and re.fullmatch(r"[0-9a-f.]{1,30}", helper) for helper, dice in tracker.assists.items()
        ):
            raise Refusal(f"An assist has a helper's id, and 1 to {POOL} dice.")
        for purpose in tracker.assisting.values():
            check_trait_name(purpose)
        return without_assists(tracker, ())

    def start_day(self, scope: Scope, character: Avatar) -> None:
        if character.tracker.rested:
            scope.records.put(character.updated(tracker=replace(character.tracker, rested=False)))

    def condition_vocabulary(self, sheet: Sheet | None) -> ConditionVocabulary:
        return lazuur_conditions(sheet)

    def states(self, scope: Scope, character: Avatar, *, explained: bool = False) -> list[Text]:
        tracker = character.tracker
        if not explained:
            return [f"Assist +{sum(tracker.assists.values())}"] if tracker.assists else []
        states = []
        for key, dice in tracker.assists.items():
            helper, purpose = scope.character(key), tracker.assisting.get(key)
            awaited = say(", for ", boxes.show_awaited(purpose, character, helper)) if purpose else ""
            states.append(say(f"Assist +{dice} from ", named(helper) if helper else "an ally", awaited))
        if tracker.defence not in (None, character.sheet.defence):
            states.append(secret(character, f"Defence: {tracker.defence}"))
        return states

    def mark_damage(self, scope: Scope, character: Avatar, track: str, amount: int) -> Marked:
        physical_overflows = scope.rule(OVERFLOW) == "physical"
        tracker, went = damage(
            character.sheet, character.tracker, cast("Track", track), amount, physical_overflows=physical_overflows
        )
        scope.records.put(character.updated(tracker=tracker))
        return Marked(amount, boxes.where(went, track, amount, "to"))

    def heal_damage(self, scope: Scope, character: Avatar, track: str, amount: int) -> Marked:
        tracker, erased = heal(character.tracker, cast("Track", track), amount)
        scope.records.put(character.updated(tracker=tracker))
        return Marked(sum(erased), boxes.where(erased, track, sum(erased), "from"))

    def resist(self, scope: Scope, character: Avatar, amount: int, resisting: Resisting) -> tuple[int, Result]:
        if resisting.ap and resisting.kind != "armor":
            raise Refusal("`ap` lowers Armor in a resistance test. Add `resist:armor`.")
        if not resisting.kind:
            raise Refusal("`modifier` adds dice to a resistance test. Add `resist:armor`, or another `resist`.")
        kind = cast("Resistance", resisting.kind)
        test = resistance_test(character.sheet, kind, resisting.ap or 0, read_modifier(resisting.modifier))
        result = LazuurTest(scope, character, test).roll()
        return after_resistance(amount, result.score), result

    def removable_states(self, scope: Scope, character: Avatar) -> Sequence[str]:
        return ["Assists"] if character.tracker.assists else []

    def remove_state(self, scope: Scope, character: Avatar, name: str) -> None:
        scope.records.put(character.updated(tracker=without_assists(character.tracker, character.tracker.assists)))

    def roll_initiative(self, scope: Scope, character: Avatar) -> Result:
        test = initiative_test(character.sheet)
        result = LazuurTest(scope, character, test).roll()
        result.score += total_of(test.parts)
        return result

    def fighter(self, character: Avatar, score: int | None, *, under_way: bool) -> Fighter:
        return Fighter(character.id, score, character.sheet.rating("Reaction"))

    # Sheets

    def with_spent(self, tracker: Tracker, spent: int) -> Tracker:
        return replace(tracker, luck_spent=spent)

    def check_sheet(self, scope: Scope, sheet: Sheet, before: Sheet | None) -> None:
        lazuur_sheets.check_specializations(sheet, before or Sheet(), int(scope.rule(SPECIALIZATION_RANKS)))

    def write_sheet(self, sheet: Sheet) -> Sequence[str]:
        return lazuur_sheets.write_sheet(sheet)

    def show_sheet(self, sheet: Sheet) -> tuple[Line, ...]:
        ratings = {name: sheet.attributes[name] for name in ATTRIBUTES if name in sheet.attributes}
        if sheet.armor:
            ratings["Armor"] = sheet.armor
        unset = [name for name, default in ATTRIBUTES.items() if default and name not in sheet.attributes]
        return plain_lines(
            dotted(*(say(f"{name}\xa0", bold(str(rating))) for name, rating in ratings.items())),
            dotted(
                *(say(f"{name}\xa0", bold(str(skill.ranks)), skill.brackets) for name, skill in sheet.skills.items())
            ),
            *self.show_abilities(sheet.abilities),
            dotted(*lazuur_sheets.write_qualities(sheet)),
            small(f"Not set, so taken as 1: {listing(unset, 'and', most=10)}") if unset else None,
        )

    def trait_names(self, sheet: Sheet | None) -> Mapping[str, str]:
        return trait_names(sheet)

    def own_traits(self, sheet: Sheet) -> Sequence[str]:
        special = [f"{name} ({each})" for name, skill in sheet.skills.items() for each in skill.specializations]
        sub_skills = [
            each for name in sheet.skills if name in ACTIVE_SKILLS for each in ACTIVE_SKILLS[name].specializations
        ]
        return [*sheet.skills, *special, *sheet.attributes, "Resist", *sub_skills]


LAZUUR = Lazuur()
