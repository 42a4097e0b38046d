//! Whole sessions, piped in.

use std::time::Duration;

use moara::{ReceiveError, Referee, Rules, Session, Variant};

use crate::common::Dialogue;

const SHUFFLE: &str = "position fen W.B..W../.B.W.B../W...B... w 0,0";

/// The output of a whole session.
fn script(text: &str) -> Vec<String> {
    let mut engine = Dialogue::start(&[]);
    engine.send(text);
    engine.finish()
}

/// The word after `key` on each line that has one, leaving out free text.
fn values(key: &str, lines: &[String]) -> Vec<String> {
    let lines = lines.iter().filter(|line| !line.starts_with("info string"));
    let value = |line: &String| {
        let mut words = line.split(' ').skip_while(|&word| word != key);
        words.nth(1).map(String::from)
    };
    lines.filter_map(value).collect()
}

#[test]
fn a_refused_position_holds_until_another_is_set() {
    let refused = "d6\nposition startpos moves a1 a1\nsetoption name Flying value false\n";
    let lines = script(&format!("{refused}fen\nquery gameover\nquery result\ngo"));
    assert_eq!(lines[1], "......../.W....../........ b 8,9");
    assert_eq!(values("response", &lines), ["true", "none"]);
    assert_eq!(values("bestmove", &lines), ["none"]);
    for cure in [
        "position startpos",
        "ucinewgame",
        "setoption name Game value six",
        "f4",
        "undo",
    ] {
        let lines = script(&format!("{refused}{cure}\ngo depth 1"));
        assert_ne!(values("bestmove", &lines), ["none"], "{cure}");
    }
}

#[test]
fn house_rules_judge_the_current_game_anew() {
    let lines = script(&format!(
        "{SHUFFLE} moves a7-a4 g7-g4\nquery result\nsetoption name MoveLimit value 2\n\
         query result\nsetoption name Game value nine\nquery result\n\
         setoption name MoveLimit value 0\nquery result"
    ));
    assert_eq!(values("response", &lines), ["none", "draw", "draw", "none"]);
}

#[test]
fn only_gbgp_gives_no_move_at_the_move_limit_and_loses_on_a_full_board() {
    let full = "a4 a1 b4 a7 c3 b2 c5 b6 d2 c4 d6 d1 d7 d3 e4 d5 e5 e3 f2 f4 g1 f6 g7 g4";
    for (hello, plays_on, result) in [
        ("gbgp", false, "p2win"),
        ("gbgp\nuci", true, "draw"),
        ("ugi", true, "draw"),
    ] {
        let lines = script(&format!(
            "{hello}\n{SHUFFLE} 98 200 moves a7-a4\ngo depth 1\ng7-g4\ngo depth 1\n\
             setoption name Game value twelve\n{full}\nquery result"
        ));
        let moved: Vec<bool> = (values("bestmove", &lines).iter())
            .map(|best| best != "none")
            .collect();
        assert_eq!(moved, [true, plays_on], "{hello}");
        assert_eq!(values("response", &lines), [result], "{hello}");
    }
}

#[test]
fn gbgp_gets_few_lines_and_ugi_no_ponder_move() {
    let lines = script("gbgp\nsetoption name MultiPV value 5\ndebug on\ngo depth 5");
    let infos = lines.iter().filter(|line| line.starts_with("info")).count();
    let time: usize = values("time", &lines).pop().unwrap().parse().unwrap();
    assert!((1..=1 + time / 500).contains(&infos), "{lines:#?}");
    assert_eq!(values("ponder", &script("uci\ngo depth 3")).len(), 1);
    assert_eq!(values("ponder", &script("ugi\ngo depth 3")).len(), 0);
}

#[test]
fn only_ugi_counts_a_mate_in_plies() {
    let won = "position fen W.BB.W.B/...W..../........ w 0,0";
    let lost = "position fen W....WW./BB....../....B... b 0,0\ngo depth 2 searchmoves e3-e4";
    for (hello, mates) in [("uci", ["13", "-1"]), ("ugi", ["25", "-2"])] {
        let mate = |search: &str| values("mate", &script(&format!("{hello}\n{search}"))).pop();
        let found = [mate(&format!("{won}\ngo depth 1")), mate(lost)];
        assert_eq!(found.map(Option::unwrap), mates);
    }
}

#[test]
fn a_repetition_is_a_draw_to_query_reason_and_in_mfen() {
    let cycle = "a7-a4 g7-g4 a4-a7 g4-g7";
    let lines = script(&format!(
        "{SHUFFLE} 0 18 moves {cycle}\nquery reason\n{cycle}\nquery reason\nfen mfen\n\
         position startpos moves a1 a1\nquery reason"
    ));
    assert_eq!(values("response", &lines), ["none", "repetition", "none"]);
    let drawn = "MFEN/1.0 mill24-state-v1 W.B..W../.B.W.B../W...B... - o o 0,0 - 8 26 d:repetition";
    assert!(lines.iter().any(|line| line == drawn), "{lines:#?}");
}

#[test]
fn probe_gives_the_same_values_during_an_open_search_as_before_it() {
    let ask = "position fen W.BB.W.B/...W..../........ w 0,0\nprobe\necho end";
    let mut engine = Dialogue::start(&[]);
    engine.send(ask);
    let before = engine.until("echo end");
    assert!(before[0].ends_with(" win 25"), "{before:?}");
    engine.send(format!("position startpos moves d6\ngo infinite\n{ask}"));
    let mut during = engine.until("echo end");
    during.retain(|line| !line.starts_with("info depth"));
    assert_eq!(during, before);
}

#[test]
fn a_session_in_the_library_answers_ends_and_can_be_dropped_while_it_searches() {
    let session = Session::new().unwrap();
    session.send("setoption name TablePath\ngo depth 2 searchmoves d6\r\necho done\rd6");
    assert!(session.lines().any(|line| line.starts_with("bestmove d6")));
    assert_eq!(session.lines().next().unwrap(), "echo done");
    assert_eq!(session.receive(Duration::ZERO), Err(ReceiveError::Timeout));
    session.send("fen");
    session.end_input();
    let rest = Vec::from_iter(session.lines());
    assert_eq!(rest, ["......../.W....../........ b 8,9"]);
    assert_eq!(session.receive(Duration::MAX), Err(ReceiveError::Ended));

    let busy = Session::new().unwrap();
    busy.send("perft 32\nisready");
    assert_eq!(busy.lines().next().unwrap(), "readyok");
}

#[test]
fn debug_names_the_position_until_it_is_turned_off() {
    let lines = script("debug on\ngo depth 1\ndebug off\ngo depth 1");
    let notices: Vec<_> = lines.iter().filter(|l| l.contains("string")).collect();
    let start = "info string searching nine ......../......../........ w 9,9";
    assert_eq!(notices, [start]);
}

#[test]
fn move_time_ms_times_a_go_without_limits_and_no_other() {
    let set = "setoption name movetimems value";
    let lines = script(&format!("{set} 1\ngo depth 7"));
    assert_eq!(values("depth", &lines).pop().unwrap(), "7");
    let lines = script(&format!("{set} 1300\ngo depth 0"));
    let time: u32 = values("time", &lines).pop().unwrap().parse().unwrap();
    assert!(time > 1100, "{time}");
}

#[test]
fn a_pending_capture_belongs_to_the_side_that_closed_the_mill() {
    let lines = script(
        "setoption name SplitCaptures value true\na1 b6 d1 d6 g1\nquery p1turn\nfen\nperft 1\n\
         a4\ngo depth 2 searchmoves xd6\ngo depth 1 searchmoves a4\nxb6\nquery p1turn\nundo\n\
         g1\nundo\nfen\ng1\nsetoption name SplitCaptures value false\nfen",
    );
    assert_eq!(values("response", &lines), ["true", "false"]);
    let moves = values("bestmove", &lines);
    assert!(moves[0] == "xd6" && moves[1].starts_with('x'), "{moves:?}");
    let count = |text| lines.iter().filter(|line| line.contains(text)).count();
    assert_eq!(count("error: "), 2, "{lines:#?}");
    assert_eq!(count("....WWW./BB....../........ w 6,7 owed=1,0"), 1);
    assert_eq!(count(".....WW./BB....../........ w 7,7"), 2);
}

#[test]
fn whole_games_are_played_token_by_token_in_every_game() {
    for (&variant, split) in Variant::ALL.iter().flat_map(|v| [(v, false), (v, true)]) {
        let mut engine = Dialogue::start(&["--game", variant.name()]);
        engine.send(format!("setoption name SplitCaptures value {split}"));
        let mut referee = Referee::new(Rules::new(variant));
        let (mut tokens, mut turn) = (String::new(), String::new());
        while referee.outcome().is_none() && referee.moves().len() < 60 {
            engine.send(format!("position startpos moves{tokens}\ngo depth 2"));
            let token = values("bestmove", &engine.until("bestmove")).remove(0);
            assert!(!split || !token[1..].contains('x'), "{token}");
            tokens = format!("{tokens} {token}");
            turn += &token;
            match referee.parse_move(&turn) {
                Ok(mv) => referee.play(mv).map(|()| turn.clear()).unwrap(),
                Err(error) => assert!(split && turn.len() < 30, "{variant}{tokens}: {error}"),
            }
        }
    }
}

#[test]
fn random_sessions_answer_every_go_query_and_isready_once() {
    const LINES: &str = "uci|ugi|gbgp|isready|stop|ponderhit|ucinewgame|debug on|d|moves|undo|fen|\
        eval|probe|echo readyok|help|perft 2|query reason|query result|query|go depth 2|go nodes 50 searchmoves g1 xb6|go infinite|\
        go ponder depth 1|go wtime 1 btime -1|go mate 1|position startpos moves a1 b6 d1 d6 g1|\
        position startpos moves a1 b6 d1 d6 e3 f6xe3 g1xb6|position startpos moves a1 b1 a2 b2 a3|\
        position fen W....WW./BB....../....B... w 0,0 99 99 moves a7-g1|\
        position pos b:wa1:bb6,d6,e3:9|position fen X../.O./... x|a1|b2|c3|a1-a4|xb6|\
        setoption name Game value three|setoption name Game value tictactoe|\
        setoption name Game value lasker|setoption name TwelveMensMorris value true|\
        setoption name SplitCaptures value true|setoption name SplitCaptures value false|\
        setoption name Flying value false|setoption name TakeFromMills value false|\
        setoption name MoveLimit value 1|setoption name MultiPV value 3|\
        setoption name Search value minimax|setoption name a bestmove score pv readyok b";
    let choices: Vec<&str> = LINES.split('|').collect();
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text = String::from("setoption name Hash value 1\n");
        text += "setoption name MoveTimeMs value 1\n";
        for _ in 0..40 {
            let mut line = random.choice(&choices).unwrap().to_string();
            // Damage that cannot turn a short job into a long one.
            if random.u8(..5) == 0 {
                let junk = random.choice([' ', 'x', '/', ':', 'é', '\x01']).unwrap();
                line.insert(random.usize(..=line.len()), junk);
            }
            text += &(line + "\n");
        }
        let lines = script(&text);
        let count = |lines: &mut dyn Iterator<Item = &str>, word| {
            let starts = |line: &&str| line.split_whitespace().next() == Some(word);
            lines.filter(starts).count()
        };
        // The indented lines are the help.
        let replies = || {
            lines
                .iter()
                .map(String::as_str)
                .filter(|l| !l.starts_with(' '))
        };
        for (ask, answer) in [
            ("go", "bestmove"),
            ("query", "response"),
            ("isready", "readyok"),
        ] {
            let asked = count(&mut text.lines(), ask);
            assert_eq!(count(&mut replies(), answer), asked, "seed {seed}");
            let mentions = replies().filter(|line| line.contains(answer)).count();
            assert_eq!(mentions, asked, "seed {seed}");
        }
        let mut scored = false;
        for line in replies() {
            assert!(scored || !line.starts_with("bestmove"), "seed {seed}");
            scored = (scored || line.contains(" score ")) && !line.starts_with("bestmove");
        }
    }
}
