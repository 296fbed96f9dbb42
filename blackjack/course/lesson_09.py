"""Exercises on the house edge, and on how it answers to a change of rules."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import cache

import blackjack as bj

from .. import Rules, Shoe
from ..exercises.question import Kind, Question, Slip, not_removed
from ..exercises.text import cards, code, decimal, frac, result, shoe_of
from ..exercises.variants import UnsuitableError, exercise
from ..i18n import N_, _
from ..numerals import money, number, percent, rounded
from . import slips
from .pools import seen_cards

TITLE = N_("What does 6 to 5 cost?")
TAUGHT = {
    2: {
        "independent": N_("Independence assumed"),
        "share of the budget": N_("The edge charged on the budget"),
        "one round": N_("One round for the evening"),
        "one hour": N_("One hour for the evening"),
        "dealer forgotten": N_("The dealer's blackjack forgotten"),
        "negligible": N_("A rare prize neglected"),
        "added": N_("A gift added to the edge"),
    },
    5: {
        "usual payout": N_("The usual payout kept"),
        "any double": N_("The limit on doubling forgotten"),
    },
}
PAYOUTS = ["1:1", "11:10", "6:5", "5:4", "13:10", "4:3", "7:5"]


def blackjack(shoe: Shoe) -> Fraction:
    """The chance that the next two cards are an ace and a ten, in either order."""
    return 2 * shoe.probability("A") * shoe.without("A").probability("10")


def paid_blackjack(shoe: Shoe) -> Fraction:
    """The chance that the player has a blackjack and the dealer has none."""
    return blackjack(shoe) * (1 - blackjack(shoe.without("A 10")))


@cache
def _edge_at_three_to_two(rules: Rules) -> float:
    return float(bj.house_edge(rules))


def edge_of(rules: Rules) -> float:
    """The house edge. It is a straight line in the payout, so one calculation serves them all."""
    usual = Fraction(3, 2)
    cost = (usual - rules.blackjack_pays) * paid_blackjack(Shoe.full(rules.decks))
    return _edge_at_three_to_two(replace(rules, blackjack_pays=usual)) + float(cost)


def rounded_edge(rules: Rules) -> Fraction:
    """The house edge as a question states it, to a hundredth of a point."""
    return rounded(edge_of(rules), 4)


@exercise("9.1", bet=range(5, 35, 5), hours=[2, 3, 4, 5], pace=[50, 60, 70, 80])
def an_evening(bet: int = 15, hours: int = 3, pace: int = 80, decks: int = 6) -> Question:
    edge, budget = rounded_edge(Rules(decks=decks, blackjack_pays="6:5")), 20 * bet
    staked = bet * pace * hours
    return Question(
        text=_(
            "At a 6 to 5 table the house edge is {edge}. You come with {budget}, and fetch more if "
            "you need it. You bet {bet} a round, {pace} rounds an hour, for {hours} hours. What is "
            "your expected loss?"
        ).format(edge=percent(edge), budget=money(budget), bet=money(bet), pace=pace, hours=hours),
        kind=Kind.MONEY,
        answer=edge * staked,
        units=["loss"],
        slips=[
            Slip(
                "share of the budget",
                edge * budget,
                _("The edge applies to every bet that you make, not to the money that you bring."),
            ),
            Slip("one round", edge * bet, _("That is the expected loss on one round.")),
            Slip("one hour", edge * bet * pace, _("That is the expected loss in one hour.")),
            slips.percent_as_number(100 * edge * staked),
        ],
        hint=_("Add up all your first bets. The same dollar can be bet many times."),
        solution=_(
            "Your first bets add up to {product} = {staked}. The house expects to keep {edge} of "
            "that: {loss}."
        ).format(
            product=f"{hours} × {pace} × {money(bet)}",
            staked=money(staked),
            edge=percent(edge),
            loss=money(edge * staked),
        ),
    )


@exercise("9.2", seen=seen_cards, decks=[1, 2])
def blackjack_that_is_paid(seen: str = "A 8", decks: int = 1) -> Question:
    shoe = Shoe.full(decks).without(seen)
    if shoe["A"] < 2:
        raise UnsuitableError("The dealer could not match your blackjack.")
    rest = shoe.without("A 10")

    def written(left: Shoe) -> str:
        product = f"2 × {frac(left['A'], len(left))} × {frac(left['10'], len(left) - 1)}"
        return f"{product} = {frac(blackjack(left))}"

    return Question(
        text=_(
            "{shoe} Before the deal, {seen} are shown and set aside. What is the probability that "
            "you are dealt a blackjack and the dealer is not?"
        ).format(shoe=shoe_of(decks), seen=cards(seen)),
        kind=Kind.PROBABILITY,
        answer=paid_blackjack(shoe),
        working=lambda r: r(blackjack(shoe)) * r(1 - r(blackjack(rest))),
        slips=[
            slips.dealer_forgotten(blackjack(shoe)),
            Slip(
                "independent",
                blackjack(shoe) * (1 - blackjack(shoe)),
                _("The hands are not independent. The dealer cannot have your ace or your ten."),
            ),
            Slip(
                "one order",
                paid_blackjack(shoe) / 2,
                _("Your ace can come first or second: count both orders."),
            ),
            *slips.wrong_cards(paid_blackjack, decks, seen),
        ],
        hint=_("Find your chance first. Then take out an ace and a ten, and find the dealer's."),
        solution=_(
            "Your blackjack has probability {yours}. Given yours, the dealer's has probability "
            "{dealers}. Yours alone: {product}."
        ).format(
            yours=written(shoe),
            dealers=written(rest),
            product=f"{frac(blackjack(shoe))} × {frac(1 - blackjack(rest))} "
            + result(paid_blackjack(shoe)),
        ),
    )


@exercise("9.3", card=["5", "6", "7"], bonus=range(15, 255, 5))
def rare_bonus(card: str = "7", bonus: int = 100, decks: int = 6) -> Question:
    count, size = Shoe.full(decks)[card], 52 * decks
    chance = Fraction(count * (count - 1) * (count - 2), size * (size - 1) * (size - 2))
    edge = rounded_edge(Rules(decks=decks))
    return Question(
        text=_(
            "{shoe} The house edge is {edge}. For one night, the casino adds a gift of {bonus} "
            "bets whenever your two cards and the upcard are {three}. What is the house edge that "
            "night? It is negative if the game favours you."
        ).format(shoe=shoe_of(decks), edge=percent(edge), bonus=bonus, three=cards([card] * 3)),
        kind=Kind.EXPECTED_VALUE,
        answer=edge - bonus * chance,
        working=lambda r: (
            edge - r(bonus * r(math.prod(r((count - i) / (size - i)) for i in range(3))))
        ),
        slips=[
            Slip("negligible", edge, _("The gift is rare, but it is large. Multiply and see.")),
            Slip(
                "added",
                edge + bonus * chance,
                _("A gift to the player lowers the house edge: subtract it."),
            ),
            Slip(
                "change only",
                bonus * chance,
                _("That is what the gift is worth. Now take it from the old edge."),
            ),
            not_removed(edge - bonus * Fraction(count, size) ** 3),
            slips.percent_as_number(100 * edge - bonus * chance),
        ],
        hint=_("The gift changes no decision. It is worth its size times its probability."),
        solution=_("The gift has probability {chance}. So the edge becomes {edge}.").format(
            chance=" × ".join(frac(count - i, size - i) for i in range(3)) + f" = {frac(chance)}",
            edge=f"{number(edge, 4)} − {bonus} × {frac(chance)} "
            + result(float(edge - bonus * chance)),
        ),
    )


@exercise("9.4", needs_computer=True, pays=PAYOUTS, double=["9-11", "10-11"])
def read_the_sign(pays: str = "7:5", double: str = "10-11", decks: int = 2) -> Question:
    rules = Rules(decks, dealer_hits_soft_17=True, double_on=double, blackjack_pays=pays)
    edge = edge_of(rules)
    (win, bet), (low, high) = pays.split(":"), double.split("-")
    return Question(
        text=_(
            "{shoe} A sign reads: “Blackjack pays {win} to {bet}. Dealer hits soft 17. Double on "
            "hard {low}-{high} only.” The other rules are the house rules. Use code to find the "
            "house edge against perfect play."
        ).format(shoe=shoe_of(decks), win=win, bet=bet, low=low, high=high),
        kind=Kind.EXPECTED_VALUE,
        answer=edge,
        slips=[
            Slip(
                "usual payout",
                edge_of(replace(rules, blackjack_pays=Fraction(3, 2))),
                _("That is for a blackjack that pays 3 to 2."),
            ),
            slips.stands_on_soft_17(edge_of(replace(rules, dealer_hits_soft_17=False))),
            Slip(
                "any double",
                edge_of(replace(rules, double_on="any")),
                _("That lets you double on any two cards."),
            ),
            slips.six_decks(edge_of(replace(rules, decks=6))),
        ],
        hint=_("Give bj.Rules the settings decks, blackjack_pays, dealer_hits_soft_17, double_on."),
        solution=_("Change all the rules at once.\n{code}\nThis gives {edge}.").format(
            code=code(
                f'rules = bj.Rules(decks={decks}, blackjack_pays="{pays}",',
                f'    dealer_hits_soft_17=True, double_on="{double}")',
                "bj.house_edge(rules)",
            ),
            edge=decimal(edge),
        ),
    )


@exercise("9.5", pays=["6:5", "7:5", "5:4", "1:1"], dearer=range(-20, 41))
def fair_payout(
    pays: str = "6:5", double: str = "10-11", decks: int = 2, dearer: int = 0
) -> Question:
    rules, shoe = Rules(decks, double_on=double, blackjack_pays=pays), Shoe.full(decks)
    # The fair payout depends on the other rules alone. The question names none, so a variant
    # moves the edge by as many hundredths of a point as the usual ones can.
    edge = rounded_edge(rules) + Fraction(dearer, 10_000)
    now, paid = rules.blackjack_pays, paid_blackjack(shoe)
    answer = now + edge / paid
    return Question(
        text=_(
            "Challenge. {shoe} A blackjack pays {win} to {bet}, and with this table's other rules "
            "the house edge is {edge}. Only the payout may change. How many bets should a "
            "blackjack pay for the game to be fair?"
        ).format(shoe=shoe_of(decks), win=now.numerator, bet=now.denominator, edge=percent(edge)),
        kind=Kind.NUMBER,
        answer=answer,
        working=lambda r: (
            now + r(edge / r(r(blackjack(shoe)) * r(1 - blackjack(shoe.without("A 10")))))
        ),
        digits=4,
        units=["bets", "odds"],
        slips=[
            Slip("change only", edge / paid, _("That is the change. Add the present payout.")),
            Slip(
                "every round",
                now + edge,
                _("That would do if every round brought a blackjack. Divide by its probability."),
            ),
            slips.dealer_forgotten(now + edge / blackjack(shoe)),
            slips.percent_as_number(now + 100 * edge / paid),
        ],
        hint=_("The edge is a straight line in the payout. Find its slope, then its zero."),
        solution=_(
            "You have a blackjack and the dealer has none with probability {paid}. Each extra bet "
            "of payout lowers the edge by that much. So the edge is zero at {payout}."
        ).format(
            paid=f"{frac(blackjack(shoe))} × {frac(1 - blackjack(shoe.without('A 10')))} "
            + result(float(paid), 6),
            payout=f"{frac(now)} + {frac(number(edge, 4), decimal(paid, 6))} "
            + result(float(answer), 6),
        ),
    )
