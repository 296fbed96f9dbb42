"""The dealer's hands, and the deals that end in each way that a question tells apart."""

from functools import cache, lru_cache

import numpy as np

from ...game.rules import Rules
from ..counting.deals import Deals
from ..counting.draws import Endings, in_halves
from ..counting.halves import Halves
from ..dealer import dealer_hits
from ..hands import CARDS, ONE, Array, pack, unpack
from ..play import HIT, STAND
from ..split import SPLIT_STARTS
from .finished import RESULTS, Finished, finish, gather
from .pruning import chances

SETS = 2**20  # Sets, times ends, put before the dealer at a time.
NOISE = 1e-13  # What rounding can leave of a difference that is 0.


@cache
def _every_hand(upcard: str, hits_soft_17: bool, draws: bool) -> Finished:
    rank, hits = CARDS.index(upcard), dealer_hits(Rules(dealer_hits_soft_17=hits_soft_17)) & draws
    starts = SPLIT_STARTS[rank]
    hands, _group = finish(starts, 0 * starts, np.where(hits[starts], HIT, STAND), hits)
    return gather(hands.plus(-pack(ONE[rank])))


class Dealer:
    """The hands of a dealer who `draws`, or who keeps two cards, that the shoe can give."""

    def __init__(self, odds: Deals, draws: bool) -> None:
        hands = _every_hand(odds.upcard, odds.rules.dealer_hits_soft_17, draws)
        total, count, _doubled = RESULTS[:, hands.results]
        plain, chance = (total != 21) | (count > 2), hands.orders * chances(odds, hands.cards)
        kept = chance > 0
        kept[plain.argmax()] = True  # `Ends` needs one that is no blackjack.
        self.hands, self.chances, self.plain = hands[kept], chance[kept], plain[kept]
        self.upcard, self.draws, self.halves = odds.upcard, draws, lru_cache(12)(self._halves)

    def _halves(self, ends: bytes, wanted: tuple[int, ...], left: int) -> Endings | None:
        """The hands of each wanted end. The end `left` has those of all the others instead."""
        own = np.frombuffer(ends, np.intp)[:, None] == wanted
        hand, end = np.nonzero(own ^ np.equal(wanted, left))
        hands = self.hands[hand]
        return in_halves(unpack(hands.cards), end, hands.orders, len(wanted)) if len(end) else None


class Ends:
    """Counts the deals by the dealer's end. `end_of` gives the end of each of the dealer's hands.

    Only the `wanted` ends are given. One likely end, that of the most hands, is what the others
    leave. It is no blackjack, since it also gets the deals in which a small shoe would run out if
    the dealer drew for nothing.
    """

    def __init__(self, deals: Deals, dealer: Dealer, end_of: Array, wanted: Array) -> None:
        chance, hands = np.bincount(end_of, dealer.chances), np.bincount(end_of, dealer.plain)
        left = np.argmax(np.where(chance > 1e-3, hands, hands.clip(max=0.5)))
        self.deals, self.wanted, self.chance = deals, wanted, chance[wanted].sum()
        self.sets = dealer.halves(end_of.astype(np.intp).tobytes(), tuple(wanted), left)
        self.left = np.flatnonzero(wanted == left)

    def after(self, sets: Array) -> Array:
        """The deals that begin with each set: quickest if those are in order. Shape: set, end."""
        deals, size = self.deals, SETS // (len(self.wanted) + 10)
        ends = np.empty((len(sets), len(self.wanted)), deals.shoe.dtype)
        for first in range(0, len(sets), size):
            out = Halves(sets[first : first + size])
            whole = deals.rest.take(out.sizes, mode="clip").take(out.low_of)
            found = deals.each_end(out, self.sets) if self.sets else 0 * whole[None]
            for end in self.left:
                left = whole - found[end]
                found[end] = left * (left > NOISE * whole) if left.dtype == float else left
            ways = deals.ways(out.lows).take(out.low_of) * deals.ways(out.highs).take(out.high_of)
            np.multiply(found, ways, ends[first : first + size].T)
        return ends
