"""One round at each of many shoes, with the cards drawn in the order that `Round` draws them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .lookup import Flags, Floats, Integers, Lookup
from .shoes import ALL, Cards, Shoes


class Rounds(NamedTuple):
    """How a round went at each shoe. A hand is given by its last state."""

    deal: Integers  # four digits: the first card, the upcard, the second card, the hole card
    hand: Integers
    hand_drew: Cards  # how many cards, after the first two
    split_hands: list[tuple[Integers, Integers, Cards]]  # in order: seats, hands, cards drawn
    dealer: Integers
    dealer_drew: Cards
    contested: Flags  # whether the seat left a hand that the dealer's draws could beat
    net: Floats  # the profit, in first bets


def play_shoes(
    shoes: Shoes, table: Lookup, tags: Floats, most: int
) -> Iterator[tuple[Integers, Floats, Rounds]]:
    """Turn by turn, `most` at most: the shoes still in play, their true counts and their rounds."""
    playing, running = np.arange(shoes.count), shoes.running_counts(tags)
    for _turn in range(most):
        yield playing, shoes.true_count(running), play_round(shoes, table)
        if not len(playing := playing[shoes.end_round()]):
            break


def play_round(shoes: Shoes, table: Lookup) -> Rounds:
    """Play one round at each shoe."""
    first, upcard, second = (shoes.draw(ALL) for _card in range(3))
    deal = 1000 * first + 100 * upcard + 10 * second
    if table.hole_card:
        deal += shoes.draw(ALL)
    hand = table.player.take(deal)
    seats = np.arange(len(deal))

    def finish(state: Integers, seat: Integers, drawing: Integers) -> Cards:
        """Give cards to the hands `state[drawing]` until they want no more. Say how many."""
        drew, turn = np.zeros(len(state), np.uint8), 0
        while len(drawing):
            longer = table.after.take(10 * state[drawing] + shoes.draw(seat[drawing]))
            turn += 1
            state[drawing], drew[drawing] = longer, turn
            drawing = drawing.compress(table.draws.take(longer))
        return drew

    hand_drew = finish(hand, seats, np.flatnonzero(table.draws.take(hand)))

    # A split seat plays its hands in turn. Each starts from one card of the pair.
    split = seat = np.flatnonzero(table.splits.take(hand))
    contested = table.contested.take(hand)
    contested[split] = False
    hands, waiting = np.full((2, len(seat)), 2)
    split_hands = []
    while len(seat):
        state = table.split[upcard[seat], hands, first[seat]]
        drew = finish(state, seat, np.arange(len(seat)))
        again = table.splits[state]
        played, ended = seat[~again], state[~again]
        split_hands.append((played, ended, drew[~again]))
        contested[played] |= table.contested[ended]
        hands, waiting = hands + again, waiting + np.where(again, 1, -1)
        seat, hands, waiting = (array[waiting > 0] for array in (seat, hands, waiting))

    if not table.hole_card:
        deal += shoes.draw(ALL)
    dealer = table.dealer.take(deal)
    dealer_drew = finish(dealer, seats, np.flatnonzero(contested & table.draws.take(dealer)))

    score = table.score.take(dealer)
    net: Floats = table.profit.take(table.profit.shape[1] * hand + score)
    net[split] = 0
    for played, ended, _drew in split_hands:
        net[played] += table.profit[ended, score[played]]
    return Rounds(deal, hand, hand_drew, split_hands, dealer, dealer_drew, contested, net)
