"""Analysis, retrying mistakes, puzzles, drills and the search tree."""

import re

from board import BLUNDERED, ENDGAME, PHONE, Board, check, points_of
from playwright.sync_api import expect


@check()
def analysis(board: Board) -> None:
    board.follow(moves="d6 f4")
    expect(board["#best-lines li"]).to_have_count(3)
    expect(board[".badge"]).to_have_count(22)
    expect(board["#bar"]).to_have_attribute("aria-valuetext", "Draw, White's chances: 50%")
    board.button("Previous move")
    expect(board[".badge"]).to_have_count(23)
    board.set_up(ENDGAME)
    expect(board["#score"]).to_have_text("#1")
    board.choose("c5")
    expect(board['[data-value="g7"]']).to_have_text("W1")


@check()
def a_win_that_only_the_move_limit_prevents_is_shown(board: Board) -> None:
    board.follow(position="W.BB.W.B/...W..../........ w 0,0")
    expect(board["#score"]).to_have_text("#13")
    board.follow(position="W.BB.W.B/...W..../........ w 0,0 90 150")
    expect(board["#values b"].first).to_have_text("D+")
    expect(board["#legend"]).to_contain_text("but for the move limit")
    expect(board["#score"]).to_have_text("Draw+")


@check()
def a_search_stops_when_the_position_changes(board: Board) -> None:
    board.follow(game="twelve", moves="d6 f4")
    expect(board["#best-lines li:first-child button"].nth(5)).to_be_visible()
    assert board["#best-lines"].evaluate("list => list.scrollWidth <= list.clientWidth")
    with board.page.expect_event("requestfailed", lambda request: '"d6 f4"' in request.post_data):
        board.play("d2")


@check(PHONE)
def retrying_mistakes(board: Board) -> None:
    board.review(BLUNDERED)
    board.button("Retry O's mistakes")
    board.says("1… b3 was played")
    expect(board["#moves"]).to_be_hidden()
    board.choose("a2")
    board.says("a2 is not good enough")
    expect(board[".advice.wrong"]).to_have_count(1)
    board.button("Try again")
    board.choose("c1")
    board.says("c1 is a good move")
    board.button("Finish")
    assert {"a2", "c1"} <= set(board.moves(".variation").split())


@check()
def puzzles(board: Board) -> None:
    def solve() -> None:
        for move in board.stored("puzzle")["puzzle"]["solution"][::2]:
            board.enter(move)
        board.says("Solved!")

    board.choose("d6")
    board.tab("Puzzles")
    for _ in range(2):
        solve()
        board.button("Next")
    board.reload()
    expect(board["#puzzle-progress"]).to_contain_text("Your level: 2 of 10. Solved: 2 of")
    right = points_of(board.stored("puzzle")["puzzle"]["solution"][0])
    while not board["#status.over"].count():
        choices = board.highlighted("capturable") or board.highlighted("target") or board.highlighted("movable")
        board.choose(min(choices, key=lambda name: name in right))
    board.says("refutes it with")
    board.button("Try again")
    solve()
    board.press(board["#moves .variation > button"].first)
    expect(board["#status"]).to_have_class("over lost")
    expect(board["#puzzle-progress"]).to_contain_text("Your level: 1 of 10. Solved: 2 of")
    board.button("Next")
    board.button("Solution")
    assert board.moves().split() == board.stored("puzzle")["puzzle"]["solution"]
    board.tab("Play")
    assert board.moves().startswith("d6")


@check()
def drills(board: Board) -> None:
    def play_the_tables(value: str, rank: int = 0) -> None:
        board.tab("Analyse")
        text = board[f"#values button{value}"].nth(rank).inner_text().split()[0]
        board.tab("Play")
        board.enter(text)

    board.tab("Puzzles")
    board.button("Hold 4 against 3")
    board.says("Keep the draw for 15 moves")
    tries = []
    for rank in (0, 1):
        play_the_tables(".loss", rank)
        board.says("The position is now lost")
        tries.append(board.moves().split())
        board.button("Undo")
    # The verdict is the position's, whichever try came last.
    board.enter(tries[0][0])
    board.says("The position is now lost")
    board.button("Undo")
    play_the_tables(".draw")
    board.says("Keep the draw for 14 moves")
    board.tab("Puzzles")
    board.button("Win 3 against 3")
    board.says("The position is won")
    while not board["#status.won"].count():
        play_the_tables(".win")
        expect(board["#status"]).to_contain_text(re.compile("The position is won|You win"))
    board.tab("Puzzles")
    expect(board["[data-drill='3v3-win']"]).to_contain_text("✓1")


@check()
def see_it_think(board: Board) -> None:
    board.tab("Analyse")
    board.button("See it think")
    expect(board["#count-minimax"]).to_have_text(str(1 + 24 + 24 * 23))
    # Each search is abandoned for the next, and must leave the engine free for it.
    for depth in "656565":
        board["#think-form [name=depth]"].select_option(depth)
    expect(board["#think-legend"]).to_contain_text("simple evaluation")
    board["#think-form [name=source]"].select_option("example")
    expect(board["#think-caption"]).to_contain_text("X now looks")
    board.button("Next step")
    expect(board[".visit"]).to_have_count(2)
    board.button("Last step")
    expect(board["#think-caption"]).to_contain_text("The search is over")
    counts = [int(board[f"#count-{name}"].inner_text()) for name in ("minimax", "alphabeta", "ordered")]
    assert counts[0] > counts[1] >= counts[2] and board[".visit"].count() == counts[1] and board[".cut-off"].count() > 0
