"""The sum over the dealer's draws, for many hands at once: most of the calculators' work."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from ...game.rules import Rules
from ..dealer import TOTALS, dealer_sets
from ..hands import PLACES, Array, unpack
from .halves import HIGH, LOW, Halves, distinct
from .residues import from_residues, reduced

BLOCK = 512  # Hands summed at a time: few enough to stay in the processor's cache.


@dataclass(frozen=True)
class Endings:
    """The sets of cards that finish the dealer's hand after one upcard, each with its end.

    A set is a low half and a high half. `by_size[k]` gives the high halves of k cards, as a slice,
    and in how many orders the dealer can draw each set with them. Shape: low, end, high.
    """

    lows: Array  # half, rank
    highs: Array  # half, rank
    by_size: dict[int, tuple[slice, Array]]
    longest: int  # The most cards in a set.
    ends: int


@cache
def endings(upcard: str, hits_soft_17: bool) -> Endings:
    """The dealer's endings on 17 to 21. They depend on the soft-17 rule, and not on the shoe."""
    sets, totals, orders = dealer_sets(upcard, Rules(dealer_hits_soft_17=hits_soft_17))
    return in_halves(sets, totals - TOTALS[0], orders, len(TOTALS))


def in_halves(sets: Array, end_of: Array, orders: Array, ends: int) -> Endings:
    """Sets of cards, the end to which each leads, and in how many orders."""
    lows, low_of = _sorted_halves(sets, LOW, np.array([1, 2]))
    highs, high_of = _sorted_halves(sets, HIGH, 1)
    table = np.zeros((len(lows), ends, len(highs)))
    table[low_of, end_of, high_of] = orders
    by_size, sizes = {}, highs.sum(axis=1)
    for size in np.unique(sizes):
        high = slice(*np.searchsorted(sizes, [size, size + 1]))
        # Many high cards leave room for few low ones, so the table's end is all zeros.
        used = 1 + low_of[sizes[high_of] == size].max()
        by_size[size] = high, table[:used, :, high].copy()
    return Endings(lows, highs, by_size, int(sets.sum(axis=1).max()), ends)


def _sorted_halves(sets: Array, ranks: range, scores: Array | int) -> tuple[Array, Array]:
    """The distinct halves, by rising score; and where each half stands among them."""
    halves, places = distinct(sets[:, ranks] @ PLACES[ranks])
    order = (unpack(halves)[:, ranks] * scores).sum(axis=1).argsort()
    return unpack(halves[order]), order.argsort()[places]


@dataclass(frozen=True)
class Draws:
    """Counts the rows of `sets.longest` cards that can follow a hand, by the dealer's end.

    `falling[r, h, d]` is the ways to draw d cards of rank r when h are out, and `rest[h, d]` the
    ways to finish the row after d cards when h are out. With a `modulus` they are remainders, and
    each term of a sum is a weight times two remainders, as residues.py requires.
    """

    sets: Endings
    falling: Array
    rest: Array
    modulus: int = 0

    def summed(self, count: Callable[["Draws"], Array]) -> Array:
        """`count(self)`. Python's integers are slow, so their sums are taken on remainders."""
        shoe = self.falling[:, 0, 1]
        if not isinstance(shoe[0], int):
            return count(self)

        def modulo(m: int) -> Array:
            return count(Draws(self.sets, reduced(self.falling, m), reduced(self.rest, m), m))

        # No row counts more than twice. Cards that the shoe lacks get any number, times 0 ways.
        return from_residues(modulo, 2 * shoe.sum() ** self.sets.longest + 1)

    def tally(self, out: Halves, weights: Array, rows: Array) -> Array:
        """For each hand, the dealer's totals weighed by its own row of `weights`."""
        summed, high_ways = self._halves(out, weights)
        by_place, places = summed.reshape(-1, summed.shape[-1]), rows * len(out.lows) + out.low_of
        found = np.empty(len(rows), summed.dtype)
        for first in range(0, len(rows), BLOCK):
            some = slice(first, first + BLOCK)
            lows, highs = by_place.take(places[some], 0), high_ways.take(out.high_of[some], 0)
            found[some] = np.einsum("hd,hd->h", lows, highs)
        return found

    def each_end(self, out: Halves) -> Array:
        """The count of each end. Hands of one low half share a product. Shape: end, hand."""
        summed, high_ways = self._halves(out, None)
        found = np.empty((len(out.low_of), len(summed)), summed.dtype)
        order = out.low_of.astype(np.min_scalar_type(len(out.lows))).argsort(stable=True)
        highs, cuts = out.high_of[order], [0, *np.bincount(out.low_of).cumsum().tolist()]
        for low, hands in enumerate(map(slice, cuts, cuts[1:])):
            np.matmul(high_ways.take(highs[hands], 0), summed[:, low].T, out=found[hands])
        places = np.empty_like(order)
        places[order] = np.arange(len(order))
        return found.take(places, axis=0, mode="clip").T

    def _halves(self, out: Halves, weights: Array | None) -> tuple[Array, Array]:
        """For each hand H and row of `weights`, we want the sum over the dealer's sets D of

            weights[row, total(D)] * orders(D) * ways(D after H) * rest[|H|, |D|].

        `ways` is a product over the ranks, so it splits into a low half and a high half, and the
        hands have few distinct halves. The sum over the low halves of D is one matrix product
        for all hands. That leaves each hand a short sum over the high halves. With no `weights`,
        each end has its own row.
        """
        sets, dtype = self.sets, self.falling.dtype
        low_ways = self._ways(out.low_digits, sets.lows, LOW)  # H's low, D's low
        rows = sets.ends if weights is None else len(weights)
        summed = np.empty((rows, len(out.lows), len(sets.highs)), dtype)
        low_sizes = sets.lows.sum(axis=1)
        for size, (high, orders) in sets.by_size.items():
            # Shape: D's low, row, D's high.
            weighted = orders if weights is None else weights.astype(float) @ orders
            if dtype.hasobject:
                weighted = weighted.astype(np.int32).astype(object)
            low = slice(len(weighted))
            # Halves that make too long a set have no orders, so any `rest` does for them.
            rest = self.rest.take(low_sizes[low] + size, axis=1, mode="clip")
            ways = self._times(rest.take(out.sizes, axis=0), low_ways[:, low])
            np.matmul(ways, weighted.swapaxes(0, 1), out=summed[..., high])
        return summed, self._ways(out.high_digits, sets.highs, HIGH)

    def _ways(self, hands: Array, sets: Array, ranks: range) -> Array:
        """ways(D after H) over these ranks, which are the hands' digits. Shape: hand, set."""
        if len(ranks) == 1:
            falling = self.falling[ranks[0]].take(sets[:, ranks[0]], axis=1)
            return np.asarray(falling.take(hands.astype(np.intp), axis=0, mode="clip"))
        lower, upper = ranks[: len(ranks) // 2], ranks[len(ranks) // 2 :]
        high, low = divmod(hands, PLACES[upper[0]] // PLACES[lower[0]])
        if len(upper) < 4 or len(hands) < 64:
            return self._times(self._ways(low, sets, lower), self._ways(high, sets, upper))
        (low, low_of), (high, high_of) = distinct(low), distinct(high)  # Many hands are alike.
        low, high = self._ways(low, sets, lower), self._ways(high, sets, upper)
        return self._times(low.take(low_of, axis=0), high.take(high_of, axis=0))

    def _times(self, one: Array, other: Array) -> Array:
        """The product, for which `one` is overwritten."""
        one *= other
        return reduced(one, self.modulus) if self.modulus else one
