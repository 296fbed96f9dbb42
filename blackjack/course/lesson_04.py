"""Exercises on trees, total probability and recursion."""

from fractions import Fraction
from functools import cache
from itertools import combinations

import blackjack as bj

from .. import RANKS, Hand, Rules, Shoe
from ..exercises.question import Kind, Question, Slip, not_removed
from ..exercises.rounding import Rounding
from ..exercises.text import cards, code, decimal, frac, result, shoe_of, table
from ..exercises.variants import exercise
from ..game.cards import VALUES
from ..i18n import N_, _
from ..numerals import number, rounded
from . import slips
from .counting import busting
from .pools import hard_hands, standing_hand

TITLE = N_("Which upcard is weakest?")
TAUGHT = {
    2: {
        "one draw only": N_("The tree stopped after one draw"),
        "ten assumed": N_("A ten in the hole assumed"),
        "first step only": N_("Only the first step of a path"),
    },
    3: {
        "busts only": N_("Only the dealer's busts counted as wins"),
        "push counted": N_("A push counted as a win"),
    },
    5: {
        "equal weights": N_("An average with no weights"),
        "no weights": N_("Chances added with no weights"),
        "whole shoe": N_("Weights that do not add up to 1"),
    },
}


@exercise("4.1", dealer=hard_hands(15, 15), hand=standing_hand, decks=[1, 2])
def tree_by_hand(dealer: str = "10 5", hand: str = "K 9", decks: int = 1) -> Question:
    def busts(shoe: Shoe) -> Fraction:
        rest = shoe.without("A")
        at_once = Fraction(busting(15, shoe), len(shoe))
        return at_once + shoe.probability("A") * Fraction(busting(16, rest), len(rest))

    full = Shoe.full(decks)
    shoe = full.without([dealer, hand])
    left = len(shoe)
    at_once = Fraction(busting(15, shoe), left)
    return Question(
        text=_(
            "{shoe} You stand on {hand}. The dealer turns over the hole card and has {dealer}. "
            "Draw the tree of the dealer's draws. What is the probability that the dealer busts?"
        ).format(shoe=shoe_of(decks), hand=cards(hand), dealer=cards(dealer)),
        kind=Kind.PROBABILITY,
        answer=busts(shoe),
        working=lambda r: r(at_once) + r(r(shoe["A"] / left) * r(busting(16, shoe) / (left - 1))),
        slips=[
            Slip(
                "one draw only",
                at_once,
                _("That counts one draw only. An ace makes 16, and the dealer must draw again."),
            ),
            *slips.wrong_cards(busts, decks, dealer, hand),
            not_removed(at_once + shoe.probability("A") * Fraction(busting(16, shoe), left)),
        ],
        hint=_(
            "Take the cards you can see out of the shoe. The first draw then has three "
            "branches: the dealer stands, busts, or must draw again."
        ),
        solution=_(
            "{left} cards are left. The {high} cards worth 7 to 10 bust the dealer at once. A card "
            "from 2 to 6 makes the dealer stand. An ace makes 16, and then {higher} of the {rest} "
            "other cards bust. Multiply along each path, and add the two paths that bust:\n{sum}."
        ).format(
            left=left,
            high=busting(15, shoe),
            higher=busting(16, shoe),
            rest=left - 1,
            sum=f"{frac(busting(15, shoe), left)} + {frac(shoe['A'], left)} × "
            f"{frac(busting(16, shoe), left - 1)} {result(busts(shoe))}",
        ),
    )


@exercise("4.2", upcards=[trio for trio in combinations(RANKS, 3) if "10" in trio])
def total_probability(upcards: tuple[str, ...] = ("9", "10", "A"), decks: int = 6) -> Question:
    # Rounded as the table shows them, so that working from the table gives the answer exactly.
    bust = {
        card: rounded(bj.dealer_distribution(card, Rules(decks))["bust"], 3) for card in upcards
    }
    shoe = Shoe.full(decks)
    possible = sum(shoe[card] for card in upcards)
    answer = sum(bust[card] * shoe[card] for card in upcards) / Fraction(possible)
    terms = (f"{frac(shoe[card], possible)} × {number(bust[card], 3)}" for card in upcards)
    return Question(
        text=_(
            "{shoe} You know only that the upcard has one of the three values in this table, where "
            "10 includes the faces. The dealer has not peeked, and will play the hand out.\n"
            "{table}\nUsing the table, what is the probability that the dealer busts?"
        ).format(
            shoe=shoe_of(decks),
            table=table(
                [_("Upcard"), *upcards],
                [_("Chance of a bust"), *(number(chance, 3) for chance in bust.values())],
            ),
        ),
        kind=Kind.PROBABILITY,
        answer=answer,
        working=lambda r: sum(r(r(shoe[card] / possible) * bust[card]) for card in upcards),
        slips=[
            slips.equal_weights(sum(bust.values()) / Fraction(len(bust))),
            Slip(
                "no weights",
                sum(bust.values()),
                _("Multiply each chance by the probability of its upcard before you add."),
            ),
            Slip(
                "whole shoe",
                answer * possible / len(shoe),
                _("Your weights do not add up to 1. Only these three upcards are possible."),
            ),
        ],
        hint=_("How many cards could the upcard be? How many of them have each value?"),
        solution=_(
            "The upcard is one of {possible} equally likely cards, of which {tens} are tens. By "
            "the law of total probability, weigh each chance by that of its upcard:\n{sum}."
        ).format(possible=possible, tens=shoe["10"], sum=f"{' + '.join(terms)} {result(answer)}"),
    )


@exercise("4.3", upcard=["2", "3", "4", "5", "6"], hand=hard_hands(13, 19), decks=[1, 2, 3])
def ten_in_the_hole(upcard: str = "6", hand: str = "10 3", decks: int = 1) -> Question:
    total = Hand([upcard, "10"]).total

    def story(shoe: Shoe) -> Fraction:
        rest = shoe.without("10")
        return shoe.probability("10") * Fraction(busting(total, rest), len(rest))

    full = Shoe.full(decks)
    shoe = full.without([upcard, hand])
    rest = shoe.without("10")
    bust = bj.dealer_distribution(upcard, shoe=full.without(hand))["bust"]
    return Question(
        text=_(
            "{shoe} You stand on {hand} against {upcard}. A friend says: “The hole card is a ten, "
            "so the dealer has {total}, and the next card will bust that.” What is the probability "
            "that both things happen?"
        ).format(shoe=shoe_of(decks), hand=cards(hand), upcard=cards(upcard), total=total),
        kind=Kind.PROBABILITY,
        answer=story(shoe),
        working=lambda r: r(shoe.probability("10")) * r(busting(total, rest) / len(rest)),
        slips=[
            Slip(
                "ten assumed",
                Fraction(busting(total, rest), len(rest)),
                _("That takes the ten for granted. Most of the time the hole card is not a ten."),
            ),
            Slip(
                "first step only",
                shoe.probability("10"),
                _("That is the chance of the ten alone. The next card must also bust the dealer."),
            ),
            *slips.wrong_cards(story, decks, upcard, hand),
            not_removed(shoe.probability("10") * Fraction(busting(total, shoe), len(shoe))),
        ],
        hint=_("This is one path of the tree, with two steps. The ten is gone at the second."),
        solution=_(
            "Of the {left} unseen cards, {tens} are tens. With one of them in the hole, {busting} "
            "of the {rest} others bust a {total}:\n{product}.\nThe whole tree gives a bust with "
            "probability {bust}. Your friend has described only one of its many paths."
        ).format(
            left=len(shoe),
            tens=shoe["10"],
            busting=busting(total, rest),
            rest=len(rest),
            total=total,
            product=f"{frac(shoe['10'], len(shoe))} × {frac(busting(total, rest), len(rest))} "
            + result(story(shoe)),
            bust=decimal(bust),
        ),
    )


@exercise("4.4", needs_computer=True, upcard=["2", "3", "4", "5", "6"], hand=hard_hands(13, 19))
def bust_from_code(upcard: str = "6", hand: str = "10 7", decks: int = 2) -> Question:
    def busts(unseen: Shoe, hits_soft_17: bool = True) -> float:
        rules = Rules(dealer_hits_soft_17=hits_soft_17)
        return float(bj.dealer_distribution(upcard, rules, shoe=unseen.plus(upcard))["bust"])

    shoe = Shoe.full(decks).without([hand, upcard])
    return Question(
        text=_(
            "{shoe} At this table the dealer hits a soft 17. You stand on {hand} against {upcard}. "
            "Use code to find the probability that the dealer busts."
        ).format(shoe=shoe_of(decks), hand=cards(hand), upcard=cards(upcard)),
        kind=Kind.PROBABILITY,
        answer=busts(shoe),
        slips=[
            slips.stands_on_soft_17(busts(shoe, hits_soft_17=False)),
            *slips.wrong_shoe(busts, decks, hand, upcard),
        ],
        hint=_(
            "Two things change: when the dealer stops, and which cards are in the shoe. Adapt the "
            "lesson's recursion, or give dealer_distribution your own rules and shoe."
        ),
        solution=_(
            "Take your own cards out of the shoe. The calculator takes out the upcard.\n{code}\n"
            "This gives {answer}, against {standing} for a dealer who stands on a soft 17."
        ).format(
            code=code(
                "rules = bj.Rules(dealer_hits_soft_17=True)",
                f'shoe = bj.Shoe.full({decks}).without("{hand}")',
                f'bj.dealer_distribution("{upcard}", rules, shoe=shoe)["bust"]',
            ),
            answer=decimal(busts(shoe)),
            standing=decimal(busts(shoe, hits_soft_17=False)),
        ),
    )


@exercise("4.6", total=[12, 13, 14], yours=[18, 19, 20], tens=range(4, 33, 2))
def chance_of_winning(total: int = 13, yours: int = 19, tens: int = 16) -> Question:
    shoe = Shoe(Shoe.full(1).counts | {"10": tens}, replacement=True)
    each = shoe.probability("A")

    def at_once(start: int, to_beat: int) -> int:
        """The cards that end the dealer's hand in a bust, or below `to_beat`."""
        ends = {card: start + VALUES[card] for card in RANKS}
        return sum(shoe[card] for card, end in ends.items() if end > 21 or 17 <= end < to_beat)

    @cache
    def wins(start: int, to_beat: int = yours) -> Fraction:
        later = sum(wins(higher, to_beat) for higher in range(start + 1, 17))
        return Fraction(at_once(start, to_beat), len(shoe)) + each * later

    def step(start: int) -> str:
        later = " + ".join(f"w({higher})" for higher in range(start + 1, 17))
        rest = f" + {frac(each)} × [{later}] {result(wins(start))}" if later else ""
        return f"w({start}) = {frac(at_once(start, yours), len(shoe))}{rest}"

    def working(r: Rounding) -> float:
        later: list[float] = []
        for start in range(16, total - 1, -1):
            later.append(r(r(at_once(start, yours) / len(shoe)) + r(r(each) * sum(later))))
        return later[-1]

    return Question(
        text=_(
            "Challenge. Cards are drawn with replacement from {size} cards: {tens} tens, and four "
            "of each other value. You stand on {yours}, and the dealer has a hard {total}. What "
            "is the probability that you win?"
        ).format(size=len(shoe), tens=tens, yours=yours, total=total),
        kind=Kind.PROBABILITY,
        answer=wins(total),
        working=working,
        slips=[
            Slip(
                "busts only",
                wins(total, 17),
                _("That is the chance of a bust. You also win if the dealer stands below you."),
            ),
            Slip(
                "push counted",
                wins(total, yours + 1),
                _("That includes the pushes. Equal totals are not a win."),
            ),
            Slip(
                "one draw only",
                Fraction(at_once(total, yours), len(shoe)),
                _("That counts one draw only. After a small card, the dealer must draw again."),
            ),
        ],
        hint=_(
            "Let w(t) be your chance of winning when the dealer has a hard total t. Find w(16), "
            "which takes one card. Use it to find w(15), and work downwards."
        ),
        solution=_(
            "Let w(t) be your chance of winning when the dealer has a hard total t. Some cards "
            "make you win at once: the dealer busts, or stands below {yours}. Each higher total "
            "up to 16 comes with probability {each}, and the dealer draws again. By the law of "
            "total probability:\n{steps}"
        ).format(
            yours=yours, each=frac(each), steps="\n".join(map(step, range(16, total - 1, -1)))
        ),
    )
