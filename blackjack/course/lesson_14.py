"""Exercises on the law of a sum, z-scores and the normal curve."""

import math
from fractions import Fraction
from statistics import NormalDist

import blackjack as bj

from .. import Rules
from ..exercises.question import Kind, Question, Slip
from ..exercises.text import code, decimal, frac, result, table
from ..exercises.variants import UnsuitableError, exercise
from ..i18n import N_, _
from ..numerals import number, percent

TITLE = N_("Will I be ahead tonight?")
TAUGHT = {
    2: {
        "loss forgotten": N_("A loss that is made up forgotten"),
        "pairs equally likely": N_("Pairs taken as equally likely"),
        "one round": N_("One round for several"),
    },
    3: {
        "level counted": N_("Level counted as ahead"),
        "three to two": N_("The usual payout kept"),
    },
    4: {
        "measured from zero": N_("Measured from zero, not the mean"),
        "sign of the mean": N_("The sign of the mean"),
        "lower tail kept": N_("The lower tail kept"),
        "upper tail kept": N_("The upper tail kept"),
        "sign of z": N_("The sign of z"),
        "one deviation": N_("One standard deviation only"),
        "whole width": N_("The width for the margin"),
        "upper end": N_("The upper end given instead"),
    },
    5: {
        "normal curve": N_("The normal curve where it fails"),
    },
    6: {
        "data make a bell": N_("Many data thought to make a bell"),
        "bell needs a bell": N_("A bell thought to need a bell-shaped round"),
        "thirty is enough": N_("Thirty rounds thought always enough"),
        "wins not counted": N_("The expected successes not checked"),
    },
}
MEAN, SPREAD = Fraction("-0.005"), Fraction("1.15")  # Of a round, as the questions state them.
AREA = NormalDist().cdf


@exercise("14.1", lose=range(46, 57), push=range(6, 13), double=range(4, 10), total=[0, 1])
def two_rounds(lose: int = 50, push: int = 10, double: int = 8, total: int = 1) -> Question:
    hundredths = {-1: lose, 0: push, 1: 100 - lose - push - double, 2: double}
    law = {profit: Fraction(share, 100) for profit, share in hundredths.items()}
    pairs = [(first, total - first) for first in law if total - first in law]
    answer = sum((law[x] * law[y] for x, y in pairs), Fraction(0))
    products = " + ".join(f"{number(law[x], 2)} × {number(law[y], 2)}" for x, y in pairs)
    return Question(
        text=_(
            "Here is the law of one round of a game.\n{law}\nYou play two independent rounds. What "
            "is the probability that your total profit is exactly {total}?"
        ).format(
            law=table(
                [_("Profit"), *map(number, law)],
                [_("Probability"), *(number(chance, 2) for chance in law.values())],
            ),
            total=total,
        ),
        kind=Kind.PROBABILITY,
        answer=answer,
        working=lambda r: sum(r(law[x] * law[y]) for x, y in pairs),
        slips=[
            Slip(
                "one order",
                sum((law[x] * law[y] for x, y in pairs if x <= y), Fraction(0)),
                _("Two different profits can come in either order. Count both."),
            ),
            Slip(
                "loss forgotten",
                sum((law[x] * law[y] for x, y in pairs if -1 not in (x, y)), Fraction(0)),
                _("A loss in one round can be made up in the other."),
            ),
            Slip("one round", law[total], _("That is the chance for one round, not for two.")),
            Slip(
                "pairs equally likely",
                Fraction(len(pairs), len(law) ** 2),
                _("The pairs of profits are not equally likely. Multiply their probabilities."),
            ),
        ],
        hint=_("For each profit in the first round, what must the second round bring?"),
        solution=_("Take each first profit with the second that completes it:\n{sum}.").format(
            sum=f"{products} {result(answer)}"
        ),
    )


@exercise("14.2", root=[10, 20, 30, 40], profit=range(12, 61, 3))
def z_score(root: int = 20, profit: int = 30) -> Question:
    rounds = root**2
    mean, spread = rounds * MEAN, root * SPREAD
    z = (profit - mean) / spread
    if z > 3.5:
        raise UnsuitableError
    return Question(
        text=_(
            "A round has expected profit {mean} bets and standard deviation {spread} bets. After "
            "{rounds} independent rounds, a friend is {profit} bets ahead. What is the z-score of "
            "that total?"
        ).format(
            mean=number(MEAN, 3), spread=number(SPREAD, 2), rounds=number(rounds), profit=profit
        ),
        kind=Kind.NUMBER,
        answer=z,
        working=lambda r: r(z, places=2),
        slips=[
            Slip(
                "no root",
                z / root,
                _("The standard deviation of a total is σ√n, not σn."),
            ),
            Slip("one round", z * root, _("Divide by the standard deviation of the whole total.")),
            Slip(
                "measured from zero",
                profit / spread,
                _("Measure the distance from the expected total, not from zero."),
            ),
            Slip(
                "sign of the mean",
                (profit + mean) / spread,
                _("The expected total is negative, so subtracting it makes the distance larger."),
            ),
        ],
        hint=_("First find the expected value and the standard deviation of the total."),
        solution=_(
            "The total has expected value {mean} and standard deviation {spread}. So z = {z}."
        ).format(
            mean=f"{number(rounds)} × ({number(MEAN, 3)}) = {number(mean, 1)}",
            spread=f"{number(SPREAD, 2)} × {root} = {number(spread, 1)}",
            z=f"{frac(f'{profit} + {number(-mean, 1)}', number(spread, 1))} ≈ {decimal(z)}",
        ),
    )


@exercise("14.3", loss=[4, 5, 6, 8], spread=[40, 60, 80], below=range(1, 10), above=range(1, 10))
def area_between(loss: int = 6, spread: int = 40, below: int = 6, above: int = 2) -> Question:
    """`below` and `above` are distances from the mean, in quarters of a standard deviation."""
    low, high = -loss - below * spread // 4, -loss + above * spread // 4
    left, right = AREA(below / 4), AREA(above / 4)
    scores = [quarter / 4 for quarter in range(1, 10)]
    return Question(
        text=_(
            "Your total over a week is close to normal, with expected value {mean} bets and "
            "standard deviation {spread} bets. By the normal curve, with no continuity correction, "
            "what is the probability that it lies between {low} and {high}? The table gives the "
            "area to the left of z.\n{areas}"
        ).format(
            mean=number(-loss),
            spread=spread,
            low=number(low),
            high=number(high),
            areas=table(
                ["z", *(number(z, 2) for z in scores)],
                [_("Area"), *(number(AREA(z), 3) for z in scores)],
            ),
        ),
        kind=Kind.PROBABILITY,
        answer=left + right - 1,
        within=Fraction(2, 1000),
        slips=[
            Slip(
                "lower tail kept",
                right,
                _("That is all the area left of the upper end. Take away the lower tail."),
            ),
            Slip(
                "upper tail kept",
                left,
                _("That is all the area right of the lower end. Take away the upper tail."),
            ),
            Slip(
                "sign of z",
                abs(left - right),
                _("One z is negative. The area left of −z is 1 minus the area left of z."),
            ),
        ],
        hint=_("Turn both ends into z-scores, and sketch the curve. It is symmetric."),
        solution=_(
            "The z-scores are {low} and {high}. By symmetry, the area left of the first is "
            "{tail}. The area between them is {answer}."
        ).format(
            low=number(-below / 4, 2),
            high=number(above / 4, 2),
            tail=f"1 − {number(left, 3)} = {number(1 - left, 3)}",
            answer=f"{number(right, 3)} − {number(1 - left, 3)} "
            f"≈ {number(round(left, 3) + round(right, 3) - 1, 3)}",
        ),
    )


@exercise("14.4", rounds=range(600, 2001, 50), chance=["0.42", "0.43", "0.44"])
def usual_wins(rounds: int = 1000, chance: str = "0.43") -> Question:
    p, z = Fraction(chance), 1.96
    mean, variance = rounds * p, rounds * p * (1 - p)
    reach = z * math.sqrt(variance)
    return Question(
        text=_(
            "You win each of {rounds} independent rounds with probability {chance}. By the normal "
            "curve, there is a 95% chance that your number of wins is within d of its expected "
            "value. What is d? Use z = {z}, and no continuity correction."
        ).format(rounds=number(rounds), chance=number(p, 2), z=number(z, 2)),
        kind=Kind.NUMBER,
        answer=reach,
        working=lambda r: z * r(math.sqrt(r(rounds * r(p * (1 - p))))),
        slips=[
            Slip("variance", z * variance, _("Take the square root of the variance first.")),
            Slip("one deviation", reach / z, _("That is one standard deviation: about 68%.")),
            Slip("whole width", 2 * reach, _("That is the whole width, and d is half of it.")),
            Slip("upper end", mean + reach, _("That is the upper end, not its distance d.")),
        ],
        hint=_("The number of wins is binomial, with variance np(1 − p)."),
        solution=_(
            "The variance is {variance}, so d = {reach}. Expect {mean} wins, give or take that."
        ).format(
            variance=f"{number(rounds)} × {number(p, 2)} × {number(1 - p, 2)} "
            f"= {number(variance, 2)}",
            reach=f"{number(z, 2)} × √{number(variance, 2)} ≈ {decimal(reach)}",
            mean=number(mean, int(mean.denominator > 1)),
        ),
    )


@exercise("14.5", needs_computer=True, rounds=range(2_000, 20_001, 500))
def ahead_at_six_to_five(rounds: int = 10_000) -> Question:
    def edge_at(rules: Rules) -> float:
        return float(bj.house_edge(rules, bj.basic_strategy(rules)))

    def ahead(edge: float) -> float:
        return 1 - NormalDist(-edge * rounds, float(SPREAD) * math.sqrt(rounds)).cdf(0)

    edge = edge_at(Rules(blackjack_pays=Fraction(6, 5)))
    return Question(
        text=_(
            "Challenge. A six-deck table pays 6 to 5 for a blackjack, and shuffles before every "
            "round. You play {rounds} rounds of basic strategy at the same bet. Take a round's "
            "standard deviation to be {spread} bets. By the central limit theorem, what is the "
            "probability that you end ahead?"
        ).format(rounds=number(rounds), spread=number(SPREAD, 2)),
        kind=Kind.PROBABILITY,
        answer=ahead(edge),
        working=lambda r: r(
            AREA(r(-r(r(edge) * rounds) / r(SPREAD * r(math.sqrt(rounds))), places=2)), places=3
        ),
        within=Fraction(1, 1000),
        slips=[
            Slip(
                "three to two",
                ahead(edge_at(Rules())),
                _("That is for a table that pays 3 to 2. Find the edge of this one."),
            ),
            Slip(
                "no root",
                ahead(edge / math.sqrt(rounds)),
                _("Variances add, so the total's standard deviation grows like √n, not like n."),
            ),
            Slip(
                "one split",
                ahead(edge_at(Rules(blackjack_pays=Fraction(6, 5), max_hands=2))),
                _(
                    "That is for a table that allows only one split. This one allows the usual "
                    "splits."
                ),
            ),
        ],
        hint=_("Get the exact edge from house_edge. The total has mean nμ and variance nσ²."),
        solution=_(
            "The edge is {edge}, and the total is close to normal.\n{code}\nThis gives {answer}."
        ).format(
            edge=percent(edge),
            code=code(
                'rules = bj.Rules(blackjack_pays="6:5")',
                "edge = bj.house_edge(rules, bj.basic_strategy(rules))",
                f"total = NormalDist(-edge * {rounds}, {float(SPREAD)} * {rounds}**0.5)",
                "1 - total.cdf(0)",
            ),
            answer=decimal(ahead(edge)),
        ),
    )


@exercise("14.6", needs_computer=True, rounds=range(20, 81, 2), prize=[25, 29, 35])
def side_bet(rounds: int = 40, prize: int = 25) -> Question:
    law = {prize: 0.02, 3: 0.05, -1: 0.93}
    ahead = level = 0.0
    for big in range(rounds + 1):
        for small in range(rounds - big + 1):
            lost = rounds - big - small
            paths = math.comb(rounds, big) * math.comb(rounds - big, small)
            chance = paths * law[prize] ** big * law[3] ** small * law[-1] ** lost
            ahead += chance * (prize * big + 3 * small > lost)
            level += chance * (prize * big + 3 * small == lost)
    mean = sum(profit * p for profit, p in law.items())
    variance = sum((profit - mean) ** 2 * p for profit, p in law.items())
    by_curve = AREA(mean * math.sqrt(rounds / variance))
    # A slip is named only where three digits tell it from the answer.
    slips = [
        Slip("level counted", ahead + level, _("A total of exactly 0 is not ahead.")),
        Slip(
            "normal curve",
            by_curve,
            _("That is the normal curve's answer. So lopsided a game needs the exact law."),
        ),
    ]
    return Question(
        text=_(
            "Challenge. A side bet wins {prize} chips with probability {rare}, wins 3 chips with "
            "probability {less_rare}, and otherwise loses 1 chip. You make it in {rounds} "
            "independent rounds. What is the exact probability that it leaves you ahead?"
        ).format(
            prize=prize, rare=number(law[prize], 2), less_rare=number(law[3], 2), rounds=rounds
        ),
        kind=Kind.PROBABILITY,
        answer=ahead,
        slips=[slip for slip in slips if abs(float(slip.value) - ahead) > 0.001],
        hint=_("Write the law of one bet as a dictionary, and give it to after(n, law)."),
        solution=_(
            "Add up the rounds, then the chances of the totals above 0.\n{code}\nThis gives "
            "{answer}, where the normal curve says {curve}."
        ).format(
            code=code(
                f"totals = after({rounds}, {law})",
                "sum(p for total, p in totals.items() if total > 0)",
            ),
            answer=decimal(ahead),
            curve=decimal(by_curve),
        ),
    )


@exercise("14.7", one_in=[4, 5, 500, 1000], rounds=[200, 300, 400], people=[5000, 10_000, 20_000])
def bell_or_not(one_in: int = 500, rounds: int = 200, people: int = 10_000) -> Question:
    wins = Fraction(rounds, one_in)
    choices = {
        "too few": _("No: these rounds are too few for so lopsided a bet"),
        "crowd": _("Yes: with so many people, any chart becomes a bell"),
        "spikes": _("No: only bell-shaped rounds can add up to a bell"),
        "enough": _("Yes: these rounds are enough for a bet like this one"),
        "thirty": _("Yes: a total of thirty rounds or more is always a bell"),
    }
    answer, other = ("enough", "too few") if wins >= 10 else ("too few", "enough")
    return Question(
        text=_(
            "A side bet wins {prize} chips with probability {chance}, and otherwise loses 1 chip. "
            "Each of {people} people makes it in {rounds} independent rounds. You draw a bar chart "
            "of their totals. Will it be close to a normal curve, and why?"
        ).format(
            prize=one_in - 2,
            chance=frac(1, number(one_in)),
            people=number(people),
            rounds=rounds,
        ),
        kind=Kind.CHOICE,
        answer=answer,
        choices=choices,
        slips=[
            Slip(
                "data make a bell",
                "crowd",
                _("More people only draw the law of a total more clearly, whatever its shape."),
            ),
            Slip(
                "bell needs a bell",
                "spikes",
                _("Rounds of this shape do add up to a bell, if there are enough of them."),
            ),
            Slip(
                "thirty is enough",
                "thirty",
                _("No number of rounds is enough for every law. A rare prize needs far more."),
            ),
            Slip(
                "wins not counted",
                other,
                _("Work out how many wins one person expects. The rule of thumb asks for 10."),
            ),
        ],
        hint=_("A person's total is fixed by the number of wins, which is binomial."),
        solution=_(
            "A total has the shape of the binomial number of wins. The rule of thumb asks for at "
            "least 10 expected wins and 10 expected losses. Here they are {wins} and {losses}.\n"
            "{answer}."
        ).format(
            wins=number(wins, int(wins < 10)),
            losses=number(rounds - wins, int(wins < 10)),
            answer=choices[answer],
        ),
    )
