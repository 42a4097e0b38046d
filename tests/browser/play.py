#!/usr/bin/env python3
"""Plays on the board of `moara serve` in headless Chromium.

Usage: play.py PATH_TO_MOARA [CHECK_OR_FILE...]

It needs Playwright for Python, and `chromium` on PATH.
"""

import importlib
import os
import re
import shutil
import subprocess
import sys
import traceback

from board import CHECKS, Board, Check
from playwright.sync_api import Browser, ConsoleMessage, expect, sync_playwright

FILES = ["playing", "sheet", "coach", "keeping", "rules", "handling", "seeing", "studying", "walk"]
# Only a hang takes this long.
PATIENCE_MS = int(os.environ.get("PATIENCE_MS", "60000"))
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# The page draws its seeds from this.
SEEDED = "Math.random = () => 0.5"


def passes(check: Check, device: dict, browser: Browser, url: str) -> bool:
    """Runs a check in a fresh profile. A script error, a logged error or a foreign request fails it."""
    faults: list[object] = []

    def on_console(message: ConsoleMessage) -> None:
        # The browser itself logs the requests that a check cuts off.
        if message.type == "error" and "net::ERR_" not in message.text:
            faults.append(message.text)

    with browser.new_context(**device, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(SEEDED)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", on_console)
        context.on("request", lambda request: url[:-1] in request.url or faults.append(request.url))
        board = Board(context.new_page(), touch="has_touch" in device)
        try:
            board.page.goto(url)
            expect(board[".point.target"]).to_have_count(24)
            check(board)
        except Exception:  # noqa: BLE001 (one check's failure must not hide the others')
            faults.append(traceback.format_exc())
    print("FAIL" if faults else "ok  ", check.__name__, *faults, flush=True)
    return not faults


def main() -> int:
    for name in FILES:
        importlib.import_module(name)
    chromium, wanted = shutil.which("chromium"), set(sys.argv[2:] or FILES)
    chosen = [(check, device) for check, device in CHECKS if {check.__name__, check.__module__} & wanted]
    if not chromium or not chosen or len(sys.argv) < 2:
        sys.exit(__doc__)
    expect.set_options(timeout=PATIENCE_MS)
    command, environment = [sys.argv[1], "serve", "--port", "0"], os.environ | {"MOARA_TABLES": ""}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            # An analysis would starve the browser.
            os.setpriority(os.PRIO_PROCESS, server.pid, 10)
            url = re.findall(r"http://\S+", server.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
                results = [passes(check, device, browser, url) for check, device in chosen]
        finally:
            server.kill()
    print(f"{sum(results)} passed, {len(results) - sum(results)} failed")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
