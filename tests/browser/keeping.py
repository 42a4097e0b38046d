"""Nothing is lost: not a line, a game, a review or a half-built position."""

import json
import re
from pathlib import Path

from board import BLUNDERED, DESKTOP, ENDGAME, PHONE, Board, check
from playwright.sync_api import expect

HERE = Path(__file__).parent


@check()
def every_try_is_a_variation(board: Board) -> None:
    board.new_game("nine")
    board.play("d6 f4")
    board.tab("Analyse")
    board.play("d2")
    board.button("First position")
    board.play("a1 a4")
    board.button("Comment on this move")
    board["#comment-text"].press_sequentially("worth a try")
    board.tab("Review")
    board.reload()
    board.shows_move("a4")
    board.tab("Play")
    board.shows_move("f4")
    assert (board.moves(), board.moves(".variation")) == ("d6 f4", "a1 a4 d2")
    expect(board[".comment"]).to_have_text("worth a try")
    board.go_to("a1")
    board.button("Delete this line from here on")
    assert board.moves(".variation") == "d2"
    board.button("Bring back")
    assert board.moves(".variation") == "a1 a4 d2"


@check()
def games_are_added_and_never_replaced(board: Board) -> None:
    board.new_game("six")
    board.play("c4 c2")
    board.set_up("WW....../BB...... w 4,4")
    board.paste_record("1. d6 f4")
    board.new_game("three")
    for text in ('[White "Nobody"]', "1.", "1-0"):
        board.paste_record(text)
        expect(board["#open-error"]).to_contain_text("It has no moves")
        board.button("Cancel")
    board.reload()
    assert len(board.listed()) == 5
    board.button("Games")
    board.press(board["#games-list [data-game]"].filter(has_text="Six Men's Morris · 2 plies"))
    assert board.moves() == "c4 c2"
    board.button("Games")
    board.press(board["#games-list li:has([aria-current]) .bin"])
    expect(board["#games-list [data-game]"]).to_have_count(4)
    board.button("Bring back")
    expect(board["#games-list [data-game]"]).to_have_count(5)


@check(PHONE)
def a_files_games_can_all_be_browsed(board: Board) -> None:
    game = '[Event "Club"]\n[Date "2020.01.0{0}"]\n[Round "{0}"]\n[White "Ana"]\n\n1. {1} f4 *\n\n'
    board.open_file("".join(game.format(n, move) for n, move in enumerate(["d6", "f4", "d2", "a1"], 1)).encode())
    expect(board["#games-messages"]).to_contain_text("Game 2")
    board["#games-filter"].fill("round 3")
    expect(board["#games-list [data-game]"]).to_contain_text("Club · round 3 · 2020.01.03")
    board.press(board["#games-list [data-game]"])
    board.reload()
    board.button("Next game")
    assert board.moves() == "a1 f4"
    expect(board["#next-game"]).to_be_disabled()


@check()
def a_review_belongs_to_its_game(board: Board) -> None:
    board.review(BLUNDERED.replace("b2", "b2! {mine}"))
    board.press(board["#graph circle.blunder"])
    board.says("1… b3: blunder")
    board.press(board["#status .link"])
    saved = board.saved_pgn()
    assert "4. c3" in saved and "the losing move" in saved
    board.tab("Play")
    board.button("Undo")
    board.button("Redo")
    expect(board["#moves .fault"]).to_have_text(["??"])
    board.paste_record(saved)
    expect(board["#blame"]).to_have_text("The losing move: 1… b3 (proven)")
    expect(board["#graph circle"]).to_have_count(1)
    board.button("Review again")
    expect(board["#findings"]).to_be_visible()
    expect(board[".comment"]).to_have_text(["mine"])
    expect(board["#moves .fault"]).to_have_text(["??"])
    again = board.saved_pgn()
    assert again.count("blunder") == 1 and "b2! {mine}" in again


@check()
def a_reload_keeps_what_is_under_way(board: Board) -> None:
    board.paste_record('[Variant "twelve"]\n1. d6 f4 2. d2 b4 3. a1 g7 4. c3 e5')
    board.button("Start review")
    expect(board["#review-progress"]).not_to_have_js_property("value", 0)
    board.reload()
    board.button("First position")
    board.play("a7")
    expect(board["#findings"]).to_be_visible()
    board.shows_move("a7")
    board.tab("Analyse")
    board.button("Set up position")
    board.press(board.point("g1"))
    text = board["#setup [name=position]"].input_value()
    board.reload()
    expect(board["#setup [name=position]"]).to_have_value(text)
    board.new_game("nine", side="both")
    board.reload()
    board.button("New game")
    expect(board["#new-form [value=both]"]).to_be_checked()


@check()
def the_editors_position_is_the_one_saved_and_played(board: Board) -> None:
    board.tab("Analyse")
    board.button("Set up position")
    board["#setup [name=position]"].fill(ENDGAME)
    assert f'[FEN "{ENDGAME}"]' in board.saved_pgn()
    board.button("New game")
    board["[name=here]"].check()
    board.button("Start")
    board.play("c5-g7xe3")
    board.says("You win")


@check()
def two_tabs_on_one_game_keep_both_versions(board: Board) -> None:
    board.new_game("nine")
    board.play("d6 f4")
    other = Board(board.page.context.new_page(), touch=False)
    other.page.goto(board.page.url)
    other.play("b2")
    board.play("d2")
    board.reload()
    other.reload()
    assert (board.moves(), other.moves()) == ("d6 f4 d2", "d6 f4 b2")


@check()
def what_version_1_stored_still_opens(board: Board) -> None:
    board.reload_with({"moara": (HERE / "stored-1.json").read_text(encoding="utf-8")})
    board.shows_move("b3")
    board.button("Last position")
    board.choose("d3")
    expect(board["#moves button"]).to_have_count(6)
    board.reload()
    assert len(board.listed()) == 1

    board.reload_with({"moara": (HERE / "stored-1-reviewed.json").read_text(encoding="utf-8")})
    board.shows_move("c3")
    assert board.moves() == "b2 b3 a3 c1 a1 a2 c3" and "c3" in board.moves(".variation")
    board.tab("Review")
    expect(board["#blame"]).to_have_text("The losing move: 1… b3 (proven)")

    for damaged in ("{", '{"version": 1, "record": "1. z9"}', '{"version": 1}'):
        board.reload_with({"moara": damaged, "moara.game.a": damaged, "moara.settings": "[]"})
        expect(board[".point.target"]).to_have_count(24)


@check()
def what_version_2_stored_still_opens(board: Board) -> None:
    sample = json.loads((HERE / "stored-2.json").read_text(encoding="utf-8"))
    board.reload_with({key: json.dumps(value) for key, value in sample.items()})
    board.says("Mill!")
    expect(board["#game-rules"]).to_contain_text("Flying with three stones: no")
    expect(board[".comment"]).to_have_text("also good")
    board.tab("Puzzles")
    expect(board["#puzzle-progress"]).to_contain_text("Your level: 3 of 10. Solved: 2 of")
    # In version 2 an Undo left the moves in the main line.
    undone = sample["moara.game.b-2"] | {"live": "a7 b6", "path": "a7 b6", "pending": ""}
    board.reload_with({"moara.game.b-2": json.dumps(undone)})
    assert (board.moves(), board.moves(".variation")) == ("a7 b6", "d6 d7 d6")
    board.button("Redo")
    assert board.moves() == "a7 b6 d7 d6"


@check()
def a_backup_restores_everything(board: Board) -> None:
    def restore(text: str) -> None:
        board["#backup-file"].set_input_files({"name": "b.json", "mimeType": "text/plain", "buffer": text.encode()})
        board.settle()

    board.reload_with({key: json.dumps(value) for key, value in json.loads((HERE / "stored-3.json").read_bytes()).items()})
    board.says("You lose White resigned")
    expect(board["#near-seat"]).to_contain_text("Ana")
    expect(board["#near-seat .clock"]).to_have_text("4:59")
    # Headless Chromium promises nothing.
    expect(board["#keep-warning"]).to_contain_text("has not promised")
    backup = board.downloaded("Back up")
    board.reload_with({})
    board.button("Games")
    for damaged in (backup[:-9], "1. d6 f4", "null"):
        restore(damaged)
        expect(board["#games-messages"]).to_contain_text("no backup")
    for added, text in ((1, "\ufeff" + backup), (0, backup)):
        restore(text)
        expect(board["#games-messages"]).to_contain_text(f"Games added: {added}")
    board.press(board["#games-list [data-game]"].filter(has_text="Ana"))
    assert (board.moves(), board.moves(".variation")) == ("d6 f4", "a1")
    board.tab("Puzzles")
    expect(board["#puzzle-progress"]).to_contain_text("Solved: 2 of")


@check()
def comments_are_kept_as_typed(board: Board) -> None:
    board.paste_record("1. d6 $14 {[%clk 0:05:00]} ({why not} 1. a1) f4")
    expect(board["#moves [data-move=d6]"]).to_contain_text("d6 +=")
    board.go_to("a1")
    board.button("Comment on this move")
    board["#preface-text"].press_sequentially("?")
    board.go_to("d6")
    board.button("Comment on this move")
    board["#comment-text"].press_sequentially("so")
    board.page.route("**/api/board", lambda route: route.abort())
    board["#comment-text"].press_sequentially("lid")
    expect(board["#trouble"]).to_be_visible()
    board.page.unroute("**/api/board")
    board.reload()
    expect(board[".comment"]).to_have_text(["solid", re.compile(r"^\?why not$|^why not\?$")])
    assert "d6 $14 {solid} {[%clk 0:05:00]} ({" in board.saved_pgn()


@check(DESKTOP)
def full_storage_gets_a_message(board: Board) -> None:
    board.new_game("nine")
    board.page.evaluate("""() => {
        for (let size = 1 << 22, key = 0; size; ) {
            try { localStorage.setItem(key++, "x".repeat(size)) } catch { size >>= 1 }
        }
    }""")
    board.play("d6 f4")
    expect(board["#full"]).to_contain_text("storage is full")
    assert "1. d6 f4" in board.saved_pgn()
    board.paste_record("1. a1 a4 *\n\n1. g1 g4 *\n")
    expect(board["#games-messages"]).to_contain_text("no room for this file")
    board.page.evaluate("localStorage.removeItem(0)")
    board.button("Delete this file's games")
    expect(board["#full"]).to_be_hidden()
    board.reload()
    assert board.moves() == "d6 f4"
