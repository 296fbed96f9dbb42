"""The law of a round, as people ask for it."""

from collections.abc import Sequence
from contextlib import closing
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd

from ...errors import BlackjackError, RulesError, ShoeError
from ...game.cards import VALUES, Cards
from ...game.rules import Rules
from ...game.settings import is_number, must_be
from ...game.shoe import Shoe
from ...i18n import _
from ...strategy.function import AnyStrategy, read_strategy
from ..basic import basic_strategy
from ..calculators import Game, read_game, read_hand
from ..edge import best_split
from ..hands import ONE
from ..play import Play
from ..policy import tabulate
from ..running_out import check_every_deal, is_ample
from .question import Asked, Quantity, Question
from .seat import Seat
from .turns import Case, Law
from .work import Work


def probability(
    event: Quantity,
    rules: Rules | None = None,
    strategy: AnyStrategy | None = None,
    *,
    given: Quantity | None = None,
    shoe: Shoe | None = None,
    exact: bool = False,
    within: float = 1e-6,
) -> Any:
    """The probability of an event in one round, `given` a condition: by default, in basic strategy.

    Both are functions whose parameters are named after columns of `record`. The answer is a float
    that is off by `within` at most, or with `exact=True` a Fraction.

    >>> round(probability(lambda profit: profit > 0, given=lambda upcard: upcard == "A"), 4)
    0.2733
    """
    game = read_game(rules, shoe, exact)
    law = _law([Asked(event, is_event=True)], given, game, strategy, within)
    return law.get((True,), 0) / sum(law.values())


def distribution(
    quantity: Quantity | Sequence[Quantity],
    rules: Rules | None = None,
    strategy: AnyStrategy | None = None,
    *,
    given: Quantity | None = None,
    shoe: Shoe | None = None,
    exact: bool = False,
    within: float = 1e-6,
) -> "pd.Series[Any]":
    """The probability of each value of a column of `record`, or of a function of some columns.

    A list gives the joint law. The other arguments are those of `probability`.

    >>> distribution("stake", given=lambda hands: hands == 1).round(3).to_dict()
    {1: 0.902, 2: 0.098}
    """
    quantities: Sequence[Any] = quantity if isinstance(quantity, list | tuple) else [quantity]
    if not quantities:
        raise BlackjackError(_("The list is empty. Give at least one column or function."))
    asked = [Asked(each) for each in quantities]
    law = _law(asked, given, read_game(rules, shoe, exact), strategy, within)
    return _series(law, 1 if given is None else sum(law.values()), asked, exact)


def profit_distribution(
    rules: Rules | None = None,
    strategy: AnyStrategy | None = None,
    *,
    shoe: Shoe | None = None,
    exact: bool = False,
    within: float = 1e-6,
) -> "pd.Series[Any]":
    """The probability of each profit in one round, in first bets: by default under basic strategy.

    The rarest ways for a split to go may be dropped, so the sum is from 1 − `within` to 1.
    `within=0` and `exact=True` drop nothing, and neither does drawing with replacement.

    >>> profit_distribution(Rules(max_hands=1)).round(3).to_dict()
    {-2.0: 0.036, -1.0: 0.445, 0.0: 0.086, 1.0: 0.335, 1.5: 0.045, 2.0: 0.053}
    """
    return distribution("profit", rules, strategy, shoe=shoe, exact=exact, within=within)


def split_distribution(
    hand: Cards, upcard: Cards, rules: Rules, hands: int = 1, shoe: Shoe | None = None
) -> "pd.Series[Any]":
    """The law of the split that `expected_values` prices, each probability to within 1e-4."""
    hand, hands, deals = read_hand(hand, upcard, rules, hands, shoe, False)
    pair, shoe = VALUES[hand.cards[0]] - 1, read_game(rules, shoe, False)[1]
    policy, asked = best_split(Play(deals, ONE[pair]), pair, hands), [Asked("profit")]
    question = Question(asked, None, rules)
    [case] = Seat(shoe, deals.upcard, rules, False, policy, question).split(pair)
    law, lost = case.law(1e-4 * case.chance() * _may_drop(shoe, rules), Work())
    return _series(question.law(law), law.total() + lost, asked, exact=False)


def _law(
    asked: list[Asked], given: Quantity | None, game: Game, strategy: object, within: object
) -> dict[tuple[Any, ...], Any]:
    """The probability of the condition with each answer. Under `within` of its own is left out."""
    rules, shoe, exact = game
    if not is_number(within) or not 0 <= float(within) < 1:
        raise RulesError(must_be("within", _("a probability under 1, such as 1e-6"), within))
    question = Question(asked, given, rules)
    strategy = basic_strategy(rules) if strategy is None else read_strategy(strategy)
    check_every_deal(shoe, rules)

    sure, splits, within = Law(), [], float(within) * (not exact and _may_drop(shoe, rules))
    for upcard in shoe.ranks:
        seat = Seat(shoe, upcard, rules, exact, tabulate(strategy, upcard, rules), question)
        for case in (*seat.unsplit(), *(c for pair in seat.pairs() for c in seat.split(pair))):
            if case.size():
                splits += case.by_rarity() if within else [case]
            else:
                sure.update(case.law(0, Work())[0])
        question.law(sure)  # A function that fails need not wait for the long part.
    law = _within(sure, splits, within)
    if not law.total() > 0:
        message = _(
            "The condition never holds with these rules, this shoe and this strategy. "
            'Note that cards and actions are texts, such as "6", "A" and "double".'
        )
        raise ShoeError(message)
    return question.law(law)


def _may_drop(shoe: Shoe, rules: Rules) -> bool:
    """With replacement there is no need. What a shoe that may run out loses cannot be measured."""
    return not shoe.replacement and is_ample(shoe, rules)


def _within(sure: Law, splits: list[Case], within: float) -> Law:
    """Add the splits to what is `sure`, until what is left out is `within` of what is found.

    If the condition may rest mostly on the splits, rough counts first find how likely it is.
    """
    found, lost = sure.total(), sum(case.chance() for case in splits)
    drop = lost
    while True:
        drop = within * found if found > lost or not within else drop / 300
        law, lost = _count(splits, drop)
        law.update(sure)
        if lost <= within * (found := law.total()):
            return law


def _count(splits: list[Case], drop: float) -> tuple[Law, float]:
    """The largest first, so that too much work is refused early. The larger may drop more."""
    law, lost = Law(), 0.0
    shares = np.array([case.size() * (case.chance() + 1e-30) ** 0.25 for case in splits])
    order = shares.argsort()
    with closing(Work(_("Splits") if splits else "")) as work:
        for i, left in reversed([*zip(order, shares[order].cumsum(), strict=True)]):
            work.reach(1 - left / shares.sum())
            work.share = shares[i] / shares.sum()
            found, dropped = splits[i].law(float(max(drop - lost, 0) * shares[i] / left), work)
            law.update(found)
            lost += dropped
    return law, lost


def _series(
    law: dict[tuple[Any, ...], Any], whole: Any, asked: list[Asked], exact: bool
) -> "pd.Series[Any]":
    """Values rise, and texts follow numbers. Cards come in the order of RANKS."""
    levels, codes = [], []
    for each, values in zip(asked, zip(*law, strict=True), strict=True):
        level = sorted(set(values), key=lambda v: (isinstance(v, str), v == "A", v == "10", v))
        places = {value: place for place, value in enumerate(level)}
        codes.append([places[value] for value in values])
        levels.append([*map(float, level)] if each.quantity == "profit" and not exact else level)
    index = pd.MultiIndex(levels, codes, names=[each.name for each in asked])
    chances = [Fraction(p) / whole if exact else p / whole for p in law.values()]
    order = sorted(range(len(law)), key=list(zip(*codes, strict=True)).__getitem__)
    labels = index if len(asked) > 1 else index.get_level_values(0)
    return pd.Series(chances, labels, object if exact else float).iloc[order]
