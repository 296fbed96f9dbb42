"""`probability` and `distribution`, against the plain enumerator, `record` and reference values."""

import inspect
import json
import math
import random
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from enumerator import Enumerator
from random_games import random_function, random_rules
from sampling import more, seeds

import blackjack as bj
from blackjack.exact.law.tally import COLUMNS

EVENTS = json.loads((Path(__file__).parents[1] / "reference" / "events.json").read_text())
SMALL = bj.Shoe({"2": 6, "3": 3, "5": 4, "7": 3, "10": 10})


def play(hand, upcard, actions):
    if "split" in actions and hand.cards[0] in ("8", "A"):
        return "split"
    if "double" in actions and hand.total in (11, 12, 13) and upcard != "10":
        return "double"
    return "hit" if "hit" in actions and hand.total < 17 else "stand"


def written(text):
    return eval(f"lambda {', '.join(set(re.findall('[a-z_]+', text)) & set(COLUMNS))}: {text}")


def as_float(value):
    return float(value) if isinstance(value, Fraction) else value


def random_event(rng, share):
    """An event on up to three columns, that holds for about this share of their values."""
    names, salt = rng.sample(list(COLUMNS), rng.randint(1, 3)), rng.random()

    @cache
    def holds(*values):
        return random.Random(repr((salt, values))).random() < share

    def event(**row):
        return holds(*(as_float(row[name]) for name in names))

    parameters = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in names]
    event.__signature__ = inspect.Signature(parameters)
    return event


def plain_law(rounds, names, given=lambda **row: True):
    law = Counter()
    for row, chance in rounds:
        if given(**row):
            law[tuple(row[name] for name in names)] += chance
    whole = law.total()
    return {values: chance / whole for values, chance in law.items()}


@pytest.mark.parametrize("case", EVENTS, ids=range(len(EVENTS)))
def test_reference_events(case):
    game = written(case["event"]), bj.Rules(**case["rules"]), play
    how = {"given": written(case["given"]), "shoe": bj.Shoe(case["shoe"])}
    assert bj.probability(*game, **how, exact=True) == Fraction(case["probability"])


@pytest.mark.slow
@seeds(4, 8)
def test_random_questions_against_the_enumerator(seed):
    rng = random.Random(seed)
    rules = random_rules(rng, max_hands=[2, 3, 1, 2, 2, 4][seed % 6], hole_card=seed % 4 in (0, 3))
    counts = {
        "A": rng.randint(1, 2),
        rng.choice("456789"): 2 + (seed % 6 < 5),
        "10": 3 * rules.max_hands + 2,
    }
    shoe, choose = bj.Shoe(counts), random_function(rng)
    game = {"rules": rules, "strategy": choose, "shoe": shoe}
    rounds = list(Enumerator(shoe, rules).rounds(choose))
    whole = bj.distribution(list(COLUMNS), **game, exact=True)
    assert whole.to_dict() == plain_law(rounds, COLUMNS)
    for _ in range(5):
        event, given = random_event(rng, 0.5), random_event(rng, rng.choice([0.1, 0.5, 1]))
        names = rng.sample(list(COLUMNS), 2)
        if not (law := plain_law(rounds, names, given)):
            with pytest.raises(bj.ShoeError, match="never holds"):
                bj.probability(event, **game, given=given)
            continue
        assert bj.distribution(names, **game, given=given, exact=True).to_dict() == law
        floats = {tuple(map(as_float, values)): float(chance) for values, chance in law.items()}
        assert bj.distribution(names, **game, given=given).to_dict() == pytest.approx(floats)
        met = [(event(**row), chance) for row, chance in rounds if given(**row)]
        expected = sum(chance for holds, chance in met if holds) / sum(c for _, c in met)
        assert bj.probability(event, **game, given=given, exact=True) == expected


def test_a_dealer_who_need_not_draw_may_have_too_few_cards():
    rules, shoe = bj.Rules(max_hands=1, hole_card=False), bj.Shoe({"A": 1, "6": 1, "10": 4})
    rounds = list(Enumerator(shoe, rules).rounds(play))
    for names in ["dealer_blackjack", "profit"], ["dealer_total", "hands"]:
        law = bj.distribution(names, rules, play, shoe=shoe, exact=True)
        assert law.to_dict() == plain_law(rounds, names)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "split"),
    [more(bj.Rules(), True), (bj.Rules(math.inf, hole_card=False, late_surrender=True), False)],
    ids=["six decks", "replaced"],
)
def test_record_agrees_within_its_error(rules, split):
    rounds = bj.record(200_000, rules, seed=1)
    assert set(COLUMNS) <= set(rounds)
    splits = [(rounds[rounds.hands > 1], lambda hands: hands > 1)] * split
    for rows, given in (rounds, None), *splits:
        for column in COLUMNS:
            law = bj.distribution(column, rules, given=given, within=2e-3 if given else 1e-4)
            seen = rows[column].value_counts().sub(law * len(rows), fill_value=0)
            spread = np.sqrt(law.reindex(seen.index, fill_value=0) * len(rows))
            assert (seen.abs() < 4.5 * spread + 4).all(), column


@pytest.mark.parametrize(
    "given",
    [
        more("hands == 3"),
        more("stake >= 5"),
        "profit == -4",
        "hands > 1 and player_card_count >= 6",
        "hands == 3 and dealer_card_count >= 6",
        more("hands == 3 and not dealer_played_out and dealer_total > 10"),
    ],
)
def test_within_bounds_the_error_after_conditioning(given):
    def choose(hand, upcard, actions):
        return "split" if "split" in actions else play(hand, upcard, actions)

    how = {"strategy": choose, "shoe": SMALL, "given": written(given)}
    whole = bj.distribution(["player_total", "profit"], **how, within=0)
    for within in 1e-1, 1e-3:
        law = bj.distribution(["player_total", "profit"], **how, within=within)
        assert law.sum() == pytest.approx(1, abs=1e-12)
        assert whole.sub(law, fill_value=0).abs().sum() / 2 <= within


def test_a_condition_may_be_rarer_than_the_rounding_of_its_split():
    def choose(hand, upcard, actions):
        return "split" if "split" in actions and "2" in hand else play(hand, upcard, actions)

    how = {"strategy": choose, "shoe": bj.Shoe({"2": 12, "9": 30_000, "10": 60_000})}
    how["given"] = written("hands > 1 and player_card_count >= 7")
    rules = bj.Rules(max_hands=2)
    exact = bj.distribution("profit", rules, **how, exact=True).to_dict()
    assert bj.distribution("profit", rules, **how).to_dict() == pytest.approx(exact, abs=1e-6)


def test_a_joint_law_unstacks_in_the_order_of_the_cards():
    def ending(dealer_total):
        return "bust" if dealer_total > 21 else dealer_total

    law = bj.distribution(["upcard", ending], bj.Rules(max_hands=1), given="dealer_played_out")
    table = law.unstack()
    assert list(table.index) == list(bj.RANKS) and list(table) == [17, 18, 19, 20, 21, "bust"]
    assert (table.index.name, table.columns.name) == ("upcard", "ending")


def test_a_function_may_fail_on_rounds_that_never_come():
    def inverse(dealer_total, dealer_card_count, unit=1):
        return unit / (dealer_card_count - 2) / (dealer_total - 16)

    how = {"strategy": play, "shoe": SMALL}
    law = bj.distribution(inverse, **how, given=lambda dealer_card_count: dealer_card_count > 2)
    assert law.sum() == pytest.approx(1)
    assert bj.probability(lambda hands: [True][hands - 1], **how) == 1


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (lambda dealer_totl: True, "'dealer_totl' is not a column.*first_card.*dealer_total"),
        (lambda true_count: True, "'true_count' is not a column"),
        (lambda *row: True, "'row' is not a column"),
        (lambda upcard: upcard > 6, "With upcard='2', your function failed: TypeError"),
        (lambda hands: None, "hands=1.*gave None, not True or False"),
        ("profit", "not True or False"),
        (True, "function of columns"),
    ],
)
def test_a_faulty_event_or_condition_is_named(event, words):
    with pytest.raises(bj.BlackjackError, match=words):
        bj.probability(event)
    with pytest.raises(bj.BlackjackError, match=words):
        bj.distribution("hands", given=event)


@pytest.mark.parametrize("value", [None, math.nan, [1], (1, 2)])
def test_a_quantity_is_a_number_or_a_text(value):
    with pytest.raises(bj.BlackjackError, match="not a number or a text"):
        bj.distribution(lambda hands: value)


@pytest.mark.parametrize("given", ["upcard == 6", "hands == 4", "profit > stake + 1"])
def test_an_impossible_condition_is_an_error(given):
    with pytest.raises(bj.ShoeError, match="never holds"):
        bj.distribution("profit", given=written(given))


def test_rounding_makes_no_impossible_condition_possible():
    shoe = bj.Shoe({"9": 997, "10": 3001})
    with pytest.raises(bj.ShoeError, match="never holds"):
        bj.distribution("profit", shoe=shoe, given=lambda dealer_total: dealer_total > 21)


@pytest.mark.more
def test_too_many_columns_are_refused_with_the_way_out():
    with pytest.raises(bj.BlackjackError, match="fewer columns"):
        bj.distribution(list(COLUMNS))
