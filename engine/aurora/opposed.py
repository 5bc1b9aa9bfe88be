"""Opposed tests, in which each side rolls against 15."""

from engine.contest import Contest


def compare(initiator: int, opponent: int) -> Contest:
    """Each side is the worth of its throw: 0 for a failure, else 1 + Margin."""
    if not (initiator or opponent):
        return Contest(None)
    # A lone success wins by its Margin, just as it would against a Margin of 0.
    net = abs(max(initiator, 1) - max(opponent, 1))
    return Contest("initiator" if initiator >= opponent else "opponent", net)
