"""Looking back: the journal entry by entry, and a recap of the last stretch of play as the players may know it."""

from collections.abc import Sequence
from typing import Annotated

from discord.ext.commands import Cog

from bot.commands.handlers import on_press, share_button, slash_command
from bot.commands.option_types import Suggested, suggest_known
from bot.layouts.tracker_layout import tracker
from bot.replies.reply import Action, Body, Button, Line, Reply, bullet, heading, lines, small
from bot.replies.spans import DOT, Bar, Reference, Text, bold, dotted, listed, mention, parts_of, say, struck
from bot.storage.entry import Entry
from bot.storage.journal_queries import NEWEST
from bot.table import visibility
from bot.table.call import Press
from bot.table.characters.roster import in_order
from bot.table.journal.stretch import Stretch, last_stretch
from bot.table.records import AnyCharacter, Character
from bot.table.table import Table
from bot.table.tasks import progress, public_tasks
from bot.table.visibility import in_view, named
from engine.text import counted, shorten

_ENTRIES_A_PAGE = 10
_MOST_RECAP_ROWS = 12
_CHANGES_LENGTH = 150


class HistoryPage(Action, frozen=True, tag="history"):
    character: str
    """Empty for everyone's."""
    before: int


class History(Cog):
    @slash_command()
    async def history(
        self,
        table: Table,
        character: Annotated[str | None, Suggested("Only this character's", suggest_known)] = None,
    ) -> Reply:
        """The table's rolls and changes, newest first"""
        return await _history_page(table, table.characters.find(character) if character else None, NEWEST)

    @on_press(HistoryPage)
    async def turn_page(self, table: Table, page: HistoryPage, _press: Press) -> Reply:
        character = table.character_or_refuse(page.character) if page.character else None
        return await _history_page(table, character, page.before, in_place=True)

    @slash_command()
    async def recap(self, table: Table) -> Reply:
        """The last stretch of play: fights, who fell, wounds, changes and open tasks"""
        stretch = await last_stretch(table)
        party = in_order(in_view(table.records.all(Character).values(), fact="sheet"))
        party.sort(key=lambda character: character.id not in stretch.before)
        sections = {
            "Fights": _fights(table, stretch),
            "Who fell": [listed(reversed(stretch.fallen.values()), most=20)],
            "How things stand": [_standing(table, character) for character in party],
            "Sheets and counters": [_changes(table, stretch, character) for character in party],
            "Open tasks": [dotted(task.name, progress(task)) for task in public_tasks(table) if not task.finished],
        }
        sections = {title: list(filter(None, rows)) for title, rows in sections.items() if any(rows)}
        if not sections:
            return Reply(lines(heading("Recap"), "There is nothing to tell yet."), private=True)
        # Share posts one message, so the lists are cut until that holds them.
        for most in range(_MOST_RECAP_ROWS, 0, -1):
            body = lines(_title(table, stretch), *(_section(title, rows, most) for title, rows in sections.items()))
            if len(table.call.paginate(body)) == 1:
                break
        return Reply(visibility.for_players(table, body), share_button(table), private=True)


# History


async def _history_page(table: Table, character: AnyCharacter | None, before: int, *, in_place: bool = False) -> Reply:
    key, title = "", heading("History")
    if character:
        key, title = character.id, heading(named(character), "'s history")
    entries = await table.journal.history(
        visibility.entries_seen(table, character), character=key, before=before, most=_ENTRIES_A_PAGE + 1
    )
    body, shown = lines(title), 0
    for entry in entries[:_ENTRIES_A_PAGE]:
        longer = lines(body, _history_row(table, entry))
        if shown and len(table.call.paginate(longer)) > 1:
            break
        body, shown = longer, shown + 1
    if not entries:
        body = lines(body, "Nothing yet.")
    buttons = []
    if before != NEWEST:
        buttons.append(Button("Newest", HistoryPage(key, NEWEST).id))
    if shown < len(entries):
        buttons.append(Button("Older", HistoryPage(key, entries[shown - 1].revision).id))
    return Reply(body, buttons, private=True, in_place=in_place)


def _history_row(table: Table, entry: Entry) -> Body:
    summary = visibility.summary_seen(table, entry)
    notes: list[Text] = [Reference("time", entry.at), mention(entry.member)]
    if entry.visibility != "public":
        notes.append("private")
    if entry.undone:
        summary = struck(summary)
        notes.append("undone")
    return lines(summary, small(*notes))


# Recap


def _title(table: Table, stretch: Stretch) -> Body:
    campaign = table.named_campaign
    since = say("Since ", Reference("time", stretch.since)) if stretch.since else ""
    return lines(heading(dotted("Recap", campaign.name if campaign else "")), small(since))


def _section(title: str, rows: Sequence[Text], most: int) -> Body:
    more = small(f"and {len(rows) - most} more") if len(rows) > most else None
    return lines(heading(title), *map(bullet, rows[:most]), more)


def _fights(table: Table, stretch: Stretch) -> list[Text]:
    rows: list[Text] = [f"A fight of {counted(rounds, 'round')}" for rounds in stretch.fights]
    if fight := table.fight:
        rows.append(f"A fight is under way, in round {fight.order.round}")
    return rows


def _standing(table: Table, character: AnyCharacter) -> Text:
    """What its tracker says that a fresh one would not. Unlike a glance, that includes what has been spent."""
    game = table.game_of(character)
    fresh = character.updated(tracker=game.tracker_type(), conditions=())
    if character == fresh:
        return ""
    usual = _facts_in(game.show_tracker(fresh))
    facts = [fact for fact in _facts_in(tracker(table, character)) if fact not in usual]
    if not facts:
        return ""
    return dotted(bold(named(character)), *facts)


def _facts_in(body: Body) -> list[Text]:
    """A tracker's words, without its boxes and its small print."""
    facts: list[Text] = []
    for line in body:
        if isinstance(line, Line) and line.style == "plain" and not isinstance(line.text, Bar):
            facts += parts_of(line.text, DOT)
    return facts


def _changes(table: Table, stretch: Stretch, character: AnyCharacter) -> Text:
    before, changes = stretch.earliest.get(character.id, character), []
    if stretch.before.get(character.id, character) is None:
        changes.append("new")
    if before.name != character.name:
        changes.append(f"was {before.name}")
    if before.sheet != character.sheet:
        game = table.game_of(character)
        was, now = game.write_sheet(before.sheet), game.write_sheet(character.sheet)
        if gained := ", ".join(trait for trait in now if trait not in was):
            changes.append(f"now {gained}")
        if lost := ", ".join(trait for trait in was if trait not in now):
            changes.append(f"was {lost}")
    changes += _counters(before, character)
    if not changes:
        return ""
    return dotted(bold(named(character)), shorten(" · ".join(changes), _CHANGES_LENGTH))


def _counters(earlier: AnyCharacter, character: AnyCharacter) -> list[str]:
    before, changed = {counter.name: counter.value for counter in earlier.counters}, []
    for counter in character.counters:
        if counter.name not in before:
            changed.append(f"{counter.name} {counter.value}")
        elif counter.value != before[counter.name]:
            changed.append(f"{counter.name} {before[counter.name]} → {counter.value}")
    return changed
