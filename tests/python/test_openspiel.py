"""The bot and the judge, against the real OpenSpiel."""

import json
import random
import subprocess
import sys

import moara
import numpy
import pyspiel
import pytest
from moara import openspiel
from moara.openspiel.values import table_values

GAME = pyspiel.load_game("nine_mens_morris")

# White makes one move that loses, by the embedded opening.
OPENING = "d6 d2 a7 f4 a4 a1"


def actions_of(moves):
    board, actions = openspiel.to_board([]), []
    for move in moves.split():
        actions += board.actions(move)
        board.push(move)
    return actions


def judged(game):
    return openspiel.judge(game, moara.Engine(table_path="", hash=1), nodes=50)


def episode(actions, **info):
    """The parts of a Kaggle replay that matter."""
    state, steps = GAME.new_initial_state(), [[{"observation": {}}] * 2]
    for action in actions:
        steps.append([{"observation": {"legalActions": state.legal_actions(player)}} for player in (0, 1)])
        state.apply_action(action)
    return {
        "configuration": {"openSpielGameName": "nine_mens_morris"},
        "info": {"actionHistory": list(map(str, actions)), **info},
        "steps": steps,
    }


def random_game(seed):
    state, dice = GAME.new_initial_state(), random.Random(seed)
    while not state.is_terminal():
        state.apply_action(dice.choice(state.legal_actions()))
    return state


def test_random_games_agree_move_for_move():
    endings = set()
    for seed in range(100):
        state, board = GAME.new_initial_state(), openspiel.to_board([])
        for action in random_game(seed).history():
            assert board.legal_actions() == state.legal_actions() and not board.is_game_over()
            assert board.turn is (state.current_player() == 0)
            state.apply_action(action)
            board.push_action(action)
        drawn = "".join(char for char in str(state).partition("\n\n")[0] if char in ".WB")
        sides = {point: "WB"[not color] for color in (moara.WHITE, moara.BLACK) for point in board.stones(color)}
        assert drawn == "".join(sides.get(point, ".") for point in board.reading_order)
        assert board == openspiel.to_board(state)
        assert board.result() == {1: "1-0", -1: "0-1", 0: "*"}[state.returns()[0]]
        assert board.is_game_over() or len(board.move_stack) == openspiel.MAX_TURNS
        endings.add(board.result())
    assert endings == {"1-0", "0-1", "*"} and moara.Board().action_count == GAME.num_distinct_actions()


@pytest.mark.parametrize("seat", [0, 1])
def test_the_bot_beats_mcts(seat):
    evaluator = pyspiel.RandomRolloutEvaluator(1, seat)
    mcts = pyspiel.MCTSBot(GAME, evaluator, 2.0, 1000, 100, True, seat, False)
    bots = [mcts, mcts]
    bots[seat] = openspiel.Bot(nodes=2000, table_path="", hash=1, seed=1)
    assert pyspiel.evaluate_bots(GAME.new_initial_state(), bots, 1)[seat] == 1


def test_a_bot_plays_at_its_level_and_only_this_game():
    state = GAME.new_initial_state()
    for action in actions_of("a1 b6 d1 d6 g1xd6")[:-1]:
        state.apply_action(action)
    assert openspiel.Bot(0, hash=1).step(state) in (3, 4)
    assert len({openspiel.Bot(0, hash=1).step(GAME.new_initial_state()) for _ in range(20)}) > 1
    with pytest.raises(ValueError, match="tic_tac_toe"):
        openspiel.Bot(hash=1).step(pyspiel.load_game("tic_tac_toe").new_initial_state())


def test_the_judge_finds_the_move_that_loses():
    judgement = judged(numpy.array(actions_of(OPENING)))
    [error] = judgement.errors(0)
    assert (error.verdict, error.result, error.best_result) == ("blunder", "loss", "draw")
    # The opening's tables have no distances, so the win might come too late.
    assert (error.basis, judgement.result) == ("assumed", "*") and "assumed: exact if" in str(judgement)


def test_a_win_that_the_last_turn_cuts_off_is_a_draw():
    engine = moara.Engine(table_path="", hash=1)
    state = next(state for state in map(endless_game, range(100)) if is_cut_off(state, engine))
    judgement = judged(state)
    last = judgement.grades[-1]
    assert (judgement.result, last.turn, last.basis) == ("1/2-1/2", 199, "proven")
    assert (last.result, last.best_result) == ("draw", "draw") and last.verdict in ("best", "good")
    with pytest.raises(moara.IllegalMoveError, match="after 200 turns"):
        openspiel.to_board([*state.history(), 0])


def test_a_win_needs_exactly_its_turns():
    board = moara.Board(fen="W.BB.W.B/...W..../........ w 0,0", move_limit=0, repetition=False)
    engine = moara.Engine(table_path="", hash=1)
    quickest = next(iter(engine.probe_moves(board)))
    # It wins in 25 turns.
    in_time, too_late = table_values(engine, [board] * 177)[175:]
    assert (in_time[quickest], too_late[quickest]) == (("win", "proven"), ("draw", "proven"))


def endless_game(seed):
    """Each side takes stones until the other has three, and then closes no more mills."""
    board, dice, state = openspiel.to_board([]), random.Random(seed), GAME.new_initial_state()
    while not state.is_terminal():
        takes = len(board.stones(not board.turn)) + board.hand(not board.turn) > 3
        move = dice.choice([move for move in board.legal_moves if bool(move.captures) == takes] or board.legal_moves)
        for action in board.actions(move):
            state.apply_action(action)
        board.push(move)
    return state


def is_cut_off(state, engine):
    """Whether the game is drawn, though its last turn had a win of known length."""
    if state.returns()[0] != 0:
        return False
    board = openspiel.to_board(state)
    board.pop()
    values = list(engine.probe_moves(board).values())
    return all(values) and values[0].result == "win" and (values[0].plies or 0) > 1


def test_a_kaggle_episode_is_read_and_graded(tmp_path):
    actions = actions_of("a1 b6 d1 d6 g1xd6")[:-1]
    path = tmp_path / "episode.json"
    path.write_text(json.dumps(episode(actions, TeamNames=["Ann", "Bo"])), encoding="utf-16")
    assert openspiel.read_episode(path) == openspiel.Episode(actions, ("Ann", "Bo"))
    shown = subprocess.check_output([sys.executable, "-m", "moara.openspiel", path, "--nodes", "50"], text=True)
    assert shown.startswith("Ann - Bo: *") and "lacks its capture" in shown


def test_nothing_is_proven_under_the_old_rules():
    replay = episode(actions_of(OPENING))
    replay["steps"][1][0]["observation"]["legalActions"].remove(0)
    judgement = judged(openspiel.read_episode(replay))
    assert {grade.basis for grade in judgement.grades} == {"estimate"} and "OpenSpiel 1" in str(judgement)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"configuration": ', "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("[1, 2]", "no episode"),
        ('{"configuration": {"openSpielGameName": "chess"}}', "chess"),
        (json.dumps(episode([], actionHistory=["4", "x"])), "action numbers"),
        (json.dumps(episode([], actionHistory=["4", "4"])), "action 2"),
        (json.dumps({**episode([4]), "steps": [1, 2]}), "steps"),
    ],
    ids=range(7),
)
def test_a_bad_episode_is_refused(tmp_path, text, cause):
    (tmp_path / "episode.json").write_text(text)
    with pytest.raises(ValueError, match=cause):
        openspiel.read_episode(tmp_path / "episode.json")
