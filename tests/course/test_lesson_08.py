"""Lesson 08's answers, each found a second way."""

from fractions import Fraction
from itertools import product

import pytest

import blackjack as bj
from blackjack.course import lesson_08
from blackjack.exercises.text import as_text


def test_the_charts_can_be_listed():
    columns = list(product("HS", repeat=5))
    assert lesson_08.count_the_policies().answer == len(set(product(columns, repeat=3)))


@pytest.mark.parametrize(("total", "tens"), [(15, 16), (16, 16), (15, 7)])
def test_the_double_bust_is_what_playing_every_pair_of_hands_gives(total, tens):
    rules, shoe = bj.Rules(), bj.Shoe(bj.Shoe.full(1).counts | {"10": tens}, replacement=True)

    def endings(hand, chance):
        if not rules.dealer_draws(hand):
            return [(hand, chance)]
        return [e for c in bj.RANKS for e in endings(hand.plus(c), chance * shoe.probability(c))]

    ends = endings(bj.Hand([10, total - 10]), 1)
    value = sum(
        p * q * rules.payoff(mine, theirs) for (mine, p), (theirs, q) in product(ends, ends)
    )
    assert lesson_08.both_bust(total=total, tens=tens).answer == value


@pytest.mark.parametrize(("card", "upcard"), [("8", "6"), ("6", "6")])
def test_the_habit_costs_what_the_changed_chart_loses(card, upcard):
    rules = bj.Rules(decks=1)
    basic = bj.basic_strategy(rules)
    habit = basic.with_cell(f"pair {card}", upcard, "S")
    rise = bj.house_edge(rules, habit) - bj.house_edge(rules, basic)
    answer = lesson_08.price_of_a_habit(card=card, upcard=upcard).answer
    # The question rounds its two values to three decimals.
    assert answer == pytest.approx(100_000 * rise, rel=0.005)


@pytest.mark.parametrize(("language", "row"), [("en", "hard 16"), ("fr", "difficile 16")])
def test_the_code_in_the_solution_gives_the_answer(language, row):
    bj.set_language(language)
    question = lesson_08.change_a_row()
    assert row in question.text and row in question.solution
    *setup, last = as_text(question.solution).splitlines()[1:-1]
    names = {"bj": bj}
    exec("\n".join(setup), names)
    assert eval(last, names) == question.answer
    frame = bj.basic_strategy().to_frame()
    frame.loc["hard 16"] = "S"
    assert -bj.house_edge(strategy=bj.Strategy(frame)) == question.answer


@pytest.mark.parametrize(("highest", "draws"), [(10, 3), (5, 2), (4, 4)])
def test_no_thresholds_beat_the_stopping_policy(highest, draws):
    faces = range(1, highest + 1)
    deals = list(product(faces, repeat=draws))

    def value(least):
        kept = (next(c for c, k in zip(deal, (*least, 1), strict=True) if c >= k) for deal in deals)
        return Fraction(sum(kept), len(deals))

    best = max(map(value, product(faces, repeat=draws - 1)))
    assert lesson_08.when_to_stop(highest=highest, draws=draws).answer == best


def test_standing_on_16_costs_more_against_a_7_than_against_a_ten():
    basic = bj.basic_strategy()
    edges = [bj.house_edge(strategy=basic.with_cell("hard 16", up, "S")) for up in ("10", "7")]
    rises = [round(100 * (edge - bj.house_edge(strategy=basic)), 3) for edge in edges]
    assert rises == [0.007, 0.057]


def test_the_friends_chart_gains_by_standing_on_16_against_a_6_and_loses_against_a_7():
    copy = bj.Strategy.copy_the_dealer()
    six, seven = (bj.house_edge(strategy=copy.with_cell("hard 16", up, "S")) for up in "67")
    assert six < bj.house_edge(strategy=copy) < seven


@pytest.mark.more
def test_no_click_improves_basic_strategy_and_doubling_two_tens_costs_most():
    basic = bj.basic_strategy()
    best = bj.house_edge(strategy=basic)
    rises = {
        (row, up, move): bj.house_edge(strategy=basic.with_cell(row, up, move)) - best
        for row, up in product(basic.to_frame().index, bj.RANKS)
        for move in ["H", "S", "Dh", "Ds"] + ["P"] * row.startswith("pair")
    }
    assert min(rises.values()) > -1e-15
    dearest = max(rises, key=rises.get)
    assert dearest[:2] == ("pair 10", "10") and dearest[2].startswith("D")
    assert round(100 * rises[dearest]) == 6
