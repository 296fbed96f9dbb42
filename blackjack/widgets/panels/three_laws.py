"""One count under three models: hypergeometric, binomial and Poisson."""

import math

from ... import plots
from ...binomial import binomial, hypergeometric
from ...display import pieces
from ...display.theme import PALETTE
from ...i18n import _
from ...numerals import number, percent
from .. import controls
from ..experiment import with_margins
from ..panel import Panel, View

DECKS = (1, 2, 3, 4, 6, 8, 20, 100, 1_000)
COUNTS = range(6)  # Those that are drawn. A larger one is rarer than 1 in 1,000.


class ThreeLaws(Panel):
    """The successes among the cards dealt. Rarer ones get more cards, so the mean is always 1."""

    def __init__(self, decks: int = 1) -> None:
        cards = {
            2: _("a red card"),
            4: _("a heart"),
            13: _("an ace"),
            26: _("a red ace"),
            52: _("the ace of spades"),
        }
        menu = {one_in: f"{name} (1/{one_in})" for one_in, name in cards.items()}
        super().__init__(
            _("One mean, three distributions"),
            decks=controls.slider(_("Decks"), DECKS, decks),
            one_in=controls.choice(_("A success is"), menu, 13),
        )

    def view(self) -> View:
        dealt, cards = self["one_in"], 52 * self["decks"]
        successes, p = cards // dealt, 1 / dealt
        possible = COUNTS[: dealt + 1]
        laws = {
            _("hypergeometric"): [
                float(hypergeometric(k, dealt, successes, cards)) for k in possible
            ],
            _("binomial"): [binomial(k, dealt, p) for k in possible],
            _("Poisson"): [math.exp(-1) / math.factorial(k) for k in COUNTS],
        }
        variances = (1 - p) * (cards - dealt) / (cards - 1), 1 - p, 1
        header = "", "P(0)", "P(1)", _("Variance")
        rows = [
            (name, percent(law[0], 1), percent(law[1], 1), number(variance, 2))
            for (name, law), variance in zip(laws.items(), variances, strict=True)
        ]
        note = _("Deal {dealt} cards out of {cards}. On average, one of them is a success.")
        note = note.format(dealt=dealt, cards=number(cards))
        summary = "\n".join([note, *(" | ".join(row) for row in rows)])
        return View(summary, pieces.note(note), _draw(laws), pieces.table(header, rows))


def _draw(laws: dict[str, list[float]]) -> plots.Chart:
    """The scale stays still where it can, so that the eye sees which bars move."""
    chart = plots.Chart(x=_("Successes"), y=_("Probability"), y_format=percent, height=310)
    looks = (-0.27, "blue", ""), (0, "orange", "//"), (0.27, "green", "..")
    for (name, law), (shift, colour, hatch) in zip(laws.items(), looks, strict=True):
        places = [k + shift for k in range(len(law))]
        chart.axes.bar(
            places, law, 0.27, label=name, color=PALETTE[colour], hatch=hatch, ec="white", lw=0
        )
    tallest = max(map(max, laws.values()))
    chart.axes.set(xticks=COUNTS, xlim=(-0.5, COUNTS[-1] + 0.5), ylim=(0, max(0.55, tallest)))
    return with_margins(chart.legend(ncols=3), 88, 84)
