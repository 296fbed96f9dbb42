"""Every project: blank, solved and borrowed. To check one: -k solver"""

import ast
import builtins
import subprocess
import sys
from symtable import symtable

import pytest
from cells import run_cell
from solving import NOTEBOOKS, code_cells, definition, is_waiting, solved, step_of
from test_poking_around import as_text

from blackjack import exercises
from blackjack.exercises.steps.step import projects, steps_of

ENGLISH = sorted(NOTEBOOKS.glob("project_*.ipynb"))
STEPS = [step for project in projects() for step in steps_of(project)]
each_edition = pytest.mark.parametrize(
    "path",
    [*ENGLISH, *sorted(NOTEBOOKS.glob("??/project_*.ipynb"))],
    ids=lambda path: path.relative_to(NOTEBOOKS).as_posix(),
)
each_project = pytest.mark.parametrize("path", ENGLISH, ids=lambda path: path.stem)
each_step = pytest.mark.parametrize("step", STEPS, ids=lambda step: step.number)


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def words(sources):
    """Every name in this code."""
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    return {getattr(node, "id", None) or getattr(node, "name", "_") for node in nodes}


def globals_read(table):
    own = {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    return own.union(*map(globals_read, table.get_children()))


@each_edition
def test_each_step_has_a_cell_in_order_with_its_signature(path):
    cells = [source for source in code_cells(path) if step_of(source)]
    assert list(map(step_of, cells)) == list(steps_of(path.stem.removeprefix("project_")))
    for source in cells:
        parameters = [argument.arg for argument in definition(source).args.args]
        assert parameters == step_of(source).parameters


@each_project
def test_left_blank_no_step_is_marked_wrong_and_results_wait(path):
    names = {"display": lambda *things: None}
    for source in code_cells(path):
        printed, value = run_cell(source, names)
        assert not step_of(source) or value.verdict == "unanswered"
        assert ("Run this cell again" in printed) == is_waiting(source)


@pytest.mark.more
@each_project
def test_solved_with_helpers_named_after_everything_all_passes_and_shows(path):
    sources, shown = solved(path), []
    steps = [source for source in sources if step_of(source)]
    needed = set().union(*(globals_read(symtable(s, "cell", "exec")) for s in steps))
    helpers = {name: object() for name in words(sources) - needed - {"functools", "best"}}
    assert {"display", "plots", "print", "draw"} <= helpers.keys()
    names = {"display": lambda *things: shown.extend(things)}
    for source in sources:
        if source is steps[0]:
            names |= helpers
        shown.clear()
        # The exploring learner has its whole run, and the greedy one need not.
        brief = source.replace("(learn_greedily)", "(learn_greedily, 50)")
        printed, value = run_cell(brief.replace("coin(5000)", "coin(500)"), names)
        assert value or not step_of(source), value
        assert "Run this cell again" not in printed and "does not know" not in printed
        if is_waiting(source) and "Take the #" not in source:
            assert printed + "".join(map(as_text, shown)), source
    assert [name for name in helpers if names[name] is not helpers[name]] == []
    if "learner" in path.stem:
        assert 0.04 < names["price"](names["__ready_made__"]["learnt"]) < 0.06


@each_project
def test_in_any_order_a_cell_waits_for_every_step_that_it_rests_on(path):
    first, *others, summary, answers = code_cells(path)
    assert summary == f'exercises.my_steps("{path.stem.removeprefix("project_")}")'
    assert answers == "exercises.my_answers()"
    steps = {step.name: n for n, step in enumerate(steps_of(path.stem.partition("_")[2]), 1)}
    known = {"display", *vars(builtins), *words([first.partition("@")[0]]), "bj"}
    made = {}  # For each global: the steps that its cell waits for, and the names that it reads.

    def needs(name):
        if name in steps or name in known:
            return {steps[name]} if name in steps else set()
        waits, reads = made[name]
        return waits.union(*map(needs, reads - {name}))

    for source in [first, *others]:
        body = ast.parse(source).body
        if step_of(source) or "ready_made" not in source:
            assert step_of(source) or not body or source is first, source
            continue
        assert len(body) == 1 or source is first
        waits = {argument.value for argument in body[-1].decorator_list[0].args[1:]}
        cell = next(t for t in symtable(source, "c", "exec").get_children() if t.get_name() == "_")
        inner = {table.get_name(): globals_read(table) for table in cell.get_children()}
        for name in (s.get_name() for s in cell.get_symbols() if s.is_global() and s.is_assigned()):
            assert name not in made
            made[name] = waits, inner.get(name, set())
        if waits:
            assert set().union(*map(needs, globals_read(cell))) <= waits, source


def test_a_cell_that_was_skipped_is_asked_for():
    cells, names = code_cells(NOTEBOOKS / "project_learner.ipynb"), {"display": repr}
    for source in cells:
        run_cell(source, names)
    prices = next(source for source in cells if "global dealer, best" in source)
    for step in 6, 7, 1, 4:
        exercises.borrow_step(f"learner.{step}")
    assert "once step 5" in run_cell(prices, names)[0]
    exercises.borrow_step("learner.5")
    assert "does not know perfect" in run_cell(prices, names)[0]


def test_a_first_step_needs_neither_numpy_nor_pandas():
    code = "import sys, blackjack.exercises as e\n"
    code += "".join(f"e.check_step('{name}.1', lambda a, b, c=0: 1)\n" for name in projects())
    code += "assert not {'numpy', 'pandas'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", code], check=True)


@each_step
def test_a_step_has_help_and_a_solution_that_fits_a_small_screen(step):
    assert step.hints
    assert step.mistakes
    assert max(map(len, step.code.splitlines())) <= 72
