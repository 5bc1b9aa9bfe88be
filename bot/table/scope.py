"""One command's hold on one campaign. It cannot write to the database, so nothing is half applied or unjournaled."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any, NamedTuple

from msgspec import structs

from bot.replies.reply import Action, Button, ButtonStyle
from bot.replies.spans import Text
from bot.storage.database import Reader
from bot.storage.entry import Entry, Offer
from bot.storage.journal_queries import Journal, KnownEntries
from bot.storage.snapshot import Snapshot
from bot.table import limits
from bot.table.call import Call, Rank
from bot.table.pending import FIRST_CAMPAIGN, PendingEntry, PendingRecords
from bot.table.records import (
    AnyCharacter,
    Awaited,
    Campaign,
    CampaignChannel,
    Character,
    Fight,
    Record,
    Settings,
    SheetT,
    TrackerT,
)
from engine.dice.source import Cup, Dice, TypedFaces, read_faces
from engine.refusal import Refusal
from engine.text import quote


class HouseRule(NamedTuple):
    name: str
    about: str
    values: tuple[str, ...]
    """The default first."""


FACES = HouseRule("faces", "Who may enter dice by hand", ("everyone", "gm"))

TURNS = HouseRule("turns", "Whether a turn with no action left ends by itself", ("manual", "automatic"))
_DEFAULT_SETTINGS = Settings("")


class Scope:
    """The caller, the records, the dice and the pending entry: all that a Game is given. A Table adds the games."""

    def __init__(self, call: Call, snapshot: Snapshot, reader: Reader, dice: Dice, now: float) -> None:
        self.call, self.member, self.now, self._reader = call, call.member, now, reader
        self._snapshot = snapshot
        self._known_entries: KnownEntries = {}
        self.records: PendingRecords = PendingRecords(snapshot)
        self.enter(self._campaign_of_call())
        self.dice = Cup(dice)
        self.entry = PendingEntry(call.channel)
        self.defaults: dict[str, str] = {}
        """What the command has taken for granted, by question. A button that runs it later is bound to the same."""
        self.bound: Mapping[str, str] = {}
        """The `defaults` of the command that this press runs."""
        self.serial = count()
        """Numbers what this command makes, which with its own id makes theirs."""

    @property
    def journal(self) -> Journal:
        return Journal(self._reader, self._snapshot, self.campaign, self._known_entries)

    @property
    def settings(self) -> Settings:
        return self.records.get(Settings, "") or _DEFAULT_SETTINGS

    @property
    def fight(self) -> Fight | None:
        return self.records.get(Fight, str(self.call.channel))

    def rule(self, rule: HouseRule) -> str:
        return self.settings.rules.get(rule.name, rule.values[0])

    # Campaigns

    def enter(self, campaign: int) -> None:
        """From here on the command acts in this campaign, whose journal and buttons it will be in."""
        self.campaign = campaign
        self.records = self.records.of_campaign(campaign)
        self.rank = self.rank_in(campaign)
        self.gm = self.rank > Rank.PLAYER

    @contextmanager
    def visiting(self, campaign: int) -> Iterator[None]:
        """Acts in another campaign for the length of a `with`. It is for the few commands that span a server."""
        home = self.campaign
        self.enter(campaign)
        try:
            yield
        finally:
            self.enter(home)

    @property
    def campaign_of_channel(self) -> int:
        """What this channel plays now, or else a thread's parent. An old button may be of another."""
        link = self.records.get(CampaignChannel, str(self.call.channel))
        if link is None and self.call.parent:
            link = self.records.get(CampaignChannel, str(self.call.parent))
        return link.campaign if link else FIRST_CAMPAIGN

    @property
    def named_campaign(self) -> Campaign | None:
        """The campaign in which the command acts. None for the server's first, which has no record."""
        return self.records.get(Campaign, str(self.campaign))

    @property
    def campaigns(self) -> list[int]:
        """Every campaign of the server, the first one first."""
        return [FIRST_CAMPAIGN, *sorted(map(int, self.records.all(Campaign)))]

    def count_on_server(self, kind: type[Record]) -> int:
        """How many there are in all campaigns together, so that starting more of them makes no more room."""
        committed = sum(len(shelf) for (_, name), shelf in self._snapshot.records.items() if name == kind.KIND)
        pending = [(place, record) for place, record in self.records.pending.items() if place[1] == kind.KIND]
        added = sum(record is not None for _, record in pending)
        replaced = sum(self.records.committed(place) is not None for place, _ in pending)
        return committed + added - replaced

    # Who may do what

    def rank_in(self, campaign: int) -> Rank:
        if self.call.manages:
            return Rank.MANAGER
        if campaign != FIRST_CAMPAIGN:
            record = self.records.get(Campaign, str(campaign))
            if record and self.member in record.gms:
                return Rank.GM
        else:
            settings = self.records.of_campaign(FIRST_CAMPAIGN).get(Settings, "")
            if settings and settings.gm_role and self.call.has_role(settings.gm_role):
                return Rank.GM
        return Rank.PLAYER

    def require(self, rank: Rank, what: str = "do that") -> None:
        if self.rank < rank:
            raise Refusal(f"Only {self._holders_of(rank)} can {what}.")
        self.entry.required = max(self.entry.required, rank)

    def controls(self, character: AnyCharacter) -> bool:
        return self.gm or self.member in (character.owner, character.lent_to)

    def plays(self, character: AnyCharacter) -> bool:
        """Whether it is the caller's own, lent to them, or a GM's NPC. A GM controls the rest, but plays none."""
        return self.member in (character.owner, character.lent_to) or (character.npc and self.gm)

    # Characters by id

    def character(self, character_id: str | None) -> AnyCharacter | None:
        return self.records.get(Character, character_id) if character_id else None

    def character_or_refuse(self, character_id: str) -> AnyCharacter:
        """The character that a button or a form was made for."""
        if character := self.character(character_id):
            return character
        raise Refusal("That character has since been deleted.")

    def existing(self, ids: Iterable[str]) -> list[AnyCharacter]:
        """Those of these characters that still exist."""
        return self.records.several(Character, ids)

    def in_any_fight(self) -> list[AnyCharacter]:
        return self.existing(key for fight in self.records.all(Fight).values() for key in fight.order.ids)

    def current(self, character: Character[SheetT, TrackerT]) -> Character[SheetT, TrackerT]:
        """The character with this command's changes so far."""
        return self.character(character.id) or character

    # What is taken for granted

    def by_default(self, question: str, answer: str) -> str:
        """The answer to something that the command left unsaid, or the one to which its button was bound."""
        answer = self.bound.get(question, answer)
        self.defaults.setdefault(question, answer)
        return answer

    def character_by_default(self, question: str, character: AnyCharacter | None) -> AnyCharacter | None:
        """As `by_default`, for a character whom the caller controls."""
        character_id = self.by_default(question, character.id if character else "")
        if question not in self.bound:
            return character
        if not character_id:
            return None
        character = self.character_or_refuse(character_id)
        if not self.controls(character):
            raise Refusal("That was for a character who is no longer yours.")
        return character

    # Dice

    def take_faces(self, faces: str | None) -> None:
        """Use dice that were thrown on a real table, if any were given."""
        if faces:
            self.enter_by_hand()
            self.dice.source = TypedFaces(read_faces(faces))

    def check_faces(self) -> None:
        """Refuse unless typed faces were just enough for the command."""
        if isinstance(self.dice.source, TypedFaces):
            self.dice.source.finish()

    def enter_by_hand(self) -> None:
        if self.rule(FACES) == "gm" and not self.gm:
            raise Refusal("Here only a GM may enter dice by hand. Leave the option out, and I will roll.")
        self.entry.by_hand = True

    def count(self, name: str, amount: int = 1) -> None:
        """Add to the caller's statistics."""
        if amount:
            self.entry.counts[name] = self.entry.counts.get(name, 0) + amount

    # The journal

    def offer(
        self,
        label: Text,
        action: Action,
        style: ButtonStyle = "primary",
        *,
        waits_for: Sequence[AnyCharacter] | int = (),
    ) -> Button:
        """A button that leads back to this command's entry, where `action` waits for it.

        `waits_for` is the characters whose players are to answer, or a member. They find it under Waiting, with those
        of its buttons that would still work for them.
        """
        slot = len(self.entry.offers)
        self.entry.offers.append(Offer(action))
        if waits_for:
            self._await(slot, waits_for)
        return Button(label, f"{action.tag()}:{self.call.id}:{slot}", style)

    def settle_offers(self, entry_id: int) -> None:
        """Takes an entry's offers out of Waiting, where this command's own take their place."""
        for awaited in list(self.records.all(Awaited).values()):
            if awaited.entry == entry_id:
                self.records.put(awaited.updated(settled=True))

    def amend(self, entry: Entry, **fields: Any) -> None:
        """Change an earlier entry in this command's transaction."""
        self.entry.amended[entry.id] = structs.replace(self.entry.amended.get(entry.id, entry), **fields)

    def use_offer(self, entry: Entry, slot: int) -> None:
        """Uses up one of an earlier entry's offers, until this command is undone."""
        self.amend_offer(entry, slot, used=True)
        self.entry.used_offers.append((entry.id, slot))

    def amend_offer(self, entry: Entry, slot: int, **fields: Any) -> None:
        """Changes an earlier entry's offer. One with no action has lapsed."""
        details = self.entry.amended.get(entry.id, entry).details
        offers = list(details.offers)
        offers[slot] = structs.replace(offers[slot], **fields)
        self.amend(entry, details=structs.replace(details, offers=tuple(offers)))
        records = self.records.of_campaign(entry.campaign)
        if awaited := records.get(Awaited, Awaited.key_of(entry.id, slot)):
            records.put(awaited.updated(settled=offers[slot].used))

    def _await(self, slot: int, whom: Sequence[AnyCharacter] | int) -> None:
        earlier = self.records.all(Awaited).values()
        if len(earlier) >= limits.AWAITED:
            least_needed = min(earlier, key=lambda awaited: (not awaited.settled, awaited.entry))
            self.records.drop(Awaited, least_needed.id)
        awaited = Awaited(Awaited.key_of(self.call.id, slot), self.call.id, slot, self.call.channel)
        if isinstance(whom, int):
            self.records.put(awaited.updated(member=whom))
        else:
            self.records.put(awaited.updated(characters=tuple(character.id for character in whom)))
        self.entry.awaited.append(slot)

    def _holders_of(self, rank: Rank) -> str:
        if rank == Rank.MANAGER:
            return "someone with Manage Server"
        if campaign := self.named_campaign:
            return f"a GM of {quote(campaign.name)} (Manage Server, or named by `/campaign gm`)"
        return "a GM (Manage Server, or the `/setup gm-role`)"

    def _campaign_of_call(self) -> int:
        if self.call.press is None:
            return self.campaign_of_channel
        campaign = self.call.press.campaign
        if campaign != FIRST_CAMPAIGN and self.records.get(Campaign, str(campaign)) is None:
            raise Refusal("That is from a campaign that has since been deleted.")
        return campaign
