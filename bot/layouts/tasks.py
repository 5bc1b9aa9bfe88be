"""How a task reads."""

from bot.table.records.tasks import Task
from engine.intervals import time_spent
from engine.text import counted


def progress(task: Task) -> str:
    text = f"Progress {task.progress}/{task.threshold}"
    return f"{text} · Complete" if task.finished else text


def effort(task: Task) -> str:
    if not task.rolls:
        return ""
    rolls = counted(task.rolls, "roll")
    return f"{time_spent(task.interval, task.rolls)} spent, in {rolls}" if task.interval else rolls
