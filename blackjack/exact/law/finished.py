"""The ways in which a hand can finish.

Split hands share the shoe and the dealer. So a way to finish keeps the set of cards that it took,
which is all that the shoe needs to know, and its result, which is all that a question can ask.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..hands import BUST, PACKED, PLACES, PLUS, SIZE, TOTAL, Array, orders
from ..play import DOUBLE, HIT, STAND

# A result is a number for a total, a count of cards, and whether the hand doubled.
_SHAPE = 31, 22, 2
RESULTS = np.indices(_SHAPE).reshape(3, -1)


@dataclass(frozen=True)
class Finished:
    """Ways to finish: the cards taken, the result, and in how many orders play gets there."""

    cards: Array
    results: Array
    orders: Array

    def __len__(self) -> int:
        return len(self.cards)

    def __getitem__(self, which: Array) -> "Finished":
        return Finished(self.cards[which], self.results[which], self.orders[which])

    def plus(self, cards: Array | int, results: Array | int = 0) -> "Finished":
        """The same ways, each with these cards too, and this added to its result."""
        return Finished(self.cards + cards, self.results + results, self.orders)


Ways = dict[int, Finished]  # How a turn can go, at each kind of seat.


def finish(starts: Array, groups: Array, actions: Array, hits: Array) -> tuple[Finished, Array]:
    """How hands of two cards finish after these first actions, and the group of each way."""
    standing, doubling, hitting = np.zeros((3, BUST, groups.max() + 1), np.int32)
    for reached, action in (standing, STAND), (doubling, DOUBLE), (hitting, HIT):
        np.add.at(reached, (starts, groups), actions == action)
    if (drawing := actions == HIT).any():
        third_card = np.zeros((BUST + 1, hitting.shape[1]), np.int32)
        np.add.at(third_card, (PLUS[starts[drawing]], groups[drawing, None]), 1)
        longer = orders(third_card[:BUST], hits[:, None])
        standing += longer * ~hits[:, None]
        hitting += longer * hits[:, None]

    hand, group = np.nonzero(standing)
    lists = [(PACKED[hand], TOTAL[hand], SIZE[hand], 0 * hand, standing[hand, group], group)]
    for doubled, reached in (True, doubling), (False, hitting):
        hand, group = np.nonzero(reached)
        which, card = np.nonzero((PLUS[hand] == BUST) | doubled)
        hand, group, after = hand[which], group[which], PLUS[hand[which], card]
        total = np.where(after == BUST, TOTAL[hand] + card + 1, TOTAL.take(after, mode="clip"))
        cards, ways = PACKED[hand] + PLACES[card], reached[hand, group]
        lists.append((cards, total, SIZE[hand] + 1, 0 * hand + doubled, ways, group))
    cards, *result, ways, group = map(np.concatenate, zip(*lists, strict=True))
    return Finished(cards, np.ravel_multi_index(result, _SHAPE), ways.astype(np.int64)), group


def gather(*lists: Finished) -> Finished:
    """All these ways, with the orders added up where cards and result are the same."""
    fields = zip(*(vars(ways).values() for ways in lists), strict=True)
    cards, results, counts = map(np.concatenate, fields)
    numbers, distinct = pd.factorize(results)
    keys, summed = add_up(cards * len(distinct) + numbers, counts)
    return Finished(keys // len(distinct), distinct[keys % len(distinct)], summed)


def add_up(keys: Array, counts: Array) -> tuple[Array, Array]:
    """The distinct keys, and the sum of the counts of each."""
    places, distinct = pd.factorize(keys, size_hint=len(keys) // 4)
    summed = np.zeros(len(distinct), counts.dtype)
    np.add.at(summed, places, counts)
    return distinct, summed
