"""Finding the commands, and naming them and their options."""

from typing import Annotated

import pytest
from discord import app_commands
from discord.ext.commands import Cog

from bot.catalogue import actions_of, commands_of, new_cogs
from bot.commands.handlers import on_press, slash_command
from bot.commands.option_types import FreeText
from bot.replies.reply import Reply, Undo
from bot.terminal.command_lines import read_options


class Lending(Cog):
    @slash_command()
    def lend(self, table, for_: Annotated[str, FreeText("What for")], due_by: Annotated[str, FreeText("When")] = ""):
        """Lend a hand"""
        return Reply()


class SecondTrack(Cog):
    damage = app_commands.Group(name="damage", description="Take damage")

    @slash_command(group=damage)
    def hp(self, table):
        """Another game's HP"""
        return Reply()


class BareDamage(Cog):
    @slash_command()
    def damage(self, table):
        """Damage of no kind"""
        return Reply()


def test_an_option_can_be_named_by_a_keyword_or_with_a_hyphen():
    lend = commands_of([Lending()])["lend"]
    assert lend.usage == "/lend <for> [due-by]"
    assert read_options(lend, " for:climbing due-by:dusk") == {"for_": "climbing", "due_by": "dusk"}


@pytest.mark.parametrize("cog", [SecondTrack, BareDamage])
def test_two_commands_of_one_name_are_an_error(cog):
    with pytest.raises(TypeError, match="Two commands claim the name /damage"):
        commands_of([*new_cogs(), cog()])


def test_two_handlers_cannot_share_an_action():
    class Undoing(Cog):
        @on_press(Undo)
        def pressed(self, table, undo, press):
            raise NotImplementedError

    assert list(actions_of([Undoing()])) == ["undo"]
    with pytest.raises(TypeError, match="Two handlers claim the action 'undo'"):
        actions_of([Undoing(), Undoing()])
