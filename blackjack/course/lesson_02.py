"""Exercises on counting equally likely outcomes."""

import math
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement

from .. import RANKS, Hand, Shoe
from ..exercises.question import Kind, Question, Slip, not_removed, usual
from ..exercises.text import cards, code, frac, result, shoe_of, table
from ..exercises.variants import UnsuitableError, exercise
from ..i18n import N_, _
from ..numerals import number

one_order = usual("one order", N_("That counts one order only. Either card can come first."))
TITLE = N_("How rare is a blackjack?")
TAUGHT = {
    2: {
        "one order": N_("Only one order counted"),
        "not removed": N_("Cards seen left in the shoe"),
        "pair counted twice": N_("A pair counted twice"),
    },
    3: {
        "equal totals": N_("Totals taken as equally likely"),
        "soft hand forgotten": N_("Soft hands forgotten"),
        "ace as one": N_("An ace counted as 1"),
        "two cards": N_("The wrong sample space"),
        "orders mixed": N_("Ordered and unordered counts mixed"),
    },
    4: {
        "counted twice": N_("The overlap counted twice"),
        "exactly one": N_("“Exactly one” for “at least one”"),
        "and for or": N_("“And” for “or”"),
    },
    6: {
        "rounded down": N_("Rounded down instead of up"),
        "cards for decks": N_("Cards for decks"),
    },
    7: {
        "complement": N_("The complement of the event"),
    },
}


def ways(hand: Hand, shoe: Shoe) -> int:
    """How many deals, in order, give cards of these values."""
    sets = math.prod(math.comb(shoe[card], count) for card, count in Counter(hand).items())
    return sets * math.factorial(len(hand))


def hands_of(total: int, size: int) -> list[Hand]:
    """The hands of so many cards with this total, told apart by their values alone."""
    hands = map(Hand, combinations_with_replacement(RANKS, size))
    return [hand for hand in hands if hand.total == total]


@exercise("2.1", aces=range(2, 5), tens=range(3, 10), others=range(2, 10))
def small_pile(aces: int = 2, tens: int = 5, others: int = 3) -> Question:
    size = aces + tens + others
    deals = size * (size - 1)
    answer = Fraction(2 * aces * tens, deals)
    return Question(
        text=_(
            "A shuffled pile holds {aces} aces, {tens} tens and {others} other cards. You are "
            "dealt two cards. What is the probability of a blackjack?"
        ).format(aces=aces, tens=tens, others=others),
        kind=Kind.PROBABILITY,
        answer=answer,
        working=lambda r: 2 * r(r(aces / size) * r(tens / (size - 1))),
        slips=[
            one_order(answer / 2),
            not_removed(Fraction(2 * aces * tens, size**2)),
            not_removed(Fraction(aces * tens, size**2)),
        ],
        hint=_("Count all the deals. Then count ace-then-ten, and ten-then-ace."),
        solution=_(
            "There are {size} × {rest} = {deals} equally likely deals. An ace then a ten comes in "
            "{aces} × {tens} ways, and a ten then an ace in as many:\n{sum}."
        ).format(
            size=size,
            rest=size - 1,
            deals=deals,
            aces=aces,
            tens=tens,
            sum=f"{frac(f'2 × {aces} × {tens}', deals)} {result(answer)}",
        ),
    )


@exercise("2.2", total=range(8, 21), decks=[1, 2, 4])
def one_total(total: int = 14, decks: int = 1) -> Question:
    shoe, hands = Shoe.full(decks), hands_of(total, 2)
    deals = math.perm(len(shoe), 2)
    answer = Fraction(sum(ways(hand, shoe) for hand in hands), deals)
    soft = Fraction(sum(ways(hand, shoe) for hand in hands if hand.is_soft), deals)
    mixed = Fraction(sum(ways(hand, shoe) for hand in hands if not hand.is_pair), deals)
    with_itself = Fraction(sum(shoe[hand.cards[0]] for hand in hands if hand.is_pair), deals)

    def count(hand: Hand) -> str:
        one, two = (shoe[card] for card in hand)
        product = f"{one} × {one - 1}" if hand.is_pair else f"2 × {one} × {two}"
        return f"{product} = {number(ways(hand, shoe))}"

    return Question(
        text=_(
            "{shoe} What is the probability that your first two cards total {total}, soft or hard?"
        ).format(shoe=shoe_of(decks), total=total),
        kind=Kind.PROBABILITY,
        answer=answer,
        working=lambda r: sum(r(ways(hand, shoe) / deals) for hand in hands),
        slips=[
            Slip(
                "equal totals",
                Fraction(1, 21 - 3),
                _("There are 18 totals, but they are not equally likely. Count the deals."),
            ),
            Slip(
                "soft hand forgotten",
                answer - soft,
                _("A hand is missing: the one in which an ace counts 11."),
            ),
            Slip(
                "ace as one",
                answer + Fraction(ways(Hand(["A", total - 1]), shoe) if total <= 11 else 0, deals),
                _("An ace counts 11 here, since that does not take the hand over 21."),
            ),
            one_order(answer / 2),
            one_order(answer - mixed / 2),
            not_removed(answer + with_itself),
            Slip(
                "pair counted twice",
                2 * answer - mixed,
                _("Do not double the count for two cards of one value: it holds both orders."),
            ),
        ],
        hint=_(
            "List the pairs of values that make the total, and count the deals of each. Remember "
            "that four kinds of card are worth ten."
        ),
        solution=_("{table}\nAdd these up, and divide by the number of deals: {sum}.").format(
            table=table([_("Values"), _("Deals")], *([cards(h), count(h)] for h in hands)),
            sum=f"{frac(answer * deals, f'{len(shoe)} × {len(shoe) - 1}')} {result(answer)}",
        ),
    )


@exercise("2.3", low=range(2, 7), high=range(5, 10), decks=[1, 2, 3, 4])
def at_least_one(low: int = 2, high: int = 6, decks: int = 1) -> Question:
    if low >= high:
        raise UnsuitableError
    shoe = Shoe.full(decks)
    size, wanted = len(shoe), sum(shoe[card] for card in range(low, high + 1))
    deals, rest = math.perm(size, 2), size - wanted
    answer = 1 - Fraction(math.perm(rest, 2), deals)
    return Question(
        text=_(
            "{shoe} What is the probability that at least one of your first two cards is "
            "numbered from {low} to {high}?"
        ).format(shoe=shoe_of(decks), low=low, high=high),
        kind=Kind.PROBABILITY,
        answer=answer,
        working=lambda r: 1 - r(r(rest / size) * r((rest - 1) / (size - 1))),
        slips=[
            Slip(
                "counted twice",
                Fraction(2 * wanted, size),
                _("That counts twice the deals in which both cards fit."),
            ),
            Slip(
                "exactly one",
                Fraction(2 * wanted * rest, deals),
                _("That is exactly one. “At least one” includes the deals in which both fit."),
            ),
            not_removed(1 - Fraction(rest, size) ** 2),
        ],
        hint=_("It is easier to count the deals in which neither card fits."),
        solution=_(
            "{wanted} cards fit and {rest} do not. Count the complement, in which neither card "
            "fits, and take its probability from 1:\n{sum}."
        ).format(
            wanted=wanted,
            rest=rest,
            sum=f"1 − {frac(f'{rest} × {rest - 1}', f'{size} × {size - 1}')} {result(answer)}",
        ),
    )


@exercise("2.4", needs_computer=True, total=range(7, 22))
def three_cards(total: int = 21) -> Question:
    shoe, hands = Shoe.full(1), hands_of(total, 3)
    deals = math.perm(len(shoe), 3)
    answer = Fraction(sum(ways(hand, shoe) for hand in hands), deals)
    hard = Fraction(sum(ways(hand, shoe) for hand in hands if not hand.is_soft), deals)
    return Question(
        text=_(
            "{shoe} Three cards are turned over. Use code to find the probability that they make "
            "a hand of {total}, soft or hard."
        ).format(shoe=shoe_of(1), total=total),
        kind=Kind.PROBABILITY,
        answer=answer,
        slips=[
            Slip(
                "soft hand forgotten", hard, _("The hands in which an ace counts 11 are missing.")
            ),
            Slip(
                "two cards",
                Fraction(sum(ways(h, shoe) for h in hands_of(total, 2)), math.perm(len(shoe), 2)),
                _("That is for two cards. Make a new sample space, of three."),
            ),
            Slip(
                "orders mixed",
                answer / math.factorial(3),
                _("Order counts in all the deals, but not in your event. Count both the same way."),
            ),
        ],
        hint=_("Change the sample space and the event. The function probability stays as it is."),
        solution=_(
            "{code}\nOf the {deals} deals, {count} fit, so the probability is {sum}."
        ).format(
            code=code(
                "threes = [bj.Hand(deal) for deal in permutations(deck, 3)]",
                f"probability(lambda hand: hand.total == {total}, threes)",
            ),
            deals=number(deals),
            count=number(answer * deals),
            sum=result(answer).removeprefix("= "),
        ),
    )


@exercise("2.5", tens=[4, 8, 12, 20, 24], parts=range(5_000, 81_000, 1_000))
def near_the_limit(tens: int = 12, parts: int = 10_000) -> Question:
    size = 36 + tens
    limit = Fraction(2 * 4 * tens, size**2)
    bound = (limit * parts + 1) / size
    answer = math.floor(bound) + 1
    return Question(
        text=_(
            "Challenge. A special deck has {size} cards: {tens} tens, and four of each other "
            "value. Find the probability of a blackjack from n such decks, and its limit. What "
            "is the smallest n that brings the probability less than {gap} above its limit?"
        ).format(size=size, tens=tens, gap=frac(1, number(parts))),
        kind=Kind.COUNT,
        answer=Fraction(answer),
        rounded_up=True,
        units=["decks"],
        slips=[
            Slip("rounded down", answer - 1, _("With that many decks the gap is still too wide.")),
            Slip(
                "cards for decks",
                math.floor(limit * parts + 1) + 1,
                _("That is a number of cards. How many decks does it take?"),
            ),
            one_order(Fraction(math.floor((limit / 2 * parts + 1) / size) + 1)),
        ],
        hint=_("Subtract the limit from your formula, and simplify. Only one n is left."),
        solution=_(
            "The probability is {formula}, and its limit is {limit}. The difference simplifies "
            "to {gap}. That is below {wanted} when n > {bound}, so the smallest n is {answer}."
        ).format(
            formula=frac(f"2 × 4n × {tens}n", f"{size}n ({size}n − 1)"),
            limit=frac(limit),
            gap=f"{frac(limit)} × {frac(1, f'{size}n − 1')}",
            wanted=frac(1, number(parts)),
            bound=result(bound).removeprefix("= "),
            answer=answer,
        ),
    )


@exercise("2.6", low=range(2, 7), high=range(4, 10), second=["10", "A"], decks=[1, 2, 3, 4])
def this_or_that(low: int = 2, high: int = 4, second: str = "10", decks: int = 1) -> Question:
    if low >= high:
        raise UnsuitableError
    shoe = Shoe.full(decks)
    size, firsts, seconds = len(shoe), sum(shoe[c] for c in range(low, high + 1)), shoe[second]
    added = Fraction(firsts + seconds, size)
    both = Fraction(firsts * seconds, math.perm(size, 2))
    overlap = frac(f"{firsts} × {seconds}", f"{size} × {size - 1}")
    return Question(
        text=_(
            "{shoe} You are dealt two cards. You win a prize if the first is numbered from {low} "
            "to {high}, or the second is {second}, or both. What is the probability that you win?"
        ).format(
            shoe=shoe_of(decks),
            low=low,
            high=high,
            second=_("an ace") if second == "A" else _("worth ten"),
        ),
        kind=Kind.PROBABILITY,
        answer=added - both,
        working=lambda r: (
            r(firsts / size) + r(seconds / size) - r(r(firsts / size) * r(seconds / (size - 1)))
        ),
        slips=[
            Slip("counted twice", added, _("That counts twice the deals in which both cards fit.")),
            Slip(
                "exactly one",
                added - 2 * both,
                _("That leaves out the deals in which both cards fit. Subtract them only once."),
            ),
            Slip("and for or", both, _("That is for both cards. One is enough to win.")),
            not_removed(added - Fraction(firsts * seconds, size**2)),
        ],
        hint=_(
            "Count the deals in which the first card fits, and those in which the second does. "
            "Which deals have you counted twice?"
        ),
        solution=_(
            "The first card fits in {firsts} × {rest} deals, and the second in {seconds} × {rest}: "
            "choose that card, then any other beside it. Both fit in {firsts} × {seconds}. Divide "
            "each count by {size} × {rest}, and use the addition rule:\n{sum}."
        ).format(
            firsts=firsts,
            seconds=seconds,
            size=size,
            rest=size - 1,
            sum=f"{frac(firsts, size)} + {frac(seconds, size)} − {overlap} {result(added - both)}",
        ),
    )
