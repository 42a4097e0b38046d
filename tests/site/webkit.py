"""Plays and reviews on the static site in WebKitGTK, offline: `xvfb-run webkit.py SITE [RULE=VALUE]`.

Playwright drives only its own build of WebKit, so this speaks WebDriver, to Debian's webkit2gtk-driver.
With a rule, the site must host the tables of `six` under it.
"""

import json
import socket
import subprocess
import sys
import time
from pathlib import Path
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, Request, build_opener

from check import LOST_GAME
from host import PATIENCE_MS, UNTIL_INSTALLED, Host
from tables import ANALYSE

CENTRE = """(element) => {
  element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


class Driver:
    def __init__(self, port: int) -> None:
        self.url = f"http://127.0.0.1:{port}/session"
        wishes = {"capabilities": {"alwaysMatch": {"timeouts": {"implicit": PATIENCE_MS, "script": PATIENCE_MS}}}}
        for _ in range(100):
            try:
                session = self.post("", wishes)
                break
            except URLError:
                time.sleep(0.1)
        self.url += f"/{session['sessionId']}"
        print("WebKitGTK", session["capabilities"]["browserVersion"])

    def post(self, path: str, fields: object, method: str = "POST") -> Any:
        request = Request(self.url + path, json.dumps(fields).encode(), method=method)
        try:
            return json.load(build_opener(ProxyHandler({})).open(request))["value"]
        except HTTPError as error:
            raise AssertionError(f"{fields}: {error.read().decode()}") from None

    def call(self, function: str, *arguments: object) -> Any:
        return self.post("/execute/sync", {"script": f"return ({function})(...arguments)", "args": arguments})

    def find(self, selector: str) -> Any:
        """Waits for an element, on a page that is not busy."""
        return self.post("/element", {"using": "css selector", "value": f'body[aria-busy="false"] {selector}'})

    def click(self, selector: str) -> None:
        """WebKit's own click refuses parts of an SVG, so this moves the mouse."""
        x, y = map(round, self.call(CENTRE, self.find(selector)))
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": step, "button": 0} for step in ("pointerDown", "pointerUp")]
        self.post("/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": steps}]})


def check(driver: Driver, host: Host, rule: str) -> None:
    def values() -> dict[str, str | None]:
        return driver.call(ANALYSE, ["six", rule, "c4 e3 d3 a3 d4 c5 c2 d2 b3 b4 a1 e5"])

    driver.post("/url", {"url": host.url})
    driver.find("#moves")
    if rule:
        hosted = values()
        assert hosted and all(hosted.values()) and host.bytes_sent("/tables/") > 0, hosted
    driver.call(UNTIL_INSTALLED, PATIENCE_MS)
    host.go_offline()
    driver.post("/refresh", {})

    driver.click('.point.target[data-point="d6"]')
    driver.find("#moves .turn > button ~ button")
    print("offline: a move and its answer")

    driver.click("#open")
    driver.call("(field, text) => { field.value = text }", driver.find("#record-text"), LOST_GAME)
    driver.click("#read")
    driver.click("#review-start")
    driver.find("#findings:not([hidden])")
    assert "??" in driver.call("(moves) => moves.textContent", driver.find("#moves"))
    print("offline: a review")

    if rule:
        assert values() == hosted
        print("offline: the parts of tables that were kept")


def main() -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen(["WebKitWebDriver", f"--port={port}"]) as server:
        try:
            driver = Driver(port)
            try:
                check(driver, Host(Path(sys.argv[1])), "".join(sys.argv[2:]))
            finally:
                driver.post("", {}, "DELETE")
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
