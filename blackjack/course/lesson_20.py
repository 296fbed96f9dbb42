"""Exercises on betting a share of a bankroll: its mean, its growth rate and Kelly's fraction."""

import math
from collections.abc import Mapping
from fractions import Fraction

from ..exercises.question import Kind, Question, Slip
from ..exercises.text import code, decimal, power, table
from ..exercises.variants import UnsuitableError, exercise
from ..i18n import N_, _
from ..numerals import money, number, percent

TITLE = N_("How much should I bet?")
TAUGHT = {
    2: {
        "factors added": N_("Factors added, not multiplied"),
        "loss undoes win": N_("A loss taken to cancel a win"),
        "profit for bankroll": N_("The profit for the bankroll"),
    },
    3: {
        "typical for mean": N_("The typical value for the mean"),
        "mean for typical": N_("The mean for the typical value"),
        "whole bankroll bet": N_("The share bet forgotten"),
        "logarithm of the mean": N_("The logarithm of the mean"),
        "base ten": N_("Base 10 for base e"),
        "sign of growth": N_("The sign of the growth rate"),
        "ruin in any game": N_("Ruin taken as sure in any game"),
    },
    4: {
        "one bet at most": N_("The loss of two bets forgotten"),
        "edge for share": N_("The edge for the best share"),
        "largest share": N_("The largest share for the best"),
    },
}
Law = Mapping[int, float]  # The chance of each profit, in bets.


def _growth(share: float, law: Law) -> float:
    return sum(p * math.log(1 + share * x) for x, p in law.items())


def _edge(law: Law) -> float:
    return sum(p * x for x, p in law.items())


def _law(win: int, double: int = 0) -> Law:
    """From the percentages of rounds that win one bet, and that lose two."""
    percentages = {1: win, -1: 100 - win - double, -2: double}
    return {profit: count / 100 for profit, count in percentages.items() if count}


def _coin(win: int) -> str:
    return _(
        "In an imaginary game, each toss of a coin wins your bet with probability {chance}, and "
        "otherwise loses it. The tosses are independent."
    ).format(chance=number(win / 100, 2))


def _game(law: Law) -> str:
    return _("The rounds of an imaginary game are independent, with these profits in bets.") + (
        "\n"
        + table(
            [_("Profit"), *map(number, law)],
            [_("Probability"), *(number(p, 2) for p in law.values())],
        )
    )


@exercise("20.1", start=[100, 200, 500], share=[20, 30, 40, 60], wins=[3, 4, 5, 6], losses=[2, 3])
def wins_and_losses(start: int = 200, share: int = 40, wins: int = 5, losses: int = 3) -> Question:
    f = Fraction(share, 100)
    up, down = 1 + f, 1 - f
    answer = start * up**wins * down**losses
    return Question(
        text=_(
            "You start with {start}, and always bet {share} of what you have. You win {wins} "
            "rounds, each paying 1 to 1, and lose {losses}. How much do you have now?"
        ).format(start=money(start), share=percent(f, 0), wins=wins, losses=losses),
        kind=Kind.MONEY,
        answer=answer,
        working=lambda r: start * r(r(up**wins) * r(down**losses)),
        slips=[
            Slip(
                "factors added",
                start * (1 + f * (wins - losses)),
                _("A win and a loss do not cancel: the bet changes with the bankroll."),
            ),
            Slip(
                "loss undoes win",
                start * up ** (wins - losses),
                _("A loss multiplies by 1 − f, which does more than undo a win's 1 + f."),
            ),
            Slip(
                "profit for bankroll",
                answer - start,
                _("That is your profit. The question asks for the whole bankroll."),
            ),
        ],
        hint=_("By what does a win multiply your bankroll? And a loss?"),
        solution=_(
            "Each round multiplies the bankroll, and the order does not matter:\n{product}."
        ).format(
            product=f"{money(start)} × {power(number(up, 1), wins)} × "
            f"{power(number(down, 1), losses)} ≈ {money(answer)}"
        ),
    )


@exercise("20.2", win=[55, 60, 65, 70], share=[20, 30, 40, 50, 60], tosses=[8, 10, 12, 15, 20])
def expected_bankroll(win: int = 65, share: int = 50, tosses: int = 10) -> Question:
    f, edge = Fraction(share, 100), Fraction(2 * win - 100, 100)
    factor = 1 + f * edge
    answer = 100 * factor**tosses
    return Question(
        text=_(
            "{coin} You start with {start}, and always bet {share} of what you have. What is your "
            "expected bankroll after {tosses} tosses?"
        ).format(coin=_coin(win), start=money(100), share=percent(f, 0), tosses=tosses),
        kind=Kind.MONEY,
        answer=answer,
        working=lambda r: 100 * r(factor**tosses),
        slips=[
            Slip(
                "typical for mean",
                100 * math.exp(tosses * _growth(share / 100, _law(win))),
                _("That is the typical bankroll. The luckiest players pull the mean above it."),
            ),
            Slip(
                "factors added",
                100 * (1 + tosses * f * edge),
                _("That is for a bet that never changes. Here each round multiplies the bankroll."),
            ),
            Slip(
                "whole bankroll bet",
                100 * (1 + edge) ** tosses,
                _("That is for a player who bets everything on each toss."),
            ),
        ],
        hint=_("Find the expected profit of a bet of 1. By what does a toss multiply the mean?"),
        solution=_(
            "A bet of 1 has an expected profit of {edge}. So each toss multiplies the mean by "
            "{factor}, and it ends at {answer}."
        ).format(
            edge=f"{number(win / 100, 2)} − {number(1 - win / 100, 2)} = {number(edge, 1)}",
            factor=f"1 + {number(f, 1)} × {number(edge, 1)} = {number(factor, 2)}",
            answer=f"{money(100)} × {power(number(factor, 2), tosses)} ≈ {money(answer)}",
        ),
    )


@exercise("20.3", win=range(58, 69, 2), double=[5, 8, 10, 12], share=[30, 35, 40, 45])
def growth_rate(win: int = 60, double: int = 10, share: int = 30) -> Question:
    f, law = share / 100, _law(win, double)
    answer = _growth(f, law)
    if abs(answer) < 0.02:  # The terms would nearly cancel, and leave only their rounding.
        raise UnsuitableError
    terms = (f"{number(p, 2)} × ln {number(1 + f * x, 2)}" for x, p in law.items())
    return Question(
        text=_(
            "{game}\nYou always bet {share} of your bankroll. What is its growth rate, the "
            "expected natural logarithm of a round's factor?"
        ).format(game=_game(law), share=percent(f, 0)),
        kind=Kind.NUMBER,
        answer=answer,
        working=lambda r: sum(r(p * r(math.log(1 + f * x)), places=3) for x, p in law.items()),
        slips=[
            Slip(
                "logarithm of the mean",
                math.log(1 + f * _edge(law)),
                _("That is the logarithm of the mean factor. Take logarithms first, then average."),
            ),
            Slip(
                "base ten",
                answer / math.log(10),
                _("That is with logarithms to base 10. Use the ln key."),
            ),
            Slip(
                "one bet at most",
                _growth(f, _law(win)),
                _("Some rounds lose two bets, and their factor is 1 − 2f."),
            ),
        ],
        hint=_("A profit of x bets multiplies the bankroll by 1 + f × x."),
        solution=_("Weight the logarithm of each factor by its probability:\n{total}.").format(
            total=f"{' + '.join(terms)} ≈ {decimal(answer)}"
        ),
    )


@exercise("20.4", win=[55, 60, 65, 70], share=[5, 10, 15, 25, 50, 75, 80, 90])
def long_run(win: int = 65, share: int = 75) -> Question:
    f, law = share / 100, _law(win)
    rate = _growth(f, law)
    choices = {
        "mean": _("Richer, as is anyone whose mean grows"),
        "grows": _("Richer, as the logarithm tends to rise"),
        "shrinks": _("Poorer, as the logarithm tends to fall"),
        "ruined": _("Poorer, as is anyone who bets for long enough"),
    }
    answer, other = ("grows", "shrinks") if rate > 0 else ("shrinks", "grows")
    return Question(
        text=_(
            "{coin} Sam always bets {share} of the bankroll, so each toss multiplies its mean by "
            "{factor}. After very many tosses, what is Sam nearly sure to be, and why?"
        ).format(coin=_coin(win), share=percent(f, 0), factor=number(1 + f * _edge(law), 3)),
        kind=Kind.CHOICE,
        answer=answer,
        choices=choices,
        slips=[
            Slip(
                "mean for typical",
                "mean",
                _("A mean can grow while nearly everyone loses: a lucky few hold it up."),
            ),
            Slip("sign of growth", other, _("Work out the growth rate, and look at its sign.")),
            Slip(
                "ruin in any game",
                "ruined",
                _("That holds against a house edge. With this coin, it depends on the share."),
            ),
        ],
        hint=_("Which quantity is a sum of independent terms? Find the expected value of a term."),
        solution=_(
            "The growth rate is {rate}. By the law of large numbers, its sign decides.\n{answer}."
        ).format(
            rate=f"{number(law[1], 2)} × ln {number(1 + f, 2)} + {number(law[-1], 2)} × "
            f"ln {number(1 - f, 2)} ≈ {decimal(rate)}",
            answer=choices[answer],
        ),
    )


@exercise("20.5", start=[200, 300, 500, 800], share=[4, 5, 6, 8], rounds=range(200, 701, 100))
def at_the_real_table(start: int = 500, share: int = 5, rounds: int = 400) -> Question:
    # The six-deck table's growth rates, to two digits.
    rate = {4: -0.0012, 5: -0.0019, 6: -0.0026, 8: -0.0046}[share]
    edge, exponent = 0.004, rounds * rate
    answer = start * math.exp(exponent)
    return Question(
        text=_(
            "At the real table the house edge is {edge}. A player brings {start}, and always bets "
            "{share} of what is left, which gives a growth rate of {rate}. What is the typical "
            "bankroll after {rounds} rounds?"
        ).format(
            edge=percent(edge, 1),
            start=money(start),
            share=percent(share / 100, 0),
            rate=number(rate, 4),
            rounds=rounds,
        ),
        kind=Kind.MONEY,
        answer=answer,
        digits=3,
        working=lambda r: start * r(math.exp(r(exponent))),
        slips=[
            Slip(
                "mean for typical",
                start * (1 - edge * share / 100) ** rounds,
                _("That is the mean. Most players end below it."),
            ),
            Slip(
                "factors added",
                start * (1 + exponent),
                _("It is the logarithm that changes by n × g. Undo it with the exponential."),
            ),
            Slip(
                "base ten",
                start * 10**exponent,
                _("The growth rate is a natural logarithm. Use e, not 10."),
            ),
        ],
        hint=_("By how much is the bankroll's logarithm expected to change in all?"),
        solution=_(
            "The logarithm is expected to change by {exponent}, which leaves {answer}. Betting "
            "nothing would have left all {start}."
        ).format(
            exponent=f"{rounds} × ({number(rate, 4)}) = {number(exponent, 2)}",
            answer=f"{money(start)} × {power('e', number(exponent, 2))} ≈ {money(answer)}",
            start=money(start),
        ),
    )


@exercise("20.6", needs_computer=True, win=range(60, 73), double=range(5, 13))
def best_share(win: int = 66, double: int = 8) -> Question:
    law = _law(win, double)
    # The growth rate's slope is 0 where 2f² − bf + edge = 0. Only the smaller root is below 1/2.
    b = 3 * law[1] - law[-1]
    answer = (b - math.sqrt(b**2 - 8 * _edge(law))) / 4
    return Question(
        text=_(
            "Challenge. {game}\nWhich share of the bankroll gives the highest growth rate?"
        ).format(game=_game(law)),
        kind=Kind.NUMBER,
        answer=answer,
        within=0.001,
        slips=[
            Slip(
                "edge for share",
                _edge(law),
                _("The best share equals the edge for a coin that pays 1 to 1, but not here."),
            ),
            Slip(
                "one bet at most",
                _edge(_law(win)),
                _("Some rounds lose two bets, and their factor is 1 − 2f."),
            ),
            Slip(
                "largest share",
                Fraction(1, 2),
                _("At that share, a single round can take everything."),
            ),
            Slip(
                "percentage",
                100 * answer,
                _("That looks like a percentage. Add the % sign, or divide by 100."),
            ),
        ],
        hint=_("Try every share below one half, in steps of a thousandth."),
        solution=_(
            "A round can lose two bets, so the share must stay below one half.\n{code}\n"
            "The best is about {answer}."
        ).format(
            code=code(
                f"game = {law}",
                "max([k / 1000 for k in range(500)], key=lambda f: growth(f, game))",
            ),
            answer=number(answer, 3),
        ),
    )
