"""Looking after characters: their files, and showing, choosing, renaming, giving and deleting them."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Annotated

from discord.ext.commands import GroupCog

from bot.commands.handlers import on_press, slash_command
from bot.commands.long_lists import list_page, turned
from bot.commands.option_types import (
    NAMES_LENGTH,
    Anyone,
    Attachment,
    Flag,
    FreeText,
    Member,
    Own,
    Suggested,
    suggest_controlled,
    suggest_several,
)
from bot.exports.formats import CharacterFile, read_file, write_file
from bot.exports.saved_characters import restore_character, save_character
from bot.fights.cards import with_card
from bot.games.registry import SystemKey
from bot.layouts.sheet_layout import introduce, remark, sheet_and_tracker, with_remarks
from bot.replies.reply import Action, File, Line, Reply, heading, hint, lines, small
from bot.replies.spans import Text, bold, dotted, listed, mention, prose, say
from bot.sheets.drafts import Draft
from bot.sheets.files import is_export, read_sheets
from bot.table import limits, visibility
from bot.table.call import Press, Rank, Upload
from bot.table.characters.newcomers import (
    accept_gift,
    add_characters,
    check_apart,
    check_names,
    check_room_for,
    check_share,
    note_gift,
    read_name,
    seat,
    welcome,
)
from bot.table.characters.roster import in_order
from bot.table.fights.order_changes import leave_packs, remove_character
from bot.table.fights.turns import has_the_turn
from bot.table.records import AnyCharacter, Character
from bot.table.table import Table
from bot.table.visibility import confided, in_view, named, unless_secret
from engine.reading.sheets.pasted_lines import IMPORTED_LABEL
from engine.refusal import Refusal
from engine.text import fold

ABOUT_CHARACTERS = "Characters and their sheets"


class CharactersPage(Action, frozen=True, tag="characters"):
    place: int


class Characters(GroupCog, group_name="character", description=ABOUT_CHARACTERS):
    @slash_command()
    def export(self, table: Table, character: Own = None) -> Reply:
        """Save a character as a file, damage included"""
        who = table.characters.controlled_one(character)
        name = "-".join(re.findall(r"[a-z0-9]+", fold(who.name))) or "character"
        file = File(f"{name}.json", write_file(CharacterFile(save_character(table, who))))
        body = lines(heading(named(who)), hint("`/character import` opens this on any server."))
        return Reply(body, private=True, file=file)

    @slash_command()
    async def import_(
        self,
        table: Table,
        file: Annotated[
            Upload, Attachment("An export, a sheet or a table: .txt, .md, .csv", limits.CHARACTER_FILE_BYTES)
        ],
        name: Annotated[str | None, FreeText("Another name, if its own is taken", limits.NAME_LENGTH)] = None,
        system: SystemKey = None,
        npc: Annotated[bool | None, Flag("Hidden from players, as a GM's sheets are unless this is false")] = None,
    ) -> Reply:
        """Add characters from a file"""
        if npc:
            table.require(Rank.GM, "make an NPC")
        if is_export(file):
            saved = read_file(file.content, CharacterFile).character
            restored = restore_character(table, saved, _importing_for(table, npc, by_default=saved.npc), name)
            return _arrive(table, add_characters(table, [restored], from_file=not name), ())
        drafts = await read_sheets(table, file, name, system, partial(check_room_for, table))
        owner = _importing_for(table, npc, by_default=True)
        made = add_characters(table, [draft.character(draft.name, owner) for draft in drafts])
        return _arrive(table, made, drafts)

    @slash_command()
    def show(self, table: Table, character: Anyone = None) -> Reply:
        """A character's sheet and tracker"""
        who = visibility.check_readable(table, table.characters.named_or_default(character))
        title = heading(dotted(named(who), table.game_of(who).title))
        footnote = remark(say("" if who.owner is None else "Played by ", _owner(table, who)))
        return Reply(lines(title, sheet_and_tracker(table, who), footnote), private=True)

    @slash_command()
    def list_(self, table: Table) -> Reply:
        """The characters here"""
        reply = _character_list(table, 0)
        reply.private = True
        return reply

    @on_press(CharactersPage)
    def turn_page(self, table: Table, page: CharactersPage, press: Press) -> Reply:
        return turned(_character_list(table, page.place), press)

    @slash_command()
    def use(self, table: Table, name: Annotated[str, Suggested("Whom to play", suggest_controlled)]) -> Reply:
        """Choose your active character"""
        who = table.characters.controlled_one(name)
        seat(table, table.member, who)
        accept_gift(table, who)
        return Reply(lines(heading(named(who), f" is your active {table.game_of(who).title} character")), private=True)

    @slash_command()
    def rename(
        self, table: Table, name: Annotated[str, FreeText("The new name", limits.NAME_LENGTH)], character: Own = None
    ) -> Reply:
        """Rename a character"""
        who = table.characters.controlled_one(character)
        renamed = who.updated(name=read_name(name))
        check_names(table, [renamed.name], renaming=[who.id])
        table.records.put(renamed)
        return confided(Reply(lines(heading(named(who), " is now ", named(renamed)))), [who])

    @slash_command()
    def give(
        self, table: Table, member: Annotated[int, Member("Who will play the character")], character: Own = None
    ) -> Reply:
        """Hand a character to another member"""
        who = table.characters.controlled_one(character)
        _check_not_borrowed(table, who, "give away")
        if who.owner == member:
            raise Refusal(f"{visibility.called(table, who)} is already that member's.")
        given = who.updated(owner=member, lent_to=None)
        check_apart(table, [given])
        check_share(table, member, 1)
        table.records.put(given)
        note_gift(table, given)
        leave_packs(table, given)
        seat(table, member, given, active=False)
        return _handed_to(table, member, [given], heading(named(given), " now belongs to ", mention(member)))

    @slash_command()
    def lend(
        self,
        table: Table,
        member: Annotated[int, Member("Who will play the character, or its owner to end the loan")],
        character: Own = None,
    ) -> Reply:
        """Let another member play a character, which stays yours"""
        if not character and (loans := _loans_from(table, member)):
            return _end_loans(table, member, loans)
        who = table.characters.controlled_one(character)
        name = visibility.called(table, who)
        if who.npc:
            raise Refusal(f"{name} is an NPC, whose sheet is secret. To let a player have it, use `/character give`.")
        if who.lent_to and who.owner == member:
            return _end_loans(table, member, [who])
        _check_not_borrowed(table, who, "lend")
        if who.player == member:
            raise Refusal(f"That member already plays {name}.")
        lent = who.updated(lent_to=member)
        table.records.put(lent)
        seat(table, member, lent, active=False)
        title = heading(named(lent), " is lent to ", mention(member))
        return _handed_to(table, member, [lent], title, hint("To end the loan, `/character lend` to the owner."))

    @slash_command()
    def delete(
        self,
        table: Table,
        name: Annotated[str, Suggested("Names with commas, or Wolf*", suggest_several, NAMES_LENGTH)],
    ) -> Reply:
        """Delete characters. Undo brings them back"""
        doomed = table.characters.controlled_targets(name.strip() or " ")
        for character in doomed:
            _check_not_borrowed(table, character, "delete")
        before = table.fight
        npcs = [character for character in doomed if character.npc]
        are_in_view = in_view(npcs) == npcs and all(before and npc.id in before.order.ids for npc in npcs)
        notes = [note for character in doomed for note in remove_character(table, character)]
        summary = say("Deleted ", listed(map(named, doomed), most=20))
        table.entry.listed += map(named, doomed)
        told = lines(heading(summary), _who_is_active_now(table, doomed[0]))
        if are_in_view and before and table.fight and table.fight.turn != before.turn:
            return with_card(table, Reply(told, summary=summary), notes)
        return confided(Reply(lines(told, *notes), summary=summary), doomed)


def _importing_for(table: Table, npc: bool | None, *, by_default: bool) -> int | None:
    """Whose an import is. `by_default` says whether a GM's is an NPC when the option is left out."""
    if npc is None:
        npc = table.gm and by_default
    return None if npc else table.member


def _arrive(table: Table, made: list[AnyCharacter], drafts: Sequence[Draft]) -> Reply:
    first = made[0]
    welcome(table, first)
    game = table.game_of(first).title
    if len(made) == 1:
        return introduce(table, first, say(f"{IMPORTED_LABEL} ", named(first), f" · {game}"), drafts)
    names = [named(character) for character in made]
    table.entry.listed += names
    kind = "NPCs" if first.npc else "characters"
    body = lines(heading(f"Imported {len(made)} {game} {kind}"), listed(names, most=50))
    reply = confided(Reply(body, summary=say("Imported ", listed(names))), made)
    return with_remarks(reply, drafts, made)


def _check_not_borrowed(table: Table, character: AnyCharacter, verb: str) -> None:
    if character.owner != table.member and not table.gm:
        name = visibility.called(table, character)
        raise Refusal(f"{name} is only lent to you: only their owner or a GM can {verb} them.")


def _handed_to(table: Table, member: int, characters: list[AnyCharacter], *told: Line) -> Reply:
    """The member is called if the turn comes with one of the characters."""
    gains_turn = member != table.member and any(has_the_turn(table, character) for character in characters)
    return Reply(told, pings=[member] if gains_turn else ())


def _loans_from(table: Table, owner: int) -> list[AnyCharacter]:
    """That member's characters which are lent out, and which the caller controls."""
    lent = (character for character in table.records.all(Character).values() if character.lent_to)
    return in_order(character for character in lent if character.owner == owner and table.controls(character))


def _end_loans(table: Table, owner: int, loans: list[AnyCharacter]) -> Reply:
    for character in loans:
        table.records.put(character.updated(lent_to=None))
    return _handed_to(table, owner, loans, heading(mention(owner), " has ", listed(map(named, loans)), " back"))


def _who_is_active_now(table: Table, deleted: AnyCharacter) -> Line | None:
    active = table.characters.active(table.game_of(deleted))
    if deleted.owner == table.member and active:
        return unless_secret(active, small(say("Your active character is ", named(active), ".")), None)
    return None


def _character_list(table: Table, place: int) -> Reply:
    everyone = in_order(
        character for character in table.records.all(Character).values() if visibility.may_read(table, character)
    )
    if not everyone:
        return Reply(lines(prose("There are no characters here yet. Make one with `/character create`.")))
    everyone.sort(key=lambda character: (character.owner != table.member, character.npc))
    rows = (
        dotted(bold(named(character)), table.game_of(character).title, _owner(table, character))
        for character in everyone
    )
    return list_page(table, "Characters", rows, place, CharactersPage)


def _owner(table: Table, character: AnyCharacter) -> Text:
    if character.owner is None:
        return "NPC"
    active = table.characters.active(table.game_of(character), character.owner)
    loan = say("lent to ", mention(character.lent_to)) if character.lent_to else ""
    return dotted(mention(character.owner), "active" if active is character else "", loan)
