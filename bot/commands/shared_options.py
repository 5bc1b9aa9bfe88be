"""The options that many commands share."""

from typing import Annotated

from bot.commands import suggestions
from bot.commands.option_types import FreeText, Suggested
from bot.commands.roll_suggestions import suggest_rolls
from engine.dice.limits import ROLL_LENGTH

NAMES_LENGTH = 1000

Roll = Annotated[str, Suggested("What to roll: 5d boon, a trait, 2d6+3 or a macro", suggest_rolls, ROLL_LENGTH)]
RealDice = Annotated[str | None, FreeText("Dice from a real table, in order: 1 5 6", 4000)]

Own = Annotated[str | None, Suggested("Who, if not your active character", suggestions.controlled)]
Anyone = Annotated[str | None, Suggested("Who, if not your active character", suggestions.known)]
Target = Annotated[str, Suggested("A name or an @mention", suggestions.known)]
Several = Annotated[
    str | None,
    Suggested(
        "Who, if not your active character: names with commas, Wolf* or party", suggestions.several, NAMES_LENGTH
    ),
]
Targets = Annotated[str, Suggested("Names with commas, Wolf* or party", suggestions.several_known, NAMES_LENGTH)]
AnySeveral = Annotated[
    str | None, Suggested("Who: names with commas, Wolf* or party", suggestions.several_known, NAMES_LENGTH)
]
