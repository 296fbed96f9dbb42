"""What each kind of work loads. `lint-imports` cannot see an import that is made when called."""

import subprocess
import sys

import pytest

NOTEBOOK = ("IPython", "ipywidgets", "matplotlib", "blackjack.widgets", "blackjack.plots")
CORE = """
import blackjack as bj
game = bj.Table(seed=1).deal(10)
game.play("stand")
repr(game), bj.house_edge(), bj.bankroll_paths(bj.simulate(100), bankroll=10)
"""
PRINTING = """
from blackjack import exercises
exercises.write_worksheets(2, variants=1), exercises.write_strategy_card("card.html")
"""
FIRST_TABLE = """
import blackjack as bj
from blackjack import exercises, plots, widgets
bj.set_language("fr")
exercises.predict("1a", "?")._repr_mimebundle_()
widgets.GameTable().controls["deal"].click()
"""
EVERY_LESSON = """
from blackjack.course.topics import topic_of
topic_of("a slip that is looked for in every lesson", 1)
"""
LATER = ("numpy", "pandas", "matplotlib", "babel", "jinja2", "tqdm", "blackjack.classroom")


@pytest.mark.parametrize(
    ("work", "unwanted"),
    [
        (CORE, (*NOTEBOOK, "blackjack.display", "blackjack.reading", "markupsafe", "jinja2")),
        (PRINTING, NOTEBOOK),
        (FIRST_TABLE, LATER),
        (EVERY_LESSON, LATER),
    ],
    ids=["the core", "printing", "the first table", "every lesson"],
)
def test_work_loads_no_display_that_it_does_not_need(tmp_path, work, unwanted):
    code = f"{work}\nimport sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=tmp_path).split()
    assert "blackjack" in loaded
    assert [name for name in loaded if name.startswith(unwanted)] == []
