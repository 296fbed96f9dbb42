"""Players' bankrolls through a run, under a betting system and a table limit."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..errors import BetError, RulesError, quoted
from ..game.settings import Amount, is_number, must_be, positive_amount, whole_number
from ..i18n import _
from ..numerals import money, number
from ..progress import progress
from ..strategy.function import takes
from .lookup import Floats
from .run import Run

SMALLEST, LARGEST = 0.01, 1_000_000_000

Bet = Callable[[float, float, float, float], float]
KNOWN = "bankroll", "last_bet", "last_profit", "true_count"  # What a function that bets is given.

# The bet that a system wants, from the table minimum, the last bet, the last round's result and
# the true count. All are known before the deal.
SYSTEMS: dict[str, Callable[[float, Floats, Floats, Floats], Floats | float]] = {
    "flat": lambda least, bet, net, count: least,
    "martingale": lambda least, bet, net, count: np.where(net > 0, least, bet + bet * (net < 0)),
    "count": lambda least, bet, net, count: least * np.floor(count),
}


@dataclass(frozen=True, eq=False, repr=False)
class Paths:
    """A row for each player. `bankroll[p, k]` is the money after k rounds, from k = 0.

    `bets[p, k]` is the first bet of the next round, or 0 if the player sits out or has stopped.
    """

    bankroll: Floats
    bets: Floats

    def __repr__(self) -> str:
        players, rounds = map(number, self.bets.shape)
        profit = money(float(np.mean(self.bankroll[:, -1] - self.bankroll[:, 0])), signed=True)
        text = _("<Paths: {players} × {rounds} (players × rounds), mean profit {profit}>")
        return text.format(players=players, rounds=rounds, profit=profit)


def bankroll_paths(
    run: Run,
    *,
    bankroll: Amount,
    players: int = 1,
    system: str | Bet = "flat",
    minimum: Amount = 1,
    limit: Amount | None = None,
    goal: Amount | None = None,
) -> Paths:
    """Cut a run into one equal evening for each player, and follow each player's money.

    "flat" always bets the table `minimum`. "martingale" doubles its bet after a loss, keeps it
    after a push and goes back to the minimum after a win. "count" bets the minimum times the true
    count, rounded down. No bet is under the minimum, over `limit` or over the money in hand.

    `system` may also be a function, bet(bankroll, last_bet, last_profit, true_count), that gives
    one player's next bet, or 0 to sit the round out.

    A player stops who cannot cover the minimum, or who has reached `goal`. The money for a double
    or a split is borrowed if need be, so a path can end below zero.

    >>> from blackjack import simulate
    >>> paths = bankroll_paths(simulate(1000, seed=1), bankroll=50, players=10)
    >>> paths.bankroll.shape, paths.bets.shape
    ((10, 101), (10, 100))
    """
    if not isinstance(run, Run):
        raise RulesError(must_be("run", _("made with simulate, as in simulate(10_000)"), run))
    players = whole_number("players", players, 1, len(run.net))
    if not (system in SYSTEMS if isinstance(system, str) else takes(system, len(KNOWN))):
        names, known = ", ".join(f'"{name}"' for name in SYSTEMS), ", ".join(KNOWN)
        wanted = _("{names} or a function bet({known})").format(names=names, known=known)
        raise BetError(must_be("system", wanted, system))
    least = _read_money("minimum", minimum, SMALLEST)
    start = _read_money("bankroll", bankroll, SMALLEST)
    most = _read_ceiling("limit", limit, least)
    enough = _read_ceiling("goal", goal, SMALLEST)

    rounds = len(run.net) // players
    net, count = (a[: players * rounds].reshape(players, -1).T for a in (run.net, run.true_count))
    held, bets = np.full((rounds + 1, players), start), np.zeros((rounds, players))
    last_bet, last_net = np.full(players, least), np.zeros(players)
    for k in progress(range(rounds), _("Following the bankrolls")):
        playing = (least <= held[k]) & (held[k] < enough)
        if not playing.any():
            held[k:] = held[k]
            break
        if isinstance(system, str):
            bet = SYSTEMS[system](least, last_bet, last_net, count[k])
        else:
            bet, seen = np.zeros(players), [held[k], last_bet, last_bet * last_net, count[k]]
            bet[playing] = [_ask(system, one) for one in np.array(seen).T[playing].tolist()]
            playing = bet > 0
        bets[k] = np.minimum(np.maximum(bet, least), np.minimum(held[k], most)) * playing
        # Rounded, or ten bets of 0.1 would not come to 1.
        held[k + 1] = (held[k] + bets[k] * net[k]).round(9)
        last_bet, last_net = np.where(playing, bets[k], last_bet), net[k] * playing
    return Paths(held.T, bets.T)


def _ask(bet: Bet, known: list[float]) -> float:
    try:
        if is_number(amount := bet(*known)) and amount >= 0:
            return float(amount)
    except Exception as error:
        message = _("With {known}, your betting function failed: {cause}")
        cause = f"{type(error).__name__}: {error}"
        raise BetError(message.format(known=_named(known), cause=cause)) from error
    message = _("With {known}, your betting function gave {value}. Return an amount, 0 or more.")
    raise BetError(message.format(known=_named(known), value=quoted(amount)))


def _named(known: list[float]) -> str:
    return ", ".join(f"{name}={value:g}" for name, value in zip(KNOWN, known, strict=True))


def _read_ceiling(name: str, value: object, low: float) -> float:
    endless = value is None or (isinstance(value, float) and value == math.inf)
    return math.inf if endless else _read_money(name, value, low)


def _read_money(name: str, value: object, low: float) -> float:
    amount = positive_amount(value)
    if amount is None or amount > LARGEST or float(amount) < low:
        wanted = _("an amount from {low} to {high}").format(low=money(low), high=money(LARGEST))
        raise BetError(must_be(name, wanted, value))
    return float(amount)
