"""The lessons and the calculators give in a browser what they give anywhere else."""

import json
import re
from pathlib import Path
from zipfile import ZipFile

import pytest
from browser.site import SiteLesson

from blackjack.folder import LESSONS
from blackjack.site.wheels import installed

FRENCH = ["fr/00_start_here.ipynb", "fr/04_weakest_upcard.ipynb"]
TESTS = Path(__file__).parents[1]
RUN = """async (code) => {
    const asked = lesson.sessionContext.session.kernel.requestExecute({code});
    let printed = "";
    asked.onIOPub = ({content}) => { printed += content.text ?? content.evalue ?? ""; };
    await asked.done;
    return printed;
}"""


def numbers(cell):
    """Those in the text of a cell's outputs. A progress bar leaves none."""
    data = [output.get("data", {"text/plain": output.get("text")}) for output in cell["outputs"]]
    kinds = "text/markdown", "text/latex", "text/plain"
    texts = (next(("".join(shown[k]) for k in kinds if k in shown), "") for shown in data)
    return re.findall(r"[-−]?\d+", " ".join(texts))


@pytest.mark.parametrize("name", [path.name for path in sorted(LESSONS.glob("*.ipynb"))] + FRENCH)
def test_it_wakes_with_no_complaint_and_the_saved_numbers(host, start_browser, name):
    lesson = SiteLesson(start_browser().new_page()).open(f"{host.url}class/", name)
    saved = json.loads((LESSONS / name).read_bytes())["cells"]
    for cell, was in zip(
        lesson.cells(), (c for c in saved if c["cell_type"] == "code"), strict=True
    ):
        assert numbers(cell) == numbers(was), cell["source"]
    assert lesson.problems() == []
    assert sum(size for _path, size in host.sent) <= 60e6


def test_the_reference_values_hold_where_integers_have_32_bits(host, start_browser, tmp_path):
    """Their own tests are run there, by pytest."""
    names = ["enumerator.py", "random_games.py", "sampling.py"]
    names += ["exact/test_reference.py", "exact/test_law.py"]
    paths = [*(TESTS / name for name in names), *(TESTS / "reference").rglob("*.*")]
    with ZipFile(tmp_path / "tests.zip", "w") as archive:
        for files in installed(["pytest"], without=["pygments"]).values():
            for name, content in files.items():
                archive.writestr(name, content)
        for path in paths:
            archive.write(path, path.relative_to(TESTS))
    host.sites["tests"] = tmp_path
    lesson = SiteLesson(start_browser().new_page()).open(
        f"{host.url}class/", "project_solver.ipynb"
    )
    chosen = "test_reference and not (house_edge or removal or chart_edges) or reference_laws"
    code = f"""
import os, sys, numpy, pyodide.http
await (await pyodide.http.pyfetch("{host.url}tests/tests.zip")).unpack_archive(extract_dir="/tmp/t")
os.chdir("/tmp/t"); sys.path.append("/tmp/t")
import pytest
options = ["-q", "-s", "--color=no", "--assert=plain", "-p", "no:faulthandler", "-W", "ignore"]
print("exit", int(pytest.main([*options, "exact", "-k", "{chosen}"])), numpy.array(1).dtype)
"""
    printed = lesson.page.evaluate(RUN, code)
    assert "exit 0 int32" in printed, printed
