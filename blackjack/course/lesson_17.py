"""Exercises on comparing two groups: shuffled labels, box plots, and a gap's standard error."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations
from random import Random

from ..exercises.question import Kind, Question, Slip
from ..exercises.rounding import Rounding
from ..exercises.text import code, decimal, frac, out_of, power, result, table
from ..exercises.variants import UnsuitableError, exercise
from ..i18n import N_, _, pgettext
from ..numerals import number, percent

TITLE = N_("Is my strategy better?")
TAUGHT = {
    2: {
        "real split left out": N_("The real split left out of the tail"),
        "both sides": N_("Two tails for one"),
    },
    3: {
        "range": N_("The range for the interquartile range"),
        "not sorted": N_("The figures not sorted"),
        "sign dropped": N_("A quartile's sign dropped"),
        "median": N_("The median given instead"),
    },
    6: {
        "link for cause": N_("A link taken for a cause"),
        "lot overlooked": N_("The drawing of lots overlooked"),
    },
    8: {
        "one group's error": N_("One group's standard error only"),
        "sizes forgotten": N_("The groups' sizes forgotten"),
        "one sample": N_("Two groups taken as one sample"),
        "not pooled": N_("The groups not pooled for a test"),
    },
    9: {
        "pairs ignored": N_("Pairs taken as independent groups"),
        "students for pairs": N_("Students counted, not pairs"),
    },
}
Groups = tuple[Sequence[int], Sequence[int]]
SIZES = [(2, 4), (2, 5), (2, 6), (2, 7), (3, 3), (3, 4), (3, 5), (4, 4)]


def _small_groups(random: Random) -> Groups:
    """The first group is one of the few best, so that the better ones can be listed by hand."""
    size, others = random.choice(SIZES)
    profits = random.sample(range(-15, 16), size + others)
    best = sorted(combinations(profits, size), key=sum, reverse=True)
    first = best[random.randint(1, 6)]
    return first, tuple(profit for profit in profits if profit not in first)


def _seven_each(random: Random) -> Groups:
    return random.sample(range(-35, 36), 7), random.sample(range(-20, 11), 7)


def _six_each(random: Random) -> Groups:
    return random.sample(range(-12, 21), 6), random.sample(range(-22, 11), 6)


def _listed(values: Iterable[int]) -> str:
    return pgettext("between figures", ", ").join(map(number, values))


def _both(groups: Groups) -> str:
    return _("Group A: {first}\nGroup B: {second}").format(
        first=_listed(groups[0]), second=_listed(groups[1])
    )


def _permutation_test(groups: Groups) -> tuple[list[tuple[int, ...]], int, list[Slip]]:
    """The groups A that do as well as the real one, out of how many, and the slips in counting."""
    first, second = groups
    splits = list(combinations(sorted([*first, *second], reverse=True), len(first)))
    as_good = [split for split in splits if sum(split) >= sum(first)]
    equal = sum(sum(split) == sum(first) for split in splits)
    if sum(first) * len(second) <= sum(second) * len(first) or 2 * len(as_good) >= len(splits):
        raise UnsuitableError
    slips = [
        Slip(
            "real split left out",
            Fraction(len(as_good) - equal, len(splits)),
            _("Count the real split too, and any other with an equal gap."),
        ),
        Slip(
            "no tail",
            Fraction(equal, len(splits)),
            _("That is the chance of exactly this gap. Add the splits with a larger one."),
        ),
        Slip(
            "both sides",
            Fraction(2 * len(as_good), len(splits)),
            _("That is twice too much. Only a gap in favour of A counts here."),
        ),
        Slip(
            "other tail",
            Fraction(len(splits) - len(as_good) + equal, len(splits)),
            _("That counts the splits in which A does as badly, or worse. Count the other way."),
        ),
    ]
    return as_good, len(splits), slips


@exercise("17.1", groups=_small_groups)
def every_split(groups: Groups = ((11, 4, -2), (6, 0, -10))) -> Question:
    as_good, splits, slips = _permutation_test(groups)
    return Question(
        text=_(
            "To test whether strategy A beats strategy B, students are put into two groups "
            "by lot. Their profits, in bets, are:\n{groups}\nThere are {splits} ways to "
            "split these profits into groups of these sizes. What is the p-value?"
        ).format(groups=_both(groups), splits=splits),
        kind=Kind.PROBABILITY,
        answer=Fraction(len(as_good), splits),
        slips=slips,
        hint=_(
            "Sort all the profits. Starting from the greatest, list the groups A whose "
            "total is at least the real one."
        ),
        solution=_(
            "Group A made {total} in all. These groups make at least as "
            "much:\n{groups}\nSo the p-value is {share}."
        ).format(
            total=number(sum(groups[0])),
            groups="\u2003".join(f"({_listed(group)})" for group in as_good),
            share=out_of(len(as_good), splits),
        ),
    )


@exercise("17.2", groups=_seven_each)
def two_boxes(
    groups: Groups = ((5, -19, 24, -2, 13, -12, 1), (-6, 2, -15, -9, 8, -1, -11)),
) -> Question:
    first, second = map(sorted, groups)

    def longer(lower: int, upper: int, both: Groups = (first, second)) -> Fraction:
        one, other = (abs(group[upper] - group[lower]) for group in both)
        return Fraction(one - other)

    if longer(1, 5) <= 0:
        raise UnsuitableError
    boxes = [
        f"{number(group[5])} − ({number(group[1])}) = {group[5] - group[1]}"
        for group in (first, second)
    ]
    return Question(
        text=_(
            "Two groups of seven students made these profits, in bets:\n{groups}\nYou draw "
            "their box plots. By how many bets is A’s box longer than B’s? Take the "
            "quartiles in places n/4 and 3n/4, rounded up."
        ).format(groups=_both(groups)),
        kind=Kind.COUNT,
        answer=longer(1, 5),
        units=["bets"],
        slips=[
            Slip(
                "range",
                longer(0, 6),
                _("That includes the whiskers. A box runs from one quartile to the other."),
            ),
            Slip(
                "median",
                Fraction(first[3] - second[3]),
                _("That is the gap between the medians. A box’s length measures spread."),
            ),
            Slip(
                "not sorted",
                longer(1, 5, groups),
                _("Put the figures in order before you count along them."),
            ),
        ],
        hint=_("Sort each group. Its box runs from the second figure to the sixth."),
        solution=_(
            "In order:\n{groups}\nA’s box has length {first}, and B’s has length {second}. "
            "The difference is {answer}."
        ).format(
            groups=_both((first, second)),
            first=boxes[0],
            second=boxes[1],
            answer=number(longer(1, 5)),
        ),
    )


@exercise("17.3", by_lot=[True, False], points=range(4, 9), thousandths=[2, 4, 8, 13, 21, 180, 270])
def what_it_shows(by_lot: bool = False, points: int = 6, thousandths: int = 3) -> Question:
    p = percent(Fraction(thousandths, 1000), 1)
    is_significant = thousandths <= 50
    choices = {
        "cause": _("Good evidence that the app raises marks"),
        "link": _("Luck is a poor explanation, but the design allows a confounder"),
        "open": _("Luck could well give this gap, so we cannot tell"),
        "useless": _("The app has been shown to make no difference"),
        "reversed": _("The chance that the app is useless is {p}").format(p=p),
    }
    answer = ("cause" if by_lot else "link") if is_significant else "open"
    reasons = {
        "cause": _(
            "The p-value is under the level, and the lot leaves no explanation but luck or the app."
        ),
        "link": _(
            "The p-value is under the level. But the pupils chose, and those who chose the "
            "app may have been keener already."
        ),
        "open": _(
            "The p-value is above the level: shuffled labels often give such a gap. The "
            "app may still help."
        ),
    }
    design = _(
        "Who decided which pupils used the app? Could the groups have differed from "
        "the start, by more than luck?"
    )
    level = _("Compare the p-value with the level that you fixed.")
    slips = [
        Slip("link for cause", "cause", design)
        if is_significant
        else Slip("not compared", "cause", level),
        Slip("lot overlooked", "link", design)
        if is_significant
        else Slip("not compared", "link", level),
        Slip("not compared", "open", level),
        Slip(
            "null proved",
            "useless",
            _("A test never shows that there is no difference: it can miss one."),
        ),
        Slip(
            "condition reversed",
            "reversed",
            _("A p-value supposes that the app is useless. It is not the chance of that."),
        ),
    ]
    groups = (
        _("A school draws lots to decide which pupils will use a revision app.")
        if by_lot
        else _("A school lets each pupil choose whether to use a revision app.")
    )
    return Question(
        text=_(
            "{groups} In the exam, the users’ mean is {points} marks above the others’. "
            "You fixed a level of 5% beforehand, and shuffling the labels gives a p-value "
            "of {p}. Which conclusion is best?"
        ).format(groups=groups, points=points, p=p),
        kind=Kind.CHOICE,
        answer=answer,
        choices=choices,
        slips=[slip for slip in slips if slip.value != answer],
        hint=_("Ask two things. Could luck give this gap? And how were the groups formed?"),
        solution=f"{reasons[answer]}\n{choices[answer]}.",
    )


@exercise("17.4", needs_computer=True, groups=_six_each)
def all_the_splits(groups: Groups = ((14, -3, 7, 0, 9, -8), (-12, 4, -6, -17, 2, 5))) -> Question:
    as_good, splits, slips = _permutation_test(groups)
    return Question(
        text=_(
            "Challenge. Twelve students are put into two groups by lot, to test whether "
            "strategy A beats strategy B. Their profits, in bets, are:\n{groups}\nHave the "
            "computer list every split. What is the exact p-value?"
        ).format(groups=_both(groups)),
        kind=Kind.PROBABILITY,
        answer=Fraction(len(as_good), splits),
        slips=slips,
        hint=_("Section 4 lists the splits of six profits. Do the same with twelve."),
        solution=_(
            "Count the groups of six whose total is at least A’s.\n{code}\nThis gives {share}."
        ).format(
            code=code(
                f"a, b = {list(groups[0])}, {list(groups[1])}",
                "splits = list(combinations(a + b, 6))",
                "sum(sum(split) >= sum(a) for split in splits) / len(splits)",
            ),
            share=out_of(len(as_good), splits),
        ),
    )


@exercise(
    "17.5", sizes=[(30, 40), (40, 50), (50, 30), (60, 40)], ahead=range(2, 9), spread=range(11, 15)
)
def two_means(sizes: tuple[int, int] = (40, 50), ahead: int = 5, spread: int = 12) -> Question:
    (n, m), other = sizes, 10
    variance = spread**2 / n + other**2 / m
    error = math.sqrt(variance)
    return Question(
        text=_(
            "Two groups, drawn by lot, play at separate tables. Their profits are in "
            "bets.\n{table}\nWhat is the z-score of the gap, A’s mean minus B’s, if the "
            "strategies are equally good?"
        ).format(
            table=table(
                [_("Group"), "A", "B"],
                [_("Number of students"), n, m],
                [_("Mean profit"), number(-1), number(-1 - ahead)],
                [_("Standard deviation s"), spread, other],
            )
        ),
        kind=Kind.NUMBER,
        answer=ahead / error,
        working=lambda r: r(ahead / r(math.sqrt(r(spread**2 / n) + r(other**2 / m))), places=2),
        slips=[
            Slip(
                "deviations added",
                ahead / (spread / math.sqrt(n) + other / math.sqrt(m)),
                _("Add the squares of the two standard errors, then take the root."),
            ),
            Slip(
                "no root",
                ahead / variance,
                _("The standard error is a square root, which you have not taken."),
            ),
            Slip(
                "one group's error",
                ahead / (spread / math.sqrt(n)),
                _("That is A’s standard error alone. B’s mean is uncertain too."),
            ),
            Slip(
                "sizes forgotten",
                ahead / math.hypot(spread, other),
                _("That compares two single students. Divide each variance by its group’s size."),
            ),
        ],
        hint=_("Each mean has variance s²/n. The two add up to the variance of the gap."),
        solution=_("The gap is {gap}, and its standard error is {error}.\nSo z {z}.").format(
            gap=ahead,
            error=f"√({frac(power(spread, 2), n)} + {frac(power(other, 2), m)}) {result(error)}",
            z=result(ahead / error),
        ),
    )


@exercise("17.6", rounds=[250, 300, 350], busts=range(62, 106), others=range(19, 28))
def two_proportions(rounds: int = 250, busts: int = 70, others: int = 25) -> Question:
    """Busts, not wins: with shares near a half, pooling would change too little to be marked."""
    fewer = 150
    first, second, pooled = busts / rounds, others / fewer, (busts + others) / (rounds + fewer)
    gap, sizes = first - second, 1 / rounds + 1 / fewer
    if not 0.08 < gap < 0.16:
        raise UnsuitableError
    error = math.sqrt(pooled * (1 - pooled) * sizes)

    def working(r: Rounding) -> float:
        share = r(pooled)
        standard_error = r(math.sqrt(r(share * (1 - share)) * r(sizes)))
        return r((r(first) - r(second)) / standard_error, places=2)

    return Question(
        text=_(
            "Strategy A busts in {busts} rounds out of {rounds}, and strategy B in {others} "
            "out of {fewer}. All the rounds are independent. To test whether they have the "
            "same chance of a bust, pool them. What is the z-score of the gap, "
            "A’s share of busts minus B’s?"
        ).format(busts=busts, rounds=rounds, others=others, fewer=fewer),
        kind=Kind.NUMBER,
        answer=gap / error,
        working=working,
        slips=[
            Slip(
                "not pooled",
                gap / math.sqrt(first * (1 - first) / rounds + second * (1 - second) / fewer),
                _(
                    "That is the standard error for an interval. A test supposes equal chances: "
                    "pool the groups."
                ),
            ),
            Slip(
                "one sample",
                gap / math.sqrt(pooled * (1 - pooled) / (rounds + fewer)),
                _(
                    "That is the standard error of one share of all the rounds. A gap needs 1/n "
                    "for each group."
                ),
            ),
            Slip(
                "one group's error",
                gap / math.sqrt(pooled * (1 - pooled) / rounds),
                _("That is A’s standard error alone. B’s share is uncertain too."),
            ),
            Slip(
                "no root",
                gap / error**2,
                _("The standard error is a square root, which you have not taken."),
            ),
        ],
        hint=_("First find the share of busts in all the rounds together."),
        solution=_(
            "The pooled share is {pooled}.\nThe gap is {gap}, and its standard error is "
            "{error}.\nSo z {z}."
        ).format(
            pooled=f"{frac(busts + others, rounds + fewer)} {result(pooled)}",
            gap=f"{frac(busts, rounds)} − {frac(others, fewer)} {result(gap)}",
            error=f"√({decimal(pooled)} × {decimal(1 - pooled)} × "
            f"({frac(1, rounds)} + {frac(1, fewer)})) {result(error)}",
            z=result(gap / error),
        ),
    )


@exercise("17.7", pairs=range(30, 81, 5), tenths=range(70, 100, 2))
def same_cards(pairs: int = 40, tenths: int = 86) -> Question:
    spread, z, first, second = tenths / 10, 1.96, 11.5, 9.8
    error = spread / math.sqrt(pairs)
    return Question(
        text=_(
            "In each of {pairs} pairs, one student plays strategy A and the other plays B, "
            "with the same cards. Each pair has cards of its own. The standard deviation "
            "is {first} bets for A’s profits, {second} for B’s, and {spread} for the "
            "differences within pairs. What is the margin of the 95% interval for the true "
            "gap? Use {z} standard errors."
        ).format(
            pairs=pairs,
            first=number(first, 1),
            second=number(second, 1),
            spread=number(spread, 1),
            z=number(z, 2),
        ),
        kind=Kind.NUMBER,
        answer=z * error,
        working=lambda r: z * r(spread / r(math.sqrt(pairs))),
        units=["bets"],
        slips=[
            Slip(
                "pairs ignored",
                z * math.hypot(first, second) / math.sqrt(pairs),
                _("That is for independent groups. These share their cards: use the differences."),
            ),
            Slip(
                "students for pairs",
                z * error / math.sqrt(2),
                _("Each pair gives one difference, so n is the number of pairs."),
            ),
            Slip(
                "one error", error, _("That is the standard error. The margin is a multiple of it.")
            ),
        ],
        hint=_("The differences are a single sample, and the gap is their mean."),
        solution=_("Only the differences matter. The margin is {margin} bets.").format(
            margin=f"{number(z, 2)} × {frac(number(spread, 1), f'√{pairs}')} {result(z * error)}"
        ),
    )
