"""Many shoes side by side, with their cut card and their count."""

import math
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..exact.hands import CARDS
from ..game.shoe import DECK, Shoe
from .lookup import Flags, Floats, Integers

MAX_SHOES = 16_000  # Played side by side. This fixes the working space.
CARDS_A_ROUND = 5.6  # A high guess, used only to choose how many shoes to play next.

Cards = NDArray[np.uint8]
Keys = NDArray[np.int64]
Which = Integers | slice
ALL = slice(None)

_STEP = np.int64(0x9E3779B97F4A7C15 - 2**64)  # What each card dealt adds to its shoe's key.


def pick(keys: Keys, choices: Integers | int) -> Integers:
    """For each key, a random number below `choices`.

    This is SplitMix64 (Steele, Lea and Flood), less its last step, which changes only low bits.
    """
    bits = keys.view(np.uint64) >> 30
    bits ^= keys.view(np.uint64)
    bits *= np.uint64(0xBF58476D1CE4E5B9)
    bits ^= bits >> 27
    bits *= np.uint64(0x94D049BB133111EB)
    bits >>= 24
    picked = bits.view(np.int64)
    picked *= choices
    picked >>= 40
    return picked.astype(np.intp, copy=False)


class Shuffler:
    """Makes batch after batch of copies of one shoe. The k-th random key fixes the k-th shuffle."""

    def __init__(self, shoe: Shoe, seed: int | None, penetration: float = 0) -> None:
        self.cards = np.arange(10, dtype=np.uint8).repeat(itemgetter(*CARDS)(shoe.counts))
        self.replacement, self.random = shoe.replacement, np.random.SFC64(seed)
        self.penetration = 0 if shoe.replacement else penetration

    def shoes_for(self, rounds: int) -> "Shoes":
        """About enough shoes for so many rounds, or as many as the working space holds."""
        size = len(self.cards)
        wanted = math.ceil(rounds / max(1, self.penetration * size / CARDS_A_ROUND))
        room = MAX_SHOES if self.replacement else MAX_SHOES * 8 * len(DECK) // size
        keys = self.random.random_raw(min(wanted, room, MAX_SHOES)).view(np.int64)
        if self.replacement:
            return EndlessShoes(keys, self.cards)
        return Shoes(keys, self.cards, self.penetration)


class Shoes:
    """Freshly shuffled shoes. `cards[k, shoe]` is the card that a shoe deals after k others.

    The shuffle is Fisher and Yates's: each place in turn takes a card at random from those not yet
    placed. It can stop at any place, so the cards behind the cut card wait until they are drawn.
    A pick depends only on the shoe's key and the place, so when it is made changes nothing.
    """

    def __init__(self, keys: Keys, cards: Cards, penetration: float) -> None:
        count = len(keys)
        self.keys, self.count, self.size = keys, count, len(cards)
        self.cut = math.ceil(penetration * self.size)
        rows = max(1, MAX_SHOES // count)  # Few shoes pick for many places at once, and further.
        self.shuffled = min(self.cut + 4 + min(rows - 1, 12), self.size)
        self.flat = cards.repeat(count)
        self.cards = self.flat.reshape(self.size, count)
        # For each shoe in play, where its next card is in `flat`, and where this round's first was.
        self.top, self.round_start = np.arange(count), np.arange(count)

        for start in range(0, self.shuffled, rows):
            dealt = np.arange(start, min(start + rows, self.shuffled))[:, None]
            places = pick(keys + dealt * _STEP, self.size - dealt)
            places *= count
            places += self.top
            for k, picked in enumerate(places, start):
                rest = self.flat[k * count :]
                card = rest.take(picked)
                rest[picked] = self.cards[k]
                self.cards[k] = card

    def running_counts(self, tags: Floats) -> NDArray[Any]:
        """[k, shoe]: the sum of the tags of the first k cards, as far as the cut card."""
        # Small whole tags, the usual kind, fit in a quarter of the room.
        fits = (tags % 1 == 0).all() and abs(tags).max() * self.cut < 2**15
        steps = tags.astype(np.int16) if fits else tags
        running = np.zeros((max(self.cut, 1), self.count), steps.dtype)
        for k in range(1, self.cut):
            np.add(running[k - 1], steps.take(self.cards[k - 1]), out=running[k])
        return running

    def true_count(self, running: Floats) -> Floats:
        """Before a deal, each shoe's running count for each deck that is left."""
        if not self.cut:
            return np.zeros(self.count)
        decks_left = (self.size - self.top // self.count) / len(DECK)
        return np.asarray(running.take(self.top) / decks_left)

    def draw(self, which: Which) -> Integers:
        """The next card of each of these shoes."""
        top = places = self.top[which]
        if (furthest := top.max()) >= self.shuffled * self.count:
            is_late = top >= self.shuffled * self.count
            late = top if is_late.all() else top.compress(is_late)
            dealt = late // self.count
            keys, left = self.keys.take(late - dealt * self.count), self.size - dealt
            if furthest >= len(self.flat):
                # An empty shoe goes round to its discards. They always suffice, because a shoe
                # that one round could use up is refused.
                left += (left <= 0) * (self.round_start[which][is_late] // self.count)
                late, places = late % len(self.flat), top % len(self.flat)
            picked = late + pick(keys + dealt * _STEP, left) * self.count
            self.flat[late], self.flat[picked] = self.flat.take(picked), self.flat.take(late)
        cards = self.flat.take(places).astype(np.intp)
        self.top[which] = top + self.count
        return cards

    def end_round(self) -> Flags:
        """Take away the shoes that emptied or whose cut card is out, and say which ones stay."""
        stay: Flags = self.top < self.cut * self.count
        self.top = self.top[stay]
        self.round_start = self.top.copy()
        return stay


class EndlessShoes(Shoes):
    """Drawing with replacement. No round affects the next, so each has a shoe to itself."""

    def __init__(self, keys: Keys, cards: Cards) -> None:
        self.keys, self.count, self.cards = keys, len(keys), cards
        self.cut, self.top = 0, np.arange(len(keys))

    def draw(self, which: Which) -> Integers:
        keys = self.keys[which]
        cards = self.cards.take(pick(keys, len(self.cards))).astype(np.intp)
        self.keys[which] = keys + _STEP
        return cards
