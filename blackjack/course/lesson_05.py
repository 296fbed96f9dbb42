"""Exercises on Bayes' theorem, the peek and fair prices."""

from fractions import Fraction
from functools import partial

import blackjack as bj

from .. import RANKS, Hand, Shoe
from ..exercises.question import Kind, Question, Slip, peek_forgotten
from ..exercises.rounding import Rounding
from ..exercises.text import cards, code, decimal, frac, given, out_of, result, shoe_of
from ..exercises.variants import exercise
from ..i18n import N_, _
from . import slips
from .counting import bust_after_peek, busting
from .pools import hard_hands

TITLE = N_("The dealer peeked: what changed?")
TAUGHT = {
    2: {
        "reversed": N_("The condition reversed"),
    },
    3: {
        "peek forgotten": N_("The peek forgotten"),
        "prior": N_("The evidence ignored"),
        "prior ignored": N_("The prior ignored"),
        "hole card assumed safe": N_("The hole card assumed harmless"),
        "hole card for next card": N_("The hole card for the next card"),
    },
    4: {
        "profit for prize": N_("The profit for the prize"),
        "probability alone": N_("A probability for a price"),
    },
}
RULED_OUT = {"A": "10", "10": "A"}  # Under each upcard, the hole card that makes a blackjack.
STANDING = ["10 7", "9 8", "10 8", "10 9", "K Q", "9 9", "A 8", "A 9"]


def after_the_peek(decks: int, hand: str, upcard: str) -> str:
    """The sentences that set the scene."""
    return _(
        "{shoe} You hold {hand}. The dealer shows {upcard}, peeks, and has no blackjack."
    ).format(shoe=shoe_of(decks), hand=cards(hand), upcard=cards(upcard))


@exercise("5.1", hand=hard_hands(12, 19), upcard=list(RULED_OUT), least=range(4, 9), decks=[1, 2])
def strong_hole_card(
    hand: str = "K 8", upcard: str = "A", least: int = 7, decks: int = 1
) -> Question:
    def count(shoe: Shoe) -> tuple[int, int]:
        """The hole cards that fit, and those that the peek leaves."""
        fitting = sum(shoe[card] for card in range(least, 10))
        return fitting, len(shoe) - shoe[RULED_OUT[upcard]]

    full = Shoe.full(decks)
    shoe = full.without([hand, upcard])
    fitting, possible = count(shoe)
    return Question(
        text=_(
            "{scene} What is the probability that the hole card is numbered from {least} to 9?"
        ).format(scene=after_the_peek(decks, hand, upcard), least=least),
        kind=Kind.PROBABILITY,
        answer=Fraction(fitting, possible),
        slips=[
            peek_forgotten(Fraction(fitting, len(shoe))),
            *slips.wrong_cards(lambda shoe: Fraction(*count(shoe)), decks, hand, upcard),
        ],
        hint=_("Take out the cards that you see. Which of the rest cannot be in the hole?"),
        solution=_(
            "{left} cards are unseen. The peek rules out the {out} that would make a blackjack. "
            "The other {possible} are still equally likely, and {fitting} of them fit:\n{sum}."
        ).format(
            left=len(shoe),
            out=len(shoe) - possible,
            possible=possible,
            fitting=fitting,
            sum=out_of(fitting, possible),
        ),
    )


@exercise("5.2", boxes=range(3, 11), missing=[4, 6, 8, 10, 12])
def short_deck(boxes: int = 5, missing: int = 12) -> Question:
    full = Shoe.full(1)
    short = full.without(["10"] * missing)
    prior, if_short, if_full = Fraction(1, boxes), short.probability("10"), full.probability("10")
    joint = prior * if_short
    evidence = joint + (1 - prior) * if_full
    path = f"{frac(prior)} × {frac(short['10'], len(short))}"
    other_path = f"{frac(1 - prior)} × {frac(full['10'], len(full))}"

    def working(r: Rounding) -> float:
        path = r(r(prior) * r(if_short))
        return path / r(path + r(r(1 - prior) * r(if_full)))

    return Question(
        text=_(
            "Of {boxes} decks, one has lost {missing} of its tens, and the others are complete. "
            "You pick a deck at random and draw one card: it is a ten. What is the probability "
            "that you picked the short deck?"
        ).format(boxes=boxes, missing=missing),
        kind=Kind.PROBABILITY,
        answer=joint / evidence,
        working=working,
        slips=[
            Slip(
                "reversed",
                if_short,
                _("That is {likelihood}. The question asks for {posterior}.").format(
                    likelihood=given(_("ten"), _("short deck")),
                    posterior=given(_("short deck"), _("ten")),
                ),
            ),
            Slip("prior", prior, _("That is the prior. The ten is evidence, and changes it.")),
            slips.both_not_given(joint),
            Slip(
                "prior ignored",
                if_short / (if_short + if_full),
                _("That leaves out the priors. A complete deck was more likely to begin with."),
            ),
        ],
        hint=_(
            "Multiply prior by likelihood for each kind of deck. The short deck has fewer cards "
            "as well as fewer tens."
        ),
        solution=_(
            "The short deck has {tens} tens in {size} cards. By Bayes' theorem, divide its prior × "
            "likelihood by the sum for both kinds of deck:\n{sum}."
        ).format(
            tens=short["10"],
            size=len(short),
            sum=f"({path}) ÷ ({path} + {other_path}) {result(joint / evidence)}",
        ),
    )


@exercise("5.3", hand=hard_hands(12, 19), other=["K Q", "J 7", "9 8"], stake=range(5, 55, 5))
def fair_price(hand: str = "K 9", other: str = "J 7", stake: int = 10, decks: int = 1) -> Question:
    full, prize = Shoe.full(decks), 3 * stake
    shoe = full.without([hand, other, "A"])
    answer = prize * shoe.probability("10")
    return Question(
        text=_(
            "{shoe} You hold {hand}, your neighbour has {other}, and the dealer shows {upcard}. "
            "Before the peek, you are offered a ticket for {stake} chips. It returns {prize} "
            "chips if the dealer has a blackjack, and otherwise nothing. What would be its fair "
            "price, in chips?"
        ).format(
            shoe=shoe_of(decks),
            hand=cards(hand),
            other=cards(other),
            upcard=cards("A"),
            stake=stake,
            prize=prize,
        ),
        kind=Kind.NUMBER,
        answer=answer,
        working=lambda r: prize * r(shoe.probability("10")),
        units=["chips"],
        slips=[
            *slips.wrong_cards(lambda s: prize * s.probability("10"), decks, hand, other, "A"),
            Slip(
                "profit for prize",
                (prize - stake) * shoe.probability("10"),
                _("Use all that the ticket returns, without taking off the price asked."),
            ),
            Slip(
                "probability alone",
                shoe.probability("10"),
                _("That is the chance of winning. Multiply it by what the ticket returns."),
            ),
        ],
        hint=_("Buy one ticket for each card that could be in the hole. What comes back in all?"),
        solution=_(
            "{tens} of the {left} unseen cards are tens. One ticket for each of the {left} would "
            "return {tens} × {prize} chips in all, so the fair price of a ticket is\n{sum}."
        ).format(
            tens=shoe["10"],
            left=len(shoe),
            prize=prize,
            sum=f"{prize} × {frac(shoe['10'], len(shoe))} {result(answer)}",
        ),
    )


@exercise("5.4", needs_computer=True, hand=STANDING, upcard=list(RULED_OUT), decks=[1, 2])
def bust_after_the_peek(hand: str = "10 8", upcard: str = "10", decks: int = 2) -> Question:
    def busts(unseen: Shoe) -> float:
        return float(bj.dealer_distribution(upcard, peeked=True, shoe=unseen.plus(upcard))["bust"])

    shoe = Shoe.full(decks).without(hand)
    before, answer = bj.dealer_distribution(upcard, shoe=shoe), busts(shoe.without(upcard))
    return Question(
        text=_("{scene} You stand. Use code to find the probability that the dealer busts.").format(
            scene=after_the_peek(decks, hand, upcard)
        ),
        kind=Kind.PROBABILITY,
        answer=answer,
        slips=[
            peek_forgotten(float(before["bust"])),
            *slips.wrong_shoe(busts, decks, hand, upcard),
        ],
        hint=_(
            "Give dealer_distribution a shoe without your cards. Then update its answer with the "
            "lesson's function bayes, or pass peeked=True."
        ),
        solution=_(
            "{code}\nThis gives {answer}. It is the chance of a bust before the peek, {before}, "
            "divided by the chance of no blackjack, {none}."
        ).format(
            code=code(
                f'shoe = bj.Shoe.full({decks}).without("{hand}")',
                f'bj.dealer_distribution("{upcard}", peeked=True, shoe=shoe)["bust"]',
            ),
            answer=decimal(answer),
            before=decimal(before["bust"]),
            none=decimal(1 - before["blackjack"]),
        ),
    )


@exercise("5.5", hand=hard_hands(13, 16), upcard=list(RULED_OUT), decks=[1, 2, 3])
def your_bust_after_the_peek(hand: str = "10 3", upcard: str = "A", decks: int = 1) -> Question:
    total, shoe = Hand(hand).total, Shoe.full(decks).without([hand, upcard])
    holes = Shoe({card: shoe[card] for card in RANKS if card != RULED_OUT[upcard]})
    high, rest = busting(total, shoe), len(shoe) - 1
    in_the_hole = Fraction(busting(total, holes), len(holes))
    answer = bust_after_peek(total, RULED_OUT[upcard], shoe)
    return Question(
        text=_("Challenge. {scene} What is the probability that one more card busts you?").format(
            scene=after_the_peek(decks, hand, upcard)
        ),
        kind=Kind.PROBABILITY,
        answer=answer,
        working=lambda r: (
            r(r(in_the_hole) * r((high - 1) / rest)) + r(r(1 - in_the_hole) * r(high / rest))
        ),
        slips=[
            peek_forgotten(Fraction(high, len(shoe))),
            Slip(
                "hole card assumed safe",
                Fraction(high, rest),
                _("The hole card could still be one of the cards that bust you."),
            ),
            Slip(
                "hole card for next card",
                in_the_hole,
                _("That is for the hole card. The peek rules out no value for your own card."),
            ),
            *slips.wrong_cards(
                partial(bust_after_peek, total, RULED_OUT[upcard]), decks, hand, upcard
            ),
        ],
        hint=_(
            "Draw a tree. Its first fork: is the hole card one that would bust you? Use the "
            "probabilities after the peek."
        ),
        solution=_(
            "{high} of the {left} unseen cards bust you. After the peek the hole card is one of "
            "{holes} cards, of which {high_holes} would bust you. Fork on whether it is one of "
            "those, and draw from the {rest} cards in the shoe:\n{sum}."
        ).format(
            high=high,
            left=len(shoe),
            holes=len(holes),
            high_holes=busting(total, holes),
            rest=rest,
            sum=f"{frac(in_the_hole)} × {frac(high - 1, rest)} + "
            f"{frac(1 - in_the_hole)} × {frac(high, rest)} {result(answer)}",
        ),
    )
