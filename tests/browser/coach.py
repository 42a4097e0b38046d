"""Reasons, hints and traps; clocks, draws and the next level; diagrams and print."""

import re

from board import ENDGAME, Board, check
from playwright.sync_api import expect


@check()
def a_review_and_a_hint_say_why(board: Board) -> None:
    board.review(f'[FEN "{ENDGAME}"]\n1. c5-c4')
    board.says("It allows e3-f6")
    board.tab("Play")
    board.button("Undo")
    board.button("Hint")
    board.says("Hint: c5-g7")
    board.says("It wins the game.")
    expect(board["line.advice"]).to_have_count(1)
    board["#language"].select_option("de")
    board.says("Der Zug gewinnt die Partie.")


@check()
def a_line_that_was_not_reviewed_gets_no_verdict(board: Board) -> None:
    board.review('[Variant "tictactoe"]\n1. b2 a1')
    board.tab("Play")
    board.play("c3 b1")
    board.tab("Review")
    expect(board["#blame"]).to_have_text("Some moves have not been reviewed.")


@check()
def drawing_moves_show_their_traps(board: Board) -> None:
    board.follow(game="tictactoe")
    expect(board["#values button"].first).to_have_attribute("title", "draw; 7 of 8 replies lose")
    expect(board['[data-value="b2"]']).to_have_text("50%")
    expect(board["#chances"]).to_have_text("X's chances: 50%")


@check()
def clocks_run_and_a_flag_falls(board: Board) -> None:
    board.page.clock.install()
    board.reload()
    board.button("New game")
    board["#new-form [value=both]"].check()
    board["[name=name0]"].fill("Ana")
    board["[name=name1]"].fill("<b>Dan")
    board["[name=timeControl]"].select_option("30+30")
    board.button("Start")
    board.page.clock.fast_forward("10:00")
    board.play("d6")
    expect(board["#near-seat .clock"]).to_have_text("30:30")
    board.page.clock.fast_forward("10:00")
    expect(board["#far-seat .clock"]).to_have_text(re.compile("^19:"))
    board.reload()
    expect(board["#far-seat .clock"]).to_have_text(re.compile("^1[89]:"))
    board.page.clock.fast_forward("20:00")
    board.says("White wins Black ran out of time")
    saved = board.saved_pgn()
    for part in ('[Black "<b>Dan"]', '[TimeControl "1800+30"]', "1. d6 {[%clk 0:30:30]} 1-0"):
        assert part in saved, saved


@check()
def draws_are_offered(board: Board) -> None:
    board.button("Offer a draw")
    expect(board["#notice"]).to_contain_text("declines")
    board.set_up(ENDGAME)
    board.button("Play from here")
    board.button("Start")
    board.button("Offer a draw")
    board.says("Draw By agreement")
    board.new_game("nine")
    board.play("d6")
    board.button("Offer a draw")
    board.button("Accept")
    assert "1. d6 1/2-1/2" in board.saved_pgn()


@check()
def two_losses_suggest_a_lower_level(board: Board) -> None:
    board.button("Resign")
    expect(board["#next-level"]).to_be_empty()
    board.new_game("nine", side="0", level=3)
    board.button("Resign")
    board.button("Play level 2")
    expect(board["#new-form [name=level]"]).to_have_value("2")


@check()
def sounds_can_be_turned_off(board: Board) -> None:
    board.page.evaluate("() => { window.notes = 0; OscillatorNode.prototype.stop = () => window.notes++ }")
    board.new_game("nine")
    board.play("d6")
    board["#sound"].uncheck()
    board.play("f4")
    assert board.page.evaluate("window.notes") == 1


@check()
def positions_and_puzzles_go_on_paper(board: Board) -> None:
    board.follow(moves="d6 f4")
    board.button("Share")
    assert "White to move" in board.downloaded("Save a diagram")
    board.button("Print")
    board.page.emulate_media(media="print")
    seen = [board[part].is_visible() for part in ("#board", "#moves", "#tabs", "#analyse", "#new-game")]
    assert seen == [True, True, False, False, False]
    board.page.emulate_media(media="screen")
    board.tab("Puzzles")
    assert board.downloaded("Save a sheet of puzzles to print").count("<svg") == 12
