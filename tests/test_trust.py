"""A seeded walk over every command, button, menu and form, in two campaigns, with old controls used by any member.

It holds that every change, undo and redo can be reversed, that no control acts twice, and that nobody changes or learns
what they may not. Commands come from the catalogue and controls from the replies, so a new one is covered unasked.
"""

import random
from collections import Counter
from typing import NamedTuple

import pytest

from bot.games.registry import LIBRARY
from bot.replies.reply import tag_of
from bot.terminal.command_lines import id_of
from bot.terminal.session import Control, controls_of
from tests.support.group import game_records
from tests.support.monkey import some_answers, some_line

STEPS = 600
OPENING_BLOWS = 3
MEMBERS = ["gm", "gm", "ana", "ana", "ben", "ben", "cy"]
"""`gm` has Manage Server. `ben` starts as a GM of the second campaign, and a player in the first."""
CHANNELS = ["table", "side"]
NAMES = ["Ash", "Ash", "Bryn", "Bryn", "Ogre", "Rat 1", "Rat*", "party", "Rat", "Ash Bryn", "Bryn q"]
"""The last three are refused with corrections."""
PLAY = [
    "/attack {}",
    "/attack Ash",
    "/attack Bryn",
    "/oppose 4d target:{}",
    "/duel {}",
    "/initiative start sides:Red, Blue",
    "/initiative delay",
    "/condition add Surprised target:{}",
    "/heal all target:{}",
    "/roll 3d",
    "/wounds",
    "/gm screen",
    "/character lend cy",
    "/character lend ana",
    "/character edit character:{}",
]
"""These lead to controls, so they are typed more often than the rest."""
FIGHTERS = {"lazuur": "body 9, agility 6, close combat 6, weapon club 1S", "avalore": "str 3, athletics 3, weapon mace"}
"""Sheets that land their blows. Any other game plays with its example."""
SECRETS = {"table": ("xyzzy", "frobozz", "zorkmids", "moonbeam"), "side": ("plugh", "gnusto", "quatloos", "starlight")}
"""An NPC who never appears, the notes and a counter of one who does, and the label of a roll for the GM."""

REVERSALS = {"undo", "redo", "agree-to-undo"}
REPEATABLE = {
    "card": "a turn may have several actions, and a pack several fighters",
    "join": "it is for everyone",
    "answer": "each target answers",
    "perception": "each observer looks",
    "death-save": "each of the dying rolls",
    "create": "it opens a blank form",
    "template": "it opens a form that replaces a sheet",
}
"""The only controls that may act more than once, by tag."""
FOR_GMS = {"template", "settings", "campaign", "campaign-channel"}
"""The kinds of record that no player changes."""


class Shown(NamedTuple):
    control: Control
    member: str
    """Whose command or press it answered."""
    channel: str

    @property
    def tag(self):
        return tag_of(self.control.press.id)

    @property
    def offer(self):
        """What it shares with the controls that it excludes: a refusal's corrections, or Apply and Decline."""
        if self.tag in ("rerun", "resubmit", "refill"):
            return id(self.control.on)
        return tuple(self.control.press.id.split(":")[:3])


class Walk:
    def __init__(self, group, seed):
        self.group, self.chance = group, random.Random(seed)
        self.shown, self.acted, self.seen, self.trail = [], set(), Counter(), []
        self.form, self.taken_back = None, False
        """Of the latest press: the form that it opened, and whether its change was undone for good."""
        self.secrets = {}
        """By campaign."""

    @property
    def state(self):
        return game_records(self.group.host.store.cached(1))

    async def set_up(self, game, turns):
        stats = FIGHTERS.get(game.key, game.example)
        await self.group.person("gm", channel="side")("/campaign start Sky")
        await self.group.person("gm", channel="side")("/campaign gm ben")
        for channel, runner, player in (("table", "gm", "ben"), ("side", "ben", "cy")):
            hidden, note, counter, label = self.secrets[self.campaign_of(channel)] = SECRETS[channel]
            for member, line in (
                (runner, f"/setup system {game.key}"),
                (runner, f"/setup rule turns value:{turns}"),
                ("ana", f"/character create Ash stats:{stats}"),
                (player, f"/character create Bryn stats:{stats}"),
                (runner, f"/character create {hidden} stats:{stats} npc:true"),
                (runner, f"/character create Ogre stats:{stats} npc:true"),
                (runner, "/character use Ogre"),
                (runner, f"/character set Notes: fears the {note} character:Ogre"),
                (runner, f"/counter {counter} 67 target:Ogre"),
                ("gm", f"/roll 1d6 # {label} visibility:gm"),
                (runner, f"/bestiary add Rat stats:{stats}"),
            ):
                self.show(await self.group.person(member, channel=channel)(line), member, channel)
        gm = self.group.person("gm")
        for line in ("/initiative start", "/initiative join character:party, Ogre", "/initiative add 3 rat"):
            self.show(await gm(line), "gm", "table")
        self.show(await gm("/initiative add rat hidden:true"), "gm", "table")
        self.show(await self.group.person("ana", channel="side")("/duel Bryn"), "ana", "side")

    def last_roll(self, member):
        rolls = self.group.host.store.cached(1).records.get((0, "rolls"), {}).get(str(id_of(member)))
        return rolls and rolls.last

    def campaign_of(self, channel):
        link = self.state.get((0, "campaign-channel", str(id_of(channel))))
        return link.campaign if link else 0

    def is_gm(self, member, campaign, state):
        record = state.get((0, "campaign", str(campaign)))
        return member == "gm" or (record is not None and id_of(member) in record.gms)

    def show(self, said, member, channel):
        # An erasure is the one change that cannot be undone.
        controls = [control for control in controls_of(said.reply) if control.label != "Confirm"]
        # A GM who picks an NPC out of a private menu, to act in public, has chosen to show it.
        controls = [control for control in controls if control.label.casefold() not in ("xyzzy", "plugh")]
        self.shown += [Shown(control, member, channel) for control in controls]

    async def step(self):
        member, roll = self.chance.choice(MEMBERS), self.chance.random()
        if roll < 0.003:
            await self.group.restart()
            await self.group.person("gm")("/help")
        elif roll < 0.04:
            await self.strike()
        elif roll < 0.15:
            await self.use("gm", self.chance.choice(self.shown[-3:]))
        elif roll < 0.45:
            shown = self.some_control()
            await self.use(self.chance.choice([member, shown.member]), shown)
        elif roll < 0.52:
            await self.type(member, self.chance.choice(["/initiative show", "/initiative next", "/undo"]))
        elif roll < 0.7:
            await self.type(member, self.chance.choice(PLAY).format(self.chance.choice(NAMES)))
        else:
            await self.type(member, some_line(self.chance, NAMES))

    async def strike(self):
        """Chance alone seldom has one player hit another who then presses Apply."""
        before = len(self.shown)
        attack = "/attack Ash character:Bryn"
        await self.act("ben", "table", self.campaign_of("table"), attack, self.group.person("ben").attempt(attack))
        for shown in self.shown[before:]:
            if shown.control.label == "Apply":
                await self.use("ana", shown)

    def some_control(self):
        """Each kind is as likely as any other, however few of it there are."""
        lately = self.shown[-self.chance.choice([6, 20, 60, len(self.shown)]) :]
        tag = self.chance.choice(sorted({shown.tag for shown in lately}))
        return self.chance.choice([shown for shown in lately if shown.tag == tag])

    async def type(self, member, line):
        channel = self.chance.choice(CHANNELS)
        person = self.group.person(member, channel=channel)
        await self.act(member, channel, self.campaign_of(channel), line, person.attempt(line))

    async def use(self, member, shown):
        person, press = self.group.person(member, channel=shown.channel), shown.control.press
        what = f"[{shown.control.label}] {press.id}"
        self.form, self.taken_back = None, False
        rolled = self.last_roll(member)
        changed = await self.act(member, shown.channel, press.campaign, what, person.press(shown.control))
        only_opened_a_form = self.form and tag_of(self.form.id) != shown.tag
        acted = changed or (self.last_roll(member) != rolled and not self.taken_back)
        if acted and not only_opened_a_form and shown.tag not in REVERSALS | REPEATABLE.keys():
            assert shown.offer not in self.acted, "it acted twice"
            self.acted.add(shown.offer)
            self.seen.update(["controls", shown.control.label])
            beside = [other for other in self.shown if other.offer == shown.offer]
            await self.use(self.chance.choice([member, "gm"]), self.chance.choice(beside))

    async def act(self, member, channel, campaign, what, answer):
        """Checks one command or press, and any form that it opens. Says whether it left a change standing."""
        self.trail.append(f"{member}@{channel}> {what}")
        before, said = self.state, await answer
        if said.form:
            self.form = said.form
            self.check_learns_nothing(member, said, before)
            answers = some_answers(self.chance, said.form, NAMES)
            self.trail.append(f"  submit {answers}")
            said = await self.group.person(member, channel=channel).submit(said.form, answers)
        self.trail.append(f"  {said.text[:200]}")
        after = self.state
        self.show(said, member, channel)
        given_away = any("fears the" in record.notes and not record.npc for record in characters_in(after))
        if not given_away:
            self.check_learns_nothing(member, said, before)
        if after == before:
            return False
        assert not said.refused, "a refusal changed something"
        reversal = said.text.startswith(("Undone", "Redone"))
        self.check_may_change(member, campaign, before, after, reversal=reversal)
        self.seen["reversals" if reversal else "changes"] += 1
        if reversal:
            self.acted.clear()  # What was taken back may be done again.
        # Most of what would leave the others with nothing to act on is taken back for good.
        upsets = before.keys() - after.keys() and self.chance.random() < 0.7
        states = [before, after, before] if given_away or upsets else [before, after]
        if len(states) > 2 or reversal or self.chance.random() < 0.3:
            await self.check_reverses(said, channel, states)
        self.taken_back = self.state != after
        return not self.taken_back

    async def check_reverses(self, said, channel, states):
        """Each reply's Undo or Redo leads to the next of these states."""
        gm = self.group.person("gm", channel=channel)
        for state in states:
            if "View" in said.buttons:
                said = await gm.press(next(one for one in controls_of(said.reply) if one.label == "View"))
            buttons = [control for control in controls_of(said.reply) if control.label in ("Undo", "Redo")]
            assert buttons, f"{said} cannot be taken back"
            said = await gm.press(buttons[-1])
            self.trail.append(f"  [{buttons[-1].label}] {said.text[:200]}")
            assert self.state == state, "it was not taken back whole"
        self.show(said, "gm", channel)

    def check_learns_nothing(self, member, said, state):
        for following in said.following:
            self.check_learns_nothing(member, following, state)
        told = said.everything.casefold()
        for campaign, secrets in self.secrets.items():
            if not ((said.private or said.form) and self.is_gm(member, campaign, state)):
                assert not [secret for secret in secrets if secret in told], f"leaked: {told}"

    def check_may_change(self, member, campaign, before, after, *, reversal):
        own = id_of(member)
        fighting = any(kind == "fight" and home == campaign for home, kind, _ in before | after)
        for place in before.keys() | after.keys():
            (home, kind, key), old, new = place, before.get(place), after.get(place)
            if old == new:
                continue
            if kind == "macros":
                assert key == str(own) or (reversal and self.is_gm(member, campaign, before)), "another's macros"
            elif kind in FOR_GMS:
                concerned = campaigns_concerned(place, old, new, campaign)
                assert any(self.is_gm(member, one, before) for one in concerned), f"a player changed {place}"
            else:
                assert home == campaign, f"{place} is of another campaign"
            if kind == "fight" and old and not new and not (reversal or self.is_gm(member, home, before)):
                assert old.duel or old.starter == own, "they ended another's fight"
            if kind == "character" and not self.is_gm(member, home, before):
                if own in [record.owner for record in (old, new) if record]:
                    continue
                if old and new and own in (old.lent_to, new.lent_to):
                    assert new.owner == old.owner, "a borrower gave it away"
                    assert reversal or new.lent_to in (own, None), "a borrower lent it on"
                    continue
                assert old, "they made another's character"
                assert new, "they deleted another's character"
                in_play = {"tracker": new.tracker, "conditions": new.conditions, "counters": new.counters}
                assert old.updated(**in_play, hidden=new.hidden) == new, "another's sheet"
                now = {counter.name: counter.value for counter in new.counters}
                assert reversal or all(now[counter.name] >= counter.value for counter in old.counters), "a theft"
                assert fighting or reversal or health_of(old) == health_of(new), "another's health"


def campaigns_concerned(place, old, new, here):
    """Those whose GMs may change a record that is for GMs."""
    home, kind, key = place
    if kind == "campaign":
        return [int(key)] if old else [here]
    if kind == "campaign-channel":
        return [here, *(link.campaign for link in (old, new) if link)]
    return [home]


def characters_in(state):
    return [record for (_, kind, _), record in state.items() if kind == "character"]


def health_of(character):
    return LIBRARY.games[character.game].health(character)


@pytest.mark.parametrize("game", LIBRARY.games.values(), ids=LIBRARY.games)
@pytest.mark.parametrize("seed", range(2))
async def test_any_walk_can_be_trusted(group, game, seed):
    walk = Walk(group, f"{game.key} {seed}")
    await walk.set_up(game, turns=("manual", "automatic")[seed])
    try:
        for _ in range(OPENING_BLOWS):
            await walk.strike()
        for _ in range(STEPS):
            await walk.step()
    finally:
        print(*walk.trail[-30:], sep="\n")
    assert walk.state == await group.state()
    assert min(walk.seen[kind] for kind in ("changes", "reversals", "controls")) > 0
    assert walk.seen["Apply"] or game.key not in FIGHTERS
