"""Bars and lines, from a Series or a DataFrame."""

import math
from collections.abc import Hashable
from numbers import Real

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from ..display.tables import Data, Format, as_frame, table, write, write_briefly, write_label
from ..display.theme import FIGURE_INK, PALETTE
from ..numerals import number
from .chart import Chart, style

# A second cue, so that colour is never the only one.
_HATCHES = ("", "//", "..", "xx", "\\\\", "oo")
_DASHES = ("solid", "dashed", "dashdot", "dotted")


def bars(
    data: Data,
    *,
    title: str = "",
    x: str = "",
    y: str = "",
    y_format: Format = number,
    digits: int | None = None,
    highlight: Hashable | list[Hashable] = None,
) -> Chart:
    """A bar for each entry, or a group of bars for each row of a DataFrame.

    Up to twelve bars carry their values, to `digits` decimals. `highlight` names bars to stand out.
    """
    frame = as_frame(data).astype(float)
    chart = Chart(title=title, x=x, y=y, y_format=y_format)
    places, width = np.arange(len(frame)), 0.76 / frame.shape[1]
    chosen = frame.index.isin(highlight if isinstance(highlight, list) else [highlight])
    with style():
        for i, (name, values) in enumerate(frame.items()):
            offset = (i + 0.5) * width - 0.38
            group = chart.axes.bar(places + offset, values, width, label=_key(data, name))
            for bar, stands_out in zip(group, chosen, strict=True):
                bar.set(hatch=_HATCHES[i % len(_HATCHES)], edgecolor="white", linewidth=0)
                if stands_out and frame.shape[1] == 1:
                    bar.set(facecolor=PALETTE["orange"], edgecolor=FIGURE_INK, linewidth=1.5)
            if frame.size <= 12:
                texts = [write(value, y_format, digits) for value in as_frame(data).iloc[:, i]]
                letters = max(map(len, texts)) * frame.size
                upright = chart.is_narrow and letters > 36
                size = 10 if letters <= 55 or upright else 8.5
                chart.axes.bar_label(group, texts, padding=2, fontsize=size, rotation=90 * upright)
    step = math.ceil(len(frame) / 20)
    chart.axes.set_xticks(places[::step], [write_label(name) for name in frame.index[::step]])
    chart.axes.axhline(0, color=PALETTE["grey"], linewidth=0.8)
    chart.axes.margins(x=0.02, y=0.3 if chart.is_narrow else 0.12)
    chart.summary += "\n" + repr(table(_excerpt(data), y_format, digits))
    return chart.legend() if frame.shape[1] > 1 else chart


def lines(
    data: Data,
    *,
    title: str = "",
    x: str = "",
    y: str = "",
    x_format: Format = number,
    y_format: Format = number,
) -> Chart:
    """A line through the values against their index, or one for each column of a DataFrame."""
    frame, excerpt = as_frame(data).astype(float), _excerpt(data)
    chart = Chart(title=title, x=x, y=y, x_format=x_format, y_format=y_format)
    if all(isinstance(place, Real) for place in frame.index[:100]):
        places = frame.index.to_numpy(dtype=float)
        whole = pd.api.types.is_integer_dtype(frame.index)
        chart.axes.xaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10], integer=whole))
        excerpt = excerpt.rename(lambda place: write_briefly([place], x_format)[0])
    else:
        places = np.arange(len(frame), dtype=float)
        chart.axes.set_xticks(places, [write_label(name) for name in frame.index])
    with style():
        for i, (name, values) in enumerate(frame.items()):
            dashes, marker = _DASHES[i % len(_DASHES)], "o" if len(frame) <= 25 else ""
            chart.axes.plot(places, values, label=_key(data, name), linestyle=dashes, marker=marker)
    chart.summary += "\n" + repr(table(excerpt, y_format))
    return chart.legend() if frame.shape[1] > 1 else chart


def _excerpt(data: Data) -> pd.DataFrame:
    """The numbers behind a chart: all of them, or a dozen evenly spaced rows."""
    frame = as_frame(data)
    rows = np.unique(np.linspace(0, len(frame) - 1, 12).round().astype(int))
    return frame.iloc[rows]


def _key(data: Data, name: object) -> str:
    """A column's entry in the legend. A lone Series has none: the axis says what it is."""
    return "" if isinstance(data, pd.Series) else write_label(name)
