"""Extended tests. Each system supplies only what a roll is worth."""

from typing import Annotated

from discord.ext.commands import GroupCog

from bot.commands.handlers import Offered, on_offer, slash_command
from bot.commands.option_types import FreeText, Number, Own, SuggestedName
from bot.layouts.roll_layout import side, what_was_rolled
from bot.replies.reply import Action, Reply, heading, hint, lines
from bot.replies.spans import Reference, Text, bold, dotted, prose, say
from bot.rolls.sequels import carry_on, check_may_revise, revised
from bot.rolls.typed_rolls import RealDice, Roll, read_once
from bot.table import limits
from bot.table.characters.newcomers import read_name
from bot.table.records import Task
from bot.table.rolls import Result, Revision
from bot.table.table import Table
from bot.table.tasks import effort, find_task, is_public, known_tasks, made_public, progress
from engine.reading.intervals import read_interval
from engine.refusal import Refusal
from engine.text import fold, quote

TaskName = Annotated[str, SuggestedName("Which task", known_tasks)]


class TaskRoll(Action, frozen=True, tag="task-roll"):
    """A roll for a task, which its roller may still change."""

    task: str
    revision: Revision
    worth: int
    """What it has added so far."""
    who: Text
    character: str | None
    first: int


class Extended(GroupCog, name="extended", description="Tasks that take many rolls"):
    @slash_command()
    def start(
        self,
        table: Table,
        name: Annotated[str, FreeText("What is being done", limits.NAME_LENGTH)],
        threshold: Annotated[int, Number("The progress that completes it", 1, limits.AMOUNT)],
        interval: Annotated[str, FreeText("How long each roll takes: 1 hour", limits.NAME_LENGTH)] = "",
    ) -> Reply:
        """Start a task that anyone at the table can work on"""
        name = read_name(name, "task's name")
        namesakes = [task for task in known_tasks(table).values() if fold(task.name) == fold(name)]
        for same in namesakes:
            if not same.finished:
                raise Refusal(f"{quote(same.name)} is already under way. Roll for it with `/extended roll`.")
            table.records.drop(Task, same.id)
        task = Task(f"{table.call.id:x}", name, threshold, read_interval(interval), channels=(), owner=table.member)
        table.records.put(made_public(table, task))
        limits.check_room(len(table.records.all(Task)), limits.TASKS, "tasks a campaign", "/extended end")
        each = task.interval and f"Each roll takes {task.interval}."
        return Reply(lines(heading(f"{name} · {progress(task)}"), each, hint("Work on it with `/extended roll`.")))

    @slash_command()
    def roll(self, table: Table, name: TaskName, dice: Roll, character: Own = None, faces: RealDice = None) -> Reply:
        """Work on a task for one interval"""
        task = _unfinished(find_task(table, name))
        reading = read_once(table, dice, table.characters.controlled_if_named(character))
        table.take_faces(faces)
        byline = reading.byline(by_name=bool(character))
        result = reading.test.roll("applied", byline)
        task = task.advanced(result.progress).updated(rolls=task.rolls + 1)
        roller = reading.character.id if reading.character and byline.who else None
        table.entry.meaning = task.id, reading.character and reading.character.id, dice.casefold().split(), faces
        return _worked_on(table, task, result, dotted(byline.who, byline.italic_label), roller, table.call.id)

    @on_offer(TaskRoll)
    async def revise(self, table: Table, offered: Offered[TaskRoll]) -> Reply:
        roll = offered.data
        series = await carry_on(table, offered.entry, roll.first)
        await check_may_revise(table, series, series.first.member, roll.character)
        task = table.records.get(Task, roll.task)
        if task is None:
            raise Refusal("That task has since ended.")
        result = revised(table, roll.revision)
        task = _unfinished(task).advanced(result.progress - roll.worth)
        return _worked_on(table, task, result, roll.who, roll.character, roll.first)

    @slash_command()
    def list_(self, table: Table) -> Reply:
        """The tasks that you know of"""
        tasks = known_tasks(table)
        if not tasks:
            return Reply(lines(prose("There are no tasks. Begin one with `/extended start`.")))
        rows = [dotted(bold(name), progress(task), effort(task), _where(table, task)) for name, task in tasks.items()]
        private = not all(is_public(table, task) for task in tasks.values())
        return Reply(lines(heading("Tasks"), *rows), private=private)

    @slash_command()
    def end(self, table: Table, name: TaskName) -> Reply:
        """Put a task away, finished or not"""
        task = find_task(table, name)
        table.records.drop(Task, task.id)
        body = lines(heading(f"{task.name} ends"), dotted(progress(task), effort(task)))
        return Reply(body, private=not is_public(table, task))


def _unfinished(task: Task) -> Task:
    if task.finished:
        raise Refusal(f"{quote(task.name)} is already finished. Begin another with `/extended start`.")
    return task


def _worked_on(table: Table, task: Task, result: Result, who: Text, character: str | None, first: int) -> Reply:
    """Keeps the task as the roll has left it. `first` is the entry in which the roll was made."""
    table.records.put(made_public(table, task))
    buttons = list(result.buttons)
    if (revision := result.revision) and not task.finished:
        roll = TaskRoll(task.id, revision, result.progress, who, character, first)
        buttons.insert(0, table.offer(revision.label, roll, revision.style))
    title = f"{task.name} · {progress(task)}"
    return Reply(
        lines(heading(title), effort(task), side(result, who)),
        buttons,
        summary=dotted(title, who, result.verdict, what_was_rolled(result)),
    )


def _where(table: Table, task: Task) -> Text:
    """The channel of a task that is not known in this one."""
    if task.channels and not is_public(table, task):
        return say("in ", Reference("channel", task.channels[0]))
    return ""
