"""The rules, as Python sees them."""

import copy
import pickle
import random
from xml.etree import ElementTree

import moara
import pytest


def played(moves, *arguments, **rules):
    board = moara.Board(*arguments, **rules)
    for move in moves.split():
        board.push(move)
    return board


def test_a_move_is_played_and_taken_back():
    board = played("a1 b6 d1 d6 g1xd6")
    assert board.fen().startswith("....WWW./B......./........ b 6,7")
    assert (board.turn, board.hand(moara.WHITE), board.stones(moara.BLACK)) == (moara.BLACK, 6, {"b6"})
    move = board.pop()
    assert (str(move), move.from_point, move.to_point, move.captures) == ("g1xd6", None, "g1", ("d6",))
    assert move in board.legal_moves and board == played("a1 b6 d1 d6")


def test_bad_input_raises_ordinary_exceptions_and_changes_nothing():
    board = played("d6")
    for text in ("d6", "z9", "", "a1xd6"):
        with pytest.raises(moara.IllegalMoveError):
            board.push(text)
        assert not board.is_legal(text)
    assert board.move_stack == ["d6"]
    with pytest.raises(IndexError):
        moara.Board().pop()
    with pytest.raises(TypeError):
        board.push(7)
    for arguments, named in [({"game": "chess"}, "chess"), ({"fen": "?"}, "position"), ({"flyin": True}, "flyin")]:
        with pytest.raises(ValueError, match=named):
            moara.Board(**arguments)


def test_house_rules_are_keywords():
    fen = "W....WW./BB....../....B... w 0,0"
    assert moara.Board(fen=fen).is_legal("a7-e5")
    grounded = moara.Board(fen=fen, flying=False, move_limit=50)
    assert not grounded.is_legal("a7-e5")
    assert grounded.house_rules == {"Flying": "false", "MoveLimit": "50"}
    assert eval(repr(grounded), vars(moara)) == grounded


def test_an_outcome_names_the_winner_and_the_reason():
    assert moara.Board().outcome() is None
    board = played("a1 b1 a2 b2 a3", "tictactoe")
    assert board.outcome() == moara.Outcome(moara.WHITE, "three in a row")
    assert (board.result(), board.legal_moves) == ("1-0", [])


@pytest.mark.parametrize("game", moara.GAMES)
def test_a_random_game_survives_copying_and_is_drawn(game):
    board, dice = moara.Board(game), random.Random(1)
    while not board.is_game_over():
        board.push(dice.choice(board.legal_moves))
        assert moara.Board(game, board.fen()).legal_moves == board.legal_moves
    for twin in (board.copy(), copy.copy(board), pickle.loads(pickle.dumps(board))):
        assert twin.move_stack == board.move_stack
        twin.pop()
        assert twin != board
    picture = ElementTree.fromstring(board._repr_svg_())
    stones = [shape for shape in picture if shape.get("r") == "34"]
    assert len(stones) == len(board.stones(moara.WHITE) | board.stones(moara.BLACK))


def test_a_picture_s_size_must_be_a_number():
    assert ElementTree.fromstring(moara.Board().svg(size=2e2)).get("width") == "200"
    with pytest.raises(TypeError, match="size"):
        moara.Board().svg(size='1"><script>')


def test_symmetries_keep_the_lines():
    board = moara.Board()
    assert (len(board.points), len(board.lines), len(board.symmetries)) == (24, 16, 16)
    assert board.neighbours("d6") == {"b6", "f6", "d7", "d5"}
    lines = set(map(frozenset, board.lines))
    for symmetry in board.symmetries:
        assert {frozenset(map(symmetry.get, line)) for line in lines} == lines
