"""The ways in which storage can fail."""


class Unusable(Exception):
    """The database cannot be used as it is set up. The message is for the host."""


class Unavailable(Exception):
    """The database is locked, full or out of reach just now."""


class Uncertain(Unavailable):
    """The connection broke during a commit, which may or may not have landed."""


class Conflict(Exception):
    """Another writer has changed this server, or the entry is already in the journal."""


def cause(error: BaseException) -> str:
    """The driver's own words, without the statement and its values."""
    original = getattr(error, "orig", None) or error
    return str(original).partition("\n")[0] or type(original).__name__
