"""Dice for tests."""

import random

from engine.dice.source import FairDice


class Script:
    """Deals exactly these faces, and fails the test if the rules ask for another."""

    def __init__(self, *faces):
        self.left = list(faces)

    def roll(self, count, sides, lowest=1):
        dealt, self.left = self.left[:count], self.left[count:]
        assert len(dealt) == count, f"the script has no faces left for {count}d{sides}"
        assert all(lowest <= face < lowest + sides for face in dealt), f"{dealt} are not faces of a d{sides}"
        return dealt


def seeded(seed=0):
    return FairDice(random.Random(seed).randbytes)
