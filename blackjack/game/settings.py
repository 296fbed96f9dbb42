"""Reading the numbers that set up a game."""

import math
import re
from collections.abc import Collection
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import TypeGuard

from ..errors import RulesError, quoted
from ..i18n import _
from ..numerals import number

Amount = int | float | Fraction | Decimal | str

# No long exponent: 1e999999999 would take minutes to write out.
_AMOUNT = re.compile(r"(\d{1,30}(?:\.\d{0,30})?(?:e[-+]?\d\d?)?|\.\d{1,30})(?::(\d{1,30}))?")
_TO = re.compile(r"\s*(?:[:/àa]|to|pour|contre)\s*")  # As a table or a strategy card writes it.


def is_number(value: object) -> TypeGuard[float]:
    """Whether this is a real number of any type. To Python, True is one too."""
    return isinstance(value, float | int | Real | Decimal) and not isinstance(value, bool)


def positive_amount(amount: object) -> Fraction | None:
    """The exact value of 5, 1.2, "1,2", "6/5", "6:5" or "6 to 5". None unless it is positive."""
    if not is_number(amount) and not isinstance(amount, str):
        return None
    if isinstance(amount, Rational):
        exact = Fraction(int(amount.numerator), int(amount.denominator))
    else:
        # Through its text, so that 1.2 is 6/5 and not the nearest binary fraction.
        # A comma before three digits stays, and is refused: 1,000 could be one or a thousand.
        text = re.sub(r",(?!\d{3}$)", ".", str(amount).strip().lower())
        match = _AMOUNT.fullmatch(_TO.sub(":", text[:100]))
        if not match or int(match[2] or 1) == 0:
            return None
        exact = Fraction(match[1]) / int(match[2] or 1)
    return exact if exact > 0 else None


def as_whole(value: object) -> int | None:
    """The integer that 2, 2.0 or 1e6 stands for. None for 2.5, True or a text."""
    if isinstance(value, bool):
        return None
    if isinstance(value, int | Rational):
        return int(value.numerator) if value.denominator == 1 else None
    if isinstance(value, Real | Decimal) and math.isfinite(value) and value == math.floor(value):
        return math.floor(float(value))
    return None


def must_be(name: str, wanted: str, value: object) -> str:
    """What to say of a value that is not what was wanted."""
    message = _("{name} must be {wanted}, not {value}.")
    return message.format(name=name, wanted=wanted, value=quoted(value))


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """The value of the setting `name`, which must be a whole number from `low` to `high`."""
    if (whole := as_whole(value)) is None or not low <= whole <= high:
        wanted = _("a whole number from {low} to {high}").format(low=number(low), high=number(high))
        raise RulesError(must_be(name, wanted, value))
    return whole


def read_penetration(share: object) -> float:
    """The share of the shoe that is dealt before a shuffle."""
    if not is_number(share) or not 0 <= share <= 1:
        raise RulesError(must_be("penetration", _("a share from 0 to 1, such as 0.75"), share))
    return float(share)


def read_seed(seed: object) -> int | None:
    """A seed for the shuffles, or None for new ones every time."""
    whole = as_whole(seed)
    if seed is not None and (whole is None or whole < 0):
        raise RulesError(must_be("seed", _("a whole number, 0 or more"), seed))
    return whole


def read_decks(decks: object) -> float:
    """A number of decks: 1 to 8, or math.inf for drawing with replacement."""
    if isinstance(decks, float) and decks == math.inf:
        return math.inf
    if (whole := as_whole(decks)) is None or not 1 <= whole <= 8:
        wanted = _("a whole number from 1 to 8, or math.inf for drawing with replacement")
        raise RulesError(must_be("decks", wanted, decks))
    return whole


def read_switch(name: str, value: object) -> bool:
    """The value of a yes-or-no setting. The text "False" would count as true, so it is refused."""
    if type(value).__name__ != "bool":  # Python's, or NumPy's.
        raise RulesError(must_be(name, _("True or False"), value))
    return bool(value)


def read_ratio(name: str, value: object) -> Fraction:
    """The value of a setting such as 3:2."""
    if (ratio := positive_amount(value)) is None:
        raise RulesError(must_be(name, _('positive, such as "3:2" or 1.2'), value))
    return ratio


def one_of(name: str, value: object, words: Collection[str]) -> str:
    """The value of a setting that is one of a few words."""
    if not isinstance(value, str) or value not in words:
        *others, last = (f'"{word}"' for word in words)
        wanted = _("{others} or {last}").format(others=", ".join(others), last=last)
        raise RulesError(must_be(name, wanted, value))
    return value
