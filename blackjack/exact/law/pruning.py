"""Which steps are so rare that a law may leave them out."""

import numpy as np

from ..counting.deals import Deals
from ..hands import Array, unpack
from .finished import Finished, Ways

# A list of ways is cut only at these lengths, so that many sets keep the same part of it.
_CUTS = np.unique(np.ceil(1.4 ** np.arange(40)).astype(np.intp))
_THRESHOLDS = np.append(0, np.geomspace(1e-30, 1, 700))


def chances(odds: Deals, sets: Array) -> Array:
    """The probability that the next cards are each set, in one given order."""
    return np.asarray(odds.count(unpack(sets)) / odds.rest[0])


def likeliest_first(odds: Deals, ways: Finished) -> Finished:
    """Those of these ways that the shoe can give."""
    each = ways.orders.astype(float) * chances(odds, ways.cards)
    return ways[np.argsort(-each)[: np.count_nonzero(each)]]


def prune(odds: Deals, chance: Array, turns: Ways, group: Array, drop: float) -> Array:
    """How many ways to follow after each set, so as to leave out a probability of about `drop`.

    A set has a `chance`, and is followed by `turns[group]`. Sets and ways are taken as
    independent, so the caller has to check what was really dropped.
    """
    lost, bands, kept = np.zeros(len(_THRESHOLDS)), [], np.zeros(len(chance), np.int64)
    for g, turn in turns.items():
        kept[group == g] = len(turn)
        if not drop or not len(turn):
            continue
        ways = turn.orders * chances(odds, turn.cards)
        cuts = np.r_[0, _CUTS[len(ways) > _CUTS], len(ways)]
        masses = np.add.reduceat(ways, cuts[:-1])
        means, rising = masses / np.diff(cuts), np.sort(chance[group == g])
        # A set drops a band of ways if its chance times their mean is under the threshold.
        rarer = np.append(0, rising.cumsum())
        lost += masses @ rarer[rising.searchsorted(_THRESHOLDS / means[:, None])]
        bands.append((group == g, cuts, means))
    threshold = _THRESHOLDS[np.count_nonzero(lost[1:] < drop)]
    for sets, cuts, means in bands:
        kept[sets] = cuts[(threshold / means).searchsorted(chance[sets], "right")]
    return np.asarray(kept * (chance > 0))
