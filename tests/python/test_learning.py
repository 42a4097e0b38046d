"""Arrays, actions, keys, samples and ratings."""

import dataclasses
import pickle
import random
import re
import subprocess
import sys
from pathlib import Path

import moara
import numpy
import pytest


def played(moves, *arguments):
    board = moara.Board(*arguments)
    for move in moves.split():
        board.push(move)
    return board


@pytest.fixture(scope="module")
def six(tmp_path_factory):
    """The arguments for a whole solved game that is small."""
    folder = tmp_path_factory.mktemp("tables")
    subprocess.run(["moara", "solve", "--game", "six", "--rule", "Stones=4", "--tables", folder], check=True)
    return {"game": "six", "stones": 4, "table_path": folder}


def test_the_array_is_from_the_side_of_the_player_to_move():
    planes = numpy.asarray(played("a7 d7 g1"))
    assert (planes.shape, planes.dtype) == ((6, 24), numpy.int8)
    assert [plane.nonzero()[0].tolist() for plane in planes[:2]] == [[1], [0, 23]]
    assert (planes[2:] == [[8], [7], [0], [0]]).all()
    assert numpy.asarray(moara.Board("six"), dtype="float32").dtype == numpy.float32
    assert numpy.array([moara.Board("tictactoe")] * 2).shape == (2, 6, 9)
    marked = played("a1 a7 d1 d7 g1xd7", "chengsanqi")
    assert [marked.reading_order[point] for point in numpy.asarray(marked)[4].nonzero()[0]] == ["d7"]


def test_a_capture_is_a_second_action():
    board = played("a1 b6 d1 d6")
    assert board.actions("g1xd6") == (23, 4)
    assert board.push_action(numpy.int64(23)) is None
    assert (board.pending_actions, board.turn, board.legal_actions()) == ((23,), moara.WHITE, [3, 4])
    assert sorted(board.legal_moves) == ["xb6", "xd6"] and numpy.asarray(board)[5, 0] == 1
    assert moara.Engine(table_path="").search(board, depth=1).best_move in board.legal_moves
    for action in (-1, 0, 21, 30, 600):
        with pytest.raises(moara.IllegalMoveError):
            board.push_action(action)
    for twin in (board.copy(), pickle.loads(pickle.dumps(board))):
        assert twin == board and twin.push("xb6") == "g1xb6"
    assert board.copy().pop() == "g1"
    assert board.push_action(4) == "g1xd6"
    assert board.move_stack == ["a1", "b6", "d1", "d6", "g1xd6"] and not board.pending_actions
    assert moara.Board(fen="W....WW./BB....../....B... w 0,0").actions("a7-d7") == (24 + 24 * 0 + 1,)


@pytest.mark.parametrize("game", moara.GAMES)
def test_actions_and_images_agree_with_the_moves_of_a_random_game(game):
    board, dice, keys = moara.Board(game), random.Random(2), {}
    while board.legal_moves and len(board.move_stack) < 70:
        actions = board.legal_actions()
        assert board.legal_mask().nonzero()[0].tolist() == actions
        assert {board.actions(move)[0] for move in board.legal_moves} <= set(actions)
        assert keys.setdefault(board.key(), numpy.asarray(board).tobytes()) == numpy.asarray(board).tobytes()

        index = dice.randrange(len(board.symmetries))
        image, points = board.transform(index), board.symmetries[index]
        assert image.canonical() == board.canonical() and len(image.legal_moves) == len(board.legal_moves)
        move = dice.choice(board.legal_moves)
        image.push(re.sub(r"[a-g]\d", lambda point, points=points: points[point[0]], move))
        whole = board.copy()
        whole.push(move)
        assert image.key() == whole.transform(index).key()

        by_actions = board.copy()
        assert [by_actions.push_action(action) for action in board.actions(move)][-1]
        assert by_actions == whole
        board.push_action(dice.choice(actions))
    assert board.legal_moves or not board.legal_actions()


def test_a_key_ignores_the_way_to_a_position():
    assert played("a1 b6 d1").key() == played("d1 b6 a1").key() != played("a1 d1 b6").key()
    assert len({played(move).canonical().key() for move in moara.Board().legal_moves}) == 4
    with pytest.raises(IndexError):
        moara.Board().transform(16)


def test_the_evaluation_is_for_the_side_to_move():
    ahead = "WWW.W.W./.W.W.B.B/.B.B.... {} 0,0"
    for options in ({}, {"eval": "classic"}):
        engine = moara.Engine(hash=1, **options)
        white, black = (engine.evaluate(moara.Board(fen=ahead.format(side))) for side in "wb")
        assert white > 100 and black < -100
    assert engine.evaluate(played("a1 b1 a2 b2 a3", "tictactoe")) == -30_000


def test_samples_are_the_rows_that_the_command_prints(six):
    samples = moara.sample(2e2, source="play", split="test", seed=3, **six)
    flags = "200 --game six --rule Stones=4 --from play --split test --distinct --seed 3 --tables"
    table = subprocess.check_output(["moara", "sample", *flags.split(), six["table_path"]], text=True)
    fens, values, plies, moves = zip(*(row.split("\t") for row in table.splitlines()[1:]), strict=True)
    assert samples.fens() == list(fens)
    assert samples.values.tolist() == [["loss", "draw", "win"].index(value) - 1 for value in values]
    assert samples.plies.tolist() == [-1 if text == "-" else int(text) for text in plies]
    assert samples.sound_moves() == [text.split() for text in moves]

    boards = [moara.Board("six", fen, stones=4) for fen in fens]
    assert (samples.boards == numpy.array(boards)).all()
    assert (samples.legal_mask() == [board.legal_mask() for board in boards]).all()
    for board, mask, sound in zip(boards, samples.sound_mask(), samples.sound_moves(), strict=True):
        assert set(mask.nonzero()[0]) == {board.actions(move)[0] for move in sound}
    engine = moara.Engine(table_path=six["table_path"], hash=1)
    assert [value.result for value in engine.probe_many(boards)] == list(values)

    drawn = samples[samples.values == 0][:5]
    assert drawn.fens() == [fen for fen, value in zip(fens, values, strict=True) if value == "draw"][:5]


def test_samples_are_distinct_and_the_splits_share_none(six):
    def classes(split, seed):
        fens = moara.sample(300, source="play", split=split, seed=seed, **six).fens()
        return {numpy.asarray(moara.Board("six", fen, stones=4).canonical()).tobytes() for fen in fens}

    train, test = classes("train", 1), classes("test", 2)
    assert len(train) == len(test) == 300
    assert train & classes(None, 2) and not train & test


def test_bad_requests_for_samples_name_their_cause():
    with pytest.raises(LookupError, match="moara solve"):
        moara.sample(10, source="play", table_path="")
    with pytest.raises(ValueError, match="train, validation, test"):
        moara.sample(10, split="dev")
    with pytest.raises(ValueError, match="no tables"):
        moara.sample(10, "tictactoe")
    with pytest.raises(ValueError, match="count"):
        moara.sample(-1)
    with pytest.raises(OSError, match="no such folder"):
        moara.sample(10, table_path="no such folder")
    assert moara.sample(0, table_path="").boards.shape == (0, 6, 24)


def test_an_agent_s_errors_are_counted(six):
    positions = moara.sample(40, critical=True, **six)
    engine = moara.Engine(table_path=six["table_path"], hash=1)
    perfect = moara.rate(lambda board: next(iter(engine.probe_moves(board))), games=0, positions=positions)
    worst = moara.rate(lambda board: list(engine.probe_moves(board))[-1], games=0, positions=positions)
    assert (perfect.error_rate, worst.error_rate, worst.elo) == (0, 1, None)
    assert str(perfect) == "Errors: 0 in 40 positions, 0.0% (0.0% to 8.8%)"
    half = dataclasses.replace(worst, mistakes=worst.mistakes[:20])
    assert half.error_interval == pytest.approx((0.352, 0.648), abs=1e-3)
    with pytest.raises(ValueError, match="only in standard nine"):
        moara.rate(min, positions=positions)


def test_an_agent_is_rated_against_the_level_nearest_to_it():
    def first_move(board):
        board.push(board.legal_moves[0])
        return board.peek()

    rating = moara.rate(first_move, games=12)
    assert rating.error_rate > 0.5 and rating.positions > 250
    assert [game.color for game in rating.games] == [moara.WHITE, moara.BLACK] * 6
    assert all(game.board.is_game_over() for game in rating.games)
    assert rating.games[-1].level < rating.games[0].level - 4 and rating.elo < 1000 and rating.elo_margin > 50
    with pytest.raises(moara.IllegalMoveError, match="the agent's move in"):
        moara.rate(lambda board: "z9")
    with pytest.raises(TypeError, match="must return a move"):
        moara.rate(lambda board: None)


def test_numpy_is_needed_only_for_arrays():
    program = """
import sys
sys.modules["numpy"] = sys.modules["pyspiel"] = None
import moara, moara.openspiel
board = moara.Board()
print(board.push_action(board.legal_actions()[0]), flush=True)
board.legal_mask()
"""
    done = subprocess.run([sys.executable, "-c", program], text=True, capture_output=True, check=False)
    assert done.stdout == "a7\n" and "pip install numpy" in done.stderr


@pytest.mark.filterwarnings("ignore:Stochastic Optimizer")
def test_the_manual_s_example_runs(capsys):
    manual = (Path(__file__).parents[2] / "docs" / "learning.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    small = re.sub(r"SAMPLES = .*\nGAMES = .*", "SAMPLES = 300\nGAMES = 0", example)
    assert small != example
    exec(small, {})  # noqa: S102
    assert "Errors: " in capsys.readouterr().out
