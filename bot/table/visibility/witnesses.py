"""Which entries of the journal the caller may see, and how much of each."""

from sqlalchemy import ColumnElement, exists, true

from bot.replies.spans import LIST, Extra, ForGms, Name, Reference, Text, joined, parts_of
from bot.replies.walk import people_in, rewrite, shortened
from bot.storage.entry import Entry
from bot.storage.models import entries, subjects
from bot.table.call import Rank
from bot.table.records import AnyCharacter, Rolls, Tally
from bot.table.scope import Scope
from bot.table.visibility.knowledge import appeared_here

_SUMMARY_LENGTH = 400


def entries_seen(scope: Scope, about: AnyCharacter | None = None) -> ColumnElement[bool]:
    """The entries that the caller may list: their own, the public ones from here, and changes to their characters.

    `about` is whose history it is. An entry from elsewhere that is listed there would tell who else took part in it.
    """
    if scope.gm:
        return true()
    here = entries.c.channel.is_(None) | entries.c.channel.in_([scope.call.channel, scope.call.parent or 0])
    subject = exists().where(subjects.c.entry == entries.c.id)
    theirs = subject.where(subjects.c.owner == scope.member)
    # What they did for an NPC, while they were a GM, is no longer their own.
    for_an_npc = subject.where(subjects.c.listed, subjects.c.owner.is_(None)) & ~theirs.where(subjects.c.listed)
    made = entries.c.member == scope.member
    own = made & (entries.c.visibility != "npc") & ~for_an_npc
    seen = own | ((entries.c.visibility == "public") & here)
    if about and about.owner != scope.member:
        return seen
    return seen | (theirs.where(subjects.c.change.is_not(None)) & ~(made & for_an_npc))


def summary_seen(scope: Scope, entry: Entry) -> Text:
    """The summary of an entry that the caller may list, as a line. Of one not witnessed, they see their own part."""
    summary = entry.summary
    if not (scope.gm or was_public_here(scope, entry) or _is_own(scope, entry)):
        theirs = [part for part in parts_of(summary) if _is_callers_part(scope, entry, part)]
        summary = rewrite(joined(theirs, LIST), _undisclosed) or "A change to your character"
    return shortened(summary, _SUMMARY_LENGTH)


def was_public_here(scope: Scope, entry: Entry) -> bool:
    """Whether everyone in this channel may know of the entry."""
    return entry.visibility == "public" and appeared_here(scope, entry.channel)


def keep_audience(scope: Scope, entry: Entry) -> bool:
    """For a command that repeats an entry's words: its own is seen by nobody new. Says if its reply must be private."""
    if entry.visibility == "npc":
        scope.entry.visibility = "npc"
    elif entry.visibility == "public" and not appeared_here(scope, entry.channel):
        scope.entry.visibility, scope.entry.channel = "public", entry.channel
        return True
    return entry.visibility != "public"


def may_reread(scope: Scope, entry: Entry) -> bool:
    """Whether the caller may see what a reply kept: it is public, they are a GM, or they made it as a player."""
    return entry.visibility == "public" or scope.gm or (scope.member == entry.member and not entry.details.rank)


def may_answer(scope: Scope, entry: Entry) -> bool:
    """Whether the caller may be told that an entry's offer waits. What a GM does elsewhere may be backstage."""
    if scope.gm:
        return entry.visibility != "secret"
    return entry.visibility == "public" and (appeared_here(scope, entry.channel) or not entry.details.rank)


def secret_tallies_seen(scope: Scope, rolls: Rolls) -> list[Tally]:
    """A member's secret dice count for the GMs of their campaign, and for whoever rolled them as a player."""
    own = rolls.id == str(scope.member)
    return [kept.tally for kept in rolls.secret if scope.rank_in(kept.campaign) >= Rank.GM or (own and not kept.as_gm)]


def dice_are_public(scope: Scope) -> bool:
    """Whether this command's dice may show in anyone's `/stats`. The reply must have been disclosed."""
    return scope.entry.visibility == "public" and not scope.entry.hidden_dice


def _is_own(scope: Scope, entry: Entry) -> bool:
    """Whether the caller made it, and not as a GM for an NPC."""
    if entry.member != scope.member or entry.visibility == "npc":
        return False
    names_an_npc = any(isinstance(person, Name) and person.owner is None for person in people_in(entry.summary))
    return not (entry.details.rank and names_an_npc)


def _is_callers_part(scope: Scope, entry: Entry, part: Text) -> bool:
    owners = {person.owner for person in people_in(part) if isinstance(person, Name)}
    if entry.visibility == "public":
        return scope.member in owners
    # What was private for an NPC's sake can be told where it names no NPC. The rest may hold secret dice.
    return entry.visibility == "npc" and owners == {scope.member}


def _undisclosed(span: Name | Reference | ForGms | Extra) -> Text:
    if isinstance(span, Name):
        return Name(span.character, span.name, span.owner)
    return span
