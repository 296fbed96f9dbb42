"""The rounds against one upcard, in cases: those with no split, and the split of each pair."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

import numpy as np

from ...game.rules import Rules
from ...game.shoe import Shoe
from ..counting.deals import Deals
from ..hands import ONE, PAIRS, TOTAL, Array, pack
from ..play import DOUBLE, HIT, SPLIT, STAND, SURRENDER
from ..policy import Policy
from ..split import SPLIT_STARTS
from .ends import Dealer
from .finished import RESULTS, Finished, Ways, finish, gather
from .outlook import Outlook
from .pruning import chances
from .question import Question
from .tally import NO_ACTION
from .turns import Case


class Seat:
    """One seat against an upcard, as a question sees it."""

    def __init__(
        self, shoe: Shoe, upcard: str, rules: Rules, exact: bool, policy: Policy, question: Question
    ) -> None:
        self.shoe, self.exact, self.policy, self.question = shoe, exact, policy, question
        self.odds, self.tallies = Deals.from_shoe(shoe, upcard, rules, False), question.tallies
        # A dealer with no hand to beat keeps two cards, which only some questions can see.
        ways = (True, False) if self.tallies.sees_draws else (True,)
        self.dealers = [Dealer(self.odds, draws) for draws in ways]

    def unsplit(self) -> Iterator[Case]:
        """The rounds with no split, and those that a peek ends."""
        peeks = self.odds.rules.hole_card and bool(self.odds.blackjack.any())
        peeked, first, second = np.indices((1 + peeks, 10, 10)).reshape(3, -1)
        starts = SPLIT_STARTS[first, second]
        natural = TOTAL[starts] == 21
        action = np.where(peeked | natural, NO_ACTION, self.policy.actions[starts])
        stops = np.isin(action, [NO_ACTION, SURRENDER])
        cards = self.tallies.of(first_card=first, second_card=second, hands=1, peeked=peeked)
        ending = self.tallies.of(natural=natural, surrendered=action == SURRENDER, live=-1 * stops)
        openings = cards + ending + self.tallies.of(first_action=action)
        openings, groups = np.unique(openings, return_inverse=True)
        if np.ptp(self.tallies.first) == 0:  # The question cannot see how a hand is played.
            stops = action != SPLIT
        plays = np.where(stops, STAND, action)
        ways, group = finish(starts, groups, plays, self.policy.actions == HIT)
        tallies = self.tallies.first[ways.results] + openings[group]
        return self._cases(Finished(ways.cards, tallies, ways.orders), {}, dict, 0 * ONE[0])

    def pairs(self) -> list[int]:
        """The pairs that can be dealt, and are split."""
        dealt = self.odds.peeked(2 * ONE) > 0
        return list(np.flatnonzero(dealt & (self.policy.actions[PAIRS] == SPLIT)))

    def split(self, pair: int) -> Iterator[Case]:
        """The rounds that split this pair."""
        opening = self.tallies.of(first_card=pair, second_card=pair, first_action=SPLIT, hands=2)
        first = later = self._turns(pair, self.tallies.later)
        if (self.tallies.first != self.tallies.later).any():
            first = self._turns(pair, self.tallies.first)
        brief = partial(self._turns, pair, self.tallies.later, brief=True)
        opened = first[2].plus(2 * pack(ONE[pair]), opening)
        return self._cases(opened, later, brief, 2 * ONE[pair])

    def _turns(self, pair: int, tally_of: Array, *, brief: bool = False) -> Ways:
        """How a turn can go, by the number of hands at the seat. A `brief` hand does not hit."""
        actions, most = self.policy.first[pair], int(self.policy.most[pair])
        # Cards that the question cannot see change no probability, so they need not be drawn.
        if brief or np.ptp(tally_of[RESULTS[2] == 0]) == 0:
            actions = np.where((actions == DOUBLE) & (np.ptp(tally_of) > 0), DOUBLE, STAND)
        hands, again = _split_hands(pair, tuple(actions), self.policy.split_hits.tobytes())
        hands = Finished(hands.cards, tally_of[hands.results], hands.orders)
        # In a turn, pair cards make more hands while there is room, and then one hand is played.
        ways, resplit = {most: gather(hands)}, (pack(ONE[pair]), self.tallies.of(hands=1))
        for held in range(most - 1, 1, -1):
            ways[held] = gather(hands[again == 0], ways[held + 1].plus(*resplit))
        return ways

    def _cases(
        self, first: Finished, later: Ways, brief: Callable[[], Ways], held: Array
    ) -> Iterator[Case]:
        odds = self.odds
        if odds.shoe.min() < 21:  # Fewer tallies, if the shoe lacks some hands.
            first = first[chances(odds, first.cards) > 0]
        kinds = {hands: np.unique(ways.results) for hands, ways in later.items()}
        for dealer in self.dealers if len(first) else ():
            outlook = Outlook(first.results, kinds, self.question, dealer)
            if len(ends := outlook.wanted):
                yield Case(self.shoe, odds, self.exact, held, first, later, brief, outlook, ends)


@lru_cache(maxsize=128)
def _split_hands(pair: int, actions: tuple[int, ...], hits: bytes) -> tuple[Finished, Array]:
    """What a split hand can draw, and whether its second card was a pair card."""
    hands, again = finish(
        SPLIT_STARTS[pair], ONE[pair], np.array(actions), np.frombuffer(hits, bool)
    )
    return hands.plus(-pack(ONE[pair])), again
