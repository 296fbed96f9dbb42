"""Seeded random rules and charts, for the property tests."""

import random
from functools import cache

import blackjack as bj
from blackjack.strategy.rows import ROWS, cells_for, follow


def random_rules(rng, **fixed):
    chosen = {
        "decks": rng.randint(1, 8),
        "dealer_hits_soft_17": rng.random() < 0.5,
        "max_hands": rng.randint(1, 4),
        "double_after_split": rng.random() < 0.5,
        "resplit_aces": rng.random() < 0.5,
        "double_on": rng.choice(["any", "any", "9-11", "10-11"]),
        "late_surrender": rng.random() < 0.5,
        "blackjack_pays": rng.choice(["3:2", "6:5", 1]),
        "hole_card": rng.random() < 0.5,
        "hit_split_aces": rng.random() < 0.5,
    }
    return bj.Rules(**chosen | fixed)


def random_chart(rng):
    def cell(row):
        return "P" if row.startswith("pair") and rng.random() < 0.5 else rng.choice(cells_for(row))

    return bj.Strategy({upcard: {row: cell(row) for row in ROWS} for upcard in bj.RANKS})


def random_function(rng):
    """A strategy that looks at the very cards, at a split, and at the actions on offer."""
    salt = rng.random()

    @cache
    def choose(hand, upcard, actions):
        dice = random.Random(repr((salt, sorted(hand), hand.from_split, upcard, actions)))
        return "split" if "split" in actions and dice.random() < 0.7 else dice.choice(actions)

    return choose


def as_function(chart):
    return lambda hand, upcard, actions: follow(chart.column(upcard), hand, actions)
