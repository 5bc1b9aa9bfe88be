"""Which die Boon or Bane turns, as a reply shows it."""

import pytest

from engine.lazuur.hits import throw


@pytest.mark.parametrize(
    ("faces", "favour", "shift"),
    [
        ([4, 1, 3], "boon", (1, 5)),
        ([4, 3, 6], "boon", (3, 5)),
        ([5, 4], "boon", (4, 5)),
        ([6, 5], "boon", (5, 6)),
        ([6, 6], "boon", None),
        ([], "boon", None),
        ([5, 6, 2], "bane", (6, 1)),
        ([5, 2], "bane", (5, 1)),
        ([4, 2], "bane", None),
    ],
)
def test_the_die_that_is_turned_is_one_that_fell(faces, favour, shift):
    assert throw(faces, favour).shift == shift
