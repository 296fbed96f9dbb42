"""What each action is worth with each unsplit hand, against one upcard.

A value here is a sum over the deals that no peek has ended. Divided by `peeked`, the number
of those deals, it is an expected value. What a bet gets *back* is 0 for a bust, so hands over
21 drop out of every sum; the profit is that less the stake.
"""

from functools import lru_cache

import numpy as np

from ..game.rules import SURRENDER_PAYS, Action, Rules
from .counting.deals import Deals
from .hands import BUST, COUNTS, EXAMPLES, KIND, LEVELS, PACKED, PLUS, TOTAL, Array, unpack

ACTIONS = list(Action)
STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(5)
TIE = 10**12  # Values closer than 1 / TIE are equal, in floats and in fractions alike.


@lru_cache(maxsize=32)
def legal_table(rules: Rules) -> Array:
    """Whether each hand, unsplit, may take each action. Shape: hand, action."""
    legal = [rules.legal_actions(hand) for hand in EXAMPLES]
    return np.array([[action in actions for actions in legal] for action in ACTIONS])[:, KIND].T


class Play:
    """The hands that hold the cards `base`: how standing ends for each, and what follows."""

    def __init__(self, deals: Deals, base: Array | int = 0) -> None:
        self.deals = deals
        self.legal = legal_table(deals.rules)
        most = deals.shoe.astype(int) if deals.step else 21
        self.hands = np.flatnonzero(((base <= COUNTS) & (most >= COUNTS)).all(axis=1))
        self.out = unpack(PACKED[self.hands])
        self.levels = [level for level in LEVELS if level.stop > self.hands[0]]
        self.peeked = self.spread(deals.peeked(self.out))
        # With no dealer blackjack, which takes a surrendered bet whole.
        peeks = deals.rules.hole_card
        self.safe = self.peeked if peeks else self.spread(deals.no_blackjack(self.out))
        self.paid = self.spread(deals.paid(self.out, TOTAL[self.hands]))

    def spread(self, values: Array) -> Array:
        """Values for these hands, as an array over all hands, with 0 for the others."""
        everywhere = np.zeros(BUST + 1, values.dtype)
        everywhere[self.hands] = values
        return everywhere

    def after_hit(self, standing: Array, hits: Array | None = None) -> Array:
        """Backward induction: hit(h) is the sum over the cards r of played(h + r).

        `standing` is what each hand gets by standing. Later hands hit where `hits` says, or by
        default wherever that gets more.
        """
        played, hit = standing.copy(), np.zeros_like(standing)
        for level in reversed(self.levels):
            hit[level] = played.take(PLUS[level].T).sum(axis=0)
            better = hit[level] > standing[level] if hits is None else hits[level]
            played[level] = np.where(better & self.legal[level, HIT], hit[level], standing[level])
        return hit

    def values(self, hits: Array | None = None) -> Array:
        """The profit of each legal action; a split's is left at 0. Shape: hand, action."""
        stake, paid = self.peeked[:BUST], self.paid
        refund, may = np.zeros_like(stake), np.flatnonzero(self.legal[:, SURRENDER])
        refund[may] = self.safe[may] * self.deals.number(1 + SURRENDER_PAYS)  # Fractions are slow.
        hit, double = self.after_hit(paid, hits)[:BUST], 2 * (paid.take(PLUS.T).sum(axis=0) - stake)
        return np.array([paid[:BUST] - stake, hit - stake, double, 0 * stake, refund - stake]).T

    def best(self, values: Array, legal: Array, hands: Array | slice = slice(BUST)) -> Array:
        """The best legal action for each of the hands. Ties go to the first: stand, then hit."""
        options = np.where(legal, values[hands][..., : legal.shape[-1]], -np.inf)
        shortfall = options.max(axis=-1, keepdims=True) - options
        return np.asarray((shortfall * TIE <= self.peeked[hands][..., None]).argmax(axis=-1))
