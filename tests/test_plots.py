import gc
import io
import re
from fractions import Fraction

import matplotlib
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from PIL import Image

import blackjack as bj
from blackjack import plots, widgets


def words(thing):
    return repr(thing).split()


def test_a_chart_is_a_sharp_picture_and_its_numbers():
    chart = plots.bars({"win": Fraction(1, 4), "lose": 0.75}, y="Chance", y_format=bj.percent)
    data, metadata = chart._repr_mimebundle_()
    assert Image.open(io.BytesIO(data["image/png"])).width == 2 * metadata["image/png"]["width"]
    assert data["text/plain"].split() == ["Chance", "win", "25.00%", "lose", "75.00%"]


@pytest.fixture
def alive():
    """Counts the new objects of a type, while the garbage collector is off."""
    gc.collect()
    gc.disable()
    gc.freeze()  # Older objects are no longer listed, nor ever collected.
    yield lambda kind: sum(type(thing) is kind for thing in gc.get_objects())
    gc.enable()


def test_shown_charts_share_their_pixels_and_can_be_drawn_on(alive):
    chart = plots.bars({"a": [1, 2], "b": [2, 1]}, title="Title", x="x", y="y")
    picture = chart.png()
    twin = plots.lines({"a": [1, 2]})
    twin.png()
    assert alive(RendererAgg) <= 1 and chart.png() == picture
    assert chart.level(1.5, "mean").png() != picture


def test_a_frozen_chart_keeps_its_picture_and_no_figure(alive):
    chart, twin = (plots.lines({"a": [1, 2], "b": [2, 1]}) for _ in range(2))
    assert chart.freeze().freeze().png() == twin.png()
    gc.collect()
    assert alive(Figure) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["BustChart", "ManyPlayers", "BettingSystems", "DrainShoe", "EdgeByCount"]
)
def test_repaints_pile_up_no_pixels_and_keep_no_figure(alive, name):
    panel = getattr(widgets, name)()
    panel.refresh()
    assert alive(RendererAgg) <= 1
    gc.collect()
    assert alive(Figure) == 0
    panel.close()


def test_two_amounts_in_a_table_are_not_a_formula():
    # MathJax pairs dollar signs within a run of text, but not across an element.
    html = plots.table({"$1 or $2": {"$3 or $4": "$5 ± $6"}})._repr_html_()
    runs = re.split("<[^>]*>", html)
    assert [run for run in runs if "$" in run] == ["$"] * 6
    assert "$5 ± $6" in "".join(runs)


def test_drawing_leaves_other_figures_alone():
    size = matplotlib.rcParams["font.size"]
    plots.lines({"a": [1, 2], "b": [2, 1]}).level(1.5, "mean").png()
    assert matplotlib.rcParams["font.size"] == size != 11


def test_series_differ_by_more_than_colour_and_share_one_legend():
    data = {"a": [1, 2], "b": [2, 1]}
    chart = plots.lines(data).level(1.5, "mean")
    assert len({line.get_linestyle() for line in chart.axes.lines[:2]}) == 2
    (legend,) = chart.figure.legends
    assert [text.get_text() for text in legend.get_texts()] == ["a", "b", "mean"]
    assert len({bar.get_hatch() for bar in plots.bars(data).axes.patches}) == 2


@pytest.mark.parametrize("draw", [plots.bars, plots.lines])
def test_the_name_of_a_lone_series_stays_out_of_the_legend(draw):
    counts = pd.Series([4, 4, 5]).value_counts()
    for data, names in (counts, ["mean"]), ({"deals": counts}, ["deals", "mean"]):
        (legend,) = draw(data).level(1.5, "mean").figure.legends
        assert sorted(text.get_text() for text in legend.get_texts()) == names


def test_a_long_line_is_summed_up_by_a_dozen_points():
    lines = plots.lines(pd.Series(range(10_001))).summary.strip().splitlines()
    assert len(lines) == 12 and lines[-1].split() == ["10,000", "10,000"]


def test_the_summary_of_a_line_writes_its_places_as_the_axis_does():
    years = plots.lines({1821: 269, 1831: 523}, x_format=lambda year: str(round(year)))
    assert years.summary.split() == ["1821", "269", "1831", "523"]
    shares = plots.lines({0.05: 1, 0.125: 2}, x_format=bj.percent)
    assert shares.summary.split() == ["5%", "1", "12.5%", "2"]


def test_ticks_take_the_decimals_that_they_need():
    assert plots.Ticks().format_ticks([-0.5, 0, 0.25]) == ["−0.50", "0.00", "0.25"]
    assert plots.Ticks(bj.percent).format_ticks([0.1, 0.1 + 0.2]) == ["10%", "30%"]
    assert plots.Ticks(bj.money).format_ticks([-1000, 2.5]) == ["−$1,000", "$2.50"]


def test_ticks_and_tables_follow_the_language():
    bj.set_language("fr")
    assert plots.Ticks().format_ticks([0.5, 1]) == ["0,5", "1,0"]
    assert words(plots.table({0.5: 0.0483}, bj.percent)) == ["0,5", "4,83", "%"]


def test_a_table_writes_each_kind_of_number():
    frame = pd.DataFrame({"n": [1000], "x": [-0.5], "p": [Fraction(-1, 3)], "gap": [None]}, ["row"])
    assert words(plots.table(frame))[4:] == ["row", "1,000", "−0.5000", "−1/3"]
    forms = [bj.money, bj.number, bj.percent, bj.number]
    assert words(plots.table(frame, forms, 1))[4:] == ["row", "$1,000", "−0.5", "−33.3%"]


def test_a_table_keeps_text_as_text():
    assert "<i>" not in plots.table({"<i>": "<i>"})._repr_html_()


@pytest.mark.parametrize(
    "draw",
    [
        lambda: plots.bars({}),
        lambda: plots.lines(3),
        lambda: plots.table({"a": 1}, [bj.number, bj.percent]),
    ],
)
def test_bad_data_is_refused(draw):
    with pytest.raises(bj.BlackjackError):
        draw()


@pytest.mark.parametrize(("page", "width"), [("390", 440), ("1280", 640), ("", 640)])
def test_a_chart_is_as_wide_as_suits_the_page_and_keeps_its_legend(monkeypatch, page, width):
    monkeypatch.setenv("BLACKJACK_PAGE_WIDTH", page)
    names = "simulated players", "exact expectation", "normal estimate"
    chart = plots.lines(pd.DataFrame({name: [1, 2] for name in names}))
    assert chart._repr_mimebundle_()[1]["image/png"]["width"] == width
    assert chart.figure.legends[0].get_window_extent().width < 2 * width
