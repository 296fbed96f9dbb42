"""What a split is worth, resplits included.

Under a fixed way of playing, the cards that the other hands draw do not change a hand's
expectation, except for what the resplits reveal: whether a second card was a pair card. So one
hand is valued with 0, 1, 2... more pair cards out, and inclusion and exclusion does the rest.
"""

from functools import lru_cache
from math import comb
from typing import Any

import numpy as np

from ..game.hand import Hand
from ..game.rules import Action, Rules
from .counting.deals import Deals
from .hands import BUST, CARDS, COUNTS, ONE, PLUS, TOTAL, Array, number_of, orders
from .play import DOUBLE, HIT, STAND

SPLIT_STARTS = number_of(ONE[:, None] + ONE)  # pair card, second card
SPLIT_HANDS = [[Hand([pair, second], from_split=True) for second in CARDS] for pair in CARDS]


def most_hands(pair: int, rules: Rules, hands: int = 1) -> int:
    """How many hands a pair can become, at a seat that holds `hands` hands before it is split."""
    most = 2
    while Action.SPLIT in rules.legal_actions(SPLIT_HANDS[pair][pair], hands - 1 + most):
        most += 1
    return most


@lru_cache(maxsize=32)
def split_choices(rules: Rules) -> Array:
    """Whether a split hand considers standing, hitting, doubling. Shape: pair, second, action."""

    def choices(hand: Hand) -> list[bool]:
        legal = rules.legal_actions(hand) if hand.total < 21 else [Action.STAND]
        return [action in legal for action in (Action.STAND, Action.HIT, Action.DOUBLE)]

    return np.array([[choices(hand) for hand in row] for row in SPLIT_HANDS])


def split_values(
    deals: Deals, pairs: list[int], first: Array, hits: Array, limits: list[int]
) -> list[list[Any]]:
    """For each pair, the profit of splitting to at most 2, 3... hands, up to its limit.

    `first[pair, second]` is the action of a split hand on two cards, and `hits` says which
    longer hands hit.
    """
    if not pairs:
        return []
    stakes = _stakes(pairs, first, hits)  # hand, pair, kind of second card
    # The pair cards that are out beside the hand: the other half, and up to two a resplit.
    extras = np.arange(1, 2 * max(limits) - 2)
    which, stop = np.nonzero((stakes[..., 0] + stakes[..., 1]).T)  # Where each pair's hands stop.
    out = _with_extras(stop, np.take(pairs, which), extras)
    paid = deals.paid(out, np.tile(TOTAL[stop], len(extras))).reshape(len(extras), -1)
    out = _with_extras(SPLIT_STARTS[pairs].ravel(), np.repeat(pairs, 10), extras)
    staked = deals.peeked(out).reshape(len(extras), -1, 10) * (1 + (first[pairs] == DOUBLE))
    values = []
    for i, pair in enumerate(pairs):
        mine = which == i
        back = paid[:, mine] @ stakes[stop[mine], i]  # extra, kind of second card
        any_card = back.sum(axis=1) - staked[:, i].sum(axis=1)
        other_card = any_card - (back[:, 1] - staked[:, i, pair])
        values.append([_seat(any_card, other_card, most) for most in range(2, limits[i] + 1)])
    return values


def _with_extras(hands: Array, pairs: Array, extras: Array) -> Array:
    """The cards out: each hand with extras[0] more of its pair card, then with extras[1]..."""
    out = COUNTS.T.take(np.tile(hands, len(extras)), axis=1).T
    out[np.arange(len(out)), np.tile(pairs, len(extras))] += extras.repeat(len(hands))
    return out


def _stakes(pairs: list[int], first: Array, hits: Array) -> Array:
    """The stake on each hand where a split hand stops, summed over the orders that reach it.

    Shape: hand, pair, and whether the second card was a pair card.
    """
    which, second = np.indices((len(pairs), 10))
    column = 2 * which + (second == np.take(pairs, which))
    start, action = SPLIT_STARTS[pairs], first[pairs]
    stakes, hit_once = np.zeros((2, BUST + 1, 2 * len(pairs)), np.int32)
    stakes[start, column] = action == STAND
    np.add.at(stakes, (PLUS[start], column[..., None]), 2 * (action == DOUBLE)[..., None])
    np.add.at(hit_once, (PLUS[start], column[..., None]), (action == HIT)[..., None])
    stakes = stakes[:BUST] + orders(hit_once[:BUST], hits[:, None]) * ~hits[:, None]
    return np.asarray(stakes.reshape(BUST, -1, 2))


def _seat(any_card: Array, other_card: Array, most: int, resplits: int = 0, others: int = 0) -> Any:
    """The profit of all the hands, over the deals in which the second cards so far were
    `resplits` pair cards and `others` other cards, in one given order.

    `any_card[k]` is one hand's profit over the deals with k more pair cards out, and
    `other_card[k]` is the part of it in which the hand's second card is no pair card.
    """
    waiting = 2 + resplits - others
    if waiting and 2 + resplits < most:
        resplit = _seat(any_card, other_card, most, resplits + 1, others)
        return resplit + _seat(any_card, other_card, most, resplits, others + 1)

    def beside(profit: Array, others: int) -> Any:
        """Another card is any card less a pair card, for each of the `others`."""
        return sum((-1) ** k * comb(others, k) * profit[resplits + k] for k in range(others + 1))

    played = others * beside(other_card, others - 1) if others else 0
    return played + (waiting * beside(any_card, others) if waiting else 0)
