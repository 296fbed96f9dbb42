"""Exercises on Markov chains: a step, a streak, the long run, and the distance from uniform."""

from fractions import Fraction

from ..exercises.question import Kind, Question, Slip
from ..exercises.rounding import Rounding
from ..exercises.text import code, decimal, frac, result, table
from ..exercises.variants import UnsuitableError, exercise
from ..i18n import N_, _
from ..numerals import number, percent

TITLE = N_("How many shuffles are enough?")
TAUGHT = {
    2: {
        "one step": N_("One step for two"),
        "one path": N_("Only one path between two states"),
        "wrong row": N_("The wrong starting state"),
        "one stretch": N_("A streak only at the start"),
        "stretches added": N_("Overlapping streaks added"),
        "stretches independent": N_("Overlapping streaks taken as independent"),
        "step missing": N_("One step too few"),
    },
    3: {
        "wrong state": N_("The wrong state read"),
        "push ends streak": N_("A push taken to end the streak"),
    },
    4: {
        "both sides added": N_("Excess and shortfall both added"),
        "largest gap": N_("Only the largest gap"),
        "uniform not subtracted": N_("The uniform chance not subtracted"),
        "must move": N_("Every card expected to move"),
    },
    6: {
        "orders not counted": N_("The orders' chances not worked out"),
        "card for deck": N_("One card for the whole deck"),
    },
    7: {
        "long run uniform": N_("The long run taken as uniform"),
    },
}
LOSE, PUSH = Fraction("0.48"), Fraction("0.09")


def _streak(
    length: int, rounds: int, lose: Fraction, push: Fraction = Fraction(0)
) -> list[Fraction]:
    """The chance of each state after these rounds. A push leaves the state as it is."""
    going, done = [Fraction(1)] + [Fraction(0)] * (length - 1), Fraction(0)
    for _round in range(rounds):
        *moved, ended = (1 - lose - push) * sum(going), *(lose * chance for chance in going)
        going = [new + push * old for new, old in zip(moved, going, strict=True)]
        done += ended
    return [*going, done]


def _overlap_ignored(length: int, rounds: int, lose: Fraction) -> list[Slip]:
    stretches, all_lost = rounds - length + 1, lose**length
    return [
        Slip(
            "stretches added",
            stretches * all_lost,
            _("That counts some cases more than once: several stretches of rounds can be lost."),
        ),
        Slip(
            "stretches independent",
            1 - (1 - all_lost) ** stretches,
            _("Stretches of rounds that overlap are not independent. Follow the states instead."),
        ),
    ]


def _weather(wets: Fraction, stays: Fraction) -> str:
    """A chain of two states, from the chances of rain after a dry day and after a wet one."""
    matrix = table(
        ["", _("to dry"), _("to wet")],
        [_("from dry"), number(1 - wets, 2), number(wets, 2)],
        [_("from wet"), number(1 - stays, 2), number(stays, 2)],
    )
    return (
        _("A town's weather, from day to day, is a Markov chain with this matrix.")
        + f"\n{matrix}\n"
    )


@exercise("19.1", after_dry=range(10, 41, 5), after_wet=range(45, 86, 5))
def two_steps(after_dry: int = 20, after_wet: int = 70) -> Question:
    wets, stays = Fraction(after_dry, 100), Fraction(after_wet, 100)
    if stays - wets < Fraction("0.15"):  # Either row would give nearly the same answer.
        raise UnsuitableError
    answer = stays * stays + (1 - stays) * wets
    return Question(
        text=_weather(wets, stays)
        + _("Monday is wet. What is the probability that Wednesday is wet?"),
        kind=Kind.PROBABILITY,
        answer=answer,
        working=lambda r: r(stays * stays) + r((1 - stays) * wets),
        slips=[
            Slip("one step", stays, _("That is for Tuesday. Take one more step.")),
            Slip("one path", stays * stays, _("Tuesday may be dry, too. Add that path.")),
            Slip(
                "wrong row",
                (1 - wets) * wets + wets * stays,
                _("That starts from a dry Monday. Start with the row for a wet day."),
            ),
        ],
        hint=_("Find Tuesday's distribution first. Then fork on Tuesday's weather."),
        solution=_("Tuesday is either dry or wet. Add the two paths:\n{sum}.").format(
            sum=f"{number(1 - stays, 2)} × {number(wets, 2)} + {number(stays, 2)} × "
            f"{number(stays, 2)} {result(answer)}"
        ),
    )


@exercise("19.2", hundredths=range(30, 71), rounds=[4, 5])
def two_in_a_row(hundredths: int = 60, rounds: int = 4) -> Question:
    lose = Fraction(hundredths, 100)
    laws = [_streak(2, n, lose) for n in range(1, rounds + 1)]

    def working(r: Rounding) -> float:
        none, one, done = float(1 - lose), float(lose), 0.0
        for _round in range(rounds - 1):
            none, one, done = r((none + one) * (1 - lose)), r(none * lose), r(done + r(one * lose))
        return done

    return Question(
        text=_(
            "You lose each round of a game with probability {lose}, independently of the others. "
            "You play {rounds} rounds. What is the probability that, at some point, you lose at "
            "least two in a row?"
        ).format(lose=number(lose, 2), rounds=rounds),
        kind=Kind.PROBABILITY,
        answer=laws[-1][2],
        working=working,
        slips=[
            Slip(
                "one stretch", lose**2, _("That is for two given rounds. A streak can start later.")
            ),
            *_overlap_ignored(2, rounds, lose),
            Slip(
                "step missing", laws[-2][2], _("That is one round too early. Take one more step.")
            ),
        ],
        hint=_("Use the states 0, 1 and “done”. Start in 0, and make one row for each round."),
        solution=_(
            "Work out each row from the one above.\n{table}\nThe answer is {answer}."
        ).format(
            table=table(
                [_("After round"), 0, 1, _("“done”")],
                *([n, *(number(p, 4) for p in law)] for n, law in enumerate(laws, 1)),
            ),
            answer=decimal(laws[-1][2]),
        ),
    )


@exercise("19.3", after_dry=range(10, 41, 5), after_wet=range(45, 86, 5))
def long_run(after_dry: int = 15, after_wet: int = 65) -> Question:
    wets, stays = Fraction(after_dry, 100), Fraction(after_wet, 100)
    answer = wets / (wets + 1 - stays)
    if abs(answer - (wets + stays) / 2) < Fraction("0.01"):  # Averaging the rows would do.
        raise UnsuitableError
    return Question(
        text=_weather(wets, stays) + _("What is the probability of a wet day, in the long run?"),
        kind=Kind.PROBABILITY,
        answer=answer,
        slips=[
            Slip(
                "long run uniform",
                Fraction(1, 2),
                _(
                    "The long run need not be uniform. Find the chance that a step leaves "
                    "unchanged."
                ),
            ),
            Slip(
                "equal weights",
                (wets + stays) / 2,
                _("That averages the two rows, as if dry and wet days were equally common."),
            ),
            Slip("complement", 1 - answer, _("That is the chance of a dry day.")),
        ],
        hint=_("Call the chance w. If today is wet with probability w, then so is tomorrow."),
        solution=_(
            "One step must leave the chance w unchanged:\n{equation}.\nSo w = {answer}."
        ).format(
            equation=f"w = {number(wets, 2)} × (1 − w) + {number(stays, 2)} × w",
            answer=f"{frac(number(wets, 2), number(wets + 1 - stays, 2))} {result(answer)}",
        ),
    )


@exercise("19.4", first=range(30, 58), second=range(21, 30))
def distance(first: int = 38, second: int = 25) -> Question:
    rest = 100 - first - second
    law = [Fraction(n, 100) for n in (first, second, rest // 3 + 2, rest // 3)]
    law.append(1 - sum(law, Fraction(0)))
    even = Fraction(1, 5)
    answer = sum((p - even for p in law if p > even), Fraction(0))
    return Question(
        text=_(
            "Five cards are shuffled, badly. Here is the distribution of the ace's place.\n"
            "{table}\nWhat is its distance from uniform?"
        ).format(
            table=table(
                [_("Place"), _("Probability")], *([n, number(p, 2)] for n, p in enumerate(law, 1))
            )
        ),
        kind=Kind.PROBABILITY,
        answer=answer,
        slips=[
            Slip(
                "both sides added",
                2 * answer,
                _("Add only what lies above the uniform chance. What lies below is as much again."),
            ),
            Slip(
                "largest gap", law[0] - even, _("More than one place is too likely. Add them all.")
            ),
            Slip(
                "uniform not subtracted",
                law[0] + law[1],
                _("From each of those chances, take away the uniform chance."),
            ),
        ],
        hint=_("What would each chance be if all were equal? Which places have more than that?"),
        solution=_("The uniform chance is {even}. Add what lies above it:\n{sum}.").format(
            even=number(even, 2),
            sum=" + ".join(f"({number(p, 2)} − {number(even, 2)})" for p in law if p > even)
            + f" = {number(answer, 2)}",
        ),
    )


@exercise("19.5", cards=[10, 13, 20, 24, 32, 36, 40, 52], cuts=[True, False])
def well_mixed(cards: int = 52, cuts: bool = True) -> Question:
    choices = {
        "orders": _("Yes: all orders are equally likely"),
        "places": _("Yes: each card's place is uniform, which is enough"),
        "hidden": _("No, although each card's place is uniform"),
        "stays": _("No: a card might end where it began"),
    }
    if cuts:
        method = _(
            "A machine picks one of {cards} cards, all equally likely, and cuts the deck to bring "
            "it to the top: the cards above it go to the bottom, in the same order."
        )
        why = _(
            "Each card is equally likely to land in each place. But only {cards} orders can come "
            "out, and whoever knew the old order and sees one card knows all the rest."
        )
        wrong = Slip("orders not counted", "orders", _("Count the orders that can come out."))
    else:
        method = _(
            "A machine builds a new pile from a deck of {cards} cards. Each time it takes one of "
            "the cards that are left, all equally likely."
        )
        why = _(
            "Each order comes from exactly one series of picks, and all these series have the same "
            "chance. So all orders of the {cards} cards are equally likely."
        )
        wrong = Slip("orders not counted", "hidden", _("Work out the chance of any one order."))
    answer = "hidden" if cuts else "orders"
    return Question(
        text=method.format(cards=cards) + " " + _("Is the deck perfectly mixed, and why?"),
        kind=Kind.CHOICE,
        answer=answer,
        choices=choices,
        slips=[
            wrong,
            Slip(
                "card for deck",
                "places",
                _("Each card's place can be uniform while the cards keep their neighbours."),
            ),
            Slip(
                "must move",
                "stays",
                _("In a perfectly mixed deck, a card's old place is as likely as any other."),
            ),
        ],
        hint=_("Think of one card's place. Then think of the order of the whole deck."),
        solution=f"{why.format(cards=cards)}\n{choices[answer]}.",
    )


@exercise("19.6", needs_computer=True, length=[6, 7, 8, 9], rounds=range(60, 301, 20))
def long_streak(length: int = 8, rounds: int = 200) -> Question:
    answer = _streak(length, rounds, LOSE)[-1]
    return Question(
        text=_(
            "You lose each round with probability {lose}, independently of the others. What is the "
            "probability of at least {length} losses in a row, somewhere in {rounds} rounds?"
        ).format(lose=number(LOSE, 2), length=length, rounds=rounds),
        kind=Kind.PROBABILITY,
        answer=answer,
        slips=[
            Slip(
                "one stretch",
                LOSE**length,
                _("That is for a streak that starts at once. It can start later."),
            ),
            *_overlap_ignored(length, rounds, LOSE),
            Slip(
                "wrong state",
                _streak(length, rounds, LOSE)[-2],
                _("That is the state just before “done”. Python counts the states from 0."),
            ),
        ],
        hint=_("Build the matrix with streak, and take the steps with after."),
        solution=_("Read the chance of the last state:\n{code}\nThis gives {answer}.").format(
            code=code(f"after({rounds}, 0, streak({length}, {float(LOSE)}))[{length}]"),
            answer=decimal(answer),
        ),
    )


@exercise("19.7", needs_computer=True, length=[5, 6, 7, 8], rounds=range(30, 121, 10))
def pushes_ignored(length: int = 6, rounds: int = 100) -> Question:
    answer = _streak(length, rounds, LOSE, PUSH)[-1]
    return Question(
        text=_(
            "Challenge. Rounds are independent: you lose {lose} of them, push {push} and win the "
            "rest. Now a push neither ends a losing streak nor adds to it. What is the probability "
            "that a streak reaches {length} losses, somewhere in {rounds} rounds?"
        ).format(lose=percent(LOSE, 0), push=percent(PUSH, 0), length=length, rounds=rounds),
        kind=Kind.PROBABILITY,
        answer=answer,
        slips=[
            Slip(
                "push ends streak",
                _streak(length, rounds, LOSE)[-1],
                _("There a push sends you back to 0. It should leave you where you are."),
            ),
            Slip(
                "push as a loss",
                _streak(length, rounds, LOSE + PUSH)[-1],
                _("There a push adds to the streak. It should leave you where you are."),
            ),
            Slip(
                "pushes left out",
                _streak(length, rounds, LOSE / (1 - PUSH))[-1],
                _("A push still uses up one of the rounds."),
            ),
        ],
        hint=_("In each row but the last, a push is a move from the state to itself."),
        solution=_(
            "Take the chance of a push out of column 0, and give it to the row's own state:\n"
            "{code}\nThis gives {answer}."
        ).format(
            code=code(
                f"patient = streak({length}, {float(LOSE)})",
                f"for i in range({length}):",
                f"    patient[i][0] -= {float(PUSH)}",
                f"    patient[i][i] += {float(PUSH)}",
                f"after({rounds}, 0, patient)[{length}]",
            ),
            answer=decimal(answer),
        ),
    )
