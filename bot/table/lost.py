"""A lost reply must not double the damage: the same command, typed again within a minute, shows the first result."""

from hashlib import sha256

from bot.table.call import Call
from bot.table.markdown import lines
from bot.table.records import LostReply, Undelivered
from bot.table.reply import Button, Reply
from bot.table.table import Table

SECONDS = 60
_KEPT = 20


def remember(table: Table, reply: Reply) -> None:
    buttons = tuple((button.label, button.id) for button in reply.buttons)
    _keep(table, [*_waiting(table), LostReply(_digest(table.call), table.now, reply.text, reply.private, buttons)])


def recall(table: Table) -> Reply | None:
    """The reply that this command has already had. It is handed over once, so a third try applies afresh."""
    if table.records.get(Undelivered, str(table.member)) is None:
        return None
    waiting, digest = _waiting(table), _digest(table.call)
    lost = next((reply for reply in waiting if reply.typed == digest), None)
    if lost or not waiting:
        _keep(table, [reply for reply in waiting if reply is not lost])
    if lost is None:
        return None
    note = "-# Already done: the first reply was lost."
    return Reply(lines(lost.text, note), [Button(*button) for button in lost.buttons], lost.private, summary="")


def _waiting(table: Table) -> list[LostReply]:
    undelivered = table.records.get(Undelivered, str(table.member))
    return [reply for reply in undelivered.replies if table.now - reply.at <= SECONDS] if undelivered else []


def _keep(table: Table, replies: list[LostReply]) -> None:
    if replies:
        table.records.put(Undelivered(str(table.member), tuple(replies[-_KEPT:])))
    else:
        table.records.drop(Undelivered, str(table.member))


def _digest(call: Call) -> str:
    return sha256(repr((call.channel, call.typed)).encode()).hexdigest()[:32]
