"""A list that may run to a thousand rows, of which only enough are made for the page that is asked for.

Any other long reply is paged whole, and its pages wait in the journal. A list is made afresh at each press.
"""

from collections.abc import Callable, Iterable
from itertools import islice

from bot.replies.reply import Action, Block, Button, Reply, heading, lines, small
from bot.replies.spans import Text
from bot.table.call import Press
from bot.table.table import Table

_ROWS_AT_FIRST = 120


def list_page(
    table: Table, title: str, rows: Iterable[Block | Text], place: int, turn_to: Callable[[int], Action]
) -> Reply:
    """The list's page at this place, or its last if it has grown shorter. `turn_to` stands for another page."""
    waiting = iter(rows)
    body = lines(heading(title))
    wanted = _ROWS_AT_FIRST
    while True:
        made = list(islice(waiting, wanted))
        body = lines(body, *made)
        pages = table.call.paginate(body)
        is_whole = len(made) < wanted
        if is_whole or place < len(pages) - 1:
            break
        wanted *= 4
    if len(pages) == 1:
        return Reply(body)
    place = min(place, len(pages) - 1)
    number = f"Page {place + 1}"
    if is_whole:
        number += f" of {len(pages)}"
    turns = {"Back": place - 1, "More": place + 1}
    buttons = [Button(label, turn_to(to).id) for label, to in turns.items() if 0 <= to < len(pages)]
    return Reply(lines(pages[place], small(number)), buttons, paged=True)


def turned(reply: Reply, press: Press) -> Reply:
    """A page that a button asked for is the presser's alone."""
    reply.private, reply.in_place = True, press.private
    return reply
