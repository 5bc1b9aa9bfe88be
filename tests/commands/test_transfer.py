import json

import pytest

SHEET = "body 4, willpower 3, luck 3, athletics 5 (climb), ancient history 2 (logic), size small, mage"


@pytest.fixture
def upload(tmp_path):
    def write(content):
        (tmp_path / "upload.json").write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return tmp_path / "upload.json"

    return write


@pytest.fixture
async def exported(ana):
    await ana(f"/character create O’Léary stats:{SHEET}")
    await ana("/damage stun 4")
    await ana("/luck spend 1")
    await ana("/condition add Tipsy modifier:-1 rounds:3")
    return (await ana("/character export")).reply.file.content


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: json.dumps(json.loads(text), sort_keys=True).encode(),
    ],
)
async def test_a_character_survives_a_round_trip_however_it_was_saved(group, exported, upload, save):
    ben = group.person("ben", server=2)
    (await ben(f"/character import {upload(save(exported.decode()))}")).has(
        "Stun 4/12", "Luck 2/3", "Tipsy -1 (3 rounds)"
    )
    assert (await ben("/character export")).reply.file.content == exported


async def test_import_never_overwrites(ben, exported, upload):
    (await ben.refused(f"/character import {upload(exported)}")).has("already a character")
    await ben(f"/character import {upload(exported)} name:Twin")
    (await ben("/wounds")).has("Twin", "Stun 4/12")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"version": 1', b'"version": 2', "newer"),
        (b"tallybones-character", b"other", "not a Tallybones export"),
        (b"tallybones-character", b"tallybones-server", "/data import"),
        (b'"lazuur"', b'"chess"', "not a game"),
        (b'"stun": 4', b'"stun": -4', "from 0 to 99"),
        (b'"stun": 4', b'"stun": "many"', "tracker.stun"),
        (b'"stun": 4', b'"stunn": 4', "no such key"),
        (b'"stun": 4', b'"stun": 4, "stun": 5', "twice"),
        (b'"stun": 4', b'"stun": 4 4', "not valid JSON"),
        (b'"stun": 4', b'"stun": ' + b"9" * 5000, "too long"),
        (b'"stun": 4', b'"stun": ' + b"[" * 50_000, "nested"),
        (b'"stun": 4', b'"stun": 4' + b" " * 200_000, "too large"),
        (b"Body 4", b"Bdy 4", "Did you mean Body"),
        (b"Tipsy", b"\xff\xfe", "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_wrong_file_is_refused_by_its_cause(ben, exported, upload, old, new, cause):
    (await ben.refused(f"/character import {upload(exported.replace(old, new))} name:Twin")).has(cause)


@pytest.fixture
async def server_file(gm, ana, exported):
    await ana("/character create Spare stats:body 2")
    await ana("/character use o'leary")
    await ana("/macro save sneak dice:5d boon")
    await gm("/character create Wolf stats:body 7 copies:2")
    await gm("/setup system lazuur scope:channel")
    await gm("/setup rule overflow value:physical")
    await gm("/setup gm-role tellers")
    await ana.refused("/data export")
    return (await gm("/data export")).reply.file.content


async def test_a_server_survives_a_round_trip_and_leaves_the_gm_role_alone(group, server_file, upload):
    gm, ana = group.person("gm", server=2), group.person("ana", server=2)
    await ana.refused(f"/data import {upload(server_file)}")
    (await gm(f"/data import {upload(server_file)}")).has("4 characters", "1 macro")
    assert (await gm("/data export")).reply.file.content == server_file
    (await ana("/wounds")).has("O’Léary", "Stun 4/12")
    (await ana("/character list")).lacks("Wolf 1")
    await group.person("cy", server=2, role="tellers").refused("/data export")


async def test_a_server_import_is_all_or_nothing_and_keeps_settings(group, server_file, upload):
    gm = group.person("gm", server=2)
    await gm("/setup rule overflow value:both-full")
    await gm("/character create Wolf 2 stats:body 1 npc:true")
    (await gm.refused(f"/data import {upload(server_file)}")).has("Wolf 2")
    await gm("/undo")
    await gm.refused(f"/data import {upload(server_file.replace(b'sneak', b'd20'))}")
    saved = json.loads(server_file)
    saved["characters"][0]["owner"] = "Ana"
    await gm.refused(f"/data import {upload(saved)}")
    (await gm(f"/data import {upload(server_file)}")).has("keeps its own setting for overflow")
