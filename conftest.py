"""What every test shares. It is at the root so that doctests and notebooks get it too."""

import gc
import logging
import os
import sys
from pathlib import Path

import nbval.kernel
import pytest
from hypothesis import HealthCheck, settings

# Before NumPy loads, here and in every kernel: the tests already run side by side.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
os.environ["BLACKJACK_ANSWERS"] = "off"  # No test may touch a student's file.
if sys.platform == "linux":
    folders = str(Path(__file__).parent / "tests" / "kernels"), os.environ.get("PYTHONPATH")
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, folders))
    os.environ.setdefault("JUPYTER_DEFAULT_PROVISIONER_NAME", "forked")

# These draw the same variants, which a process works out only once.
VARIANTS = "test_variants.py", "test_rounded_steps.py", "test_every_exercise.py", "test_moodle.py"

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=50,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


class Reraise(logging.Handler):
    def emit(self, record):
        if record.exc_info:
            raise record.exc_info[1]


@pytest.fixture(autouse=True)
def callback_errors_are_raised(monkeypatch):
    """ipywidgets only logs a callback's error, or hands it to IPython, and the test would pass."""
    monkeypatch.setattr("ipywidgets.widgets.widget.get_ipython", lambda: None)
    monkeypatch.setattr(logging.getLogger("traitlets"), "handlers", [Reraise()])


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """Every test starts in English, whatever the one before it chose."""
    monkeypatch.setattr("blackjack.i18n._language", "en")


@pytest.fixture(autouse=True)
def examples_write_in_a_scratch_folder(request, monkeypatch):
    if isinstance(request.node, pytest.DoctestItem):
        monkeypatch.chdir(request.getfixturevalue("tmp_path"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    """Start a notebook's kernel without progress bars, which appear only on a slow machine."""
    with pytest.MonkeyPatch.context() as patch:
        if item.path.suffix == ".ipynb":
            patch.setenv("TQDM_DISABLE", "1")
        return (yield)


@pytest.hookimpl(wrapper=True)  # The marks must be there before -m and xdist read them.
def pytest_collection_modifyitems(items):
    for place, item in enumerate(items):
        if item.path.suffix == ".md":
            drop_fences(item.dtest)
        if in_browser(item) or item.path.suffix == ".ipynb" or item.get_closest_marker("more"):
            item.add_marker(pytest.mark.slow)
        # A file stays in one process, with its kernel or its fixtures. Two browsers are started.
        file = "variants" if item.path.name in VARIANTS else item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group(f"{place % 2}" if in_browser(item) else file))
    # The long work comes first, so that the processes end together.
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: (not in_browser(item), item.path not in slow_files))
    return (yield)


def pytest_configure():
    nbval.kernel.pformat = type  # It lays out every message, for a log that is turned off.


def pytest_collection_finish():
    gc.freeze()  # Or each collection of garbage walks through every test and library.
    gc.set_threshold(200_000)


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a browser or a kernel often waits."""
    return (os.cpu_count() or 1) + 1


def in_browser(item):
    return item.path.parent.name == "browser"


def drop_fences(test):
    """In Markdown, the fence that closes an example is no part of its output."""
    for example in test.examples:
        example.want = example.want.partition("```")[0]
        example.exc_msg = example.exc_msg and example.exc_msg.partition("```")[0]
