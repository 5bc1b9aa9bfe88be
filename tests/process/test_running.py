"""Starting and stopping `tallybones run`."""

import asyncio
import socket
import sqlite3
from contextlib import closing

from tests.support.process import until
from tests.support.seat import Seat
from tests.support.standin import TOKEN, guild, server_id


async def test_the_main_job_from_the_token_to_a_clean_exit(bots, discord, ana, tmp_path):
    bot = await bots.start(DATABASE_URL="")
    assert "hit" in (await ana("/roll 5d boon")).text
    await ana("/character create Dhagarr stats:body 4, willpower 3")
    damage = await ana("/damage stun 3")
    assert "Stun 3/12" in damage.text
    assert damage.messages[0]["allowed_mentions"] == {"parse": []}
    assert await bot.stop() == 0
    assert discord.identifies[0]["intents"] == 1
    assert "oauth2/authorize?client_id=1&scope=bot+applications.commands" in bot.log
    assert "oauth2/authorize?client_id=1\n" in bot.log
    assert str(next(tmp_path.glob("**/tallybones/tallybones.db"))) in bot.log
    assert TOKEN not in bot.log

    await bots.start(DATABASE_URL="")
    assert "Wound penalty −1" in (await ana("/wounds")).text
    assert "Stun 0/12" in (await ana.press(damage, "Undo")).text


async def test_only_three_commands_work_where_the_user_has_installed_the_app(bots, discord):
    await bots.start()
    for where in ("integration_types", "contexts"):
        assert {command["name"] for command in discord.commands if 1 in command[where]} == {"roll", "odds", "help"}
    await Seat(discord, "gm")("/character create Dhagarr stats:perception 3")
    visitor = Seat(discord, "gm", installed_by="gm")
    assert "Dhagarr" not in (await visitor("/roll 5d")).text
    assert (await visitor("/roll perception")).refused
    assert (await visitor("/wounds")).refused
    assert "53.9%" in (await visitor("/odds 5d need 2")).text


async def test_a_bystander_under_a_user_install_is_told_whose_button_it_is(bots, discord):
    await bots.start()
    ana, ben = (Seat(discord, name, installed_by="ana") for name in ("ana", "ben"))
    roll = await ana("/roll 5d visibility:secret")
    refusal = await ben.press(roll, "Reveal")
    assert refusal.private
    assert "someone else's" in refusal.text
    assert "expired" not in refusal.text
    assert not (await ana.press(roll, "Reveal")).refused


async def test_an_unreadable_ready_is_followed_by_another_login(bots, discord, ana):
    discord.unreadable_logins = 1
    bot = await bots.start()
    assert not (await ana("/roll 5d")).refused
    assert "could not be read: READY" in bot.log
    assert await bot.stop() == 0


async def test_a_file_is_sent_after_a_defer(bots, gm):
    await bots.start()
    await gm("/character create Wolf stats:body 4")
    export = await gm("/data export")
    assert export.deferred
    assert export.private
    assert len(export.messages) == 1


async def test_no_two_forms_share_an_id(bots, gm):
    await bots.start()
    wolf, bear = await gm("/bestiary add Wolf"), await gm("/bestiary add Bear")
    assert wolf.data["custom_id"] != bear.data["custom_id"]
    assert "Bear" in (await gm.submit(bear, "body 9")).text
    wolf.data["custom_id"] = wolf.data["custom_id"][9:]  # As a form that was opened before an upgrade has it.
    assert "Wolf" in (await gm.submit(wolf, "body 4")).text


async def test_an_event_that_cannot_be_parsed_is_logged_and_dropped(bots, discord, ana):
    bot = await bots.start()
    server = discord.servers[0]
    await discord.dispatch("CHANNEL_CREATE", {"guild_id": str(server), "type": 0}, server)
    await discord.dispatch("INTERACTION_CREATE", {"id": "9", "token": "s3cret-word"}, server)
    assert not (await ana("/roll 5d")).refused
    assert await bot.stop() == 0
    assert "could not be read: CHANNEL_CREATE" in bot.log
    assert "could not be read: INTERACTION_CREATE" in bot.log
    assert "s3cret-word" not in bot.log
    assert len(discord.identifies) == 1


async def test_sigterm_finishes_what_is_in_flight(bots, ana, tmp_path):
    bot = await bots.start()
    await ana("/character create Dhagarr stats:body 4, willpower 3")
    with closing(sqlite3.connect(tmp_path / "bot.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        waiting = await ana.send("/damage stun 3")
        await asyncio.sleep(0.2)
        bot.process.terminate()
        await asyncio.sleep(0.2)
    assert "Stun 3/12" in (await waiting.wait()).text
    assert await bot.exited() == 0


async def test_what_stops_a_start_is_said_in_plain_words(bots, tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        port = unused.getsockname()[1]
        password = f"postgresql://bot:s3cret-word@127.0.0.1:{port}/bot"
        (tmp_path / "junk.db").write_text("This is no database. " * 100)
        failing = {
            "DISCORD_TOKEN is not set": await bots.spawn(DISCORD_TOKEN=""),
            "rejected DISCORD_TOKEN": await bots.spawn(DISCORD_TOKEN="s3cret-word"),
            "cannot be reached": await bots.spawn(port=port, DATABASE_URL="sqlite:///other.db"),
            "cannot be used": await bots.spawn(DATABASE_URL=password),
            "not a database": await bots.spawn(DATABASE_URL="sqlite:///junk.db"),
        }
        for words, bot in failing.items():
            assert await bot.exited() == 1
            assert words in bot.log
            assert "Traceback" not in bot.log
            assert "s3cret-word" not in bot.log


async def test_a_second_bot_on_the_same_file_is_refused(bots, ana):
    await bots.start()
    second = await bots.spawn()
    assert await second.exited() == 1
    assert "already running" in second.log
    assert not (await ana("/roll 5d")).refused


async def test_a_database_from_a_newer_release_is_refused_and_left_alone(bots, tmp_path):
    with closing(sqlite3.connect(tmp_path / "bot.db")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    bot = await bots.spawn()
    assert await bot.exited() == 1
    assert "newer Tallybones" in bot.log
    assert "Traceback" not in bot.log


async def test_a_crash_loop_waits_before_it_uses_up_the_days_logins(bots, discord):
    discord.logins_left = 5
    bot = await bots.spawn()
    await until(lambda: "5 logins are left" in bot.log)
    assert await bot.stop() == 0
    assert not discord.identifies


async def test_a_removal_starts_the_countdown_even_while_the_bot_is_down(bots, discord, tmp_path):
    def query(sql):
        with closing(sqlite3.connect(tmp_path / "bot.db")) as database:
            return database.execute(sql).fetchall()

    def expiring():
        return {server for (server,) in query("SELECT id FROM server WHERE expires")}

    bot = await bots.start()
    removed, down, missed = discord.servers[:3]
    commands_only = server_id(99)
    for server in (removed, down, missed, commands_only):
        await Seat(discord, "ana", server)("/roll 5d")
    await discord.dispatch("GUILD_DELETE", {"id": str(down), "unavailable": True}, down)
    await discord.dispatch("GUILD_DELETE", {"id": str(removed)}, removed)
    await until(lambda: expiring() == {removed})
    await discord.dispatch("GUILD_CREATE", guild(removed), removed)
    await until(lambda: not expiring())

    await until(lambda: (missed,) in query("SELECT server FROM membership"))

    # The next start finds `removed` back again, and `missed` gone.
    await discord.dispatch("GUILD_DELETE", {"id": str(removed)}, removed)
    await until(lambda: expiring() == {removed})
    await bot.stop()
    discord.servers.remove(missed)
    await bots.start()
    await until(lambda: expiring() == {missed})


async def test_an_uploaded_sheet_is_fetched_and_read(bots, ana):
    await bots.start()
    await ana.upload("/character import", b"Name: Dhagarr\nBody 4\nWillpower 3", "dhagarr.txt")
    assert "Physical 0/12" in (await ana("/wounds")).text
