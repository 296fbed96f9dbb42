"""Exercises on linearity, variance and covariance."""

import math
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement

import blackjack as bj

from .. import RANKS, Hand, Shoe
from ..exercises.question import Kind, Question, Slip, not_removed, usual
from ..exercises.text import cards, code, decimal, frac, power, result, shoe_of
from ..exercises.variants import UnsuitableError, exercise
from ..i18n import N_, _
from ..numerals import money, number
from . import slips
from .lesson_06 import outcome_table, printed_outcomes
from .pools import hard_hands

independent = usual(
    "independent", N_("That treats the hands as independent, but they face the same dealer.")
)
TITLE = N_("When to double or split?")
TAUGHT = {
    2: {
        "wins doubled only": N_("Only the wins doubled"),
        "factor not squared": N_("The factor not squared"),
        "mean left in": N_("The squared mean not subtracted"),
        "standard deviation": N_("The standard deviation for the variance"),
        "variance": N_("The variance for the standard deviation"),
    },
    4: {
        "one hand": N_("One hand of the two"),
        "one player": N_("One player for the whole table"),
        "one gift at most": N_("One gift at most"),
    },
    7: {
        "independent": N_("The covariance ignored"),
        "means left in": N_("The product of the means not subtracted"),
        "same result": N_("Hands assumed to end alike"),
        "small bets left out": N_("A part left out of the variance"),
        "deviations added": N_("Standard deviations added"),
        "covariance once": N_("The covariance counted once"),
        "one pair only": N_("One pair of players only"),
    },
}


def losing(sevens: int, tens: int) -> tuple[Fraction, Fraction]:
    """The chances that one hand loses, and that two do, when 11s draw a card against a ten.

    Only sevens and tens are left, so a hand loses just when it draws a 7 and the hole card is a 10.
    """
    left = sevens + tens
    one = Fraction(tens, left) * Fraction(sevens, left - 1)
    return one, one * Fraction(sevens - 1, left - 2)


@exercise("7.1", hand=hard_hands(10, 11), upcard=RANKS[:7], bet=[10, 20, 30, 50])
def mean_of_a_double(
    hand: str = "6 4", upcard: str = "8", bet: int = 20, decks: int = 6
) -> Question:
    win, push, lose = printed_outcomes(hand, upcard, "double", decks)
    answer = 2 * bet * (win - lose)
    return Question(
        text=_(
            "{shoe} You bet {bet}, get {hand} against {upcard}, and double. Here are your "
            "chances.\n{table}\nWhat is your expected profit?"
        ).format(
            shoe=shoe_of(decks),
            bet=money(bet),
            hand=cards(hand),
            upcard=cards(upcard),
            table=outcome_table(win, push, lose),
        ),
        kind=Kind.MONEY,
        answer=answer,
        slips=[
            Slip("not doubled", answer / 2, _("That is for the first bet alone. You doubled it.")),
            Slip(
                "wins doubled only",
                bet * (2 * win - lose),
                _("Doubling doubles your losses as well as your wins."),
            ),
            Slip("in bets", answer / bet, _("That is in first bets. Turn it into money.")),
        ],
        hint=_("Find the expected profit on a stake of 1. How much money is at stake?"),
        solution=_(
            "On a stake of 1 the expected profit is {win} − {lose} = {unit}. Your stake is "
            "{stake}, so by linearity you expect {stake} × {unit} = {answer}."
        ).format(
            win=number(win, 3),
            lose=number(lose, 3),
            unit=number(win - lose, 3),
            stake=money(2 * bet),
            answer=money(answer),
        ),
    )


@exercise("7.2", hand=hard_hands(10, 11), upcard=RANKS[:7])
def variance_of_a_double(hand: str = "7 4", upcard: str = "5", decks: int = 6) -> Question:
    win, push, lose = printed_outcomes(hand, upcard, "double", decks)
    single = win + lose - (win - lose) ** 2
    return Question(
        text=_(
            "{shoe} You bet 1, get {hand} against {upcard}, and double. Here are your chances.\n"
            "{table}\nWhat is the variance of your profit?"
        ).format(
            shoe=shoe_of(decks),
            hand=cards(hand),
            upcard=cards(upcard),
            table=outcome_table(win, push, lose),
        ),
        kind=Kind.NUMBER,
        answer=4 * single,
        working=lambda r: r(4 * (win + lose)) - r(4 * (win - lose) ** 2),
        units=["squared"],
        slips=[
            Slip("not doubled", single, _("That is for the first bet alone. You doubled it.")),
            Slip(
                "factor not squared",
                2 * single,
                _("Twice the stake doubles each deviation from the mean, and those are squared."),
            ),
            Slip(
                "mean left in",
                4 * (win + lose),
                _("That is the mean of the square. Subtract the square of the mean."),
            ),
            Slip(
                "standard deviation",
                2 * math.sqrt(single),
                _("That is the standard deviation. The variance is its square."),
            ),
        ],
        hint=_("Your profit is 2, 0 or −2. Find its mean, and the mean of its square."),
        solution=_(
            "The mean is 2 × {win} − 2 × {lose} = {mean}. The mean of the square is 4 × {win} + "
            "4 × {lose} = {square}. So the variance is {square} − {squared} ≈ {answer}."
        ).format(
            win=number(win, 3),
            lose=number(lose, 3),
            mean=number(2 * (win - lose), 3),
            square=number(4 * (win + lose), 3),
            squared=power(number(2 * (win - lose), 3), 2),
            answer=decimal(4 * single),
        ),
    )


@exercise("7.3", sevens=range(3, 9), tens=range(2, 8))
def covariance_by_hand(sevens: int = 3, tens: int = 2) -> Question:
    one, both = losing(sevens, tens)
    left, mean, differ = sevens + tens, 1 - 2 * one, 2 * (one - both)
    product = 1 - 2 * differ
    return Question(
        text=_(
            "Going further. You split {hand} against {upcard}, and each ace gets one card. The "
            "unseen cards, the hole card among them, are {sevens} sevens and {tens} tens. What is "
            "the covariance of the two hands' profits, X and Y, with a bet of 1 on each?"
        ).format(hand=cards("A A"), upcard=cards("10"), sevens=sevens, tens=tens),
        kind=Kind.NUMBER,
        answer=product - mean**2,
        working=lambda r: r(1 - 2 * r(differ)) - r(r(1 - 2 * r(one)) ** 2),
        units=["squared"],
        slips=[
            independent(Fraction(0)),
            Slip(
                "means left in",
                product,
                _("That is the mean of the product. Subtract the product of the means."),
            ),
            Slip(
                "same result",
                1 - mean**2,
                _("That is one hand's variance. The two hands do not always end alike."),
            ),
        ],
        hint=_(
            "A hand loses only if the hole card is a ten and it draws a seven. XY is −1 when "
            "exactly one hand loses, and 1 otherwise."
        ),
        solution=_(
            "A hand loses only if the hole card is a ten and it draws a seven: {one}. Otherwise it "
            "wins, so E(X) = E(Y) = {mean}.\nExactly one hand loses if the hole card is a ten and "
            "you draw a seven and a ten, in either order: {differ}. Then XY is −1, and otherwise "
            "it is 1, so E(XY) = {product}.\nThe covariance is {difference}."
        ).format(
            one=f"{frac(tens, left)} × {frac(sevens, left - 1)} = {frac(one)}",
            mean=frac(mean),
            differ=f"2 × {frac(one)} × {frac(tens - 1, left - 2)} = {frac(differ)}",
            product=frac(product),
            difference=f"{frac(product)} − {power(frac(mean), 2)} {result(product - mean**2)}",
        ),
    )


@cache
def split_aces(upcard: str, decks: int) -> tuple[float, float]:
    """One split ace's variance, and its covariance with the other, against a 2 to 9."""
    shoe = Shoe.full(decks).without("A A")
    unseen = shoe.without(upcard)
    mean = square = product = 0.0
    for first, second in combinations_with_replacement(RANKS, 2):
        chance = unseen.probability(first) * unseen.without(first).probability(second)
        dealer = bj.dealer_distribution(upcard, shoe=shoe.without([first, second]))
        totals = Hand(["A", first]).total, Hand(["A", second]).total
        for ending, share in dealer.drop("blackjack").items():
            score = 0 if ending == "bust" else int(str(ending))
            x, y = ((total > score) - (total < score) for total in totals)
            weight = float(chance * share) * (1 if first == second else 2)
            mean += weight * (x + y) / 2
            square += weight * (x * x + y * y) / 2
            product += weight * x * y
    return square - mean**2, product - mean**2


@exercise("7.4", needs_computer=True, upcard=["2", "3", "4", "5", "7", "8", "9"], decks=[1, 6])
def spread_of_a_split(upcard: str = "9", decks: int = 1) -> Question:
    variance, covariance = split_aces(upcard, decks)
    total = 2 * variance + 2 * covariance
    return Question(
        text=_(
            "Going further. {shoe} You bet 1, and split {hand} against {upcard}. Each ace gets one "
            "card. Use code to find the standard deviation of your total profit."
        ).format(shoe=shoe_of(decks), hand=cards("A A"), upcard=cards(upcard)),
        kind=Kind.NUMBER,
        answer=math.sqrt(total),
        # The upcards' answers lie so close that three digits would not tell them apart.
        digits=None if (upcard, decks) == ("9", 1) else 4,
        units=["bets"],
        slips=[
            independent(math.sqrt(2 * variance)),
            Slip("variance", total, _("That is the variance. Take its square root.")),
            Slip(
                "deviations added",
                2 * math.sqrt(variance),
                _("That adds the standard deviations, as if the two hands always ended alike."),
            ),
            slips.covariance_once(math.sqrt(total - covariance)),
            slips.six_decks(math.sqrt(2 * sum(split_aces(upcard, 6)))),
        ],
        hint=_("The lesson's split_aces takes any upcard from 2 to 9, and any full shoe."),
        solution=_(
            "With the lesson's functions:\n{code}\nThis gives {answer}. Each hand has variance "
            "{variance}, and their covariance is {covariance}."
        ).format(
            code=code(
                f'ends = split_aces("{upcard}", bj.Shoe.full({decks}))',
                'math.sqrt(variance(ends["X"] + ends["Y"], ends["chance"]))',
            ),
            answer=decimal(math.sqrt(total)),
            variance=decimal(variance),
            covariance=decimal(covariance),
        ),
    )


@exercise("7.5", players=range(3, 8), sevens=range(4, 9), tens=range(4, 9))
def a_full_table(players: int = 5, sevens: int = 5, tens: int = 5) -> Question:
    if players >= sevens + tens:
        raise UnsuitableError
    one, both = losing(sevens, tens)
    variance, covariance = 4 * one * (1 - one), 4 * (both - one**2)
    pairs = players * (players - 1)
    answer = players * variance + pairs * covariance
    return Question(
        text=_(
            "Going further, a challenge. At one table, {players} players each bet 1, hold 11 "
            "against {upcard}, take one card and stand. The unseen cards are {sevens} sevens and "
            "{tens} tens.\n"
            "Each profit has variance {variance}, and any two have covariance {covariance}. What "
            "is the variance of the players' total profit?"
        ).format(
            players=players,
            upcard=cards("10"),
            sevens=sevens,
            tens=tens,
            variance=frac(variance),
            covariance=frac(covariance),
        ),
        kind=Kind.NUMBER,
        answer=answer,
        working=lambda r: r(players * r(variance)) + r(pairs * r(covariance)),
        units=["squared"],
        slips=[
            independent(players * variance),
            slips.covariance_once(players * variance + pairs // 2 * covariance),
            Slip(
                "one pair only",
                players * variance + 2 * covariance,
                _("That counts one pair of players. Every pair has a covariance."),
            ),
            Slip(
                "same result",
                players**2 * variance,
                _("That would hold if all the hands always ended alike."),
            ),
        ],
        hint=_("Expand (a + b + c)². How many squares are there, and how many other products?"),
        solution=_(
            "The total's deviation is the sum of the {players} players' deviations. Squaring it "
            "gives {players} squares, whose means are variances, and {players} × {others} = "
            "{pairs} other products, whose means are covariances:\n{sum}."
        ).format(
            players=players,
            others=players - 1,
            pairs=pairs,
            sum=f"{players} × {frac(variance)} + {pairs} × {frac(covariance)} {result(answer)}",
        ),
    )


@exercise("7.6", sevens=range(2, 9), tens=range(2, 9), bet=[5, 10, 20, 50])
def mean_of_a_split(sevens: int = 4, tens: int = 3, bet: int = 10) -> Question:
    left, (lose, _both) = sevens + tens, losing(sevens, tens)
    mean = 1 - 2 * lose
    return Question(
        text=_(
            "You bet {bet}, and split {hand} against {upcard}. Each ace gets one card. The unseen "
            "cards, the hole card among them, are {sevens} sevens and {tens} tens. What is your "
            "expected profit on the two hands together?"
        ).format(bet=money(bet), hand=cards("A A"), upcard=cards("10"), sevens=sevens, tens=tens),
        kind=Kind.MONEY,
        answer=2 * bet * mean,
        working=lambda r: 2 * bet * r(1 - 2 * r(r(tens / left) * r(sevens / (left - 1)))),
        slips=[
            Slip("one hand", bet * mean, _("That is for one hand. Each of the two has a bet.")),
            Slip("in bets", 2 * mean, _("That is in first bets. Turn it into money.")),
            Slip(
                "wins only",
                2 * bet * (1 - lose),
                _("That counts the wins alone. Each loss costs you a bet."),
            ),
            Slip(
                "not removed",
                2 * bet * (1 - 2 * Fraction(sevens * tens, left**2)),
                _("Your ace cannot get the hole card. It gets one of the other cards."),
            ),
        ],
        hint=_("Means add, so follow one ace only. Which hole card and which card make it lose?"),
        solution=_(
            "A hand loses only if the hole card is a ten and it draws a seven: {lose}. Otherwise "
            "it wins, so its mean is {mean} of a bet. The other hand has the same chances, and "
            "means add:\n{sum}."
        ).format(
            lose=f"{frac(tens, left)} × {frac(sevens, left - 1)} = {frac(lose)}",
            mean=f"{frac(1 - lose)} − {frac(lose)} = {frac(mean)}",
            sum=f"2 × {frac(mean)} × {money(bet)} ≈ {money(2 * bet * mean)}",
        ),
    )


@exercise("7.7", players=range(3, 8), gift=[20, 25, 50, 100], decks=[1, 2, 6])
def gifts_at_a_table(players: int = 7, gift: int = 50, decks: int = 1) -> Question:
    aces, tens, size = 4 * decks, 16 * decks, 52 * decks
    chance = 2 * Fraction(aces, size) * Fraction(tens, size - 1)
    answer = players * gift * chance
    return Question(
        text=_(
            "Challenge. {shoe} At one table, {players} players get two cards each. Tonight, "
            "everyone who is dealt a blackjack gets a gift of {gift}, whatever the dealer holds. "
            "What is the expected cost of the gifts in this round?"
        ).format(shoe=shoe_of(decks), players=players, gift=money(gift)),
        kind=Kind.MONEY,
        answer=answer,
        working=lambda r: players * gift * r(2 * r(aces / size) * r(tens / (size - 1))),
        slips=[
            Slip("one player", gift * chance, _("That is for one player. Add the others' gifts.")),
            Slip("one order", answer / 2, _("The ace may be the first card or the second.")),
            Slip(
                "one gift at most",
                gift * (1 - (1 - chance) ** players),
                _("That counts one gift at most, but several players may get one."),
            ),
            not_removed(players * gift * Fraction(2 * aces * tens, size**2)),
        ],
        hint=_(
            "The cost is a sum, with a term for each player. The terms are not independent. Does "
            "that matter for the mean?"
        ),
        solution=_(
            "Before any card is seen, each player's two cards are as likely to be a blackjack as "
            "the first player's: {chance}. One player's blackjack makes another's less likely, but "
            "means add all the same:\n{sum}."
        ).format(
            chance=f"2 × {frac(aces, size)} × {frac(tens, size - 1)} = {frac(chance)}",
            sum=f"{players} × {frac(chance)} × {money(gift)} ≈ {money(answer)}",
        ),
    )
