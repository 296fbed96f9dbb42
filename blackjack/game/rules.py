"""The rules of the table: what a player may do, when the dealer draws, what a hand is paid."""

import math
from dataclasses import dataclass, fields
from enum import StrEnum
from fractions import Fraction
from typing import Any

from ..errors import IllegalActionError, RulesError, quoted
from ..i18n import N_, _, ngettext
from .hand import Hand
from .rule import Rule
from .settings import must_be, one_of, read_decks, read_ratio, whole_number

DOUBLE_ON = {"any": range(22), "9-11": range(9, 12), "10-11": range(10, 12)}
USUAL_PAYOUTS = Fraction(1), Fraction(6, 5), Fraction(3, 2), Fraction(2)
SURRENDER_PAYS = Fraction(-1, 2)


class Action(StrEnum):
    """What a player can do with a hand."""

    STAND = "stand"
    HIT = "hit"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"

    @property
    def label(self) -> str:
        """The action's name in the reader's language."""
        names = _("stand"), _("hit"), _("double"), _("split"), _("surrender")
        return dict(zip(Action, names, strict=True))[self]

    @classmethod
    def _missing_(cls, value: object) -> "Action":
        word = value.strip().lower() if isinstance(value, str) else None
        for action in cls:
            if word in (action, action.label):
                return action
        message = _("{text} is not an action. Choose from: {choices}.")
        choices = ", ".join(action.label for action in cls)
        raise IllegalActionError(message.format(text=quoted(value), choices=choices))


def odds(ratio: Fraction | int) -> str:
    """A payout in the reader's language: "3 to 2"."""
    return _("{win} to {bet}").format(win=ratio.numerator, bet=ratio.denominator)


@dataclass(frozen=True)
class Rules:
    """The rules of a table. The defaults are the house rules.

    >>> Rules(decks=1, blackjack_pays="6:5").blackjack_pays
    Fraction(6, 5)
    """

    decks: float = Rule(
        line=1,
        label=N_("Decks"),
        means=N_("How many decks of 52 cards the shoe holds. It is shuffled before every round."),
        says=lambda rules: (
            _("Cards drawn with replacement")
            if rules.decks == math.inf
            else ngettext("{decks} deck", "{decks} decks", rules.decks).format(decks=rules.decks)
        ),
        read=lambda name, value: read_decks(value),
        menu=lambda now: {n: str(n) for n in range(1, 9)} | {math.inf: _("with replacement")},
        help=N_("1 to 8, or inf to draw with replacement"),
    ).default(6)
    dealer_hits_soft_17: bool = Rule(
        line=2,
        label=N_("Dealer hits soft 17"),
        means=N_("The dealer draws on a 17 in which an ace counts 11, instead of standing."),
        says=lambda rules: (
            _("Dealer hits soft 17") if rules.dealer_hits_soft_17 else _("Dealer stands on soft 17")
        ),
    ).default(False)
    max_hands: int = Rule(
        line=6,
        label=N_("Hands after splitting"),
        means=N_("The most hands that you may end with, by splitting and splitting again."),
        says=lambda rules: (
            _("Split up to {hands} hands") if rules.max_hands > 1 else _("No splitting")
        ).format(hands=rules.max_hands),
        read=lambda name, value: whole_number(name, value, 1, 4),
        menu=lambda now: {1: _("no splitting"), 2: "2", 3: "3", 4: "4"},
        help=N_("hands after splitting, 1 to 4"),
    ).default(3)
    double_after_split: bool = Rule(
        line=7,
        label=N_("Double after a split"),
        means=N_("You may double a hand that comes from a split."),
        says=lambda rules: (
            [_("No double after a split"), _("Double after a split")][rules.double_after_split]
            * (rules.max_hands > 1)
        ),
    ).default(True)
    resplit_aces: bool = Rule(
        line=8,
        label=N_("Resplit aces"),
        means=N_("A split ace that draws another ace may be split again."),
        says=lambda rules: (
            [
                [_("Aces split once, and get one card each"), _("Aces split once")],
                [_("Aces split again, and get one card each"), _("Aces split again")],
            ][rules.resplit_aces and rules.max_hands > 2][rules.hit_split_aces]
            * (rules.max_hands > 1)
        ),
    ).default(False)
    double_on: str = Rule(
        line=5,
        label=N_("Double on"),
        means=N_("The two-card hands that you may double: all of them, or only these hard totals."),
        says=lambda rules: {
            "any": _("Double on any two cards"),
            "9-11": _("Double on a hard 9 to 11 only"),
            "10-11": _("Double on a hard 10 or 11 only"),
        }[rules.double_on],
        read=lambda name, value: one_of(name, value, DOUBLE_ON),
        menu=lambda now: {"any": _("any two cards"), "9-11": _("9 to 11"), "10-11": _("10 or 11")},
        help=N_("the totals that may double: any, 9-11 or 10-11"),
    ).default("any")
    late_surrender: bool = Rule(
        line=10,
        label=N_("Late surrender"),
        means=N_(
            "As your first move, you may give up your hand and lose half your bet. It is “late” "
            "because it holds only if the dealer has no blackjack."
        ),
        says=lambda rules: _("Late surrender") if rules.late_surrender else _("No surrender"),
    ).default(False)
    blackjack_pays: Fraction | Any = Rule(  # Given as "6:5" or 1.2 too, and kept as a Fraction.
        line=4,
        label=N_("Blackjack pays"),
        means=N_("What a blackjack wins. At 6 to 5, a bet of 5 wins 6."),
        says=lambda rules: _("Blackjack pays {odds}").format(odds=odds(rules.blackjack_pays)),
        read=read_ratio,
        menu=lambda now: {p: odds(p) for p in sorted({*USUAL_PAYOUTS, now})},
        help=N_("what a blackjack wins"),
    ).default(Fraction(3, 2))
    hole_card: bool = Rule(
        line=3,
        label=N_("Dealer has a hole card"),
        means=N_(
            "Without one there is no peek: the dealer's second card comes after you have played, "
            "and a blackjack then takes your doubled and split bets too."
        ),
        says=lambda rules: (
            _("Dealer peeks for a blackjack")
            if rules.hole_card
            else _("No hole card: a dealer's blackjack takes doubled and split bets too")
        ),
    ).default(True)
    hit_split_aces: bool = Rule(
        line=9,
        label=N_("Hit split aces"),
        means=N_(
            "A split ace is played like any other split hand, instead of getting one card only."
        ),
        says=lambda rules: _("Split aces may hit") * (rules.hit_split_aces and rules.max_hands > 1),
    ).default(False)

    def __post_init__(self) -> None:
        for name, rule in RULES.items():
            object.__setattr__(self, name, rule.read(name, getattr(self, name)))

    def legal_actions(self, hand: Hand, hands: int = 1) -> tuple[Action, ...]:
        """What may be done with a hand of two cards or more, at a seat that holds `hands` hands."""
        if hand.is_bust:
            return ()
        is_split = hand.from_split or hands > 1
        if len(hand) != 2 or (hand.is_blackjack and not is_split):
            return (Action.STAND, Action.HIT) if hand.total < 21 else (Action.STAND,)
        split_ace = is_split and hand.cards[0] == "A"
        may_draw = self.hit_split_aces or not split_ace
        doubles = hand.total in DOUBLE_ON[self.double_on] and may_draw
        has_room = max(hands, 1 + is_split) < self.max_hands
        legal = {
            Action.STAND: True,
            Action.HIT: hand.total < 21 and may_draw,
            Action.DOUBLE: doubles and (self.double_after_split or not is_split),
            Action.SPLIT: hand.is_pair and has_room and (self.resplit_aces or not split_ace),
            Action.SURRENDER: self.late_surrender and not is_split,
        }
        return tuple(filter(legal.get, legal))

    def dealer_draws(self, hand: Hand) -> bool:
        """Whether the dealer must take another card."""
        return hand.total < 17 or (self.dealer_hits_soft_17 and hand.total == 17 and hand.is_soft)

    def payoff(self, hand: Hand, dealer: Hand) -> Fraction:
        """The profit on each unit staked, for a finished hand against the dealer's."""
        if hand.is_blackjack:
            return Fraction(0) if dealer.is_blackjack else self.blackjack_pays
        if hand.is_bust or dealer.is_blackjack:
            return Fraction(-1)
        if dealer.is_bust or hand.total > dealer.total:
            return Fraction(1)
        return Fraction(0 if hand.total == dealer.total else -1)


RULES: dict[str, Rule] = {
    field.name: field.metadata["rule"]
    for field in sorted(fields(Rules), key=lambda field: field.metadata["rule"].line)
}
HOUSE_RULES = Rules()


def read_rules(rules: object) -> Rules:
    """The rules given, or the house rules for None."""
    if rules is None:
        return HOUSE_RULES
    if not isinstance(rules, Rules):
        raise RulesError(must_be("rules", _("made with Rules, as in Rules(decks=1)"), rules))
    return rules
