"""What the released databases lack: secret dice of unknown campaigns, and a name that begins with a minus."""

import msgspec

from bot.table.records import Rolls
from migrations.from_0002.records import count_secret_dice_by_campaign, drop_minus_from_name, drop_minus_from_sighting


def test_secret_dice_are_kept_and_given_to_no_campaign():
    rows = {"rolls": {"id": "7", "campaign": 5, "secret": {"faces": {"2": [1, 3]}, "counts": {}}}}
    count_secret_dice_by_campaign(rows)
    (kept,) = msgspec.convert(rows["rolls"], Rolls).secret
    assert kept.tally.faces == {"2": [1, 3]}
    assert kept.campaign < 0


def test_a_name_loses_only_its_leading_minus():
    rows = {"character": {"name": "\u2014 Half-orc"}, "sighting": {"names": {"": "-Half-orc"}}}
    drop_minus_from_name(rows)
    drop_minus_from_sighting(rows)
    assert rows == {"character": {"name": "Half-orc"}, "sighting": {"names": {"": "Half-orc"}}}
