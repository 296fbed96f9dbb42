"""What the answer can still be, after each tally that a seat can reach."""

import numpy as np

from ..hands import Array
from .ends import Dealer
from .question import NO_ANSWER, Question
from .tally import digit
from .work import check_rows


class Outlook:
    """A seat starts on one of the tallies `first`. With h hands, a turn adds one of `later[h]`.

    A verdict is an answer for each of the dealer's ends. Once no later hand can change it, the seat
    is settled, and those hands need not be dealt: all orders of the cards are equally likely, so
    the dealer may as well draw first. A seat's state is its verdict, or a higher number until then.
    """

    def __init__(
        self, first: Array, later: dict[int, Array], question: Question, dealer: Dealer
    ) -> None:
        self.later, self.dealer, layers, moves = later, dealer, [np.unique(first)], []
        while later and len(last := layers[-1]):
            hands, played = digit(last, "hands"), digit(last, "played")
            now = [last[(hands == h) & (played < h), None] + np.append(0, later[h]) for h in later]
            layers.append(np.unique(np.concatenate([move[:, 1:].ravel() for move in now])))
            check_rows(sum(map(len, layers)))
            moves += now
        self.tallies = tallies = np.unique(np.concatenate(layers))
        over = digit(tallies, "hands") == digit(tallies, "played")

        results = dealer.hands.results
        some, alike = _alike(question.tallies.ends(results)[:, None])
        rows = question.tallies.rows(tallies[over], dealer.upcard, results[some], dealer.draws)
        answers = question.table(*rows)
        (verdicts, verdict_of), (ends, end_of) = _alike(answers), _alike(answers.T)
        self.end_of = end_of[alike]  # For each of the dealer's hands.
        self.chances = np.bincount(self.end_of, dealer.chances)  # Of each end.
        self.wanted = np.flatnonzero((answers[:, ends] != NO_ANSWER).any(axis=0))
        self.answers = answers[verdicts][:, ends]  # verdict, end

        self.states = states = np.full(len(tallies), -1)
        states[over] = verdict_of
        for move in reversed(moves):
            places = tallies.searchsorted(move)
            after = states[places[:, 1:]]
            states[places[:, 0]] = np.where((after == after[:, :1]).all(axis=1), after[:, 0], -1)
        self.open = tallies[states < 0]
        states[states < 0] = len(verdicts) + np.arange(len(self.open))

    def state_of(self, tallies: Array) -> Array:
        """The state of each tally. One that no seat can reach gets any state."""
        return self.states.take(self.tallies.searchsorted(tallies), mode="clip")

    def moves(self) -> tuple[Array, Array, Array]:
        """What a turn can add, the state to which each leads from each state, and who is brief.

        A state is brief if all hands that do not double settle it alike. Those can stop at two
        cards, and count as the first kind, which is no hand at all.
        """
        kinds, settled = np.unique(np.concatenate([[0], *self.later.values()])), len(self.answers)
        after, brief = self.state_of(self.open[:, None] + kinds), np.zeros(len(self.open), bool)
        for hands, later in self.later.items():
            plain = after[:, kinds.searchsorted(later[digit(later, "stake") != 2])]
            highest = plain.max(axis=1, initial=0)
            alike = (plain == highest[:, None]).all(axis=1) & (highest < settled)
            alike &= digit(self.open, "hands") == hands
            after[alike, 0], brief[alike] = highest[alike], True
        stay = np.arange(settled)[:, None].repeat(len(kinds), axis=1)
        return kinds, np.vstack([stay, after]), brief


def _alike(table: Array) -> tuple[Array, Array]:
    """The first row of each kind, and the kind of each row."""
    rows = np.ascontiguousarray(table)
    whole = rows[:, 0] if rows.shape[1] == 1 else rows.view(f"V{rows[0].nbytes}")[:, 0]
    return np.unique(whole, return_index=True, return_inverse=True)[1:]
