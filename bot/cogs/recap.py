"""What happened last time, as the players may know it."""

from collections.abc import Sequence

from discord.ext.commands import Cog

from bot.commands.handlers import slash_command
from bot.layouts.tracker_layout import tracker
from bot.replies.reply import Body, Button, Line, Reply, Share, bullet, heading, lines, small
from bot.replies.spans import DOT, Bar, Reference, Text, bold, dotted, listed, parts_of, say
from bot.table import visibility
from bot.table.characters.roster import in_order
from bot.table.journal.stretch import Stretch, last_stretch
from bot.table.records import AnyCharacter, Character
from bot.table.table import Table
from bot.table.tasks import progress, public_tasks
from bot.table.visibility import in_view, named
from engine.text import counted, shorten

_MOST_ROWS = 12
_CHANGES_LENGTH = 150


class Recap(Cog):
    @slash_command()
    async def recap(self, table: Table) -> Reply:
        """The last stretch of play: fights, who fell, wounds, changes and open tasks"""
        stretch = await last_stretch(table)
        party = in_order(in_view(table.records.all(Character).values(), fact="sheet"))
        party.sort(key=lambda character: character.id not in stretch.before)
        fallen: list[Text] = []
        if stretch.fallen:
            fallen.append(listed(reversed(stretch.fallen.values()), most=20))
        standings = [_standing(table, character) for character in party]
        changes = [_changes(table, stretch, character) for character in party]
        sections = {
            "Fights": _fights(table, stretch),
            "Who fell": fallen,
            "How things stand": [row for row in standings if row],
            "Sheets and counters": [row for row in changes if row],
            "Open tasks": [dotted(task.name, progress(task)) for task in public_tasks(table) if not task.finished],
        }
        if not any(sections.values()):
            return Reply(lines(heading("Recap"), "There is nothing to tell yet."), private=True)
        # Share posts one message, so the lists are cut until that holds them.
        for most in range(_MOST_ROWS, 0, -1):
            body = lines(_title(table, stretch), *(_section(title, rows, most) for title, rows in sections.items()))
            if len(table.call.paginate(body)) == 1:
                break
        return Reply(visibility.for_players(table, body), [Button("Share", Share(table.member).id)], private=True)


def _title(table: Table, stretch: Stretch) -> Body:
    campaign = table.named_campaign
    since = say("Since ", Reference("time", stretch.since)) if stretch.since else ""
    return lines(heading(dotted("Recap", campaign.name if campaign else "")), small(since))


def _section(title: str, rows: Sequence[Text], most: int) -> Body:
    if not rows:
        return ()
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
