"""Each module here names a release's FOLDER, and the time at which its database was PLAYED_AT."""

import json
import shutil
from pathlib import Path

import pytest

from bot.replies.reply import Reply
from bot.storage.database import read_url
from bot.storage.maintenance import prepare, restore
from bot.table.call import Press
from bot.terminal.session import Control
from tests.support.group import Group


@pytest.fixture
async def group(request, database, tmp_path, no_errors, caplog):
    url = read_url(database)
    await restore(Path(shutil.copy(request.module.FOLDER / "database.sqlite", tmp_path)), url)
    await prepare(url, tmp_path)
    group = Group(url)
    group.host.clock = lambda: request.module.PLAYED_AT + 120
    yield group
    await group.host.close()
    assert not [record for record in caplog.get_records("call") if "cannot be read" in record.getMessage()]


@pytest.fixture
def old(request, group):
    """Scrolls back to an old message's button, and returns the line that presses it."""
    controls = json.loads((request.module.FOLDER / "controls.json").read_text(encoding="utf-8"))

    def scroll_to(message, label):
        group.session.controls.append(Control(label, Press.of(controls[message][label]), Reply()))
        return f"[{label}]"

    return scroll_to
