"""Writing out as much of a server as the caller runs, in files that can each be imported."""

import zlib
from typing import NamedTuple

from msgspec.structs import asdict

from bot.exports.bounded_json import MOST_ENTRIES
from bot.exports.formats import (
    Contents,
    OwnedCharacter,
    SavedCampaign,
    SavedSettings,
    SavedTemplate,
    ServerFile,
    write_file,
    write_part,
)
from bot.exports.saved_characters import save_character, save_template
from bot.table.call import Rank
from bot.table.campaigns import channels_of
from bot.table.characters.roster import in_order
from bot.table.pacing import paced_on_loop
from bot.table.pending import FIRST_CAMPAIGN
from bot.table.records import AnyCharacter, Campaign, Character, Macros, Template
from bot.table.table import Table
from engine.refusal import Refusal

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
