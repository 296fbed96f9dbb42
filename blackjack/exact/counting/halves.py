"""Many sets of cards have few distinct halves: the aces and twos, and the other ranks."""

import numpy as np

from ..hands import PLACES, Array, unpack

LOW, HIGH = range(2), range(2, 10)


def distinct(numbers: Array) -> tuple[Array, Array]:
    """The distinct numbers, rising, and where each number stands among them."""
    if numbers.max() > 4096 + 8 * len(numbers):
        return np.unique(numbers, return_inverse=True)
    seen = np.bincount(numbers := numbers.astype(np.intp)) > 0  # Quicker than a sort.
    return np.flatnonzero(seen), (seen.cumsum() - 1).take(numbers, mode="clip")


class Halves:
    """Set k is `lows[low_of[k]]` with `highs[high_of[k]]`. Its size is `sizes[low_of[k]]`."""

    def __init__(self, sets: Array) -> None:
        high = sets // PLACES[2]
        self.high_digits, self.high_of = distinct(high)
        self.highs = unpack(self.high_digits * PLACES[2])
        more = self.highs.sum(axis=1)
        span = more.max() + 1
        lows, self.low_of = distinct((sets - high * PLACES[2]) * span + more.take(self.high_of))
        self.low_digits, self.lows = lows // span, unpack(lows // span)
        self.sizes = self.lows.sum(axis=1) + lows % span
