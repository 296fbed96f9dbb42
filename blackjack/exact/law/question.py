"""A question about a round: some quantities and a condition, written on the columns of `record`."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd

from ...errors import BlackjackError, quoted
from ...game.rules import Rules
from ...game.settings import is_number, must_be
from ...i18n import _
from ..hands import Array
from .tally import COLUMNS, Tallies
from .work import check_rows

Quantity = str | Callable[..., Any]
NO_ANSWER = -1  # The condition fails.


class Asked:
    """A column, or a function of the columns that its parameters name."""

    def __init__(self, quantity: Quantity, *, is_event: bool = False) -> None:
        self.quantity, self.is_event = quantity, is_event
        self.columns = [quantity] if isinstance(quantity, str) else _parameters(quantity)
        name = quantity if isinstance(quantity, str) else getattr(quantity, "__name__", "")
        self.name = name if name.isidentifier() else None
        for column in self.columns:
            if column not in COLUMNS:
                message = _("{name} is not a column that can be counted. Choose from: {choices}.")
                choices = ", ".join(COLUMNS)
                raise BlackjackError(message.format(name=quoted(column), choices=choices))

    def __call__(self, row: Mapping[str, Any]) -> Any:
        seen = {c: float(row[c]) if c == "profit" else row[c] for c in self.columns}
        try:
            value = row[self.quantity] if isinstance(self.quantity, str) else self.quantity(**seen)
        except Exception as error:
            message = _("With {row}, your function failed: {cause}")
            cause = f"{type(error).__name__}: {error}"
            raise BlackjackError(message.format(row=_spelt(seen), cause=cause)) from error
        value = value.item() if isinstance(value, np.generic) else value
        if self.is_event and not isinstance(value, bool):
            message = _("With {row}, an event or a condition gave {value}, not True or False.")
        elif not (isinstance(value, str | bool) or is_number(value)) or value != value:
            message = _(
                "With {row}, your function gave {value}, not a number or a text. "
                "For several quantities, give a list of functions."
            )
        else:
            return value
        raise BlackjackError(message.format(row=_spelt(seen), value=quoted(value)))


class Question:
    """Numbers the answers. An answer is a value for each quantity, or the error that one raised.

    The count looks ahead at rounds that may never come, so an error waits until its round does.
    """

    def __init__(self, quantities: Sequence[Asked], given: Quantity | None, rules: Rules) -> None:
        self.quantities = quantities
        self.given = Asked((lambda: True) if given is None else given, is_event=True)
        self.columns = {c for asked in (*quantities, self.given) for c in asked.columns}
        self.tallies = Tallies(self.columns, rules)
        self.answers: dict[tuple[Any, ...] | BlackjackError, int] = {}
        self._values = {c: v for c, v in self.tallies.values.items() if c in self.columns}
        self._known = {-1: NO_ANSWER}

    def table(self, rows: Mapping[str, Array], real: Array) -> Array:
        """The number of the answer for each row that is `real`. Columns come as places."""
        codes = np.zeros(real.shape, np.int64)
        for column, values in self._values.items():
            codes = codes * len(values) + rows[column]
        places, distinct = pd.factorize(np.where(real, codes, -1).ravel())
        new = [code for code in distinct.tolist() if code not in self._known]
        check_rows(len(self._known) + len(new))
        self._known.update(zip(new, map(self._answer, new), strict=True))
        numbers = np.array([self._known[code] for code in distinct.tolist()], np.int32)
        return numbers[places].reshape(real.shape)

    def _answer(self, code: int) -> int:
        row: dict[str, Any] = {}
        for column, values in reversed(self._values.items()):
            code, place = divmod(code, len(values))
            row[column] = values[place]
        try:
            if not self.given(row):
                return NO_ANSWER
            answer = tuple(quantity(row) for quantity in self.quantities)
        except BlackjackError as error:
            return self.answers.setdefault(error, len(self.answers))
        return self.answers.setdefault(answer, len(self.answers))

    def law(self, chances: Mapping[int, float | Fraction]) -> dict[tuple[Any, ...], Any]:
        """These chances by answer, and no longer by its number."""
        law = {}
        for answer, number in self.answers.items():
            if chances.get(number, 0) > 0:
                if isinstance(answer, BlackjackError):
                    raise answer
                law[answer] = chances[number]
        return law


def _parameters(function: Callable[..., Any]) -> list[str]:
    """The columns that a function names. Any other parameter with a default keeps that."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        wanted = _("a column's name or a function of columns, such as lambda stake: stake > 1")
        raise BlackjackError(must_be(_("A question"), wanted, function)) from None
    return [p.name for p in parameters if p.name in COLUMNS or p.default is p.empty]


def _spelt(row: Mapping[str, Any]) -> str:
    return ", ".join(f"{column}={value!r}" for column, value in row.items()) or "()"
