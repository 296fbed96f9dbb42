"""The shuffled labels, with the answers that lesson 17 gives for them."""

from collections import Counter

import numpy as np
import pytest
from sampling import more

import blackjack as bj
from blackjack import widgets


@pytest.fixture
def panel():
    panel = widgets.ShuffleTheLabels()
    yield panel
    panel.close()


def shown(panel, label):
    return dict(line.split(": ") for line in panel.summary.splitlines())[label]


def test_it_starts_with_the_lessons_class_and_no_p_value(panel):
    a = bj.simulate(3000, seed=9).net[:1500]
    b = bj.simulate(3000, strategy=bj.Strategy.copy_the_dealer(), seed=9).net[1500:]
    assert shown(panel, "Observed gap, A − B") == bj.number((a.sum() - b.sum()) / 15, 2)
    assert shown(panel, "p-value") == "?"


def test_shuffling_comes_close_to_counting_every_split(panel):
    profits, ways = panel.profits, Counter({(0, 0): 1})
    for profit in profits.tolist():
        ways += Counter({(k + 1, total + profit): n for (k, total), n in ways.items() if k < 15})
    splits = {total: n for (k, total), n in ways.items() if k == 15}
    exact = sum(n for total, n in splits.items() if total >= profits[:15].sum())
    for _ in range(10):
        panel.controls["many"].click()
    assert shown(panel, "At least the observed gap").endswith("of 10,000")
    p_value = float(shown(panel, "p-value").rstrip("%")) / 100
    assert p_value == pytest.approx(exact / sum(splits.values()), abs=0.01)


def test_with_the_same_cards_a_label_goes_only_to_the_partner(panel):
    panel.controls["paired"].value = True
    panel.controls["once"].click()
    assert list(panel.order % 15) == [*range(15)] * 2
    assert sorted(panel.order) == list(range(30)) != list(panel.order)
    panel.controls["rival"].value = "basic"
    panel.controls["many"].click()
    assert shown(panel, "p-value") == "100.0%"


def test_another_class_starts_with_no_shuffles(panel):
    for change in (
        panel.controls["again"].click,
        lambda: setattr(panel.controls["rounds"], "value", 25),
    ):
        panel.controls["once"].click()
        assert shown(panel, "At least the observed gap").endswith("of 1")
        change()
        assert shown(panel, "At least the observed gap") == "0 of 0"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("setting", "share"),
    [
        ({}, 0.4),
        more({"rounds": 400}, 5 / 6),
        ({"rival": "basic"}, 0.05),
        more({"paired": True}, 0.7),
    ],
)
def test_the_share_of_classes_that_find_a_significant_gap(panel, setting, share):
    for name, value in setting.items():
        panel.controls[name].value = value
    significant = []
    for _ in range(200):
        panel._next_seed()
        panel._shuffle(1000)
        real = (panel.profits[:15].sum() - panel.profits[15:].sum()) / 15
        significant.append((panel.gaps >= real).sum() + 1 <= 0.05 * 1001)
    assert np.mean(significant) == pytest.approx(
        share, abs=2.5 * (share * (1 - share) / 200) ** 0.5
    )
