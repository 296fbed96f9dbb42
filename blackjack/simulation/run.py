"""A long run of rounds, shoe after shoe, with its mean and standard error."""

import math
from dataclasses import dataclass

import numpy as np

from ..exact.basic import basic_strategy
from ..exact.running_out import check_every_deal
from ..game.rules import Rules, read_rules
from ..game.settings import read_penetration, read_seed, whole_number
from ..game.shoe import Shoe, read_shoe
from ..i18n import _
from ..numerals import number, percent
from ..progress import progress
from ..strategy.function import AnyStrategy, read_strategy
from .lookup import Floats, Integers, Lookup, lookup
from .rounds import play_shoes
from .shoes import Shoes, Shuffler
from .tags import Tags, read_tags

MAX_ROUNDS = 20_000_000
FEW_SHOES = 100  # Below this, the spread between shoes is itself too uncertain to use.
MILLION = 1_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """Simulated rounds, in the order that one player would meet them.

    `net` is each round's profit in first bets, and `true_count` the true count before its deal.
    `mean` is the mean of `net`, and `standard_error` that mean's standard error.
    """

    net: Floats
    true_count: Floats
    mean: float
    standard_error: float

    def __repr__(self) -> str:
        mean = percent(self.mean, signed=True)
        if len(self.net) == 1:
            return _("<Run: 1 round, mean {mean}>").format(mean=mean)
        return _("<Run: {rounds} rounds, mean {mean}, standard error {error}>").format(
            rounds=number(len(self.net)), mean=mean, error=percent(self.standard_error)
        )


def simulate(
    rounds: int,
    rules: Rules | None = None,
    strategy: AnyStrategy | None = None,
    *,
    penetration: float = 0,
    seed: int | None = None,
    shoe: Shoe | None = None,
    tags: Tags | None = None,
) -> Run:
    """Play rounds at one seat, with a first bet of 1: by default under basic strategy.

    The shoe is shuffled once the share `penetration` of it is out. At 0 that is before every round.
    `shoe` replaces the full shoe of the rules, and `tags` the Hi-Lo tags of the count.

    >>> run = simulate(1000, penetration=0.75, seed=1)
    >>> run.net.shape, float(run.true_count[0])
    ((1000,), 0.0)
    """
    rounds = whole_number("rounds", rounds, 1, MAX_ROUNDS)
    card_tags = read_tags(tags)
    table, shuffler = read_experiment(rules, strategy, shoe, seed, penetration)

    net, true_count = np.empty(rounds), np.empty(rounds)
    done, groups, products = 0, 0, np.zeros((2, 2))
    for goal in progress(range(MILLION, rounds + MILLION, MILLION), _("Millions of rounds")):
        while done < min(goal, rounds):
            shoes = shuffler.shoes_for(rounds - done)
            lengths = _play_shoes(shoes, table, card_tags, net[done:], true_count[done:])
            played = totals = net[done : done + lengths.sum()]
            if len(lengths) < len(played):
                totals = np.add.reduceat(played, lengths.cumsum() - lengths)
            both = np.array([totals, lengths])
            products += np.einsum("ig,jg->ij", both, both)
            done, groups = done + len(played), groups + len(lengths)
    return Run(net, true_count, float(net.mean()), _standard_error(net, groups, products))


def read_experiment(
    rules: object, strategy: object, shoe: object, seed: object, penetration: object
) -> tuple[Lookup, Shuffler]:
    """The look-up arrays and the source of shoes for these settings, checked."""
    rules, seed, penetration = read_rules(rules), read_seed(seed), read_penetration(penetration)
    shoe = read_shoe(shoe, rules.decks)
    check_every_deal(shoe, rules)
    strategy = basic_strategy(rules) if strategy is None else read_strategy(strategy)
    return lookup(rules, strategy), Shuffler(shoe, seed, penetration)


def _play_shoes(
    shoes: Shoes, table: Lookup, tags: Floats, net: Floats, true_count: Floats
) -> Integers:
    """Play the shoes out, and write them end to end while there is room. Return their lengths."""
    room, lengths, turns = len(net), np.zeros(shoes.count, np.intp), []
    for playing, counts, rounds in play_shoes(shoes, table, tags, room):
        turns.append((playing, counts, rounds.net))
        lengths[playing] = len(turns)
    if len(turns) == 1 and shoes.count <= room:  # A round from each shoe: they are in order.
        net[: shoes.count], true_count[: shoes.count] = rounds.net, counts
        return lengths
    starts: Integers = lengths.cumsum() - lengths
    for turn, (playing, counts, profits) in enumerate(turns):
        places = starts[playing] + turn
        fit = places.searchsorted(room)
        net[places[:fit]], true_count[places[:fit]] = profits[:fit], counts[:fit]
    return np.diff(starts[starts < room], append=min(room, lengths.sum()))


def _standard_error(net: Floats, shoes: int, products: Floats) -> float:
    """sqrt(g / (g - 1) * sum of (profit - mean * length)^2) / rounds, for g independent shoes.

    `products` sums, over the shoes, the products of their profits and their lengths.
    """
    if shoes < FEW_SHOES:
        return float(net.std(ddof=1)) / math.sqrt(len(net)) if len(net) > 1 else math.nan
    weights = np.array([1, -net.mean()])
    return math.sqrt(shoes / (shoes - 1) * max(0, weights @ products @ weights)) / len(net)
