"""How a Deed reads in Lazuur."""

from collections.abc import Collection
from typing import NamedTuple, cast

from bot.fights.combat import BlowText, DeedText
from bot.fights.deeds import ability_name, subject
from bot.games.lazuur.rolls import PoolTest
from bot.games.lazuur.trackers import Avatar
from bot.layouts.roll_layout import side, told_apart
from bot.replies.reply import Body, Button, lines
from bot.replies.spans import Text, bold, dotted, joined, say
from bot.table.rolls import Result
from bot.table.table import Table
from bot.table.visibility import named, secret
from engine.fights.resolver import Deed, Effect
from engine.lazuur.blows import LazuurBlow, Tested
from engine.lazuur.weapons import LazuurAbility


class _DefenceWords(NamedTuple):
    title: str
    chosen: str
    used: str
    rolls: str


DEFENCE_WORDS: dict[str, _DefenceWords] = {
    "basic": _DefenceWords("Basic defence", "defends with Reaction", "defends", "Reaction alone"),
    "dodge": _DefenceWords("Dodge", "will Dodge", "dodges", "Defense + Reaction"),
    "parry": _DefenceWords("Parry", "will Parry", "parries", "Defense + Intuition"),
    "block": _DefenceWords(
        "Block", "will Block", "defends", "Reaction, then Defense or Close Combat + Strength for dice to resist with"
    ),
}


class Telling:
    """Words one deed, and offers each roller their Luck once."""

    def __init__(self, table: Table, deed: Deed[LazuurAbility, Tested | None, LazuurBlow]) -> None:
        self._table, self._deed, self._user = table, deed, deed.use.user
        self._buttons: dict[str, list[Button]] = {}
        self._results = {id(rolled): self._result(self._user, rolled) for rolled in deed.rolls if rolled}

    def told(self, waiting: Collection[str]) -> DeedText:
        use = self._deed.use
        opening: Body = ()
        if len(self._results) == 1:
            (result,) = self._results.values()
            opening = side(result, ability_name(use), roller=self._user)
        blows = [self._blow(blow, waits=blow.target.id in waiting) for blow in self._deed.blows]
        drain = self._drain()
        return DeedText(blows, opening, drain, [button for own in self._buttons.values() for button in own])

    def _blow(self, blow: LazuurBlow, *, waits: bool) -> BlowText:
        deed, target = self._deed, blow.target
        told = BlowText(self._headline(blow, waits=waits))
        if blow.rolled and (len(deed.blows) == 1 or deed.use.ability.twice):
            result = self._results[id(blow.rolled)]
            told.brief = joined([result.verdict, result.dice], " ")
        for step, tested in blow.steps.items():
            if step == "resistance" and blow.incoming:
                title, word = secret(self._user, f"Resistance to {blow.incoming}", "Resistance"), "resistance"
            elif step == "resistance":
                title, word = say(named(target), " resists"), "resistance"
            elif step == "blocking":
                title, word = "Block", "block"
            else:
                title, word = say(named(target), " ", secret(target, DEFENCE_WORDS[step].used, "defends")), "defence"
            told.steps = lines(told.steps, side(self._result(target, tested), title, roller=target))
            told.brief = dotted(told.brief, f"{word} {tested.hits}")
        return told

    def _headline(self, blow: LazuurBlow, *, waits: bool) -> Text:
        user, target = named(self._user), named(blow.target)
        if not any(source.track for source in self._deed.use.sources):
            failure = "resisted" if blow.steps else "no effect"
            return dotted(subject(self._deed, blow), "" if blow.lands else failure)
        if not blow.lands:
            return say(user, " misses ", target)
        harm = f"would deal {harm_in_words(blow.effect)}" if waits else harm_in_words(blow.effect)
        return dotted(say(user, " hits ", target), f"Net {blow.hits}" if blow.rolled else "", harm)

    def _drain(self) -> Body:
        own, caster = cast("LazuurBlow", self._deed.own), self._user
        if not own.steps:
            return ()
        result = self._result(caster, own.steps["resistance"])
        title = say(named(caster), "'s resistance to drain", secret(caster, f" {own.incoming}"))
        return lines(side(result, title, roller=caster), bold(f"Drain: {harm_in_words(own.effect)}"))

    def _result(self, roller: Avatar, tested: Tested) -> Result:
        result = PoolTest(self._table, roller, tested.test, step=True).show(tested.pool, tested.thrown)
        if result.buttons:
            self._buttons.setdefault(roller.id, told_apart(result.buttons, named(roller)))
        return result


def harm_in_words(effect: Effect) -> str:
    return f"{effect.damage} {effect.track.title()}" if effect.damage else "no damage"
