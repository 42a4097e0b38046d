"""A web host for the static site, with the troubles of real ones, and a browser to visit it."""

import re
import shutil
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Page, Playwright, expect

PATIENCE_MS = 120_000
SUB_PATH = "/any/path"

UNTIL_INSTALLED = """(patience) => navigator.serviceWorker.controller ? true : new Promise((resolve, reject) => {
  navigator.serviceWorker.oncontrollerchange = () => resolve(true);
  setTimeout(() => reject(new Error("the site does not install itself")), patience);
})"""


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        host = self.server
        if not self.path.startswith(SUB_PATH + "/"):
            return self.send_error(404)
        self.path = self.path.removeprefix(SUB_PATH)
        trouble = next((kind for pattern, kind in host.troubles.items() if re.search(pattern, self.path)), None)
        wanted = re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers["Range"] or "")
        if trouble == "stall":
            host.gate.wait()
        if trouble == "fail":
            self.send_error(503)
        elif wanted and trouble != "no ranges":
            self.send_part(int(wanted[1]), int(wanted[2]), is_damaged=trouble == "damage")
        else:
            super().do_GET()

    def send_part(self, first: int, last: int, is_damaged: bool) -> None:
        path = Path(self.translate_path(self.path))
        with path.open("rb") as file:
            file.seek(first)
            part = file.read(last + 1 - first)
        self.send_response(206)
        self.send_header("Content-Range", f"bytes {first}-{first + len(part) - 1}/{path.stat().st_size}")
        self.send_header("Content-Length", str(len(part)))
        self.end_headers()
        # Only blocks are damaged, so that a table's header and index pass and are read first.
        self.wfile.write(bytes(len(part)) if is_damaged and first > 0 else part)

    def send_header(self, keyword: str, value: str) -> None:
        if keyword == "Content-Length":
            self.server.sent.append((self.path, int(value)))
        super().send_header(keyword, value)

    def log_message(self, *_: object) -> None:
        pass


class Host(ThreadingHTTPServer):
    """Serves a folder under a sub-path, and lists what it has sent."""

    def __init__(self, site: Path) -> None:
        super().__init__(("127.0.0.1", 0), lambda *request: Handler(*request, directory=str(site)))
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}/"
        self.sent: list[tuple[str, int]] = []
        # What goes wrong with the paths that match: "fail", "damage", "no ranges", or "stall" until the gate is set.
        self.troubles: dict[str, str] = {}
        self.gate = threading.Event()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def bytes_sent(self, start: str = "/") -> int:
        return sum(length for path, length in self.sent if path.startswith(start))

    def go_offline(self) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, *request: object) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(*request)


def launch(playwright: Playwright, firefox: bool) -> Browser:
    expect.set_options(timeout=PATIENCE_MS)
    if not firefox:
        return playwright.chromium.launch(executable_path=shutil.which("chromium"))
    program = shutil.which("firefox") or shutil.which("firefox-esr") or sys.exit("Firefox is not installed")
    return playwright.firefox.launch(channel="moz-firefox", executable_path=program)


def visit(browser: Browser, host: Host, script: str = "") -> Page:
    """A first visit, with nothing stored. `script` runs before the page's own."""
    page = browser.new_page(locale="en")
    page.set_default_timeout(PATIENCE_MS)
    if script:
        page.add_init_script(script)
    page.goto(host.url)
    return page


def wait_until_installed(page: Page) -> None:
    # Unlike wait_for_function, this needs no eval, which the site forbids.
    page.evaluate(UNTIL_INSTALLED, PATIENCE_MS)
