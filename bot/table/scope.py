"""One command's hold on one campaign. It cannot write to the database, so nothing is half applied or unjournaled."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec import structs

from bot.replies.actions import Action
from bot.replies.reply import Button, ButtonStyle
from bot.replies.text import Text
from bot.storage.commit import Snapshot
from bot.storage.entry import Entry, Offer
from bot.storage.journal import Journal
from bot.storage.reader import Reader
from bot.table.call import Call, Rank
from bot.table.pending_entry import PendingEntry
from bot.table.pending_records import FIRST_CAMPAIGN, PendingRecords
from bot.table.records.campaigns import Campaign, CampaignChannel, Settings
from bot.table.records.characters import AnyCharacter, Character, SheetT, TrackerT
from bot.table.records.fights import Fight
from engine.dice.faces import TypedFaces, read_faces
from engine.dice.source import Cup, Dice
from engine.refusal import Refusal


class HouseRule(NamedTuple):
    name: str
    about: str
    values: tuple[str, ...]
    """The default first."""


FACES = HouseRule("faces", "Who may enter dice by hand", ("everyone", "gm"))

_DEFAULT_SETTINGS = Settings("")
_RANK_NAMES = {Rank.GM: "a GM (Manage Server, or the `/setup gm-role`)", Rank.MANAGER: "someone with Manage Server"}


class Scope:
    """The caller, the records, the dice and the pending entry: all that a Game is given. A Table adds the games."""

    def __init__(self, call: Call, snapshot: Snapshot, reader: Reader, dice: Dice, now: float) -> None:
        self.call, self.member, self.now, self._reader = call, call.member, now, reader
        self._snapshot = snapshot
        self.campaign = _campaign_of(call, PendingRecords(snapshot))
        self.records = PendingRecords(snapshot, self.campaign)
        self.dice = Cup(dice)
        self.entry = PendingEntry(call.channel)
        self.rank = self._rank()
        self.gm = self.rank > Rank.PLAYER

    @property
    def journal(self) -> Journal:
        return Journal(self._reader, self.call.server, self.campaign)

    @property
    def settings(self) -> Settings:
        return self.records.get(Settings, "") or _DEFAULT_SETTINGS

    @property
    def fight(self) -> Fight | None:
        return self.records.get(Fight, str(self.call.channel))

    def rule(self, rule: HouseRule) -> str:
        return self.settings.rules.get(rule.name, rule.values[0])

    # Who may do what

    def require(self, rank: Rank, what: str = "do that") -> None:
        if self.rank < rank:
            raise Refusal(f"Only {_RANK_NAMES[rank]} can {what}.")
        self.entry.required = max(self.entry.required, rank)

    def controls(self, character: AnyCharacter) -> bool:
        return self.gm or character.owner == self.member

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
        return list(filter(None, map(self.character, ids)))

    def current(self, character: Character[SheetT, TrackerT]) -> Character[SheetT, TrackerT]:
        """The character with this command's changes so far."""
        return self.character(character.id) or character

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
            raise Refusal("On this server only a GM may enter dice by hand. Leave the option out, and I will roll.")
        self.entry.by_hand = True

    def count(self, name: str, amount: int = 1) -> None:
        """Add to the caller's statistics."""
        if amount:
            self.entry.counts[name] = self.entry.counts.get(name, 0) + amount

    # The journal

    def offer(self, label: Text, action: Action, style: ButtonStyle = "primary") -> Button:
        """A button that leads back to this command's entry, where `action` waits for it."""
        self.entry.offers.append(Offer(action))
        return Button(label, f"{action.tag()}:{self.call.id}:{len(self.entry.offers) - 1}", style)

    def amend(self, entry: Entry, **fields: Any) -> None:
        """Change an earlier entry in this command's transaction."""
        self.entry.amended[entry.id] = structs.replace(self.entry.amended.get(entry.id, entry), **fields)

    def _rank(self) -> Rank:
        if self.call.manages:
            return Rank.MANAGER
        if campaign := self.records.get(Campaign, str(self.campaign)):
            return Rank.GM if self.member in campaign.gms else Rank.PLAYER
        role = self.settings.gm_role
        return Rank.GM if role and self.call.has_role(role) else Rank.PLAYER


def _campaign_of(call: Call, records: PendingRecords) -> int:
    """That of the pressed control, the channel, or a thread's parent."""
    if call.press:
        campaign = call.press.campaign
        if campaign != FIRST_CAMPAIGN and records.get(Campaign, str(campaign)) is None:
            raise Refusal("That is from a campaign that has since been deleted.")
        return campaign
    link = records.get(CampaignChannel, str(call.channel)) or records.get(CampaignChannel, str(call.parent))
    return link.campaign if link else FIRST_CAMPAIGN
