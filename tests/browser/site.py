"""Serve a built site as a plain file server does, and open its lessons in a browser.

In a script, run with `PYTHONPATH=tests`:

    with sync_playwright() as playwright, Host({"class": Path("site")}) as host:
        lesson = SiteLesson(new_profile(playwright, "/tmp/profile").new_page())
        lesson.open(host.url + "class/", "01_beat_the_dealer.ipynb")   # until it is awake
        lesson.output("GameTable(").get_by_role("button", name="Deal").click()
"""

import threading
import time
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, unquote, urlsplit

from .harness import (
    BROKEN_WIDGET_TEXTS,
    BROWSER_FLAGS,
    HOST,
    PATIENCE,
    Lesson,
    find_chromium,
    is_outside,
)

LISTEN = """() => {
    window.lesson = jupyterapp.shell.currentWidget;
    window.heard = {messages: 0};
    lesson.sessionContext.iopubMessage.connect((_, {parent_header}) => {
        heard.messages += parent_header.msg_type !== "kernel_info_request";
    });
}"""
OUTPUTS = "() => lesson.model.toJSON().cells.filter(cell => cell.cell_type === 'code')"


class Host(ThreadingHTTPServer):
    """Each site is under its name. `sent` lists each file sent, and `refuses` may fail a path."""

    def __init__(self, sites, bits_a_second=None):
        super().__init__((HOST, 0), _Files)
        self.sites, self.sent, self.refuses = sites, [], lambda path: False
        self.url = f"http://{HOST}:{self.server_port}/"
        self.bits_a_second, self.line = bits_a_second, threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class _Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        site, _slash, name = unquote(urlsplit(path).path)[1:].partition("/")
        return str(self.server.sites[site] / name) if site in self.server.sites else ""

    def do_GET(self):
        with suppress(ConnectionError):
            if not self.server.refuses(self.path):
                super().do_GET()

    def copyfile(self, source, out):
        size = 0
        while piece := source.read(2**16):
            if self.server.bits_a_second:
                with self.server.line:
                    time.sleep(8 * len(piece) / self.server.bits_a_second)
            size += out.write(piece)
        self.server.sent.append((self.path, size))

    def log_message(self, *details):
        pass


def new_profile(playwright, folder, **options):
    """A browser whose storage is in this folder, and outlasts it."""
    return playwright.chromium.launch_persistent_context(
        folder, executable_path=find_chromium(), args=BROWSER_FLAGS, **options
    )


class SiteLesson(Lesson):
    """A tab of the site."""

    def __init__(self, page):
        self.page, self.notebook = page, page.locator(".jp-Notebook")
        self.bar = page.locator("body > .bj-bar").first
        self.complaints = []
        page.on("pageerror", lambda error: self.complaints.append(f"script: {error}"))
        page.on("console", self._hear)
        page.on("request", self._check_host)

    def open(self, site, path, until="awake"):
        self.page.goto(f"{site}notebooks/index.html?path={quote(path)}")
        return self.wait(until)

    def wait(self, until="awake"):
        """Until the bar is in this state. Fail at once if it stops at another."""
        states = ", ".join(f"[data-state={state}]" for state in (until, "failed", "waiting"))
        stopped = self.page.locator(f"body > .bj-bar:is({states})")
        stopped.wait_for(state="attached", timeout=PATIENCE * 1000)
        if self.page.evaluate("() => Boolean(window.jupyterapp?.shell.currentWidget)"):
            self.page.evaluate(LISTEN)
        assert self.bar.get_attribute("data-state") == until, self.problems()
        return self

    def cells(self):
        """The code cells, with their outputs, as they would be saved."""
        return self.page.evaluate(OUTPUTS)

    def problems(self):
        outputs = [output for cell in self.cells() for output in cell["outputs"]]
        found = [f"{o['ename']}: {o['evalue']}" for o in outputs if o["output_type"] == "error"]
        found += [output["text"] for output in outputs if output.get("name") == "stderr"]
        text = self.notebook.inner_text()
        return found + [sign for sign in BROKEN_WIDGET_TEXTS if sign in text] + self.complaints

    def _hear(self, message):
        # JupyterLite's storage says so when another tab has added a table, and then goes on.
        if message.type in ("error", "warning") and "can't be downgraded" not in message.text:
            self.complaints.append(f"console: {message.text} {message.location['url']}")

    def _check_host(self, request):
        if is_outside(request):
            self.complaints.append(f"outside request: {request.url}")
