"""Lesson 16's answers, each found a second way, and the figures in its prose."""

import math
from fractions import Fraction
from itertools import product
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from cells import run_cell

import blackjack as bj
from blackjack.course import lesson_16
from blackjack.exercises.text import as_text

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "16_honest_dealer.ipynb"
# The order in which each month's birthdays were drawn. From N. Starr, Journal of Statistics
# Education 5 (2), 1997, as given in the data set Draft1970 of the R package vcdExtra.
DRAWN = Path(__file__).with_name("draft_lottery_1970.txt")


def law(rounds, p=4 / 13):
    """The chances of each count, built a round at a time."""
    chances = np.ones(1)
    for _ in range(rounds):
        chances = np.convolve(chances, [1 - p, p])
    return chances


def accused(rounds):
    return law(rounds).cumsum() <= 0.05


def cell(text):
    cells = nbformat.read(NOTEBOOK, 4).cells
    return next(c.source for c in cells if c.cell_type == "code" and text in c.source)


def run(*texts):
    """The names that the notebook's cells with these texts leave behind."""
    names = {}
    for text in ("import blackjack", *texts):
        run_cell(cell(text), names)
    return names


@pytest.mark.parametrize(("level", "answer"), [(1, "keep"), (5, "reject")])
def test_the_level_decides(level, answer):
    assert lesson_16.conclusion(level=level).answer == answer


def test_the_p_value_is_the_lower_tail():
    assert lesson_16.p_value_by_hand().answer == pytest.approx(law(16)[:3].sum())


def test_the_honest_among_the_accused_by_odds():
    odds = Fraction(960, 40) * Fraction(5, 80)
    assert lesson_16.honest_among_the_accused().answer == odds / (1 + odds)


def test_many_tests_by_the_first_false_alarm():
    first = sum(Fraction(96, 100) ** before * Fraction(4, 100) for before in range(15))
    assert lesson_16.many_tests().answer == first


def test_the_z_score_from_the_whole_law_of_the_busts():
    chances, counts = np.convolve(law(50, 0.42), law(200, 0.23)), np.arange(251)
    mean = chances @ counts
    z = (58 - mean) / math.sqrt(chances @ (counts - mean) ** 2)
    assert lesson_16.finished_hands().answer == pytest.approx(z)
    assert list(bj.dealer_table(peeked=True)["bust"][["6", "10"]].round(2)) == [0.42, 0.23]


def test_the_power_is_the_rigged_law_over_the_accused_counts():
    power = law(250, 84 / 300)[accused(250)].sum()
    assert lesson_16.power_against_a_careful_cheat().answer == pytest.approx(power)


def test_a_second_look_by_listing_both_counts():
    half, early, late = law(60), accused(60), accused(120)
    pairs = product(range(61), repeat=2)
    alarm = sum(half[i] * half[j] for i, j in pairs if early[i] or late[i + j])
    assert lesson_16.second_look().answer == pytest.approx(alarm)


@pytest.mark.parametrize(
    "exercise", [lesson_16.power_against_a_careful_cheat, lesson_16.second_look]
)
def test_the_code_in_the_solution_runs_in_the_lesson(exercise):
    question = exercise()
    lines = as_text(question.solution).splitlines()[1:-1]
    _printed, value = run_cell("\n".join(lines), run("def at_most", "def cutoff"))
    assert value == pytest.approx(question.answer)


def test_the_figures_worked_by_hand():
    assert list(law(10)[:2].round(3)) == [0.025, 0.112]
    assert [round(law(rounds)[0], 3) for rounds in (8, 9)] == [0.053, 0.037]
    spared = 1 - law(100)[accused(100)].sum()
    assert (round(spared, 3), round(spared**20, 2)) == (0.966, 0.5)
    assert law(50, 64 / 280)[~accused(50)].sum() == pytest.approx(3 / 4, abs=0.02)


@pytest.mark.more
def test_the_repaired_test_keeps_its_level_on_other_dealers():
    names = run("def at_most")
    names |= {"dealers": [], "pd": pd}
    for text in "def busts", "def fair_test":
        run_cell(cell(text), names)
    log = bj.record(1_200_000, seed=16)
    alarms = [names["fair_test"](log[i : i + 300]) <= 0.05 for i in range(0, len(log), 300)]
    assert np.mean(alarms) == pytest.approx(0.05, abs=3 * math.sqrt(0.05 * 0.95 / len(alarms)))


def test_the_lottery_is_counted_from_the_whole_draw():
    months = [list(map(int, line.split())) for line in DRAWN.read_text("utf-8").splitlines()]
    assert sorted(rank for month in months for rank in month) == list(range(1, 367))
    names = run("def at_most", "import pandas", "lottery = ", "ways = ")
    assert list(names["days"]) == list(map(len, months))
    assert list(names["called"]) == [sum(rank <= 195 for rank in month) for month in months]
    # The same tail, by choosing December's places in the draw.
    ways = sum(math.comb(195, k) * math.comb(171, 31 - k) for k in range(26, 32))
    p = Fraction(names["ways"], math.comb(366, 195))
    assert p == Fraction(ways, math.comb(366, 31))
    assert round(0.05 / 24 / p) == 10
