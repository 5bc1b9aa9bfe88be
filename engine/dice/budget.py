"""How much one command may ask for."""

from engine.refusal import Refusal

ROLL_LENGTH = 500
READING = 10_000
"""A roll's length times its rollers, for each of whom it is read afresh."""
REPEATS = 20
POOL = 100
DICE = 1000
SIDES = 1_000_000
BRACKETS = 20


def check_dice(count: int) -> None:
    if count > DICE:
        raise Refusal(f"One command rolls at most {DICE:,} dice, repeats, rerolls and explosions included.")


def check_pool(count: int) -> None:
    if count > POOL:
        raise Refusal(f"A pool holds at most {POOL} dice. Try `{POOL}d`.")


def check_need(need: int, most: int) -> None:
    if abs(need) > most:
        raise Refusal(f"That is too much to ask: here `need` goes up to {most:,}.")


def check_reading(length: int, rollers: int) -> None:
    if length * rollers > READING:
        raise Refusal(f"A roll for {rollers:,} characters is at most {READING // rollers} letters long. Shorten it.")
