"""The calculators whose answer is plain numbers, and the checks on every calculator's question."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from ..errors import ShoeError
from ..game.cards import VALUES, Cards, rank, read_card
from ..game.hand import Hand, read_decision
from ..game.rules import Action, Rules, read_rules
from ..game.settings import read_switch
from ..game.shoe import Shoe, read_shoe
from ..i18n import _
from ..progress import progress
from ..strategy.function import AnyStrategy, read_strategy
from .counting.deals import Deals
from .edge import best_profit, best_values, policy_profit
from .hands import ONE, counts_of, number_of
from .play import ACTIONS, Play
from .policy import Policy, tabulate
from .running_out import check_enough_cards, check_every_deal

Game = tuple[Rules, Shoe, bool]  # With whether to count exactly.


def expected_values(
    cards: Cards, upcard: Cards, rules: object, hands: int, shoe: object, exact: object = False
) -> dict[str, Any]:
    """The expected profit of each legal action. `tables` gives it to users, as a Series."""
    hand, hands, deals = read_hand(cards, upcard, rules, hands, shoe, exact)
    legal, counts = deals.rules.legal_actions(hand, hands), counts_of(hand)
    pairs = [VALUES[hand.cards[0]] - 1] if Action.SPLIT in legal else []
    play = Play(deals, ONE[pairs[0]] if pairs else counts)
    here = number_of(counts)
    values, whole, safe = best_values(play, pairs, hands)[here], play.peeked[here], play.safe[here]
    found = {action.value: deals.ratio(values[ACTIONS.index(action)], whole) for action in legal}
    if hand.is_blackjack:
        found["stand"] = deals.number(deals.rules.blackjack_pays) * deals.ratio(safe, whole)
    return found


def house_edge(
    rules: Rules | None = None,
    strategy: AnyStrategy | None = None,
    *,
    shoe: Shoe | None = None,
    exact: bool = False,
) -> Any:
    """What the house expects to win in one round from a fresh shoe, as a share of the first bet.

    With no `strategy`, each hand is played in the best way for the very cards it holds. The
    answer is a float, or with `exact=True` a Fraction.

    >>> round(house_edge(Rules(decks=6)), 5)
    0.0041
    """
    strategy = None if strategy is None else read_strategy(strategy)
    rules, shoe, exact = read_game(rules, shoe, exact)
    check_every_deal(shoe, rules)
    profit: float | Fraction = Fraction(0)
    for upcard in progress(shoe.ranks, _("Upcards")):
        policy = None if strategy is None else tabulate(strategy, upcard, rules)
        profit += shoe.probability(upcard) * _upcard_profit(rules, shoe, exact, upcard, policy)
    return 0 - profit  # Not -profit, which can be -0.0.


@lru_cache(maxsize=2048)
def _upcard_profit(
    rules: Rules, shoe: Shoe, exact: bool, upcard: str, policy: Policy | None
) -> Any:
    """Remembered by upcard, so that changing one cell of a chart redoes one column."""
    play = Play(Deals.from_shoe(shoe, upcard, rules, exact))
    return best_profit(play) if policy is None else policy_profit(play, policy)


def read_game(rules: object, shoe: object, exact: object) -> Game:
    """The settings that every calculator takes, checked."""
    rules = read_rules(rules)
    return rules, read_shoe(shoe, rules.decks), read_switch("exact", exact)


def read_hand(
    cards: Cards, upcard: Cards, rules: object, hands: int, shoe: object, exact: object
) -> tuple[Hand, int, Deals]:
    """A hand that can be played, the hands at its seat, and the deals that can follow."""
    rules, shoe, exact = read_game(rules, shoe, exact)
    hand, hands = read_decision(cards, hands, rules.max_hands)
    upcard = rank(read_card(upcard))
    check_enough_cards(shoe, upcard, rules, hand, hands)
    deals = Deals.from_shoe(shoe, upcard, rules, exact)
    check_possible(deals.peeked(counts_of(hand)[None])[0])
    return hand, hands, deals


def check_possible(no_blackjack: Any) -> None:
    """Refuse a question that no deal can meet."""
    if no_blackjack == 0:
        message = _(
            "The dealer is certain to have a blackjack, and this answer assumes none. "
            "The shoe needs another card that can be the hole card."
        )
        raise ShoeError(message)
