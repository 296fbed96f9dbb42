"""Cases and verdicts for the steps that use chance, which can be written in many right ways."""

import math
import random
from collections.abc import Callable
from copy import copy
from typing import Any, Self

from ...game.round import Round
from ...game.rules import Rules
from ...i18n import _
from ...numerals import number, percent
from .values import plain

RULES = Rules(decks=math.inf)
CALLS = 4000


class Scripted(Round):
    """A round whose cards are known. Tens follow them, so that a mistaken move can be played."""

    def __init__(self, cards: str) -> None:
        super().__init__(1, RULES, cards=cards + " 10" * 6)
        self._script = cards

    def __deepcopy__(self, memo: object) -> Self:
        """Many times quicker: only its lists can change."""
        twin = copy(self)
        vars(twin).update({name: v[:] for name, v in vars(self).items() if isinstance(v, list)})
        return twin

    def __repr__(self) -> str:
        return f"bj.Round(1, cards={self._script!r})"


class Seeded(random.Random):
    """A generator that reads as the code that makes it."""

    def __init__(self) -> None:
        super().__init__(1)

    def __repr__(self) -> str:
        return "random.Random(1)"


def could_be_luck(count: int, other: int, trials: int) -> bool:
    """Whether two counts of successes, each in so many trials, are within six deviations."""
    share = min(max((count + other) / (2 * trials), 0), 1)
    return abs(count - other) <= 6 * math.sqrt(2 * trials * share * (1 - share))


class Tally(str):
    """What many calls chose. It is a text, since that is what each call should return."""

    hits: int
    repeats: bool  # Whether the same seed gave the same moves.

    def __new__(cls, hits: int, repeats: bool) -> Self:
        text = _('"hit" in {share} of {calls} calls')
        tally = super().__new__(
            cls, text.format(share=percent(hits / CALLS, 1), calls=number(CALLS))
        )
        tally.hits, tally.repeats = hits, repeats
        return tally

    def __repr__(self) -> str:
        return str(self) if self.repeats else f"{self} ({_('its luck is not from rng')})"


def tally(choose: Callable[..., Any], *case: Any) -> Any:
    """Call a function many times, with a generator as its last argument. Or give a bad move."""
    moves = [plain(choose(*case)) for _call in range(CALLS)]
    for move in moves:
        if not isinstance(move, str) or move not in ("stand", "hit"):
            return move
    rng = Seeded()
    again = [choose(*case[:-1], rng) for _call in range(200)]
    return Tally(moves.count("hit"), again == moves[:200])


def same_tally(given: object, right: object) -> bool:
    """Whether two tallies differ only by luck. A move that is never made must never be made."""
    if not isinstance(given, Tally) or not isinstance(right, Tally):
        return False
    if given.repeats != right.repeats:
        return False
    if right.hits in (0, CALLS):
        return given.hits == right.hits
    return could_be_luck(given.hits, right.hits, CALLS)
