"""The calculators against the plain enumerator, fraction for fraction."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from enumerator import Enumerator
from random_games import random_chart, random_rules
from sampling import seeds

import blackjack as bj

pytestmark = pytest.mark.slow

HIGH_CARDS = ["6", "7", "8", "9", "10"]


def small_game(rng, size, extra=bj.RANKS):
    """A shoe of two high ranks and a few `extra` cards, and a hand that is often a pair."""
    ranks = rng.sample(HIGH_CARDS, 2)
    pair = rng.choice([*ranks, "A", rng.choice(extra)])
    hand = [pair, pair if rng.random() < 0.7 else rng.choice(extra)]
    upcard = rng.choice([*ranks, "A", "10", rng.choice(extra)])
    others = [*rng.choices(ranks, k=size), *[pair] * rng.randint(0, 3), rng.choice(extra)]
    return bj.Shoe(Counter([*hand, upcard, *others])), hand, upcard


@seeds(10, 40)
def test_expected_values_and_outcomes(seed):
    rng = random.Random(seed)
    rules = random_rules(rng, max_hands=[2, 2, 3, 3, 4][seed % 5])
    # With more ranks, or aces that hit, four hands can come in too many orders to play them all.
    rules = replace(rules, hit_split_aces=rules.hit_split_aces and rules.max_hands < 4)
    extra = ["10"] if rules.max_hands == 4 else bj.RANKS
    shoe, hand, upcard = small_game(rng, 6 + 4 * rules.max_hands, extra)
    plain = Enumerator(shoe, rules)
    expected = plain.expected_values(hand, upcard)
    assert bj.expected_values(hand, upcard, rules, shoe=shoe, exact=True).to_dict() == expected
    floats = bj.expected_values(hand, upcard, rules, shoe=shoe).to_dict()
    assert floats == pytest.approx(expected, abs=1e-12)
    if not bj.Hand(hand).is_blackjack:
        outcomes = bj.outcome_probabilities(hand, upcard, rules, shoe=shoe, exact=True)
        for action, row in outcomes.iterrows():
            assert list(row) == plain.outcomes(hand, upcard, action)


@seeds(30, 150)
def test_a_shoe_is_refused_just_when_it_can_run_out(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    extra = HIGH_CARDS if rules.max_hands == 4 else bj.RANKS
    shoe, hand, upcard = small_game(rng, rng.randint(0, 6), extra)
    plain = Enumerator(shoe, rules)
    if plain.can_run_out(hand, upcard):
        with pytest.raises(bj.ShoeError, match="run out"):
            bj.expected_values(hand, upcard, rules, shoe=shoe)
    elif expected := plain.expected_values(hand, upcard):
        assert bj.expected_values(hand, upcard, rules, shoe=shoe, exact=True).to_dict() == expected
    else:
        with pytest.raises(bj.ShoeError, match="certain to have a blackjack"):
            bj.expected_values(hand, upcard, rules, shoe=shoe)


@seeds(3, 6)
def test_house_edge_of_the_best_play_and_of_a_chart(seed):
    rng = random.Random(seed)
    rules = random_rules(rng, max_hands=2 + seed % 2)
    shoe = bj.Shoe({"A": 1 + seed % 3, rng.choice("789"): rng.randint(3, 4), "10": 9})
    plain, chart = Enumerator(shoe, rules), random_chart(rng)
    assert bj.house_edge(rules, shoe=shoe, exact=True) == plain.house_edge()
    assert bj.house_edge(rules, chart, shoe=shoe, exact=True) == plain.house_edge(chart)
