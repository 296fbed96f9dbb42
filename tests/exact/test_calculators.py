"""What holds for any answer of the calculators, and what they refuse."""

import math
import random
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import pytest
from random_games import random_rules
from sampling import more

import blackjack as bj
from blackjack.exact.counting.deals import Deals
from blackjack.exact.edge import policy_profit
from blackjack.exact.play import Play
from blackjack.exact.policy import chart_policy
from blackjack.strategy.rows import ROWS, cells_for


def plain_dealer(hand, shoe, rules):
    if not rules.dealer_draws(hand):
        return {
            "blackjack" if hand.is_blackjack else "bust" if hand.is_bust else str(hand.total): 1
        }
    ends = {}
    for card in (card for card in bj.RANKS if card in shoe):
        for end, chance in plain_dealer(hand.plus(card), shoe.without(card), rules).items():
            ends[end] = ends.get(end, 0) + shoe.probability(card) * chance
    return ends


@pytest.mark.parametrize("seed", range(8))
def test_the_dealer_against_a_plain_tree(seed):
    rng = random.Random(seed)
    rules, upcard = random_rules(rng), rng.choice(["6", "9", "10", "A"])
    counts = {card: rng.randint(1, 3) for card in [*rng.sample(bj.RANKS, 5), upcard]} | {"9": 4}
    shoe = bj.Shoe(counts, replacement=seed % 4 == 0)
    ends = plain_dealer(bj.Hand(upcard), shoe.without(upcard), rules)
    found = bj.dealer_distribution(upcard, rules, shoe=shoe, exact=True)
    assert found[found > 0].to_dict() == ends
    rules = replace(rules, hole_card=True)
    peeked = bj.dealer_distribution(upcard, rules, peeked=True, shoe=shoe, exact=True)
    assert list(peeked.drop("blackjack")) == list(
        found.drop("blackjack") / (1 - found["blackjack"])
    )


@pytest.mark.parametrize("seed", range(12))
def test_probabilities_sum_to_one_and_give_the_expected_values(seed):
    rng = random.Random(seed)
    rules, scale = random_rules(rng), rng.choice([9, 40, 10_000])
    shoe = bj.Shoe({card: rng.randint(3, scale) for card in bj.RANKS})
    table = bj.dealer_table(rules, peeked=rules.hole_card and seed % 2 == 0, shoe=shoe)
    assert list(table.sum(axis=1)) == pytest.approx([1] * 10, abs=1e-12)
    hand, upcard = rng.choices(bj.RANKS[:-1], k=2), rng.choice(bj.RANKS)
    chances = bj.outcome_probabilities(hand, upcard, rules, shoe=shoe)
    values = bj.expected_values(hand, upcard, rules, shoe=shoe)
    exact = bj.expected_values(hand, upcard, rules, shoe=shoe, exact=True)
    assert values.to_dict() == pytest.approx(exact.to_dict(), abs=1e-12)
    for action, (win, push, lose) in chances.iterrows():
        assert min(win, push, lose) >= 0
        assert win + push + lose == pytest.approx(1, abs=1e-12)
        assert (win - lose) * (1 + (action == "double")) == pytest.approx(values[action], abs=1e-12)


def test_a_split_hand_is_valued_alone():
    rules = bj.Rules(late_surrender=True, max_hands=4)
    assert list(bj.expected_values("A 5", 6, rules, hands=2).index) == ["stand"]
    assert list(bj.expected_values("5 A", 6, rules, hands=2).index) == ["stand", "hit", "double"]
    ten_ace = bj.expected_values(bj.Hand("Q A", from_split=True), 6, rules)
    assert list(ten_ace.index) == ["stand", "double"]
    assert ten_ace["stand"] < 1
    assert "split" not in bj.expected_values("8 8", 6, rules, hands=4)
    for hands in 2, 3:
        room = bj.expected_values("8 8", 6, bj.Rules(max_hands=5 - hands), exact=True)["split"]
        assert bj.expected_values("8 8", 6, rules, hands=hands, exact=True)["split"] == room


def test_a_blackjack_and_a_surrender():
    assert bj.expected_values("A K", "A").to_dict() == {"stand": 1.5}
    assert bj.outcome_probabilities("A K", "10").to_numpy().tolist() == [[1, 0, 0]]
    values = bj.expected_values("10 6", "A", bj.Rules(late_surrender=True), exact=True)
    assert values["surrender"] == Fraction(-1, 2)


def test_more_room_never_lowers_a_split():
    rules = [bj.Rules(decks=1, max_hands=hands) for hands in (2, 3, 4)]
    tens, eights = ([bj.expected_values(p, 6, r)["split"] for r in rules] for p in ("10 10", "8 8"))
    assert [round(value, 6) for value in tens] == [0.525105] * 3
    assert eights[0] < eights[1] < eights[2]


def test_a_shoe_that_lacks_ranks():
    shoe = bj.Shoe({"10": 30, "9": 1})
    assert list(bj.dealer_table(shoe=shoe).index) == ["9", "10"]
    assert list(bj.effects_of_removal(shoe=shoe).index) == ["9", "10"]
    assert bj.house_edge(shoe=bj.Shoe({"10": 30}), exact=True) == 0


def test_no_card_matters_with_replacement():
    assert set(bj.effects_of_removal(bj.Rules(decks=math.inf))) == {0}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: bj.expected_values("10 10 5", 6), "bust"),
        (lambda: bj.expected_values("10", 6), "two cards"),
        (lambda: bj.outcome_probabilities("10 6", "6 6"), "One card"),
        (lambda: bj.expected_values("A A A A", "A", bj.Rules(decks=1)), "5 wanted"),
        (lambda: bj.expected_values("8 8", 6, hands=4), "hands"),
        (lambda: bj.expected_values("8 8", 6, shoe={"8": 9}), "Shoe"),
        (lambda: bj.dealer_distribution(6, 6), "Rules"),
        (lambda: bj.dealer_distribution(2, shoe=bj.Shoe({"2": 8})), "run out"),
        (lambda: bj.dealer_table(shoe=bj.Shoe({})), "empty"),
        (lambda: bj.house_edge(shoe=bj.Shoe({"10": 3})), "run out"),
        (lambda: bj.house_edge(shoe=bj.Shoe({"8": 8})), "run out"),
        (lambda: bj.house_edge(strategy="basic"), "Strategy"),
        (lambda: bj.dealer_table(peeked=True, shoe=bj.Shoe({"A": 1, "K": 9})), "certain"),
        (lambda: bj.expected_values("K K", "A", shoe=bj.Shoe({"A": 1, "K": 20})), "certain"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(bj.BlackjackError, match=cause):
        call()


def test_each_answer_is_fresh():
    table = bj.dealer_table()
    table.index.name, table.iloc[0, 0] = "changed", 9
    assert bj.dealer_table().iloc[0, 0] < 1
    assert bj.dealer_table().index.name == "upcard"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("decks", "upcard"), [(1, "10"), (2, "A"), more(8, "2"), more(math.inf, "4")]
)
def test_no_single_change_improves_basic_strategy(decks, upcard):
    rules = replace(random_rules(random.Random(upcard)), decks=decks)
    column = bj.basic_strategy(rules).column(upcard)
    play = Play(Deals.from_shoe(bj.Shoe.full(decks), upcard, rules, exact=False))
    best = policy_profit(play, chart_policy(column, rules))
    for row in ROWS:
        for cell in cells_for(row):
            changed = chart_policy(column | {row: cell}, rules)
            assert policy_profit(play, changed) <= best + 1e-12, (row, cell)


def test_a_surrender_cell_names_the_best_second_choice():
    chart = bj.basic_strategy(bj.Rules(late_surrender=True, dealer_hits_soft_17=True))
    assert [chart.cell(row, "A") for row in ("pair 8", "hard 17", "hard 16")] == ["Rp", "Rs", "Rh"]


def test_the_import_is_light():
    code = "import blackjack, sys; print({'sympy', 'matplotlib', 'ipywidgets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
