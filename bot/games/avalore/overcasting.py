"""Overcast: a spell that is cast without the anima for it, once a day."""

from bot.fights.deeds import deeds_reply
from bot.fights.repertoire import is_used_up, use_up
from bot.fights.using import declare, perform
from bot.replies.reply import Action, Reply
from bot.table import visibility
from bot.table.table import Table
from bot.table.visibility import called
from engine.avalore.equipment import AvaloreAbility
from engine.avalore.figures import can_overcast
from engine.fights.abilities import Ability
from engine.fights.resolver import Use, shortage_of
from engine.refusal import Refusal

_DAILY_USE = Ability("Overcast", once="day")


class Overcast(Action, frozen=True, tag="overcast"):
    """A cast that was refused for too little anima."""

    character: str
    spell: str
    targets: tuple[str, ...]
    modifier: int | None
    faces: str | None


def offer_overcast(table: Table, use: Use[AvaloreAbility], faces: str | None) -> list[tuple[str, Action]]:
    if not can_overcast(use) or is_used_up(table, use.user, _DAILY_USE):
        return []
    targets = tuple(target.id for target in use.targets)
    return [("Overcast", Overcast(use.user.id, use.ability.name, targets, use.modifier, faces))]


def overcast(table: Table, asked: Overcast) -> Reply:
    """If the anima has since come back, it is an ordinary cast."""
    caster = visibility.check_control(table, table.character_or_refuse(asked.character))
    spell = next((ability for ability in caster.sheet.abilities if ability.name == asked.spell), None)
    if spell is None:
        raise Refusal("That spell is no longer on the sheet.")
    targets = [table.character_or_refuse(key) for key in asked.targets]
    use = declare(table, caster, spell, targets)._replace(modifier=asked.modifier)
    if shortage_of(use) and is_used_up(table, caster, _DAILY_USE):
        raise Refusal(
            f"{called(table, caster)} has already overcast today. A GM starts the next day with `/gm new-day`."
        )
    if shortage_of(use) and can_overcast(use):
        use = use._replace(overdraws=True)
        use_up(table, caster, _DAILY_USE)
    return deeds_reply(table, [perform(table, use, asked.faces)])
