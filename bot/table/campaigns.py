"""Starting campaigns, and which channels play them."""

from collections.abc import Iterable

from bot.table import limits
from bot.table.call import Rank
from bot.table.characters.newcomers import read_name
from bot.table.codec import KINDS
from bot.table.records import Campaign, CampaignChannel, Record
from bot.table.table import Table
from engine.refusal import Refusal
from engine.text import fold, quote

CAMPAIGNS = 50
"""On a server, besides its first."""
CHANNELS = 1000
"""The channels and threads of all of them together."""
GMS = 25


def add_campaign(table: Table, name: str, gms: Iterable[int]) -> Campaign:
    """Starts a campaign.

    Its number comes from the command's id, so a deleted campaign's buttons can never lead to a new one.
    """
    campaign = Campaign(str(table.call.id + next(table.serial)), read_name(name, "campaign's name"), tuple(gms))
    put_campaign(table, campaign)
    return campaign


def put_campaign(table: Table, campaign: Campaign) -> None:
    """Keeps a new or changed campaign. Refuses a name that is taken, and whatever is past a limit."""
    table.records.put(campaign)
    campaigns = table.records.all(Campaign).values()
    if any(fold(other.name) == fold(campaign.name) and other.id != campaign.id for other in campaigns):
        raise Refusal(f"There is already a campaign called {quote(campaign.name)}. Choose another name.")
    limits.check_room(len(campaigns), CAMPAIGNS, "campaigns a server", "/campaign delete")
    limits.check_room(len(campaign.gms), GMS, "GMs a campaign", "/campaign gm")


def play_in(table: Table, channel: int, campaign: int) -> None:
    """Gives a channel or a thread to a campaign. Whether the caller may do so is for the command to check."""
    table.records.put(CampaignChannel(str(channel), campaign))
    for former in list(table.records.all(Campaign).values()):
        if str(channel) in former.left:
            table.records.put(former.updated(left={key: to for key, to in former.left.items() if key != str(channel)}))
    limits.check_room(len(table.records.all(CampaignChannel)), CHANNELS, "channels in campaigns", "/campaign leave")


def leave_channel(table: Table, campaign: Campaign) -> None:
    """Takes this channel out of the campaign. A caller who is no GM of what it then plays keeps a way back."""
    table.records.drop(CampaignChannel, str(table.call.channel))
    table.enter(table.campaign_of_channel)
    if not table.gm:
        table.records.put(campaign.updated(left=campaign.left | {str(table.call.channel): table.campaign}))
        # Undo would ask for this rank in the wrong campaign. `settle_reversal` asks for it in the right one.
        table.entry.required = Rank.PLAYER


def channels_of(table: Table, campaign: int) -> list[int]:
    return [int(link.id) for link in table.records.all(CampaignChannel).values() if link.campaign == campaign]


def settle_reversal(table: Table) -> None:
    """After an undo has put records back: refuse if it would strand a campaign's records or one of its channels."""
    for (home, kind, key), record in list(table.records.pending.items()):
        if isinstance(record, Campaign):
            put_campaign(table, record)
        elif isinstance(record, CampaignChannel) and table.records.get(Campaign, str(record.campaign)) is None:
            raise Refusal("That cannot be undone: the campaign has since been deleted.")
        elif kind == CampaignChannel.KIND:
            _require_gm_of(table, table.records.committed((home, kind, key)), "take a channel from it")
            _require_gm_of(table, record, "give it a channel again")
        elif kind == Campaign.KIND and _is_in_use(table, int(key)):
            raise Refusal("That cannot be undone: the campaign has been used since. `/campaign delete` ends it.")
    # So that `/undo` and Redo find this entry from the channel, and not in a campaign that is gone.
    moved = any(place[1:] == (CampaignChannel.KIND, str(table.call.channel)) for place in table.records.pending)
    if moved or table.campaign not in table.campaigns:
        table.enter(table.campaign_of_channel)


def _require_gm_of(table: Table, link: Record | None, what: str) -> None:
    """An undo moves a channel only for someone who could move it by a command."""
    if isinstance(link, CampaignChannel) and link.campaign in table.campaigns:
        with table.visiting(link.campaign):
            table.require(Rank.GM, what)


def _is_in_use(table: Table, campaign: int) -> bool:
    records = table.records.of_campaign(campaign)
    own_kinds = [kind for kind in KINDS.values() if kind.JOURNALED and not kind.SERVER_WIDE]
    return bool(channels_of(table, campaign)) or any(map(records.all, own_kinds))
