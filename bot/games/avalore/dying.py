"""Death saves at the table: owing one, offering it, and what its roll comes to."""

from collections.abc import Sequence

from bot.games.avalore.scene import Adventurer, put
from bot.replies.reply import Action, Button
from bot.replies.spans import Text, say
from bot.table.scope import Scope
from bot.table.visibility import called, named, secret, unless_secret
from engine.avalore.check import Roll
from engine.avalore.dying import after_death_save, can_be_stabilised, is_bleeding_out, is_critical, is_stable, saves_due
from engine.text import counted


class DeathSave(Action, frozen=True, tag="death-save"):
    """The trackers count the saves that are due, so it works until they are made."""

    characters: tuple[str, ...]


def why_not_stabilised(scope: Scope, who: Adventurer) -> str:
    if can_be_stabilised(who):
        return ""
    if is_stable(who):
        return f"{called(scope, who)} is already Stable."
    if is_bleeding_out(who):
        return f"{called(scope, who)}'s Bleedout has run out. The GM confirms a death."
    return f"{called(scope, who)} is not in Bleedout, so there is nothing to stabilise."


def offer_death_saves(scope: Scope, before: Sequence[Adventurer]) -> list[Button]:
    """Offers a death save to each of these characters who has come to owe another in this command."""
    dying = dict.fromkeys(who.id for who in before if saves_due(scope.current(who)) > saves_due(who))
    if not dying:
        return []
    return [scope.offer("Death save", DeathSave(tuple(dying)), "danger", waits_for=scope.existing(dying))]


def settle_death_save(scope: Scope, who: Adventurer, rolled: Roll) -> Text:
    """Lets the roll take effect, and says what it has changed."""
    before = scope.current(who)
    put(scope, who, after_death_save(before, rolled))
    after = scope.current(who)
    if is_critical(before) and not is_critical(after):
        return secret(who, f"HP 1/{who.sheet.hp}", "back on their feet")
    return show_bleedout(after) if is_bleeding_out(after) else ""


def show_bleedout(who: Adventurer) -> Text:
    """The count would tell of an NPC's Belief."""
    if is_stable(who):
        return "Stable"
    if turns := who.tracker.bleedout:
        return say("Bleedout", secret(who, f" ({counted(turns, 'turn')})"))
    return "Bleedout has run out"


def bleedout_note(before: Adventurer, after: Adventurer) -> Text:
    """What a turn's start says of Bleedout. An NPC's count is secret, so it is mentioned only as it runs out."""
    if not is_bleeding_out(after):
        return ""
    ruling = "" if after.tracker.bleedout else " The GM confirms a death."
    note = say(named(after), " takes no actions: ", show_bleedout(after), ".", ruling)
    if before.tracker.bleedout == 1 and not after.tracker.bleedout:
        return note
    return unless_secret(after, note, "")
