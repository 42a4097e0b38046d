"""Searching, probing, records, and the command."""

import _thread
import io
import multiprocessing
import signal
import subprocess
import threading

import moara
import pytest

WON = "W.BB.W.B/...W..../........ w 0,0"
GAME = '[White "Zoë"]\n\n1. a1 {first} b1 2. a2 b2 3. a3 1-0\n'


def command(*arguments, text=""):
    return subprocess.run(["moara", *map(str, arguments)], input=text, text=True, capture_output=True, check=False)


@pytest.fixture
def engine():
    return moara.Engine(table_path="", hash=1)


def test_chances_are_certain_only_where_proven(engine):
    assert engine.search(moara.Board(fen=WON), depth=3).chances == (1, 0, 0)
    assert 0.9 < engine.chances(moara.Board()).draw < 1


def test_traps_count_the_losing_replies(engine):
    assert engine.traps(moara.Board("tictactoe"))["a1"][:2] == (7, 8)


def search_in_child(engine):
    assert engine.search(moara.Board(), depth=8).best_move


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_searches_on_threads_of_its_own(engine):
    engine.configure(threads=2)
    search_in_child(engine)
    child = multiprocessing.get_context("fork").Process(target=search_in_child, args=(engine,), daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_a_search_gives_a_move_and_its_lines(engine):
    engine.configure(multi_pv=2)
    report = engine.search(moara.Board(fen=WON), depth=3)
    assert (report.score.mate, str(report.score), len(report.lines)) == (13, "#13", 2)
    assert report.best_move in moara.Board(fen=WON).legal_moves
    assert engine.search(moara.Board("six"), nodes=1000, moves=["a1"]).best_move == "a1"
    assert engine.search(moara.Board(fen="WW....../BB....../....B... w 0,0")).best_move is None


def test_bad_options_and_limits_are_refused(engine):
    for options in ({"threads": 0}, {"colour": "red"}, {"flying": False}):
        with pytest.raises(ValueError):
            engine.configure(**options)
    with pytest.raises(OSError, match="cannot be read"):
        engine.configure(eval_file="no such file")
    for limits in ({"time": -1}, {"time": float("nan")}, {"time": float("inf")}, {"nodes": 0}):
        with pytest.raises(ValueError):
            engine.search(moara.Board(), **limits)
    with pytest.warns(RuntimeWarning, match="cannot read the table folder"):
        moara.Engine(table_path="no such folder").search(moara.Board(), depth=1)


def test_a_whole_number_may_be_written_as_a_float(engine):
    engine.configure(multi_pv=1.0)
    assert engine.search(moara.Board("twelve", move_limit=5e1), nodes=1e3, depth=2.0, moves="d6").best_move == "d6"
    for limits in ({"depth": 2.5}, {"nodes": float("inf")}, {"nodes": 1e30}):
        with pytest.raises(ValueError, match=next(iter(limits))):
            engine.search(moara.Board(), **limits)


def opening(engine):
    board = moara.Board()
    for _ in range(12):
        board.push(engine.search(board, nodes=100).best_move)
    return " ".join(board.move_stack)


def test_only_a_seed_repeats_a_game(engine):
    engine.configure(skill_level=1)
    assert len({opening(engine) for _ in range(3)}) == 3
    assert len({opening(moara.Engine(skill_level=1, seed=5, hash=1)) for _ in range(3)}) == 1


def work_of_a_child():
    engine = moara.Engine(table_path="", hash=1, skill_level=1)
    return engine.probe_many([WON] * 100), moara.sample(5, "six", table_path="").fens(), opening(engine)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="the system cannot fork")
def test_forked_children_answer_and_play_games_of_their_own():
    answers = [work_of_a_child()]
    for _ in range(2):
        with multiprocessing.get_context("fork").Pool(1) as pool:
            answers.append(pool.apply_async(work_of_a_child).get(timeout=120))
    values, samples, games = zip(*answers, strict=True)
    assert values == ([("win", 25)] * 100,) * 3 and samples[0] == samples[1] and len(set(games)) == 3


def test_boards_are_probed_in_bulk_under_their_own_rules(engine):
    positions = [moara.Board("tictactoe"), WON, moara.Board(fen=WON), moara.Board("three")]
    assert [value.result for value in engine.probe_many(positions)] == ["draw", "win", "win", "win"]
    with pytest.raises(ValueError, match="position 4"):
        engine.probe_many([*positions, "nonsense"])


def test_another_thread_runs_during_a_search_and_ctrl_c_stops_it(engine):
    # A shell's background job inherits an ignored Ctrl-C, and would search for ever.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer can only fire if the search has let go of the interpreter.
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, _thread.interrupt_main).start()
        engine.search(moara.Board("twelve"), depth=100)
    assert engine.search(moara.Board(), depth=1).best_move


def test_positions_are_probed_singly_and_in_bulk(engine, tmp_path):
    unknown = "WWWW.WW./BBBB..../....B... w 0,0"
    assert engine.probe(moara.Board(fen=WON)) == ("win", 25)
    assert engine.probe_many([unknown, WON] * 3) == [None, ("win", 25)] * 3
    assert next(iter(engine.probe_moves(moara.Board(fen=WON)).values())) == ("win", 25)
    assert engine.probe(moara.Board("tictactoe")).result == "draw"
    with pytest.raises(ValueError, match="position 1"):
        engine.probe_many([WON, "nonsense"])
    assert command("solve", "--game", "six", "--max-stones", 3, "--tables", tmp_path).returncode == 0
    engine.configure(table_path=tmp_path, own_endgames=False)
    assert engine.probe_many(["WW.W..../BB...B.. w 0,0"], "six") == [("win", None)]


def test_values_hold_under_the_move_limit(engine):
    late = f"{WON} 99 200"
    assert engine.probe_many([WON, late]) == [("win", 25), ("draw", None)]
    assert engine.probe(moara.Board(fen=late)) == ("draw", None)
    assert engine.probe(moara.Board(fen=late, move_limit=0)) == ("win", 25)


def test_records_are_read_changed_and_written(tmp_path):
    (tmp_path / "game.pgn").write_text(GAME, encoding="utf-16")
    for source in (tmp_path / "game.pgn", io.StringIO(GAME)):
        [record] = moara.read_records(source, "tictactoe")
        assert (record.headers["White"], record.result, record.moves[-1]) == ("Zoë", "1-0", "a3")
    assert record.board() == moara.Board("tictactoe") and record.end().is_game_over()
    record.headers["Black"] = 'a "quoted" name'
    [again] = moara.parse_records(str(record))
    assert again.headers["Black"] == 'a "quoted" name' and "{first}" in str(again)
    assert moara.Record(record.end(), Event="Club").moves == record.moves


def test_repeated_tags_are_kept():
    [record] = moara.parse_records('[Note "one"] [Note "two"] 1. a1')
    record.headers["White"] = "Ann"
    assert '[Note "one"]\n[Note "two"]' in str(record)
    record.headers["Note"] = "three"
    assert str(record).count("[Note") == 1 and '[Note "three"]' in str(record)


def test_reading_goes_on_after_a_bad_game():
    records = moara.parse_records('[Round "1"]\n\n1. d6 d6 *\n\n[Round "2"]\n\n1. d6 d2 *\n')
    with pytest.raises(moara.RecordError, match="line 3"):
        next(records)
    assert [record.moves for record in records] == [["d6", "d2"]]


def test_a_review_finds_the_losing_move(engine):
    review = engine.review(next(moara.parse_records(GAME, "tictactoe")), depth=9)
    losing = review.moves[review.losing_move]
    assert (losing.move, losing.best_move, losing.verdict, losing.is_proven) == ("b1", "b2", "blunder", True)
    assert "b1??" in str(review.annotated) and "blunder" in str(review)


def test_the_command_is_the_whole_program():
    assert "bestmove" in command(text="go depth 2\n").stdout
    assert command("--version").stdout.split() == ["moara", moara.__version__]
    refused = command("verify", "--tables", "no such folder")
    assert refused.returncode == 1 and "error:" in refused.stderr
