"""What happens to every reply after its command has run: Undo, its audience, its pages, and Reveal or View."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.pipeline.pending_commit import changes_of, commit_of, erasing_commit
from bot.pipeline.roll_tallies import note_roll
from bot.replies.reply import Body, Button, Captioned, Line, Pages, Reply, Reveal, Undo, View, lines, small
from bot.replies.spans import LIST, Text, dotted, joined, listed, mention, parts_of, say
from bot.replies.walk import people_in
from bot.storage.entry import Change
from bot.storage.snapshot import Commit, Snapshot
from bot.table import visibility
from bot.table.call import in_campaign
from bot.table.fights.bearers import end_for_the_downed
from bot.table.records import Character
from bot.table.table import Table

_BY_HAND = "entered by hand"


def finish(table: Table, reply: Reply, snapshot: Snapshot) -> Commit | None:
    """Finishes the reply in place. Returns what must be saved before it is sent, if anything."""
    if reply.form:
        _tie_to_campaign(table, reply)
        return None
    entry = table.entry
    if entry.erasure:
        visibility.disclose(table, reply)  # A card may follow, for the turn that an erased fighter has left.
        _tie_to_campaign(table, reply)
        return erasing_commit(table, snapshot, entry.erasure)
    _end_conditions_of_the_downed(table, reply)
    visibility.guard_hidden(table, reply)
    changes = changes_of(table)
    rolled = bool(table.dice.thrown) or entry.rolled is not None
    if entry.by_hand:
        _mark_by_hand(reply)
        _let_others_undo_typed_dice(table, changes)
    if changes and entry.undoable:
        reply.buttons = [*reply.buttons, Button("Undo", Undo(table.call.id).id)]
    people = visibility.disclose(table, reply)
    summary = reply.summary
    if summary is None and (rolled or changes or entry.awaited):
        summary = _first_text(reply.body)
    if summary and entry.by_hand:
        summary = _with_by_hand(summary)
    _keep_awaited_buttons(table, reply)
    _page(table, reply)
    _veil(table, reply)
    for following in reply.following:
        _page(table, following)
    _tie_to_campaign(table, reply)
    if reply.pings and not reply.private:
        _repeat_paged_pings(reply)
    if rolled:
        note_roll(table)
    return commit_of(table, snapshot, summary or "", changes, people)


def numbered_page(pages: Sequence[Body], place: int) -> Body:
    return lines(pages[place], small(f"Page {place + 1} of {len(pages)}"))


def _end_conditions_of_the_downed(table: Table, reply: Reply) -> None:
    """An undo puts back what was, and no more."""
    if table.records.pending and table.entry.reverses is None and (notes := end_for_the_downed(table)):
        reply.body = lines(reply.body, *map(small, notes))


def _first_text(body: Body) -> Text:
    if body and isinstance(body[0], Line | Captioned):
        return body[0].text
    return ""


def _let_others_undo_typed_dice(table: Table, changes: Iterable[Change]) -> None:
    """Dice that were typed in bind another player only for as long as that player lets them."""
    if table.dice.thrown:
        for character in table.existing(change.key for change in changes if change.kind == Character.KIND):
            if not (character.npc or table.controls(character)):
                table.entry.let_player_undo(character)


def _mark_by_hand(reply: Reply) -> None:
    match reply.body:
        case (*others, Line(small_print, "small")):
            reply.body = lines(*others, small(small_print, _BY_HAND))
        case _:
            reply.body = lines(reply.body, small(_BY_HAND))


def _with_by_hand(summary: Text) -> Text:
    """A list stays a list, so that one character's part can still be taken out of it."""
    *others, last = parts_of(summary)
    return joined([*others, dotted(last, _BY_HAND)], LIST)


def _keep_awaited_buttons(table: Table, reply: Reply) -> None:
    offers = table.entry.offers
    for slot in table.entry.awaited:
        buttons = (button for message in (reply, *reply.following) for button in message.buttons)
        link = [offers[slot].action.tag(), str(table.call.id), str(slot)]
        own = tuple(button for button in buttons if button.id.split(":")[:3] == link)
        offers[slot] = replace(offers[slot], buttons=own)


def _repeat_paged_pings(reply: Reply) -> None:
    """A mention on a later page calls nobody."""
    texts = [block.text for block in reply.body if isinstance(block, Line | Captioned)]
    shown = {person for text in texts for person in people_in(text)}
    missed = [member for member in dict.fromkeys(reply.pings) if mention(member) not in shown]
    if missed:
        call = Reply(lines(say(listed(map(mention, missed), len(missed)), ", see above.")), pings=missed)
        reply.following = [call, *reply.following]


def _page(table: Table, reply: Reply) -> None:
    if reply.paged:
        return
    pages = table.call.paginate(reply.body)
    if len(pages) == 1:
        reply.body = pages[0]
    else:
        reply.body = numbered_page(pages, 0)
        reply.buttons = [*reply.buttons, table.offer("More", Pages(tuple(pages)), "secondary").choosing("1")]


def _tie_to_campaign(table: Table, reply: Reply) -> None:
    if campaign := table.campaign:
        reply.buttons = [replace(button, id=in_campaign(button.id, campaign)) for button in reply.buttons]
        reply.menus = [replace(menu, id=in_campaign(menu.id, campaign)) for menu in reply.menus]
        if reply.form:
            reply.form = replace(reply.form, id=in_campaign(reply.form.id, campaign))
        for following in reply.following:
            _tie_to_campaign(table, following)


def _veil(table: Table, reply: Reply) -> None:
    if table.entry.visibility == "secret":
        reveal = table.offer("Reveal", Reveal(reply.body, tuple(reply.buttons), tuple(reply.pings)), "secondary")
        reply.private, reply.buttons, reply.pings = True, [*reply.buttons, reveal], ()
    elif table.entry.visibility == "gm":
        reply.buttons = [table.offer("View", View(reply.body, tuple(reply.buttons)))]
        reply.body = lines(say("🎲 ", mention(table.member), " rolled for the GM."), small(*map(mention, reply.pings)))
