"""A seat's hands, played in turn from one shoe and then paid against one dealer.

After a turn, all that matters is the set of cards that are out and the seat's state, and many ways
lead to the same two. So those are listed turn by turn. A hand that settles the seat, and then the
dealer, do not depend on the state, so they play only once after each set.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ...game.shoe import Shoe
from ..counting.deals import Deals
from ..hands import Array, pack, unpack
from .ends import NOISE, Ends
from .finished import Finished, Ways, add_up, gather
from .outlook import Outlook
from .pruning import chances, likeliest_first, prune
from .question import NO_ANSWER
from .steps import Steps, deals_after, runs, seats_after
from .tally import digit
from .work import Work

Law = Counter[Any]  # The number of an answer: its probability.

# What a turn before the last may drop, of what is left: in the ways that settle, and in the others.
DROPS = {2: (0.07, 0.15), 3: (0.3, 0.4)}
LARGE, RARE = 3e8, (3e-4, 0.015)  # A size times the ends; and shares of a case's chance.


@dataclass
class Case:
    """The rounds that begin with an upcard and the cards `held`. Results are tallies.

    `first` is how the first turn can go, `later[hands]` any other, and `brief()` that with no hit.
    """

    shoe: Shoe
    odds: Deals
    exact: bool
    held: Array
    first: Finished
    later: Ways
    brief: Callable[[], Ways]
    outlook: Outlook
    ends: Array  # The dealer's, among those that can meet the condition.

    def chance(self) -> float:
        """About how likely these rounds are, with an end that can meet the condition."""
        held, ends = chances(self.odds, pack(self.held[None]))[0], self.outlook.chances[self.ends]
        return float(self.shoe.probability(self.odds.upcard) * held * ends.sum())

    def size(self) -> float:
        """A rough measure of the work. It is 0 if the first turn settles every seat."""
        waiting = self.outlook.state_of(self.first.results) >= len(self.outlook.answers)
        most = max(self.later, default=0)
        return float((waiting.sum() * len(self.later[most])) ** 0.7 * 10**most) if most else 0

    def by_rarity(self) -> list["Case"]:
        """A large case in parts, since the rarer a dealer's end, the more of it may be dropped."""
        chance, large = self.outlook.chances[self.ends], self.size() * len(self.ends) > LARGE
        rarity = np.digitize(chance, np.multiply(RARE, chance.sum())) * large
        return [replace(self, ends=self.ends[rarity == each]) for each in np.unique(rarity)]

    def law(self, within: float, work: Work) -> tuple[Law, float]:
        """The probability of each answer; and that of the rounds left out, at most `within`."""
        turns, upcard = Turns(self, work), self.shoe.probability(self.odds.upcard)
        whole = turns.whole() * upcard if within else 0.0
        drop = 0.95 * within / upcard / max(turns.ends.chance, NOISE)
        while True:
            drop *= drop * upcard * turns.ends.chance > NOISE * whole  # Or rounding would hide it.
            law = Law({answer: upcard * p for answer, p in turns.count(drop).items()})
            # A loss under the rounding still counts: the condition may be as rare as that.
            lost = max(whole - law.total(), 0) + NOISE / 10 * whole if drop else 0
            if lost <= within:
                del law[NO_ANSWER]
                return law, lost
            drop *= 0.7 * within / lost  # The estimate of what is dropped fell short.


class Turns:
    """Counts the deals of a case, by verdict and by the dealer's end."""

    def __init__(self, case: Case, work: Work) -> None:
        self.case, self.work, self.most = case, work, max(case.later, default=1)
        odds, outlook = case.odds, case.outlook
        # The deals must be long enough for each hand and the dealer.
        lists = case.first, *case.later.values()
        hand = max(int(unpack(ways.cards).sum(axis=1).max()) for ways in lists)
        length = hand + odds.step * (self.most - 1) * hand + odds.endings.longest
        game = case.shoe, odds.upcard, odds.rules
        self.deals, self.odds = (Deals.from_shoe(*game, e, length) for e in (case.exact, False))
        self.unit = 1 if odds.step else self.deals.rest[0]  # What a turn's orders are out of.
        self.ends = Ends(self.deals, outlook.dealer, outlook.end_of, case.ends)
        self.first = self._weighed(case.first, outlook.state_of(case.first.results))
        nothing = np.zeros(1, np.int64)
        self.no_hand = Finished(nothing, nothing, np.ones(1, self.deals.shoe.dtype))
        self.settled, (self.kinds, self.next, brief) = len(outlook.answers), outlook.moves()
        groups = 2 * (digit(outlook.open, "hands") - 2) + brief  # A group takes the same turn.
        self.group = np.append(np.zeros(self.settled), groups).astype(np.intp)
        self.turns = {g: self._turn(2 + g // 2, g % 2) for g in np.unique(groups).tolist()}

    def _turn(self, hands: int, brief: bool) -> Finished:
        """A way's result becomes its place among `kinds`."""
        ways = (self.case.brief() if brief else self.case.later)[hands]
        seen = ways.results * ((digit(ways.results, "stake") == 2) | (not brief))
        return likeliest_first(self.odds, self._weighed(ways, self.kinds.searchsorted(seen)))

    def whole(self) -> float:
        """What `count` adds up to if it drops nothing."""
        return float(self.ends.after(pack(self.case.held[None])).sum() / self.deals.rest[0])

    def count(self, drop: float) -> dict[int, Any]:
        """The probability of each answer, but for rounds of about `drop` in all."""
        answers = self.case.outlook.answers[:, self.case.ends]
        self.counts = np.zeros(answers.shape, self.deals.shoe.dtype)
        self._play(self.first, self.most - 2, drop)
        answers, counts = add_up(answers.ravel(), self.counts.ravel())
        every = self.deals.rest[0] * self.unit**self.most
        return {int(a): self.deals.ratio(n, every) for a, n in zip(answers, counts, strict=True)}

    def _play(self, seats: Finished, to_come: int, drop: float) -> None:
        """Go on from these seats, whose results are states, with a turn and `to_come` more."""
        settled = seats.results < self.settled
        self._pay(seats[settled], self.no_hand, to_come + 1, 0, Work())
        seats = seats[~settled]
        group = self.group[seats.results]
        last: Ways = {}  # The ways that settle every seat of a group.
        others: Ways = {}
        for g in np.flatnonzero(np.bincount(group)).tolist():
            turn, states = self.turns[g], np.flatnonzero(np.bincount(seats.results[group == g]))
            settles = self.next[states].max(axis=0).take(turn.results) < self.settled
            if settles.any():
                last[g] = turn[settles]
            if not settles.all():
                others[g] = turn[~settles]
        if others:  # These first, so that too much work is refused early.
            shares = DROPS[self.most - to_come]
            for_last, now = drop * shares[0] * bool(last), drop * shares[1]
            chance = self._weights(seats) * chances(self.odds, seats.cards)
            steps = Steps(seats.cards, others, group, prune(self.odds, chance, others, group, now))
            later, drop = drop - for_last - now, for_last
            for share, batch in self.work.follow(steps, pruned=now > 0):
                self._play(seats_after(batch, seats, self.next), to_come - 1, later * share)
        for g, turn in last.items():
            work = Work() if others else self.work
            self._pay(seats[group == g], turn, to_come, drop / len(last), work)

    def _pay(self, seats: Finished, turn: Finished, spare: int, drop: float, work: Work) -> None:
        """Play this last turn, and the dealer, after these seats. `spare` turns go unplayed."""
        if not len(seats):
            return
        seats = seats[seats.results.astype(np.min_scalar_type(len(self.next))).argsort(stable=True)]
        set_of, sets = pd.factorize(seats.cards, size_hint=len(seats) // 4)
        group, kinds = np.zeros(len(sets), np.intp), np.unique(turn.results)
        chance = np.bincount(set_of, self._weights(seats)) * chances(self.odds, sets)
        kept = prune(self.odds, chance, {0: turn}, group, drop)
        steps = Steps(sets, {0: turn}, group, kept, len(self.ends.wanted))
        for _share, batch in work.follow(steps, pruned=drop > 0):
            for part, after in deals_after(batch, sets, turn, kinds, self.ends.after):
                after, row_of = after.reshape(len(part), -1), np.full(len(sets), -1)
                row_of[part] = np.arange(len(part))
                here = np.flatnonzero(row_of[set_of] >= 0)
                rows, orders = row_of[set_of[here]], seats.orders[here] * self.unit**spare
                states, places = zip(*runs(seats.results[here]), strict=True)
                deals = [orders[some].dot(after.take(rows[some], axis=0)) for some in places]
                verdicts = self.next[np.ix_(states, kinds)].ravel()
                np.add.at(self.counts, verdicts, np.reshape(deals, (len(verdicts), -1)))

    def _weights(self, seats: Finished) -> Array:
        """The orders, for pruning. With replacement there is none, and they outgrow floats."""
        return seats.orders.astype(float) if self.deals.step else np.ones(len(seats))

    def _weighed(self, ways: Finished, results: Array) -> Finished:
        """These ways with other results, in the kind of number in use."""
        cards, orders = ways.cards, ways.orders.astype(self.deals.shoe.dtype)
        if not self.deals.step:  # The cards go back, so their chance is all that is left of them.
            cards, orders = 0 * cards, orders * self.deals.count(unpack(cards))
        return gather(Finished(cards, results, orders))
