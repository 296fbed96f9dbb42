"""A shoe: how many cards there are of each value."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from ..errors import ShoeError, quoted
from ..i18n import _
from ..numerals import number
from .cards import MAX_CARDS, RANKS, VALUES, Card, Cards, rank, read_card, read_cards
from .settings import as_whole, must_be, read_decks, read_switch

DECK = tuple(VALUES) * 4


@dataclass(frozen=True, init=False, repr=False)
class Shoe:
    """Cards counted by value, in no order. Faces count as tens.

    >>> shoe = Shoe.full(1).without("5 5 K")
    >>> len(shoe), shoe["5"], shoe.probability("10")
    (49, 2, Fraction(15, 49))

    With `replacement`, every card drawn goes straight back, so the counts never change.
    """

    _counts: tuple[int, ...]
    replacement: bool

    def __init__(
        self, counts: Mapping[str, int] | Mapping[int, int], *, replacement: bool = False
    ) -> None:
        if not hasattr(counts, "items"):
            wanted = _('like {"A": 3, "10": 9} (for whole decks, use Shoe.full(6))')
            raise ShoeError(must_be("counts", wanted, counts))
        by_rank = dict.fromkeys(RANKS, 0)
        for card, count in counts.items():
            if (whole := as_whole(count)) is None or whole < 0:
                name = _("The count of {card}").format(card=quoted(card))
                raise ShoeError(must_be(name, _("a whole number, 0 or more"), count))
            by_rank[rank(read_card(card))] += whole
        if sum(by_rank.values()) > MAX_CARDS:
            message = _("A shoe holds at most {limit} cards.")
            raise ShoeError(message.format(limit=number(MAX_CARDS)))
        object.__setattr__(self, "_counts", tuple(by_rank.values()))
        object.__setattr__(self, "replacement", read_switch("replacement", replacement))

    @classmethod
    def full(cls, decks: float = 6) -> "Shoe":
        """A new shoe of 1 to 8 decks. With math.inf, one deck drawn with replacement."""
        decks = read_decks(decks)
        if decks == math.inf:
            return cls(Counter(DECK), replacement=True)
        return cls(Counter(DECK * int(decks)))

    @property
    def counts(self) -> dict[str, int]:
        """The number of cards of each rank, "2" to "10" and "A"."""
        return dict(zip(RANKS, self._counts, strict=True))

    @property
    def ranks(self) -> list[str]:
        """The ranks of which there is a card."""
        return [card for card, count in self.counts.items() if count]

    def probability(self, card: Card) -> Fraction:
        """The chance that the next card has this value."""
        if not len(self):
            raise ShoeError(_("The shoe is empty: there is no next card."))
        return Fraction(self[card], len(self))

    def without(self, cards: Cards) -> "Shoe":
        """What is left when these cards are dealt."""
        counts = self.counts
        for card, wanted in Counter(map(rank, read_cards(cards))).items():
            if counts[card] < (1 if self.replacement else wanted):
                text = _("Not enough cards of value {card}: {wanted} wanted, {held} in the shoe.")
                raise ShoeError(text.format(card=card, wanted=wanted, held=counts[card]))
            counts[card] -= wanted
        return self if self.replacement else Shoe(counts)

    def plus(self, cards: Cards) -> "Shoe":
        """The shoe with these cards put back."""
        counts = Counter(self.counts) + Counter(read_cards(cards))
        return self if self.replacement else Shoe(counts)

    def __getitem__(self, card: Card) -> int:
        return self.counts[rank(read_card(card))]

    def __contains__(self, card: Card) -> bool:
        return self[card] > 0

    __iter__ = None  # Or Python would loop over shoe[0], shoe[1]... Loop over `counts`.

    def __len__(self) -> int:
        return sum(self._counts)

    def __repr__(self) -> str:
        return f"Shoe({self.counts}{', replacement=True' if self.replacement else ''})"


def read_shoe(shoe: object, decks: float) -> Shoe:
    """The shoe given, which must hold some cards; or for None, a full one."""
    if shoe is None:
        return Shoe.full(decks)
    if not isinstance(shoe, Shoe):
        raise ShoeError(must_be("shoe", _("made with Shoe, as in Shoe.full(6)"), shoe))
    if not len(shoe):
        raise ShoeError(_("This shoe has run out of cards: it is empty."))
    return shoe
