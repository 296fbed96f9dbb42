"""The dealer's hand as a tree: why each upcard ends as it does."""

from fractions import Fraction
from functools import lru_cache
from math import gcd

from ... import Hand, Rules, Shoe
from ...game.cards import Card
from ...i18n import _
from .. import controls
from ..tree import Branch, Fork, TreePanel


class DealerTree(TreePanel):
    """The chance that the dealer ends one way, unfolded from the upcard. Nobody has peeked."""

    _too_long = 10**6

    def __init__(self, upcard: Card = "6", rules: Rules | None = None) -> None:
        endings = {"bust": _("bust"), **{str(total): str(total) for total in range(17, 22)}}
        super().__init__(
            _("Why this number?"),
            upcard=controls.upcard(upcard),
            ending=controls.choice(_("Ending"), endings | {"blackjack": _("blackjack")}, "bust"),
            **controls.rules(rules, "decks", "dealer_hits_soft_17"),
        )

    def changed(self, name: str) -> None:
        if name == "upcard":  # Otherwise stay at this fork, to see what the change does to it.
            self.path = ()

    def fork(self, path: tuple[str, ...]) -> Fork:
        hand, ending, rules = Hand([self["upcard"], *path]), self["ending"], self.chosen_rules()
        question = {
            "bust": _("Chance of a bust from {hand}:"),
            "blackjack": _("Chance of a blackjack from {hand}:"),
        }.get(ending, _("Chance of ending on {total} from {hand}:"))
        question = question.format(total=ending, hand=hand.describe())
        return dealer_fork(question, hand, ending, rules, Shoe.full(rules.decks))


def dealer_fork(question: str, dealer: Hand, goal: Hand | str, rules: Rules, full: Shoe) -> Fork:
    """The dealer's next card. Its value is the chance of the ending `goal`, such as "bust".

    If `goal` is a player's hand, the value is that hand's profit, given what any peek has shown.
    `full` is the shoe before the deal.
    """
    player = goal if isinstance(goal, Hand) else None
    shoe = full.without([*(player or ()), *dealer])
    counts = shoe.counts
    hands = {card: dealer.plus(card) for card, count in counts.items() if count}
    if player and rules.hole_card:
        hands = {card: after for card, after in hands.items() if not after.is_blackjack}
    left, branches = sum(counts[card] for card in hands), []
    for card, after in hands.items():
        if draws := rules.dealer_draws(after) and not (player and player.is_blackjack):
            value = _value(tuple(sorted(after)), goal, rules, full)
        else:
            value = rules.payoff(player, after) if player else Fraction(_ending(after) == goal)
        branches.append(Branch(card, Fraction(counts[card], left), after.describe(), value, draws))
    return Fork(question, dealer.cards, branches, left // copies(shoe))


def copies(shoe: Shoe) -> int:
    """With replacement, a deck is four copies of one suit: its chances are out of 13."""
    return gcd(*shoe.counts.values()) if shoe.replacement else 1


@lru_cache(maxsize=20_000)
def _value(cards: tuple[str, ...], goal: Hand | str, rules: Rules, full: Shoe) -> Fraction:
    """The law of total probability, for a dealer who must draw to these cards."""
    return dealer_fork("", Hand(cards), goal, rules, full).value


def _ending(hand: Hand) -> str:
    return "blackjack" if hand.is_blackjack else "bust" if hand.is_bust else str(hand.total)
