"""Marking an answer, and saying which slip a wrong one was."""

import math
import re
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import cycle, product
from typing import SupportsFloat

from ..display.html import div
from ..display.theme import PALETTE
from ..errors import AnswerError, quoted
from ..game.settings import as_whole
from ..i18n import _
from ..reading.numbers import Reading, check_length, read_answer, written
from .question import DIGITS, WIDEST, Kind, Number, Question, Slip, complement, same
from .rounding import Rounding, extremes, places_for, roundings
from .text import as_html, as_text

_FAR_OFF = ("wrong", "percentage", "sides differ")
_LONG_NUMBER = re.compile(r"\d(?:[\s,]?\d){3}|\d[eE]\+?\d")


@dataclass(frozen=True, repr=False)
class Feedback:
    """What the checker says. True when the answer is right.

    `verdict` is "right", "unanswered", "wrong", or the name of a slip.
    """

    verdict: str
    message: str

    def __bool__(self) -> bool:
        return self.verdict == "right"

    def __repr__(self) -> str:
        return as_text(self.message)

    def _repr_html_(self) -> str:
        looks = {"right": ("✓ ", "green"), "unanswered": ("", "grey")}
        sign, colour = looks.get(self.verdict, ("✗ ", "red"))
        style = f"border-left:4px solid {PALETTE[colour]};padding:1px 10px;line-height:1.5"
        return str(div(style, as_html(sign + self.message), role="status"))


def is_blank(answer: object) -> bool:
    """Whether the student has not answered yet."""
    return answer is None or answer is ... or (isinstance(answer, str) and not answer.strip())


def mark(question: Question, answer: object) -> Feedback:
    """The feedback on an answer. One that cannot be read raises AnswerError."""
    if is_blank(answer):
        return Feedback("unanswered", _("Not answered yet."))
    if question.kind is Kind.CHOICE:
        choice = read_choice(question, answer)
        if choice == question.answer:
            return _right(question)
        slips = (_slipped(slip) for slip in question.distinct_slips if slip.value == choice)
        return next(slips, _wrong())
    reading = read_answer(answer, in_percent=question.in_percent, odds=question.takes("odds"))
    if _LONG_NUMBER.search(written(answer)):  # Not 3/10, though 780,000/2,600,000 comes to that.
        reading = _as_rounded(question, reading)
    reading = _as_concluded(question, reading)
    if "loss" in reading.units and Fraction(question.answer) < 0 < reading.value:
        reading = replace(reading, value=-reading.value)  # A loss of 224 is a profit of −224.
    feedback = _mark_reading(question, reading)
    if question.in_percent and feedback.verdict in _FAR_OFF:
        # 0.0181 is 1.81% too, for whoever works in shares.
        share = _mark_reading(question, read_answer(answer))
        if share.verdict not in _FAR_OFF:
            return _noted(share, _("It was read as a share of 1, not as a percentage."))
    return feedback


def read_choice(question: Question, answer: object) -> str:
    """The choice that an answer names, by its key or its label."""
    plain = answer.tolist() if hasattr(answer, "tolist") else answer  # NumPy's 6 is Python's.
    text = plain if isinstance(plain, str) else quoted(plain)
    if text not in question.choices and (whole := as_whole(plain)) is not None:
        text = quoted(whole)
    check_length(text)
    labels = {as_text(label): key for key, label in question.choices.items()}
    for name, key in [*((key, key) for key in question.choices), *labels.items()]:
        if name.casefold().split() == text.casefold().split():
            return key
    raise AnswerError(
        _("{text} is not one of the choices: {choices}.").format(
            text=quoted(answer), choices=", ".join(labels)
        )
    )


def _as_rounded(question: Question, reading: Reading) -> Reading:
    """A fraction whose steps were rounded, like 6.71e9/1.58e10, is no claim to be exact."""
    chain = tuple(_as_rounded(question, side) for side in reading.chain)
    exact = reading.exact and not _comes_from_rounded_steps(question, reading)
    return replace(reading, exact=exact, chain=chain)


def _comes_from_rounded_steps(question: Question, reading: Reading) -> bool:
    """Whether the working then gives this very fraction. Many a wrong one is merely near."""
    working, fewest = question.working, question.digits_kept or DIGITS
    if not working or not _is_judged_exactly(question, reading, question.answer):
        return False
    if same(float(working(_keeping((fewest,)))), question.answer):
        return False  # It has no step long enough to round.
    least, most = extremes(working, fewest)
    if abs(reading.value - Fraction(question.answer)) > 2 * (most - least):
        return False  # No rounding goes so far, and the search below is slow.
    # Three steps may each keep other digits. From 12, `same` sees no rounding.
    choices = product(range(fewest, 12), repeat=3)
    return any(same(float(working(_keeping(digits))), reading.value) for digits in choices)


def _keeping(digits: tuple[int, ...]) -> Rounding:
    """Rounds each long step to the next of these digits, and leaves the short ones alone."""
    kept = cycle(digits)

    def r(value: SupportsFloat, digits: int = 0, places: int = 0) -> float:
        step = float(value)
        return roundings(step, places_for(step, next(kept)))[1] if abs(step) >= 100 else step

    return r


def _as_concluded(question: Question, reading: Reading) -> Reading:
    """A chain whose sides differ by their units, or by a rounding that the question allows."""
    *before, last = (all(map(question.takes, side.units)) for side in reading.chain)
    if not reading.agrees and last and not all(before):  # 10.35 bets = $258.75
        return reading.chain[-1]
    values = [side.value for side in reading.chain]
    rounds_up = question.rounded_up and all(math.ceil(value) == question.answer for value in values)
    if rounds_up and question.answer in values:  # 2304.2 ≈ 2305
        return replace(reading, value=max(values), agrees=True)
    if question.working and not reading.agrees:  # 1.96 × √245.1 = 1.96 × 15.7 = 30.8
        return replace(reading, agrees=all(_mark_number(question, side) for side in reading.chain))
    return reading


def _mark_reading(question: Question, reading: Reading) -> Feedback:
    feedback = _mark_number(question, reading)
    foreign = [words for unit, words in reading.units.items() if not question.takes(unit)]
    if not reading.agrees:
        message = _("The sides of an equals sign differ by more than their rounding.")
        feedback = Feedback("sides differ", message)
    elif foreign and feedback.verdict in ("right", "wrong"):
        message = _("“{words}” does not fit this answer. Check what the question asks for.")
        feedback = Feedback("unit", message.format(words=foreign[0]))
        if "odds" in reading.units:
            feedback = Feedback("unit", _("Those are odds, which the question does not ask for."))
    return _noted(feedback, reading.note)


def _mark_number(question: Question, reading: Reading) -> Feedback:
    assert not isinstance(question.answer, str)
    answer, whole = question.answer, round(reading.value)
    if not reading.exact and 0 < abs(reading.value - whole) * 10**14 < abs(whole):
        reading = replace(reading, value=Fraction(whole))  # Python's 55999.999999999985.
    if same(reading.value, answer):
        return _right(question)
    if question.rounded_up and answer - 1 < reading.value < answer:
        return Feedback("round up", _("Nearly there. The answer is a whole number, so round up."))
    # Nearest first, since two slips may be close to each other.
    slips = sorted(question.distinct_slips, key=lambda s: abs(Fraction(s.value) - reading.value))
    if slips and same(reading.value, slips[0].value):
        return _slipped(slips[0])
    if question.within and _fits(question, reading, answer):
        return _right(question)  # The margin is chosen to leave every slip outside.
    could_be = [slip for slip in slips if _fits(question, reading, slip.value)]
    rounded_from = [slip for slip in slips if _rounds_to(reading, slip.value)]
    if _fits(question, reading, answer) and not could_be and not rounded_from:
        return _right(question)
    error = abs(reading.value - Fraction(answer))
    is_near = error <= WIDEST * abs(Fraction(answer))  # Else the working need not be run.
    is_worked = is_near and not could_be and _fits_the_working(question, reading)
    if is_worked and not rounded_from:
        return _right(question)
    if is_worked or _fits(question, reading, answer) or _rounds_to(reading, answer):
        message = _("That has too few digits to tell. If the next one is 0, write it.")
        return Feedback("too few digits", f"{message} {question.instruction}")
    usual = _usual_slips(question)
    could_be = could_be or [slip for slip in usual if _fits(question, reading, slip.value)]
    if could_be:
        return _slipped(*could_be)
    if question.kind is Kind.PROBABILITY and not 0 <= reading.value <= 1:
        if _rounds_to(reading, 100 * answer):
            return _slipped(_percentage(answer))
        return Feedback("wrong", _("A probability lies between 0 and 1, or 0% and 100%."))
    if question.kind is not Kind.COUNT and math.isclose(reading.value, answer, rel_tol=0.005):
        return _close()
    # One digit, as in 0.3, is too little to tell which slip it was.
    rounded_from = rounded_from or [slip for slip in usual if _rounds_to(reading, slip.value)]
    if rounded_from and reading.step and abs(reading.value) >= 10 * reading.step:
        return _slipped(*rounded_from)
    # A step with one digit too few is several times as far out as a margin allows.
    may_be_rounded = is_near and question.working and not reading.exact
    is_close = may_be_rounded and error <= 5 * question.margin(Fraction(answer))
    return _close() if is_close else _wrong()


def _fits_the_working(question: Question, reading: Reading) -> bool:
    """Whether rounded steps, or a rounded key, can account for the reading."""
    answer = Fraction(question.answer)
    if _is_judged_exactly(question, reading, question.answer):
        return False
    return abs(reading.value - answer) <= question.margin(answer)


def _is_judged_exactly(question: Question, reading: Reading, value: Number | str) -> bool:
    is_fraction = reading.exact and reading.value.denominator > 1
    return is_fraction and not isinstance(value, float) and not question.within


def _fits(question: Question, reading: Reading, value: Number | str) -> bool:
    """Whether the reading gives this value as precisely as the question asks."""
    exact = Fraction(value)
    error = abs(reading.value - exact)
    if _is_judged_exactly(question, reading, value):
        return error == 0
    if error <= question.plain_margin(exact):
        return True
    if not _rounds_to(reading, exact):
        return False
    if reading.step and reading.step <= 2 * question.plain_margin(exact):
        return True  # Cut short after enough digits: 0.666… for 2/3.
    # Fewer digits will do when they lose no more than three can: −0.54 for −0.54095.
    return question.counts_digits and error * 10 ** (question.digits or DIGITS) <= 5 * abs(exact)


def _rounds_to(reading: Reading, value: Number | str) -> bool:
    return reading.stands_for(Fraction(value))


def _usual_slips(question: Question) -> list[Slip]:
    """The slips that any question of this kind invites."""
    answer = question.answer
    assert not isinstance(answer, str)
    slips = [Slip("sign", -answer, _("The size is right, but the sign is wrong."))]
    if question.kind is Kind.PROBABILITY:
        slips.append(complement(1 - answer))
    if question.kind in (Kind.PROBABILITY, Kind.EXPECTED_VALUE):
        too_small = _("That is 100 times too small. A percentage is the decimal times 100.")
        too_large = Slip("percentage", 100 * answer, _("That is 100 times too large."))
        slips += [too_large if question.in_percent else _percentage(answer)]
        slips += [Slip("percentage", answer / 100, too_small)]
    return slips


def _percentage(answer: Number) -> Slip:
    message = _("That looks like a percentage. Add the % sign, or divide by 100.")
    return Slip("percentage", 100 * answer, message)


def _slipped(*slips: Slip) -> Feedback:
    """The slip, or all those that give the digits typed: naming one could blame the wrong one."""
    messages = list(dict.fromkeys(slip.message for slip in slips))
    if len(messages) > 1:
        messages.insert(0, _("More than one slip gives about that number. Check each:"))
    return Feedback(slips[0].name, "\n".join(messages))


def _noted(feedback: Feedback, note: str) -> Feedback:
    return Feedback(feedback.verdict, f"{feedback.message}\n{note}") if note else feedback


def _right(question: Question) -> Feedback:
    return Feedback("right", _("Right: {answer}").format(answer=question.show(question.answer)))


def _close() -> Feedback:
    message = _("Close, but not equal. Rounding may be the cause: keep more digits in each step.")
    return Feedback("close", f"{message} {_('If you did not round, check your figures.')}")


def _wrong() -> Feedback:
    return Feedback("wrong", _("That is not the answer. Try again, or open the hint."))
