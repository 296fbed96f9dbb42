"""Exercises on sums of independent rounds, Chebyshev's inequality and large numbers."""

import math
from fractions import Fraction

from ..exercises.question import Kind, Question, Slip
from ..exercises.text import decimal, frac, power, result
from ..exercises.variants import exercise
from ..i18n import N_, _
from ..numerals import money, number, percent
from . import slips

TITLE = N_("When is the casino sure?")
TAUGHT = {
    2: {
        "equal bets": N_("Bets taken as equal"),
        "bets not squared": N_("The bet not squared"),
    },
    3: {
        "no root": N_("The square root forgotten"),
        "mean": N_("The mean for the total"),
    },
    5: {
        "evens out": N_("Luck expected to even out"),
        "past forgotten": N_("Past losses forgotten"),
        "no edge": N_("The edge forgotten"),
        "edge reversed": N_("The edge given to the player"),
        "gap not squared": N_("The distance not squared"),
        "variance squared": N_("The variance squared"),
        "one error": N_("One standard error for two"),
        "bound as chance": N_("A bound taken for the probability"),
        "bound reversed": N_("The inequality reversed"),
        "bound unused": N_("A bound that applies not used"),
    },
    6: {
        "not squared": N_("The root of n for n"),
        "two not squared": N_("The 2 not squared"),
    },
}
SPREAD = Fraction("1.15")  # A round's standard deviation, as the questions state it.


@exercise("10.2", down=range(100, 301, 50), bet=[5, 10, 20], more=[300, 400, 600, 800])
def losses_stay(down: int = 200, bet: int = 10, more: int = 600) -> Question:
    edge = Fraction("0.004")
    cost = edge * bet * more
    return Question(
        text=_(
            "You are down {down}, and decide to play {more} more rounds at {bet} each “to let it "
            "even out”. Every round has a fresh shoe, and the house edge is {edge}. What is your "
            "expected profit for the whole visit? A loss is negative."
        ).format(down=money(down), more=more, bet=money(bet), edge=percent(edge, 1)),
        kind=Kind.MONEY,
        answer=-down - cost,
        slips=[
            Slip("evens out", Fraction(0), _("The cards do not know that you are behind.")),
            Slip(
                "past forgotten",
                -cost,
                _("That is for the new rounds alone. The money already lost stays lost."),
            ),
            Slip("no edge", Fraction(-down), _("The new rounds have an expected cost too.")),
            Slip("edge reversed", cost - down, _("The edge is the house's, not yours.")),
            slips.percent_as_number(-down - 100 * cost),
        ],
        hint=_("The past is known, and the new rounds are independent of it."),
        solution=_(
            "The new rounds are expected to cost {more} × {bet} × {edge} = {cost}, whatever came "
            "before. With the {down} already lost, the expected profit is {answer}."
        ).format(
            more=more,
            bet=money(bet),
            edge=percent(edge, 1),
            cost=money(cost),
            down=money(down),
            answer=money(-down - cost),
        ),
    )


@exercise("10.4", points=[1, 2, 4, 5], risk=[1, 2, 5, 10], variance=["1.2", "1.3", "1.4"])
def chebyshev(points: int = 2, risk: int = 5, variance: str = "1.3") -> Question:
    gap, chance, var = Fraction(points, 100), Fraction(risk, 100), Fraction(variance)
    rounds = Fraction(math.ceil(var / (chance * gap**2)))
    return Question(
        text=_(
            "Rounds are independent, and the profit of each has variance {variance}. You want a "
            "chance of at most {risk} that the mean profit misses its expected value by {gap} or "
            "more. What is the least number of rounds for which Chebyshev's inequality promises "
            "that?"
        ).format(variance=number(var, 1), risk=percent(chance, 0), gap=number(gap, 2)),
        kind=Kind.COUNT,
        answer=rounds,
        rounded_up=True,
        units=["rounds"],
        slips=[
            Slip(
                "gap not squared",
                Fraction(math.ceil(var / (chance * gap))),
                _("The distance from the expected value is squared in the inequality."),
            ),
            Slip(
                "variance squared",
                Fraction(math.ceil(var**2 / (chance * gap**2))),
                _("The variance is already the square of the standard deviation."),
            ),
            slips.percent_as_number(Fraction(math.ceil(var / (risk * gap**2)))),
        ],
        hint=_("The bound is σ² / (n ε²). Set it equal to the risk, and solve for n."),
        solution=_("The bound σ² / (n ε²) is at most {risk} once n is at least {rounds}.").format(
            risk=number(chance, 2),
            rounds=frac(number(var, 1), f"{number(chance, 2)} × {power(number(gap, 2), 2)}")
            + f" {result(rounds)}",
        ),
    )


@exercise("10.6", root=[8, 9, 12, 15, 20, 25, 30, 40], bet=[2, 5, 10, 15, 20, 25, 50])
def spread_of_a_total(root: int = 20, bet: int = 5) -> Question:
    rounds, one = root**2, SPREAD * bet
    return Question(
        text=_(
            "You play {rounds} independent rounds at {bet} each. A round's profit has a standard "
            "deviation of {spread} bets. What is the standard deviation of your total profit, in "
            "dollars?"
        ).format(rounds=number(rounds), bet=money(bet), spread=number(SPREAD, 2)),
        kind=Kind.MONEY,
        answer=one * root,
        working=lambda r: r(r(one) * root / bet) * bet,  # In dollars first, or in bets first.
        slips=[
            Slip(
                "no root",
                one * rounds,
                _("Variances add, so the total's standard deviation grows like √n, not like n."),
            ),
            Slip("mean", one / root, _("That is for the mean profit a round, not for the total.")),
            Slip("variance", one**2 * rounds, _("That is the variance. Take its square root.")),
            Slip("in bets", SPREAD * root, _("That is in bets. Turn it into dollars.")),
        ],
        hint=_("Find one round's standard deviation in dollars. Then add variances."),
        solution=_(
            "One round has a standard deviation of {one}. The variances add, so the total has "
            "{total}."
        ).format(
            one=f"{number(SPREAD, 2)} × {money(bet)} = {money(one)}",
            total=f"{money(one)} × √{number(rounds)} = {money(one * root)}",
        ),
    )


@exercise(
    "10.7", spread=["0.9", "1.1", "1.2", "1.3", "1.5"], per=[20, 25, 40, 50, 100, 125, 200, 250]
)
def rounds_for_a_margin(spread: str = "1.2", per: int = 100) -> Question:
    sigma, margin = Fraction(spread), Fraction(1, per)
    root = 2 * sigma / margin
    return Question(
        text=_(
            "A new game has a standard deviation of {spread} bets a round. You will simulate "
            "independent rounds, and report their mean profit, give or take two standard errors. "
            "How many rounds make that “give or take {margin} bets”?"
        ).format(spread=number(sigma, 1), margin=number(margin, 3)),
        kind=Kind.COUNT,
        answer=root**2,
        units=["rounds"],
        slips=[
            Slip("not squared", root, _("That is √n. Square it.")),
            Slip(
                "one error",
                Fraction(math.ceil(root**2 / 4)),
                _("That makes one standard error equal to the margin. The margin is two of them."),
            ),
            Slip(
                "two not squared",
                Fraction(math.ceil(root**2 / 2)),
                _("When you square the equation, square the 2 as well."),
            ),
        ],
        hint=_("The standard error is σ/√n. Set twice that equal to the margin."),
        solution=_("From 2σ/√n = {margin} we get √n = {root}, so n = {rounds}.").format(
            margin=number(margin, 3),
            root=f"{frac(f'2 × {number(sigma, 1)}', number(margin, 3))} = {number(root)}",
            rounds=number(root**2),
        ),
    )


@exercise("10.8", millions=[1, 2, 3], few=[100, 200, 300, 400, 500], large=[2000, 3000, 4000, 5000])
def high_roller(millions: int = 1, few: int = 400, large: int = 5000) -> Question:
    many, small, edge, variance = millions * 10**6, 10, Fraction("0.02"), Fraction("1.3")
    gain = edge * (many * small + few * large)
    total = variance * (many * small**2 + few * large**2)
    return Question(
        text=_(
            "Challenge. In a month, a casino deals {many} rounds at {small}, and {few} rounds at "
            "{large} to one rich visitor. All are independent. For a bet of 1, the casino's profit "
            "on a round has expected value {edge} and variance {variance}. What upper bound does "
            "Chebyshev's inequality give for the chance that the casino does not end the month "
            "ahead?"
        ).format(
            many=number(many),
            small=money(small),
            few=few,
            large=money(large),
            edge=number(edge, 2),
            variance=number(variance, 1),
        ),
        kind=Kind.PROBABILITY,
        answer=total / gain**2,
        # The longest way round: the bound is (1/k)², at k standard deviations.
        working=lambda r: r(1 / r(r(gain) / r(math.sqrt(r(total))))) ** 2,
        slips=[
            Slip(
                "equal bets",
                variance / ((many + few) * edge**2),
                _("That is for equal bets. Work with the total in dollars."),
            ),
            Slip(
                "bets not squared",
                variance / (edge * gain),
                _("A bet ten times as large has a hundred times the variance."),
            ),
            Slip(
                "deviations added",
                float(variance / gain**2) * (small * many**0.5 + large * few**0.5) ** 2,
                _("Add the two groups' variances, not their standard deviations."),
            ),
            Slip(
                "small bets left out",
                variance * few * large**2 / gain**2,
                _("The small bets add to the variance too, though not by much."),
            ),
        ],
        hint=_(
            "To end at 0 or below, the total must miss its expected value by all of that value."
        ),
        solution=_(
            "In dollars, the total has expected value {gain}, and variance {total}.\nThe bound is "
            "the variance over the square of the expected value, about {bound}. Without the "
            "visitor it would be {without}: a few large bets bring most of the risk."
        ).format(
            gain=f"{number(edge, 2)} × ({number(many)} × {small} + {few} × {number(large)}) "
            f"= {number(gain)}",
            total=f"{number(variance, 1)} × ({number(many)} × {power(small, 2)} + {few} × "
            f"{power(number(large), 2)}) = {number(total)}",
            bound=decimal(total / gain**2),
            without=decimal(variance / (many * edge**2), 3),
        ),
    )


@exercise(
    "10.9",
    rounds=[2000, 2600, 4000, 5200, 10_400],
    about=["mean", "total", "narrow total"],
    near=[False, True],
)
def reading_the_bound(rounds: int = 2600, about: str = "mean", near: bool = True) -> Question:
    variance, gap = Fraction("1.3"), Fraction("0.05")
    bound = variance / (rounds * gap**2)
    distance = {"mean": gap, "total": rounds * gap, "narrow total": rounds * gap / 10}[about]
    figure = percent(1 - bound if near else bound, 0)
    choices = {
        "at most": _("The chance is at most {figure}").format(figure=figure),
        "equal": _("The chance is equal to {figure}").format(figure=figure),
        "at least": _("The chance is at least {figure}").format(figure=figure),
        "nothing": _("It sets no limit on that chance"),
    }
    if near:
        event = _("{profit} ends less than {distance} bets from its expected value")
    else:
        event = _("{profit} ends {distance} bets or more from its expected value")
    limit, reverse = ("at least", "at most") if near else ("at most", "at least")
    if about == "narrow total":
        answer = "nothing"
        slip = Slip("mean", limit, _("A small gap in the mean is n times as large in the total."))
        last = _("A smaller distance is another event, which this calculation leaves open.")
    else:
        answer, last = limit, f"{choices[limit]}."
        slip = Slip(
            "bound unused",
            "nothing",
            _("It does set a limit. Write the event in terms of the mean, which is total ÷ n."),
        )
    return Question(
        text=_(
            "You will play {rounds} independent rounds, each with variance {variance}. For "
            "Chebyshev's inequality with ε = {gap}, you work out σ² / (n ε²) = {bound}. What does "
            "this calculation say about the chance that {event}?"
        ).format(
            rounds=number(rounds),
            variance=number(variance, 1),
            gap=number(gap, 2),
            bound=percent(bound, 0),
            event=event.format(
                profit=_("your mean profit") if about == "mean" else _("your total profit"),
                distance=number(distance, 2 if about == "mean" else 0),
            ),
        ),
        kind=Kind.CHOICE,
        answer=answer,
        choices=choices,
        slips=[
            slip,
            Slip(
                "bound as chance",
                "equal",
                _("The inequality gives only a bound. The chance itself may be far from it."),
            ),
            Slip(
                "bound reversed",
                reverse,
                _("The inequality puts a ceiling on a miss, and so a floor under staying near."),
            ),
        ],
        hint=_("Write down the event that the inequality is about. Compare it with this one."),
        solution=_(
            "The mean misses by {gap} or more exactly when the total misses by {wide} or more. "
            "That has a chance of at most {bound}, so staying nearer has at least {rest}.\n{last}"
        ).format(
            gap=number(gap, 2),
            wide=number(rounds * gap),
            bound=percent(bound, 0),
            rest=percent(1 - bound, 0),
            last=last,
        ),
    )
