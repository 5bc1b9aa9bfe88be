import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from bot.terminal.completion import Completions
from tests.support.group import Said


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("/damge stun 3", "Did you mean damage"),
        ("/damage 3", "/damage stun"),
        ("/damage stun", "amount:"),
        ("/damage stun 3 Dhagarr", "target:"),
        ("/damage stun three", "whole number"),
        ("/damage stun 3 target:a target:b", "twice"),
        ("/damage stun 3 resist:luck", "armor, body, willpower or drain"),
        ("/character create Wolf npc:perhaps", "true or false"),
        ("/character import nowhere.json", "cannot open"),
        ("/party now", "no options"),
        ("/as", "/as ana"),
        ("/as Zoë", "plain letters"),
        ("5", "/roll 5d"),
    ],
)
async def test_a_mistyped_line_is_refused(gm, line, words):
    (await gm.refused(line)).has(words)


async def test_switching_people_and_pressing_numbered_buttons(group):
    session = group.session
    for line in ("/as ana", "character create Dhagarr stats:body 4", "/DAMAGE Stun 3", "/as ben"):
        await session.type(line)
    assert "Only a GM" in Said(await session.type("2"))
    await session.type("/as gm")
    assert "Undone" in Said(await session.type("2"))


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("/dam", "/damage stun "),
        ("/damage stun 3 ta", "target:"),
        ("/damage stun 3 target:dh", "Dhagarr"),
        ("/damage stun 3 resist:a", "armor"),
        ("/roll perc", "Perception"),
    ],
)
async def test_completion(group, gm, line, offered):
    await gm("/character create Dhagarr stats:perception 3")
    completions = Completions(group.session).get_completions_async(Document(line), CompleteEvent())
    assert offered in [completion.text async for completion in completions]
