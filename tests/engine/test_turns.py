"""Who has the turn when the order changes, and how conditions follow it."""

import pytest

from engine.fights.initiative import Fighter, Order, advance, heir, join, leave, move, opened, settle

A, B, C = Fighter("a", 15), Fighter("b", 10), Fighter("c", 5)
WOLVES = (Fighter("w1", 12, pack="wolf"), Fighter("w2", 12, pack="wolf"))


def nobody(_fighter):
    return False


def everybody(_fighter):
    return True


def test_an_order_may_be_empty_and_the_first_to_join_has_the_turn():
    emptied, reached = settle(leave(Order((A,)), {"a"}), nobody)
    assert (emptied.acting, reached) == (None, [])
    assert join(emptied, B).acting == "b"


def test_opening_ranks_everyone_afresh():
    order = opened(Order((C, A, B)), lambda fighter: fighter.id == "a")
    assert (order.ids, order.acting) == (["a", "b", "c"], "b")


def test_each_turn_that_ends_is_counted_once_whoever_is_skipped():
    order, _ = settle(advance(Order((A, B, C), turns=3)), lambda fighter: fighter.id == "b")
    assert (order.acting, order.turns) == ("c", 4)


@pytest.mark.parametrize(
    ("place", "reached"),
    [(0, [(1, "b"), (1, "c"), (2, None), (2, "a")]), (2, [(2, None), (2, "a"), (2, "b"), (2, "c")])],
)
def test_when_all_are_skipped_the_turn_goes_round_once(place, reached):
    assert settle(advance(Order((A, B, C), place)), everybody) == (Order((A, B, C), place, 2, 1), reached)


def test_the_turn_stays_put_when_someone_earlier_leaves():
    assert leave(Order((A, B, C), place=1), {"a"}).acting == "b"


def test_a_pack_keeps_the_turn_when_its_last_leaves_while_holding_it():
    order = leave(Order((A, *WOLVES, B), place=2), {"w2"})
    assert (order.ids, order.acting) == (["a", "w1", "b"], "w1")


def test_a_pack_moves_whole_whichever_of_it_is_named():
    assert move(Order((A, *WOLVES, B)), "w2", 1, has_acted=False).ids == ["a", "b", "w1", "w2"]


def test_a_pack_that_delays_passes_the_turn_to_the_next():
    order = move(Order((A, *WOLVES, B, C), place=2), "w1", 1, has_acted=False)
    assert (order.ids, order.acting) == (["a", "b", "c", "w1", "w2"], "b")


@pytest.mark.parametrize(("leaving", "expected"), [({"a"}, "b"), ({"a", "b"}, "c"), ({"a", "b", "c"}, None)])
def test_the_heir_is_the_next_who_stays(leaving, expected):
    assert heir(Order((A, B, C)), "a", leaving) == expected
