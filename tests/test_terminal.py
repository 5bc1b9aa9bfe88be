"""The terminal front end."""

import io
import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from bot.replies.reply import Button, Choice, Field, Menu, Reply, lines
from bot.replies.spans import Faces
from bot.terminal.drawing import draw, draw_body
from bot.terminal.pipe import Pipe
from bot.terminal.play import take_lines
from bot.terminal.prompt import Completions, Prompt
from bot.terminal.session import controls_of, find_control
from engine.refusal import Refusal
from tests.support.group import Said

ROOT = Path(__file__).parents[1]
EXAMPLES = {
    page.name: re.findall(r"```tallybones\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))
}
ALT_ENTER = "\x1b\r"
CARD = Reply(
    lines("Dhagarr's turn"),
    [Button("Next", "next"), Button("Heal: Ash", "heal:1"), Button("Heal: Bryn", "heal:2")],
    menus=[
        Menu("Attack", "attack", tuple(Choice(f"Wolf {number}", f"w{number}") for number in (10, 1, 2)), most=2),
        Menu("Weapon", "weapon", (Choice("Bow", "bow", "4P", chosen=True), Choice("Sword, long", "sword"))),
    ],
)


@pytest.fixture
def pipe(group, monkeypatch, capsys, tmp_path):
    """Plays these lines, and returns what is printed."""
    monkeypatch.chdir(tmp_path)

    async def play(text):
        monkeypatch.setattr("sys.stdin", io.StringIO(text))
        await take_lines(group.session, Pipe())
        return capsys.readouterr().out

    return play


@contextmanager
def keys_pressed(keys):
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        keyboard.send_text(keys)
        yield


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("/damge stun 3", "Did you mean /damage"),
        ("/xyzzy", "Try /help"),
        ("/damage 3", "/damage stun"),
        ("/damage stun", "amount:"),
        ("/character create Wolf copies:3 wolves", "one number"),
        ("/character create Wolf copies:three", "whole number"),
        ("/damage stun 3 target:a target:b", "twice"),
        ("/damage stun 3 resist:luck", "resist is armor"),
        ("/character create Wolf npc:perhaps", "true or false"),
        ("/character import nowhere.json", "cannot open"),
        ("/party now", "no options"),
        ("/as", "/as ana"),
        ("/as Zoë", "plain letters"),
        ("5", "/roll 5d"),
    ],
)
async def test_a_mistyped_line_is_refused(gm, line, words):
    await gm.refused(line, words)


@pytest.mark.parametrize("line", ["/damge stun 3", "/damage stn 3", "DAMGE stnu 3", "/damage 3"])
async def test_a_mistyped_command_costs_one_button(ana, line):
    await ana("/character create Dhagarr stats:body 4, willpower 3")
    await ana.refused(line, "/damage")
    (await ana("[/damage stun 3]")).has("Stun 3/12")


async def test_targets_may_follow_an_amount(gm, ana):
    await ana("/character create Dhagarr stats:body 4, willpower 3")
    (await gm("/damage stun 3 Dhagarr")).has("Stun 3/12")
    (await gm("/damage stun 2 @ana")).has("Stun 5/12")


async def test_a_correction_that_could_not_be_read_is_not_offered(ana):
    assert not (await ana.refused("/damge stun", "no command")).buttons


async def test_switching_people_and_pressing_numbered_buttons(group):
    session = group.session
    for line in ("/as ana", "character create Dhagarr stats:body 4", "/DAMAGE Stun 3", "/as ben"):
        await session.type(line)
    undo = str(len(session.controls))
    assert "Only a GM" in Said(await session.type(undo))
    await session.type("/as gm")
    assert "Undone" in Said(await session.type(undo))


@pytest.mark.parametrize("page", [name for name, blocks in EXAMPLES.items() if blocks])
async def test_the_manuals_examples_are_taken_as_written(pipe, page):
    text = "".join(EXAMPLES[page])
    printed = await pipe(text)
    assert "⚠" not in printed
    said = " ".join(printed.replace("−", "-").split())
    for phrase in re.findall(r"^ +(.+)", text, re.MULTILINE):
        assert " ".join(phrase.replace("−", "-").split()) in said


async def test_a_name_before_a_line_holds_for_that_line_and_its_form(pipe, ana):
    printed = await pipe("```tallybones\nana> /character create Dhagarr\nana> submit body 6\n  /roll 1d\n```\n")
    assert "⚠" not in printed
    assert "gm> /roll 1d" in printed
    (await ana("/character show")).has("Dhagarr", "Body 6")


async def test_a_piped_field_takes_several_lines(pipe, gm):
    await pipe('/character create Dhagarr\n"""\nbody 6\n\nwillpower 5\n"""\n\n')
    (await gm("/character show character:Dhagarr")).has("Body 6", "Willpower 5")


async def test_a_form_that_is_cut_short_changes_nothing(pipe, gm):
    assert "not finished" in await pipe('/character create Dhagarr\n"""\nbody 6\n')
    await gm.refused("/character show character:Dhagarr", "Dhagarr")


async def test_a_command_is_never_taken_for_a_fields_answer(pipe):
    printed = await pipe("/character create Dhagarr\n/roll 1d faces:5\n")
    assert "not finished" in printed
    assert "1 hit" in printed


@pytest.mark.parametrize("sheet", [f"body 6{ALT_ENTER}willpower 5", pasted("body 6\nwillpower 5")])
async def test_a_field_at_the_prompt_takes_several_lines(group, sheet):
    with keys_pressed(f"{sheet}\r"):
        answer = await Prompt(group.session).fill(Field("Traits", "luck 2\n", paragraph=True))
    assert answer == "luck 2\nbody 6\nwillpower 5"


async def test_a_block_pasted_at_the_prompt(group, ana):
    block = "ana> /character create Dhagarr stats:body 4\nana> /damage stun 3\n  1\nana> /damage stun 2\nana> [Undo]"
    with keys_pressed(pasted(block) + "\r/quit\r"):
        await take_lines(group.session, Prompt(group.session))
    (await ana("/wounds")).has("Stun 3/11")


async def test_an_edit_says_so_and_retires_the_numbers_that_it_replaces(pipe):
    printed = await pipe("/help\n{Aurora}\n1\n{all}\n")
    assert printed.count("(edited)") == 2
    assert "has been replaced" in printed
    assert "/initiative" in printed.rpartition("(edited)")[2]


def test_menus_are_numbered_before_the_buttons():
    assert "".join(text for _, text in draw(CARD, 1)).splitlines() == [
        "Dhagarr's turn",
        "Attack (one or several)",
        "  [1] Wolf 10",
        "  [2] Wolf 1",
        "  [3] Wolf 2",
        "Weapon",
        "✓ [4] Bow · 4P",
        "  [5] Sword, long",
        "[6] Next  [7] Heal: Ash  [8] Heal: Bryn  ",
    ]


@pytest.mark.parametrize(
    ("line", "control", "chosen"),
    [
        ("2", "attack", ["w1"]),
        ("2 3", "attack", ["w1", "w2"]),
        ("3,2, 2", "attack", ["w2", "w1"]),
        ("{Wolf 1, Wolf 2}", "attack", ["w1", "w2"]),
        ("{wolf 1}", "attack", ["w1"]),
        ("{Sword, long}", "weapon", ["sword"]),
        ("[6]", "next", []),
        ("[next]", "next", []),
        ("[Heal: B]", "heal:2", []),
    ],
)
def test_choosing(line, control, chosen):
    press = find_control(line, controls_of(CARD)).press
    assert (press.id, list(press.chosen)) == (control, chosen)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("1 2 3", "at most 2"),
        ("1 4", "one menu"),
        ("6 7", "one menu"),
        ("{Wolf}", "could be Wolf 10, Wolf 1 or Wolf 2"),
        ("{Wolf 1, Bow}", "does not offer “Bow”"),
        ("{Ogre}", "No menu offers"),
        ("[Heal]", "could be"),
        ("[]", "no button"),
    ],
)
def test_a_choice_that_is_unclear_is_refused(line, reason):
    with pytest.raises(Refusal, match=reason):
        find_control(line, controls_of(CARD))


def test_each_kind_of_die_has_a_style_of_its_own():
    faces = Faces(6, (2, 6, 1, 3, 4, 5), ("plain", "hit", "one", "spare", "dropped", "hit"), turned=(5, 4))
    styles = [style for style, text in draw_body(lines(faces)) if text.strip("()").isdigit()]
    assert len(set(styles)) == 6


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("/dam", "/damage stun "),
        ("ana> /dam", "/damage stun "),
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


async def test_calls_in_one_millisecond_have_ids_in_order(group):
    ids = [group.session.new_call().id for _ in range(50)]
    assert ids == sorted(set(ids))
