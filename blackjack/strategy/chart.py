"""A strategy chart: what to do with each total or pair against each upcard."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import combinations_with_replacement
from os import PathLike
from typing import IO, TYPE_CHECKING, Any, overload

from ..errors import ChartError
from ..game.cards import RANKS, Card, Cards, rank, read_card
from ..game.hand import Hand, read_decision
from ..game.rules import Action, Rules, read_rules
from ..game.settings import must_be
from ..i18n import _
from .rows import CELLS, ROWS, Columns, chart_row, follow, total_row
from .spelling import read_cell, read_columns, read_row

if TYPE_CHECKING:  # Loaded when a table is wanted: playing by a chart needs none.
    import pandas as pd

FilePath = str | PathLike[str]
Source = FilePath | bytes | bytearray | memoryview | IO[bytes] | IO[str]


@dataclass(frozen=True, init=False, repr=False)
class Strategy:
    """A chart with a row for each total and pair, and a column for each upcard.

    >>> chart = Strategy.never_bust().with_cell("hard 16", "10", "H")
    >>> chart.cell("hard 16", "10"), chart.cell("hard 16", "9")
    ('H', 'S')

    It is made from a table like that of `to_frame`, or from {upcard: {row: cell}}.
    """

    _columns: tuple[tuple[str, ...], ...]

    def __init__(self, columns: "Mapping[str, Mapping[str, str]] | pd.DataFrame") -> None:
        self._hold(read_columns([(upcard, _items(cells)) for upcard, cells in _items(columns)]))

    def _hold(self, cells: Columns) -> "Strategy":
        object.__setattr__(self, "_columns", tuple(tuple(cells[u][r] for r in ROWS) for u in RANKS))
        return self

    @classmethod
    def copy_the_dealer(cls, rules: Rules | None = None) -> "Strategy":
        """Hit exactly when the dealer would have to. Never double or split."""
        return cls._hitting_when(read_rules(rules).dealer_draws)

    @classmethod
    def never_bust(cls) -> "Strategy":
        """Hit only when no card can bust the hand, and stop at 18. Never double or split."""
        return cls._hitting_when(lambda hand: hand.total < 18 and not hand.plus("10").is_bust)

    @classmethod
    def _hitting_when(cls, hits: Callable[[Hand], bool]) -> "Strategy":
        column = {
            row: "H" if hits(hand) else "S"
            for hand in map(Hand, combinations_with_replacement(RANKS, 2))
            for row in (chart_row(hand), total_row(hand))
            if row in ROWS
        }
        return cls(dict.fromkeys(RANKS, column))

    @classmethod
    def from_csv(cls, path: Source) -> "Strategy":
        """The chart in a CSV file, given by its path, as an open file, or as its bytes or text."""
        from ..reading.chart_file import read_chart

        return cls(read_chart(path))

    @overload
    def to_csv(self, path: None = ..., *, language: str | None = ...) -> str: ...
    @overload
    def to_csv(self, path: FilePath, *, language: str | None = ...) -> None: ...
    def to_csv(self, path: FilePath | None = None, *, language: str | None = None) -> str | None:
        """Save the chart, by default in the reader's language. With no path, return the text."""
        from ..reading.chart_file import write_chart

        return write_chart(self._by_upcard(), path, language)

    def to_frame(self) -> "pd.DataFrame":
        """The chart as a table."""
        import pandas as pd

        return pd.DataFrame(self._by_upcard()).rename_axis("hand")

    def column(self, upcard: Card) -> dict[str, str]:
        """The cell of each row against one upcard."""
        return dict(zip(ROWS, self._columns[RANKS.index(rank(read_card(upcard)))], strict=True))

    def cell(self, row: str, upcard: Card) -> str:
        """What one row says against one upcard."""
        return self.column(upcard)[read_row(row)]

    def with_cell(self, row: str, upcard: Card, cell: str) -> "Strategy":
        """A new chart, with this one cell changed."""
        row, upcard, columns = read_row(row), rank(read_card(upcard)), self._by_upcard()
        columns[upcard][row] = read_cell(cell, row, upcard)
        return object.__new__(Strategy)._hold(columns)  # The other cells need no second reading.

    def action(
        self, hand: Cards, upcard: Card, rules: Rules | None = None, *, hands: int = 1
    ) -> Action:
        """The legal action that the chart gives this hand, at a seat that holds `hands` hands."""
        rules = read_rules(rules)
        hand, hands = read_decision(hand, hands, rules.max_hands)
        return follow(self.column(upcard), hand, rules.legal_actions(hand, hands))

    def compare(self, other: "Strategy") -> "pd.DataFrame":
        """The cells in which two charts differ, a line each: hand, upcard, this, other."""
        import pandas as pd

        ours, theirs = self._by_upcard(), as_chart(other)._by_upcard()
        differences = [
            (row, upcard, ours[upcard][row], theirs[upcard][row])
            for row in ROWS
            for upcard in RANKS
            if ours[upcard][row] != theirs[upcard][row]
        ]
        return pd.DataFrame(differences, columns=["hand", "upcard", "this", "other"], dtype=str)

    def _by_upcard(self) -> Columns:
        return {upcard: self.column(upcard) for upcard in RANKS}

    def __repr__(self) -> str:
        cells = [cell for column in self._columns for cell in column]
        counts = ", ".join(f"{cells.count(cell)} {cell}" for cell in CELLS if cell in cells)
        return f"<Strategy: {counts}>"

    def _repr_html_(self) -> str:
        from ..display.charts import draw_chart

        return str(draw_chart(self._by_upcard()))


def _items(table: object) -> list[tuple[Any, Any]]:
    if not hasattr(table, "items"):  # A dict, a DataFrame or a Series.
        wanted = _("made from a table like that of to_frame() (for a file, use Strategy.from_csv)")
        raise ChartError(must_be(_("A chart"), wanted, table))
    return list(table.items())


def as_chart(chart: object) -> Strategy:
    """The chart given, which must be one."""
    if not isinstance(chart, Strategy):
        wanted = _("a Strategy, from basic_strategy() or Strategy.from_csv")
        raise ChartError(must_be(_("A chart"), wanted, chart))
    return chart
