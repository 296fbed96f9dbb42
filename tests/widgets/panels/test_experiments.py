"""The numbers in the panels that set a simulation beside the theory."""

import math
import re
from statistics import NormalDist

import numpy as np
import pytest
from sampling import more

import blackjack as bj
from blackjack import widgets
from blackjack.widgets.panels.edge_by_count import COUNTS, profit_by_count, typical_shoe


@pytest.fixture
def make():
    panels = []
    yield lambda kind, **options: panels.append(kind(**options)) or panels[-1]
    for panel in panels:
        panel.close()


def numbers(panel, label):
    """The numbers in the summary's row that has this label."""
    (row,) = (line for line in panel.summary.splitlines() if line.startswith(f"{label} |"))
    row = re.sub("[$,]", "", row.partition("|")[2]).replace("−", "-")
    return [float(text) for text in re.findall(r"-?[\d.]+", row)]


@pytest.mark.parametrize("name", ["basic", "dealer"])
def test_many_players_meet_the_theory_of_the_chart_that_they_play(make, name):
    panel = make(widgets.ManyPlayers)
    panel.controls["strategy"].value = name
    chart = bj.basic_strategy() if name == "basic" else bj.Strategy.copy_the_dealer()
    assert bj.percent(-bj.house_edge(strategy=chart)) in panel.summary
    run = bj.simulate(200_000, strategy=chart, seed=1)
    total = NormalDist(-1000 * bj.house_edge(strategy=chart), run.net.std() * math.sqrt(1000))
    shares = {"Players ahead": 100 * (1 - total.cdf(0)), "Players who end in the band": 95.45}
    for label, theory in shares.items():
        (simulated,) = numbers(panel, label)
        assert abs(simulated - theory) < 4 * math.sqrt(theory * (100 - theory) / 500)


def test_the_share_of_players_ahead_is_as_lesson_10_says(make):
    panel = make(widgets.ManyPlayers, rounds=100_000, seed=2)
    assert 10 < numbers(panel, "Players ahead")[0] < 16  # About one in eight.
    panel.controls["strategy"].value = "dealer"
    panel.controls["rounds"].value = 1_000
    assert 1 < numbers(panel, "Players ahead")[0] < 6
    panel.controls["rounds"].value = 10_000
    assert numbers(panel, "Players ahead") == [0]


@pytest.mark.slow
@pytest.mark.parametrize("language", [more("en"), "fr"])
@pytest.mark.parametrize(
    ("name", "seed", "settings"),
    [
        ("ManyPlayers", 1, {"rounds": 100_000, "strategy": "dealer"}),
        ("BettingSystems", 3, {"bankroll": 1023, "limit": math.inf, "rounds": 200}),
        ("DrainShoe", 1, {"dealt": 0}),
        ("DrainShoe", 1, {"dealt": 0, "removed": "5"}),
        ("EdgeByCount", 1, {"rounds": 20_000}),
    ],
)
def test_the_widest_labels_fit_the_fixed_margins(make, language, name, seed, settings):
    bj.set_language(language)
    panel = make(getattr(widgets, name), seed=seed)
    for control, value in settings.items():
        panel.controls[control].value = value
    chart = panel.view().chart
    chart.png()
    drawn, whole = chart.figure.get_tightbbox(), chart.figure.bbox_inches
    assert whole.contains(*drawn.min) and whole.contains(*drawn.max)


def test_new_cards_are_those_of_the_next_seed(make):
    panel = make(widgets.ManyPlayers, rounds=100, seed=7)
    first = panel.summary
    panel.controls["again"].click()
    assert first != panel.summary == make(widgets.ManyPlayers, rounds=100, seed=8).summary


def test_both_systems_lose_the_edge_on_what_they_stake(make):
    panel = make(widgets.BettingSystems)
    panel.controls["strategy"].value = "dealer"
    theory = numbers(panel, "Theory: −edge × that sum")
    means, margins = np.reshape(numbers(panel, "Mean profit"), (2, 2)).T
    assert theory[1] < theory[0] < 0
    assert all(abs(means - theory) < 2 * margins)


def test_doublers_fare_as_lesson_11_says(make):
    panel = make(widgets.BettingSystems)
    theory = numbers(panel, "Theory: −edge × that sum")[1]
    ruined = numbers(panel, "Players ruined")[1]
    for rounds, low, high in (10, 0, 1), (500, 33, 43), (100, 8, 13):
        panel.controls["rounds"].value = rounds
        assert low <= numbers(panel, "Players ruined")[1] < high
    panel.controls["limit"].value, panel.controls["bankroll"].value = math.inf, 1023
    assert numbers(panel, "Players ruined")[1] < ruined
    assert numbers(panel, "Players ahead")[1] > 85
    assert numbers(panel, "Theory: −edge × that sum")[1] < theory


def test_a_limit_of_one_makes_the_martingale_flat(make):
    panel = make(widgets.BettingSystems)
    panel.controls["limit"].value = 1
    flat, martingale = np.reshape(numbers(panel, "Mean profit"), (2, 2))
    assert list(flat) == list(martingale)
    assert numbers(panel, "Mean sum of first bets") == [100, 100]


def test_a_drained_shoe_has_its_count_and_its_exact_value(make):
    panel = make(widgets.DrainShoe)
    assert len(panel.unseen()) == 156
    panel.controls["dealt"].value = 0
    panel.controls["removed"].value = "5 5 5 5 5 5 5 8 K"
    profit = -bj.house_edge(shoe=bj.Shoe.full(6).without("5 5 5 5 5 5 5 8 10"))
    assert numbers(panel, "Running count") == [6]
    assert numbers(panel, "True count") == [round(6 * 52 / 303, 1)]
    assert numbers(panel, "Expected profit") == [round(100 * profit, 2)]


def test_one_count_has_two_values_as_lesson_12_says(make):
    panel = make(widgets.DrainShoe)
    panel.controls["dealt"].value = 0
    for card, profit in ("5", 0.39), ("2", -0.02):
        panel.controls["removed"].value = f"{card} " * 6
        assert numbers(panel, "True count") == [1]
        assert numbers(panel, "Expected profit") == [profit]


@pytest.mark.slow
def test_the_line_is_as_close_as_lesson_12_says(make):
    panel, gaps = make(widgets.DrainShoe), []
    for _ in range(20):
        line = 0.51 * numbers(panel, "True count")[0] - 0.41
        gaps.append(numbers(panel, "Expected profit")[0] - line)
        panel.controls["again"].click()
    assert np.mean(np.abs(gaps) < 1) >= 0.9
    assert np.mean(np.array(gaps) > 0) >= 0.7


def test_an_early_shuffle_leaves_few_good_rounds_as_lesson_12_says(make):
    panel = make(widgets.EdgeByCount)
    assert round(numbers(panel, "Rounds at +2.0 or more")[0]) == 15
    panel.controls["penetration"].value = 0.25
    assert numbers(panel, "Rounds at +2.0 or more")[0] < 3


def test_a_shoe_drained_to_nothing_gives_a_message(make):
    panel = make(widgets.DrainShoe)
    panel.controls["dealt"].value = 234
    panel.controls["removed"].value = "K " * 96
    assert "run out" in panel.error


@pytest.mark.parametrize("count", COUNTS[::2])
def test_a_typical_shoe_has_its_true_count(count):
    shoe = typical_shoe(count)
    assert len(shoe) == 5 * 52
    assert -sum(bj.HI_LO[card] * left for card, left in shoe.counts.items()) == 5 * count


@pytest.mark.slow
def test_error_bars_are_honest_although_rounds_share_a_shoe():
    runs = [profit_by_count(bj.simulate(20_000, penetration=0.75, seed=s)) for s in range(60)]
    means, margins = np.array([[run[count] for count in range(-4, 5)] for run in runs]).T
    ratios = means.var(axis=1, ddof=1) / ((margins / 2) ** 2).mean(axis=1)
    assert ratios.mean() == pytest.approx(1, abs=0.25)  # Four standard errors, for 540 means.


def test_the_simulated_profits_follow_the_typical_shoes():
    chart, found = (
        bj.basic_strategy(),
        profit_by_count(bj.simulate(10**6, penetration=0.75, seed=1)),
    )
    for count in COUNTS[::2]:
        mean, margin = found[count]
        assert abs(mean + bj.house_edge(strategy=chart, shoe=typical_shoe(count))) < 2 * margin
