"""Extended tests. Each system supplies only what a roll is worth."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from discord import app_commands
from discord.ext.commands import GroupCog

from bot.commands.command import at_table
from bot.commands.option_types import FreeText, Number, Suggested
from bot.commands.rolls import read_once
from bot.commands.shared_options import Faces, Own, Roll
from bot.commands.suggestions import among
from bot.layouts.rolls import side
from bot.replies.blocks import heading, hint, lines
from bot.replies.reply import Reply
from bot.replies.text import bold, dotted, prose
from bot.table import limits
from bot.table.characters import read_name
from bot.table.records.tasks import Task
from bot.table.table import Table
from engine.refusal import Refusal
from engine.text import clean, counted, find_one, fold, quote

_INTERVAL = re.compile(
    r"(?:(\d+(?:\.\d+)?) ?|an? |one )?(second|minute|hour|day|week|month|year|turn|round)s?", re.IGNORECASE
)


def _tasks(table: Table, typed: str, _others: Mapping[str, Any]) -> list[str]:
    return among(typed, (task.name for task in table.records.all(Task).values()))


TaskName = Annotated[str, Suggested("Which task", _tasks)]


class Extended(GroupCog, name="extended", description="Tasks that take many rolls"):
    @app_commands.command()
    @at_table()
    def start(
        self,
        table: Table,
        name: Annotated[str, FreeText("What is being done", limits.NAME_LENGTH)],
        threshold: Annotated[int, Number("The progress that completes it", 1, limits.AMOUNT)],
        interval: Annotated[str, FreeText("How long each roll takes: 1 hour", limits.NAME_LENGTH)] = "",
    ) -> Reply:
        """Start a task that anyone at the table can work on"""
        name = read_name(name, "task's name")
        same = table.records.get(Task, fold(name))
        if same and same.progress < same.threshold:
            raise Refusal(f"{quote(same.name)} is already under way. Roll for it with `/extended roll`.")
        table.records.put(task := Task(fold(name), name, threshold, clean(interval)))
        limits.check_room(len(table.records.all(Task)), limits.TASKS, "tasks a server", "/extended end")
        each = task.interval and f"Each roll takes {task.interval}."
        return Reply(lines(heading(f"{name} · {_progress(task)}"), each, hint("Work on it with `/extended roll`.")))

    @app_commands.command()
    @at_table()
    def roll(self, table: Table, name: TaskName, dice: Roll, character: Own = None, faces: Faces = None) -> Reply:
        """Work on a task for one interval"""
        task = _find(table, name)
        if task.progress >= task.threshold:
            raise Refusal(f"{quote(task.name)} is already finished. Begin another with `/extended start`.")
        reading = read_once(table, dice, table.characters.controlled_one(character) if character else None)
        table.take_faces(faces)
        byline = reading.byline(by_name=bool(character))
        result = reading.test.roll("applied", byline)
        task = task.updated(progress=min(task.threshold, task.progress + result.progress), rolls=task.rolls + 1)
        table.records.put(task)
        who = dotted(byline.who, byline.italic_label)
        return Reply(
            lines(heading(f"{task.name} · {_progress(task)}"), _effort(task), side(result, who)), result.buttons
        )

    @app_commands.command(name="list")
    @at_table()
    def list_(self, table: Table) -> Reply:
        """The tasks on this server"""
        tasks = [task for _, task in sorted(table.records.all(Task).items())]
        rows = [dotted(bold(task.name), _progress(task), _effort(task)) for task in tasks]
        if not rows:
            return Reply(lines(prose("There are no tasks. Begin one with `/extended start`.")))
        return Reply(lines(heading("Tasks"), *rows))

    @app_commands.command()
    @at_table()
    def end(self, table: Table, name: TaskName) -> Reply:
        """Put a task away, finished or not"""
        task = _find(table, name)
        table.records.drop(Task, task.id)
        return Reply(lines(heading(f"{task.name} ends"), dotted(_progress(task), _effort(task))))


def _find(table: Table, typed: str) -> Task:
    tasks = table.records.all(Task)
    return tasks[
        fold(find_one(typed, (task.name for task in tasks.values()), "task", "Begin one with `/extended start`."))
    ]


def _progress(task: Task) -> str:
    progress = f"Progress {task.progress}/{task.threshold}"
    return f"{progress} · Complete" if task.progress >= task.threshold else progress


def _effort(task: Task) -> str:
    if not task.rolls:
        return ""
    if not task.interval:
        return counted(task.rolls, "roll")
    if found := _INTERVAL.fullmatch(task.interval):
        length = task.rolls * float(found[1] or 1)
        unit = found[2].lower() if length == 1 else f"{found[2].lower()}s"
        return f"{length:g} {unit} spent, in {counted(task.rolls, 'roll')}"
    return f"{task.rolls} × {task.interval} spent"
