"""Run inside a lesson's kernel: its cells again, with no output sent to the browser."""

import comm
from IPython import get_ipython
from IPython.display import JSON
from IPython.utils.capture import capture_output

from blackjack.plots.chart import Chart


def run_again(sources):
    """Each cell's outputs, in the notebook's format. Only texts are compared, so none is drawn."""
    comm.create_comm = comm.DummyComm
    Chart.png = Chart.captioned = lambda *_: b""
    return JSON([outputs_of(source) for source in sources])


def outputs_of(source):
    with capture_output() as captured:
        error = get_ipython().run_cell(source).error_in_exec
    outputs = [{"text": captured.stdout + captured.stderr}]
    for output in captured.outputs:
        outputs.append({"data": {k: v for k, v in output.data.items() if k.startswith("text/")}})
    return outputs + [{"ename": type(error).__name__}] * bool(error)
