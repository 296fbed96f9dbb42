"""The rules and a strategy as arrays, so that a card or a decision is one look-up.

A card is its value less one, as in `exact.hands`. A hand is the number of its `State`. Hands with
the same future share a state, so the arrays stay small even if the strategy sees the very cards.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..exact.dealer import dealer_hits
from ..exact.hands import BUST, CARDS, PLUS, TOTAL, Array
from ..exact.play import DOUBLE, HIT, SPLIT, STAND, SURRENDER
from ..exact.policy import Policy, tabulate
from ..exact.split import SPLIT_STARTS
from ..game.hand import Hand
from ..game.rules import SURRENDER_PAYS, Rules
from ..strategy.function import AnyStrategy

Integers = NDArray[np.intp]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

# A score is all that the payout can tell about a hand: its total, up to 30, or else BLACKJACK.
BLACKJACK = 31
_SCORED = [Hand([2] * (total // 2 - 1) + [2 + total % 2]) for total in range(31)] + [Hand("A 10")]
_TWO_CARDS: list[list[int]] = SPLIT_STARTS.tolist()  # first card, second card: the hand


class State(NamedTuple):
    """A hand's future: what it counts, what it does now, and where each card takes it."""

    score: int
    action: int = STAND
    stake: int = 1
    after: tuple[int, ...] = (0,) * 10


class Lookup:
    """Everything that happens in a round, under one set of rules and a policy for each upcard."""

    def __init__(self, rules: Rules, policies: tuple[Policy, ...]) -> None:
        states, self.hole_card = _States(), rules.hole_card
        # [first, upcard, second, hole]: the dealer's state after the deal, and the player's.
        first, upcard, second, hole = np.indices((10, 10, 10, 10))
        self.dealer = states.dealt(np.where(dealer_hits(rules), HIT, STAND))[upcard, hole]
        self.player = np.array([states.dealt(p.actions) for p in policies])[upcard, first, second]
        if rules.hole_card:
            peeked = self.dealer == states.number(State(BLACKJACK))
            self.player[peeked] = states.dealt(np.full(BUST, STAND))[first, second][peeked]
        # [upcard, hands, card]: the state of a split hand with its one card.
        split = [[states.split(p, hands) for hands in range(rules.max_hands + 1)] for p in policies]
        self.split = np.array(split, np.intp)

        # [state]: its fields, and whether the hand takes a card or splits.
        fields = (np.array(field, np.intp) for field in zip(*states.numbers, strict=True))
        self.score, self.action, self.stake, self.after = fields
        self.draws, self.splits = np.isin(self.action, [HIT, DOUBLE]), self.action == SPLIT
        # [state, dealer's score]: what the hand wins, in first bets.
        payoffs = np.array([[rules.payoff(a, b) for b in _SCORED] for a in _SCORED], float)
        self.profit = self.stake[:, None] * payoffs[self.score]
        self.profit[self.action == SURRENDER, :BLACKJACK] = float(SURRENDER_PAYS)
        # [state]: whether the dealer's draws can change what it is paid.
        self.contested = np.ptp(self.profit[:, :BLACKJACK], axis=1) > 0


_remembered = lru_cache(maxsize=8)(Lookup)


def lookup(rules: Rules, strategy: AnyStrategy) -> Lookup:
    """The arrays for a chart or a function."""
    return _remembered(rules, tuple(tabulate(strategy, upcard, rules) for upcard in CARDS))


class _States:
    """Numbers the states as play reaches them. Equal states get one number."""

    def __init__(self) -> None:
        self.numbers: dict[State, int] = {}
        self.players: dict[bytes, Callable[[int, int], int]] = {}

    def number(self, state: State) -> int:
        return self.numbers.setdefault(state, len(self.numbers))

    def dealt(self, actions: Array) -> Integers:
        """[first card, second card]: the state of an unsplit hand that takes these actions."""
        state = self.player(actions == HIT)
        states = np.array([[state(h, actions[h]) for h in row] for row in _TWO_CARDS], np.intp)
        states[TOTAL[SPLIT_STARTS] == 21] = self.number(State(BLACKJACK))
        return states

    def split(self, policy: Policy, hands: int) -> list[int]:
        """[card]: the state of one card of a pair, at a seat that holds `hands` hands."""
        state, first = self.player(policy.split_hits), policy.first.copy()
        again = np.flatnonzero(hands < policy.most)
        first[again, again] = SPLIT
        rows = zip(_TWO_CARDS, first.tolist(), strict=True)
        return [self.number(State(0, HIT, after=tuple(map(state, *row)))) for row in rows]

    def player(self, hits: Flags) -> Callable[[int, int], int]:
        """state(hand, action), for a player who then hits the hands that `hits` marks."""

        @cache
        def state(hand: int, action: int, stake: int = 1) -> int:
            total = int(TOTAL[hand])
            if action not in (HIT, DOUBLE):
                return self.number(State(total, action, stake))
            stake = 2 if action == DOUBLE else 1
            after = (
                self.number(State(total + value, STAND, stake))
                if longer == BUST
                else state(longer, HIT if action == HIT and hits[longer] else STAND, stake)
                for value, longer in enumerate(PLUS[hand].tolist(), 1)
            )
            return self.number(State(total, action, stake, tuple(after)))

        return self.players.setdefault(hits.tobytes(), state)
