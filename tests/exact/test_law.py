"""The law of a round, strategies written as functions, and charts for a given shoe."""

import json
import math
import random
from fractions import Fraction
from pathlib import Path

import pytest
from enumerator import Enumerator
from random_games import as_function, random_chart, random_function, random_rules
from sampling import more, seeds

import blackjack as bj
from blackjack import symbolic
from blackjack.exact.law.distribution import split_distribution
from blackjack.strategy.rows import ROWS, cells_for

REFERENCE = Path(__file__).parents[1] / "reference"
LAWS, HOUSE = (json.loads((REFERENCE / f).read_text()) for f in ("laws.json", "house_law.json"))
EUROPEAN = bj.Rules(hole_card=False)


def long_16(chart):
    def choose(hand, upcard, actions):
        if len(hand) > 2 and (hand.total, hand.is_soft, upcard) == (16, False, "10"):
            return "stand"
        return as_function(chart)(hand, upcard, actions)

    return choose


def game_of(case):
    chart = bj.Strategy.from_csv(REFERENCE / "charts" / f"{case['chart']}.csv")
    shoe = bj.Shoe(dict(enumerate(map(int, case["shoe"].split()), 1)))
    strategy = long_16(chart) if case.get("long16") else chart
    return {"rules": bj.Rules(**case["rules"]), "strategy": strategy, "shoe": shoe}


def mean(law):
    return sum(profit * p for profit, p in law.items())


@pytest.mark.slow
@pytest.mark.parametrize("case", [*LAWS[:4], *map(more, LAWS[4:])], ids=range(len(LAWS)))
def test_reference_laws(case):
    law = bj.profit_distribution(**game_of(case), within=0)
    assert law.to_dict() == pytest.approx({float(k): p for k, p in case["law"].items()}, abs=1e-11)
    assert list(law.index) == sorted(law.index)
    assert bj.house_edge(**game_of(case)) == pytest.approx(-case["mean"], abs=1e-11)


@pytest.mark.slow
@pytest.mark.parametrize("within", [1e-4, more(1e-6)])
def test_the_house_game_drops_no_more_than_it_may(within):
    law = bj.profit_distribution(within=within)
    assert 1 - within <= law.sum() <= 1
    for profit, p in HOUSE["law"].items():
        assert p - within <= law[float(profit)] <= p + HOUSE["lost"] + 1e-10


@pytest.mark.parametrize("within", [0.5, 1e-2, 1e-5])
def test_a_small_shoe_drops_only_real_deals(within):
    game = {"strategy": random_chart(random.Random(1)), "shoe": bj.Shoe({2: 6, 5: 3, 9: 5, 10: 9})}
    whole, law = (bj.profit_distribution(**game, within=w) for w in (0, within))
    assert law.sum() >= 1 - within
    assert (law <= whole[law.index] + 1e-15).all()


@pytest.mark.slow
@seeds(3, 16)
def test_laws_of_charts_and_functions_against_the_enumerator(seed):
    rng = random.Random(seed)
    rules = random_rules(rng, max_hands=[2, 3, 3, 4][seed % 4], hole_card=seed % 8 < 4)
    tens = 3 * rules.max_hands + 2
    shoe = bj.Shoe({"A": rng.randint(1, 3), rng.choice("45789"): rng.randint(2, 3), "10": tens})
    chart = random_chart(rng)
    choose = random_function(rng) if seed % 3 else as_function(chart)
    strategy = choose if seed % 3 else chart
    plain = Enumerator(shoe, rules).law(choose)
    assert bj.profit_distribution(rules, strategy, shoe=shoe, exact=True).to_dict() == plain
    assert bj.house_edge(rules, strategy, shoe=shoe, exact=True) == -mean(plain)


@seeds(1, 4)
def test_with_replacement_the_law_is_whole_for_four_hands(seed):
    rng = random.Random(seed)
    rules, choose = random_rules(rng, decks=math.inf, max_hands=4), random_function(rng)
    law = bj.profit_distribution(rules, choose, within=0.1)
    assert law.sum() == pytest.approx(1, abs=1e-13)
    assert mean(law) == pytest.approx(-bj.house_edge(rules, choose), abs=1e-13)


@pytest.mark.slow
def test_with_replacement_is_the_limit_of_large_shoes():
    counts, rules = {"A": 1, "8": 2, "6": 1, "10": 4}, bj.Rules(max_hands=4)
    endless = bj.profit_distribution(rules, shoe=bj.Shoe(counts, replacement=True), exact=True)
    large = bj.Shoe({card: 12_000 * count for card, count in counts.items()})
    assert endless.sum() == 1 and endless.index[0] == Fraction(-8)
    finite = bj.profit_distribution(rules, shoe=large, within=0).to_dict()
    assert finite == pytest.approx(endless.to_dict(), abs=2e-5)


@pytest.mark.slow
def test_published_figures():
    """From Michael Shackleford, whose splits differ by up to 0.002 of a point."""
    rules = bj.Rules(dealer_hits_soft_17=True, max_hands=4, hole_card=False)
    assert bj.house_edge(rules) == pytest.approx(0.007271, abs=2e-5)
    law = bj.profit_distribution(bj.Rules(dealer_hits_soft_17=True, max_hands=4), within=1e-4)
    assert sum(x**2 * p for x, p in law.items()) - mean(law) ** 2 == pytest.approx(1.346, abs=3e-3)


@pytest.mark.parametrize("within", [-1, 1, "0", math.nan, None])
def test_a_bad_within_is_refused(within):
    with pytest.raises(bj.RulesError, match="within must be"):
        bj.profit_distribution(within=within)


@pytest.mark.parametrize(
    ("hand", "upcard", "rules", "hands"),
    [
        ("8 8", "10", EUROPEAN, 1),
        ("10 10", "6", bj.Rules(1), 1),
        ("9 9", "A", bj.Rules(math.inf, max_hands=4), 2),
    ],
)
def test_the_law_of_a_split_has_its_value(hand, upcard, rules, hands):
    law = split_distribution(hand, upcard, rules, hands)
    assert 1 - 1e-4 <= law.sum() <= 1 + 1e-12
    value = bj.expected_values(hand, upcard, rules, hands)["split"]
    assert mean(law) == pytest.approx(value, abs=6 * (1 - law.sum()) + 1e-12)


def test_a_function_is_asked_again_once_what_it_reads_has_changed():
    def choose(hand, upcard, actions):
        return "hit" if hand.total < stop else "stand"

    stop = 12
    timid = bj.house_edge(strategy=choose)
    stop = 17
    assert (
        timid
        != bj.house_edge(strategy=choose)
        == bj.house_edge(None, bj.Strategy.copy_the_dealer())
    )


@pytest.mark.parametrize("call", [bj.house_edge, bj.profit_distribution])
@pytest.mark.parametrize(
    ("choose", "words"),
    [
        (
            lambda hand, up, actions: "hit" if len(hand) < 3 else "double",
            "A A A against 2.*'double'",
        ),
        (lambda hand, up, actions: None, "A A against 2.*None.*stand, hit, double, split"),
        (lambda hand, up, actions: {"2": "stand"}[up], "A A against 3.*KeyError"),
        (lambda hand, up, actions: "split" if hand.is_pair else "stand", r"A A \(after a split\)"),
        (bj.basic_strategy, r"choose\(hand, upcard, actions\)"),
    ],
)
def test_a_faulty_function_is_named_with_its_hand(call, choose, words):
    with pytest.raises(bj.BlackjackError, match=words):
        call(bj.Rules(hit_split_aces=True), choose)


def test_with_no_hole_card_nothing_is_conditional_on_a_peek():
    blackjack, rules = Fraction(24, 309), bj.Rules(hole_card=False, late_surrender=True)
    values = bj.expected_values("9 7", "10", rules, exact=True)
    assert values["surrender"] == -blackjack - (1 - blackjack) / 2
    peeked = bj.expected_values("9 7", "10", exact=True)
    assert values["double"] == -2 * blackjack + (1 - blackjack) * peeked["double"]
    for hand, action in ("9 7", "double"), ("A 10", "stand"):
        formula = symbolic.expected_value(hand, "10", action, rules).subs(symbolic.n, 6)
        assert formula == bj.expected_values(hand, "10", rules, exact=True)[action]
    assert bj.outcome_probabilities("A 10", "10", rules, exact=True).loc[
        "stand", "push"
    ] == Fraction(23, 309)
    for calculator in bj.dealer_distribution, symbolic.dealer_distribution:
        with pytest.raises(bj.RulesError, match="needs a hole card"):
            calculator("6", rules, peeked=True)


def test_the_european_chart_risks_less_against_a_ten_or_an_ace():
    changes = bj.basic_strategy(EUROPEAN).compare(bj.basic_strategy()).to_numpy().tolist()
    assert changes == [
        ["hard 11", "10", "H", "Dh"],
        ["pair 8", "10", "H", "P"],
        ["pair 8", "A", "H", "P"],
        ["pair A", "A", "H", "P"],
    ]


@pytest.mark.parametrize(
    "counts",
    [{10: 30}, {1: 1, 10: 30}, {1: 9, 5: 9, 6: 9}, bj.Shoe.full(1).without("5 5 5 5 4 4").counts],
)
def test_a_chart_for_the_cards_that_are_left_is_not_bettered_by_one_cell(counts):
    shoe, rng = bj.Shoe(counts), random.Random(1)
    chart = bj.basic_strategy(shoe=shoe)
    edge = bj.house_edge(strategy=chart, shoe=shoe)
    assert edge <= bj.house_edge(strategy=bj.basic_strategy(), shoe=shoe) + 1e-12
    for row in rng.choices(ROWS, k=100):
        other = chart.with_cell(row, rng.choice(shoe.ranks), rng.choice(cells_for(row)))
        assert bj.house_edge(strategy=other, shoe=shoe) >= edge - 1e-12
