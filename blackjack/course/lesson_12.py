"""Exercises on counting cards: effects of removal, regression, correlation and risk."""

import statistics
from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations
from random import Random

import blackjack as bj

from .. import RANKS, Rules
from ..exercises.question import Kind, Question, Slip
from ..exercises.text import cards, code, decimal, frac, result, table
from ..exercises.variants import UnsuitableError, exercise
from ..game.cards import VALUES, rank
from ..i18n import N_, _
from ..numerals import number, percent, rounded
from .pools import DECK

TITLE = N_("Does counting work?")
TAUGHT = {
    2: {
        "slope": N_("The slope given instead"),
        "middle point": N_("The line misses the mean point"),
        "cause": N_("A correlation taken for a cause"),
        "strength misread": N_("A correlation's strength misread"),
        "correlation as slope": N_("The correlation for the slope"),
        "no link": N_("A link ruled out by a correlation"),
    },
    3: {
        "value counted once": N_("A repeated card counted once"),
        "effects subtracted": N_("Effects subtracted"),
    },
    4: {
        "running count": N_("The running count for the true count"),
        "tags reversed": N_("The tags reversed"),
        "one ten": N_("The tens counted once"),
        "squared": N_("The correlation squared"),
        "covariance": N_("The covariance for the correlation"),
        "variances": N_("Divided by the variances"),
    },
    6: {
        "flat": N_("The larger bets forgotten"),
        "same edge": N_("One edge for every count"),
        "good rounds only": N_("Only the good rounds"),
        "one round": N_("One round for a hundred"),
    },
}
ONE_DECK = Rules(decks=1)
SUIT = [rank(card) for card in VALUES]  # Thirteen cards, four of them tens.


def some_cards(random: Random) -> str:
    """A pool: six cards from one deck."""
    return " ".join(random.sample(DECK, 6))


def _sum(terms: Iterable[str]) -> str:
    return " + ".join(terms).replace("+ −", "− ")


@exercise("12.1", seen=some_cards, before=range(3, 10), left=[78, 104, 130, 156, 208])
def true_count(seen: str = "5 K 3 8 2 6", before: int = 4, left: int = 130) -> Question:
    tags = [bj.HI_LO[rank(card)] for card in seen.split()]
    running, decks = Fraction(before + sum(tags)), Fraction(left, 52)
    if running in (0, before):
        raise UnsuitableError("A slip would give the right answer.")
    return Question(
        text=_(
            "Hi-Lo tags 2 to 6 as +1, 7 to 9 as 0, and tens and aces as −1. The running count is "
            "{before}. The next round shows {seen}, which leaves {left} cards in the shoe. What is "
            "the true count now?"
        ).format(before=number(before, signed=True), seen=cards(seen), left=left),
        kind=Kind.NUMBER,
        answer=running / decks,
        units=["points", "a deck"],
        slips=[
            Slip(
                "running count", running, _("That is the running count. Divide by the decks left.")
            ),
            Slip("cards for decks", running / left, _("Divide by the decks left, not the cards.")),
            Slip(
                "tags reversed",
                (2 * before - running) / decks,
                _("The tags are reversed. A low card that leaves the shoe counts +1."),
            ),
        ],
        hint=_("Add each card's tag to the running count. A deck has 52 cards."),
        solution=_(
            "The running count becomes {running}, with {decks} decks left. The true count is "
            "{true}."
        ).format(
            running=f"{_sum(map(number, [before, *tags]))} = {number(running)}",
            decks=number(decks, 1),
            true=f"{number(running)} ÷ {number(decks, 1)} {result(running / decks)}",
        ),
    )


@exercise("12.2", pair=list(combinations("234567", 2)), high=["9", "10", "A"])
def adding_effects(pair: tuple[str, str] = ("4", "5"), high: str = "10") -> Question:
    # Rounded as the table shows them, so that working from the table gives the answer exactly.
    effects = bj.effects_of_removal(ONE_DECK)
    shown = {card: rounded(effects[card], 4) for card in (*pair, high)}
    start, seen = rounded(-bj.house_edge(ONE_DECK), 4), [*pair, pair[1], high]
    terms = [start, *(shown[card] for card in seen)]
    answer = sum(terms, Fraction(0))
    return Question(
        text=_(
            "From one full deck, the best play has an expected profit of {start} of the bet. The "
            "table gives some effects of removal.\n{table}\nThe cards {seen} have gone. Add up the "
            "effects to estimate the expected profit now, as a percentage of the bet."
        ).format(
            start=percent(start),
            table=table(
                [_("Card"), *shown],
                [_("Effect"), *(percent(effect, signed=True) for effect in shown.values())],
            ),
            seen=cards(seen),
        ),
        kind=Kind.EXPECTED_VALUE,
        answer=answer,
        in_percent=True,
        slips=[
            Slip(
                "change only", answer - start, _("That is the change. Add the full deck's value.")
            ),
            Slip(
                "value counted once",
                answer - shown[pair[1]],
                _("Two cards of the same value have gone, and each has its effect."),
            ),
            Slip(
                "effects subtracted",
                2 * start - answer,
                _("An effect is already the change when the card leaves. Add it."),
            ),
        ],
        hint=_("Start from the full deck, and add one effect for each card that has gone."),
        solution=_(
            "{sum}.\nThis is an estimate: each effect was computed for a full deck, and changes a "
            "little once other cards have gone."
        ).format(sum=f"{_sum(map(percent, terms))} = {percent(answer)}"),
    )


@exercise("12.3", low=range(-30, -19, 2), middle=[-6, -5, -3], high=range(13, 22, 2))
def regression(low: int = -26, middle: int = -3, high: int = 17) -> Question:
    counts, profits = [-4, 0, 4], [Fraction(tenths, 10) for tenths in (low, middle, high)]
    mean, slope = sum(profits) / Fraction(3), (profits[2] - profits[0]) / 8
    variance = Fraction(32, 3)
    return Question(
        text=_(
            "A counter's records give these mean profits, in percent of the bet.\n{table}\n"
            "Fit the regression line to the three points. At what true count does the line "
            "cross zero?"
        ).format(
            table=table(
                [_("True count"), *(number(count, signed=True) for count in counts)],
                [_("Mean profit"), *(number(profit, 1, signed=True) for profit in profits)],
            )
        ),
        kind=Kind.NUMBER,
        answer=-mean / slope,
        working=lambda r: -r(mean) / r(r(slope * variance) / r(variance)),
        units=["points"],
        slips=[
            Slip("slope", slope, _("That is the slope. Now find where the line reaches zero.")),
            Slip(
                "middle point",
                -profits[1] / slope,
                _("The line goes through the mean point, not the table's middle point."),
            ),
        ],
        hint=_("The slope is Cov(x, y) / Var(x). The line goes through the mean point."),
        solution=_(
            "The counts have mean 0, so the slope is Σxy / Σx² = {slope}. The profits have mean "
            "{mean}, which is the line's height at 0. So it crosses zero at {zero}."
        ).format(
            slope=f"{frac(number(32 * slope, 1), 32)} {result(slope)}",
            mean=frac(mean),
            zero=f"{frac(-mean)} ÷ {frac(slope)} {result(-mean / slope)}",
        ),
    )


@exercise("12.4", needs_computer=True, low=list(combinations("23456789", 4)))
def another_count(low: tuple[str, ...] = ("3", "4", "5", "6")) -> Question:
    effects = bj.effects_of_removal(ONE_DECK)

    def correlation(values: list[str]) -> float:
        tags = [(card in low) - (card == "10") for card in values]
        return statistics.correlation(tags, [float(effects[card]) for card in values])

    return Question(
        text=_(
            "Another count tags {low} as +1, every ten as −1, and the rest as 0. Over the thirteen "
            "cards of a suit, what is the correlation between these tags and the effects of "
            "removal for one deck?"
        ).format(low=cards(low))
        + " "
        + _("Compute the effects: a chart rounds them too much."),
        kind=Kind.NUMBER,
        answer=correlation(SUIT),
        # Six decks' effects take seconds, too long for a slip. For other tags they come nearer.
        digits=None if low == ("3", "4", "5", "6") else 5,
        slips=[
            Slip(
                "one ten",
                correlation(list(RANKS)),
                _("That counts the tens once. A suit has four: 10, J, Q and K."),
            ),
            Slip("squared", correlation(SUIT) ** 2, _("That is the square of the correlation.")),
        ],
        hint=_("Make a new list of thirteen tags, and reuse the lesson's effects."),
        solution=_("Give each of the thirteen cards its tag.\n{code}\nThis gives {answer}.").format(
            code=code(
                'suit = [*bj.RANKS, "10", "10", "10"]',
                "effect = bj.effects_of_removal(bj.Rules(decks=1))[suit]",
                f'tag = [(c in {list(low)}) - (c == "10") for c in suit]',
                "np.corrcoef(tag, effect)[0, 1]",
            ),
            answer=decimal(correlation(SUIT)),
        ),
    )


def some_scores(random: Random) -> tuple[int, ...]:
    """A pool: five different whole numbers, whose mean is whole too."""
    while sum(scores := random.sample(range(1, 13), 5)) % 5:
        pass
    return tuple(scores)


@exercise("12.6", errors=some_scores)
def correlation_by_hand(errors: tuple[int, ...] = (9, 10, 5, 2, 4)) -> Question:
    hours, mean = range(1, 6), sum(errors) // 5
    xy = sum((x - 3) * (y - mean) for x, y in zip(hours, errors, strict=True))
    xx, yy = 10, sum((y - mean) ** 2 for y in errors)
    answer = xy / (xx * yy) ** 0.5
    if not 0.3 < -answer < 0.99:
        raise UnsuitableError("Practice should help, and the points should not lie on a line.")
    return Question(
        text=_(
            "Five students practise counting cards, and then take a test.\n{table}\nWhat is the "
            "correlation between the hours and the mistakes?"
        ).format(table=table([_("Hours of practice"), *hours], [_("Mistakes made"), *errors])),
        kind=Kind.NUMBER,
        answer=answer,
        working=lambda r: xy / 5 / r(r(2**0.5) * r((yy / 5) ** 0.5)),
        slips=[
            Slip(
                "covariance",
                Fraction(xy, 5),
                _("That is the covariance. Divide it by both standard deviations."),
            ),
            Slip("slope", Fraction(xy, xx), _("That is the slope of the regression line.")),
            Slip(
                "variances",
                Fraction(5 * xy, xx * yy),
                _("Divide by the standard deviations, not by the variances."),
            ),
            Slip("sign", -answer, _("Keep the signs of the deviations when you multiply them.")),
        ],
        hint=_("Write each row as deviations from its mean. Then multiply them, and square them."),
        solution=_(
            "The means are 3 and {mean}. The covariance is {covariance}, and the variances are 2 "
            "and {variance}. So the correlation is {answer}."
        ).format(
            mean=mean,
            covariance=number(xy / 5, 1),
            variance=number(yy / 5, 1),
            answer=f"{number(xy / 5, 1)} ÷ √(2 × {number(yy / 5, 1)}) {result(answer)}",
        ),
    )


@exercise("12.7", good=[8, 10, 12, 14], best=[3, 4, 5, 6], raised=[3, 4, 5], top=[8, 10, 12])
def counters_gain(good: int = 10, best: int = 5, raised: int = 4, top: int = 8) -> Question:
    counts, bets = [-4, -2, 0, 2, 4], [1, 1, 1, raised, top]
    rounds = [best, good, 100 - 2 * (good + best), good, best]
    height, slope = Fraction("-0.004"), Fraction("0.005")
    profits = [height + slope * count for count in counts]
    staked = [n * bet for n, bet in zip(rounds, bets, strict=True)]
    answer = sum((s * profit for s, profit in zip(staked, profits, strict=True)), Fraction(0))
    if not answer:
        raise UnsuitableError("The counter should gain or lose.")
    return Question(
        text=_(
            "Challenge. In a simple model, your expected profit is {height} of your bet at a true "
            "count of 0, and rises by {slope} of the bet for each point. The table gives a "
            "counter's bets, and how often each count comes up.\n{table}\nWhat is the expected "
            "profit of 100 rounds, in units?"
        ).format(
            height=percent(height, 1),
            slope=percent(slope, 1),
            table=table(
                [_("True count"), *(number(count, signed=True) for count in counts)],
                [_("Rounds in 100"), *rounds],
                [_("Bet, in units"), *bets],
            ),
        ),
        kind=Kind.NUMBER,
        answer=answer,
        units=["bets", "100 rounds"],
        slips=[
            Slip("flat", 100 * height, _("That is for flat bets. Weigh each count by its bet.")),
            Slip(
                "same edge",
                height * sum(staked),
                _("The edge is not the same in every round here. Find it for each count."),
            ),
            Slip(
                "good rounds only",
                staked[3] * profits[3] + staked[4] * profits[4],
                _("The counter plays the bad rounds too, and they cost money."),
            ),
            Slip("one round", answer / 100, _("That is for one round, not for a hundred.")),
        ],
        hint=_("For each count, multiply the rounds, the bet and the expected profit of one unit."),
        solution=_(
            "Multiply the units bet at each count by the expected profit there:\n{sum}."
        ).format(
            sum=" + ".join(
                f"{s} × ({percent(profit, 1)})" for s, profit in zip(staked, profits, strict=True)
            )
            + f" = {number(answer, 3)}"
        ),
    )


@exercise("12.8", hundredths=[-92, -88, -85, -3, -2, -1, 1, 2, 3, 4, 86, 91])
def reading_a_correlation(hundredths: int = -87) -> Question:
    rho = Fraction(hundredths, 100)
    strong = abs(rho) > Fraction(1, 2)
    choices = {
        "cause": _("Keeping a visitor longer in the bar would change Y"),
        "no line": _("A line in X predicts Y hardly better than Y's mean"),
        "slope": _("The regression line of Y on X has a slope of {rho}").format(rho=number(rho, 2)),
        "line": _("A line in X predicts Y much better than Y's mean"),
        "unrelated": _("No curve in X predicts Y much better than Y's mean"),
    }
    answer, other = ("line", "no line") if strong else ("no line", "line")
    return Question(
        text=_(
            "For thousands of visitors, a casino notes X, the minutes spent in the bar, and Y, the "
            "dollars bet. Suppose that the correlation is {rho}, and that you have not seen the "
            "points. Which conclusion follows?"
        ).format(rho=number(rho, 2)),
        kind=Kind.CHOICE,
        answer=answer,
        choices=choices,
        slips=[
            Slip(
                "cause",
                "cause",
                _("A correlation does not show a cause. Something else may move both X and Y."),
            ),
            Slip(
                "strength misread",
                other,
                _("The sign gives the line's direction. The size says how well it fits."),
            ),
            Slip(
                "correlation as slope",
                "slope",
                _("The slope depends on the units of X and Y. The correlation has no unit."),
            ),
            Slip(
                "no link",
                "unrelated",
                _("So far from 0, a correlation of either sign means that X helps a lot.")
                if strong
                else _("Correlation tests only a straight line. Points on a U can have none."),
            ),
        ],
        hint=_("A correlation measures one thing. What is it?"),
        solution=_(
            "A correlation says how well a straight line fits: well near −1 or 1, and badly near "
            "0. It shows no cause, rules out no curve, and is not the slope.\n{answer}."
        ).format(answer=choices[answer]),
    )
