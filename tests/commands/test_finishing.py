"""What the pipeline adds to every reply."""

from time import monotonic

from bot.client.paging import paginate
from bot.replies.reply import Reply, lines
from bot.table.call import Call
from bot.table.records import Task
from tests.support.group import Said


async def serve(group, person, body):
    call = Call(99, 1, "guild", person._channel, person.id, monotonic(), paginate=paginate)
    return Said(await group.host.serve(call, body))


async def test_a_long_reply_in_place_is_paged_and_has_undo(group, ana):
    def body(table):
        table.records.put(Task("wall", "Wall", 5))
        return Reply(lines(*(f"Line {number} of a long card" for number in range(200))), in_place=True)

    said = (await serve(group, ana, body)).has("Line 0", "Page 1").lacks("Line 199")
    assert said.reply.in_place
    assert said.buttons == ["Undo", "More"]
