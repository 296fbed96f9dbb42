"""Steps in bulk. A step is one set of cards, followed by one way to finish a hand."""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from ..hands import Array
from .finished import Finished, Ways, add_up
from .sums import Sums

# The work is done in parts, which bounds the memory whatever its size.
BATCH = 2**22  # Steps listed at a time.
BLOCK = 2**18  # Steps, times the dealer's ends, summed at a time.
DEARER = 10  # Python's integers take about so many times the room and the time of floats.

Block = tuple[Array, Finished, Array]  # Some sets' places; their ways, by result; and theirs.


class Steps:
    """After each set, the `kept` likeliest ways to play `turns[group]`.

    After a last turn the dealer has so many `ends`. Before it, there are none yet.
    """

    def __init__(self, sets: Array, turns: Ways, group: Array, kept: Array, ends: int = 0) -> None:
        self.sets, self.turns, self.group, self.kept, self.ends = sets, turns, group, kept, ends
        self.cost = DEARER if any(ways.orders.dtype == object for ways in turns.values()) else 1

    def batches(self) -> Iterator[tuple[float, list[Block]]]:
        """As large as there is room for, each with its share. Like sets go together: they merge."""
        order = np.flatnonzero(self.kept)
        order = order[self.sets[order].argsort()]
        # A last turn lists no steps. It keeps the ends of the new sets, which many steps share.
        each = 0.1 + self.ends / 80 if self.ends else 1
        room = self.cost * (each * self.kept[order] + self.ends).cumsum()
        total = room.max(initial=0)
        cuts = np.linspace(0, total, int(total // BATCH) + 1, endpoint=False)[1:]
        for rows in filter(len, np.split(order, room.searchsorted(cuts))):
            yield float(self.kept[rows].sum() / self.kept.sum()), list(self._blocks(rows))

    def _blocks(self, rows: Array) -> Iterator[Block]:
        """Sets that are followed by the very same ways, a few at a time."""
        keys, most = self.kept[rows] * 8 + self.group[rows], BLOCK // max(self.ends, 1) // self.cost
        order = keys.astype(np.min_scalar_type(keys.max())).argsort(stable=True)
        for key, some in runs(keys[order]):
            alike, ways = rows[order[some]], self.turns[key % 8]
            places = ways.results[: key // 8].argsort(stable=True)
            ways, size = ways[places], most // len(places) + 1
            yield from ((alike[at : at + size], ways, places) for at in range(0, len(alike), size))


def seats_after(batch: list[Block], seats: Finished, next_state: Array) -> Finished:
    """The seats to which these steps lead, each with all the orders that lead there."""
    states, size = len(next_state), sum(len(rows) * len(ways) for rows, ways, _ in batch)
    keys, orders, first = np.empty(size, np.int64), np.empty(size, seats.orders.dtype), 0
    for rows, ways, _places in batch:
        here, shape = slice(first, first := first + len(rows) * len(ways)), (len(ways), -1)
        after = next_state[seats.results[rows]].T + seats.cards[rows] * states
        np.add(after[ways.results], ways.cards[:, None] * states, keys[here].reshape(shape))
        np.multiply.outer(ways.orders, seats.orders[rows], out=orders[here].reshape(shape))
    keys, orders = add_up(keys, orders)
    return Finished(keys // states, (keys % states).astype(np.intp), orders)


def deals_after(
    batch: list[Block], sets: Array, turn: Finished, kinds: Array, dealer: Callable[[Array], Array]
) -> Iterator[tuple[Array, Array]]:
    """Some sets' places, and the deals that go on by their steps. Shape: row, kind, end."""
    sums = Sums(sets, turn.cards, [(rows, places) for rows, _ways, places in batch])
    ends, so_far = dealer(sums.sets), np.cumsum([len(block[0]) for block in batch], dtype=np.int64)
    for _part, blocks in runs(so_far * len(kinds) * ends.shape[1] // (4 * BLOCK)):
        part, row = np.concatenate([block[0] for block in batch[blocks]]), 0
        deals = np.zeros((len(part), len(kinds), ends.shape[1]), ends.dtype)
        for rows, ways, places in batch[blocks]:
            block, found = sums.places(rows, places), deals[row : (row := row + len(rows))]
            following = ends.take(block, axis=0, mode="clip").reshape(len(ways), -1)
            for kind, some in runs(kinds.searchsorted(ways.results)):
                found[:, kind] = ways.orders[some].dot(following[some]).reshape(len(rows), -1)
        yield part, deals


def runs(values: Array) -> Iterator[tuple[int, slice]]:
    """Each run of equal values, and where it stands."""
    cuts = [0, *((values[1:] != values[:-1]).nonzero()[0] + 1).tolist(), len(values)]
    return ((int(values[first]), slice(first, last)) for first, last in pairwise(cuts))
