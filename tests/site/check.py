"""Plays on the static site in a real browser: `check.py SITE MOARA [--firefox] [--speed]`.

A plain file server holds the site under a sub-path, and is shut down once the site has installed itself.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from host import Host, launch, visit, wait_until_installed
from playwright.sync_api import Browser, Page, expect, sync_playwright

sys.path.append(str(Path(__file__).parents[1] / "browser"))
from board import Board

FIRST_MOVE_BYTES = 1_000_000
LARGE_FILES = r"\.(bin|tsv)\.packed$"
LOST_GAME = "1. a1 b6 2. d1 d6 3. g1xd6 d6 4. a4 f6xa4 5. a4 d2 6. a7xd2 *"

BENCH = """async (bench) => {
  const { exchange } = await import("./transport.js");
  for await (const reply of exchange({ bench }, {})) return reply;
}"""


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
    """The host holds the large files back, until the board has waited for them."""
    board.choose("d6")
    expect(board["#moves [data-move=d6]"]).to_be_visible()
    print(f"{host.bytes_sent()} bytes arrive before the first move")
    assert host.bytes_sent() <= FIRST_MOVE_BYTES
    start_game(board, "nine")
    board.choose("d6")
    expect(board["#download"]).to_be_visible()
    host.troubles = {"^/lasker": "fail"}
    host.gate.set()
    shows_plies(board, 2)
    expect(board["body"]).to_contain_text("not yet ready for use offline")
    host.troubles = {}
    wait_until_installed(board.page)
    expect(board["#download"]).to_be_hidden()


def a_download_that_fails_or_stalls(browser: Browser, site: Path) -> None:
    for trouble in ("fail", "stall"):
        host = Host(site)
        host.troubles = {"^/network": trouble}
        board = Board(visit(browser, host), touch=False)
        start_game(board, "nine")
        board.choose("d6")
        expect(board["body"]).to_contain_text("could not be downloaded")
        host.troubles = {}
        board.button("Try again")
        shows_plies(board, 2)
        board.page.close()


def a_browser_that_lacks_a_feature(browser: Browser, site: Path) -> None:
    without_simd = "WebAssembly.compile = async () => { throw new WebAssembly.CompileError() }"
    for script in ("delete window.DecompressionStream", without_simd):
        page = visit(browser, Host(site), script)
        expect(page.locator("body")).to_contain_text("too old")
        page.close()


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
    with sync_playwright() as playwright:
        browser = launch(playwright, arguments.firefox)
        host = Host(arguments.site)
        if not arguments.speed:
            a_download_that_fails_or_stalls(browser, arguments.site)
            a_browser_that_lacks_a_feature(browser, arguments.site)
            host.troubles = {LARGE_FILES: "stall"}
        page = visit(browser, host)
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        if not arguments.speed:
            board = Board(page, touch=False)
            first_visit(board, host)
            host.go_offline()
            board.reload()
            for check in (a_whole_game, every_game_gets_an_answer, a_puzzle, a_link, a_review_and_an_analysis):
                check(board)
                print(f"offline: {check.__name__.replace('_', ' ')}")
        the_same_bench(page, arguments.moara)
        assert not errors, errors


if __name__ == "__main__":
    main()
