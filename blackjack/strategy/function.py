"""A strategy written as a function: choose(hand, upcard, actions)."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from ..errors import ChartError, IllegalActionError, quoted
from ..game.cards import spell
from ..game.hand import Hand
from ..game.rules import Action
from ..game.settings import must_be
from ..i18n import _
from .chart import Strategy

Choose = Callable[[Hand, str, tuple[Action, ...]], Action | str]
AnyStrategy = Strategy | Choose

# A coin may show the same face twice. One tossed for a total is tossed for many longer hands,
# but one tossed for a pair has only that hand to show on.
ASKED_AGAIN, TWO_CARDS_AGAIN = 1, 11


def takes(function: Any, arguments: int) -> bool:
    """Whether this is a function that can be called with so many arguments."""
    with suppress(TypeError, ValueError):
        return bool(inspect.signature(function).bind(*range(arguments)))
    return False


def read_strategy(strategy: object) -> AnyStrategy:
    """The strategy given, which must be a chart or a function of three arguments."""
    if not isinstance(strategy, Strategy) and not takes(strategy, 3):
        wanted = _(
            "a Strategy, from basic_strategy() or Strategy.from_csv, or a function "
            "choose(hand, upcard, actions)"
        )
        raise ChartError(must_be("strategy", wanted, strategy))
    return cast(AnyStrategy, strategy)


def ask(choose: Choose, hand: Hand, upcard: str, legal: tuple[Action, ...]) -> Action:
    """The function's legal action. A hand that can only stand is not asked."""
    if len(legal) == 1:
        return legal[0]
    action = _answer(choose, hand, upcard, legal)
    for _again in range(TWO_CARDS_AGAIN if len(hand) == 2 else ASKED_AGAIN):
        if (other := _answer(choose, hand, upcard, legal)) is not action:
            message = _(
                "With {hand} against {upcard}, your strategy chose {first}, then {second} when "
                "asked again. It must not depend on chance or on earlier calls."
            )
            choices = {"first": action.value, "second": other.value}
            raise ChartError(message.format(hand=_named(hand), upcard=upcard, **choices))
    return action


def _answer(choose: Choose, hand: Hand, upcard: str, legal: tuple[Action, ...]) -> Action:
    try:
        chosen = choose(hand, upcard, legal)
    except Exception as error:
        message = _("With {hand} against {upcard}, your strategy failed: {cause}")
        cause = f"{type(error).__name__}: {error}"
        raise ChartError(message.format(hand=_named(hand), upcard=upcard, cause=cause)) from error
    if isinstance(chosen, str) and chosen in legal:  # The usual spelling, read quickly.
        return legal[legal.index(cast(Action, chosen))]
    with suppress(IllegalActionError):
        if isinstance(chosen, str) and Action(chosen) in legal:
            return Action(chosen)
    message = _(
        "With {hand} against {upcard}, your strategy chose {value}. Choose from: {choices}."
    )
    given = {"value": quoted(getattr(chosen, "value", chosen)), "choices": ", ".join(legal)}
    raise IllegalActionError(message.format(hand=_named(hand), upcard=upcard, **given))


def _named(hand: Hand) -> str:
    return _("{hand} (after a split)").format(hand=spell(hand)) if hand.from_split else spell(hand)
