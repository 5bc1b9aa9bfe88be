"""Exporting and importing a server's campaigns."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

from discord.ext.commands import Cog

from bot.commands.buttons import on_press
from bot.commands.command import at_table
from bot.commands.groups import group
from bot.commands.macros import macros_of, read_macro_name, set_macros
from bot.commands.option_types import Attachment
from bot.exports.characters import importing
from bot.exports.formats import Contents, ServerFile, read_file, read_id
from bot.exports.reading import MOST_ENTRIES, read_part
from bot.exports.server_export import ServerExport
from bot.exports.server_import import Arrival, import_campaigns, is_foreign
from bot.replies.actions import Action
from bot.replies.blocks import Body, heading, hint, lines, small
from bot.replies.reply import Button, File, Reply
from bot.replies.text import Reference, bold, dotted, listed, say
from bot.table import limits
from bot.table.call import Press, Rank, Upload
from bot.table.campaigns import channels_of
from bot.table.pacing import paced
from bot.table.pending_records import FIRST_CAMPAIGN
from bot.table.records.campaigns import Campaign
from bot.table.table import Table
from engine.dice.request import read_request
from engine.refusal import Refusal, listing
from engine.text import counted, fold, quote

_LARGE_BYTES = 250_000
_LARGE_FILES = ThreadPoolExecutor(1, "import")
"""One at a time, which bounds the memory. Smaller files go past this queue."""
_BREATHER_SECONDS = 0.4
"""Before a large file, so that the last is saved first: a busy thread slows the writer, which all servers share."""


class NextFile(Action, frozen=True, tag="export"):
    number: int
    start: int
    fingerprint: int


class ServerFiles(Cog):
    data = group("data")

    @data.command(name="export")
    @at_table(Rank.GM)
    async def export_server(self, table: Table) -> Reply:
        """Save the campaigns that you run as a file: characters, bestiary, macros and settings"""
        return await _export(ServerExport(table), number=1, start=0)

    @on_press(NextFile)
    async def next_file(self, table: Table, action: NextFile, _press: Press) -> Reply:
        table.require(Rank.GM)
        export = ServerExport(table)
        if export.fingerprint != action.fingerprint:
            raise Refusal("The server has changed since the last file. Start again with `/data export`.")
        return await _export(export, action.number, action.start)

    @data.command(name="import")
    @at_table(Rank.GM)
    async def import_server(
        self, table: Table, file: Annotated[Upload, Attachment("A file from /data export", limits.SERVER_FILE_BYTES)]
    ) -> Reply:
        """Add all that is in a server's file, or nothing"""
        # A large file takes seconds. The server's lock is held meanwhile, so the thread has the table to itself.
        threads = _LARGE_FILES if file.size > _LARGE_BYTES else None
        outcome = await asyncio.get_running_loop().run_in_executor(threads, _try_import, table, file.content)
        if isinstance(outcome, str):
            raise Refusal(outcome)
        return outcome


async def _export(export: ServerExport, number: int, start: int) -> Reply:
    file, content, rest = await export.write(start)
    held: list[Contents] = [file, *file.campaigns]
    notes = [small("NPCs are in it, so keep it from the players.")]
    if not export.whole:
        notes.append(small("It has only the campaigns that you run, and only your own macros."))
    name, buttons = "tallybones-server.json", []
    if rest or start:
        name = f"tallybones-server-{number}.json"
        notes.append(small(f"One file cannot hold it all, and this is file {number}. Import each, in order."))
    if rest:
        buttons.append(Button("Next file", NextFile(number + 1, rest, export.fingerprint).id, "primary"))
    campaigns = [campaign.name for campaign in file.campaigns]
    if campaigns and FIRST_CAMPAIGN in export.campaigns:
        campaigns.insert(0, "the first campaign")
    source = f"From {listing(campaigns, 'and')}." if campaigns else ""
    body = lines(heading(f"Exported {_amounts(held, sum(map(len, file.macros.values())))}"), source, *notes)
    return Reply(body, buttons, private=True, file=File(name, content))


def _try_import(table: Table, content: bytes) -> Reply | str:
    """A refusal leaves the thread as its words: its traceback would keep all that was read until a full collection."""
    if len(content) > _LARGE_BYTES:
        time.sleep(_BREATHER_SECONDS)
    try:
        return _import(table, content)
    except Refusal as refusal:
        return str(refusal)


def _import(table: Table, content: bytes) -> Reply:
    file = read_file(content, ServerFile)
    if len(file.macros) + sum(len(it.characters) + len(it.bestiary) for it in (file, *file.campaigns)) > MOST_ENTRIES:
        raise Refusal(f"A file holds up to {MOST_ENTRIES:,} characters, bestiary sheets and members' macros. Split it.")
    arrivals = import_campaigns(table, file)
    members = [read_id(member, "a member") for member in file.macros]
    allowed = [it for it in members if it == table.member or table.rank_in(FIRST_CAMPAIGN) >= Rank.GM]
    macros = sum(_add_macros(table, member, file.macros[str(member)]) for member in paced(allowed))
    _guard_undo(table, arrivals)
    table.entry.visibility = "npc"
    notes = []
    if allowed != members:
        notes.append(small("Other members' macros were left out: they belong to the whole server."))
    if is_foreign(table, file) and any(it.contents.settings.channel_systems for it in arrivals):
        notes.append(hint("The other server's channels had games of their own. `/setup system` sets one here."))
    title = heading(f"Imported {_amounts([it.contents for it in arrivals], macros)}")
    return Reply(lines(title, *(_show_arrival(table, it) for it in arrivals), *notes), private=True)


def _add_macros(table: Table, member: int, saved: object) -> int:
    rolls = read_part(dict[str, str], saved, f"macros.{member}")
    limits.check_room(len(rolls), limits.MACROS, "macros a member", "/macro delete")
    macros = {fold(name): (name, roll) for name, roll in macros_of(table, member).items()}
    for typed, text in rolls.items():
        with importing(f"The macro {quote(typed)}"):
            name, roll = read_macro_name(table, typed, stored=True), str(read_request(text))
        if macros.setdefault(fold(name), (name, roll))[1] != roll:
            raise Refusal(f"A member already has another macro called {quote(name)}. Rename it in the file.")
    set_macros(table, member, dict(macros.values()))
    return len(rolls)


def _guard_undo(table: Table, arrivals: list[Arrival]) -> None:
    """This campaign's other GMs must not reach into another by undoing the import."""
    if any(arrival.campaign != table.campaign for arrival in arrivals):
        if table.call.manages:
            table.require(Rank.MANAGER)
        else:
            table.entry.undoable = False


def _show_arrival(table: Table, arrival: Arrival) -> Body:
    kept = small(f"It keeps its own setting for {listing(arrival.kept, 'and')}." if arrival.kept else "")
    campaign = table.records.get(Campaign, str(arrival.campaign))
    if campaign is None:
        return lines(kept)
    where = listed(Reference("channel", channel) for channel in channels_of(table, arrival.campaign))
    title = say("New campaign " if arrival.started else "Into ", bold(campaign.name))
    advice = None if where else hint("It has no channel yet. Use `/campaign join` where you will play it.")
    return lines(dotted(title, _amounts([arrival.contents], 0), where), kept, advice)


def _amounts(held: list[Contents], macros: int) -> str:
    counts = {
        "character": sum(len(contents.characters) for contents in held),
        "bestiary sheet": sum(len(contents.bestiary) for contents in held),
        "macro": macros,
    }
    return listing((counted(count, what) for what, count in counts.items() if count), "and") or "no characters"
