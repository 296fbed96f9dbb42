"""Every hand that is not bust, numbered once.

Order does not matter, so a hand is ten counts: of aces, twos, ... tens. Arrays over the hands
have one more entry at the end, `BUST`, where every hand over 21 goes.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..game.cards import RANKS, VALUES
from ..game.hand import Hand

Array = NDArray[Any]

CARDS = sorted(RANKS, key=VALUES.__getitem__)
ONE = np.eye(10, dtype=int)  # ONE[r] is a single card of rank r.
# The digits of a packed set have room for four hands: 21 aces each, 11 twos, and so on.
_BASES = np.array([4 * (21 // value + 1) + 1 for value in range(1, 11)], np.int64)
PLACES = np.cumprod(_BASES) // _BASES


def counts_of(cards: Iterable[str]) -> Array:
    """How many of the cards have each value."""
    return np.bincount([VALUES[card] - 1 for card in cards], minlength=10)


def hand_of(counts: Iterable[int]) -> Hand:
    """A hand with these counts."""
    return Hand([card for card, count in zip(CARDS, counts, strict=True) for _ in range(count)])


def pack(counts: Array) -> Array:
    """Each row of ten counts as one integer, so that adding integers joins sets of cards."""
    return np.asarray(counts @ PLACES)


def unpack(sets: Array) -> Array:
    """The rows of ten counts, stored rank by rank: NumPy sums and multiplies them faster so."""
    counts = np.empty((10, len(sets)), np.intp)
    for rank, base in enumerate(_BASES):
        higher = sets // base
        counts[rank], sets = sets - higher * base, higher
    return counts.T


def _summing_to(total: int, top: int = 10) -> Iterator[tuple[int, ...]]:
    """The counts of the values 1 to `top` that sum to `total`."""
    if top == 1:
        yield (total,)
        return
    for count in range(total // top + 1):
        for rest in _summing_to(total - count * top, top - 1):
            yield (*rest, count)


PACKED = pack(np.array([counts for total in range(22) for counts in _summing_to(total)]))
COUNTS = unpack(PACKED)  # hand, rank
BUST = len(COUNTS)
SIZE = COUNTS.sum(axis=1)
_SUM = COUNTS @ np.arange(1, 11)
LEVELS = [slice(*np.searchsorted(_SUM, [total, total + 1])) for total in range(22)]
_RISING = PACKED.argsort()


def number_of(counts: Array) -> Array:
    """The number of the hand with these counts, or BUST if there is none."""
    number = _RISING.take(PACKED.searchsorted(pack(counts), sorter=_RISING), mode="clip")
    return np.where(PACKED[number] == pack(counts), number, BUST)


PLUS = number_of(COUNTS[:, None] + ONE)  # hand, rank: the hand with that card added
MINUS = number_of(COUNTS[:, None] - ONE)  # hand, rank: with that card taken away
STARTS = np.flatnonzero(SIZE == 2)
PAIRS = number_of(2 * ONE)

# Past two cards, the rules and the charts see only the sum and whether there is an ace. So they
# are asked about one example of each kind of hand.
_traits = np.where(SIZE > 2, 2 * _SUM + (COUNTS[:, 0] > 0), 100 + np.arange(BUST))
_, _first, KIND = np.unique(_traits[SIZE > 0], return_index=True, return_inverse=True)
EXAMPLES = [hand_of(counts) for counts in COUNTS[1:][_first]]
KIND = np.insert(KIND, 0, KIND[0])  # The empty hand is never played either.
TOTAL = np.array([hand.total for hand in EXAMPLES])[KIND]


def orders(starts: Array, hits: Array) -> Array:
    """In how many orders play reaches each hand, from `starts`, if it hits where `hits` says.

    `starts`, `hits` and the result have a row for each hand and a column for each way to start.
    """
    reached = starts.astype(np.int32)
    going_on = np.zeros((BUST + 1, starts.shape[1]), np.int32)
    for level in LEVELS:
        reached[level] += going_on.take(MINUS[level].T, axis=0).sum(axis=0, dtype=np.int32)
        going_on[level] = reached[level] * hits[level]
    return reached
