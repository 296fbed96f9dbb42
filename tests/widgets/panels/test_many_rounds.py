"""The panel that deals many rounds."""

import json
from pathlib import Path

import numpy as np
import pytest

import blackjack as bj
from blackjack import widgets
from blackjack.widgets.panels import many_rounds


def test_dealing_adds_to_the_same_players_up_to_the_limit(monkeypatch):
    monkeypatch.setattr(many_rounds, "MAX_ROUNDS", 500)
    panel = widgets.ManyRounds()
    first = panel._net.copy()
    panel.controls["deal_100"].click()
    assert "Rounds each 110" in panel.summary
    assert (panel._net[:, :10] == first).all()
    panel.controls["deal_10000"].click()
    assert "Rounds each 500" in panel.summary and not panel.error
    panel.controls["deal_10"].click()
    assert "stops at 500" in panel.error


def test_the_exact_value_is_that_of_the_chart_simulated():
    rules, chart = bj.Rules(decks=1), bj.Strategy.never_bust()
    panel = widgets.ManyRounds(rules, chart)
    panel.controls["deal_10000"].click()
    exact = -bj.house_edge(rules, chart)
    assert f"Exact value {bj.percent(exact)}" in panel.summary
    assert abs(panel._net.mean() - exact) < 4 * panel._net.std() / panel._net.size**0.5


@pytest.mark.parametrize("rounds", [10, 100])
def test_the_band_holds_about_19_players_in_20(rounds):
    exact, spread = many_rounds._mean_and_spread(bj.Rules(), bj.basic_strategy())
    averages = bj.simulate(4000 * rounds, seed=2).net.reshape(-1, rounds).mean(axis=1)
    assert np.mean(abs(averages - exact) < 2 * spread / rounds**0.5) == pytest.approx(
        0.95, abs=0.02
    )


def test_the_spread_is_that_of_the_reference_law():
    law = json.loads((Path(__file__).parents[2] / "reference" / "house_law.json").read_text())
    spread = many_rounds._mean_and_spread(bj.Rules(), bj.basic_strategy())[1]
    assert spread == pytest.approx(law["variance"] ** 0.5, rel=0.002)


def test_a_function_that_has_changed_gets_its_own_band():
    def choose(hand, upcard, actions):
        return move if move in actions else "stand"

    move = "stand"
    before = many_rounds._mean_and_spread(bj.Rules(), choose)[1]
    move = "double"
    assert many_rounds._mean_and_spread(bj.Rules(), choose)[1] > 1.5 * before


@pytest.mark.more
def test_a_chart_that_splits_everything_into_four_hands_has_a_band():
    rules = bj.Rules(8, max_hands=4, resplit_aces=True, hit_split_aces=True)
    chart = bj.Strategy.from_csv(
        Path(__file__).parents[2] / "reference" / "charts" / "split_everything.csv"
    )
    simulated = bj.simulate(1e6, rules, chart, seed=1).net.std()
    assert many_rounds._mean_and_spread(rules, chart)[1] == pytest.approx(simulated, rel=0.01)


def test_the_first_player_of_lesson_01_is_inside_the_band():
    exact, spread = many_rounds._mean_and_spread(bj.Rules(), bj.basic_strategy())
    panel = widgets.ManyRounds(seed=2)
    for count in 10, 100, 10_000:
        panel.controls[f"deal_{count}"].click()
    rounds = np.arange(1, 10_121)
    averages = panel._net[0].cumsum() / rounds
    assert (abs(averages - exact) < 2 * spread / rounds**0.5).all()
