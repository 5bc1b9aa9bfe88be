"""All that a command can see and do. It cannot write to the database, so it is never half applied or unjournaled."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from bot.storage.commit import Snapshot
from bot.storage.entry import Entry, Offer
from bot.storage.journal import Journal
from bot.table.call import Call, Rank
from bot.table.draft import Draft
from bot.table.game import AnyGame, HouseRule, System
from bot.table.ledger import Ledger
from bot.table.markdown import escape
from bot.table.records import AnyCharacter, Fight, Seat, Settings
from bot.table.reply import Button
from bot.table.roster import Roster
from engine.dice.faces import TypedFaces, read_faces
from engine.dice.source import Cup, Dice
from engine.refusal import Refusal

FACES = HouseRule("faces", "Who may enter dice by hand", ("everyone", "gm"))
_DEFAULT_SETTINGS = Settings("")


class Library(NamedTuple):
    """The rules that this bot knows."""

    games: Mapping[str, AnyGame]
    """The default game first."""
    notation: System
    keywords: frozenset[str]
    """Of all of them together."""
    house_rules: Mapping[str, HouseRule]


class Table:
    def __init__(
        self, call: Call, snapshot: Snapshot, journal: Journal, library: Library, dice: Dice, now: float
    ) -> None:
        self.call, self.journal, self.library = call, journal, library
        self.member, self.now = call.member, now
        self.records = Ledger(snapshot)
        self.dice = Cup(dice)
        gm_role = self.settings.gm_role
        self.rank = Rank.MANAGER if call.manages else Rank.GM if gm_role and call.has_role(gm_role) else Rank.PLAYER
        self.gm = self.rank > Rank.PLAYER
        self.draft = Draft()

    @property
    def characters(self) -> Roster:
        # Made on demand: a reference kept here would be a cycle, and leave every table to the garbage collector.
        return Roster(self)

    @property
    def settings(self) -> Settings:
        return self.records.get(Settings, "") or _DEFAULT_SETTINGS

    @property
    def fight(self) -> Fight | None:
        return self.records.get(Fight, str(self.call.channel))

    def rule(self, rule: HouseRule) -> str:
        return self.settings.rules.get(rule.name, rule.values[0])

    def require(self, rank: Rank, what: str = "do that") -> None:
        if self.rank < rank:
            who = (
                "someone with Manage Server"
                if rank is Rank.MANAGER
                else "a GM (Manage Server, or the `/setup gm-role`)"
            )
            raise Refusal(f"Only {who} can {what}.")
        self.draft.required = max(self.draft.required, rank)

    def game(self, system: str | None = None) -> AnyGame:
        """The game in force: the one asked for, the channel's, the server's, the caller's last, or the default."""
        games, settings = self.library.games, self.settings
        if not system and (channels := settings.channel_systems):
            system = channels.get(str(self.call.channel)) or channels.get(str(self.call.parent))
        if system := system or settings.system:
            return games[system]
        seat = self.records.get(Seat, str(self.member))
        return games[seat.game] if seat and seat.game else next(iter(games.values()))

    def game_of(self, character: AnyCharacter) -> AnyGame:
        return self.library.games[character.game]

    def name(self, character: AnyCharacter, *, aside: bool = False) -> str:
        """A character's name for a reply. Every name goes through here, because an NPC's is secret until it is public.

        An `aside` does not put the command in that character's history.
        """
        self.draft.named[character.id] = character
        if not aside:
            self.draft.subjects[character.id] = None
        return escape(self.characters.known_as(character) or "Someone") if character.npc else escape(character.name)

    def take_faces(self, faces: str | None) -> None:
        """Use dice that were thrown on a real table, if any were given."""
        if faces:
            self.enter_by_hand()
            self.dice.source = TypedFaces(read_faces(faces))

    def enter_by_hand(self) -> None:
        if self.rule(FACES) == "gm" and not self.gm:
            raise Refusal("On this server only a GM may enter dice by hand. Leave the option out, and I will roll.")
        self.draft.by_hand = True

    def count(self, name: str, amount: int = 1) -> None:
        """Add to the caller's statistics."""
        if amount:
            self.draft.counts[name] = self.draft.counts.get(name, 0) + amount

    def offer(
        self, label: str, action: str, data: object = None, style: Literal["primary", "secondary", "danger"] = "primary"
    ) -> Button:
        """A button that leads back to this command's entry, where `data` (a dataclass) waits for it."""
        self.draft.offers.append(Offer(action, data))
        return Button(label, f"{action}:{self.call.id}:{len(self.draft.offers) - 1}", style)

    def amend(self, entry: Entry, **fields: object) -> None:
        """Change an earlier entry in this command's transaction."""
        self.draft.amended[entry.id] = replace(self.draft.amended.get(entry.id, entry), **fields)  # type: ignore[arg-type]
