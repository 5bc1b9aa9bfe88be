"""Lazuur Avatars as shared code sees it."""

import re
from collections.abc import Sequence
from typing import cast, get_args

from msgspec.structs import replace

from bot.games.lazuur import trackers
from bot.games.lazuur.combat import LazuurCombat
from bot.games.lazuur.rolls import PoolTest
from bot.games.lazuur.sheets import SPECIALIZATION_RANKS, LazuurSheets
from bot.games.lazuur.trackers import OVERFLOW, Avatar, mark_damage
from bot.replies.reply import Action, Button, Line
from bot.replies.spans import Text, say
from bot.table.game import DamageTrack, Game, Health, Marked, Resisting
from bot.table.records.characters import AnyCharacter
from bot.table.rolls import PreparedRoll, Result
from bot.table.scope import Scope
from bot.table.visibility.facts import named, secret
from engine.dice.limits import POOL
from engine.fights.initiative import Fighter
from engine.lazuur.reading.lazuur_abilities import lazuur_conditions
from engine.lazuur.reading.lazuur_rolls import read_modifier, read_test
from engine.lazuur.sheet import HIGHEST_RATING, Sheet
from engine.lazuur.spec import KEYWORDS, Resistance, after_resistance, initiative_test, resistance_test
from engine.lazuur.tracker import Track, Tracker, heal, without_assists
from engine.reading.condition_text import ConditionVocabulary
from engine.refusal import Refusal
from engine.traits import check_trait_name

_PLAIN_D6 = re.compile(r"(\d+)d6(?: need \d+)?", re.IGNORECASE)


class NetHits(Action, frozen=True, tag="net-damage"):
    loser: str | None
    net: int


class Lazuur(LazuurSheets, LazuurCombat, Game[Sheet, Tracker]):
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
    tracks = (DamageTrack("stun", "Stun", "Stun"), DamageTrack("physical", "Physical", "Physical"))
    resistances = get_args(Resistance)
    house_rules = (OVERFLOW, SPECIALIZATION_RANKS)

    def read(self, scope: Scope, text: str, character: Avatar | None) -> PreparedRoll:
        return PoolTest(scope, character, *read_test(text, character.sheet if character else None))

    def remark_on_notation(self, text: str) -> str:
        pool = _PLAIN_D6.fullmatch(text)
        return f"That adds the dice up. `{pool[1]}d` counts hits." if pool else ""

    def after_contest(
        self, scope: Scope, winner: AnyCharacter | None, loser: AnyCharacter | None, net: int
    ) -> Sequence[Button]:
        return [scope.offer("Damage", NetHits(loser.id if loser else None, net), "danger")]

    def show_tracker(self, character: Avatar) -> tuple[Line, ...]:
        return trackers.show_tracker(character)

    def health(self, character: Avatar) -> Health:
        return trackers.health(character)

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
            awaited = say(", for ", trackers.show_awaited(purpose, character, helper)) if purpose else ""
            states.append(say(f"Assist +{dice} from ", named(helper) if helper else "an ally", awaited))
        if tracker.defence not in (None, character.sheet.defence):
            states.append(secret(character, f"Defence: {tracker.defence}"))
        return states

    def mark_damage(self, scope: Scope, character: Avatar, track: str, amount: int) -> Marked:
        went = mark_damage(scope, character, cast("Track", track), amount)
        return Marked(amount, trackers.where(went, track, amount, "to"))

    def heal_damage(self, scope: Scope, character: Avatar, track: str, amount: int) -> Marked:
        tracker, erased = heal(character.tracker, cast("Track", track), amount)
        scope.records.put(character.updated(tracker=tracker))
        return Marked(sum(erased), trackers.where(erased, track, sum(erased), "from"))

    def resist(self, scope: Scope, character: Avatar, amount: int, resisting: Resisting) -> tuple[int, Result]:
        if resisting.ap and resisting.kind != "armor":
            raise Refusal("`ap` lowers Armor in a resistance test. Add `resist:armor`.")
        if not resisting.kind:
            raise Refusal("`modifier` adds dice to a resistance test. Add `resist:armor`, or another `resist`.")
        kind = cast("Resistance", resisting.kind)
        test = resistance_test(character.sheet, kind, resisting.ap or 0, read_modifier(resisting.modifier))
        result = PoolTest(scope, character, test).roll()
        return after_resistance(amount, result.score), result

    def removable_states(self, scope: Scope, character: Avatar) -> Sequence[str]:
        return ["Assists"] if character.tracker.assists else []

    def remove_state(self, scope: Scope, character: Avatar, name: str) -> None:
        scope.records.put(character.updated(tracker=without_assists(character.tracker, character.tracker.assists)))

    def roll_initiative(self, scope: Scope, character: Avatar) -> Result:
        test = initiative_test(character.sheet)
        result = PoolTest(scope, character, test).roll()
        result.score += sum(part.amount for part in test.parts)
        return result

    def fighter(self, character: Avatar, score: int | None, *, under_way: bool) -> Fighter:
        return Fighter(character.id, score, character.sheet.rating("Reaction"))


LAZUUR = Lazuur()
