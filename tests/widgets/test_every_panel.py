"""Checks that cover every panel exported by blackjack.widgets, with nothing to register."""

import gc
import re
import subprocess
import sys

import ipywidgets as ipw
import pytest
from comm import get_comm_manager
from matplotlib.figure import Figure

import blackjack as bj
from blackjack import widgets
from blackjack.widgets.panel import Panel, View, parts

PANELS = [
    kind for kind in vars(widgets).values() if isinstance(kind, type) and issubclass(kind, Panel)
]
NONSENSE = ["<script>alert(1)</script>", "9" * 3000]
BAD_TEXTS = [*NONSENSE, "", "17", "K Q J", "A " * 40, "-1"]  # The others suit some boxes.
# Values that contradict another control: at most three hands.
REFUSED = [(widgets.Calculator, "hands", 4)]
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

every_panel = pytest.mark.parametrize("kind", PANELS, ids=lambda kind: kind.__name__)


def choices(control):
    """The values of a menu, or of a slider over a list."""
    return [option[1] if isinstance(option, tuple) else option for option in control.options]


def extremes(control):
    """The values to try in a control."""
    if hasattr(control, "options"):
        return choices(control)[:1] + choices(control)[-1:]
    if isinstance(control, ipw.Checkbox | ipw.ToggleButton):
        return [not control.value]
    if isinstance(control, ipw.Text | ipw.Textarea):
        return BAD_TEXTS
    if hasattr(control, "max"):
        return [control.min, control.max]
    assert isinstance(control, ipw.FileUpload | ipw.HTML), f"How is {control!r} operated?"
    return []


def operate(panel):
    """Use every control in turn. After each move, yield the control's name and its new value."""
    for name, control in panel.controls.items():
        if not isinstance(control, ipw.Button | ipw.Box):
            start = control.value
            for value in extremes(control):
                control.value = value
                yield name, value
            offered = not hasattr(control, "options") or start in choices(control)
            if control.value != start and offered:
                control.value = start
                yield name, start
    buttons = [part for part in parts(panel.widget) if isinstance(part, ipw.Button)]
    for button in buttons[:: 1 + len(buttons) // 20]:  # A sample, if there is a grid of them.
        if not button.disabled:
            button.click()
            yield button.description, None


def check_answer(panel, name, value):
    """What a control offers is accepted. Typed text may be refused, with a reason."""
    typed = isinstance(panel.controls.get(name), ipw.Text | ipw.Textarea)
    if (typed and value in NONSENSE) or (type(panel), name, value) in REFUSED:
        assert panel.error, (name, value)
    elif typed and value in BAD_TEXTS:
        assert panel.summary or panel.error, (name, value)
    else:
        assert panel.summary and not panel.error, (name, value, panel.error)


def count_figures():
    gc.collect()
    return sum(type(thing) is Figure for thing in gc.get_objects())


@pytest.mark.slow
@every_panel
def test_every_control_works_and_nothing_leaks(kind):
    gc.freeze()  # Older objects are no longer listed.
    before = set(get_comm_manager().comms)
    panel = kind()
    moves = 0
    for name, value in operate(panel):
        moves += 1
        check_answer(panel, name, value)
        assert not re.search(r"\bnan\b", panel.summary)
        pages = [part.value for part in parts(panel.widget) if isinstance(part, ipw.HTML)]
        assert "<script>" not in "".join(pages).lower()
    assert moves
    assert count_figures() == 0
    assert set(get_comm_manager().comms) - before == {part.model_id for part in parts(panel.widget)}
    panel.close()
    assert set(get_comm_manager().comms) == before


def test_a_panel_that_refuses_a_value_that_it_offers_is_found():
    class Fussy(Panel):
        def view(self):
            if self["size"] != 2:
                raise bj.BlackjackError("Only 2 will do.")
            return View("2")

    panel = Fussy("Fussy", size=ipw.Dropdown(options=[1, 2, 3], value=2))
    with pytest.raises(AssertionError, match="Only 2"):
        check_answer(panel, *next(operate(panel)))
    panel.close()


@pytest.mark.slow
@every_panel
def test_a_panel_is_live_still_and_text_and_the_same_on_every_run(kind):
    panel, again = kind(), kind()
    bundle, other = panel._repr_mimebundle_()[0], again._repr_mimebundle_()[0]
    assert panel.summary and not panel.error
    assert set(bundle) - {WIDGET_VIEW, "text/plain"} in ({"image/png"}, {"text/html"})
    assert bundle[WIDGET_VIEW]["model_id"] == panel.widget.model_id
    assert bundle["text/plain"] == other["text/plain"]
    assert bundle.get("text/html") == other.get("text/html")
    assert not re.search("<(style|svg|script)", bundle.get("text/html", ""))
    panel.close()
    again.close()


@every_panel
def test_french_numbers_have_no_decimal_point(kind):
    bj.set_language("fr")
    panel = kind()
    assert not re.search(r"\d\.\d", repr(panel) + re.sub("<[^>]*>", " ", panel.html))
    panel.close()


@pytest.mark.slow
def test_importing_the_panels_loads_neither_sympy_nor_pyplot():
    code = "import sys, blackjack.widgets; print({'sympy', 'matplotlib.pyplot'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
