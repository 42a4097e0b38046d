"""Plays on the static site in a real browser: `check.py SITE MOARA [--firefox] [--speed]`.

A plain file server holds the site under a sub-path, and is shut down once the site has installed itself.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

sys.path.append(str(Path(__file__).parents[1] / "browser"))
from board import Board

PATIENCE_MS = 120_000
FIRST_MOVE_BYTES = 1_000_000
LARGE_FILES = (".bin.packed", ".tsv.packed")
LOST_GAME = "1. a1 b6 2. d1 d6 3. g1xd6 d6 4. a4 f6xa4 5. a4 d2 6. a7xd2 *"

BENCH = """async (bench) => {
  const { exchange } = await import("./transport.js");
  for await (const reply of exchange({ bench }, {})) return reply;
}"""


class Host(ThreadingHTTPServer):
    """Holds the large files back until `gate` is set, and counts the bytes of the others."""

    def __init__(self, root: Path) -> None:
        self.gate, self.sent = threading.Event(), {}
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self) -> None:
                if self.path.endswith(LARGE_FILES):
                    host.gate.wait()
                super().do_GET()

            def send_header(self, keyword: str, value: str) -> None:
                if keyword == "Content-Length":
                    host.sent[self.path] = int(value)
                super().send_header(keyword, value)

            def log_message(self, *_: object) -> None:
                pass

        super().__init__(("127.0.0.1", 0), lambda *request: Handler(*request, directory=str(root)))
        threading.Thread(target=self.serve_forever, daemon=True).start()


def start_game(board: Board, game: str) -> None:
    """At full strength, which takes the network and the tables, and with the least time."""
    board.button("New game")
    board["#new-form [name=game]"].select_option(game)
    board['#new-form [name=side][value="0"]'].check()
    board["#new-form [name=level]"].fill("20")
    board["#new-form [name=movetime]"].select_option(index=0)
    board.button("Start")


def shows_plies(board: Board, plies: int) -> None:
    expect(board["#moves .turn > button"]).to_have_count(plies)


def first_visit(board: Board, host: Host) -> None:
    board.choose("d6")
    expect(board["#moves [data-move=d6]"]).to_be_visible()
    arrived = sum(host.sent.values())
    print(f"{arrived} bytes arrive before the first move")
    assert arrived <= FIRST_MOVE_BYTES
    start_game(board, "nine")
    board.choose("d6")
    expect(board["#download"]).to_be_visible()
    host.gate.set()
    shows_plies(board, 2)
    expect(board["#download"]).to_be_hidden()
    board.page.evaluate("navigator.serviceWorker.ready.then(() => true)")


def a_failed_download(page: Page) -> None:
    page.route("**/network.bin.packed", lambda route: route.abort())
    page.reload()
    board = Board(page, touch=False)
    start_game(board, "nine")
    board.choose("d6")
    expect(board["body"]).to_contain_text("could not be downloaded")


def a_whole_game(board: Board) -> None:
    start_game(board, "tictactoe")
    for point, plies in [("a1", 2), ("b1", 4), ("a2", 6)]:
        board.choose(point)
        shows_plies(board, plies)
    assert board.moves() == "a1 b2 b1 c1 a2 a3"
    expect(board["#review-now"]).to_be_visible()


def every_game_gets_an_answer(board: Board) -> None:
    games = board["#new-form [name=game] option"].evaluate_all("all => all.map((one) => one.value)")
    assert len(games) > 1
    for game in games:
        start_game(board, game)
        board.press(board[".point.target"].first)
        shows_plies(board, 2)


def a_review_and_an_analysis(board: Board) -> None:
    board.review(f'[Variant "nine"]\n\n{LOST_GAME}')
    expect(board["#moves"]).to_contain_text("??")
    board.tab("Analyse")
    # Each analysis would run for long, and gives way to the next.
    for move in ("d1", "f6xa4", "b6"):
        board.press(board[f"#moves [data-move={move}]"].first)
        expect(board["#best-lines > *"].first).to_be_attached()
    board.tab("Review")


def a_puzzle(board: Board) -> None:
    board.press(board["#tab-train"])
    expect(board["#puzzle-facts"]).not_to_be_empty()
    board.tab("Play")


def a_link(board: Board) -> None:
    board.follow(game="six", moves="a1 c1")
    shows_plies(board, 2)


def native_bench(moara: str, evaluation: str) -> tuple[int, int]:
    said = subprocess.check_output([moara, "bench", "--option", f"Eval={evaluation}"], text=True)
    nodes, _, nps, _ = said.splitlines()[-1].split()
    return int(nodes), int(nps)


def the_same_bench(page: Page, moara: str) -> None:
    for evaluation in ("classic", "net"):
        (nodes, nps), found = native_bench(moara, evaluation), page.evaluate(BENCH, evaluation)
        print(f"{evaluation}: {found['nodes']} nodes, at {found['nps'] / nps:.2f} of the speed of {moara}")
        assert found["nodes"] == nodes, nodes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("moara")
    parser.add_argument("--firefox", action="store_true", help="use Firefox in place of Chromium")
    parser.add_argument("--speed", action="store_true", help="run only the bench")
    arguments = parser.parse_args()
    expect.set_options(timeout=PATIENCE_MS)
    with tempfile.TemporaryDirectory() as root, sync_playwright() as playwright:
        shutil.copytree(arguments.site, Path(root, "any", "path"))
        host = Host(Path(root))
        if arguments.firefox:
            program = shutil.which("firefox") or shutil.which("firefox-esr") or sys.exit("Firefox is not installed")
            browser = playwright.firefox.launch(channel="moz-firefox", executable_path=program)
        else:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, errors = browser.new_page(locale="en"), []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"http://127.0.0.1:{host.server_port}/any/path/")
        if arguments.speed:
            host.gate.set()
        else:
            board = Board(page, touch=False)
            first_visit(board, host)
            if not arguments.firefox:
                other = browser.new_page(locale="en")
                other.goto(page.url)
                a_failed_download(other)
                other.close()
            host.shutdown()
            host.server_close()
            board.reload()
            for check in (a_whole_game, every_game_gets_an_answer, a_puzzle, a_link, a_review_and_an_analysis):
                check(board)
                print(f"offline: {check.__name__.replace('_', ' ')}")
        the_same_bench(page, arguments.moara)
        assert not errors, errors


if __name__ == "__main__":
    main()
