"""Exercises on tests: p-values, the two errors, power, and many tests at once."""

import math
from fractions import Fraction
from itertools import accumulate

from ..binomial import binomial
from ..exercises.question import Kind, Question, Slip
from ..exercises.rounding import Rounding
from ..exercises.text import code, decimal, frac, power, result, table
from ..exercises.variants import exercise
from ..i18n import N_, _
from ..numerals import number, percent

TITLE = N_("Is this dealer honest?")
TAUGHT = {
    2: {
        "no tail": N_("One count for the whole tail"),
        "count left out": N_("The count seen left out of the tail"),
        "other tail": N_("The wrong tail"),
    },
    4: {
        "not compared": N_("The p-value not compared with the level"),
        "null proved": N_("The null hypothesis taken as proved"),
        "honest shoe": N_("The level for the power"),
        "cutoff too high": N_("The cutoff too high"),
    },
    5: {
        "condition reversed": N_("The condition reversed"),
        "prior forgotten": N_("The prior ignored"),
        "every cheat caught": N_("Every cheat assumed caught"),
        "one test": N_("One test for many"),
        "level": N_("One test's level for two"),
        "last test only": N_("Only the last test"),
        "taken as independent": N_("Tests taken as independent"),
    },
    8: {
        "overall rate": N_("One rate for every upcard"),
        "upcards pooled": N_("The upcards pooled"),
    },
}
TEN = Fraction(4, 13)
LEVEL = Fraction(5, 100)


def _at_most(k: int, n: int, p: Fraction = TEN) -> Fraction:
    return sum((binomial(i, n, p) for i in range(k + 1)), Fraction(0))


def _cutoff(n: int) -> int:
    """The most tens in n rounds that are accused at the level of 5%."""
    tails = accumulate(binomial(k, n, TEN) for k in range(n + 1))
    return next(k for k, tail in enumerate(tails) if tail > LEVEL) - 1


@exercise("16.1", thousandths=[2, 4, 7, 18, 26, 41, 63, 84, 130, 270], level=[1, 5, 10])
def conclusion(thousandths: int = 26, level: int = 1) -> Question:
    p, alpha = Fraction(thousandths, 1000), Fraction(level, 100)
    choices = {
        "reject": _("Accuse: an honest dealer would seldom show so few tens"),
        "unlikely": _("Accuse: the chance that this dealer is honest is {p}").format(
            p=percent(p, 1)
        ),
        "keep": _("Do not accuse: the evidence is too weak"),
        "proved": _("Do not accuse: the test shows that this dealer is honest"),
    }
    answer, other = ("reject", "keep") if p <= alpha else ("keep", "reject")
    return Question(
        text=_(
            "Before you watch a dealer, you fix the number of rounds and a level of {level}. Your "
            "test for too few tens then gives a p-value of {p}. What do you conclude?"
        ).format(level=percent(alpha, 0), p=percent(p, 1)),
        kind=Kind.CHOICE,
        answer=answer,
        choices=choices,
        slips=[
            Slip("not compared", other, _("Compare the p-value with the level that you fixed.")),
            Slip(
                "condition reversed",
                "unlikely",
                _("A p-value supposes that the dealer is honest. It is not the chance of that."),
            ),
            Slip(
                "null proved",
                "proved",
                _("A test never shows that a dealer is honest: it can miss a cheat."),
            ),
        ],
        hint=_("First compare the two numbers. Then ask what a p-value is the chance of."),
        solution=_(
            "We accuse when the p-value is at most the level. Here {comparison}.\n{answer}."
        ).format(
            comparison=f"{percent(p, 1)} {'≤' if p <= alpha else '>'} {percent(alpha, 0)}",
            answer=choices[answer],
        ),
    )


@exercise("16.2", rounds=range(11, 29), tens=[1, 2])
def p_value_by_hand(rounds: int = 16, tens: int = 2) -> Question:
    answer = _at_most(tens, rounds)
    terms = [power(frac(1 - TEN), rounds)] + [
        f"{math.comb(rounds, k)} × {power(frac(TEN), k) if k > 1 else frac(TEN)} × "
        + power(frac(1 - TEN), rounds - k)
        for k in range(1, tens + 1)
    ]

    def working(r: Rounding) -> float:
        return sum(
            r(math.comb(rounds, k) * r(r(TEN) ** k) * r(r(1 - TEN) ** (rounds - k)), 2, places=3)
            for k in range(tens + 1)
        )

    return Question(
        text=_(
            "An honest dealer's upcard is a ten with probability {chance}, independently in each "
            "round. You suspect that tens are missing, and watch {rounds} rounds. The number of "
            "tens among the upcards is {tens}. What is the p-value?"
        ).format(chance=frac(TEN), rounds=rounds, tens=tens),
        kind=Kind.PROBABILITY,
        answer=answer,
        working=working,
        slips=[
            Slip(
                "no tail",
                binomial(tens, rounds, TEN),
                _("That is the chance of exactly this count. Add the counts that are lower still."),
            ),
            Slip(
                "count left out",
                _at_most(tens - 1, rounds),
                _("The count that you saw belongs in the tail too."),
            ),
            Slip(
                "other tail",
                1 - _at_most(tens - 1, rounds),
                _("That is the chance of so many tens or more. You suspect too few."),
            ),
            Slip(
                "one order",
                sum(binomial(k, rounds, TEN) / math.comb(rounds, k) for k in range(tens + 1)),
                _("The tens can fall on any of the rounds. Count the orders."),
            ),
        ],
        hint=_("Suppose that the dealer is honest. Find the chance of so few tens, or fewer."),
        solution=_("Add the binomial chances of every count from 0 to {tens}:\n{sum}.").format(
            tens=tens, sum=f"{' + '.join(terms)} {result(answer)}"
        ),
    )


@exercise("16.3", cheats=[10, 20, 40, 60, 100, 200], alarms=[1, 2, 5], caught=[50, 60, 70, 90])
def honest_among_the_accused(cheats: int = 40, alarms: int = 5, caught: int = 80) -> Question:
    dealers, alpha, strength = 1000, Fraction(alarms, 100), Fraction(caught, 100)
    wrongly, rightly = (dealers - cheats) * alpha, cheats * strength
    answer = wrongly / (wrongly + rightly)
    return Question(
        text=_(
            "Of a city's {dealers} dealers, {cheats} cheat. A test accuses an honest dealer with "
            "probability {alarms}, and its power is {power}. A dealer picked at random is tested, "
            "and accused. What is the probability that this dealer is honest?"
        ).format(
            dealers=number(dealers),
            cheats=cheats,
            alarms=percent(alpha, 0),
            power=percent(strength, 0),
        ),
        kind=Kind.PROBABILITY,
        answer=answer,
        working=lambda r: r(wrongly) / r(wrongly + rightly),
        slips=[
            Slip(
                "condition reversed",
                alpha,
                _("That is the chance of being accused if honest. The question is the reverse."),
            ),
            Slip(
                "both, not given",
                wrongly / dealers,
                _("That is a share of all the dealers. Keep only those who are accused."),
            ),
            Slip(
                "prior forgotten",
                alpha / (alpha + strength),
                _("That supposes as many cheats as honest dealers."),
            ),
            Slip(
                "every cheat caught",
                wrongly / (wrongly + cheats),
                _("Not every cheat is accused. The power says what share of them is."),
            ),
        ],
        hint=_("If all were tested, how many of each kind would you expect to be accused?"),
        solution=_(
            "If all were tested, we would expect {wrongly} false alarms, and {rightly} cheats "
            "caught. The honest dealers' share of the accused is {share}."
        ).format(
            wrongly=f"{dealers - cheats} × {number(alpha, 2)} = {number(wrongly, 1)}",
            rightly=f"{cheats} × {number(strength, 1)} = {number(rightly)}",
            share=f"{frac(number(wrongly, 1), number(wrongly + rightly, 1))} {result(answer)}",
        ),
    )


@exercise("16.4", tables=range(6, 20), alarms=[1, 2, 3, 4, 5])
def many_tests(tables: int = 15, alarms: int = 4) -> Question:
    alpha = Fraction(alarms, 100)
    answer = 1 - (1 - alpha) ** tables
    return Question(
        text=_(
            "An inspector tests {tables} dealers, who are all honest. Each test gives a false "
            "alarm with probability {alarms}, independently of the others. What is the "
            "probability that at least one dealer is accused?"
        ).format(tables=tables, alarms=percent(alpha, 0)),
        kind=Kind.PROBABILITY,
        answer=answer,
        working=lambda r: 1 - r(float(1 - alpha) ** tables),
        slips=[
            Slip("one test", alpha, _("That is for one test. Each of them is another chance.")),
            Slip(
                "chances added",
                tables * alpha,
                _("That is the expected number of false alarms. Several can happen together."),
            ),
            Slip(
                "exactly one",
                binomial(1, tables, alpha),
                _("That is the chance of exactly one false alarm. There may be more."),
            ),
        ],
        hint=_("First find the chance that nobody is accused."),
        solution=_("Take the chance that nobody is accused away from 1:\n{sum}.").format(
            sum=f"1 − {power(number(1 - alpha, 2), tables)} {result(answer)}"
        ),
    )


@exercise("16.5", sixes=[50, 100], tens=[100, 200, 300], short=range(3, 16))
def finished_hands(sixes: int = 50, tens: int = 200, short: int = 9) -> Question:
    groups = [(sixes, Fraction("0.42")), (tens, Fraction("0.23"))]
    mean = sum(n * p for n, p in groups)
    variance = sum(n * p * (1 - p) for n, p in groups)
    busts, hands, overall = mean - short, sixes + tens, 0.28
    answer = -short / math.sqrt(variance)
    return Question(
        text=_(
            "You note the hands that a dealer played out with a 6 or a ten showing. The table "
            "gives an honest dealer's chance of a bust in such a hand.\n{table}\nThe hands are "
            "independent, so each upcard's number of busts is binomial. There were {busts} busts "
            "in all. What is the z-score of that count, if the dealer is honest?"
        ).format(
            table=table(
                [_("Upcard"), 6, 10],
                [_("Hands played out"), sixes, tens],
                [_("Chance of a bust"), *(number(p, 2) for n, p in groups)],
            ),
            busts=number(busts),
        ),
        kind=Kind.NUMBER,
        answer=answer,
        working=lambda r: r(
            -short / r(math.sqrt(r(sum(r(n * p * (1 - p)) for n, p in groups)))), places=2
        ),
        slips=[
            Slip(
                "overall rate",
                (busts - hands * overall) / math.sqrt(hands * overall * (1 - overall)),
                _("The overall 28% is not for these hands. Give each its own upcard's chance."),
            ),
            Slip(
                "no root",
                -short / variance,
                _("Divide by the standard deviation, which is the square root of the variance."),
            ),
            Slip(
                "deviations added",
                -short / sum(math.sqrt(n * p * (1 - p)) for n, p in groups),
                _("Add the two variances, not the two standard deviations."),
            ),
            Slip(
                "upcards pooled",
                -short / math.sqrt(mean * (1 - mean / hands)),
                _("Nearly. Work out np(1 − p) for each upcard, not for their average chance."),
            ),
        ],
        hint=_("Find np and np(1 − p) for each upcard. Add the means, and the variances."),
        solution=_(
            "The mean is {mean}.\nThe variance is {variance}.\nSo z = {z}. A test for too few "
            "busts, at the level of 5%, accuses below about −1.64."
        ).format(
            mean=" + ".join(f"{n} × {number(p, 2)}" for n, p in groups) + f" = {number(mean)}",
            variance=" + ".join(f"{n} × {number(p, 2)} × {number(1 - p, 2)}" for n, p in groups)
            + f" = {number(variance, 2)}",
            z=frac(f"{number(busts)} − {number(mean)}", f"√{number(variance, 2)}")
            + f" {result(answer)}",
        ),
    )


@exercise("16.6", needs_computer=True, taken=range(8, 25, 2), rounds=range(120, 261, 20))
def power_against_a_careful_cheat(taken: int = 12, rounds: int = 250) -> Question:
    most, chance = _cutoff(rounds), Fraction(96 - taken, 312 - taken)
    answer = _at_most(most, rounds, chance)

    def working(r: Rounding) -> float:
        written = r(chance)
        return sum(binomial(k, rounds, written) for k in range(most + 1))

    return Question(
        text=_(
            "A more careful cheat takes only {taken} tens out of the six decks. You count the tens "
            "among {rounds} upcards, and test for too few at the level of 5%. What is the power?"
        ).format(taken=taken, rounds=rounds),
        kind=Kind.PROBABILITY,
        answer=answer,
        working=working,
        slips=[
            Slip(
                "honest shoe",
                _at_most(most, rounds),
                _("That is the chance of a false alarm. Power is worked out with the rigged shoe."),
            ),
            Slip(
                "not removed",
                _at_most(most, rounds, Fraction(96 - taken, 312)),
                _("The shoe is smaller too, once the tens have gone."),
            ),
            Slip(
                "cutoff too high",
                _at_most(most + 1, rounds, chance),
                _("Your cutoff is one too high: its p-value must be at most the level."),
            ),
        ],
        hint=_("The honest shoe sets the cutoff. The rigged shoe gives the chance of reaching it."),
        solution=_(
            "You accuse on {most} tens or fewer. With the lesson's functions:\n{code}\n"
            "This gives {answer}."
        ).format(
            most=most,
            code=code(
                f'careful = shoe.without(["10"] * {taken}).probability("10")',
                f"float(at_most(cutoff({rounds}), {rounds}, careful))",
            ),
            answer=decimal(answer),
        ),
    )


@exercise("16.7", needs_computer=True, first=range(30, 91, 10), more=range(40, 121, 10))
def second_look(first: int = 60, more: int = 60) -> Question:
    early, late = _cutoff(first), _cutoff(first + more)
    at_first, at_last = _at_most(early, first), _at_most(late, first + more)
    later = sum(
        binomial(k, first, TEN) * _at_most(late - k, more) for k in range(early + 1, late + 1)
    )
    return Question(
        text=_(
            "Challenge. You test for too few tens after {first} rounds, at the level of 5%. If "
            "that does not accuse, you watch {more} more, and test all the rounds together at the "
            "same level. What is the probability that you accuse an honest dealer?"
        ).format(first=first, more=more),
        kind=Kind.PROBABILITY,
        answer=at_first + later,
        working=lambda r: r(at_first) + r(later),
        slips=[
            Slip("level", LEVEL, _("The level is a promise about one test. You may make two.")),
            Slip("last test only", at_last, _("That is the second test alone.")),
            Slip(
                "chances added",
                at_first + at_last,
                _("That counts twice the dealers whom both tests would accuse."),
            ),
            Slip(
                "taken as independent",
                1 - (1 - at_first) * (1 - at_last),
                _("The two tests are not independent: they share the first rounds."),
            ),
        ],
        hint=_("Fork on the number of tens in the first rounds, and use total probability."),
        solution=_(
            "The cutoffs are {early} and {late}. After k tens that escape the first test, the "
            "second accuses if the new rounds bring at most {late} − k.\n{code}\n"
            "This gives {answer}."
        ).format(
            early=early,
            late=late,
            code=code(
                f"alarm = at_most({early}, {first}, ten)",
                f"for k in range({early + 1}, {late + 1}):",
                f"    alarm += binomial(k, {first}, ten) * at_most({late} - k, {more}, ten)",
                "float(alarm)",
            ),
            answer=decimal(at_first + later),
        ),
    )
