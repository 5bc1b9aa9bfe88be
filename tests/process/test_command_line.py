"""`tallybones play`, `backup` and `restore`."""

import asyncio
import subprocess
import sys

from tests.support.process import environment


def tallybones(folder, *arguments, typed="", **settings):
    command = [sys.executable, "-c", "from bot.cli import main; main()", *arguments]
    env = environment(folder, **settings)
    return subprocess.run(command, input=typed, cwd=folder, env=env, capture_output=True, encoding="utf-8", check=False)


def test_with_no_token_it_gives_the_steps_and_plays_piped_lines(tmp_path):
    lines = ["\ufeff/as ana", "/character create Dhagarr", "body 4, willpower 3", "", "/damage stun 3", "2", "/wounds"]
    lines += ["/character export", "/character export", "/character import dhagarr.json name:Twin"]
    ran = tallybones(tmp_path, typed="\r\n".join(lines))
    assert (ran.returncode, ran.stderr) == (0, "")
    for words in (
        "Reset Token",
        "Stun 3/12",
        "[2] Undo",
        "Undone: Dhagarr takes 3 Stun",
        "dhagarr-2.json",
        "Imported Twin",
    ):
        assert words in ran.stdout
    assert "Twin · Stun 0/12" in tallybones(tmp_path, "play", typed="/party").stdout


async def test_a_backup_of_a_busy_bot_restores_whole(bots, ana, tmp_path):
    bot = await bots.start()
    await ana("/character create Dhagarr stats:body 4, willpower 3")
    damage = await ana("/damage stun 3")
    backing_up = asyncio.create_task(
        asyncio.to_thread(tallybones, tmp_path, "backup", "copy.db", DATABASE_URL=bots.database)
    )
    while not backing_up.done():
        assert not (await ana("/roll 5d")).refused
        await asyncio.sleep(0.02)
    assert backing_up.result().returncode == 0
    await ana("/damage stun 3")
    await bot.stop()

    assert "not empty" in tallybones(tmp_path, "restore", "copy.db", DATABASE_URL=bots.database).stderr
    assert tallybones(tmp_path, "restore", "copy.db", DATABASE_URL="sqlite:///new.db").returncode == 0
    await bots.start(DATABASE_URL="sqlite:///new.db")
    assert "Stun 3/12" in (await ana("/wounds")).text
    assert "Stun 0/12" in (await ana.press(damage, "Undo")).text
