"""Mouse, touch and keyboard."""

from board import BLUNDERED, PHONE, Board, check
from playwright.sync_api import Locator, expect


def twice(board: Board, target: Locator) -> None:
    """A double click whose second half comes after the page has answered the first."""
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    board.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for count in (1, 2):
        board.page.mouse.down(click_count=count)
        board.page.mouse.up(click_count=count)
        board.settle()


@check()
def a_double_click_acts_once(board: Board) -> None:
    board.new_game("nine")
    board.play("a7 b6 d7 d6")
    board.choose("g7")
    twice(board, board.point("b6"))
    board.shows_move("g7xb6")
    twice(board, board["#previous"])
    board.shows_move("d7")
    board.button("Last position")
    twice(board, board["#resign"])
    expect(board["#tab-play"]).to_have_attribute("aria-selected", "true")
    board.paste_record(BLUNDERED)
    twice(board, board["#start-review"])
    expect(board["#findings"]).to_be_visible()
    board.button("First position")
    board.tab("Analyse")
    # The buttons are drawn anew as the traps come in, and the lines come after those.
    expect(board["#best-lines li"].first).to_be_visible()
    twice(board, board["#values button"].first)
    expect(board[".stone"]).to_have_count(1)


@check(PHONE)
def a_double_tap_acts_once(board: Board) -> None:
    board.follow(moves="a7 b6 d7 d6")
    board.tab("Play")
    board.choose("g7")
    box = board.point("b6").bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    touch = board.page.context.new_cdp_session(board.page)
    # The taps carry their own times, so a slow machine does not part them.
    start = board.page.evaluate("Date.now()") / 1000
    for step, kind in enumerate(["touchStart", "touchEnd"] * 2):
        points = [spot] if kind == "touchStart" else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": start + step / 20})
        board.settle()
    board.play("c3")
    assert board.moves() == "a7 b6 d7 d6 g7xb6 c3"


@check()
def keyboard_and_dragging(board: Board) -> None:
    keys = board.page.keyboard
    board.new_game("lasker")
    keys.press("Tab")
    expect(board.page.get_by_role("button", name="a7, empty, can be played")).to_be_focused()
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        keys.press(key)
    keys.type("f4")
    keys.press("Space")
    expect(board.point("d6")).to_have_attribute("aria-label", "d6, White, selected")
    keys.press("Escape")
    expect(board[".point.selected"]).to_have_count(0)
    board.point("d6").drag_to(board.point("d5"), steps=3)
    board.shows_move("d6-d5")
    board.play("a1")
    expect(board.point("a1")).to_be_focused()
    # On a French keyboard the digits need Shift.
    for key in ("g", "Shift", "7"):
        keys.press(key)
    board.shows_move("g7")
    keys.press("Home")
    expect(board[".stone"]).to_have_count(0)
    board.tab("Analyse")
    board.button("Set up position")
    keys.type("b2")
    expect(board[".stone"]).to_have_count(1)
    keys.press("Escape")
    expect(board["#setup"]).to_be_hidden()
    board.page.evaluate("document.activeElement.blur()")
    keys.press("ArrowRight")
    board.shows_move("d6")


@check()
def typed_points_go_to_the_board_alone(board: Board) -> None:
    keys = board.page.keyboard
    board.new_game("nine")
    for focused, point in (("#language", "d6"), ("#new-game", "f4"), ('[data-point="a7"]', "d2")):
        board[focused].focus()
        keys.type(point)
        keys.press("Enter")
        board.shows_move(point)
    expect(board["html"]).to_have_attribute("lang", "en")
    expect(board["dialog[open]"]).to_have_count(0)
    keys.press("b")
    board.page.wait_for_timeout(2100)
    keys.type("4g1")
    board.shows_move("g1")
    assert board.moves() == "d6 f4 d2 g1"
