"""A strategy as arrays over the hands: a chart's column, or a function asked about each hand."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from ..game.hand import Hand
from ..game.rules import Action, Rules
from ..strategy.chart import Strategy
from ..strategy.function import AnyStrategy, ask
from ..strategy.rows import follow
from .hands import BUST, COUNTS, EXAMPLES, KIND, PAIRS, PLUS, STARTS, Array, hand_of
from .play import ACTIONS, HIT, SPLIT, STAND
from .split import SPLIT_HANDS, SPLIT_STARTS, most_hands

Decide = Callable[[Hand, tuple[Action, ...]], Action]


@dataclass(frozen=True, eq=False)
class Policy:
    """What a player does against one upcard. An action is its place in ACTIONS."""

    actions: Array  # hand: the action of an unsplit hand
    most: Array  # pair: how many hands the player will split it into
    first: Array  # pair, second card: the action of a split hand that does not split again
    split_hits: Array  # hand: whether a split hand of three cards or more hits

    def __hash__(self) -> int:
        return hash(tuple(array.tobytes() for array in vars(self).values()))

    def __eq__(self, other: object) -> bool:
        return all(map(np.array_equal, vars(self).values(), vars(other).values()))


def tabulate(strategy: AnyStrategy, upcard: str, rules: Rules) -> Policy:
    """The policy of a chart or of a function."""
    if isinstance(strategy, Strategy):
        return _remembered(tuple(strategy.column(upcard).items()), rules)

    # Never remembered: a function may read a variable that has changed since.
    def decide(hand: Hand, legal: tuple[Action, ...]) -> Action:
        return ask(strategy, hand, upcard, legal)

    actions = _walk(decide, rules, STARTS, from_split=False)
    most, first = _splits(decide, rules, actions)
    after_a_hit = PLUS[SPLIT_STARTS[first == HIT]].ravel()
    return Policy(actions, most, first, _walk(decide, rules, after_a_hit, from_split=True) == HIT)


def chart_policy(column: Mapping[str, str], rules: Rules) -> Policy:
    """A chart sees little of a hand, so one example of each kind is enough."""

    def decide(hand: Hand, legal: tuple[Action, ...]) -> Action:
        return follow(column, hand, legal) if len(hand) > 1 else Action.STAND

    actions = np.array([_action(decide, rules, hand) for hand in EXAMPLES], np.int8)[KIND]
    return Policy(actions, *_splits(decide, rules, actions), actions == HIT)


@lru_cache(maxsize=512)
def _remembered(column: tuple[tuple[str, str], ...], rules: Rules) -> Policy:
    return chart_policy(dict(column), rules)


def _splits(decide: Decide, rules: Rules, actions: Array) -> tuple[Array, Array]:
    most, first = np.ones(10, int), np.full((10, 10), STAND, np.int8)
    for pair in np.flatnonzero(actions[PAIRS] == SPLIT).tolist():
        again = _action(decide, rules, SPLIT_HANDS[pair][pair], 2) == SPLIT
        most[pair] = hands = most_hands(pair, rules) if again else 2
        first[pair] = [_action(decide, rules, hand, hands) for hand in SPLIT_HANDS[pair]]
    return most, first


def _walk(decide: Decide, rules: Rules, starts: Array, *, from_split: bool) -> Array:
    """Ask about each hand that play reaches from these. The others stand."""
    actions, reached = np.full(BUST, STAND, np.int8), np.zeros(BUST + 1, bool)
    reached[starts] = True
    for number in range(BUST):  # A hand's number grows with its sum.
        if reached[number]:
            actions[number] = action = _action(decide, rules, _hand(number, from_split))
            if action == HIT:
                reached[PLUS[number]] = True
    return actions


@cache
def _hand(number: int, from_split: bool) -> Hand:
    return Hand(hand_of(COUNTS[number]), from_split)


def _action(decide: Decide, rules: Rules, hand: Hand, hands: int = 1) -> int:
    return ACTIONS.index(decide(hand, rules.legal_actions(hand, hands)))
