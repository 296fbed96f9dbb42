"""Exercises on conditional probability and independence."""

import math
from fractions import Fraction

from .. import RANKS, Hand, Shoe
from ..exercises.question import Kind, Question, Slip, not_removed
from ..exercises.text import cards, code, frac, given, out_of, result, shoe_of
from ..exercises.variants import UnsuitableError, exercise
from ..game.cards import VALUES
from ..i18n import N_, _, pgettext
from . import slips
from .counting import busting
from .pools import hard_hands, seen_cards, standing_hand

TITLE = N_("Will I bust?")
TAUGHT = {
    2: {
        "removed twice": N_("A card removed twice"),
        "21 busts": N_("21 taken for a bust"),
        "shoe not shrunk": N_("The shoe's size unchanged"),
    },
    3: {
        "independent": N_("Independence assumed"),
        "hole card removed": N_("The unseen hole card removed"),
        "both, not given": N_("“Both” for “given that”"),
        "condition ignored": N_("The condition ignored"),
        "first card known": N_("Too much taken as known"),
    },
    5: {
        "not compared": N_("Independence not checked"),
    },
}
NO_PEEK = RANKS[:-2]  # Under a ten or an ace, the dealer's peek would change the answers.
ON_THE_TABLE = ["K 9 4", "5 8 2 7", "Q J 3 10", "6 A 9", "K Q 10 J 8", "2 J 7 K 5 3", "10 4"]


@exercise("3.1", hand=hard_hands(12, 16), upcard=NO_PEEK, other=standing_hand, decks=[1, 2])
def one_more_card(
    hand: str = "9 5", upcard: str = "8", other: str = "K 7", decks: int = 1
) -> Question:
    def busts(shoe: Shoe) -> Fraction:
        return Fraction(busting(total, shoe), len(shoe))

    total, full = Hand(hand).total, Shoe.full(decks)
    shoe = full.without([hand, upcard, other])
    return Question(
        text=_(
            "{shoe} You hold {hand}, your neighbour has {other}, and the dealer shows {upcard}. "
            "What is the probability that one more card busts you?"
        ).format(shoe=shoe_of(decks), hand=cards(hand), other=cards(other), upcard=cards(upcard)),
        kind=Kind.PROBABILITY,
        answer=busts(shoe),
        slips=[
            *slips.wrong_cards(busts, decks, hand, upcard, other),
            not_removed(Fraction(busting(total, full), len(shoe))),
            Slip(
                "hole card removed",
                Fraction(busting(total, shoe), len(shoe) - 1),
                _("You have not seen the hole card, so count it among the unseen cards."),
            ),
            Slip(
                "21 busts",
                Fraction(busting(total + 1, shoe), len(shoe)),
                _("A total of exactly 21 is not a bust."),
            ),
        ],
        hint=_("Which values bust you? How many of those cards have you not seen?"),
        solution=_(
            "You have {total}, so the lowest value that busts you is {least}. There were {before} "
            "cards that bust, and {after} are among the {left} that you have not seen:\n{sum}."
        ).format(
            total=total,
            least=22 - total,
            before=busting(total, full),
            after=busting(total, shoe),
            left=len(shoe),
            sum=out_of(busting(total, shoe), len(shoe)),
        ),
    )


@exercise("3.2", seen=ON_THE_TABLE, draws=[2, 3, 4], decks=[1, 2])
def tens_in_a_row(seen: str = "K 9 4", draws: int = 3, decks: int = 1) -> Question:
    def all_tens(shoe: Shoe) -> Fraction:
        return Fraction(math.perm(shoe["10"], draws), math.perm(len(shoe), draws))

    full = Shoe.full(decks)
    shoe = full.without(seen)
    steps = (frac(shoe["10"] - gone, len(shoe) - gone) for gone in range(draws))
    return Question(
        text=_(
            "{shoe} Only {seen} have been dealt. What is the probability that the next {draws} "
            "cards are all worth ten?"
        ).format(shoe=shoe_of(decks), seen=cards(seen), draws=draws),
        kind=Kind.PROBABILITY,
        answer=all_tens(shoe),
        working=lambda r: math.prod(r((shoe["10"] - i) / (len(shoe) - i)) for i in range(draws)),
        slips=[
            Slip(
                "independent",
                shoe.probability("10") ** draws,
                _("That treats the draws as independent. Each ten leaves one fewer for the next."),
            ),
            *slips.wrong_cards(all_tens, decks, seen),
            not_removed(full.probability("10") ** draws),
            Slip(
                "shoe not shrunk",
                Fraction(math.perm(shoe["10"], draws), len(shoe) ** draws),
                _("Each card dealt makes the whole shoe smaller too."),
            ),
        ],
        hint=_("Multiply the chance of each ten, given that all the cards before it were tens."),
        solution=_(
            "{tens} of the {left} cards left are tens. Each ten dealt takes one from both "
            "counts. By the multiplication rule:\n{product}."
        ).format(
            tens=shoe["10"],
            left=len(shoe),
            product=f"{' × '.join(steps)} {result(all_tens(shoe))}",
        ),
    )


@exercise("3.3", low=[2, 3, 4], high=[9, 10], total=range(14, 19))
def independent_or_not(low: int = 2, high: int = 9, total: int = 16) -> Question:
    pile = list(range(low, high + 1))
    even = [card for card in pile if card % 2 == 0]
    busts, even_busts = (sum(total + card > 21 for card in among) for among in (pile, even))
    if busts == len(pile):
        raise UnsuitableError
    before, after = Fraction(busts, len(pile)), Fraction(even_busts, len(even))
    answer = "same" if after == before else "more" if after > before else "less"
    choices = {
        "more": _("A bust is more likely"),
        "same": _("No change: the events are independent"),
        "less": _("A bust is less likely"),
    }
    conditional = given(pgettext("event", "bust"), _("even"))
    compare = _("Compare the share of all the cards that bust with the share of the even cards.")
    return Question(
        text=_(
            "You hold a hard {total}. Your next card is equally likely to be any of {pile}. You "
            "learn that its value is even. What does that do to the chance that it busts you?"
        ).format(total=total, pile=cards(pile)),
        kind=Kind.CHOICE,
        answer=answer,
        choices=choices,
        slips=[Slip("not compared", choice, compare) for choice in choices],
        hint=_("Work out P(bust), and then {conditional}.").format(conditional=conditional),
        solution=_(
            "P(bust) = {before}. Keep only {even}, and count again: {conditional} = {after}.\n"
            "{answer}."
        ).format(
            conditional=conditional,
            before=out_of(busts, len(pile)),
            even=cards(even),
            after=out_of(even_busts, len(even)),
            answer=choices[answer],
        ),
    )


@exercise("3.4", needs_computer=True, hand=hard_hands(12, 15), upcard=NO_PEEK)
def second_card(hand: str = "10 2", upcard: str = "7", decks: int = 1) -> Question:
    def safe_then_bust(shoe: Shoe) -> tuple[Fraction, Fraction]:
        """P(the first card is safe), and P(it is safe and the second busts)."""
        safe, both = Fraction(0), Fraction(0)
        for card in RANKS:
            if total + VALUES[card] <= 21:
                rest, chance = shoe.without(card), shoe.probability(card)
                safe += chance
                both += chance * Fraction(busting(total + VALUES[card], rest), len(rest))
        return safe, both

    def conditional(shoe: Shoe) -> Fraction:
        safe, both = safe_then_bust(shoe)
        return both / safe

    total, full = Hand(hand).total, Shoe.full(decks)
    shoe = full.without([hand, upcard])
    safe, both = safe_then_bust(shoe)
    return Question(
        text=_(
            "{shoe} You hold {hand} against {upcard}, and imagine adding the next two cards to "
            "your hand. Given that the first does not bust it, what is the probability that the "
            "second does? Use code."
        ).format(shoe=shoe_of(decks), hand=cards(hand), upcard=cards(upcard)),
        kind=Kind.PROBABILITY,
        answer=both / safe,
        slips=[
            slips.both_not_given(both),
            Slip(
                "condition ignored",
                both + 1 - safe,
                _("That includes the deals in which the first card has already bust the hand."),
            ),
            *slips.wrong_shoe(conditional, decks, hand, upcard),
            not_removed(conditional(Shoe(shoe.counts, replacement=True))),
        ],
        hint=_(
            "List the pairs of unseen cards. Keep those whose first card is safe, and count the "
            "busts among them."
        ),
        solution=_("{code}\nThis gives {answer}.").format(
            code=code(
                f'hand = bj.Hand("{hand}")',
                f'shoe = bj.Shoe.full({decks}).without("{hand} {upcard}")',
                "pairs = permutations(cards_in(shoe), 2)",
                "safe = [(a, b) for a, b in pairs if not hand.plus(a).is_bust]",
                "busts = [(a, b) for a, b in safe if hand.plus(a).plus(b).is_bust]",
                "Fraction(len(busts), len(safe))",
            ),
            answer=result(both / safe).removeprefix("= "),
        ),
    )


@exercise("3.5", seen=seen_cards, decks=[1, 2])
def at_least_one_ten(seen: str = "6 A 9", decks: int = 1) -> Question:
    def count(shoe: Shoe) -> tuple[int, int]:
        """The deals with two tens, and those with at least one."""
        others = len(shoe) - shoe["10"]
        return math.perm(shoe["10"], 2), math.perm(len(shoe), 2) - math.perm(others, 2)

    full = Shoe.full(decks)
    shoe = full.without(seen)
    left, tens = len(shoe), shoe["10"]
    both, some = count(shoe)
    return Question(
        text=_(
            "Challenge. {shoe} Only {seen} have been dealt. A friend now gets two cards that you "
            "cannot see. You ask: “Is at least one worth ten?” The true answer is yes. What "
            "is the probability that both are?"
        ).format(shoe=shoe_of(decks), seen=cards(seen)),
        kind=Kind.PROBABILITY,
        answer=Fraction(both, some),
        working=lambda r: (
            r(r(tens / left) * r((tens - 1) / (left - 1)))
            / (1 - r(r(1 - tens / left) * r(1 - tens / (left - 1))))
        ),
        slips=[
            Slip(
                "first card known",
                Fraction(tens - 1, left - 1),
                _("That is given that the first card is a ten. You know less: it could be either."),
            ),
            Slip(
                "condition ignored",
                Fraction(both, math.perm(left, 2)),
                _("That ignores your friend's answer, which rules out the deals with no ten."),
            ),
            *slips.wrong_cards(lambda shoe: Fraction(*count(shoe)), decks, seen),
        ],
        hint=_("Count the deals that your friend's answer leaves. How many hold two tens?"),
        solution=_(
            "Of the {left} cards, {tens} are tens. Take the deals with no ten from all the deals: "
            "{some} are left. Two tens come in {both} of them:\n{sum}."
        ).format(
            left=left,
            tens=tens,
            some=f"{left} × {left - 1} − {left - tens} × {left - tens - 1} = {some}",
            both=f"{tens} × {tens - 1} = {both}",
            sum=out_of(both, some),
        ),
    )
