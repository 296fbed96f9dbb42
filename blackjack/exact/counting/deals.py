"""Counting deals: the one place where the shoe enters the sums.

A deal is an ordered row of the shoe's first cards, longer than any round can use. All deals are
equally likely, so a probability is a count of deals over the count of them all. Counting needs
no division, so the same sums run on floats, on Python's integers and on polynomials.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import prod
from typing import Any

import numpy as np

from ...errors import RulesError
from ...game.rules import Rules
from ...game.shoe import Shoe
from ...i18n import _
from ..dealer import LOSES, PUSHES, makes_blackjack
from ..hands import CARDS, COUNTS, Array, pack
from .draws import Draws, Endings, endings
from .halves import Halves

LONGEST = 40  # 21 cards in a hand, 5 more of a split pair, and the dealer's.


class Deals:
    """The deals that can follow an upcard.

    `shoe` is ten counts, without the upcard, and its dtype sets the kind of number. The methods
    take `out`, an array with a row of ten counts for each hand, and count the deals that begin
    with those cards in one given order.
    """

    def __init__(
        self, shoe: Array, upcard: str, rules: Rules, length: int, *, replacement: bool = False
    ) -> None:
        self.shoe, self.upcard, self.rules = shoe, upcard, rules
        self.step = 0 if replacement else 1
        self.endings = endings(upcard, rules.dealer_hits_soft_17)
        self.blackjack = makes_blackjack(upcard)
        # Sets too large for a small shoe are looked up too, and count 0.
        gone = self.step * np.arange(max(length + self.endings.longest, LONGEST))
        # Every count is a product of `length` factors. Floats scale each, so as not to overflow.
        self._unit = 2.0 ** -int(shoe.sum()).bit_length() if shoe.dtype == float else 1
        # The choices for the next card, when k are out: of its rank, and of any rank.
        self._of_rank = (shoe[:, None] - gone) * self._unit
        self._of_any = (shoe.sum(keepdims=True) - gone) * self._unit
        self._of_any[length:] = 1
        # falling[r, k] = s_r (s_r - 1) ... (s_r - k + 1): the ways to draw k cards of rank r.
        self.falling = _products(self._of_rank)
        # rest[k]: the ways to finish a deal after its first k cards.
        self.rest = _products(self._of_any[::-1])[::-1]

    @classmethod
    def from_shoe(
        cls, shoe: Shoe, upcard: str, rules: Rules, exact: bool, length: int = LONGEST
    ) -> "Deals":
        """The deals from a shoe that still holds the upcard, in integers if `exact`."""
        left = shoe.without(upcard).counts
        counts = np.array([left[card] for card in CARDS], object if exact else float)
        length = length if shoe.replacement else min(length, len(shoe) - 1)
        return cls(counts, upcard, rules, length, replacement=shoe.replacement)

    def number(self, fraction: Fraction) -> Any:
        """A fraction as the kind of number in use."""
        return fraction if self.shoe.dtype == object else float(fraction)

    def ratio(self, count: Any, total: Any) -> Any:
        """One count over another, as a Fraction or a float."""
        return Fraction(count) / total if self.shoe.dtype == object else float(count / total) + 0.0

    def ways(self, out: Array) -> Array:
        """The ways to draw these cards: the product over the ranks of (s_r)_(out_r)."""
        return np.asarray(prod(map(partial(np.ndarray.take, mode="clip"), self.falling, out.T)))

    def count(self, out: Array) -> Array:
        """All the deals that begin with these cards."""
        return np.asarray(self.ways(out) * self.rest.take(out.sum(axis=1), mode="clip"))

    def peeked(self, out: Array) -> Array:
        """Those in which the hand is played: all but the ones that a peek ends."""
        return self.no_blackjack(out) if self.rules.hole_card else self.count(out)

    def no_blackjack(self, out: Array) -> Array:
        """Those in which the next card, the dealer's second, makes no blackjack."""
        return np.asarray(self.ways(out) * self._safe(out))

    def _safe(self, out: Array) -> Array:
        """The ways to go on after these cards with no dealer blackjack."""
        harmless = ~self.blackjack
        gone = self.step * out[:, harmless].sum(axis=1).astype(self.shoe.dtype)
        hole_cards = (self.shoe[harmless].sum(keepdims=True) - gone) * self._unit
        return np.asarray(hole_cards * self.rest[out.sum(axis=1) + 1])

    def dealer_ends(self, out: Array) -> Array:
        """Those in which the dealer ends on 17, ... 21, bust, blackjack. Shape: ending, hand."""
        totals = self.each_end(Halves(pack(out)), self.endings)
        safe = self._safe(out)
        blackjack = self.rest[out.sum(axis=1)] - safe if self.blackjack.any() else 0 * safe
        ends = np.vstack([totals, safe - totals.sum(axis=0), blackjack])
        return np.asarray(self.ways(out) * ends)

    def each_end(self, out: Halves, sets: Endings) -> Array:
        """The ways to go on after these cards to each end of these `sets`. Shape: end, hand."""
        return self._with_dealer(out, sets, lambda draws: draws.each_end(out))

    def dealer_outcomes(self, peeked: bool) -> tuple[list[Any], Any]:
        """With only the upcard out, the deals that end in each of OUTCOMES; and all the deals."""
        if peeked and not self.rules.hole_card:
            raise RulesError(_("peeked=True needs a hole card: this dealer has none to peek at."))
        *totals, bust, blackjack = self.dealer_ends(COUNTS[:1])[:, 0]
        whole = self.no_blackjack(COUNTS[:1])[0] if peeked else self.rest[0]
        return [*totals, 0 if peeked else blackjack, bust], whole

    def showdown(self, out: Array, totals: Array) -> tuple[Array, Array]:
        """The deals with no dealer blackjack in which standing on `totals` wins, and pushes."""
        lose, push = (self._tally(out, end, totals) for end in (LOSES, PUSHES))
        return self.ways(out) * (self._safe(out) - lose - push), self.ways(out) * push

    def paid(self, out: Array, totals: Array) -> Array:
        """What a stake of 1 gets back by standing, over those deals: 2 a win and 1 a push."""
        lost = self._tally(out, 2 * LOSES + PUSHES, totals)
        return np.asarray(self.ways(out) * (2 * self._safe(out) - lost))

    def _tally(self, out: Array, weights: Array, totals: Array) -> Array:
        halves, rows = Halves(pack(out)), (totals - 16).clip(min=0)  # Those of LOSES and PUSHES.
        return self._with_dealer(halves, self.endings, lambda d: d.tally(halves, weights, rows))

    def _with_dealer(self, out: Halves, sets: Endings, counted: Callable[[Draws], Array]) -> Array:
        """The ways to go on after these cards: a row as long as the dealer can need, then the rest.

        Only the row needs a sum, and its count is a far smaller number than that of the deals.
        """
        row = np.arange(out.sizes.max() + 1)[:, None] + np.arange(sets.longest)  # cards out, place
        most = max(out.lows.max(), out.highs.max())
        falling = _products(self._of_rank.take(row[: most + 1], axis=1, mode="clip"))
        rest = _products(self._of_any.take(row[:, ::-1], mode="clip"))[:, ::-1]
        after = self.rest.take(out.sizes + sets.longest, mode="clip").take(out.low_of)
        return np.asarray(Draws(sets, falling, rest).summed(counted) * after)


def _products(factors: Array) -> Array:
    """The products of the first 0, 1, 2... factors, along the last axis."""
    products = np.ones((*factors.shape[:-1], factors.shape[-1] + 1), factors.dtype)
    products[..., 1:] = np.cumprod(factors, axis=-1)
    return products
