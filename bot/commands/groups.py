"""The commands whose subcommands come from several cogs. Groups of one name are merged."""

from discord import app_commands

_DESCRIPTIONS = {
    "character": "Characters and their sheets",
    "damage": "Deal damage",
    "data": "This server's data, and your own",
    "gm": "The GM's own commands",
    "heal": "Erase damage",
}


def group(name: str) -> app_commands.Group:
    """A new one each time, because discord.py binds a group to its cog."""
    return app_commands.Group(name=name, description=_DESCRIPTIONS[name])
