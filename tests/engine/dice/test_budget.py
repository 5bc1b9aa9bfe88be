"""A limit admits what reaches it, and refuses what passes it."""

import pytest

from engine.dice import budget
from engine.refusal import Refusal


@pytest.mark.parametrize(
    ("check", "most", "too_much", "reason"),
    [
        (budget.check_pool, (100,), (101,), "at most 100 dice"),
        (budget.check_need, (100, 100), (101, 100), "goes up to 100"),
        (budget.check_need, (-100, 100), (-101, 100), "goes up to 100"),
        (budget.check_reading, (100, 100), (101, 100), "at most 100 letters"),
    ],
)
def test_the_limit_itself_is_allowed(check, most, too_much, reason):
    check(*most)
    with pytest.raises(Refusal, match=reason):
        check(*too_much)
