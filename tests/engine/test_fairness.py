"""The fairness test, for counts that do not divide evenly and at its threshold."""

from math import exp

import pytest

from engine.fairness import chance_of_as_uneven


def test_five_expected_rolls_a_face_are_just_enough():
    assert chance_of_as_uneven([5, 5, 5, 5, 5, 5]) == 1
    assert chance_of_as_uneven([5, 5, 5, 5, 5, 4]) is None


def test_the_expected_count_is_not_rounded():
    """Chi-squared is 2.8 here, and with two degrees of freedom its tail is exp(-x/2)."""
    assert chance_of_as_uneven([4, 6, 10]) == pytest.approx(exp(-1.4))
