"""Games against the engine and between two people."""

import re

from board import PHONE, Board, check
from playwright.sync_api import expect

PLACING = "a7 b6 d7 d6 g7xb6 b6 g4 c5 g1xb6 b6 d1 c4 a1xc4 c4 a4xc4 f6xa4 a4xc5 e3"
SLIDING = "a4-b4 e3-e4 b4-a4xe4"
FLYING = "f6-c3 a4-b4 c3-f6xb4 g4-f4 f6-e3 f4-g4xe3"


@check()
def whole_game(board: Board) -> None:
    expect(board["#welcome"]).to_contain_text("Three in a row is a mill")
    board.follow(game="elfilja")
    board.tab("Play")
    expect(board["#welcome"]).to_contain_text("the mills are counted when the placing ends")
    expect(board["#welcome"]).to_contain_text("You win when")
    board.button("Got it")
    board.new_game("nine")
    board.says("Place a stone")
    board.play(PLACING)
    expect(board[".hand .chip"]).to_have_count(0)
    board.says("Slide a stone")
    board.play(SLIDING)
    board.says("fly to any empty point")
    board.play(FLYING)
    board.says("White wins Black has fewer than three stones")
    assert board.highlighted("movable") == []
    assert "14. f4-g4xe3 1-0" in board.saved_pgn()
    board.reload()
    expect(board["#welcome"]).to_be_hidden()


@check(PHONE)
def mills_and_hands(board: Board) -> None:
    board.new_game("nine")
    board.play("a7 b6 d7 d6 a1 f6xa1 g1 c3")
    board.choose("g7")
    board.reload()
    board.says("Mill!")
    assert board.highlighted("capturable") == ["c3"]
    expect(board[".mill"]).to_have_count(2)
    expect(board["#near-seat .hand .chip"]).to_have_count(4)
    board.press(board.point("d6"))
    board.choose("c3")
    board.shows_move("g7xc3")


@check()
def a_loss_against_the_engine(board: Board) -> None:
    """Takes the first choice each time. The seed and the level's depth fix the replies."""
    board.new_game("three", side="1", level=12)
    while True:
        expect(board["#status"]).to_contain_text(re.compile("Your turn|You lose"))
        if board["#status.over"].count():
            break
        board.choose((board.highlighted("target") or board.highlighted("movable"))[0])
    expect(board["#status"]).to_have_class("over lost")
    assert '[White "moara level 12"]\n[Black "Human"]\n[Result "1-0"]' in board.saved_pgn()
    board.button("Review the game")
    expect(board["#findings"]).to_be_visible()


@check()
def undo_takes_back_one_thing_and_has_a_redo(board: Board) -> None:
    board.choose("d6")
    expect(board[".stone"]).to_have_count(2)
    board.button("Resign")
    board.says("You lose White resigned")
    board.button("Previous move")
    board.button("Undo")
    board.says("Your turn")
    expect(board[".stone"]).to_have_count(2)
    board.button("Undo")
    expect(board[".stone"]).to_have_count(0)
    expect(board["#undo"]).to_be_disabled()
    board.button("Redo")
    expect(board[".stone"]).to_have_count(2)
    first = board.moves()
    board.button("Undo")
    board.choose("a1")
    expect(board[".stone"]).to_have_count(2)
    assert board.moves().startswith("a1") and board.moves(".variation") == first

    board.new_game("nine")
    board.play("a7 b6 d7 d6")
    board.choose("g7")
    board.button("Undo")
    board.shows_move("d6")
    expect(board[".stone"]).to_have_count(4)
