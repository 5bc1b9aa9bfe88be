"""Which of Aurora's conditions count, and which way they go."""

import pytest

from engine.aurora.values import counting_in, signed_for
from engine.dice.scores import Part
from engine.fights.conditions import Condition
from engine.refusal import Refusal


@pytest.mark.parametrize(
    ("part", "counts"),
    [
        (Part(1, "Agility", trait=True), True),
        (Part(0, "Agility", trait=True), False),
        (Part(-4, "Agility", trait=True), False),
        (Part(4, "Agility"), False),
        (Part(4, "Wits", trait=True), False),
    ],
)
def test_a_condition_on_a_value_counts_only_where_that_value_adds_dice(part, counts):
    assert bool(counting_in([Condition("Sprain", -2, applies="agility")], [part])) is counts


@pytest.mark.parametrize(
    ("sign", "typed", "halves", "modifier"),
    [(-1, "½d", 1, -1), (-1, "-½d", -1, -1), (1, "+1d", 2, 2), (-1, "+0", 0, 0)],
)
def test_a_modifier_goes_the_way_of_its_effect(sign, typed, halves, modifier):
    assert signed_for(sign, typed, halves) == modifier


@pytest.mark.parametrize(("sign", "typed", "reason"), [(-1, "+½d", "takes dice away"), (1, "-½d", "adds dice")])
def test_a_sign_against_the_effect_is_refused(sign, typed, reason):
    with pytest.raises(Refusal, match=reason):
        signed_for(sign, typed, -sign)
