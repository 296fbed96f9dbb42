"""The simulator's statistics, seeds, memory and input."""

import math
import random
import tracemalloc
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from random_games import random_chart, random_rules

import blackjack as bj
from blackjack.simulation import run as run_module
from blackjack.simulation import shoes as shoes_module
from blackjack.simulation.shoes import ALL, Shoes, Shuffler

DEALER = bj.Strategy.copy_the_dealer()
ONE_DECK = np.array(list(bj.Shoe.full(1).counts.values()))
DECK = np.arange(10, dtype=np.uint8).repeat(ONE_DECK)


def keys(count):
    return np.random.SFC64(1).random_raw(count).view(np.int64)


def assert_uniform(outcomes, kinds):
    """Pearson's sum is within four standard deviations of its mean."""
    seen, expected = np.bincount(outcomes, minlength=kinds), len(outcomes) / kinds
    assert abs(((seen - expected) ** 2 / expected).sum() - kinds + 1) < 4 * math.sqrt(2 * kinds)


def random_case(seed, **fixed):
    rng = random.Random(seed)
    return random_rules(rng, **fixed), random_chart(rng)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "chart"),
    [
        (bj.Rules(), None),
        (bj.Rules(decks=1, dealer_hits_soft_17=True, late_surrender=True), None),
        (bj.Rules(decks=2, blackjack_pays="6:5"), DEALER),
        (bj.Rules(decks=8), bj.Strategy.never_bust()),
        random_case(1, decks=1, max_hands=4, resplit_aces=True),
        random_case(2, decks=math.inf, max_hands=4),
        random_case(3),
    ],
)
def test_the_mean_is_minus_the_exact_edge(rules, chart):
    run = bj.simulate(1_000_000, rules, chart, seed=1)
    edge = bj.house_edge(rules, strategy=chart or bj.basic_strategy(rules))
    assert abs(run.mean + edge) < 4 * run.standard_error < 0.008
    assert not run.true_count.any()


@pytest.mark.parametrize("penetration", [0, 1])
def test_the_shuffle_is_fair_at_every_place(penetration):
    count = 20_000
    shoes = Shoes(keys(count), DECK, penetration)
    cards = np.array([shoes.draw(ALL) for _ in range(52)])
    assert not (np.sort(cards, axis=0).T - np.repeat(range(10), ONE_DECK)).any()
    expected = count * ONE_DECK / 52
    seen = np.array([np.bincount(place, minlength=10) for place in cards])
    freedom = 52 * 9  # The mean of the chi-square sum.
    assert abs(((seen - expected) ** 2 / expected).sum() - freedom) < 4 * math.sqrt(2 * freedom)
    same = (cards[1:] == cards[:-1]).mean()
    assert same == pytest.approx(ONE_DECK @ (ONE_DECK - 1) / (52 * 51), abs=0.0015)


@pytest.mark.parametrize("penetration", [0, 1])
def test_every_order_of_seven_cards_is_as_likely(penetration):
    shoes = Shoes(keys(200_000), np.arange(7, dtype=np.uint8), penetration)
    orders = sum(shoes.draw(ALL) * 7**place for place in range(7))
    seen, numbers = np.unique(orders, return_inverse=True)
    assert len(seen) == math.factorial(7)
    assert_uniform(numbers, len(seen))


@pytest.mark.parametrize("gap", [1, 2, 4, 8])
def test_draws_with_replacement_are_independent_within_and_between_shoes(gap):
    shoe = bj.Shoe(dict.fromkeys(bj.RANKS, 1), replacement=True)
    shoes = Shuffler(shoe, gap).shoes_for(15_360)
    cards = np.array([shoes.draw(ALL) for _ in range(24)])
    for lines in cards, cards.T:
        threes = lines.reshape(-1, 3, gap, lines.shape[1])
        assert_uniform((100 * threes[:, 0] + 10 * threes[:, 1] + threes[:, 2]).ravel(), 1000)


def test_the_discards_are_shuffled():
    shoes = Shoes(keys(20_000), DECK, 1)
    first = np.array([shoes.draw(ALL) for _ in range(50)])[0]
    shoes.end_round()
    third = [shoes.draw(ALL) for _ in range(3)][-1]
    # The same card again, or else another card of the same value.
    chance = 1 / 50 + 49 / 50 * ONE_DECK @ (ONE_DECK - 1) / (52 * 51)
    assert (first == third).mean() == pytest.approx(chance, abs=0.01)


def test_a_high_count_favours_the_player():
    run = bj.simulate(1_000_000, penetration=0.75, seed=1)
    slope = np.polyfit(run.true_count, run.net, 1)[0]
    assert 0.003 < slope < 0.007


def test_tags_as_people_give_them():
    def counts(tags):
        return bj.simulate(300, strategy=DEALER, penetration=0.5, seed=1, tags=tags).true_count

    usual = counts(None)
    spelled = dict.fromkeys(range(2, 7), 1) | dict.fromkeys(["t", "J", "queen", "K", "A"], -1.0)
    assert usual.any() and (counts(spelled) == usual).all()
    assert (counts(pd.Series(dict(bj.HI_LO)) / 2) == usual / 2).all()
    assert (counts({card: Fraction(tag, 4) for card, tag in bj.HI_LO.items()}) == usual / 4).all()
    assert not counts({}).any()


def test_a_function_is_asked_afresh_at_each_call():
    def choose(hand, upcard, actions):
        return "hit" if hand.total < limit else "stand"

    shoe, rules = bj.Shoe({"6": 1}, replacement=True), bj.Rules(max_hands=1)
    for limit, profit in (12, -1), (17, 0):  # noqa: B007
        assert bj.simulate(3, rules, choose, shoe=shoe).mean == profit


def test_a_rigged_shoe_is_played_by_the_usual_chart_and_priced_right():
    shoe = bj.Shoe.full(1).without("5 5 5 5 6 6 6 6")
    run = bj.simulate(200_000, shoe=shoe, seed=1)
    assert (run.net == bj.simulate(200_000, None, bj.basic_strategy(), shoe=shoe, seed=1).net).all()
    edge = bj.house_edge(strategy=bj.basic_strategy(), shoe=shoe)
    assert abs(run.mean + edge) < 4 * run.standard_error < -edge / 2


def test_the_largest_shoe_takes_no_more_room_than_eight_decks():
    shuffler = Shuffler(bj.Shoe({"10": 100_000}), 1)
    assert 0 < shuffler.shoes_for(10**6).cards.size <= 16_000 * 416


def test_hi_lo_is_balanced_and_read_only():
    assert Counter(bj.HI_LO.values()) == {1: 5, 0: 3, -1: 2}
    assert ONE_DECK @ [bj.HI_LO[card] for card in bj.RANKS] == 0
    with pytest.raises(TypeError):
        bj.HI_LO["7"] = 1


@pytest.mark.parametrize(
    ("rounds", "penetration"), [(2, 0), (99, 0), (100, 0), (50_000, 0), (30, 0.75), (3000, 0.75)]
)
def test_fresh_or_few_shoes_give_the_plain_standard_error(rounds, penetration):
    run = bj.simulate(rounds, strategy=DEALER, penetration=penetration, seed=2)
    assert type(run.mean) is type(run.standard_error) is float
    assert run.mean == run.net.mean()
    assert run.standard_error == pytest.approx(run.net.std(ddof=1) / math.sqrt(rounds), rel=1e-12)


def test_many_shoes_give_the_standard_error_between_shoes(monkeypatch):
    lengths, play_shoes = [], run_module._play_shoes

    def watched(*arguments):
        lengths.append(play_shoes(*arguments))
        return lengths[-1]

    monkeypatch.setattr(run_module, "_play_shoes", watched)
    monkeypatch.setattr(shoes_module, "MAX_SHOES", 60)
    run = bj.simulate(3000, bj.Rules(decks=1), DEALER, penetration=0.75, seed=1)
    shoes = np.split(run.net, np.concatenate(lengths).cumsum()[:-1])
    assert all(run.true_count[np.concatenate(lengths).cumsum()[:-1]] == 0)
    excess = [(shoe - run.mean).sum() for shoe in shoes]
    expected = np.std(excess, ddof=1) * math.sqrt(len(shoes)) / 3000
    assert run.standard_error == pytest.approx(expected, rel=1e-12)


@pytest.mark.slow
def test_the_standard_error_is_the_spread_of_the_mean_between_runs():
    rules, chart = random_case(4, decks=1)
    runs = [bj.simulate(1500, rules, chart, penetration=1, seed=seed) for seed in range(200)]
    spread = np.std([run.mean for run in runs], ddof=1)
    # A standard deviation from 200 values is itself good to 1 / sqrt(400).
    assert np.mean([run.standard_error for run in runs]) == pytest.approx(spread, rel=3 / 20)


def test_one_round_has_no_standard_error():
    run = bj.simulate(1, strategy=DEALER, seed=1)
    assert math.isnan(run.standard_error)
    assert repr(run) == f"<Run: 1 round, mean {bj.percent(run.mean, signed=True)}>"


def test_repr():
    run = run_module.Run(np.zeros(2000), np.zeros(2000), -0.0041, 0.0257)
    assert repr(run) == "<Run: 2,000 rounds, mean −0.41%, standard error 2.57%>"


@pytest.mark.parametrize("rules", [bj.Rules(), bj.Rules(decks=math.inf)])
def test_a_seed_fixes_the_run_and_no_global_state_moves(rules):
    def net(seed):
        return bj.simulate(500, rules, DEALER, penetration=1, seed=seed).net.tolist()

    before = random.getstate(), repr(np.random.get_state())
    assert net(0) == net(0) != net(1)
    assert net(None) != net(None)
    assert before == (random.getstate(), repr(np.random.get_state()))


@pytest.mark.slow
@pytest.mark.parametrize("penetration", [0, 0.75])
def test_the_working_space_does_not_grow_with_the_run(penetration):
    def working_space(rounds):
        tracemalloc.start()
        bj.simulate(rounds, bj.Rules(decks=1), DEALER, penetration=penetration, seed=1)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak - 16 * rounds

    working_space(1)  # The look-up tables are built once, and kept.
    assert working_space(2_000_000) < working_space(400_000) + 500_000


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rounds": 20_000_001}, "20,000,000"),
        *(({"rounds": bad}, "rounds") for bad in [0, -1, 2.5, True, "10", None, math.nan]),
        *(({"penetration": bad}, "penetration") for bad in [-0.1, 75, math.nan, "0.5", True]),
        *(({"seed": bad}, "seed") for bad in [-1, 1.5, "one"]),
        ({"rules": DEALER}, "rules"),
        ({"strategy": "basic"}, "strategy"),
        ({"strategy": lambda hand: "hit"}, "choose"),
        ({"strategy": lambda hand, upcard, actions: "split"}, "against A, your strategy chose"),
        ({"shoe": {"A": 50}}, "shoe must"),
        ({"shoe": bj.Shoe({})}, "empty"),
        ({"shoe": bj.Shoe({"10": 3})}, "run out"),
        ({"shoe": bj.Shoe({"2": 12})}, "run out"),
        *(({"tags": bad}, "tags must") for bad in [[1] * 10, "hi-lo", 1]),
        *(({"tags": {"5": bad}}, r"tags\['5'\]") for bad in ["1", None, True, math.nan, 10**400]),
        ({"tags": {"10": -1, "K": 1}}, "value 10"),
        ({"tags": {"X": 1}}, "not a card"),
    ],
)
def test_bad_input_names_its_cause(arguments, message):
    with pytest.raises(bj.BlackjackError, match=message):
        bj.simulate(**{"rounds": 10} | arguments)
