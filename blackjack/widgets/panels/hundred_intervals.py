"""A hundred confidence intervals, and which of them miss the exact value."""

import math
from functools import cache
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from ... import basic_strategy, house_edge, plots
from ...binomial import binomial
from ...display import pieces
from ...display.theme import FIGURE_INK
from ...i18n import _
from ...numerals import number, percent
from ...simulation.lookup import Floats
from .. import controls
from ..experiment import Experiment, round_law, with_margins
from ..panel import View

STUDENTS, LONG_RUN = 100, 40_000
LENGTHS = (5, 20, 100, 400, 1_600)
LEVELS = (0.5, 0.8, 0.95, 0.99)


class HundredIntervals(Experiment):
    """Each of a hundred simulated students builds an interval from rounds of their own."""

    def __init__(self, rounds: int = 100, *, seed: int = 1) -> None:
        targets = {
            "win": _("chance of a win"),
            "blackjack": _("chance of a winning blackjack"),
            "profit": _("expected profit a round"),
        }
        levels = {level: percent(level, 0) for level in LEVELS}
        super().__init__(
            _("A hundred intervals"),
            seed,
            target=controls.choice(_("To estimate"), targets, "win"),
            rounds=controls.choice(_("Rounds each"), {n: number(n) for n in LENGTHS}, rounds),
            level=controls.choice(_("Confidence"), levels, 0.95),
            truth=controls.switch(_("Show the true value"), True),
        )

    def view(self) -> View:
        target, rounds, level = self["target"], self["rounds"], self["level"]
        estimates, margins = _intervals(target, rounds, level, STUDENTS, self.seed)
        truth, shown = true_value(target), self["truth"]
        missed = (abs(estimates - truth) > margins) & shown

        is_mean = target == "profit"
        write, typical = number if is_mean else percent, float(np.median(margins))
        long_run = _("Long run (simulated)") if is_mean else _("Long run (exact)")
        caught = _("{count} of {all}").format(count=STUDENTS - missed.sum(), all=STUDENTS)
        tiles = [
            (_("True value"), write(truth, 4 if is_mean else 2) if shown else "?"),
            (_("Caught by"), caught if shown else "?"),
            (long_run, percent(coverage(target, rounds, level), 0 if is_mean else 1)),
            (_("Typical margin"), "±" + write(typical, 3 if is_mean else 1)),
        ]
        chart = plots.Chart(x=_("Simulated students"), y=_("Estimate"), y_format=write, height=320)
        _draw(chart, estimates, margins, missed)
        if shown:
            chart.axes.axhline(truth, color=FIGURE_INK, lw=1.3, label=_("true value"))
        # New cards never move the scale, and from 100 rounds up nor do more rounds.
        profits, chances = round_law("basic")
        spread = math.sqrt(chances @ (_scores(target, profits) - truth) ** 2)
        height = 6 * spread / math.sqrt(min(rounds, 100))
        middle = truth + height / 2 * (target == "blackjack")  # A rare event's estimates lean up.
        chart.axes.set(xlim=(0, STUDENTS + 1), ylim=(middle - height, middle + height))
        summary = "\n".join(map(": ".join, tiles))
        chart.legend(ncols=3)
        return View(summary, pieces.figures(*tiles), with_margins(chart, 92, 84))


def true_value(target: str) -> float:
    """What the students are estimating, for basic strategy under the house rules."""
    if target == "profit":
        return -float(house_edge(strategy=basic_strategy()))
    profits, chances = round_law("basic")
    return float(chances @ _scores(target, profits))


@cache
def coverage(target: str, rounds: int, level: float) -> float:
    """How often the recipe catches the true value: by the binomial law, or else by simulation."""
    p = true_value(target)
    if target == "profit":
        estimates, margins = _intervals(target, rounds, level, LONG_RUN, seed=0)
        return float(np.mean(abs(estimates - p) <= margins))
    shares = np.arange(rounds + 1) / rounds
    catches = abs(shares - p) <= _z(level) * np.sqrt(shares * (1 - shares) / rounds)
    return sum(binomial(k, rounds, p) for k in np.flatnonzero(catches).tolist())


def _intervals(
    target: str, rounds: int, level: float, students: int, seed: int
) -> tuple[Floats, Floats]:
    """Each student's estimate and margin."""
    profits, chances = round_law("basic")
    # Rounds from fresh shoes are independent, so draw only how often each profit came.
    counts = np.random.default_rng(seed).multinomial(rounds, chances, students)
    scores = _scores(target, profits)
    estimates = counts @ scores / rounds
    squares = (counts * (scores - estimates[:, None]) ** 2).sum(axis=1)
    variances = squares / (rounds - 1) if target == "profit" else estimates * (1 - estimates)
    return estimates, _z(level) * np.sqrt(variances / rounds)


def _scores(target: str, profits: Floats) -> Floats:
    """What a round counts for: a proportion is a mean of ones and zeros."""
    scores = {"win": profits > 0, "blackjack": profits == 1.5, "profit": profits}
    return np.asarray(scores[target], dtype=float)


def _z(level: float) -> float:
    return NormalDist().inv_cdf((1 + level) / 2)


def _draw(
    chart: plots.Chart, estimates: Floats, margins: Floats, missed: NDArray[np.bool_]
) -> None:
    students = np.arange(1, STUDENTS + 1)
    looks = [
        (~missed, "blue", 1.1, "o", 2.5, _("estimate ± margin")),
        (missed, "red", 2.4, "X", 7, _("it misses")),
    ]
    for chosen, colour, width, marker, size, label in looks:
        if chosen.any():
            x, y, reach = students[chosen], estimates[chosen], margins[chosen]
            ink = plots.PALETTE[colour]
            chart.axes.vlines(x, y - reach, y + reach, ink, lw=width)
            chart.axes.plot(x, y, marker, color=ink, ms=size, label=label)
