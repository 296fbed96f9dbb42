"""Drive real JupyterLab in Chromium, on a temporary copy of the lessons, with no network.

In a test, ask for the `lab` fixture. In a script, run with `PYTHONPATH=tests`:

    from browser.harness import Lab

    with Lab() as lab:
        lesson = lab.open("01_beat_the_dealer.ipynb")        # a path below notebooks/
        lesson.run_all()
        table = lesson.output("GameTable(")     # the output of the code cell with this text
        table.get_by_role("button", name="Deal").click()     # any Playwright call
        lesson.settle()                          # until the kernel has answered
        lesson.slide(table.get_by_role("slider").first, steps=+3)
        lesson.set_theme("dark")
        lesson.screenshot("/tmp/table.png", table)           # one part, however tall
        lesson.screenshot_pages("/tmp/pages")                # the whole lesson
        assert lesson.problems() == []

        lab.write("tiny.ipynb", "from blackjack import widgets", "widgets.ChartEditor()")
        lesson = lab.open("tiny.ipynb", delay=0.3)           # a slow link to the kernel
        lesson.run_all()
        path = lesson.download(lesson.output("ChartEditor("), "/tmp")
        lesson.save()
        lesson.restart_kernel()                  # and run nothing
        lab.crash()                              # a new server, on the same folder

`lesson.page` is the Playwright page. Every cell is in the DOM, on the screen or not. Opening a
lesson closes the one before, with its kernel. JupyterLab is slow to load, so the page is used
again, unless a test closed it or changed a setting. Set CHROMIUM to choose the browser.
"""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import psutil
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
NOTEBOOKS = ROOT / "notebooks"
COURSE_SETTINGS = ROOT / "blackjack" / "jupyter" / "config"
HOST = "127.0.0.1"
PATIENCE = 180  # Seconds: a busy machine is slow, and only a failure waits this long.
BROWSER_NAMES = (
    "chromium-headless-shell",  # The quickest: it has no toolbars to draw.
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
)
BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}",
]
# A page is gone before the best compiler, or a tidy heap, would pay.
SHORT_LIVED = "--js-flags=--max-opt=2 --min-semi-space-size=64 --max-semi-space-size=64"
USER_SETTINGS = {
    "notebook-extension/tracker": {
        "windowingMode": "none",
        "scrollPastEnd": False,
        "autoStartDefaultKernel": True,
    },
    "docmanager-extension/plugin": {"autosave": False},
}
BROKEN_WIDGET_TEXTS = (
    "Error displaying widget",
    "Loading widget",
    "model not found",
    "Click to show javascript error",
)

# Every message to or from a kernel waits `window.delay` milliseconds, and keeps its turn.
SLOW_LINK = """window.delay = 0;
window.WebSocket = class extends WebSocket {
    #turns = {};
    #late(way, pass) {
        if (!delay && !this.#turns[way]) return pass();
        const due = new Promise(resolve => setTimeout(resolve, delay));
        this.#turns[way] = Promise.all([this.#turns[way], due]).then(pass).catch(console.error);
    }
    send(data) { this.#late("out", () => super.send(data)) }
    set onmessage(hear) { super.onmessage = event => this.#late("in", () => hear?.(event)) }
}"""
# A callback's error reaches no cell, so listen to all that the kernel says.
OPEN = """async ([path, kernel]) => {
    const kernelPreference = kernel ? undefined : {shouldStart: false, canStart: false};
    window.lesson = await jupyterapp.commands.execute("docmanager:open", {path, kernelPreference});
    window.heard = {errors: [], messages: 0};
    lesson.sessionContext.iopubMessage.connect((_, {header, content, parent_header}) => {
        if (parent_header.msg_type !== "kernel_info_request") heard.messages++;
        const cell = lesson.content.widgets.find(
            cell => cell.outputArea?.future?.msg.header.msg_id === parent_header.msg_id);
        if (header.msg_type === "error") {
            const announced = cell?.model.getMetadata("tags")?.includes("raises-exception");
            if (!announced) heard.errors.push(`${content.ename}: ${content.evalue}`);
        }
        if (header.msg_type === "stream" && content.name === "stderr")
            heard.errors.push(`stderr: ${content.text}`);
    });
    jupyterapp.shell.collapseLeft();
}"""
KERNEL_READY = """() => {
    const kernel = lesson.sessionContext.session?.kernel;
    return lesson.isRevealed && kernel?.connectionStatus === "connected"
        && kernel.status === "idle" && !document.getElementById("jupyterlab-splash");
}"""
TYPESET = r"""() => lesson.isRevealed && lesson.content.widgets.every(cell => !cell.isPlaceholder())
    && [...lesson.node.querySelectorAll(".jp-MarkdownOutput")].every(text => text.innerText.trim())
    && (lesson.node.querySelector("mjx-container")
        || !lesson.content.widgets.some(({model}) => model.type === "markdown"
            && /(?<!\\)\$\S[^$]*[^\s\\]\$/.test(model.sharedModel.getSource())))"""
CLOSE = """async () => {
    for (const tab of [...jupyterapp.shell.widgets("main")]) if (tab.context) tab.dispose();
    await jupyterapp.serviceManager.sessions.shutdownAll();
}"""
# The kernel answers in order, so its reply comes after all the work that was asked before.
SETTLE = """async (seconds) => {
    const deadline = Date.now() + 1000 * seconds;
    const pause = ms => new Promise(resolve => setTimeout(resolve, ms));
    let before;
    do {
        before = heard.messages;
        await pause(100);
        await new Promise(resolve => requestIdleCallback(resolve, {timeout: 1000}));
        const reply = lesson.sessionContext.session.kernel.requestKernelInfo();
        await Promise.race([reply, pause(deadline - Date.now())]);
        if (Date.now() >= deadline) throw new Error("The kernel is still busy.");
    } while (heard.messages !== before);
}"""
RUN_ALL = """seconds => Promise.race([
    jupyterapp.commands.execute("notebook:run-all-cells").then(() => {}, () => {}),
    new Promise(resolve => setTimeout(resolve, 1000 * seconds)),
])"""
RUN_AGAIN = """async script => {
    const printed = outputs => outputs.map(output => output.text ?? "").flat().join("");
    const shown = ({data, ename}) => ename ?? Object.entries(data ?? {})
        .filter(([type]) => type.startsWith("text/")).sort()
        .map(([, text]) => [text].flat().join(""));
    const asText = outputs => [printed(outputs), ...outputs.flatMap(shown)].join();
    const once = lesson.content.widgets.map(cell => cell.model)
        .filter(cell => cell.type === "code").reverse();
    const cells = [...once, ...once], sources = cells.map(cell => cell.sharedModel.getSource());
    const again = `__import__("runpy").run_path(${JSON.stringify(script)})["run_again"]`;
    const run = lesson.sessionContext.session.kernel.requestExecute(
        {code: `${again}(${JSON.stringify(sources)})`});
    let outputs;
    run.onIOPub = ({content}) => { outputs ??= content.data?.["application/json"] };
    await run.done;
    const differs = i => asText(outputs[i]) !== asText(cells[i].outputs.toJSON());
    return [...new Set(sources.filter((_, i) => differs(i)))];
}"""
UNRUN_CELLS = """() => lesson.content.widgets.map(cell => cell.model)
    .filter(cell => cell.type === "code" && cell.executionCount === null)
    .map(cell => cell.sharedModel.getSource().trim()).filter(Boolean)"""


def find_chromium():
    """The path of the browser's executable, or None."""
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else BROWSER_NAMES
    return next(filter(None, map(shutil.which, names)), None)


def is_outside(request):
    return urlsplit(request.url).hostname not in (HOST, None)


class Lab:
    """A JupyterLab server and a browser, for the length of a `with` block."""

    def __init__(self, notebooks=NOTEBOOKS, *, waking=False, browser=None):
        """With `waking`, the server is `blackjack lab`, whose lessons run by themselves."""
        self._notebooks, self._waking, self.browser = notebooks, waking, browser
        self._token = secrets.token_hex(16)
        self._page = self._lesson = None

    def __enter__(self):
        with ExitStack() as stack:
            self._home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="lab-")))
            self.folder = self._home / "lessons"
            self.folder.mkdir()
            self.reset()
            self._server = self._start_server()
            stack.callback(lambda: stop(self._server))
            if not self.browser:  # A process can run only one Playwright.
                playwright = stack.enter_context(sync_playwright())
                self.browser = playwright.chromium.launch(
                    executable_path=find_chromium(), args=[*BROWSER_FLAGS, SHORT_LIVED]
                )
                stack.callback(self.browser.close)
            stack.callback(lambda: self._page and self._page.context.close())
            self.url = wait_for_server(self._server, self._home)["url"]
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *exception):
        self._cleanup.close()

    def _start_server(self, port=0):
        environment = private_environment(self._home) | {
            "JUPYTER_CONFIG_PATH": str(COURSE_SETTINGS),
            "JUPYTER_TOKEN": self._token,
            "OPENBLAS_NUM_THREADS": "1",
            "TQDM_DISABLE": "1",
            "BLACKJACK_ANSWERS": "",  # The usual folder, in this copy of the lessons.
        }
        if self._waking:  # As a student's kernels start, and not forked.
            environment.pop("JUPYTER_DEFAULT_PROVISIONER_NAME", None)
        program = ["blackjack", "lab", "."] if self._waking else ["jupyterlab", "--allow-root"]
        command = [sys.executable, "-m", *program, "--no-browser"]
        command += [f"--ip={HOST}", f"--port={port}", "--expose-app-in-browser"]
        command += ["--LabApp.extension_manager=readonly"]  # The default one calls on PyPI.
        command += ["--LanguageServerManager.autodetect=False"]  # Or it runs npm to find some.
        command += ["--KernelManager.shutdown_wait_time=0"]  # Python is slow to tidy up.
        with (self._home / "server.log").open("w") as log:
            return subprocess.Popen(
                command, cwd=self.folder, env=environment, stdout=log, stderr=log
            )

    def crash(self):
        """SIGKILL this server and its kernels, then start a new one on the same folder."""
        server = psutil.Process(self._server.pid)
        for process in [server, *server.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._server.wait()
        if self._page:
            self._page.context.close()
        self._page = self._lesson = None
        shutil.rmtree(self._home / "runtime")
        self._server = self._start_server()
        self.url = wait_for_server(self._server, self._home)["url"]

    def restart(self):
        """Stop the server, and start it at the same address with a new token. Pages stay open."""
        stop(self._server)
        self._token = secrets.token_hex(16)
        self._server = self._start_server(urlsplit(self.url).port)
        wait_for_server(self._server, self._home)

    def visit(self, address):
        """A new page at this address of the server, with JupyterLab's own default settings."""
        shutil.rmtree(self._home / "settings", ignore_errors=True)
        page = self.browser.new_page()
        page.goto(f"{self.url}{address}?token={self._token}", timeout=PATIENCE * 1000)
        return page

    def write(self, name, *sources):
        """Put a notebook in the folder, with a code cell for each source."""
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)

    def trim(self, name, *texts):
        """Keep a notebook's first code cell, and those with one of these texts: it runs sooner."""
        notebook = nbformat.read(self.folder / name, 4)
        first, *rest = (cell for cell in notebook.cells if cell.cell_type == "code")
        notebook.cells = [first, *(c for c in rest if any(text in c.source for text in texts))]
        nbformat.write(notebook, self.folder / name)

    def open(self, name, *, width=1280, height=900, delay=0, kernel=True):
        """Open a notebook as a newcomer would: untrusted, unrun, in the light theme.

        From then on, a message takes `delay` seconds to reach the kernel, and as long to return.
        A notebook that is only to be read opens sooner with no `kernel`.
        """
        if not (self.folder / name).is_file():
            raise FileNotFoundError(f"There is no {name} in {self._notebooks}.")
        self.close_lesson()
        size = {"width": width, "height": height}
        if not self._page or self._page.is_closed() or self._settings() != self._first_settings:
            self._load_page(size)
        self._page.set_viewport_size(size)
        self._page.mouse.move(0, 0)
        self._lesson = Lesson(self._page, self._home / "server.log", self._faults)
        with laid_out_once(self._page):
            self._lesson.load(Path(name).as_posix(), kernel=kernel)
        self._lesson.set_delay(delay)
        return self._lesson

    def close_lesson(self):
        """Close the open notebook, if any, and shut down its kernel."""
        if self._lesson:
            self._lesson = None
            if not self._page.is_closed():
                self._page.evaluate("delay = 0")
                self._page.evaluate(CLOSE)
            self._faults.outside_requests.clear()
            self._faults.script_errors.clear()

    def reset(self):
        """Close the open notebook, and make the folder a new copy of the lessons."""
        self.close_lesson()
        for path in self.folder.iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        hidden = shutil.ignore_patterns(".*", "blackjack-answers*")
        shutil.copytree(self._notebooks, self.folder, ignore=hidden, dirs_exist_ok=True)

    def _load_page(self, size):
        if self._page:
            self._page.context.close()
        self._reset_settings()
        self._faults = faults = Faults()
        context = self.browser.new_context(viewport=size)
        context.on("request", faults.note_request)
        context.add_init_script(SLOW_LINK)
        self._page = page = context.new_page()
        page.on("console", faults.note_widget_error)
        # The file browser may list the folder just as `reset` empties it.
        lost = page.locator(".jp-Dialog", has_text="Directory not found")
        page.add_locator_handler(lost, lambda: lost.locator(".jp-Dialog-button").first.click())
        page.goto(f"{self.url}lab?token={self._token}", timeout=PATIENCE * 1000)
        page.wait_for_function("window.jupyterapp", polling=100, timeout=PATIENCE * 1000)
        page.evaluate("async () => { await jupyterapp.restored }")
        page.evaluate(CLOSE)  # A page that was closed may have left its kernel.
        self._first_settings = self._settings()

    def _settings(self):
        files = (self._home / "settings").rglob("*.jupyterlab-settings")
        return {path: path.read_bytes() for path in files}

    def _reset_settings(self):
        for folder in ("settings", "workspaces"):
            shutil.rmtree(self._home / folder, ignore_errors=True)
        for plugin, settings in USER_SETTINGS.items():
            path = self._home / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(settings))


class Faults:
    """What a page has done wrong: requests to the outside, and widgets that it could not make."""

    def __init__(self):
        self.outside_requests, self.script_errors = [], []

    def note_request(self, request):
        """The browser's flags stop it. A route would too, but would turn the cache off."""
        if is_outside(request):
            self.outside_requests.append(request.url)

    def note_widget_error(self, message):
        if message.type == "error" and "Could not create" in message.text:  # a model or a view
            self.script_errors.append(message.text)


class Lesson:
    """A notebook open in the browser."""

    def __init__(self, page, server_log, faults):
        self.page = page
        self.outside_requests = faults.outside_requests
        self._script_errors = faults.script_errors
        self._server_log = server_log
        self._log_start = server_log.stat().st_size
        self._was_run = False

    def load(self, path, *, kernel=True):
        """Open a notebook, or go back to its tab, and wait for its kernel. Other tabs stay."""
        self.page.evaluate(OPEN, [path, kernel])
        self.notebook = self.page.locator(f"#{self.page.evaluate('lesson.id')} .jp-Notebook")
        if not kernel:
            self.page.wait_for_function(TYPESET, polling=100, timeout=PATIENCE * 1000)
            return
        self.page.wait_for_function(KERNEL_READY, polling=100, timeout=PATIENCE * 1000)
        self.settle()
        self.page.evaluate("heard.errors = []")  # A new kernel complains when asked for widgets.

    def run_all(self):
        """Run every cell, and wait for the last output."""
        self._was_run = True
        with laid_out_once(self.page):
            self.page.evaluate(RUN_ALL, PATIENCE)
        self.settle()

    def spoilt_cells(self):
        """After `run_all`: the cells that show something else when run again.

        All are run twice, from the last one up: each after every cell below it, then after every
        cell above it. Panels made after this are dead.
        """
        return self.page.evaluate(RUN_AGAIN, str(Path(__file__).with_name("again.py")))

    def edit(self, old, new):
        """Change a text in the code cells."""
        self.page.evaluate(
            """([old, fresh]) => lesson.content.widgets.map(cell => cell.model.sharedModel)
                .filter(cell => cell.cell_type === "code" && cell.getSource().includes(old))
                .forEach(cell => cell.setSource(cell.getSource().replace(old, fresh)))""",
            [old, new],
        )

    def set_delay(self, seconds):
        """Make every message take this long to reach the kernel, and as long to return."""
        self.page.evaluate("ms => { delay = ms }", 1000 * seconds)

    def save(self):
        """Save the notebook, with its outputs."""
        self.page.evaluate("() => lesson.context.save()")

    def restart_kernel(self):
        """Restart the kernel and run nothing. The outputs stay on the page."""
        self.page.evaluate("() => lesson.sessionContext.restartKernel()")
        self.page.wait_for_function(KERNEL_READY, polling=100, timeout=PATIENCE * 1000)
        self.settle()

    def download(self, panel, folder):
        """Click a panel's Download, and return the path of the file, saved in this folder."""
        with self.page.expect_download() as download:
            panel.get_by_role("button", name="Download").click()
        path = Path(folder) / download.value.suggested_filename
        download.value.save_as(path)
        return path

    def settle(self):
        """Wait until the kernel has done all that it was asked, and has gone quiet."""
        self.page.evaluate(SETTLE, PATIENCE)

    def output(self, source):
        """The output of the first code cell whose source contains this text."""
        sources = self.page.evaluate(
            """() => lesson.content.widgets.filter(cell => cell.model.type === "code")
                .map(cell => cell.model.sharedModel.getSource())"""
        )
        for index, text in enumerate(sources):
            if source in text:
                return self.notebook.locator(".jp-CodeCell .jp-Cell-outputArea").nth(index)
        raise LookupError(f"No code cell contains {source!r}.")

    def slide(self, slider, steps):
        """Move a slider with the arrow keys: to the right, or to the left if steps < 0."""
        for _ in range(abs(steps)):
            slider.press("ArrowRight" if steps > 0 else "ArrowLeft")
        self.settle()

    def set_theme(self, theme):
        """Switch to the "light" or the "dark" theme."""
        name = {"light": "JupyterLab Light", "dark": "JupyterLab Dark"}[theme]
        self.page.evaluate(
            "theme => jupyterapp.commands.execute('apputils:change-theme', {theme})", name
        )
        self.page.locator(f'body[data-jp-theme-name="{name}"]').wait_for(state="attached")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def problems(self):
        """A line for each error, broken widget or outside request so far. Empty if all is well."""
        found = [f"kernel: {error}" for error in self.page.evaluate("heard.errors")]
        log = self._server_log.read_bytes()[self._log_start :].decode(errors="replace")
        found += [
            f"kernel log: {line}" for line in log.splitlines() if "IPKernelApp] ERROR" in line
        ]
        if self._was_run:
            found += [f"not run: {source}" for source in self.page.evaluate(UNRUN_CELLS)]
        for text in self.notebook.locator(".jp-OutputArea-output").all_inner_texts():
            found += [f"broken widget: {sign}" for sign in BROKEN_WIDGET_TEXTS if sign in text]
        found += [f"broken widget: {error}" for error in self._script_errors]
        for formula in self.notebook.locator("mjx-merror").all():
            found.append(f"broken formula: {formula.get_attribute('data-mjx-error')}")
        return found + [f"outside request: {url}" for url in self.outside_requests]

    def screenshot(self, path, part=None):
        """Save a picture of the window, or of one part of the page, however tall."""
        if part is None:
            self.page.screenshot(path=path)
            return
        size = self.page.viewport_size
        height = max(size["height"], int(part.bounding_box()["height"]) + 250)
        self.page.set_viewport_size(size | {"height": height})
        part.evaluate("part => part.scrollIntoView({block: 'center'})")
        part.screenshot(path=path)
        self.page.set_viewport_size(size)

    def screenshot_pages(self, folder, prefix="page"):
        """Save the whole lesson, a window at a time with a little overlap. Return the paths."""
        scroller = self.notebook.locator(".jp-WindowedPanel-outer")
        paths, top = [], 0
        while True:
            scroller.evaluate("(node, top) => { node.scrollTop = top }", top)
            self.page.wait_for_timeout(250)  # Editors draw their lines once in view.
            paths.append(Path(folder) / f"{prefix}-{len(paths) + 1:02}.png")
            scroller.screenshot(path=paths[-1])
            shown, whole = scroller.evaluate("node => [node.clientHeight, node.scrollHeight]")
            if top + shown >= whole:
                return paths
            top += shown - 60


@contextmanager
def laid_out_once(page):
    """Hide the page meanwhile, or the browser lays it all out again for each cell and output."""
    page.evaluate("document.body.hidden = true")
    yield
    page.evaluate("document.body.hidden = false; dispatchEvent(new Event('resize'))")


def private_environment(home):
    """An environment in which Jupyter reads and writes nothing of the user's own."""
    folders = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "IPYTHONDIR": "ipython",
    }
    return os.environ | {variable: str(home / name) for variable, name in folders.items()}


def wait_for_server(server, home):
    """What a server logging to home/server.log says of itself once it listens: url, token..."""
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        if "is running at" in (home / "server.log").read_text(errors="replace"):
            # Jupyter says so before it writes its file, and before it listens.
            with suppress(StopIteration, json.JSONDecodeError, ConnectionRefusedError):
                about = json.loads(next((home / "runtime").glob("jpserver-*.json")).read_text())
                socket.create_connection((HOST, about["port"])).close()
                return about
        time.sleep(0.1)
    raise RuntimeError("JupyterLab did not start:\n" + (home / "server.log").read_text())


def stop(server):
    """Ask a server to shut down with its kernels, and insist if it does not."""
    server.terminate()
    try:
        server.wait(timeout=30)
    except subprocess.TimeoutExpired:
        server.kill()
        server.wait()
