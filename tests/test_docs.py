"""The docs stay true: their examples are run, and what they copy from the code is compared with it."""

import re
from pathlib import Path

import pytest

from bot.catalogue import commands
from bot.fights.combat import Combat
from bot.games.registry import LIBRARY
from bot.settings import HostSettings
from bot.table import limits
from bot.terminal.command_lines import find_command, read_options
from engine import traits
from engine.dice import budget
from scripts.reference import PAGE, reference

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}
TEXTS = {name: page.read_text(encoding="utf-8") for name, page in PAGES.items()}


def test_the_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run scripts/reference.py"


@pytest.mark.parametrize("page", [name for name, text in TEXTS.items() if "```tallybones" in text])
async def test_the_examples_run_and_answer_as_shown(group, page):
    """A line is `who> command`, or `/command` for the GM. The indented lines below it are phrases of the reply."""
    for block in re.findall(r"```tallybones\n(.*?)```", TEXTS[page], re.DOTALL):
        for who, line, shown in re.findall(r"^(?:(\w+)> )?(\S.*)\n((?: .*\n)*)", block, re.MULTILINE):
            said = await group.person(who or "gm")(line)
            said.has(*(" ".join(phrase.replace("−", "-").split()) for phrase in shown.splitlines()))


@pytest.mark.parametrize("page", [name for name in TEXTS if name != PAGE.name])
def test_commands_in_the_prose_exist_with_their_options(page):
    groups = {name.partition(" ")[0] for name in commands()} | {"as", "in", "quit"}
    for line in re.findall(r"`(/[a-z][^`|]*)`", TEXTS[page]):
        if line[1:] not in groups and line.split()[0] not in ("/as", "/in"):
            command, options = find_command(line)
            assert not options.strip() or read_options(command, options) or command.name.endswith("import")


@pytest.mark.parametrize("page", TEXTS)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", TEXTS[page]):
        linked = PAGES[page].parent / (target or page)
        assert linked.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_every_limit_and_setting_is_documented():
    for module in (limits, budget, traits):
        for name, value in vars(module).items():
            if name.isupper() and isinstance(value, int):
                assert re.search(rf"\b{value:,}\b", TEXTS["limits.md"]), name
    for name in HostSettings.model_fields:
        assert f"`{name.upper()}`" in TEXTS["hosting.md"]
        assert name.upper() in (ROOT / ".env.example").read_text()


@pytest.mark.parametrize("game", [game for game in LIBRARY.games.values() if isinstance(game, Combat)])
def test_every_clause_is_documented_for_its_games(game):
    grammar = game.reader.grammar
    rows = re.findall(rf"^\| (`.*?) \|.*\| (?:All|.*{game.title}.*) \|$", TEXTS["abilities.md"], re.MULTILINE)
    shown = re.findall("`([^`]+)`", " ".join(rows))
    foreign = [text for text in shown if not grammar.is_clause(text)]
    assert not foreign, f"{game.title} lacks these: name the games that have them in docs/abilities.md"
    missing = [clause.examples[0] for clause in grammar.clauses if not any(map(clause.match, shown))]
    assert not missing, f"give these a row for {game.title} in docs/abilities.md"


async def test_the_readme_and_help_point_to_the_players_page(ana):
    (await ana("/help")).has("/help players")
    (await ana("/help players")).has("Do something else", "docs/players.md")
    assert "](docs/players.md)" in TEXTS["README.md"]
