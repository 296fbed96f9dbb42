"""What makes the calculators quick or small must leave their answers alone."""

import math
import random
import subprocess
import sys
from fractions import Fraction
from itertools import cycle, product

import numpy as np
import pytest
from sampling import more

import blackjack as bj
from blackjack.exact.counting.deals import Deals
from blackjack.exact.counting.halves import Halves
from blackjack.exact.counting.residues import LARGEST_MODULUS, MOST_WEIGHT, from_residues, reduced
from blackjack.exact.dealer import dealer_sets
from blackjack.exact.hands import COUNTS, TOTAL, pack, unpack
from blackjack.exact.law import ends, steps, turns, work
from blackjack.exact.law.sums import Sums

SMALL = bj.Shoe({"3": 6, "5": 5, "7": 3, "10": 14})
FOUR_HANDS = bj.Rules(max_hands=4)
SHOES = {
    "one deck": bj.Shoe.full(1),
    "six decks": bj.Shoe.full(6),
    "small": bj.Shoe({"A": 2, "2": 3, "5": 1, "10": 4}),
    "largest": bj.Shoe(dict.fromkeys(bj.RANKS, 10_000)),
    "lopsided": bj.Shoe({"A": 99_990, "2": 1, "6": 4, "10": 5}),
    "replaced": bj.Shoe(dict.fromkeys(bj.RANKS, 9_999), replacement=True),
}


def always_split(hand, upcard, actions, stop=15):
    if "split" in actions:
        return "split"
    return "hit" if hand.total < stop and "hit" in actions else "stand"


@pytest.mark.parametrize(
    ("name", "upcard"),
    [("six decks", "2"), *product(SHOES, ["10"])]
    + [more(name, upcard) for name, upcard in zip(SHOES, cycle("A2")) if name != "six decks"],
)
def test_residues_count_what_plain_fractions_count(name, upcard):
    shoe, rules = SHOES[name], bj.Rules(dealer_hits_soft_17=True)
    quick = Deals.from_shoe(shoe, upcard, rules, exact=True)
    length = 40 if shoe.replacement else min(40, len(shoe) - 1)
    plain = Deals(quick.shoe * Fraction(1), upcard, rules, length, replacement=shoe.replacement)
    hands = [0, 1, 2, 3, *random.Random(upcard).sample(range(len(COUNTS)), 12)]

    def counts(deals):
        return [*deals.paid(COUNTS[hands], TOTAL[hands]), *deals.dealer_ends(COUNTS[hands]).ravel()]

    assert (found := counts(quick)) == counts(plain)
    assert {type(count) for count in found} == {int}


@pytest.mark.parametrize("hits_soft_17", [False, True])
def test_the_dealers_orders_are_few_enough_for_floats(hits_soft_17):
    for upcard in bj.RANKS:
        orders = dealer_sets(upcard, bj.Rules(dealer_hits_soft_17=hits_soft_17))[2].sum()
        assert 2 * orders <= MOST_WEIGHT  # A loss weighs 2.
    assert (LARGEST_MODULUS // 2 + 1) ** 2 * MOST_WEIGHT <= 2**52


def test_remainders_are_exact_up_to_the_largest_sum():
    rng = random.Random(1)
    for modulus in LARGEST_MODULUS, LARGEST_MODULUS - 1, LARGEST_MODULUS - 40:
        halfway = (2**52 // modulus - 1) * modulus + modulus // 2
        numbers = [2**52, -(2**52), halfway, halfway + 1]
        numbers += [rng.randint(-(2**52), 2**52) for _ in range(1000)]
        for number, left in zip(numbers, reduced(np.array(numbers, float), modulus), strict=True):
            assert (number - int(left)) % modulus == 0
            assert abs(left) <= 2**18


@pytest.mark.parametrize("bound", [1, LARGEST_MODULUS - 1, LARGEST_MODULUS, 10**70])
def test_residues_give_back_every_number_up_to_the_bound(bound):
    numbers = np.array([0, 1, bound // 3, bound], object)
    assert list(from_residues(lambda modulus: numbers, bound)) == list(numbers)


def test_sets_added_by_halves_are_the_plain_sums():
    rng = np.random.default_rng(1)
    sets, ways = (pack(COUNTS[rng.choice(len(COUNTS), size)]) for size in (300, 60))
    rows = np.split(rng.permutation(300), [10, 100, 280])[:3]  # The others take no step.
    blocks = list(zip(rows, map(rng.permutation, (50, 7, 1)), strict=True))
    sums = Sums(sets, ways, blocks)
    plain = [np.add.outer(ways[places], sets[some]) for some, places in blocks]
    assert sums.sets.tolist() == sorted({cards for block in plain for cards in block.flat})
    for block, expected in zip(blocks, plain, strict=True):
        assert (sums.sets[sums.places(*block)] == expected).all()


@pytest.mark.parametrize("size", [1, 20, 3000])
def test_halves_make_up_their_sets(size):
    sets = sum(COUNTS[np.random.default_rng(hand).choice(len(COUNTS), size)] for hand in range(4))
    halves = Halves(pack(sets))
    assert (halves.lows[halves.low_of] + halves.highs[halves.high_of] == sets).all()
    assert (halves.sizes[halves.low_of] == sets.sum(axis=1)).all()


def test_the_sizes_of_batches_leave_a_law_alone(monkeypatch):
    shoe = bj.Shoe({"6": 7, "9": 6, "10": 14})
    whole = bj.profit_distribution(FOUR_HANDS, always_split, shoe=shoe, exact=True)
    for module, name, size in (steps, "BATCH", 900), (steps, "BLOCK", 500), (ends, "SETS", 99):
        monkeypatch.setattr(module, name, size)
    in_pieces = bj.profit_distribution(FOUR_HANDS, always_split, shoe=shoe, exact=True)
    assert in_pieces.to_dict() == whole.to_dict()
    assert whole.sum() == 1
    assert {type(profit) for profit in whole.index} == {Fraction}


@pytest.mark.parametrize("batch", [steps.BATCH, 5000])
def test_only_real_deals_are_dropped(batch, monkeypatch):
    whole = bj.profit_distribution(FOUR_HANDS, always_split, shoe=SMALL, within=0)
    monkeypatch.setattr(steps, "BATCH", batch)
    for within in 1e-2, 1e-5:
        part = bj.profit_distribution(FOUR_HANDS, always_split, shoe=SMALL, within=within)
        assert (part <= whole[part.index] + 1e-15).all()
        assert within / 1000 < 1 - part.sum() <= within


@pytest.mark.parametrize("given", [None, lambda hands: hands == 3], ids=["all", "three hands"])
def test_the_dealers_rare_ends_may_be_counted_apart(given, monkeypatch):
    columns = ["dealer_total", "dealer_card_count", "profit"]
    game = {"strategy": always_split, "shoe": bj.Shoe({"2": 7, "5": 3, "10": 12}), "given": given}
    whole = bj.distribution(columns, **game, within=0)
    monkeypatch.setattr(turns, "LARGE", 0)
    for within in 1e-3, 1e-9:
        part = bj.distribution(columns, **game, within=within)
        assert whole.sub(part, fill_value=0).abs().sum() / (2 if given else 1) <= within


def test_the_bar_runs_to_its_end(monkeypatch):
    seen = []
    monkeypatch.setattr(work, "progress", lambda ticks, label: map(seen.append, ticks))
    bj.profit_distribution(FOUR_HANDS, always_split, shoe=SMALL, within=1e-3)
    assert len(seen) == work.TICKS


@pytest.mark.parametrize(
    ("rules", "how"),
    [(FOUR_HANDS, {"within": 0}), (FOUR_HANDS, {"exact": True}), (bj.Rules(), {"exact": True})],
)
def test_too_much_work_is_refused_with_the_way_out(rules, how):
    with pytest.raises(bj.ShoeError, match="within=1e-4"):
        bj.profit_distribution(rules, **how)


@pytest.mark.parametrize("exact", [False, more(True)])
@pytest.mark.parametrize("stop", [more(17), 21])
def test_a_law_is_not_refused_for_its_smallest_split(stop, exact):
    """Split aces take one card, so they are a tiny share of the work, and come last."""
    rules = bj.Rules(decks=math.inf, max_hands=4)

    def choose(hand, upcard, actions):
        return always_split(hand, upcard, actions, stop)

    law = bj.profit_distribution(rules, choose, exact=exact)
    assert law.sum() == pytest.approx(1, abs=1e-13)
    assert law @ law.index == pytest.approx(-bj.house_edge(rules, choose), abs=1e-13)


def test_the_largest_sets_of_cards_keep_their_digits():
    """In a browser, NumPy's default integer has 32 bits."""
    most = np.array([[4 * (21 // value + 1) for value in range(1, 11)]], np.int32)
    assert (unpack(pack(most)) == most).all()
    assert (int(pack(most)[0]) + 1) * work.MOST_ROWS < 2**63
    assert len(set(pack(COUNTS.astype(np.int32)))) == len(COUNTS)


def test_plain_answers_wait_for_no_table_or_bar():
    program = """
import sys
import blackjack as bj
from blackjack.exact.calculators import expected_values, house_edge

bj.basic_strategy(), expected_values("8 8", "6", None, 1, None)
assert not {"tqdm", "pandas", "blackjack.exact.law"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
