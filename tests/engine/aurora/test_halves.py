"""Half dice, as they are counted, written and read."""

import pytest

from engine.aurora.halves import dice_in, read_modifier, write_modifier
from engine.refusal import Refusal


def test_a_half_die_is_one_more_die_to_throw():
    assert [dice_in(halves) for halves in range(5)] == [0, 1, 1, 2, 2]


@pytest.mark.parametrize(("halves", "text"), [(-3, "−1½d"), (0, "+0d"), (1, "+½d"), (4, "+2d")])
def test_a_modifier_is_written_with_its_sign_and_reads_back(halves, text):
    assert (write_modifier(halves), read_modifier(text)) == (text, halves)


def test_a_modifier_in_other_dice_is_refused():
    with pytest.raises(Refusal, match="not a modifier in Aurora"):
        read_modifier("+2d8")
