"""How the rules say no."""


class Refusal(Exception):
    """Names the cause and shows what would work. Backticks set off whatever can be typed."""


class Unreadable(Refusal):
    """The text is not a roll of this game, though it may be another's."""


class Ambiguous(Unreadable):
    """The text begins more than one of this game's traits."""


class NeedsSheet(Unreadable):
    """The text names a trait, and there is no sheet to read it on."""
