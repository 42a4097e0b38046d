"""What was only tried never becomes the game."""

from board import BLUNDERED, ENDGAME, Board, check
from playwright.sync_api import expect


@check()
def a_try_is_never_played(board: Board) -> None:
    board.tab("Analyse")
    board.play("d6 f4 d2")
    board.tab("Play")
    board.says("Your turn")
    assert (board.moves(), board.moves(".variation")) == ("", "d6 f4 d2")
    board.set_up(ENDGAME)
    board.play("c5-g7xe3")
    assert board.moves() == "" and '[Result "*"]' in board.saved_pgn()

    board.new_game("nine")
    board.play("d6 f4")
    board.tab("Analyse")
    board.play("d2 b4 a1")
    board.tab("Play")
    board.play("d2")
    assert (board.moves(), board.moves(".variation")) == ("d6 f4 d2", "b4 a1")


@check()
def playing_on_from_an_earlier_position_makes_a_new_game(board: Board) -> None:
    board.new_game("nine")
    board.play("d6 f4 d2")
    board.button("Resign")
    board.go_to("d6")
    board.says("An earlier position A move here starts a new game")
    board.play("a1")
    assert board.moves() == "d6 a1"
    new, old, _ = board.listed()
    assert "2 plies" in new and "1-0" in old and "3 plies" in old


@check()
def editing_the_lines_leaves_the_game(board: Board) -> None:
    board.review(BLUNDERED.replace("4. c3", "0-1"))
    board.go_to("b3")
    expect(board["#delete"]).to_be_disabled()
    board.button("Previous move")
    board.play("c2")
    board.button("Move this line up")
    assert board.moves(".variation").startswith("c2")
    board.button("Delete this line from here on")
    assert board.moves() == "b2 b3 a3 c1 a1 a2" and "c2" not in board.moves(".variation").split()[:1]
    expect(board["#moves .result"]).to_have_text("0-1")

    # A line tried after the last move leaves no second copy of that move to comment on.
    board.go_to("a2")
    for words in ("first", "second"):
        board.button("Comment on this move")
        board["#comment-text"].fill(words)
        board.play("c3")
        board.button("Previous move")
    expect(board[".comment"]).to_have_text(["second"])


@check()
def redo_outlasts_a_resignation(board: Board) -> None:
    board.new_game("nine")
    board.play("d6 f4 d2")
    for name in ("Undo", "Undo", "Resign", "Undo", "Redo", "Redo"):
        board.button(name)
    assert (board.moves(), board.moves(".variation")) == ("d6 f4 d2", "")
    expect(board["#redo"]).to_be_disabled()
