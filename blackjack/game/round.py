"""One round, from the deal to the payout."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

from ..errors import BetError, IllegalActionError, ShoeError
from ..i18n import _
from .cards import Cards, read_cards, spell
from .hand import Hand
from .rules import SURRENDER_PAYS, Action, Rules, read_rules
from .settings import Amount, must_be, positive_amount

MAX_SEATS = 7
Bets = Amount | Iterable[Amount]


class OutOfCards(Exception):
    """The table has no card left, not even a discard."""


@dataclass(frozen=True)
class Spot:
    """A hand on the table, with the money on it. `profit` is None until the round is over."""

    seat: int
    hand: Hand
    stake: Fraction
    done: bool = False
    surrendered: bool = False
    is_active: bool = False
    profit: Fraction | None = None


class Round:
    """A round with one bet a seat, dealt from the cards given, in order.

    >>> game = Round([10], cards="6 6 5 10 9 2")
    >>> game.active_hand, game.dealer
    (Hand('6 5'), Hand('6'))
    >>> game.play("double")
    >>> game.dealer, game.net
    (Hand('6 10 2'), [Fraction(20, 1)])

    `cards` may also be a source: a function that gives the next card, as a `Table` does.
    """

    def __init__(
        self, bets: Bets, rules: Rules | None = None, *, cards: Cards | Callable[[], str]
    ) -> None:
        stakes, self._rules = read_bets(bets), read_rules(rules)
        self._source = cards if callable(cards) else None
        self._cards = [] if callable(cards) else list(read_cards(cards))
        self._dealt, self._void = 0, False
        self._turn: int | None = None  # The place in `_spots` of the hand being played.
        self._legal: tuple[Action, ...] = ()  # What that hand may do.
        firsts = [self._draw() for _card in range(len(stakes) + 1)]
        hands = [Hand((first, self._draw())) for first in firsts[:-1]]
        self._dealer = Hand((firsts[-1], self._draw()) if self._rules.hole_card else firsts[-1])
        self._spots = [Spot(seat, hands[seat], stake) for seat, stake in enumerate(stakes)]
        if not self._dealer.is_blackjack:
            self._move_on()

    @property
    def rules(self) -> Rules:
        """The rules of this round."""
        return self._rules

    @property
    def is_over(self) -> bool:
        """Whether every hand has been played and paid."""
        return self._turn is None

    @property
    def is_void(self) -> bool:
        """Whether the table ran out of cards, so that every bet was returned."""
        return self._void

    @property
    def active_seat(self) -> int | None:
        """The seat whose turn it is, from 0. None once the round is over."""
        return None if self._turn is None else self._spots[self._turn].seat

    @property
    def active_hand(self) -> Hand | None:
        """The hand whose turn it is. None once the round is over."""
        return None if self._turn is None else self._spots[self._turn].hand

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """What may be done with the active hand."""
        return () if self._turn is None else self._legal

    @property
    def dealer(self) -> Hand:
        """The dealer's hand: the upcard alone until the round is over."""
        return self._dealer if self.is_over else Hand(self._dealer.cards[0])

    @property
    def spots(self) -> list[Spot]:
        """Every hand on the table, in playing order, as a player sees it."""
        if self.is_over:
            return [replace(spot, profit=self._profit(spot)) for spot in self._spots]
        return [replace(spot, is_active=i == self._turn) for i, spot in enumerate(self._spots)]

    @property
    def face_up(self) -> list[str]:
        """The cards that everyone can see."""
        return [*self.dealer, *(card for spot in self._spots for card in spot.hand)]

    @property
    def hands(self) -> list[list[Hand]]:
        """For each seat, its hands in playing order."""
        return [[spot.hand for spot in seat] for seat in self._seats()]

    @property
    def stakes(self) -> list[list[Fraction]]:
        """For each seat, the money on each of its hands."""
        return [[spot.stake for spot in seat] for seat in self._seats()]

    @property
    def net(self) -> list[Fraction]:
        """For each seat, its profit."""
        if not self.is_over:
            raise IllegalActionError(_("There is no result yet: play the round to its end."))
        return [sum(map(self._profit, seat), Fraction(0)) for seat in self._seats()]

    def play(self, action: Action | str) -> None:
        """Take an action with the active hand. One that is refused changes nothing."""
        action = Action(action)
        if self._turn is None:
            raise IllegalActionError(_("The round is over. Deal another."))
        if action not in self.legal_actions:
            text = _("You cannot {action} with {hand} here. Choose from: {choices}.")
            choices = ", ".join(legal.label for legal in self.legal_actions)
            hand = spell(self._spots[self._turn].hand)
            raise IllegalActionError(text.format(action=action.label, hand=hand, choices=choices))
        before = vars(self) | {"_spots": list(self._spots)}
        try:
            self._act(self._turn, action)
            self._move_on()
        except OutOfCards:
            self._turn, self._void = None, True
        except ShoeError:
            vars(self).update(before)
            raise

    def _draw(self) -> str:
        if self._dealt == len(self._cards):
            if self._source is None:
                message = _("The round needs more cards than the {count} given.")
                raise ShoeError(message.format(count=self._dealt))
            self._cards.append(self._source())
        self._dealt += 1
        return self._cards[self._dealt - 1]

    def _act(self, turn: int, action: Action) -> None:
        spot = self._spots[turn]
        match action:
            case Action.STAND:
                after = [replace(spot, done=True)]
            case Action.HIT:
                after = [replace(spot, hand=spot.hand.plus(self._draw()))]
            case Action.DOUBLE:
                hand = spot.hand.plus(self._draw())
                after = [replace(spot, hand=hand, stake=2 * spot.stake, done=True)]
            case Action.SPLIT:
                after = [replace(spot, hand=Hand(card, from_split=True)) for card in spot.hand]
            case Action.SURRENDER:
                after = [replace(spot, done=True, surrendered=True)]
        self._spots[turn : turn + 1] = after

    def _move_on(self) -> None:
        """Give the turn to the next hand that has a choice, or else to the dealer."""
        for turn, spot in enumerate(self._spots):
            if len(spot.hand) == 1:
                spot = self._spots[turn] = replace(spot, hand=spot.hand.plus(self._draw()))
            hands = sum(other.seat == spot.seat for other in self._spots)
            if not spot.done and len(legal := self._rules.legal_actions(spot.hand, hands)) > 1:
                self._turn, self._legal = turn, legal
                return
        if len(self._dealer) == 1:
            self._dealer = self._dealer.plus(self._draw())
        settled = (s.hand.is_bust or s.hand.is_blackjack or s.surrendered for s in self._spots)
        if not all(settled):
            while self._rules.dealer_draws(self._dealer):
                self._dealer = self._dealer.plus(self._draw())
        self._turn = None

    def _seats(self) -> list[list[Spot]]:
        seats = range(self._spots[-1].seat + 1)
        return [[spot for spot in self._spots if spot.seat == seat] for seat in seats]

    def _profit(self, spot: Spot) -> Fraction:
        if self._void:
            return Fraction(0)
        if spot.surrendered and not self._dealer.is_blackjack:
            return spot.stake * SURRENDER_PAYS
        return spot.stake * self._rules.payoff(spot.hand, self._dealer)

    def __repr__(self) -> str:
        hands = " | ".join(", ".join(map(str, seat)) for seat in self.hands)
        return f"<Round: {hands} against {self.dealer}{'' if self.is_over else ' ?'}>"

    def _repr_html_(self) -> str:
        from ..display.cards import draw_round

        return str(draw_round(self))


def read_bets(bets: Bets) -> list[Fraction]:
    """One exact, positive bet for each of 1 to 7 seats. A lone amount is one seat."""
    several = isinstance(bets, Iterable) and not isinstance(bets, str | bytes | Mapping)
    given = list(islice(bets, MAX_SEATS + 1)) if several else [bets]  # type: ignore[arg-type]
    if not 1 <= len(given) <= MAX_SEATS:
        raise BetError(_("Give one bet a seat, for 1 to {most} seats.").format(most=MAX_SEATS))
    return [_read_bet(bet) for bet in given]


def _read_bet(bet: object) -> Fraction:
    if (amount := positive_amount(bet)) is None:
        raise BetError(must_be(_("A bet"), _("a positive amount, such as 10 or 2.50"), bet))
    return amount
