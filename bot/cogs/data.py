"""A server's data: erasing a member's or all of it for good, and exporting and importing its campaigns."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

from discord.ext.commands import GroupCog

from bot.commands.handlers import Offered, check_confirmation, on_offer, on_press, slash_command
from bot.commands.option_types import Attachment
from bot.exports.formats import MOST_ENTRIES, Contents, ServerFile, read_file, read_id, read_part
from bot.exports.saved_characters import importing
from bot.exports.saved_servers import Arrival, ServerExport, import_campaigns, is_foreign
from bot.replies.reply import Action, Body, Button, File, Line, Reply, heading, hint, lines, small
from bot.replies.spans import Reference, bold, dotted, joined, listed, say
from bot.rolls.macros import macros_of, read_macro_name, set_macros
from bot.storage.erasure.extent import Erasure
from bot.table import limits
from bot.table.call import Press, Rank, Upload
from bot.table.campaigns import channels_of
from bot.table.pacing import paced
from bot.table.pending import FIRST_CAMPAIGN
from bot.table.personal_data import characters_of_member, erase_member
from bot.table.records import Campaign, Character
from bot.table.table import Table
from bot.table.visibility import named
from engine.reading.rolls.requests import read_request
from engine.refusal import Refusal, listing
from engine.text import counted, fold, quote
from migrations.from_0002.macros import with_modifiers

_LARGE_BYTES = 250_000
_LARGE_FILES = ThreadPoolExecutor(1, "import")
"""One at a time, which bounds the memory. Smaller files go past this queue."""
_BREATHER_SECONDS = 0.4
"""Before a large file, so that the last is saved first: a busy thread slows the writer, which all servers share."""


class ForgetMe(Action, frozen=True, tag="forget-me"):
    pass


class EraseServer(Action, frozen=True, tag="erase-server"):
    pass


class NextFile(Action, frozen=True, tag="export"):
    number: int
    start: int
    fingerprint: int


class ServerData(GroupCog, name="data", description="This server's data, and your own"):
    @slash_command()
    def forget_me(self, table: Table) -> Reply:
        """Erase your characters, macros and history on this server"""
        names = listed(map(named, characters_of_member(table)))
        body = lines(
            heading("Erase your data on this server?"),
            say(joined(["That is your macros, rolls and history", names], ", and "), ". There is no undo."),
            hint("`/character export` keeps a copy. NPCs stay."),
        )
        return Reply(body, [table.offer("Confirm", ForgetMe(), "danger")], private=True)

    @on_offer(ForgetMe)
    async def confirm_forget_me(self, table: Table, offered: Offered[ForgetMe]) -> Reply:
        check_confirmation(table, offered)
        await erase_member(table)
        return Reply(lines(heading("Your data on this server is erased")), private=True)

    @slash_command(Rank.MANAGER)
    def erase_server(self, table: Table) -> Reply:
        """Erase everything that Tallybones keeps for this server"""
        body = lines(
            heading("Erase everything on this server?"),
            f"{counted(table.count_on_server(Character), 'character')}, and all macros, settings and history.",
            "There is no undo.",
            hint("`/data export` keeps a copy."),
        )
        return Reply(body, [table.offer("Confirm", EraseServer(), "danger")], private=True)

    @on_offer(EraseServer)
    def confirm_erase_server(self, table: Table, offered: Offered[EraseServer]) -> Reply:
        table.require(Rank.MANAGER)
        check_confirmation(table, offered)
        table.entry.erasure = Erasure()
        return Reply(lines(heading("This server's data is erased")), private=True)

    @slash_command(Rank.GM)
    async def export(self, table: Table) -> Reply:
        """Save the campaigns that you run as a file: characters, bestiary, macros and settings"""
        return await _export(ServerExport(table), number=1, start=0)

    @on_press(NextFile)
    async def next_file(self, table: Table, action: NextFile, _press: Press) -> Reply:
        table.require(Rank.GM)
        export = ServerExport(table)
        if export.fingerprint != action.fingerprint:
            raise Refusal("The server has changed since the last file. Start again with `/data export`.")
        return await _export(export, action.number, action.start)

    @slash_command(Rank.GM)
    async def import_(
        self, table: Table, file: Annotated[Upload, Attachment("A file from /data export", limits.SERVER_FILE_BYTES)]
    ) -> Reply:
        """Add what a server's file has and this server lacks"""
        # A large file takes seconds. The server's lock is held meanwhile, so the thread has the table to itself.
        threads = _LARGE_FILES if file.size > _LARGE_BYTES else None
        outcome = await asyncio.get_running_loop().run_in_executor(threads, _try_import, table, file.content)
        if isinstance(outcome, str):
            raise Refusal(outcome)
        return outcome


# Exporting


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


# Importing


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
    sheets = sum(len(contents.characters) + len(contents.bestiary) for contents in (file, *file.campaigns))
    if sheets + len(file.macros) > MOST_ENTRIES:
        raise Refusal(f"A file holds up to {MOST_ENTRIES:,} characters, bestiary sheets and members' macros. Split it.")
    arrivals, barred = import_campaigns(table, file)
    macros, notes = _import_macros(table, file)
    if barred:
        why = f"You are not a GM of {listing(barred)}"
        if not arrivals:
            raise Refusal(f"{why}. Ask one who is, or rename that campaign in the file.")
        notes.append(f"{why}, so that part was passed over.")
    if is_foreign(table, file) and any(arrival.contents.settings.channel_systems for arrival in arrivals):
        notes.append(hint("The other server's channels had games of their own. `/setup system` sets one here."))
    _guard_undo(table, arrivals)
    table.entry.visibility = "npc"
    title = f"Imported {_amounts([arrival.contents for arrival in arrivals], macros)}"
    if not table.records.pending:
        title = "Nothing was missing"
    return Reply(lines(heading(title), *(_show_arrival(table, arrival) for arrival in arrivals), *notes), private=True)


def _import_macros(table: Table, file: ServerFile) -> tuple[int, list[Line | str | None]]:
    """Returns how many were added, and notes on those that were not."""
    members = [read_id(member, "a member") for member in file.macros]
    notes: list[Line | str | None] = []
    if table.rank_in(FIRST_CAMPAIGN) < Rank.GM and set(members) - {table.member}:
        members = [member for member in members if member == table.member]
        notes.append(small("Other members' macros were left out: they belong to the whole server."))
    added = offered = 0
    for member in paced(members):
        rolls = read_part(dict[str, str], file.macros[str(member)], f"macros.{member}")
        if file.version < 3:
            rolls = with_modifiers(rolls)
        offered += len(rolls)
        added += _add_macros(table, member, rolls)
    if added < offered:
        notes.append(small(f"Passed over, as already here by name: {counted(offered - added, 'macro')}."))
    return added, notes


def _add_macros(table: Table, member: int, rolls: dict[str, str]) -> int:
    """Adds those whose names the member has not used, and returns how many."""
    limits.check_room(len(rolls), limits.MACROS, "macros a member", "/macro delete")
    own = macros_of(table, member)
    taken = set(map(fold, own))
    added: dict[str, tuple[str, str]] = {}
    for typed, text in rolls.items():
        if fold(typed) in taken:
            continue
        with importing(f"The macro {quote(typed)}"):
            name, roll = read_macro_name(table, typed, stored=True), str(read_request(text))
        if added.setdefault(fold(name), (name, roll))[1] != roll:
            raise Refusal(f"The file gives a member two macros called {quote(name)}. Rename one.")
    if added:
        set_macros(table, member, {**own, **dict(added.values())})
    return len(added)


def _guard_undo(table: Table, arrivals: list[Arrival]) -> None:
    """This campaign's other GMs must not reach into another by undoing the import."""
    if any(arrival.campaign != table.campaign for arrival in arrivals):
        if table.call.manages:
            table.require(Rank.MANAGER)
        else:
            table.entry.undoable = False


def _show_arrival(table: Table, arrival: Arrival) -> Body:
    notes = []
    if arrival.passed_over:
        notes.append(small(say("Passed over, as already here by name: ", listed(arrival.passed_over, most=20), ".")))
    if arrival.kept:
        notes.append(small(f"It keeps its own setting for {listing(arrival.kept, 'and')}."))
    campaign = table.records.get(Campaign, str(arrival.campaign))
    if campaign is None:
        return lines(*notes)
    where = listed(Reference("channel", channel) for channel in channels_of(table, arrival.campaign))
    if not where:
        notes.append(hint("It has no channel yet. Use `/campaign join` where you will play it."))
    title = say("New campaign " if arrival.started else "Into ", bold(campaign.name))
    return lines(dotted(title, _amounts([arrival.contents], 0), where), *notes)


def _amounts(held: list[Contents], macros: int) -> str:
    counts = {
        "character": sum(len(contents.characters) for contents in held),
        "bestiary sheet": sum(len(contents.bestiary) for contents in held),
        "macro": macros,
    }
    return listing((counted(count, what) for what, count in counts.items() if count), "and") or "no characters"
