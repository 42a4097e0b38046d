"""The right position under the right rules, in every game."""

from board import ENDGAME, PHONE, Board, check
from playwright.sync_api import expect

# With these no mill is closed, and the board is full.
FULL_BOARD = "a4 a1 b4 a7 c3 b2 c5 b6 d2 c4 d6 d1 d7 d3 e4 d5 e5 e3 f2 f4 g1 f6 g7 g4"


@check()
def the_engine_opens_every_game(board: Board) -> None:
    board.button("New game")
    games = board["#new-form [name=game] option"].evaluate_all("all => all.map(it => [it.value, it.text])")
    board.button("Cancel")
    assert len(games) == 16
    for name, title in games:
        board.new_game(name, side="1")
        board.says("Your turn")
        expect(board["#game-title"]).to_have_text(title)
        expect(board[".stone"]).to_have_count(1)


@check(PHONE)
def marks_and_several_removals(board: Board) -> None:
    board.follow(game="dasanqi", moves="d7 b2 g7 d2 a4 c3 a1 e4")
    board.choose("a7")
    board.says("Take 2 ringed stones")
    board.choose("e4")
    board.says("Take a ringed stone")
    board.choose("b2")
    board.shows_move("a7xb2xe4")
    expect(board["[data-mark]"]).to_have_count(2)
    assert not {"e4", "b2"} & set(board.highlighted("target"))


@check()
def removals_alone_and_a_side_that_moves_twice(board: Board) -> None:
    board.follow(game="elfilja", moves=FULL_BOARD)
    board.says("Give up one of your own stones")
    board.says("the count of the mills says who removes")
    board.play("xa4 xa1")
    board.says("White to move")

    board.new_game("nine", side="0", MillWhilePlacing="hand-and-again")
    board.follow(game="nine", rules="MillWhilePlacing=hand-and-again", moves="a7 b2 d7 c3")
    board.button("Play from here")
    board.button("Start")
    board.play("g7")
    board.says("Your turn")
    board.says("The mill took a stone from Black's hand. White moves again.")
    expect(board["#far-seat .hand .chip"]).to_have_count(6)
    board.play("d6")
    expect(board["#moves .turn .side1"]).to_have_count(1)
    board.button("Undo")
    board.shows_move("g7")


@check()
def house_rules_are_shown_and_last(board: Board) -> None:
    def are_in_force() -> None:
        expect(board["#game-rules"]).to_have_text("House rules: Diagonal lines: yes; Flying with three stones: no")
        expect(board[".lines line"]).to_have_count(40)

    board.new_game("nine", Flying="false", Diagonals="true")
    board.play("d6")
    board.press(board["#rules"])
    expect(board["#rules-text"]).to_contain_text("No stone flies.")
    board.button("Close")
    saved = board.saved_pgn()
    board.new_game("nine")
    are_in_force()
    board.set_up(ENDGAME)
    are_in_force()
    board.new_game("six")
    board.paste_record(saved)
    board.reload()
    are_in_force()
    board.new_game("six")
    board.tab("Puzzles")
    board.new_game("nine")
    are_in_force()
    board.new_game("nine", TakeFromMills="false", TakeFromMillsAlways="true")
    expect(board["#new-error"]).to_contain_text("do not go together, or with this game: Take from mills")
    for game in ("six", "nine"):
        board["#new-form [name=game]"].select_option(game)
    expect(board["#rule-fields [name=TakeFromMillsAlways]"]).to_be_checked()


@check()
def the_swing_ban_is_explained(board: Board) -> None:
    board.follow(game="morabaraba", position="W.W.W.../WWW...../.BBB.BB. w 0,0", moves="d6-d7xe5 c3-c4")
    board.says("d7 has just closed a mill, and may not swing straight back to d6")
    board.follow(game="morabaraba", position="W.W.W.../WWW...../.BBB.BB. w 0,0", moves="d6-d7xe5 c3-c4 d7-d6")
    expect(board["#notice"]).to_contain_text("(No swinging straight back)")


@check()
def a_record_does_not_take_the_boards_rules(board: Board) -> None:
    board.new_game("lasker")
    board.paste_record("1. d6 f4")
    expect(board["#game-title"]).to_have_text("Nine Men's Morris")
    board.paste_record(f'[Result "0-1"]\n[FEN "{ENDGAME}"]\n1. c5-g7xe3 0-1')
    expect(board["#remarks"]).to_contain_text("0-1")
    board.paste_record('[Variant "Custom"]\n1. d6 f4')
    expect(board["#remarks"]).to_contain_text("Custom")


@check(PHONE)
def the_editor_keeps_count_of_the_hands(board: Board) -> None:
    position = board["#setup [name=position]"]
    board.set_up("WWW w 0,0")
    expect(board["#setup-error"]).to_contain_text("3 groups of 8 points")
    board.button("All stones to the hands")
    for side, names in enumerate(("a7 d7 g1 c5 g1", "b6 d6 e3")):
        board.press(board[f'[name=brush][value="{side}"]'])
        for name in names.split():
            board.press(board.point(name))
    expect(position).to_have_value(ENDGAME.replace("0,0", "6,6"))
    board["[name=hand0]"].fill("")
    board["[name=hand0]"].press_sequentially("12")
    board.button("Analyse it")
    expect(board["#setup-error"]).to_contain_text("A hand holds from 0 to 9 stones")
    board.button("Empty the hands")
    expect(position).to_have_value(ENDGAME)
    board.button("Analyse it")
    expect(board["#score"]).to_have_text("#1")
    board.tab("Play")
    board.button("Play moara from here")
    board.button("Start")
    board.says("Your turn")
    expect(board[".stone"]).to_have_count(6)


@check()
def links_carry_positions_and_games(board: Board) -> None:
    board.new_game("twelve", Flying="false")
    board.play("d6 f4")
    board.button("Previous move")
    board.button("Share")
    links = [board[field].input_value() for field in ("#position-link", "#game-link")]
    for link, moves in zip(links, ["", "d6 f4"], strict=True):
        other = Board(board.page.context.new_page(), touch=False)
        other.page.goto(link)
        expect(other[".stone"]).to_have_count(1)
        expect(other["#game-rules"]).to_contain_text("Flying")
        assert other.moves() == moves and "#" not in other.page.url
        other.page.close()
    board.button("Close")
    for fields in ({"position": "<img src=x>"}, {"game": "<img src=x>"}, {"<img src=x>": ""}, {"pgn": "1. <img"}):
        board.follow(**fields)
        expect(board["#notice"]).to_contain_text("This link cannot be opened")
        expect(board["#notice img"]).to_have_count(0)
        board.shows_move("d6")
