"""Exercises on quartiles, the sample's deviation and confidence intervals."""

import math
import statistics
from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random

from ..binomial import binomial
from ..exercises.question import Kind, Question, Slip
from ..exercises.rounding import Rounding
from ..exercises.text import code, decimal, frac, power, result
from ..exercises.variants import UnsuitableError, exercise
from ..i18n import N_, _, pgettext
from ..numerals import number, percent

TITLE = N_("How good is my estimate?")
TAUGHT = {
    3: {
        "margin": N_("The margin for the end"),
        "lower end": N_("The lower end given instead"),
        "quick margin": N_("The quick margin used"),
        "a half": N_("The guess for p not used"),
        "rounded down": N_("Rounded down instead of up"),
        "factor not squared": N_("The factor not squared"),
    },
    5: {
        "divided by n": N_("Divided by n, not n − 1"),
        "standard error": N_("The standard error for the deviation"),
        "one round": N_("One round for the mean"),
    },
    6: {
        "individuals": N_("The interval taken to hold individuals"),
        "second sample": N_("The interval taken to hold new samples"),
        "share sampled": N_("A large share of the population thought necessary"),
        "bias ignored": N_("A biased sample trusted"),
        "lot distrusted": N_("A random sample taken as biased"),
    },
    7: {
        "as promised": N_("The promised coverage trusted"),
        "95% recipe": N_("The wrong level of confidence"),
        "true p": N_("The unknown p used"),
    },
}
Z = Fraction("1.96")
SPREAD = Fraction("1.15")  # A round's standard deviation, as the questions state it.


def _eleven_profits(random: Random) -> tuple[int, ...]:
    """Ranks 3 and 4 tie, as do 8 and 9, so that every usual rule gives the same quartiles."""
    lower, upper = random.randint(-24, -2), random.randint(2, 24)
    profits = [
        *random.sample(range(lower - 12, lower), 2),
        *random.sample(range(lower + 1, upper), 3),
        *random.sample(range(upper + 1, upper + 13), 2),
        *[lower, upper] * 2,
    ]
    return tuple(random.sample(profits, 11))


def _five_profits(random: Random) -> tuple[int, ...]:
    """With a whole mean, for the sake of the arithmetic."""
    four = random.sample(range(-12, 13), 4)
    return (*four, 5 * random.randint(-2, 2) - sum(four))


def _listed(values: Iterable[int]) -> str:
    return pgettext("between figures", ", ").join(map(number, values))


@exercise("15.1", profits=_eleven_profits)
def middle_half(profits: Sequence[int] = (4, -9, 17, -2, 8, -20, -9, 1, 8, -13, 12)) -> Question:
    ordered = sorted(profits)
    lower, median, upper = (Fraction(ordered[rank - 1]) for rank in (3, 6, 9))
    return Question(
        text=_(
            "Eleven students call out their profits, in bets:\n{profits}\nHow long is the box of "
            "their box plot? That is, what is the interquartile range?"
        ).format(profits=_listed(profits)),
        kind=Kind.COUNT,
        answer=upper - lower,
        units=["bets"],
        slips=[
            Slip(
                "range",
                Fraction(ordered[-1] - ordered[0]),
                _("That is the whole range, whiskers included. The box holds the middle half."),
            ),
            Slip(
                "not sorted",
                Fraction(abs(profits[8] - profits[2])),
                _("Put the figures in order before you count along them."),
            ),
            Slip(
                "sign dropped",
                upper + lower,
                _("The lower quartile is negative, so taking it away adds to the length."),
            ),
            Slip("median", median, _("That is the median: the line inside the box.")),
        ],
        hint=_("Sort the figures. The quartiles are in places 11/4 and 33/4, rounded up."),
        solution=_(
            "In order:\n{ordered}\nThe quartiles are the third and the ninth, so the box has "
            "length {length}."
        ).format(
            ordered=_listed(ordered),
            length=f"{number(upper)} − ({number(lower)}) {result(upper - lower)}",
        ),
    )


@exercise("15.2", profits=_five_profits)
def sample_deviation(profits: Sequence[int] = (6, -7, 1, -10, 0)) -> Question:
    mean = Fraction(sum(profits), 5)
    squares = [(profit - mean) ** 2 for profit in profits]
    variance, s = Fraction(sum(squares), 4), statistics.stdev(profits)
    return Question(
        text=_(
            "On five evenings your profits, in bets, were:\n{profits}\nWhat is the sample’s "
            "standard deviation s?"
        ).format(profits=_listed(profits)),
        kind=Kind.NUMBER,
        answer=s,
        working=lambda r: math.sqrt(r(variance)),
        units=["bets"],
        slips=[
            Slip(
                "divided by n",
                statistics.pstdev(profits),
                _("That divides by n. The mean came from these same figures, so divide by n − 1."),
            ),
            Slip("variance", variance, _("That is s². Take its square root.")),
            Slip(
                "standard error",
                s / math.sqrt(5),
                _("That is the standard error of the mean. s is the spread of single evenings."),
            ),
        ],
        hint=_("Find the mean, then each figure’s distance from it. Square them and add."),
        solution=_(
            "The mean is {mean}. The squared distances from it add up to {squares}.\n"
            "So {variance}, and {s}."
        ).format(
            mean=number(mean),
            squares=f"{' + '.join(map(number, squares))} = {number(sum(squares))}",
            variance=f"s² = {frac(number(sum(squares)), 4)} = {number(variance, 1)}",
            s=f"s {result(s)}",
        ),
    )


@exercise("15.3", rounds=[150, 200, 250, 300], busts=range(48, 73))
def dealer_busts(rounds: int = 200, busts: int = 56) -> Question:
    share = busts / rounds
    variance = share * (1 - share) / rounds
    error = math.sqrt(variance)
    high = share + Z * error

    def working(r: Rounding) -> float:
        estimate = r(share)
        standard_error = r(math.sqrt(r(estimate * (1 - estimate) / rounds)), places=3)
        return estimate + r(Z * standard_error, places=3)

    return Question(
        text=_(
            "A dealer plays out {rounds} hands, each from a fresh shoe, and busts {busts} times. "
            "What is the upper end of the 95% confidence interval for the chance of a bust? Use "
            "{z} standard errors."
        ).format(rounds=rounds, busts=busts, z=number(Z, 2)),
        kind=Kind.PROBABILITY,
        answer=high,
        working=working,
        slips=[
            Slip("margin", Z * error, _("That is the margin. Add it to the estimate.")),
            Slip("lower end", share - Z * error, _("That is the lower end of the interval.")),
            Slip("one error", share + error, _("That is only one standard error up.")),
            Slip(
                "no root",
                share + Z * variance,
                _("The standard error is a square root, which you have not taken."),
            ),
            Slip(
                "quick margin",
                share + 1 / math.sqrt(rounds),
                _("That uses the quick margin 1/√n, which is wider. Find the standard error."),
            ),
        ],
        hint=_("The estimate is the share of busts. Put it in place of p in √(p(1 − p)/n)."),
        solution=_(
            "The estimate is {share}, and its standard error is {error}.\nThe upper end is {high}."
        ).format(
            share=f"{frac(busts, rounds)} ≈ {decimal(share)}",
            error=f"√({decimal(share)} × {decimal(1 - share)} / {rounds}) {result(error)}",
            high=f"{decimal(share)} + {number(Z, 2)} × {decimal(error)} {result(high)}",
        ),
    )


@exercise("15.4", root=[20, 25, 30, 40, 50], points=range(1, 8))
def lucky_friend(root: int = 50, points: int = 2) -> Question:
    mean, z, error = points / 100, 1.96, float(SPREAD) / root
    low = mean - z * error
    verdict = (
        _("The interval reaches below 0, so this record could well come from a losing game.")
        if low < 0
        else _(
            "The interval lies above 0. That is some evidence, but among many players some "
            "get such an interval by luck, and they are the ones who tell you."
        )
    )
    return Question(
        text=_(
            "In {rounds} independent rounds a friend won a mean of {mean} bets a round, with a "
            "standard deviation of {spread} bets. What is the lower end of the 95% confidence "
            "interval for your friend's expected profit a round? Use {z} standard errors."
        ).format(
            rounds=number(root**2), mean=number(mean, 2), spread=number(SPREAD, 2), z=number(z, 2)
        ),
        kind=Kind.EXPECTED_VALUE,
        answer=low,
        working=lambda r: mean - r(z * r(error, places=3), places=3),
        slips=[
            Slip(
                "no root",
                mean - z * error / root,
                _("Divide the standard deviation by the square root of the number of rounds."),
            ),
            Slip(
                "one round",
                mean - z * SPREAD,
                _("That is for a single round. A mean of many rounds varies far less."),
            ),
            Slip("one error", mean - error, _("That is only one standard error below the mean.")),
            Slip("upper end", mean + z * error, _("That is the upper end.")),
        ],
        hint=_("First find the standard error: the standard deviation of the mean."),
        solution=_("The standard error is {error}. The lower end is {low}.\n{verdict}").format(
            error=f"{frac(number(SPREAD, 2), root)} ≈ {decimal(error)}",
            low=f"{number(mean, 2)} − {number(z, 2)} × {frac(number(SPREAD, 2), root)} "
            f"≈ {decimal(low)}",
            verdict=verdict,
        ),
    )


@exercise("15.5", guess=range(20, 46), points=[2, 3, 4, 5])
def rounds_needed(guess: int = 40, points: int = 2) -> Question:
    p, reach = Fraction(guess, 100), Fraction(points, 100)
    needed = Z**2 * p * (1 - p) / reach**2
    rounds = Fraction(math.ceil(needed))
    return Question(
        text=_(
            "You think that a new strategy wins about {guess} of its rounds, and want a 95% "
            "interval with a margin of at most {points} percentage points. Taking that guess for "
            "p, and {z} standard errors, what is the least number of rounds that will do?"
        ).format(guess=percent(p, 0), points=points, z=number(Z, 2)),
        kind=Kind.COUNT,
        answer=rounds,
        working=lambda r: math.ceil(round(r(Z**2) * r(p * (1 - p)) / reach**2, 9)),
        rounded_up=True,
        units=["rounds"],
        slips=[
            Slip(
                "rounded down",
                Fraction(math.floor(needed)),
                _("With that many, the margin is still just too wide. Round up."),
            ),
            Slip(
                "factor not squared",
                Fraction(math.ceil(needed / Z)),
                _("When you square both sides, the number of standard errors is squared too."),
            ),
            Slip(
                "whole width",
                Fraction(math.ceil(4 * needed)),
                _("The margin is the reach on each side of the estimate, not the whole width."),
            ),
            Slip(
                "a half",
                Fraction(math.ceil(Z**2 / 4 / reach**2)),
                _("That is for p = 1/2, the safe choice with no guess. Here you have one."),
            ),
        ],
        hint=_("Write the margin in terms of n, set it equal to the one you want, and square."),
        solution=_("The margin is small enough once {bound}. Round up, to {rounds}.").format(
            bound="n ≥ "
            + frac(
                f"{power(number(Z, 2), 2)} × {number(p, 2)} × {number(1 - p, 2)}",
                power(number(reach, 2), 2),
            )
            + f" ≈ {number(needed, 3)}",
            rounds=number(rounds),
        ),
    )


@exercise("15.6", needs_computer=True, rounds=range(20, 61), chance=["0.07", "0.08", "0.09"])
def real_coverage(rounds: int = 30, chance: str = "0.09") -> Question:
    p, z = float(chance), 1.645

    def coverage(z: float, *, knowing_p: bool = False) -> float:
        total = 0.0
        for k in range(rounds + 1):
            used = p if knowing_p else k / rounds
            if abs(k / rounds - p) <= z * math.sqrt(used * (1 - used) / rounds):
                total += binomial(k, rounds, p)
        return total

    answer = coverage(z)
    if abs(answer - 0.9) < 0.01:
        raise UnsuitableError
    return Question(
        text=_(
            "Challenge. Suppose that a round is a push with probability {chance}. A student who "
            "does not know this plays {rounds} independent rounds, and builds a “90%” interval "
            "for it: the share of pushes, give or take {z} estimated standard errors. What is the "
            "probability that the interval will catch {chance}?"
        ).format(chance=number(p, 2), rounds=rounds, z=number(z, 3)),
        kind=Kind.PROBABILITY,
        answer=answer,
        slips=[
            Slip(
                "as promised",
                Fraction(9, 10),
                _("That is what the recipe promises. With so few pushes, does it keep its word?"),
            ),
            Slip("95% recipe", coverage(float(Z)), _("That is for the wider, 95% interval.")),
            Slip(
                "true p",
                coverage(z, knowing_p=True),
                _("The student does not know p. Their standard error uses their own estimate."),
            ),
        ],
        hint=_(
            "For each number of pushes, build the interval. Add the chances of those that catch."
        ),
        solution=_(
            "Add the binomial chances of the counts whose intervals catch p.\n{code}\nThe total "
            "is {answer}."
        ).format(
            code=code(
                f"n, p, total = {rounds}, {chance}, 0",
                "for k in range(n + 1):",
                "    f = k / n",
                f"    if abs(f - p) <= {z} * math.sqrt(f * (1 - f) / n):",
                "        total += math.comb(n, k) * p**k * (1 - p) ** (n - k)",
            ),
            answer=decimal(answer),
        ),
    )


@exercise("15.7", by_lot=[True, False], pupils=[50, 60, 80, 100], tenths=range(48, 73, 3))
def what_it_means(by_lot: bool = True, pupils: int = 60, tenths: int = 56) -> Question:
    ends = {"low": number((tenths - 4) / 10, 1), "high": number((tenths + 4) / 10, 1)}
    choices = {
        "method": _("About 95% of such samples give an interval that catches the school’s mean"),
        "bags": _("About 95% of the school’s bags weigh from {low} to {high} kg").format(**ends),
        "repeat": _("95% of new samples would have a mean from {low} to {high} kg").format(**ends),
        "biased": _("The 95% cannot be trusted, because of who was chosen"),
        "few": _("The 95% would need at least half of the school to be weighed"),
    }
    if by_lot:
        answer = "method"
        sample = _("You weigh the bags of {pupils} pupils, drawn by lot from the whole school.")
        reason = _("The sample is random, and large enough. The 95% belongs to the method.")
        slip = Slip(
            "lot distrusted",
            "biased",
            _("A lot favours no pupil. It can be unlucky, and the margin allows for that."),
        )
    else:
        answer = "biased"
        sample = _("You weigh the bags of {pupils} pupils who came to complain about the weight.")
        reason = _("Those who complain probably have heavier bags. No margin allows for bias.")
        slip = Slip(
            "bias ignored",
            "method",
            _("That holds for a random sample. Are these pupils like the rest of the school?"),
        )
    return Question(
        text=_(
            "What is the mean weight of a school bag, in a school of {school} pupils? "
            "{sample} The recipe for a 95% interval gives {low} to {high} kg. Which "
            "statement is right?"
        ).format(school=number(2000), sample=sample.format(pupils=pupils), **ends),
        kind=Kind.CHOICE,
        answer=answer,
        choices=choices,
        slips=[
            slip,
            Slip(
                "individuals",
                "bags",
                _("The interval is for the mean. Single bags vary far more than a mean does."),
            ),
            Slip(
                "second sample",
                "repeat",
                _(
                    "This interval is centred on your sample’s mean, which has an error of its "
                    "own. It promises nothing of the kind."
                ),
            ),
            Slip(
                "share sampled",
                "few",
                _(
                    "What counts is how the sample was drawn, and its size. It need not be a large "
                    "share of the school."
                ),
            ),
        ],
        hint=_(
            "First check how the sample was drawn. Then ask what the interval is meant to catch."
        ),
        solution=f"{reason}\n{choices[answer]}.",
    )
