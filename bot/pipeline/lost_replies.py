"""A lost reply must not double the damage: the same command, typed again within a minute, shows the first result."""

from collections.abc import Iterable
from hashlib import sha256

from msgspec.structs import replace

from bot.replies.blocks import lines, small
from bot.replies.reply import Reply
from bot.table.call import Call
from bot.table.records.members import LostReply, Undelivered
from bot.table.table import Table

SECONDS = 60
_KEPT = 20


def remember(table: Table, reply: Reply) -> None:
    call = table.call
    lost = LostReply(call.id, _digest(call), table.now, reply.body, reply.private, tuple(reply.buttons))
    _keep(table, table.member, [*_waiting(table, table.member), lost])


def recall(table: Table) -> Reply | None:
    """The reply that this command has already had. It is handed over once, so a third try applies afresh."""
    if table.records.get(Undelivered, str(table.member)) is None:
        return None
    waiting, digest = _waiting(table, table.member), _digest(table.call)
    lost = next((reply for reply in waiting if reply.typed == digest), None)
    if lost or not waiting:
        _keep(table, table.member, (reply for reply in waiting if reply is not lost))
    if lost is None:
        return None
    return Reply(
        lines(lost.body, small("Already done: the first reply was lost.")), lost.buttons, lost.private, summary=""
    )


def withdraw(table: Table, member: int, call_id: int) -> None:
    """For a reply that arrived after all, or whose change has been undone."""
    waiting = _waiting(table, member)
    if any(reply.call == call_id for reply in waiting):
        _keep(table, member, (reply for reply in waiting if reply.call != call_id))


def forget(table: Table) -> None:
    """Anyone's lost reply may name the caller. The others' lose their words, but still stop a repeat."""
    for member in map(int, list(table.records.all(Undelivered))):
        waiting = [] if member == table.member else _waiting(table, member)
        _keep(table, member, (replace(reply, body=(), buttons=(), private=True) for reply in waiting))


def _waiting(table: Table, member: int) -> list[LostReply]:
    undelivered = table.records.get(Undelivered, str(member))
    return [reply for reply in undelivered.replies if table.now - reply.at <= SECONDS] if undelivered else []


def _keep(table: Table, member: int, replies: Iterable[LostReply]) -> None:
    if kept := tuple(replies)[-_KEPT:]:
        table.records.put(Undelivered(str(member), kept))
    else:
        table.records.drop(Undelivered, str(member))


def _digest(call: Call) -> str:
    return sha256(repr((call.channel, call.command, call.options, call.press)).encode()).hexdigest()[:32]
