from functools import reduce

from hypothesis import given
from hypothesis import strategies as st

from engine.conditions import Condition, run_down
from engine.initiative import Fighter, Order, advance, join, leave


def order_of(*fighters):
    return reduce(join, fighters, Order())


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


def test_joining_takes_the_turn_only_before_the_first_has_ended():
    assert join(ABC, Fighter("z", 20)).acting == "z"
    assert join(advance(ABC)[0], Fighter("z", 20)).acting == "b"


def test_skipped_fighters_are_passed_over_into_the_next_round():
    order, reached = advance(ABC, {"b", "c"})
    assert (order.acting, order.round, reached) == ("a", 2, ["b", "c", "a"])


def test_leaving_on_the_last_turn_starts_the_next_round():
    order = leave(advance(advance(ABC)[0])[0], {"c"})
    assert (order.acting, order.round) == ("a", 2)


@given(st.lists(st.integers(0, 5), min_size=1, max_size=8))
def test_a_round_gives_everyone_one_turn(scores):
    order, acted = order_of(*(Fighter(str(place), score) for place, score in enumerate(scores))), []
    while order.round == 1:
        acted.append(int(order.acting))
        order, _ = advance(order)
    assert acted == sorted(range(len(scores)), key=lambda place: -scores[place])


def test_a_condition_runs_down_when_the_turn_it_began_on_comes_round():
    stunned, lasting = Condition("stunned", -1, 2, "b"), Condition("curse")
    assert run_down([stunned, lasting], ["a"], list("abc"), new_round=True) == (stunned, lasting)
    (once,) = run_down([stunned], ["b"], list("abc"), new_round=False)
    assert once.rounds == 1
    assert run_down([once, lasting], ["a"], list("ac"), new_round=True) == (lasting,)
