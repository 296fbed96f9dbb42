"""A hand of cards, and what it counts."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ..errors import CardError
from ..i18n import _
from .cards import VALUES, Card, Cards, read_card, read_cards, spell
from .settings import whole_number


@dataclass(frozen=True, init=False, repr=False)
class Hand:
    """Cards held together, in the order they came.

    >>> hand = Hand("A 6")
    >>> hand.total, hand.is_soft
    (17, True)
    >>> hand.plus("K").total, hand.plus("K").is_soft
    (17, False)
    """

    cards: tuple[str, ...]
    from_split: bool

    def __init__(self, cards: Cards, from_split: bool = False) -> None:
        object.__setattr__(self, "cards", read_cards(cards))
        was_split = isinstance(cards, Hand) and cards.from_split
        object.__setattr__(self, "from_split", bool(from_split) or was_split)
        if not self.cards:
            raise CardError(_("No cards were given. Write them as in A 10."))

    @cached_property
    def hard_total(self) -> int:
        """The sum of the cards with every ace as 1."""
        return sum(map(VALUES.__getitem__, self.cards))

    @property
    def is_soft(self) -> bool:
        """Whether an ace counts 11."""
        return "A" in self.cards and self.hard_total <= 11

    @cached_property
    def total(self) -> int:
        """The sum of the cards, with one ace as 11 unless that would bust."""
        return self.hard_total + 10 * self.is_soft

    @property
    def is_bust(self) -> bool:
        """Whether the total is over 21."""
        return self.hard_total > 21

    @property
    def is_blackjack(self) -> bool:
        """Whether this is 21 on the first two cards, with no split."""
        return len(self) == 2 and self.total == 21 and not self.from_split

    @property
    def is_pair(self) -> bool:
        """Whether this is two cards of one value, such as K 10."""
        return len(self) == 2 and VALUES[self.cards[0]] == VALUES[self.cards[1]]

    def plus(self, card: Card) -> "Hand":
        """This hand with one more card."""
        return Hand((*self.cards, read_card(card)), self.from_split)

    def describe(self) -> str:
        """What the hand counts, in the reader's language: "soft 17", "16", "blackjack"."""
        if self.is_blackjack:
            return _("blackjack")
        if self.is_bust:
            return _("{total}, bust").format(total=self.total)
        return _("soft {total}").format(total=self.total) if self.is_soft else str(self.total)

    def __iter__(self) -> Iterator[str]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def __str__(self) -> str:
        return " ".join(self.cards)

    def __repr__(self) -> str:
        return f"Hand('{self}', from_split=True)" if self.from_split else f"Hand('{self}')"

    def _repr_html_(self) -> str:
        from ..display.cards import draw_hand

        return str(draw_hand(self.cards, self.describe()))


def read_decision(cards: Cards, hands: int, max_hands: int) -> tuple[Hand, int]:
    """A hand that can be played, and the number of hands at its seat: above 1 after a split."""
    hand = Hand(cards)
    if len(hand) < 2:
        message = _("A hand needs two cards or more, as in 10 6, not {hand} alone.")
        raise CardError(message.format(hand=spell(hand)))
    if hand.is_bust:
        message = _("This hand is bust, at {total}. Give a hand of 21 or less.")
        raise CardError(message.format(total=hand.total))
    hands = whole_number("hands", hands, 1, max_hands)
    if hand.from_split and hands == 1:
        hands = whole_number("hands", 2, 1, max_hands)
    return Hand(hand, from_split=hands > 1), hands
