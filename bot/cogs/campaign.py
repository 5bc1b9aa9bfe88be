"""Several campaigns on one server."""

from typing import Annotated

from discord.ext.commands import GroupCog

from bot.commands.handlers import Offered, check_confirmation, on_offer, slash_command
from bot.commands.option_types import FreeText, Member, SuggestedName
from bot.replies.reply import Action, Body, Reply, heading, hint, lines, small
from bot.replies.spans import Reference, bold, dotted, listed, mention, say
from bot.storage.erasure.extent import Erasure
from bot.table import limits
from bot.table.call import Rank
from bot.table.campaigns import add_campaign, channels_of, leave_channel, play_in, put_campaign
from bot.table.characters.newcomers import read_name
from bot.table.pending import FIRST_CAMPAIGN
from bot.table.records import Campaign, CampaignChannel, Character
from bot.table.table import Table
from engine.refusal import Refusal
from engine.text import counted, find_one, quote


class DeleteCampaign(Action, frozen=True, tag="delete-campaign"):
    """The Confirm of a deletion, which waits in the journal of the campaign that it deletes."""


def _own_campaigns(table: Table) -> list[str]:
    campaigns = table.records.all(Campaign).values()
    return sorted(campaign.name for campaign in campaigns if table.rank_in(int(campaign.id)) >= Rank.GM)


NewName = Annotated[str, FreeText("What the campaign is called", limits.NAME_LENGTH)]


class Campaigns(GroupCog, name="campaign", description="Separate games on one server"):
    @slash_command(Rank.GM)
    def start(self, table: Table, name: NewName) -> Reply:
        """Make this channel and its threads a campaign of their own"""
        _require_channels_gm(table)
        if table.records.get(CampaignChannel, str(table.call.channel)):
            raise Refusal(f"This {_place(table)} plays {quote(_here(table).name)}. First use `/campaign leave`.")
        campaign = add_campaign(table, name, [table.member])
        _move_to(table, campaign)
        body = lines(
            heading(f"{campaign.name} begins"),
            f"This {_place(table)} now has its own characters, fights, settings and history.",
            hint("Earlier characters stay where they were. Bring one by `/character export` and `/character import`."),
            hint("`/campaign join` adds a channel, and `/campaign gm` a GM."),
        )
        return Reply(body)

    @slash_command()
    def join(self, table: Table, name: Annotated[str, SuggestedName("Which campaign", _own_campaigns)]) -> Reply:
        """Play a campaign in this channel or thread too. For a GM of both"""
        campaign = _named(table, name)
        table.enter(table.campaign_of_channel)
        if campaign.left.get(str(table.call.channel)) != table.campaign:
            _require_channels_gm(table)
        if int(campaign.id) == table.campaign:
            raise Refusal(f"This {_place(table)} already plays {quote(campaign.name)}.")
        _move_to(table, campaign)
        table.require(Rank.GM, "add a channel to it")
        return Reply(lines(heading(f"This {_place(table)} now plays {campaign.name}")))

    @slash_command(Rank.GM)
    def leave(self, table: Table) -> Reply:
        """Take this channel or thread out of its campaign"""
        _require_channels_gm(table)
        left = _here(table)
        if table.records.get(CampaignChannel, str(table.call.channel)) is None:
            raise Refusal(f"This thread plays {quote(left.name)} because its channel does. Use this command there.")
        leave_channel(table, left)
        now = table.named_campaign
        kept = None
        if not channels_of(table, int(left.id)):
            kept = hint("It has no channel now, and is kept. `/campaign join` takes it up again.")
        plays = "It plays the first campaign again."
        if now:
            plays = f"It plays {now.name} again."
        return Reply(lines(heading(f"This {_place(table)} leaves {left.name}"), plays, kept))

    @slash_command()
    def list_(self, table: Table) -> Reply:
        """This server's campaigns, with their channels and GMs"""
        campaigns = sorted(table.records.all(Campaign).values(), key=lambda campaign: campaign.name.casefold())
        if not campaigns:
            body = lines("This server has one campaign.", hint("A GM gives a channel its own with `/campaign start`."))
            return Reply(body, private=True)
        first = dotted(bold("The first campaign"), "here" if table.campaign == FIRST_CAMPAIGN else "")
        rows = [_row(table, campaign) for campaign in campaigns]
        return Reply(lines(heading("Campaigns"), *rows, first, small("Every other channel")), private=True)

    @slash_command(Rank.GM)
    def rename(self, table: Table, name: NewName) -> Reply:
        """Rename this channel's campaign"""
        campaign = _here(table)
        renamed = campaign.updated(name=read_name(name, "campaign's name"))
        put_campaign(table, renamed)
        return Reply(lines(heading(f"{campaign.name} is now {renamed.name}")))

    @slash_command(Rank.GM)
    def gm(self, table: Table, member: Annotated[int, Member("Whom to add, or to remove if they are a GM")]) -> Reply:
        """Add or remove a GM of this channel's campaign"""
        if table.campaign == FIRST_CAMPAIGN:
            raise Refusal("This channel plays the first campaign, whose GMs have the role given to `/setup gm-role`.")
        campaign = _here(table)
        if member not in campaign.gms:
            put_campaign(table, campaign.updated(gms=(*campaign.gms, member)))
            return Reply(lines(heading(mention(member), f" is now a GM of {campaign.name}")))
        others = tuple(gm for gm in campaign.gms if gm != member)
        if not others and table.rank < Rank.MANAGER:
            raise Refusal(f"You are the only GM of {quote(campaign.name)}. Add another first.")
        put_campaign(table, campaign.updated(gms=others))
        return Reply(lines(heading(mention(member), f" is no longer a GM of {campaign.name}")))

    @slash_command()
    def delete(
        self,
        table: Table,
        name: Annotated[str | None, SuggestedName("Which campaign, if not this channel's", _own_campaigns)] = None,
    ) -> Reply:
        """Erase a campaign with its characters and history. For its GMs"""
        campaign = _named(table, name) if name else _here(table)
        table.enter(int(campaign.id))
        table.require(Rank.GM, "delete it")
        characters = counted(len(table.records.all(Character)), "character")
        body = lines(
            heading(f"Delete {campaign.name}?"),
            f"That is {characters}, and all its fights, tasks, settings and history. There is no undo.",
            hint(
                "`/data export` keeps a copy of its sheets and settings, which a GM of this server can `/data import`."
            ),
        )
        return Reply(body, [table.offer("Confirm", DeleteCampaign(), "danger")], private=True)

    @on_offer(DeleteCampaign)
    def confirm_delete(self, table: Table, offered: Offered[DeleteCampaign]) -> Reply:
        table.require(Rank.GM, "delete it")
        check_confirmation(table, offered)
        campaign = _here(table)
        for channel in channels_of(table, table.campaign):
            table.records.drop(CampaignChannel, str(channel))
        table.records.drop(Campaign, campaign.id)
        table.entry.erasure = Erasure(campaign=table.campaign)
        body = lines(heading(f"{campaign.name} is deleted"), "Its channels are free for another.")
        return Reply(body, private=True)


def _require_channels_gm(table: Table) -> None:
    """By what the channel plays now: a button that corrects a name may be older than that."""
    table.enter(table.campaign_of_channel)
    table.require(Rank.GM, f"change what this {_place(table)} plays")


def _move_to(table: Table, campaign: Campaign) -> None:
    """The change goes in that campaign's journal, which is where `/undo` will look for it."""
    play_in(table, table.call.channel, int(campaign.id))
    table.enter(int(campaign.id))


def _here(table: Table) -> Campaign:
    if campaign := table.named_campaign:
        return campaign
    raise Refusal(f"This {_place(table)} is in no campaign but the server's first. See `/campaign list`.")


def _named(table: Table, typed: str) -> Campaign:
    campaigns = {campaign.name: campaign for campaign in table.records.all(Campaign).values()}
    return campaigns[find_one(typed, campaigns, "campaign", "See `/campaign list`.")]


def _place(table: Table) -> str:
    return "thread" if table.call.parent else "channel"


def _row(table: Table, campaign: Campaign) -> Body:
    channels = listed(Reference("channel", channel) for channel in channels_of(table, int(campaign.id)))
    gms = say("run by ", listed(map(mention, campaign.gms))) if campaign.gms else ""
    here = "here" if int(campaign.id) == table.campaign else ""
    return lines(dotted(bold(campaign.name), here), small(channels or "No channel", gms))
