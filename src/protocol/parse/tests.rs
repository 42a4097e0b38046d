use super::*;
use crate::engine::search::{Clock, Limits};

fn go_of(line: &str) -> Go {
    match parse(line) {
        Some(Command::Go(go)) => *go,
        other => panic!("{line} gave {other:?}"),
    }
}

fn fault_of(line: &str) -> Option<SyntaxError> {
    match parse(line)? {
        Command::Invalid(error) | Command::Position(Err(error)) | Command::Query(Err(error)) => {
            Some(error)
        }
        Command::Go(go) => go.fault,
        _ => None,
    }
}

#[test]
fn go_reads_every_parameter_in_any_order_and_spelling() {
    let ms = Duration::from_millis;
    let clock = |remaining, increment| Clock {
        remaining: Some(ms(remaining)),
        increment: ms(increment),
    };
    let limits = Limits {
        depth: Some(1),
        nodes: Some(u64::MAX),
        mate: Some(3),
        move_time: Some(ms(0)),
        clocks: [clock(5, 7), clock(0, 8)],
        moves_to_go: Some(9),
        infinite: true,
        ponder: true,
        ..Limits::default()
    };
    for clocks in [
        "wtime 5 btime -6 winc 7 binc 8",
        "p2inc 8 P1INC 7 p2time -6 p1time +5",
    ] {
        let go = go_of(&format!(
            "go depth 1 searchmoves d6 a1-a4xb2 {clocks} nodes 99999999999999999999999 \
             mate 3 movetime 0 movestogo 9 infinite ponder"
        ));
        assert_eq!(go.limits, limits);
        assert_eq!((go.search_moves.trim(), go.fault), ("d6 a1-a4xb2", None));
    }
    assert_eq!(go_of("go depth 0 nodes 0 mate 0"), Go::default());
    assert_eq!(go_of("go depth nodes 5 turbo").limits, Limits::nodes(5));
}

#[test]
fn other_spellings_mean_the_same() {
    for (plain, other) in [
        ("uci", "\u{feff} UCI\r"),
        ("ucinewgame", "uginewgame"),
        ("ucinewgame", "newgame"),
        ("perft 3", "go perft 3"),
        ("position startpos", "\tposition  startpos\tmoves "),
        (
            "position startpos moves a1 b2",
            "position fen startpos moves a1 moves b2",
        ),
        ("position fen w:w:b:1", "position pos w:w:b:1 moves"),
        (
            "setoption name Clear Hash",
            "setoption NAME Clear \t Hash value",
        ),
    ] {
        assert_eq!(fault_of(plain), None);
        assert_eq!(parse(plain), parse(other), "{other}");
    }
    assert_eq!([parse(" \t"), parse("# go")], [None, None]);
}

#[test]
fn an_options_value_is_kept_as_typed() {
    let (name, value) = ("My Path".into(), "/A  b/value c".into());
    let command = parse("setoption name My Path value /A  b/value c ");
    assert_eq!(command, Some(Command::SetOption { name, value }));
}

#[test]
fn errors_name_the_token_and_the_reason() {
    for (line, message) in [
        ("debug", "'debug' needs on or off"),
        ("position", "'position' needs startpos or fen"),
        ("position home", "startpos or fen, not 'home'"),
        ("position startpos d6", "the word moves, not 'd6'"),
        ("setoption Hash 1", "name NAME [value VALUE], not 'Hash'"),
        ("go depth -1", "0 or more, not '-1'"),
        (
            "go wtime 1.5",
            "'wtime' needs whole milliseconds, not '1.5'",
        ),
        ("go searchmoves", "'searchmoves' needs a move"),
        ("go fast", "go has no parameter 'fast'"),
        ("perft 33", "from 0 to 32, not '33'"),
        ("perft 3 4", "nothing after the number, not '4'"),
        ("undo 2", "'undo' needs no argument, not '2'"),
        ("query time", "p1turn, gameover or result, not 'time'"),
    ] {
        let error = fault_of(line).unwrap().to_string();
        assert!(error.ends_with(message), "{line}: {error}");
    }
}

#[test]
fn any_line_is_parsed_and_keeps_the_kind_that_is_owed_an_answer() {
    const PIECES: &str = "go position setoption query perft debug name value fen pos startpos \
        moves depth nodes wtime p2inc searchmoves ponder d6 xb4 a1-a4 x - + 0 7 \
        18446744073709551616 é İ 😀 \0 \u{feff} #";
    let pieces: Vec<&str> = PIECES.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100_000 {
        let mut line = String::new();
        for _ in 0..random.usize(..9) {
            line += random.choice(&pieces).unwrap();
            line += random.choice([" ", " ", " ", "\t", "\u{a0}", ""]).unwrap();
            line.extend((random.u8(..30) == 0).then(|| random.char(..)));
        }
        let command = parse(&line);
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["go", "perft", ..] => {}
            ["go", ..] => assert!(matches!(command, Some(Command::Go(_))), "{line:?}"),
            ["position", ..] => assert!(matches!(command, Some(Command::Position(_))), "{line:?}"),
            ["query", ..] => assert!(matches!(command, Some(Command::Query(_))), "{line:?}"),
            _ => {}
        }
        let message = fault_of(&line).map(|fault| fault.to_string());
        assert!(!message.unwrap_or_default().contains(char::is_control));
    }
}
