"""A server's campaigns to and from their saved form.

An export writes as much as the caller runs, in files that can each be imported. An import overwrites nothing, and adds
only where the caller is a GM.
"""

import zlib
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import asdict

from bot.exports.formats import (
    MOST_ENTRIES,
    Contents,
    OwnedCharacter,
    SavedCampaign,
    SavedSettings,
    SavedTemplate,
    ServerFile,
    read_id,
    write_file,
    write_part,
)
from bot.exports.saved_characters import game_named, restore_character, restore_template, save_character, save_template
from bot.replies.spans import Text
from bot.table import limits
from bot.table.call import Rank
from bot.table.campaigns import CAMPAIGNS, add_campaign, channels_of, play_in
from bot.table.characters.newcomers import add_characters, check_room_for, seat
from bot.table.characters.roster import in_order
from bot.table.pacing import paced, paced_on_loop
from bot.table.pending import FIRST_CAMPAIGN
from bot.table.records import AnyCharacter, Campaign, CampaignChannel, Character, Macros, Settings, Template
from bot.table.table import Table
from bot.table.visibility import named
from engine.refusal import Refusal
from engine.text import fold, quote

_DEEPEST_MARGIN = 8
"""The spaces before a character in a campaign."""


class _Item(NamedTuple):
    campaign: int
    record: AnyCharacter | Template | Macros


class Written(NamedTuple):
    file: ServerFile
    content: bytes
    rest: int | None
    """Where the next file starts, if this one could not hold all."""


class ServerExport:
    """The campaigns that the caller runs. Macros belong to none, so others' are only for one who runs them all."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.campaigns = [number for number in table.campaigns if table.rank_in(number) >= Rank.GM]
        self.whole = self.campaigns == table.campaigns
        self._items = [item for number in self.campaigns for item in self._items_of(number)]
        for member, macros in sorted(table.records.all(Macros).items()):
            if self.whole or member == str(table.member):
                self._items.append(_Item(FIRST_CAMPAIGN, macros))

    @property
    def fingerprint(self) -> int:
        """While this stays the same, one file goes on where another left off."""
        return zlib.crc32(" ".join(item.record.id for item in self._items).encode())

    async def write(self, start: int = 0) -> Written:
        """One file. Each repeats the campaigns' names and settings, which an import takes twice without harm."""
        file = ServerFile(server=str(self._table.call.server))
        contents = {number: self._open(file, number) for number in self.campaigns}
        room = min(self._table.call.file_limit, ServerFile.MOST_BYTES) - len(write_file(file))
        async for place in paced_on_loop(range(start, len(self._items))):
            item = self._items[place]
            saved = self._save(item)
            room -= _size(saved)
            if room < 0 or place - start == MOST_ENTRIES:
                if place == start:
                    raise Refusal("The file would be too large for Discord. The host can run `tallybones backup`.")
                return Written(file, write_file(file), place)
            if isinstance(saved, OwnedCharacter):
                contents[item.campaign].characters.append(saved)
            elif isinstance(saved, dict):
                file.macros |= saved
            else:
                contents[item.campaign].bestiary.append(saved)
        return Written(file, write_file(file), None)

    def _items_of(self, campaign: int) -> list[_Item]:
        """Active characters come first, since the first of a member's to be imported becomes their active one."""
        with self._table.visiting(campaign):
            characters = in_order(self._table.records.all(Character).values())
            characters.sort(key=self._is_active, reverse=True)
            templates = [template for _, template in sorted(self._table.records.all(Template).items())]
        records: list[AnyCharacter | Template] = [*characters, *templates]
        return [_Item(campaign, record) for record in records]

    def _open(self, file: ServerFile, number: int) -> Contents:
        """A campaign's place in the file, with its settings."""
        table = self._table
        contents: Contents = file
        if campaign := table.records.get(Campaign, str(number)):
            channels = sorted(channels_of(table, number))
            contents = SavedCampaign(campaign.name, list(map(str, campaign.gms)), list(map(str, channels)))
            file.campaigns.append(contents)
        with table.visiting(number):
            settings = table.settings
        contents.settings = SavedSettings(settings.system, dict(settings.channel_systems), dict(settings.rules))
        return contents

    def _save(self, item: _Item) -> OwnedCharacter | SavedTemplate | dict[str, dict[str, str]]:
        record = item.record
        if isinstance(record, Macros):
            return {record.id: record.rolls}
        if isinstance(record, Template):
            return save_template(self._table, record)
        with self._table.visiting(item.campaign):
            active = self._is_active(record)
        owner = None if record.owner is None else str(record.owner)
        saved = OwnedCharacter(**asdict(save_character(self._table, record)), owner=owner, active=active)
        if record.lent_to:
            saved.lent_to = str(record.lent_to)
        return saved

    def _is_active(self, character: AnyCharacter) -> bool:
        if character.owner is None:
            return False
        return self._table.characters.active(self._table.game_of(character), character.owner) is character


def _size(saved: object) -> int:
    """At most how many bytes it adds to a file, with its margins, its comma, and a list's closing line."""
    text = write_part(saved)
    return len(text) + (text.count(b"\n") + 2) * (_DEEPEST_MARGIN + 1)


@dataclass
class Arrival:
    """What became of one of a file's campaigns."""

    campaign: int
    contents: Contents
    """As much of it as was missing here."""
    started: bool = False
    passed_over: list[Text] = field(default_factory=list)
    """The characters and bestiary sheets whose names were taken."""
    kept: list[str] = field(default_factory=list)
    """The settings in which the server differed from the file, and stays as it was."""


class Imported(NamedTuple):
    arrivals: list[Arrival]
    barred: list[str]
    """The file's campaigns that are here, and that the caller does not run."""


def import_campaigns(table: Table, file: ServerFile) -> Imported:
    """Adds what the server lacks, and passes over the rest."""
    if len(file.campaigns) > CAMPAIGNS:
        raise Refusal(f"That file has more than {CAMPAIGNS} campaigns, which is the limit for a server.")
    arrivals, barred = [], []
    for arrival in _destinations(table, file):
        if table.rank_in(arrival.campaign) >= Rank.GM:
            arrivals.append(arrival)
        elif campaign := table.records.get(Campaign, str(arrival.campaign)):
            barred.append(quote(campaign.name))
        else:
            barred.append("the first campaign")
    for arrival in arrivals:
        with table.visiting(arrival.campaign):
            _pass_over_what_is_here(table, arrival)
    _check_room(table, [arrival.contents for arrival in arrivals])
    for arrival in arrivals:
        with table.visiting(arrival.campaign):
            _add_characters(table, arrival.contents.characters)
            _add_templates(table, arrival.contents.bestiary)
            arrival.kept = _add_settings(table, arrival.contents.settings, channels=not is_foreign(table, file))
    # So that the server's own export has room for its settings.
    every = (table.records.of_campaign(number).get(Settings, "") for number in table.campaigns)
    channels = sum(len(settings.channel_systems) for settings in every if settings)
    limits.check_room(channels, MOST_ENTRIES, "channels with a game of their own", "/setup system")
    return Imported(arrivals, barred)


def is_foreign(table: Table, file: ServerFile) -> bool:
    """Whether its channels are known to be another server's. Version 1 did not say."""
    return file.server is not None and read_id(file.server, "a server") != table.call.server


def _destinations(table: Table, file: ServerFile) -> list[Arrival]:
    held: list[Contents] = [*file.campaigns]
    if file.characters or file.bestiary or file.settings != SavedSettings():
        held.insert(0, file)
    if len(held) == 1 and table.campaign != FIRST_CAMPAIGN:
        return [Arrival(table.campaign, held[0])]
    return [_place(table, file, contents) for contents in held]


def _place(table: Table, file: ServerFile, contents: Contents) -> Arrival:
    """The first campaign goes to the first, and any other to the one of its name, which is started if need be."""
    if not isinstance(contents, SavedCampaign):
        return Arrival(FIRST_CAMPAIGN, contents)
    for campaign in table.records.all(Campaign).values():
        if fold(campaign.name) == fold(contents.name):
            return Arrival(int(campaign.id), contents)
    return Arrival(_start(table, file, contents), contents, started=True)


def _start(table: Table, file: ServerFile, saved: SavedCampaign) -> int:
    """A file can name any channel, so only Manage Server, who may give any away, has the file's taken up."""
    gms = [read_id(member, "a member") for member in saved.gms]
    channels = [read_id(channel, "a channel") for channel in saved.channels]
    if not table.call.manages:
        gms.append(table.member)
    number = int(add_campaign(table, saved.name, dict.fromkeys(gms)).id)
    if table.call.manages and file.server and not is_foreign(table, file):
        for channel in channels:
            if table.records.get(CampaignChannel, str(channel)) is None:
                play_in(table, channel, number)
    return number


def _pass_over_what_is_here(table: Table, arrival: Arrival) -> None:
    """Leaves in the arrival's contents only the names that this campaign lacks."""
    contents = arrival.contents
    here = {(fold(character.name), character.npc): character for character in table.records.all(Character).values()}
    characters, templates = [], []
    for saved in contents.characters:
        if character := here.get((fold(saved.name), saved.npc)):
            arrival.passed_over.append(named(character))
        else:
            characters.append(saved)
    for sheet in contents.bestiary:
        if template := table.records.get(Template, fold(sheet.name)):
            arrival.passed_over.append(f"the bestiary's {template.name}")
        else:
            templates.append(sheet)
    contents.characters, contents.bestiary = characters, templates


def _check_room(table: Table, held: list[Contents]) -> None:
    """Refuses what would pass the server's limits, before any sheet is read."""
    check_room_for(table, sum(len(contents.characters) for contents in held))
    templates = table.count_on_server(Template) + sum(len(contents.bestiary) for contents in held)
    limits.check_room(templates, limits.TEMPLATES, "bestiary sheets a server", "/bestiary remove")


def _add_characters(table: Table, saved: list[OwnedCharacter]) -> None:
    """A member who already plays someone in a game keeps them active."""
    active_first = sorted(saved, key=lambda character: not character.active)
    restored = [_restore(table, character) for character in paced(active_first)]
    added = add_characters(table, restored, from_file=True)
    for character in added:
        if character.owner:
            seat(table, character.owner, character, active=False)
    for character in added:
        if character.lent_to:
            seat(table, character.lent_to, character, active=False)


def _restore(table: Table, saved: OwnedCharacter) -> AnyCharacter:
    if saved.npc != (saved.owner is None):
        raise Refusal(f"{quote(saved.name)} must have an `owner` or be an `npc`, and not both.")
    owner = None if saved.owner is None else read_id(saved.owner, "a member")
    character = restore_character(table, saved, owner)
    if not saved.lent_to:
        return character
    if character.npc:
        raise Refusal(f"{quote(saved.name)} is an NPC, and so cannot have `lent_to`.")
    return character.updated(lent_to=read_id(saved.lent_to, "a member"))


def _add_templates(table: Table, saved: list[SavedTemplate]) -> None:
    for sheet in paced(saved):
        template = restore_template(table, sheet)
        if table.records.get(Template, template.id) not in (None, template):
            raise Refusal(f"The file has two bestiary sheets called {quote(template.name)}. Rename one.")
        table.records.put(template)


def _add_settings(table: Table, saved: SavedSettings, *, channels: bool) -> list[str]:
    """Fills in only what is not set here, and returns what differed."""
    rules = {name: _read_rule(table, name, str(value)) for name, value in saved.rules.items()}
    system = game_named(table, saved.system).key if saved.system else None
    given = saved.channel_systems if channels else {}
    games = {str(read_id(channel, "a channel")): game_named(table, key).key for channel, key in given.items()}
    own = table.settings
    merged = own.updated(
        system=own.system or system, channel_systems=games | own.channel_systems, rules=rules | own.rules
    )
    if merged != own:
        table.records.put(merged)
    kept = [name for name, value in rules.items() if merged.rules[name] != value]
    if not games.items() <= merged.channel_systems.items():
        kept.append("a channel's game")
    if system and system != merged.system:
        kept.append("the game")
    return kept


def _read_rule(table: Table, name: str, value: str) -> str:
    rule = table.library.house_rules.get(name)
    if rule is None or value not in rule.values:
        raise Refusal(f"{quote(name)} set to {quote(value)} is no house rule. `/setup show` lists them.")
    return value
