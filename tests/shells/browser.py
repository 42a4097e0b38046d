"""Runs a page that was bundled with the JavaScript package, from a host with no special headers: `browser.py FOLDER`.

Its scripts are the example and package.mjs.
"""

import shutil
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

from playwright.sync_api import Browser, sync_playwright

PATIENCE_MS = 120_000


class Handler(SimpleHTTPRequestHandler):
    asked: ClassVar[set[str]] = set()
    missing = None

    def __init__(self, *request) -> None:
        super().__init__(*request, directory=sys.argv[1])

    def do_GET(self) -> None:
        name = Path(self.path).name
        self.asked.add(name)
        if self.missing and name.startswith(self.missing):
            self.send_error(404)
        else:
            super().do_GET()

    def log_message(self, *_: object) -> None:
        pass


def last_word(browser: Browser, url: str) -> str:
    """The page's result, or its uncaught error."""
    page = browser.new_page()
    page.add_init_script("addEventListener('error', (event) => console.log(`failed: ${event.message}`))")
    is_last = ("result:", "passed", "failed:")
    with page.expect_console_message(lambda said: said.text.startswith(is_last), timeout=PATIENCE_MS) as said:
        page.goto(url)
    assert not page.evaluate("crossOriginIsolated")
    text = said.value.text
    page.close()
    print(text)
    return text


def main() -> None:
    host = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=host.serve_forever, daemon=True).start()
    site = f"http://127.0.0.1:{host.server_port}"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        assert last_word(browser, f"{site}/whole_game.html").startswith("result:")
        assert not any(name.endswith(".bin") for name in Handler.asked), "a low level needs no data"
        assert last_word(browser, f"{site}/package.html") == "passed"
        assert not any(name.startswith(("twelve", "lasker", "six")) for name in Handler.asked), Handler.asked
        Handler.missing = "network"
        assert "cannot load network" in last_word(browser, f"{site}/package.html")


if __name__ == "__main__":
    main()
