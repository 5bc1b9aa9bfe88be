"""A campaign's settings."""

from typing import Annotated

from discord.ext.commands import GroupCog

from bot.commands.handlers import slash_command
from bot.commands.option_types import OneOf, Options, Role, Suggested, among
from bot.games.registry import LIBRARY
from bot.replies.reply import Reply, heading, lines, small
from bot.replies.spans import Reference, Text, Typable, bold, dotted, joined, listed, mention, say
from bot.table.call import Rank
from bot.table.pending import FIRST_CAMPAIGN
from bot.table.records import Campaign
from bot.table.table import Table
from engine.refusal import Ambiguous, Refusal, listing
from engine.text import fold, matches, nearest, quote

AUTOMATIC = "automatic"


def _values(table: Table, typed: str, others: Options) -> list[str]:
    rule = table.library.house_rules.get(others.get("name", ""))
    return among(typed, rule.values) if rule else []


class Setup(GroupCog, name="setup", description="The game, GM role and house rules"):
    @slash_command(Rank.GM)
    def system(
        self,
        table: Table,
        system: Annotated[str, OneOf("Which game. Automatic removes the setting", [*LIBRARY.games, AUTOMATIC])],
        scope: Annotated[
            str, OneOf("For the whole server or campaign, or this channel and its threads", ("server", "channel"))
        ] = "server",
    ) -> Reply:
        """Choose the game for this server or channel"""
        settings = table.settings
        key, plays = None, "has no game of its own"
        if system != AUTOMATIC:
            key, plays = system, f"plays {table.game(system).title}"
        if scope == "server":
            table.records.put(settings.updated(system=key))
            if table.records.all(Campaign):
                scope = "campaign"
        else:
            channels = {**settings.channel_systems, str(table.call.parent or table.call.channel): key}
            with_a_game = {channel: game for channel, game in channels.items() if game}
            table.records.put(settings.updated(channel_systems=with_a_game))
        return Reply(lines(heading(f"This {scope} {plays}")))

    @slash_command(Rank.MANAGER)
    def gm_role(self, table: Table, role: Annotated[int, Role("Its members count as GMs")]) -> Reply:
        """Make a role's members GMs"""
        if table.campaign != FIRST_CAMPAIGN:
            raise Refusal("The GM role runs only the first campaign: set it from there. Here, use `/campaign gm`.")
        if role == table.call.server:
            raise Refusal("That would make everyone a GM, and show them every NPC. Choose another role.")
        table.records.put(table.settings.updated(gm_role=role))
        return Reply(lines(heading("Members of ", Reference("role", role), " are GMs")))

    @slash_command(Rank.GM)
    def rule(
        self,
        table: Table,
        name: Annotated[str, OneOf("Which house rule", LIBRARY.house_rules)],
        value: Annotated[str, Suggested("Its new value", _values)],
    ) -> Reply:
        """Set a house rule"""
        rule = table.library.house_rules[name]
        found = matches(value, {fold(choice): choice for choice in rule.values})
        if len(found) != 1:
            cause = f"`{name}` is {listing(f'`{choice}`' for choice in sorted(rule.values))}, not {quote(value)}."
            raise Ambiguous(cause, typed=value, meant=found or nearest(value, rule.values) or rule.values)
        table.records.put(table.settings.updated(rules={**table.settings.rules, name: found[0]}))
        return Reply(lines(heading(f"House rule {name}: {found[0]}"), small(rule.about)))

    @slash_command(Rank.GM)
    def show(self, table: Table) -> Reply:
        """The settings in force"""
        settings = table.settings
        game = AUTOMATIC
        if settings.system:
            game = table.game(settings.system).title
        rows = [say("Game: ", bold(game))]
        for channel, key in settings.channel_systems.items():
            rows.append(say("In ", Reference("channel", int(channel)), ": ", bold(table.game(key).title)))
        campaign = table.named_campaign
        title: Text = "Settings"
        gms: Text = ""
        if campaign:
            title, gms = dotted(title, campaign.name), listed(map(mention, campaign.gms))
        elif settings.gm_role:
            gms = Reference("role", settings.gm_role)
        rows.append(joined(["GMs: Manage Server", gms], ", and "))
        rules = [
            lines(say(Typable(name), ": ", bold(table.rule(rule))), small(rule.about))
            for name, rule in table.library.house_rules.items()
        ]
        return Reply(lines(heading(title), *rows, *rules), private=True)
