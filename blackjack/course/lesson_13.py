"""Exercises on combinations, and on the binomial and geometric distributions."""

import math
from fractions import Fraction
from itertools import count

from ..binomial import binomial
from ..exercises.question import Kind, Question, Slip
from ..exercises.text import code, decimal, frac, power, result
from ..exercises.variants import UnsuitableError, exercise
from ..i18n import N_, _
from ..numerals import number, percent

TITLE = N_("How many blackjacks tonight?")
TAUGHT = {
    2: {
        "other rounds ignored": N_("The failures left out"),
        "orders equally likely": N_("Paths taken as equally likely"),
    },
    3: {
        "order counted": N_("Arrangements for combinations"),
        "rounds repeated": N_("A round chosen twice"),
        "no factorial": N_("The factorial forgotten"),
        "every path": N_("Every path counted"),
    },
    4: {
        "expected number": N_("The mean for the spread"),
        "failures forgotten": N_("The factor 1 − p forgotten"),
        "one blackjack too many": N_("One success too many"),
        "one round short": N_("One round too few"),
        "chances added": N_("Overlapping chances added"),
    },
    5: {
        "due": N_("A blackjack thought to be due"),
        "one failure too many": N_("One failure too many"),
        "any round": N_("A success in any round"),
        "not the first": N_("The earlier failures left out"),
        "no success": N_("The final success left out"),
        "mean wait": N_("The mean wait given instead"),
    },
    6: {
        "conditions not checked": N_("Dependent draws taken for Bernoulli trials"),
        "count or wait": N_("A count and a wait confused"),
        "values equally likely": N_("Values taken as equally likely"),
        "model missed": N_("A model that fits not recognised"),
    },
}
CHANCE = Fraction("0.0475")  # Of a blackjack from six decks, as the questions state it.
MISS = 1 - CHANCE


def _setting() -> str:
    return _("Each round brings you a blackjack with probability {chance}, independently.").format(
        chance=number(CHANCE, 4)
    )


@exercise("13.1", rounds=range(9, 25), blackjacks=[2, 3, 4])
def which_rounds(rounds: int = 12, blackjacks: int = 3) -> Question:
    ways = math.comb(rounds, blackjacks)
    top = " × ".join(str(rounds - i) for i in range(blackjacks))
    bottom = " × ".join(str(blackjacks - i) for i in range(blackjacks))
    return Question(
        text=_(
            "A friend played {rounds} rounds, and had a blackjack in exactly {blackjacks} of them. "
            "How many possibilities are there for which rounds those were?"
        ).format(rounds=rounds, blackjacks=blackjacks),
        kind=Kind.COUNT,
        answer=Fraction(ways),
        slips=[
            Slip(
                "order counted",
                Fraction(math.perm(rounds, blackjacks)),
                _("That counts the same rounds again for each order in which they can be named."),
            ),
            Slip(
                "rounds repeated",
                Fraction(rounds**blackjacks),
                _("A round cannot be chosen twice, and the order of choosing does not matter."),
            ),
            Slip(
                "no factorial",
                Fraction(math.perm(rounds, blackjacks) // blackjacks),
                _("The same k rounds can be named in k! orders, not in k."),
            ),
            Slip(
                "every path",
                Fraction(2**rounds),
                _("That counts every path of the tree, whatever its number of blackjacks."),
            ),
        ],
        hint=_("Name the rounds one after another. How often have you counted each possibility?"),
        solution=_(
            "Count the ways to name the rounds in order, and divide by the number of orders:\n"
            "{ways}."
        ).format(ways=f"{frac(top, bottom)} = {number(ways)}"),
    )


@exercise("13.2", rounds=range(5, 9), wins=[2, 3, 4], chance=["0.41", "0.42", "0.43", "0.44"])
def exactly_so_many_wins(rounds: int = 5, wins: int = 3, chance: str = "0.43") -> Question:
    p, orders = Fraction(chance), math.comb(rounds, wins)
    answer = binomial(wins, rounds, p)
    product = f"{orders} × {power(number(p, 2), wins)} × {power(number(1 - p, 2), rounds - wins)}"
    return Question(
        text=_(
            "Suppose that you win each round with probability {chance}, independently of the "
            "others. What is the probability of exactly {wins} wins in {rounds} rounds?"
        ).format(chance=number(p, 2), wins=wins, rounds=rounds),
        kind=Kind.PROBABILITY,
        answer=answer,
        working=lambda r: orders * r(r(p**wins) * r((1 - p) ** (rounds - wins))),
        slips=[
            Slip(
                "one order",
                answer / orders,
                _("That is one order of the results. The wins can fall on other rounds too."),
            ),
            Slip(
                "other rounds ignored",
                orders * p**wins,
                _("The other rounds must not be wins. Multiply by the chance of that too."),
            ),
            Slip(
                "orders equally likely",
                Fraction(orders, 2**rounds),
                _("That is for a fair coin. Here a win is less likely than not."),
            ),
        ],
        hint=_("Find the chance of one order of the results. Then count the orders."),
        solution=_(
            "There are {orders} ways to choose which rounds are wins, each as likely as the "
            "others:\n{product}."
        ).format(orders=orders, product=f"{product} {result(answer)}"),
    )


@exercise("13.3", dry=[25, 30, 35, 45, 50], more=range(3, 41))
def after_a_dry_spell(dry: int = 30, more: int = 8) -> Question:
    answer = 1 - MISS**more
    return Question(
        text=_(
            "{setting} You have had none for {dry} rounds. What is the probability of at least "
            "one in the next {more} rounds?"
        ).format(setting=_setting(), dry=dry, more=more),
        kind=Kind.PROBABILITY,
        answer=float(answer),
        working=lambda r: 1 - r(r(MISS) ** more),
        slips=[
            Slip(
                "due",
                float(1 - MISS ** (dry + more)),
                _("That was the chance before the dry spell began. Those rounds are over."),
            ),
            Slip(
                "chances added",
                more * CHANCE,
                _("That is the expected number. Adding counts a path with two blackjacks twice."),
            ),
            Slip(
                "exactly one",
                float(more * CHANCE * MISS ** (more - 1)),
                _("That is the chance of exactly one. Two or more will do as well."),
            ),
        ],
        hint=_("Find the chance of none. Which rounds does it depend on?"),
        solution=_(
            "The rounds already played change nothing. Only one path has no blackjack, so take "
            "its probability from 1:\n{answer}."
        ).format(answer=f"1 − {power(number(MISS, 4), more)} ≈ {decimal(answer)}"),
    )


@exercise("13.4", wait=range(3, 46))
def first_blackjack(wait: int = 12) -> Question:
    answer = float(MISS ** (wait - 1) * CHANCE)
    return Question(
        text=_(
            "{setting} What is the probability that your first blackjack comes in round {wait}?"
        ).format(setting=_setting(), wait=wait),
        kind=Kind.PROBABILITY,
        answer=answer,
        working=lambda r: r(r(MISS) ** (wait - 1)) * CHANCE,
        slips=[
            Slip(
                "one failure too many",
                answer * MISS,
                _("Count the failures again. The last round is not one of them."),
            ),
            Slip(
                "any round",
                wait * answer,
                _("That is for one blackjack in any of those rounds. Here it must be the last."),
            ),
            Slip(
                "not the first",
                CHANCE,
                _("For it to be the first, all the rounds before it must fail."),
            ),
            Slip(
                "no success",
                answer / CHANCE,
                _("That is for the failures alone. Then the blackjack must come."),
            ),
        ],
        hint=_("Only one path of the tree does this. Write it down."),
        solution=_("The path is {failures} failures and then a success:\n{answer}.").format(
            failures=wait - 1,
            answer=f"{power(number(MISS, 4), wait - 1)} × {number(CHANCE, 4)} {result(answer)}",
        ),
    )


@exercise("13.5", rounds=range(150, 1001, 10))
def spread_of_the_count(rounds: int = 400) -> Question:
    variance = rounds * CHANCE * MISS
    return Question(
        text=_(
            "{setting} What is the standard deviation of your number of blackjacks in {rounds} "
            "rounds?"
        ).format(setting=_setting(), rounds=number(rounds)),
        kind=Kind.NUMBER,
        answer=math.sqrt(variance),
        working=lambda r: math.sqrt(r(rounds * r(CHANCE * MISS))),
        slips=[
            Slip("variance", variance, _("That is the variance. Take its square root.")),
            Slip("expected number", rounds * CHANCE, _("That is the expected number.")),
            Slip(
                "deviations added",
                rounds * math.sqrt(CHANCE * MISS),
                _("It is the variances of the rounds that add, not their standard deviations."),
            ),
            Slip(
                "failures forgotten",
                math.sqrt(rounds * CHANCE),
                _("One trial has variance p(1 − p), not p."),
            ),
        ],
        hint=_("The count is a sum of independent trials, each worth 0 or 1."),
        solution=_("The variance is {variance}. Its square root is about {answer}.").format(
            variance=f"{number(rounds)} × {number(CHANCE, 4)} × {number(MISS, 4)} "
            f"≈ {decimal(variance)}",
            answer=decimal(math.sqrt(variance)),
        ),
    )


@exercise("13.6", needs_computer=True, wanted=range(3, 13), sure=[75, 80, 90, 95, 99])
def rounds_for_a_prize(wanted: int = 5, sure: int = 90) -> Question:
    p, goal = float(CHANCE), sure / 100

    def at_least(k: int, n: int) -> float:
        return 1 - sum(binomial(i, n, p) for i in range(k))

    def least_rounds(k: int) -> int:
        return next(n for n in count(k) if at_least(k, n) >= goal)

    rounds = least_rounds(wanted)
    return Question(
        text=_(
            "Challenge. {setting} A casino gives a prize for {wanted} blackjacks or more in one "
            "visit. What is the least number of rounds that gives you a chance of at least {sure} "
            "of the prize?"
        ).format(setting=_setting(), wanted=wanted, sure=percent(goal, 0)),
        kind=Kind.COUNT,
        answer=Fraction(rounds),
        rounded_up=True,
        units=["rounds"],
        slips=[
            Slip(
                "mean wait",
                Fraction(math.ceil(wanted / CHANCE)),
                _("That is how long it takes on average. Many players need longer."),
            ),
            Slip(
                "one blackjack too many",
                Fraction(least_rounds(wanted + 1)),
                _("That is for one blackjack more. Check where your sum stops."),
            ),
            Slip(
                "one round short",
                Fraction(rounds - 1),
                _("With that many rounds, the chance is still just too small."),
            ),
        ],
        hint=_("Add up the chances of too few blackjacks. Then try more and more rounds."),
        solution=_(
            "Add rounds until too few blackjacks are unlikely enough.\n{code}\n"
            "The chance of the prize is {before} with {fewer} rounds, and {after} with {rounds}."
        ).format(
            code=code(
                f"n = {wanted}",
                f"while 1 - sum(binomial(k, n, {p}) for k in range({wanted})) < {goal}:",
                "    n += 1",
            ),
            before=percent(at_least(wanted, rounds - 1), 3),
            fewer=rounds - 1,
            after=percent(at_least(wanted, rounds), 3),
            rounds=rounds,
        ),
    )


@exercise("13.7", size=range(10, 21), red=[1, 1, 3, 4], replaced=[False, True], waits=[False, True])
def which_model(
    size: int = 12, red: int = 4, replaced: bool = False, waits: bool = False
) -> Question:
    if red == 1 and not replaced and not waits:
        raise UnsuitableError("A count that is 0 or 1 is binomial, with a single trial.")
    if replaced:
        answer = "geometric" if waits else "binomial"
        how = _("After each draw, you put the card back and shuffle.")
        why = _("The card goes back, so the draws are independent, with the same chance of red.")
    else:
        answer = "equal" if red == 1 else "none"
        how = _("You keep each card that you draw.")
        why = _("Each card kept changes the chance of red, so the draws are not independent.")
    if waits:
        counted = _("X is the number of draws up to and including the first red card.")
        model, other = "geometric", "binomial"
        shape = _("A short wait is likelier than a long one.")
    else:
        counted = _("X is the number of red cards in five draws.")
        model, other = "binomial", "geometric"
        shape = _("The possible counts are not equally likely.")
    if answer == "equal":
        shape = _("The one red card is as likely to lie at any place in the pile as at any other.")
    choices = {
        "binomial": _("A binomial distribution"),
        "geometric": _("A geometric distribution"),
        "equal": _("Equally likely values"),
        "none": _("None of these three"),
    }
    slips = [
        Slip("conditions not checked", model, why),
        Slip(
            "count or wait",
            other,
            _("A binomial counts successes in a fixed number of trials. A geometric is a wait."),
        ),
        Slip("values equally likely", "equal", shape),
        Slip("model missed", "none", why if replaced else shape),
    ]
    return Question(
        text=_(
            "You draw from a shuffled pile of {size} cards: {red} red, and the rest black. {how} "
            "{counted} Which describes X exactly?"
        ).format(size=size, red=red, how=how, counted=counted),
        kind=Kind.CHOICE,
        answer=answer,
        choices=choices,
        slips=[slip for slip in slips if slip.value != answer],
        hint=_("Is X a count or a wait? Does one draw change the chances for the next?"),
        solution=f"{why} {shape}\n{choices[answer]}.",
    )
