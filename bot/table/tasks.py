"""Finding tasks, among those that the caller may know of, and saying how far they have come."""

from bot.table import visibility
from bot.table.records import Task
from bot.table.scope import Scope
from engine.reading.intervals import time_spent
from engine.text import counted, find_one, fold


def is_public(scope: Scope, task: Task) -> bool:
    """Whether everyone in this channel may know of it."""
    return task.channels is None or any(visibility.appeared_here(scope, channel) for channel in task.channels)


def public_tasks(scope: Scope) -> list[Task]:
    return [task for task in _by_name(scope) if is_public(scope, task)]


def known_tasks(scope: Scope) -> dict[str, Task]:
    """The tasks that the caller knows of, by what they call them.

    Of several with one name, this channel's keeps it and the others are numbered.
    """
    known, taken = {}, set()
    for task in _by_name(scope):
        if scope.gm or task.owner == scope.member or is_public(scope, task):
            name, number = task.name, 1
            while fold(name) in taken:
                number += 1
                name = f"{task.name} ({number})"
            taken.add(fold(name))
            known[name] = task
    return known


def find_task(scope: Scope, typed: str) -> Task:
    known = known_tasks(scope)
    return known[find_one(typed, known, "task", "Begin one with `/extended start`.")]


def made_public(scope: Scope, task: Task) -> Task:
    """The task, once it has appeared in this channel."""
    if task.channels is None or is_public(scope, task):
        return task
    return task.updated(channels=(*task.channels, scope.call.channel))


def _by_name(scope: Scope) -> list[Task]:
    tasks = scope.records.all(Task).values()
    return sorted(tasks, key=lambda task: (fold(task.name), not is_public(scope, task), task.finished, task.id))


def progress(task: Task) -> str:
    text = f"Progress {task.progress}/{task.threshold}"
    return f"{text} · Complete" if task.finished else text


def effort(task: Task) -> str:
    if not task.rolls:
        return ""
    rolls = counted(task.rolls, "roll")
    if task.interval:
        return f"{time_spent(task.interval, task.rolls)} spent, in {rolls}"
    return rolls
