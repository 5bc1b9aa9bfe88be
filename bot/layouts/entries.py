"""A journal entry, as a line of a reply."""

from bot.replies.text import Text
from bot.replies.walk import shortened
from bot.storage.entry import Entry
from bot.table import visibility
from bot.table.table import Table

_SUMMARY_LENGTH = 400


def summary_line(table: Table, entry: Entry) -> Text:
    return shortened(visibility.summary_seen(table, entry), _SUMMARY_LENGTH)
