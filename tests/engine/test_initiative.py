from functools import reduce

from hypothesis import given
from hypothesis import strategies as st

from engine.fights.conditions import Condition, condition_parts
from engine.fights.initiative import Fighter, Order, advance, join, leave, move, opened, packs, settle


def nobody(_fighter):
    return False


def order_of(*fighters):
    return opened(reduce(join, fighters, Order()), nobody)


def after(order, turns):
    for _ in range(turns):
        order, _ = settle(advance(order), nobody)
    return order


ABC = order_of(Fighter("b", 10), Fighter("c", 5), Fighter("a", 15))


def test_score_then_tiebreak_then_joining_then_the_unscored_then_the_late():
    fighters = [
        Fighter("late", 99, late=True),
        Fighter("none"),
        Fighter("one", 5),
        Fighter("two", 5),
        Fighter("quick", 5, 1),
    ]
    assert order_of(*fighters).ids == ["quick", "one", "two", "none", "late"]


def test_joining_takes_the_turn_only_when_the_order_is_opened_afresh():
    joined = join(ABC, Fighter("z", 20))
    assert (joined.acting, opened(joined, nobody).acting) == ("a", "z")


def test_skipped_fighters_are_passed_over_into_the_next_round():
    order, reached = settle(advance(ABC), lambda fighter: fighter.id != "a")
    assert (order.acting, order.round, reached) == ("a", 2, [(1, "b"), (1, "c"), (2, None), (2, "a")])


def test_leaving_on_the_last_turn_starts_the_next_round():
    order, _ = settle(leave(after(ABC, 2), {"c"}), nobody)
    assert (order.acting, order.round) == ("a", 2)


def test_a_pack_shares_one_turn_and_keeps_it_while_any_stay():
    order = after(reduce(join, [Fighter("w1", 12, pack="wolf"), Fighter("w2", 1, pack="wolf")], ABC), 1)
    assert [fighter.id for fighter in order.acting_pack] == ["w1", "w2"]
    assert after(order, 1).acting == "b"
    assert leave(order, {"w1"}).acting == "w2"


def test_the_acting_fighter_delays_unless_they_have_acted():
    assert move(ABC, "a", 7, has_acted=False).ids == ["b", "a", "c"]
    acted = move(ABC, "a", 7, has_acted=True)
    assert [after(acted, turns).acting for turns in range(6)] == list("abcbac")


@given(
    st.lists(st.tuples(st.integers(0, 5), st.sampled_from(["", "", "wolf", "rat"])), min_size=1, max_size=8),
    st.lists(st.none() | st.tuples(st.integers(0, 7), st.integers(0, 5), st.booleans()), max_size=20),
)
def test_whoever_moves_a_round_gives_everyone_one_turn_and_the_next_is_by_rank(entrants, steps):
    order = order_of(*(Fighter(str(place), score, pack=pack) for place, (score, pack) in enumerate(entrants)))
    everyone, acted = sorted(order.ids), []
    for step in [*steps, *[None] * len(entrants)]:
        if order.round > 1:
            break
        if step:
            mover, score, has_acted = step
            order = move(order, everyone[mover % len(everyone)], score, has_acted=has_acted)
        else:
            acted += [fighter.id for fighter in order.acting_pack]
            order = after(order, 1)
    assert sorted(acted) == everyone
    scores = [fighter.score for fighter in order.fighters]
    assert scores == sorted(scores, reverse=True)
    assert len(packs(order.fighters)) == len({fighter.pack or fighter.id for fighter in order.fighters})


def test_a_condition_counts_only_where_it_applies():
    conditions = [Condition("dazed", -1), Condition("blind", -3, applies="attack")]
    assert [part.name for part in condition_parts(conditions, {"Logic"})] == ["dazed"]
    assert [part.name for part in condition_parts(conditions, {"attack"})] == ["dazed", "blind"]
