"""Whether a law is too much work, and how far it has come."""

from collections.abc import Iterator

from ...errors import BlackjackError, ShoeError
from ...i18n import _
from ...progress import progress
from .steps import Block, Steps

MOST_STEPS, EARLY = 5e9, 2e7  # In floats, a few minutes and a few seconds.
MOST_ROWS = 200_000  # Rows to ask about, or tallies: times a set of cards, they fit in 64 bits.
TICKS = 100


def check_rows(count: int) -> None:
    """Refuse a question that keeps too many kinds of round apart."""
    if count > MOST_ROWS:
        message = _(
            "These columns can take too many values together. Name fewer columns, use "
            "Rules(max_hands=2) or a smaller shoe, or simulate the question with record."
        )
        raise BlackjackError(message)


class Work:
    """Refuses too long a count, early or never, and moves a progress bar if it has a label."""

    def __init__(self, label: str = "") -> None:
        self._ticks = (tick for tick in (progress(range(TICKS), label) if label else ()))
        self.close = self._ticks.close  # Takes the bar away.
        self._ticked, self._steps, self.share = 0, 0.0, 1.0  # The share of the whole in hand.
        self.reach(0)

    def follow(self, steps: Steps, pruned: bool) -> Iterator[tuple[float, list[Block]]]:
        """The batches of these steps, which divide the share in hand among them."""
        done, share, size = self.done, self.share, int(steps.kept.sum()) * steps.cost
        # An earlier turn's step is dearer, and has many more after it, unless those are dropped.
        ahead = size * (1 if steps.ends else 4 if pruned else 16)
        # Shares are guesses, so they are scaled up only to what is left, never to what is done.
        if self._steps < EARLY and ahead * max(1 - done, share) > MOST_STEPS * share:
            message = _(
                "These split hands can come in too many ways to count in 1 GB and a few "
                "minutes. Drop the rarest with a larger within, such as within=1e-4 (without "
                "exact=True), or use Rules(max_hands=2), a smaller shoe or decks=math.inf."
            )
            raise ShoeError(message)
        for part, batch in steps.batches():
            self.share = share * part
            yield part, batch
            self._steps += size * part
            self.reach(done := done + share * part)
        self.share = share

    def reach(self, done: float) -> None:
        """This share of the whole is done."""
        self.done = done
        while self._ticked <= min(done, 1) * TICKS:
            next(self._ticks, None)
            self._ticked += 1
