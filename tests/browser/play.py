#!/usr/bin/env python3
"""Plays on the board of `moara serve` in headless Chromium.

Usage: play.py PATH_TO_MOARA [CHECK...]

It needs Playwright for Python, and `chromium` on PATH.
"""

import os
import re
import shutil
import subprocess
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

from board import Board
from playwright.sync_api import Browser, expect, sync_playwright

# Only a hang takes this long.
PATIENCE_MS = 60_000
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True, "color_scheme": "dark"}

PLACING = "a7 b6 d7 d6 g7xb6 b6 g4 c5 g1xb6 b6 d1 c4 a1xc4 c4 a4xc4 f6xa4 a4xc5 e3"
SLIDING = "a4-b4 e3-e4 b4-a4xe4"
FLYING = "f6-c3 a4-b4 c3-f6xb4 g4-f4 f6-e3 f4-g4xe3"
# White wins at once by flying from c5 to g7.
ENDGAME = "WW....../BB....../W...B... w 0,0"


def whole_game(board: Board) -> None:
    board.new_game("nine")
    expect(board[".point.target"]).to_have_count(24)
    board.play(PLACING)
    expect(board[".hand .chip"]).to_have_count(0)
    board.play(SLIDING)
    board.choose("f6")
    expect(board[".point.target"]).to_have_count(24 - 8 - 3)
    board.press(board.point("f6"))
    board.play(FLYING)
    board.says("White wins: Black has fewer than three stones")
    assert board.highlighted("movable") == []
    assert "14. f4-g4xe3 1-0" in board.saved_pgn()


def mills_and_hands_on_a_phone(board: Board) -> None:
    board.new_game("nine")
    board.play("a7 b6 d7 d6 a1 f6xa1 g1 c3")
    board.choose("g7")
    board.says("Mill!")
    assert board.highlighted("capturable") == ["c3"]
    expect(board["#near-seat .hand .chip"]).to_have_count(4)
    board.press(board.point("d6"))
    board.choose("c3")
    board.shows_move("g7xc3")
    for tab in ("Analyse", "Review", "Play"):
        board.tab(tab)
        assert board.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def whole_game_against_the_engine(board: Board) -> None:
    """Takes the first choice each time, which never wins. The seed and the level's depth fix the replies."""
    board.new_game("six", side="1", level=8)
    while True:
        expect(board["#status"]).to_contain_text(re.compile("Your turn|Mill!|wins|Draw"))
        board[".point:is(.target, .movable, .capturable), #status.over"].first.wait_for()
        if board["#status.over"].count():
            break
        roles = [role for role in ("capturable", "target", "movable") if board.highlighted(role)]
        board.choose(board.highlighted(roles[0])[0])
    result = "1-0" if "White wins" in board["#status"].inner_text() else "1/2-1/2"
    assert f'[White "moara level 8"]\n[Black "Human"]\n[Result "{result}"]' in board.saved_pgn()


def undo_resign_and_stepping(board: Board) -> None:
    moves = board["#moves button"]
    board.choose("d6")
    expect(moves).to_have_count(2)
    board.button("Resign")
    board.says("Black wins: White resigned")
    board.button("Undo")
    board.says("Your turn")
    board.button("Previous move")
    expect(board[".stone"]).to_have_count(1)
    assert board.highlighted("target") == []
    board.button("Undo")
    expect(moves).to_have_count(0)
    expect(board["#undo"]).to_be_disabled()


def every_game(board: Board) -> None:
    for game, points, moves, status in [
        ("twelve", 24, "a7 d6 b6 d5 c5xd6", "Black: place a stone"),
        ("lasker", 24, "a7 d6 a7-d7", "Black: place or move a stone"),
        ("three", 9, "b2 a1 a3 c1 b1 b3 a3-a2 c1-c2", "White: move a stone"),
        ("tictactoe", 9, "a1 a2 b2 a3 c3", "X wins: three in a row"),
    ]:
        board.new_game(game)
        expect(board[".point"]).to_have_count(points)
        board.play(moves)
        board.says(status)


def reload_and_two_tabs(board: Board) -> None:
    board.new_game("nine")
    board.play("d6 f4")
    other = Board(board.page.context.new_page(), touch=False)
    other.page.goto(board.page.url)
    other.shows_move("f4")
    other.new_game("three")
    other.play("b2")
    board.page.reload()
    board.play("d2")
    other.page.reload()
    expect(board["#moves button"]).to_have_text(["d6", "f4", "d2"])
    expect(other["#moves button"]).to_have_text(["b2"])


def stored_games(board: Board) -> None:
    def reload_with(text: str) -> None:
        board.page.evaluate("text => sessionStorage.setItem('moara', text)", text)
        board.page.reload()

    reload_with(Path(__file__).with_name("stored-1.json").read_text(encoding="utf-8"))
    board.shows_move("b3")
    board.button("Last position")
    board.choose("d3")
    expect(board["#moves button"]).to_have_count(6)
    for damaged in ("{", '{"version": 1, "record": "1. z9"}'):
        reload_with(damaged)
        expect(board[".point.target"]).to_have_count(24)


def keyboard_and_dragging(board: Board) -> None:
    keys = board.page.keyboard
    board.new_game("lasker")
    keys.press("Tab")
    expect(board.page.get_by_role("button", name="a7, empty, can be played")).to_be_focused()
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        keys.press(key)
    board.shows_move("d6")
    keys.type("f4")
    board.shows_move("f4")
    keys.press("Space")
    expect(board.point("d6")).to_have_attribute("aria-label", "d6, White, selected")
    keys.press("Escape")
    expect(board[".point.selected"]).to_have_count(0)
    board.point("d6").drag_to(board.point("d5"), steps=3)
    board.shows_move("d6-d5")
    keys.press("ArrowLeft")
    board.shows_move("f4")
    keys.press("Home")
    expect(board[".stone"]).to_have_count(0)


def analysis(board: Board) -> None:
    board.new_game("nine")
    board.play("d6 f4")
    board.tab("Analyse")
    expect(board["#best-lines li"]).to_have_count(3)
    expect(board[".badge"]).to_have_count(22)
    expect(board["#bar"]).to_have_attribute("aria-valuetext", "Draw")
    board.button("Previous move")
    board.shows_move("d6")
    board.play("a1")
    board.button("Back to the game")
    expect(board["#moves button"]).to_have_text(["d6", "f4"])
    board.set_up(ENDGAME)
    expect(board["#score"]).to_have_text("#1")
    expect(board["#bar"]).to_have_attribute("aria-valuenow", "100")
    board.choose("c5")
    expect(board['[data-value="g7"]']).to_have_text("W1")
    expect(board[".badge.loss"].first).to_be_visible()


def setting_up(board: Board) -> None:
    board.set_up("WWW w 0,0")
    expect(board["#setup-error"]).to_contain_text("3 groups of 8 points")
    board.button("Clear")
    for side, names in enumerate(("a7 d7 c5", "b6 d6 e3")):
        board[f'[name=brush][value="{side}"]'].check()
        for name in names.split():
            board.press(board.point(name))
    expect(board["#setup [name=position]"]).to_have_value(ENDGAME)
    board.button("Analyse it")
    expect(board["#score"]).to_have_text("#1")
    board.button("New game")
    board["[name=here]"].check()
    board.button("Start")
    board.says("Your turn")
    board.play("c5-g7xe3")
    board.says("White wins")


def review(board: Board) -> None:
    board.paste_record("1. d6 d6")
    expect(board["#found"]).to_contain_text("d6 is occupied")
    board.button("Cancel")
    board.paste_record('[Variant "tictactoe"]\n1. b2 b3 2. a3 c1 3. a1 a2 4. c3')
    board.button("Start review")
    expect(board["#blame"]).to_have_text("The losing move: 1... b3 (proven)")
    board.page.reload()
    board["#graph circle.blunder"].click()
    board.shows_move("b3??")
    expect(board["#verdict"]).to_contain_text("blunder (proven")
    assert "the losing move" in board.saved_pgn()
    board.press(board["#verdict button"])
    expect(board["#leave-trial"]).to_be_visible()
    expect(board["#moves button"]).to_have_count(2)


def hostile_record(board: Board) -> None:
    name, comment = "<img src=x onerror=alert(1)>Jürgen", "</p><script>alert(2)</script>&amp;" + "W" * 200
    text = f'[White "{name}"]\n[Black "</bdi><h1>"]\n\n{{{comment}}} 1. d6 {{{comment}}} f4 *\n\n' * 2
    board.button("Open")
    board["#record-file"].set_input_files({"name": "a.pgn", "mimeType": "text/plain", "buffer": text.encode("utf-16")})
    board.press(board["#found button"].filter(has_text=name).last)
    expect(board["#near-seat .name"]).to_have_text(name)
    expect(board[".comment"]).to_have_text([comment, comment])
    expect(board[":is(main, dialog) :is(img, script, h1)"]).to_have_count(0)
    assert board.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    saved = board.saved_pgn()
    assert name in saved and saved.count(comment) == 2


def lost_server(board: Board) -> None:
    board.page.route("**/api/board", lambda route: route.abort() if '{"move"' in route.request.post_data else route.fallback())
    board.choose("d6")
    expect(board["#notice"]).to_contain_text("The server does not answer")
    board.page.unroute("**/api/board")
    board.button("Ask the engine again")
    expect(board["#moves button"]).to_have_count(2)


Check = Callable[[Board], None]
CHECKS: list[tuple[Check, dict]] = [
    (whole_game, DESKTOP),
    (mills_and_hands_on_a_phone, PHONE),
    (whole_game_against_the_engine, DESKTOP),
    (undo_resign_and_stepping, DESKTOP),
    (every_game, PHONE),
    (reload_and_two_tabs, DESKTOP),
    (stored_games, DESKTOP),
    (keyboard_and_dragging, DESKTOP),
    (analysis, DESKTOP),
    (setting_up, PHONE),
    (review, DESKTOP),
    (hostile_record, PHONE),
    (lost_server, DESKTOP),
]


def passes(check: Check, device: dict, browser: Browser, url: str) -> bool:
    """Runs a check in a fresh profile. A script error, a policy violation or a foreign request fails it."""
    with browser.new_context(**device, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        # The page draws the engine's seed from this.
        context.add_init_script("Math.random = () => 0.5")
        faults: list[object] = []
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        context.on("request", lambda request: url[:-1] in request.url or faults.append(request.url))
        board = Board(context.new_page(), touch=device is PHONE)
        try:
            board.page.goto(url)
            board.says("Your turn")
            check(board)
        except Exception:  # noqa: BLE001 (one check's failure must not hide the others')
            faults.append(traceback.format_exc())
    print("FAIL" if faults else "ok  ", check.__name__, *faults, flush=True)
    return not faults


def main() -> int:
    chromium = shutil.which("chromium")
    chosen = [entry for entry in CHECKS if entry[0].__name__ in sys.argv[2:] or len(sys.argv) == 2]
    if not chromium or not chosen:
        sys.exit(__doc__)
    expect.set_options(timeout=PATIENCE_MS)
    command, environment = [sys.argv[1], "serve", "--port", "0"], os.environ | {"MOARA_TABLES": ""}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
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
