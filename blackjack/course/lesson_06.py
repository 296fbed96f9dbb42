"""Exercises on expected value and backward induction."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import cache

import blackjack as bj

from .. import RANKS, Hand, Rules, Shoe
from ..exercises.question import Kind, Question, Slip, not_removed, usual
from ..exercises.rounding import Rounding
from ..exercises.text import cards, code, decimal, frac, result, shoe_of, table
from ..exercises.variants import UnsuitableError, exercise
from ..i18n import N_, _
from ..numerals import number, rounded
from . import slips
from .pools import hard_hands

pushes_lost = usual("push as a loss", N_("A push is not a loss: your bet comes back."))
TITLE = N_("Hit or stand on 16?")
TAUGHT = {
    2: {
        "push as a loss": N_("A push counted as a loss"),
        "push as a win": N_("A push counted as a win"),
        "wins only": N_("The losses left out"),
        "bust left out": N_("The dealer's busts left out"),
        "busts left out": N_("The player's busts left out"),
    },
    3: {
        "always stands": N_("Later choices ignored"),
        "stops now": N_("Stopping at once"),
        "one roll only": N_("Only one more roll"),
        "one step back": N_("Only one step backwards"),
    },
    4: {
        "total only": N_("The total for the cards"),
    },
}
SIXTEENS = ["7 5 4", "4 4 8", "10 2 4", "10 3 3", "6 6 4", "9 4 3", "8 6 2", "7 7 2", "6 5 5"]


def as_printed(value: float) -> Fraction:
    """A value rounded as a table shows it, so that working from the table gives the answer."""
    return rounded(value, 3)


def printed_outcomes(hand: str, upcard: str, action: str, decks: int) -> tuple[Fraction, ...]:
    """The chances to win, push and lose, rounded so that they add up to 1."""
    win, push, _lose = bj.outcome_probabilities(hand, upcard, Rules(decks)).loc[action].to_numpy()
    return as_printed(win), as_printed(push), 1 - as_printed(win) - as_printed(push)


@cache
def printed_values(total: int, upcard: str) -> dict[str, Fraction]:
    """What each move is worth on a hard total from 13, when cards are drawn with replacement."""
    values = bj.expected_values([9, 2, total - 11], upcard, Rules(math.inf))
    return {str(move): as_printed(value) for move, value in values.items()}


def outcome_table(*chances: Fraction) -> str:
    """The table of the chances to win, push and lose."""
    return table([_("win"), _("push"), _("lose")], [number(chance, 3) for chance in chances])


@exercise("6.1", hand=hard_hands(12, 15), upcard=RANKS)
def value_from_chances(hand: str = "10 4", upcard: str = "9", decks: int = 6) -> Question:
    win, push, lose = printed_outcomes(hand, upcard, "hit", decks)
    return Question(
        text=_(
            "{shoe} You hit {hand} against {upcard}, and play on as well as possible. The dealer "
            "has no blackjack. Here are your chances.\n{table}\n"
            "What is your expected profit, in bets?"
        ).format(
            shoe=shoe_of(decks),
            hand=cards(hand),
            upcard=cards(upcard),
            table=outcome_table(win, push, lose),
        ),
        kind=Kind.EXPECTED_VALUE,
        answer=win - lose,
        slips=[
            Slip("wins only", win, _("That counts the wins alone. Each loss costs you a bet.")),
            pushes_lost(win - push - lose),
            Slip("push as a win", win + push - lose, _("A push wins nothing: its profit is 0.")),
        ],
        hint=_("Write the profit under each outcome, with its sign. Multiply, then add."),
        solution=_("Weigh each profit by its probability:\n{sum}.").format(
            sum=f"{number(win, 3)} × 1 + {number(push, 3)} × 0 + {number(lose, 3)} × (−1) "
            f"= {number(win - lose, 3)}"
        ),
    )


@exercise("6.2", hand=["10 8", "Q 8", "10 9", "K 9", "K Q", "A 7", "A 8"], upcard=RANKS[:8])
def value_of_standing(hand: str = "10 8", upcard: str = "9", decks: int = 6) -> Question:
    total = Hand(hand).total
    dealer = bj.dealer_distribution(upcard, shoe=Shoe.full(decks).without(hand))
    ends = {end: as_printed(dealer[str(end)]) for end in range(17, 22)}
    bust = Fraction(1) - sum(ends.values())
    win = bust + sum(chance for end, chance in ends.items() if end < total)
    lose = 1 - win - ends[total]
    if win == lose:
        raise UnsuitableError
    return Question(
        text=_(
            "{shoe} You stand on {hand} against {upcard}. The dealer's hand ends as follows.\n"
            "{table}\nWhat is your expected profit, in bets?"
        ).format(
            shoe=shoe_of(decks),
            hand=cards(hand),
            upcard=cards(upcard),
            table=table([*ends, _("bust")], [number(p, 3) for p in (*ends.values(), bust)]),
        ),
        kind=Kind.EXPECTED_VALUE,
        answer=win - lose,
        slips=[
            Slip("wins only", win, _("That counts the wins alone. Each loss costs you a bet.")),
            pushes_lost(2 * win - 1),
            Slip("bust left out", win - bust - lose, _("You also win when the dealer busts.")),
            Slip("busts only", 2 * bust - 1, _("Your total can win without a dealer's bust.")),
        ],
        hint=_("Mark each of the dealer's endings as a win, a push or a loss for you."),
        solution=_(
            "You have {total}. You win if the dealer busts or ends lower, with probability {win}. "
            "You lose to a higher total that is not bust, with probability {lose}. A push adds "
            "nothing, so the expected profit is {win} − {lose} = {answer}."
        ).format(
            total=total, win=number(win, 3), lose=number(lose, 3), answer=number(win - lose, 3)
        ),
    )


@exercise("6.3", total=[12, 13, 14, 15], upcard=RANKS)
def one_step_back(total: int = 14, upcard: str = "8") -> Question:
    later = range(total + 1, 22)
    stand = {t: printed_values(t, upcard)["stand"] for t in later}
    hit = {t: printed_values(t, upcard)["hit"] for t in later[:-1]}
    best = [max(stand[t], hit.get(t, stand[t])) for t in later]
    safe, busts = sum(best, Fraction(0)), 13 - len(later)
    answer = (safe - busts) / 13
    return Question(
        text=_(
            "Cards are drawn with replacement. You have a hard {total} against {upcard}, and the "
            "dealer has no blackjack. Here are the expected profits for the higher hard totals.\n"
            "{table}\nWhat is the expected profit of hitting, if you play on as well as possible?"
        ).format(
            total=total,
            upcard=cards(upcard),
            table=table(
                ["", *later],
                [_("stand"), *(number(value, 3) for value in stand.values())],
                [_("hit"), *(number(value, 3) for value in hit.values()), "—"],
            ),
        ),
        kind=Kind.EXPECTED_VALUE,
        answer=answer,
        working=lambda r: r(r(1 / 13) * safe) - r(r(1 / 13) * busts),
        slips=[
            Slip(
                "always stands",
                (sum(stand.values(), Fraction(0)) - busts) / 13,
                _("That stands after one card. You may hit again: take each column's best value."),
            ),
            Slip("busts left out", safe / 13, _("The cards that bust you count too, at −1 each.")),
            slips.equal_weights((safe - (10 - len(later))) / 10),
        ],
        hint=_("Go through the 13 cards, ace to king. What is the best you can do after each?"),
        solution=_(
            "Each total in the table comes with probability {each}, and is worth the larger of its "
            "values. These add up to {safe}. The other {busts} cards of the 13 bust you:\n{sum}."
        ).format(
            each=frac(1, 13),
            safe=number(safe, 3),
            busts=busts,
            sum=f"{frac(1, 13)} × ({number(safe, 3)}) + {frac(busts, 13)} × (−1) "
            f"≈ {decimal(answer)}",
        ),
    )


@exercise("6.4", needs_computer=True, hand=SIXTEENS, upcard=["7", "8", "9", "10"])
def same_total_other_cards(hand: str = "7 5 4", upcard: str = "10", decks: int = 1) -> Question:
    def gain(held: str, shoe: Shoe) -> float:
        values = bj.expected_values(held, upcard, shoe=shoe)
        return float(values["hit"] - values["stand"])

    shoe = Shoe.full(decks)
    return Question(
        text=_(
            "{shoe} You hold {hand} against {upcard}, and the dealer has no blackjack. Use code to "
            "find the expected profit of hitting minus that of standing."
        ).format(shoe=shoe_of(decks), hand=cards(hand), upcard=cards(upcard)),
        kind=Kind.EXPECTED_VALUE,
        answer=gain(hand, shoe),
        slips=[
            Slip(
                "total only",
                gain("10 6", shoe),
                _("That is for a 10 and a 6. Your 16 takes other cards out of the shoe."),
            ),
            *slips.wrong_shoe(
                lambda unseen: gain(hand, unseen.plus([hand, upcard])), decks, hand, upcard
            ),
            not_removed(gain(hand, Shoe.full(math.inf))),
        ],
        hint=_("Give expected_values the hand, the upcard and rules with the right decks."),
        solution=_(
            "{code}\nThis gives {answer}; hitting is better when it is positive. For a 10 and a 6 "
            "it is {other}. The total is the same, but the cards left in the shoe are not."
        ).format(
            code=code(
                f'values = bj.expected_values("{hand}", "{upcard}", bj.Rules(decks={decks}))',
                'values["hit"] - values["stand"]',
            ),
            answer=decimal(gain(hand, shoe)),
            other=decimal(gain("10 6", shoe)),
        ),
    )


@exercise("6.6", limit=range(9, 22), sides=[4, 6, 8], steps=[1, 2])
def roll_or_stop(limit: int = 10, sides: int = 6, steps: int = 2) -> Question:
    """You start `steps` below the highest total on which it pays to roll."""

    def roll(total: int, worth: Mapping[int, Fraction]) -> Fraction:
        return Fraction(sum(worth.get(total + face, 0) for face in range(1, sides + 1)), sides)

    scores = {total: Fraction(total) for total in range(limit, 0, -1)}
    worth = dict(scores)
    for total in scores:
        worth[total] = max(scores[total], roll(total, worth))
    last = max(total for total in scores if worth[total] > total)
    start = last - steps
    if start < 1 or roll(last + 1, scores) == last + 1:
        raise UnsuitableError

    def step(total: int) -> str:
        reached = range(total + 1, total + sides + 1)
        terms = " + ".join(frac(worth.get(t, 0)) for t in reached)
        return f"W({total}) = {frac(1, sides)} × ({terms}) {result(worth[total])}"

    def working(r: Rounding) -> float:
        written = {total: float(score) for total, score in scores.items()}
        for total in range(last, start - 1, -1):
            written[total] = r(sum(written.get(total + 1 + i, 0) for i in range(sides)) / sides)
        return written[start]

    return Question(
        text=_(
            "Challenge. You roll a fair die with faces 1 to {sides} as often as you like, and add "
            "each roll to your total. When you stop, you score your total. But if the total goes "
            "over {limit}, you bust and score 0. Your total is now {start}. What is your expected "
            "score if you play as well as possible?"
        ).format(sides=sides, limit=limit, start=start),
        kind=Kind.NUMBER,
        answer=worth[start],
        working=working,
        units=["points"],
        slips=[
            Slip("stops now", start, _("That is for stopping now. Rolling is worth more.")),
            Slip(
                "one roll only",
                roll(start, scores),
                _("That stops after one roll. On some totals it pays to roll again."),
            ),
            Slip(
                "one step back",
                roll(start, scores | {last: worth[last]}),
                _("It pays to roll again on more than one of the totals that you can reach."),
            ),
        ],
        hint=_(
            "Work down from {limit}. A total is worth the larger of itself and the average worth "
            "of the totals that one roll leads to."
        ).format(limit=limit),
        solution=_(
            "Call W the worth of a total. From {stop} to {limit} it is best to stop, so W is the "
            "total itself: even on {stop}, a roll is worth only {roll}. Lower down, rolling is "
            "better, and each line uses those before it.\n{steps}."
        ).format(
            stop=last + 1,
            limit=limit,
            roll=decimal(roll(last + 1, scores), 3),
            steps="\n".join(map(step, range(last, start - 1, -1))),
        ),
    )
