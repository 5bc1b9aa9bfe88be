"""What a server keeps, in the shapes in which it is stored.

A field that is added later needs a default. Any other change needs a migration.
"""

from typing import Any, ClassVar, Generic, Self, TypeAlias
from zlib import crc32

from msgspec import field, structs
from typing_extensions import TypeVar

from engine.counters import Counter
from engine.fights.conditions import Condition
from engine.fights.initiative import Order
from engine.shape import Shape


class Record(Shape, frozen=True):
    id: str

    KIND: ClassVar[str]
    """What the database calls it, whatever the class is called."""
    JOURNALED: ClassVar[bool] = True
    """Whether a change to it is part of the game, and so can be undone. The rest is bookkeeping."""
    SERVER_WIDE: ClassVar[bool] = False
    """Whether every campaign of the server shares it."""
    PERSONAL: ClassVar[bool] = False
    """Whether its key is the id of the member whose it is."""

    def updated(self, **fields: Any) -> Self:
        return structs.replace(self, **fields)


# Characters

SheetT = TypeVar("SheetT", default=Any)
TrackerT = TypeVar("TrackerT", default=Any)


class Character(Record, Generic[SheetT, TrackerT], frozen=True):
    """A player character or an NPC. A new field needs a place in `codec.ROWS`, which says what row stores it."""

    KIND = "character"

    name: str
    game: str
    owner: int | None
    """None for an NPC, which every GM controls."""
    sheet: SheetT
    tracker: TrackerT
    """Whatever changes in play, in the game's own terms."""
    conditions: tuple[Condition, ...] = ()
    notes: str = ""
    """The lines of the sheet that are no trait."""
    counters: tuple[Counter, ...] = ()
    hidden: bool = False
    """An NPC who is in a fight without the players knowing, until it acts."""
    lent_to: int | None = None
    """The member who plays it for its owner."""

    @property
    def player(self) -> int | None:
        """Whom to call for it. None for an NPC."""
        return self.lent_to or self.owner

    @property
    def npc(self) -> bool:
        return self.owner is None


AnyCharacter: TypeAlias = Character[Any, Any]


class Template(Record, frozen=True):
    """A sheet in the bestiary, keyed by its folded name."""

    KIND = "template"

    name: str
    game: str
    sheet: Any
    notes: str = ""
    counters: tuple[Counter, ...] = ()
    """What each NPC that is made from it begins with."""


# Fights


class Opening(Shape, frozen=True):
    """What the start of a fight's first turn did to a fighter, in case someone quicker joins and takes that turn."""

    character: str
    before: Any
    after: Any
    """Both in the game's own shape, as plain JSON."""
    conditions: tuple[Condition, ...] = ()
    """Those that it ended or changed, as they were."""


class Fight(Record, frozen=True):
    """The fight in the channel or thread that is its key."""

    KIND = "fight"

    started: int
    order: Order = field(default_factory=Order)
    runner: int | None = None
    """The GM who started it, or who first brought an NPC into it."""
    starter: int | None = None
    """The player who started it, and so may take fighters out and end it."""
    duel: bool = False
    """Whether it is closed to all but the two who began it, and ends when either leaves."""
    sides: tuple[str, ...] = ()
    """Those that were named at its start."""
    since: int = 0
    """When this turn began, in seconds of the epoch."""
    just_left: tuple[str, ...] = ()
    """Those who left in this round, and so might get a second turn in it by joining again."""
    surprised: tuple[str, ...] = ()
    """Those who have lost their turn in this round by being Surprised."""
    made: tuple[str, ...] = ()
    """The NPCs that it made from the bestiary."""
    openings: tuple[Opening, ...] = ()
    left: tuple[str, ...] = ()
    """The characters who were taken out of it. Its end is the end of their timed conditions too."""

    @property
    def needs_no_gm(self) -> bool:
        """Whether players began it."""
        return self.duel or self.starter is not None

    @property
    def turn(self) -> str:
        """Names this turn among all turns of all fights. It says whose it is, since the first can change hands."""
        holder = "".join(fighter.pack or fighter.id for fighter in self.order.acting_pack[:1])
        return f"{self.started}.{self.order.turns}.{crc32(holder.encode()) & 0xFFFF:x}"

    def key_of(self, character_id: str) -> str:
        """The key of a fighter's Spent. One who is in two fights has a turn in each."""
        return f"{self.id}.{character_id}"


class Spent(Record, frozen=True):
    """The actions that a fighter took in their latest turn, under `Fight.key_of`."""

    KIND = "spent"

    turn: str
    actions: int
    weapon: str = ""
    """Of their last attack in this fight."""


class UsedUp(Record, frozen=True):
    """The abilities with one use that a character has used, under the character's key."""

    KIND = "used-up"

    abilities: dict[str, str]
    """The round, fight or day of each one's last use, by its name."""


# Campaigns, and what else each keeps


class Campaign(Record, frozen=True):
    """A campaign other than a server's first, keyed by its number."""

    KIND = "campaign"
    SERVER_WIDE = True

    name: str
    gms: tuple[int, ...] = ()
    left: dict[str, int] = field(default_factory=dict)
    """By channel, the campaign that a GM left it to and does not run. While it plays that, they may rejoin."""


class CampaignChannel(Record, frozen=True):
    """The campaign that is played in a channel or a thread, which is its key."""

    KIND = "campaign-channel"
    SERVER_WIDE = True

    campaign: int


class Settings(Record, frozen=True):
    """What `/setup` has set. Its key is empty."""

    KIND = "settings"

    gm_role: int | None = None
    system: str | None = None
    channel_systems: dict[str, str] = field(default_factory=dict)
    rules: dict[str, str] = field(default_factory=dict)


class Seat(Record, frozen=True):
    """Which characters a member plays."""

    KIND = "seat"
    PERSONAL = True

    characters: tuple[str, ...] = ()
    """The last created or used first. In each game, the first that the member still controls is their active one."""
    game: str | None = None
    """Of the character that they last created or used, an NPC included."""


class Gifts(Record, frozen=True):
    """The characters that a player gave away. Each counts towards their limit until its new owner chooses it."""

    KIND = "gifts"
    JOURNALED = False
    PERSONAL = True

    characters: tuple[str, ...] = ()


class Sighting(Record, frozen=True):
    """Where an NPC has appeared in public. It has the NPC's key."""

    KIND = "sighting"
    JOURNALED = False

    names: dict[str, str]
    """The name under which it last appeared, by channel. An empty channel stands for all of them."""


class Awaited(Record, frozen=True):
    """Whom an offer in the journal waits for, so that finding it takes no search. Its key is `key_of`."""

    KIND = "awaited"
    JOURNALED = False

    entry: int
    slot: int
    channel: int
    characters: tuple[str, ...] = ()
    """It waits for whoever plays one of these."""
    member: int | None = None
    settled: bool = False
    """It has been answered. The record stays, since an undo may open it again."""

    @staticmethod
    def key_of(entry: int, slot: int) -> str:
        return f"{entry:x}-{slot}"


class Task(Record, frozen=True):
    """An extended test. Two may share a name, since a clash must not give a hidden one away."""

    KIND = "task"

    name: str
    threshold: int
    interval: str = ""
    progress: int = 0
    rolls: int = 0
    channels: tuple[int, ...] | None = None
    """Where it has appeared. None is for everywhere."""
    owner: int | None = None
    """Who started it, and so knows of it anywhere."""

    @property
    def finished(self) -> bool:
        return self.progress >= self.threshold

    def advanced(self, progress: int) -> "Task":
        return self.updated(progress=min(self.threshold, self.progress + progress))


# What each member has across a whole server


class Macros(Record, frozen=True):
    """A member's saved rolls, by name."""

    KIND = "macros"
    SERVER_WIDE = PERSONAL = True

    rolls: dict[str, str] = field(default_factory=dict)


class Tally(Shape, frozen=True):
    """A count of dice."""

    faces: dict[str, list[int]] = field(default_factory=dict)
    """How often each face fell, by the number of sides."""
    counts: dict[str, int] = field(default_factory=dict)
    """Hits, Glitches and whatever else a game counts."""


class SecretTally(Shape, frozen=True):
    """The dice that a member rolled out of sight in one campaign."""

    campaign: int
    as_gm: bool
    tally: Tally


class Rolls(Record, frozen=True):
    """What a member has rolled, for suggestions and `/stats`."""

    KIND = "rolls"
    JOURNALED = False
    SERVER_WIDE = PERSONAL = True

    last: int = 0
    """The entry of their latest roll."""
    recent: tuple[str, ...] = ()
    open: Tally = field(default_factory=Tally)
    secret: tuple[SecretTally, ...] = ()
    campaign: int = 0
    """Where the recent rolls were made."""
