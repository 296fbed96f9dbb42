"""Exercises on policies, and on what a wrong one costs."""

import math
from fractions import Fraction

import blackjack as bj

from .. import RANKS, Rules, Shoe
from ..exercises.question import Kind, Question, Slip, not_removed
from ..exercises.rounding import Rounding
from ..exercises.text import cards, code, decimal, frac, power, result, shoe_of
from ..exercises.variants import UnsuitableError, exercise
from ..game.cards import VALUES
from ..i18n import N_, _
from ..numerals import money, number, rounded
from ..strategy.spelling import spell_cell, spell_row
from . import slips

TITLE = N_("Is there a best way to play?")
TAUGHT = {
    2: {
        "cells": N_("Cells counted, not charts"),
        "choices added": N_("Choices added, not multiplied"),
        "one column": N_("One column only"),
    },
    3: {
        "even": N_("The game taken as even"),
        "own bust only": N_("All the player's busts counted"),
        "counted twice": N_("A double bust charged twice"),
    },
    4: {
        "one draw": N_("No second draw"),
        "one draw short": N_("One draw too few"),
        "hindsight": N_("A policy that sees the future"),
    },
    5: {
        "one time": N_("A cost not weighted by its frequency"),
        "every round": N_("A rare event put in every round"),
        "two orders": N_("Two orders for a pair"),
        "chart unchanged": N_("The new chart not kept"),
        "chart not given": N_("The new chart not used"),
        "last cell only": N_("Only the last cell changed"),
        "change only": N_("The change for the new value"),
    },
}


@exercise("8.1", lowest=range(10, 16), highest=range(3, 11))
def count_the_policies(lowest: int = 12, highest: int = 4) -> Question:
    rows, columns = 17 - lowest, highest - 1
    cells = rows * columns
    if cells > 42:
        raise UnsuitableError("The answer is too long to write out.")
    return Question(
        text=_(
            "A small chart has a row for each hard total from {lowest} to 16, and a column for "
            "each upcard from 2 to {highest}. Each cell says hit or stand. How many different "
            "charts of this kind are there?"
        ).format(lowest=lowest, highest=highest),
        kind=Kind.COUNT,
        answer=Fraction(2**cells),
        units=["charts"],
        slips=[
            Slip("cells", Fraction(cells), _("That counts the cells, not the ways to fill them.")),
            Slip(
                "choices added",
                Fraction(2 * cells),
                _("That adds the choices. Each new cell doubles the number of charts."),
            ),
            Slip(
                "one column",
                Fraction(2**rows),
                _("That fills one column. The other columns need not be the same."),
            ),
        ],
        hint=_("How many charts are there with one cell? With two? With three?"),
        solution=_(
            "There are {rows} × {columns} = {cells} cells, each filled in one of two ways whatever "
            "the others say: {charts} charts. Working backwards finds the best with only {cells} "
            "comparisons, if the cards are drawn with replacement."
        ).format(
            rows=rows,
            columns=columns,
            cells=cells,
            charts=f"{power(2, cells)} = {number(2**cells)}",
        ),
    )


@exercise("8.2", total=[15, 16], tens=range(6, 25))
def both_bust(total: int = 15, tens: int = 16) -> Question:
    shoe = Shoe(Shoe.full(1).counts | {"10": tens}, replacement=True)

    def busts(start: int) -> Fraction:
        if start >= 17:
            return Fraction(start > 21)
        return sum((shoe.probability(c) * busts(start + VALUES[c]) for c in RANKS), Fraction(0))

    bust = busts(total)

    def working(r: Rounding) -> float:
        after_an_ace = shoe.probability("A") * (total == 15)
        return -(r(r(bust - after_an_ace * busts(16)) + r(r(after_an_ace) * r(busts(16)))) ** 2)

    return Question(
        text=_(
            "Cards are drawn with replacement from {size} cards: {tens} tens, and four of each "
            "other value. You and the dealer both start from a hard {total}, and both draw until "
            "you have 17 or more. You go first, and a bust loses at once. What is your expected "
            "profit on a bet of 1?"
        ).format(size=len(shoe), tens=tens, total=total),
        kind=Kind.EXPECTED_VALUE,
        answer=-(bust**2),
        working=working,
        slips=[
            Slip("even", Fraction(0), _("The game is not even. Who wins when both would bust?")),
            Slip(
                "own bust only",
                -bust,
                _("That counts all your busts. Some are balanced by the dealer's."),
            ),
            Slip(
                "counted twice",
                -2 * bust**2,
                _("In an even game a double bust would be a push. You lose 1 on it, not 2."),
            ),
        ],
        hint=_("Find the chance of a bust with a tree. Which outcome has no mirror image?"),
        solution=_(
            "By a tree, each hand busts with probability {bust}. Exchanging the two hands turns "
            "every win into an equally likely loss, so those cancel. What is left is the double "
            "bust, which you lose. The hands are independent, so the expected profit is {square}."
        ).format(bust=frac(bust), square=f"−{power(frac(bust), 2)} {result(-(bust**2))}"),
    )


@exercise("8.3", card=["2", "3", "6", "7", "8", "A"], upcard=["2", "3", "4", "5", "6", "7"])
def price_of_a_habit(card: str = "8", upcard: str = "6", decks: int = 1) -> Question:
    rounds, bet = 10_000, 10
    values = bj.expected_values([card, card], upcard, Rules(decks=decks))
    split, stand = (rounded(values[move], 3) for move in ("split", "stand"))
    shoe, size = Shoe.full(decks), 52 * decks
    counts = shoe[card], shoe[card] - 1, shoe.without([card, card])[upcard]
    chance = Fraction(counts[0] * counts[1] * counts[2], size * (size - 1) * (size - 2))
    each_time = bet * (split - stand)
    answer = rounds * chance * each_time
    return Question(
        text=_(
            "{shoe} With {pair} against {upcard}, the expected profit is {split} bets if you split "
            "and {stand} if you stand. A friend who is dealt this pair against this upcard always "
            "stands. Compared with splitting, what is the expected cost of that habit, in dollars, "
            "over {rounds} rounds at {bet} a round?"
        ).format(
            shoe=shoe_of(decks),
            pair=cards([card, card]),
            upcard=cards(upcard),
            split=number(split, 3, signed=True),
            stand=number(stand, 3, signed=True),
            rounds=number(rounds),
            bet=money(bet),
        ),
        kind=Kind.MONEY,
        digits=3,
        answer=answer,
        working=lambda r: (
            rounds * each_time * r(math.prod(r(n / (size - i)) for i, n in enumerate(counts)))
        ),
        units=["loss"],
        slips=[
            Slip("one time", each_time, _("That is the cost each time. How often does it happen?")),
            Slip(
                "every round",
                rounds * each_time,
                _("That charges for the mistake in every round. Most rounds bring other cards."),
            ),
            Slip(
                "two orders",
                2 * answer,
                _("The two cards of a pair have one value, so there is no second order to count."),
            ),
            not_removed(rounds * Fraction(1, 13) ** 3 * each_time),
        ],
        hint=_("Multiply how often these three cards are dealt by what is given up each time."),
        solution=_(
            "Each time, standing gives up {gap} bets. These three cards are dealt with probability "
            "{chance}. So the expected cost, in dollars, is {product}."
        ).format(
            gap=number(split - stand, 3),
            chance=" × ".join(frac(count, size - i) for i, count in enumerate(counts))
            + f" = {frac(chance)}",
            product=f"{number(rounds)} × {frac(chance)} × {number(split - stand, 3)} × {bet} "
            + result(float(answer)),
        ),
    )


@exercise("8.4", needs_computer=True, total=range(10, 17))
def change_a_row(total: int = 16, decks: int = 6) -> Question:
    rules = Rules(decks=decks)
    row, stand = spell_row(f"hard {total}"), spell_cell("S")

    def nervous(rules: Rules) -> float:
        chart = bj.basic_strategy(rules)
        for upcard in RANKS:
            chart = chart.with_cell(row, upcard, stand)
        return float(bj.house_edge(rules, chart))

    basic = bj.basic_strategy(rules)
    edge, best = nervous(rules), bj.house_edge(rules, basic)
    return Question(
        text=_(
            "{shoe} A nervous player follows basic strategy, but writes “stand” all along the row "
            "{row}. Use code to find this player's expected profit on a bet of 1."
        ).format(shoe=shoe_of(decks), row=row),
        kind=Kind.EXPECTED_VALUE,
        answer=-edge,
        slips=[
            Slip(
                "chart unchanged",
                -best,
                _("That is basic strategy. with_cell returns a new chart, which you must keep."),
            ),
            Slip(
                "chart not given",
                -bj.house_edge(rules),
                _("That is perfect play. Give your chart to house_edge."),
            ),
            Slip(
                "last cell only",
                -bj.house_edge(rules, basic.with_cell(row, "A", stand)),
                _("Only the last cell was changed. Make each change to the chart before it."),
            ),
            Slip(
                "change only",
                best - edge,
                _("That is the change in the expected profit. Add that of basic strategy."),
            ),
            slips.six_decks(-edge if decks == 6 else -nervous(Rules())),
        ],
        hint=_("Call with_cell for each upcard. The expected profit is minus the house edge."),
        solution=_(
            "Change the ten cells one after another.\n{code}\nThis gives {answer}, against {best} "
            "for basic strategy."
        ).format(
            code=code(
                f"rules = bj.Rules(decks={decks})",
                "chart = bj.basic_strategy(rules)",
                "for up in bj.RANKS:",
                f'    chart = chart.with_cell("{row}", up, "{stand}")',
                "-bj.house_edge(rules, chart)",
            ),
            answer=decimal(-edge),
            best=decimal(-best),
        ),
    )


@exercise("8.5", highest=range(4, 16), draws=[2, 3, 4])
def when_to_stop(highest: int = 10, draws: int = 3) -> Question:
    faces = range(1, highest + 1)
    worth = [Fraction(sum(faces), highest)]  # With 1, 2, ... draws left.
    steps = []
    for left in range(2, draws + 1):
        kept = [face for face in faces if face > worth[-1]]
        again = highest - len(kept)
        total = f"{' + '.join(map(str, kept))} + {again} × v({left - 1})"
        worth.append((sum(kept) + again * worth[-1]) / highest)
        steps.append(f"v({left}) = {frac(total, highest)} {result(worth[-1])}")
    largest = sum(face * (face**draws - (face - 1) ** draws) for face in faces)

    def working(r: Rounding) -> float:
        value = float(worth[0])
        for _draw in range(draws - 1):
            value = r(sum(max(face, value) for face in faces) / highest)
        return value

    return Question(
        text=_(
            "Challenge. Cards numbered 1 to {highest} are drawn with replacement, {draws} times at "
            "most. After each draw you either stop and score that number, or give it up for good. "
            "The last draw must be kept. What is your expected score under the best policy?"
        ).format(highest=highest, draws=draws),
        kind=Kind.NUMBER,
        answer=worth[-1],
        working=working,
        units=["points"],
        slips=[
            Slip("one draw", worth[0], _("That is one draw. Giving up a low card does better.")),
            Slip("one draw short", worth[-2], _("That is the value with one draw fewer.")),
            Slip(
                "hindsight",
                Fraction(largest, highest**draws),
                _("That is the largest of all the draws. A policy cannot see the future."),
            ),
        ],
        hint=_("Start from the last draw. Keep a card only if it beats the value of going on."),
        solution=_(
            "Let v(k) be the expected score with k draws left, so that v(1) {first}. With k left, "
            "keep a card above v(k − 1), and go on with any other.\n{steps}"
        ).format(first=result(worth[0]), steps="\n".join(steps)),
    )
