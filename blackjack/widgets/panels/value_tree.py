"""A hand as a tree: why hitting and standing are worth what they are."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from ... import RANKS, Action, Hand, Rules, Shoe
from ...display import pieces
from ...exact.calculators import read_hand
from ...exact.hands import counts_of, number_of
from ...exact.play import ACTIONS, Play
from ...game.cards import Card, Cards, spell
from ...game.rules import read_rules
from ...game.shoe import read_shoe
from ...i18n import _
from ...numerals import number
from .. import controls
from ..panel import View
from ..tree import Branch, Fork, TreePanel
from .dealer_tree import copies, dealer_fork

_ACTIONS = (Action.HIT, Action.STAND)


class LongerHands:
    """The exact values of a hand and of all that it can grow into, from one backward induction."""

    def __init__(self, start: Hand, upcard: str, rules: Rules, shoe: Shoe) -> None:
        deals = read_hand(start, upcard, rules, 1, shoe, exact=True)[2]
        self._play, self.rules, self.shoe = Play(deals, counts_of(start)), rules, shoe
        self._profits = self._play.values()

    def values(self, hand: Hand) -> dict[Action, Fraction]:
        """What `expected_values` gives for standing and, where it is legal, for hitting."""
        row = int(number_of(counts_of(hand)))
        if hand.is_blackjack:
            paid = Fraction(self._play.safe[row], self._play.peeked[row])
            return {Action.STAND: self.rules.blackjack_pays * paid}
        return {
            action: Fraction(self._profits[row, ACTIONS.index(action)], self._play.peeked[row])
            for action in self.rules.legal_actions(hand)
            if action in _ACTIONS
        }

    def best(self, hand: Hand) -> tuple[Action, Fraction]:
        """The better of the two, with its value. A tie goes to standing."""
        return max(self.values(hand).items(), key=lambda option: option[1])


_solve = lru_cache(maxsize=8)(LongerHands)


class ValueTree(TreePanel):
    """The expected profit of hitting or standing, unfolded down to the dealer's last card.

    Any peek has found no blackjack. After a hit, the player plays on as well as possible.
    A `shoe` other than that of the rules takes the place of the menu of decks.
    """

    _too_long = 10**6

    def __init__(
        self,
        hand: Cards = "10 6",
        upcard: Card = "7",
        rules: Rules | None = None,
        *,
        shoe: Shoe | None = None,
    ) -> None:
        self._rules = read_rules(rules)
        self._shoe = read_shoe(shoe, self._rules.decks)
        decks = ["decks"] * (self._shoe == Shoe.full(self._rules.decks))
        super().__init__(
            _("Why this number?"),
            hand=controls.cards(_("Your hand"), hand),
            upcard=controls.upcard(upcard),
            action=controls.choice(_("Action"), {a: a.label for a in _ACTIONS}, Action.HIT),
            **controls.rules(rules, *decks, "dealer_hits_soft_17"),
        )

    def write(self, value: Fraction) -> str:
        return number(value, 4, signed=True)

    def fork(self, path: tuple[str, ...]) -> Fork:
        (hand, dealer, action), solved = self._reach(path), self._solved()
        if action == Action.HIT:
            return _hit(hand, self["upcard"], solved)
        question = _("The dealer has {dealer} against your {hand}. Your expected profit:")
        question = question.format(dealer=dealer.describe(), hand=hand.describe())
        return dealer_fork(question, dealer, hand, solved.rules, solved.shoe)

    def view(self) -> View:
        view = super().view()
        hand, dealer = self._reach(self.path)[:2]
        if len(dealer) > 1:
            return view
        values = self._solved().values(hand)
        written = {"hand": spell(hand), "upcard": self["upcard"]}
        label = _("{hand} against {upcard}: {action}")
        html = pieces.figures(
            *((label.format(action=a.label, **written), self.write(v)) for a, v in values.items())
        )
        if Action.HIT not in values:
            html += pieces.note(_("A 21 cannot be hit, so you stand."))
        html += view.html
        if _blackjack_cards(self["upcard"], self.chosen_rules(self._rules)):
            html += pieces.note(
                _(
                    "The dealer has peeked, and the hole card makes no blackjack. The chances "
                    "above take that into account."
                )
            )
        return replace(view, html=html)

    def _solved(self) -> LongerHands:
        shoe = Shoe.full(self["decks"]) if "decks" in self.controls else self._shoe
        return _solve(Hand(self["hand"]), self["upcard"], self.chosen_rules(self._rules), shoe)

    def _reach(self, path: tuple[str, ...]) -> tuple[Hand, Hand, Action]:
        """Your hand, the dealer's and your action, once these cards have come."""
        hand, dealer, action = Hand(self["hand"]), Hand(self["upcard"]), self["action"]
        solved = self._solved()
        if action not in solved.values(hand):
            action = Action.STAND
        for card in path:
            if action == Action.HIT:
                hand = hand.plus(card)
                action = solved.best(hand)[0]
            else:
                dealer = dealer.plus(card)
        return hand, dealer, action


def _blackjack_cards(upcard: str, rules: Rules) -> list[str]:
    """The hole card that the peek rules out, if there is one."""
    return [card for card in RANKS if rules.hole_card and Hand([upcard, card]).is_blackjack]


def _hit(hand: Hand, upcard: str, solved: LongerHands) -> Fork:
    """By Bayes, P(card | no blackjack) = P(card) P(no blackjack | card) / P(no blackjack)."""
    shoe, barred = solved.shoe.without([*hand, upcard]), _blackjack_cards(upcard, solved.rules)

    def no_blackjack(unseen: Shoe) -> Fraction:
        return Fraction(1) - sum(map(unseen.probability, barred))

    branches = []
    for card in (card for card in RANKS if card in shoe):
        chance = shoe.probability(card) * no_blackjack(shoe.without(card)) / no_blackjack(shoe)
        if not chance:  # It would leave the dealer only cards that the peek rules out.
            continue
        if (after := hand.plus(card)).is_bust:
            branches.append(Branch(card, chance, after.describe(), Fraction(-1), False))
        else:
            action, value = solved.best(after)
            result = _("{hand}, {action}").format(hand=after.describe(), action=action.label)
            branches.append(Branch(card, chance, result, value, True))

    out_of = len(shoe) // copies(shoe)
    if barred and not shoe.replacement:  # A hole card that is allowed, then any other card.
        out_of = (len(shoe) - shoe[barred[0]]) * (len(shoe) - 1)
    question = _("You hit {hand} and draw a card. Expected profit:")
    return Fork(question.format(hand=hand.describe()), hand.cards, branches, out_of)
