"""Reading an answer as students type it: a number, some arithmetic, or a chain of them."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import combinations
from numbers import Rational
from typing import SupportsFloat

from ..errors import AnswerError, quoted
from ..i18n import _
from .arithmetic import bits, work_out
from .spellings import TWO_NUMBERS, changes_value, sides, split_words, unreadable

MAX_LENGTH = 200


@dataclass(frozen=True)
class Reading:
    """What an answer says, and how precisely."""

    value: Fraction
    exact: bool = True  # Built from whole numbers alone, like 32/663.
    step: Fraction | None = None  # The last place of a lone number: 1/10000 for 4.83%.
    note: str = ""  # Which of two readings was taken.
    goes_on: bool = False  # It ends in dots, so it may be cut short and not rounded: 0.666…
    units: Mapping[str, str] = field(default_factory=dict)  # {unit: the words typed}
    agrees: bool = True  # False for a chain such as 2/9 = 0.3.
    chain: tuple["Reading", ...] = ()  # Each side that is no label.

    def stands_for(self, value: Fraction) -> bool:
        """Whether this is the value, written to as many places as were typed."""
        if self.step is None or (self.exact and abs(self.value) <= 1):
            return False  # A bare 0 or 1 is a claim, not a rounding.
        beyond = (value - self.value) * (-1 if self.value < 0 else 1)
        return abs(beyond) <= self.step / 2 or (self.goes_on and 0 < beyond < self.step)


def read_answer(answer: object, *, in_percent: bool = False, odds: bool = False) -> Reading:
    """Read a text, or a number from Python, NumPy or SymPy. A chain gives its most precise side.

    With `in_percent`, a side with neither a % sign nor “bets” is read as a percentage.
    With `odds`, “70 to 130” is not taken for an interval. “2 to 7” and “1 to 35” never are.
    """
    text = written(answer)
    check_length(text)
    *before, last = sides(text)
    labels = [side for side in before if _is_label(side, text)]
    chain = [_read_side(side, text, in_percent) for side in before if side not in labels]
    chain += _said_twice(last, text, in_percent) or [_read_side(last, text, in_percent)]
    rises = any("odds" in side.units and side.value < 1 for side in chain)
    if rises and not odds and re.match(r"(?!1 ?to).*to ?(?:\d[\d.,]|[.,])", last):
        raise AnswerError(_(TWO_NUMBERS))
    notes = dict.fromkeys(side.note for side in chain if side.note and isinstance(answer, str))
    if any(re.match(r"-?\d", label) for label in labels):  # As in "0.34 if n = 100".
        notes[_("The answer was read after the last equals sign.")] = None
    # Arithmetic on rounded figures may be as far out as the finest result that the chain shows.
    slack = min((side.step / 2 for side in chain if side.step and not side.exact), default=0)
    return replace(
        min(chain, key=lambda side: side.step or 0),
        note=" ".join(notes),
        units={unit: words for side in chain for unit, words in side.units.items()},
        agrees=all(_agree(one, other, slack) for one, other in combinations(chain, 2)),
        chain=tuple(chain),
    )


def written(answer: object) -> str:
    """An answer as a student would type it, so that code and the box are marked alike."""
    if isinstance(answer, str):
        return answer
    if getattr(answer, "size", None) == 1 and hasattr(answer, "item"):
        answer = answer.item()
    if isinstance(answer, SupportsFloat) and not isinstance(answer, bool):
        if isinstance(answer, Rational):
            exact = Fraction(int(answer.numerator), int(answer.denominator))
            if bits(exact) <= MAX_LENGTH:
                return str(exact)
        with suppress(TypeError, ValueError, OverflowError):
            if math.isfinite(answer):
                return repr(float(answer))
    raise AnswerError(_("The answer must be one number, not {value}.").format(value=quoted(answer)))


def check_length(text: str) -> None:
    """Refuse a text too long to be an answer."""
    if len(text) > MAX_LENGTH:
        message = _("That is too long: an answer has at most {limit} characters.")
        raise AnswerError(message.format(limit=MAX_LENGTH))


def _is_label(side: str, typed: str) -> bool:
    """Whether what stands before a relation is no arithmetic, like Q3 - Q1."""
    if re.search(r"^-?\d.* o[ru]\b|\b(?:not|pas|than|of|de)$", side):  # 0.3 or p = 0.4
        raise unreadable(typed)
    return bool(split_words(side)[2]) or not re.search(r"\d", side)


def _said_twice(side: str, typed: str, in_percent: bool) -> list[Reading]:
    """One number twice, as in 0.322 (32.2%) or 2305 (2304.96). Any other bracket multiplies."""
    said = re.fullmatch(r"(.*[%/.,].*?|\d{3,})(?: |(?=.*%))\(=?([^()]*[%/.,][^()]*)\)", side)
    if said and (said[1].isdecimal() or {*said[1]} & {*"%/"} != {*said[2]} & {*"%/"}):
        with suppress(AnswerError):
            one, other = (_read_side(part.strip(), typed, in_percent) for part in said.groups())
            return [one, other] if _agree(one, other, 0) else []
    return []


def _read_side(side: str, typed: str, in_percent: bool) -> Reading:
    arithmetic, units, words = split_words(side)
    if changes_value(words):
        raise unreadable(typed)
    value, exact, step, notes = work_out(arithmetic, typed)
    if in_percent and "%" not in side and "bets" not in units:
        value, exact, step = value / 100, False, step and step / 100
    return Reading(value, exact, step, " ".join(dict.fromkeys(notes)), "…" in side, units)


def _agree(one: Reading, other: Reading, slack: Fraction | int) -> bool:
    if one.value == other.value or one.stands_for(other.value) or other.stands_for(one.value):
        return True
    slack = 0 if one.step or other.step else slack
    is_close = math.isclose(one.value, other.value, rel_tol=1e-12, abs_tol=slack)
    return is_close and not (one.exact and other.exact)
