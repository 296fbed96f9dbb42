"""A question with its numbers filled in: the answer, the slips to expect, a hint, a solution."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import count

from ..i18n import N_, _
from ..numerals import money, number, percent
from .rounding import Working, extremes, places_for, roundings
from .text import decimal, magnitude, result

Number = Fraction | float
DIGITS = 3
HALF_CENT = Fraction(1, 200)
WIDEST = Fraction(1, 10)  # The share of an answer that rounded steps may cost, at most.
NOISE = Fraction(1, 10**12)  # What a float's last digits may add, relative to its size.


class Kind(Enum):
    """What sort of thing an answer is."""

    PROBABILITY = auto()
    EXPECTED_VALUE = auto()
    NUMBER = auto()  # Any other real number: a variance, a ratio, a correlation.
    COUNT = auto()
    MONEY = auto()
    CHOICE = auto()


@dataclass(frozen=True)
class Slip:
    """A usual mistake: its name, the wrong answer it leads to, and what to tell the student."""

    name: str
    value: Number | str
    message: str


def usual(name: str, message: str) -> Callable[[Number], Slip]:
    """A slip that several exercises share, as a function of the wrong answer that it gives."""
    return lambda value: Slip(name, value, _(message))


not_removed = usual(
    "not removed",
    N_("A card already seen was not removed. Once dealt, it is no longer in the shoe."),
)
peek_forgotten = usual(
    "peek forgotten",
    N_("The peek was forgotten. The dealer has no blackjack, which rules out some hole cards."),
)
complement = usual(  # The checker tries 1 − answer by itself.
    "complement", N_("That is the complement: the chance that the event does not happen.")
)


@dataclass(frozen=True, kw_only=True)
class Question:
    """One version of an exercise. Its texts may hold the mathematics of `text.py`."""

    text: str
    kind: Kind
    answer: Number | str
    slips: Sequence[Slip] = ()
    hint: str = ""
    solution: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)  # For a choice: {answer: label}.
    on_paper: str = ""  # Data that a printed sheet adds, and a notebook computes.
    digits: int | None = None  # Significant digits wanted, in place of three or of the cent.
    within: Number | None = None  # A margin, for an answer that is estimated or simulated.
    units: Sequence[str] = ()  # The words that may follow it, besides its kind's: see `UNITS`.
    in_percent: bool = False  # It is asked for as a percentage. `answer` is still the share.
    working: Working | None = field(default=None, compare=False)  # See `rounding.py`.
    rounded_up: bool = False  # It is the least whole number that passes a bound.
    uncertainty: Fraction = Fraction(0)  # How far the true value may be, if `answer` is rounded.
    copied: tuple[Fraction, Fraction] | None = None  # The lesson's answer to it, and its margin.

    def takes(self, unit: str) -> bool:
        """Whether an answer may carry this unit."""
        usual = {Kind.MONEY: ["dollars"], Kind.EXPECTED_VALUE: ["bets", "a round"]}
        if unit in ("loss", "profit") and self.kind in (Kind.PROBABILITY, Kind.COUNT):
            return True  # It names the event, and gives no sign.
        if unit == "or more":
            return self.rounded_up
        if unit == "profit":
            return "loss" not in self.units
        if unit == "loss" and Fraction(self.answer) < 0:
            return True
        return unit in self.units or unit in usual.get(self.kind, [])

    @cached_property
    def distinct_slips(self) -> list[Slip]:
        """The slips that, with these numbers, give neither the answer nor an earlier slip."""
        kept: list[Slip] = []
        for slip in self.slips:
            if not any(
                same(slip.value, value) for value in (self.answer, *(s.value for s in kept))
            ):
                kept.append(slip)
        return kept

    @cached_property
    def digits_wanted(self) -> int:
        """The significant digits asked for: enough to tell the answer from every slip."""
        answer = Fraction(self.answer)
        slips = [Fraction(slip.value) for slip in self.distinct_slips]
        return next(
            digits
            for digits in count(self.digits or DIGITS)
            if all(
                abs(answer - slip) > half_unit(answer, digits) + half_unit(slip, digits)
                for slip in slips
            )
        )

    @property
    def counts_digits(self) -> bool:
        """Whether a rounded answer is judged by its significant digits."""
        to_the_cent = self.kind is Kind.MONEY and self.digits is None
        return not (self.kind in (Kind.COUNT, Kind.CHOICE) or to_the_cent or self.within)

    def margin(self, value: Fraction) -> Fraction:
        """How far a typed number may lie from this value: the answer's allows for rounded steps."""
        return self._allowance[1] if value == self.answer else self.plain_margin(value)

    def plain_margin(self, value: Fraction) -> Fraction:
        """How far from this value it may lie if nothing but the result was rounded."""
        if self.counts_digits:
            return half_unit(value, self.digits_wanted)
        return Fraction(self.within or (HALF_CENT if self.kind is Kind.MONEY else 0))

    @property
    def digits_kept(self) -> int | None:
        """The digits that each step must keep, where the usual rounding could reach a slip."""
        return self._allowance[0] if self.working else None

    @cached_property
    def _allowance(self) -> tuple[int | None, Fraction]:
        """The digits to keep, and the answer's margin if they are kept."""
        answer = Fraction(self.answer)
        plain, noise = self.plain_margin(answer), NOISE * abs(answer)
        if not self.working and not self.uncertainty:
            return None, plain
        # A slip's own steps are rounded too, so it gets half of the room between the two.
        widest = plain + max(self._room(answer) - plain, Fraction(0)) / 2
        widest = min(widest, WIDEST * abs(answer))
        if not self.working:
            return None, max(plain, min(self.uncertainty + noise, widest))
        noise += plain / 10**5  # For a result given to more places than `roundings` lists.
        for keep in (None, *range(self.digits_wanted if self.counts_digits else DIGITS, 13)):
            low, high = extremes(self.working, keep)
            ends = [*roundings(low, self._places(low)), *roundings(high, self._places(high))]
            error = Fraction(max(abs(end - float(answer)) for end in ends))
            if error <= plain + noise:
                break
            if error + noise < widest:
                return keep, error + noise
        return keep, plain + noise * bool(plain)

    def _room(self, answer: Fraction) -> Fraction:
        """How far the answer is from the nearest number that must be marked wrong."""
        if self.kind is Kind.COUNT:
            return Fraction(0)
        wrong = [-answer, *(Fraction(slip.value) for slip in self.distinct_slips)]
        wrong += [1 - answer] * (self.kind is Kind.PROBABILITY)
        others = [(value, self.plain_margin(value)) for value in wrong if value != answer]
        others += [self.copied] if self.copied else []
        return min((abs(value - answer) - margin for value, margin in others), default=Fraction(0))

    def _places(self, value: float) -> int:
        """The decimal places that the result is given to."""
        if self.kind is Kind.MONEY and not self.counts_digits:
            return 2
        if self.within:
            return places_for(float(self.within), 1)
        return places_for(value, self.digits_wanted) if self.counts_digits else 0

    @property
    def instruction(self) -> str:
        """The form that the answer should take, and the care that its steps need."""
        return f"{self._form} {self.caution}".strip()

    @property
    def caution(self) -> str:
        """How many digits to keep on the way, if that needs saying."""
        if not self.digits_kept:
            return ""
        return _("If you round a step, keep at least {digits} significant digits.").format(
            digits=self.digits_kept
        )

    @property
    def tolerance(self) -> str:
        """For a key: the numbers that are right, where they are more than the answer rounded."""
        if self.choices:
            return ""
        answer = Fraction(self.answer)
        margin = self.margin(answer)
        if margin <= self.plain_margin(answer) * Fraction(101, 100):
            return ""
        scale = 10 ** max(0, 1 - magnitude(margin))
        ends = math.ceil((answer - margin) * scale), math.floor((answer + margin) * scale)
        places = magnitude(scale)
        low, high = (
            percent(end / scale, max(0, places - 2))
            if self.in_percent
            else number(Fraction(end, scale), places)
            for end in ends
        )
        return _("Accept from {low} to {high}.").format(low=low, high=high)

    @property
    def _form(self) -> str:
        if self.kind is Kind.CHOICE:
            return _("Choose one.")
        if self.within:
            margin = decimal(self.within, 2)
            return _("Give a number within {margin} of the true value.").format(margin=margin)
        if self.counts_digits:
            return _("Give the exact value, or round to {digits} significant digits.").format(
                digits=self.digits_wanted
            )
        if self.kind is Kind.MONEY:
            return _("Give an amount, to the nearest cent.")
        return _("Give a whole number.")

    def show(self, value: Number | str) -> str:
        """The answer, or a slip's value, as a key prints it."""
        if isinstance(value, str):
            return self.choices[value]
        if self.in_percent:
            return percent(value, max(2, self.digits_wanted - 3 - magnitude(value)))
        if self.kind is Kind.MONEY and not (self.counts_digits and -1 < value < 1):
            return money(value)
        if self.kind is Kind.COUNT and value == int(value):
            return number(value)
        return result(value, max(4, self.digits_wanted)).removeprefix("= ")


def same(one: Number | str, other: Number | str) -> bool:
    """Whether two answers are equal, but for the last digits of a float."""
    if isinstance(one, float) or isinstance(other, float):
        return math.isclose(float(one), float(other), rel_tol=1e-10, abs_tol=1e-14)
    return one == other


@lru_cache(maxsize=1024)
def half_unit(value: Fraction, digits: int) -> Fraction:
    """The most that rounding to so many significant digits can move a value."""
    return Fraction(10) ** (magnitude(value) + 1 - digits) / 2 if value else Fraction(0)
