"""The sets of cards to which a last turn leads, numbered without a search for each step.

Millions of steps lead to far fewer sets, and those have fewer halves still: the aces to threes,
and the other ranks. So halves are added once, and a set is a cell in a table of high by low halves.
"""

import numpy as np
import pandas as pd

from ..hands import PLACES, Array

FOUR = PLACES[3]  # A single four. Any set of lower cards is a smaller number.


class Sums:
    """The distinct `sets` that these blocks lead to. A block is the places of sets, and of ways."""

    def __init__(self, sets: Array, ways: Array, blocks: list[tuple[Array, Array]]) -> None:
        kept = np.zeros(len(sets), np.intp)
        for rows, places in blocks:
            kept[rows] = len(places)
        halves = zip(divmod(sets, FOUR), divmod(ways[: kept.max()], FOUR), strict=True)
        self._high, self._low = high, low = [_Halves(*half, kept) for half in halves]
        high.table *= len(low.sums)
        met = np.zeros(len(high.sums) * len(low.sums), bool)
        for block in blocks:
            met[self._cells(*block)] = True
        cells, self._places = np.flatnonzero(met), np.empty(len(met), np.int32)
        self._places[cells] = np.arange(len(cells))
        self.sets = high.sums[cells // len(low.sums)] * FOUR + low.sums[cells % len(low.sums)]

    def places(self, rows: Array, ways: Array) -> Array:
        """Where each step of a block leads, among `sets`. Shape: way, row."""
        return self._places.take(self._cells(rows, ways), mode="clip")

    def _cells(self, rows: Array, ways: Array) -> Array:
        cells = self._high.places(rows, ways)
        cells += self._low.places(rows, ways)
        return cells


class _Halves:
    """The distinct `sums` of one half of each set with that half of its first `kept` ways."""

    def __init__(self, sets: Array, ways: Array, kept: Array) -> None:
        (self.set_of, sets), (self.way_of, ways) = pd.factorize(sets), pd.factorize(ways)
        most = np.zeros(len(sets), kept.dtype)
        np.maximum.at(most, self.set_of, kept)
        met = np.unique(self.way_of, return_index=True)[1][:, None] < most
        self.table = np.zeros(met.shape, np.int32)  # way's half, set's half: their sum's place
        self.table[met], self.sums = pd.factorize(np.add.outer(ways, sets)[met], sort=True)

    def places(self, rows: Array, ways: Array) -> Array:
        halves = self.way_of[ways]
        return self.table[: halves.max() + 1].take(self.set_of[rows], axis=1).take(halves, axis=0)
